{ The settings of the checking heap. -gh puts this unit first in a program, and so may the program. }
unit HeapTrc;

{$mode objfpc}{$H+}

interface

var
  { A program that leaks exits with 203. }
  HaltOnNotReleased: Boolean; external name 'pascal_halt_on_leak';
  { A misused block is run-time error 204, not only a message. }
  HaltOnError: Boolean; external name 'pascal_halt_on_misuse';
  { Freed blocks are never used again, so that every stale reference shows. }
  KeepReleased: Boolean; external name 'pascal_keep_released';
  { Programs set these for fpc's checker. This one is always on, guards every block, and is silent without a leak. }
  UseHeapTrace: Boolean = True;
  QuickTrace: Boolean = True;
  Add_Tail: Boolean = True;
  GlobalSkipIfNoLeaks: Boolean = True;
  PrintLeakedBlock: Boolean = False;

{ Reports the blocks that are in use now. }
procedure DumpHeap; external name 'pascal_dump_heap';
procedure DumpHeap(SkipIfNoLeaks: Boolean);
{ Sends reports to a file, in place of standard error. }
procedure SetHeapTraceOutput(const Name: string);
procedure SetHeapTraceOutput(var Target: Text);

implementation

var
  Report: PText; external name 'pascal_heap_report';
  ReportFile: Text;

procedure CheckHeap; external name 'pascal_check_heap';

procedure DumpHeap(SkipIfNoLeaks: Boolean);
begin
  DumpHeap;
end;

procedure SetHeapTraceOutput(const Name: string);
begin
  Assign(ReportFile, Name);
  {$I-}
  Append(ReportFile);
  {$I+}
  if IOResult <> 0 then
    Rewrite(ReportFile);
  Report := @ReportFile;
end;

procedure SetHeapTraceOutput(var Target: Text);
begin
  Report := @Target;
end;

initialization
  CheckHeap;
end.
