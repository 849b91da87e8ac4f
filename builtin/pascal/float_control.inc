{ The control words of x86-64. There is no x87 code, so both describe the one unit that does arithmetic. }

const
  AllTraps = $3F;

function Get8087CW: Word;
const
  FullPrecision = $1340;
begin
  Result := FullPrecision or (KernelFloatTraps xor AllTraps) or KernelRounding shl 10;
end;

procedure Set8087CW(ControlWord: Word);
begin
  Default8087CW := ControlWord;
  KernelSetFloatTraps(not ControlWord and AllTraps);
  KernelSetRounding(ControlWord shr 10 and 3);
end;

function GetMXCSR: DWord;
begin
  Result := (KernelFloatTraps xor AllTraps) shl 7 or KernelRounding shl 13;
end;

procedure SetMXCSR(Control: DWord);
begin
  DefaultMXCSR := Control;
  KernelSetFloatTraps(not Control shr 7 and AllTraps);
  KernelSetRounding(Control shr 13 and 3);
end;

function GetSSECSR: DWord;
begin
  Result := GetMXCSR;
end;

procedure SetSSECSR(Control: DWord);
begin
  SetMXCSR(Control);
end;
