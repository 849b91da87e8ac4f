{ Annuities. Money paid out is negative. }

{ What a payment of one in each period has grown to at the end. }
function Annuity(Rate: Float; Periods: Integer; Time: TPaymentTime): Float;
begin
  if Rate = 0 then
    Exit(Periods);
  Result := (IntPower(1 + Rate, Periods) - 1) / Rate * (1 + Rate * Ord(Time));
end;

function FutureValue(Rate: Float; Periods: Integer; APayment, APresentValue: Float;
  Time: TPaymentTime): Float;
begin
  Result := -(APresentValue * IntPower(1 + Rate, Periods)
    + APayment * Annuity(Rate, Periods, Time));
end;

function PresentValue(Rate: Float; Periods: Integer; APayment, AFutureValue: Float;
  Time: TPaymentTime): Float;
begin
  Result := -(AFutureValue + APayment * Annuity(Rate, Periods, Time)) / IntPower(1 + Rate, Periods);
end;

function Payment(Rate: Float; Periods: Integer; APresentValue, AFutureValue: Float;
  Time: TPaymentTime): Float;
begin
  Result := -(AFutureValue + APresentValue * IntPower(1 + Rate, Periods)) / Annuity(Rate, Periods,
    Time);
end;

function NumberOfPeriods(Rate, APayment, APresentValue, AFutureValue: Float;
  Time: TPaymentTime): Float;
var
  Grown, Start: Float;
begin
  if Rate = 0 then
    Exit(-(APresentValue + AFutureValue) / APayment);
  APayment := APayment * (1 + Rate * Ord(Time));
  Grown := APayment - AFutureValue * Rate;
  Start := APayment + APresentValue * Rate;
  if Sign(Grown) * Sign(Start) <= 0 then
    Exit(Infinity);
  Result := Ln(Grown / Start) / LnXP1(Rate);
end;

function InterestRate(Periods: Integer; APayment, APresentValue, AFutureValue: Float;
  Time: TPaymentTime): Float;
const
  Probe = 1E-6;
  Tolerance = 1E-13;
var
  Step, Reached: Float;
  Attempt: Integer;
begin
  { Newton's method. }
  Result := 0.05;
  for Attempt := 1 to 100 do
  begin
    Reached := FutureValue(Result, Periods, APayment, APresentValue, Time);
    Step := (AFutureValue - Reached) * Probe / (FutureValue(Result
      + Probe, Periods, APayment, APresentValue, Time) - Reached);
    Result := Result + Step;
    if Abs(Step) < Tolerance then
      Exit;
  end;
end;
