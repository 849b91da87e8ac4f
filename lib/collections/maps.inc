{ What all maps share. }

class function TPair<TKey, TValue>.Create(AKey: TKey; AValue: TValue): TPair<TKey, TValue>;
begin
  Result.Key := AKey;
  Result.Value := AValue;
end;

constructor TMapEnumerator<T, TMap>.Create(AMap: TObject; ALowToHigh: Boolean);
begin
  FNext := TMap(AMap).Walk(ALowToHigh);
  FLowToHigh := ALowToHigh;
end;

constructor TMapValueEnumerator<T, TMap>.Create(AMap: TObject; ALowToHigh: Boolean);
begin
  inherited;
  FOffset := TMap.ValueOffset;
end;

function TMapAddressEnumerator<PT, TMap>.GetCurrent: PT;
begin
  Result := PT(FPlace + FOffset);
end;

constructor TMapValueAddressEnumerator<PT, TMap>.Create(AMap: TObject; ALowToHigh: Boolean);
begin
  inherited;
  FOffset := TMap.ValueOffset;
end;

constructor TMapView<T, TMap, TWalker>.Create(AMap: TMap);
begin
  FMap := AMap;
end;

function TMapView<T, TMap, TWalker>.GetCount: SizeInt;
begin
  Result := FMap.Count;
end;

function TMapView<T, TMap, TWalker>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := TWalker.Create(FMap);
end;

function TMapView<T, TMap, TWalker>.GetPtrEnumerator: TEnumerator<PT>;
var
  Walker: TWalker;
begin
  Walker := TWalker.Create(FMap);
  Result := TAddressEnumerator<PT>.Create(Walker.FNext);
  TAddressEnumerator<PT>(Result).FOffset := Walker.FOffset;
  Walker.Free;
end;

function TMapPointers<PPair, TMap>.GetCount: SizeInt;
begin
  Result := FMap.Count;
end;

function TMapPointers<PPair, TMap>.GetEnumerator: TEnumerator<PPair>;
begin
  Result := TAddressEnumerator<PPair>.Create(FMap.Walk(True));
end;

function TMapPointers<PPair, TMap>.ToArray: TArray<PPair>;
var
  Next: TPlaceFunction;
  Cursor, I: PtrInt;
begin
  Result := nil;
  SetLength(Result, Count);
  Next := FMap.Walk(True);
  Cursor := 0;
  for I := 0 to High(Result) do
    Result[I] := Next(Cursor);
end;

destructor TCustomMap<TKey, TValue>.Destroy;
begin
  FKeys.Free;
  FValues.Free;
end;

class function TCustomMap<TKey, TValue>.ValueOffset: PtrInt;
begin
  Result := PtrInt(@PDictionaryPair(nil).Value);
end;

function TCustomMap<TKey, TValue>.GetEnumerator: TPairEnumerator;
begin
  Result := TPairEnumerator.Create(Self);
end;

function TCustomMap<TKey, TValue>.DoGetEnumerator: TEnumerator<TDictionaryPair>;
begin
  Result := GetEnumerator;
end;

function TCustomMap<TKey, TValue>.GetPtrEnumerator: TEnumerator<PT>;
begin
  Result := TAddressEnumerator<PT>.Create(Walk(True));
end;

function TCustomMap<TKey, TValue>.GetPtr: PPointersCollection;
begin
  FPointers.FMap := Self;
  Result := @FPointers;
end;

{ A pair starts with its key. }
function TCustomMap<TKey, TValue>.GetKeys: TKeyCollection;
begin
  if FKeys = nil then
    FKeys := TKeyCollection.Create(Self);
  Result := TKeyCollection(FKeys);
end;

function TCustomMap<TKey, TValue>.GetValues: TValueCollection;
begin
  if FValues = nil then
    FValues := TValueCollection.Create(Self);
  Result := TValueCollection(FValues);
end;

procedure TCustomMap<TKey, TValue>.KeyNotify(constref AKey: TKey;
  ACollectionNotification: TCollectionNotification);
begin
  if Assigned(FOnKeyNotify) then
    FOnKeyNotify(Self, AKey, ACollectionNotification);
end;

procedure TCustomMap<TKey, TValue>.ValueNotify(constref AValue: TValue;
  ACollectionNotification: TCollectionNotification);
begin
  if Assigned(FOnValueNotify) then
    FOnValueNotify(Self, AValue, ACollectionNotification);
end;

procedure TCustomMap<TKey, TValue>.PairNotify(constref APair: TDictionaryPair;
  ACollectionNotification: TCollectionNotification);
begin
  KeyNotify(APair.Key, ACollectionNotification);
  ValueNotify(APair.Value, ACollectionNotification);
end;

procedure TCustomMap<TKey, TValue>.SetValue(var AValue: TValue; constref ANewValue: TValue);
var
  Old: TValue;
begin
  Old := AValue;
  AValue := ANewValue;
  ValueNotify(Old, cnRemoved);
  ValueNotify(ANewValue, cnAdded);
end;
