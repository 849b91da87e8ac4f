{ The checking heap of -gh. It stops the program at a double free or an overrun, overwrites
  freed blocks so that stale references show, and reports what is left at the end. }

const
  LiveMark = QWord($4C49564542304B21);
  GuardMark = DWord($DEADBEEF);
  FreedByte = $F0;

type
  PCheckedHeader = ^TCheckedHeader;
  TCheckedHeader = record
    Size: PtrUInt;
    Mark: QWord;
  end;

var
  BlocksAllocated, BlocksFreed, BytesOutstanding: Int64;
  { HeapTrc's settings. }
  HaltsOnLeak: Boolean = True; public name 'pascal_halt_on_leak';
  HaltsOnMisuse: Boolean = True; public name 'pascal_halt_on_misuse';
  KeepsReleased: Boolean; public name 'pascal_keep_released';
  HeapReportFile: PText; public name 'pascal_heap_report';

procedure ReportOnHeap(const Message: ShortString);
var
  Target: PText;
begin
  Target := HeapReportFile;
  if Target = nil then
    Target := @StdErr;
  WriteLn(Target^, 'Heap check: ', Message);
  Flush(Target^);
end;

function CheckedGetMem(Size: PtrUInt): Pointer;
var
  Header: PCheckedHeader;
begin
  Header := SysGetMem(Size + SizeOf(TCheckedHeader) + SizeOf(GuardMark));
  if Header = nil then
    Exit(nil);
  Header^.Size := Size;
  Header^.Mark := LiveMark;
  Result := Header + 1;
  PDWord(Result + Size)^ := GuardMark;
  InterlockedIncrement64(BlocksAllocated);
  InterlockedExchangeAdd64(BytesOutstanding, Size);
end;

procedure HeapMisused(const Fault: ShortString; P: Pointer);
begin
  ReportOnHeap('the block at $' + HexStr(P) + ' ' + Fault);
  if HaltsOnMisuse then
    RunError(errInvalidPointer);
end;

function CheckedMemSize(P: Pointer): PtrUInt;
begin
  if PCheckedHeader(P)[-1].Mark <> LiveMark then
    begin
    HeapMisused('is not allocated', P);
    Exit(0);
  end;
  Result := PCheckedHeader(P)[-1].Size;
  if PDWord(P + Result)^ <> GuardMark then
    HeapMisused('was written past its end', P);
end;

function CheckedFreeMem(P: Pointer): PtrUInt;
begin
  if P = nil then
    Exit(0);
  Result := CheckedMemSize(P);
  if PCheckedHeader(P)[-1].Mark <> LiveMark then
    Exit;
  InterlockedIncrement64(BlocksFreed);
  InterlockedExchangeAdd64(BytesOutstanding, -Int64(Result));
  Dec(P, SizeOf(TCheckedHeader));
  FillChar(P^, Result + SizeOf(TCheckedHeader), FreedByte);
  if not KeepsReleased then
    SysFreeMem(P);
end;

function CheckedFreeMemSize(P: Pointer; Size: PtrUInt): PtrUInt;
begin
  Result := CheckedFreeMem(P);
end;

function CheckedAllocMem(Size: PtrUInt): Pointer;
begin
  Result := CheckedGetMem(Size);
  if Result <> nil then
    FillChar(Result^, Size, 0);
end;

function CheckedReAllocMem(var P: Pointer; Size: PtrUInt): Pointer;
begin
  Result := nil;
  if Size > 0 then
    Result := CheckedGetMem(Size);
  if (P <> nil) and (Result <> nil) then
    Move(P^, Result^, Smaller(Size, CheckedMemSize(P)));
  CheckedFreeMem(P);
  P := Result;
end;

var
  HeapReport: TProcedure;
  { Halt abandons the variables of the routines that are running, so leaks are then no fault. }
  WasHalted: Boolean;

procedure CountBlocks; public name 'pascal_dump_heap';
var
  Blocks, Bytes: ShortString;
begin
  Str(BlocksAllocated - BlocksFreed, Blocks);
  Str(BytesOutstanding, Bytes);
  if BlocksAllocated <> BlocksFreed then
    ReportOnHeap(Blocks + ' unfreed memory blocks : ' + Bytes);
end;

procedure ReportLeaks;
begin
  CountBlocks;
  if (BlocksAllocated <> BlocksFreed) and (ExitCode = 0) and HaltsOnLeak and not WasHalted then
    ExitCode := errHeapOverflow;
end;

procedure CheckHeap; public name 'pascal_check_heap';
var
  Manager: TMemoryManager;
begin
  GetMemoryManager(Manager);
  Manager.GetMem := @CheckedGetMem;
  Manager.FreeMem := @CheckedFreeMem;
  Manager.FreeMemSize := @CheckedFreeMemSize;
  Manager.AllocMem := @CheckedAllocMem;
  Manager.ReAllocMem := @CheckedReAllocMem;
  Manager.MemSize := @CheckedMemSize;
  SetMemoryManager(Manager);
  HeapReport := @ReportLeaks;
end;
