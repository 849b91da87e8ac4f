{ Lists of objects and classes, stacks and queues. }

type
  TObjectListCallback = procedure(Data: TObject; Argument: Pointer) of object;
  TObjectListStaticCallback = procedure(Data: TObject; Argument: Pointer);

  TFPObjectList = class(TObject)
  private
    FList: TFPList;
    FOwnsObjects: Boolean;
    function GetCount: Integer; inline;
    procedure SetCount(Value: Integer);
  protected
    function GetItem(Index: Integer): TObject; inline;
    procedure SetItem(Index: Integer; AObject: TObject);
    function GetCapacity: Integer;
    procedure SetCapacity(NewCapacity: Integer);
  public
    constructor Create;
    constructor Create(FreeObjects: Boolean);
    destructor Destroy; override;
    procedure Clear;
    function Add(AObject: TObject): Integer; inline;
    procedure Delete(Index: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function Expand: TFPObjectList;
    function Extract(Item: TObject): TObject;
    function Remove(AObject: TObject): Integer;
    function IndexOf(AObject: TObject): Integer;
    function FindInstanceOf(AClass: TClass; AExact: Boolean; AStartAt: Integer): Integer;
    procedure Insert(Index: Integer; AObject: TObject);
    function First: TObject;
    function Last: TObject;
    function GetEnumerator: TFPListEnumerator;
    procedure Move(CurIndex, NewIndex: Integer);
    procedure Assign(Obj: TFPObjectList);
    procedure Pack;
    procedure Sort(Compare: TListSortCompare);
    procedure ForEachCall(Callback: TObjectListCallback; Argument: Pointer);
    procedure ForEachCall(Callback: TObjectListStaticCallback; Argument: Pointer);
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
    property Items[Index: Integer]: TObject read GetItem write SetItem; default;
    property List: TFPList read FList;
  end;

  TObjectList = class(TList)
  private
    FOwnsObjects: Boolean;
  protected
    procedure Notify(Ptr: Pointer; Action: TListNotification); override;
    function GetItem(Index: Integer): TObject; inline;
    procedure SetItem(Index: Integer; Item: TObject);
  public
    constructor Create;
    constructor Create(FreeObjects: Boolean);
    function Add(Item: TObject): Integer;
    function Extract(Item: TObject): TObject;
    function Remove(Item: TObject): Integer;
    function IndexOf(Item: TObject): Integer;
    procedure Insert(Index: Integer; Item: TObject);
    function First: TObject;
    function Last: TObject;
    property Items[Index: Integer]: TObject read GetItem write SetItem; default;
    function FindInstanceOf(AClass: TClass; AExact: Boolean = True; AStartAt: Integer = 0): Integer;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
  end;

  TComponentList = class(TObjectList)
  private
    FWatcher: TComponent;
  protected
    procedure Notify(Ptr: Pointer; Action: TListNotification); override;
    procedure HandleFreeNotify(Sender: TObject; AComponent: TComponent);
    function GetItems(Index: Integer): TComponent; inline;
    procedure SetItems(Index: Integer; Item: TComponent);
  public
    destructor Destroy; override;
    function Add(Item: TComponent): Integer;
    function Extract(Item: TComponent): TComponent;
    function Remove(Item: TComponent): Integer;
    function IndexOf(Item: TComponent): Integer;
    procedure Insert(Index: Integer; Item: TComponent);
    function First: TComponent;
    function Last: TComponent;
    property Items[Index: Integer]: TComponent read GetItems write SetItems; default;
  end;

  TClassList = class(TList)
  protected
    function GetItems(Index: Integer): TClass; inline;
    procedure SetItems(Index: Integer; Item: TClass);
  public
    function Add(Item: TClass): Integer;
    function Extract(Item: TClass): TClass;
    function Remove(Item: TClass): Integer;
    function IndexOf(Item: TClass): Integer;
    procedure Insert(Index: Integer; Item: TClass);
    function First: TClass;
    function Last: TClass;
    property Items[Index: Integer]: TClass read GetItems write SetItems; default;
  end;

  TOrderedList = class(TObject)
  private
    FList: TList;
    { A queue's items that were popped still stand before this index. }
    FFirst: Integer;
    function GetList: TList;
  protected
    procedure PushItem(AItem: Pointer); virtual; abstract;
    function PopItem: Pointer; virtual;
    function PeekItem: Pointer; virtual;
    property List: TList read GetList;
  public
    constructor Create;
    destructor Destroy; override;
    function Count: Integer;
    function AtLeast(ACount: Integer): Boolean;
    function Push(AItem: Pointer): Pointer;
    function Pop: Pointer;
    function Peek: Pointer;
  end;

  TStack = class(TOrderedList)
  protected
    procedure PushItem(AItem: Pointer); override;
  end;

  TObjectStack = class(TStack)
  public
    function Push(AObject: TObject): TObject;
    function Pop: TObject;
    function Peek: TObject;
  end;

  TQueue = class(TOrderedList)
  protected
    procedure PushItem(AItem: Pointer); override;
    function PopItem: Pointer; override;
    function PeekItem: Pointer; override;
  end;

  TObjectQueue = class(TQueue)
  public
    function Push(AObject: TObject): TObject;
    function Pop: TObject;
    function Peek: TObject;
  end;
