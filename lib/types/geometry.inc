{ Points, sizes and rectangles of whole numbers. }

function Point(X, Y: Integer): TPoint;
begin
  Result.X := X;
  Result.Y := Y;
end;

function Size(Width, Height: Integer): TSize;
begin
  Result.cx := Width;
  Result.cy := Height;
end;

function Size(const R: TRect): TSize;
begin
  Result := Size(R.Width, R.Height);
end;

function Rect(Left, Top, Right, Bottom: Integer): TRect;
begin
  Result.TopLeft := Point(Left, Top);
  Result.BottomRight := Point(Right, Bottom);
end;

function Bounds(Left, Top, Width, Height: Integer): TRect;
begin
  Result := Rect(Left, Top, Left + Width, Top + Height);
end;

function EqualRect(const A, B: TRect): Boolean;
begin
  Result := (A.TopLeft = B.TopLeft) and (A.BottomRight = B.BottomRight);
end;

function IsRectEmpty(const R: TRect): Boolean;
begin
  Result := (R.Right <= R.Left) or (R.Bottom <= R.Top);
end;

function PtInRect(const R: TRect; const P: TPoint): Boolean;
begin
  Result := (P.X >= R.Left) and (P.X < R.Right) and (P.Y >= R.Top) and (P.Y < R.Bottom);
end;

function CenterPoint(const R: TRect): TPoint;
begin
  Result := Point(SarInt64(Int64(R.Left) + R.Right), SarInt64(Int64(R.Top) + R.Bottom));
end;

generic function Least<T>(A, B: T): T; inline;
begin
  if A < B then
    Exit(A);
  Result := B;
end;

generic function Most<T>(A, B: T): T; inline;
begin
  if A > B then
    Exit(A);
  Result := B;
end;

function Lowest(const A, B: TPoint): TPoint;
begin
  Result := Point(specialize Least<LongInt>(A.X, B.X), specialize Least<LongInt>(A.Y, B.Y));
end;

function Highest(const A, B: TPoint): TPoint;
begin
  Result := Point(specialize Most<LongInt>(A.X, B.X), specialize Most<LongInt>(A.Y, B.Y));
end;

{ False, and all zeros, if there is nothing between the corners. }
function SetCorners(var R: TRect; TopLeft, BottomRight: TPoint): Boolean;
begin
  R := TRect.Create(TopLeft, BottomRight);
  Result := not IsRectEmpty(R);
  if not Result then
    R := TRect.Empty;
end;

function IntersectRect(var R: TRect; const A, B: TRect): Boolean;
begin
  Result := SetCorners(R, Highest(A.TopLeft, B.TopLeft), Lowest(A.BottomRight, B.BottomRight));
end;

function UnionRect(var R: TRect; const A, B: TRect): Boolean;
begin
  Result := SetCorners(R, Lowest(A.TopLeft, B.TopLeft), Highest(A.BottomRight, B.BottomRight));
end;

function OffsetRect(var R: TRect; DX, DY: Integer): Boolean;
begin
  Result := @R <> nil;
  if Result then
    R.Offset(DX, DY);
end;

function InflateRect(var R: TRect; DX, DY: Integer): Boolean;
begin
  Result := @R <> nil;
  if Result then
    R.Inflate(DX, DY);
end;

constructor TSize.Create(AWidth, AHeight: LongInt);
begin
  Self := Size(AWidth, AHeight);
end;

constructor TSize.Create(const Other: TSize);
begin
  Self := Other;
end;

function TSize.Add(const Other: TSize): TSize;
begin
  Result := Self + Other;
end;

function TSize.Subtract(const Other: TSize): TSize;
begin
  Result := Self - Other;
end;

function TSize.Distance(const Other: TSize): Double;
begin
  Result := Point(cx, cy).Distance(Point(Other.cx, Other.cy));
end;

function TSize.IsZero: Boolean;
begin
  Result := cx or cy = 0;
end;

class operator TSize.=(const A, B: TSize): Boolean;
begin
  Result := (A.cx = B.cx) and (A.cy = B.cy);
end;

class operator TSize.<>(const A, B: TSize): Boolean;
begin
  Result := not (A = B);
end;

class operator TSize.+(const A, B: TSize): TSize;
begin
  Result := Size(A.cx + B.cx, A.cy + B.cy);
end;

class operator TSize.-(const A, B: TSize): TSize;
begin
  Result := Size(A.cx - B.cx, A.cy - B.cy);
end;

constructor TPoint.Create(AX, AY: LongInt);
begin
  Self := Point(AX, AY);
end;

constructor TPoint.Create(const Other: TPoint);
begin
  Self := Other;
end;

class function TPoint.Zero: TPoint;
begin
  Result := Point(0, 0);
end;

function TPoint.Add(const Other: TPoint): TPoint;
begin
  Result := Self + Other;
end;

function TPoint.Subtract(const Other: TPoint): TPoint;
begin
  Result := Self - Other;
end;

function TPoint.Distance(const Other: TPoint): ValReal;
begin
  Result := Sqrt(Sqr(ValReal(X) - Other.X) + Sqr(ValReal(Y) - Other.Y));
end;

function KernelAtan2(Y, X: Double): Double; external name 'kernel_atan2';

function TPoint.Angle(const Other: TPoint): Single;
begin
  Result := KernelAtan2(Y - Other.Y, X - Other.X);
end;

function TPoint.IsZero: Boolean;
begin
  Result := X or Y = 0;
end;

procedure TPoint.SetLocation(const Other: TPoint);
begin
  Self := Other;
end;

procedure TPoint.SetLocation(AX, AY: LongInt);
begin
  Self := Point(AX, AY);
end;

procedure TPoint.Offset(const Other: TPoint);
begin
  Self := Self + Other;
end;

procedure TPoint.Offset(DX, DY: LongInt);
begin
  Self := Self + Point(DX, DY);
end;

class function TPoint.PointInCircle(const P, Centre: TPoint; const Radius: Integer): Boolean;
begin
  Result := P.Distance(Centre) <= Radius;
end;

class operator TPoint.=(const A, B: TPoint): Boolean;
begin
  Result := (A.X = B.X) and (A.Y = B.Y);
end;

class operator TPoint.<>(const A, B: TPoint): Boolean;
begin
  Result := not (A = B);
end;

class operator TPoint.+(const A, B: TPoint): TPoint;
begin
  Result := Point(A.X + B.X, A.Y + B.Y);
end;

class operator TPoint.-(const A, B: TPoint): TPoint;
begin
  Result := Point(A.X - B.X, A.Y - B.Y);
end;

class operator TPoint.:=(const P: TSmallPoint): TPoint;
begin
  Result := Point(P.X, P.Y);
end;

class operator TPoint.Explicit(const P: TPoint): TSmallPoint;
begin
  Result.X := P.X;
  Result.Y := P.Y;
end;

function TRect.GetWidth: LongInt;
begin
  Result := Right - Left;
end;

function TRect.GetHeight: LongInt;
begin
  Result := Bottom - Top;
end;

function TRect.GetSize: TSize;
begin
  Result := Types.Size(Self);
end;

function TRect.GetLocation: TPoint;
begin
  Result := TopLeft;
end;

procedure TRect.SetWidth(Value: LongInt);
begin
  Right := Left + Value;
end;

procedure TRect.SetHeight(Value: LongInt);
begin
  Bottom := Top + Value;
end;

procedure TRect.SetSize(const Value: TSize);
begin
  Self := Bounds(Left, Top, Value.cx, Value.cy);
end;

constructor TRect.Create(const Origin: TPoint; AWidth: LongInt; AHeight: LongInt);
begin
  Self := Bounds(Origin.X, Origin.Y, AWidth, AHeight);
end;

constructor TRect.Create(ALeft, ATop, ARight, ABottom: LongInt);
begin
  Self := Rect(ALeft, ATop, ARight, ABottom);
end;

constructor TRect.Create(const A, B: TPoint; Normalize: Boolean);
begin
  Self := Rect(A.X, A.Y, B.X, B.Y);
  if Normalize then
    NormalizeRect;
end;

constructor TRect.Create(const R: TRect; Normalize: Boolean);
begin
  Self := R;
  if Normalize then
    NormalizeRect;
end;

class function TRect.Empty: TRect;
begin
  Result := Rect(0, 0, 0, 0);
end;

procedure TRect.NormalizeRect;
begin
  Self := TRect.Create(Lowest(TopLeft, BottomRight), Highest(TopLeft, BottomRight));
end;

function TRect.IsEmpty: Boolean;
begin
  Result := IsRectEmpty(Self);
end;

function TRect.Contains(const P: TPoint): Boolean;
begin
  Result := PtInRect(Self, P);
end;

function TRect.Contains(const R: TRect): Boolean;
begin
  Result := (Left <= R.Left) and (R.Right <= Right) and (Top <= R.Top) and (R.Bottom <= Bottom);
end;

function TRect.IntersectsWith(const R: TRect): Boolean;
begin
  Result := (Left < R.Right) and (R.Left < Right) and (Top < R.Bottom) and (R.Top < Bottom);
end;

class function TRect.Intersect(const A, B: TRect): TRect;
begin
  IntersectRect(Result, A, B);
end;

procedure TRect.Intersect(const R: TRect);
begin
  Self := Intersect(Self, R);
end;

class function TRect.Union(const A, B: TRect): TRect;
begin
  UnionRect(Result, A, B);
end;

procedure TRect.Union(const R: TRect);
begin
  Self := Union(Self, R);
end;

class function TRect.Union(const Points: array of TPoint): TRect;
var
  P: TPoint;
begin
  if Length(Points) = 0 then
    Exit(Empty);
  Result := TRect.Create(Points[0]);
  for P in Points do
    Result := TRect.Create(Lowest(Result.TopLeft, P), Highest(Result.BottomRight, P));
end;

procedure TRect.Offset(DX, DY: LongInt);
begin
  Inflate(-DX, -DY, DX, DY);
end;

procedure TRect.Offset(const By: TPoint);
begin
  Offset(By.X, By.Y);
end;

procedure TRect.SetLocation(X, Y: LongInt);
begin
  Offset(X - Left, Y - Top);
end;

procedure TRect.SetLocation(const P: TPoint);
begin
  SetLocation(P.X, P.Y);
end;

procedure TRect.Inflate(DX, DY: LongInt);
begin
  Inflate(DX, DY, DX, DY);
end;

procedure TRect.Inflate(DL, DT, DR, DB: LongInt);
begin
  Self := Rect(Left - DL, Top - DT, Right + DR, Bottom + DB);
end;

function TRect.CenterPoint: TPoint;
begin
  Result := Point(Left + Width div 2, Top + Height div 2);
end;

function TRect.SplitRect(Side: TSplitRectType; ASize: LongInt): TRect;
begin
  Result := Self;
  case Side of
    srLeft: Result.Right := Left + ASize;
    srRight: Result.Left := Right - ASize;
    srTop: Result.Bottom := Top + ASize;
    srBottom: Result.Top := Bottom - ASize;
  end;
end;

function TRect.SplitRect(Side: TSplitRectType; Share: Double): TRect;
begin
  if Side in [srLeft, srRight] then
    Exit(SplitRect(Side, LongInt(Trunc(Share * Width))));
  Result := SplitRect(Side, LongInt(Trunc(Share * Height)));
end;

class operator TRect.=(const A, B: TRect): Boolean;
begin
  Result := EqualRect(A, B);
end;

class operator TRect.<>(const A, B: TRect): Boolean;
begin
  Result := not EqualRect(A, B);
end;

class operator TRect.+(const A, B: TRect): TRect;
begin
  Result := Union(A, B);
end;

class operator TRect.*(const A, B: TRect): TRect;
begin
  Result := Intersect(A, B);
end;
