{ Streams and components that come from resources. }

procedure TResourceStream.Open(Instance: HMODULE; Name, Kind: PChar; const Shown: string);
var
  Found: TResourceHandle;
begin
  Found := FindResource(Instance, Name, Kind);
  if Found <> 0 then
    FData := LoadResource(Instance, Found);
  if FData = 0 then
    raise EResNotFound.CreateFmt(SResNotFound, [Shown]);
  SetPointer(LockResource(FData), SizeofResource(Instance, Found));
end;

constructor TResourceStream.Create(Instance: HMODULE; const ResName: string; ResType: PChar);
begin
  Open(Instance, PChar(ResName), ResType, ResName);
end;

constructor TResourceStream.CreateFromID(Instance: HMODULE; ResID: Integer; ResType: PChar);
begin
  Open(Instance, PChar(PtrUInt(ResID)), ResType, IntToStr(ResID));
end;

destructor TResourceStream.Destroy;
begin
  if FData = 0 then
    Exit;
  UnlockResource(FData);
  FreeResource(FData);
end;

{ Nil if there is no such resource. }
function ReadResource(Module: HMODULE; const Name: string; Instance: TComponent): TComponent;
var
  Stream: TStream;
begin
  if FindResource(Module, Name, RT_RCDATA) = 0 then
    Exit(nil);
  Stream := TResourceStream.Create(Module, Name, RT_RCDATA);
  try
    Result := Stream.ReadComponent(Instance);
  finally
    Stream.Free;
  end;
end;

function InitComponentRes(const ResName: string; Instance: TComponent): Boolean;
begin
  Result := ReadComponentRes(ResName, Instance) <> nil;
end;

function ReadComponentRes(const ResName: string; Instance: TComponent): TComponent;
begin
  Result := ReadResource(HINSTANCE, ResName, Instance);
end;

function ReadComponentResEx(Module: THandle; const ResName: string): TComponent;
begin
  Result := ReadResource(Module, ResName, nil);
end;

{ Reads the resource that is named after each class below RootAncestor, the oldest first. }
function ReadAncestry(Instance: TComponent; Kind, RootAncestor: TClass): Boolean;
begin
  if (Kind = TComponent) or (Kind = RootAncestor) then
    Exit(False);
  Result := ReadAncestry(Instance, Kind.ClassParent, RootAncestor);
  if InitComponentRes(Kind.ClassName, Instance) then
    Result := True;
end;

procedure RegisterInitComponentHandler(ComponentClass: TComponentClass;
  Handler: TInitComponentHandler);
var
  Added: TInitHandler;
begin
  Added.Handled := ComponentClass;
  Added.Handler := Handler;
  Insert(Added, InitHandlers, 0);
end;

{ The handler of the nearest ancestor goes first, and the classes' resources last. }
function InitInheritedComponent(Instance: TComponent; RootAncestor: TClass): Boolean;
var
  Ancestor: TClass;
  I: Integer;
begin
  Ancestor := Instance.ClassType;
  while Ancestor <> nil do
  begin
    for I := 0 to High(InitHandlers) do
      if (InitHandlers[I].Handled = Ancestor) and InitHandlers[I].Handler(Instance,
        RootAncestor) then
        Exit(True);
    Ancestor := Ancestor.ClassParent;
  end;
  Result := ReadAncestry(Instance, Instance.ClassType, RootAncestor);
end;

function ReadComponentResFile(const FileName: string; Instance: TComponent): TComponent;
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmLoad);
  try
    Result := Stream.ReadComponentRes(Instance);
  finally
    Stream.Free;
  end;
end;

procedure WriteComponentResFile(const FileName: string; Instance: TComponent);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmCreate);
  try
    Stream.WriteComponentRes(Instance.ClassName, Instance);
  finally
    Stream.Free;
  end;
end;
