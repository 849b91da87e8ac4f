{ The hash table. }

constructor TCustomDictionary<TKey, TValue, THashFactory>.Create;
begin
  Create(0);
end;

constructor TCustomDictionary<TKey, TValue, THashFactory>.Create(ACapacity: SizeInt);
begin
  Create(ACapacity, IEqualityComparer<TKey>(nil));
end;

constructor TCustomDictionary<TKey, TValue, THashFactory>.Create(ACapacity: SizeInt;
  const AComparer: IEqualityComparer<TKey>);
begin
  FComparer := AComparer;
  SetCapacity(ACapacity);
end;

constructor TCustomDictionary<TKey, TValue, THashFactory>.Create(
  const AComparer: IEqualityComparer<TKey>);
begin
  Create(0, AComparer);
end;

constructor TCustomDictionary<TKey, TValue, THashFactory>.Create(
  ACollection: TEnumerable<TDictionaryPair>);
begin
  Create(ACollection, IEqualityComparer<TKey>(nil));
end;

constructor TCustomDictionary<TKey, TValue, THashFactory>.Create(
  ACollection: TEnumerable<TDictionaryPair>;
  const AComparer: IEqualityComparer<TKey>);
var
  Pair: TDictionaryPair;
begin
  Create(0, AComparer);
  for Pair in ACollection do
    Add(Pair);
end;

destructor TCustomDictionary<TKey, TValue, THashFactory>.Destroy;
begin
  Clear;
  inherited;
end;

function TCustomDictionary<TKey, TValue, THashFactory>.GetComparer: IEqualityComparer<TKey>;
begin
  Result := FComparer;
  if Result = nil then
    Result := TEqualityComparer<TKey>.Default;
end;

function TCustomDictionary<TKey, TValue, THashFactory>.HashOf(constref AKey: TKey): UInt32;
begin
  if FComparer = nil then
    Result := TDefaults<TKey>.Hash(AKey)
  else
    Result := HashNumber(FComparer.GetHashCode(AKey));
end;

function TCustomDictionary<TKey, TValue, THashFactory>.IndexOf(constref AKey: TKey;
  Hash: UInt32): SizeInt;
begin
  if FCount = 0 then
    Exit(-1);
  Result := FChains[Hash and High(FChains)] - 1;
  while Result >= 0 do
  begin
    if FEntries[Result].Hash = Hash then
      if FComparer = nil then
      begin
        if TDefaults<TKey>.Same(FEntries[Result].Pair.Key, AKey) then
          Exit;
      end
      else if FComparer.Equals(FEntries[Result].Pair.Key, AKey) then
        Exit;
    Result := FEntries[Result].Next - 1;
  end;
end;

function TCustomDictionary<TKey, TValue, THashFactory>.FindBucketIndex(
  constref AKey: TKey): SizeInt;
begin
  Result := IndexOf(AKey, HashOf(AKey));
end;

function TCustomDictionary<TKey, TValue, THashFactory>.Existing(constref AKey: TKey;
  Message: PString): SizeInt;
begin
  Result := FindBucketIndex(AKey);
  if Result < 0 then
    ListError(Message^);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.LinkTo(Index: SizeInt): PInteger;
begin
  Result := @FChains[FEntries[Index].Hash and High(FChains)];
  while Result^ <> Index + 1 do
    Result := @FEntries[Result^ - 1].Next;
end;

{ The key and the value may lie in the table, so a full one lives on until they are copied. }
procedure TCustomDictionary<TKey, TValue, THashFactory>.Append(constref AKey: TKey;
  constref AValue: TValue;
  Hash: UInt32);
var
  Former: array of TDictionaryEntry<TKey, TValue>;
  Head: PInteger;
begin
  if FCount = Length(FEntries) then
  begin
    Former := FEntries;
    Resize(GrownCapacity(FCount));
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

function TCustomDictionary<TKey, TValue, THashFactory>.DoRemove(AIndex: SizeInt;
  ACollectionNotification: TCollectionNotification): TValue;
var
  Key: TKey;
begin
  Key := FEntries[AIndex].Pair.Key;
  Result := FEntries[AIndex].Pair.Value;
  LinkTo(AIndex)^ := FEntries[AIndex].Next;
  Dec(FCount);
  FGap := AIndex;
  if AIndex < FCount then
  begin
    LinkTo(FCount)^ := AIndex + 1;
    FEntries[AIndex] := FEntries[FCount];
  end;
  FEntries[FCount].Pair := Default(TDictionaryPair);
  KeyNotify(Key, ACollectionNotification);
  ValueNotify(Result, ACollectionNotification);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.GetItem(const AKey: TKey): TValue;
begin
  Result := FEntries[Existing(AKey, @SDictionaryKeyDoesNotExist)].Pair.Value;
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.SetItem(const AKey: TKey;
  const AValue: TValue);
begin
  SetValue(FEntries[Existing(AKey, @SItemNotFound)].Pair.Value, AValue);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.GetCapacity: SizeInt;
begin
  Result := Length(FEntries);
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.SetCapacity(ACapacity: SizeInt);
begin
  Resize(ACapacity);
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.SetMaxLoadFactor(AValue: Single);
begin
  if (AValue <= 0) or (AValue > 1) then
    OutOfRange;
  FMaxLoadFactor := AValue;
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.Resize(ACapacity: SizeInt);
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

function TCustomDictionary<TKey, TValue, THashFactory>.GetLoadFactor: Single;
begin
  if FCount = 0 then
    Result := 0
  else
    Result := FCount / Length(FChains);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.Walk(ALowToHigh: Boolean): TPlaceFunction;
begin
  Result := @NextPlace;
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.GetMemoryLayout(
  const AReport: TOnGetMemoryLayoutKeyPosition);
var
  I: SizeInt;
begin
  for I := 0 to FCount - 1 do
    AReport(Self, I);
end;

{ The cursor's upper half keeps the count, so that a loop may remove the pair that it is at. }
function TCustomDictionary<TKey, TValue, THashFactory>.NextPlace(var Cursor: PtrInt): Pointer;
var
  Index: SizeInt;
begin
  Index := Lo(Cursor);
  if (FCount < Hi(Cursor)) and (FGap = Index - 1) then
    Index := FGap;
  if Index >= FCount then
    Exit(nil);
  Result := @FEntries[Index].Pair;
  Cursor := FCount shl 32 + Index + 1;
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.Add(constref APair: TDictionaryPair);
begin
  Add(APair.Key, APair.Value);
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.Add(constref AKey: TKey;
  constref AValue: TValue);
begin
  DoAdd(AKey, AValue);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.DoAdd(constref AKey: TKey;
  constref AValue: TValue): SizeInt;
begin
  Result := FCount;
  if not TryAdd(AKey, AValue) then
    ListError(SDuplicatesNotAllowed);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.TryAdd(constref AKey: TKey;
  constref AValue: TValue): Boolean;
var
  Hash: UInt32;
begin
  Hash := HashOf(AKey);
  Result := IndexOf(AKey, Hash) < 0;
  if Result then
    Append(AKey, AValue, Hash);
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.AddOrSetValue(constref AKey: TKey;
  constref AValue: TValue);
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

procedure TCustomDictionary<TKey, TValue, THashFactory>.Remove(constref AKey: TKey);
var
  Index: SizeInt;
begin
  Index := FindBucketIndex(AKey);
  if Index >= 0 then
    DoRemove(Index, cnRemoved);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.ExtractPair(
  constref AKey: TKey): TDictionaryPair;
var
  Index: SizeInt;
begin
  Index := FindBucketIndex(AKey);
  if Index < 0 then
    Exit(Default(TDictionaryPair));
  Result.Key := FEntries[Index].Pair.Key;
  Result.Value := DoRemove(Index, cnExtracted);
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.Clear;
var
  Gone: array of TDictionaryEntry<TKey, TValue>;
  I, Last: SizeInt;
begin
  Gone := FEntries;
  Last := FCount - 1;
  FCount := 0;
  Resize(0);
  for I := 0 to Last do
    PairNotify(Gone[I].Pair, cnRemoved);
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.TrimExcess;
begin
  SetCapacity(FCount);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.TryGetValue(constref AKey: TKey;
  out AValue: TValue): Boolean;
var
  Index: SizeInt;
begin
  Index := FindBucketIndex(AKey);
  Result := Index >= 0;
  if Result then
    AValue := FEntries[Index].Pair.Value
  else
    AValue := Default(TValue);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.ContainsKey(constref AKey: TKey): Boolean;
begin
  Result := FindBucketIndex(AKey) >= 0;
end;

function TCustomDictionary<TKey, TValue, THashFactory>.ContainsValue(
  constref AValue: TValue): Boolean;
begin
  Result := ContainsValue(AValue, TEqualityComparer<TValue>.Default);
end;

function TCustomDictionary<TKey, TValue, THashFactory>.ContainsValue(constref AValue: TValue;
  const AComparer: IEqualityComparer<TValue>): Boolean;
var
  I: SizeInt;
begin
  for I := 0 to FCount - 1 do
    if AComparer.Equals(FEntries[I].Pair.Value, AValue) then
      Exit(True);
  Result := False;
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.KeyNotify(constref AKey: TKey;
  ACollectionNotification: TCollectionNotification);
begin
  inherited;
  if (doOwnsKeys in FOwnerships) and (ACollectionNotification = cnRemoved) then
    PObject(@AKey)^.Free;
end;

procedure TCustomDictionary<TKey, TValue, THashFactory>.ValueNotify(constref AValue: TValue;
  ACollectionNotification: TCollectionNotification);
begin
  inherited;
  if (doOwnsValues in FOwnerships) and (ACollectionNotification = cnRemoved) then
    PObject(@AValue)^.Free;
end;

constructor TOpenAddressing<TKey, TValue, TFactory, TProbes>.Create(ACapacity: SizeInt;
  const AComparer: IEqualityComparer<TKey>);
begin
  inherited;
  FMaxLoadFactor := TProbes.DEFAULT_LOAD_FACTOR;
end;

procedure TOpenAddressingTombstones<TKey, TValue, TFactory, TProbes>.ClearTombstones;
begin
end;

constructor TDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TSettings>.Create(
  ACapacity: SizeInt; const AComparer: IEqualityComparer<TKey>);
begin
  inherited;
  FMaxLoadFactor := TSettings.MAX_LOAD_FACTOR;
end;

constructor TDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TSettings>.Create(
  ACapacity: SizeInt; const AComparer: IExtendedEqualityComparer<TKey>);
begin
  Create(ACapacity, IEqualityComparer<TKey>(AComparer));
end;

constructor TObjectOpenAddressingLP<TKey, TValue, TFactory, TProbes>.Create(
  AOwnerships: TDictionaryOwnerships; ACapacity: SizeInt; const AComparer: IEqualityComparer<TKey>);
begin
  inherited Create(ACapacity, AComparer);
  FOwnerships := AOwnerships;
end;

constructor TObjectOpenAddressingLP<TKey, TValue, TFactory, TProbes>.Create(
  AOwnerships: TDictionaryOwnerships; const AComparer: IEqualityComparer<TKey>);
begin
  Create(AOwnerships, 0, AComparer);
end;

constructor TObjectDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TSettings>.Create(
  AOwnerships: TDictionaryOwnerships; ACapacity: SizeInt; const AComparer: IEqualityComparer<TKey>);
begin
  inherited Create(ACapacity, AComparer);
  FOwnerships := AOwnerships;
end;

constructor TObjectDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TSettings>.Create(
  AOwnerships: TDictionaryOwnerships; const AComparer: IEqualityComparer<TKey>);
begin
  Create(AOwnerships, 0, AComparer);
end;
