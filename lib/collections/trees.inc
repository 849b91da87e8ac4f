{ AVL trees. Each node knows the size of its subtree, so any tree can be indexed. }

function TAVLTreeNode<TKey, TValue>.Balance: Integer;
begin
  Result := 0;
  if Right <> nil then
    Result := Right.Height;
  if Left <> nil then
    Dec(Result, Left.Height);
end;

function TAVLTreeNode<TKey, TValue>.Successor: PNode;
begin
  Result := Right;
  while (Result <> nil) and (Result.Left <> nil) do
    Result := Result.Left;
  if Result <> nil then
    Exit;
  Result := @Self;
  while (Result.Parent <> nil) and (Result.Parent.Right = Result) do
    Result := Result.Parent;
  Result := Result.Parent;
end;

function TAVLTreeNode<TKey, TValue>.Precessor: PNode;
begin
  Result := Left;
  while (Result <> nil) and (Result.Right <> nil) do
    Result := Result.Right;
  if Result <> nil then
    Exit;
  Result := @Self;
  while (Result.Parent <> nil) and (Result.Parent.Left = Result) do
    Result := Result.Parent;
  Result := Result.Parent;
end;

function TAVLTreeNode<TKey, TValue>.TreeDepth: Integer;
begin
  Result := Height - 1;
end;

constructor TAVLTreeMap<TKey, TValue>.Create;
begin
end;

constructor TAVLTreeMap<TKey, TValue>.Create(const AComparer: IComparer<TKey>);
begin
  FComparer := AComparer;
end;

destructor TAVLTreeMap<TKey, TValue>.Destroy;
begin
  Clear;
  inherited;
end;

function TAVLTreeMap<TKey, TValue>.LinkTo(ANode: PNode): PPNode;
begin
  if ANode.Parent = nil then
    Result := @FRoot
  else if ANode.Parent.Left = ANode then
    Result := @ANode.Parent.Left
  else
    Result := @ANode.Parent.Right;
end;

procedure TAVLTreeMap<TKey, TValue>.Replace(Old, New: PNode);
begin
  LinkTo(Old)^ := New;
  if New <> nil then
    New.Parent := Old.Parent;
end;

{ Also makes the node its children's parent. }
procedure TAVLTreeMap<TKey, TValue>.Measure(ANode: PNode);
begin
  ANode.Size := 1;
  ANode.Height := 1;
  Adopt(ANode, ANode.Left);
  Adopt(ANode, ANode.Right);
end;

procedure TAVLTreeMap<TKey, TValue>.Adopt(ANode, Child: PNode);
begin
  if Child = nil then
    Exit;
  Child.Parent := ANode;
  Inc(ANode.Size, Child.Size);
  if Child.Height >= ANode.Height then
    ANode.Height := Child.Height + 1;
end;

function TAVLTreeMap<TKey, TValue>.SizeUnder(ANode: PNode): SizeInt;
begin
  if ANode = nil then
    Result := 0
  else
    Result := ANode.Size;
end;

{ Rotates the node into its parent's place. }
procedure TAVLTreeMap<TKey, TValue>.Lift(ANode: PNode);
var
  Above: PNode;
begin
  Above := ANode.Parent;
  Replace(Above, ANode);
  if Above.Left = ANode then
  begin
    Above.Left := ANode.Right;
    ANode.Right := Above;
  end
  else
  begin
    Above.Right := ANode.Left;
    ANode.Left := Above;
  end;
  Measure(Above);
  Measure(ANode);
end;

procedure TAVLTreeMap<TKey, TValue>.Rebalance(ANode: PNode);
var
  Heavy: PNode;
begin
  while ANode <> nil do
  begin
    Measure(ANode);
    if Abs(ANode.Balance) > 1 then
    begin
      if ANode.Balance > 0 then
        Heavy := ANode.Right
      else
        Heavy := ANode.Left;
      if Heavy.Balance * ANode.Balance < 0 then
      begin
        if Heavy.Balance > 0 then
          Heavy := Heavy.Right
        else
          Heavy := Heavy.Left;
        Lift(Heavy);
      end;
      Lift(Heavy);
      ANode := Heavy;
    end;
    ANode := ANode.Parent;
  end;
end;

function TAVLTreeMap<TKey, TValue>.DoRemove(ANode: PNode; Action: TCollectionNotification;
  ADispose: Boolean): TTreePair;
var
  Next, Changed: PNode;
begin
  Changed := ANode.Parent;
  if ANode.Left = nil then
    Replace(ANode, ANode.Right)
  else if ANode.Right = nil then
    Replace(ANode, ANode.Left)
  else
  begin
    Next := ANode.Successor;
    Changed := Next.Parent;
    if Changed = ANode then
      Changed := Next;
    Replace(Next, Next.Right);
    Replace(ANode, Next);
    Next.Left := ANode.Left;
    Next.Right := ANode.Right;
    Measure(Next);
  end;
  Rebalance(Changed);
  Dec(FCount);
  Result := ANode.Data;
  if ADispose then
    DisposeNode(ANode);
  PairNotify(Result, Action);
end;

function TAVLTreeMap<TKey, TValue>.Existing(constref AKey: TKey): PNode;
begin
  Result := Find(AKey);
  if Result = nil then
    MissingKey;
end;

function TAVLTreeMap<TKey, TValue>.GetItem(const AKey: TKey): TValue;
begin
  Result := Existing(AKey).Value;
end;

procedure TAVLTreeMap<TKey, TValue>.SetItem(const AKey: TKey; const AValue: TValue);
begin
  SetValue(Existing(AKey).Data.Value, AValue);
end;

function TAVLTreeMap<TKey, TValue>.GetNodes: TNodeCollection;
begin
  Result.FNext := NextPlace;
  Result.FCursor := 0;
end;

{ A node starts with its pair. }
function TAVLTreeMap<TKey, TValue>.NextPlace(var Cursor: PtrInt): Pointer;
begin
  if Cursor = 0 then
    Result := FindLowest
  else
    Result := PNode(Cursor).Successor;
  if Result <> nil then
    Cursor := PtrInt(Result);
end;

function TAVLTreeMap<TKey, TValue>.NewNode: PNode;
begin
  Result := AllocMem(SizeOf(TNode));
  Initialize(Result^);
end;

procedure TAVLTreeMap<TKey, TValue>.DisposeNode(ANode: PNode);
begin
  Dispose(ANode);
end;

function TAVLTreeMap<TKey, TValue>.AddNode(ANode: PNode): Boolean;
var
  Link: PPNode;
  Order: Integer;
begin
  ANode.Parent := nil;
  ANode.Left := nil;
  ANode.Right := nil;
  Link := @FRoot;
  while Link^ <> nil do
  begin
    ANode.Parent := Link^;
    Order := TArrayOrder<TKey>.Order(FComparer, ANode.Data.Key, Link^.Data.Key);
    if (Order = 0) and (FDuplicates = dupIgnore) then
      Exit(False);
    if (Order = 0) and (FDuplicates = dupError) then
      RefuseDuplicate;
    if Order < 0 then
      Link := @Link^.Left
    else
      Link := @Link^.Right;
  end;
  Link^ := ANode;
  Rebalance(ANode);
  Inc(FCount);
  PairNotify(ANode.Data, cnAdded);
  Result := True;
end;

function TAVLTreeMap<TKey, TValue>.Add(constref APair: TTreePair): PNode;
begin
  Result := Add(APair.Key, APair.Value);
end;

function TAVLTreeMap<TKey, TValue>.Add(constref AKey: TKey; constref AValue: TValue): PNode;
begin
  if (FDuplicates <> dupAccept) and ContainsKey(AKey) then
  begin
    if FDuplicates = dupError then
      RefuseDuplicate;
    Exit(nil);
  end;
  Result := NewNode;
  Result.Key := AKey;
  Result.Value := AValue;
  AddNode(Result);
end;

function TAVLTreeMap<TKey, TValue>.Remove(constref AKey: TKey; ADisposeNode: Boolean): Boolean;
var
  Node: PNode;
begin
  Result := ContainsKey(AKey, Node);
  if Result then
    Delete(Node, ADisposeNode);
end;

function TAVLTreeMap<TKey, TValue>.ExtractPair(constref AKey: TKey;
  ADisposeNode: Boolean): TTreePair;
var
  Node: PNode;
begin
  if ContainsKey(AKey, Node) then
    Result := DoRemove(Node, cnExtracted, ADisposeNode)
  else
    Result := Default(TTreePair);
end;

function TAVLTreeMap<TKey, TValue>.ExtractNode(ANode: PNode; ADispose: Boolean): PNode;
begin
  DoRemove(ANode, cnExtracted, ADispose);
  if ADispose then
    Result := nil
  else
    Result := ANode;
end;

procedure TAVLTreeMap<TKey, TValue>.Delete(ANode: PNode; ADispose: Boolean);
begin
  DoRemove(ANode, cnRemoved, ADispose);
end;

procedure TAVLTreeMap<TKey, TValue>.Clear(ADisposeNodes: Boolean);
begin
  while FRoot <> nil do
    Delete(FindLowest, ADisposeNodes);
end;

function TAVLTreeMap<TKey, TValue>.FindLowest: PNode;
begin
  Result := FRoot;
  while (Result <> nil) and (Result.Left <> nil) do
    Result := Result.Left;
end;

function TAVLTreeMap<TKey, TValue>.FindHighest: PNode;
begin
  Result := FRoot;
  while (Result <> nil) and (Result.Right <> nil) do
    Result := Result.Right;
end;

function TAVLTreeMap<TKey, TValue>.Find(constref AKey: TKey): PNode;
var
  Order: Integer;
begin
  Result := FRoot;
  while Result <> nil do
  begin
    Order := TArrayOrder<TKey>.Order(FComparer, AKey, Result.Data.Key);
    if Order = 0 then
      Exit;
    if Order < 0 then
      Result := Result.Left
    else
      Result := Result.Right;
  end;
end;

function TAVLTreeMap<TKey, TValue>.ContainsKey(constref AKey: TKey; out ANode: PNode): Boolean;
begin
  ANode := Find(AKey);
  Result := ANode <> nil;
end;

function TAVLTreeMap<TKey, TValue>.ContainsKey(constref AKey: TKey): Boolean;
begin
  Result := Find(AKey) <> nil;
end;

function TAVLTreeMap<TKey, TValue>.GetNodeAtIndex(AIndex: SizeInt): PNode;
begin
  if SizeUInt(AIndex) >= SizeUInt(FCount) then
    raise EIndexedAVLTree.CreateFmt(SListIndexError, [AIndex]);
  Result := FRoot;
  while AIndex <> SizeUnder(Result.Left) do
    if AIndex < SizeUnder(Result.Left) then
      Result := Result.Left
    else
    begin
      Dec(AIndex, SizeUnder(Result.Left) + 1);
      Result := Result.Right;
    end;
end;

function TAVLTreeMap<TKey, TValue>.NodeToIndex(ANode: PNode): SizeInt;
begin
  if ANode = nil then
    Exit(-1);
  Result := SizeUnder(ANode.Left);
  while ANode.Parent <> nil do
  begin
    if ANode.Parent.Right = ANode then
      Inc(Result, SizeUnder(ANode.Parent.Left) + 1);
    ANode := ANode.Parent;
  end;
end;

procedure TAVLTreeMap<TKey, TValue>.ConsistencyCheck;
var
  Node: PNode;
begin
  for Node in Nodes do
    if (Abs(Node.Balance) > 1) or (Node.Successor <> nil) and
      (TArrayOrder<TKey>.Order(FComparer, Node.Data.Key, Node.Successor.Data.Key) > 0) then
      raise EAVLTree.Create('The tree is out of order or out of balance');
end;

function TAVLTree<T>.Add(constref AValue: T): PNode;
begin
  Result := inherited Add(AValue, Default(TEmptyRecord));
end;
