{ Trees whose nodes can be reached by their rank. }

procedure TIndexedAVLTreeMap<TKey, TValue>.CountAbove(ANode: PNode; Change: SizeInt);
begin
  while ANode.Parent <> nil do
  begin
    if ANode.Parent.Left = ANode then
      Inc(ANode.Parent.Data.Info, Change);
    ANode := ANode.Parent;
  end;
end;

procedure TIndexedAVLTreeMap<TKey, TValue>.Lift(ANode: PNode);
begin
  if ANode.Parent.Left = ANode then
    Dec(ANode.Parent.Data.Info, ANode.Info + 1)
  else
    Inc(ANode.Data.Info, ANode.Parent.Info + 1);
  inherited;
end;

procedure TIndexedAVLTreeMap<TKey, TValue>.NodeAdded(ANode: PNode);
begin
  ANode.Info := 0;
  CountAbove(ANode, 1);
end;

procedure TIndexedAVLTreeMap<TKey, TValue>.DeletingNode(ANode: PNode; AOrigin: Boolean);
begin
  CountAbove(ANode, -1);
  if not AOrigin then
    ANode.Info := ANode.Successor.Info;
end;

function TIndexedAVLTreeMap<TKey, TValue>.GetNodeAtIndex(AIndex: SizeInt): PNode;
begin
  if SizeUInt(AIndex) >= SizeUInt(FCount) then
    raise EIndexedAVLTree.CreateFmt('TIndexedAVLTree: AIndex %d out of bounds 0..%d',
      [AIndex, FCount]);
  Result := FRoot;
  while AIndex <> Result.Info do
    if AIndex < Result.Info then
      Result := Result.Left
    else
    begin
      Dec(AIndex, Result.Info + 1);
      Result := Result.Right;
    end;
end;

function TIndexedAVLTreeMap<TKey, TValue>.NodeToIndex(ANode: PNode): SizeInt;
begin
  if ANode = nil then
    Exit(-1);
  Result := ANode.Info;
  while ANode.Parent <> nil do
  begin
    if ANode.Parent.Right = ANode then
      Inc(Result, ANode.Parent.Info + 1);
    ANode := ANode.Parent;
  end;
end;

procedure TIndexedAVLTreeMap<TKey, TValue>.ConsistencyCheck;
var
  Node: PNode;
  Index: SizeInt;
begin
  inherited;
  Index := 0;
  for Node in Nodes do
  begin
    if NodeToIndex(Node) <> Index then
      raise EIndexedAVLTree.Create(SCollectionInconsistency);
    Inc(Index);
  end;
end;

function TIndexedAVLTreeMap<TKey, TValue>.NodeToReportStr(ANode: PNode): string;
begin
  Result := inherited NodeToReportStr(ANode) +
    Format(' Idx=%d Info=%d', [NodeToIndex(ANode), ANode.Info]);
end;

function TIndexedAVLTree<T>.Add(constref AValue: T): PNode;
begin
  Result := inherited Add(AValue, EmptyRecord);
end;
