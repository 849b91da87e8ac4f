{ TThread. }

  EThread = class(Exception);
  EThreadExternalException = class(EThread);
  EThreadDestroyCalled = class(EThread);
  TThread = class;
  TSynchronizeProcVar = procedure;
  TThreadMethod = procedure of object;
  TThreadPriority = (tpIdle, tpLowest, tpLower, tpNormal, tpHigher, tpHighest, tpTimeCritical);
  TThreadReportStatus = procedure(const Status: string) of object;
  TThreadStatusNotifyEvent = procedure(Sender: TThread; const Status: string) of object;
  TThreadExecuteHandler = TThreadMethod;
  TThreadExecuteStatusHandler = procedure(ReportStatus: TThreadReportStatus) of object;
  TNotifyCallBack = procedure(Sender: TObject; AData: Pointer);
  TThreadStatusNotifyCallBack = procedure(Sender: TThread; AData: Pointer; const Status: string);
  TThreadExecuteCallBack = procedure(AData: Pointer);
  TThreadExecuteStatusCallBack = procedure(AData: Pointer; ReportStatus: TThreadReportStatus);

  TThread = class
  private
    FHandle: TThreadID;
    { Set when the thread may start, and again each time that it may resume. }
    FGate: PRTLEvent;
    FReturnValue: Integer;
    FOnTerminate: TNotifyEvent;
    FFatalException: TObject;
    FTerminated, FFreeOnTerminate, FFinished, FSuspended, FHeldBack, FExternal, FJoined: Boolean;
    procedure CallOnTerminate;
    function GetPriority: TThreadPriority;
    procedure SetPriority(Value: TThreadPriority);
    procedure SetSuspended(Value: Boolean);
    class function OwnThread: TThread; static;
    class function GetCurrentThread: TThread; static;
    class function GetProcessorCount: LongWord; static;
    class function GetIsSingleProcessor: Boolean; static;
  protected
    FThreadID: TThreadID;
    procedure DoTerminate; virtual;
    procedure TerminatedSet; virtual;
    procedure Execute; virtual; abstract;
    procedure Synchronize(AMethod: TThreadMethod);
    procedure Queue(AMethod: TThreadMethod);
    procedure ForceQueue(AMethod: TThreadMethod);
    property ReturnValue: Integer read FReturnValue write FReturnValue;
    property Terminated: Boolean read FTerminated;
  public
    type
      TSystemTimes = record IdleTime, UserTime, KernelTime, NiceTime: QWord end;
  public
    constructor Create(CreateSuspended: Boolean; const StackSize: SizeUInt = DefaultStackSize);
    destructor Destroy; override;
    procedure AfterConstruction; override;
    class function CreateAnonymousThread(AProc: TProcedure): TThread; static;
    class procedure NameThreadForDebugging(const AName: string;
      AThreadID: TThreadID = TThreadID(-1)); static;
    class procedure NameThreadForDebugging(const AName: UnicodeString;
      AThreadID: TThreadID = TThreadID(-1)); static;
    class procedure SetReturnValue(AValue: Integer); static;
    class function CheckTerminated: Boolean; static;
    class procedure Synchronize(AThread: TThread; AMethod: TThreadMethod);
    class procedure Queue(AThread: TThread; AMethod: TThreadMethod); static;
    class procedure ForceQueue(AThread: TThread; AMethod: TThreadMethod); static;
    class procedure RemoveQueuedEvents(AThread: TThread; AMethod: TThreadMethod); static;
    class procedure RemoveQueuedEvents(AMethod: TThreadMethod); static;
    class procedure RemoveQueuedEvents(AThread: TThread); static;
    class procedure SpinWait(AIterations: LongWord); static;
    class procedure Sleep(AMilliseconds: Cardinal); static;
    class procedure Yield; static;
    class procedure GetSystemTimes(out ASystemTimes: TSystemTimes); static;
    class function GetTickCount: LongWord; static;
    class function GetTickCount64: QWord; static;
    class function ExecuteInThread(AMethod: TThreadExecuteHandler;
      AOnTerminate: TNotifyEvent = nil): TThread; static;
    class function ExecuteInThread(AMethod: TThreadExecuteStatusHandler;
      AOnStatus: TThreadStatusNotifyEvent; AOnTerminate: TNotifyEvent = nil): TThread; static;
    class function ExecuteInThread(AMethod: TThreadExecuteCallBack; AData: Pointer = nil;
      AOnTerminate: TNotifyCallBack = nil): TThread; static;
    class function ExecuteInThread(AMethod: TThreadExecuteStatusCallBack;
      AOnStatus: TThreadStatusNotifyCallBack; AData: Pointer = nil;
      AOnTerminate: TNotifyCallBack = nil): TThread; static;
    procedure Start;
    procedure Resume;
    procedure Suspend;
    procedure Terminate;
    function WaitFor: Integer;
    class property CurrentThread: TThread read GetCurrentThread;
    class property ProcessorCount: LongWord read GetProcessorCount;
    class property IsSingleProcessor: Boolean read GetIsSingleProcessor;
    property FreeOnTerminate: Boolean read FFreeOnTerminate write FFreeOnTerminate;
    property Handle: TThreadID read FHandle;
    property ExternalThread: Boolean read FExternal;
    property Priority: TThreadPriority read GetPriority write SetPriority;
    property Suspended: Boolean read FSuspended write SetSuspended;
    property Finished: Boolean read FFinished;
    property ThreadID: TThreadID read FThreadID;
    property OnTerminate: TNotifyEvent read FOnTerminate write FOnTerminate;
    property FatalException: TObject read FFatalException;
  end;
