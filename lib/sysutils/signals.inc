{ Which signals raise exceptions. }

type
  { Linux's sigaction record. }
  TSignalAction = record
    Handler, Flags, Restorer, Mask: PtrUInt;
  end;

const
  SignalNumbers: array[0..RTL_SIGLAST] of Byte = (2, 8, 11, 4, 7, 3);

var
  { System hooks the four faults before the program starts. }
  HookedSignals: set of 0..RTL_SIGLAST = [RTL_SIGFPE..RTL_SIGBUS];
  { What each signal did before it was hooked. }
  EarlierActions: array[0..RTL_SIGLAST] of TSignalAction;

procedure KernelFaultAction(out Action: TSignalAction); external name 'kernel_fault_action';

procedure ExchangeAction(RtlSigNum: Integer; New, Old: Pointer);
begin
  SystemCall(CallSignalAction, SignalNumbers[RtlSigNum], PtrInt(New), PtrInt(Old), SizeOf(PtrUInt));
end;

{ Whether a request for RtlSigNum concerns Signal. }
function Concerns(RtlSigNum, Signal: Integer): Boolean;
begin
  Result := (Signal = RtlSigNum)
    or ((RtlSigNum = RTL_SIGDEFAULT) and (Signal in [RTL_SIGFPE..RTL_SIGBUS]));
end;

function InquireSignal(RtlSigNum: Integer): TSignalState;
var
  Current, Ours: TSignalAction;
begin
  if not (RtlSigNum in HookedSignals) then
    Exit(ssNotHooked);
  ExchangeAction(RtlSigNum, nil, @Current);
  KernelFaultAction(Ours);
  if Current.Handler = Ours.Handler then
    Exit(ssHooked);
  Result := ssOverridden;
end;

procedure AbandonSignalHandler(RtlSigNum: Integer);
begin
  if RtlSigNum in HookedSignals then
    Exclude(HookedSignals, RtlSigNum);
end;

procedure HookSignal(RtlSigNum: Integer);
var
  Ours: TSignalAction;
  Signal: Integer;
begin
  KernelFaultAction(Ours);
  for Signal := 0 to RTL_SIGLAST do
    if Concerns(RtlSigNum, Signal) and (InquireSignal(Signal) <> ssHooked) then
    begin
      ExchangeAction(Signal, @Ours, @EarlierActions[Signal]);
      Include(HookedSignals, Signal);
    end;
end;

procedure UnhookSignal(RtlSigNum: Integer; OnlyIfHooked: Boolean);
var
  Signal: Integer;
begin
  for Signal := 0 to RTL_SIGLAST do
    if Concerns(RtlSigNum, Signal) and (not OnlyIfHooked or (InquireSignal(Signal) = ssHooked)) then
    begin
      ExchangeAction(Signal, @EarlierActions[Signal], nil);
      EarlierActions[Signal] := Default(TSignalAction);
      Exclude(HookedSignals, Signal);
    end;
end;
