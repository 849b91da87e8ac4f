{ Enumeration, arrays, lists, queues and stacks. A nil comparer stands for the default one. }

type
  TDuplicates = Classes.TDuplicates;
  TCollectionNotification = (cnAdded, cnRemoved, cnExtracted);
  TCollectionNotifyEvent<T> = procedure(ASender: TObject; constref AItem: T;
    AAction: TCollectionNotification) of object;
  TCollectionSortStyle = (cssNone, cssUser, cssAuto);
  TCollectionSortStyles = set of TCollectionSortStyle;
  PObject = ^TObject;

  TBinarySearchResult = record
    FoundIndex, CandidateIndex, CompareResult: SizeInt;
  end;

  TArrayOrder<T> = record
    Items: ^T;
    Comparer: Pointer;
    class function Order(const AComparer: IComparer<T>; constref A, B: T): Integer; static; inline;
    function Compare(A, B: SizeInt): Integer; inline;
    procedure Exchange(A, B: SizeInt); inline;
  end;

  TArrayHelper<T> = class
  public
    class procedure Sort(var AValues: array of T; const AComparer: IComparer<T> = nil); overload;
    class procedure Sort(var AValues: array of T; const AComparer: IComparer<T>;
      AIndex, ACount: SizeInt); overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out ASearchResult: TBinarySearchResult; const AComparer: IComparer<T>;
      AIndex, ACount: SizeInt): Boolean; overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out AFoundIndex: SizeInt; const AComparer: IComparer<T>; AIndex, ACount: SizeInt): Boolean;
      overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out ASearchResult: TBinarySearchResult; const AComparer: IComparer<T> = nil): Boolean;
      overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out AFoundIndex: SizeInt; const AComparer: IComparer<T> = nil): Boolean; overload;
  end;

  TEnumerator<T> = class abstract
  protected
    function DoGetCurrent: T; virtual; abstract;
    function DoMoveNext: Boolean; virtual; abstract;
  public
    function MoveNext: Boolean; inline;
    property Current: T read DoGetCurrent;
  end;

  TEnumerable<T> = class abstract
  public
    type
      PT = ^T;
  protected
    function DoGetEnumerator: TEnumerator<T>; virtual; abstract;
  public
    function GetEnumerator: TEnumerator<T>; inline;
    function ToArray: TArray<T>; virtual;
  end;

  { Where a container's items stand, one after another. Nil is past the last. }
  TPlaceFunction = function(var Cursor: PtrInt): Pointer of object;

  TPlaceEnumerator<T> = class(TEnumerator<T>)
  private
    FNext: TPlaceFunction;
    FCursor: PtrInt;
    FPlace: ^T;
  protected
    function DoGetCurrent: T; override;
    function DoMoveNext: Boolean; override;
  public
    constructor Create(Next: TPlaceFunction);
  end;

  TPointerEnumerator<PT> = record
  private
    FNext: TPlaceFunction;
    FCursor: PtrInt;
    FCurrent: PT;
  public
    function GetEnumerator: TPointerEnumerator<PT>;
    function MoveNext: Boolean;
    property Current: PT read FCurrent;
  end;

  TEnumerableWithPointers<T> = class abstract(TEnumerable<T>)
  public
    type
      TPointersCollection = TPointerEnumerator<PT>;
      PPointersCollection = ^TPointersCollection;
  private
    FPointers: TPointersCollection;
    function GetPtr: PPointersCollection;
  protected
    { Cursor starts at zero. }
    function NextPlace(var Cursor: PtrInt): Pointer; virtual; abstract;
    function DoGetEnumerator: TEnumerator<T>; override;
  public
    property Ptr: PPointersCollection read GetPtr;
  end;

  TCustomList<T> = class abstract(TEnumerableWithPointers<T>)
  private
    FOnNotify: TCollectionNotifyEvent<T>;
    function GetCapacity: SizeInt; inline;
  protected
    FLength: SizeInt;
    FItems: TArray<T>;
    function NextPlace(var Cursor: PtrInt): Pointer; override;
    procedure Notify(constref AValue: T; ACollectionNotification: TCollectionNotification); virtual;
    function DoRemove(AIndex: SizeInt; ACollectionNotification: TCollectionNotification): T;
      virtual;
    procedure SetCapacity(AValue: SizeInt); virtual;
    procedure Append(constref AValue: T); inline;
    procedure InternalInsert(AIndex: SizeInt; constref AValue: T);
    procedure CheckIndex(AIndex: SizeInt); inline;
  public
    destructor Destroy; override;
    procedure Clear;
    procedure TrimExcess; virtual;
    property Count: SizeInt read FLength;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
    property OnNotify: TCollectionNotifyEvent<T> read FOnNotify write FOnNotify;
  end;

  TListEnumerator<T> = class(TEnumerator<T>)
  private
    FList: TCustomList<T>;
    FIndex: SizeInt;
    function GetCurrent: T; inline;
  protected
    function DoGetCurrent: T; override;
    function DoMoveNext: Boolean; override;
  public
    constructor Create(AList: TCustomList<T>);
    function MoveNext: Boolean; inline;
    property Current: T read GetCurrent;
  end;

  TList<T> = class(TCustomList<T>)
  public
    type
      TEnumerator = TListEnumerator<T>;
  private
    function GetItem(AIndex: SizeInt): T; inline;
    procedure SetItem(AIndex: SizeInt; const AValue: T);
  protected
    FComparer: IComparer<T>;
    procedure SetCount(AValue: SizeInt);
    procedure InitializeList; virtual;
  public
    constructor Create; overload;
    constructor Create(const AComparer: IComparer<T>); overload;
    constructor Create(ACollection: TEnumerable<T>); overload;
    function GetEnumerator: TEnumerator; reintroduce;
    function Add(constref AValue: T): SizeInt; virtual;
    procedure AddRange(constref AValues: array of T); virtual; overload;
    procedure AddRange(const AEnumerable: IEnumerable<T>); overload;
    procedure AddRange(AEnumerable: TEnumerable<T>); overload;
    procedure Insert(AIndex: SizeInt; constref AValue: T); virtual;
    procedure InsertRange(AIndex: SizeInt; constref AValues: array of T); virtual; overload;
    procedure InsertRange(AIndex: SizeInt; const AEnumerable: IEnumerable<T>); overload;
    procedure InsertRange(AIndex: SizeInt; const AEnumerable: TEnumerable<T>); overload;
    function Remove(constref AValue: T): SizeInt;
    procedure Delete(AIndex: SizeInt);
    procedure DeleteRange(AIndex, ACount: SizeInt);
    function ExtractIndex(const AIndex: SizeInt): T;
    function Extract(constref AValue: T): T;
    procedure Exchange(AIndex1, AIndex2: SizeInt); virtual;
    procedure Move(AIndex, ANewIndex: SizeInt); virtual;
    function First: T; inline;
    function Last: T; inline;
    function Contains(constref AValue: T): Boolean; inline;
    function IndexOf(constref AValue: T): SizeInt; virtual;
    function LastIndexOf(constref AValue: T): SizeInt; virtual;
    procedure Reverse;
    procedure Sort; overload;
    procedure Sort(const AComparer: IComparer<T>); overload;
    function BinarySearch(constref AItem: T; out AIndex: SizeInt): Boolean; overload;
    function BinarySearch(constref AItem: T; out AIndex: SizeInt;
      const AComparer: IComparer<T>): Boolean; overload;
    property Count: SizeInt read FLength write SetCount;
    property Items[Index: SizeInt]: T read GetItem write SetItem; default;
  end;

  TSortedList<T> = class(TList<T>)
  private
    FDuplicates: TDuplicates;
    FSortStyle: TCollectionSortStyle;
    function GetSorted: Boolean;
    procedure SetSorted(AValue: Boolean);
    procedure SetSortStyle(AValue: TCollectionSortStyle);
    procedure CheckUnsorted;
  protected
    procedure InitializeList; override;
  public
    function Add(constref AValue: T): SizeInt; override;
    procedure Insert(AIndex: SizeInt; constref AValue: T); override;
    procedure InsertRange(AIndex: SizeInt; constref AValues: array of T); override; overload;
    procedure Exchange(AIndex1, AIndex2: SizeInt); override;
    procedure Move(AIndex, ANewIndex: SizeInt); override;
    function ConsistencyCheck(ARaiseException: Boolean = True): Boolean; virtual;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
    property Sorted: Boolean read GetSorted write SetSorted;
    property SortStyle: TCollectionSortStyle read FSortStyle write SetSortStyle;
  end;

  TThreadList<T> = class
  private
    FList: TList<T>;
    FDuplicates: TDuplicates;
    FLock: TRTLCriticalSection;
  public
    constructor Create;
    destructor Destroy; override;
    procedure Add(constref AValue: T);
    procedure Remove(constref AValue: T);
    procedure Clear;
    function LockList: TList<T>;
    procedure UnlockList;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
  end;

  { The items start at FLow and wrap round. }
  TQueue<T> = class(TCustomList<T>)
  public
    type
      TEnumerator = TPlaceEnumerator<T>;
  private
    FLow: SizeInt;
    function Place(AIndex: SizeInt): SizeInt; inline;
  protected
    function NextPlace(var Cursor: PtrInt): Pointer; override;
    procedure SetCapacity(AValue: SizeInt); override;
    function DoRemove(AIndex: SizeInt; ACollectionNotification: TCollectionNotification): T;
      override;
  public
    constructor Create(ACollection: TEnumerable<T>); overload;
    function GetEnumerator: TEnumerator; reintroduce;
    procedure Enqueue(constref AValue: T);
    function Dequeue: T;
    function Extract: T;
    function Peek: T;
  end;

  TStack<T> = class(TCustomList<T>)
  public
    type
      TEnumerator = TListEnumerator<T>;
  protected
    procedure SetCapacity(AValue: SizeInt); override;
  public
    constructor Create(ACollection: TEnumerable<T>); overload;
    function GetEnumerator: TEnumerator; reintroduce;
    procedure Push(constref AValue: T);
    function Pop: T;
    function Peek: T;
    function Extract: T;
  end;

  TObjectList<T: class> = class(TList<T>)
  private
    FOwnsObjects: Boolean;
  protected
    procedure Notify(constref AValue: T; ACollectionNotification: TCollectionNotification);
      override;
  public
    constructor Create(AOwnsObjects: Boolean = True); overload;
    constructor Create(ACollection: TEnumerable<T>; AOwnsObjects: Boolean = True); overload;
    constructor Create(const AComparer: IComparer<T>; AOwnsObjects: Boolean = True); overload;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
  end;

  TObjectQueue<T: class> = class(TQueue<T>)
  private
    FOwnsObjects: Boolean;
  protected
    procedure Notify(constref AValue: T; ACollectionNotification: TCollectionNotification);
      override;
  public
    constructor Create(AOwnsObjects: Boolean = True); overload;
    constructor Create(ACollection: TEnumerable<T>; AOwnsObjects: Boolean = True); overload;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
  end;

  TObjectStack<T: class> = class(TStack<T>)
  private
    FOwnsObjects: Boolean;
  protected
    procedure Notify(constref AValue: T; ACollectionNotification: TCollectionNotification);
      override;
  public
    constructor Create(AOwnsObjects: Boolean = True); overload;
    constructor Create(ACollection: TEnumerable<T>; AOwnsObjects: Boolean = True); overload;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
  end;
