{ Elementary functions, rounding and division. }

function KernelTan(X: Double): Double; external name 'kernel_tan';
function KernelAsin(X: Double): Double; external name 'kernel_asin';
function KernelAcos(X: Double): Double; external name 'kernel_acos';
function KernelSinh(X: Double): Double; external name 'kernel_sinh';
function KernelCosh(X: Double): Double; external name 'kernel_cosh';
function KernelTanh(X: Double): Double; external name 'kernel_tanh';
function KernelLog2(X: Double): Double; external name 'kernel_log2';
function KernelLog10(X: Double): Double; external name 'kernel_log10';
function KernelLn1p(X: Double): Double; external name 'kernel_ln1p';
function KernelPow(A, B: Double): Double; external name 'kernel_pow';
function KernelAtan2(A, B: Double): Double; external name 'kernel_atan2';
function KernelHypot(A, B: Double): Double; external name 'kernel_hypot';
function KernelFmod(A, B: Double): Double; external name 'kernel_fmod';

function IsFinite(X: Double): Boolean; inline;
begin
  Result := PQWord(@X)^ shl 1 < QWord($7FF) shl 53;
end;

{ The kernel's functions never trap. This redoes, in an instruction that does, what went wrong. }
function Trapping(Answer, Argument: Double): Double; inline;
begin
  if IsFinite(Answer) or not IsFinite(Argument) then
    Result := Answer
  else if IsNan(Answer) then
    Result := Sqrt(-1 - Abs(Argument))
  else
    Result := Sign(Answer) * Double(MaxDouble) * 2;
end;

function DegToRad(Degrees: Float): Float;
begin
  Result := Degrees * (Pi / 180);
end;

function RadToDeg(Radians: Float): Float;
begin
  Result := Radians * (180 / Pi);
end;

function GradToRad(Grads: Float): Float;
begin
  Result := Grads * (Pi / 200);
end;

function RadToGrad(Radians: Float): Float;
begin
  Result := Radians * (200 / Pi);
end;

function DegToGrad(Degrees: Float): Float;
begin
  Result := Degrees * 10 / 9;
end;

function GradToDeg(Grads: Float): Float;
begin
  Result := Grads * 9 / 10;
end;

function CycleToRad(Cycles: Float): Float;
begin
  Result := Cycles * (2 * Pi);
end;

function RadToCycle(Radians: Float): Float;
begin
  Result := Radians / (2 * Pi);
end;

function DegNormalize(Degrees: Single): Single;
begin
  Result := KernelFmod(Degrees, 360);
  if Result < 0 then
    Result := Result + 360;
end;

procedure SinCos(Theta: Single; out Sine, Cosine: Single);
begin
  Sine := Sin(Theta);
  Cosine := Cos(Theta);
end;

function FMod(const A, B: Single): Single;
begin
  Result := A - B * Int(A / B);
end;

function RoundTo(const Value: Single; const Digits: TRoundToRange): Single;
begin
  Result := Round(Value / Single(IntPower(10, Digits))) * Single(IntPower(10, Digits));
end;

function SimpleRoundTo(const Value: Single; const Digits: TRoundToRange): Single;
begin
  Result := Int(Value * Single(IntPower(10, -Digits)) + Sign(Value) / 2) / Single(IntPower(10,
    -Digits));
end;

function DegNormalize(Degrees: Double): Double;
begin
  Result := KernelFmod(Degrees, 360);
  if Result < 0 then
    Result := Result + 360;
end;

procedure SinCos(Theta: Double; out Sine, Cosine: Double);
begin
  Sine := Sin(Theta);
  Cosine := Cos(Theta);
end;

function FMod(const A, B: Double): Double;
begin
  Result := A - B * Int(A / B);
end;

function RoundTo(const Value: Double; const Digits: TRoundToRange): Double;
begin
  Result := Round(Value / Double(IntPower(10, Digits))) * Double(IntPower(10, Digits));
end;

function SimpleRoundTo(const Value: Double; const Digits: TRoundToRange): Double;
begin
  Result := Int(Value * Double(IntPower(10, -Digits)) + Sign(Value) / 2) / Double(IntPower(10,
    -Digits));
end;

function DegNormalize(Degrees: Extended): Extended;
begin
  Result := KernelFmod(Degrees, 360);
  if Result < 0 then
    Result := Result + 360;
end;

procedure SinCos(Theta: Extended; out Sine, Cosine: Extended);
begin
  Sine := Sin(Theta);
  Cosine := Cos(Theta);
end;

function FMod(const A, B: Extended): Extended;
begin
  Result := A - B * Int(A / B);
end;

function RoundTo(const Value: Extended; const Digits: TRoundToRange): Extended;
begin
  Result := Round(Value / Extended(IntPower(10, Digits))) * Extended(IntPower(10, Digits));
end;

function SimpleRoundTo(const Value: Extended; const Digits: TRoundToRange): Extended;
begin
  Result := Int(Value * Extended(IntPower(10, -Digits)) + Sign(Value) / 2) / Extended(IntPower(10,
    -Digits));
end;

function Tan(X: Float): Float;
begin
  Result := KernelTan(X);
end;

function Cotan(X: Float): Float;
begin
  Result := Cos(X) / Sin(X);
end;

function Cot(X: Float): Float;
begin
  Result := Cotan(X);
end;

function Secant(X: Float): Float;
begin
  Result := 1 / Cos(X);
end;

function Sec(X: Float): Float;
begin
  Result := Secant(X);
end;

function Cosecant(X: Float): Float;
begin
  Result := 1 / Sin(X);
end;

function Csc(X: Float): Float;
begin
  Result := Cosecant(X);
end;

function ArcSin(X: Float): Float;
begin
  Result := Trapping(KernelAsin(X), X);
end;

function ArcCos(X: Float): Float;
begin
  Result := Trapping(KernelAcos(X), X);
end;

function ArcTan2(Y, X: Float): Float;
begin
  Result := KernelAtan2(Y, X);
end;

function Sinh(X: Float): Float;
begin
  Result := Trapping(KernelSinh(X), X);
end;

function Cosh(X: Float): Float;
begin
  Result := Trapping(KernelCosh(X), X);
end;

function Tanh(X: Float): Float;
begin
  Result := KernelTanh(X);
end;

function Hypot(X, Y: Float): Float;
begin
  Result := KernelHypot(X, Y);
end;

function LnXP1(X: Float): Float;
begin
  if X > -1 then
    Exit(KernelLn1p(X));
  Result := Ln(X + 1);
end;

function ArSinh(X: Float): Float;
begin
  Result := Sign(X) * LnXP1(Abs(X) + Abs(X) * (Abs(X) / (1 + Hypot(1, X))));
end;

function ArCosh(X: Float): Float;
begin
  Result := LnXP1(X - 1 + Sqrt(X - 1) * Sqrt(X + 1));
end;

function ArTanh(X: Float): Float;
begin
  Result := (LnXP1(X) - LnXP1(-X)) / 2;
end;

function ArcSinh(X: Float): Float;
begin
  Result := ArSinh(X);
end;

function ArcCosh(X: Float): Float;
begin
  Result := ArCosh(X);
end;

function ArcTanh(X: Float): Float;
begin
  Result := ArTanh(X);
end;

function Log10(X: Float): Float;
begin
  if X > 0 then
    Exit(KernelLog10(X));
  Result := Ln(X);
end;

function Log2(X: Float): Float;
begin
  if X > 0 then
    Exit(KernelLog2(X));
  Result := Ln(X);
end;

function LogN(N, X: Float): Float;
begin
  if N = 10 then
    Exit(Log10(X));
  Result := Log2(X) / Log2(N);
end;

function Power(Base, Exponent: Float): Float;
begin
  Result := KernelPow(Base, Exponent);
  if IsFinite(Result) then
    Exit;
  if Base = 0 then
    Result := 1 / Base
  else if IsFinite(Exponent) then
    Result := Trapping(Result, Base);
end;

function IntPower(Base: Float; const Exponent: Integer): Float;
begin
  case Exponent of
    1: Result := Base;
    2: Result := Sqr(Base);
    3: Result := Sqr(Base) * Base;
  else
    Result := Power(Base, Exponent);
  end;
end;

operator **(Base, Exponent: Float): Float;
begin
  Result := Power(Base, Exponent);
end;

operator **(Base, Exponent: Int64): Int64;
begin
  if (Exponent < 0) and (Abs(Base) <> 1) then
    Exit(0);
  Result := 1;
  while Exponent <> 0 do
  begin
    if Odd(Exponent) then
      Result := Result * Base;
    Base := Base * Base;
    Exponent := Exponent div 2;
  end;
end;

operator mod(const A, B: Float): Float;
begin
  Result := FMod(A, B);
  if SameValue(Abs(Result), Abs(B)) then
    Result := 0;
end;

function Ceil64(X: Float): Int64;
begin
  Result := Trunc(X);
  Result := Result + Ord(X > Result);
end;

function Floor64(X: Float): Int64;
begin
  Result := Trunc(X);
  Result := Result - Ord(X < Result);
end;

function Ceil(X: Float): Integer;
begin
  Result := Ceil64(X);
end;

function Floor(X: Float): Integer;
begin
  Result := Floor64(X);
end;

procedure Frexp(X: Float; var Mantissa: Float; var Exponent: Integer);
const
  Lift = 64;
begin
  Mantissa := X;
  Exponent := 0;
  if not IsFinite(X) or (X = 0) then
    Exit;
  if Mantissa.Exp = 0 then
  begin
    Mantissa := Ldexp(X, Lift);
    Exponent := -Lift;
  end;
  Inc(Exponent, Mantissa.Exponent + 1);
  Mantissa.BuildUp(Mantissa.Sign, Mantissa.Frac, -1);
end;

function Ldexp(X: Float; const P: Integer): Float;
var
  Factor: Double = 0;
  Left, Step: Integer;
begin
  Result := X;
  Left := EnsureRange(P, -3000, 3000);
  while Left <> 0 do
  begin
    Step := EnsureRange(Left, -1000, 1000);
    Factor.BuildUp(False, 0, Step);
    Result := Result * Factor;
    Dec(Left, Step);
  end;
end;

procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: Word);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: SmallInt);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend: DWord; Divisor: DWord; var Quotient, Remainder: DWord);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend: LongInt; Divisor: LongInt; var Quotient, Remainder: LongInt);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;
