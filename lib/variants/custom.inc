{ Variant types that programs define. }

var
  { Indexed by the type's code less CFirstUserType. }
  CustomTypes: array of TCustomVariantType;
  { A code is never used again, since variants of its type may still exist. }
  Retired: array of TVarType;

function FindCustomVariantType(const AVarType: TVarType; out Found: TCustomVariantType): Boolean;
begin
  Found := nil;
  if (AVarType >= CFirstUserType) and (AVarType - CFirstUserType < Length(CustomTypes)) then
    Found := CustomTypes[AVarType - CFirstUserType];
  Result := Found <> nil;
end;

function FindCustomVariantType(const TypeName: string; out Found: TCustomVariantType): Boolean;
begin
  for Found in CustomTypes do
    if (Found <> nil) and Found.ClassNameIs(TypeName) then
      Exit(True);
  Found := nil;
  Result := False;
end;

constructor TCustomVariantType.Create;
begin
  Create(CFirstUserType + Length(CustomTypes));
end;

constructor TCustomVariantType.Create(RequestedVarType: TVarType);
var
  Existing: TCustomVariantType;
  Fault: string = '';
begin
  if (RequestedVarType < CFirstUserType) or (RequestedVarType > CMaxVarType) then
    Fault := 'is out of range'
  else if FindCustomVariantType(RequestedVarType, Existing) then
    Fault := 'already used by ' + Existing.ClassName
  else if IndexWord(Pointer(Retired)^, Length(Retired), RequestedVarType) >= 0 then
    Fault := 'is not usable';
  if Fault <> '' then
    raise EVariantError.CreateFmt('Custom variant type ($%.4x) %s', [RequestedVarType, Fault]);
  if RequestedVarType - CFirstUserType >= Length(CustomTypes) then
    SetLength(CustomTypes, RequestedVarType - CFirstUserType + 1);
  CustomTypes[RequestedVarType - CFirstUserType] := Self;
  FVarType := RequestedVarType;
end;

destructor TCustomVariantType.Destroy;
var
  Registered: TCustomVariantType;
begin
  if FindCustomVariantType(FVarType, Registered) then
  begin
    CustomTypes[FVarType - CFirstUserType] := nil;
    Insert(FVarType, Retired, 0);
  end;
  inherited;
end;

function TCustomVariantType.QueryInterface(constref IID: TGuid; out Obj): HRESULT; cdecl;
begin
  if GetInterface(IID, Obj) then
    Result := S_OK
  else
    Result := E_NOINTERFACE;
end;

function TCustomVariantType._AddRef: Integer; cdecl;
begin
  Result := -1;
end;

function TCustomVariantType._Release: Integer; cdecl;
begin
  Result := -1;
end;

procedure TCustomVariantType.SimplisticClear(var V: TVarData);
begin
  VarDataInit(V);
end;

procedure TCustomVariantType.SimplisticCopy(var Dest: TVarData; const Source: TVarData;
  const Indirect: Boolean);
begin
  Dest := Source;
end;

procedure TCustomVariantType.RaiseInvalidOp;
begin
  VarInvalidOp;
end;

procedure TCustomVariantType.RaiseCastError;
begin
  VarCastError;
end;

procedure TCustomVariantType.RaiseDispError;
begin
  raise EVariantDispatchError.Create('No variant method call dispatch');
end;

procedure TCustomVariantType.DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer);
begin
  RaiseDispError;
end;

function TCustomVariantType.OlePromotion(const V: TVarData; out RequiredVarType: TVarType): Boolean;
begin
  RequiredVarType := varOleStr;
  Result := True;
end;

procedure TCustomVariantType.CastToOle(var Dest: TVarData; const Source: TVarData);
var
  Wanted: TVarType;
begin
  if not OlePromotion(Source, Wanted) then
    RaiseCastError;
  CastTo(Dest, Source, Wanted);
end;

function TCustomVariantType.LeftPromotion(const V: TVarData; const Operation: TVarOp;
  out RequiredVarType: TVarType): Boolean;
begin
  RequiredVarType := FVarType;
  Result := True;
end;

function TCustomVariantType.RightPromotion(const V: TVarData; const Operation: TVarOp;
  out RequiredVarType: TVarType): Boolean;
begin
  RequiredVarType := FVarType;
  Result := True;
end;

procedure TCustomVariantType.VarDataInit(var Dest: TVarData);
begin
  Dest := Default(TVarData);
end;

procedure TCustomVariantType.VarDataClear(var Dest: TVarData);
begin
  VarClear(Variant(Dest));
end;

procedure TCustomVariantType.VarDataCopy(var Dest: TVarData; const Source: TVarData);
begin
  Variant(Dest) := Variant(Source);
end;

procedure TCustomVariantType.VarDataCopyNoInd(var Dest: TVarData; const Source: TVarData);
begin
  VarCopyNoInd(Variant(Dest), Variant(Source));
end;

procedure TCustomVariantType.VarDataCast(var Dest: TVarData; const Source: TVarData);
begin
  VarDataCastTo(Dest, Source, FVarType);
end;

procedure TCustomVariantType.VarDataCastTo(var Dest: TVarData; const Source: TVarData;
  const AVarType: TVarType);
begin
  CastInto(Variant(Dest), Variant(Source), AVarType);
end;

procedure TCustomVariantType.VarDataCastTo(var Dest: TVarData; const AVarType: TVarType);
begin
  VarDataCastTo(Dest, Dest, AVarType);
end;

procedure TCustomVariantType.VarDataCastToOleStr(var Dest: TVarData);
begin
  VarDataCastTo(Dest, varOleStr);
end;

function TCustomVariantType.VarDataIsEmptyParam(const V: TVarData): Boolean;
begin
  Result := VarIsEmptyParam(Variant(V));
end;

function TCustomVariantType.VarDataIsArray(const V: TVarData): Boolean;
begin
  Result := VarIsArray(Variant(V));
end;

function TCustomVariantType.VarDataIsOrdinal(const V: TVarData): Boolean;
begin
  Result := VarIsOrdinal(Variant(V));
end;

function TCustomVariantType.VarDataIsFloat(const V: TVarData): Boolean;
begin
  Result := VarIsFloat(Variant(V));
end;

procedure TCustomVariantType.VarDataFromStr(var V: TVarData; const Value: string);
begin
  Variant(V) := Value;
end;

procedure TCustomVariantType.VarDataFromOleStr(var V: TVarData; const Value: WideString);
begin
  Variant(V) := Value;
end;

function TCustomVariantType.VarDataToStr(const V: TVarData): string;
begin
  Result := TextOf(Variant(V));
end;

function TCustomVariantType.VarDataIsByRef(const V: TVarData): Boolean;
begin
  Result := VarIsByRef(Variant(V));
end;

function TCustomVariantType.VarDataIsStr(const V: TVarData): Boolean;
begin
  Result := VarIsStr(Variant(V));
end;

function TCustomVariantType.VarDataIsNumeric(const V: TVarData): Boolean;
begin
  Result := VarIsNumeric(Variant(V));
end;

function TCustomVariantType.IsClear(const V: TVarData): Boolean;
begin
  Result := False;
end;

procedure TCustomVariantType.Cast(var Dest: TVarData; const Source: TVarData);
var
  Other: TCustomVariantType;
begin
  if not FindCustomVariantType(Source.VType, Other) then
    RaiseCastError;
  Other.CastTo(Dest, Source, FVarType);
end;

procedure TCustomVariantType.CastTo(var Dest: TVarData; const Source: TVarData;
  const AVarType: TVarType);
begin
  RaiseCastError;
end;

procedure TCustomVariantType.BinaryOp(var Left: TVarData; const Right: TVarData;
  const Operation: TVarOp);
begin
  RaiseInvalidOp;
end;

procedure TCustomVariantType.UnaryOp(var Right: TVarData; const Operation: TVarOp);
begin
  RaiseInvalidOp;
end;

function TCustomVariantType.CompareOp(const Left, Right: TVarData; const Operation: TVarOp): Boolean;
var
  Found: TVarCompareResult;
begin
  Compare(Left, Right, Found);
  Result := Satisfies(Relation(Found = crLessThan, Found = crGreaterThan), Operation);
end;

procedure TCustomVariantType.Compare(const Left, Right: TVarData;
  var Relationship: TVarCompareResult);
begin
  RaiseInvalidOp;
end;
