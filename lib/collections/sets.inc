{ Sets, as maps with empty values. }

constructor TCustomSet<T>.Create(ACollection: TEnumerable<T>);
begin
  Create;
  AddRange(ACollection);
end;

function TCustomSet<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := GetEnumerator;
end;

function TCustomSet<T>.TCustomSetEnumerator.DoMoveNext: Boolean;
begin
  Result := FEnumerator.MoveNext;
end;

function TCustomSet<T>.TCustomSetEnumerator.DoGetCurrent: T;
begin
  Result := GetCurrent;
end;

destructor TCustomSet<T>.TCustomSetEnumerator.Destroy;
begin
  FEnumerator.Free;
end;

constructor TMapSet<T>.TMapSetEnumerator.Create(ASet: TCustomSet<T>);
begin
  FEnumerator := TPlaceEnumerator<T>.Create(TMapSet<T>(ASet).FMap.Walk(True));
end;

function TMapSet<T>.TMapSetEnumerator.GetCurrent: T;
begin
  Result := TPlaceEnumerator<T>(FEnumerator).GetCurrent;
end;

destructor TMapSet<T>.Destroy;
begin
  FMap.Free;
end;

function TMapSet<T>.GetEnumerator: TCustomSetEnumerator;
begin
  Result := TMapSetEnumerator.Create(Self);
end;

function TMapSet<T>.GetPtrEnumerator: TEnumerator<PT>;
begin
  Result := TAddressEnumerator<PT>.Create(FMap.Walk(True));
end;

function TMapSet<T>.GetCount: SizeInt;
begin
  Result := FMap.Count;
end;

function TMapSet<T>.GetOnNotify: TCollectionNotifyEvent<T>;
begin
  Result := FOnNotify;
end;

procedure TMapSet<T>.SetOnNotify(AValue: TCollectionNotifyEvent<T>);
begin
  FOnNotify := AValue;
  FMap.OnKeyNotify := @Relay;
end;

procedure TMapSet<T>.Relay(ASender: TObject; constref AItem: T; AAction: TCollectionNotification);
begin
  if Assigned(FOnNotify) then
    FOnNotify(Self, AItem, AAction);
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
  Others: TArray<T>;
  Added: array of Boolean;
  I: SizeInt;
begin
  Others := AHashSet.ToArray;
  SetLength(Added, Length(Others));
  for I := 0 to High(Others) do
    Added[I] := Add(Others[I]);
  for I := 0 to High(Others) do
    if not Added[I] then
      Remove(Others[I]);
end;

constructor THashSet<T>.Create;
begin
  Create(IEqualityComparer<T>(nil));
end;

constructor THashSet<T>.Create(const AComparer: IEqualityComparer<T>);
begin
  FInternalDictionary := TOpenAddressingLP<T, TEmptyRecord>.Create(AComparer);
  FMap := FInternalDictionary;
end;

function THashSet<T>.GetCapacity: SizeInt;
begin
  Result := FInternalDictionary.Capacity;
end;

procedure THashSet<T>.SetCapacity(AValue: SizeInt);
begin
  FInternalDictionary.Capacity := AValue;
end;

function THashSet<T>.Add(constref AValue: T): Boolean;
begin
  Result := FInternalDictionary.TryAdd(AValue, Default(TEmptyRecord));
end;

function THashSet<T>.Remove(constref AValue: T): Boolean;
begin
  Result := Contains(AValue);
  FInternalDictionary.Remove(AValue);
end;

function THashSet<T>.Extract(constref AValue: T): T;
begin
  Result := FInternalDictionary.ExtractPair(AValue).Key;
end;

procedure THashSet<T>.Clear;
begin
  FInternalDictionary.Clear;
end;

function THashSet<T>.Contains(constref AValue: T): Boolean;
begin
  Result := FInternalDictionary.ContainsKey(AValue);
end;

procedure THashSet<T>.TrimExcess;
begin
  FInternalDictionary.TrimExcess;
end;

constructor TSortedSet<T>.Create;
begin
  Create(IComparer<T>(nil));
end;

constructor TSortedSet<T>.Create(const AComparer: IComparer<T>);
begin
  FInternalTree := TAVLTree<T>.Create(AComparer);
  FMap := FInternalTree;
end;

function TSortedSet<T>.NodeOf(constref AValue: T; Leaving: Boolean): Pointer;
begin
  Result := FInternalTree.Find(AValue);
end;

function TSortedSet<T>.Add(constref AValue: T): Boolean;
var
  Before: SizeInt;
begin
  Before := FInternalTree.Count;
  FInternalTree.Add(AValue);
  Result := FInternalTree.Count > Before;
end;

function TSortedSet<T>.Remove(constref AValue: T): Boolean;
var
  Node: Pointer;
begin
  Node := NodeOf(AValue, True);
  Result := Node <> nil;
  if Result then
    FInternalTree.Delete(Node);
end;

function TSortedSet<T>.Extract(constref AValue: T): T;
var
  Node: Pointer;
begin
  Node := NodeOf(AValue, True);
  if Node = nil then
    Exit(Default(T));
  Result := PT(Node)^;
  FInternalTree.ExtractNode(Node, True);
end;

procedure TSortedSet<T>.Clear;
begin
  FInternalTree.Clear;
end;

function TSortedSet<T>.Contains(constref AValue: T): Boolean;
begin
  Result := NodeOf(AValue, False) <> nil;
end;

{ A tree has no spare room. }
function TSortedSet<T>.GetCapacity: SizeInt;
begin
  Result := Count;
end;

procedure TSortedSet<T>.SetCapacity(AValue: SizeInt);
begin
end;

procedure TSortedSet<T>.TrimExcess;
begin
end;

constructor TSortedHashSet<T>.Create(const AEquality: IEqualityComparer<T>);
begin
  Create(IComparer<T>(nil), AEquality);
end;

constructor TSortedHashSet<T>.Create(const AComparer: IComparer<T>;
  const AEquality: IEqualityComparer<T>);
begin
  Create(AComparer);
  FInternalTree.Duplicates := dupAccept;
  FNodes := TDictionary<T, Pointer>.Create(AEquality);
end;

destructor TSortedHashSet<T>.Destroy;
begin
  FNodes.Free;
  inherited;
end;

function TSortedHashSet<T>.NodeOf(constref AValue: T; Leaving: Boolean): Pointer;
begin
  if FNodes = nil then
    Result := inherited
  else if Leaving then
    Result := FNodes.ExtractPair(AValue).Value
  else
    FNodes.TryGetValue(AValue, Result);
end;

function TSortedHashSet<T>.Add(constref AValue: T): Boolean;
begin
  if FNodes = nil then
    Exit(inherited);
  Result := not FNodes.ContainsKey(AValue);
  if Result then
    FNodes.Add(AValue, FInternalTree.Add(AValue));
end;

procedure TSortedHashSet<T>.Clear;
begin
  if FNodes <> nil then
    FNodes.Clear;
  inherited;
end;
