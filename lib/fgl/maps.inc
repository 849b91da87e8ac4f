{ TFPSMap and the generic maps. }

constructor TFPSMap.Create(AKeySize, ADataSize: Integer);
begin
  inherited Create(AKeySize + ADataSize);
  FKeySize := AKeySize;
  FDataSize := ADataSize;
  InitOnPtrCompare;
end;

procedure TFPSMap.SetSorted(Value: Boolean);
begin
  if Value and not FSorted then
    Sort;
  FSorted := Value;
end;

function TFPSMap.BinaryCompareKey(Key1, Key2: Pointer): Integer;
begin
  Result := CompareByte(Key1^, Key2^, FKeySize);
end;

function TFPSMap.BinaryCompareData(Data1, Data2: Pointer): Integer;
begin
  Result := CompareByte(Data1^, Data2^, FDataSize);
end;

procedure TFPSMap.SetOnKeyPtrCompare(Proc: TFPSListCompareFunc);
begin
  if Assigned(Proc) then
    FOnKeyPtrCompare := Proc
  else
    FOnKeyPtrCompare := @BinaryCompareKey;
end;

procedure TFPSMap.SetOnDataPtrCompare(Proc: TFPSListCompareFunc);
begin
  if Assigned(Proc) then
    FOnDataPtrCompare := Proc
  else
    FOnDataPtrCompare := @BinaryCompareData;
end;

procedure TFPSMap.InitOnPtrCompare;
begin
  SetOnKeyPtrCompare(nil);
  SetOnDataPtrCompare(nil);
end;

procedure TFPSMap.CopyKey(Src, Dest: Pointer);
begin
  System.Move(Src^, Dest^, FKeySize);
end;

procedure TFPSMap.CopyData(Src, Dest: Pointer);
begin
  System.Move(Src^, Dest^, FDataSize);
end;

procedure TFPSMap.CopyItem(Src, Dest: Pointer);
begin
  CopyKey(Src, Dest);
  CopyData(Src + FKeySize, Dest + FKeySize);
end;

procedure TFPSMap.CheckUnsorted;
begin
  if FSorted then
    Error(SSortedListError, 0);
end;

function TFPSMap.GetKey(Index: Integer): Pointer;
begin
  Result := Items[Index];
end;

function TFPSMap.GetData(Index: Integer): Pointer;
begin
  Result := Items[Index] + FKeySize;
end;

function TFPSMap.GetKeyData(AKey: Pointer): Pointer;
var
  Index: Integer;
begin
  Index := IndexOf(AKey);
  if Index < 0 then
    Error(SMapKeyError, PtrInt(AKey));
  Result := GetData(Index);
end;

function TFPSMap.LinearIndexOf(AKey: Pointer): Integer;
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if FOnKeyPtrCompare(InternalGet(I), AKey) = 0 then
      Exit(I);
  Result := -1;
end;

procedure TFPSMap.PutKey(Index: Integer; AKey: Pointer);
begin
  CheckUnsorted;
  CopyKey(AKey, GetKey(Index));
end;

procedure TFPSMap.PutKeyData(AKey: Pointer; NewData: Pointer);
var
  Index: Integer;
begin
  Index := IndexOf(AKey);
  if Index < 0 then
    Add(AKey, NewData)
  else
    PutData(Index, NewData);
end;

procedure TFPSMap.PutData(Index: Integer; AData: Pointer);
begin
  CopyData(AData, GetData(Index));
end;

function TFPSMap.Add(AKey, AData: Pointer): Integer;
begin
  Result := Add(AKey);
  PutData(Result, AData);
end;

function TFPSMap.Add(AKey: Pointer): Integer;
begin
  Result := FCount;
  if FSorted and Find(AKey, Result) then
    case FDuplicates of
      dupIgnore: Exit;
      dupError: Error(SDuplicateItem, 0);
    end;
  CopyKey(AKey, inherited Insert(Result));
end;

function TFPSMap.LowerBound(AKey: Pointer): Integer;
var
  Finish, Middle: Integer;
begin
  Result := 0;
  Finish := FCount;
  while Result < Finish do
  begin
    Middle := (Result + Finish) shr 1;
    if FOnKeyPtrCompare(InternalGet(Middle), AKey) < 0 then
      Result := Middle + 1
    else
      Finish := Middle;
  end;
end;

function TFPSMap.Find(AKey: Pointer; out Index: Integer): Boolean;
begin
  if not FSorted then
    raise EListError.Create(SErrFindNeedsSortedList);
  Index := LowerBound(AKey);
  Result := (Index < FCount) and (FOnKeyPtrCompare(InternalGet(Index), AKey) = 0);
end;

function TFPSMap.IndexOf(AKey: Pointer): Integer;
begin
  if not FSorted then
    Result := LinearIndexOf(AKey)
  else if not Find(AKey, Result) then
    Result := -1;
end;

function TFPSMap.IndexOfData(AData: Pointer): Integer;
var
  I: Integer;
begin
  for I := 0 to FCount - 1 do
    if FOnDataPtrCompare(GetData(I), AData) = 0 then
      Exit(I);
  Result := -1;
end;

function TFPSMap.Insert(Index: Integer): Pointer;
begin
  CheckUnsorted;
  Result := inherited Insert(Index);
end;

procedure TFPSMap.Insert(Index: Integer; out AKey, AData: Pointer);
begin
  AKey := Insert(Index);
  AData := AKey + FKeySize;
end;

procedure TFPSMap.InsertKey(Index: Integer; AKey: Pointer);
begin
  CopyKey(AKey, Insert(Index));
end;

procedure TFPSMap.InsertKeyData(Index: Integer; AKey, AData: Pointer);
begin
  InsertKey(Index, AKey);
  PutData(Index, AData);
end;

function TFPSMap.Remove(AKey: Pointer): Integer;
begin
  Result := IndexOf(AKey);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPSMap.Sort;
begin
  inherited Sort(FOnKeyPtrCompare);
end;

constructor TFPGMap.Create;
begin
  inherited Create(SizeOf(TKey), SizeOf(TData));
end;

procedure TFPGMap.CopyKey(Src, Dest: Pointer);
begin
  PKey(Dest)^ := PKey(Src)^;
end;

procedure TFPGMap.CopyData(Src, Dest: Pointer);
begin
  PData(Dest)^ := PData(Src)^;
end;

procedure TFPGMap.Deref(Item: Pointer);
begin
  Finalize(PKey(Item)^);
  Finalize(PData(Item + KeySize)^);
end;

procedure TFPGMap.InitOnPtrCompare;
begin
  SetOnKeyCompare(nil);
  SetOnDataCompare(nil);
end;

function TFPGMap.GetKey(Index: Integer): TKey;
begin
  Result := PKey(inherited GetKey(Index))^;
end;

function TFPGMap.GetKeyData(const AKey: TKey): TData;
begin
  Result := PData(inherited GetKeyData(@AKey))^;
end;

function TFPGMap.GetData(Index: Integer): TData;
begin
  Result := PData(inherited GetData(Index))^;
end;

{ In the keys' own order, the search needs no call, and for numbers no branch. }
function TFPGMap.LowerBound(AKey: Pointer): Integer;
var
  Start, Rest, Half: SizeInt;
begin
  if (FCount = 0) or (TMethod(OnKeyPtrCompare).Code <> TMethod(@KeyCompare).Code) then
    Exit(inherited);
  Start := 0;
  Rest := FCount;
  while Rest > 1 do
  begin
    Half := Rest shr 1;
    Inc(Start, Half and -Ord(PKey(InternalGet(Start + Half - 1))^ < PKey(AKey)^));
    Dec(Rest, Half);
  end;
  Result := Start + Ord(PKey(InternalGet(Start))^ < PKey(AKey)^);
end;

function TFPGMap.KeyCompare(Key1, Key2: Pointer): Integer;
begin
  if PKey(Key1)^ < PKey(Key2)^ then
    Result := -1
  else
    Result := Ord(PKey(Key1)^ > PKey(Key2)^);
end;

function TFPGMap.KeyCustomCompare(Key1, Key2: Pointer): Integer;
begin
  Result := FOnKeyCompare(PKey(Key1)^, PKey(Key2)^);
end;

function TFPGMap.DataCustomCompare(Data1, Data2: Pointer): Integer;
begin
  Result := FOnDataCompare(PData(Data1)^, PData(Data2)^);
end;

procedure TFPGMap.PutKey(Index: Integer; const NewKey: TKey);
begin
  inherited PutKey(Index, @NewKey);
end;

procedure TFPGMap.PutKeyData(const AKey: TKey; const NewData: TData);
begin
  inherited PutKeyData(@AKey, @NewData);
end;

procedure TFPGMap.PutData(Index: Integer; const NewData: TData);
begin
  inherited PutData(Index, @NewData);
end;

procedure TFPGMap.SetOnKeyCompare(NewCompare: TKeyCompareFunc);
begin
  FOnKeyCompare := NewCompare;
  if Assigned(NewCompare) then
    OnKeyPtrCompare := @KeyCustomCompare
  else
    OnKeyPtrCompare := @KeyCompare;
end;

procedure TFPGMap.SetOnDataCompare(NewCompare: TDataCompareFunc);
begin
  FOnDataCompare := NewCompare;
  if Assigned(NewCompare) then
    OnDataPtrCompare := @DataCustomCompare
  else
    OnDataPtrCompare := nil;
end;

function TFPGMap.Add(const AKey: TKey; const AData: TData): Integer;
begin
  Result := inherited Add(@AKey, @AData);
end;

function TFPGMap.Add(const AKey: TKey): Integer;
begin
  Result := inherited Add(@AKey);
end;

function TFPGMap.Find(const AKey: TKey; out Index: Integer): Boolean;
begin
  Result := inherited Find(@AKey, Index);
end;

function TFPGMap.TryGetData(const AKey: TKey; out AData: TData): Boolean;
var
  Index: Integer;
begin
  Index := IndexOf(AKey);
  Result := Index >= 0;
  if Result then
    AData := GetData(Index)
  else
    AData := Default(TData);
end;

procedure TFPGMap.AddOrSetData(const AKey: TKey; const AData: TData);
begin
  PutKeyData(AKey, AData);
end;

function TFPGMap.IndexOf(const AKey: TKey): Integer;
begin
  Result := inherited IndexOf(@AKey);
end;

function TFPGMap.IndexOfData(const AData: TData): Integer;
begin
  Result := inherited IndexOfData(@AData);
end;

procedure TFPGMap.InsertKey(Index: Integer; const AKey: TKey);
begin
  inherited InsertKey(Index, @AKey);
end;

procedure TFPGMap.InsertKeyData(Index: Integer; const AKey: TKey; const AData: TData);
begin
  inherited InsertKeyData(Index, @AKey, @AData);
end;

function TFPGMap.Remove(const AKey: TKey): Integer;
begin
  Result := inherited Remove(@AKey);
end;

constructor TFPGMapObject.Create(AFreeObjects: Boolean);
begin
  inherited Create;
  FFreeObjects := AFreeObjects;
end;

procedure TFPGMapObject.CopyData(Src, Dest: Pointer);
begin
  if FFreeObjects and (TObject(Dest^) <> TObject(Src^)) then
    TObject(Dest^).Free;
  inherited;
end;

procedure TFPGMapObject.Deref(Item: Pointer);
begin
  inherited;
  if FFreeObjects then
    TObject((Item + KeySize)^).Free;
end;
