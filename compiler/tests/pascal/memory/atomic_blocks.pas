{ Each size of element, at every small alignment, length and overlap, against Move and a plain loop. }
//~ no-oracle: fpc has no element-wise atomic copies
program AtomicBlocks;

{$mode objfpc}{$H+}

uses
  SysUtils;

const
  Span = 192;
  Pattern = QWord($0102030405060708);

var
  Actual, Expected: array[0..Span - 1] of Byte;

procedure Reset;
var
  Index: LongInt;
begin
  for Index := 0 to Span - 1 do
    Actual[Index] := Index;
  Expected := Actual;
end;

function Differs: LongInt;
begin
  Result := Ord(CompareByte(Actual, Expected, Span) <> 0);
end;

generic procedure Check<T>;
type
  PT = ^T;
var
  From, Target, Count, Index, Wrong: LongInt;
begin
  Wrong := 0;
  for Count := 0 to 80 div SizeOf(T) do
    for Target := 0 to 9 do
    begin
      for From := 0 to 9 do
      begin
        Reset;
        AtomicMove(PT(@Actual)[From], PT(@Actual)[Target], Count * SizeOf(T), SizeOf(T));
        Move(PT(@Expected)[From], PT(@Expected)[Target], Count * SizeOf(T));
        Inc(Wrong, Differs);
      end;
      Reset;
      AtomicFill(PT(@Actual)[Target], Count * SizeOf(T), Pattern, SizeOf(T));
      for Index := 0 to Count - 1 do
        PT(@Expected)[Target + Index] := T(Pattern);
      Inc(Wrong, Differs);
    end;
  WriteLn(SizeOf(T), ': ', Wrong, ' wrong');
end;

procedure Attempt(From, Target, Size: LongInt);
begin
  Reset;
  try
    AtomicCopy(Actual[From], Actual[Target], Size, 4);
    Write('copied');
  except
    on Error: Exception do
      Write(Error.ClassName);
  end;
  WriteLn(' ', Differs);
end;

var
  Small: array[0..3] of Byte;

begin
  specialize Check<Byte>; //~ prints: 1: 0 wrong
  specialize Check<Word>; //~ prints: 2: 0 wrong
  specialize Check<LongWord>; //~ prints: 4: 0 wrong
  specialize Check<QWord>; //~ prints: 8: 0 wrong
  Attempt(0, 16, 8); //~ prints: copied 1
  Attempt(0, 16, -8); //~ prints: copied 0
  Attempt(2, 16, 8); //~ prints: EBusError 0
  Attempt(0, 17, 8); //~ prints: EBusError 0
  Attempt(0, 16, 7); //~ prints: ERangeError 0
  AtomicFill(Small, SizeOf(Small), -1, 4);
  WriteLn(Small[3]); //~ prints: 255
end.
