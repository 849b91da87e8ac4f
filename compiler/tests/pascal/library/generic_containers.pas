// The rest of Generics.Collections: events, descendants, every kind of map, and the trees' reports.
program GenericContainers;
{$mode delphi}
uses SysUtils, Classes, Generics.Defaults, Generics.MemoryExpanders, Generics.Collections;

type
  TNumbers = TList<Integer>;
  TNames = TAVLTreeMap<Integer, string>;
  TEntry = TPair<Integer, string>;
  TLinear = TOpenAddressingLP<Integer, Integer, TSdbmHashFactory>;
  TWithGraves = TOpenAddressingLPT<Integer, Integer>;
  TQuadratic = TOpenAddressingQP<Integer, Integer>;
  TDoubled = TOpenAddressingDH<Integer, Integer>;
  TCuckoo = TFastHashMap<Integer, Integer>;

  TWatcher = class
    class procedure Item(Sender: TObject; constref Value: Integer; Action: TCollectionNotification);
    class procedure Text(Sender: TObject; constref Value: string; Action: TCollectionNotification);
    class procedure Node(Sender: TObject; Node: TNames.PNode; Action: TCollectionNotification; Disposed: Boolean);
  end;

  TCountdown = class(TEnumerable<Integer>)
    function GetPtrEnumerator: TEnumerator<PT>; override;
    function DoGetEnumerator: TEnumerator<Integer>; override;
  end;

  TCounter = class(TEnumerator<Integer>)
    Done: Integer;
    function DoGetCurrent: Integer; override;
    function DoMoveNext: Boolean; override;
  end;

  TGrowing = class(TNumbers)
    function PrepareAddingItem: SizeInt; override;
    function PrepareAddingRange(Count: SizeInt): SizeInt; override;
  end;

  TLoudMap = class(TDictionary<Integer, string>)
    procedure KeyNotify(constref Key: Integer; Action: TCollectionNotification); override;
    function Alike(A, B: Integer): Boolean;
  end;

  TLabelled = class(TNames)
    procedure NodeAdded(Node: PNode); override;
    procedure DeletingNode(Node: PNode; Origin: Boolean); override;
    procedure RotateRightRight(Node: PNode); override;
    procedure RotateLeftLeft(Node: PNode); override;
    procedure RotateRightLeft(Node: PNode); override;
    procedure RotateLeftRight(Node: PNode); override;
    function NodeToReportStr(Node: PNode): string; override;
  end;

  TMapTrial<TMap> = class
    class procedure Run(Map: TMap);
  end;

const
  Marks: array[TCollectionNotification] of Char = '+-^';

class procedure TWatcher.Item(Sender: TObject; constref Value: Integer; Action: TCollectionNotification);
begin Write(Marks[Action], Value, ' ') end;
class procedure TWatcher.Text(Sender: TObject; constref Value: string; Action: TCollectionNotification);
begin Write(Marks[Action], Value, ' ') end;
class procedure TWatcher.Node(Sender: TObject; Node: TNames.PNode; Action: TCollectionNotification; Disposed: Boolean);
begin Write(Marks[Action], 'node', Node.Key, Disposed, ' ') end;

function TCountdown.GetPtrEnumerator: TEnumerator<PT>; begin Result := nil end;
function TCountdown.DoGetEnumerator: TEnumerator<Integer>; begin Result := TCounter.Create end;
function TCounter.DoGetCurrent: Integer; begin Result := 4 - Done end;
function TCounter.DoMoveNext: Boolean; begin Inc(Done); Result := Done < 4 end;
function TGrowing.PrepareAddingItem: SizeInt; begin Result := inherited; Write('item', Result, Count, ' ') end;
function TGrowing.PrepareAddingRange(Count: SizeInt): SizeInt; begin Result := inherited; Write('range', Result, FLength, ' ') end;
procedure TLoudMap.KeyNotify(constref Key: Integer; Action: TCollectionNotification);
begin Write(Marks[Action], Key, '/', FItemsLength, ' ') end;
function TLoudMap.Alike(A, B: Integer): Boolean; begin Result := FEqualityComparer.Equals(A, B) end;
procedure TLabelled.NodeAdded(Node: PNode); begin Write('added', Node.Key, ' ') end;
procedure TLabelled.DeletingNode(Node: PNode; Origin: Boolean); begin Write('deleting', Node.Key, Origin, ' ') end;
procedure TLabelled.RotateRightRight(Node: PNode); begin Write('RR', Node.Key, ' '); inherited end;
procedure TLabelled.RotateLeftLeft(Node: PNode); begin Write('LL', Node.Key, ' '); inherited end;
procedure TLabelled.RotateRightLeft(Node: PNode); begin Write('RL', Node.Key, ' '); inherited end;
procedure TLabelled.RotateLeftRight(Node: PNode); begin Write('LR', Node.Key, ' '); inherited end;
function TLabelled.NodeToReportStr(Node: PNode): string;
begin Result := Format('%d b%d d%d n%d', [Node.Key, Node.Balance, Node.TreeDepth, Node.GetCount]) end;

procedure Failed; begin Write(ExceptObject.ClassName, ': ', Exception(ExceptObject).Message, '; ') end;
procedure Show(Items: TEnumerable<Integer>); var I: Integer; begin for I in Items do Write(I, ' '); WriteLn end;
function Descending(constref A, B: Integer): Integer; begin Result := B - A end;

class procedure TMapTrial<TMap>.Run(Map: TMap);
var I, Sum: Integer; Entry: TPair<Integer, Integer>;
begin
  for I := 1 to 200 do Map.AddOrSetValue(I * 37 mod 101, I);
  for I := 1 to 40 do Map.Remove(I * 3);
  Map.TrimExcess;
  Sum := Map.ExtractPair(1).Value + Length(Map.ToArray) + Length(Map.Values.ToArray);
  for Entry in Map do Inc(Sum, Entry.Key * Entry.Value);
  Write(Sum + Map.Ptr.Count + Length(Map.Ptr.ToArray), Map.ContainsValue(200), Map.MaxLoadFactor:5:2, ' ');
  Map.Free;
end;

procedure Lists;
var List: TNumbers; Source: TCountdown; I: Integer; Found: SizeInt; Sorted: TSortedList<Integer>;
  Walker: TNumbers.TEnumerator; Search: TBinarySearchResult; Shared: TThreadList<Integer>;
begin
  Source := TCountdown.Create;
  List := TGrowing.Create(Source);
  List.OnNotify := TWatcher.Item;
  List.AddRange([7, 8]); List.Insert(1, 9); List.InsertRange(0, [5, 6]); List.InsertRange(1, Source); List[0] := 4;
  List.Extract(9); List.Remove(8); List.Count := 7; List.Capacity := 5; List.DeleteRange(1, 2); List.Count := 4;
  Show(List);
  List.OnNotify := nil;
  Walker := List.GetEnumerator;
  while Walker.MoveNext do Write(Walker.Current);
  Walker.Free; List.Free;
  List := TNumbers.Create;
  for I := 1 to 300 do if List.Add(I div 3) = List.Capacity - 1 then Write(' ', List.Capacity);
  for I := 0 to 3 do
  begin
    Write(' ', TArrayHelper<Integer>.BinarySearch(List.ToArray, I * 40 - 5, Search), Search.CandidateIndex, ' ');
    Write(List.BinarySearch(I * 40 - 5, Found), Found, ' ', List.LastIndexOf(I * 40));
  end;
  List.Clear; WriteLn(' ', List.Capacity);
  try List.First except Failed end;
  try List.Insert(1, 0) except Failed end;
  try List.Count := -1 except Failed end;
  WriteLn;
  Sorted := TSortedList<Integer>.Create(TComparer<Integer>.Construct(Descending));
  Sorted.AddRange([2, 9, 4]); Write(Sorted.Add(4), Sorted.Count);
  Sorted.Duplicates := dupAccept; Write(Sorted.Add(4), Sorted.ConsistencyCheck(False), ' ');
  Sorted.Duplicates := dupError;
  try Sorted.Add(9) except Failed end;
  try Sorted.Insert(0, 9) except Failed end;
  try Sorted.ConsistencyCheck except Failed end;
  Sorted.SortStyle := cssUser; Sorted.Exchange(0, 3); Sorted.Add(5); Write(Sorted.Sorted); Show(Sorted);
  Sorted.Sorted := False; Sorted.Sorted := True; Show(Sorted);
  Shared := TThreadList<Integer>.Create;
  Shared.Add(1); Shared.Add(1); Shared.Add(2); Shared.Remove(2); Shared.Duplicates := dupError;
  try Shared.Add(1) except Failed end;
  Show(Shared.LockList); Shared.UnlockList; Shared.Clear;
  Shared.Free; Sorted.Free; List.Free; Source.Free;
end;

procedure QueuesAndStacks;
var Queue: TQueue<Integer>; Stack: TStack<Integer>; Place: PInteger; I: Integer;
  Waiting: TObjectQueue<TObject>; Piled: TObjectStack<TObject>;
begin
  Queue := TQueue<Integer>.Create;
  for I := 1 to 5 do Queue.Enqueue(I);
  Stack := TStack<Integer>.Create(Queue);
  Queue.OnNotify := TWatcher.Item; Stack.OnNotify := TWatcher.Item;
  Queue.Dequeue; Queue.Extract; Queue.Enqueue(6); Stack.Pop; Stack.Extract;
  for Place in Queue.Ptr^ do Inc(Place^, 10);
  Queue.TrimExcess; Stack.TrimExcess; Stack.Capacity := 1;
  Write(Queue.Count, Queue.Capacity, Stack.Capacity, Queue.ToArray[0], ' '); Show(Queue);
  try Queue.Capacity := 1 except Failed end;
  Queue.Clear; Stack.Clear;
  try Queue.Dequeue except Failed end;
  try Stack.Peek except Failed end;
  Queue.Enqueue(1); Queue.Enqueue(2); Stack.Push(3); Stack.Push(4);
  Queue.Free; Stack.Free;
  Waiting := TObjectQueue<TObject>.Create; Piled := TObjectStack<TObject>.Create;
  for I := 1 to 3 do Waiting.Enqueue(TObject.Create);
  Waiting.Dequeue; Piled.Push(Waiting.Extract); Piled.Pop;
  WriteLn(Waiting.Count, Piled.Count);
  Waiting.Free; Piled.Free;
end;

procedure Maps;
var Map: TLoudMap; Plain: TDictionary<Integer, string>; Pairs: TList<TEntry>; Pair: TLoudMap.PDictionaryPair;
  Walker: TLoudMap.TPairEnumerator; Keys: TLoudMap.TKeyEnumerator; Owner: TObjectHashMap<Integer, TObject>;
begin
  Map := TLoudMap.Create;
  Map.OnValueNotify := TWatcher.Text;
  Map.Add(1, 'a'); Map.AddOrSetValue(1, 'b'); Map.Add(TEntry.Create(2, 'c')); Map.ExtractPair(2);
  try Map[5] := 'x' except Failed end;
  try Map.MaxLoadFactor := 2 except Failed end;
  try Map.Capacity := 0 except Failed end;
  for Pair in Map.Ptr^ do Pair.Value := 'p';
  Walker := Map.GetEnumerator; Keys := Map.Keys.GetEnumerator as TLoudMap.TKeyEnumerator;
  Write(Walker.MoveNext, Walker.Current.Value, Keys.MoveNext, Keys.Current, Map.Alike(1, 1), Map.TryAdd(1, ''), ' ');
  Walker.Free; Keys.Free; Map.Free;
  Pairs := TList<TEntry>.Create; Pairs.Add(TEntry.Create(3, 'q'));
  Plain := TDictionary<Integer, string>.Create(Pairs);
  WriteLn(Plain[3], Plain.Keys.Count, Plain.Values.Count);
  Plain.Free; Pairs.Free;
  TMapTrial<TLinear>.Run(TLinear.Create); TMapTrial<TWithGraves>.Run(TWithGraves.Create(9));
  TMapTrial<TQuadratic>.Run(TQuadratic.Create); TMapTrial<TDoubled>.Run(TDoubled.Create);
  TMapTrial<TCuckoo>.Run(TCuckoo.Create(TExtendedEqualityComparer<Integer>.Default));
  Owner := TObjectHashMap<Integer, TObject>.Create([doOwnsValues], 8);
  Owner.Add(1, TObject.Create); Owner.AddOrSetValue(1, TObject.Create);
  WriteLn(Owner.Count, Owner.QueueCount, Owner.MaxLoadFactor:5:2);
  Owner.Free;
end;

procedure Trees;
var Tree: TNames; I: Integer; Node: TNames.PNode; Batch: TArray<TNames.PNode>; Ranks: TIndexedAVLTree<Integer>;
  Backwards: TNames.TKeyEnumerator; Entry: TEntry; Value: PString;
begin
  Tree := TLabelled.Create;
  for I in TArray<Integer>.Create(10, 20, 30, 5, 3, 25, 22, 8, 9, 40, 35, 6) do Tree.Add(I, IntToStr(I));
  WriteLn; Write(Tree.ReportAsString);
  for I in TArray<Integer>.Create(20, 30, 3, 40, 35, 9) do Tree.Remove(I);
  WriteLn; Write(Tree.ReportAsString);
  Tree.ConsistencyCheck;
  Backwards := TNames.TKeyEnumerator.Create(Tree, False);
  while Backwards.MoveNext do Write(Backwards.Current, ' ');
  for Value in Tree.Values.Ptr^ do Value^ := Value^ + '!';
  for Entry in Tree do Write(Entry.Value);
  WriteLn(Tree.Nodes.Count, Tree.Nodes.ToArray[1].Key, Tree.FindHighest.Precessor.Key);
  Backwards.Free; Tree.Free;
  Tree := TNames.Create;
  Tree.OnNodeNotify := TWatcher.Node; Tree.OnKeyNotify := TWatcher.Item; Tree.OnValueNotify := TWatcher.Text;
  Tree.NewNodeArray(Batch, 2); Tree.DisposeNodeArray(Batch);
  Node := Tree.NewNodeArray(2); Tree.DisposeNodeArray(Node, 2);
  for I := 1 to 6 do Tree.Add(I, Chr(96 + I));
  WriteLn(Tree.Add(1, 'again') = nil, Length(Batch));
  Tree[2] := 'B';
  Node := Tree.Extract(3, False); Node.Key := 7; Write(Tree.AddNode(Node), ' ');
  Write(Tree.ExtractPair(Tree.Root).Key, Tree.ExtractPair(99).Key, Tree.Extract(99, True) = nil, ' ');
  Tree.Duplicates := dupError;
  try Write(Tree[99]) except Failed end;
  try Tree.Delete(nil) except Failed end;
  Node := Tree.NewNode; Node.Key := 1;
  try Tree.AddNode(Node) except Failed end;
  Tree.Duplicates := dupAccept; Tree.AddNode(Node);
  WriteLn;
  Tree.Free; WriteLn;
  Ranks := TIndexedAVLTree<Integer>.Create;
  for I := 1 to 60 do if not Ranks.Remove(I * I mod 41) then Ranks.Add(I * I mod 41);
  Ranks.ConsistencyCheck;
  for I := 0 to Ranks.Count - 1 do Write(Ranks.GetNodeAtIndex(I).Key, ':', Ranks.GetNodeAtIndex(I).Info, ':', Ranks.NodeToIndex(Ranks.GetNodeAtIndex(I)), ' ');
  try Ranks.GetNodeAtIndex(99) except Failed end;
  WriteLn;
  Ranks.Free;
  for I := 0 to 26 do Write(Ord(InCircularRange(I div 9, I div 3 mod 3, I mod 3)));
  WriteLn;
end;

procedure TrySet(Members: TCustomSet<Integer>);
var Walker: TCustomSet<Integer>.TCustomSetEnumerator; Place: PInteger; Sum: Integer; Other: THashSet<Integer>;
begin
  Members.OnNotify := TWatcher.Item;
  Write(Members.AddRange([3, 1, 2]), Members.Add(1), Members.Extract(3), Members.Extract(9), Members.Remove(2), ' ');
  Members.TrimExcess;
  Sum := 0;
  for Place in Members.Ptr^ do Inc(Sum, Place^);
  Walker := Members.GetEnumerator;
  Write(Walker.MoveNext, Walker.Current, Sum, Members.Capacity > 0, Members.ToArray[0], ' ');
  Walker.Free; Other := THashSet<Integer>.Create(Members); Other.Capacity := 9; Other.Add(8); Members.UnionWith(Other);
  Other.Remove(8); Members.ExceptWith(Other); Other.Free; Members.Clear; Members.Add(5); Members.Free;
  WriteLn;
end;

begin
  Lists; QueuesAndStacks; Maps; Trees;
  TrySet(THashSet<Integer>.Create); TrySet(TSortedSet<Integer>.Create);
  TrySet(TSortedHashSet<Integer>.Create(TComparer<Integer>.Construct(Descending), TEqualityComparer<Integer>.Default));
end.
