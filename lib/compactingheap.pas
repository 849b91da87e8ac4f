{ A heap for relocatable references. A collection stops every attached thread at a safepoint,
  and copies what their stacks and the program's variables reach into a new, compact space. }
unit CompactingHeap;

{$mode objfpc}{$H+}{$R-}{$Q-}{$pointermath on}

interface

uses
  Safepoints;

type
  TAction = procedure(Context: Pointer);

var
  { The least that can be allocated between two collections. }
  CollectionInterval: SizeInt = 4 * 1024 * 1024;

{ A zeroed object, aligned to 16 bytes. Layout comes from LayoutOf. With a Size, the object
  holds as many values in a row as fit, and the last may be cut short. }
function Allocate(Layout: PLayout): Pointer;
function Allocate(Layout: PLayout; Size: SizeInt): Pointer;
procedure Collect;
function CollectionCount: Int64;
{ With headers, and with what has not been found dead yet. }
function BytesInUse: SizeInt;

{ Finds missing roots: each allocation and poll collects, and the old objects are overwritten. }
procedure StressHeap(IsOn: Boolean);

{ A thread must be attached while it uses the heap. The main thread starts out attached. }
procedure AttachThread;
procedure DetachThread;
{ Runs an action that may wait and does not use the heap. Collections go on meanwhile. }
procedure Blocking(Action: TAction; Context: Pointer);
{ WaitForThreadTerminate, as a blocking action. }
procedure JoinThread(Thread: TThreadID);
{ Runs an action while every other attached thread is stopped. It must not allocate or poll. }
procedure StopTheWorld(Action: TAction; Context: Pointer);

implementation

var
  IsStressed: Boolean;

{$I compactingheap/threads.inc}
{$I compactingheap/spaces.inc}

procedure StressHeap(IsOn: Boolean);
begin
  KernelLock(Lock);
  IsStressed := IsOn;
  UpdatePollRequest;
  KernelUnlock(Lock);
end;

procedure AnswerPoll(Stack: TStack; Context: Pointer);
begin
  if IsStressed then
    Collect
  else
    Blocking(nil, nil);
end;

initialization
  OnPoll := @AnswerPoll;
  AttachThread;
end.
