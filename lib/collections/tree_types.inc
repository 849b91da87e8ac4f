{ Balanced trees. }

  EAVLTree = class(Exception);
  EIndexedAVLTree = class(EAVLTree);

  TPair<TKey, TValue, TInfo> = record
    Key: TKey;
    Value: TValue;
    Info: TInfo;
  end;

  TAVLTreeNode<TKey, TValue, TInfo, TTree> = record
  public
    type
      PNode = ^TAVLTreeNode<TKey, TValue, TInfo, TTree>;
  private
    function Child(High: Boolean): PNode; inline;
    function Extreme(High: Boolean): PNode;
    function Neighbour(High: Boolean): PNode;
  public
    { Comes first, so that a node's address is also its pair's. }
    Data: TPair<TKey, TValue, TInfo>;
    Parent, Left, Right: PNode;
    { How much deeper the left side is. }
    Balance: Integer;
    function Successor: PNode;
    function Precessor: PNode;
    function TreeDepth: Integer;
    function GetCount: SizeInt;
    procedure ConsistencyCheck(ATree: TObject);
    property Key: TKey read Data.Key write Data.Key;
    property Value: TValue read Data.Value write Data.Value;
    property Info: TInfo read Data.Info write Data.Info;
  end;

  TNodeNotifyEvent<PNode> = procedure(ASender: TObject; ANode: PNode;
    AAction: TCollectionNotification; ADispose: Boolean) of object;

  TCustomAVLTreeMap<TKey, TValue, TInfo> = class abstract(TCustomMap<TKey, TValue>)
  public
    type
      TTree = TCustomAVLTreeMap<TKey, TValue, TInfo>;
      TNode = TAVLTreeNode<TKey, TValue, TInfo, TTree>;
      PNode = TNode.PNode;
      PPNode = ^PNode;
      TTreePair = TPair<TKey, TValue>;
      TNodeEnumerator = TMapAddressEnumerator<PNode, TMap>;
      TNodeCollection = TMapView<PNode, TMap, TNodeEnumerator>;
  private
    FComparer: IComparer<TKey>;
    FDuplicates: TDuplicates;
    FNodes: TNodeCollection;
    function Step(var Cursor: PtrInt; High: Boolean): Pointer;
    function NextPlace(var Cursor: PtrInt): Pointer;
    function PriorPlace(var Cursor: PtrInt): Pointer;
    procedure Replace(Old, New: PNode);
    function Rotate(ANode: PNode): PNode;
    procedure Attach(ANode, Parent: PNode; Order: Integer);
    procedure Detach(ANode: PNode);
    procedure Descend(constref AKey: TKey; out Parent: PNode; out Order: Integer);
    function Admits(constref AKey: TKey; out Parent: PNode; out Order: Integer): Boolean;
    function Existing(constref AKey: TKey): PNode;
    function GetNodes: TNodeCollection;
  protected
    FRoot: PNode;
    FOnNodeNotify: TNodeNotifyEvent<PNode>;
    function Walk(ALowToHigh: Boolean): TPlaceFunction; override;
    { Rotates the node into its parent's place. }
    procedure Lift(ANode: PNode); virtual;
    procedure NodeAdded(ANode: PNode); virtual;
    { Without AOrigin, the node is about to take the place of its successor, which goes. }
    procedure DeletingNode(ANode: PNode; AOrigin: Boolean); virtual;
    procedure RotateRightRight(ANode: PNode); virtual;
    procedure RotateLeftLeft(ANode: PNode); virtual;
    procedure RotateRightLeft(ANode: PNode); virtual;
    procedure RotateLeftRight(ANode: PNode); virtual;
    function DoRemove(ANode: PNode; ACollectionNotification: TCollectionNotification;
      ADispose: Boolean): TValue;
    procedure DisposeAllNodes(ANode: PNode);
    function Compare(constref ALeft, ARight: TKey): Integer; inline;
    function FindPredecessor(ANode: PNode): PNode;
    function FindInsertNode(ANode: PNode; out AInsertNode: PNode): Integer;
    procedure NodeNotify(ANode: PNode; ACollectionNotification: TCollectionNotification;
      ADispose: Boolean);
    function GetItem(const AKey: TKey): TValue;
    procedure SetItem(const AKey: TKey; const AValue: TValue);
    procedure WriteStr(AStream: TStream; const AText: string);
  public
    constructor Create; virtual; overload;
    constructor Create(const AComparer: IComparer<TKey>); virtual; overload;
    destructor Destroy; override;
    function NewNode: PNode;
    function NewNodeArray(ACount: SizeInt): PNode; overload;
    procedure NewNodeArray(out AArray: TArray<PNode>; ACount: SizeInt); overload;
    procedure DisposeNode(ANode: PNode);
    procedure DisposeNodeArray(ANode: PNode; ACount: SizeInt); overload;
    procedure DisposeNodeArray(var AArray: TArray<PNode>); overload;
    function AddNode(ANode: PNode): Boolean;
    function Add(constref APair: TTreePair): PNode; overload;
    function Add(constref AKey: TKey; constref AValue: TValue): PNode; overload;
    function Remove(constref AKey: TKey; ADisposeNode: Boolean = True): Boolean;
    function ExtractPair(constref AKey: TKey; ADisposeNode: Boolean = True): TTreePair; overload;
    function ExtractPair(constref ANode: PNode; ADispose: Boolean = True): TTreePair; overload;
    function Extract(constref AKey: TKey; ADisposeNode: Boolean): PNode;
    function ExtractNode(ANode: PNode; ADispose: Boolean): PNode;
    procedure Delete(ANode: PNode; ADispose: Boolean = True);
    procedure Clear(ADisposeNodes: Boolean = True); virtual;
    function FindLowest: PNode;
    function FindHighest: PNode;
    function Find(constref AKey: TKey): PNode;
    function ContainsKey(constref AKey: TKey; out ANode: PNode): Boolean; overload;
    function ContainsKey(constref AKey: TKey): Boolean; overload;
    procedure ConsistencyCheck; virtual;
    procedure WriteTreeNode(AStream: TStream; ANode: PNode);
    procedure WriteReportToStream(AStream: TStream);
    function NodeToReportStr(ANode: PNode): string; virtual;
    function ReportAsString: string;
    property Root: PNode read FRoot;
    property Nodes: TNodeCollection read GetNodes;
    property Items[Index: TKey]: TValue read GetItem write SetItem; default;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
    property OnNodeNotify: TNodeNotifyEvent<PNode> read FOnNodeNotify write FOnNodeNotify;
  end;

  TAVLTreeMap<TKey, TValue> = class(TCustomAVLTreeMap<TKey, TValue, TEmptyRecord>);

  { A node's Info counts the nodes on its left side. }
  TIndexedAVLTreeMap<TKey, TValue> = class(TCustomAVLTreeMap<TKey, TValue, SizeInt>)
  private
    procedure CountAbove(ANode: PNode; Change: SizeInt);
  protected
    procedure Lift(ANode: PNode); override;
    procedure NodeAdded(ANode: PNode); override;
    procedure DeletingNode(ANode: PNode; AOrigin: Boolean); override;
  public
    function GetNodeAtIndex(AIndex: SizeInt): PNode;
    function NodeToIndex(ANode: PNode): SizeInt;
    procedure ConsistencyCheck; override;
    function NodeToReportStr(ANode: PNode): string; override;
  end;

  TAVLTree<T> = class(TAVLTreeMap<T, TEmptyRecord>)
  public
    type
      TItemEnumerator = TKeyEnumerator;
  public
    function Add(constref AValue: T): PNode; reintroduce;
    property OnNotify: TCollectionNotifyEvent<T> read FOnKeyNotify write FOnKeyNotify;
  end;

  TIndexedAVLTree<T> = class(TIndexedAVLTreeMap<T, TEmptyRecord>)
  public
    type
      TItemEnumerator = TKeyEnumerator;
  public
    function Add(constref AValue: T): PNode; reintroduce;
    property OnNotify: TCollectionNotifyEvent<T> read FOnKeyNotify write FOnKeyNotify;
  end;
