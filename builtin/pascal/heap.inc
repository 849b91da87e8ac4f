{ The heap interface: the kernel's allocator, unless the program installs its own. }

var
  { The compiler sets this in programs that ask for the heap's status. }
  RtlHeapCounted: Boolean;
  HeapReplaced: Boolean;
  Replacement: TMemoryManager;
  HeapUsed, HeapPeak: Int64;

procedure CountHeap(Change: Int64);
begin
  if InterlockedExchangeAdd64(HeapUsed, Change) + Change > HeapPeak then
    HeapPeak := HeapUsed;
end;

procedure HeapExhausted; noinline; rarelycalled;
begin
  if not ReturnNilIfGrowHeapFails then
    RtlError(errHeapOverflow);
end;

function SysMemSize(P: Pointer): PtrUInt;
begin
  Result := KernelBlockSize(P);
end;

function Accounted(P: Pointer): Pointer; inline;
begin
  Result := P;
  if P = nil then
    HeapExhausted
  else if RtlHeapCounted then
    CountHeap(SysMemSize(P));
end;

function SysGetMem(Size: PtrUInt): Pointer;
begin
  Result := Accounted(KernelAllocate(Size));
end;

procedure FreeBlock(P: Pointer); inline;
begin
  if RtlHeapCounted then
    CountHeap(-Int64(SysMemSize(P)));
  KernelFree(P);
end;

function SysFreeMem(P: Pointer): PtrUInt;
begin
  if P = nil then
    Exit(0);
  Result := SysMemSize(P);
  FreeBlock(P);
end;

function SysFreeMemSize(P: Pointer; Size: PtrUInt): PtrUInt;
begin
  if Size = 0 then
    Exit(0);
  Result := SysFreeMem(P);
end;

function SysAllocMem(Size: PtrUInt): Pointer;
begin
  Result := Accounted(KernelAllocateZeroed(Size));
  if Result <> nil then
    BlockFill(Result + Size, 0, SysMemSize(Result) - Size);
end;

function SysTryResizeMem(var P: Pointer; Size: PtrUInt): Boolean;
begin
  Result := Size <= SysMemSize(P);
end;

function SysReAllocMem(var P: Pointer; Size: PtrUInt): Pointer;
var
  Before: Int64;
begin
  if Size = 0 then
  begin
    SysFreeMem(P);
    Result := nil;
  end
  else if P = nil then
    Result := SysGetMem(Size)
  else
  begin
    Before := SysMemSize(P);
    Result := KernelResize(P, Size);
    if Result = nil then
    begin
      HeapExhausted;
      FreeBlock(P);
    end
    else if RtlHeapCounted then
      CountHeap(Int64(SysMemSize(Result)) - Before);
  end;
  P := Result;
end;

function SysGetFPCHeapStatus: TFPCHeapStatus;
begin
  Result.MaxHeapSize := HeapPeak;
  Result.MaxHeapUsed := HeapPeak;
  Result.CurrHeapSize := HeapPeak;
  Result.CurrHeapUsed := HeapUsed;
  Result.CurrHeapFree := HeapPeak - HeapUsed;
end;

function SysGetHeapStatus: THeapStatus;
var
  Status: TFPCHeapStatus;
begin
  Status := SysGetFPCHeapStatus;
  FillChar(Result, SizeOf(Result), 0);
  Result.TotalAddrSpace := Cardinal(Status.CurrHeapSize);
  Result.TotalAllocated := Cardinal(Status.CurrHeapUsed);
  Result.TotalFree := Cardinal(Status.CurrHeapFree);
end;

procedure GetMemoryManager(var Manager: TMemoryManager);
begin
  Manager := Replacement;
  if HeapReplaced then
    Exit;
  Manager.GetMem := @SysGetMem;
  Manager.FreeMem := @SysFreeMem;
  Manager.FreeMemSize := @SysFreeMemSize;
  Manager.AllocMem := @SysAllocMem;
  Manager.ReAllocMem := @SysReAllocMem;
  Manager.MemSize := @SysMemSize;
  Manager.GetHeapStatus := @SysGetHeapStatus;
  Manager.GetFPCHeapStatus := @SysGetFPCHeapStatus;
end;

procedure SetMemoryManager(const Manager: TMemoryManager);
begin
  Replacement := Manager;
  HeapReplaced := True;
end;

function IsMemoryManagerSet: Boolean;
begin
  Result := HeapReplaced and ((CodePointer(Replacement.GetMem) <> CodePointer(@SysGetMem))
    or (CodePointer(Replacement.FreeMem) <> CodePointer(@SysFreeMem)));
end;

function RtlAllocate(Size: PtrUInt): Pointer; inline;
begin
  if HeapReplaced then
    Result := Replacement.GetMem(Size)
  else
    Result := SysGetMem(Size);
end;

procedure RtlFree(P: Pointer); inline;
begin
  if HeapReplaced then
    Replacement.FreeMem(P)
  else if P <> nil then
    FreeBlock(P);
end;

function GetMem(Size: PtrUInt): Pointer;
begin
  Result := RtlAllocate(Size);
end;

procedure GetMem(out P: Pointer; Size: PtrUInt);
begin
  P := RtlAllocate(Size);
end;

function FreeMem(P: Pointer): PtrUInt;
begin
  if HeapReplaced then
    Result := Replacement.FreeMem(P)
  else
    Result := SysFreeMem(P);
end;

procedure FreeMem(P: Pointer; Size: PtrUInt);
begin
  if HeapReplaced then
    Replacement.FreeMemSize(P, Size)
  else
    SysFreeMemSize(P, Size);
end;

function AllocMem(Size: PtrUInt): Pointer;
begin
  if HeapReplaced then
    Result := Replacement.AllocMem(Size)
  else
    Result := SysAllocMem(Size);
end;

function ReAllocMem(var P: Pointer; Size: PtrUInt): Pointer;
begin
  if HeapReplaced then
    Result := Replacement.ReAllocMem(P, Size)
  else
    Result := SysReAllocMem(P, Size);
end;

function MemSize(P: Pointer): PtrUInt;
begin
  if HeapReplaced then
    Result := Replacement.MemSize(P)
  else
    Result := SysMemSize(P);
end;

function GetMemory(Size: PtrUInt): Pointer;
begin
  Result := GetMem(Size);
end;

procedure GetMemory(out P: Pointer; Size: PtrUInt);
begin
  P := GetMem(Size);
end;

function FreeMemory(P: Pointer): PtrUInt;
begin
  Result := FreeMem(P);
end;

procedure FreeMemory(P: Pointer; Size: PtrUInt);
begin
  FreeMem(P, Size);
end;

function ReAllocMemory(P: Pointer; Size: PtrUInt): Pointer;
begin
  Result := ReAllocMem(P, Size);
end;

function GetHeapStatus: THeapStatus;
begin
  if HeapReplaced then
    Result := Replacement.GetHeapStatus()
  else
    Result := SysGetHeapStatus;
end;

function GetFPCHeapStatus: TFPCHeapStatus;
begin
  if HeapReplaced then
    Result := Replacement.GetFPCHeapStatus()
  else
    Result := SysGetFPCHeapStatus;
end;

{ Reference counts. A negative count marks a constant, which is never counted or freed. }

procedure CountUp(var Count: SizeInt); inline;
begin
  if Count > 0 then
    if IsMultiThread then
      InterlockedIncrement64(Count)
    else
      Inc(Count);
end;

{ Gives up one reference, and tells whether it was the last. }
function CountDown(var Count: SizeInt): Boolean; inline;
begin
  Result := Count = 1;
  if Count > 1 then
    if IsMultiThread then
      Result := InterlockedDecrement64(Count) = 0
    else
      Dec(Count);
end;
