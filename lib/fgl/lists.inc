{ TFPSList and the generic lists. }

type
  TItemOrder = record
    List: TFPSList;
    Order: TFPSListCompareFunc;
    function Compare(A, B: SizeInt): Integer; inline;
    procedure Exchange(A, B: SizeInt); inline;
  end;

function TItemOrder.Compare(A, B: SizeInt): Integer;
begin
  Result := Order(List.InternalGet(A), List.InternalGet(B));
end;

procedure TItemOrder.Exchange(A, B: SizeInt);
begin
  List.InternalExchange(A, B);
end;

constructor TFPSList.Create(AItemSize: Integer);
begin
  FItemSize := AItemSize;
end;

destructor TFPSList.Destroy;
begin
  Clear;
  FreeMem(FList);
end;

class function TFPSList.ItemIsManaged: Boolean;
begin
  Result := False;
end;

class procedure TFPSList.Error(const Msg: ShortString; Data: PtrInt);
begin
  raise EListError.CreateFmt(Msg, [Data]);
end;

procedure TFPSList.RaiseIndexError(Index: Integer);
begin
  Error(SListIndexError, Index);
end;

procedure TFPSList.CheckIndex(AIndex: Integer);
begin
  if Cardinal(AIndex) >= Cardinal(FCount) then
    RaiseIndexError(AIndex);
end;

procedure TFPSList.CopyItem(Src, Dest: Pointer);
begin
  System.Move(Src^, Dest^, FItemSize);
end;

procedure TFPSList.CopyItems(Src, Dest: Pointer; ACount: Integer);
begin
  System.Move(Src^, Dest^, SizeInt(ACount) * FItemSize);
end;

procedure TFPSList.Deref(Item: Pointer);
begin
end;

procedure TFPSList.Deref(FromIndex, ToIndex: Integer);
var
  I: Integer;
begin
  for I := FromIndex to ToIndex do
    Deref(InternalGet(I));
end;

function TFPSList.InternalGet(Index: Integer): Pointer;
begin
  Result := FList + SizeInt(Index) * FItemSize;
end;

procedure TFPSList.InternalPut(Index: Integer; NewItem: Pointer);
begin
  CopyItem(NewItem, InternalGet(Index));
end;

function TFPSList.Get(Index: Integer): Pointer;
begin
  CheckIndex(Index);
  Result := InternalGet(Index);
end;

procedure TFPSList.Put(Index: Integer; Item: Pointer);
begin
  CopyItem(Item, Get(Index));
end;

procedure TFPSList.InternalExchange(Index1, Index2: Integer);
var
  A, B: PByte;
  Held: QWord;
  I: SizeInt;
begin
  A := InternalGet(Index1);
  B := InternalGet(Index2);
  for I := 0 to FItemSize div 8 - 1 do
  begin
    Held := PQWord(A)[I];
    PQWord(A)[I] := PQWord(B)[I];
    PQWord(B)[I] := Held;
  end;
  for I := FItemSize and not 7 to FItemSize - 1 do
  begin
    Held := A[I];
    A[I] := B[I];
    B[I] := Held;
  end;
end;

procedure TFPSList.SetCapacity(NewCapacity: Integer);
begin
  if (NewCapacity < FCount) or (NewCapacity > MaxListSize) then
    Error(SListCapacityError, NewCapacity);
  ReallocMem(FList, SizeInt(NewCapacity + 1) * FItemSize);
  FillChar(InternalGet(FCount)^, SizeInt(NewCapacity - FCount) * FItemSize, 0);
  FCapacity := NewCapacity;
end;

procedure TFPSList.SetCount(NewCount: Integer);
begin
  if (NewCount < 0) or (NewCount > MaxListSize) then
    Error(SListCountError, NewCount);
  if NewCount > FCapacity then
    SetCapacity(NewCount);
  if NewCount < FCount then
    DeleteRange(NewCount, FCount - 1);
  FCount := NewCount;
end;

{ Drops items that own nothing any more. }
procedure TFPSList.CloseUp(Index, Gone: Integer);
begin
  Dec(FCount, Gone);
  System.Move(InternalGet(Index + Gone)^, InternalGet(Index)^, SizeInt(FCount - Index) * FItemSize);
  FillChar(InternalGet(FCount)^, SizeInt(Gone) * FItemSize, 0);
end;

function TFPSList.GetFirst: Pointer;
begin
  if FCount = 0 then
    Result := nil
  else
    Result := FList;
end;

procedure TFPSList.SetFirst(const Value: Pointer);
begin
  Put(0, Value);
end;

function TFPSList.GetLast: Pointer;
begin
  if FCount = 0 then
    Result := nil
  else
    Result := InternalGet(FCount - 1);
end;

procedure TFPSList.SetLast(const Value: Pointer);
begin
  Put(FCount - 1, Value);
end;

function TFPSList.Add(Item: Pointer): Integer;
begin
  Result := FCount;
  Insert(Result, Item);
end;

procedure TFPSList.Clear;
begin
  if FList = nil then
    Exit;
  SetCount(0);
  SetCapacity(0);
end;

procedure TFPSList.Delete(Index: Integer);
begin
  DeleteRange(Index, Index);
end;

procedure TFPSList.DeleteRange(IndexFrom, IndexTo: Integer);
begin
  CheckIndex(IndexFrom);
  CheckIndex(IndexTo);
  Deref(IndexFrom, IndexTo);
  if IndexFrom <= IndexTo then
    CloseUp(IndexFrom, IndexTo - IndexFrom + 1);
end;

procedure TFPSList.Exchange(Index1, Index2: Integer);
begin
  CheckIndex(Index1);
  CheckIndex(Index2);
  InternalExchange(Index1, Index2);
end;

function TFPSList.Expand: TFPSList;
begin
  if FCount = FCapacity then
    SetCapacity(GrownCapacity(FCapacity));
  Result := Self;
end;

procedure TFPSList.Extract(Item: Pointer; ResultPtr: Pointer);
var
  Index: Integer;
begin
  Index := IndexOf(Item);
  FillChar(ResultPtr^, FItemSize, 0);
  if Index < 0 then
    Exit;
  System.Move(InternalGet(Index)^, ResultPtr^, FItemSize);
  CloseUp(Index, 1);
end;

function TFPSList.IndexOf(Item: Pointer): Integer;
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if CompareByte(InternalGet(I)^, Item^, FItemSize) = 0 then
      Exit(I);
  Result := -1;
end;

procedure TFPSList.Insert(Index: Integer; Item: Pointer);
begin
  CopyItem(Item, Insert(Index));
end;

function TFPSList.Insert(Index: Integer): Pointer;
begin
  if Index <> FCount then
    CheckIndex(Index);
  Expand;
  Result := InternalGet(Index);
  if Index < FCount then
  begin
    System.Move(Result^, InternalGet(Index + 1)^, SizeInt(FCount - Index) * FItemSize);
    FillChar(Result^, FItemSize, 0);
  end;
  Inc(FCount);
end;

procedure TFPSList.Move(CurIndex, NewIndex: Integer);
begin
  CheckIndex(NewIndex);
  System.Move(Get(CurIndex)^, InternalGet(FCapacity)^, FItemSize);
  CloseUp(CurIndex, 1);
  System.Move(InternalGet(FCapacity)^, Insert(NewIndex)^, FItemSize);
end;

procedure TFPSList.Assign(Obj: TFPSList);
begin
  if Obj = Self then
    Exit;
  Clear;
  AddList(Obj);
end;

procedure TFPSList.AddList(Obj: TFPSList);
var
  I: Integer;
begin
  if Obj.ItemSize <> FItemSize then
    Error(SListItemSizeError, 0);
  if FCount + Obj.Count > FCapacity then
    SetCapacity(2 * FCount + Obj.Count);
  if ItemIsManaged then
    for I := 0 to Obj.Count - 1 do
      Add(Obj[I])
  else
  begin
    CopyItems(Obj.FList, InternalGet(FCount), Obj.Count);
    Inc(FCount, Obj.Count);
  end;
end;

function TFPSList.Remove(Item: Pointer): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPSList.Pack;
var
  I, Kept: Integer;
  Blank: Pointer;
begin
  if FCount = 0 then
    Exit;
  Blank := InternalGet(FCapacity);
  FillChar(Blank^, FItemSize, 0);
  Kept := 0;
  for I := 0 to FCount - 1 do
    if CompareByte(InternalGet(I)^, Blank^, FItemSize) <> 0 then
    begin
      InternalExchange(I, Kept);
      Inc(Kept);
    end;
  FCount := Kept;
end;

procedure TFPSList.Sort(Compare: TFPSListCompareFunc);
begin
  QuickSort(0, FCount - 1, Compare);
end;

procedure TFPSList.QuickSort(L, R: Integer; Compare: TFPSListCompareFunc);
var
  Order: TItemOrder;
begin
  Order.List := Self;
  Order.Order := Compare;
  specialize TSorter<TItemOrder>.Sort(Order, L, R);
end;

constructor TFPGListEnumerator.Create(AList: TFPSList);
begin
  FList := AList;
  FPosition := -1;
end;

function TFPGListEnumerator.GetCurrent: T;
begin
  Result := T(FList[FPosition]^);
end;

function TFPGListEnumerator.MoveNext: Boolean;
begin
  Inc(FPosition);
  Result := FPosition < FList.Count;
end;

constructor TFPGCustomList.Create;
begin
  inherited Create(SizeOf(T));
end;

class function TFPGCustomList.ItemIsManaged: Boolean;
begin
  Result := IsManagedType(T);
end;

procedure TFPGCustomList.CopyItem(Src, Dest: Pointer);
begin
  PT(Dest)^ := PT(Src)^;
end;

procedure TFPGCustomList.Deref(Item: Pointer);
begin
  Finalize(PT(Item)^);
end;

function TFPGCustomList.Get(Index: Integer): T;
begin
  CheckIndex(Index);
  Result := PT(FList)[Index];
end;

procedure TFPGCustomList.Put(Index: Integer; const Item: T);
begin
  CheckIndex(Index);
  PT(FList)[Index] := Item;
end;

function TFPGCustomList.GetList: PTypeList;
begin
  Result := PTypeList(FList);
end;

function TFPGCustomList.ItemPtrCompare(Item1, Item2: Pointer): Integer;
begin
  Result := FOnCompare(PT(Item1)^, PT(Item2)^);
end;

function TFPGCustomList.GetFirst: T;
begin
  if FCount = 0 then
    Result := Default(T)
  else
    Result := Get(0);
end;

procedure TFPGCustomList.SetFirst(const Value: T);
begin
  Put(0, Value);
end;

function TFPGCustomList.GetLast: T;
begin
  if FCount = 0 then
    Result := Default(T)
  else
    Result := Get(FCount - 1);
end;

procedure TFPGCustomList.SetLast(const Value: T);
begin
  Put(FCount - 1, Value);
end;

function TFPGCustomList.Add(const Item: T): Integer;
begin
  Result := FCount;
  if Result = FCapacity then
    Insert(Result, Item)
  else
    PT(FList)[Result] := Item;
  FCount := Result + 1;
end;

function TFPGCustomList.Extract(const Item: T): T;
var
  Index: Integer;
begin
  Index := IndexOf(Item);
  if Index < 0 then
    Exit(Default(T));
  Result := Get(Index);
  Finalize(PT(FList)[Index]);
  CloseUp(Index, 1);
end;

function TFPGCustomList.GetEnumerator: TFPGListEnumeratorSpec;
begin
  Result := TFPGListEnumeratorSpec.Create(Self);
end;

function TFPGCustomList.IndexOf(const Item: T): Integer;
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if PT(FList)[I] = Item then
      Exit(I);
  Result := -1;
end;

{ Item may lie in the list, which is about to move. }
procedure TFPGCustomList.Insert(Index: Integer; const Item: T);
var
  Kept: T;
begin
  Kept := Item;
  PT(inherited Insert(Index))^ := Kept;
end;

function TFPGCustomList.Remove(const Item: T): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPGCustomList.Sort(Compare: TCompareFunc);
begin
  FOnCompare := Compare;
  inherited Sort(@ItemPtrCompare);
end;

constructor TFPGObjectList.Create(FreeObjects: Boolean);
begin
  inherited Create;
  FFreeObjects := FreeObjects;
end;

procedure TFPGObjectList.Deref(Item: Pointer);
begin
  if FFreeObjects then
    TObject(Item^).Free;
end;

procedure TFPGObjectList.Put(Index: Integer; const Item: T);
begin
  if Get(Index) <> Item then
    Deref(InternalGet(Index));
  inherited Put(Index, Item);
end;
