{ Threads, critical sections and events. }

const
  EventSignaled = 0;
  EventTimedOut = 1;
  EventAbandoned = 2;
  Forever = -1;

type
  PEvent = ^TEvent;
  TEvent = record
    { 0, 1, or EventAbandoned once it is destroyed. }
    IsSet: LongInt;
    { Its creator and its waiters. The last of them frees it. }
    Holders: LongInt;
    StaysSet: Boolean;
  end;

  { A thread's identifier is the address of this record, which its creator and it both hold. }
  PThread = ^TThread;
  TThread = record
    Run: TThreadFunc;
    Parameter: Pointer;
    StackSize: SizeUInt;
    Outcome: DWord;
    Finished: TEvent;
    Holders: LongInt;
  end;

threadvar
  CurrentThread: PThread;

var
  { Like StartThread, it changes in a program that uses C. }
  LeaveThread: TProcedure = @KernelThreadExit;

function OwnGetCurrentThreadId: TThreadID;
begin
  { A thread that BeginThread did not start has no record, but it has its own variables. }
  if CurrentThread = nil then
    Result := TThreadID(@CurrentThread)
  else
    Result := TThreadID(CurrentThread);
end;

function GetCPUCount: LongWord;
begin
  Result := KernelProcessorCount;
end;

function CPUCount: LongWord;
begin
  Result := GetCPUCount;
end;

procedure Signal(var Event: TEvent);
begin
  InterlockedExchange(Event.IsSet, 1);
  KernelWake(Event.IsSet, High(LongInt));
end;

function Await(var Event: TEvent; Milliseconds: Int64): Boolean;
var
  Deadline, Left: Int64;
begin
  Deadline := KernelClock(1) + Milliseconds * 1000000;
  Left := Forever;
  while InterlockedCompareExchange(Event.IsSet, Ord(Event.StaysSet), 1) = 0 do
  begin
    if Milliseconds <> Forever then
    begin
      Left := Deadline - KernelClock(1);
      if Left <= 0 then
        Exit(False);
    end;
    KernelWaitForChange(Event.IsSet, 0, Left);
  end;
  Result := True;
end;

procedure LetGo(Thread: PThread);
begin
  if InterlockedDecrement(Thread^.Holders) = 0 then
    KernelFree(Thread);
end;

procedure FlushThread;
begin
  SysFlushStdIO;
end;

procedure DoneThread;
begin
  FlushThread;
  if Assigned(Replacement.DoneThread) then
    Replacement.DoneThread();
end;

procedure OwnEndThread(ExitCode: DWord);
var
  Thread: PThread;
begin
  Thread := CurrentThread;
  if Thread = nil then
    Halt(ExitCode);
  DoneThread;
  Thread^.Outcome := ExitCode;
  Signal(Thread^.Finished);
  LetGo(Thread);
  LeaveThread();
end;

procedure InitThread(StackSize: SizeUInt);
begin
  StackLength := StackSize;
  StackBottom := StackPointer - StackLength;
  SysInitStdIO;
  if Assigned(Replacement.InitThread) then
    Replacement.InitThread();
end;

procedure RunThread(Thread: PThread);
begin
  CurrentThread := Thread;
  InitThread(Thread^.StackSize);
  OwnEndThread(DWord(Thread^.Run(Thread^.Parameter)));
end;

function StartOwnThread(Thread: PThread): Boolean;
var
  Started: Pointer;
begin
  Started := KernelThreadStart(@RunThread, Thread, Thread^.StackSize);
  Result := Started <> nil;
  if Result then
    KernelThreadDetach(Started);
end;

var
  StartThread: function(Thread: PThread): Boolean = @StartOwnThread;

function OwnBeginThread(Attributes: Pointer; StackSize: SizeUInt; ThreadFunction: TThreadFunc;
  Parameter: Pointer; CreationFlags: DWord; var ThreadId: TThreadID): TThreadID;
const
  LeastStackSize = 256 * 1024;
var
  Thread: PThread;
begin
  IsMultiThread := True;
  Thread := KernelAllocateZeroed(SizeOf(TThread));
  Thread^.Run := ThreadFunction;
  Thread^.Parameter := Parameter;
  Thread^.StackSize := StackSize + LeastStackSize;
  Thread^.Finished.StaysSet := True;
  Thread^.Holders := 2;
  Result := TThreadID(Thread);
  ThreadId := Result;
  if not StartThread(Thread) then
  begin
    KernelFree(Thread);
    Result := 0;
    ThreadId := 0;
  end;
end;

{ As under fpc on Linux, the time limit is ignored. }
function OwnWaitForThreadTerminate(Thread: TThreadID; TimeoutMs: LongInt): DWord;
begin
  Await(PThread(Thread)^.Finished, Forever);
  Result := PThread(Thread)^.Outcome;
end;

function OwnCloseThread(Thread: TThreadID): DWord;
begin
  LetGo(PThread(Thread));
  Result := 0;
end;

{ Linux has no way to suspend, resume, kill or rank a thread, and fpc reports the same. }

function CannotControlThread(Thread: TThreadID): DWord;
begin
  Result := High(DWord);
end;

function OwnThreadSetPriority(Thread: TThreadID; Priority: LongInt): Boolean;
begin
  Result := False;
end;

function OwnThreadGetPriority(Thread: TThreadID): LongInt;
begin
  Result := 0;
end;

procedure OwnInitCriticalSection(var Section: TRTLCriticalSection);
begin
  FillChar(Section, SizeOf(Section), 0);
end;

procedure OwnDoneCriticalSection(var Section: TRTLCriticalSection);
begin
  OwnInitCriticalSection(Section);
end;

procedure OwnEnterCriticalSection(var Section: TRTLCriticalSection);
begin
  if Section.Owner <> OwnGetCurrentThreadId then
  begin
    KernelLock(Section.State);
    Section.Owner := OwnGetCurrentThreadId;
  end;
  Inc(Section.Depth);
end;

function OwnTryEnterCriticalSection(var Section: TRTLCriticalSection): LongInt;
begin
  Result := Ord((Section.Owner = OwnGetCurrentThreadId) or KernelTryLock(Section.State));
  if Result <> 0 then
  begin
    Section.Owner := OwnGetCurrentThreadId;
    Inc(Section.Depth);
  end;
end;

procedure OwnLeaveCriticalSection(var Section: TRTLCriticalSection);
begin
  Dec(Section.Depth);
  if Section.Depth = 0 then
  begin
    Section.Owner := 0;
    KernelUnlock(Section.State);
  end;
end;

function OwnBasicEventCreate(Attributes: Pointer; ManualReset, InitialState: Boolean;
  const Name: AnsiString): PEventState;
begin
  Result := GetMem(SizeOf(TEvent));
  PEvent(Result)^.IsSet := Ord(InitialState);
  PEvent(Result)^.StaysSet := ManualReset;
  PEvent(Result)^.Holders := 1;
end;

procedure LetGoOfEvent(Event: PEvent);
begin
  if InterlockedDecrement(Event^.Holders) = 0 then
    FreeMem(Event);
end;

procedure OwnBasicEventDestroy(State: PEventState);
begin
  InterlockedExchange(PEvent(State)^.IsSet, EventAbandoned);
  KernelWake(PEvent(State)^.IsSet, High(LongInt));
  LetGoOfEvent(State);
end;

procedure OwnBasicEventSetEvent(State: PEventState);
begin
  Signal(PEvent(State)^);
end;

procedure OwnBasicEventResetEvent(State: PEventState);
begin
  InterlockedExchange(PEvent(State)^.IsSet, 0);
end;

function OwnBasicEventWaitFor(Timeout: Cardinal; State: PEventState): LongInt;
begin
  InterlockedIncrement(PEvent(State)^.Holders);
  if not Await(PEvent(State)^, Int64(Timeout) or -Int64(Ord(Timeout = High(Cardinal)))) then
    Result := EventTimedOut
  else if PEvent(State)^.IsSet = EventAbandoned then
    Result := EventAbandoned
  else
    Result := EventSignaled;
  LetGoOfEvent(State);
end;

function OwnRTLEventCreate: PRTLEvent;
begin
  Result := OwnBasicEventCreate(nil, False, False, '');
end;

procedure OwnRTLEventDestroy(State: PRTLEvent);
begin
  OwnBasicEventDestroy(State);
end;

procedure OwnRTLEventSetEvent(State: PRTLEvent);
begin
  OwnBasicEventSetEvent(State);
end;

procedure OwnRTLEventResetEvent(State: PRTLEvent);
begin
  OwnBasicEventResetEvent(State);
end;

procedure OwnRTLEventWaitForTimeout(State: PRTLEvent; Timeout: LongInt);
begin
  OwnBasicEventWaitFor(Cardinal(Timeout), State);
end;

procedure OwnRTLEventWaitFor(State: PRTLEvent);
begin
  OwnRTLEventWaitForTimeout(State, Forever);
end;
