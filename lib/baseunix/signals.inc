{ Signals. }

const
  { Linux's own sets are one word. }
  MaskSize = SizeOf(culong);

function SignalReturn: CodePointer; external name '__signal_return';

function FpSigEmptySet(var Signals: TSigSet): cint;
begin
  Signals := Default(TSigSet);
  Result := 0;
end;

function FpSigFillSet(var Signals: TSigSet): cint;
begin
  FillChar(Signals, SizeOf(Signals), $FF);
  Result := 0;
end;

function FpSigAddSet(var Signals: TSigSet; Signal: cint): cint;
begin
  Result := ChangeBit(Signals, Signal - 1, True);
end;

function FpSigDelSet(var Signals: TSigSet; Signal: cint): cint;
begin
  Result := ChangeBit(Signals, Signal - 1, False);
end;

function FpSigIsMember(const Signals: TSigSet; Signal: cint): cint;
begin
  Result := BitOf(Signals, Signal - 1);
end;

function FpKill(Process: TPid; Signal: cint): cint;
begin
  Result := Checked(KernelKill(Process, Signal));
end;

function FpSigProcMask(How: cint; New, Old: PSigSet): cint;
begin
  Result := Call(CallSignalMask, How, PtrInt(New), PtrInt(Old), MaskSize);
end;

function FpSigProcMask(How: cint; constref New: TSigSet; var Old: TSigSet): cint;
begin
  Result := FpSigProcMask(How, PSigSet(@New), PSigSet(@Old));
end;

function FpSigPending(var Signals: TSigSet): cint;
begin
  Result := Call(CallSignalPending, PtrInt(@Signals), MaskSize);
end;

function FpSigSuspend(constref Mask: TSigSet): cint;
begin
  Result := Call(CallSignalSuspend, PtrInt(@Mask), MaskSize);
end;

function FpSigTimedWait(constref Signals: TSigSet; Info: PSigInfo; Timeout: PTimeSpec): cint;
begin
  Result := Call(CallSignalTimedWait, PtrInt(@Signals), PtrInt(Info), PtrInt(Timeout), MaskSize);
end;

function FpPause: cint;
begin
  Result := FpPoll(nil, 0, -1);
end;

function FpSigAction(Signal: cint; New, Old: PSigActionRec): cint;
var
  Action: SigActionRec;
begin
  if New <> nil then
  begin
    Action := New^;
    { Without SA_SIGINFO, s390x builds a frame that SignalReturn cannot leave. }
    Action.sa_flags := DWord(Action.sa_flags) or SA_RESTORER or SA_SIGINFO;
    CodePointer(Action.sa_restorer) := SignalReturn;
    New := @Action;
  end;
  Result := Call(CallSignalAction, Signal, PtrInt(New), PtrInt(Old), MaskSize);
end;

function FpSignal(Signal: LongInt; Handler: SignalHandler): SignalHandler;
var
  New, Old: SigActionRec;
begin
  New := Default(SigActionRec);
  New.sa_handler := SigActionHandler(Handler);
  if FpSigAction(Signal, @New, @Old) < 0 then
    Exit(SignalHandler(Pointer(SIG_ERR)));
  Result := SignalHandler(Old.sa_handler);
end;
