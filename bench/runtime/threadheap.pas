{ Two threads allocate blocks of mixed sizes. Each frees half of its own, and hands
  the other half to its partner to free. Argument: rounds. }
program ThreadHeap;

{$mode objfpc}{$H+}{$R-}{$Q-}

uses
  CThreads, SysUtils;

const
  BatchLength = 8000;

type
  PWorker = ^TWorker;
  TWorker = record
    Partner: PWorker;
    Seed: LongWord;
    Made, Freed: Int64;
    { The partner empties one while this thread fills the other. }
    Batches: array[Boolean, 1..BatchLength] of PInt64;
    Offered, Taken: PRTLEvent;
  end;

var
  Rounds: Integer;

function NewBlock(var Worker: TWorker): PInt64;
begin
  Worker.Seed := Worker.Seed * 1664525 + 1013904223;
  Result := GetMem(16 + Worker.Seed shr 25);
  Result^ := Worker.Seed;
  Inc(Worker.Made, Worker.Seed);
end;

procedure FreeBlock(var Worker: TWorker; Block: PInt64);
begin
  Inc(Worker.Freed, Block^);
  FreeMem(Block);
end;

function Work(Parameter: Pointer): PtrInt;
var
  Worker: PWorker absolute Parameter;
  Own: array[0..63] of PInt64;
  Round, Index: Integer;
begin
  for Index := 0 to High(Own) do
    Own[Index] := NewBlock(Worker^);
  for Round := 1 to Rounds do
  begin
    for Index := 1 to BatchLength do
    begin
      Worker^.Batches[Odd(Round), Index] := NewBlock(Worker^);
      FreeBlock(Worker^, Own[Index and High(Own)]);
      Own[Index and High(Own)] := NewBlock(Worker^);
    end;
    RTLEventWaitFor(Worker^.Taken);
    RTLEventSetEvent(Worker^.Offered);
    RTLEventWaitFor(Worker^.Partner^.Offered);
    RTLEventSetEvent(Worker^.Partner^.Taken);
    for Index := 1 to BatchLength do
      FreeBlock(Worker^, Worker^.Partner^.Batches[Odd(Round), Index]);
  end;
  for Index := 0 to High(Own) do
    FreeBlock(Worker^, Own[Index]);
  Result := 0;
end;

var
  Workers: array[0..1] of TWorker;
  Threads: array[0..1] of TThreadID;
  Index: Integer;

begin
  Rounds := StrToIntDef(ParamStr(1), 600);
  for Index := 0 to 1 do
  begin
    Workers[Index].Partner := @Workers[1 - Index];
    Workers[Index].Seed := Index;
    Workers[Index].Offered := RTLEventCreate;
    Workers[Index].Taken := RTLEventCreate;
    RTLEventSetEvent(Workers[Index].Taken);
  end;
  for Index := 0 to 1 do
    Threads[Index] := BeginThread(@Work, @Workers[Index]);
  for Index := 0 to 1 do
    WaitForThreadTerminate(Threads[Index], 0);
  WriteLn('made ', Workers[0].Made + Workers[1].Made, ', freed ', Workers[0].Freed + Workers[1].Freed);
end.
