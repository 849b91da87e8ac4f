{ References to components that have not been loaded yet. }

var
  PendingReferences: array of TComponentReference;

threadvar
  { The components to be told that they are loaded, for each BeginGlobalLoading in force. }
  GlobalLoads: TFPList;

function FirstName(const Path: string): string;
begin
  Result := Copy(Path, 1, Pos('.', Path + '.') - 1);
end;

function LaterNames(const Path: string): string;
begin
  Result := Copy(Path, Length(FirstName(Path)) + 2, MaxInt);
end;

function FindNestedComponent(Root: TComponent; APath: string; CStyle: Boolean): TComponent;
var
  Parent: TComponent;
begin
  if CStyle then
    APath := StringReplace(APath, '->', '.', [rfReplaceAll]);
  if APath = '' then
    Exit(nil);
  Result := Root;
  while (APath <> '') and (Result <> nil) do
  begin
    Parent := Result;
    Result := Parent.FindComponent(FirstName(APath));
    if (Result = nil) and SameText(FirstName(APath), 'Owner') then
      Result := Parent;
    APath := LaterNames(APath);
  end;
end;

function TComponentReference.Resolve(Target: TComponent): Boolean;
var
  Intf: IInterface;
begin
  Result := Target <> nil;
  if not Result then
    Exit;
  if Prop^.PropType^.Kind = tkClass then
    SetObjectProp(Instance, Prop, Target)
  else if Target.GetInterface(GetTypeData(Prop^.PropType)^.GUID, Intf) then
    SetInterfaceProp(Instance, Prop, Intf)
  else
    raise EReadError.Create(SInvalidPropertyValue);
end;

function TComponentReference.Matches(ARoot: TComponent; const RootName: string): Boolean;
begin
  Result := ((ARoot = nil) or (ARoot = Root)) and
    ((RootName = '') or SameText(RootName, FirstName(Path)));
end;

procedure GlobalFixupReferences;
var
  I: Integer;
  Target: TComponent;
begin
  EnterCriticalSection(RegistryLock);
  try
    for I := High(PendingReferences) downto 0 do
    begin
      Target := FindGlobalComponent(FirstName(PendingReferences[I].Path));
      if (Target <> nil) and (LaterNames(PendingReferences[I].Path) <> '') then
        Target := FindNestedComponent(Target, LaterNames(PendingReferences[I].Path));
      if PendingReferences[I].Resolve(Target) then
        Delete(PendingReferences, I, 1);
    end;
  finally
    LeaveCriticalSection(RegistryLock);
  end;
end;

procedure AddOnce(Names: TStrings; const Name: string);
begin
  if Names.IndexOf(Name) < 0 then
    Names.Add(Name);
end;

procedure GetFixupReferenceNames(Root: TComponent; Names: TStrings);
var
  Each: TComponentReference;
begin
  for Each in PendingReferences do
    if Each.Matches(Root, '') then
      AddOnce(Names, FirstName(Each.Path));
end;

procedure GetFixupInstanceNames(Root: TComponent; const ReferenceRootName: string; Names: TStrings);
var
  Each: TComponentReference;
begin
  for Each in PendingReferences do
    if Each.Matches(Root, ReferenceRootName) then
      AddOnce(Names, LaterNames(Each.Path));
end;

procedure RedirectFixupReferences(Root: TComponent; const OldRootName, NewRootName: string);
var
  I: Integer;
begin
  EnterCriticalSection(RegistryLock);
  for I := 0 to High(PendingReferences) do
    if PendingReferences[I].Matches(Root, OldRootName) then
      PendingReferences[I].Path := NewRootName + Copy(PendingReferences[I].Path,
        Length(OldRootName) + 1, MaxInt);
  LeaveCriticalSection(RegistryLock);
  GlobalFixupReferences;
end;

procedure RemoveFixupReferences(Root: TComponent; const RootName: string);
var
  I: Integer;
begin
  EnterCriticalSection(RegistryLock);
  for I := High(PendingReferences) downto 0 do
    if PendingReferences[I].Matches(Root, RootName) then
      Delete(PendingReferences, I, 1);
  LeaveCriticalSection(RegistryLock);
end;

procedure RemoveFixups(Instance: TPersistent);
var
  I: Integer;
begin
  EnterCriticalSection(RegistryLock);
  for I := High(PendingReferences) downto 0 do
    if (PendingReferences[I].Instance = Instance) or (PendingReferences[I].Root = Instance) then
      Delete(PendingReferences, I, 1);
  LeaveCriticalSection(RegistryLock);
end;

procedure BeginGlobalLoading;
begin
  if GlobalLoads = nil then
    GlobalLoads := TFPList.Create;
  GlobalLoads.Add(TFPList.Create);
end;

procedure NotifyLoaded(Components: TFPList);
var
  Each: Pointer;
begin
  for Each in Components do
    TComponent(Each).Loaded;
end;

procedure NotifyGlobalLoading;
begin
  NotifyLoaded(TFPList(GlobalLoads.Last));
end;

procedure EndGlobalLoading;
begin
  TFPList(GlobalLoads.Last).Free;
  GlobalLoads.Count := GlobalLoads.Count - 1;
  if GlobalLoads.Count = 0 then
    FreeAndNil(GlobalLoads);
end;

function Stored(Collection: TCollection; Owner: TComponent): string;
var
  Stream: TStringStream;
  Writer: TWriter;
begin
  Stream := TStringStream.Create;
  Writer := TWriter.Create(Stream, 1024);
  try
    Writer.Root := Owner;
    Writer.WriteCollection(Collection);
    Result := Stream.DataString;
  finally
    Writer.Free;
    Stream.Free;
  end;
end;

function CollectionsEqual(C1, C2: TCollection): Boolean;
begin
  Result := CollectionsEqual(C1, C2, nil, nil);
end;

function CollectionsEqual(C1, C2: TCollection; Owner1, Owner2: TComponent): Boolean;
begin
  Result := (C1.ClassType = C2.ClassType) and (C1.Count = C2.Count) and
    (Stored(C1, Owner1) = Stored(C2, Owner2));
end;
