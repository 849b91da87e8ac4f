{ Maps from pointers to pointers, with a fixed number of buckets. }

destructor TCustomBucketList.Destroy;
begin
  Clear;
end;

function TCustomBucketList.GetBucketCount: Integer;
begin
  Result := Length(FBuckets);
end;

procedure TCustomBucketList.SetBucketCount(const Value: Integer);
begin
  SetLength(FBuckets, Value);
end;

function TCustomBucketList.GetData(AItem: Pointer): Pointer;
var
  Bucket, Index: Integer;
begin
  GetBucketItem(AItem, Bucket, Index);
  Result := FBuckets[Bucket].Items[Index].Data;
end;

procedure TCustomBucketList.SetData(AItem: Pointer; const AData: Pointer);
var
  Bucket, Index: Integer;
begin
  GetBucketItem(AItem, Bucket, Index);
  FBuckets[Bucket].Items[Index].Data := AData;
end;

procedure TCustomBucketList.GetBucketItem(AItem: Pointer; out ABucket, AIndex: Integer);
begin
  if not FindItem(AItem, ABucket, AIndex) then
    Error('No item in list for %p', [AItem]);
end;

function TCustomBucketList.AddItem(ABucket: Integer; AItem, AData: Pointer): Pointer;
begin
  with FBuckets[ABucket] do
  begin
    if Count = Length(Items) then
      SetLength(Items, GrownCapacity(Count));
    Items[Count].Item := AItem;
    Items[Count].Data := AData;
    Inc(Count);
  end;
  Result := AData;
end;

function TCustomBucketList.DeleteItem(ABucket, AIndex: Integer): Pointer;
begin
  Result := FBuckets[ABucket].Items[AIndex].Data;
  Delete(FBuckets[ABucket].Items, AIndex, 1);
  Dec(FBuckets[ABucket].Count);
end;

procedure TCustomBucketList.Error(Msg: string; Args: array of const);
begin
  raise EListError.CreateFmt(Msg, Args);
end;

function TCustomBucketList.FindItem(AItem: Pointer; out ABucket, AIndex: Integer): Boolean;
begin
  ABucket := BucketFor(AItem);
  AIndex := FBuckets[ABucket].Count - 1;
  while (AIndex >= 0) and (FBuckets[ABucket].Items[AIndex].Item <> AItem) do
    Dec(AIndex);
  Result := AIndex >= 0;
end;

procedure TCustomBucketList.Clear;
var
  Bucket, Index: Integer;
begin
  for Bucket := 0 to High(FBuckets) do
    for Index := FBuckets[Bucket].Count - 1 downto 0 do
      DeleteItem(Bucket, Index);
end;

function TCustomBucketList.Add(AItem, AData: Pointer): Pointer;
var
  Bucket, Index: Integer;
begin
  if FindItem(AItem, Bucket, Index) then
    Error('Item already exists in list: %p', [AItem]);
  Result := AddItem(Bucket, AItem, AData);
end;

procedure AddTo(List, Item, Data: Pointer; out Proceed: Boolean);
begin
  TCustomBucketList(List).Add(Item, Data);
  Proceed := True;
end;

procedure TCustomBucketList.Assign(AList: TCustomBucketList);
begin
  Clear;
  AList.ForEach(@AddTo, Self);
end;

function TCustomBucketList.Exists(AItem: Pointer): Boolean;
var
  Bucket, Index: Integer;
begin
  Result := FindItem(AItem, Bucket, Index);
end;

function TCustomBucketList.Find(AItem: Pointer; out AData: Pointer): Boolean;
begin
  Result := Exists(AItem);
  if Result then
    AData := GetData(AItem);
end;

function TCustomBucketList.ForEach(AProc: TBucketProc; AInfo: Pointer): Boolean;
var
  Bucket, Index: Integer;
begin
  Result := True;
  for Bucket := 0 to High(FBuckets) do
    for Index := 0 to FBuckets[Bucket].Count - 1 do
      if Result then
        with FBuckets[Bucket].Items[Index] do
          AProc(AInfo, Item, Data, Result);
end;

procedure CallMethod(Method, Item, Data: Pointer; out Proceed: Boolean);
begin
  TBucketProcObject(Method^)(Item, Data, Proceed);
end;

function TCustomBucketList.ForEach(AProc: TBucketProcObject): Boolean;
begin
  Result := ForEach(@CallMethod, @AProc);
end;

function TCustomBucketList.Remove(AItem: Pointer): Pointer;
var
  Bucket, Index: Integer;
begin
  if FindItem(AItem, Bucket, Index) then
    Result := DeleteItem(Bucket, Index)
  else
    Result := nil;
end;

constructor TBucketList.Create(ABuckets: TBucketListSizes);
begin
  BucketCount := 2 shl Ord(ABuckets);
end;

function TBucketList.BucketFor(AItem: Pointer): Integer;
begin
  Result := (PtrUInt(AItem) shr 4) and (BucketCount - 1);
end;

function TObjectBucketList.GetData(AItem: TObject): TObject;
begin
  Result := TObject(inherited GetData(AItem));
end;

procedure TObjectBucketList.SetData(AItem: TObject; const AData: TObject);
begin
  inherited SetData(AItem, AData);
end;

function TObjectBucketList.Add(AItem, AData: TObject): TObject;
begin
  Result := TObject(inherited Add(AItem, AData));
end;

function TObjectBucketList.Remove(AItem: TObject): TObject;
begin
  Result := TObject(inherited Remove(AItem));
end;
