{ AVL trees. }

function TAVLTreeNode<TKey, TValue, TInfo, TTree>.Child(High: Boolean): PNode;
begin
  if High then
    Result := Right
  else
    Result := Left;
end;

function TAVLTreeNode<TKey, TValue, TInfo, TTree>.Extreme(High: Boolean): PNode;
begin
  Result := @Self;
  while Result.Child(High) <> nil do
    Result := Result.Child(High);
end;

function TAVLTreeNode<TKey, TValue, TInfo, TTree>.Neighbour(High: Boolean): PNode;
begin
  if Child(High) <> nil then
    Exit(Child(High).Extreme(not High));
  Result := @Self;
  while (Result.Parent <> nil) and (Result.Parent.Child(High) = Result) do
    Result := Result.Parent;
  Result := Result.Parent;
end;

function TAVLTreeNode<TKey, TValue, TInfo, TTree>.Successor: PNode;
begin
  Result := Neighbour(True);
end;

function TAVLTreeNode<TKey, TValue, TInfo, TTree>.Precessor: PNode;
begin
  Result := Neighbour(False);
end;

constructor TCustomAVLTreeMap<TKey, TValue, TInfo>.Create;
begin
end;

constructor TCustomAVLTreeMap<TKey, TValue, TInfo>.Create(const AComparer: IComparer<TKey>);
begin
  FComparer := AComparer;
end;

destructor TCustomAVLTreeMap<TKey, TValue, TInfo>.Destroy;
begin
  Clear;
  FNodes.Free;
  inherited;
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.Compare(constref ALeft, ARight: TKey): Integer;
begin
  Result := TArrayOrder<TKey>.Order(FComparer, ALeft, ARight);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.Replace(Old, New: PNode);
begin
  if Old.Parent = nil then
    FRoot := New
  else if Old.Parent.Left = Old then
    Old.Parent.Left := New
  else
    Old.Parent.Right := New;
  if New <> nil then
    New.Parent := Old.Parent;
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.Lift(ANode: PNode);
var
  Above, Inner: PNode;
  Side: Integer;
begin
  Above := ANode.Parent;
  Side := 2 * Ord(Above.Left = ANode) - 1;
  Inner := ANode.Child(Side > 0);
  Replace(Above, ANode);
  Above.Parent := ANode;
  if Inner <> nil then
    Inner.Parent := Above;
  if Side > 0 then
  begin
    Above.Left := Inner;
    ANode.Right := Above;
  end
  else
  begin
    Above.Right := Inner;
    ANode.Left := Above;
  end;
  Dec(Above.Balance, Side + ANode.Balance * Ord(ANode.Balance * Side > 0));
  Dec(ANode.Balance, Side - Above.Balance * Ord(Above.Balance * Side < 0));
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.RotateRightRight(ANode: PNode);
begin
  Lift(ANode.Right);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.RotateLeftLeft(ANode: PNode);
begin
  Lift(ANode.Left);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.RotateRightLeft(ANode: PNode);
begin
  Lift(ANode.Right.Left);
  Lift(ANode.Right);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.RotateLeftRight(ANode: PNode);
begin
  Lift(ANode.Left.Right);
  Lift(ANode.Left);
end;

{ Returns the node that then stands in this one's place. }
function TCustomAVLTreeMap<TKey, TValue, TInfo>.Rotate(ANode: PNode): PNode;
begin
  if Abs(ANode.Balance) < 2 then
    Exit(ANode);
  if (ANode.Balance > 0) and (ANode.Left.Balance < 0) then
    RotateLeftRight(ANode)
  else if ANode.Balance > 0 then
    RotateLeftLeft(ANode)
  else if ANode.Right.Balance > 0 then
    RotateRightLeft(ANode)
  else
    RotateRightRight(ANode);
  Result := ANode.Parent;
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.NodeAdded(ANode: PNode);
begin
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.DeletingNode(ANode: PNode; AOrigin: Boolean);
begin
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.NodeNotify(ANode: PNode;
  ACollectionNotification: TCollectionNotification; ADispose: Boolean);
begin
  if Assigned(FOnNodeNotify) then
    FOnNodeNotify(Self, ANode, ACollectionNotification, ADispose);
  PairNotify(PDictionaryPair(ANode)^, ACollectionNotification);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.FindInsertNode(ANode: PNode;
  out AInsertNode: PNode): Integer;
begin
  Descend(ANode.Data.Key, AInsertNode, Result);
end;

{ Finds the node that a new key would hang from, or an equal one if duplicates are not accepted. }
procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.Descend(constref AKey: TKey; out Parent: PNode;
  out Order: Integer);
var
  Next: PNode;
begin
  Parent := nil;
  Order := -1;
  Next := FRoot;
  while Next <> nil do
  begin
    Parent := Next;
    Order := Compare(AKey, Next.Data.Key);
    if (Order = 0) and (FDuplicates <> dupAccept) then
      Exit;
    Next := Next.Child(Order > 0);
  end;
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.Admits(constref AKey: TKey; out Parent: PNode;
  out Order: Integer): Boolean;
begin
  Descend(AKey, Parent, Order);
  Result := (Order <> 0) or (FDuplicates = dupAccept);
  if not Result and (FDuplicates = dupError) then
    ListError(SCollectionDuplicate);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.Attach(ANode, Parent: PNode; Order: Integer);
var
  Grown: PNode;
begin
  ANode.Parent := Parent;
  ANode.Left := nil;
  ANode.Right := nil;
  ANode.Balance := 0;
  if Parent = nil then
    FRoot := ANode
  else if Order > 0 then
    Parent.Right := ANode
  else
    Parent.Left := ANode;
  Inc(FCount);
  NodeAdded(ANode);
  Grown := ANode;
  while Grown.Parent <> nil do
  begin
    Inc(Grown.Parent.Balance, 2 * Ord(Grown.Parent.Left = Grown) - 1);
    Grown := Rotate(Grown.Parent);
    if Grown.Balance = 0 then
      Break;
  end;
  NodeNotify(ANode, cnAdded, False);
end;

{ A node with two children hands its place to its predecessor. }
procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.Detach(ANode: PNode);
var
  Gap, Shrunk: PNode;
  OnLeft: Boolean;
begin
  Gap := ANode;
  if (ANode.Left <> nil) and (ANode.Right <> nil) then
    Gap := ANode.Precessor;
  DeletingNode(Gap, Gap = ANode);
  Shrunk := Gap.Parent;
  OnLeft := (Shrunk <> nil) and (Shrunk.Left = Gap);
  Replace(Gap, Gap.Child(Gap.Left = nil));
  if Gap <> ANode then
  begin
    Replace(ANode, Gap);
    Gap.Left := ANode.Left;
    Gap.Right := ANode.Right;
    Gap.Balance := ANode.Balance;
    Gap.Right.Parent := Gap;
    if Gap.Left <> nil then
      Gap.Left.Parent := Gap;
    if Shrunk = ANode then
      Shrunk := Gap;
  end;
  while Shrunk <> nil do
  begin
    Dec(Shrunk.Balance, 2 * Ord(OnLeft) - 1);
    Shrunk := Rotate(Shrunk);
    if Shrunk.Balance <> 0 then
      Break;
    OnLeft := (Shrunk.Parent <> nil) and (Shrunk.Parent.Left = Shrunk);
    Shrunk := Shrunk.Parent;
  end;
  Dec(FCount);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.DoRemove(ANode: PNode;
  ACollectionNotification: TCollectionNotification; ADispose: Boolean): TValue;
begin
  if ANode = nil then
    raise EArgumentNilException.Create(SArgumentNilNode);
  Detach(ANode);
  Result := ANode.Value;
  NodeNotify(ANode, ACollectionNotification, ADispose);
  if ADispose then
    DisposeNode(ANode);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.Existing(constref AKey: TKey): PNode;
begin
  Result := Find(AKey);
  if Result = nil then
    raise EAVLTree.Create(SDictionaryKeyDoesNotExist);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.GetItem(const AKey: TKey): TValue;
begin
  Result := Existing(AKey).Value;
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.SetItem(const AKey: TKey; const AValue: TValue);
begin
  Existing(AKey).Value := AValue;
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.GetNodes: TNodeCollection;
begin
  if FNodes = nil then
    FNodes := TNodeCollection.Create(Self);
  Result := FNodes;
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.Step(var Cursor: PtrInt; High: Boolean): Pointer;
begin
  if Cursor <> 0 then
    Result := PNode(Cursor).Neighbour(High)
  else if High then
    Result := FindLowest
  else
    Result := FindHighest;
  if Result <> nil then
    Cursor := PtrInt(Result);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.NextPlace(var Cursor: PtrInt): Pointer;
begin
  Result := Step(Cursor, True);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.PriorPlace(var Cursor: PtrInt): Pointer;
begin
  Result := Step(Cursor, False);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.Walk(ALowToHigh: Boolean): TPlaceFunction;
begin
  if ALowToHigh then
    Result := @NextPlace
  else
    Result := @PriorPlace;
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.NewNode: PNode;
begin
  Result := AllocMem(SizeOf(TNode));
  Initialize(Result^);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.NewNodeArray(ACount: SizeInt): PNode;
begin
  Result := AllocMem(ACount * SizeOf(TNode));
  Initialize(Result^, ACount);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.NewNodeArray(out AArray: TArray<PNode>;
  ACount: SizeInt);
var
  I: SizeInt;
begin
  SetLength(AArray, ACount);
  for I := 0 to ACount - 1 do
    AArray[I] := NewNode;
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.DisposeNode(ANode: PNode);
begin
  Dispose(ANode);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.DisposeNodeArray(ANode: PNode; ACount: SizeInt);
begin
  Finalize(ANode^, ACount);
  FreeMem(ANode);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.DisposeNodeArray(var AArray: TArray<PNode>);
var
  Node: PNode;
begin
  for Node in AArray do
    DisposeNode(Node);
  AArray := nil;
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.AddNode(ANode: PNode): Boolean;
var
  Parent: PNode;
  Order: Integer;
begin
  Result := Admits(ANode.Data.Key, Parent, Order);
  if Result then
    Attach(ANode, Parent, Order);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.Add(constref APair: TTreePair): PNode;
begin
  Result := Add(APair.Key, APair.Value);
end;

{ A duplicate that is ignored gives the node that is there. }
function TCustomAVLTreeMap<TKey, TValue, TInfo>.Add(constref AKey: TKey;
  constref AValue: TValue): PNode;
var
  Parent: PNode;
  Order: Integer;
begin
  if not Admits(AKey, Parent, Order) then
    Exit(Parent);
  Result := NewNode;
  Result.Key := AKey;
  Result.Value := AValue;
  Attach(Result, Parent, Order);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.Remove(constref AKey: TKey;
  ADisposeNode: Boolean): Boolean;
var
  Node: PNode;
begin
  Result := ContainsKey(AKey, Node);
  if Result then
    Delete(Node, ADisposeNode);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.ExtractPair(constref AKey: TKey;
  ADisposeNode: Boolean): TTreePair;
var
  Node: PNode;
begin
  if ContainsKey(AKey, Node) then
    Result := ExtractPair(Node, ADisposeNode)
  else
    Result := Default(TTreePair);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.ExtractNode(ANode: PNode; ADispose: Boolean): PNode;
begin
  DoRemove(ANode, cnExtracted, ADispose);
  if ADispose then
    Result := nil
  else
    Result := ANode;
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.Delete(ANode: PNode; ADispose: Boolean);
begin
  DoRemove(ANode, cnRemoved, ADispose);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.ExtractPair(constref ANode: PNode;
  ADispose: Boolean): TTreePair;
begin
  if ANode <> nil then
    Result.Key := ANode.Key;
  Result.Value := DoRemove(ANode, cnExtracted, ADispose);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.Extract(constref AKey: TKey;
  ADisposeNode: Boolean): PNode;
begin
  if ContainsKey(AKey, Result) then
    Result := ExtractNode(Result, ADisposeNode);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.DisposeAllNodes(ANode: PNode);
begin
  if ANode = nil then
    Exit;
  DisposeAllNodes(ANode.Left);
  DisposeAllNodes(ANode.Right);
  NodeNotify(ANode, cnRemoved, True);
  DisposeNode(ANode);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.Clear(ADisposeNodes: Boolean);
var
  Gone: PNode;
begin
  Gone := FRoot;
  FRoot := nil;
  FCount := 0;
  if ADisposeNodes then
    DisposeAllNodes(Gone);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.FindLowest: PNode;
begin
  Result := FRoot;
  if Result <> nil then
    Result := Result.Extreme(False);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.FindHighest: PNode;
begin
  Result := FRoot;
  if Result <> nil then
    Result := Result.Extreme(True);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.FindPredecessor(ANode: PNode): PNode;
begin
  Result := ANode;
  if Result <> nil then
    Result := Result.Precessor;
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.Find(constref AKey: TKey): PNode;
var
  Order: Integer;
begin
  Result := FRoot;
  while Result <> nil do
  begin
    Order := Compare(AKey, Result.Data.Key);
    if Order = 0 then
      Exit;
    if Order < 0 then
      Result := Result.Left
    else
      Result := Result.Right;
  end;
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.ContainsKey(constref AKey: TKey;
  out ANode: PNode): Boolean;
begin
  ANode := Find(AKey);
  Result := ANode <> nil;
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.ContainsKey(constref AKey: TKey): Boolean;
begin
  Result := Find(AKey) <> nil;
end;

function TAVLTree<T>.Add(constref AValue: T): PNode;
begin
  Result := inherited Add(AValue, EmptyRecord);
end;
