{ TObject, and the class tests and casts that the compiler calls. }

type
  { What the compiler puts just before a class's VMT. }
  PVmtPrefix = ^TVmtPrefix;
  TVmtPrefix = record
    UnitName: PShortString;
    { Zeroes an instance and sets its table pointers. }
    Prepare: procedure(Instance: Pointer);
    { Finalizes an instance's fields; nil if none is managed. }
    Cleanup: procedure(Instance: Pointer);
    Parent: PVmt;
  end;

  PMethodTable = ^TMethodTable;
  TMethodTable = packed record
    Count: DWord;
    Entries: array[0..0] of packed record
      Name: PShortString;
      Code: CodePointer;
    end;
  end;

  PFieldEntry = ^TFieldEntry;
  TFieldEntry = packed record
    Offset: PtrUInt;
    ClassIndex: Word;
    Name: ShortString;
  end;
  PFieldTable = ^TFieldTable;
  TFieldTable = packed record
    Count: Word;
    Classes: Pointer;
    First: TFieldEntry;
  end;

  PMessageTable = ^TMessageTable;
  TMessageTable = record
    Count: LongInt;
    Entries: array[0..0] of record
      Number: DWord;
      Code: CodePointer;
    end;
  end;
  TMessageMethod = procedure(Instance: TObject; var Message);

function Prefix(AClass: Pointer): PVmtPrefix; inline;
begin
  Result := PVmtPrefix(AClass) - 1;
end;

function TVmt.GetParent: PVmt;
begin
  Result := Prefix(@Self)^.Parent;
end;

function ClassIs(Child, AClass: TClass): Boolean; inline;
begin
  while (Child <> nil) and (Child <> AClass) do
    Child := TClass(Prefix(Child)^.Parent);
  Result := Child <> nil;
end;

function ObjectIs(Instance: TObject; AClass: TClass): Boolean; inline;
begin
  Result := (Instance <> nil) and ClassIs(PClass(Instance)^, AClass);
end;

procedure InvalidCast; noreturn;
begin
  RtlError(errInvalidCast);
end;

function ClassAs(Child, AClass: TClass): TClass;
begin
  if (Child <> nil) and not ClassIs(Child, AClass) then
    InvalidCast;
  Result := Child;
end;

function ObjectAs(Instance: TObject; AClass: TClass): TObject;
begin
  if (Instance <> nil) and not ObjectIs(Instance, AClass) then
    InvalidCast;
  Result := Instance;
end;

{ For instances of classes and of old-style objects, whose VMTs start alike. }
procedure RtlCheckObject(Instance: Pointer; VmtOffset: SizeInt; Expected: PVmt); inline;
var
  Vmt: PVmt;
begin
  Vmt := nil;
  if Instance <> nil then
    Vmt := PPointer(Instance + VmtOffset)^;
  if (Vmt = nil) or (Vmt^.vInstanceSize + Vmt^.vInstanceSize2 <> 0) or (Vmt^.vInstanceSize = 0) then
    RtlError(errObjectNotInitialized);
  while (Expected <> nil) and (Vmt <> Expected) do
    if Vmt^.vParentRef = nil then
      InvalidCast
    else
      Vmt := Vmt^.vParentRef^;
end;

constructor TObject.Create;
begin
end;

destructor TObject.Destroy;
begin
end;

procedure TObject.Free;
begin
  if Self <> nil then
    Destroy;
end;

class function TObject.InstanceSize: SizeInt;
begin
  Result := PVmt(Self)^.vInstanceSize;
end;

class function TObject.InitInstance(Instance: Pointer): TObject;
begin
  Prefix(Self)^.Prepare(Instance);
  Result := TObject(Instance);
end;

class function TObject.NewInstance: TObject;
begin
  Result := TObject(RtlAllocate(InstanceSize));
  if Result <> nil then
    InitInstance(Result);
end;

procedure TObject.CleanupInstance;
begin
  if Assigned(Prefix(ClassType)^.Cleanup) then
    Prefix(ClassType)^.Cleanup(Self);
end;

procedure TObject.FreeInstance;
begin
  CleanupInstance;
  RtlFree(Self);
end;

function TObject.SafeCallException(ExceptObject: TObject; ExceptAddr: CodePointer): HRESULT;
begin
  Result := E_UNEXPECTED;
end;

procedure TObject.AfterConstruction;
begin
end;

procedure TObject.BeforeDestruction;
begin
end;

class function TObject.ClassType: TClass;
begin
  Result := Self;
end;

class function TObject.ClassParent: TClass;
begin
  Result := TClass(Prefix(Self)^.Parent);
end;

class function TObject.InheritsFrom(AClass: TClass): Boolean;
begin
  Result := ClassIs(Self, AClass);
end;

class function TObject.ClassInfo: Pointer;
begin
  Result := PVmt(Self)^.vTypeInfo;
end;

class function TObject.ClassName: ShortString;
begin
  Result := PVmt(Self)^.vClassName^;
end;

class function TObject.ClassNameIs(const Name: ShortString): Boolean;
begin
  Result := ShortCompareText(PVmt(Self)^.vClassName^, Name) = 0;
end;

class function TObject.UnitName: AnsiString;
begin
  Result := Prefix(Self)^.UnitName^;
end;

class function TObject.QualifiedClassName: AnsiString;
begin
  Result := UnitName + '.' + ClassName;
end;

function TObject.Equals(Obj: TObject): Boolean;
begin
  Result := Obj = Self;
end;

function TObject.GetHashCode: PtrInt;
begin
  Result := PtrInt(Self);
end;

function TObject.ToString: AnsiString;
begin
  Result := ClassName;
end;

{ The published method that has the name, or if that is nil, the code. }
function FindMethod(Vmt: PVmt; var Name: PShortString; var Code: CodePointer): Boolean;
var
  Table: PMethodTable;
  I: SizeInt;
begin
  while Vmt <> nil do
  begin
    Table := Vmt^.vMethodTable;
    if Table <> nil then
      for I := 0 to SizeInt(Table^.Count) - 1 do
        if ((Name = nil) and (Table^.Entries[I].Code = Code))
          or ((Name <> nil) and (ShortCompareText(Table^.Entries[I].Name^, Name^) = 0)) then
        begin
          Name := Table^.Entries[I].Name;
          Code := Table^.Entries[I].Code;
          Exit(True);
        end;
    Vmt := Vmt^.vParent;
  end;
  Result := False;
end;

class function TObject.MethodAddress(const Name: ShortString): CodePointer;
var
  Wanted: PShortString;
begin
  Wanted := @Name;
  Result := nil;
  FindMethod(PVmt(Self), Wanted, Result);
end;

class function TObject.MethodName(Address: CodePointer): ShortString;
var
  Found: PShortString;
begin
  Found := nil;
  Result := '';
  if FindMethod(PVmt(Self), Found, Address) then
    Result := Found^;
end;

function TObject.FieldAddress(const Name: ShortString): Pointer;
var
  Vmt: PVmt;
  Entry: PFieldEntry;
  I: SizeInt;
begin
  Vmt := PVmt(ClassType);
  while Vmt <> nil do
  begin
    if Vmt^.vFieldTable <> nil then
    begin
      Entry := @PFieldTable(Vmt^.vFieldTable)^.First;
      for I := 1 to PFieldTable(Vmt^.vFieldTable)^.Count do
      begin
        if ShortCompareText(Entry^.Name, Name) = 0 then
          Exit(Pointer(Self) + Entry^.Offset);
        Entry := Pointer(@Entry^.Name) + 1 + Length(Entry^.Name);
      end;
    end;
    Vmt := Vmt^.vParent;
  end;
  Result := nil;
end;

class function TObject.StringMessageTable: PStringMessageTable;
begin
  Result := PVmt(Self)^.vMsgStrPtr;
end;

procedure TObject.Dispatch(var Message);
var
  Vmt: PVmt;
  Table: PMessageTable;
  I: SizeInt;
begin
  Vmt := PVmt(ClassType);
  while Vmt <> nil do
  begin
    Table := Vmt^.vDynamicTable;
    if Table <> nil then
      for I := 0 to Table^.Count - 1 do
        if Table^.Entries[I].Number = PDWord(@Message)^ then
        begin
          TMessageMethod(Table^.Entries[I].Code)(Self, Message);
          Exit;
        end;
    Vmt := Vmt^.vParent;
  end;
  DefaultHandler(Message);
end;

procedure TObject.DispatchStr(var Message);
var
  Vmt: PVmt;
  Table: PStringMessageTable;
  I: SizeInt;
begin
  Vmt := PVmt(ClassType);
  while Vmt <> nil do
  begin
    Table := Vmt^.vMsgStrPtr;
    if Table <> nil then
      for I := 0 to Table^.Count - 1 do
        if Table^.MsgStrTable[I].Name^ = PShortString(@Message)^ then
        begin
          TMessageMethod(Table^.MsgStrTable[I].Method)(Self, Message);
          Exit;
        end;
    Vmt := Vmt^.vParent;
  end;
  DefaultHandlerStr(Message);
end;

procedure TObject.DefaultHandler(var Message);
begin
end;

procedure TObject.DefaultHandlerStr(var Message);
begin
end;
