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
    class procedure Sort(AItems: Pointer; First, Last: SizeInt; const AComparer: IComparer<T>);
      static;
    procedure SortNumbers(First, Count: SizeInt);
    function Compare(A, B: SizeInt): Integer; inline;
    procedure Exchange(A, B: SizeInt); inline;
  end;

  TCustomArrayHelper<T> = class abstract
  protected
    class procedure QuickSort(var AValues: array of T; ALeft, ARight: SizeInt;
      const AComparer: IComparer<T>); virtual; abstract;
  public
    class procedure Sort(var AValues: array of T); overload;
    class procedure Sort(var AValues: array of T; const AComparer: IComparer<T>); overload;
    class procedure Sort(var AValues: array of T; const AComparer: IComparer<T>;
      AIndex, ACount: SizeInt); overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out ASearchResult: TBinarySearchResult; const AComparer: IComparer<T>;
      AIndex, ACount: SizeInt): Boolean; virtual; abstract; overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out AFoundIndex: SizeInt; const AComparer: IComparer<T>; AIndex, ACount: SizeInt): Boolean;
      virtual; abstract; overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out ASearchResult: TBinarySearchResult; const AComparer: IComparer<T>): Boolean; overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out AFoundIndex: SizeInt; const AComparer: IComparer<T>): Boolean; overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out ASearchResult: TBinarySearchResult): Boolean; overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out AFoundIndex: SizeInt): Boolean; overload;
  end;

  TArrayHelper<T> = class(TCustomArrayHelper<T>)
  protected
    class procedure QuickSort(var AValues: array of T; ALeft, ARight: SizeInt;
      const AComparer: IComparer<T>); override;
  public
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out ASearchResult: TBinarySearchResult; const AComparer: IComparer<T>;
      AIndex, ACount: SizeInt): Boolean; override; overload;
    class function BinarySearch(constref AValues: array of T; constref AItem: T;
      out AFoundIndex: SizeInt; const AComparer: IComparer<T>; AIndex, ACount: SizeInt): Boolean;
      override; overload;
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
    function GetPtrEnumerator: TEnumerator<PT>; virtual; abstract;
    function ToArrayImpl(ACount: SizeInt): TArray<T>;
  public
    function GetEnumerator: TEnumerator<T>; inline;
    function ToArray: TArray<T>; virtual;
  end;

  { Where a container's items stand, one after another. Nil is past the last. }
  TPlaceFunction = function(var Cursor: PtrInt): Pointer of object;

  { Gives what lies FOffset bytes into each place. }
  TPlaceEnumerator<T> = class(TEnumerator<T>)
  private
    FNext: TPlaceFunction;
    FCursor, FOffset: PtrInt;
    FPlace: PByte;
  protected
    function DoGetCurrent: T; override;
    function DoMoveNext: Boolean; override;
    function GetCurrent: T; virtual;
  public
    constructor Create(Next: TPlaceFunction);
  end;

  TCustomPointersEnumerator<T, PT> = class abstract(TEnumerator<PT>);

  TCustomPointersCollection<T, PT> = record
  private
    FOwner: TEnumerable<T>;
  public
    function GetEnumerator: TEnumerator<PT>;
  end;

  TEnumerableWithPointers<T> = class abstract(TEnumerable<T>)
  public
    type
      TPointersCollection = TCustomPointersCollection<T, PT>;
      PPointersCollection = ^TPointersCollection;
  private
    FPointers: TPointersCollection;
    function GetPtr: PPointersCollection;
  public
    property Ptr: PPointersCollection read GetPtr;
  end;

  { Gives the address of what a TPlaceEnumerator would give. }
  TAddressEnumerator<PT> = class(TPlaceEnumerator<PT>)
  protected
    function GetCurrent: PT; override;
  end;

  TCustomList<T> = class abstract(TEnumerableWithPointers<T>)
  private
    FOnNotify: TCollectionNotifyEvent<T>;
    function GetCapacity: SizeInt; inline;
    { Cursor starts at zero. }
    function NextPlace(var Cursor: PtrInt): Pointer;
    procedure Append(constref AValue: T); inline;
    procedure AppendCopy(AValue: T);
    procedure CheckIndex(AIndex: SizeInt); inline;
    procedure DropFrom(AIndex: SizeInt);
  protected
    type
      TArrayHelperBugHack = TArrayHelper<T>;
  protected
    FLength: SizeInt;
    FItems: TArray<T>;
    function PrepareAddingItem: SizeInt; virtual;
    function PrepareAddingRange(ACount: SizeInt): SizeInt; virtual;
    procedure Notify(constref AValue: T; ACollectionNotification: TCollectionNotification); virtual;
    function DoRemove(AIndex: SizeInt; ACollectionNotification: TCollectionNotification): T;
      virtual;
    procedure SetCapacity(AValue: SizeInt); virtual; abstract;
    function GetCount: SizeInt; virtual;
  public
    function ToArray: TArray<T>; override;
    procedure TrimExcess; virtual; abstract;
    property Count: SizeInt read GetCount;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
    property OnNotify: TCollectionNotifyEvent<T> read FOnNotify write FOnNotify;
  end;

  TCustomListWithPointers<T> = class abstract(TCustomList<T>)
  protected
    function GetPtrEnumerator: TEnumerator<PT>; override;
  end;

  TCustomListEnumerator<T> = class(TEnumerator<T>)
  private
    FList: TCustomList<T>;
    FIndex: SizeInt;
  protected
    function DoGetCurrent: T; override;
    function DoMoveNext: Boolean; override;
    function GetCurrent: T; virtual;
  public
    constructor Create(AList: TCustomList<T>);
  end;

  { Spares a loop the virtual calls. }
  TListEnumerator<T> = class sealed(TCustomListEnumerator<T>)
  private
    function QuickCurrent: T; inline;
  public
    function MoveNext: Boolean; inline;
    property Current: T read QuickCurrent;
  end;

  TQueueEnumerator<T> = class(TCustomListEnumerator<T>)
  protected
    function GetCurrent: T; override;
  end;

  TList<T> = class(TCustomListWithPointers<T>)
  public
    type
      TEnumerator = TCustomListEnumerator<T>;
  private
    function GetItem(AIndex: SizeInt): T; inline;
    procedure SetItem(AIndex: SizeInt; const AValue: T);
  protected
    FComparer: IComparer<T>;
    function DoGetEnumerator: TEnumerator<T>; override;
    procedure SetCapacity(AValue: SizeInt); override;
    procedure InternalInsert(AIndex: SizeInt; constref AValue: T);
    procedure SetCount(AValue: SizeInt);
    procedure InitializeList; virtual;
  public
    constructor Create; overload;
    constructor Create(const AComparer: IComparer<T>); overload;
    constructor Create(ACollection: TEnumerable<T>); overload;
    destructor Destroy; override;
    function GetEnumerator: TListEnumerator<T>; reintroduce;
    procedure Clear;
    procedure TrimExcess; override;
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
      TEnumerator = TQueueEnumerator<T>;
  private
    FLow: SizeInt;
    function Place(AIndex: SizeInt): SizeInt; inline;
    function NextPlace(var Cursor: PtrInt): Pointer;
  protected
    function DoGetEnumerator: TEnumerator<T>; override;
    function GetPtrEnumerator: TEnumerator<PT>; override;
    function PrepareAddingItem: SizeInt; override;
    procedure SetCapacity(AValue: SizeInt); override;
    function DoRemove(AIndex: SizeInt; ACollectionNotification: TCollectionNotification): T;
      override;
  public
    constructor Create(ACollection: TEnumerable<T>); overload;
    destructor Destroy; override;
    function GetEnumerator: TEnumerator; reintroduce;
    function ToArray: TArray<T>; override;
    procedure Enqueue(constref AValue: T);
    function Dequeue: T;
    function Extract: T;
    function Peek: T;
    procedure Clear;
    procedure TrimExcess; override;
    property Count: SizeInt read FLength;
  end;

  TStack<T> = class(TCustomListWithPointers<T>)
  public
    type
      TEnumerator = TCustomListEnumerator<T>;
  protected
    function DoGetEnumerator: TEnumerator<T>; override;
    procedure SetCapacity(AValue: SizeInt); override;
  public
    constructor Create(ACollection: TEnumerable<T>); overload;
    destructor Destroy; override;
    function GetEnumerator: TListEnumerator<T>; reintroduce;
    procedure Push(constref AValue: T);
    function Pop: T;
    function Peek: T;
    function Extract: T;
    procedure Clear;
    procedure TrimExcess; override;
    property Count: SizeInt read FLength;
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
