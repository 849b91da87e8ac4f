// Generics.Collections under seeded random use.
program GenericCollections;
{$mode delphi}
uses SysUtils, Generics.Defaults, Generics.Collections;

type
  TEntry = TPair<string, Integer>;
  TNoisy = class
    destructor Destroy; override;
  end;

var
  Seed: Int64 = 3;

destructor TNoisy.Destroy; begin Write('freed ') end;

function Next(Limit: Integer): Integer;
begin
  Seed := (Seed * 1103515245 + 12345) and $7FFFFFFF;
  Result := (Seed shr 8) mod Limit;
end;

function ByValue(constref A, B: TEntry): Integer;
begin
  Result := A.Value - B.Value;
  if Result = 0 then Result := CompareStr(A.Key, B.Key);
end;

function Alike(constref A, B: string): Boolean; begin Result := SameText(A, B) end;
function HashOf(constref A: string): UInt32; begin Result := Length(A) end;

procedure Maps;
var
  Table: TDictionary<string, Integer>; Tree: TAVLTreeMap<Integer, string>; Ranked: TList<TEntry>;
  Entry: TEntry; I, Value, Sum: Integer; Key: string; Folded: TDictionary<string, Double>;
begin
  Table := TDictionary<string, Integer>.Create;
  Tree := TAVLTreeMap<Integer, string>.Create;
  for I := 1 to 5000 do
  begin
    Key := 'k' + IntToStr(Next(400));
    if Next(3) = 0 then Table.Remove(Key)
    else if Table.TryGetValue(Key, Value) then Table[Key] := Value + 1
    else Table.Add(Key, 1);
    Value := Next(300) - 150;
    if not Tree.Remove(Value) then Tree.Add(Value, Key);
  end;
  Tree.ConsistencyCheck;
  Sum := 0;
  for Value in Tree.Keys do Sum := (Sum * 7 + Value) mod 10007;
  Ranked := TList<TEntry>.Create(TComparer<TEntry>.Construct(ByValue));
  for Entry in Table do Ranked.Add(Entry);
  Ranked.Sort;
  WriteLn(Table.Count, ' ', Ranked.First.Key, ' ', Ranked.Last.Key, ' ', Tree.Count, ' ', Sum);
  try Table.Add(Ranked[0].Key, 0) except on E: Exception do WriteLn(E.ClassName, E.Message) end;
  try Sum := Table['none'] except on E: Exception do WriteLn(E.ClassName, E.Message) end;
  try Ranked.Delete(-1) except on E: Exception do WriteLn(E.ClassName, E.Message) end;
  Folded := TDictionary<string, Double>.Create(TEqualityComparer<string>.Construct(Alike, HashOf));
  Folded.AddOrSetValue('Key', 1); Folded.AddOrSetValue('kEY', 2);
  WriteLn(Folded.Count, Folded.ContainsValue(2), BobJenkinsHash(PChar('fifteen letters')^, 15, 1));
  Table.Free; Tree.Free; Ranked.Free; Folded.Free;
end;

procedure Sequences;
var
  List: TList<Integer>; Queue: TQueue<string>; Stack: TStack<Cardinal>; Reals: TArray<Single>;
  I: Integer; Found: SizeInt; Text: string; Place: PInteger; Ordered: TSortedList<string>;
begin
  List := TList<Integer>.Create;
  for I := 1 to 12 do List.Insert(Next(List.Count + 1), Next(40) - 20);
  List.InsertRange(2, [100, 101]); List.DeleteRange(5, 3); List.Move(0, 4); List.Reverse;
  for Place in List.Ptr^ do Inc(Place^);
  for I in List do Write(I, ' ');
  List.Sort;
  WriteLn(List[0], List.BinarySearch(101, Found), Found, List.BinarySearch(99, Found), Found);
  Queue := TQueue<string>.Create; Stack := TStack<Cardinal>.Create;
  Ordered := TSortedList<string>.Create;
  for I := 1 to 40 do
  begin
    Queue.Enqueue(IntToStr(I)); Stack.Push(I); Ordered.Add(IntToStr(Next(15)));
    if I mod 4 > 0 then Write(Queue.Dequeue, Stack.Pop, ' ');
  end;
  for Text in Queue do Write(Text, ',');
  for Text in Ordered do Write(Text, ';');
  Reals := [2.5, -1, 0, -7];
  TArrayHelper<Single>.Sort(Reals);
  WriteLn(Stack.Peek, Reals[0]:5:1, Reals[3]:5:1);
  List.Free; Queue.Free; Stack.Free; Ordered.Free;
end;

procedure SetsAndOwners;
var
  Hashed: THashSet<Integer>; Sorted: TSortedSet<Integer>; I: Integer;
  Owners: TObjectList<TNoisy>; Table: TObjectDictionary<Integer, TNoisy>;
begin
  Hashed := THashSet<Integer>.Create; Sorted := TSortedSet<Integer>.Create;
  for I := 1 to 20 do begin Hashed.Add(Next(20)); Sorted.Add(Next(20)) end;
  Sorted.SymmetricExceptWith(Hashed);
  for I in Sorted do Write(I, ' ');
  Hashed.IntersectWith(Sorted);
  WriteLn(Hashed.Count);
  Owners := TObjectList<TNoisy>.Create;
  Table := TObjectDictionary<Integer, TNoisy>.Create([doOwnsValues]);
  for I := 1 to 3 do Owners.Add(TNoisy.Create);
  Table.Add(1, Owners.ExtractIndex(0)); Owners.Delete(0); Write('| ');
  Table[1] := TNoisy.Create; Write('| ');
  Hashed.Free; Sorted.Free; Owners.Free; Table.Free;
  WriteLn;
end;

type
  TNumberTrial<T> = class
    class procedure Run(Scale: Int64);
  end;

class procedure TNumberTrial<T>.Run(Scale: Int64);
var Numbers: TArray<T>; I, Sum: Integer;
begin
  SetLength(Numbers, 900);
  for I := 0 to High(Numbers) do Numbers[I] := T((Next(60000) - 30000) * Scale);
  TArrayHelper<T>.Sort(Numbers, TComparer<T>.Default, 5, 890);
  Sum := 0;
  for I := 0 to High(Numbers) do Sum := (Sum * 31 + Int64(Numbers[I]) and $FFFFFF) mod 1000003;
  Write(Sum, ' ');
end;

type
  TRoutine = function: Integer;
  TMethodItem = procedure of object;
  TTriple = array[0..2] of Integer;
  TItemTrial<T> = class
    class procedure Run(const A, B: T);
  end;

function One: Integer; begin Write('called'); Result := 1 end;
function Two: Integer; begin Write('called'); Result := 2 end;

class procedure TItemTrial<T>.Run(const A, B: T);
var List: TList<T>; Members: THashSet<T>;
begin
  List := TList<T>.Create; List.Add(A); List.Insert(0, B); List.Add(A); Write(List.IndexOf(A), List.LastIndexOf(A));
  List.Sort; Members := THashSet<T>.Create(List); List.Remove(B); List.DeleteRange(0, 1); Write(List.IndexOf(A), Members.Count, ' ');
  List.Free; Members.Free;
end;

procedure UnusualItems;
const Low: TTriple = (1, 2, 3); High: TTriple = (1, 2, 4);
var First, Second: TObject;
begin
  First := TObject.Create; Second := TObject.Create;
  TItemTrial<TRoutine>.Run(One, Two); TItemTrial<TMethodItem>.Run(First.Free, Second.Free);
  TItemTrial<TTriple>.Run(Low, High); TItemTrial<TBytes>.Run([1], [1, 2]);
  First.Free; Second.Free;
end;

procedure RemovalInLoop;
var Table: TDictionary<Integer, Integer>; Key: Integer;
begin
  Table := TDictionary<Integer, Integer>.Create(4096);
  for Key := 1 to 20 do Table.Add(Key, Key);
  for Key in Table.Keys do if Key mod 4 > 0 then Table.Remove(Key);
  WriteLn(Table.Count);
  Table.Free;
end;

begin
  TNumberTrial<Integer>.Run(1); TNumberTrial<Cardinal>.Run(256); TNumberTrial<Int64>.Run(1000000007); TNumberTrial<QWord>.Run(3);
  UnusualItems; RemovalInLoop; Maps; Sequences; SetsAndOwners;
end.
