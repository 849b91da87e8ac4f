{ TThread, and the queue of calls that other threads ask the main one to make. }

type
  PQueuedCall = ^TQueuedCall;
  TQueuedCall = record
    Next: PQueuedCall;
    Method: TThreadMethod;
    Thread: TThread;
    { Nil if nobody waits, and then the call belongs to the queue. }
    Done: PRTLEvent;
    Raised: TObject;
  end;

  { Stands for a thread that TThread did not start. }
  TExternalThread = class(TThread)
  private
    FNext: TExternalThread;
  protected
    procedure Execute; override;
  public
    constructor Create;
  end;

  { Runs whichever kind of routine it was given, and then frees itself. }
  TRoutineThread = class(TThread)
  private
    FRoutine: TProcedure;
    FMethod: TThreadExecuteHandler;
    FStatusMethod: TThreadExecuteStatusHandler;
    FCallback: TThreadExecuteCallBack;
    FStatusCallback: TThreadExecuteStatusCallBack;
    FOnStatus: TThreadStatusNotifyEvent;
    FOnStatusCallback: TThreadStatusNotifyCallBack;
    FOnEndCallback: TNotifyCallBack;
    FData: Pointer;
    FStatus: string;
    procedure Report(const Status: string);
    procedure ShowStatus;
    procedure ShowEnd(Sender: TObject);
  protected
    procedure Execute; override;
  public
    constructor Create(AData: Pointer; AOnEnd: TNotifyCallBack);
  end;

var
  { Guards the variables below it. All zeroes is an unlocked section. }
  QueueLock: TRTLCriticalSection;
  FirstCall, LastCall: PQueuedCall;
  ExternalThreads: TExternalThread;
  MainWakeUp: PRTLEvent;
  ReleaseThreads: TProcedure;
  { The threads that are past Execute and have yet to free themselves. }
  LeavingThreads: LongInt;

threadvar
  RunningThread: TThread;

function TakeCall: PQueuedCall;
begin
  EnterCriticalSection(QueueLock);
  Result := FirstCall;
  if Result <> nil then
    FirstCall := Result^.Next;
  LeaveCriticalSection(QueueLock);
end;

{ They still use the queue, and nobody can join them. One that waits for the main thread, or hangs, is left behind. }
procedure AwaitLeavingThreads;
const
  PatienceInMilliseconds = 1000;
var
  Waited: Integer;
begin
  for Waited := 1 to PatienceInMilliseconds do
  begin
    TThread.RemoveQueuedEvents(nil, nil);
    if (InterlockedExchangeAdd(LeavingThreads, 0) = 0) or (FirstCall <> nil) then
      Exit;
    Sleep(1);
  end;
end;

procedure ReleaseThreadState;
var
  Thread: TExternalThread;
begin
  AwaitLeavingThreads;
  while ExternalThreads <> nil do
  begin
    Thread := ExternalThreads;
    ExternalThreads := Thread.FNext;
    Thread.Free;
  end;
  if MainWakeUp <> nil then
    RTLEventDestroy(MainWakeUp);
  MainWakeUp := nil;
end;

function WakeUpEvent: PRTLEvent;
begin
  EnterCriticalSection(QueueLock);
  if MainWakeUp = nil then
    MainWakeUp := RTLEventCreate;
  ReleaseThreads := @ReleaseThreadState;
  Result := MainWakeUp;
  LeaveCriticalSection(QueueLock);
end;

function InMainThread: Boolean;
begin
  Result := GetCurrentThreadId = MainThreadID;
end;

procedure PostCall(Call: PQueuedCall; Thread: TThread; Method: TThreadMethod; Done: PRTLEvent);
begin
  Call^ := Default(TQueuedCall);
  Call^.Method := Method;
  Call^.Thread := Thread;
  Call^.Done := Done;
  EnterCriticalSection(QueueLock);
  if FirstCall = nil then
    FirstCall := Call
  else
    LastCall^.Next := Call;
  LastCall := Call;
  LeaveCriticalSection(QueueLock);
  RTLEventSetEvent(WakeUpEvent);
  if Assigned(WakeMainThread) then
    WakeMainThread(Thread);
end;

function CheckSynchronize(Timeout: LongInt): Boolean;
var
  Call: PQueuedCall;
  Method: TThreadMethod;
begin
  if not InMainThread then
    raise EThread.CreateFmt(SCheckSynchronizeError, [GetCurrentThreadId]);
  if Timeout > 0 then
    RTLEventWaitFor(WakeUpEvent, Timeout)
  else
    RTLEventResetEvent(WakeUpEvent);
  Call := TakeCall;
  Result := Call <> nil;
  while Call <> nil do
  begin
    Method := Call^.Method;
    if Call^.Done = nil then
    begin
      Dispose(Call);
      Method();
    end
    else
    begin
      try
        Method();
      except
        Call^.Raised := TObject(AcquireExceptionObject);
      end;
      RTLEventSetEvent(Call^.Done);
    end;
    Call := TakeCall;
  end;
end;

function RunThread(Parameter: Pointer): PtrInt;
var
  Thread: TThread absolute Parameter;
  FreesItself: Boolean;
begin
  RunningThread := Thread;
  RTLEventWaitFor(Thread.FGate);
  try
    if not Thread.FTerminated then
      Thread.Execute;
  except
    Thread.FFatalException := TObject(AcquireExceptionObject);
  end;
  Result := Thread.FReturnValue;
  FreesItself := Thread.FFreeOnTerminate;
  if FreesItself then
    InterlockedIncrement(LeavingThreads);
  Thread.DoTerminate;
  Thread.FFinished := True;
  RTLEventSetEvent(WakeUpEvent);
  if FreesItself then
  begin
    Thread.Free;
    InterlockedDecrement(LeavingThreads);
  end;
end;

{ The thread waits until the last constructor has finished. }
constructor TThread.Create(CreateSuspended: Boolean; const StackSize: SizeUInt);
begin
  FGate := RTLEventCreate;
  FSuspended := CreateSuspended;
  FHeldBack := CreateSuspended;
  FHandle := BeginThread(@RunThread, Self, FThreadID, StackSize);
  if FHandle = 0 then
    raise EThread.CreateFmt(SThreadCreateError, [SOutOfResources]);
end;

procedure TThread.AfterConstruction;
begin
  if not FHeldBack and not FExternal then
    RTLEventSetEvent(FGate);
end;

destructor TThread.Destroy;
begin
  if (FHandle <> 0) and not FExternal then
  begin
    if FThreadID <> GetCurrentThreadId then
    begin
      FFreeOnTerminate := False;
      if not FFinished then
        Terminate;
      RTLEventSetEvent(FGate);
      WaitFor;
    end;
    CloseThread(FHandle);
  end;
  RemoveQueuedEvents(Self);
  if FGate <> nil then
    RTLEventDestroy(FGate);
  FFatalException.Free;
end;

procedure TThread.CallOnTerminate;
begin
  FOnTerminate(Self);
end;

procedure TThread.DoTerminate;
begin
  if Assigned(FOnTerminate) then
    Synchronize(@CallOnTerminate);
end;

procedure TThread.TerminatedSet;
begin
end;

function TThread.GetPriority: TThreadPriority;
const
  Limits: array[TThreadPriority] of LongInt = (-15, -2, -1, 0, 1, 2, 15);
begin
  Result := tpIdle;
  while (Result < tpTimeCritical) and (Limits[Result] < ThreadGetPriority(FHandle)) do
    Inc(Result);
end;

procedure TThread.SetPriority(Value: TThreadPriority);
begin
  if Value in [tpIdle, tpTimeCritical] then
    ThreadSetPriority(FHandle, 5 * (Ord(Value) - 3))
  else
    ThreadSetPriority(FHandle, Ord(Value) - 3);
end;

procedure TThread.SetSuspended(Value: Boolean);
begin
  if Value = FSuspended then
    Exit;
  if Value then
    Suspend
  else
    Resume;
end;

procedure TThread.Start;
begin
  Resume;
end;

procedure TThread.Resume;
begin
  if not FSuspended then
    Exit;
  FSuspended := False;
  RTLEventSetEvent(FGate);
end;

procedure TThread.Suspend;
begin
  if FExternal or (FThreadID <> GetCurrentThreadId) then
    raise EThread.Create('Suspending one thread from inside another one is unsupported ' +
      '(because it is unsafe and deadlock prone) by *nix and posix operating systems');
  FSuspended := True;
  RTLEventWaitFor(FGate);
end;

procedure TThread.Terminate;
begin
  FTerminated := True;
  TerminatedSet;
end;

function TThread.WaitFor: Integer;
begin
  if FExternal then
    raise EThreadExternalException.Create(SThreadExternal);
  if InMainThread then
    while not FFinished do
      CheckSynchronize(100);
  if not FJoined then
    WaitForThreadTerminate(FHandle, 0);
  FJoined := True;
  Result := FReturnValue;
end;

procedure TThread.Synchronize(AMethod: TThreadMethod);
begin
  Synchronize(Self, AMethod);
end;

class procedure TThread.Synchronize(AThread: TThread; AMethod: TThreadMethod);
var
  Call: TQueuedCall;
begin
  if InMainThread then
  begin
    AMethod();
    Exit;
  end;
  PostCall(@Call, AThread, AMethod, RTLEventCreate);
  RTLEventWaitFor(Call.Done);
  RTLEventDestroy(Call.Done);
  if Call.Raised <> nil then
    raise Call.Raised;
end;

procedure TThread.Queue(AMethod: TThreadMethod);
begin
  Queue(Self, AMethod);
end;

class procedure TThread.Queue(AThread: TThread; AMethod: TThreadMethod);
begin
  if InMainThread then
    AMethod()
  else
    ForceQueue(AThread, AMethod);
end;

procedure TThread.ForceQueue(AMethod: TThreadMethod);
begin
  ForceQueue(Self, AMethod);
end;

class procedure TThread.ForceQueue(AThread: TThread; AMethod: TThreadMethod);
begin
  PostCall(GetMem(SizeOf(TQueuedCall)), AThread, AMethod, nil);
end;

{ Nil matches any thread, or any method. }
class procedure TThread.RemoveQueuedEvents(AThread: TThread; AMethod: TThreadMethod);
var
  Link: ^PQueuedCall;
  Call: PQueuedCall;
begin
  EnterCriticalSection(QueueLock);
  Link := @FirstCall;
  while Link^ <> nil do
  begin
    Call := Link^;
    if (Call^.Done = nil) and ((AThread = nil) or (Call^.Thread = AThread)) and
      (not Assigned(AMethod) or CompareMem(@TMethod(AMethod), @TMethod(Call^.Method),
      SizeOf(TMethod))) then
    begin
      Link^ := Call^.Next;
      Dispose(Call);
    end
    else
    begin
      LastCall := Call;
      Link := @Call^.Next;
    end;
  end;
  LeaveCriticalSection(QueueLock);
end;

class procedure TThread.RemoveQueuedEvents(AMethod: TThreadMethod);
begin
  RemoveQueuedEvents(nil, AMethod);
end;

class procedure TThread.RemoveQueuedEvents(AThread: TThread);
begin
  RemoveQueuedEvents(AThread, nil);
end;

class function TThread.GetCurrentThread: TThread;
begin
  if RunningThread = nil then
    RunningThread := TExternalThread.Create;
  Result := RunningThread;
end;

class function TThread.OwnThread: TThread;
begin
  Result := RunningThread;
  if Result = nil then
    raise EThreadExternalException.Create(SThreadExternal);
end;

class procedure TThread.SetReturnValue(AValue: Integer);
begin
  OwnThread.FReturnValue := AValue;
end;

class function TThread.CheckTerminated: Boolean;
begin
  Result := OwnThread.FTerminated;
end;

class function TThread.GetProcessorCount: LongWord;
begin
  Result := GetCPUCount;
end;

class function TThread.GetIsSingleProcessor: Boolean;
begin
  Result := GetCPUCount <= 1;
end;

{ As with fpc 3.2.2 on Linux, the name goes nowhere. }
class procedure TThread.NameThreadForDebugging(const AName: string; AThreadID: TThreadID);
begin
end;

class procedure TThread.NameThreadForDebugging(const AName: UnicodeString; AThreadID: TThreadID);
begin
end;

class procedure TThread.SpinWait(AIterations: LongWord);
var
  Turn: LongWord;
begin
  for Turn := 1 to AIterations do
    ReadBarrier;
end;

class procedure TThread.Sleep(AMilliseconds: Cardinal);
begin
  SysUtils.Sleep(AMilliseconds);
end;

class procedure TThread.Yield;
begin
  ThreadSwitch;
end;

class function TThread.GetTickCount: LongWord;
begin
  Result := SysUtils.GetTickCount;
end;

class function TThread.GetTickCount64: QWord;
begin
  Result := SysUtils.GetTickCount64;
end;

class procedure TThread.GetSystemTimes(out ASystemTimes: TSystemTimes);
var
  Statistics: Text;
  Heading: string[3];
begin
  ASystemTimes := Default(TSystemTimes);
  Assign(Statistics, '/proc/stat');
  Reset(Statistics);
  with ASystemTimes do
    Read(Statistics, Heading, UserTime, NiceTime, KernelTime, IdleTime);
  Close(Statistics);
end;

class function TThread.CreateAnonymousThread(AProc: TProcedure): TThread;
begin
  Result := TRoutineThread.Create(nil, nil);
  TRoutineThread(Result).FRoutine := AProc;
end;

class function TThread.ExecuteInThread(AMethod: TThreadExecuteHandler;
  AOnTerminate: TNotifyEvent): TThread;
begin
  Result := TRoutineThread.Create(nil, nil);
  TRoutineThread(Result).FMethod := AMethod;
  Result.OnTerminate := AOnTerminate;
  Result.Start;
end;

class function TThread.ExecuteInThread(AMethod: TThreadExecuteStatusHandler;
  AOnStatus: TThreadStatusNotifyEvent; AOnTerminate: TNotifyEvent): TThread;
begin
  Result := TRoutineThread.Create(nil, nil);
  TRoutineThread(Result).FStatusMethod := AMethod;
  TRoutineThread(Result).FOnStatus := AOnStatus;
  Result.OnTerminate := AOnTerminate;
  Result.Start;
end;

class function TThread.ExecuteInThread(AMethod: TThreadExecuteCallBack; AData: Pointer;
  AOnTerminate: TNotifyCallBack): TThread;
begin
  Result := TRoutineThread.Create(AData, AOnTerminate);
  TRoutineThread(Result).FCallback := AMethod;
  Result.Start;
end;

class function TThread.ExecuteInThread(AMethod: TThreadExecuteStatusCallBack;
  AOnStatus: TThreadStatusNotifyCallBack; AData: Pointer; AOnTerminate: TNotifyCallBack): TThread;
begin
  Result := TRoutineThread.Create(AData, AOnTerminate);
  TRoutineThread(Result).FStatusCallback := AMethod;
  TRoutineThread(Result).FOnStatusCallback := AOnStatus;
  Result.Start;
end;

constructor TExternalThread.Create;
begin
  FExternal := True;
  FThreadID := GetCurrentThreadId;
  FHandle := FThreadID;
  EnterCriticalSection(QueueLock);
  FNext := ExternalThreads;
  ExternalThreads := Self;
  ReleaseThreads := @ReleaseThreadState;
  LeaveCriticalSection(QueueLock);
end;

procedure TExternalThread.Execute;
begin
end;

constructor TRoutineThread.Create(AData: Pointer; AOnEnd: TNotifyCallBack);
begin
  inherited Create(True);
  FreeOnTerminate := True;
  FData := AData;
  FOnEndCallback := AOnEnd;
  if Assigned(AOnEnd) then
    OnTerminate := @ShowEnd;
end;

procedure TRoutineThread.Execute;
begin
  if Assigned(FRoutine) then
    FRoutine()
  else if Assigned(FMethod) then
    FMethod()
  else if Assigned(FStatusMethod) then
    FStatusMethod(@Report)
  else if Assigned(FCallback) then
    FCallback(FData)
  else
    FStatusCallback(FData, @Report);
end;

procedure TRoutineThread.Report(const Status: string);
begin
  if Status = FStatus then
    Exit;
  FStatus := Status;
  if Assigned(FOnStatus) or Assigned(FOnStatusCallback) then
    Synchronize(@ShowStatus);
end;

procedure TRoutineThread.ShowStatus;
begin
  if Assigned(FOnStatus) then
    FOnStatus(Self, FStatus)
  else
    FOnStatusCallback(Self, FData, FStatus);
end;

procedure TRoutineThread.ShowEnd(Sender: TObject);
begin
  FOnEndCallback(Sender, FData);
end;
