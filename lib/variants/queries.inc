{ What a variant holds. }

const
  ParameterNotFound = HRESULT($80020004);

function VarTypeAsText(const AType: TVarType): string;
const
  Names: array[varEmpty..varQWord] of string = ('Empty', 'Null', 'Smallint', 'Integer', 'Single',
    'Double', 'Currency', 'Date', 'OleStr', 'Dispatch', 'Error', 'Boolean', 'Variant', 'Unknown',
    'Decimal', '???', 'ShortInt', 'Byte', 'Word', 'DWord', 'Int64', 'QWord');
var
  Custom: TCustomVariantType;
begin
  case AType and varTypeMask of
    Low(Names)..High(Names): Result := Names[AType and varTypeMask];
    varString: Result := 'String';
    varUString: Result := 'UnicodeString';
    varAny: Result := 'Any';
  else
    if FindCustomVariantType(AType and varTypeMask, Custom) then
      Result := Custom.ClassName
    else
      Result := '$' + IntToHex(AType and varTypeMask, 4);
  end;
  if AType and varArray <> 0 then
    Result := 'Array of ' + Result;
  if AType and varByRef <> 0 then
    Result := 'Ref to ' + Result;
end;

function Unassigned: Variant;
begin
  Result := System.Unassigned;
end;

function Null: Variant;
begin
  Result := System.Null;
end;

function VarType(const V: Variant): TVarType;
begin
  Result := TVarData(V).VType;
end;

function FindVarData(const V: Variant): PVarData;
begin
  Result := @TVarData(V);
  while Result^.VType = varVariant or varByRef do
    Result := Result^.VPointer;
end;

{ The size of a value of the type in an array or behind a reference; 0 if it cannot be there. }
function StoredSize(AType: TVarType): SizeInt;
begin
  case AType of
    varShortInt, varByte: Result := 1;
    varSmallInt, varWord, varBoolean: Result := 2;
    varInteger, varLongWord, varSingle, varError: Result := 4;
    varDouble, varCurrency, varDate, varInt64, varQWord, varOleStr, varDispatch, varUnknown,
      varString, varUString: Result := 8;
    varVariant: Result := SizeOf(Variant);
  else
    Result := 8 * Ord(AType and varArray <> 0);
  end;
end;

{ A value of the type that lies at Address, as a variant that owns nothing. }
function Borrowed(AType: TVarType; Address: Pointer): TVarData;
begin
  if AType = varVariant then
    Exit(PVarData(Address)^);
  Result := Default(TVarData);
  Result.VType := AType;
  Move(Address^, Result.VPointer, StoredSize(AType));
end;

{ The value with every reference followed. It owns nothing. }
function Direct(const V: Variant): TVarData;
begin
  Result := TVarData(V);
  while Result.VType and varByRef <> 0 do
    Result := Borrowed(Result.VType and not varByRef, Result.VPointer);
end;

function VarTypeDeRef(const V: Variant): TVarType;
begin
  Result := Direct(V).VType;
end;

function VarIsType(const V: Variant; AVarType: TVarType): Boolean;
begin
  Result := VarTypeDeRef(V) = AVarType;
end;

function VarIsType(const V: Variant; const AVarTypes: array of TVarType): Boolean;
begin
  Result := IndexWord(AVarTypes, Length(AVarTypes), VarTypeDeRef(V)) >= 0;
end;

function VarTypeDeRef(const V: TVarData): TVarType;
begin
  Result := VarTypeDeRef(Variant(V));
end;

function VarIsByRef(const V: Variant): Boolean;
begin
  Result := VarType(V) and varByRef <> 0;
end;

function VarIsEmpty(const V: Variant): Boolean;
begin
  Result := VarIsType(V, varEmpty);
end;

function VarIsNull(const V: Variant): Boolean;
begin
  Result := VarIsType(V, varNull);
end;

function VarIsClear(const V: Variant): Boolean;
var
  Custom: TCustomVariantType;
begin
  if FindCustomVariantType(VarTypeDeRef(V), Custom) then
    Result := Custom.IsClear(Direct(V))
  else
    Result := VarIsEmpty(V) or (VarIsType(V, [varDispatch, varUnknown]) and (Direct(V).VUnknown = nil));
end;

function VarIsCustom(const V: Variant): Boolean;
begin
  Result := (VarType(V) >= CFirstUserType) and (VarType(V) <= varTypeMask);
end;

function VarIsOrdinal(const V: Variant): Boolean;
begin
  Result := VarTypeDeRef(V) in OrdinalVarTypes;
end;

function VarIsFloat(const V: Variant): Boolean;
begin
  Result := VarTypeDeRef(V) in FloatVarTypes;
end;

function VarIsNumeric(const V: Variant): Boolean;
begin
  Result := VarIsOrdinal(V) or VarIsFloat(V);
end;

function VarIsStr(const V: Variant): Boolean;
begin
  Result := VarIsType(V, [varOleStr, varString, varUString]);
end;

function VarIsBool(const V: Variant): Boolean;
begin
  Result := VarIsType(V, varBoolean);
end;

function VarIsError(const V: Variant): Boolean;
begin
  Result := VarIsType(V, varError);
end;

function VarIsError(const V: Variant; out Code: HRESULT): Boolean;
begin
  Result := VarIsError(V);
  Code := 0;
  if Result then
    Code := Direct(V).VError;
end;

function VarIsEmptyParam(const V: Variant): Boolean;
begin
  Result := VarIsError(V) and (Direct(V).VError = ParameterNotFound);
end;

function VarAsError(Code: HRESULT): Variant;
begin
  Result := TError(Code);
end;

procedure SetClearVarToEmptyParam(var V: TVarData);
begin
  Variant(V) := TError(ParameterNotFound);
end;

procedure VarCheckEmpty(const V: Variant);
begin
  if VarIsEmpty(V) then
    raise EVariantError.Create('Cannot convert an empty variant');
end;

procedure VarClear(var V: Variant);
begin
  Finalize(V);
end;

procedure VarClear(var V: OleVariant);
begin
  Finalize(V);
end;

procedure VarCopyNoInd(var Dest: Variant; const Source: Variant);
var
  Data: TVarData;
begin
  Data := Direct(Source);
  Dest := Variant(Data);
end;

function VarSupports(const V: Variant; const IID: TGuid; out Intf): Boolean;
begin
  Result := VarIsType(V, [varUnknown, varDispatch]) and not VarIsClear(V)
    and (IInterface(Direct(V).VUnknown).QueryInterface(IID, Intf) = S_OK);
end;

function VarSupports(const V: Variant; const IID: TGuid): Boolean;
var
  Found: IInterface;
begin
  Result := VarSupports(V, IID, Found);
end;
