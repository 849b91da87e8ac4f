{ What all maps share, and the hash table. }

procedure MissingKey;
begin
  raise EListError.Create('Dictionary key does not exist');
end;

class function TPair<TKey, TValue>.Create(AKey: TKey; AValue: TValue): TPair<TKey, TValue>;
begin
  Result.Key := AKey;
  Result.Value := AValue;
end;

constructor TMapView<T>.Create(Next: TPlaceFunction; var ACount: SizeInt);
begin
  FNext := Next;
  FCount := @ACount;
end;

function TMapView<T>.GetCount: SizeInt;
begin
  Result := FCount^;
end;

function TMapView<T>.NextPlace(var Cursor: PtrInt): Pointer;
begin
  Result := FNext(Cursor);
end;

destructor TCustomMap<TKey, TValue>.Destroy;
begin
  FKeys.Free;
  FValues.Free;
end;

function TCustomMap<TKey, TValue>.NextValue(var Cursor: PtrInt): Pointer;
begin
  Result := NextPlace(Cursor);
  if Result <> nil then
    Result := @PDictionaryPair(Result).Value;
end;

{ A pair starts with its key. }
function TCustomMap<TKey, TValue>.GetKeys: TKeyCollection;
begin
  if FKeys = nil then
    FKeys := TKeyCollection.Create(NextPlace, FCount);
  Result := FKeys;
end;

function TCustomMap<TKey, TValue>.GetValues: TValueCollection;
begin
  if FValues = nil then
    FValues := TValueCollection.Create(NextValue, FCount);
  Result := FValues;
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

constructor TDictionary<TKey, TValue>.Create;
begin
  Create(0, nil);
end;

constructor TDictionary<TKey, TValue>.Create(ACapacity: SizeInt);
begin
  Create(ACapacity, nil);
end;

constructor TDictionary<TKey, TValue>.Create(ACapacity: SizeInt;
  const AComparer: IEqualityComparer<TKey>);
begin
  FEqualityComparer := AComparer;
  FMaxLoadFactor := 0.75;
  SetCapacity(ACapacity);
end;

constructor TDictionary<TKey, TValue>.Create(const AComparer: IEqualityComparer<TKey>);
begin
  Create(0, AComparer);
end;

constructor TDictionary<TKey, TValue>.Create(ACollection: TEnumerable<TDictionaryPair>;
  const AComparer: IEqualityComparer<TKey>);
var
  Pair: TDictionaryPair;
begin
  Create(0, AComparer);
  for Pair in ACollection do
    Add(Pair);
end;

destructor TDictionary<TKey, TValue>.Destroy;
begin
  Clear;
  inherited;
end;

function TDictionary<TKey, TValue>.HashOf(constref AKey: TKey): UInt32;
begin
  if FEqualityComparer = nil then
    Result := TDefaults<TKey>.Hash(AKey)
  else
    Result := HashNumber(FEqualityComparer.GetHashCode(AKey));
end;

function TDictionary<TKey, TValue>.IndexOf(constref AKey: TKey; Hash: UInt32): SizeInt;
begin
  if FCount = 0 then
    Exit(-1);
  Result := FChains[Hash and High(FChains)] - 1;
  while Result >= 0 do
  begin
    if FEntries[Result].Hash = Hash then
      if FEqualityComparer = nil then
      begin
        if TDefaults<TKey>.Same(FEntries[Result].Pair.Key, AKey) then
          Exit;
      end
      else if FEqualityComparer.Equals(FEntries[Result].Pair.Key, AKey) then
        Exit;
    Result := FEntries[Result].Next - 1;
  end;
end;

function TDictionary<TKey, TValue>.Existing(constref AKey: TKey): SizeInt;
begin
  Result := IndexOf(AKey, HashOf(AKey));
  if Result < 0 then
    MissingKey;
end;

function TDictionary<TKey, TValue>.LinkTo(Index: SizeInt): PInteger;
begin
  Result := @FChains[FEntries[Index].Hash and High(FChains)];
  while Result^ <> Index + 1 do
    Result := @FEntries[Result^ - 1].Next;
end;

{ The key and the value may lie in the table, so a full one lives on until they are copied. }
procedure TDictionary<TKey, TValue>.Append(constref AKey: TKey; constref AValue: TValue;
  Hash: UInt32);
var
  Former: array of TDictionaryEntry<TKey, TValue>;
  Head: PInteger;
begin
  if FCount = Length(FEntries) then
  begin
    Former := FEntries;
    SetCapacity(GrownCapacity(FCount));
  end;
  Head := @FChains[Hash and High(FChains)];
  FEntries[FCount].Pair.Key := AKey;
  FEntries[FCount].Pair.Value := AValue;
  FEntries[FCount].Hash := Hash;
  FEntries[FCount].Next := Head^;
  Inc(FCount);
  Head^ := FCount;
  KeyNotify(AKey, cnAdded);
  ValueNotify(AValue, cnAdded);
end;

function TDictionary<TKey, TValue>.DoRemove(Index: SizeInt;
  Action: TCollectionNotification): TDictionaryPair;
begin
  Result := FEntries[Index].Pair;
  LinkTo(Index)^ := FEntries[Index].Next;
  Dec(FCount);
  if Index < FCount then
  begin
    LinkTo(FCount)^ := Index + 1;
    FEntries[Index] := FEntries[FCount];
  end;
  FEntries[FCount].Pair := Default(TDictionaryPair);
  PairNotify(Result, Action);
end;

function TDictionary<TKey, TValue>.GetItem(const AKey: TKey): TValue;
begin
  Result := FEntries[Existing(AKey)].Pair.Value;
end;

procedure TDictionary<TKey, TValue>.SetItem(const AKey: TKey; const AValue: TValue);
begin
  SetValue(FEntries[Existing(AKey)].Pair.Value, AValue);
end;

function TDictionary<TKey, TValue>.GetCapacity: SizeInt;
begin
  Result := Length(FEntries);
end;

procedure TDictionary<TKey, TValue>.SetCapacity(ACapacity: SizeInt);
var
  I: SizeInt;
  Head: PInteger;
begin
  if (ACapacity < FCount) or (ACapacity > MaxInt) then
    OutOfRange;
  SetLength(FEntries, ACapacity);
  FChains := nil;
  if ACapacity > 0 then
    SetLength(FChains, SizeInt(2) shl BsrQWord(2 * ACapacity - 1));
  for I := 0 to FCount - 1 do
  begin
    Head := @FChains[FEntries[I].Hash and High(FChains)];
    FEntries[I].Next := Head^;
    Head^ := I + 1;
  end;
end;

function TDictionary<TKey, TValue>.GetLoadFactor: Single;
begin
  if FCount = 0 then
    Result := 0
  else
    Result := FCount / Length(FChains);
end;

function TDictionary<TKey, TValue>.NextPlace(var Cursor: PtrInt): Pointer;
begin
  if Cursor >= FCount then
    Exit(nil);
  Result := @FEntries[Cursor].Pair;
  Inc(Cursor);
end;

procedure TDictionary<TKey, TValue>.Add(constref APair: TDictionaryPair);
begin
  Add(APair.Key, APair.Value);
end;

procedure TDictionary<TKey, TValue>.Add(constref AKey: TKey; constref AValue: TValue);
begin
  if not TryAdd(AKey, AValue) then
    RefuseDuplicate;
end;

function TDictionary<TKey, TValue>.TryAdd(constref AKey: TKey; constref AValue: TValue): Boolean;
var
  Hash: UInt32;
begin
  Hash := HashOf(AKey);
  Result := IndexOf(AKey, Hash) < 0;
  if Result then
    Append(AKey, AValue, Hash);
end;

procedure TDictionary<TKey, TValue>.AddOrSetValue(constref AKey: TKey; constref AValue: TValue);
var
  Hash: UInt32;
  Index: SizeInt;
begin
  Hash := HashOf(AKey);
  Index := IndexOf(AKey, Hash);
  if Index < 0 then
    Append(AKey, AValue, Hash)
  else
    SetValue(FEntries[Index].Pair.Value, AValue);
end;

procedure TDictionary<TKey, TValue>.Remove(constref AKey: TKey);
var
  Index: SizeInt;
begin
  Index := IndexOf(AKey, HashOf(AKey));
  if Index >= 0 then
    DoRemove(Index, cnRemoved);
end;

function TDictionary<TKey, TValue>.ExtractPair(constref AKey: TKey): TDictionaryPair;
var
  Index: SizeInt;
begin
  Index := IndexOf(AKey, HashOf(AKey));
  if Index < 0 then
    Result := Default(TDictionaryPair)
  else
    Result := DoRemove(Index, cnExtracted);
end;

procedure TDictionary<TKey, TValue>.Clear;
var
  Gone: array of TDictionaryEntry<TKey, TValue>;
  I, Last: SizeInt;
begin
  Gone := FEntries;
  Last := FCount - 1;
  FCount := 0;
  SetCapacity(0);
  for I := 0 to Last do
    PairNotify(Gone[I].Pair, cnRemoved);
end;

procedure TDictionary<TKey, TValue>.TrimExcess;
begin
  SetCapacity(FCount);
end;

function TDictionary<TKey, TValue>.TryGetValue(constref AKey: TKey; out AValue: TValue): Boolean;
var
  Index: SizeInt;
begin
  Index := IndexOf(AKey, HashOf(AKey));
  Result := Index >= 0;
  if Result then
    AValue := FEntries[Index].Pair.Value
  else
    AValue := Default(TValue);
end;

function TDictionary<TKey, TValue>.ContainsKey(constref AKey: TKey): Boolean;
begin
  Result := IndexOf(AKey, HashOf(AKey)) >= 0;
end;

function TDictionary<TKey, TValue>.ContainsValue(constref AValue: TValue;
  const AComparer: IEqualityComparer<TValue>): Boolean;
var
  I: SizeInt;
begin
  for I := 0 to FCount - 1 do
    if (AComparer = nil) and TDefaults<TValue>.Same(FEntries[I].Pair.Value, AValue) or
      (AComparer <> nil) and AComparer.Equals(FEntries[I].Pair.Value, AValue) then
      Exit(True);
  Result := False;
end;

constructor TObjectDictionary<TKey, TValue>.Create(AOwnerships: TDictionaryOwnerships;
  ACapacity: SizeInt; const AComparer: IEqualityComparer<TKey>);
begin
  inherited Create(ACapacity, AComparer);
  FOwnerships := AOwnerships;
end;

constructor TObjectDictionary<TKey, TValue>.Create(AOwnerships: TDictionaryOwnerships;
  const AComparer: IEqualityComparer<TKey>);
begin
  Create(AOwnerships, 0, AComparer);
end;

procedure TObjectDictionary<TKey, TValue>.KeyNotify(constref AKey: TKey;
  ACollectionNotification: TCollectionNotification);
begin
  inherited;
  if (doOwnsKeys in FOwnerships) and (ACollectionNotification = cnRemoved) then
    PObject(@AKey)^.Free;
end;

procedure TObjectDictionary<TKey, TValue>.ValueNotify(constref AValue: TValue;
  ACollectionNotification: TCollectionNotification);
begin
  inherited;
  if (doOwnsValues in FOwnerships) and (ACollectionNotification = cnRemoved) then
    PObject(@AValue)^.Free;
end;
