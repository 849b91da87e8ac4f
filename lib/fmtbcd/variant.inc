{ Variants that hold a BCD. }

type
  TBCDVariantType = class(TCustomVariantType)
    procedure Clear(var V: TVarData); override;
    procedure Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean); override;
    procedure Cast(var Dest: TVarData; const Source: TVarData); override;
    procedure CastTo(var Dest: TVarData; const Source: TVarData; const AVarType: TVarType);
      override;
    procedure BinaryOp(var Left: TVarData; const Right: TVarData; const Operation: TVarOp);
      override;
    procedure Compare(const Left, Right: TVarData; var Relationship: TVarCompareResult); override;
  end;

var
  BCDVariants: TBCDVariantType;

procedure TBCDVariantType.Clear(var V: TVarData);
begin
  Dispose(PBCD(V.VPointer));
  V.VType := varEmpty;
end;

procedure TBCDVariantType.Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean);
begin
  Cast(Dest, Source);
end;

procedure TBCDVariantType.Cast(var Dest: TVarData; const Source: TVarData);
begin
  VarFmtBCDCreate(Variant(Dest), VarToBCD(Variant(Source)));
end;

procedure TBCDVariantType.CastTo(var Dest: TVarData; const Source: TVarData;
  const AVarType: TVarType);
var
  BCD: TBCD;
begin
  BCD := VarToBCD(Variant(Source));
  case AVarType of
    varString, varOleStr, varUString: Variant(Dest) := AnsiString(BCDToStr(BCD));
    varInt64: Variant(Dest) := BCDToInteger(BCD);
    varCurrency: Variant(Dest) := AsCurrency(BCD);
  else
    Variant(Dest) := Double(BCDToDouble(BCD));
  end;
  VarDataCastTo(Dest, AVarType);
end;

procedure TBCDVariantType.BinaryOp(var Left: TVarData; const Right: TVarData;
  const Operation: TVarOp);
var
  A, B: TBCD;
begin
  A := VarToBCD(Variant(Left));
  B := VarToBCD(Variant(Right));
  case Operation of
    opAdd: A := A + B;
    opSubtract: A := A - B;
    opMultiply: A := A * B;
    opDivide: A := A / B;
  else
    RaiseInvalidOp;
  end;
  VarFmtBCDCreate(Variant(Left), A);
end;

procedure TBCDVariantType.Compare(const Left, Right: TVarData; var Relationship: TVarCompareResult);
const
  Orders: array[-1..1] of TVarCompareResult = (crLessThan, crEqual, crGreaterThan);
begin
  Relationship := Orders[BCDCompare(VarToBCD(Variant(Left)), VarToBCD(Variant(Right)))];
end;

function VarFmtBCD: TVarType;
begin
  Result := BCDVariants.VarType;
end;

function VarIsFmtBCD(const V: Variant): Boolean;
begin
  Result := VarType(V) = VarFmtBCD;
end;

function VarToBCD(const V: Variant): TBCD;
begin
  if VarIsFmtBCD(V) then
    Exit(PBCD(TVarData(V).VPointer)^);
  if VarIsEmpty(V) or VarIsNull(V) then
    Exit(NullBCD);
  if VarType(V) = varCurrency then
    Exit(CurrToBCD(TVarData(V).VCurrency));
  Result := StrToBCD(VarToStr(V));
end;

procedure VarFmtBCDCreate(var Dest: Variant; const BCD: TBCD);
var
  Held: PBCD;
begin
  New(Held);
  Held^ := BCD;
  VarClear(Dest);
  TVarData(Dest).VType := VarFmtBCD;
  TVarData(Dest).VPointer := Held;
end;

function VarFmtBCDCreate(const BCD: TBCD): Variant;
begin
  VarFmtBCDCreate(Result, BCD);
end;

function VarFmtBCDCreate: Variant;
begin
  VarFmtBCDCreate(Result, NullBCD);
end;

function VarFmtBCDCreate(const S: FmtBCDStringType; Precision, Scale: Word): Variant;
begin
  VarFmtBCDCreate(Result, StrToBCD(S));
end;

function VarFmtBCDCreate(const Value: Extended; Precision: Word = 18; Scale: Word = 4): Variant;
begin
  Result := VarFmtBCDCreate(FloatToStr(Value), Precision, Scale);
end;
