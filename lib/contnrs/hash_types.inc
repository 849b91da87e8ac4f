{ Hash lists, hash tables and bucket lists. }

const
  MaxHashListSize = MaxInt div 16;
  MaxHashStrSize = MaxInt;
  MaxHashTableSize = MaxInt div 4;
  MaxItemsPerHash = 3;

type
  PHashItem = ^THashItem;
  THashItem = record
    HashValue: LongWord;
    StrIndex, NextIndex: Integer;
    Data: Pointer;
  end;
  PHashItemList = ^THashItemList;
  THashItemList = array[0..MaxHashListSize - 1] of THashItem;
  PHashTable = ^THashTable;
  THashTable = array[0..MaxHashTableSize - 1] of Integer;

  { A list whose items have names. One whose Data is nil cannot be found. }
  TFPHashList = class(TObject)
  private
    FItems: PHashItemList;
    FCount, FCapacity: Integer;
    { The newest item of each chain, counted from one. The length is a power of two. }
    FChains: array of Integer;
    { The names, each after its length. }
    FStrs: PChar;
    FStrCount, FStrCapacity: SizeInt;
    function Item(Index: Integer): PHashItem; inline;
    procedure Unlink(Index: Integer);
    function Search(const AName: ShortString; AHash: LongWord): Integer;
  protected
    function Get(Index: Integer): Pointer;
    procedure Put(Index: Integer; Data: Pointer);
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
    procedure RaiseIndexError(Index: Integer);
    function AddStr(const AName: ShortString): Integer;
    procedure StrExpand(MinIncSize: Integer);
    procedure SetStrCapacity(NewCapacity: Integer);
    procedure AddToHashTable(Index: Integer);
    procedure SetHashCapacity(NewCapacity: Integer);
    procedure ReHash;
  public
    constructor Create;
    destructor Destroy; override;
    function Add(const AName: ShortString; Data: Pointer): Integer;
    procedure Clear;
    function NameOfIndex(Index: Integer): ShortString;
    function HashOfIndex(Index: Integer): LongWord;
    function GetNextCollision(Index: Integer): Integer;
    procedure Delete(Index: Integer);
    class procedure Error(const Msg: string; Data: PtrInt);
    function Expand: TFPHashList;
    function Extract(Data: Pointer): Pointer;
    function IndexOf(Data: Pointer): Integer;
    function Find(const AName: ShortString): Pointer;
    function FindIndexOf(const AName: ShortString): Integer;
    function FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
    function Rename(const AOldName, ANewName: ShortString): Integer;
    function Remove(Data: Pointer): Integer;
    procedure Pack;
    procedure ShowStatistics;
    procedure ForEachCall(Callback: TListCallback; Argument: Pointer);
    procedure ForEachCall(Callback: TListStaticCallback; Argument: Pointer);
    property Capacity: Integer read FCapacity write SetCapacity;
    property Count: Integer read FCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property List: PHashItemList read FItems;
    property Strs: PChar read FStrs;
  end;

  TFPHashObjectList = class;

  TFPHashObject = class
  private
    FOwner: TFPHashObjectList;
    FName: string;
  protected
    function GetName: ShortString; virtual;
    function GetHash: LongWord; virtual;
  public
    constructor CreateNotOwned;
    constructor Create(HashObjectList: TFPHashObjectList; const S: ShortString);
    procedure ChangeOwner(HashObjectList: TFPHashObjectList);
    procedure ChangeOwnerAndName(HashObjectList: TFPHashObjectList; const S: ShortString);
    procedure Rename(const ANewName: ShortString);
    property Name: ShortString read GetName;
    property Hash: LongWord read GetHash;
  end;

  TFPHashObjectList = class(TObject)
  private
    FList: TFPHashList;
    FOwnsObjects: Boolean;
    function GetCount: Integer; inline;
    procedure SetCount(Value: Integer);
  protected
    function GetItem(Index: Integer): TObject; inline;
    procedure SetItem(Index: Integer; AObject: TObject);
    function GetCapacity: Integer;
    procedure SetCapacity(NewCapacity: Integer);
  public
    constructor Create(FreeObjects: Boolean = True);
    destructor Destroy; override;
    procedure Clear;
    function Add(const AName: ShortString; AObject: TObject): Integer;
    function NameOfIndex(Index: Integer): ShortString;
    function HashOfIndex(Index: Integer): LongWord;
    function GetNextCollision(Index: Integer): Integer;
    procedure Delete(Index: Integer);
    function Expand: TFPHashObjectList;
    function Extract(Item: TObject): TObject;
    function Remove(AObject: TObject): Integer;
    function IndexOf(AObject: TObject): Integer;
    function Find(const S: ShortString): TObject;
    function FindIndexOf(const S: ShortString): Integer;
    function FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
    function Rename(const AOldName, ANewName: ShortString): Integer;
    function FindInstanceOf(AClass: TClass; AExact: Boolean; AStartAt: Integer): Integer;
    procedure Pack;
    procedure ShowStatistics;
    procedure ForEachCall(Callback: TObjectListCallback; Argument: Pointer);
    procedure ForEachCall(Callback: TObjectListStaticCallback; Argument: Pointer);
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
    property Items[Index: Integer]: TObject read GetItem write SetItem; default;
    property List: TFPHashList read FList;
  end;

  EDuplicate = class(Exception);
  EKeyNotFound = class(Exception);
  THashFunction = function(const S: string; const TableSize: LongWord): LongWord;

  THTCustomNode = class(TObject)
  private
    FKey: string;
  public
    constructor CreateWith(const AString: string);
    function HasKey(const AKey: string): Boolean;
    property Key: string read FKey;
  end;
  THTCustomNodeClass = class of THTCustomNode;

  TFPCustomHashTable = class(TObject)
  private
    FHashTable: TFPObjectList;
    FHashFunction: THashFunction;
    FCount: LongWord;
    function GetHashTableSize: LongWord;
    function GetDensity: LongWord;
    function GetNumberOfCollisions: LongWord;
    function GetVoidSlots: LongWord;
    function GetLoadFactor: Double;
    function GetAVGChainLen: Double;
    function GetMaxChainLength: LongWord;
    procedure SetHashTableSize(const Value: LongWord);
    function Slot(const AKey: string): LongWord; inline;
    function Nodes: TObjectDynArray;
    function NewNode(const AKey: string): THTCustomNode;
  protected
    function Chain(const Index: LongWord): TFPObjectList;
    function ChainLength(const ChainIndex: LongWord): LongWord; virtual;
    function CreateNewNode(const AKey: string): THTCustomNode; virtual; abstract;
    procedure AddNode(ANode: THTCustomNode); virtual;
    function FindOrCreateNew(const AKey: string): THTCustomNode; virtual;
    function FindChainForAdd(const AKey: string): TFPObjectList;
    procedure SetHashFunction(AHashFunction: THashFunction); virtual;
    property FHashTableSize: LongWord read GetHashTableSize;
  public
    constructor Create;
    constructor CreateWith(AHashTableSize: LongWord; AHashFunc: THashFunction);
    destructor Destroy; override;
    procedure ChangeTableSize(const ANewSize: LongWord); virtual;
    procedure Clear; virtual;
    procedure Delete(const AKey: string); virtual;
    function Find(const AKey: string): THTCustomNode;
    function IsEmpty: Boolean;
    property HashFunction: THashFunction read FHashFunction write SetHashFunction;
    property Count: LongWord read FCount;
    property HashTableSize: LongWord read GetHashTableSize write SetHashTableSize;
    property HashTable: TFPObjectList read FHashTable;
    property VoidSlots: LongWord read GetVoidSlots;
    property LoadFactor: Double read GetLoadFactor;
    property AVGChainLen: Double read GetAVGChainLen;
    property MaxChainLength: LongWord read GetMaxChainLength;
    property NumberOfCollisions: LongWord read GetNumberOfCollisions;
    property Density: LongWord read GetDensity;
  end;

  THTDataNode = class(THTCustomNode)
  private
    FData: Pointer;
  public
    property Data: Pointer read FData write FData;
  end;
  TDataIteratorMethod = procedure(Item: Pointer; const Key: string;
    var Continue: Boolean) of object;
  TDataIteratorCallBack = procedure(Item: Pointer; const Key: string; var Continue: Boolean);

  TFPDataHashTable = class(TFPCustomHashTable)
  protected
    function CreateNewNode(const AKey: string): THTCustomNode; override;
    function GetData(const Index: string): Pointer; virtual;
    procedure SetData(const Index: string; const AValue: Pointer); virtual;
    function ForEachCall(AMethod: TDataIteratorMethod): THTDataNode; virtual;
  public
    procedure Add(const AKey: string; AItem: Pointer); virtual;
    function Iterate(AMethod: TDataIteratorMethod): Pointer; virtual;
    function Iterate(AMethod: TDataIteratorCallBack): Pointer; virtual;
    property Items[const Index: string]: Pointer read GetData write SetData; default;
  end;
  THTNode = THTDataNode;
  TIteratorMethod = TDataIteratorMethod;

  THTStringNode = class(THTCustomNode)
  private
    FData: string;
  public
    property Data: string read FData write FData;
  end;
  TStringIteratorMethod = procedure(Item: string; const Key: string;
    var Continue: Boolean) of object;
  TStringIteratorCallBack = procedure(Item: string; const Key: string; var Continue: Boolean);

  TFPStringHashTable = class(TFPCustomHashTable)
  protected
    function CreateNewNode(const AKey: string): THTCustomNode; override;
    function GetData(const Index: string): string; virtual;
    procedure SetData(const Index: string; const AValue: string); virtual;
    function ForEachCall(AMethod: TStringIteratorMethod): THTStringNode; virtual;
  public
    procedure Add(const AKey: string; const AItem: string); virtual;
    function Iterate(AMethod: TStringIteratorMethod): string; virtual;
    function Iterate(AMethod: TStringIteratorCallBack): string; virtual;
    property Items[const Index: string]: string read GetData write SetData; default;
  end;

  THTObjectNode = class(THTCustomNode)
  private
    FData: TObject;
  public
    property Data: TObject read FData write FData;
  end;
  TObjectIteratorMethod = procedure(Item: TObject; const Key: string;
    var Continue: Boolean) of object;
  TObjectIteratorCallBack = procedure(Item: TObject; const Key: string; var Continue: Boolean);

  TFPObjectHashTable = class(TFPCustomHashTable)
  private
    FOwnsObjects: Boolean;
  protected
    function CreateNewNode(const AKey: string): THTCustomNode; override;
    function GetData(const Index: string): TObject; virtual;
    procedure SetData(const Index: string; AValue: TObject); virtual;
    function ForEachCall(AMethod: TObjectIteratorMethod): THTObjectNode; virtual;
  public
    constructor Create(AOwnsObjects: Boolean = True);
    constructor CreateWith(AHashTableSize: LongWord; AHashFunc: THashFunction;
      AOwnsObjects: Boolean = True);
    property OwnsObjects: Boolean read FOwnsObjects;
    procedure Add(const AKey: string; AItem: TObject); virtual;
    function Iterate(AMethod: TObjectIteratorMethod): TObject; virtual;
    function Iterate(AMethod: TObjectIteratorCallBack): TObject; virtual;
    property Items[const Index: string]: TObject read GetData write SetData; default;
  end;

  THTOwnedObjectNode = class(THTObjectNode)
  public
    destructor Destroy; override;
  end;

  TBucketItem = record
    Item, Data: Pointer;
  end;
  TBucketItemArray = array of TBucketItem;
  PBucket = ^TBucket;
  TBucket = record
    Count: Integer;
    Items: TBucketItemArray;
  end;
  TBucketArray = array of TBucket;
  TBucketProc = procedure(AInfo, AItem, AData: Pointer; out AContinue: Boolean);
  TBucketProcObject = procedure(AItem, AData: Pointer; out AContinue: Boolean) of object;
  TBucketListSizes = (bl2, bl4, bl8, bl16, bl32, bl64, bl128, bl256);

  TCustomBucketList = class(TObject)
  private
    FBuckets: TBucketArray;
    function GetBucketCount: Integer;
    procedure SetBucketCount(const Value: Integer);
    function GetData(AItem: Pointer): Pointer;
    procedure SetData(AItem: Pointer; const AData: Pointer);
  protected
    procedure GetBucketItem(AItem: Pointer; out ABucket, AIndex: Integer);
    function AddItem(ABucket: Integer; AItem, AData: Pointer): Pointer; virtual;
    function BucketFor(AItem: Pointer): Integer; virtual; abstract;
    function DeleteItem(ABucket, AIndex: Integer): Pointer; virtual;
    procedure Error(Msg: string; Args: array of const);
    function FindItem(AItem: Pointer; out ABucket, AIndex: Integer): Boolean; virtual;
    property Buckets: TBucketArray read FBuckets;
    property BucketCount: Integer read GetBucketCount write SetBucketCount;
  public
    destructor Destroy; override;
    procedure Clear;
    function Add(AItem, AData: Pointer): Pointer;
    procedure Assign(AList: TCustomBucketList);
    function Exists(AItem: Pointer): Boolean;
    function Find(AItem: Pointer; out AData: Pointer): Boolean;
    function ForEach(AProc: TBucketProc; AInfo: Pointer = nil): Boolean;
    function ForEach(AProc: TBucketProcObject): Boolean;
    function Remove(AItem: Pointer): Pointer;
    property Data[AItem: Pointer]: Pointer read GetData write SetData; default;
  end;

  TBucketList = class(TCustomBucketList)
  protected
    function BucketFor(AItem: Pointer): Integer; override;
  public
    constructor Create(ABuckets: TBucketListSizes = bl16);
  end;

  TObjectBucketList = class(TBucketList)
  protected
    function GetData(AItem: TObject): TObject;
    procedure SetData(AItem: TObject; const AData: TObject);
  public
    function Add(AItem, AData: TObject): TObject;
    function Remove(AItem: TObject): TObject;
    property Data[AItem: TObject]: TObject read GetData write SetData; default;
  end;

function RSHash(const S: string; const TableSize: LongWord): LongWord;
