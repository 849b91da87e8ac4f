{ Threads build lists and copy rows of references, while each other's collections move it all. }
//~ no-oracle: fpc has no relocatable references
program StopTheWorldTest;

{$mode objfpc}{$pointermath on}

uses
  Safepoints, CompactingHeap;

const
  RowLength = 24000;

type
  PNode = relocatable ^TNode;
  TNode = record
    Value: Int64;
    Next: PNode;
  end;
  PRow = relocatable ^PNode;

var
  Totals: array[1..3] of Int64;

function Work(Number: Pointer): PtrInt;
var
  Row: PRow;
  List, Node: PNode;
  Round, Index: LongInt;
begin
  AttachThread;
  Row := Allocate(LayoutOf(PNode), RowLength * SizeOf(PNode));
  for Round := 1 to 20 do
  begin
    List := nil;
    for Index := 1 to 1000 do
    begin
      Node := Allocate(LayoutOf(TNode));
      Node^.Value := Index * PtrInt(Number);
      Node^.Next := List;
      List := Node;
    end;
    AtomicMove(Row[0], Row[1000], (RowLength - 1000) * SizeOf(PNode), SizeOf(PNode));
    Row[0] := List;
  end;
  for Index := 0 to RowLength - 1 do
  begin
    Node := Row[Index];
    while Node <> nil do
    begin
      Inc(Totals[PtrInt(Number)], Node^.Value);
      Node := Node^.Next;
    end;
  end;
  DetachThread;
  Result := 0;
end;

var
  Threads: array[1..3] of TThreadID;
  Index: PtrInt;
  Kept: PNode;

begin
  CopyChunkSize := 4096;
  CollectionInterval := 16 * 1024;
  Kept := Allocate(LayoutOf(TNode));
  Kept^.Value := 42;
  for Index := 1 to 3 do
    Threads[Index] := BeginThread(@Work, Pointer(Index));
  for Index := 1 to 20 do
  begin
    Collect;
    ThreadSwitch;
  end;
  for Index := 1 to 3 do
    JoinThread(Threads[Index]);
  WriteLn(Totals[1], ' ', Totals[2], ' ', Totals[3]); //~ prints: 10010000 20020000 30030000
  Collect;
  WriteLn(Kept^.Value, ' ', BytesInUse, ' ', CollectionCount > 21); //~ prints: 42 32 TRUE
end.
