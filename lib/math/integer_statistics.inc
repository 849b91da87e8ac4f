{ Sums and extremes of integers, and random choices. }

function SumInt(const Data: PLongInt; const N: Integer): Int64;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to N - 1 do
    Result := Result + Data[I];
end;

function SumInt(const Data: array of Integer): Int64;
begin
  Result := SumInt(PLongInt(@Data), Length(Data));
end;

function Mean(const Data: PLongInt; const N: Integer): Float;
begin
  Result := SumInt(Data, N) / N;
end;

function Mean(const Data: array of Integer): Float;
begin
  Result := Mean(PLongInt(@Data), Length(Data));
end;

function SumInt(const Data: PInt64; const N: Integer): Int64;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to N - 1 do
    Result := Result + Data[I];
end;

function SumInt(const Data: array of Int64): Int64;
begin
  Result := SumInt(PInt64(@Data), Length(Data));
end;

function Mean(const Data: PInt64; const N: Integer): Float;
begin
  Result := SumInt(Data, N) / N;
end;

function Mean(const Data: array of Int64): Float;
begin
  Result := Mean(PInt64(@Data), Length(Data));
end;

function MinValue(const Data: PLongInt; const N: Integer): Integer;
var
  I: Integer;
begin
  Result := Data[0];
  for I := 1 to N - 1 do
    Result := Min(Result, Data[I]);
end;

function MinValue(const Data: array of Integer): Integer;
begin
  Result := MinValue(PLongInt(@Data), Length(Data));
end;

function MaxValue(const Data: PLongInt; const N: Integer): Integer;
var
  I: Integer;
begin
  Result := Data[0];
  for I := 1 to N - 1 do
    Result := Max(Result, Data[I]);
end;

function MaxValue(const Data: array of Integer): Integer;
begin
  Result := MaxValue(PLongInt(@Data), Length(Data));
end;

function MinIntValue(const Data: array of Integer): Integer;
begin
  Result := MinValue(Data);
end;

function MaxIntValue(const Data: array of Integer): Integer;
begin
  Result := MaxValue(Data);
end;

function RandomRange(const From, Stop: Integer): Integer;
begin
  Result := Random(Abs(From - Stop)) + Min(From, Stop);
end;

function RandomRange(const From, Stop: Int64): Int64;
begin
  Result := Random(Abs(From - Stop)) + Min(From, Stop);
end;

generic function RandomFrom<T>(const Values: array of T): T;
begin
  Result := Values[Random(LongInt(Length(Values)))];
end;

function RandomFrom(const Values: array of Double): Double;
begin
  Result := specialize RandomFrom<Double>(Values);
end;

function RandomFrom(const Values: array of Integer): Integer;
begin
  Result := specialize RandomFrom<Integer>(Values);
end;

function RandomFrom(const Values: array of Int64): Int64;
begin
  Result := specialize RandomFrom<Int64>(Values);
end;

function RandG(Mean, StdDev: Float): Float;
var
  X, Radius: Float;
begin
  { Marsaglia's polar method. }
  repeat
    X := 2 * Random - 1;
    Radius := Sqr(X) + Sqr(2 * Random - 1);
  until (Radius < 1) and (Radius > 0);
  Result := Sqrt(-2 * Ln(Radius) / Radius) * X * StdDev + Mean;
end;
