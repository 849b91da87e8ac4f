{ Finding an object's interfaces, and the classes that count their references. }

function TInterfaceEntry.GetIID: PGuid;
begin
  Result := nil;
  if IIDRef <> nil then
    Result := IIDRef^;
end;

function TInterfaceEntry.GetIIDStr: PShortString;
begin
  Result := nil;
  if IIDStrRef <> nil then
    Result := IIDStrRef^;
end;

procedure RtlRetainInterface(I: Pointer); inline;
begin
  if I <> nil then
    IUnknown(I)._AddRef;
end;

procedure RtlReleaseInterface(I: Pointer); inline;
begin
  if I <> nil then
    IUnknown(I)._Release;
end;

function SameGuid(constref A, B: TGuid): Boolean; inline;
begin
  Result := (PQWord(@A)[0] = PQWord(@B)[0]) and (PQWord(@A)[1] = PQWord(@B)[1]);
end;

{ Looks for the identifier, or if that is nil, for the name. }
function FindInterface(Vmt: PVmt; IID: PGuid; Name: PShortString): PInterfaceEntry;
var
  I: SizeInt;
begin
  while Vmt <> nil do
  begin
    if Vmt^.vIntfTable <> nil then
      for I := 0 to SizeInt(Vmt^.vIntfTable^.EntryCount) - 1 do
      begin
        Result := @Vmt^.vIntfTable^.Entries[I];
        if IID = nil then
        begin
          if (Result^.IIDStr <> nil) and (Result^.IIDStr^ = Name^) then
            Exit;
        end
        else if (Result^.IID <> nil) and SameGuid(Result^.IID^, IID^) then
          Exit;
      end;
    Vmt := Vmt^.vParent;
  end;
  Result := nil;
end;

{ A counted interface comes with a new reference. For a delegated one, the compiler generates
  a routine that fetches it. }
function FetchInterface(Instance: TObject; Entry: PInterfaceEntry; out Obj): Boolean;
type
  TFetch = function(Instance: TObject): Pointer;
begin
  if Entry = nil then
    Pointer(Obj) := nil
  else if Entry^.IType <> etStandard then
    Pointer(Obj) := TFetch(Entry^.IOffsetAsCodePtr)(Instance)
  else
  begin
    Pointer(Obj) := Pointer(Instance) + Entry^.IOffset;
    if Entry^.IID <> nil then
      RtlRetainInterface(Pointer(Obj));
  end;
  Result := Pointer(Obj) <> nil;
end;

class function TObject.GetInterfaceTable: PInterfaceTable;
begin
  Result := PVmt(Self)^.vIntfTable;
end;

class function TObject.GetInterfaceEntry(const IID: TGuid): PInterfaceEntry;
begin
  Result := FindInterface(PVmt(Self), @IID, nil);
end;

class function TObject.GetInterfaceEntryByStr(const IIDStr: ShortString): PInterfaceEntry;
begin
  Result := FindInterface(PVmt(Self), nil, @IIDStr);
end;

function TObject.GetInterface(const IID: TGuid; out Obj): Boolean;
begin
  Result := SameGuid(IID, IObjectInstance);
  if Result then
    Pointer(Obj) := Self
  else
    Result := FetchInterface(Self, GetInterfaceEntry(IID), Obj);
end;

function TObject.GetInterfaceWeak(const IID: TGuid; out Obj): Boolean;
var
  Entry: PInterfaceEntry;
begin
  Entry := GetInterfaceEntry(IID);
  if (Entry <> nil) and (Entry^.IType = etStandard) then
  begin
    Pointer(Obj) := Pointer(Self) + Entry^.IOffset;
    Exit(True);
  end;
  Result := GetInterface(IID, Obj);
  if Entry <> nil then
    RtlReleaseInterface(Pointer(Obj));
end;

function TObject.GetInterfaceByStr(const IIDStr: ShortString; out Obj): Boolean;
begin
  Result := FetchInterface(Self, GetInterfaceEntryByStr(IIDStr), Obj);
end;

function TObject.GetInterface(const IIDStr: ShortString; out Obj): Boolean;
begin
  Result := GetInterfaceByStr(IIDStr, Obj);
end;

function QueryIntf(const I: IUnknown; constref IID: TGuid): IUnknown;
begin
  if (I <> nil) and (I.QueryInterface(IID, Result) <> S_OK) then
    Pointer(Result) := nil;
end;

function QueryObject(Instance: TObject; constref IID: TGuid): IUnknown;
var
  Unknown: Pointer;
begin
  if Instance = nil then
    Exit;
  if not (Instance.GetInterfaceWeak(IUnknown, Unknown)
    and (IUnknown(Unknown).QueryInterface(IID, Result) = S_OK)) then
    Instance.GetInterface(IID, Result);
end;

function QueryCorba(Instance: TObject; const IID: ShortString): Pointer;
begin
  Result := nil;
  if Instance <> nil then
    Instance.GetInterfaceByStr(IID, Result);
end;

function IntfToObject(const I: IUnknown; AClass: TClass): TObject;
begin
  if (I = nil) or (I.QueryInterface(IObjectInstance, Result) <> S_OK)
    or not ObjectIs(Result, AClass) then
    Result := nil;
end;

function AnswerQuery(Instance: TObject; constref IID: TGuid; out Obj): LongInt;
begin
  if Instance.GetInterface(IID, Obj) then
    Result := S_OK
  else
    Result := E_NOINTERFACE;
end;

function TInterfacedObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
begin
  Result := AnswerQuery(Self, IID, Obj);
end;

function AddToCount(var Count: LongInt; Change: LongInt): LongInt; inline;
begin
  if IsMultiThread then
    Exit(InterlockedExchangeAdd(Count, Change) + Change);
  Result := Count + Change;
  Count := Result;
end;

function TInterfacedObject._AddRef: LongInt; cdecl;
begin
  Result := AddToCount(FRefCount, 1);
end;

function TInterfacedObject._Release: LongInt; cdecl;
begin
  Result := AddToCount(FRefCount, -1);
  if (Result = 0) and (AddToCount(FDestroyCount, 1) = 1) then
    Destroy;
end;

{ The object holds a reference to itself until its constructor is done. }
class function TInterfacedObject.NewInstance: TObject;
begin
  Result := inherited NewInstance;
  if Result <> nil then
    TInterfacedObject(Result).FRefCount := 1;
end;

procedure TInterfacedObject.AfterConstruction;
begin
  AddToCount(FRefCount, -1);
end;

procedure TInterfacedObject.BeforeDestruction;
begin
  if FRefCount <> 0 then
    RtlError(errInvalidPointer);
end;

destructor TInterfacedObject.Destroy;
begin
  FRefCount := 0;
  FDestroyCount := 0;
end;

constructor TAggregatedObject.Create(const AController: IUnknown);
begin
  FController := Pointer(AController);
end;

function TAggregatedObject.GetController: IUnknown;
begin
  Result := IUnknown(FController);
end;

function TAggregatedObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
begin
  Result := IUnknown(FController).QueryInterface(IID, Obj);
end;

function TAggregatedObject._AddRef: LongInt; cdecl;
begin
  Result := IUnknown(FController)._AddRef;
end;

function TAggregatedObject._Release: LongInt; cdecl;
begin
  Result := IUnknown(FController)._Release;
end;

function TContainedObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
begin
  Result := AnswerQuery(Self, IID, Obj);
end;
