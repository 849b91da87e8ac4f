{ Comparing, choosing and classifying numbers. }

generic function Chosen<T>(Condition: Boolean; A, B: T): T; inline;
begin
  if Condition then
    Exit(A);
  Result := B;
end;

function Min(A, B: Integer): Integer;
begin
  Result := specialize Chosen<Integer>(A < B, A, B);
end;

function Max(A, B: Integer): Integer;
begin
  Result := specialize Chosen<Integer>(A > B, A, B);
end;

function Min(A, B: Int64): Int64;
begin
  Result := specialize Chosen<Int64>(A < B, A, B);
end;

function Max(A, B: Int64): Int64;
begin
  Result := specialize Chosen<Int64>(A > B, A, B);
end;

function Min(A, B: QWord): QWord;
begin
  Result := specialize Chosen<QWord>(A < B, A, B);
end;

function Max(A, B: QWord): QWord;
begin
  Result := specialize Chosen<QWord>(A > B, A, B);
end;

function Min(A, B: Single): Single;
begin
  Result := specialize Chosen<Single>(A < B, A, B);
end;

function Max(A, B: Single): Single;
begin
  Result := specialize Chosen<Single>(A > B, A, B);
end;

function Min(A, B: Double): Double;
begin
  Result := specialize Chosen<Double>(A < B, A, B);
end;

function Max(A, B: Double): Double;
begin
  Result := specialize Chosen<Double>(A > B, A, B);
end;

function Min(A, B: Extended): Extended;
begin
  Result := specialize Chosen<Extended>(A < B, A, B);
end;

function Max(A, B: Extended): Extended;
begin
  Result := specialize Chosen<Extended>(A > B, A, B);
end;

function Sign(const Value: Integer): TValueSign;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function Sign(const Value: Int64): TValueSign;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function Sign(const Value: QWord): TValueSign;
begin
  Result := Ord(Value > 0);
end;

function Sign(const Value: Single): TValueSign;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function Sign(const Value: Double): TValueSign;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function Sign(const Value: Extended): TValueSign;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function InRange(const Value, Least, Most: Integer): Boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function EnsureRange(const Value, Least, Most: Integer): Integer;
begin
  Result := Min(Max(Value, Least), Most);
end;

function IfThen(Condition: Boolean; const IfTrue: Integer; const IfFalse: Integer): Integer;
begin
  Result := specialize Chosen<Integer>(Condition, IfTrue, IfFalse);
end;

function InRange(const Value, Least, Most: Int64): Boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function EnsureRange(const Value, Least, Most: Int64): Int64;
begin
  Result := Min(Max(Value, Least), Most);
end;

function IfThen(Condition: Boolean; const IfTrue: Int64; const IfFalse: Int64): Int64;
begin
  Result := specialize Chosen<Int64>(Condition, IfTrue, IfFalse);
end;

function InRange(const Value, Least, Most: Double): Boolean;
begin
  Result := (Value >= Least) and (Value <= Most);
end;

function EnsureRange(const Value, Least, Most: Double): Double;
begin
  Result := Min(Max(Value, Least), Most);
end;

function IfThen(Condition: Boolean; const IfTrue: Double; const IfFalse: Double): Double;
begin
  Result := specialize Chosen<Double>(Condition, IfTrue, IfFalse);
end;

function CompareValue(const A, B: Integer): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function CompareValue(const A, B: Int64): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function CompareValue(const A, B: QWord): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function IsZero(const Value: Single; Epsilon: Single): Boolean;
begin
  if Epsilon = 0 then
    Epsilon := 1E-4;
  Result := Abs(Value) <= Epsilon;
end;

function SameValue(const A, B: Single; Epsilon: Single): Boolean;
begin
  if Epsilon = 0 then
    Epsilon := Max(Min(Abs(A), Abs(B)), Single(1.0)) * 1E-4;
  Result := Abs(A - B) <= Epsilon;
end;

function CompareValue(const A, B: Single; Delta: Single): TValueRelationship;
begin
  if Abs(A - B) <= Delta then
    Exit(EqualsValue);
  Result := 1 - 2 * Ord(A < B);
end;

function IsNan(const Value: Single): Boolean;
begin
  Result := Value.IsNan;
end;

function IsInfinite(const Value: Single): Boolean;
begin
  Result := Value.IsInfinity;
end;

function IsZero(const Value: Double; Epsilon: Double): Boolean;
begin
  if Epsilon = 0 then
    Epsilon := 1E-12;
  Result := Abs(Value) <= Epsilon;
end;

function SameValue(const A, B: Double; Epsilon: Double): Boolean;
begin
  if Epsilon = 0 then
    Epsilon := Max(Min(Abs(A), Abs(B)), Double(1.0)) * 1E-12;
  Result := Abs(A - B) <= Epsilon;
end;

function CompareValue(const A, B: Double; Delta: Double): TValueRelationship;
begin
  if Abs(A - B) <= Delta then
    Exit(EqualsValue);
  Result := 1 - 2 * Ord(A < B);
end;

function IsNan(const Value: Double): Boolean;
begin
  Result := Value.IsNan;
end;

function IsInfinite(const Value: Double): Boolean;
begin
  Result := Value.IsInfinity;
end;

function IsZero(const Value: Extended; Epsilon: Extended): Boolean;
begin
  if Epsilon = 0 then
    Epsilon := 1E-12;
  Result := Abs(Value) <= Epsilon;
end;

function SameValue(const A, B: Extended; Epsilon: Extended): Boolean;
begin
  if Epsilon = 0 then
    Epsilon := Max(Min(Abs(A), Abs(B)), Extended(1.0)) * 1E-12;
  Result := Abs(A - B) <= Epsilon;
end;

function CompareValue(const A, B: Extended; Delta: Extended): TValueRelationship;
begin
  if Abs(A - B) <= Delta then
    Exit(EqualsValue);
  Result := 1 - 2 * Ord(A < B);
end;

function IsNan(const Value: Extended): Boolean;
begin
  Result := Value.IsNan;
end;

function IsInfinite(const Value: Extended): Boolean;
begin
  Result := Value.IsInfinity;
end;
