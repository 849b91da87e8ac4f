{ TWriter. A property is written only if it differs from its default, or from the ancestor's. }

constructor TWriter.Create(ADriver: TAbstractObjectWriter);
begin
  FDriver := ADriver;
end;

constructor TWriter.Create(Stream: TStream; BufSize: Integer);
begin
  if Stream = nil then
    raise EWriteError.Create(SEmptyStreamIllegalWriter);
  FDriver := CreateDriver(Stream, BufSize);
  FOwnsDriver := True;
end;

destructor TWriter.Destroy;
begin
  if FOwnsDriver then
    FDriver.Free;
end;

function TWriter.CreateDriver(Stream: TStream; BufSize: Integer): TAbstractObjectWriter;
begin
  Result := TBinaryObjectWriter.Create(Stream, BufSize);
end;

procedure TWriter.FlushBuffer;
begin
  FDriver.FlushBuffer;
end;

procedure TWriter.SetRoot(ARoot: TComponent);
begin
  inherited;
  FLookupRoot := ARoot;
end;

procedure TWriter.Write(const Buffer; Count: LongInt);
begin
  FDriver.Write(Buffer, Count);
end;

procedure TWriter.WriteBoolean(Value: Boolean);
begin
  FDriver.WriteBoolean(Value);
end;

procedure TWriter.WriteChar(Value: Char);
begin
  WriteString(Value);
end;

procedure TWriter.WriteWideChar(Value: WideChar);
begin
  WriteWideString(Value);
end;

procedure TWriter.WriteFloat(const Value: Extended);
begin
  FDriver.WriteFloat(Value);
end;

procedure TWriter.WriteSingle(const Value: Single);
begin
  FDriver.WriteSingle(Value);
end;

procedure TWriter.WriteDate(const Value: TDateTime);
begin
  FDriver.WriteDate(Value);
end;

procedure TWriter.WriteCurrency(const Value: Currency);
begin
  FDriver.WriteCurrency(Value);
end;

procedure TWriter.WriteIdent(const Ident: string);
begin
  FDriver.WriteIdent(Ident);
end;

procedure TWriter.WriteInteger(Value: LongInt);
begin
  FDriver.WriteInteger(Value);
end;

procedure TWriter.WriteInteger(Value: Int64);
begin
  FDriver.WriteInteger(Value);
end;

procedure TWriter.WriteSet(Value: LongInt; SetType: Pointer);
begin
  FDriver.WriteSet(Value, SetType);
end;

procedure TWriter.WriteListBegin;
begin
  FDriver.BeginList;
end;

procedure TWriter.WriteListEnd;
begin
  FDriver.EndList;
end;

procedure TWriter.WriteSignature;
begin
  FDriver.WriteSignature;
end;

procedure TWriter.WriteString(const Value: string);
begin
  FDriver.WriteString(Value);
end;

procedure TWriter.WriteWideString(const Value: WideString);
begin
  FDriver.WriteWideString(Value);
end;

procedure TWriter.WriteUnicodeString(const Value: UnicodeString);
begin
  FDriver.WriteUnicodeString(Value);
end;

procedure TWriter.WriteVariant(const VarValue: Variant);
begin
  FDriver.WriteVariant(VarValue);
end;

procedure TWriter.WriteBinary(AWriteData: TStreamProc);
var
  Data: TMemoryStream;
begin
  Data := TMemoryStream.Create;
  try
    AWriteData(Data);
    FDriver.WriteBinary(Data.Memory^, Data.Size);
  finally
    Data.Free;
  end;
end;

procedure TWriter.BeginProperty(const Name: string);
begin
  FDriver.BeginProperty(FPropertyPath + Name);
end;

procedure TWriter.DefineProperty(const Name: string; ReadData: TReaderProc; AWriteData: TWriterProc;
  HasData: Boolean);
begin
  if not HasData or not Assigned(AWriteData) then
    Exit;
  BeginProperty(Name);
  AWriteData(Self);
  FDriver.EndProperty;
end;

procedure TWriter.DefineBinaryProperty(const Name: string; ReadData, AWriteData: TStreamProc;
  HasData: Boolean);
begin
  if not HasData or not Assigned(AWriteData) then
    Exit;
  BeginProperty(Name);
  WriteBinary(AWriteData);
  FDriver.EndProperty;
end;

procedure TWriter.WriteCollection(Value: TCollection);
var
  OuterPath: string;
  OuterAncestor: TPersistent;
  I: Integer;
begin
  OuterPath := FPropertyPath;
  OuterAncestor := FAncestor;
  FPropertyPath := '';
  FAncestor := nil;
  FDriver.BeginCollection;
  if Value <> nil then
    for I := 0 to Value.Count - 1 do
    begin
      WriteListBegin;
      WriteProperties(Value.Items[I]);
      WriteListEnd;
    end;
  WriteListEnd;
  FPropertyPath := OuterPath;
  FAncestor := OuterAncestor;
end;

procedure TWriter.WriteOrdinalProperty(Instance, Base: TPersistent; Prop: PPropInfo);
var
  Value: Int64;
  Info: PTypeInfo;
  ToName: TIntToIdent;
  Name: string;
begin
  Value := GetOrdProp(Instance, Prop);
  Info := Prop^.PropType;
  if Base <> nil then
  begin
    if Value = GetOrdProp(Base, Prop) then
      Exit;
  end
  else if (Prop^.Default <> Low(LongInt)) and
    ((Value = Prop^.Default) or (Info^.Kind <> tkInt64) and (Value = DWord(Prop^.Default))) then
    Exit;
  BeginProperty(Prop^.Name);
  case Info^.Kind of
    tkChar: WriteChar(Chr(Value));
    tkWChar, tkUChar: WriteWideChar(WideChar(Value));
    tkBool: WriteBoolean(Value <> 0);
    tkSet: WriteSet(Value, SetElements(Info));
    tkEnumeration: WriteIdent(GetEnumName(Info, Value));
  else
    ToName := FindIntToIdent(Info);
    Name := '';
    if Assigned(ToName) and ToName(Value, Name) then
      WriteIdent(Name)
    else
      WriteInteger(Value);
  end;
  FDriver.EndProperty;
end;

procedure TWriter.WriteTextProperty(Instance, Base: TPersistent; Prop: PPropInfo);
var
  Content, Usual: string;
  Wide, UsualWide: UnicodeString;
begin
  if Prop^.PropType^.Kind in [tkWString, tkUString] then
  begin
    Wide := GetUnicodeStrProp(Instance, Prop);
    UsualWide := '';
    if Base <> nil then
      UsualWide := GetUnicodeStrProp(Base, Prop);
    if Wide = UsualWide then
      Exit;
    BeginProperty(Prop^.Name);
    if Prop^.PropType^.Kind = tkWString then
      WriteWideString(Wide)
    else
      WriteUnicodeString(Wide);
  end
  else
  begin
    Content := GetStrProp(Instance, Prop);
    Usual := '';
    if Base <> nil then
      Usual := GetStrProp(Base, Prop);
    { A string that is declared nodefault is written even when it is empty. }
    if (Content = Usual) and ((Base <> nil) or (Prop^.Default <> Low(LongInt))) then
      Exit;
    BeginProperty(Prop^.Name);
    if Assigned(FOnWriteStringProperty) then
      FOnWriteStringProperty(Self, Instance, Prop, Content);
    WriteString(Content);
  end;
  FDriver.EndProperty;
end;

procedure TWriter.WriteRealProperty(Instance, Base: TPersistent; Prop: PPropInfo);
var
  Value: Extended;
begin
  Value := GetFloatProp(Instance, Prop);
  if Base <> nil then
  begin
    if Value = GetFloatProp(Base, Prop) then
      Exit;
  end
  { A real's default is kept as a Single. }
  else if (Prop^.Default <> Low(LongInt)) and (Value = PSingle(@Prop^.Default)^) then
    Exit;
  BeginProperty(Prop^.Name);
  WriteFloat(Value);
  FDriver.EndProperty;
end;

procedure TWriter.WriteMethodProperty(Instance, Base: TPersistent; Prop: PPropInfo);
var
  Value, Usual: TMethod;
  Handled: Boolean;
  Name: string;
begin
  Value := GetMethodProp(Instance, Prop);
  Usual := Default(TMethod);
  if Base <> nil then
    Usual := GetMethodProp(Base, Prop);
  Handled := False;
  if Assigned(FOnWriteMethodProperty) then
    FOnWriteMethodProperty(Self, Instance, Prop, Value, Usual, Handled);
  if Handled or (Value.Code = Usual.Code) then
    Exit;
  Name := '';
  if (Value.Code <> nil) and (FLookupRoot <> nil) then
    Name := FLookupRoot.MethodName(Value.Code);
  if (Value.Code <> nil) and (Name = '') then
    Exit;
  BeginProperty(Prop^.Name);
  FDriver.WriteMethodName(Name);
  FDriver.EndProperty;
end;

{ The names that lead to Component, from Root if that owns it and otherwise from the top. }
function PathTo(Component, Root: TComponent): string;
begin
  if Component = nil then
    Exit('nil');
  if Component = Root then
    Exit('Owner');
  Result := Component.Name;
  if (Component.Owner = nil) and (Result <> '') then
    Result := Result + '.Owner';
  while (Result <> '') and (Component.Owner <> nil) and (Component.Owner <> Root) do
  begin
    Component := Component.Owner;
    Result := Qualified(Component.Name, Result);
  end;
end;

procedure TWriter.WriteReference(Value, Base: TComponent; Prop: PPropInfo);
var
  Path: string;
begin
  Path := PathTo(Value, FLookupRoot);
  if (Path = '') or (Value = Base) or not IsWriteableProp(Prop) or
    (Value <> FLookupRoot) and SameText(Path, PathTo(Base, FRootAncestor)) then
    Exit;
  BeginProperty(Prop^.Name);
  WriteIdent(Path);
  FDriver.EndProperty;
end;

procedure TWriter.WriteObjectProperty(Value, Base: TObject; Prop: PPropInfo);
var
  OuterPath: string;
  OuterAncestor: TPersistent;
begin
  if (Value = nil) or (Value is TComponent) and not (csSubComponent in
    TComponent(Value).ComponentStyle) then
  begin
    if (Base = nil) or (Base is TComponent) then
      WriteReference(TComponent(Value), TComponent(Base), Prop);
    Exit;
  end;
  if not (Value is TPersistent) then
    Exit;
  OuterPath := FPropertyPath;
  OuterAncestor := FAncestor;
  FPropertyPath := FPropertyPath + Prop^.Name + '.';
  FAncestor := TPersistent(Base);
  WriteProperties(TPersistent(Value));
  FPropertyPath := OuterPath;
  FAncestor := OuterAncestor;
  if not (Value is TCollection) or (Base <> nil) and
    CollectionsEqual(TCollection(Value), TCollection(Base), Root, RootAncestor) then
    Exit;
  BeginProperty(Prop^.Name);
  WriteCollection(TCollection(Value));
  FDriver.EndProperty;
end;

procedure TWriter.WriteProperty(Instance: TPersistent; PropInfo: Pointer);
var
  Prop: PPropInfo absolute PropInfo;
  Base: TPersistent;
  Usual: TObject;
begin
  if not IsReadableProp(Prop) or not IsWriteableProp(Prop) and
    (Prop^.PropType^.Kind <> tkClass) then
    Exit;
  Base := nil;
  if (FAncestor <> nil) and ((Instance = Root) or (Instance.ClassType = FAncestor.ClassType)) and
    (GetPropInfo(FAncestor, Prop^.Name) <> nil) then
    Base := FAncestor;
  Usual := nil;
  case Prop^.PropType^.Kind of
    tkInteger, tkInt64, tkQWord, tkChar, tkWChar, tkUChar, tkBool, tkSet,
      tkEnumeration: WriteOrdinalProperty(Instance, Base, Prop);
    tkSString, tkLString, tkAString, tkWString, tkUString: WriteTextProperty(Instance, Base, Prop);
    tkMethod: WriteMethodProperty(Instance, Base, Prop);
    tkFloat: WriteRealProperty(Instance, Base, Prop);
    tkVariant:
      if (Base = nil) and (TVarData(GetVariantProp(Instance, Prop)).vType <> varEmpty) or
        (Base <> nil) and (GetVariantProp(Instance, Prop) <> GetVariantProp(Base, Prop)) then
      begin
        BeginProperty(Prop^.Name);
        WriteVariant(GetVariantProp(Instance, Prop));
        FDriver.EndProperty;
      end;
    tkClass:
    begin
      if Base <> nil then
        Usual := GetObjectProp(Base, Prop);
      WriteObjectProperty(GetObjectProp(Instance, Prop), Usual, Prop);
    end;
    tkInterface:
    begin
      if Base <> nil then
        Usual := ComponentOf(GetInterfaceProp(Base, Prop));
      WriteReference(ComponentOf(GetInterfaceProp(Instance, Prop)), TComponent(Usual), Prop);
    end;
  end;
end;

procedure TWriter.WriteProperties(Instance: TPersistent);
var
  Prop: PPropInfo;
begin
  for Prop in PropertiesOf(Instance) do
    if IsStoredProp(Instance, Prop) then
      WriteProperty(Instance, Prop);
  Instance.DefineProperties(Self);
end;

procedure TWriter.AddAncestor(Component: TComponent);
begin
  FAncestors.Add(Component);
end;

procedure TWriter.WriteChildren(Instance: TComponent);
var
  OuterAncestors: TFPList;
  OuterRoot: TComponent;
  OuterCount: Integer;
begin
  OuterAncestors := FAncestors;
  OuterRoot := FRoot;
  OuterCount := FChildCount;
  FAncestors := nil;
  try
    FChildCount := 0;
    if csInline in Instance.ComponentState then
      FRoot := Instance;
    if FAncestor is TComponent then
    begin
      if csInline in TComponent(FAncestor).ComponentState then
        FRootAncestor := TComponent(FAncestor);
      FAncestors := TFPList.Create;
      TComponent(FAncestor).GetChildren(@AddAncestor, FRootAncestor);
    end;
    Instance.GetChildren(@WriteComponent, FRoot);
  finally
    FAncestors.Free;
    FAncestors := OuterAncestors;
    FRoot := OuterRoot;
    FChildCount := OuterCount;
  end;
end;

procedure TWriter.WriteComponentData(Instance: TComponent);
var
  Flags: TFilerFlags;
begin
  Flags := [];
  if (csInline in Instance.ComponentState) and not ((FAncestor <> nil) and
    (csAncestor in Instance.ComponentState) and (FAncestors <> nil)) then
    Flags := [ffInline]
  else if FAncestor <> nil then
    Flags := [ffInherited];
  if (FAncestors <> nil) and
    ((FChildCount >= FAncestors.Count) or (FAncestors[FChildCount] <> Pointer(FAncestor))) then
    Include(Flags, ffChildPos);
  FDriver.BeginComponent(Instance, Flags, FChildCount);
  Inc(FChildCount);
  WriteProperties(Instance);
  WriteListEnd;
  if not IgnoreChildren then
    WriteChildren(Instance);
end;

procedure TWriter.WriteComponent(Component: TComponent);
var
  OuterAncestor: TPersistent;
  OuterRootAncestor, Base: TComponent;
  Each: Pointer;
begin
  OuterAncestor := FAncestor;
  OuterRootAncestor := FRootAncestor;
  Component.SetState([csWriting], True);
  try
    Base := TComponent(FAncestor);
    if FAncestors <> nil then
    begin
      Base := nil;
      for Each in FAncestors do
        if SameText(TComponent(Each).Name, Component.Name) then
          Base := TComponent(Each);
    end;
    if Assigned(FOnFindAncestor) then
      FOnFindAncestor(Self, Component, Component.Name, Base, FRootAncestor);
    FAncestor := Base;
    Component.WriteState(Self);
    WriteListEnd;
  finally
    Component.SetState([csWriting], False);
    FAncestor := OuterAncestor;
    FRootAncestor := OuterRootAncestor;
  end;
end;

procedure TWriter.WriteDescendent(ARoot, AAncestor: TComponent);
begin
  Root := ARoot;
  FAncestor := AAncestor;
  FRootAncestor := AAncestor;
  WriteSignature;
  WriteComponent(ARoot);
end;

procedure TWriter.WriteRootComponent(ARoot: TComponent);
begin
  WriteDescendent(ARoot, nil);
end;
