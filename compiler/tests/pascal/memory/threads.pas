{ Threads as System offers them. }
program Threads;

{$mode objfpc}{$H+}

uses
  CThreads, SysUtils;

const
  Rounds = 20000;

threadvar
  Own: PtrInt;

var
  Section: TRTLCriticalSection;
  Guarded, Counted, Swapped: LongInt;
  Wide: Int64;
  Text: string;
  Numbers: array of LongInt;
  Shared: IUnknown;

function Work(Number: Pointer): PtrInt;
var
  Round, Seen: LongInt;
  LocalText: string;
  LocalNumbers: array of LongInt;
  LocalShared: IUnknown;
begin
  Result := Own;
  Own := PtrInt(Number);
  for Round := 1 to Rounds do
  begin
    EnterCriticalSection(Section);
    EnterCriticalSection(Section);
    Inc(Guarded);
    LeaveCriticalSection(Section);
    LeaveCriticalSection(Section);
    InterlockedIncrement(Counted);
    InterlockedExchangeAdd64(Wide, Int64(1) shl 32);
    repeat
      Seen := Swapped;
    until InterlockedCompareExchange(Swapped, Seen + 2, Seen) = Seen;
    LocalText := Text;
    LocalNumbers := Numbers;
    LocalShared := Shared;
    if Round mod 200 = 0 then
      try
        raise Exception.Create(IntToStr(Own));
      except
        ThreadSwitch;
        Inc(Result, StrToInt(Exception(ExceptObject).Message));
      end;
    LocalText := '';
    LocalNumbers := nil;
    LocalShared := nil;
  end;
end;

var
  Ping, Pong: PRTLEvent;
  Gate: PEventState;
  Letter: Char;

function Answer(Unused: Pointer): PtrInt;
begin
  RTLEventWaitFor(Ping);
  Letter := UpCase(Letter);
  Result := TryEnterCriticalSection(Section);
  RTLEventSetEvent(Pong);
  BasicEventWaitFor(High(Cardinal), Gate);
  EndThread(7 + Result);
end;

var
  Workers: array[1..4] of TThreadID;
  Index: PtrInt;
  Instance: TInterfacedObject;

begin
  InitCriticalSection(Section);
  Text := StringOfChar('x', 3);
  SetLength(Numbers, 3);
  Instance := TInterfacedObject.Create;
  Shared := Instance;
  Own := 99;
  WriteLn(IsMultiThread); //~ prints: FALSE
  for Index := 1 to 4 do
    Workers[Index] := BeginThread(@Work, Pointer(Index));
  for Index := 1 to 4 do
    Write(WaitForThreadTerminate(Workers[Index], 0), ' ');
  WriteLn(Own, ' ', IsMultiThread); //~ prints: 100 200 300 400 99 TRUE
  WriteLn(Guarded, ' ', Counted, ' ', Swapped, ' ', Wide shr 32); //~ prints: 80000 80000 160000 80000
  WriteLn(PSizeInt(Numbers)[-2], Instance.RefCount, ' ', Text); //~ prints: 11 xxx

  Ping := RTLEventCreate;
  Pong := RTLEventCreate;
  Gate := BasicEventCreate(nil, True, False, '');
  EnterCriticalSection(Section);
  Workers[1] := BeginThread(@Answer);
  Letter := 'p';
  RTLEventSetEvent(Ping);
  RTLEventWaitFor(Pong);
  WriteLn(Letter, ' ', BasicEventWaitFor(1, Gate)); //~ prints: P 1
  BasicEventSetEvent(Gate);
  WriteLn(WaitForThreadTerminate(Workers[1], 0), ' ', BasicEventWaitFor(0, Gate)); //~ prints: 7 0
  RTLEventDestroy(Ping);
  RTLEventDestroy(Pong);
  BasicEventDestroy(Gate);
end.
