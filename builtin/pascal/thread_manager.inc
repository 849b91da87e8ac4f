{ Sends each thread operation to the manager that the program has set, or else straight to
  System's own, so that a program pays only for the operations that it uses. }

var
  Threads: TThreadManager;

function GetThreadManager(var Manager: TThreadManager): Boolean;
begin
  Result := True;
  Manager := Threads;
  if Assigned(Manager.BeginThread) then
    Exit;
  Manager.BeginThread := @OwnBeginThread;
  Manager.EndThread := @OwnEndThread;
  Manager.SuspendThread := @CannotControlThread;
  Manager.ResumeThread := @CannotControlThread;
  Manager.KillThread := @CannotControlThread;
  Manager.CloseThread := @OwnCloseThread;
  Manager.ThreadSwitch := @KernelYield;
  Manager.WaitForThreadTerminate := @OwnWaitForThreadTerminate;
  Manager.ThreadSetPriority := @OwnThreadSetPriority;
  Manager.ThreadGetPriority := @OwnThreadGetPriority;
  Manager.GetCurrentThreadId := @OwnGetCurrentThreadId;
  CodePointer(Manager.InitCriticalSection) := @OwnInitCriticalSection;
  CodePointer(Manager.DoneCriticalSection) := @OwnDoneCriticalSection;
  CodePointer(Manager.EnterCriticalSection) := @OwnEnterCriticalSection;
  CodePointer(Manager.TryEnterCriticalSection) := @OwnTryEnterCriticalSection;
  CodePointer(Manager.LeaveCriticalSection) := @OwnLeaveCriticalSection;
  Manager.BasicEventCreate := @OwnBasicEventCreate;
  Manager.BasicEventDestroy := @OwnBasicEventDestroy;
  Manager.BasicEventResetEvent := @OwnBasicEventResetEvent;
  Manager.BasicEventSetEvent := @OwnBasicEventSetEvent;
  Manager.BasicEventWaitFor := @OwnBasicEventWaitFor;
  Manager.RTLEventCreate := @OwnRTLEventCreate;
  Manager.RTLEventDestroy := @OwnRTLEventDestroy;
  Manager.RTLEventSetEvent := @OwnRTLEventSetEvent;
  Manager.RTLEventResetEvent := @OwnRTLEventResetEvent;
  Manager.RTLEventWaitFor := @OwnRTLEventWaitFor;
  Manager.RTLEventWaitForTimeout := @OwnRTLEventWaitForTimeout;
end;

function SetThreadManager(const New: TThreadManager): Boolean;
begin
  if Assigned(Threads.DoneManager) and not Threads.DoneManager() then
    Exit(False);
  Threads := New;
  Result := not Assigned(Threads.InitManager) or Threads.InitManager();
end;

function SetThreadManager(const New: TThreadManager; var Old: TThreadManager): Boolean;
begin
  Result := GetThreadManager(Old) and SetThreadManager(New);
end;

procedure SetThreadDebugName(Thread: TThreadID; const Name: AnsiString);
begin
  if Assigned(Threads.SetThreadDebugNameA) then
    Threads.SetThreadDebugNameA(Thread, Name);
end;

procedure SetThreadDebugName(Thread: TThreadID; const Name: UnicodeString);
begin
  if Assigned(Threads.SetThreadDebugNameU) then
    Threads.SetThreadDebugNameU(Thread, Name);
end;

function BeginThread(Attributes: Pointer; StackSize: SizeUInt; ThreadFunction: TThreadFunc;
  Parameter: Pointer; CreationFlags: DWord; var ThreadId: TThreadID): TThreadID;
begin
  if Assigned(Threads.BeginThread) then
    Result := Threads.BeginThread(Attributes, StackSize, ThreadFunction, Parameter, CreationFlags, ThreadId)
  else
    Result := OwnBeginThread(Attributes, StackSize, ThreadFunction, Parameter, CreationFlags, ThreadId);
end;

procedure EndThread(ExitCode: DWord);
begin
  if Assigned(Threads.EndThread) then
    Threads.EndThread(ExitCode)
  else
    OwnEndThread(ExitCode);
end;

function SuspendThread(Thread: TThreadID): DWord;
begin
  if Assigned(Threads.SuspendThread) then
    Result := Threads.SuspendThread(Thread)
  else
    Result := CannotControlThread(Thread);
end;

function ResumeThread(Thread: TThreadID): DWord;
begin
  if Assigned(Threads.ResumeThread) then
    Result := Threads.ResumeThread(Thread)
  else
    Result := CannotControlThread(Thread);
end;

function KillThread(Thread: TThreadID): DWord;
begin
  if Assigned(Threads.KillThread) then
    Result := Threads.KillThread(Thread)
  else
    Result := CannotControlThread(Thread);
end;

function CloseThread(Thread: TThreadID): DWord;
begin
  if Assigned(Threads.CloseThread) then
    Result := Threads.CloseThread(Thread)
  else
    Result := OwnCloseThread(Thread);
end;

procedure ThreadSwitch;
begin
  if Assigned(Threads.ThreadSwitch) then
    Threads.ThreadSwitch()
  else
    KernelYield;
end;

function WaitForThreadTerminate(Thread: TThreadID; TimeoutMs: LongInt): DWord;
begin
  if Assigned(Threads.WaitForThreadTerminate) then
    Result := Threads.WaitForThreadTerminate(Thread, TimeoutMs)
  else
    Result := OwnWaitForThreadTerminate(Thread, TimeoutMs);
end;

function ThreadSetPriority(Thread: TThreadID; Priority: LongInt): Boolean;
begin
  if Assigned(Threads.ThreadSetPriority) then
    Result := Threads.ThreadSetPriority(Thread, Priority)
  else
    Result := OwnThreadSetPriority(Thread, Priority);
end;

function ThreadGetPriority(Thread: TThreadID): LongInt;
begin
  if Assigned(Threads.ThreadGetPriority) then
    Result := Threads.ThreadGetPriority(Thread)
  else
    Result := OwnThreadGetPriority(Thread);
end;

function GetCurrentThreadId: TThreadID;
begin
  if Assigned(Threads.GetCurrentThreadId) then
    Result := Threads.GetCurrentThreadId()
  else
    Result := OwnGetCurrentThreadId;
end;

procedure InitCriticalSection(var Section: TRTLCriticalSection);
begin
  if Assigned(Threads.InitCriticalSection) then
    Threads.InitCriticalSection(Section)
  else
    OwnInitCriticalSection(Section);
end;

procedure DoneCriticalSection(var Section: TRTLCriticalSection);
begin
  if Assigned(Threads.DoneCriticalSection) then
    Threads.DoneCriticalSection(Section)
  else
    OwnDoneCriticalSection(Section);
end;

procedure EnterCriticalSection(var Section: TRTLCriticalSection);
begin
  if Assigned(Threads.EnterCriticalSection) then
    Threads.EnterCriticalSection(Section)
  else
    OwnEnterCriticalSection(Section);
end;

function TryEnterCriticalSection(var Section: TRTLCriticalSection): LongInt;
begin
  if Assigned(Threads.TryEnterCriticalSection) then
    Result := Threads.TryEnterCriticalSection(Section)
  else
    Result := OwnTryEnterCriticalSection(Section);
end;

procedure LeaveCriticalSection(var Section: TRTLCriticalSection);
begin
  if Assigned(Threads.LeaveCriticalSection) then
    Threads.LeaveCriticalSection(Section)
  else
    OwnLeaveCriticalSection(Section);
end;

function BasicEventCreate(Attributes: Pointer; ManualReset, InitialState: Boolean;
  const Name: AnsiString): PEventState;
begin
  if Assigned(Threads.BasicEventCreate) then
    Result := Threads.BasicEventCreate(Attributes, ManualReset, InitialState, Name)
  else
    Result := OwnBasicEventCreate(Attributes, ManualReset, InitialState, Name);
end;

procedure BasicEventDestroy(State: PEventState);
begin
  if Assigned(Threads.BasicEventDestroy) then
    Threads.BasicEventDestroy(State)
  else
    OwnBasicEventDestroy(State);
end;

procedure BasicEventResetEvent(State: PEventState);
begin
  if Assigned(Threads.BasicEventResetEvent) then
    Threads.BasicEventResetEvent(State)
  else
    OwnBasicEventResetEvent(State);
end;

procedure BasicEventSetEvent(State: PEventState);
begin
  if Assigned(Threads.BasicEventSetEvent) then
    Threads.BasicEventSetEvent(State)
  else
    OwnBasicEventSetEvent(State);
end;

function BasicEventWaitFor(Timeout: Cardinal; State: PEventState): LongInt;
begin
  if Assigned(Threads.BasicEventWaitFor) then
    Result := Threads.BasicEventWaitFor(Timeout, State)
  else
    Result := OwnBasicEventWaitFor(Timeout, State);
end;

function RTLEventCreate: PRTLEvent;
begin
  if Assigned(Threads.RTLEventCreate) then
    Result := Threads.RTLEventCreate()
  else
    Result := OwnRTLEventCreate;
end;

procedure RTLEventDestroy(State: PRTLEvent);
begin
  if Assigned(Threads.RTLEventDestroy) then
    Threads.RTLEventDestroy(State)
  else
    OwnRTLEventDestroy(State);
end;

procedure RTLEventSetEvent(State: PRTLEvent);
begin
  if Assigned(Threads.RTLEventSetEvent) then
    Threads.RTLEventSetEvent(State)
  else
    OwnRTLEventSetEvent(State);
end;

procedure RTLEventResetEvent(State: PRTLEvent);
begin
  if Assigned(Threads.RTLEventResetEvent) then
    Threads.RTLEventResetEvent(State)
  else
    OwnRTLEventResetEvent(State);
end;

procedure RTLEventWaitFor(State: PRTLEvent; Timeout: LongInt);
begin
  if Assigned(Threads.RTLEventWaitForTimeout) then
    Threads.RTLEventWaitForTimeout(State, Timeout)
  else
    OwnRTLEventWaitForTimeout(State, Timeout);
end;

procedure RTLEventWaitFor(State: PRTLEvent);
begin
  if Assigned(Threads.RTLEventWaitFor) then
    Threads.RTLEventWaitFor(State)
  else
    OwnRTLEventWaitFor(State);
end;

function GetThreadID: TThreadID;
begin
  Result := GetCurrentThreadId;
end;

function ThreadID: TThreadID;
begin
  Result := GetCurrentThreadId;
end;

function BeginThread(ThreadFunction: TThreadFunc; Parameter: Pointer; var ThreadId: TThreadID;
  StackSize: SizeUInt): TThreadID;
begin
  Result := BeginThread(nil, StackSize, ThreadFunction, Parameter, 0, ThreadId);
end;

function BeginThread(ThreadFunction: TThreadFunc; Parameter: Pointer): TThreadID;
var
  Id: TThreadID;
begin
  Result := BeginThread(ThreadFunction, Parameter, Id);
end;
