{ A thread manager that counts what passes through it. }
program ThreadManager;
{$mode objfpc}
uses cthreads;

var
  Usual, Counting: TThreadManager;
  Section: TRTLCriticalSection;
  Entries, Starts, Total: LongInt;

procedure Enter(var Section);
begin
  InterlockedIncrement(Entries);
  Usual.EnterCriticalSection(Section);
end;

function Start(Attributes: Pointer; Size: SizeUInt; Run: TThreadFunc; Parameter: Pointer; Flags: DWord;
  var Id: TThreadID): TThreadID;
begin
  Inc(Starts);
  Result := Usual.BeginThread(Attributes, Size, Run, Parameter, Flags, Id);
end;

function Work(Parameter: Pointer): PtrInt;
begin
  EnterCriticalSection(Section);
  Inc(Total, 5);
  LeaveCriticalSection(Section);
  Result := 7;
end;

var
  Thread: TThreadID;
begin
  GetThreadManager(Usual);
  Counting := Usual;
  Counting.InitManager := nil;
  Counting.EnterCriticalSection := @Enter;
  Counting.BeginThread := @Start;
  WriteLn(SetThreadManager(Counting)); //~ prints: TRUE
  InitCriticalSection(Section);
  Thread := BeginThread(@Work);
  WriteLn(WaitForThreadTerminate(Thread, 0)); //~ prints: 7
  CloseThread(Thread);
  Work(nil);
  WriteLn(Starts, ' ', Entries >= 2, ' ', Total); //~ prints: 1 TRUE 10
  DoneCriticalSection(Section);
end.
