{ The lists that threads may share: TThreadList and TInterfaceList. }

constructor TThreadList.Create;
begin
  InitCriticalSection(FLock);
  FList := TList.Create;
end;

destructor TThreadList.Destroy;
begin
  FList.Free;
  DoneCriticalSection(FLock);
end;

function TThreadList.LockList: TList;
begin
  EnterCriticalSection(FLock);
  Result := FList;
end;

procedure TThreadList.UnlockList;
begin
  LeaveCriticalSection(FLock);
end;

procedure TThreadList.Add(Item: Pointer);
begin
  LockList;
  try
    if (FDuplicates = dupAccept) or (FList.IndexOf(Item) < 0) then
      FList.Add(Item)
    else if FDuplicates = dupError then
      FList.Error(SDuplicateItem, PtrInt(Item));
  finally
    UnlockList;
  end;
end;

procedure TThreadList.Clear;
begin
  try
    LockList.Clear;
  finally
    UnlockList;
  end;
end;

procedure TThreadList.Remove(Item: Pointer);
begin
  try
    LockList.Remove(Item);
  finally
    UnlockList;
  end;
end;

constructor TInterfaceListEnumerator.Create(AList: TInterfaceList);
begin
  FList := AList;
  FPosition := -1;
end;

function TInterfaceListEnumerator.GetCurrent: IUnknown;
begin
  Result := FList[FPosition];
end;

function TInterfaceListEnumerator.MoveNext: Boolean;
begin
  Inc(FPosition);
  Result := FPosition < FList.Count;
end;

constructor TInterfaceList.Create;
begin
  InitCriticalSection(FLock);
  FList := TFPList.Create;
end;

destructor TInterfaceList.Destroy;
begin
  if FList <> nil then
    Clear;
  FList.Free;
  DoneCriticalSection(FLock);
end;

procedure TInterfaceList.Lock;
begin
  EnterCriticalSection(FLock);
end;

procedure TInterfaceList.Unlock;
begin
  LeaveCriticalSection(FLock);
end;

procedure TInterfaceList.LockItems(Index1, Index2: Integer);
begin
  Lock;
  try
    FList.CheckIndex(Index1);
    FList.CheckIndex(Index2);
  except
    Unlock;
    raise;
  end;
end;

function TInterfaceList.Get(Index: Integer): IUnknown;
begin
  LockItems(Index, Index);
  Result := IUnknown(FList[Index]);
  Unlock;
end;

{ The old item is released with Item, after the lock. }
procedure TInterfaceList.Put(Index: Integer; Item: IUnknown);
var
  Old: Pointer;
begin
  LockItems(Index, Index);
  Old := FList[Index];
  FList[Index] := Pointer(Item);
  Pointer(Item) := Old;
  Unlock;
end;

function TInterfaceList.GetCapacity: Integer;
begin
  Result := FList.Capacity;
end;

function TInterfaceList.GetCount: Integer;
begin
  Result := FList.Count;
end;

procedure TInterfaceList.SetCapacity(NewCapacity: Integer);
begin
  Lock;
  try
    FList.Capacity := NewCapacity;
  finally
    Unlock;
  end;
end;

procedure TInterfaceList.SetCount(NewCount: Integer);
begin
  Lock;
  try
    while (NewCount >= 0) and (FList.Count > NewCount) do
      Delete(FList.Count - 1);
    FList.Count := NewCount;
  finally
    Unlock;
  end;
end;

procedure TInterfaceList.Clear;
begin
  SetCount(0);
end;

procedure TInterfaceList.Delete(Index: Integer);
var
  Released: IUnknown;
begin
  LockItems(Index, Index);
  Pointer(Released) := FList[Index];
  FList.Delete(Index);
  Unlock;
end;

procedure TInterfaceList.Exchange(Index1, Index2: Integer);
begin
  LockItems(Index1, Index2);
  FList.Exchange(Index1, Index2);
  Unlock;
end;

function TInterfaceList.First: IUnknown;
begin
  Result := Get(0);
end;

function TInterfaceList.Last: IUnknown;
begin
  Lock;
  Result := IUnknown(FList.Last);
  Unlock;
end;

function TInterfaceList.GetEnumerator: TInterfaceListEnumerator;
begin
  Result := TInterfaceListEnumerator.Create(Self);
end;

function TInterfaceList.IndexOf(const Item: IUnknown): Integer;
begin
  Lock;
  Result := FList.IndexOf(Pointer(Item));
  Unlock;
end;

function TInterfaceList.Add(Item: IUnknown): Integer;
begin
  Lock;
  try
    Result := FList.Count;
    Insert(Result, Item);
  finally
    Unlock;
  end;
end;

procedure TInterfaceList.Insert(Index: Integer; Item: IUnknown);
begin
  Lock;
  try
    FList.Insert(Index, Pointer(Item));
    Pointer(Item) := nil;
  finally
    Unlock;
  end;
end;

{ Item keeps the object alive until the lock is released. }
function TInterfaceList.Remove(Item: IUnknown): Integer;
begin
  Lock;
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
  Unlock;
end;

function TInterfaceList.Expand: TInterfaceList;
begin
  if Count = Capacity then
    SetCapacity(GrownListCapacity(Count));
  Result := Self;
end;
