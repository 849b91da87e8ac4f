{ Queues and stacks. }

constructor TQueue<T>.Create(ACollection: TEnumerable<T>);
var
  Item: T;
begin
  for Item in ACollection do
    Enqueue(Item);
end;

destructor TQueue<T>.Destroy;
begin
  Clear;
end;

procedure TQueue<T>.Clear;
begin
  while FLength > 0 do
    Dequeue;
  SetCapacity(0);
end;

procedure TQueue<T>.TrimExcess;
begin
  SetCapacity(FLength);
end;

function TQueue<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := GetEnumerator;
end;

function TQueue<T>.GetPtrEnumerator: TEnumerator<PT>;
begin
  Result := TAddressEnumerator<PT>.Create(@NextPlace);
end;

function TQueue<T>.ToArray: TArray<T>;
begin
  Result := ToArrayImpl(FLength);
end;

function TQueueEnumerator<T>.GetCurrent: T;
begin
  Result := FList.FItems[TQueue<T>(FList).Place(FIndex)];
end;

function TQueue<T>.Place(AIndex: SizeInt): SizeInt;
begin
  Result := FLow + AIndex;
  if Result >= Length(FItems) then
    Dec(Result, Length(FItems));
end;

function TQueue<T>.NextPlace(var Cursor: PtrInt): Pointer;
begin
  if Cursor >= FLength then
    Exit(nil);
  Result := @FItems[Place(Cursor)];
  Inc(Cursor);
end;

procedure TQueue<T>.SetCapacity(AValue: SizeInt);
var
  Moved: TArray<T>;
  I: SizeInt;
begin
  if AValue < FLength then
    OutOfRange;
  Moved := nil;
  SetLength(Moved, AValue);
  for I := 0 to FLength - 1 do
    Moved[I] := FItems[Place(I)];
  FItems := Moved;
  FLow := 0;
end;

function TQueue<T>.DoRemove(AIndex: SizeInt; ACollectionNotification: TCollectionNotification): T;
begin
  Result := Peek;
  FItems[FLow] := Default(T);
  FLow := Place(1);
  Dec(FLength);
  Notify(Result, ACollectionNotification);
end;

function TQueue<T>.GetEnumerator: TEnumerator;
begin
  Result := TEnumerator.Create(Self);
end;

function TQueue<T>.PrepareAddingItem: SizeInt;
begin
  if FLength = Length(FItems) then
    SetCapacity(GrownCapacity(FLength));
  Result := Place(FLength);
  Inc(FLength);
end;

procedure TQueue<T>.Enqueue(constref AValue: T);
begin
  Append(AValue);
end;

function TQueue<T>.Dequeue: T;
begin
  Result := DoRemove(0, cnRemoved);
end;

function TQueue<T>.Extract: T;
begin
  Result := DoRemove(0, cnExtracted);
end;

function TQueue<T>.Peek: T;
begin
  CheckIndex(0);
  Result := FItems[FLow];
end;

constructor TStack<T>.Create(ACollection: TEnumerable<T>);
var
  Item: T;
begin
  for Item in ACollection do
    Push(Item);
end;

destructor TStack<T>.Destroy;
begin
  Clear;
end;

procedure TStack<T>.Clear;
begin
  while FLength > 0 do
    Pop;
  SetCapacity(0);
end;

procedure TStack<T>.TrimExcess;
begin
  SetCapacity(FLength);
end;

function TStack<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := GetEnumerator;
end;

procedure TStack<T>.SetCapacity(AValue: SizeInt);
begin
  if AValue < FLength then
    AValue := FLength;
  SetLength(FItems, AValue);
end;

function TStack<T>.GetEnumerator: TListEnumerator<T>;
begin
  Result := TListEnumerator<T>.Create(Self);
end;

procedure TStack<T>.Push(constref AValue: T);
begin
  Append(AValue);
end;

function TStack<T>.Pop: T;
begin
  Result := DoRemove(FLength - 1, cnRemoved);
end;

function TStack<T>.Peek: T;
begin
  CheckIndex(0);
  Result := FItems[FLength - 1];
end;

function TStack<T>.Extract: T;
begin
  Result := DoRemove(FLength - 1, cnExtracted);
end;

constructor TObjectQueue<T>.Create(AOwnsObjects: Boolean);
begin
  inherited Create;
  FOwnsObjects := AOwnsObjects;
end;

constructor TObjectQueue<T>.Create(ACollection: TEnumerable<T>; AOwnsObjects: Boolean);
begin
  inherited Create(ACollection);
  FOwnsObjects := AOwnsObjects;
end;

procedure TObjectQueue<T>.Notify(constref AValue: T;
  ACollectionNotification: TCollectionNotification);
begin
  inherited;
  if FOwnsObjects and (ACollectionNotification = cnRemoved) then
    TObject(AValue).Free;
end;

constructor TObjectStack<T>.Create(AOwnsObjects: Boolean);
begin
  inherited Create;
  FOwnsObjects := AOwnsObjects;
end;

constructor TObjectStack<T>.Create(ACollection: TEnumerable<T>; AOwnsObjects: Boolean);
begin
  inherited Create(ACollection);
  FOwnsObjects := AOwnsObjects;
end;

procedure TObjectStack<T>.Notify(constref AValue: T;
  ACollectionNotification: TCollectionNotification);
begin
  inherited;
  if FOwnsObjects and (ACollectionNotification = cnRemoved) then
    TObject(AValue).Free;
end;
