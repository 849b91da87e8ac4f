{ Sets. }

  TCustomSet<T> = class abstract(TEnumerableWithPointers<T>)
  public
    type
      TCustomSetEnumerator = class(TEnumerator<T>)
      protected
        FEnumerator: TEnumerator<T>;
        function DoMoveNext: Boolean; override;
        function DoGetCurrent: T; override;
        function GetCurrent: T; virtual; abstract;
      public
        constructor Create(ASet: TCustomSet<T>); virtual; abstract;
        destructor Destroy; override;
      end;
  protected
    FOnNotify: TCollectionNotifyEvent<T>;
    function DoGetEnumerator: TEnumerator<T>; override;
    function GetCount: SizeInt; virtual; abstract;
    function GetCapacity: SizeInt; virtual; abstract;
    procedure SetCapacity(AValue: SizeInt); virtual; abstract;
    function GetOnNotify: TCollectionNotifyEvent<T>; virtual; abstract;
    procedure SetOnNotify(AValue: TCollectionNotifyEvent<T>); virtual; abstract;
  public
    constructor Create; virtual; abstract; overload;
    constructor Create(ACollection: TEnumerable<T>); overload;
    function GetEnumerator: TCustomSetEnumerator; reintroduce; virtual; abstract;
    function Add(constref AValue: T): Boolean; virtual; abstract;
    function Remove(constref AValue: T): Boolean; virtual; abstract;
    function Extract(constref AValue: T): T; virtual; abstract;
    procedure Clear; virtual; abstract;
    function Contains(constref AValue: T): Boolean; virtual; abstract;
    procedure TrimExcess; virtual; abstract;
    function AddRange(constref AValues: array of T): Boolean; overload;
    function AddRange(const AEnumerable: IEnumerable<T>): Boolean; overload;
    function AddRange(AEnumerable: TEnumerable<T>): Boolean; overload;
    procedure UnionWith(AHashSet: TCustomSet<T>);
    procedure IntersectWith(AHashSet: TCustomSet<T>);
    procedure ExceptWith(AHashSet: TCustomSet<T>);
    procedure SymmetricExceptWith(AHashSet: TCustomSet<T>);
    property Count: SizeInt read GetCount;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
    property OnNotify: TCollectionNotifyEvent<T> read GetOnNotify write SetOnNotify;
  end;

  { A set that is the keys of a map. }
  TMapSet<T> = class abstract(TCustomSet<T>)
  public
    type
      TMapSetEnumerator = class(TCustomSetEnumerator)
      protected
        function GetCurrent: T; override;
      public
        constructor Create(ASet: TCustomSet<T>); override;
      end;
  private
    FMap: TCustomMap<T, TEmptyRecord>;
    procedure Relay(ASender: TObject; constref AItem: T; AAction: TCollectionNotification);
  protected
    function GetPtrEnumerator: TEnumerator<PT>; override;
    function GetCount: SizeInt; override;
    function GetOnNotify: TCollectionNotifyEvent<T>; override;
    procedure SetOnNotify(AValue: TCollectionNotifyEvent<T>); override;
  public
    destructor Destroy; override;
    function GetEnumerator: TCustomSetEnumerator; override;
  end;

  THashSet<T> = class(TMapSet<T>)
  public
    type
      THashSetEnumerator = TMapSetEnumerator;
  protected
    FInternalDictionary: TOpenAddressingLP<T, TEmptyRecord>;
    function GetCapacity: SizeInt; override;
    procedure SetCapacity(AValue: SizeInt); override;
  public
    constructor Create; override; overload;
    constructor Create(const AComparer: IEqualityComparer<T>); virtual; overload;
    function Add(constref AValue: T): Boolean; override;
    function Remove(constref AValue: T): Boolean; override;
    function Extract(constref AValue: T): T; override;
    procedure Clear; override;
    function Contains(constref AValue: T): Boolean; override;
    procedure TrimExcess; override;
  end;

  TSortedSet<T> = class(TMapSet<T>)
  public
    type
      TSortedSetEnumerator = TMapSetEnumerator;
  protected
    FInternalTree: TAVLTree<T>;
    function NodeOf(constref AValue: T; Leaving: Boolean): Pointer; virtual;
    function GetCapacity: SizeInt; override;
    procedure SetCapacity(AValue: SizeInt); override;
  public
    constructor Create; override; overload;
    constructor Create(const AComparer: IComparer<T>); virtual; overload;
    function Add(constref AValue: T): Boolean; override;
    function Remove(constref AValue: T): Boolean; override;
    function Extract(constref AValue: T): T; override;
    procedure Clear; override;
    function Contains(constref AValue: T): Boolean; override;
    procedure TrimExcess; override;
  end;

  { With an equality comparer, that decides who is a member, and the comparer only the order. }
  TSortedHashSet<T> = class(TSortedSet<T>)
  public
    type
      TSortedHashSetEnumerator = TMapSetEnumerator;
  private
    FNodes: TDictionary<T, Pointer>;
  protected
    function NodeOf(constref AValue: T; Leaving: Boolean): Pointer; override;
  public
    constructor Create(const AEquality: IEqualityComparer<T>); overload;
    constructor Create(const AComparer: IComparer<T>; const AEquality: IEqualityComparer<T>);
      overload;
    destructor Destroy; override;
    function Add(constref AValue: T): Boolean; override;
    procedure Clear; override;
  end;
