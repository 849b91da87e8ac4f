{ Hash tables with a list of nodes in each slot. }

{ Robert Sedgewick's hash. }
function RSHash(const S: string; const TableSize: LongWord): LongWord;
var
  Factor: LongWord;
  C: Char;
begin
  Factor := 63689;
  Result := 0;
  for C in S do
  begin
    Result := Result * Factor + Ord(C);
    Factor := Factor * 378551;
  end;
  Result := (Result and $7FFFFFFF) mod TableSize;
end;

constructor THTCustomNode.CreateWith(const AString: string);
begin
  FKey := AString;
end;

function THTCustomNode.HasKey(const AKey: string): Boolean;
begin
  Result := FKey = AKey;
end;

destructor THTOwnedObjectNode.Destroy;
begin
  FData.Free;
end;

constructor TFPCustomHashTable.Create;
begin
  CreateWith(196613, @RSHash);
end;

constructor TFPCustomHashTable.CreateWith(AHashTableSize: LongWord; AHashFunc: THashFunction);
begin
  FHashTable := TFPObjectList.Create;
  FHashFunction := AHashFunc;
  HashTableSize := AHashTableSize;
end;

destructor TFPCustomHashTable.Destroy;
begin
  FHashTable.Free;
end;

function TFPCustomHashTable.GetHashTableSize: LongWord;
begin
  Result := FHashTable.Count;
end;

function TFPCustomHashTable.GetDensity: LongWord;
begin
  Result := HashTableSize - VoidSlots;
end;

function TFPCustomHashTable.GetNumberOfCollisions: LongWord;
begin
  Result := Count - Density;
end;

function TFPCustomHashTable.GetVoidSlots: LongWord;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to FHashTable.Count - 1 do
    Inc(Result, Ord(Chain(I) = nil));
end;

function TFPCustomHashTable.GetLoadFactor: Double;
begin
  Result := Count / HashTableSize;
end;

function TFPCustomHashTable.GetAVGChainLen: Double;
begin
  Result := Count / Density;
end;

function TFPCustomHashTable.GetMaxChainLength: LongWord;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to FHashTable.Count - 1 do
    if ChainLength(I) > Result then
      Result := ChainLength(I);
end;

{ Rounds up to a prime that lies far from any power of two. }
procedure TFPCustomHashTable.SetHashTableSize(const Value: LongWord);
const
  Primes: array[0..21] of LongWord = (53, 97, 193, 389, 769, 1543, 3079, 6151, 12289, 24593, 49157,
    98317, 196613, 393241, 786433, 1572869, 3145739, 6291469, 12582917, 25165843, 50331653,
    100663319);
var
  Size: LongWord;
begin
  for Size in Primes do
    if Size >= Value then
      Break;
  if Size <> HashTableSize then
    ChangeTableSize(Size);
end;

procedure TFPCustomHashTable.SetHashFunction(AHashFunction: THashFunction);
begin
  if not IsEmpty then
    raise Exception.Create('Hash table not empty.');
  FHashFunction := AHashFunction;
end;

function TFPCustomHashTable.Slot(const AKey: string): LongWord;
begin
  Result := FHashFunction(AKey, FHashTable.Count);
end;

function TFPCustomHashTable.Nodes: TObjectDynArray;
var
  I, J, Found: Integer;
begin
  Result := nil;
  SetLength(Result, FCount);
  Found := 0;
  for I := 0 to FHashTable.Count - 1 do
    for J := 0 to Integer(ChainLength(I)) - 1 do
    begin
      Result[Found] := Chain(I)[J];
      Inc(Found);
    end;
end;

function TFPCustomHashTable.Chain(const Index: LongWord): TFPObjectList;
begin
  Result := TFPObjectList(FHashTable[Index]);
end;

function TFPCustomHashTable.ChainLength(const ChainIndex: LongWord): LongWord;
begin
  if Chain(ChainIndex) = nil then
    Result := 0
  else
    Result := Chain(ChainIndex).Count;
end;

function TFPCustomHashTable.FindChainForAdd(const AKey: string): TFPObjectList;
var
  Index: LongWord;
begin
  if Find(AKey) <> nil then
    raise EDuplicate.CreateFmt('An item with key %s already exists', [AKey]);
  Index := Slot(AKey);
  if Chain(Index) = nil then
    FHashTable[Index] := TFPObjectList.Create;
  Result := Chain(Index);
  Inc(FCount);
end;

function TFPCustomHashTable.NewNode(const AKey: string): THTCustomNode;
var
  Target: TFPObjectList;
begin
  Target := FindChainForAdd(AKey);
  Result := CreateNewNode(AKey);
  Target.Add(Result);
end;

procedure TFPCustomHashTable.AddNode(ANode: THTCustomNode);
begin
  FindChainForAdd(ANode.Key).Add(ANode);
end;

function TFPCustomHashTable.FindOrCreateNew(const AKey: string): THTCustomNode;
begin
  Result := Find(AKey);
  if Result = nil then
    Result := NewNode(AKey);
end;

procedure TFPCustomHashTable.ChangeTableSize(const ANewSize: LongWord);
var
  Moved: TObjectDynArray;
  Node: TObject;
  I: Integer;
begin
  Moved := Nodes;
  for I := 0 to FHashTable.Count - 1 do
    if Chain(I) <> nil then
      Chain(I).OwnsObjects := False;
  FHashTable.Clear;
  FHashTable.Count := ANewSize;
  FCount := 0;
  for Node in Moved do
    AddNode(THTCustomNode(Node));
end;

procedure TFPCustomHashTable.Clear;
var
  I: Integer;
begin
  for I := 0 to FHashTable.Count - 1 do
    FHashTable[I] := nil;
  FCount := 0;
end;

procedure TFPCustomHashTable.Delete(const AKey: string);
var
  Node: THTCustomNode;
begin
  Node := Find(AKey);
  if Node = nil then
    Exit;
  Dec(FCount);
  Chain(Slot(AKey)).Remove(Node);
end;

function TFPCustomHashTable.Find(const AKey: string): THTCustomNode;
var
  Candidates: TFPObjectList;
  I: Integer;
begin
  Candidates := Chain(Slot(AKey));
  if Candidates <> nil then
    for I := 0 to Candidates.Count - 1 do
      if THTCustomNode(Candidates[I]).FKey = AKey then
        Exit(THTCustomNode(Candidates[I]));
  Result := nil;
end;

function TFPCustomHashTable.IsEmpty: Boolean;
begin
  Result := FCount = 0;
end;

function TFPDataHashTable.CreateNewNode(const AKey: string): THTCustomNode;
begin
  Result := THTDataNode.CreateWith(AKey);
end;

function TFPDataHashTable.GetData(const Index: string): Pointer;
var
  Node: THTCustomNode;
begin
  Node := Find(Index);
  if Node = nil then
    Result := nil
  else
    Result := THTDataNode(Node).Data;
end;

procedure TFPDataHashTable.SetData(const Index: string; const AValue: Pointer);
begin
  THTDataNode(FindOrCreateNew(Index)).Data := AValue;
end;

procedure TFPDataHashTable.Add(const AKey: string; AItem: Pointer);
begin
  THTDataNode(NewNode(AKey)).Data := AItem;
end;

function TFPDataHashTable.ForEachCall(AMethod: TDataIteratorMethod): THTDataNode;
var
  Node: TObject;
  Proceed: Boolean;
begin
  Proceed := True;
  for Node in Nodes do
  begin
    AMethod(THTDataNode(Node).Data, THTDataNode(Node).Key, Proceed);
    if not Proceed then
      Exit(THTDataNode(Node));
  end;
  Result := nil;
end;

function TFPDataHashTable.Iterate(AMethod: TDataIteratorMethod): Pointer;
var
  Node: THTDataNode;
begin
  Node := ForEachCall(AMethod);
  if Node = nil then
    Result := nil
  else
    Result := Node.Data;
end;

function TFPDataHashTable.Iterate(AMethod: TDataIteratorCallBack): Pointer;
var
  Node: TObject;
  Proceed: Boolean;
begin
  Proceed := True;
  for Node in Nodes do
  begin
    AMethod(THTDataNode(Node).Data, THTDataNode(Node).Key, Proceed);
    if not Proceed then
      Exit(THTDataNode(Node).Data);
  end;
  Result := nil;
end;

function TFPStringHashTable.CreateNewNode(const AKey: string): THTCustomNode;
begin
  Result := THTStringNode.CreateWith(AKey);
end;

function TFPStringHashTable.GetData(const Index: string): string;
var
  Node: THTCustomNode;
begin
  Node := Find(Index);
  if Node = nil then
    Result := ''
  else
    Result := THTStringNode(Node).Data;
end;

procedure TFPStringHashTable.SetData(const Index: string; const AValue: string);
begin
  THTStringNode(FindOrCreateNew(Index)).Data := AValue;
end;

procedure TFPStringHashTable.Add(const AKey: string; const AItem: string);
begin
  THTStringNode(NewNode(AKey)).Data := AItem;
end;

function TFPStringHashTable.ForEachCall(AMethod: TStringIteratorMethod): THTStringNode;
var
  Node: TObject;
  Proceed: Boolean;
begin
  Proceed := True;
  for Node in Nodes do
  begin
    AMethod(THTStringNode(Node).Data, THTStringNode(Node).Key, Proceed);
    if not Proceed then
      Exit(THTStringNode(Node));
  end;
  Result := nil;
end;

function TFPStringHashTable.Iterate(AMethod: TStringIteratorMethod): string;
var
  Node: THTStringNode;
begin
  Node := ForEachCall(AMethod);
  if Node = nil then
    Result := ''
  else
    Result := Node.Data;
end;

function TFPStringHashTable.Iterate(AMethod: TStringIteratorCallBack): string;
var
  Node: TObject;
  Proceed: Boolean;
begin
  Proceed := True;
  for Node in Nodes do
  begin
    AMethod(THTStringNode(Node).Data, THTStringNode(Node).Key, Proceed);
    if not Proceed then
      Exit(THTStringNode(Node).Data);
  end;
  Result := '';
end;

constructor TFPObjectHashTable.Create(AOwnsObjects: Boolean);
begin
  inherited Create;
  FOwnsObjects := AOwnsObjects;
end;

constructor TFPObjectHashTable.CreateWith(AHashTableSize: LongWord; AHashFunc: THashFunction;
  AOwnsObjects: Boolean);
begin
  inherited CreateWith(AHashTableSize, AHashFunc);
  FOwnsObjects := AOwnsObjects;
end;

function TFPObjectHashTable.CreateNewNode(const AKey: string): THTCustomNode;
begin
  if FOwnsObjects then
    Result := THTOwnedObjectNode.CreateWith(AKey)
  else
    Result := THTObjectNode.CreateWith(AKey);
end;

function TFPObjectHashTable.GetData(const Index: string): TObject;
var
  Node: THTCustomNode;
begin
  Node := Find(Index);
  if Node = nil then
    Result := nil
  else
    Result := THTObjectNode(Node).Data;
end;

procedure TFPObjectHashTable.SetData(const Index: string; AValue: TObject);
begin
  THTObjectNode(FindOrCreateNew(Index)).Data := AValue;
end;

procedure TFPObjectHashTable.Add(const AKey: string; AItem: TObject);
begin
  THTObjectNode(NewNode(AKey)).Data := AItem;
end;

function TFPObjectHashTable.ForEachCall(AMethod: TObjectIteratorMethod): THTObjectNode;
var
  Node: TObject;
  Proceed: Boolean;
begin
  Proceed := True;
  for Node in Nodes do
  begin
    AMethod(THTObjectNode(Node).Data, THTObjectNode(Node).Key, Proceed);
    if not Proceed then
      Exit(THTObjectNode(Node));
  end;
  Result := nil;
end;

function TFPObjectHashTable.Iterate(AMethod: TObjectIteratorMethod): TObject;
var
  Node: THTObjectNode;
begin
  Node := ForEachCall(AMethod);
  if Node = nil then
    Result := nil
  else
    Result := Node.Data;
end;

function TFPObjectHashTable.Iterate(AMethod: TObjectIteratorCallBack): TObject;
var
  Node: TObject;
  Proceed: Boolean;
begin
  Proceed := True;
  for Node in Nodes do
  begin
    AMethod(THTObjectNode(Node).Data, THTObjectNode(Node).Key, Proceed);
    if not Proceed then
      Exit(THTObjectNode(Node).Data);
  end;
  Result := nil;
end;
