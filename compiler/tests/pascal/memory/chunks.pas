{ A runtime's own poll routine, without CompactingHeap. It sees how far a copy has got. }
//~ no-oracle: fpc has no relocatable references
program Chunks;

{$mode objfpc}

uses
  Safepoints;

const
  Count = 4 * 1024 * 1024 div 8;
  Running = -1;

type
  TRow = array[0..Count - 1] of Int64;
  PRow = relocatable ^TRow;

var
  Source, Target: TRow;
  AtStop, Stops, Worst, Previous: LongInt;
  IsOver: Boolean;

{ How many elements of the round under way have arrived. }
function Progress: LongInt;
var
  Step: LongInt;
begin
  Result := 0;
  Step := Count div 2;
  while Step > 0 do
  begin
    if Volatile(Target[Result + Step - 1]) <> Volatile(Target[Count - 1]) then
      Inc(Result, Step);
    Step := Step div 2;
  end;
end;

procedure Measure(Stack: TStack; Context: Pointer);
begin
  if Progress - Previous > Worst then
    Worst := Progress - Previous;
  Previous := Progress;
  Inc(Stops);
end;

procedure Stop(Stack: TStack; Context: Pointer);
begin
  InterlockedExchange(AtStop, Progress);
  while Volatile(PollRequested) do
    ThreadSwitch;
  InterlockedExchange(AtStop, Running);
end;

procedure CopyRound(Value: Int64);
var
  Row: PRow;
begin
  Row := @Target;
  FillQWord(Source, Count, Value);
  AtomicCopy(Source, Row^, SizeOf(TRow), 8);
end;

function KeepCopying(Unused: Pointer): PtrInt;
begin
  Result := 1;
  while not Volatile(IsOver) do
  begin
    Inc(Result);
    CopyRound(Result);
  end;
end;

{ Yields how many chunks arrived between a request and the stop, rounded up. }
function ChunksAfterRequest: LongInt;
var
  AtRequest: LongInt;
begin
  InterlockedExchange(LongInt(PollRequested), 1);
  AtRequest := Progress;
  while Volatile(AtStop) = Running do
    ThreadSwitch;
  Result := ((AtStop - AtRequest) * 8 + CopyChunkSize - 1) div CopyChunkSize;
  InterlockedExchange(LongInt(PollRequested), 0);
  while Volatile(AtStop) <> Running do
    ThreadSwitch;
end;

var
  Copier: TThreadID;
  Round, Late: LongInt;

begin
  OnPoll := @Measure;
  PollRequested := True;
  CopyRound(1);
  WriteLn(Stops, ' polls, ', Worst * 8, ' bytes apart'); //~ prints: 16 polls, 262144 bytes apart

  OnPoll := @Stop;
  PollRequested := False;
  AtStop := Running;
  Copier := BeginThread(@KeepCopying);
  Late := 0;
  for Round := 1 to 20 do
    Inc(Late, Ord(ChunksAfterRequest > 1));
  Volatile(IsOver) := True;
  WaitForThreadTerminate(Copier, 0);
  WriteLn(Late, ' late'); //~ prints: 0 late
end.
