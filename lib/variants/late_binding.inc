{ Calls and properties through a variant, which its custom type resolves by name. }

const
  CallsMethod = 1;
  PutsProperty = 4;
  PassedByReference = $80;

procedure Invoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer);
var
  Subject: PVarData;
  Custom: TCustomVariantType;
begin
  Subject := FindVarData(Variant(Source));
  if FindCustomVariantType(Subject^.VType, Custom) then
    Custom.DispInvoke(Dest, Subject^, CallDesc, Params)
  else if not VarIsType(Variant(Source), [varDispatch, varUnknown, varAny]) then
    VarInvalidOp
  else if Assigned(VarDispProc) then
    VarDispProc(PVariant(Dest), Variant(Source), CallDesc, Params)
  else
    Error(reVarDispatch);
end;

{ The argument that one word of a call's parameters holds. It owns nothing. }
function LateArgument(Code: Byte; Slot: PPointer): TVarData;
begin
  Result := Default(TVarData);
  case Code and not PassedByReference of
    varStrArg: Result.VType := varString;
    varUStrArg: Result.VType := varUString;
  else
    Result.VType := Code and not PassedByReference;
  end;
  if Code and PassedByReference <> 0 then
  begin
    Result.VType := Result.VType or varByRef;
    Result.VPointer := Slot^;
  end
  else
    case Code of
      varVariant: Result := PVarData(Slot^)^;
      varError: Result.VError := ParameterNotFound;
      varShortInt, varByte: Result.VByte := Byte(PLongInt(Slot)^);
      varSmallInt, varWord, varBoolean: Result.VWord := Word(PLongInt(Slot)^);
    else
      Result := Borrowed(Result.VType, Slot);
    end;
end;

procedure TInvokeableVariantType.DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc;
  Params: Pointer);
var
  Arguments: TVarDataArray;
  Name: string;
  Unwanted: Variant;
  IsDone: Boolean;
  I: Integer;
begin
  SetLength(Arguments, CallDesc^.ArgCount);
  for I := 0 to High(Arguments) do
    Arguments[High(Arguments) - I] := LateArgument(CallDesc^.ArgTypes[I], PPointer(Params) + I);
  Name := PChar(@CallDesc^.ArgTypes[CallDesc^.ArgCount]);
  if CallDesc^.CallType = PutsProperty then
    IsDone := (Length(Arguments) = 1) and SetProperty(Source, Name, Arguments[0])
  else if Dest = nil then
    IsDone := DoProcedure(Source, Name, Arguments) or DoFunction(TVarData(Unwanted), Source, Name, Arguments)
  else
    IsDone := ((Arguments = nil) or (CallDesc^.CallType <> CallsMethod)) and GetProperty(Dest^, Source, Name)
      or DoFunction(Dest^, Source, Name, Arguments);
  if not IsDone then
    RaiseDispError;
end;

function TInvokeableVariantType.DoFunction(var Dest: TVarData; const V: TVarData; const Name: string;
  const Arguments: TVarDataArray): Boolean;
begin
  Result := False;
end;

function TInvokeableVariantType.DoProcedure(const V: TVarData; const Name: string;
  const Arguments: TVarDataArray): Boolean;
begin
  Result := False;
end;

function TInvokeableVariantType.GetProperty(var Dest: TVarData; const V: TVarData; const Name: string): Boolean;
begin
  Result := False;
end;

function TInvokeableVariantType.SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean;
begin
  Result := False;
end;

function TPublishableVariantType.GetProperty(var Dest: TVarData; const V: TVarData; const Name: string): Boolean;
begin
  Variant(Dest) := TypInfo.GetPropValue(GetInstance(V), Name);
  Result := True;
end;

function TPublishableVariantType.SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean;
begin
  TypInfo.SetPropValue(GetInstance(V), Name, Variant(Value));
  Result := True;
end;

function GetPropValue(Instance: TObject; Prop: PPropInfo; PreferStrings: Boolean): Variant;
begin
  Result := TypInfo.GetPropValue(Instance, Prop, PreferStrings);
end;

procedure SetPropValue(Instance: TObject; Prop: PPropInfo; const Value: Variant);
begin
  TypInfo.SetPropValue(Instance, Prop, Value);
end;

function GetVariantProp(Instance: TObject; Prop: PPropInfo): Variant;
begin
  Result := TypInfo.GetVariantProp(Instance, Prop);
end;

function GetVariantProp(Instance: TObject; const Name: string): Variant;
begin
  Result := TypInfo.GetVariantProp(Instance, Name);
end;

procedure SetVariantProp(Instance: TObject; Prop: PPropInfo; const Value: Variant);
begin
  TypInfo.SetVariantProp(Instance, Prop, Value);
end;

procedure SetVariantProp(Instance: TObject; const Name: string; const Value: Variant);
begin
  TypInfo.SetVariantProp(Instance, Name, Value);
end;
