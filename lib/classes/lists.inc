{ TFPList, TList and their observers. }

type
  TPointerOrder = record
    Items: PPointerList;
    Order: TListSortCompare;
    function Compare(A, B: SizeInt): Integer; inline;
    procedure Exchange(A, B: SizeInt); inline;
  end;

function TPointerOrder.Compare(A, B: SizeInt): Integer;
begin
  Result := Order(Items^[A], Items^[B]);
end;

procedure TPointerOrder.Exchange(A, B: SizeInt);
var
  Held: Pointer;
begin
  Held := Items^[A];
  Items^[A] := Items^[B];
  Items^[B] := Held;
end;

constructor TFPListEnumerator.Create(AList: TFPList);
begin
  FList := AList;
  FPosition := -1;
end;

function TFPListEnumerator.GetCurrent: Pointer;
begin
  Result := FList[FPosition];
end;

function TFPListEnumerator.MoveNext: Boolean;
begin
  Inc(FPosition);
  Result := FPosition < FList.Count;
end;

class procedure TFPList.Error(const Msg: string; Data: PtrInt);
begin
  raise EListError.CreateFmt(Msg, [Data]);
end;

procedure TFPList.RaiseIndexError(Index: Integer);
begin
  Error(SListIndexError, Index);
end;

procedure TFPList.CheckIndex(Index: Integer);
begin
  if Cardinal(Index) >= Cardinal(FCount) then
    RaiseIndexError(Index);
end;

function TFPList.Get(Index: Integer): Pointer;
begin
  CheckIndex(Index);
  Result := FList^[Index];
end;

procedure TFPList.Put(Index: Integer; Item: Pointer);
begin
  CheckIndex(Index);
  FList^[Index] := Item;
end;

procedure TFPList.SetCapacity(NewCapacity: Integer);
begin
  if (NewCapacity < FCount) or (NewCapacity > MaxListSize) then
    Error(SListCapacityError, NewCapacity);
  ReallocMem(FList, NewCapacity * SizeOf(Pointer));
  FCapacity := NewCapacity;
end;

procedure TFPList.SetCount(NewCount: Integer);
begin
  if (NewCount < 0) or (NewCount > MaxListSize) then
    Error(SListCountError, NewCount);
  if NewCount > FCapacity then
    SetCapacity(NewCount);
  if NewCount > FCount then
    FillChar(FList^[FCount], (NewCount - FCount) * SizeOf(Pointer), 0);
  FCount := NewCount;
end;

destructor TFPList.Destroy;
begin
  Clear;
end;

procedure TFPList.AddList(AList: TFPList);
var
  I: Integer;
begin
  for I := 0 to AList.FCount - 1 do
    Add(AList.FList^[I]);
end;

function TFPList.Add(Item: Pointer): Integer;
begin
  if FCount = FCapacity then
    Expand;
  Result := FCount;
  FList^[Result] := Item;
  FCount := Result + 1;
end;

procedure TFPList.Clear;
begin
  FCount := 0;
  SetCapacity(0);
end;

procedure TFPList.Delete(Index: Integer);
begin
  CheckIndex(Index);
  Dec(FCount);
  if Index < FCount then
    System.Move(FList^[Index + 1], FList^[Index], (FCount - Index) * SizeOf(Pointer));
end;

procedure TFPList.Exchange(Index1, Index2: Integer);
var
  Held: Pointer;
begin
  Held := Get(Index1);
  FList^[Index1] := Get(Index2);
  FList^[Index2] := Held;
end;

function TFPList.Expand: TFPList;
begin
  if FCount = FCapacity then
    SetCapacity(GrownListCapacity(FCapacity));
  Result := Self;
end;

function TFPList.Extract(Item: Pointer): Pointer;
begin
  if Remove(Item) >= 0 then
    Result := Item
  else
    Result := nil;
end;

function TFPList.First: Pointer;
begin
  if FCount = 0 then
    Result := nil
  else
    Result := FList^[0];
end;

function TFPList.Last: Pointer;
begin
  if FCount = 0 then
    Result := nil
  else
    Result := FList^[FCount - 1];
end;

function TFPList.GetEnumerator: TFPListEnumerator;
begin
  Result := TFPListEnumerator.Create(Self);
end;

function TFPList.IndexOf(Item: Pointer): Integer;
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if FList^[I] = Item then
      Exit(I);
  Result := -1;
end;

function TFPList.IndexOfItem(Item: Pointer; Direction: TDirection): Integer;
begin
  if Direction = FromBeginning then
    Exit(IndexOf(Item));
  Result := FCount - 1;
  while (Result >= 0) and (FList^[Result] <> Item) do
    Dec(Result);
end;

procedure TFPList.Insert(Index: Integer; Item: Pointer);
begin
  if Index <> FCount then
    CheckIndex(Index);
  Expand;
  System.Move(FList^[Index], FList^[Index + 1], (FCount - Index) * SizeOf(Pointer));
  FList^[Index] := Item;
  Inc(FCount);
end;

procedure TFPList.Move(CurIndex, NewIndex: Integer);
var
  Item: Pointer;
begin
  Item := Get(CurIndex);
  CheckIndex(NewIndex);
  Delete(CurIndex);
  Insert(NewIndex, Item);
end;

{ Adds the items of Source that Filter has, or else those that it lacks. }
procedure TFPList.Select(Source, Filter: TFPList; Present: Boolean);
var
  I: Integer;
begin
  for I := 0 to Source.Count - 1 do
    if (Filter.IndexOf(Source[I]) >= 0) = Present then
      Add(Source[I]);
end;

procedure TFPList.Assign(ListA: TFPList; AOperator: TListAssignOp; ListB: TFPList);
var
  Left, Right, Combined: TFPList;
begin
  Left := Self;
  Right := ListA;
  if ListB <> nil then
  begin
    Left := ListA;
    Right := ListB;
  end;
  Combined := TFPList.Create;
  try
    case AOperator of
      laCopy: Combined.AddList(Right);
      laAnd: Combined.Select(Left, Right, True);
      laOr: Combined.AddList(Left);
      laXor, laSrcUnique: Combined.Select(Left, Right, False);
    end;
    if AOperator = laOr then
      Combined.Select(Right, Combined, False)
    else if AOperator in [laXor, laDestUnique] then
      Combined.Select(Right, Left, False);
    FCount := 0;
    AddList(Combined);
  finally
    Combined.Free;
  end;
end;

function TFPList.Remove(Item: Pointer): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPList.Pack;
var
  I, Kept: Integer;
begin
  Kept := 0;
  for I := 0 to FCount - 1 do
  begin
    FList^[Kept] := FList^[I];
    Inc(Kept, Ord(FList^[I] <> nil));
  end;
  FCount := Kept;
end;

procedure TFPList.Sort(Compare: TListSortCompare);
var
  Order: TPointerOrder;
begin
  Order.Items := FList;
  Order.Order := Compare;
  specialize TSorter<TPointerOrder>.Sort(Order, 0, FCount - 1);
end;

procedure TFPList.ForEachCall(Callback: TListCallback; Argument: Pointer);
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if FList^[I] <> nil then
      Callback(FList^[I], Argument);
end;

procedure TFPList.ForEachCall(Callback: TListStaticCallback; Argument: Pointer);
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if FList^[I] <> nil then
      Callback(FList^[I], Argument);
end;

function AsObserver(Instance: TObject): IFPObserver;
begin
  if not Instance.GetInterface(IFPObserver, Result) then
    raise EObserver.CreateFmt(SErrNotObserver, [Instance.ClassName]);
end;

procedure TObserverSet.Attach(Observer: TObject);
var
  Added: IFPObserver;
begin
  Added := AsObserver(Observer);
  if FList = nil then
    FList := TFPList.Create;
  FList.Add(Added);
end;

procedure TObserverSet.Detach(Observer: TObject);
var
  Removed: IFPObserver;
begin
  Removed := AsObserver(Observer);
  if FList <> nil then
    FList.Remove(Removed);
end;

procedure TObserverSet.Notify(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
var
  I: Integer;
begin
  if FList = nil then
    Exit;
  { An observer may detach itself, or another, when it is told. }
  for I := FList.Count - 1 downto 0 do
    if I < FList.Count then
      IFPObserver(FList[I]).FPOObservedChanged(Sender, Operation, Data);
end;

procedure TObserverSet.Release(Sender: TObject);
begin
  Notify(Sender, ooFree, nil);
  FreeAndNil(FList);
end;

constructor TListEnumerator.Create(AList: TList);
begin
  inherited Create(AList.FList);
end;

constructor TList.Create;
begin
  FList := TFPList.Create;
end;

destructor TList.Destroy;
begin
  if FList <> nil then
    Clear;
  FObservers.Release(Self);
  FreeAndNil(FList);
end;

procedure TList.FPOAttachObserver(AObserver: TObject);
begin
  FObservers.Attach(AObserver);
end;

procedure TList.FPODetachObserver(AObserver: TObject);
begin
  FObservers.Detach(AObserver);
end;

procedure TList.FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation;
  Data: Pointer);
begin
  FObservers.Notify(ASender, AOperation, Data);
end;

function TList.Get(Index: Integer): Pointer;
begin
  Result := FList.Get(Index);
end;

procedure TList.Grow;
begin
  FList.Expand;
end;

procedure TList.Put(Index: Integer; Item: Pointer);
var
  Old: Pointer;
begin
  Old := FList[Index];
  FList[Index] := Item;
  if Old <> nil then
    Notify(Old, lnDeleted);
  if Item <> nil then
    Notify(Item, lnAdded);
end;

procedure TList.Notify(Ptr: Pointer; Action: TListNotification);
begin
  if Action = lnAdded then
    FObservers.Notify(Self, ooAddItem, Ptr)
  else
    FObservers.Notify(Self, ooDeleteItem, Ptr);
end;

procedure TList.SetCapacity(NewCapacity: Integer);
begin
  FList.SetCapacity(NewCapacity);
end;

function TList.GetCapacity: Integer;
begin
  Result := FList.FCapacity;
end;

procedure TList.SetCount(NewCount: Integer);
begin
  if NewCount >= 0 then
    while FList.FCount > NewCount do
      Delete(FList.FCount - 1);
  FList.SetCount(NewCount);
end;

function TList.GetCount: Integer;
begin
  Result := FList.FCount;
end;

function TList.GetList: PPointerList;
begin
  Result := FList.FList;
end;

procedure TList.AddList(AList: TList);
var
  I: Integer;
begin
  for I := 0 to AList.Count - 1 do
    Add(AList[I]);
end;

function TList.Add(Item: Pointer): Integer;
begin
  Result := FList.Add(Item);
  if Item <> nil then
    Notify(Item, lnAdded);
end;

procedure TList.Clear;
begin
  SetCount(0);
end;

procedure TList.Delete(Index: Integer);
var
  Item: Pointer;
begin
  Item := FList[Index];
  FList.Delete(Index);
  if Item <> nil then
    Notify(Item, lnDeleted);
end;

class procedure TList.Error(const Msg: string; Data: PtrInt);
begin
  TFPList.Error(Msg, Data);
end;

procedure TList.Exchange(Index1, Index2: Integer);
begin
  FList.Exchange(Index1, Index2);
  FObservers.Notify(Self, ooChange, nil);
end;

function TList.Expand: TList;
begin
  FList.Expand;
  Result := Self;
end;

function TList.Extract(Item: Pointer): Pointer;
begin
  Result := FList.Extract(Item);
  if Result <> nil then
    Notify(Result, lnExtracted);
end;

function TList.First: Pointer;
begin
  Result := FList.First;
end;

function TList.Last: Pointer;
begin
  Result := FList.Last;
end;

function TList.GetEnumerator: TListEnumerator;
begin
  Result := TListEnumerator.Create(Self);
end;

function TList.IndexOf(Item: Pointer): Integer;
begin
  Result := FList.IndexOf(Item);
end;

procedure TList.Insert(Index: Integer; Item: Pointer);
begin
  FList.Insert(Index, Item);
  if Item <> nil then
    Notify(Item, lnAdded);
end;

procedure TList.Move(CurIndex, NewIndex: Integer);
begin
  FList.Move(CurIndex, NewIndex);
end;

procedure TList.Assign(ListA: TList; AOperator: TListAssignOp; ListB: TList);
var
  Wanted, Second: TFPList;
  I: Integer;
begin
  Second := nil;
  if ListB <> nil then
    Second := ListB.FList;
  Wanted := TFPList.Create;
  try
    Wanted.AddList(FList);
    Wanted.Assign(ListA.FList, AOperator, Second);
    { Only the items that really leave or arrive are announced, since a list may own them. }
    for I := Count - 1 downto 0 do
      if Wanted.IndexOf(Items[I]) < 0 then
        Delete(I);
    Second := FList;
    FList := Wanted;
    Wanted := Second;
    for I := 0 to Count - 1 do
      if (Items[I] <> nil) and (Wanted.IndexOf(Items[I]) < 0) then
        Notify(Items[I], lnAdded);
  finally
    Wanted.Free;
  end;
end;

function TList.Remove(Item: Pointer): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TList.Pack;
begin
  FList.Pack;
end;

procedure TList.Sort(Compare: TListSortCompare);
begin
  FList.Sort(Compare);
end;
