{ Every way for a caller to hold a reference or an interior pointer, with a move at every poll. }
//~ no-oracle: fpc has no relocatable references
program Roots;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$pointermath on}

uses
  SysUtils, Safepoints, CompactingHeap;

type
  PNode = relocatable ^TNode;
  PNumber = relocatable ^Int64;
  TNode = record
    Value: Int64;
    Next: PNode;
    Items: array[5..8] of Int64;
    Name: string[7];
    Marks: set of Byte;
    procedure Bump;
  end;
  TPair = record
    Left, Right: PNode;
  end;
  TBase = object
    Inherited_: PNode;
  end;
  TDerived = object(TBase)
    Grid: array[1..3, 1..2] of record
      Gap: Int64;
      Pair: TPair;
    end;
  end;
  TPolling = class(TInterfacedObject)
    destructor Destroy; override;
  end;

var
  Global: PNode;
  Table: array[0..2] of TPair;

function Node(Value: Int64; Next: PNode = nil): PNode;
begin
  Result := Allocate(LayoutOf(TNode));
  Result^.Value := Value;
  Result^.Next := Next;
end;

function Moved(Value: Int64): Int64;
begin
  Poll;
  Result := Value;
end;

procedure TNode.Bump;
begin
  Poll;
  Inc(Value);
end;

destructor TPolling.Destroy;
begin
  Poll;
end;

procedure Add(var Target: Int64; Amount: Int64);
begin
  Poll;
  Inc(Target, Amount);
end;

procedure Replace(var Reference: PNode);
begin
  Reference := Node(Reference^.Value + 1);
  Poll;
end;

function Sum(const Numbers: array of Int64): Int64;
var
  Number: Int64;
begin
  Result := 0;
  for Number in Numbers do
    Inc(Result, Moved(Number));
end;

function Total(const Nodes: array of PNode): Int64;
var
  Index: LongInt;
begin
  Result := 0;
  for Index := 0 to High(Nodes) do
    Inc(Result, Moved(Nodes[Index]^.Value));
end;

function Swapped(Pair: TPair): TPair;
begin
  Result.Left := Pair.Right;
  Poll;
  Result.Right := Pair.Left;
end;

function Many(A, B, C, D, E, F, G, H, I: PNode): Int64; noinline;
begin
  Poll;
  Result := A^.Value + B^.Value + C^.Value + D^.Value + E^.Value + F^.Value + G^.Value + H^.Value + I^.Value;
end;

function Chain(Length: LongInt): PNode;
begin
  if Length = 0 then
    Exit(nil);
  Result := Node(Length, Chain(Length - 1));
end;

procedure Interior;
var
  N: PNode;
  Index: LongInt;
  Cursor, Past: PNumber;
begin
  N := Node(1, Node(2));
  Add(N^.Next^.Value, 10);
  N^.Bump;
  Inc(N^.Value, Moved(5));
  with N^.Next^ do
    for Index := 5 to 8 do
      Items[Moved(Index)] := Moved(Index) + Value;
  Write(N^.Value, ' ', Sum(N^.Next^.Items), ' ');
  Cursor := @N^.Next^.Items[5];
  Past := Cursor + 4;
  N := nil;
  while Cursor < Past do
  begin
    Write(Moved(Cursor^));
    Inc(Cursor);
  end;
  WriteLn;
end;

function MovedText(const Text: ShortString): string;
begin
  Poll;
  Result := Text;
end;

{ Statements that the compiler turns into several steps. }
procedure Rewritten(N: PNode);
var
  Item: Int64;
  Code: Word;
begin
  N^.Name := 'a';
  N^.Name := N^.Name + MovedText('b') + N^.Name;
  Write(Format('%s%d', [N^.Name, Moved(1)]), N^.Name + MovedText(N^.Name), ' ');
  Insert(MovedText('c'), N^.Name, Moved(2));
  Write(N^.Name:Moved(5), Copy(N^.Name, Moved(2), Moved(1)), N^.Name = MovedText('acba'), ' ');
  Val(MovedText('12'), N^.Items[Moved(5)], Code);
  Str(Moved(34), N^.Name);
  Include(N^.Marks, Moved(200));
  N^.Marks := N^.Marks + [Moved(3)];
  Write(N^.Name, Moved(200) in N^.Marks, 3 in N^.Marks, ' ');
  for Item in N^.Items do
    Write(Moved(Item));
  WriteLn(Sum(N^.Items[Moved(5)..Moved(6)]));
end;

procedure Aggregates;
var
  Pair: TPair;
  Derived: TDerived;
begin
  Pair.Left := Node(1);
  Pair.Right := Node(2);
  Derived.Inherited_ := Node(3);
  Derived.Grid[3, 2].Pair := Swapped(Pair);
  Table[2] := Swapped(Swapped(Pair));
  Replace(Pair.Left);
  Replace(Table[2].Right);
  Poll;
  WriteLn(Pair.Left^.Value, Derived.Inherited_^.Value, Derived.Grid[3, 2].Pair.Left^.Value,
    Derived.Grid[3, 2].Pair.Right^.Value, Table[2].Left^.Value, Table[2].Right^.Value);
end;

procedure Captured(Parameter: PNode; var Inside: Int64; Copied: array of Int64);
var
  Local: PNode;

  procedure Inner;
  begin
    Local := Node(4, Parameter);
    Inside := Moved(9);
  end;

begin
  Inner;
  Poll;
  WriteLn(Local^.Value, Local^.Next^.Value, Inside, Parameter^.Items[6], Copied[1]);
end;

procedure Fail(Reference: PNode);
begin
  Poll;
  raise Exception.Create(IntToStr(Reference^.Value));
end;

var
  Raiser: TErrorProc;

procedure CollectAndRaise(Code: LongInt; Address: CodePointer; Frame: Pointer);
begin
  Collect;
  Raiser(Code, Address, Frame);
end;

procedure Handlers(Missing: PInt64);
var
  N: PNode;
  Held: IUnknown;
begin
  N := Node(1);
  try
    try
      N := Node(2, N);
      Fail(N);
    finally
      Write(N^.Next^.Value);
    end;
  except
    on Error: Exception do
      Write(Error.Message, N^.Value);
  end;
  Raiser := ErrorProc;
  ErrorProc := @CollectAndRaise;
  try
    N := N^.Next;
    N^.Value := VolatileLoad(Missing);
  except
    Write(N^.Value);
  end;
  Held := TPolling.Create;
  Held := nil;
  WriteLn(N^.Value);
end;

var
  Count: LongInt;

begin
  StressHeap(True);
  Interior; //~ prints: 7 74 17181920
  Rewritten(Node(0)); //~ prints: aba1abaaba  acbacTRUE 34TRUETRUE 1200012
  Aggregates; //~ prints: 232113
  Global := Node(3);
  Captured(Global, Global^.Items[6], [7, 8]); //~ prints: 43998
  Handlers(nil); //~ prints: 12211
  WriteLn(Total([Node(1), Global, Node(5)])); //~ prints: 9
  WriteLn(Many(Node(1), Node(2), Node(3), Node(4), Node(5), Node(6), Node(7), Node(8), Node(9))); //~ prints: 45
  Node(0, Global)^.Next^.Items[Moved(8)] := Moved(6);
  WriteLn(Global^.Items[8], ' ', Node(1) = Node(1), ' ', Global = Node(0, Global)^.Next); //~ prints: 6 FALSE TRUE
  Global := Chain(50);
  Count := 0;
  while Assigned(Global) do
  begin
    Inc(Count, Moved(Global^.Value));
    Global := Global^.Next;
  end;
  WriteLn(Count); //~ prints: 1275
end.
