{ TReader. }

const
  NarrowValues = [vaString, vaLString, vaUTF8String];
  WideValues = [vaWString, vaUString];
  IdentValues = [vaIdent, vaNil, vaFalse, vaTrue, vaNull];

type
  TFieldClasses = packed record
    Count: Word;
    Entries: array[Word] of PClass;
  end;

  { The table of a class's published fields points to a table of their classes. }
  TFieldTableHead = packed record
    Count: Word;
    Classes: ^TFieldClasses;
  end;

constructor TReader.Create(Stream: TStream; BufSize: Integer);
begin
  if Stream = nil then
    raise EReadError.Create(SEmptyStreamIllegalReader);
  FDriver := CreateDriver(Stream, BufSize);
end;

destructor TReader.Destroy;
begin
  FDriver.Free;
end;

function TReader.CreateDriver(Stream: TStream; BufSize: Integer): TAbstractObjectReader;
begin
  Result := TBinaryObjectReader.Create(Stream, BufSize);
end;

procedure TReader.FlushBuffer;
begin
  FDriver.FlushBuffer;
end;

function TReader.Error(const Message: string): Boolean;
begin
  Result := False;
  if Assigned(FOnError) then
    FOnError(Self, Message, Result);
end;

function TReader.NextValue: TValueType;
begin
  Result := FDriver.NextValue;
end;

function TReader.ReadValue: TValueType;
begin
  Result := FDriver.ReadValue;
end;

procedure TReader.Read(var Buf; Count: LongInt);
begin
  FDriver.Read(Buf, Count);
end;

procedure TReader.ReadSignature;
begin
  FDriver.ReadSignature;
end;

procedure TReader.CheckValue(Value: TValueType);
begin
  if NextValue <> Value then
    InvalidValue;
  ReadValue;
end;

function TReader.EndOfList: Boolean;
begin
  Result := NextValue = vaNull;
end;

procedure TReader.ReadListBegin;
begin
  CheckValue(vaList);
end;

procedure TReader.ReadListEnd;
begin
  CheckValue(vaNull);
end;

function TReader.ReadBoolean: Boolean;
begin
  Result := NextValue = vaTrue;
  if Result then
    ReadValue
  else
    CheckValue(vaFalse);
end;

function TReader.ReadChar: Char;
var
  Value: string;
begin
  Value := ReadString;
  if Length(Value) <> 1 then
    InvalidValue;
  Result := Value[1];
end;

function TReader.ReadWideChar: WideChar;
begin
  Result := ReadUnicodeChar;
end;

function TReader.ReadUnicodeChar: UnicodeChar;
var
  Value: UnicodeString;
begin
  Value := ReadUnicodeString;
  if Length(Value) <> 1 then
    InvalidValue;
  Result := Value[1];
end;

function TReader.ReadFloat: Extended;
begin
  if NextValue in IntegerValues then
    Exit(ReadInt64);
  case ReadValue of
    vaExtended: Result := FDriver.ReadFloat;
    vaSingle: Result := FDriver.ReadSingle;
    vaCurrency: Result := FDriver.ReadCurrency;
    vaDate: Result := FDriver.ReadDate;
  else
    InvalidValue;
  end;
end;

function TReader.ReadSingle: Single;
begin
  Result := ReadFloat;
end;

function TReader.ReadDate: TDateTime;
begin
  Result := ReadFloat;
end;

function TReader.ReadCurrency: Currency;
begin
  if NextValue <> vaCurrency then
    Exit(ReadFloat);
  ReadValue;
  Result := FDriver.ReadCurrency;
end;

function TReader.ReadIdent: string;
begin
  if not (NextValue in IdentValues) then
    InvalidValue;
  Result := FDriver.ReadIdent(ReadValue);
end;

function TReader.ReadInteger: LongInt;
begin
  if NextValue in [vaInt64, vaQWord] then
    InvalidValue;
  Result := ReadInt64;
end;

function TReader.ReadInt64: Int64;
begin
  Result := ReadWholeNumber(FDriver);
end;

function TReader.ReadSet(EnumType: Pointer): Integer;
begin
  CheckValue(vaSet);
  Result := FDriver.ReadSet(EnumType);
end;

function TReader.ReadString: string;
begin
  if NextValue in WideValues then
    Exit(string(ReadUnicodeString));
  if not (NextValue in NarrowValues) then
    InvalidValue;
  Result := FDriver.ReadString(ReadValue);
end;

function TReader.ReadWideString: WideString;
begin
  Result := ReadUnicodeString;
end;

function TReader.ReadUnicodeString: UnicodeString;
begin
  if NextValue = vaUTF8String then
    Result := UTF8Decode(ReadString)
  else if not (NextValue in WideValues) then
    Result := UnicodeString(ReadString)
  else if ReadValue = vaWString then
    Result := FDriver.ReadWideString
  else
    Result := FDriver.ReadUnicodeString;
end;

function TReader.ReadVariant: Variant;
var
  Simple: TVarData;
begin
  case NextValue of
    vaNil, vaNull:
    begin
      Simple := Default(TVarData);
      if ReadValue = vaNull then
        Simple.vType := varNull;
      Result := Variant(Simple);
    end;
    vaInt8, vaInt16, vaInt32: Result := ReadInteger;
    vaInt64: Result := ReadInt64;
    vaQWord: Result := QWord(ReadInt64);
    vaFalse, vaTrue: Result := ReadBoolean;
    vaCurrency: Result := ReadCurrency;
    vaSingle: Result := ReadSingle;
    vaExtended: Result := ReadFloat;
    vaDate: Result := ReadDate;
    vaString, vaLString: Result := ReadString;
    vaWString, vaUString, vaUTF8String: Result := ReadWideString;
  else
    raise EReadError.CreateFmt(SUnsupportedPropertyVariantType, [Ord(NextValue)]);
  end;
end;

procedure TReader.CopyList(Writer: TWriter; OfProperties: Boolean);
begin
  ReadListBegin;
  Writer.WriteListBegin;
  while not EndOfList do
  begin
    if OfProperties then
      Writer.Driver.BeginProperty(FDriver.BeginProperty);
    CopyValue(Writer);
    if OfProperties then
      Writer.Driver.EndProperty;
  end;
  ReadListEnd;
  Writer.WriteListEnd;
end;

procedure TReader.CopyValue(Writer: TWriter);
var
  Name: string;
  Data: TMemoryStream;
begin
  case NextValue of
    vaIdent, vaNil, vaFalse, vaTrue, vaNull: Writer.WriteIdent(ReadIdent);
    vaInt8, vaInt16, vaInt32, vaInt64: Writer.WriteInteger(ReadInt64);
    vaQWord: Writer.Driver.WriteUInt64(QWord(ReadInt64));
    vaExtended: Writer.WriteFloat(ReadFloat);
    vaSingle: Writer.WriteSingle(ReadSingle);
    vaCurrency: Writer.WriteCurrency(ReadCurrency);
    vaDate: Writer.WriteDate(ReadDate);
    vaString, vaLString: Writer.WriteString(ReadString);
    vaWString, vaUTF8String: Writer.WriteWideString(ReadWideString);
    vaUString: Writer.WriteUnicodeString(ReadUnicodeString);
    vaList: CopyList(Writer, False);
    vaCollection:
    begin
      ReadValue;
      Writer.Driver.BeginCollection;
      while not EndOfList do
        if NextValue = vaList then
          CopyList(Writer, True)
        else
          Writer.WriteInteger(ReadInteger);
      ReadListEnd;
      Writer.WriteListEnd;
    end;
    vaSet:
    begin
      { Without the set's type, only the binary form can take its names. }
      (Writer.Driver as TBinaryObjectWriter).WriteValue(ReadValue);
      repeat
        Name := FDriver.ReadStr;
        TBinaryObjectWriter(Writer.Driver).WriteStr(Name);
      until Name = '';
    end;
  else
    CheckValue(vaBinary);
    Data := TMemoryStream.Create;
    try
      FDriver.ReadBinary(Data);
      Writer.WriteBinary(@Data.SaveToStream);
    finally
      Data.Free;
    end;
  end;
end;

procedure TReader.DefineProperty(const Name: string; AReadData: TReaderProc; WriteData: TWriterProc;
  HasData: Boolean);
begin
  if not Assigned(AReadData) or not SameText(Name, FPropName) then
    Exit;
  AReadData(Self);
  FPropName := '';
end;

procedure TReader.DefineBinaryProperty(const Name: string; AReadData, WriteData: TStreamProc;
  HasData: Boolean);
var
  Data: TMemoryStream;
begin
  if not Assigned(AReadData) or not SameText(Name, FPropName) then
    Exit;
  CheckValue(vaBinary);
  Data := TMemoryStream.Create;
  try
    FDriver.ReadBinary(Data);
    FCanHandleExceptions := True;
    AReadData(Data);
  finally
    Data.Free;
  end;
  FPropName := '';
end;

function TReader.FindMethod(ARoot: TComponent; const AMethodName: string): CodePointer;
var
  Missing: Boolean;
begin
  Result := ARoot.MethodAddress(AMethodName);
  Missing := Result = nil;
  if Assigned(FOnFindMethod) then
    FOnFindMethod(Self, AMethodName, Result, Missing);
  if Missing then
    InvalidValue;
end;

procedure TReader.PropertyError;
begin
  FDriver.SkipValue;
  FCanHandleExceptions := True;
  raise EReadError.CreateFmt(SUnknownProperty, [FPropName]);
end;

function TReader.ReadOrdinal(Info: PTypeInfo): Int64;
var
  Named: LongInt;
  ToInteger: TIdentToInt;
begin
  case Info^.Kind of
    tkChar: Result := Ord(ReadChar);
    tkWChar, tkUChar: Result := Ord(ReadUnicodeChar);
    tkBool: Result := Ord(ReadBoolean);
    tkSet: Result := ReadSet(SetElements(Info));
    tkEnumeration: Result := GetEnumValue(Info, ReadIdent);
  else
    if NextValue <> vaIdent then
      Exit(ReadInt64);
    ToInteger := FindIdentToInt(Info);
    if not Assigned(ToInteger) or not ToInteger(ReadIdent, Named) then
      InvalidValue;
    Result := Named;
  end;
  if (Info^.Kind = tkEnumeration) and (Result = -1) then
    InvalidValue;
end;

procedure TReader.ReadMethodProperty(Instance: TPersistent; Prop: PPropInfo);
var
  Method: TMethod;
  Name: string;
  Handled: Boolean;
begin
  Method := Default(TMethod);
  if NextValue = vaNil then
    ReadValue
  else
  begin
    Name := ReadIdent;
    Handled := False;
    if Assigned(FOnSetMethodProperty) then
      FOnSetMethodProperty(Self, Instance, Prop, Name, Handled);
    if Handled then
      Exit;
    Method.Code := FindMethod(Root, Name);
    Method.Data := Root;
    if Method.Code = nil then
      Exit;
  end;
  SetMethodProp(Instance, Prop, Method);
end;

procedure TReader.ReadObjectProperty(Instance: TPersistent; Prop: PPropInfo);
var
  Reference: TComponentReference;
begin
  case NextValue of
    vaNil:
    begin
      ReadValue;
      if Prop^.PropType^.Kind = tkClass then
        SetObjectProp(Instance, Prop, nil)
      else
        SetInterfaceProp(Instance, Prop, nil);
    end;
    vaCollection:
    begin
      ReadValue;
      ReadCollection(GetObjectProp(Instance, Prop) as TCollection);
    end;
  else
    Reference.Instance := Instance;
    Reference.Prop := Prop;
    Reference.Root := Root;
    Reference.Path := ReadIdent;
    Insert(Reference, FReferences, Length(FReferences));
  end;
end;

procedure TReader.ReadPropValue(Instance: TPersistent; PropInfo: Pointer);
var
  Prop: PPropInfo absolute PropInfo;
  Content: string;
begin
  if not IsWriteableProp(Prop) and (NextValue <> vaCollection) then
    raise EReadError.Create(SReadOnlyProperty);
  case Prop^.PropType^.Kind of
    tkInteger, tkInt64, tkQWord, tkChar, tkWChar, tkUChar, tkBool, tkSet,
      tkEnumeration: SetOrdProp(Instance, Prop, ReadOrdinal(Prop^.PropType));
    tkFloat: SetFloatProp(Instance, Prop, ReadFloat);
    tkSString, tkLString, tkAString:
    begin
      Content := ReadString;
      if Assigned(FOnReadStringProperty) then
        FOnReadStringProperty(Self, Instance, Prop, Content);
      SetStrProp(Instance, Prop, Content);
    end;
    tkWString, tkUString: SetUnicodeStrProp(Instance, Prop, ReadUnicodeString);
    tkVariant: SetVariantProp(Instance, Prop, ReadVariant);
    tkMethod: ReadMethodProperty(Instance, Prop);
    tkClass, tkInterface: ReadObjectProperty(Instance, Prop);
  else
    raise EReadError.CreateFmt(SUnknownPropertyType, [Ord(Prop^.PropType^.Kind)]);
  end;
end;

{ Nil if the value has been dealt with, or is to be skipped. }
function TReader.FindProperty(Instance: TPersistent; IsPath: Boolean; out Skip: Boolean): PPropInfo;
var
  Handled: Boolean;
begin
  Skip := False;
  Result := GetPropInfo(Instance, FPropName);
  if Result <> nil then
    Exit;
  if not IsPath then
    Instance.DefineProperties(Self);
  if FPropName = '' then
    Exit;
  Handled := False;
  if Assigned(FOnPropertyNotFound) then
    FOnPropertyNotFound(Self, Instance, FPropName, IsPath, Handled, Skip);
  if Handled and not Skip then
    Result := GetPropInfo(Instance, FPropName);
  if (Result = nil) and not Skip then
    PropertyError;
end;

procedure TReader.ReadPath(Instance: TPersistent; Path: string);
var
  Prop: PPropInfo;
  Inner: TObject;
  Skip: Boolean;
begin
  FPropName := FirstName(Path);
  Path := LaterNames(Path);
  Prop := FindProperty(Instance, Path <> '', Skip);
  if Prop = nil then
  begin
    if Skip then
      FDriver.SkipValue;
  end
  else if Path = '' then
    ReadPropValue(Instance, Prop)
  else
  begin
    Inner := nil;
    if Prop^.PropType^.Kind = tkClass then
      Inner := GetObjectProp(Instance, Prop);
    if not (Inner is TPersistent) then
    begin
      FDriver.SkipValue;
      raise EReadError.Create(SInvalidPropertyPath);
    end;
    ReadPath(TPersistent(Inner), Path);
  end;
end;

procedure TReader.ReadProperty(AInstance: TPersistent);
var
  Path, Name: string;
begin
  Path := FDriver.BeginProperty;
  FCanHandleExceptions := True;
  try
    ReadPath(AInstance, Path);
  except
    on E: Exception do
    begin
      Name := AInstance.ClassName;
      if (AInstance is TComponent) and (TComponent(AInstance).Name <> '') then
        Name := TComponent(AInstance).Name;
      Name := Format(SPropertyException, [Name, '.', Path, E.Message]);
      if not Error(Name) then
        raise EReadError.Create(Name);
    end;
  end;
end;

procedure TReader.ReadCollection(Collection: TCollection);
var
  Item: TCollectionItem;
begin
  Collection.BeginUpdate;
  try
    Collection.Clear;
    while not EndOfList do
    begin
      if NextValue in IntegerValues then
        ReadInteger;
      ReadListBegin;
      Item := Collection.Add;
      while not EndOfList do
        ReadProperty(Item);
      ReadListEnd;
    end;
    ReadListEnd;
  finally
    Collection.EndUpdate;
  end;
end;

procedure TReader.ReadData(Instance: TComponent);
var
  OuterOwner, OuterParent: TComponent;
begin
  while not EndOfList do
    ReadProperty(Instance);
  ReadListEnd;
  OuterOwner := FOwner;
  OuterParent := FParent;
  try
    FOwner := Instance.GetChildOwner;
    if FOwner = nil then
      FOwner := Root;
    FParent := Instance.GetChildParent;
    while not EndOfList do
      ReadComponent(nil);
    ReadListEnd;
  finally
    FOwner := OuterOwner;
    FParent := OuterParent;
  end;
end;

function FieldClass(Owner: TComponent; const Name: string): TClass;
var
  Ancestor: TClass;
  Table: ^TFieldTableHead;
  I: Integer;
begin
  Ancestor := nil;
  if Owner <> nil then
    Ancestor := Owner.ClassType;
  while Ancestor <> nil do
  begin
    Table := PVmt(Ancestor)^.vFieldTable;
    if (Table <> nil) and (Table^.Classes <> nil) then
      for I := 0 to Table^.Classes^.Count - 1 do
        if Table^.Classes^.Entries[I]^.ClassNameIs(Name) then
          Exit(Table^.Classes^.Entries[I]^);
    Ancestor := Ancestor.ClassParent;
  end;
  Result := nil;
end;

function TReader.FindComponentClass(const AClassName: string): TComponentClass;
var
  Found: TClass;
begin
  Found := FieldClass(Root, AClassName);
  if Found = nil then
    Found := FieldClass(LookupRoot, AClassName);
  if Found = nil then
    Found := GetClass(AClassName);
  Result := TComponentClass(Found);
  if Assigned(FOnFindComponentClass) then
    FOnFindComponentClass(Self, AClassName, Result);
  if (Result = nil) or not Result.InheritsFrom(TComponent) then
    raise EClassNotFound.CreateFmt(SClassNotFound, [AClassName]);
end;

function TReader.FindInherited(const AClassName, AName: string): TComponent;
begin
  Result := nil;
  if LookupRoot <> nil then
    Result := LookupRoot.FindComponent(AName);
  if (Result = nil) and Assigned(FOnAncestorNotFound) then
    FOnAncestorNotFound(Self, AName, FindComponentClass(AClassName), Result);
  if Result = nil then
    raise EReadError.CreateFmt(SAncestorNotFound, [AName]);
end;

function TReader.CreateComponent(const AClassName: string; Flags: TFilerFlags): TComponent;
var
  Kind: TComponentClass;
begin
  Kind := FindComponentClass(AClassName);
  Result := nil;
  if Assigned(FOnCreateComponent) then
    FOnCreateComponent(Self, Kind, Result);
  if Result = nil then
  begin
    { The constructor of an inline component needs to know that it is one. }
    Result := TComponent(Kind.NewInstance);
    Result.SetState([csLoading, csInline], ffInline in Flags);
    try
      Result.Create(FOwner);
    except
      Result.Free;
      raise;
    end;
  end;
end;

procedure TReader.LoadState(Component: TComponent);
var
  Child: TComponent;
begin
  Component.SetState([csLoading, csReading], True);
  for Child in Component do
    if (csSubComponent in Child.ComponentStyle) and (FLoaded <> nil) then
    begin
      Child.Loading;
      FLoaded.Add(Child);
    end;
  try
    Component.ReadState(Self);
  finally
    Component.SetState([csReading], False);
  end;
end;

function TReader.ReadComponent(Component: TComponent): TComponent;
var
  Flags: TFilerFlags;
  Position: Integer;
  Kind, Name: string;
  OuterLookup: TComponent;
  Fresh: Boolean;
begin
  FDriver.BeginComponent(Flags, Position, Kind, Name);
  Result := Component;
  Fresh := (Component = nil) and not (ffInherited in Flags);
  try
    if Fresh then
      Result := CreateComponent(Kind, Flags)
    else if Component = nil then
      Result := FindInherited(Kind, Name);
  except
    on E: Exception do
    begin
      if not Error(E.Message) then
        raise;
      FDriver.SkipComponent(False);
      Exit(nil);
    end;
  end;
  OuterLookup := FLookupRoot;
  try
    Result.Loading;
    if not (ffInherited in Flags) then
    begin
      Result.SetParentComponent(FParent);
      if Assigned(FOnSetName) then
        FOnSetName(Self, Result, Name);
      Result.Name := Name;
    end;
    if csInline in Result.ComponentState then
      FLookupRoot := Result;
    LoadState(Result);
    FLookupRoot := OuterLookup;
    if (ffChildPos in Flags) and (FParent <> nil) then
      FParent.SetChildOrder(Result, Position);
    if (FLoaded <> nil) and (Fresh and not (ffInline in Flags) or
      (FLoaded.IndexOf(Result) < 0)) then
      FLoaded.Add(Result);
  except
    FLookupRoot := OuterLookup;
    if Fresh then
      Result.Free;
    raise;
  end;
end;

procedure TReader.ResolveReferences;
var
  Reference: TComponentReference;
begin
  for Reference in FReferences do
  begin
    if Assigned(FOnReferenceName) then
      FOnReferenceName(Self, PString(@Reference.Path)^);
    if Reference.Resolve(FindNestedComponent(Reference.Root, Reference.Path)) then
      Continue;
    if (Reference.Root <> nil) and SameText(Reference.Root.Name, Reference.Path) and
      Reference.Resolve(Reference.Root) then
      Continue;
    EnterCriticalSection(RegistryLock);
    Insert(Reference, PendingReferences, Length(PendingReferences));
    LeaveCriticalSection(RegistryLock);
  end;
  FReferences := nil;
  GlobalFixupReferences;
end;

procedure TReader.BeginReferences;
begin
  FLoaded := TFPList.Create;
end;

procedure TReader.FixupReferences;
begin
  ResolveReferences;
  NotifyLoaded(FLoaded);
end;

procedure TReader.EndReferences;
begin
  FReferences := nil;
  FreeAndNil(FLoaded);
end;

procedure TReader.ReadComponents(AOwner, AParent: TComponent; Proc: TReadComponentsProc);
var
  Component: TComponent;
begin
  Root := AOwner;
  FOwner := AOwner;
  FParent := AParent;
  BeginReferences;
  try
    while not EndOfList do
    begin
      FDriver.BeginRootComponent;
      Component := ReadComponent(nil);
      if Assigned(Proc) then
        Proc(Component);
    end;
    ReadListEnd;
    FixupReferences;
  finally
    EndReferences;
  end;
end;

function UnusedGlobalName(Component: TComponent; const Name: string): string;
var
  Number: Integer;
begin
  Result := Name;
  Number := 0;
  while (FindGlobalComponent(Result) <> nil) and (FindGlobalComponent(Result) <> Component) do
  begin
    Inc(Number);
    Result := Name + '_' + IntToStr(Number);
  end;
end;

function TReader.ReadRootComponent(ARoot: TComponent): TComponent;
var
  Flags: TFilerFlags;
  Position: Integer;
  Kind, Name: string;
begin
  FDriver.BeginRootComponent;
  FDriver.BeginComponent(Flags, Position, Kind, Name);
  Result := ARoot;
  if Result = nil then
    Result := FindComponentClass(Kind).Create(nil);
  BeginReferences;
  try
    try
      Result.Loading;
      if ARoot = nil then
        Result.Name := Name
      else if not (csDesigning in Result.ComponentState) then
        Result.Name := UnusedGlobalName(Result, Name);
      FRoot := Result;
      FLookupRoot := Result;
      FOwner := Result;
      FLoaded.Add(Result);
      LoadState(Result);
      if GlobalLoads = nil then
        FixupReferences
      else
      begin
        ResolveReferences;
        TFPList(GlobalLoads.Last).Assign(FLoaded, laOr);
      end;
    except
      RemoveFixupReferences(Result, '');
      if ARoot = nil then
        Result.Free;
      raise;
    end;
  finally
    EndReferences;
  end;
end;
