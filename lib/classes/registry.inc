{ What programs register for streaming: classes, names of integers, and handlers. }

type
  TRegisteredClass = record
    Name: string;
    Value: TPersistentClass;
  end;

  TIntegerNames = record
    IntegerType: Pointer;
    ToInteger: TIdentToInt;
    ToName: TIntToIdent;
  end;

  TInitHandler = record
    Handled: TComponentClass;
    Handler: TInitComponentHandler;
  end;

var
  { Guards the tables here and the pending references. }
  RegistryLock: TRTLCriticalSection;
  RegisteredClasses: array of TRegisteredClass;
  IntegerNames: array of TIntegerNames;
  InitHandlers: array of TInitHandler;
  GlobalFinders: array of TFindGlobalComponent;

procedure RegisterClassAlias(AClass: TPersistentClass; const Alias: string);
var
  Added: TRegisteredClass;
begin
  if GetClass(Alias) = AClass then
    Exit;
  Added.Name := Alias;
  Added.Value := AClass;
  EnterCriticalSection(RegistryLock);
  Insert(Added, RegisteredClasses, Length(RegisteredClasses));
  LeaveCriticalSection(RegistryLock);
end;

procedure RegisterClass(AClass: TPersistentClass);
begin
  RegisterClassAlias(AClass, AClass.ClassName);
  if AClass <> TPersistent then
    RegisterClass(TPersistentClass(AClass.ClassParent));
end;

procedure RegisterClasses(AClasses: array of TPersistentClass);
var
  Each: TPersistentClass;
begin
  for Each in AClasses do
    RegisterClass(Each);
end;

procedure UnRegisterClass(AClass: TPersistentClass);
var
  I: Integer;
begin
  EnterCriticalSection(RegistryLock);
  for I := High(RegisteredClasses) downto 0 do
    if RegisteredClasses[I].Value = AClass then
      Delete(RegisteredClasses, I, 1);
  LeaveCriticalSection(RegistryLock);
end;

procedure UnRegisterClasses(AClasses: array of TPersistentClass);
var
  Each: TPersistentClass;
begin
  for Each in AClasses do
    UnRegisterClass(Each);
end;

function GetClass(const AClassName: string): TPersistentClass;
var
  I: Integer;
begin
  Result := nil;
  EnterCriticalSection(RegistryLock);
  for I := 0 to High(RegisteredClasses) do
    if SameText(RegisteredClasses[I].Name, AClassName) then
      Result := RegisteredClasses[I].Value;
  LeaveCriticalSection(RegistryLock);
end;

function FindClass(const AClassName: string): TPersistentClass;
begin
  Result := GetClass(AClassName);
  if Result = nil then
    raise EClassNotFound.CreateFmt(SClassNotFound, [AClassName]);
end;

procedure RegisterComponents(const Page: string; ComponentClasses: array of TComponentClass);
begin
  if Assigned(RegisterComponentsProc) then
    RegisterComponentsProc(Page, ComponentClasses);
end;

procedure RegisterNoIcon(ComponentClasses: array of TComponentClass);
begin
  if Assigned(RegisterNoIconProc) then
    RegisterNoIconProc(ComponentClasses);
end;

procedure RegisterNonActiveX(ComponentClasses: array of TComponentClass;
  AxRegType: TActiveXRegType);
begin
end;

{ As with fpc, no module can be unloaded, and every class is in one nameless group. }
procedure UnRegisterModuleClasses(Module: HMODULE);
begin
end;

procedure StartClassGroup(AClass: TPersistentClass);
begin
end;

procedure GroupDescendentsWith(AClass, AClassGroup: TPersistentClass);
begin
end;

function ActivateClassGroup(AClass: TPersistentClass): TPersistentClass;
begin
  Result := nil;
end;

function ClassGroupOf(AClass: TPersistentClass): TPersistentClass;
begin
  Result := nil;
end;

function ClassGroupOf(Instance: TPersistent): TPersistentClass;
begin
  Result := nil;
end;

procedure RegisterIntegerConsts(IntegerType: Pointer; IdentToIntFn: TIdentToInt;
  IntToIdentFn: TIntToIdent);
var
  Added: TIntegerNames;
begin
  Added.IntegerType := IntegerType;
  Added.ToInteger := IdentToIntFn;
  Added.ToName := IntToIdentFn;
  EnterCriticalSection(RegistryLock);
  Insert(Added, IntegerNames, Length(IntegerNames));
  LeaveCriticalSection(RegistryLock);
end;

function NamesOf(IntegerType: Pointer): TIntegerNames;
var
  Each: TIntegerNames;
begin
  Result := Default(TIntegerNames);
  EnterCriticalSection(RegistryLock);
  for Each in IntegerNames do
    if Each.IntegerType = IntegerType then
      Result := Each;
  LeaveCriticalSection(RegistryLock);
end;

function FindIntToIdent(AIntegerType: Pointer): TIntToIdent;
begin
  Result := NamesOf(AIntegerType).ToName;
end;

function FindIdentToInt(AIntegerType: Pointer): TIdentToInt;
begin
  Result := NamesOf(AIntegerType).ToInteger;
end;

function IdentToInt(const Ident: string; out Int: LongInt;
  const Map: array of TIdentMapEntry): Boolean;
var
  I: Integer;
begin
  for I := 0 to High(Map) do
    if SameText(Map[I].Name, Ident) then
    begin
      Int := Map[I].Value;
      Exit(True);
    end;
  Result := False;
end;

function IntToIdent(Int: LongInt; var Ident: string; const Map: array of TIdentMapEntry): Boolean;
var
  I: Integer;
begin
  for I := 0 to High(Map) do
    if Map[I].Value = Int then
    begin
      Ident := Map[I].Name;
      Exit(True);
    end;
  Result := False;
end;

procedure RegisterFindGlobalComponentProc(AFindGlobalComponent: TFindGlobalComponent);
begin
  UnregisterFindGlobalComponentProc(AFindGlobalComponent);
  Insert(AFindGlobalComponent, GlobalFinders, 0);
end;

procedure UnregisterFindGlobalComponentProc(AFindGlobalComponent: TFindGlobalComponent);
var
  I: Integer;
begin
  for I := High(GlobalFinders) downto 0 do
    if Pointer(GlobalFinders[I]) = Pointer(AFindGlobalComponent) then
      Delete(GlobalFinders, I, 1);
end;

function FindGlobalComponent(const Name: string): TComponent;
var
  I: Integer;
begin
  Result := nil;
  for I := 0 to High(GlobalFinders) do
    if Result = nil then
      Result := GlobalFinders[I](Name);
end;
