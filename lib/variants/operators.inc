{ Calculating with variants and comparing them. }

type
  { In the order in which one operand's kind prevails over the other's in arithmetic. }
  TOperandKind = (okBoolean, okInteger, okInt64, okText, okReal, okCurrency, okDate, okNull,
    okEmpty, okCustom, okInvalid);

function KindOf(const V: Variant): TOperandKind;
begin
  case VarTypeDeRef(V) of
    varEmpty: Result := okEmpty;
    varNull: Result := okNull;
    varBoolean: Result := okBoolean;
    varSmallInt, varInteger, varShortInt..varWord: Result := okInteger;
    varLongWord..varQWord: Result := okInt64;
    varSingle, varDouble: Result := okReal;
    varCurrency: Result := okCurrency;
    varDate: Result := okDate;
    varString, varOleStr, varUString: Result := okText;
    CFirstUserType..varTypeMask: Result := okCustom;
  else
    Result := okInvalid;
  end;
end;

function CommonKind(const Left, Right: Variant): TOperandKind;
begin
  Result := KindOf(Left);
  if KindOf(Right) > Result then
    Result := KindOf(Right);
  if Result = okInvalid then
    VarInvalidOp;
end;

function AreBoth(const Left, Right: Variant; Kind: TOperandKind): Boolean;
begin
  Result := (KindOf(Left) = Kind) and (KindOf(Right) = Kind);
end;

function AreAnsi(const Left, Right: Variant): Boolean;
begin
  Result := not VarIsType(Left, [varOleStr, varUString]) and not VarIsType(Right, [varOleStr, varUString]);
end;

{ The type that works on two operands. As under fpc, it gets them as they are, and is not asked to promote them. }
function CustomTypeOf(const Left, Right: Variant): TCustomVariantType;
begin
  if not FindCustomVariantType(VarTypeDeRef(Left), Result) and not FindCustomVariantType(VarTypeDeRef(Right), Result) then
    VarInvalidOp;
end;

function Whole(Value: Int64; Kind: TOperandKind): Variant;
begin
  if (Kind <= okInteger) and (Value = LongInt(Value)) then
    Result := LongInt(Value)
  else
    Result := Value;
end;

function RealResult(A, B: Double; Operation: TVarOp): Double;
var
  I: Integer;
begin
  case Operation of
    opAdd: Result := A + B;
    opSubtract: Result := A - B;
    opMultiply: Result := A * B;
    opDivide: Result := A / B;
  else
    if (Frac(B) <> 0) or (Abs(B) > 1024) then
      Exit(Exp(B * Ln(A)));
    Result := 1;
    for I := 1 to Trunc(Abs(B)) do
      Result := Result * A;
    if B < 0 then
      Result := 1 / Result;
  end;
end;

function Arithmetic(const Left, Right: Variant; Operation: TVarOp; Kind: TOperandKind): Variant;
const
  Int64Limit = 9223372036854774784.0;
var
  Real: Double;
begin
  if (Kind = okCurrency) and (Operation <> opPower) then
    case Operation of
      opAdd: Exit(ToCurrency(Left) + ToCurrency(Right));
      opSubtract: Exit(ToCurrency(Left) - ToCurrency(Right));
      opMultiply: Exit(Currency(ToCurrency(Left) * ToCurrency(Right)));
    else
      Exit(Currency(ToCurrency(Left) / ToCurrency(Right)));
    end;
  Real := RealResult(ToReal(Left), ToReal(Right), Operation);
  if (Kind <= okInt64) and (Abs(Real) <= Int64Limit) and not AreBoth(Left, Right, okBoolean) then
    case Operation of
      opAdd: Exit(Whole(ToInt64(Left) + ToInt64(Right), Kind));
      opSubtract: Exit(Whole(ToInt64(Left) - ToInt64(Right), Kind));
      opMultiply: Exit(Whole(ToInt64(Left) * ToInt64(Right), Kind));
      opPower:
        if Frac(Real) = 0 then
          Exit(Whole(Trunc(Real), Kind));
    end;
  Result := Real;
  if (Kind = okDate) and (Operation in [opAdd, opSubtract])
    and not ((Operation = opSubtract) and AreBoth(Left, Right, okDate)) then
    Result := VarAsType(Result, varDate);
end;

function Bitwise(A, B: Int64; Operation: TVarOp; Kind: TOperandKind): Variant;
begin
  if (Kind > okInt64) and (A = LongInt(A)) and (B = LongInt(B)) then
    Kind := okInteger;
  case Operation of
    opIntDivide: A := A div B;
    opModulus: A := A mod B;
    opAnd: A := A and B;
    opOr: A := A or B;
    opXor: A := A xor B;
    opShiftLeft:
      if Kind <= okInteger then
        A := LongInt(A) shl B
      else
        A := A shl B;
  else
    if Kind <= okInteger then
      A := LongInt(LongInt(A) shr B)
    else
      A := A shr B;
  end;
  Result := Whole(A, Kind);
end;

function AsInteger(const V: Variant): Int64;
begin
  if KindOf(V) = okText then
    Result := Round(ToReal(V))
  else
    Result := ToInt64(V);
end;

{ Null is unknown, so False decides `and` and True decides `or`. }
function WithNull(const Other: Variant; Operation: TVarOp): Variant;
begin
  Result := Null;
  if (Operation in [opAnd, opOr]) and not VarIsNull(Other)
    and (ToBoolean(Other) = (Operation = opOr)) then
    Result := Other;
end;

function IsLogical(const Left, Right: Variant): Boolean;
begin
  Result := ([KindOf(Left), KindOf(Right)] - [okText] = [okBoolean]);
end;

procedure CalculateAny(var Left: Variant; const Right: Variant; Operation: TVarOp); noinline;
var
  Kind: TOperandKind;
  Other: Variant;
begin
  Kind := CommonKind(Left, Right);
  if Kind = okCustom then
  begin
    Other := Right;
    CustomTypeOf(Left, Other).BinaryOp(TVarData(Left), TVarData(Other), Operation);
  end
  else if Kind = okEmpty then
    Left := Unassigned
  else if VarIsNull(Left) then
    Left := WithNull(Right, Operation)
  else if Kind = okNull then
    Left := WithNull(Left, Operation)
  else if (Operation = opAdd) and AreBoth(Left, Right, okText) then
    if AreAnsi(Left, Right) then
      Left := TextOf(Left) + TextOf(Right)
    else
      Left := WideString(Left) + WideString(Right)
  else if Operation in [opAdd..opDivide, opPower] then
    Left := Arithmetic(Left, Right, Operation, Kind)
  else if (Operation in [opAnd..opXor]) and (IsLogical(Left, Right)
    or (VarIsBool(Right) and (Kind = okInteger))) then
    Left := ToBoolean(Bitwise(Ord(ToBoolean(Left)), Ord(ToBoolean(Right)), Operation, Kind))
  else
    Left := Bitwise(AsInteger(Left), AsInteger(Right), Operation, Kind);
end;

{ The commonest operands are integers of up to 32 bits and Doubles. They take a short way to the same results. }

function IsSmall(const V: TVarData; out Value: Int64): Boolean; inline;
begin
  Result := True;
  if V.VType = varInteger then
    Value := V.VInteger
  else
    case V.VType of
      varShortInt: Value := V.VShortInt;
      varByte: Value := V.VByte;
      varSmallInt: Value := V.VSmallInt;
      varWord: Value := V.VWord;
    else
      Result := False;
    end;
end;

function IsPlainNumber(const V: TVarData; out Value: Double): Boolean; inline;
var
  Small: Int64;
begin
  Result := True;
  if V.VType = varDouble then
    Value := V.VDouble
  else if IsSmall(V, Small) then
    Value := Small
  else
    Result := False;
end;

procedure SetWhole(var V: TVarData; Value: Int64); inline;
begin
  if Value = LongInt(Value) then
  begin
    V.VType := varInteger;
    V.VInteger := Value;
  end
  else
  begin
    V.VType := varInt64;
    V.VInt64 := Value;
  end;
end;

procedure Calculate(var Left: Variant; const Right: Variant; Operation: TVarOp);
var
  A, B: Int64;
  X, Y: Double;
begin
  if (Operation <= opMultiply) and IsSmall(TVarData(Left), A) and IsSmall(TVarData(Right), B) then
    case Operation of
      opAdd: SetWhole(TVarData(Left), A + B);
      opSubtract: SetWhole(TVarData(Left), A - B);
    else
      SetWhole(TVarData(Left), A * B);
    end
  else if (Operation <= opDivide) and IsPlainNumber(TVarData(Left), X) and IsPlainNumber(TVarData(Right), Y) then
  begin
    TVarData(Left).VDouble := RealResult(X, Y, Operation);
    TVarData(Left).VType := varDouble;
  end
  else
    CalculateAny(Left, Right, Operation);
end;

{ Handles the operands for which negating and inverting are alike. }
function HandledAsSpecial(var V: Variant; Operation: TVarOp): Boolean;
var
  Custom: TCustomVariantType;
begin
  Result := CommonKind(V, V) >= okNull;
  if FindCustomVariantType(VarType(V), Custom) then
    Custom.UnaryOp(TVarData(V), Operation);
end;

procedure Negate(var V: Variant);
begin
  if not HandledAsSpecial(V, opNegate) then
    case KindOf(V) of
      okBoolean..okInt64: V := Whole(-ToInt64(V), KindOf(V));
      okText: V := -ToReal(V);
      okCurrency: V := -ToCurrency(V);
    else
      V := VarAsType(-ToReal(V), VarTypeDeRef(V));
    end;
end;

procedure Invert(var V: Variant);
var
  Number: Double;
begin
  if HandledAsSpecial(V, opNot) then
    Exit;
  if VarIsBool(V) or (VarIsStr(V) and not TryNumber(TextOf(V), Number)) then
    V := not ToBoolean(V)
  else if VarIsOrdinal(V) then
    V := VarAsType(not ToInt64(V), VarTypeDeRef(V))
  else
    V := Whole(not AsInteger(V), okInteger);
end;

function Relation(IsLess, IsGreater: Boolean): TVariantRelationship;
begin
  Result := TVariantRelationship(Ord(IsLess) * Ord(vrLessThan) + Ord(IsGreater) * Ord(vrGreaterThan));
end;

function CompareWhole(const Left, Right: Variant): TVariantRelationship;
var
  A, B: Int64;
  IsHugeA, IsHugeB: Boolean;
begin
  A := ToInt64(Left);
  B := ToInt64(Right);
  IsHugeA := (A < 0) and VarIsType(Left, varQWord);
  IsHugeB := (B < 0) and VarIsType(Right, varQWord);
  if IsHugeA <> IsHugeB then
    Result := Relation(IsHugeB, IsHugeA)
  else
    Result := Relation(A < B, A > B);
end;

{ Of variants that are neither Null, empty nor custom. }
function CompareSimple(const Left, Right: Variant; Kind: TOperandKind): TVariantRelationship;
begin
  if AreBoth(Left, Right, okText) then
    if AreAnsi(Left, Right) then
      Result := Relation(TextOf(Left) < TextOf(Right), TextOf(Left) > TextOf(Right))
    else
      Result := Relation(WideString(Left) < WideString(Right), WideString(Left) > WideString(Right))
  else if IsLogical(Left, Right) then
    Result := Relation(ToBoolean(Left) < ToBoolean(Right), ToBoolean(Left) > ToBoolean(Right))
  else if Kind <= okInt64 then
    Result := CompareWhole(Left, Right)
  else if Kind = okCurrency then
    Result := Relation(ToCurrency(Left) < ToCurrency(Right), ToCurrency(Left) > ToCurrency(Right))
  else if (Kind = okDate) and (VarIsStr(Left) or VarIsStr(Right)) then
    Result := CompareSimple(VarToDateTime(Left), VarToDateTime(Right), okReal)
  else
    Result := Relation(ToReal(Left) < ToReal(Right), ToReal(Left) > ToReal(Right));
end;

function Satisfies(Found: TVariantRelationship; Operation: TVarOp): Boolean;
const
  Accepted: array[opCmpEq..opCmpGe] of set of TVariantRelationship = ([vrEqual],
    [vrLessThan, vrGreaterThan, vrNotEqual], [vrLessThan], [vrLessThan, vrEqual], [vrGreaterThan],
    [vrGreaterThan, vrEqual]);
begin
  Result := Found in Accepted[Operation];
end;

function HoldsForAny(const Left, Right: Variant; const Operation: TVarOp): Boolean; noinline;
var
  Kind: TOperandKind;
  Rule: TNullCompareRule;
begin
  Kind := CommonKind(Left, Right);
  if (Kind = okCustom) and (VarIsNull(Left) or VarIsNull(Right)) then
    Kind := okNull;
  case Kind of
    okCustom: Result := CustomTypeOf(Left, Right).CompareOp(Direct(Left), Direct(Right), Operation);
    okEmpty: Result := Satisfies(Relation(not VarIsEmpty(Right), not VarIsEmpty(Left)), Operation);
    okNull:
      begin
        Rule := NullMagnitudeRule;
        if Operation in [opCmpEq, opCmpNe] then
          Rule := NullEqualityRule;
        if Rule = ncrError then
          VarInvalidNullOp;
        Result := (Rule = ncrLoose)
          and Satisfies(Relation(not VarIsNull(Right), not VarIsNull(Left)), Operation);
      end;
  else
    Result := Satisfies(CompareSimple(Left, Right, Kind), Operation);
  end;
end;

function Holds(const Left, Right: Variant; const Operation: TVarOp): Boolean;
var
  A, B: Int64;
begin
  if IsSmall(TVarData(Left), A) and IsSmall(TVarData(Right), B) then
    Result := Satisfies(Relation(A < B, A > B), Operation)
  else
    Result := HoldsForAny(Left, Right, Operation);
end;

function VarCompareValue(const A, B: Variant): TVariantRelationship;
begin
  if [KindOf(A), KindOf(B)] * [okNull, okEmpty] = [] then
    if A = B then
      Result := vrEqual
    else
      Result := Relation(A < B, A > B)
  else if KindOf(A) = KindOf(B) then
    Result := vrEqual
  else
    Result := vrNotEqual;
end;

function VarSameValue(const A, B: Variant): Boolean;
begin
  Result := VarCompareValue(A, B) = vrEqual;
end;

function VarInRange(const Value, Min, Max: Variant): Boolean;
begin
  Result := (Value >= Min) and (Value <= Max);
end;

function VarEnsureRange(const Value, Min, Max: Variant): Variant;
begin
  if Value < Min then
    Result := Min
  else if Value > Max then
    Result := Max
  else
    Result := Value;
end;
