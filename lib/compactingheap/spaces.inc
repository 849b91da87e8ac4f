{ Allocation by moving a pointer, and collection by copying breadth first. }

const
  Alignment = 16;
  LargestObject = SizeInt(1) shl 46;
  Poison = $DB;

type
  { Comes just before its object. }
  PHeader = ^THeader;
  THeader = record
    { Negative once the object has been copied. }
    Size: SizeInt;
    case Boolean of
      False: (Layout: PLayout);
      True: (NewPlace: PHeader);
  end;

  { Objects fill it from Start to Top, and may go on to Limit. }
  TSpace = record
    Start, Top, Limit: PByte;
    MappedSize: SizeInt;
  end;

  PCollection = ^TCollection;
  TCollection = record
    Old: TSpace;
    { The objects of the old space, in order. }
    Objects: ^PHeader;
    ObjectCount: SizeInt;
  end;

  PAllocation = ^TAllocation;
  TAllocation = record
    Layout: PLayout;
    Size: SizeInt;
    Place: Pointer;
  end;

function KernelMap(Address: Pointer; Size, Protection, Flags, Handle, Offset: PtrInt): PtrInt;
  external name 'kernel_map';
function KernelUnmap(Address: Pointer; Size: SizeUInt): PtrInt; external name 'kernel_unmap';

var
  Space: TSpace;
  { Under stress, the previous space. It is kept so that nothing else gets its addresses. }
  Poisoned: TSpace;
  Collections: Int64;

function CollectionCount: Int64;
begin
  Result := Collections;
end;

function BytesInUse: SizeInt;
begin
  Result := Volatile(Space.Top) - Space.Start;
end;

function RoomFor(Size: SizeInt): SizeInt;
begin
  Result := SizeOf(THeader) + (Size + Alignment - 1) and -Alignment;
end;

function Following(Header: PHeader): PHeader;
begin
  Result := PHeader(PByte(Header) + RoomFor(Header^.Size));
end;

{ Its pages are zero, and cost nothing until they are used. }
function NewSpace(Size: SizeInt): TSpace;
const
  ReadAndWrite = 3;
  PrivateAnonymousUnreserved = $4022;
var
  Address: PtrInt;
begin
  Address := KernelMap(nil, Size, ReadAndWrite, PrivateAnonymousUnreserved, -1, 0);
  if Address < 0 then
    Error(reOutOfMemory);
  Result.Start := PByte(Address);
  Result.Top := Result.Start;
  Result.Limit := Result.Start + Size;
  Result.MappedSize := Size;
end;

procedure Release(const Unused: TSpace);
begin
  if Unused.Start <> nil then
    KernelUnmap(Unused.Start, Unused.MappedSize);
end;

{ Lists the old space's objects in a space of their own, which it yields. }
function ListObjects(var Collection: TCollection): TSpace;
var
  Header: PHeader;
begin
  Result := NewSpace((BytesInUse div SizeOf(THeader) + 1) * SizeOf(PHeader));
  Collection.Objects := Pointer(Result.Start);
  Collection.ObjectCount := 0;
  Header := PHeader(Collection.Old.Start);
  while PByte(Header) < Collection.Old.Top do
  begin
    Collection.Objects[Collection.ObjectCount] := Header;
    Inc(Collection.ObjectCount);
    Header := Following(Header);
  end;
end;

{ The last object whose header starts before the address, so that one just past its end is its own. }
function ObjectAround(constref Collection: TCollection; Address: PByte): PHeader;
var
  First: ^PHeader;
  Count, Half: SizeInt;
begin
  First := Collection.Objects;
  Count := Collection.ObjectCount;
  while Count > 1 do
  begin
    Half := Count div 2;
    if PByte(First[Half]) < Address then
      Inc(First, Half);
    Dec(Count, Half);
  end;
  Result := First^;
end;

procedure Evacuate(var Reference: Pointer; Collection: Pointer);
var
  Header: PHeader;
  Room: SizeInt;
begin
  with PCollection(Collection)^.Old do
    if (PByte(Reference) <= Start) or (PByte(Reference) > Top) then
      Exit;
  Header := ObjectAround(PCollection(Collection)^, Reference);
  if Header^.Size >= 0 then
  begin
    Room := RoomFor(Header^.Size);
    Move(Header^, Space.Top^, Room);
    Header^.Size := -1;
    Header^.NewPlace := PHeader(Space.Top);
    Inc(Space.Top, Room);
  end;
  Reference := PByte(Header^.NewPlace) + (PByte(Reference) - PByte(Header));
end;

procedure EvacuateReachable(var Collection: TCollection);
var
  Mutator: PMutator;
  Header: PHeader;
begin
  VisitGlobalRoots(@Evacuate, @Collection);
  Mutator := Mutators;
  while Mutator <> nil do
  begin
    VisitStackRoots(Mutator^.Stack, @Evacuate, @Collection);
    Mutator := Mutator^.Next;
  end;
  Header := PHeader(Space.Start);
  while PByte(Header) < Space.Top do
  begin
    VisitReferences(Header + 1, Header^.Size, Header^.Layout, @Evacuate, @Collection);
    Header := Following(Header);
  end;
end;

{ Afterwards there is room for Wanted bytes, and for as many again as survived or the interval. }
procedure CopySurvivors(Wanted: SizeInt);
var
  Collection: TCollection;
  List: TSpace;
  Allowance: SizeInt;
begin
  Allowance := CollectionInterval;
  Collection.Old := Space;
  List := ListObjects(Collection);
  try
    Space := NewSpace(2 * BytesInUse + Wanted + Allowance + SizeOf(THeader));
    EvacuateReachable(Collection);
  finally
    Release(List);
  end;
  if BytesInUse > Allowance then
    Allowance := BytesInUse;
  Space.Limit := Space.Top + Wanted + Allowance;
  Release(Poisoned);
  Poisoned := Default(TSpace);
  if IsStressed then
  begin
    Poisoned := Collection.Old;
    FillChar(Poisoned.Start^, Poisoned.Top - Poisoned.Start, Poison);
  end
  else
    Release(Collection.Old);
  Inc(Collections);
end;

procedure CollectAlone(Context: Pointer);
begin
  CopySurvivors(0);
end;

procedure Collect;
begin
  StopTheWorld(@CollectAlone, nil);
end;

{ Nil if the space is full. There is no safepoint until the header is written. }
function TryAllocate(Layout: PLayout; Size: SizeInt): Pointer;
var
  Top: PByte;
begin
  repeat
    Top := Volatile(Space.Top);
    if RoomFor(Size) > Space.Limit - Top then
      Exit(nil);
  until InterlockedCompareExchange(Pointer(Space.Top), Top + RoomFor(Size), Top) = Top;
  PHeader(Top)^.Size := Size;
  PHeader(Top)^.Layout := Layout;
  Result := Top + SizeOf(THeader);
end;

{ Another thread may have made room while this one waited for its turn. }
procedure AllocateAlone(Allocation: Pointer);
begin
  with PAllocation(Allocation)^ do
  begin
    if RoomFor(Size) > Space.Limit - Space.Top then
      CopySurvivors(RoomFor(Size));
    Place := TryAllocate(Layout, Size);
  end;
end;

function Allocate(Layout: PLayout; Size: SizeInt): Pointer;
var
  Allocation: TAllocation;
begin
  RequireAttached(True);
  if (Size < 0) or (Size > LargestObject) then
    Error(reOutOfMemory);
  Poll;
  Result := TryAllocate(Layout, Size);
  if Result <> nil then
    Exit;
  Allocation.Layout := Layout;
  Allocation.Size := Size;
  StopTheWorld(@AllocateAlone, @Allocation);
  Result := Allocation.Place;
end;

function Allocate(Layout: PLayout): Pointer;
begin
  Result := Allocate(Layout, Layout^.Size);
end;
