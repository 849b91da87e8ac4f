{ Lists of pointers, of interfaces and of bits. }

  PPointerList = ^TPointerList;
  TPointerList = array[0..MaxListSize - 1] of Pointer;
  TListSortCompare = function(Item1, Item2: Pointer): Integer;
  TListCallback = Types.TListCallback;
  TListStaticCallback = Types.TListStaticCallback;
  TListAssignOp = (laCopy, laAnd, laOr, laXor, laSrcUnique, laDestUnique);
  TListNotification = (lnAdded, lnExtracted, lnDeleted);

  TFPList = class;
  TList = class;
  TInterfaceList = class;

  TFPListEnumerator = class
  private
    FList: TFPList;
    FPosition: Integer;
  public
    constructor Create(AList: TFPList);
    function GetCurrent: Pointer;
    function MoveNext: Boolean;
    property Current: Pointer read GetCurrent;
  end;

  TFPList = class(TObject)
  private
    FList: PPointerList;
    FCount, FCapacity: Integer;
    procedure Select(Source, Filter: TFPList; Present: Boolean);
  protected
    function Get(Index: Integer): Pointer; inline;
    procedure Put(Index: Integer; Item: Pointer); inline;
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
    procedure RaiseIndexError(Index: Integer);
    procedure CheckIndex(Index: Integer); inline;
  public
    type
      TDirection = (FromBeginning, FromEnd);
  public
    destructor Destroy; override;
    procedure AddList(AList: TFPList);
    function Add(Item: Pointer): Integer; inline;
    procedure Clear;
    procedure Delete(Index: Integer);
    class procedure Error(const Msg: string; Data: PtrInt);
    procedure Exchange(Index1, Index2: Integer);
    function Expand: TFPList;
    function Extract(Item: Pointer): Pointer;
    function First: Pointer;
    function GetEnumerator: TFPListEnumerator;
    function IndexOf(Item: Pointer): Integer;
    function IndexOfItem(Item: Pointer; Direction: TDirection): Integer;
    procedure Insert(Index: Integer; Item: Pointer);
    function Last: Pointer;
    procedure Move(CurIndex, NewIndex: Integer);
    procedure Assign(ListA: TFPList; AOperator: TListAssignOp = laCopy; ListB: TFPList = nil);
    function Remove(Item: Pointer): Integer;
    procedure Pack;
    procedure Sort(Compare: TListSortCompare);
    procedure ForEachCall(Callback: TListCallback; Argument: Pointer);
    procedure ForEachCall(Callback: TListStaticCallback; Argument: Pointer);
    property Capacity: Integer read FCapacity write SetCapacity;
    property Count: Integer read FCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property List: PPointerList read FList;
  end;

  { What an observed object keeps of its observers. }
  TObserverSet = record
  private
    FList: TFPList;
    procedure Attach(Observer: TObject);
    procedure Detach(Observer: TObject);
    procedure Notify(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
    procedure Release(Sender: TObject);
  end;

  TListEnumerator = class(TFPListEnumerator)
  public
    constructor Create(AList: TList);
  end;

  TList = class(TObject, IFPObserved)
  private
    FList: TFPList;
    FObservers: TObserverSet;
  protected
    function Get(Index: Integer): Pointer; inline;
    procedure Grow; virtual;
    procedure Put(Index: Integer; Item: Pointer);
    procedure Notify(Ptr: Pointer; Action: TListNotification); virtual;
    procedure SetCapacity(NewCapacity: Integer);
    function GetCapacity: Integer;
    procedure SetCount(NewCount: Integer);
    function GetCount: Integer; inline;
    function GetList: PPointerList; inline;
  public
    constructor Create;
    destructor Destroy; override;
    procedure FPOAttachObserver(AObserver: TObject);
    procedure FPODetachObserver(AObserver: TObject);
    procedure FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation; Data: Pointer);
    procedure AddList(AList: TList);
    function Add(Item: Pointer): Integer;
    procedure Clear; virtual;
    procedure Delete(Index: Integer);
    class procedure Error(const Msg: string; Data: PtrInt); virtual;
    procedure Exchange(Index1, Index2: Integer);
    function Expand: TList;
    function Extract(Item: Pointer): Pointer;
    function First: Pointer;
    function GetEnumerator: TListEnumerator;
    function IndexOf(Item: Pointer): Integer;
    procedure Insert(Index: Integer; Item: Pointer);
    function Last: Pointer;
    procedure Move(CurIndex, NewIndex: Integer);
    procedure Assign(ListA: TList; AOperator: TListAssignOp = laCopy; ListB: TList = nil);
    function Remove(Item: Pointer): Integer;
    procedure Pack;
    procedure Sort(Compare: TListSortCompare);
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property List: PPointerList read GetList;
  end;

  TThreadList = class
  private
    FList: TList;
    FDuplicates: TDuplicates;
    FLock: TRTLCriticalSection;
  public
    constructor Create;
    destructor Destroy; override;
    procedure Add(Item: Pointer);
    procedure Clear;
    function LockList: TList;
    procedure Remove(Item: Pointer);
    procedure UnlockList;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
  end;

  IInterfaceList = interface
    ['{285DEA8A-B865-11D1-AAA7-00C04FB17A72}']
    function Get(Index: Integer): IUnknown;
    function GetCapacity: Integer;
    function GetCount: Integer;
    procedure Put(Index: Integer; Item: IUnknown);
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
    procedure Clear;
    procedure Delete(Index: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function First: IUnknown;
    function IndexOf(const Item: IUnknown): Integer;
    function Add(Item: IUnknown): Integer;
    procedure Insert(Index: Integer; Item: IUnknown);
    function Last: IUnknown;
    function Remove(Item: IUnknown): Integer;
    procedure Lock;
    procedure Unlock;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property Items[Index: Integer]: IUnknown read Get write Put; default;
  end;

  TInterfaceListEnumerator = class
  private
    FList: TInterfaceList;
    FPosition: Integer;
  public
    constructor Create(AList: TInterfaceList);
    function GetCurrent: IUnknown;
    function MoveNext: Boolean;
    property Current: IUnknown read GetCurrent;
  end;

  TInterfaceList = class(TInterfacedObject, IInterfaceList)
  private
    FList: TFPList;
    FLock: TRTLCriticalSection;
    { Takes the lock if every item from Index1 to Index2 exists, and raises otherwise. }
    procedure LockItems(Index1, Index2: Integer);
  protected
    function Get(Index: Integer): IUnknown;
    function GetCapacity: Integer;
    function GetCount: Integer;
    procedure Put(Index: Integer; Item: IUnknown);
    procedure SetCapacity(NewCapacity: Integer);
    procedure SetCount(NewCount: Integer);
  public
    constructor Create;
    destructor Destroy; override;
    procedure Clear;
    procedure Delete(Index: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function First: IUnknown;
    function GetEnumerator: TInterfaceListEnumerator;
    function IndexOf(const Item: IUnknown): Integer;
    function Add(Item: IUnknown): Integer;
    procedure Insert(Index: Integer; Item: IUnknown);
    function Last: IUnknown;
    function Remove(Item: IUnknown): Integer;
    procedure Lock;
    procedure Unlock;
    function Expand: TInterfaceList;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property Items[Index: Integer]: IUnknown read Get write Put; default;
  end;

  TBits = class(TObject)
  private
    { The bits past FSize are clear. }
    FWords: array of Cardinal;
    FSize, FFindIndex: LongInt;
    FFindState: Boolean;
    procedure SetBit(Bit: LongInt; Value: Boolean);
    procedure SetSize(Value: LongInt);
    function Search(Start, Step: LongInt; State: Boolean): LongInt;
    function ResumeSearch(Step: LongInt): LongInt;
    function WordAt(Index: LongInt): Cardinal;
  protected
    procedure CheckBitIndex(Bit: LongInt; CurrentSize: Boolean);
  public
    constructor Create(TheSize: LongInt = 0); virtual;
    function GetFSize: LongInt;
    procedure SetOn(Bit: LongInt);
    procedure Clear(Bit: LongInt);
    procedure ClearAll;
    procedure CopyBits(BitSet: TBits);
    procedure AndBits(BitSet: TBits);
    procedure OrBits(BitSet: TBits);
    procedure XorBits(BitSet: TBits);
    procedure NotBits(BitSet: TBits);
    function Get(Bit: LongInt): Boolean;
    procedure Grow(NBit: LongInt);
    function Equals(Obj: TObject): Boolean; override; overload;
    function Equals(BitSet: TBits): Boolean; overload;
    procedure SetIndex(Index: LongInt);
    function FindFirstBit(State: Boolean): LongInt;
    function FindNextBit: LongInt;
    function FindPrevBit: LongInt;
    function OpenBit: LongInt;
    property Bits[Bit: LongInt]: Boolean read Get write SetBit; default;
    property Size: LongInt read FSize write SetSize;
  end;
