{ Copies between two relocatable objects with Move, the leaf form and the form that polls,
  and stops the world in the middle of the last two. Argument: MiB to copy. }
program TimeToStop;

{$mode objfpc}{$H+}{$pointermath on}

uses
  SysUtils, Math, Safepoints, CompactingHeap;

const
  Runs = 5;
  SteadyClock = 1;
  ThreadCpuClock = 3;
  { Puts the objects a whole number of pages apart, where Move is at its best. }
  Padding = 4096 - 16;

type
  TForm = (PlainMove, Leaf, Polling);
  PWords = relocatable ^Int64;

var
  Size: SizeInt;
  Source, Target: PWords;
  HasStarted: PRTLEvent;

function KernelClock(Clock: LongInt): Int64; external name 'kernel_clock';

function Seconds(Clock: LongInt): Double;
begin
  Result := KernelClock(Clock);
  Result := Result / 1e9;
end;

procedure CopyWith(Form: TForm);
begin
  case Form of
    PlainMove: Move(Source^, Target^, Size);
    Leaf: AtomicCopyLeaf(Source^, Target^, Size, 8);
    Polling: AtomicCopy(Source^, Target^, Size, 8);
  end;
end;

function CopyTime(Form: TForm): Double;
begin
  Source[Size div 8 - 1] := Target[Size div 8 - 1] + 1;
  Result := -Seconds(ThreadCpuClock);
  CopyWith(Form);
  Result := Result + Seconds(ThreadCpuClock);
  if CompareDWord(Source^, Target^, Size div 4) <> 0 then
    raise Exception.Create('the copy is wrong');
end;

function Copier(Form: Pointer): PtrInt;
begin
  AttachThread;
  RTLEventSetEvent(HasStarted);
  CopyWith(TForm(PtrUInt(Form)));
  DetachThread;
  Result := 0;
end;

procedure NoteTime(Time: Pointer);
begin
  PDouble(Time)^ := Seconds(SteadyClock);
end;

{ From the request, a millisecond into the copy, until the world has stopped. }
function TimeToSafepoint(Form: TForm): Double;
var
  Thread: TThreadID;
  Requested: Double;
begin
  Thread := BeginThread(@Copier, Pointer(PtrUInt(Form)));
  RTLEventWaitFor(HasStarted);
  Sleep(1);
  Requested := Seconds(SteadyClock);
  StopTheWorld(@NoteTime, @Result);
  Result := Result - Requested;
  JoinThread(Thread);
end;

function MedianTimeToSafepoint(Form: TForm): Double;
var
  Times: array[1..Runs] of Double;
  Run, Place: Integer;
  Time: Double;
begin
  for Run := 1 to Runs do
  begin
    Time := TimeToSafepoint(Form);
    Place := Run;
    while (Place > 1) and (Times[Place - 1] > Time) do
    begin
      Times[Place] := Times[Place - 1];
      Dec(Place);
    end;
    Times[Place] := Time;
  end;
  Result := Times[(Runs + 1) div 2];
end;

var
  Best, Waits: array[TForm] of Double;
  Form: TForm;
  Run: Integer;

begin
  Size := StrToInt64Def(ParamStr(1), 1024) shl 20;
  HasStarted := RTLEventCreate;
  CollectionInterval := 2 * Size;
  Source := Allocate(LayoutOf(Int64), Size + Padding);
  Target := Allocate(LayoutOf(Int64), Size);
  AtomicFill(Source^, Size, 1, 8);
  CopyWith(PlainMove);
  for Form in TForm do
    Best[Form] := Infinity;
  for Run := 1 to Runs do
    for Form in TForm do
      Best[Form] := Min(Best[Form], CopyTime(Form));
  for Form in [Leaf, Polling] do
    Waits[Form] := MedianTimeToSafepoint(Form);

  WriteLn(Format('%-16s %8s %20s', [IntToStr(Size shr 20) + ' MiB', 'GB/s', 'ms to safepoint']));
  WriteLn(Format('%-16s %8.2f', ['Move', Size / Best[PlainMove] / 1e9]));
  WriteLn(Format('%-16s %8.2f %20.3f', ['AtomicCopyLeaf', Size / Best[Leaf] / 1e9, Waits[Leaf] * 1e3]));
  WriteLn(Format('%-16s %8.2f %20.3f', ['AtomicCopy', Size / Best[Polling] / 1e9, Waits[Polling] * 1e3]));
  WriteLn;
  WriteLn(Format('the leaf form has %.0f%% of the throughput of Move', [100 * Best[PlainMove] / Best[Leaf]]));
  WriteLn(Format('the polling form has %.0f%% of the leaf form''s, and stops %.0fx sooner',
    [100 * Best[Leaf] / Best[Polling], Waits[Leaf] / Waits[Polling]]));
end.
