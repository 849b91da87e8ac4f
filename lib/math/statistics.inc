{ Statistics of an array of TSample. Included once for each real type. }

function MinValue(const Data: PSample; const N: Integer): TSample;
var
  I: Integer;
begin
  Result := Data[0];
  for I := 1 to N - 1 do
    Result := Min(Result, Data[I]);
end;

function MinValue(const Data: array of TSample): TSample;
begin
  Result := MinValue(PSample(@Data), Length(Data));
end;

function MaxValue(const Data: PSample; const N: Integer): TSample;
var
  I: Integer;
begin
  Result := Data[0];
  for I := 1 to N - 1 do
    Result := Max(Result, Data[I]);
end;

function MaxValue(const Data: array of TSample): TSample;
begin
  Result := MaxValue(PSample(@Data), Length(Data));
end;

function Sum(const Data: PSample; const N: Integer): Float;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to N - 1 do
    Result := Result + Data[I];
end;

function Sum(const Data: array of TSample): Float;
begin
  Result := Sum(PSample(@Data), Length(Data));
end;

function SumOfSquares(const Data: PSample; const N: Integer): Float;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to N - 1 do
    Result := Result + Sqr(Float(Data[I]));
end;

function SumOfSquares(const Data: array of TSample): Float;
begin
  Result := SumOfSquares(PSample(@Data), Length(Data));
end;

function Mean(const Data: PSample; const N: Integer): Float;
begin
  Result := Sum(Data, N) / N;
end;

function Mean(const Data: array of TSample): Float;
begin
  Result := Mean(PSample(@Data), Length(Data));
end;

function Norm(const Data: PSample; const N: Integer): Float;
begin
  Result := Sqrt(SumOfSquares(Data, N));
end;

function Norm(const Data: array of TSample): Float;
begin
  Result := Norm(PSample(@Data), Length(Data));
end;

function SumOfPowers(Data: PSample; N: Integer; Centre: Float; Exponent: Integer): Float; overload;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to N - 1 do
    Result := Result + IntPower(Data[I] - Centre, Exponent);
end;

function TotalVariance(const Data: PSample; const N: Integer): Float;
begin
  { The mean is corrected once, or its rounding error would swamp a small spread. }
  Result := Mean(Data, N);
  Result := SumOfPowers(Data, N, Result + SumOfPowers(Data, N, Result, 1) / N, 2);
end;

function TotalVariance(const Data: array of TSample): Float;
begin
  Result := TotalVariance(PSample(@Data), Length(Data));
end;

function Variance(const Data: PSample; const N: Integer): Float;
begin
  Result := TotalVariance(Data, N) / Max(N - 1, 1);
end;

function Variance(const Data: array of TSample): Float;
begin
  Result := Variance(PSample(@Data), Length(Data));
end;

function PopnVariance(const Data: PSample; const N: Integer): Float;
begin
  Result := TotalVariance(Data, N) / N;
end;

function PopnVariance(const Data: array of TSample): Float;
begin
  Result := PopnVariance(PSample(@Data), Length(Data));
end;

function StdDev(const Data: PSample; const N: Integer): Float;
begin
  Result := Sqrt(Variance(Data, N));
end;

function StdDev(const Data: array of TSample): Float;
begin
  Result := StdDev(PSample(@Data), Length(Data));
end;

function PopnStdDev(const Data: PSample; const N: Integer): Float;
begin
  Result := Sqrt(PopnVariance(Data, N));
end;

function PopnStdDev(const Data: array of TSample): Float;
begin
  Result := PopnStdDev(PSample(@Data), Length(Data));
end;

procedure SumsAndSquares(const Data: PSample; const N: Integer; var ASum, ASumOfSquares: Float);
begin
  ASum := Sum(Data, N);
  ASumOfSquares := SumOfSquares(Data, N);
end;

procedure SumsAndSquares(const Data: array of TSample; var ASum, ASumOfSquares: Float);
begin
  SumsAndSquares(PSample(@Data), Length(Data), ASum, ASumOfSquares);
end;

procedure MeanAndStdDev(const Data: PSample; const N: Integer; var AMean, AStdDev: Float);
begin
  AMean := Mean(Data, N);
  AStdDev := StdDev(Data, N);
end;

procedure MeanAndStdDev(const Data: array of TSample; var AMean, AStdDev: Float);
begin
  MeanAndStdDev(PSample(@Data), Length(Data), AMean, AStdDev);
end;

procedure MomentSkewKurtosis(const Data: PSample; const N: Integer;
  out M1, M2, M3, M4, Skew, Kurtosis: Float);
begin
  M1 := Mean(Data, N);
  M2 := SumOfPowers(Data, N, M1, 2) / N;
  M3 := SumOfPowers(Data, N, M1, 3) / N;
  M4 := SumOfPowers(Data, N, M1, 4) / N;
  Skew := M3 / (Sqrt(M2) * M2);
  Kurtosis := M4 / Sqr(M2);
end;

procedure MomentSkewKurtosis(const Data: array of TSample;
  out M1, M2, M3, M4, Skew, Kurtosis: Float);
begin
  MomentSkewKurtosis(PSample(@Data), Length(Data), M1, M2, M3, M4, Skew, Kurtosis);
end;
