{ The collector moves both objects at every poll and poisons the old ones. Move is the model. }
//~ no-oracle: fpc has no relocatable references
program MovingCopies;

{$mode objfpc}

uses
  Safepoints, CompactingHeap;

const
  Chunk = 4096;
  Size = 3 * Chunk + 32;
  Span = Size + 3 * Chunk;

type
  TDistances = array of LongInt;
  TBytes = array[0..Span - 1] of Byte;
  PBlock = relocatable ^TBlock;
  TBlock = record
    Tags: array[0..1] of Int64;
    Bytes: TBytes;
  end;

var
  Original, Model: TBytes;
  Copies, Wrong, Polls: LongInt;

function NewBlock: PBlock;
begin
  Result := Allocate(LayoutOf(TBlock));
  Result^.Bytes := Original;
end;

procedure Judge(constref Bytes: TBytes; From, Target: LongInt);
begin
  Model := Original;
  Move(Original[From], Model[Target], Size);
  Inc(Wrong, Ord(CompareByte(Bytes, Model, Span) <> 0));
  Inc(Copies);
end;

{ Its operands are interior pointers, and it has no other way to their objects. }
procedure MoveThroughParameters(var Source, Dest); noinline;
begin
  AtomicMove(Source, Dest, Size, 4);
end;

procedure Check(Element, From, Target: LongInt; IsOneObject: Boolean);
var
  Source, Dest: PBlock;
  Before: Int64;
begin
  Source := NewBlock;
  Dest := Source;
  if not IsOneObject then
    Dest := NewBlock;
  Before := CollectionCount;
  case Element of
    1: AtomicMove(Source^.Bytes[From], Dest^.Bytes[Target], Size, 1);
    2: with Dest^ do AtomicMove(Source^.Bytes[From], Bytes[Target], Size, 2);
    4: MoveThroughParameters(Source^.Bytes[From], Dest^.Bytes[Target]);
    8: AtomicMove(Source^.Bytes[From], Dest^.Bytes[Target], Size, 8);
    16: AtomicMove(Source^.Bytes[From], Dest^.Bytes[Target], Size, 16);
  end;
  Inc(Polls, CollectionCount - Before);
  Judge(Dest^.Bytes, From, Target);
end;

procedure Report;
begin
  WriteLn(Copies, ' copies, ', Polls, ' moves, ', Wrong, ' wrong');
  Copies := 0;
  Polls := 0;
end;

var
  Index, Element, Distance: LongInt;
  Block: PBlock;
  Stale: PByte;

begin
  for Index := 0 to Span - 1 do
    Original[Index] := Random(256);
  CopyChunkSize := Chunk;
  StressHeap(True);
  for Element in [1, 2, 4, 8, 16] do
  begin
    for Distance in TDistances.Create(0, Element, Chunk - Element, Chunk, Chunk + Element, 3 * Chunk) do
    begin
      Check(Element, 0, Distance, True);
      Check(Element, Distance, 0, True);
    end;
    Check(Element, 0, Element, False);
    Check(Element, Element, 0, False);
  end;
  Report; //~ prints: 70 copies, 280 moves, 0 wrong

  Block := NewBlock;
  Polls := -CollectionCount;
  AtomicCopy(Original[8], Block^.Bytes[0], Size, 8);
  Inc(Polls, CollectionCount);
  Judge(Block^.Bytes, 8, 0);
  Report; //~ prints: 1 copies, 4 moves, 0 wrong

  Block := NewBlock;
  Polls := -CollectionCount;
  AtomicMoveLeaf(Block^.Bytes[0], Block^.Bytes[8], Size, 8);
  Inc(Polls, CollectionCount);
  Judge(Block^.Bytes, 0, 8);
  Report; //~ prints: 1 copies, 0 moves, 0 wrong

  { The control: a plain pointer is left behind. }
  Stale := @Block^.Bytes[5];
  Poll;
  WriteLn(HexStr(Stale^, 2), ' ', Stale = @Block^.Bytes[5]); //~ prints: DB FALSE
end.
