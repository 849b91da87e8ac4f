{ The attached threads, and stopping them. }

type
  PMutator = ^TMutator;
  TMutator = record
    Next: PMutator;
    IsAttached: Boolean;
    { Valid while the thread is stopped. }
    Stack: TStack;
  end;

  PRequest = ^TRequest;
  TRequest = record
    Action: TAction;
    Context: Pointer;
  end;

procedure KernelLock(var Lock: LongInt); external name 'kernel_lock';
procedure KernelUnlock(var Lock: LongInt); external name 'kernel_unlock';
function KernelWaitForChange(var Word: LongInt; Expected: LongInt; Nanoseconds: Int64): Boolean;
  external name 'kernel_wait_for_change';
procedure KernelWake(var Word: LongInt; Threads: LongInt); external name 'kernel_wake';

threadvar
  ThisThread: TMutator;

var
  { Guards the rest. }
  Lock: LongInt;
  Mutators: PMutator;
  RunningCount: SizeInt;
  IsStopping: Boolean;
  ChangeCount: LongInt;

procedure AwaitChange;
var
  Seen: LongInt;
begin
  Seen := ChangeCount;
  KernelUnlock(Lock);
  KernelWaitForChange(ChangeCount, Seen, -1);
  KernelLock(Lock);
end;

procedure AnnounceChange;
begin
  InterlockedIncrement(ChangeCount);
  KernelWake(ChangeCount, High(LongInt));
end;

procedure UpdatePollRequest;
begin
  Volatile(PollRequested) := IsStopping or IsStressed;
end;

procedure AwaitEndOfStop;
begin
  while IsStopping do
    AwaitChange;
end;

procedure StopRunning;
begin
  Dec(RunningCount);
  if IsStopping and (RunningCount = 0) then
    AnnounceChange;
end;

procedure RequireAttached(IsAttached: Boolean);
begin
  if ThisThread.IsAttached <> IsAttached then
    Error(reThreadError);
end;

procedure AttachThread;
begin
  RequireAttached(False);
  KernelLock(Lock);
  AwaitEndOfStop;
  ThisThread.Next := Mutators;
  ThisThread.IsAttached := True;
  Mutators := @ThisThread;
  Inc(RunningCount);
  KernelUnlock(Lock);
end;

procedure DetachThread;
var
  Link: ^PMutator;
begin
  RequireAttached(True);
  KernelLock(Lock);
  Link := @Mutators;
  while Link^ <> @ThisThread do
    Link := @Link^^.Next;
  Link^ := ThisThread.Next;
  ThisThread.IsAttached := False;
  StopRunning;
  KernelUnlock(Lock);
end;

procedure RunBlocking(Stack: TStack; Request: Pointer);
begin
  KernelLock(Lock);
  ThisThread.Stack := Stack;
  StopRunning;
  KernelUnlock(Lock);
  try
    if Assigned(PRequest(Request)^.Action) then
      PRequest(Request)^.Action(PRequest(Request)^.Context);
  finally
    KernelLock(Lock);
    AwaitEndOfStop;
    Inc(RunningCount);
    KernelUnlock(Lock);
  end;
end;

procedure RunAlone(Stack: TStack; Request: Pointer);
begin
  KernelLock(Lock);
  ThisThread.Stack := Stack;
  StopRunning;
  AwaitEndOfStop;
  IsStopping := True;
  UpdatePollRequest;
  while RunningCount > 0 do
    AwaitChange;
  KernelUnlock(Lock);
  try
    PRequest(Request)^.Action(PRequest(Request)^.Context);
  finally
    KernelLock(Lock);
    IsStopping := False;
    UpdatePollRequest;
    Inc(RunningCount);
    AnnounceChange;
    KernelUnlock(Lock);
  end;
end;

procedure AtSafepoint(Run: TSafepointAction; Action: TAction; Context: Pointer);
var
  Request: TRequest;
begin
  RequireAttached(True);
  Request.Action := Action;
  Request.Context := Context;
  Safepoint(Run, @Request);
end;

procedure Blocking(Action: TAction; Context: Pointer);
begin
  AtSafepoint(@RunBlocking, Action, Context);
end;

procedure StopTheWorld(Action: TAction; Context: Pointer);
begin
  AtSafepoint(@RunAlone, Action, Context);
end;

procedure AwaitThread(Thread: Pointer);
begin
  WaitForThreadTerminate(TThreadID(Thread), 0);
end;

procedure JoinThread(Thread: TThreadID);
begin
  Blocking(@AwaitThread, Pointer(Thread));
end;
