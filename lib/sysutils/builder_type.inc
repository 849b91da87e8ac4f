{ The class TBuilder, which builds a TBuilt out of TBuiltChar. Included once for each width. }

type
  TBuilder = class
  private
    function GetCapacity: Integer;
    procedure SetCapacity(Value: Integer);
    procedure Resize(Value: Integer);
    function GetChar(Index: Integer): TBuiltChar;
    procedure SetChar(Index: Integer; Value: TBuiltChar);
    procedure Splice(Index, Removed: Integer; Source: Pointer; Count: Integer);
    { No descendant is watching, so the virtual methods may be bypassed. }
    function IsPlain: Boolean; inline;
  protected
    FData: array of TBuiltChar;
    FLength, FMaxCapacity: Integer;
    procedure CheckRange(Index, Count, MaxLen: Integer);
    procedure CheckNegative(const Value: Integer; const Name: TBuilt);
    procedure Grow;
    procedure Shrink;
    procedure DoAppend(const Value: TPath); overload; virtual;
    procedure DoAppend(const Value: array of TBuiltChar; StartIndex, Count: Integer); overload;
      virtual;
    procedure DoInsert(Index: Integer; const Value: TBuilt); overload; virtual;
    procedure DoInsert(Index: Integer; const Value: array of TBuiltChar;
      StartIndex, Count: Integer); overload; virtual;
    procedure DoReplace(Index: Integer; const OldValue, NewValue: TBuilt); virtual;
  public
    constructor Create; overload;
    constructor Create(ACapacity: Integer); overload;
    constructor Create(ACapacity, AMaxCapacity: Integer); overload;
    constructor Create(const Value: TBuilt); overload;
    constructor Create(const Value: TBuilt; ACapacity: Integer); overload;
    constructor Create(const Value: TBuilt; StartIndex, Count, ACapacity: Integer); overload;
    function Append(const Value: TBuiltChar): TBuilder; overload;
    function Append(const Value: TBuilt): TBuilder; overload;
    function Append(const Value: TBuiltChar; RepeatCount: Integer): TBuilder; overload;
    function Append(const Value: TBuilt; StartIndex, Count: Integer): TBuilder; overload;
    function Append(const Value: PBuiltChar): TBuilder; overload;
    function Append(const Value: array of TBuiltChar): TBuilder; overload;
    function Append(const Value: array of TBuiltChar; StartIndex, Count: Integer): TBuilder;
      overload;
    function Append(const Fmt: TBuilt; const Args: array of const): TBuilder; overload;
    function AppendFormat(const Fmt: TBuilt; const Args: array of const): TBuilder;
    function AppendLine: TBuilder; overload;
    function AppendLine(const Value: TBuilt): TBuilder; overload;
    function Insert(Index: Integer; const Value: TBuiltChar): TBuilder; overload;
    function Insert(Index: Integer; const Value: TBuilt): TBuilder; overload;
    function Insert(Index: Integer; const Value: TBuilt; RepeatCount: Integer): TBuilder; overload;
    function Insert(Index: Integer; const Value: array of TBuiltChar): TBuilder; overload;
    function Insert(Index: Integer; const Value: array of TBuiltChar;
      StartIndex, Count: Integer): TBuilder; overload;
    function Insert(Index: Integer; const Value: Boolean): TBuilder; overload;
    function Append(const Value: Boolean): TBuilder; overload;
    function Insert(Index: Integer; const Value: LongInt): TBuilder; overload;
    function Append(const Value: LongInt): TBuilder; overload;
    function Insert(Index: Integer; const Value: Cardinal): TBuilder; overload;
    function Append(const Value: Cardinal): TBuilder; overload;
    function Insert(Index: Integer; const Value: Int64): TBuilder; overload;
    function Append(const Value: Int64): TBuilder; overload;
    function Insert(Index: Integer; const Value: QWord): TBuilder; overload;
    function Append(const Value: QWord): TBuilder; overload;
    function Insert(Index: Integer; const Value: Single): TBuilder; overload;
    function Append(const Value: Single): TBuilder; overload;
    function Insert(Index: Integer; const Value: Double): TBuilder; overload;
    function Append(const Value: Double): TBuilder; overload;
    function Insert(Index: Integer; const Value: Currency): TBuilder; overload;
    function Append(const Value: Currency): TBuilder; overload;
    function Insert(Index: Integer; const Value: TObject): TBuilder; overload;
    function Append(const Value: TObject): TBuilder; overload;
    procedure Clear;
    procedure CopyTo(SourceIndex: Integer; var Destination: array of TBuiltChar;
      DestinationIndex, Count: Integer);
    function EnsureCapacity(ACapacity: Integer): Integer;
    function Equals(Other: TBuilder): Boolean; reintroduce;
    function Remove(StartIndex, Count: Integer): TBuilder;
    function Replace(const OldValue, NewValue: TBuilt): TBuilder; overload;
    function Replace(const OldValue, NewValue: TBuilt; StartIndex, Count: Integer): TBuilder;
      overload;
    function ToString: TBuilt; overload; BuiltToString;
    function ToString(StartIndex, Count: Integer): TBuilt; overload; reintroduce;
    property Chars[Index: Integer]: TBuiltChar read GetChar write SetChar; default;
    property Length: Integer read FLength write Resize;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property MaxCapacity: Integer read FMaxCapacity;
  end;
