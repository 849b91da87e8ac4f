{ What a moving collector needs from the compiler: safepoints, the roots that stack maps name,
  and the copies that poll. Any collector can be built on it; CompactingHeap is one. }
unit Safepoints;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}{$pointermath on}

interface

type
  { Count references: one at Offset, and each other Stride bytes after the one before. }
  TReferenceRun = record
    Offset, Count, Stride: SizeInt;
  end;

  { What LayoutOf(T) points to. }
  PLayout = ^TLayout;
  TLayout = record
    Size, RunCount: SizeInt;
    Runs: array[0..0] of TReferenceRun;
  end;

  { A thread's frames, from the caller of Safepoint outward. }
  TStack = record
    Address, Top: Pointer;
  end;

  TSafepointAction = procedure(Stack: TStack; Context: Pointer);
  { A reference may be nil, point into an object or just past it, or point outside the heap. }
  TReferenceVisitor = procedure(var Reference: Pointer; Context: Pointer);

var
  { While this is set, each Poll runs OnPoll at a safepoint. Any thread may set it. }
  PollRequested: LongBool;
  OnPoll: TSafepointAction;
  { An atomic copy polls after each so many bytes: a positive multiple of 16. }
  CopyChunkSize: SizeInt = 256 * 1024;

{ Runs Action. Until that returns, any thread may visit the stack's roots and change them. }
procedure Safepoint(Action: TSafepointAction; Context: Pointer);
  external name '__call_with_caller';
procedure Poll; inline;

procedure VisitStackRoots(Stack: TStack; Visitor: TReferenceVisitor; Context: Pointer);
procedure VisitGlobalRoots(Visitor: TReferenceVisitor; Context: Pointer);
{ For Size bytes that hold values of the layout in a row, of which the last may be cut short. }
procedure VisitReferences(Start: Pointer; Size: SizeInt; Layout: PLayout;
  Visitor: TReferenceVisitor; Context: Pointer);

implementation

type
  PStackMapRow = ^TStackMapRow;
  TStackMapRow = record
    Start: PtrUInt;
    Map: PLayout;
  end;

  PStackMaps = ^TStackMaps;
  TStackMaps = record
    RowCount: SizeInt;
    Rows: array[0..0] of TStackMapRow;
  end;

  TVisit = record
    Visitor: TReferenceVisitor;
    Context: Pointer;
  end;

  TFrameVisitor = procedure(Address: PtrUInt; Base: Pointer; constref Visit: TVisit);

  PMovable = relocatable ^Byte;

function StackMaps: PStackMaps; external name '__stack_maps';
function GlobalRoots: PLayout; external name 'pascal_global_roots';
procedure KernelVisitFrames(Stack: TStack; Visitor: TFrameVisitor; constref Visit: TVisit);
  external name 'kernel_visit_frames';

procedure Poll;
begin
  if Volatile(PollRequested) then
    Safepoint(OnPoll, nil);
end;

{ Leaves out the references that do not end within Size bytes. }
procedure VisitRuns(Start: PByte; Size: SizeInt; Layout: PLayout; Visitor: TReferenceVisitor;
  Context: Pointer);
var
  Run: ^TReferenceRun;
  Index, Offset, Left: SizeInt;
begin
  Run := @Layout^.Runs[0];
  for Index := 0 to Layout^.RunCount - 1 do
  begin
    Offset := Run[Index].Offset;
    Left := Run[Index].Count;
    while (Left > 0) and (Offset <= Size - SizeOf(Pointer)) do
    begin
      Visitor(PPointer(Start + Offset)^, Context);
      Inc(Offset, Run[Index].Stride);
      Dec(Left);
    end;
  end;
end;

procedure VisitReferences(Start: Pointer; Size: SizeInt; Layout: PLayout;
  Visitor: TReferenceVisitor; Context: Pointer);
begin
  if Layout^.RunCount > 0 then
    while Size > 0 do
    begin
      VisitRuns(Start, Size, Layout, Visitor, Context);
      Inc(Start, Layout^.Size);
      Dec(Size, Layout^.Size);
    end;
end;

procedure VisitGlobalRoots(Visitor: TReferenceVisitor; Context: Pointer);
begin
  VisitRuns(nil, High(SizeInt), GlobalRoots, Visitor, Context);
end;

{ The map of the instruction that the byte before Address belongs to. }
function MapBefore(Address: PtrUInt): PLayout;
var
  Row: PStackMapRow;
  Count, Half: SizeInt;
begin
  Row := @StackMaps^.Rows[0];
  Count := StackMaps^.RowCount;
  while Count > 1 do
  begin
    Half := Count div 2;
    if Row[Half].Start < Address then
      Inc(Row, Half);
    Dec(Count, Half);
  end;
  Result := Row^.Map;
end;

procedure VisitFrame(Address: PtrUInt; Base: Pointer; constref Visit: TVisit);
begin
  VisitRuns(Base, High(SizeInt), MapBefore(Address), Visit.Visitor, Visit.Context);
end;

procedure VisitStackRoots(Stack: TStack; Visitor: TReferenceVisitor; Context: Pointer);
var
  Visit: TVisit;
begin
  Visit.Visitor := Visitor;
  Visit.Context := Context;
  KernelVisitFrames(Stack, @VisitFrame, Visit);
end;

{ Only the two bases are addresses, so a collector that moves them moves the whole copy.
  Blocks that overlap lie in one object, and so keep their distance. }
procedure MoveInChunks(Dest: PMovable; DestOffset: SizeInt; Source: PMovable;
  SourceOffset, Size, Element: SizeInt); inline;
var
  IsDownward: Boolean;
  Done, Start, Chunk: SizeInt;
  ChunkDest, ChunkSource: PByte;
begin
  IsDownward := PtrUInt(Dest + DestOffset) - PtrUInt(Source + SourceOffset) < PtrUInt(Size);
  Done := 0;
  while Done < Size do
  begin
    Chunk := Size - Done;
    if Chunk > CopyChunkSize then
      Chunk := CopyChunkSize;
    Start := Done;
    Inc(Done, Chunk);
    if IsDownward then
      Start := Size - Done;
    ChunkDest := PByte(Dest + DestOffset + Start);
    ChunkSource := PByte(Source + SourceOffset + Start);
    case Element of
      1: AtomicMoveLeaf(ChunkSource^, ChunkDest^, Chunk, 1);
      2: AtomicMoveLeaf(ChunkSource^, ChunkDest^, Chunk, 2);
      4: AtomicMoveLeaf(ChunkSource^, ChunkDest^, Chunk, 4);
      8: AtomicMoveLeaf(ChunkSource^, ChunkDest^, Chunk, 8);
      16: AtomicMoveLeaf(ChunkSource^, ChunkDest^, Chunk, 16);
    end;
    Poll;
  end;
end;

{ The compiler calls these by their link names. }

procedure Move1(Dest: PMovable; DestOffset: SizeInt; Source: PMovable; SourceOffset, Size: SizeInt);
  public name 'safepoint_move_1';
begin
  MoveInChunks(Dest, DestOffset, Source, SourceOffset, Size, 1);
end;

procedure Move2(Dest: PMovable; DestOffset: SizeInt; Source: PMovable; SourceOffset, Size: SizeInt);
  public name 'safepoint_move_2';
begin
  MoveInChunks(Dest, DestOffset, Source, SourceOffset, Size, 2);
end;

procedure Move4(Dest: PMovable; DestOffset: SizeInt; Source: PMovable; SourceOffset, Size: SizeInt);
  public name 'safepoint_move_4';
begin
  MoveInChunks(Dest, DestOffset, Source, SourceOffset, Size, 4);
end;

procedure Move8(Dest: PMovable; DestOffset: SizeInt; Source: PMovable; SourceOffset, Size: SizeInt);
  public name 'safepoint_move_8';
begin
  MoveInChunks(Dest, DestOffset, Source, SourceOffset, Size, 8);
end;

procedure Move16(Dest: PMovable; DestOffset: SizeInt; Source: PMovable; SourceOffset, Size: SizeInt);
  public name 'safepoint_move_16';
begin
  MoveInChunks(Dest, DestOffset, Source, SourceOffset, Size, 16);
end;

end.
