{ Pairs of threads free each other's blocks, those of finished threads too. Every block
  arrives intact, and the heap hands the memory out again. }
//~ no-oracle: it measures how pinion's heap reuses addresses
program SharedHeap;

{$mode objfpc}

uses
  CThreads;

const
  Generations = 20;
  BlocksEach = 10000;
  RegionSize = 64 * 1024;

var
  Mailboxes: array[0..255] of Pointer;
  Regions: array[0..65535] of Boolean;
  Freed, Damaged: LongInt;

procedure Consume(Block: PByte);
begin
  if Block = nil then
    Exit;
  if (Block[0] < 2) or (IndexByte(Block^, Block[0] * 4, 0) >= 0) or (Block[Block[0] * 4 - 1] <> Block[0]) then
    InterlockedIncrement(Damaged);
  FillChar(Block^, 8, 0);
  FreeMem(Block);
  InterlockedIncrement(Freed);
end;

function Work(Seed: Pointer): PtrInt;
var
  Index, Words: LongInt;
  Block: PByte;
begin
  for Index := 1 to BlocksEach do
  begin
    { Few sizes, since a thread that is slow to end keeps a span for each, and its successor takes new ones. }
    Words := 20 + 40 * ((Index * 37 + PtrInt(Seed)) mod 3);
    Block := GetMem(Words * 4);
    FillChar(Block^, Words * 4, Words);
    Regions[PtrUInt(Block) div RegionSize mod Length(Regions)] := True;
    Consume(InterlockedExchange(Mailboxes[Index * 101 mod Length(Mailboxes)], Block));
  end;
  Result := 0;
end;

var
  First, Second: TThreadID;
  Generation, Touched: PtrInt;
  Block: Pointer;
  IsUsed: Boolean;

begin
  for Generation := 1 to Generations do
  begin
    First := BeginThread(@Work, Pointer(Generation));
    Second := BeginThread(@Work, Pointer(Generation + 50));
    WaitForThreadTerminate(First, 0);
    WaitForThreadTerminate(Second, 0);
  end;
  for Block in Mailboxes do
    Consume(Block);
  WriteLn(Freed, ' freed, ', Damaged, ' damaged'); //~ prints: 400000 freed, 0 damaged
  Touched := 0;
  for IsUsed in Regions do
    Inc(Touched, RegionSize * Ord(IsUsed));
  { The blocks add up to nearly 100 MB. }
  WriteLn(Touched < 16 * 1024 * 1024); //~ prints: TRUE
end.
