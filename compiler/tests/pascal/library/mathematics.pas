{ Math, and the geometry of Types. }
program Mathematics;

{$mode objfpc}{$H+}

uses
  Math, Types;

procedure Show(const Values: array of Float);
var
  Value: Float;
begin
  for Value in Values do
    Write(Value:0:7, ' ');
  WriteLn;
end;

procedure Show(const R: TRect);
begin
  WriteLn(R.Left, ' ', R.Top, ' ', R.Right, ' ', R.Bottom, ' ', R.IsEmpty, ' ', R.CenterPoint.X);
end;

const
  Data: array[0..5] of Double = (2, 4, 4.5, -1, 7, 9);
var
  X: Double = 0.625;
  M1, M2, M3, M4, Skew, Kurtosis: Float;
  Quotient, Remainder: Integer;
  R: TRect;
begin
  Show([Tan(X), Cot(X), ArcSin(X), ArcCos(X), ArcTan2(-X, -2), Sinh(X), Cosh(X), Tanh(X)]);
  Show([ArcSinh(-X), ArcCosh(1 + X), ArcTanh(X), Hypot(X, 3), Log10(X), Log2(X), LogN(3, X)]);
  Show([Power(X, 2.5), Power(-2, 5), IntPower(X, -7), X ** 2, Ldexp(X, 9), LnXP1(X)]);
  Show([DegToRad(X), RadToGrad(X), DegNormalize(-800 * X), FMod(-7.5, 2 * X), RoundTo(X, -2),
    SimpleRoundTo(-X, -2), RoundTo(1250.0, 2)]);
  Show([Mean(Data), Sum(Data), SumOfSquares(Data), Variance(Data), PopnStdDev(Data), Norm(Data),
    MinValue(Data), MaxValue(Data), TotalVariance(Data)]);
  MomentSkewKurtosis(Data, M1, M2, M3, M4, Skew, Kurtosis);
  Show([M1, M2, M3, M4, Skew, Kurtosis]);
  Show([FutureValue(0.05, 10, -100, -50, ptStartOfPeriod), Payment(0.01, 24, 900, 0, ptEndOfPeriod),
    PresentValue(0.03, 5, -10, 20, ptEndOfPeriod), InterestRate(10, -100, 0, 1400, ptEndOfPeriod),
    NumberOfPeriods(0.01, -50, 900, 0, ptEndOfPeriod)]);
  Frexp(-40 * X, M1, Quotient);
  WriteLn(M1:0:6, ' ', Quotient, ' ', Floor(-X), ' ', Ceil(X), ' ', Floor64(1E12 * X), ' ', Sign(-X));
  DivMod(-17, 5, Quotient, Remainder);
  WriteLn(Quotient, ' ', Remainder, ' ', Min(3, High(Int64)), ' ', Max(X, 1):0:1, ' ',
    EnsureRange(12, 0, 9), ' ', InRange(X, 0, 1), ' ', IfThen(X > 1, 4, 5), ' ', MaxIntValue([1, 3, 2]));
  WriteLn(SameValue(X, X + 1E-17), SameValue(X, 0.6, 0.01), IsZero(X / 1E17), CompareValue(X, 1.0),
    IsNan(NaN), IsInfinite(NegInfinity), Int64(3) ** Int64(30));
  WriteLn(SetRoundMode(rmUp), ' ', GetRoundMode);
  SetRoundMode(rmNearest);

  R := Bounds(1, 2, 10, 20);
  Show(R * Rect(5, 5, 50, 9));
  Show(R + Rect(-5, 5, 3, 90));
  Show(R * Rect(40, 40, 50, 50));
  R.Inflate(2, 3);
  R.Offset(Point(1, 1) + Point(2, 0));
  Show(R);
  Show(TRect.Create(Point(9, 9), Point(2, 3), True));
  WriteLn(R.Contains(Point(2, 0)), R.Contains(R.BottomRight), R.Size.Width,
    Point(3, 4).Distance(TPoint.Zero):4:1);
end.
