// The rest of Contnrs, SyncObjs and fgl. The expected output is that of fpc's own units.
//~ no-oracle: fpc's base units do not include Contnrs and SyncObjs
program ContainerHooks;
{$mode objfpc}{$H+}
uses cthreads, SysUtils, Classes, Contnrs, SyncObjs, fgl;

type
  TNamed = class(TFPHashObject)
    destructor Destroy; override;
    procedure Visit(Item: TObject; Extra: Pointer);
    procedure VisitData(Item, Extra: Pointer);
    procedure Entry(Item: Pointer; const Key: string; var Proceed: Boolean);
    procedure Owned(Item: TObject; const Key: string; var Proceed: Boolean);
    procedure Bucket(Item, Data: Pointer; out Proceed: Boolean);
    function Order(A, B: Pointer): Integer;
  end;
  TOpenHashList = class(TFPHashList);
  TOpenTable = class(TFPDataHashTable);
  TOpenList = class(TFPSList);
  TNumbers = specialize TFPGList<Integer>;
  TFaces = specialize TFPGInterfacedObjectList<IInterface>;
  TOwners = specialize TFPGObjectList<TNamed>;
  TWordMap = specialize TFPGMap<string, string>;
  TFaceMap = specialize TFPGMapInterfacedObjectData<Integer, IInterface>;
  TOwnerMap = specialize TFPGMapObject<string, TNamed>;

var
  Helper: TNamed;

procedure Failed; begin WriteLn(ExceptObject.ClassName, ': ', Exception(ExceptObject).Message) end;
function Item(Number: PtrInt): Pointer; begin Result := Pointer(Number) end;
function Fresh: TNamed; begin Result := TNamed.CreateNotOwned end;
destructor TNamed.Destroy; begin Write('freed '); inherited end;
procedure TNamed.Visit(Item: TObject; Extra: Pointer); begin Write('v') end;
procedure TNamed.VisitData(Item, Extra: Pointer); begin Write(PtrInt(Item)) end;
procedure TNamed.Entry(Item: Pointer; const Key: string; var Proceed: Boolean); begin Write(Key); Proceed := Key <> 'b' end;
procedure TNamed.Owned(Item: TObject; const Key: string; var Proceed: Boolean); begin Write(Key) end;
procedure TNamed.Bucket(Item, Data: Pointer; out Proceed: Boolean); begin Write(PtrInt(Data)); Proceed := True end;
function TNamed.Order(A, B: Pointer): Integer; begin Result := PWord(B)^ - PWord(A)^ end;
procedure Visit(Item: TObject; Extra: Pointer); begin Write('s') end;
procedure Bucket(Info, Item, Data: Pointer; out Proceed: Boolean); begin Write(PtrInt(Data)); Proceed := False end;
function ByFirst(const S: string; const Size: LongWord): LongWord; begin Result := Ord(S[1]) mod Size end;
function Backwards(const A, B: string): Integer; begin Result := CompareText(B, A) end;
function Unordered(A, B: Pointer): Integer; begin Result := 0 end;

procedure ObjectLists;
var List, Twin: TFPObjectList; Full: TObjectList; Parts: TComponentList; Kinds: TClassList; Part: TComponent;
  Stack: TObjectStack; Queue: TObjectQueue;
begin
  List := TFPObjectList.Create; Twin := TFPObjectList.Create(False);
  List.Add(Fresh); List.Add(nil); List.Insert(0, TObject.Create); List.Exchange(0, 2); List.Move(0, 1); List.Expand.Pack;
  List.ForEachCall(@Helper.Visit, nil); List.ForEachCall(@Visit, nil); Twin.Assign(List); Twin.Sort(@Unordered);
  Write(List.FindInstanceOf(TObject, True, 0), List.FindInstanceOf(TObject, False, 0), List.IndexOf(Twin.First), ' ');
  List.Extract(List.Last).Free; List[0] := Fresh; List.Remove(List.First); List.Add(Fresh); List.Count := 2; List.Free; Twin.Free; WriteLn;
  Full := TObjectList.Create; Full.Add(Fresh); Full.Insert(0, Fresh); Full[1] := Fresh;
  Write(Full.FindInstanceOf(TNamed, True, 1), Full.IndexOf(Full.Last), ' '); Full.Extract(Full.First).Free; Full.Remove(Full[0]); Full.Free; WriteLn;
  Parts := TComponentList.Create(False); Part := TComponent.Create(nil);
  Parts.Add(TComponent.Create(Part)); Parts.Insert(0, Part); Parts[1] := TComponent.Create(Part); Write(Parts.IndexOf(Parts.Last), Parts.Remove(Parts.Last));
  Parts.Add(Parts.Extract(Parts.First)); Part.Free; Write(Parts.Count, ' '); Parts.Free;
  Kinds := TClassList.Create; Kinds.Add(TList); Kinds.Insert(0, TBits); Kinds.Add(nil); Kinds[2] := TNamed;
  WriteLn(Kinds.First.ClassName, Kinds.Last.ClassName, Kinds.Extract(TList).ClassName, Kinds.IndexOf(TNamed), Kinds.Remove(TBits)); Kinds.Free;
  Stack := TObjectStack.Create; Queue := TObjectQueue.Create;
  Stack.Push(Queue); Stack.Push(Stack); Queue.Push(Queue); Queue.Push(Stack);
  WriteLn(Stack.Peek.ClassName, Queue.Peek.ClassName, Stack.Pop = Stack, Queue.Pop = Queue, Queue.AtLeast(2), Queue.Pop = Stack, Queue.Pop = nil);
  Stack.Free; Queue.Free;
end;

procedure HashLists;
var List: TOpenHashList; Objects, Other: TFPHashObjectList; Named: TNamed;
begin
  List := TOpenHashList.Create; List.Add('a', Item(1)); List.Add('b', nil); List.Add('a', Item(3)); List.Add('c', Item(4));
  List.StrExpand(100); List.SetHashCapacity(7); List.ReHash;
  Write(PtrInt(List.FindWithHash('a', List.HashOfIndex(0))), List.FindIndexOf('b'), List.Rename('c', 'd'), List.NameOfIndex(3), ' ');
  List.Pack; List[0] := Item(7); List.Extract(Item(3)); List.ForEachCall(@Helper.VisitData, nil); Write(PtrInt(List.Find('a')), List.Remove(Item(4)), ' ');
  try List.RaiseIndexError(5) except Failed end;
  List.Free;
  Objects := TFPHashObjectList.Create; Other := TFPHashObjectList.Create(False);
  Named := TNamed.Create(Objects, 'one'); Named.Rename('uno'); Fresh.ChangeOwnerAndName(Objects, 'two'); Named.ChangeOwner(Other);
  Write(Named.Name, Named.Hash = Objects.HashOfIndex(0), Other.NameOfIndex(0), Objects.FindIndexOf('two'), Objects.Rename('two', 'due'),
    Objects.FindInstanceOf(TNamed, True, 1), Objects.IndexOf(Named), Objects.Find('one') = nil, ' ');
  Objects.ForEachCall(@Helper.Visit, nil); Objects.ForEachCall(@Visit, nil); Other.Extract(Named); Objects.Remove(Named);
  Objects[0] := Fresh; Objects.Expand.Pack; Objects.Delete(0); Objects.Free; Other.Free; WriteLn;
end;

procedure Tables;
var Table: TOpenTable; Owners: TFPObjectHashTable; Buckets, Twin: TBucketList; Pairs: TObjectBucketList; Data: Pointer;
begin
  Table := TOpenTable.Create; Table.HashTableSize := 60; Table.HashFunction := @ByFirst;
  Table.Add('a', Item(1)); Table['ab'] := Item(2); Table.Add('b', Item(3)); Table.Add('c', Item(4));
  Write(PtrInt(Table.Iterate(@Helper.Entry)), ' ', Table.FHashTableSize, ' ', Table.VoidSlots, Table.Density, Table.MaxChainLength,
    Table.NumberOfCollisions, Table.LoadFactor:5:2, Table.AVGChainLen:5:2, Table.Find('ab').HasKey('ab'), ' ');
  Table.ChangeTableSize(200); Table.Delete('a'); Write(Table.HashTableSize, Table.Count, PtrInt(Table['ab']), ' ');
  try Table.HashFunction := @RSHash except Failed end;
  Table.Clear; Write(Table.IsEmpty); Table.Free;
  Owners := TFPObjectHashTable.CreateWith(10, @RSHash); Owners.Add('x', Fresh); Owners['y'] := Fresh; Owners.Iterate(@Helper.Owned);
  Owners.Delete('x'); WriteLn(Owners['x'] = nil); Owners.Free;
  Buckets := TBucketList.Create(bl4); Twin := TBucketList.Create(bl4);
  Buckets.Add(Item(16), Item(1)); Buckets.Add(Item(32), Item(2)); Buckets[Item(16)] := Item(3); Twin.Assign(Buckets);
  Write(Twin.ForEach(@Helper.Bucket), Twin.ForEach(@Bucket), Twin.Find(Item(32), Data), PtrInt(Buckets.Remove(Item(16))), Buckets.Exists(Item(16)), ' ');
  try Data := Buckets[Item(1)] except Failed end;
  try Twin.Add(Item(32), nil) except Failed end;
  Pairs := TObjectBucketList.Create; Pairs.Add(Twin, nil); Pairs[Twin] := Pairs; WriteLn(Pairs[Twin] = Pairs, Pairs.Remove(Twin) = Pairs);
  Buckets.Free; Twin.Free; Pairs.Free;
end;

procedure SizedItems;
var List: TOpenList; Map: TFPSMap; Value, Got: Word; I: Integer;
begin
  List := TOpenList.Create(2);
  for Value in [1, 4, 0, 2, 3, 5] do List.Add(@Value);
  List.QuickSort(0, 3, @Helper.Order); List.Move(0, 2); List.Exchange(0, 5); Value := 9; List.Insert(1, @Value); List.First := @Value; List.Last := List.First;
  Value := 3; List.Extract(@Value, @Got); Value := 4; Write(Got, List.Remove(@Value), ' '); List.Pack; List.Count := List.Count + 1;
  for I := 0 to List.Count - 1 do Write(PWord(List[I])^);
  List.DeleteRange(0, 1); Write(' ', List.Count, ' ');
  try List.Capacity := 1 except Failed end;
  List.Free;
  Map := TFPSMap.Create(2, 2); Map.OnKeyPtrCompare := @Helper.Order; Map.Sorted := True;
  for Value in [1, 3, 2] do begin Got := Value * 2; Map.Add(@Value, @Got) end;
  Value := 2; Got := 6;
  WriteLn(PWord(Map.Keys[0])^, PWord(Map[@Value])^, Map.IndexOfData(@Got), Map.Find(@Got, I), I, Map.Remove(@Value)); Map.Free;
end;

procedure Specialized;
var Numbers, More: TNumbers; Faces: TFaces; Owners: TOwners; Words: TWordMap; FaceMap: TFaceMap; OwnerMap: TOwnerMap;
  Face: IInterface; I: Integer; Text: string;
begin
  Numbers := TNumbers.Create; More := TNumbers.Create;
  for I := 1 to 3 do Numbers.Add(I);
  More.Assign(Numbers); More.AddList(Numbers); More.First := 7; More.Last := 8; More.Insert(1, 9); More.Remove(2);
  for I in More do Write(I);
  Write(More.Extract(3), More.Extract(55), More.List^[0], ' '); Numbers.Free; More.Free;
  Faces := TFaces.Create; Face := TInterfacedObject.Create; Faces.Add(Face); Faces.Add(TInterfacedObject.Create); Faces[1] := Face;
  Faces.Delete(0); Write(Faces.IndexOf(Face), (Face as TInterfacedObject).RefCount, ' '); Faces.Free;
  Owners := TOwners.Create; Owners.Add(Fresh); Owners.Add(Fresh); Owners[0] := Fresh; Owners.Extract(Owners.Last).Free; Owners.Free; WriteLn;
  Words := TWordMap.Create; Words.Add('b', '1'); Words.InsertKeyData(0, 'a', '2'); Words.InsertKey(2, 'c'); Words.Add('d'); Words.Keys[3] := 'e';
  Words.Data[2] := 'X'; Words.OnKeyCompare := @Backwards; Words.OnDataCompare := @Backwards; Words.Sorted := True; Words.AddOrSetData('B', '5');
  for I := 0 to Words.Count - 1 do Write(Words.Keys[I], Words.Data[I], ' ');
  Write(Words.IndexOfData('x'), Words.TryGetData('z', Text), Words.Add('A', '6'), Words['a'], Words.Remove('E'), ' ');
  Words.Duplicates := dupError;
  try Words.Add('a') except Failed end;
  try Words.InsertKey(0, 'q') except Failed end;
  try Words.Keys[0] := 'q' except Failed end;
  try Text := Words['q'] except on E: Exception do WriteLn(E.ClassName) end;
  Words.Free;
  FaceMap := TFaceMap.Create; FaceMap[1] := Face; FaceMap[2] := Face; FaceMap.Remove(1); Write(FaceMap.IndexOfData(Face), ' '); FaceMap.Free;
  OwnerMap := TOwnerMap.Create; OwnerMap['a'] := Fresh; OwnerMap.Add('b', Fresh); OwnerMap.Delete(0); Write('| '); OwnerMap.Free; WriteLn;
end;

procedure Signals;
var Lock: TCriticalSection; Event: TEvent; Names: TFPStringHashTable;
begin
  Lock := TCriticalSection.Create; Lock.Enter; Lock.Acquire; Write(Lock.TryEnter, ' '); Lock.Leave; Lock.Leave; Lock.Release; Lock.Free;
  Event := TSimpleEvent.Create; Event.SetEvent; Write(Event.WaitFor(0), Event.WaitFor(INFINITE)); Event.ResetEvent; Write(Event.WaitFor(1)); Event.Free;
  Names := TFPStringHashTable.CreateWith(1, @RSHash); Names['k'] := 'v'; WriteLn(Names['k'], Names['q']); Names.Free;
end;

begin
  Helper := Fresh;
  ObjectLists; HashLists; Tables; SizedItems; Specialized; Signals;
  Helper.Free; WriteLn;
end.
