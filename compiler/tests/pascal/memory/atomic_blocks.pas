{ Each size of element, at every small alignment, length and overlap, against Move and a plain loop. }
//~ no-oracle: fpc has no element-wise atomic copies
program AtomicBlocks;

{$mode objfpc}{$H+}

uses
  SysUtils;

type
  TPair = array[0..1] of QWord;

const
  Span = 256;
  Pattern = QWord($0102030405060708);
  Twice: TPair = (Pattern, Pattern);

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

generic procedure Check<T>(const Filled: T);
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
        PT(@Expected)[Target + Index] := Filled;
      Inc(Wrong, Differs);
    end;
  WriteLn(SizeOf(T), ': ', Wrong, ' wrong');
end;

{ Large blocks take another path. They are disjoint, or overlap in either direction. }
procedure CheckLarge;
const
  Size = 256 * 1024 + 70;
  Starts: array[0..4] of LongInt = (0, 2, 10, Size + 12, Size + 44);
var
  Original, Moved, Model: array of Byte;
  From, Target, Wrong: LongInt;
begin
  SetLength(Original, 2 * Size + 64);
  for From := 0 to High(Original) do
    Original[From] := From mod 251;
  Wrong := 0;
  for From in Starts do
    for Target in Starts do
    begin
      Moved := Copy(Original);
      Model := Copy(Original);
      AtomicMove(Moved[From], Moved[Target], Size, 2);
      Move(Model[From], Model[Target], Size);
      Inc(Wrong, Ord(not CompareMem(Pointer(Moved), Pointer(Model), Length(Model))));
    end;
  WriteLn('large: ', Wrong, ' wrong');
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

{ The variables are aligned because of how they are used. }
procedure CheckLocals(Index: LongInt);
var
  Odd: Byte;
  Small: array[0..3] of Byte;
  Pairs: array[0..1] of TPair;
begin
  Volatile(Odd) := 1;
  AtomicFill(Small, SizeOf(Small), -1, 4);
  AtomicFill(Pairs[Index], SizeOf(TPair), 7, 16);
  WriteLn(Small[3], ' ', Pairs[Index, 1]);
end;

begin
  specialize Check<Byte>($08); //~ prints: 1: 0 wrong
  specialize Check<Word>($0708); //~ prints: 2: 0 wrong
  specialize Check<LongWord>($05060708); //~ prints: 4: 0 wrong
  specialize Check<QWord>(Pattern); //~ prints: 8: 0 wrong
  specialize Check<TPair>(Twice); //~ prints: 16: 0 wrong
  CheckLarge; //~ prints: large: 0 wrong
  Attempt(0, 16, 8); //~ prints: copied 1
  Attempt(0, 16, -8); //~ prints: copied 0
  Attempt(2, 16, 8); //~ prints: EBusError 0
  Attempt(0, 17, 8); //~ prints: EBusError 0
  Attempt(0, 16, 7); //~ prints: ERangeError 0
  CheckLocals(1); //~ prints: 255 7
end.
