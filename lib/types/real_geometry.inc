{ Points and rectangles of reals. }

function PointF(X, Y: Single): TPointF;
begin
  Result.X := X;
  Result.Y := Y;
end;

function RectF(Left, Top, Right, Bottom: Single): TRectF;
begin
  Result.TopLeft := PointF(Left, Top);
  Result.BottomRight := PointF(Right, Bottom);
end;

function RoundedDown(X: Single): LongInt;
begin
  Result := Trunc(X) - Ord(Frac(X) < 0);
end;

class function TPointF.Create(const AX, AY: Single): TPointF;
begin
  Result := PointF(AX, AY);
end;

class function TPointF.Create(const P: TPoint): TPointF;
begin
  Result := PointF(P.X, P.Y);
end;

function TPointF.Add(const Other: TPoint): TPointF;
begin
  Result := Self + Create(Other);
end;

function TPointF.Add(const Other: TPointF): TPointF;
begin
  Result := Self + Other;
end;

function TPointF.Subtract(const Other: TPoint): TPointF;
begin
  Result := Self - Create(Other);
end;

function TPointF.Subtract(const Other: TPointF): TPointF;
begin
  Result := Self - Other;
end;

function TPointF.Distance(const Other: TPointF): Single;
begin
  Result := (Self - Other).Length;
end;

function TPointF.DotProduct(const Other: TPointF): Single;
begin
  Result := X * Other.X + Y * Other.Y;
end;

function TPointF.Length: Single;
begin
  Result := Sqrt(DotProduct(Self));
end;

function TPointF.IsZero: Boolean;
begin
  Result := (X = 0) and (Y = 0);
end;

function TPointF.Scale(Factor: Single): TPointF;
begin
  Result := PointF(X * Factor, Y * Factor);
end;

procedure TPointF.SetLocation(const Other: TPointF);
begin
  Self := Other;
end;

procedure TPointF.SetLocation(const Other: TPoint);
begin
  Self := Create(Other);
end;

procedure TPointF.SetLocation(AX, AY: Single);
begin
  Self := PointF(AX, AY);
end;

procedure TPointF.Offset(const By: TPointF);
begin
  Self := Add(By);
end;

procedure TPointF.Offset(const By: TPoint);
begin
  Self := Add(By);
end;

procedure TPointF.Offset(DX, DY: Single);
begin
  Self := Add(PointF(DX, DY));
end;

function TPointF.Floor: TPoint;
begin
  Result := Point(RoundedDown(X), RoundedDown(Y));
end;

function TPointF.Ceiling: TPoint;
begin
  Result := Point(-RoundedDown(-X), -RoundedDown(-Y));
end;

function TPointF.Truncate: TPoint;
begin
  Result := Point(Trunc(X), Trunc(Y));
end;

function TPointF.Round: TPoint;
begin
  Result := Point(System.Round(X), System.Round(Y));
end;

class operator TPointF.=(const A, B: TPointF): Boolean;
begin
  Result := (A.X = B.X) and (A.Y = B.Y);
end;

class operator TPointF.<>(const A, B: TPointF): Boolean;
begin
  Result := not (A = B);
end;

class operator TPointF.+(const A, B: TPointF): TPointF;
begin
  Result := PointF(A.X + B.X, A.Y + B.Y);
end;

class operator TPointF.-(const A, B: TPointF): TPointF;
begin
  Result := PointF(A.X - B.X, A.Y - B.Y);
end;

class operator TPointF.-(const A: TPointF): TPointF;
begin
  Result := PointF(-A.X, -A.Y);
end;

class operator TPointF.*(const A, B: TPointF): Single;
begin
  Result := A.DotProduct(B);
end;

class operator TPointF.*(const A: TPointF; Factor: Single): TPointF;
begin
  Result := A.Scale(Factor);
end;

class operator TPointF.*(Factor: Single; const A: TPointF): TPointF;
begin
  Result := A.Scale(Factor);
end;

function TRectF.GetWidth: Single;
begin
  Result := Right - Left;
end;

function TRectF.GetHeight: Single;
begin
  Result := Bottom - Top;
end;

procedure TRectF.SetWidth(Value: Single);
begin
  Right := Left + Value;
end;

procedure TRectF.SetHeight(Value: Single);
begin
  Bottom := Top + Value;
end;

function TRectF.Union(const R: TRectF): TRectF;
begin
  Result := RectF(specialize Least<Single>(Left, R.Left), specialize Least<Single>(Top, R.Top),
    specialize Most<Single>(Right, R.Right), specialize Most<Single>(Bottom, R.Bottom));
end;

procedure TRectF.Offset(const DX, DY: Single);
begin
  Self := RectF(Left + DX, Top + DY, Right + DX, Bottom + DY);
end;
