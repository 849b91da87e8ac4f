{ Collections. }

constructor TCollection.Init(ALimit, ADelta: Sw_Integer);
begin
  inherited Init;
  Delta := ADelta;
  SetLimit(ALimit);
end;

constructor TCollection.Load(var S: TStream);
var
  Stored, Room, I: Sw_Integer;
begin
  Stored := ReadNumber(S);
  Room := ReadNumber(S);
  Delta := ReadNumber(S);
  SetLimit(Larger(Room, Stored));
  for I := 1 to Smaller(Stored, Limit) do
  begin
    Items^[Count] := GetItem(S);
    Inc(Count);
  end;
end;

procedure TCollection.Store(var S: TStream);
var
  I: Sw_Integer;
begin
  WriteNumber(S, Count);
  WriteNumber(S, Limit);
  WriteNumber(S, Delta);
  for I := 0 to Count - 1 do
    PutItem(S, Items^[I]);
end;

destructor TCollection.Done;
begin
  FreeAll;
  SetLimit(0);
end;

function TCollection.GetItem(var S: TStream): Pointer;
begin
  Result := S.Get;
end;

procedure TCollection.PutItem(var S: TStream; Item: Pointer);
begin
  S.Put(Item);
end;

procedure TCollection.FreeItem(Item: Pointer);
begin
  if Item <> nil then
    Dispose(PObject(Item), Done);
end;

procedure TCollection.Error(Code, Info: Integer);
begin
  RunError(212 - Code);
end;

procedure TCollection.SetLimit(ALimit: Sw_Integer);
begin
  Limit := Smaller(Larger(ALimit, Count), MaxCollectionSize);
  ReAllocMem(Items, Limit * SizeOf(Pointer));
end;

function IsIndex(var Collection: TCollection; Index, Last: Sw_Integer): Boolean;
begin
  Result := (Index >= 0) and (Index <= Last);
  if not Result then
    Collection.Error(coIndexError, Index);
end;

function TCollection.At(Index: Sw_Integer): Pointer;
begin
  if not IsIndex(Self, Index, Count - 1) then
    Exit(nil);
  Result := Items^[Index];
end;

procedure TCollection.AtPut(Index: Sw_Integer; Item: Pointer);
begin
  if IsIndex(Self, Index, Count - 1) then
    Items^[Index] := Item;
end;

procedure TCollection.AtInsert(Index: Sw_Integer; Item: Pointer);
begin
  if not IsIndex(Self, Index, Count) then
    Exit;
  if Count = Limit then
    SetLimit(Limit + Delta);
  if Count = Limit then
  begin
    Error(coOverflow, Index);
    Exit;
  end;
  Move(Items^[Index], Items^[Index + 1], (Count - Index) * SizeOf(Pointer));
  Items^[Index] := Item;
  Inc(Count);
end;

procedure TCollection.AtDelete(Index: Sw_Integer);
begin
  if not IsIndex(Self, Index, Count - 1) then
    Exit;
  Dec(Count);
  Move(Items^[Index + 1], Items^[Index], (Count - Index) * SizeOf(Pointer));
end;

procedure TCollection.AtFree(Index: Sw_Integer);
var
  Item: Pointer;
begin
  Item := At(Index);
  AtDelete(Index);
  FreeItem(Item);
end;

function TCollection.IndexOf(Item: Pointer): Sw_Integer;
begin
  Result := IndexQWord(Items^, Count, PtrUInt(Item));
end;

procedure TCollection.Insert(Item: Pointer);
begin
  AtInsert(Count, Item);
end;

procedure TCollection.Delete(Item: Pointer);
begin
  AtDelete(IndexOf(Item));
end;

procedure TCollection.Free(Item: Pointer);
begin
  Delete(Item);
  FreeItem(Item);
end;

procedure TCollection.DeleteAll;
begin
  Count := 0;
end;

procedure TCollection.FreeAll;
var
  I: Sw_Integer;
begin
  for I := Count - 1 downto 0 do
    FreeItem(At(I));
  Count := 0;
end;

procedure TCollection.Pack;
var
  I, Kept: Sw_Integer;
begin
  Kept := 0;
  for I := 0 to Count - 1 do
  begin
    Items^[Kept] := Items^[I];
    Inc(Kept, Ord(Items^[I] <> nil));
  end;
  Count := Kept;
end;

type
  TItemTest = function(Frame, Item: Pointer): Boolean;

procedure TCollection.ForEach(Action: CodePointer);
var
  I: Sw_Integer;
begin
  for I := 0 to Count - 1 do
    CallPointerLocal(Action, nil, Items^[I]);
end;

function TCollection.FirstThat(Test: CodePointer): Pointer;
var
  I: Sw_Integer;
begin
  for I := 0 to Count - 1 do
    if TItemTest(Test)(nil, Items^[I]) then
      Exit(Items^[I]);
  Result := nil;
end;

function TCollection.LastThat(Test: CodePointer): Pointer;
var
  I: Sw_Integer;
begin
  for I := Count - 1 downto 0 do
    if TItemTest(Test)(nil, Items^[I]) then
      Exit(Items^[I]);
  Result := nil;
end;

constructor TSortedCollection.Init(ALimit, ADelta: Sw_Integer);
begin
  inherited Init(ALimit, ADelta);
end;

constructor TSortedCollection.Load(var S: TStream);
begin
  inherited Load(S);
  S.Read(Duplicates, SizeOf(Duplicates));
end;

procedure TSortedCollection.Store(var S: TStream);
begin
  inherited Store(S);
  S.Write(Duplicates, SizeOf(Duplicates));
end;

function TSortedCollection.KeyOf(Item: Pointer): Pointer;
begin
  Result := Item;
end;

function TSortedCollection.Compare(Key1, Key2: Pointer): Sw_Integer;
begin
  Abstract;
  Result := 0;
end;

function TSortedCollection.Search(Key: Pointer; var Index: Sw_Integer): Boolean;
var
  Beyond, Middle, Order: Sw_Integer;
begin
  Result := False;
  Index := 0;
  Beyond := Count;
  while Index < Beyond do
  begin
    Middle := (Index + Beyond - 1) div 2;
    Order := Compare(KeyOf(Items^[Middle]), Key);
    Result := Result or (Order = 0);
    if Order < 0 then
      Index := Middle + 1
    else
      Beyond := Middle;
  end;
end;

function TSortedCollection.IndexOf(Item: Pointer): Sw_Integer;
begin
  if not Search(KeyOf(Item), Result) then
    Exit(-1);
  while Duplicates and (Result < Count) and (Items^[Result] <> Item) do
    Inc(Result);
  if Result = Count then
    Result := -1;
end;

procedure TSortedCollection.Insert(Item: Pointer);
var
  Index: Sw_Integer;
begin
  if not Search(KeyOf(Item), Index) or Duplicates then
    AtInsert(Index, Item);
end;

function TStringCollection.Compare(Key1, Key2: Pointer): Sw_Integer;
begin
  if (Key1 = nil) or (Key2 = nil) then
    Exit(Ord(Key1 <> nil) - Ord(Key2 <> nil));
  Result := Ord(PString(Key1)^ > PString(Key2)^) - Ord(PString(Key1)^ < PString(Key2)^);
end;

function TStringCollection.GetItem(var S: TStream): Pointer;
begin
  Result := S.ReadStr;
end;

procedure TStringCollection.PutItem(var S: TStream; Item: Pointer);
begin
  S.WriteStr(Item);
end;

procedure TStringCollection.FreeItem(Item: Pointer);
begin
  DisposeStr(Item);
end;

function TStrCollection.Compare(Key1, Key2: Pointer): Sw_Integer;
var
  First, Second: AnsiString;
begin
  First := PChar(Key1);
  Second := PChar(Key2);
  Result := Ord(First > Second) - Ord(First < Second);
end;

function TStrCollection.GetItem(var S: TStream): Pointer;
begin
  Result := S.StrRead;
end;

procedure TStrCollection.PutItem(var S: TStream; Item: Pointer);
begin
  S.StrWrite(Item);
end;

procedure TStrCollection.FreeItem(Item: Pointer);
begin
  FreeMem(Item);
end;

procedure TUnSortedStrCollection.Insert(Item: Pointer);
begin
  AtInsert(Count, Item);
end;
