{ TFPHashList, and the list of objects on it. }

function NameHash(const Name: ShortString): LongWord; inline;
begin
  Result := HashBytes(@Name[1], Length(Name));
end;

constructor TFPHashList.Create;
begin
end;

destructor TFPHashList.Destroy;
begin
  Clear;
end;

class procedure TFPHashList.Error(const Msg: string; Data: PtrInt);
begin
  TFPList.Error(Msg, Data);
end;

function TFPHashList.Item(Index: Integer): PHashItem;
begin
  if Cardinal(Index) >= Cardinal(FCount) then
    RaiseIndexError(Index);
  Result := @FItems^[Index];
end;

procedure TFPHashList.RaiseIndexError(Index: Integer);
begin
  Error(SListIndexError, Index);
end;

procedure TFPHashList.SetStrCapacity(NewCapacity: Integer);
begin
  if NewCapacity < FStrCount then
    Error(SListCapacityError, NewCapacity);
  ReallocMem(FStrs, NewCapacity);
  FStrCapacity := NewCapacity;
end;

procedure TFPHashList.StrExpand(MinIncSize: Integer);
begin
  if FStrCount + MinIncSize > FStrCapacity then
    SetStrCapacity(FStrCount + FStrCount div 2 + MinIncSize + 32);
end;

function TFPHashList.AddStr(const AName: ShortString): Integer;
begin
  StrExpand(Length(AName) + 1);
  Result := FStrCount;
  Inc(FStrCount, Length(AName) + 1);
  Move(AName, FStrs[Result], Length(AName) + 1);
end;

procedure TFPHashList.AddToHashTable(Index: Integer);
var
  Head: PInteger;
begin
  Head := @FChains[FItems^[Index].HashValue and High(FChains)];
  FItems^[Index].NextIndex := Head^ - 1;
  Head^ := Index + 1;
end;

procedure TFPHashList.Unlink(Index: Integer);
var
  Head: PInteger;
  Previous: Integer;
begin
  Head := @FChains[FItems^[Index].HashValue and High(FChains)];
  Previous := Head^ - 1;
  if Previous = Index then
    Head^ := FItems^[Index].NextIndex + 1
  else
  begin
    while FItems^[Previous].NextIndex <> Index do
      Previous := FItems^[Previous].NextIndex;
    FItems^[Previous].NextIndex := FItems^[Index].NextIndex;
  end;
end;

procedure TFPHashList.ReHash;
begin
  SetHashCapacity(FCapacity);
end;

procedure TFPHashList.SetHashCapacity(NewCapacity: Integer);
var
  I: Integer;
begin
  FChains := nil;
  if FCapacity > 0 then
    SetLength(FChains, 2 shl BsrDWord(NewCapacity or 1));
  for I := 0 to FCount - 1 do
    AddToHashTable(I);
end;

function TFPHashList.Search(const AName: ShortString; AHash: LongWord): Integer;
begin
  if FCount = 0 then
    Exit(-1);
  Result := FChains[AHash and High(FChains)] - 1;
  while Result >= 0 do
    with FItems^[Result] do
    begin
      if (HashValue = AHash) and (Data <> nil) and (PShortString(FStrs + StrIndex)^ = AName) then
        Exit;
      Result := NextIndex;
    end;
end;

function TFPHashList.Get(Index: Integer): Pointer;
begin
  Result := Item(Index)^.Data;
end;

procedure TFPHashList.Put(Index: Integer; Data: Pointer);
begin
  Item(Index)^.Data := Data;
end;

procedure TFPHashList.SetCapacity(NewCapacity: Integer);
begin
  if (NewCapacity < FCount) or (NewCapacity > MaxHashListSize) then
    Error(SListCapacityError, NewCapacity);
  ReallocMem(FItems, SizeInt(NewCapacity) * SizeOf(THashItem));
  FCapacity := NewCapacity;
  ReHash;
end;

procedure TFPHashList.SetCount(NewCount: Integer);
begin
  if (NewCount < 0) or (NewCount > MaxHashListSize) then
    Error(SListCountError, NewCount);
  while FCount < NewCount do
    Add('', nil);
  while FCount > NewCount do
    Delete(FCount - 1);
end;

function TFPHashList.Add(const AName: ShortString; Data: Pointer): Integer;
begin
  Expand;
  Result := FCount;
  FItems^[Result].HashValue := NameHash(AName);
  FItems^[Result].StrIndex := AddStr(AName);
  FItems^[Result].Data := Data;
  AddToHashTable(Result);
  Inc(FCount);
end;

procedure TFPHashList.Clear;
begin
  FCount := 0;
  SetCapacity(0);
  FStrCount := 0;
  SetStrCapacity(0);
end;

function TFPHashList.NameOfIndex(Index: Integer): ShortString;
begin
  Result := PShortString(FStrs + Item(Index)^.StrIndex)^;
end;

function TFPHashList.HashOfIndex(Index: Integer): LongWord;
begin
  Result := Item(Index)^.HashValue;
end;

function TFPHashList.GetNextCollision(Index: Integer): Integer;
begin
  if Cardinal(Index) < Cardinal(FCount) then
    Result := FItems^[Index].NextIndex
  else
    Result := -1;
end;

procedure TFPHashList.Delete(Index: Integer);
var
  Gap: PHashItem;
begin
  Gap := Item(Index);
  Dec(FCount);
  if Index = FCount then
    Unlink(Index)
  else
  begin
    Move(Gap[1], Gap^, (FCount - Index) * SizeOf(THashItem));
    ReHash;
  end;
end;

function TFPHashList.Expand: TFPHashList;
begin
  if FCount = FCapacity then
    SetCapacity(FCapacity + FCapacity div 2 + 16);
  Result := Self;
end;

function TFPHashList.Extract(Data: Pointer): Pointer;
begin
  if Remove(Data) >= 0 then
    Result := Data
  else
    Result := nil;
end;

function TFPHashList.IndexOf(Data: Pointer): Integer;
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if FItems^[I].Data = Data then
      Exit(I);
  Result := -1;
end;

function TFPHashList.Find(const AName: ShortString): Pointer;
begin
  Result := FindWithHash(AName, NameHash(AName));
end;

function TFPHashList.FindIndexOf(const AName: ShortString): Integer;
begin
  Result := Search(AName, NameHash(AName));
end;

function TFPHashList.FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
var
  Index: Integer;
begin
  Index := Search(AName, AHash);
  if Index < 0 then
    Result := nil
  else
    Result := FItems^[Index].Data;
end;

function TFPHashList.Rename(const AOldName, ANewName: ShortString): Integer;
begin
  Result := FindIndexOf(AOldName);
  if Result < 0 then
    Exit;
  Unlink(Result);
  FItems^[Result].HashValue := NameHash(ANewName);
  FItems^[Result].StrIndex := AddStr(ANewName);
  AddToHashTable(Result);
end;

function TFPHashList.Remove(Data: Pointer): Integer;
begin
  Result := IndexOf(Data);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPHashList.Pack;
var
  I, Kept: Integer;
begin
  Kept := 0;
  for I := 0 to FCount - 1 do
  begin
    FItems^[Kept] := FItems^[I];
    Inc(Kept, Ord(FItems^[I].Data <> nil));
  end;
  FCount := Kept;
  SetCapacity(Kept);
end;

procedure TFPHashList.ShowStatistics;
begin
  WriteLn('HashSize   : ', Length(FChains));
  WriteLn('ListSize   : ', FCount, '/', FCapacity);
  WriteLn('StringSize : ', FStrCount, '/', FStrCapacity);
end;

procedure TFPHashList.ForEachCall(Callback: TListCallback; Argument: Pointer);
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if Items[I] <> nil then
      Callback(Items[I], Argument);
end;

procedure TFPHashList.ForEachCall(Callback: TListStaticCallback; Argument: Pointer);
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if Items[I] <> nil then
      Callback(Items[I], Argument);
end;

constructor TFPHashObject.CreateNotOwned;
begin
end;

constructor TFPHashObject.Create(HashObjectList: TFPHashObjectList; const S: ShortString);
begin
  ChangeOwnerAndName(HashObjectList, S);
end;

function TFPHashObject.GetName: ShortString;
begin
  Result := FName;
end;

function TFPHashObject.GetHash: LongWord;
begin
  if FOwner = nil then
    Result := High(LongWord)
  else
    Result := NameHash(FName);
end;

procedure TFPHashObject.ChangeOwner(HashObjectList: TFPHashObjectList);
begin
  ChangeOwnerAndName(HashObjectList, FName);
end;

procedure TFPHashObject.ChangeOwnerAndName(HashObjectList: TFPHashObjectList; const S: ShortString);
begin
  FOwner := HashObjectList;
  FName := S;
  FOwner.Add(S, Self);
end;

procedure TFPHashObject.Rename(const ANewName: ShortString);
begin
  if FOwner.Rename(FName, ANewName) >= 0 then
    FName := ANewName;
end;

constructor TFPHashObjectList.Create(FreeObjects: Boolean);
begin
  FList := TFPHashList.Create;
  FOwnsObjects := FreeObjects;
end;

destructor TFPHashObjectList.Destroy;
begin
  if FList <> nil then
    Clear;
  FList.Free;
end;

function TFPHashObjectList.GetCount: Integer;
begin
  Result := FList.Count;
end;

procedure TFPHashObjectList.SetCount(Value: Integer);
begin
  FList.Count := Value;
end;

function TFPHashObjectList.GetItem(Index: Integer): TObject;
begin
  Result := TObject(FList[Index]);
end;

procedure TFPHashObjectList.SetItem(Index: Integer; AObject: TObject);
var
  Old: TObject;
begin
  Old := Items[Index];
  FList[Index] := AObject;
  if FOwnsObjects and (Old <> AObject) then
    Old.Free;
end;

function TFPHashObjectList.GetCapacity: Integer;
begin
  Result := FList.Capacity;
end;

procedure TFPHashObjectList.SetCapacity(NewCapacity: Integer);
begin
  FList.Capacity := NewCapacity;
end;

procedure TFPHashObjectList.Clear;
var
  I: Integer;
begin
  if FOwnsObjects then
    for I := 0 to Count - 1 do
      Items[I] := nil;
  FList.Clear;
end;

function TFPHashObjectList.Add(const AName: ShortString; AObject: TObject): Integer;
begin
  Result := FList.Add(AName, AObject);
end;

function TFPHashObjectList.NameOfIndex(Index: Integer): ShortString;
begin
  Result := FList.NameOfIndex(Index);
end;

function TFPHashObjectList.HashOfIndex(Index: Integer): LongWord;
begin
  Result := FList.HashOfIndex(Index);
end;

function TFPHashObjectList.GetNextCollision(Index: Integer): Integer;
begin
  Result := FList.GetNextCollision(Index);
end;

procedure TFPHashObjectList.Delete(Index: Integer);
begin
  Items[Index] := nil;
  FList.Delete(Index);
end;

function TFPHashObjectList.Expand: TFPHashObjectList;
begin
  FList.Expand;
  Result := Self;
end;

function TFPHashObjectList.Extract(Item: TObject): TObject;
begin
  Result := TObject(FList.Extract(Item));
end;

function TFPHashObjectList.Remove(AObject: TObject): Integer;
begin
  Result := IndexOf(AObject);
  if Result >= 0 then
    Delete(Result);
end;

function TFPHashObjectList.IndexOf(AObject: TObject): Integer;
begin
  Result := FList.IndexOf(AObject);
end;

function TFPHashObjectList.Find(const S: ShortString): TObject;
begin
  Result := TObject(FList.Find(S));
end;

function TFPHashObjectList.FindIndexOf(const S: ShortString): Integer;
begin
  Result := FList.FindIndexOf(S);
end;

function TFPHashObjectList.FindWithHash(const AName: ShortString; AHash: LongWord): Pointer;
begin
  Result := FList.FindWithHash(AName, AHash);
end;

function TFPHashObjectList.Rename(const AOldName, ANewName: ShortString): Integer;
begin
  Result := FList.Rename(AOldName, ANewName);
end;

function TFPHashObjectList.FindInstanceOf(AClass: TClass; AExact: Boolean;
  AStartAt: Integer): Integer;
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    if (I >= AStartAt) and IsInstanceOf(Items[I], AClass, AExact) then
      Exit(I);
  Result := -1;
end;

procedure TFPHashObjectList.Pack;
begin
  FList.Pack;
end;

procedure TFPHashObjectList.ShowStatistics;
begin
  FList.ShowStatistics;
end;

procedure TFPHashObjectList.ForEachCall(Callback: TObjectListCallback; Argument: Pointer);
begin
  FList.ForEachCall(TListCallback(Callback), Argument);
end;

procedure TFPHashObjectList.ForEachCall(Callback: TObjectListStaticCallback; Argument: Pointer);
begin
  FList.ForEachCall(TListStaticCallback(Callback), Argument);
end;
