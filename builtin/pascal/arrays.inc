{ Dynamic arrays, and managing values whose type is known only at run time.

  A dynamic array is nil or points just past a TArrayHeader. }

type
  PArrayHeader = ^TArrayHeader;
  TArrayHeader = record
    References, High: SizeInt;
  end;

  { What the compiler generates for a type. A routine is nil if it has nothing to do. }
  PTypeOps = ^TTypeOps;
  TTypeOps = record
    Size: SizeInt;
    { Runs management operators on values that are already zeroed. }
    Construct: procedure(First: Pointer; Count: SizeInt);
    { Accounts for values that have just been copied bit by bit. }
    Retain: procedure(First: Pointer; Count: SizeInt);
    Finalize: procedure(First: Pointer; Count: SizeInt);
    Assign: procedure(Dest, Source: Pointer; Count: SizeInt);
    { For a dynamic array, its elements' operations. }
    Element: PTypeOps;
  end;

function ArrayHeader(A: Pointer): PArrayHeader; inline;
begin
  Result := PArrayHeader(A) - 1;
end;

function DynArraySize(A: Pointer): TDynArrayIndex;
begin
  if A = nil then
    Result := 0
  else
    Result := ArrayHeader(A)^.High + 1;
end;

procedure RtlRetainArray(A: Pointer); inline;
begin
  if A <> nil then
    CountUp(ArrayHeader(A)^.References);
end;

procedure FinalizeValues(First: Pointer; Count: SizeInt; Ops: PTypeOps); inline;
begin
  if Assigned(Ops^.Finalize) and (Count > 0) then
    Ops^.Finalize(First, Count);
end;

procedure RtlInitializeValues(First: Pointer; Count: SizeInt; Ops: PTypeOps);
begin
  BlockFill(First, 0, Count * Ops^.Size);
  if Assigned(Ops^.Construct) and (Count > 0) then
    Ops^.Construct(First, Count);
end;

{ Copies values into memory that holds none. }
procedure RtlCopyValues(Dest, Source: Pointer; Count: SizeInt; Ops: PTypeOps);
begin
  if Count <= 0 then
    Exit;
  BlockMove(Dest, Source, Count * Ops^.Size);
  if Assigned(Ops^.Retain) then
    Ops^.Retain(Dest, Count);
end;

procedure DropArray(A: Pointer; Ops: PTypeOps);
begin
  if not CountDown(ArrayHeader(A)^.References) then
    Exit;
  FinalizeValues(A, ArrayHeader(A)^.High + 1, Ops);
  RtlFree(ArrayHeader(A));
end;

procedure RtlReleaseArray(A: Pointer; Ops: PTypeOps); inline;
begin
  if A <> nil then
    DropArray(A, Ops);
end;

function ArrayBlockSize(Count: SizeInt; Ops: PTypeOps): SizeInt; inline;
begin
  if ((Count or Ops^.Size) shr 30 <> 0) and (Count > High(SizeInt) shr 2 div (Ops^.Size + 1)) then
    RtlError(errHeapOverflow);
  Result := SizeOf(TArrayHeader) + Count * Ops^.Size;
end;

function ArrayInBlock(Block: PArrayHeader; Count: SizeInt): Pointer; inline;
begin
  Block^.References := 1;
  Block^.High := Count - 1;
  Result := Block + 1;
end;

{ An array whose elements are yet to be initialized. }
function NewArray(Count: SizeInt; Ops: PTypeOps): Pointer;
begin
  Result := nil;
  if Count > 0 then
    Result := ArrayInBlock(RtlAllocate(ArrayBlockSize(Count, Ops)), Count);
end;

{ Changes the length of an unshared array, without touching elements. An array that grows in
  small steps gets spare room, so that appending takes constant time. }
function Reshaped(A: Pointer; Count: SizeInt; Ops: PTypeOps): Pointer;
var
  Block: Pointer;
  Size, Room: SizeInt;
begin
  Block := ArrayHeader(A);
  Size := ArrayBlockSize(Count, Ops);
  Room := MemSize(Block);
  if (Size > Room) and (Size < Room + Room div 2) then
    ReAllocMem(Block, Room + Room div 2)
  else if (Size > Room) or (Size < Room div 2 - 64) then
    ReAllocMem(Block, Size);
  Result := ArrayInBlock(Block, Count);
end;

{ Gives up A and returns its new value, as the other routines that change an array do. }
function RtlSetArrayLength(A: Pointer; Count: SizeInt; Ops: PTypeOps): Pointer;
var
  Old: SizeInt;
begin
  if Count < 0 then
    RtlError(errRange);
  Old := DynArraySize(A);
  if (A = nil) and (Count > 1024) and not Assigned(Ops^.Construct) then
    Exit(ArrayInBlock(AllocMem(ArrayBlockSize(Count, Ops)), Count));
  if (Count > 0) and (A <> nil) and (ArrayHeader(A)^.References = 1) then
  begin
    FinalizeValues(A + Count * Ops^.Size, Old - Count, Ops);
    Result := Reshaped(A, Count, Ops);
  end
  else
  begin
    Result := NewArray(Count, Ops);
    RtlCopyValues(Result, A, Smaller(Old, Count), Ops);
    RtlReleaseArray(A, Ops);
  end;
  if Count > Old then
    RtlInitializeValues(Result + Old * Ops^.Size, Count - Old, Ops);
end;

function RtlSetArrayLengths(A: Pointer; Counts: PSizeInt; Dimensions: SizeInt;
  Ops: PTypeOps): Pointer;
var
  I: SizeInt;
begin
  for I := 1 to Dimensions - 1 do
    if (Counts[I] < 0) and (Counts^ > 0) then
      RtlError(errRange);
  Result := RtlSetArrayLength(A, Counts^, Ops);
  if Dimensions > 1 then
    for I := 0 to Counts^ - 1 do
      PPointer(Result)[I] :=
        RtlSetArrayLengths(PPointer(Result)[I], Counts + 1, Dimensions - 1, Ops^.Element);
end;

{ A new array of up to Count of the Len values at First, from Start on. }
function RtlCopyArray(First: Pointer; Len, Start, Count: SizeInt; Ops: PTypeOps): Pointer;
begin
  if Start < 0 then
  begin
    if Count > 0 then
      Inc(Count, Start);
    Start := 0;
  end;
  Count := RtlSliceLength(Len, Start, Count);
  Result := NewArray(Count, Ops);
  RtlCopyValues(Result, First + Start * Ops^.Size, Count, Ops);
end;

function RtlDeleteArray(A: Pointer; Start, Count: SizeInt; Ops: PTypeOps): Pointer;
var
  Len: SizeInt;
  Gap: PByte;
begin
  Len := DynArraySize(A);
  if (Start < 0) or (Start >= Len) or (Count <= 0) then
    Exit(A);
  Count := Smaller(Count, Len - Start);
  if Count = Len then
    Exit(RtlSetArrayLength(A, 0, Ops));
  A := RtlSetArrayLength(A, Len, Ops);
  Gap := A + Start * Ops^.Size;
  FinalizeValues(Gap, Count, Ops);
  BlockMove(Gap, Gap + Count * Ops^.Size, (Len - Start - Count) * Ops^.Size);
  Result := Reshaped(A, Len - Count, Ops);
end;

function RtlInsertArray(A, First: Pointer; Count, Start: SizeInt; Ops: PTypeOps): Pointer;
var
  Len, Before, Gap: SizeInt;
begin
  if Count = 0 then
    Exit(A);
  Len := DynArraySize(A);
  Start := RtlSliceLength(Len, 0, Start);
  Before := Start * Ops^.Size;
  Gap := Count * Ops^.Size;
  if (A <> nil) and (ArrayHeader(A)^.References = 1)
    and (PtrUInt(First - A) >= PtrUInt(Len * Ops^.Size)) then
  begin
    Result := Reshaped(A, Len + Count, Ops);
    BlockMove(Result + Before + Gap, Result + Before, Len * Ops^.Size - Before);
    RtlCopyValues(Result + Before, First, Count, Ops);
    Exit;
  end;
  Result := NewArray(Len + Count, Ops);
  RtlCopyValues(Result, A, Start, Ops);
  RtlCopyValues(Result + Before, First, Count, Ops);
  RtlCopyValues(Result + Before + Gap, A + Before, Len - Start, Ops);
  RtlReleaseArray(A, Ops);
end;

{ The compiler puts a pointer to a type's operations just before its type information. }
function OpsOf(TypeInfo: Pointer): PTypeOps; inline;
begin
  Result := PPointer(TypeInfo)[-1];
end;

procedure InitializeArray(P, TypeInfo: Pointer; Count: SizeInt);
begin
  if Assigned(OpsOf(TypeInfo)^.Finalize) then
    RtlInitializeValues(P, Count, OpsOf(TypeInfo));
end;

procedure FinalizeArray(P, TypeInfo: Pointer; Count: SizeInt);
begin
  FinalizeValues(P, Count, OpsOf(TypeInfo));
end;

procedure CopyArray(Dest, Source, TypeInfo: Pointer; Count: SizeInt);
begin
  if not Assigned(OpsOf(TypeInfo)^.Assign) then
    Move(Source^, Dest^, Count * OpsOf(TypeInfo)^.Size)
  else if Count > 0 then
    OpsOf(TypeInfo)^.Assign(Dest, Source, Count);
end;

procedure DynArraySetLength(var A: Pointer; TypeInfo: Pointer; Dimensions: SizeInt;
  Counts: PSizeInt);
begin
  A := RtlSetArrayLengths(A, Counts, Dimensions, OpsOf(TypeInfo)^.Element);
end;

procedure DynArrayClear(var A: Pointer; TypeInfo: Pointer);
begin
  FinalizeArray(@A, TypeInfo, 1);
end;

function DynArrayDim(TypeInfo: Pointer): LongInt;
var
  Ops: PTypeOps;
begin
  Result := 0;
  Ops := OpsOf(TypeInfo)^.Element;
  while Ops <> nil do
  begin
    Inc(Result);
    Ops := Ops^.Element;
  end;
end;

function DynArrayBounds(A, TypeInfo: Pointer): TBoundArray;
var
  I: SizeInt;
begin
  SetLength(Result, DynArrayDim(TypeInfo));
  for I := 0 to High(Result) do
  begin
    Result[I] := DynArraySize(A) - 1;
    if (A <> nil) and (I < High(Result)) then
      A := PPointer(A)^;
  end;
end;

function HasBounds(A: Pointer; Bounds: PSizeInt; Dimensions: SizeInt): Boolean;
var
  I: SizeInt;
begin
  Result := DynArraySize(A) = Bounds^ + 1;
  if Dimensions > 1 then
    for I := 0 to Bounds^ do
      Result := Result and HasBounds(PPointer(A)[I], Bounds + 1, Dimensions - 1);
end;

function IsDynArrayRectangular(A, TypeInfo: Pointer): Boolean;
var
  Bounds: TBoundArray;
begin
  Bounds := DynArrayBounds(A, TypeInfo);
  Result := HasBounds(A, Pointer(Bounds), Length(Bounds));
end;

function DynArrayIndex(A: Pointer; const Indices: array of SizeInt; TypeInfo: Pointer): Pointer;
var
  Ops: PTypeOps;
  I: SizeInt;
begin
  Ops := OpsOf(TypeInfo);
  Result := @A;
  for I := 0 to High(Indices) do
  begin
    Ops := Ops^.Element;
    Result := PPointer(Result)^ + Indices[I] * Ops^.Size;
  end;
end;
