// Every other routine here is sound, and must draw no warning.
//~ flags: --check
{$mode objfpc}{$h+}{$modeswitch advancedrecords}
uses SysUtils;
{$warning look here} //~ warning: user defined: look here

type
  TPair = record
    A, B: Integer;
    procedure Clear;
  end;

var
  Forgotten: Integer; //~ warning: the variable `Forgotten` is never used

procedure TPair.Clear;
begin
  A := 0;
end;

function Sum(Count: Integer): Integer;
var
  I, Total, Odds: Integer;
  Spare: Double; //~ warning: the variable `Spare` is never used
  Cursor: PInteger;
  List: TObject;
begin
  for I := 1 to Count do
  begin
    Total := Total + I; //~ warning: the variable `Total` is read before it is set
    if Odd(I) then
      Inc(Odds); //~ warning: `Odds` is read before it is set
  end;
  Cursor^ := Total; //~ warning: `Cursor` is read before it is set
  List.Free; //~ warning: `List` is read before it is set
  Result := Result + Odds; //~ warning: the result of `Sum` is read before it is set
end;

function Nothing: string; //~ warning: the result of `Nothing` is never set
begin
end;

function Sound(Count: Integer): Integer;
var
  I, Last, Parsed, Code, Shared, Entered, Aliased: Integer;
  Alias: Cardinal absolute Aliased;
  Measured: array[1..3] of Byte;
  Filled, Cleared, Opened: TPair;
  Text: string;
  Short: ShortString;
  Start: Integer = 1;

  procedure Share;
  begin
    Shared := 1;
  end;

begin
  for I := Start to Count do
  begin
    if I > 1 then
      WriteLn(Last);
    Last := I;
  end;
  Val(Text, Parsed, Code);
  Str(Parsed, Short);
  ReadLn(Entered);
  FillChar(Filled, SizeOf(Filled), 0);
  Cleared.Clear;
  with Opened do
    A := 1;
  Alias := 1;
  Share;
  try
    WriteLn(Short, Code, Entered, Shared, Aliased, Filled.A, Cleared.A, Opened.A);
  except
    on Unused: EInOutError do ;
    on Used: Exception do WriteLn(Used.Message);
  end;
  Exit(High(Measured));
end;

function Refuses: Integer;
begin
  raise Exception.Create('never');
end;

function Halts: Integer;
begin
  Halt(1);
end;

generic function Echo<T>(Value: T): T;
var
  Copy: T;
begin
  Copy := Value;
  Result := Copy;
end;

{$push}{$warnings off}
function Silenced: Integer;
var
  Idle: Integer;
begin
end;
{$pop}

{$warn 5033 off}{$notes off}
function SilencedByNumber: Integer;
var
  Idle, Unset: Integer;
begin
  WriteLn(Unset); //~ warning: `Unset` is read before it is set
end;

begin
  WriteLn(specialize Echo<Integer>(1));
end.
