{ The interface to threads, critical sections and events, and the manager that can replace them. }

type
  TThreadFunc = function(Parameter: Pointer): PtrInt;
  PRTLCriticalSection = ^TRTLCriticalSection;
  TRTLCriticalSection = record
    State, Depth: LongInt;
    Owner: TThreadID;
    Reserved: array[0..2] of PtrUInt;
  end;
  PEventState = Pointer;
  PRTLEvent = type Pointer;

  TRTLMethod = procedure of object;

  TBeginThreadHandler = function(Attributes: Pointer; StackSize: SizeUInt; ThreadFunction: TThreadFunc;
    Parameter: Pointer; CreationFlags: DWord; var ThreadId: TThreadID): TThreadID;
  TEndThreadHandler = procedure(ExitCode: DWord);
  TThreadHandler = function(Thread: TThreadID): DWord;
  TThreadSwitchHandler = procedure;
  TWaitForThreadTerminateHandler = function(Thread: TThreadID; TimeoutMs: LongInt): DWord;
  TThreadSetPriorityHandler = function(Thread: TThreadID; Priority: LongInt): Boolean;
  TThreadGetPriorityHandler = function(Thread: TThreadID): LongInt;
  TGetCurrentThreadIdHandler = function: TThreadID;
  TThreadSetThreadDebugNameHandlerA = procedure(Thread: TThreadID; const Name: AnsiString);
  TThreadSetThreadDebugNameHandlerU = procedure(Thread: TThreadID; const Name: UnicodeString);
  TCriticalSectionHandler = procedure(var Section);
  TCriticalSectionHandlerTryEnter = function(var Section): LongInt;
  TInitThreadVarHandler = procedure(var Offset: DWord; Size: DWord);
  TRelocateThreadVarHandler = function(Offset: DWord): Pointer;
  TAllocateThreadVarsHandler = procedure;
  TReleaseThreadVarsHandler = procedure;
  TBasicEventCreateHandler = function(Attributes: Pointer; ManualReset, InitialState: Boolean;
    const Name: AnsiString): PEventState;
  TBasicEventHandler = procedure(State: PEventState);
  TBasicEventWaitForHandler = function(Timeout: Cardinal; State: PEventState): LongInt;
  TRTLCreateEventHandler = function: PRTLEvent;
  TRTLEventHandler = procedure(State: PRTLEvent);
  TRTLEventHandlerTimeout = procedure(State: PRTLEvent; Timeout: LongInt);

  TThreadManager = record
    InitManager, DoneManager: function: Boolean;
    BeginThread: TBeginThreadHandler;
    EndThread: TEndThreadHandler;
    SuspendThread, ResumeThread, KillThread, CloseThread: TThreadHandler;
    ThreadSwitch: TThreadSwitchHandler;
    WaitForThreadTerminate: TWaitForThreadTerminateHandler;
    ThreadSetPriority: TThreadSetPriorityHandler;
    ThreadGetPriority: TThreadGetPriorityHandler;
    GetCurrentThreadId: TGetCurrentThreadIdHandler;
    SetThreadDebugNameA: TThreadSetThreadDebugNameHandlerA;
    SetThreadDebugNameU: TThreadSetThreadDebugNameHandlerU;
    InitCriticalSection, DoneCriticalSection, EnterCriticalSection: TCriticalSectionHandler;
    TryEnterCriticalSection: TCriticalSectionHandlerTryEnter;
    LeaveCriticalSection: TCriticalSectionHandler;
    { These four are never called: every thread has its variables from the start. }
    InitThreadVar: TInitThreadVarHandler;
    RelocateThreadVar: TRelocateThreadVarHandler;
    AllocateThreadVars: TAllocateThreadVarsHandler;
    ReleaseThreadVars: TReleaseThreadVarsHandler;
    BasicEventCreate: TBasicEventCreateHandler;
    BasicEventDestroy, BasicEventResetEvent, BasicEventSetEvent: TBasicEventHandler;
    BasicEventWaitFor: TBasicEventWaitForHandler;
    RTLEventCreate: TRTLCreateEventHandler;
    RTLEventDestroy, RTLEventSetEvent, RTLEventResetEvent, RTLEventWaitFor: TRTLEventHandler;
    RTLEventWaitForTimeout: TRTLEventHandlerTimeout;
  end;

function GetThreadManager(var Manager: TThreadManager): Boolean;
function SetThreadManager(const New: TThreadManager): Boolean;
function SetThreadManager(const New: TThreadManager; var Old: TThreadManager): Boolean;
{ For a thread that something other than BeginThread has started. }
procedure InitThread(StackSize: SizeUInt);
procedure DoneThread;
procedure SetThreadDebugName(Thread: TThreadID; const Name: AnsiString);
procedure SetThreadDebugName(Thread: TThreadID; const Name: UnicodeString);
function GetCurrentThreadId: TThreadID;
function GetThreadID: TThreadID;
function ThreadID: TThreadID;
function GetCPUCount: LongWord;
function CPUCount: LongWord;
procedure FlushThread;
procedure EndThread(ExitCode: DWord = 0);
function BeginThread(Attributes: Pointer; StackSize: SizeUInt; ThreadFunction: TThreadFunc;
  Parameter: Pointer; CreationFlags: DWord; var ThreadId: TThreadID): TThreadID;
function BeginThread(ThreadFunction: TThreadFunc; Parameter: Pointer; var ThreadId: TThreadID;
  StackSize: SizeUInt = DefaultStackSize): TThreadID;
function BeginThread(ThreadFunction: TThreadFunc; Parameter: Pointer = nil): TThreadID;
function WaitForThreadTerminate(Thread: TThreadID; TimeoutMs: LongInt): DWord;
function CloseThread(Thread: TThreadID): DWord;
function SuspendThread(Thread: TThreadID): DWord;
function ResumeThread(Thread: TThreadID): DWord;
function KillThread(Thread: TThreadID): DWord;
function ThreadSetPriority(Thread: TThreadID; Priority: LongInt): Boolean;
function ThreadGetPriority(Thread: TThreadID): LongInt;
procedure InitCriticalSection(var Section: TRTLCriticalSection);
procedure DoneCriticalSection(var Section: TRTLCriticalSection);
procedure EnterCriticalSection(var Section: TRTLCriticalSection);
function TryEnterCriticalSection(var Section: TRTLCriticalSection): LongInt;
procedure LeaveCriticalSection(var Section: TRTLCriticalSection);
function BasicEventCreate(Attributes: Pointer; ManualReset, InitialState: Boolean;
  const Name: AnsiString): PEventState;
procedure BasicEventDestroy(State: PEventState);
procedure BasicEventSetEvent(State: PEventState);
procedure BasicEventResetEvent(State: PEventState);
function BasicEventWaitFor(Timeout: Cardinal; State: PEventState): LongInt;
function RTLEventCreate: PRTLEvent;
procedure RTLEventDestroy(State: PRTLEvent);
procedure RTLEventSetEvent(State: PRTLEvent);
procedure RTLEventResetEvent(State: PRTLEvent);
procedure RTLEventWaitFor(State: PRTLEvent; Timeout: LongInt);
procedure RTLEventWaitFor(State: PRTLEvent);
procedure ThreadSwitch;
