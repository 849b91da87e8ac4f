{ Two pages, of which only the one that was touched last can be touched without a fault.
  So every access that goes to the other page is logged. }
unit FaultLog;

{$mode objfpc}{$H+}

interface

var
  A, B: PByte;

procedure StartLog;
{ Prints a page's letter for each fault. }
procedure PrintLog(const Title: string);

implementation

uses
  BaseUnix;

const
  PageSize = 65536;

var
  Log: array[0..99] of Char;
  Count: LongInt;

procedure OnFault(Signal: cint; Info: PSigInfo; Context: PSigContext); cdecl;
var
  Offset: PtrInt;
begin
  Offset := PByte(Info^._sifields._sigfault._addr) - A;
  if (Offset < 0) or (Offset >= 2 * PageSize) or (Count > High(Log)) then
    FpExit(3);
  Log[Count] := Chr(Ord('A') + Offset div PageSize);
  Inc(Count);
  FpMprotect(A, 2 * PageSize, PROT_NONE);
  FpMprotect(A + Offset and PageSize, PageSize, PROT_READ or PROT_WRITE);
end;

procedure StartLog;
begin
  Count := 0;
  FpMprotect(A, 2 * PageSize, PROT_NONE);
end;

procedure PrintLog(const Title: string);
var
  Index: LongInt;
begin
  ReadWriteBarrier;
  Write(Title, ': ');
  for Index := 0 to Count - 1 do
    Write(Log[Index]);
  WriteLn;
end;

var
  Action: SigActionRec;

initialization
  A := FpMmap(nil, 2 * PageSize, PROT_NONE, MAP_PRIVATE or MAP_ANONYMOUS, -1, 0);
  B := A + PageSize;
  Action.sa_handler := @OnFault;
  Action.sa_flags := SA_SIGINFO;
  FpSigAction(SIGSEGV, @Action, nil);
end.
