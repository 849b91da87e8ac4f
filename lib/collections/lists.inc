{ Lists. The places that hold no item own nothing. }

function RoomFor(Wanted, Capacity: SizeInt): SizeInt;
begin
  Result := Capacity;
  if Result < 4 then
    Result := 4;
  while Result < Wanted do
    Inc(Result, Result div 2);
end;

function TCustomList<T>.PrepareAddingItem: SizeInt;
begin
  Result := FLength;
  if Result = Length(FItems) then
    SetLength(FItems, RoomFor(Result + 1, Result));
  FLength := Result + 1;
end;

function TCustomList<T>.PrepareAddingRange(ACount: SizeInt): SizeInt;
begin
  CheckRange(0, ACount, High(SizeInt) div 2);
  Result := FLength;
  if Result + ACount > Length(FItems) then
    SetLength(FItems, RoomFor(Result + ACount, Length(FItems)));
  Inc(FLength, ACount);
end;

function TCustomList<T>.GetCount: SizeInt;
begin
  Result := FLength;
end;

function TCustomList<T>.ToArray: TArray<T>;
begin
  Result := Copy(FItems, 0, FLength);
end;

function TCustomList<T>.GetCapacity: SizeInt;
begin
  Result := Length(FItems);
end;

function TCustomList<T>.NextPlace(var Cursor: PtrInt): Pointer;
begin
  if Cursor >= FLength then
    Exit(nil);
  Result := @FItems[Cursor];
  Inc(Cursor);
end;

procedure TCustomList<T>.Notify(constref AValue: T;
  ACollectionNotification: TCollectionNotification);
begin
  if Assigned(FOnNotify) then
    FOnNotify(Self, AValue, ACollectionNotification);
end;

procedure TCustomList<T>.CheckIndex(AIndex: SizeInt);
begin
  if SizeUInt(AIndex) >= SizeUInt(FLength) then
    OutOfRange;
end;

function TCustomList<T>.DoRemove(AIndex: SizeInt;
  ACollectionNotification: TCollectionNotification): T;
begin
  CheckIndex(AIndex);
  Result := FItems[AIndex];
  Finalize(FItems[AIndex]);
  Dec(FLength);
  if AIndex < FLength then
    Move(FItems[AIndex + 1], FItems[AIndex], (FLength - AIndex) * SizeOf(T));
  Initialize(FItems[FLength]);
  Notify(Result, ACollectionNotification);
end;

procedure TCustomList<T>.DropFrom(AIndex: SizeInt);
var
  Gone: TArray<T>;
  I: SizeInt;
begin
  if AIndex < 0 then
    OutOfRange;
  Gone := Copy(FItems, AIndex, FLength - AIndex);
  Dec(FLength, Length(Gone));
  SetLength(FItems, AIndex);
  for I := 0 to High(Gone) do
    Notify(Gone[I], cnRemoved);
end;

procedure TCustomList<T>.Append(constref AValue: T);
var
  Index: SizeInt;
begin
  if FLength = Length(FItems) then
    AppendCopy(AValue)
  else
  begin
    Index := PrepareAddingItem;
    FItems[Index] := AValue;
    Notify(AValue, cnAdded);
  end;
end;

{ The item may lie in the list, which is about to move. }
procedure TCustomList<T>.AppendCopy(AValue: T);
var
  Index: SizeInt;
begin
  Index := PrepareAddingItem;
  FItems[Index] := AValue;
  Notify(AValue, cnAdded);
end;

function TCustomListWithPointers<T>.GetPtrEnumerator: TEnumerator<PT>;
begin
  Result := TAddressEnumerator<PT>.Create(@NextPlace);
end;

constructor TCustomListEnumerator<T>.Create(AList: TCustomList<T>);
begin
  FList := AList;
  FIndex := -1;
end;

function TCustomListEnumerator<T>.GetCurrent: T;
begin
  Result := FList.FItems[FIndex];
end;

function TCustomListEnumerator<T>.DoGetCurrent: T;
begin
  Result := GetCurrent;
end;

function TCustomListEnumerator<T>.DoMoveNext: Boolean;
begin
  Inc(FIndex);
  Result := FIndex < FList.FLength;
end;

function TListEnumerator<T>.QuickCurrent: T;
begin
  Result := FList.FItems[FIndex];
end;

function TListEnumerator<T>.MoveNext: Boolean;
begin
  Inc(FIndex);
  Result := FIndex < FList.FLength;
end;

procedure TList<T>.SetCapacity(AValue: SizeInt);
begin
  DropFrom(AValue);
end;

{ AValue may lie in the list, which is about to move. }
procedure TList<T>.InternalInsert(AIndex: SizeInt; constref AValue: T);
var
  Kept: T;
begin
  CheckRange(AIndex, 0, FLength);
  Kept := AValue;
  PrepareAddingItem;
  Finalize(FItems[FLength - 1]);
  System.Move(FItems[AIndex], FItems[AIndex + 1], (FLength - 1 - AIndex) * SizeOf(T));
  Initialize(FItems[AIndex]);
  FItems[AIndex] := Kept;
  Notify(Kept, cnAdded);
end;

procedure TList<T>.Clear;
begin
  SetCapacity(0);
end;

procedure TList<T>.TrimExcess;
begin
  SetCapacity(FLength);
end;

destructor TList<T>.Destroy;
begin
  SetCapacity(0);
end;

function TList<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := GetEnumerator;
end;

constructor TList<T>.Create;
begin
  InitializeList;
end;

constructor TList<T>.Create(const AComparer: IComparer<T>);
begin
  InitializeList;
  FComparer := AComparer;
end;

constructor TList<T>.Create(ACollection: TEnumerable<T>);
begin
  InitializeList;
  AddRange(ACollection);
end;

procedure TList<T>.InitializeList;
begin
end;

function TList<T>.GetItem(AIndex: SizeInt): T;
begin
  CheckIndex(AIndex);
  Result := FItems[AIndex];
end;

procedure TList<T>.SetItem(AIndex: SizeInt; const AValue: T);
var
  Old: T;
begin
  Old := GetItem(AIndex);
  FItems[AIndex] := AValue;
  Notify(Old, cnRemoved);
  Notify(AValue, cnAdded);
end;

procedure TList<T>.SetCount(AValue: SizeInt);
var
  I: SizeInt;
begin
  if AValue < FLength then
    DeleteRange(AValue, FLength - AValue);
  if AValue > Capacity then
    Capacity := AValue;
  for I := FLength to AValue - 1 do
    FItems[I] := Default(T);
  FLength := AValue;
end;

function TList<T>.GetEnumerator: TListEnumerator<T>;
begin
  Result := TListEnumerator<T>.Create(Self);
end;

function TList<T>.Add(constref AValue: T): SizeInt;
begin
  Result := FLength;
  Append(AValue);
end;

procedure TList<T>.AddRange(constref AValues: array of T);
begin
  InsertRange(FLength, AValues);
end;

procedure TList<T>.AddRange(const AEnumerable: IEnumerable<T>);
var
  Item: T;
begin
  for Item in AEnumerable do
    Add(Item);
end;

procedure TList<T>.AddRange(AEnumerable: TEnumerable<T>);
var
  Item: T;
begin
  for Item in AEnumerable.ToArray do
    Add(Item);
end;

procedure TList<T>.Insert(AIndex: SizeInt; constref AValue: T);
begin
  InternalInsert(AIndex, AValue);
end;

procedure TList<T>.InsertRange(AIndex: SizeInt; constref AValues: array of T);
var
  I: SizeInt;
begin
  CheckRange(AIndex, 0, FLength);
  if Length(AValues) = 0 then
    Exit;
  I := FLength - AIndex;
  PrepareAddingRange(Length(AValues));
  System.Move(FItems[AIndex], FItems[AIndex + Length(AValues)], I * SizeOf(T));
  FillChar(FItems[AIndex], Length(AValues) * SizeOf(T), 0);
  for I := 0 to High(AValues) do
    FItems[AIndex + I] := AValues[I];
  for I := 0 to High(AValues) do
    Notify(AValues[I], cnAdded);
end;

procedure TList<T>.InsertRange(AIndex: SizeInt; const AEnumerable: IEnumerable<T>);
var
  Item: T;
begin
  for Item in AEnumerable do
  begin
    Insert(AIndex, Item);
    Inc(AIndex);
  end;
end;

procedure TList<T>.InsertRange(AIndex: SizeInt; const AEnumerable: TEnumerable<T>);
var
  Item: T;
begin
  for Item in AEnumerable.ToArray do
  begin
    Insert(AIndex, Item);
    Inc(AIndex);
  end;
end;

function TList<T>.Remove(constref AValue: T): SizeInt;
begin
  Result := IndexOf(AValue);
  if Result >= 0 then
    Delete(Result);
end;

procedure TList<T>.Delete(AIndex: SizeInt);
begin
  DoRemove(AIndex, cnRemoved);
end;

procedure TList<T>.DeleteRange(AIndex, ACount: SizeInt);
var
  Gone: TArray<T>;
  I: SizeInt;
begin
  if ACount = 0 then
    Exit;
  CheckRange(AIndex, ACount, FLength);
  Gone := Copy(FItems, AIndex, ACount);
  for I := AIndex to AIndex + ACount - 1 do
    Finalize(FItems[I]);
  Dec(FLength, ACount);
  System.Move(FItems[AIndex + ACount], FItems[AIndex], (FLength - AIndex) * SizeOf(T));
  FillChar(FItems[FLength], ACount * SizeOf(T), 0);
  for I := 0 to High(Gone) do
    Notify(Gone[I], cnRemoved);
end;

function TList<T>.ExtractIndex(const AIndex: SizeInt): T;
begin
  Result := DoRemove(AIndex, cnExtracted);
end;

function TList<T>.Extract(constref AValue: T): T;
var
  Index: SizeInt;
begin
  Index := IndexOf(AValue);
  if Index < 0 then
    Result := Default(T)
  else
    Result := ExtractIndex(Index);
end;

procedure TList<T>.Exchange(AIndex1, AIndex2: SizeInt);
var
  Order: TArrayOrder<T>;
begin
  CheckIndex(AIndex1);
  CheckIndex(AIndex2);
  Order.Items := Pointer(FItems);
  Order.Exchange(AIndex1, AIndex2);
end;

procedure TList<T>.Move(AIndex, ANewIndex: SizeInt);
var
  Order: TArrayOrder<T>;
  I: SizeInt;
begin
  CheckIndex(AIndex);
  CheckIndex(ANewIndex);
  Order.Items := Pointer(FItems);
  for I := AIndex to ANewIndex - 1 do
    Order.Exchange(I, I + 1);
  for I := AIndex downto ANewIndex + 1 do
    Order.Exchange(I, I - 1);
end;

function TList<T>.First: T;
begin
  Result := GetItem(0);
end;

function TList<T>.Last: T;
begin
  Result := GetItem(FLength - 1);
end;

function TList<T>.Contains(constref AValue: T): Boolean;
begin
  Result := IndexOf(AValue) >= 0;
end;

function TList<T>.IndexOf(constref AValue: T): SizeInt;
var
  I: SizeInt;
begin
  for I := 0 to FLength - 1 do
    if TArrayOrder<T>.Order(FComparer, AValue, FItems[I]) = 0 then
      Exit(I);
  Result := -1;
end;

function TList<T>.LastIndexOf(constref AValue: T): SizeInt;
var
  I: SizeInt;
begin
  for I := FLength - 1 downto 0 do
    if TArrayOrder<T>.Order(FComparer, AValue, FItems[I]) = 0 then
      Exit(I);
  Result := -1;
end;

procedure TList<T>.Reverse;
var
  Order: TArrayOrder<T>;
  I: SizeInt;
begin
  Order.Items := Pointer(FItems);
  for I := 0 to FLength div 2 - 1 do
    Order.Exchange(I, FLength - 1 - I);
end;

procedure TList<T>.Sort;
begin
  Sort(FComparer);
end;

procedure TList<T>.Sort(const AComparer: IComparer<T>);
begin
  TArrayOrder<T>.Sort(Pointer(FItems), 0, FLength - 1, AComparer);
end;

function TList<T>.BinarySearch(constref AItem: T; out AIndex: SizeInt): Boolean;
begin
  Result := BinarySearch(AItem, AIndex, FComparer);
end;

function TList<T>.BinarySearch(constref AItem: T; out AIndex: SizeInt;
  const AComparer: IComparer<T>): Boolean;
begin
  Result := TArrayHelper<T>.BinarySearch(FItems, AItem, AIndex, AComparer, 0, FLength);
end;

procedure TSortedList<T>.InitializeList;
begin
  FSortStyle := cssAuto;
end;

function TSortedList<T>.GetSorted: Boolean;
begin
  Result := FSortStyle <> cssNone;
end;

procedure TSortedList<T>.SetSorted(AValue: Boolean);
begin
  if AValue then
    SortStyle := cssAuto
  else
    SortStyle := cssNone;
end;

procedure TSortedList<T>.SetSortStyle(AValue: TCollectionSortStyle);
begin
  if (AValue = cssAuto) and (FSortStyle <> cssAuto) then
    Sort;
  FSortStyle := AValue;
end;

procedure TSortedList<T>.CheckUnsorted;
begin
  if FSortStyle = cssAuto then
    ListError(SSortedListError);
end;

function TSortedList<T>.Add(constref AValue: T): SizeInt;
var
  Found: TBinarySearchResult;
begin
  if (FSortStyle <> cssAuto) or (FLength = 0) then
    Exit(inherited Add(AValue));
  if TArrayHelper<T>.BinarySearch(FItems, AValue, Found, FComparer, 0, FLength) then
    case FDuplicates of
      dupIgnore: Exit(Found.FoundIndex);
      dupError: ListError(SCollectionDuplicate);
    end;
  Result := Found.CandidateIndex + Ord(Found.CompareResult < 0);
  InternalInsert(Result, AValue);
end;

procedure TSortedList<T>.Insert(AIndex: SizeInt; constref AValue: T);
begin
  CheckUnsorted;
  inherited;
end;

procedure TSortedList<T>.InsertRange(AIndex: SizeInt; constref AValues: array of T);
var
  I: SizeInt;
begin
  if FSortStyle <> cssAuto then
    inherited
  else
    for I := 0 to High(AValues) do
      Add(AValues[I]);
end;

procedure TSortedList<T>.Exchange(AIndex1, AIndex2: SizeInt);
begin
  CheckUnsorted;
  inherited;
end;

procedure TSortedList<T>.Move(AIndex, ANewIndex: SizeInt);
begin
  CheckUnsorted;
  inherited;
end;

function TSortedList<T>.ConsistencyCheck(ARaiseException: Boolean): Boolean;
var
  I: SizeInt;
  Order: Integer;
begin
  if Sorted then
    for I := 1 to FLength - 1 do
    begin
      Order := TArrayOrder<T>.Order(FComparer, FItems[I - 1], FItems[I]);
      if (Order < 0) or (Order = 0) and (FDuplicates = dupAccept) then
        Continue;
      if not ARaiseException then
        Exit(False);
      if Order = 0 then
        ListError(SCollectionDuplicate);
      ListError(SCollectionInconsistency);
    end;
  Result := True;
end;

constructor TThreadList<T>.Create;
begin
  InitCriticalSection(FLock);
  FList := TList<T>.Create;
end;

destructor TThreadList<T>.Destroy;
begin
  FList.Free;
  DoneCriticalSection(FLock);
end;

function TThreadList<T>.LockList: TList<T>;
begin
  EnterCriticalSection(FLock);
  Result := FList;
end;

procedure TThreadList<T>.UnlockList;
begin
  LeaveCriticalSection(FLock);
end;

procedure TThreadList<T>.Add(constref AValue: T);
begin
  LockList;
  try
    if (FDuplicates = dupAccept) or not FList.Contains(AValue) then
      FList.Add(AValue)
    else if FDuplicates = dupError then
      raise EArgumentException.Create(SDuplicatesNotAllowed);
  finally
    UnlockList;
  end;
end;

procedure TThreadList<T>.Remove(constref AValue: T);
begin
  try
    LockList.Remove(AValue);
  finally
    UnlockList;
  end;
end;

procedure TThreadList<T>.Clear;
begin
  try
    LockList.Clear;
  finally
    UnlockList;
  end;
end;

constructor TObjectList<T>.Create(AOwnsObjects: Boolean);
begin
  inherited Create;
  FOwnsObjects := AOwnsObjects;
end;

constructor TObjectList<T>.Create(ACollection: TEnumerable<T>; AOwnsObjects: Boolean);
begin
  inherited Create(ACollection);
  FOwnsObjects := AOwnsObjects;
end;

constructor TObjectList<T>.Create(const AComparer: IComparer<T>; AOwnsObjects: Boolean);
begin
  inherited Create(AComparer);
  FOwnsObjects := AOwnsObjects;
end;

procedure TObjectList<T>.Notify(constref AValue: T;
  ACollectionNotification: TCollectionNotification);
begin
  inherited;
  if FOwnsObjects and (ACollectionNotification = cnRemoved) then
    TObject(AValue).Free;
end;
