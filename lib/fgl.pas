{ Generic lists and maps, on lists of items of any one size. }
unit fgl;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}{$modeswitch advancedrecords}

interface

uses
  Types, SysUtils;

const
  MaxListSize = MaxInt div 16;
  MaxGListSize = MaxInt div 1024;

type
  EListError = class(Exception);
  TFPSListCompareFunc = function(Key1, Key2: Pointer): Integer of object;

  { The places past Count are zero, and one more follows the capacity, for an item in transit. }
  TFPSList = class(TObject)
  protected
    FList: PByte;
    FCount, FCapacity, FItemSize: Integer;
    procedure CopyItem(Src, Dest: Pointer); virtual;
    procedure CopyItems(Src, Dest: Pointer; ACount: Integer); virtual;
    procedure QuickSort(L, R: Integer; Compare: TFPSListCompareFunc);
    procedure Deref(Item: Pointer); virtual; overload;
    procedure Deref(FromIndex, ToIndex: Integer); overload;
    function Get(Index: Integer): Pointer; inline;
    procedure Put(Index: Integer; Item: Pointer);
    procedure InternalExchange(Index1, Index2: Integer);
    function InternalGet(Index: Integer): Pointer; inline;
    procedure InternalPut(Index: Integer; NewItem: Pointer);
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
    procedure RaiseIndexError(Index: Integer);
    procedure CheckIndex(AIndex: Integer); inline;
    procedure CloseUp(Index, Gone: Integer);
    function GetFirst: Pointer;
    procedure SetFirst(const Value: Pointer);
    function GetLast: Pointer;
    procedure SetLast(const Value: Pointer);
    property InternalItems[Index: Integer]: Pointer read InternalGet write InternalPut;
  public
    constructor Create(AItemSize: Integer = SizeOf(Pointer));
    destructor Destroy; override;
    class function ItemIsManaged: Boolean; virtual;
    function Add(Item: Pointer): Integer;
    procedure Clear;
    procedure Delete(Index: Integer);
    procedure DeleteRange(IndexFrom, IndexTo: Integer);
    class procedure Error(const Msg: ShortString; Data: PtrInt);
    procedure Exchange(Index1, Index2: Integer);
    function Expand: TFPSList;
    procedure Extract(Item: Pointer; ResultPtr: Pointer);
    function IndexOf(Item: Pointer): Integer;
    procedure Insert(Index: Integer; Item: Pointer);
    function Insert(Index: Integer): Pointer;
    procedure Move(CurIndex, NewIndex: Integer);
    procedure Assign(Obj: TFPSList);
    procedure AddList(Obj: TFPSList);
    function Remove(Item: Pointer): Integer;
    procedure Pack;
    procedure Sort(Compare: TFPSListCompareFunc);
    property Capacity: Integer read FCapacity write SetCapacity;
    property Count: Integer read FCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property ItemSize: Integer read FItemSize;
    property List: PByte read FList;
    property First: Pointer read GetFirst write SetFirst;
    property Last: Pointer read GetLast write SetLast;
  end;

  generic TFPGListEnumerator<T> = class(TObject)
  protected
    FList: TFPSList;
    FPosition: Integer;
    function GetCurrent: T; inline;
  public
    constructor Create(AList: TFPSList);
    function MoveNext: Boolean; inline;
    property Current: T read GetCurrent;
  end;

  { What the three generic lists share. }
  generic TFPGCustomList<T> = class(TFPSList)
  public
    type
      TCompareFunc = function(const Item1, Item2: T): Integer;
      TTypeList = array[0..MaxGListSize] of T;
      PTypeList = ^TTypeList;
      PT = ^T;
      TFPGListEnumeratorSpec = specialize TFPGListEnumerator<T>;
  protected
    FOnCompare: TCompareFunc;
    procedure CopyItem(Src, Dest: Pointer); override;
    procedure Deref(Item: Pointer); override;
    function Get(Index: Integer): T; inline;
    procedure Put(Index: Integer; const Item: T); inline;
    function GetList: PTypeList; inline;
    function ItemPtrCompare(Item1, Item2: Pointer): Integer;
    function GetFirst: T;
    procedure SetFirst(const Value: T);
    function GetLast: T;
    procedure SetLast(const Value: T);
  public
    constructor Create;
    class function ItemIsManaged: Boolean; override;
    function Add(const Item: T): Integer;
    function Extract(const Item: T): T;
    function GetEnumerator: TFPGListEnumeratorSpec;
    function IndexOf(const Item: T): Integer;
    procedure Insert(Index: Integer; const Item: T);
    function Remove(const Item: T): Integer;
    procedure Sort(Compare: TCompareFunc);
    property First: T read GetFirst write SetFirst;
    property Last: T read GetLast write SetLast;
    property Items[Index: Integer]: T read Get write Put; default;
    property List: PTypeList read GetList;
  end;

  generic TFPGList<T> = class(specialize TFPGCustomList<T>);
  generic TFPGInterfacedObjectList<T> = class(specialize TFPGCustomList<T>);

  generic TFPGObjectList<T: TObject> = class(specialize TFPGCustomList<T>)
  protected
    FFreeObjects: Boolean;
    procedure Deref(Item: Pointer); override;
    procedure Put(Index: Integer; const Item: T);
  public
    constructor Create(FreeObjects: Boolean = True);
    property Items[Index: Integer]: T read Get write Put; default;
    property FreeObjects: Boolean read FFreeObjects write FFreeObjects;
  end;

  { An item is a key followed by its data. }
  TFPSMap = class(TFPSList)
  private
    FKeySize, FDataSize: Integer;
    FDuplicates: TDuplicates;
    FSorted: Boolean;
    FOnKeyPtrCompare, FOnDataPtrCompare: TFPSListCompareFunc;
    procedure SetSorted(Value: Boolean);
  protected
    function BinaryCompareKey(Key1, Key2: Pointer): Integer;
    function BinaryCompareData(Data1, Data2: Pointer): Integer;
    procedure SetOnKeyPtrCompare(Proc: TFPSListCompareFunc);
    procedure SetOnDataPtrCompare(Proc: TFPSListCompareFunc);
    procedure InitOnPtrCompare; virtual;
    procedure CopyKey(Src, Dest: Pointer); virtual;
    procedure CopyData(Src, Dest: Pointer); virtual;
    procedure CopyItem(Src, Dest: Pointer); override;
    procedure CheckUnsorted;
    function GetKey(Index: Integer): Pointer; inline;
    function GetKeyData(AKey: Pointer): Pointer;
    function GetData(Index: Integer): Pointer; inline;
    function LinearIndexOf(AKey: Pointer): Integer;
    { The index of the first key that is not below this one. }
    function LowerBound(AKey: Pointer): Integer; virtual;
    procedure PutKey(Index: Integer; AKey: Pointer);
    procedure PutKeyData(AKey: Pointer; NewData: Pointer);
    procedure PutData(Index: Integer; AData: Pointer);
  public
    constructor Create(AKeySize: Integer = SizeOf(Pointer); ADataSize: Integer = SizeOf(Pointer));
    function Add(AKey, AData: Pointer): Integer;
    function Add(AKey: Pointer): Integer;
    function Find(AKey: Pointer; out Index: Integer): Boolean;
    function IndexOf(AKey: Pointer): Integer;
    function IndexOfData(AData: Pointer): Integer;
    function Insert(Index: Integer): Pointer;
    procedure Insert(Index: Integer; out AKey, AData: Pointer);
    procedure InsertKey(Index: Integer; AKey: Pointer);
    procedure InsertKeyData(Index: Integer; AKey, AData: Pointer);
    function Remove(AKey: Pointer): Integer;
    procedure Sort;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
    property KeySize: Integer read FKeySize;
    property DataSize: Integer read FDataSize;
    property Keys[Index: Integer]: Pointer read GetKey write PutKey;
    property Data[Index: Integer]: Pointer read GetData write PutData;
    property KeyData[Key: Pointer]: Pointer read GetKeyData write PutKeyData; default;
    property Sorted: Boolean read FSorted write SetSorted;
    property OnPtrCompare: TFPSListCompareFunc read FOnKeyPtrCompare write SetOnKeyPtrCompare;
    property OnKeyPtrCompare: TFPSListCompareFunc read FOnKeyPtrCompare write SetOnKeyPtrCompare;
    property OnDataPtrCompare: TFPSListCompareFunc read FOnDataPtrCompare write SetOnDataPtrCompare;
  end;

  generic TFPGMap<TKey, TData> = class(TFPSMap)
  public
    type
      TKeyCompareFunc = function(const Key1, Key2: TKey): Integer;
      TDataCompareFunc = function(const Data1, Data2: TData): Integer;
      PKey = ^TKey;
      PData = ^TData;
  protected
    FOnKeyCompare: TKeyCompareFunc;
    FOnDataCompare: TDataCompareFunc;
    procedure CopyKey(Src, Dest: Pointer); override;
    procedure CopyData(Src, Dest: Pointer); override;
    procedure Deref(Item: Pointer); override;
    procedure InitOnPtrCompare; override;
    function GetKey(Index: Integer): TKey; inline;
    function GetKeyData(const AKey: TKey): TData;
    function GetData(Index: Integer): TData; inline;
    function LowerBound(AKey: Pointer): Integer; override;
    function KeyCompare(Key1, Key2: Pointer): Integer;
    function KeyCustomCompare(Key1, Key2: Pointer): Integer;
    function DataCustomCompare(Data1, Data2: Pointer): Integer;
    procedure PutKey(Index: Integer; const NewKey: TKey);
    procedure PutKeyData(const AKey: TKey; const NewData: TData);
    procedure PutData(Index: Integer; const NewData: TData);
    procedure SetOnKeyCompare(NewCompare: TKeyCompareFunc);
    procedure SetOnDataCompare(NewCompare: TDataCompareFunc);
  public
    constructor Create;
    function Add(const AKey: TKey; const AData: TData): Integer;
    function Add(const AKey: TKey): Integer;
    function Find(const AKey: TKey; out Index: Integer): Boolean;
    function TryGetData(const AKey: TKey; out AData: TData): Boolean;
    procedure AddOrSetData(const AKey: TKey; const AData: TData);
    function IndexOf(const AKey: TKey): Integer;
    function IndexOfData(const AData: TData): Integer;
    procedure InsertKey(Index: Integer; const AKey: TKey);
    procedure InsertKeyData(Index: Integer; const AKey: TKey; const AData: TData);
    function Remove(const AKey: TKey): Integer;
    property Keys[Index: Integer]: TKey read GetKey write PutKey;
    property Data[Index: Integer]: TData read GetData write PutData;
    property KeyData[const AKey: TKey]: TData read GetKeyData write PutKeyData; default;
    property OnCompare: TKeyCompareFunc read FOnKeyCompare write SetOnKeyCompare;
    property OnKeyCompare: TKeyCompareFunc read FOnKeyCompare write SetOnKeyCompare;
    property OnDataCompare: TDataCompareFunc read FOnDataCompare write SetOnDataCompare;
  end;

  generic TFPGMapInterfacedObjectData<TKey, TData> = class(specialize TFPGMap<TKey, TData>);

  generic TFPGMapObject<TKey; TData: TObject> = class(specialize TFPGMap<TKey, TData>)
  protected
    FFreeObjects: Boolean;
    procedure CopyData(Src, Dest: Pointer); override;
    procedure Deref(Item: Pointer); override;
  public
    constructor Create(AFreeObjects: Boolean = True);
  end;

implementation

uses
  RtlConsts, PinionContainers;

{$I fgl/lists.inc}
{$I fgl/maps.inc}

end.
