{ The floating-point unit's modes. }

function KernelFloatTraps: DWord; external name 'kernel_float_traps';
procedure KernelSetFloatTraps(Traps: DWord); external name 'kernel_set_float_traps';
function KernelRounding: DWord; external name 'kernel_rounding_mode';
procedure KernelSetRounding(Mode: DWord); external name 'kernel_set_rounding_mode';

function GetRoundMode: TFPURoundingMode;
begin
  Result := TFPURoundingMode(KernelRounding);
end;

function SetRoundMode(const RoundMode: TFPURoundingMode): TFPURoundingMode;
begin
  Result := GetRoundMode;
  KernelSetRounding(Ord(RoundMode));
end;

function GetPrecisionMode: TFPUPrecisionMode;
begin
  Result := pmDouble;
end;

function SetPrecisionMode(const Precision: TFPUPrecisionMode): TFPUPrecisionMode;
begin
  Result := pmDouble;
end;

function GetExceptionMask: TFPUExceptionMask;
var
  Which: TFPUException;
begin
  Result := [];
  for Which in TFPUException do
    if not Odd(KernelFloatTraps shr Ord(Which)) then
      Include(Result, Which);
end;

function SetExceptionMask(const Mask: TFPUExceptionMask): TFPUExceptionMask;
var
  Which: TFPUException;
  Traps: DWord = 0;
begin
  Result := GetExceptionMask;
  for Which in TFPUException do
    if not (Which in Mask) then
      Inc(Traps, 1 shl Ord(Which));
  KernelSetFloatTraps(Traps);
end;

procedure ClearExceptions(RaisePending: Boolean);
begin
  SysResetFPU;
end;
