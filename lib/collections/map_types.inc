{ Dictionaries, trees and sets. }

  EAVLTree = class(Exception);
  EIndexedAVLTree = class(EAVLTree);
  TDictionaryOwnerships = set of (doOwnsKeys, doOwnsValues);

  TEmptyRecord = record
  end;

  TPair<TKey, TValue> = record
    Key: TKey;
    Value: TValue;
    class function Create(AKey: TKey; AValue: TValue): TPair<TKey, TValue>; static;
  end;

  { The keys, values or nodes of a map. }
  TMapView<T> = class(TEnumerableWithPointers<T>)
  private
    FNext: TPlaceFunction;
    FCount: PSizeInt;
    function GetCount: SizeInt;
  protected
    function NextPlace(var Cursor: PtrInt): Pointer; override;
  public
    constructor Create(Next: TPlaceFunction; var ACount: SizeInt);
    property Count: SizeInt read GetCount;
  end;

  { Its NextPlace gives pairs. }
  TCustomMap<TKey, TValue> = class abstract(TEnumerableWithPointers<TPair<TKey, TValue>>)
  public
    type
      TDictionaryPair = TPair<TKey, TValue>;
      PDictionaryPair = ^TDictionaryPair;
      PKey = ^TKey;
      PValue = ^TValue;
      TPairEnumerator = TEnumerator<TDictionaryPair>;
      TKeyEnumerator = TEnumerator<TKey>;
      TValueEnumerator = TEnumerator<TValue>;
      TKeyCollection = TMapView<TKey>;
      TValueCollection = TMapView<TValue>;
  private
    FKeys: TKeyCollection;
    FValues: TValueCollection;
    function NextValue(var Cursor: PtrInt): Pointer;
    function GetKeys: TKeyCollection;
    function GetValues: TValueCollection;
  protected
    FCount: SizeInt;
    FOnKeyNotify: TCollectionNotifyEvent<TKey>;
    FOnValueNotify: TCollectionNotifyEvent<TValue>;
    procedure KeyNotify(constref AKey: TKey; ACollectionNotification: TCollectionNotification);
      virtual;
    procedure ValueNotify(constref AValue: TValue;
      ACollectionNotification: TCollectionNotification); virtual;
    procedure PairNotify(constref APair: TDictionaryPair;
      ACollectionNotification: TCollectionNotification); inline;
    procedure SetValue(var AValue: TValue; constref ANewValue: TValue);
  public
    destructor Destroy; override;
    property Count: SizeInt read FCount;
    property Keys: TKeyCollection read GetKeys;
    property Values: TValueCollection read GetValues;
    property OnKeyNotify: TCollectionNotifyEvent<TKey> read FOnKeyNotify write FOnKeyNotify;
    property OnValueNotify: TCollectionNotifyEvent<TValue> read FOnValueNotify write FOnValueNotify;
  end;

  TDictionaryEntry<TKey, TValue> = record
    Pair: TPair<TKey, TValue>;
    Hash: UInt32;
    Next: Integer;
  end;

  { The pairs stand in the order of their arrival, but the last one fills the gap that another
    leaves. Chains of them, counted from one, hang from a table whose length is a power of two. }
  TDictionary<TKey, TValue> = class(TCustomMap<TKey, TValue>)
  private
    FEntries: array of TDictionaryEntry<TKey, TValue>;
    FChains: array of Integer;
    FMaxLoadFactor: Single;
    function HashOf(constref AKey: TKey): UInt32; inline;
    function IndexOf(constref AKey: TKey; Hash: UInt32): SizeInt;
    function Existing(constref AKey: TKey): SizeInt;
    function LinkTo(Index: SizeInt): PInteger;
    procedure Append(constref AKey: TKey; constref AValue: TValue; Hash: UInt32);
    function DoRemove(Index: SizeInt; Action: TCollectionNotification): TDictionaryPair;
    function GetItem(const AKey: TKey): TValue;
    procedure SetItem(const AKey: TKey; const AValue: TValue);
    function GetCapacity: SizeInt;
    procedure SetCapacity(ACapacity: SizeInt);
    function GetLoadFactor: Single;
  protected
    FEqualityComparer: IEqualityComparer<TKey>;
    function NextPlace(var Cursor: PtrInt): Pointer; override;
  public
    constructor Create; virtual; overload;
    constructor Create(ACapacity: SizeInt); virtual; overload;
    constructor Create(ACapacity: SizeInt; const AComparer: IEqualityComparer<TKey>); virtual;
      overload;
    constructor Create(const AComparer: IEqualityComparer<TKey>); overload;
    constructor Create(ACollection: TEnumerable<TDictionaryPair>;
      const AComparer: IEqualityComparer<TKey> = nil); virtual; overload;
    destructor Destroy; override;
    procedure Add(constref APair: TDictionaryPair); overload;
    procedure Add(constref AKey: TKey; constref AValue: TValue); overload;
    function TryAdd(constref AKey: TKey; constref AValue: TValue): Boolean;
    procedure AddOrSetValue(constref AKey: TKey; constref AValue: TValue);
    procedure Remove(constref AKey: TKey);
    function ExtractPair(constref AKey: TKey): TDictionaryPair;
    procedure Clear; virtual;
    procedure TrimExcess;
    function TryGetValue(constref AKey: TKey; out AValue: TValue): Boolean;
    function ContainsKey(constref AKey: TKey): Boolean;
    function ContainsValue(constref AValue: TValue;
      const AComparer: IEqualityComparer<TValue> = nil): Boolean;
    property Items[Index: TKey]: TValue read GetItem write SetItem; default;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
    property LoadFactor: Single read GetLoadFactor;
    { Kept for those who set it: the table is never more than half full. }
    property MaxLoadFactor: Single read FMaxLoadFactor write FMaxLoadFactor;
  end;

  TObjectDictionary<TKey, TValue> = class(TDictionary<TKey, TValue>)
  private
    FOwnerships: TDictionaryOwnerships;
  protected
    procedure KeyNotify(constref AKey: TKey; ACollectionNotification: TCollectionNotification);
      override;
    procedure ValueNotify(constref AValue: TValue;
      ACollectionNotification: TCollectionNotification); override;
  public
    constructor Create(AOwnerships: TDictionaryOwnerships; ACapacity: SizeInt = 0;
      const AComparer: IEqualityComparer<TKey> = nil); overload;
    constructor Create(AOwnerships: TDictionaryOwnerships;
      const AComparer: IEqualityComparer<TKey>); overload;
  end;

  { One table serves for every kind of probing. }
  THashMap<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TFastHashMap<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TOpenAddressingLP<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TOpenAddressingLPT<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TOpenAddressingQP<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TOpenAddressingDH<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TCuckooD2<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TCuckooD4<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TCuckooD6<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TObjectHashMap<TKey, TValue> = class(TObjectDictionary<TKey, TValue>);
  TFastObjectHashMap<TKey, TValue> = class(TObjectDictionary<TKey, TValue>);
  TObjectOpenAddressingLP<TKey, TValue> = class(TObjectDictionary<TKey, TValue>);
  TObjectCuckooD2<TKey, TValue> = class(TObjectDictionary<TKey, TValue>);
  TObjectCuckooD4<TKey, TValue> = class(TObjectDictionary<TKey, TValue>);
  TObjectCuckooD6<TKey, TValue> = class(TObjectDictionary<TKey, TValue>);

  TAVLTreeNode<TKey, TValue> = record
  public
    type
      PNode = ^TAVLTreeNode<TKey, TValue>;
  public
    Data: TPair<TKey, TValue>;
    Parent, Left, Right: PNode;
    { Of the subtree that starts here. }
    Size: SizeInt;
    Height: Integer;
    function Balance: Integer;
    function Successor: PNode;
    function Precessor: PNode;
    function TreeDepth: Integer;
    property Key: TKey read Data.Key write Data.Key;
    property Value: TValue read Data.Value write Data.Value;
    property GetCount: SizeInt read Size;
  end;

  TAVLTreeMap<TKey, TValue> = class(TCustomMap<TKey, TValue>)
  public
    type
      TNode = TAVLTreeNode<TKey, TValue>;
      PNode = ^TNode;
      PPNode = ^PNode;
      TTreePair = TPair<TKey, TValue>;
      TNodeCollection = TPointerEnumerator<PNode>;
  private
    FRoot: PNode;
    FComparer: IComparer<TKey>;
    FDuplicates: TDuplicates;
    function LinkTo(ANode: PNode): PPNode;
    procedure Replace(Old, New: PNode);
    procedure Measure(ANode: PNode);
    procedure Adopt(ANode, Child: PNode);
    function SizeUnder(ANode: PNode): SizeInt;
    procedure Lift(ANode: PNode);
    procedure Rebalance(ANode: PNode);
    function DoRemove(ANode: PNode; Action: TCollectionNotification; ADispose: Boolean): TTreePair;
    function Existing(constref AKey: TKey): PNode;
    function GetItem(const AKey: TKey): TValue;
    procedure SetItem(const AKey: TKey; const AValue: TValue);
    function GetNodes: TNodeCollection;
  protected
    function NextPlace(var Cursor: PtrInt): Pointer; override;
  public
    constructor Create; virtual; overload;
    constructor Create(const AComparer: IComparer<TKey>); virtual; overload;
    destructor Destroy; override;
    function NewNode: PNode;
    procedure DisposeNode(ANode: PNode);
    function AddNode(ANode: PNode): Boolean;
    function Add(constref APair: TTreePair): PNode; overload;
    function Add(constref AKey: TKey; constref AValue: TValue): PNode; overload;
    function Remove(constref AKey: TKey; ADisposeNode: Boolean = True): Boolean;
    function ExtractPair(constref AKey: TKey; ADisposeNode: Boolean = True): TTreePair;
    function ExtractNode(ANode: PNode; ADispose: Boolean): PNode;
    procedure Delete(ANode: PNode; ADispose: Boolean = True);
    procedure Clear(ADisposeNodes: Boolean = True); virtual;
    function FindLowest: PNode;
    function FindHighest: PNode;
    function Find(constref AKey: TKey): PNode;
    function ContainsKey(constref AKey: TKey; out ANode: PNode): Boolean; overload;
    function ContainsKey(constref AKey: TKey): Boolean; overload;
    function GetNodeAtIndex(AIndex: SizeInt): PNode;
    function NodeToIndex(ANode: PNode): SizeInt;
    procedure ConsistencyCheck; virtual;
    property Root: PNode read FRoot;
    property Nodes: TNodeCollection read GetNodes;
    property Items[Index: TKey]: TValue read GetItem write SetItem; default;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
  end;

  TIndexedAVLTreeMap<TKey, TValue> = class(TAVLTreeMap<TKey, TValue>);

  TAVLTree<T> = class(TAVLTreeMap<T, TEmptyRecord>)
  public
    function Add(constref AValue: T): PNode; reintroduce;
    property OnNotify: TCollectionNotifyEvent<T> read FOnKeyNotify write FOnKeyNotify;
  end;

  TIndexedAVLTree<T> = class(TAVLTree<T>);

  TCustomSet<T> = class abstract(TEnumerableWithPointers<T>)
  private
    FOnNotify: TCollectionNotifyEvent<T>;
    function GetCount: SizeInt;
    procedure SetOnNotify(AValue: TCollectionNotifyEvent<T>);
    procedure Relay(ASender: TObject; constref AItem: T; AAction: TCollectionNotification);
  protected
    FMap: TCustomMap<T, TEmptyRecord>;
    function NextPlace(var Cursor: PtrInt): Pointer; override;
  public
    constructor Create; virtual; abstract; overload;
    constructor Create(ACollection: TEnumerable<T>); overload;
    destructor Destroy; override;
    function Add(constref AValue: T): Boolean; virtual; abstract;
    function Remove(constref AValue: T): Boolean; virtual; abstract;
    function Extract(constref AValue: T): T; virtual; abstract;
    procedure Clear; virtual; abstract;
    function Contains(constref AValue: T): Boolean; virtual; abstract;
    procedure TrimExcess; virtual;
    function AddRange(constref AValues: array of T): Boolean; overload;
    function AddRange(const AEnumerable: IEnumerable<T>): Boolean; overload;
    function AddRange(AEnumerable: TEnumerable<T>): Boolean; overload;
    procedure UnionWith(AHashSet: TCustomSet<T>);
    procedure IntersectWith(AHashSet: TCustomSet<T>);
    procedure ExceptWith(AHashSet: TCustomSet<T>);
    procedure SymmetricExceptWith(AHashSet: TCustomSet<T>);
    property Count: SizeInt read GetCount;
    property OnNotify: TCollectionNotifyEvent<T> read FOnNotify write SetOnNotify;
  end;

  THashSet<T> = class(TCustomSet<T>)
  private
    FTable: TDictionary<T, TEmptyRecord>;
    function GetCapacity: SizeInt;
    procedure SetCapacity(AValue: SizeInt);
  public
    constructor Create; override; overload;
    constructor Create(const AComparer: IEqualityComparer<T>); virtual; overload;
    function Add(constref AValue: T): Boolean; override;
    function Remove(constref AValue: T): Boolean; override;
    function Extract(constref AValue: T): T; override;
    procedure Clear; override;
    function Contains(constref AValue: T): Boolean; override;
    procedure TrimExcess; override;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
  end;

  TSortedSet<T> = class(TCustomSet<T>)
  private
    FTree: TAVLTree<T>;
  public
    constructor Create; override; overload;
    constructor Create(const AComparer: IComparer<T>); virtual; overload;
    function Add(constref AValue: T): Boolean; override;
    function Remove(constref AValue: T): Boolean; override;
    function Extract(constref AValue: T): T; override;
    procedure Clear; override;
    function Contains(constref AValue: T): Boolean; override;
  end;

  TSortedHashSet<T> = class(TSortedSet<T>);
