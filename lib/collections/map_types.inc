{ What all maps share, and the hash table. }

  TOnGetMemoryLayoutKeyPosition = procedure(Sender: TObject; AKeyPos: UInt32) of object;
  TDictionaryOwnerships = set of (doOwnsKeys, doOwnsValues);

  TEmptyRecord = record
  end;

  TPair<TKey, TValue> = record
    Key: TKey;
    Value: TValue;
    class function Create(AKey: TKey; AValue: TValue): TPair<TKey, TValue>; static;
  end;

  { These walk a map's pairs or keys, its values, and the addresses of each. }
  TMapEnumerator<T, TMap> = class(TPlaceEnumerator<T>)
  private
    FLowToHigh: Boolean;
  public
    constructor Create(AMap: TObject; ALowToHigh: Boolean = True);
    property LowToHigh: Boolean read FLowToHigh;
  end;

  TMapValueEnumerator<T, TMap> = class(TMapEnumerator<T, TMap>)
    constructor Create(AMap: TObject; ALowToHigh: Boolean = True);
  end;

  TMapAddressEnumerator<PT, TMap> = class(TMapEnumerator<PT, TMap>)
  protected
    function GetCurrent: PT; override;
  end;

  TMapValueAddressEnumerator<PT, TMap> = class(TMapAddressEnumerator<PT, TMap>)
    constructor Create(AMap: TObject; ALowToHigh: Boolean = True);
  end;

  { The keys, values or nodes of a map. }
  TMapView<T, TMap, TWalker> = class(TEnumerableWithPointers<T>)
  private
    FMap: TMap;
    function GetCount: SizeInt;
  protected
    function DoGetEnumerator: TEnumerator<T>; override;
    function GetPtrEnumerator: TEnumerator<PT>; override;
  public
    constructor Create(AMap: TMap);
    property Count: SizeInt read GetCount;
  end;

  TMapPointers<PPair, TMap> = record
  private
    FMap: TMap;
    function GetCount: SizeInt;
  public
    function GetEnumerator: TEnumerator<PPair>;
    function ToArray: TArray<PPair>;
    property Count: SizeInt read GetCount;
  end;

  { The places of its Walk hold pairs. }
  TCustomMap<TKey, TValue> = class abstract(TEnumerable<TPair<TKey, TValue>>)
  public
    type
      TDictionaryPair = TPair<TKey, TValue>;
      PDictionaryPair = ^TDictionaryPair;
      PKey = ^TKey;
      PValue = ^TValue;
      TMap = TCustomMap<TKey, TValue>;
      TPairEnumerator = TMapEnumerator<TDictionaryPair, TMap>;
      TKeyEnumerator = TMapEnumerator<TKey, TMap>;
      TValueEnumerator = TMapValueEnumerator<TValue, TMap>;
      TPKeyEnumerator = TMapAddressEnumerator<PKey, TMap>;
      TPValueEnumerator = TMapValueAddressEnumerator<PValue, TMap>;
      TKeyCollection = TMapView<TKey, TMap, TKeyEnumerator>;
      TValueCollection = TMapView<TValue, TMap, TValueEnumerator>;
      TPointersCollection = TMapPointers<PDictionaryPair, TMap>;
      PPointersCollection = ^TPointersCollection;
  private
    FPointers: TPointersCollection;
    function GetKeys: TKeyCollection;
    function GetValues: TValueCollection;
    function GetPtr: PPointersCollection;
    class function ValueOffset: PtrInt; static; inline;
  protected
    FCount: SizeInt;
    FKeys: TEnumerable<TKey>;
    FValues: TEnumerable<TValue>;
    FOnKeyNotify: TCollectionNotifyEvent<TKey>;
    FOnValueNotify: TCollectionNotifyEvent<TValue>;
    function Walk(ALowToHigh: Boolean): TPlaceFunction; virtual; abstract;
    function DoGetEnumerator: TEnumerator<TDictionaryPair>; override;
    function GetPtrEnumerator: TEnumerator<PT>; override;
    procedure KeyNotify(constref AKey: TKey; ACollectionNotification: TCollectionNotification);
      virtual;
    procedure ValueNotify(constref AValue: TValue;
      ACollectionNotification: TCollectionNotification); virtual;
    procedure PairNotify(constref APair: TDictionaryPair;
      ACollectionNotification: TCollectionNotification); inline;
    procedure SetValue(var AValue: TValue; constref ANewValue: TValue);
  public
    destructor Destroy; override;
    function GetEnumerator: TPairEnumerator; reintroduce;
    property Count: SizeInt read FCount;
    property Ptr: PPointersCollection read GetPtr;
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
  TCustomDictionary<TKey, TValue, THashFactory> = class(TCustomMap<TKey, TValue>)
  public
    type
      THashFactoryClass = THashFactory;
  private
    FEntries: array of TDictionaryEntry<TKey, TValue>;
    FChains: array of Integer;
    { Where the latest removal was. }
    FGap: SizeInt;
    FOwnerships: TDictionaryOwnerships;
    FComparer: IEqualityComparer<TKey>;
    function GetComparer: IEqualityComparer<TKey>;
    function NextPlace(var Cursor: PtrInt): Pointer;
    function HashOf(constref AKey: TKey): UInt32; inline;
    function IndexOf(constref AKey: TKey; Hash: UInt32): SizeInt;
    function Existing(constref AKey: TKey; Message: PString): SizeInt;
    function LinkTo(Index: SizeInt): PInteger;
    procedure Append(constref AKey: TKey; constref AValue: TValue; Hash: UInt32);
    procedure Resize(ACapacity: SizeInt);
    function GetItem(const AKey: TKey): TValue;
    procedure SetItem(const AKey: TKey; const AValue: TValue);
  protected
    FMaxLoadFactor: Single;
    function Walk(ALowToHigh: Boolean): TPlaceFunction; override;
    procedure KeyNotify(constref AKey: TKey; ACollectionNotification: TCollectionNotification);
      override;
    procedure ValueNotify(constref AValue: TValue;
      ACollectionNotification: TCollectionNotification); override;
    function GetCapacity: SizeInt; virtual;
    procedure SetCapacity(ACapacity: SizeInt); virtual;
    function GetLoadFactor: Single; virtual;
    procedure SetMaxLoadFactor(AValue: Single); virtual;
    { Negative for a key that is absent. }
    function FindBucketIndex(constref AKey: TKey): SizeInt; inline;
    function DoAdd(constref AKey: TKey; constref AValue: TValue): SizeInt;
    function DoRemove(AIndex: SizeInt; ACollectionNotification: TCollectionNotification): TValue;
      virtual;
    property FEqualityComparer: IEqualityComparer<TKey> read GetComparer write FComparer;
    property FItemsLength: SizeInt read FCount;
  public
    constructor Create; virtual; overload;
    constructor Create(ACapacity: SizeInt); virtual; overload;
    constructor Create(ACapacity: SizeInt; const AComparer: IEqualityComparer<TKey>); virtual;
      overload;
    constructor Create(const AComparer: IEqualityComparer<TKey>); overload;
    constructor Create(ACollection: TEnumerable<TDictionaryPair>); virtual; overload;
    constructor Create(ACollection: TEnumerable<TDictionaryPair>;
      const AComparer: IEqualityComparer<TKey>); virtual; overload;
    destructor Destroy; override;
    procedure Add(constref APair: TDictionaryPair); virtual; overload;
    procedure Add(constref AKey: TKey; constref AValue: TValue); overload;
    function TryAdd(constref AKey: TKey; constref AValue: TValue): Boolean;
    procedure AddOrSetValue(constref AKey: TKey; constref AValue: TValue);
    procedure Remove(constref AKey: TKey);
    function ExtractPair(constref AKey: TKey): TDictionaryPair;
    procedure Clear; virtual;
    procedure TrimExcess;
    function TryGetValue(constref AKey: TKey; out AValue: TValue): Boolean;
    function ContainsKey(constref AKey: TKey): Boolean;
    function ContainsValue(constref AValue: TValue): Boolean; overload;
    function ContainsValue(constref AValue: TValue;
      const AComparer: IEqualityComparer<TValue>): Boolean; virtual; overload;
    procedure GetMemoryLayout(const AReport: TOnGetMemoryLayoutKeyPosition);
    property Items[Index: TKey]: TValue read GetItem write SetItem; default;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
    property LoadFactor: Single read GetLoadFactor;
    { Kept for those who set it: the table is never more than half full. }
    property MaxLoadFactor: Single read FMaxLoadFactor write SetMaxLoadFactor;
  end;
