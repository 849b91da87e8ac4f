{ The sorting, growth and hashing that the library's containers share. }
unit PinionContainers;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}{$modeswitch advancedrecords}

interface

type
  { Sorts in O(n log n) steps, and stays within the range whatever the comparison answers.
    TItems has two methods that take a pair of indices: Compare and Exchange. }
  generic TSorter<TItems> = record
  private
    class procedure SiftDown(var Items: TItems; First, Root, Count: SizeInt); static;
    class procedure HeapSort(var Items: TItems; First, Count: SizeInt); static;
    class procedure QuickSort(var Items: TItems; First, Last: SizeInt; Depth: Integer); static;
  public
    class procedure Sort(var Items: TItems; First, Last: SizeInt); static;
  end;

  { Sorts whole numbers a byte at a time, as if the bits in Flip were inverted. }
  generic TNumberSorter<TUnsigned> = record
    class procedure Sort(Numbers: Pointer; Count: SizeInt; Flip: TUnsigned); static;
  end;

{ The capacity that a full list grows to. }
function GrownCapacity(Capacity: SizeInt): SizeInt; inline;
function HashNumber(Value: QWord): LongWord; inline;
function HashBytes(Data: PByte; Size: SizeInt): LongWord;

implementation

const
  GoldenRatio = QWord($9E3779B97F4A7C15);

function HashNumber(Value: QWord): LongWord;
begin
  Result := ((Value xor (Value shr 32)) * GoldenRatio) shr 32;
end;

function HashBytes(Data: PByte; Size: SizeInt): LongWord;
var
  State: QWord;
begin
  State := QWord(Size) * GoldenRatio;
  while Size > 8 do
  begin
    State := RolQWord((State xor LEtoN(PQWord(Data)^)) * GoldenRatio, 29);
    Inc(Data, 8);
    Dec(Size, 8);
  end;
  if Size >= 4 then
    State := State xor LEtoN(PDWord(Data)^) xor (QWord(LEtoN(PDWord(Data + Size - 4)^)) shl 32)
  else if Size > 0 then
    State := State xor Data[0] xor (Data[Size shr 1] shl 8) xor (Data[Size - 1] shl 16);
  Result := HashNumber(State * GoldenRatio);
end;

function GrownCapacity(Capacity: SizeInt): SizeInt;
begin
  if Capacity < 4 then
    Result := 4
  else
    Result := Capacity * 2;
end;

class procedure TSorter.SiftDown(var Items: TItems; First, Root, Count: SizeInt);
var
  Child: SizeInt;
begin
  while 2 * Root + 1 < Count do
  begin
    Child := 2 * Root + 1;
    if (Child + 1 < Count) and (Items.Compare(First + Child, First + Child + 1) < 0) then
      Inc(Child);
    if Items.Compare(First + Root, First + Child) >= 0 then
      Exit;
    Items.Exchange(First + Root, First + Child);
    Root := Child;
  end;
end;

class procedure TSorter.HeapSort(var Items: TItems; First, Count: SizeInt);
var
  I: SizeInt;
begin
  for I := Count div 2 - 1 downto 0 do
    SiftDown(Items, First, I, Count);
  for I := Count - 1 downto 1 do
  begin
    Items.Exchange(First, First + I);
    SiftDown(Items, First, 0, I);
  end;
end;

{ Partitioning about the middle item leaves equal items in the order that fpc's lists do. }
class procedure TSorter.QuickSort(var Items: TItems; First, Last: SizeInt; Depth: Integer);
var
  Left, Right, Pivot: SizeInt;
begin
  while First < Last do
  begin
    if Depth = 0 then
    begin
      HeapSort(Items, First, Last - First + 1);
      Exit;
    end;
    Dec(Depth);
    Left := First;
    Right := Last;
    Pivot := (First + Last) shr 1;
    repeat
      while (Left <> Pivot) and (Left < Last) and (Items.Compare(Pivot, Left) > 0) do
        Inc(Left);
      while (Right <> Pivot) and (Right > First) and (Items.Compare(Pivot, Right) < 0) do
        Dec(Right);
      if Left > Right then
        Break;
      if Left < Right then
        Items.Exchange(Left, Right);
      if Pivot = Left then
        Pivot := Right
      else if Pivot = Right then
        Pivot := Left;
      Inc(Left);
      Dec(Right);
    until Left > Right;
    if First < Right then
      QuickSort(Items, First, Right, Depth);
    First := Left;
  end;
end;

class procedure TSorter.Sort(var Items: TItems; First, Last: SizeInt);
begin
  if First < Last then
    QuickSort(Items, First, Last, 3 * BsrQWord(Last - First + 1) + 8);
end;

class procedure TNumberSorter.Sort(Numbers: Pointer; Count: SizeInt; Flip: TUnsigned);
var
  Source, Target, Spare: ^TUnsigned;
  Places: array[Byte] of SizeInt;
  Varying, Number: TUnsigned;
  I, Shift, Total: SizeInt;
  Digit: Byte;
begin
  Source := Numbers;
  Varying := 0;
  for I := 1 to Count - 1 do
    Varying := Varying or (Source[I] xor Source[0]);
  Spare := GetMem(Count * SizeOf(TUnsigned));
  for Shift in [0, 8, 16, 24, 32, 40, 48, 56] do
  begin
    if Byte(QWord(Varying) shr Shift) = 0 then
      Continue;
    Target := Numbers;
    if Source = Numbers then
      Target := Spare;
    FillChar(Places, SizeOf(Places), 0);
    for I := 0 to Count - 1 do
      Inc(Places[Byte(Source[I] shr Shift)]);
    Total := 0;
    for I := 0 to 255 do
    begin
      Digit := I xor Byte(Flip shr Shift);
      Inc(Total, Places[Digit]);
      Places[Digit] := Total - Places[Digit];
    end;
    for I := 0 to Count - 1 do
    begin
      Number := Source[I];
      Target[Places[Byte(Number shr Shift)]] := Number;
      Inc(Places[Byte(Number shr Shift)]);
    end;
    Source := Target;
  end;
  if Source <> Numbers then
    Move(Source^, Numbers^, Count * SizeOf(TUnsigned));
  FreeMem(Spare);
end;

end.
