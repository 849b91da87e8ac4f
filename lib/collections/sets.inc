{ Sets, as maps with empty values. }

constructor TCustomSet<T>.Create(ACollection: TEnumerable<T>);
begin
  Create;
  AddRange(ACollection);
end;

destructor TCustomSet<T>.Destroy;
begin
  FMap.Free;
end;

function TCustomSet<T>.GetCount: SizeInt;
begin
  Result := FMap.Count;
end;

procedure TCustomSet<T>.SetOnNotify(AValue: TCollectionNotifyEvent<T>);
begin
  FOnNotify := AValue;
  FMap.OnKeyNotify := Relay;
end;

procedure TCustomSet<T>.Relay(ASender: TObject; constref AItem: T;
  AAction: TCollectionNotification);
begin
  if Assigned(FOnNotify) then
    FOnNotify(Self, AItem, AAction);
end;

function TCustomSet<T>.NextPlace(var Cursor: PtrInt): Pointer;
begin
  Result := FMap.NextPlace(Cursor);
end;

procedure TCustomSet<T>.TrimExcess;
begin
end;

function TCustomSet<T>.AddRange(constref AValues: array of T): Boolean;
var
  I: SizeInt;
begin
  Result := True;
  for I := 0 to High(AValues) do
    Result := Add(AValues[I]) and Result;
end;

function TCustomSet<T>.AddRange(const AEnumerable: IEnumerable<T>): Boolean;
var
  Item: T;
begin
  Result := True;
  for Item in AEnumerable do
    Result := Add(Item) and Result;
end;

function TCustomSet<T>.AddRange(AEnumerable: TEnumerable<T>): Boolean;
begin
  Result := AddRange(AEnumerable.ToArray);
end;

procedure TCustomSet<T>.UnionWith(AHashSet: TCustomSet<T>);
begin
  AddRange(AHashSet);
end;

procedure TCustomSet<T>.IntersectWith(AHashSet: TCustomSet<T>);
var
  Item: T;
begin
  for Item in ToArray do
    if not AHashSet.Contains(Item) then
      Remove(Item);
end;

procedure TCustomSet<T>.ExceptWith(AHashSet: TCustomSet<T>);
var
  Item: T;
begin
  for Item in AHashSet.ToArray do
    Remove(Item);
end;

procedure TCustomSet<T>.SymmetricExceptWith(AHashSet: TCustomSet<T>);
var
  Item: T;
begin
  for Item in AHashSet.ToArray do
    if not Remove(Item) then
      Add(Item);
end;

constructor THashSet<T>.Create;
begin
  Create(IEqualityComparer<T>(nil));
end;

constructor THashSet<T>.Create(const AComparer: IEqualityComparer<T>);
begin
  FTable := TDictionary<T, TEmptyRecord>.Create(AComparer);
  FMap := FTable;
end;

function THashSet<T>.GetCapacity: SizeInt;
begin
  Result := FTable.Capacity;
end;

procedure THashSet<T>.SetCapacity(AValue: SizeInt);
begin
  FTable.Capacity := AValue;
end;

function THashSet<T>.Add(constref AValue: T): Boolean;
begin
  Result := FTable.TryAdd(AValue, Default(TEmptyRecord));
end;

function THashSet<T>.Remove(constref AValue: T): Boolean;
begin
  Result := Contains(AValue);
  FTable.Remove(AValue);
end;

function THashSet<T>.Extract(constref AValue: T): T;
begin
  Result := FTable.ExtractPair(AValue).Key;
end;

procedure THashSet<T>.Clear;
begin
  FTable.Clear;
end;

function THashSet<T>.Contains(constref AValue: T): Boolean;
begin
  Result := FTable.ContainsKey(AValue);
end;

procedure THashSet<T>.TrimExcess;
begin
  FTable.TrimExcess;
end;

constructor TSortedSet<T>.Create;
begin
  Create(IComparer<T>(nil));
end;

constructor TSortedSet<T>.Create(const AComparer: IComparer<T>);
begin
  FTree := TAVLTree<T>.Create(AComparer);
  FMap := FTree;
end;

function TSortedSet<T>.Add(constref AValue: T): Boolean;
begin
  Result := FTree.Add(AValue) <> nil;
end;

function TSortedSet<T>.Remove(constref AValue: T): Boolean;
begin
  Result := FTree.Remove(AValue);
end;

function TSortedSet<T>.Extract(constref AValue: T): T;
begin
  Result := FTree.ExtractPair(AValue).Key;
end;

procedure TSortedSet<T>.Clear;
begin
  FTree.Clear;
end;

function TSortedSet<T>.Contains(constref AValue: T): Boolean;
begin
  Result := FTree.ContainsKey(AValue);
end;
