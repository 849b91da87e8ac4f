{ Points, sizes and rectangles. }

type
  TSmallPoint = packed record
    X, Y: SmallInt;
  end;
  PSmallPoint = ^TSmallPoint;

  TSize = packed record
    cx, cy: LongInt;
    constructor Create(AWidth, AHeight: LongInt); overload;
    constructor Create(const Other: TSize); overload;
    function Add(const Other: TSize): TSize;
    function Subtract(const Other: TSize): TSize;
    function Distance(const Other: TSize): Double;
    function IsZero: Boolean;
    class operator =(const A, B: TSize): Boolean;
    class operator <>(const A, B: TSize): Boolean;
    class operator +(const A, B: TSize): TSize;
    class operator -(const A, B: TSize): TSize;
    property Width: LongInt read cx write cx;
    property Height: LongInt read cy write cy;
  end;
  PSize = ^TSize;
  tagSIZE = TSize;

  TPoint = packed record
    X, Y: LongInt;
    constructor Create(AX, AY: LongInt); overload;
    constructor Create(const Other: TPoint); overload;
    class function Zero: TPoint; static;
    function Add(const Other: TPoint): TPoint;
    function Subtract(const Other: TPoint): TPoint;
    function Distance(const Other: TPoint): ValReal;
    function Angle(const Other: TPoint): Single;
    function IsZero: Boolean;
    procedure SetLocation(const Other: TPoint); overload;
    procedure SetLocation(AX, AY: LongInt); overload;
    procedure Offset(const Other: TPoint); overload;
    procedure Offset(DX, DY: LongInt); overload;
    class function PointInCircle(const P, Centre: TPoint; const Radius: Integer): Boolean; static;
    class operator =(const A, B: TPoint): Boolean;
    class operator <>(const A, B: TPoint): Boolean;
    class operator +(const A, B: TPoint): TPoint;
    class operator -(const A, B: TPoint): TPoint;
    class operator :=(const P: TSmallPoint): TPoint;
    class operator Explicit(const P: TPoint): TSmallPoint;
  end;
  PPoint = ^TPoint;
  tagPOINT = TPoint;

  TSplitRectType = (srLeft, srRight, srTop, srBottom);
  TRect = packed record
  private
    function GetWidth: LongInt;
    function GetHeight: LongInt;
    function GetSize: TSize;
    function GetLocation: TPoint;
    procedure SetWidth(Value: LongInt);
    procedure SetHeight(Value: LongInt);
    procedure SetSize(const Value: TSize);
  public
    constructor Create(const Origin: TPoint; AWidth: LongInt = 0; AHeight: LongInt = 0); overload;
    constructor Create(ALeft, ATop, ARight, ABottom: LongInt); overload;
    constructor Create(const A, B: TPoint; Normalize: Boolean = False); overload;
    constructor Create(const R: TRect; Normalize: Boolean = False); overload;
    class function Empty: TRect; static;
    procedure NormalizeRect;
    function IsEmpty: Boolean;
    function Contains(const P: TPoint): Boolean; overload;
    function Contains(const R: TRect): Boolean; overload;
    function IntersectsWith(const R: TRect): Boolean;
    class function Intersect(const A, B: TRect): TRect; overload; static;
    procedure Intersect(const R: TRect); overload;
    class function Union(const A, B: TRect): TRect; overload; static;
    procedure Union(const R: TRect); overload;
    class function Union(const Points: array of TPoint): TRect; overload; static;
    procedure Offset(DX, DY: LongInt); overload;
    procedure Offset(const By: TPoint); overload;
    procedure SetLocation(X, Y: LongInt); overload;
    procedure SetLocation(const P: TPoint); overload;
    procedure Inflate(DX, DY: LongInt); overload;
    procedure Inflate(DL, DT, DR, DB: LongInt); overload;
    function CenterPoint: TPoint;
    function SplitRect(Side: TSplitRectType; ASize: LongInt): TRect; overload;
    function SplitRect(Side: TSplitRectType; Share: Double): TRect; overload;
    class operator =(const A, B: TRect): Boolean;
    class operator <>(const A, B: TRect): Boolean;
    class operator +(const A, B: TRect): TRect;
    class operator *(const A, B: TRect): TRect;
    property Width: LongInt read GetWidth write SetWidth;
    property Height: LongInt read GetHeight write SetHeight;
    property Size: TSize read GetSize write SetSize;
    property Location: TPoint read GetLocation write SetLocation;
  public
    case Integer of
      0: (Left, Top, Right, Bottom: LongInt);
      1: (TopLeft, BottomRight: TPoint);
      2: (Vector: array[0..3] of LongInt);
  end;
  PRect = ^TRect;

  TPointF = packed record
    X, Y: Single;
    class function Create(const AX, AY: Single): TPointF; overload; static;
    class function Create(const P: TPoint): TPointF; overload; static;
    function Add(const Other: TPoint): TPointF; overload;
    function Add(const Other: TPointF): TPointF; overload;
    function Subtract(const Other: TPoint): TPointF; overload;
    function Subtract(const Other: TPointF): TPointF; overload;
    function Distance(const Other: TPointF): Single;
    function DotProduct(const Other: TPointF): Single;
    function Length: Single;
    function IsZero: Boolean;
    function Scale(Factor: Single): TPointF;
    procedure SetLocation(const Other: TPointF); overload;
    procedure SetLocation(const Other: TPoint); overload;
    procedure SetLocation(AX, AY: Single); overload;
    procedure Offset(const By: TPointF); overload;
    procedure Offset(const By: TPoint); overload;
    procedure Offset(DX, DY: Single); overload;
    function Floor: TPoint;
    function Ceiling: TPoint;
    function Truncate: TPoint;
    function Round: TPoint;
    class operator =(const A, B: TPointF): Boolean;
    class operator <>(const A, B: TPointF): Boolean;
    class operator +(const A, B: TPointF): TPointF;
    class operator -(const A, B: TPointF): TPointF;
    class operator -(const A: TPointF): TPointF;
    class operator *(const A, B: TPointF): Single;
    class operator *(const A: TPointF; Factor: Single): TPointF;
    class operator *(Factor: Single; const A: TPointF): TPointF;
  end;

  TRectF = packed record
  private
    function GetWidth: Single;
    function GetHeight: Single;
    procedure SetWidth(Value: Single);
    procedure SetHeight(Value: Single);
  public
    function Union(const R: TRectF): TRectF;
    procedure Offset(const DX, DY: Single);
    property Width: Single read GetWidth write SetWidth;
    property Height: Single read GetHeight write SetHeight;
  public
    case Integer of
      0: (Left, Top, Right, Bottom: Single);
      1: (TopLeft, BottomRight: TPointF);
  end;

function Point(X, Y: Integer): TPoint; inline;
function Size(Width, Height: Integer): TSize; overload; inline;
function Size(const R: TRect): TSize; overload;
function Rect(Left, Top, Right, Bottom: Integer): TRect; inline;
function Bounds(Left, Top, Width, Height: Integer): TRect; inline;
function EqualRect(const A, B: TRect): Boolean;
function IsRectEmpty(const R: TRect): Boolean;
function PtInRect(const R: TRect; const P: TPoint): Boolean;
function CenterPoint(const R: TRect): TPoint;
function IntersectRect(var R: TRect; const A, B: TRect): Boolean;
function UnionRect(var R: TRect; const A, B: TRect): Boolean;
function OffsetRect(var R: TRect; DX, DY: Integer): Boolean;
function InflateRect(var R: TRect; DX, DY: Integer): Boolean;
function PointF(X, Y: Single): TPointF; inline;
function RectF(Left, Top, Right, Bottom: Single): TRectF;
