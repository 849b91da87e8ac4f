{ Real functions and the floating-point environment. }

function RtlSqrt(X: Single): Single; external name '__float_sqrt';
function RtlSqrt(X: Double): Double; external name '__float_sqrt';

{ The kernel's functions never trap. These redo, in an instruction that does, what went wrong. }

function Exp(X: ValReal): ValReal;
begin
  Result := KernelExp(X);
  if (PInt64(@Result)^ = $7FF0000000000000) and (Result <> X) then
    Result := X * 1E308;
end;

function Ln(X: ValReal): ValReal;
begin
  if PInt64(@X)^ > 0 then
    Result := KernelLn(X)
  else if PInt64(@X)^ shl 1 = 0 then
    Result := -1 / Abs(X)
  else
    Result := Sqrt(X);
end;

function Int(X: ValReal): ValReal;
const
  { From here on every Double is whole. }
  Whole = 4503599627370496.0;
begin
  Result := X;
  if Abs(X) < Whole then
  begin
    Result := Trunc(X);
    PQWord(@Result)^ := PQWord(@Result)^ or PQWord(@X)^ and (QWord(1) shl 63);
  end;
end;

function Frac(X: ValReal): ValReal;
begin
  Result := X - Int(X);
end;

function FPower10(X: Extended; Power: LongInt): Extended;
var
  Factor: Extended;
  Remaining: Int64;
begin
  Result := 1;
  Factor := 10;
  Remaining := Abs(Int64(Power));
  while Remaining > 0 do
  begin
    if Odd(Remaining) then
      Result := Result * Factor;
    Remaining := Remaining shr 1;
    if Remaining > 0 then
      Factor := Sqr(Factor);
  end;
  if Power < 0 then
    Result := X / Result
  else
    Result := X * Result;
end;

function Real2Double(R: Real48): Double;
var
  Bits: QWord;
  I: LongInt;
begin
  if R[0] = 0 then
    Exit(0);
  Bits := QWord(R[5] shr 7) shl 63 or QWord(R[0] + 1023 - 129) shl 52
    or QWord(R[5] and $7F) shl 45;
  for I := 1 to 4 do
    Bits := Bits or QWord(R[I]) shl (5 + 8 * I);
  Result := PDouble(@Bits)^;
end;

operator :=(R: Real48): Extended;
begin
  Result := Real2Double(R);
end;

operator :=(R: Real48): Double;
begin
  Result := Real2Double(R);
end;

{ A * B / C, rounded to the nearest and ties to even: Currency's product and quotient. }
function RtlScale(A, B, C: Int64): Int64;
var
  High, Low, Divisor: QWord;
  Bit: LongInt;
  Carry: Boolean;
begin
  Low := QWord(Abs(A)) * QWord(Abs(B));
  High := MultiplyHigh(QWord(Abs(A)), QWord(Abs(B)));
  Divisor := QWord(Abs(C));
  if (High = 0) or (Divisor = 0) then
  begin
    High := Low mod Divisor;
    Low := Low div Divisor;
  end
  else if High >= Divisor then
    RtlError(errFloatInvalid)
  else
    for Bit := 1 to 64 do
    begin
      Carry := High shr 63 <> 0;
      High := High shl 1 or Low shr 63;
      Low := Low shl 1;
      if Carry or (High >= Divisor) then
      begin
        Dec(High, Divisor);
        Inc(Low);
      end;
    end;
  if (High > Divisor - High) or ((High = Divisor - High) and Odd(Low)) then
    Inc(Low);
  Result := Int64(Low);
  if (A xor B xor C) < 0 then
    Result := -Result;
end;

procedure SysInitFPU;
begin
  KernelSetFloatTraps(1 shl Ord(exInvalidOp) + 1 shl Ord(exZeroDivide) + 1 shl Ord(exOverflow));
end;

procedure SysResetFPU;
begin
  KernelSetFloatTraps(KernelFloatTraps);
end;
