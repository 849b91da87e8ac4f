{ Checking a tree, and drawing it. }

function TAVLTreeNode<TKey, TValue, TInfo, TTree>.TreeDepth: Integer;
var
  Deeper: PNode;
begin
  Result := 0;
  Deeper := Child(Balance < 0);
  while Deeper <> nil do
  begin
    Inc(Result);
    Deeper := Deeper.Child(Deeper.Balance < 0);
  end;
end;

function TAVLTreeNode<TKey, TValue, TInfo, TTree>.GetCount: SizeInt;
begin
  Result := 1;
  if Left <> nil then
    Inc(Result, Left.GetCount);
  if Right <> nil then
    Inc(Result, Right.GetCount);
end;

procedure TAVLTreeNode<TKey, TValue, TInfo, TTree>.ConsistencyCheck(ATree: TObject);
var
  Depths: array[Boolean] of Integer;
  Order: Integer;
  High: Boolean;
begin
  for High in Boolean do
  begin
    Depths[High] := 0;
    if Child(High) = nil then
      Continue;
    Child(High).ConsistencyCheck(ATree);
    Depths[High] := Child(High).TreeDepth + 1;
    Order := TTree(ATree).Compare(Data.Key, Neighbour(High).Data.Key);
    if (Child(High).Parent <> @Self) or (Order <> 0) and (High = (Order > 0)) then
      raise EAVLTree.Create(SCollectionInconsistency);
  end;
  if Balance <> Depths[False] - Depths[True] then
    raise EAVLTree.CreateFmt('Balance[%d]<>(RightDepth[%d]-LeftDepth[%d])',
      [Balance, Depths[True], Depths[False]]);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.ConsistencyCheck;
begin
  if FRoot <> nil then
    FRoot.ConsistencyCheck(Self);
  if (FRoot = nil) and (FCount > 0) or (FRoot <> nil) and (FRoot.GetCount <> FCount) then
    raise EAVLTree.Create(SCollectionInconsistency);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.WriteStr(AStream: TStream; const AText: string);
begin
  AStream.WriteBuffer(Pointer(AText)^, Length(AText));
end;

{ The tree lies on its side, with the highest key at the top. }
procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.WriteTreeNode(AStream: TStream; ANode: PNode);
var
  Line: string;
  Below, Above: PNode;
begin
  if ANode = nil then
    Exit;
  WriteTreeNode(AStream, ANode.Right);
  if ANode.Parent = nil then
    Line := '--'
  else if ANode.Parent.Left = ANode then
    Line := '\-'
  else
    Line := '/-';
  Below := ANode;
  while Below.Parent <> nil do
  begin
    Above := Below.Parent;
    if (Above.Parent <> nil) and ((Above.Left = Below) <> (Above.Parent.Left = Above)) then
      Line := '| ' + Line
    else
      Line := '  ' + Line;
    Below := Above;
  end;
  WriteStr(AStream, Line + NodeToReportStr(ANode) + LineEnding);
  WriteTreeNode(AStream, ANode.Left);
end;

procedure TCustomAVLTreeMap<TKey, TValue, TInfo>.WriteReportToStream(AStream: TStream);
begin
  WriteStr(AStream, '-Start-of-AVL-Tree-------------------' + LineEnding);
  WriteTreeNode(AStream, FRoot);
  WriteStr(AStream, '-End-Of-AVL-Tree---------------------' + LineEnding);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.NodeToReportStr(ANode: PNode): string;
begin
  Result := Format(' Self=%p  Parent=%p  Balance=%d', [ANode, ANode.Parent, ANode.Balance]);
end;

function TCustomAVLTreeMap<TKey, TValue, TInfo>.ReportAsString: string;
var
  Report: TRawByteStringStream;
begin
  Report := TRawByteStringStream.Create('');
  try
    WriteReportToStream(Report);
    Result := Report.DataString;
  finally
    Report.Free;
  end;
end;
