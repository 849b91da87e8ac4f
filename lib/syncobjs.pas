{ Critical sections and events as objects. }
unit SyncObjs;

{$mode objfpc}{$H+}

interface

uses
  SysUtils;

const
  INFINITE = Cardinal(-1);

type
  PSecurityAttributes = Pointer;
  TEventHandle = Pointer;
  TWaitResult = (wrSignaled, wrTimeout, wrAbandoned, wrError);
  ESyncObjectException = class(Exception);
  ELockException = class(ESyncObjectException);
  ELockRecursionException = class(ESyncObjectException);

  TSynchroObject = class(TObject)
    procedure Acquire; virtual;
    procedure Release; virtual;
  end;

  TCriticalSection = class(TSynchroObject)
  private
    FSection: TRTLCriticalSection;
  public
    constructor Create;
    destructor Destroy; override;
    procedure Acquire; override;
    procedure Release; override;
    procedure Enter;
    function TryEnter: Boolean;
    procedure Leave;
  end;

  THandleObject = class(TSynchroObject)
  protected
    FHandle: TEventHandle;
    FLastError: Integer;
  public
    property Handle: TEventHandle read FHandle;
    property LastError: Integer read FLastError;
  end;

  TEventObject = class(THandleObject)
  private
    FManualReset: Boolean;
  public
    constructor Create(EventAttributes: PSecurityAttributes; AManualReset, InitialState: Boolean;
      const Name: string);
    destructor Destroy; override;
    procedure ResetEvent;
    procedure SetEvent;
    function WaitFor(Timeout: Cardinal): TWaitResult;
    property ManualReset: Boolean read FManualReset;
  end;
  TEvent = TEventObject;

  TSimpleEvent = class(TEventObject)
    constructor Create;
  end;

implementation

procedure TSynchroObject.Acquire;
begin
end;

procedure TSynchroObject.Release;
begin
end;

constructor TCriticalSection.Create;
begin
  InitCriticalSection(FSection);
end;

destructor TCriticalSection.Destroy;
begin
  DoneCriticalSection(FSection);
end;

procedure TCriticalSection.Acquire;
begin
  EnterCriticalSection(FSection);
end;

procedure TCriticalSection.Release;
begin
  LeaveCriticalSection(FSection);
end;

procedure TCriticalSection.Enter;
begin
  Acquire;
end;

function TCriticalSection.TryEnter: Boolean;
begin
  Result := TryEnterCriticalSection(FSection) <> 0;
end;

procedure TCriticalSection.Leave;
begin
  Release;
end;

constructor TEventObject.Create(EventAttributes: PSecurityAttributes;
  AManualReset, InitialState: Boolean; const Name: string);
begin
  FHandle := BasicEventCreate(EventAttributes, AManualReset, InitialState, Name);
  FManualReset := AManualReset;
end;

destructor TEventObject.Destroy;
begin
  if FHandle <> nil then
    BasicEventDestroy(FHandle);
end;

procedure TEventObject.ResetEvent;
begin
  BasicEventResetEvent(FHandle);
end;

procedure TEventObject.SetEvent;
begin
  BasicEventSetEvent(FHandle);
end;

function TEventObject.WaitFor(Timeout: Cardinal): TWaitResult;
begin
  Result := TWaitResult(BasicEventWaitFor(Timeout, FHandle));
end;

constructor TSimpleEvent.Create;
begin
  inherited Create(nil, True, False, '');
end;

end.
