{ Integers to text and back. }

type
  TDecimalBuffer = array[0..23] of Char;

{ Writes the digits at the end of Buffer and returns how many characters there are. }
function FormatInteger(Magnitude: QWord; Negative: Boolean; var Buffer: TDecimalBuffer): SizeInt;
const
  Pairs: array[0..199] of Char =
    '00010203040506070809101112131415161718192021222324252627282930313233343536373839'
    + '40414243444546474849505152535455565758596061626364656667686970717273747576777879'
    + '8081828384858687888990919293949596979899';
var
  Start: SizeInt;
  Rest: QWord;
begin
  Start := SizeOf(Buffer);
  repeat
    Rest := Magnitude div 100;
    Dec(Magnitude, Rest * 100);
    Dec(Start, 2);
    PWord(@Buffer[Start])^ := PWord(@Pairs)[Magnitude];
    Magnitude := Rest;
  until Rest = 0;
  Inc(Start, Ord(Buffer[Start] = '0'));
  Buffer[Start - 1] := '-';
  Result := SizeOf(Buffer) - Start + Ord(Negative);
end;

procedure RightAligned(out S: ShortString; Data: PChar; Len, Width: SizeInt);
var
  Padding: SizeInt;
begin
  Padding := 0;
  if Width > Len then
  begin
    Padding := Smaller(Width, 255) - Len;
    BlockFill(@S[1], Ord(' '), Padding);
  end;
  BlockMove(@S[1] + Padding, Data, Len);
  S[0] := Chr(Len + Padding);
end;

function RtlStrSigned(Value: Int64; Width: SizeInt): ShortString;
var
  Buffer: TDecimalBuffer;
  Len: SizeInt;
begin
  Len := FormatInteger(QWord(Abs(Value)), Value < 0, Buffer);
  RightAligned(Result, @Buffer[0] + SizeOf(Buffer) - Len, Len, Width);
end;

function RtlStrUnsigned(Value: QWord; Width: SizeInt): ShortString;
var
  Buffer: TDecimalBuffer;
  Len: SizeInt;
begin
  Len := FormatInteger(Value, False, Buffer);
  RightAligned(Result, @Buffer[0] + SizeOf(Buffer) - Len, Len, Width);
end;

function RtlStrBoolean(Value: Boolean; Width: SizeInt): ShortString;
begin
  if Value then
    RightAligned(Result, 'TRUE', 4, Width)
  else
    RightAligned(Result, 'FALSE', 5, Width);
end;

{ Unlike everything else, the name of an enumeration's member is padded on the right. }
function RtlStrName(const Name: ShortString; Width: SizeInt): ShortString;
begin
  Result := Name;
  if Width > Length(Name) then
    Result := Result + Space(Smaller(Width - Length(Name), 255));
end;

function InRadix(Value: QWord; BitsPerDigit: LongInt; Count: Byte): ShortString; noinline;
const
  Digits: array[0..15] of Char = '0123456789ABCDEF';
var
  I: LongInt;
begin
  Result[0] := Chr(Count);
  for I := Count downto 1 do
  begin
    Result[I] := Digits[Value and (1 shl BitsPerDigit - 1)];
    Value := Value shr BitsPerDigit;
  end;
end;

function HexStr(Value: LongInt; Count: Byte): ShortString;
begin
  Result := InRadix(DWord(Value), 4, Count);
end;

function HexStr(Value: Int64; Count: Byte): ShortString;
begin
  Result := InRadix(QWord(Value), 4, Count);
end;

function HexStr(Value: QWord; Count: Byte): ShortString;
begin
  Result := InRadix(Value, 4, Count);
end;

function OctStr(Value: LongInt; Count: Byte): ShortString;
begin
  Result := InRadix(DWord(Value), 3, Count);
end;

function OctStr(Value: Int64; Count: Byte): ShortString;
begin
  Result := InRadix(QWord(Value), 3, Count);
end;

function OctStr(Value: QWord; Count: Byte): ShortString;
begin
  Result := InRadix(Value, 3, Count);
end;

function BinStr(Value: LongInt; Count: Byte): ShortString;
begin
  Result := InRadix(DWord(Value), 1, Count);
end;

function BinStr(Value: Int64; Count: Byte): ShortString;
begin
  Result := InRadix(QWord(Value), 1, Count);
end;

function BinStr(Value: QWord; Count: Byte): ShortString;
begin
  Result := InRadix(Value, 1, Count);
end;

function HexStr(Value: Pointer): ShortString;
begin
  Result := InRadix(PtrUInt(Value), 4, 2 * SizeOf(Pointer));
end;

{ What Val reads. Position counts from 0, and ends up at the character that is wrong. }
type
  TScanner = record
    Data: PChar;
    Len, Position: SizeInt;
  end;

function Peek(const Scanner: TScanner; Ahead: SizeInt = 0): Char; inline;
begin
  if Scanner.Position + Ahead < Scanner.Len then
    Result := Scanner.Data[Scanner.Position + Ahead]
  else
    Result := #0;
end;

{ Skips blanks and a sign, and tells whether the sign was a minus. }
function StartScanning(out Scanner: TScanner; Data: PChar; Len: SizeInt): Boolean; inline;
begin
  Scanner.Data := Data;
  Scanner.Len := Len;
  Scanner.Position := 0;
  while Peek(Scanner) in [' ', #9] do
    Inc(Scanner.Position);
  Result := Peek(Scanner) = '-';
  if Peek(Scanner) in ['+', '-'] then
    Inc(Scanner.Position);
end;

function ScanRadix(var Scanner: TScanner): QWord; inline;
begin
  if (Peek(Scanner) = '0') and (Peek(Scanner, 1) in ['x', 'X']) then
    Inc(Scanner.Position);
  case Peek(Scanner) of
    '$', 'x', 'X': Result := 16;
    '&': Result := 8;
    '%': Result := 2;
  else
    Exit(10);
  end;
  Inc(Scanner.Position);
end;

{ Reads the rest of the text, up to a #0, as a number of at most Limit. Returns Val's code. }
function ScanDigits(var Scanner: TScanner; Radix, Limit: QWord; out Value: QWord): SizeInt; inline;
var
  Digit: QWord;
begin
  Value := 0;
  repeat
    Digit := Byte(Ord(Peek(Scanner)) - Ord('0'));
    if Digit > 9 then
      Digit := Byte(Ord(Peek(Scanner)) or 32 - Ord('a')) + 10;
    if (Digit >= Radix) or ((Value shr 58 <> 0) and (Value > (Limit - Digit) div Radix)) then
    begin
      Value := 0;
      Exit(Scanner.Position + 1);
    end;
    Value := Value * Radix + Digit;
    Inc(Scanner.Position);
  until Peek(Scanner) = #0;
  Result := 0;
end;

{ A number in another radix than ten that fits in Size bytes is a bit pattern. }
function ParseSigned(Data: PChar; Len, Size: SizeInt; out Code: SizeInt): Int64;
var
  Scanner: TScanner;
  Negative: Boolean;
  Radix, Limit, Value: QWord;
begin
  Negative := StartScanning(Scanner, Data, Len);
  Radix := ScanRadix(Scanner);
  Limit := High(QWord);
  if (Radix = 10) or Negative then
    Limit := QWord(High(Int64)) + QWord(Ord(Negative));
  Code := ScanDigits(Scanner, Radix, Limit, Value);
  Result := Int64(Value);
  if Negative then
    Result := -Result
  else if (Radix <> 10) and (Size < 8) and (Value shr (8 * Size) = 0) then
    Result := SarInt64(Result shl (64 - 8 * Size), 64 - 8 * Size);
end;

function ParseUnsigned(Data: PChar; Len: SizeInt; out Code: SizeInt): QWord;
var
  Scanner: TScanner;
  Negative: Boolean;
  Radix: QWord;
begin
  Result := 0;
  Negative := StartScanning(Scanner, Data, Len);
  Radix := ScanRadix(Scanner);
  if Negative then
    Code := Scanner.Position + 1
  else
    Code := ScanDigits(Scanner, Radix, High(QWord), Result);
end;

function RtlValSigned(const S: array of Char; Size: SizeInt; out Code: SizeInt): Int64; inline;
begin
  Result := ParseSigned(@S, Length(S), Size, Code);
end;

function RtlValUnsigned(const S: array of Char; out Code: SizeInt): QWord; inline;
begin
  Result := ParseUnsigned(@S, Length(S), Code);
end;

{ The table has a count, and then each member's value and a pointer to its name. }
type
  PEnumTable = ^TEnumTable;
  TEnumTable = record
    Count: SizeInt;
    Members: array[0..0] of record
      Value: Int64;
      Name: PShortString;
    end;
  end;

function RtlEnumName(Table: PEnumTable; Value: Int64): PShortString;
var
  I: SizeInt;
begin
  I := Value - Table^.Members[0].Value;
  if (I >= 0) and (I < Table^.Count) and (Table^.Members[I].Value = Value) then
    Exit(Table^.Members[I].Name);
  for I := 0 to Table^.Count - 1 do
    if Table^.Members[I].Value = Value then
      Exit(Table^.Members[I].Name);
  RtlError(errEnumeration);
end;

function RtlEnumValue(Table: PEnumTable; const Name: ShortString; out Value: Int64): Boolean;
var
  I: SizeInt;
begin
  for I := 0 to Table^.Count - 1 do
    if ShortCompareText(Table^.Members[I].Name^, Name) = 0 then
    begin
      Value := Table^.Members[I].Value;
      Exit(True);
    end;
  Result := False;
end;

{ The text without its leading blanks. Code is Val's if that names no member. }
function RtlValName(const S: array of Char; out Code: SizeInt): ShortString;
begin
  Code := 0;
  while (Code < Length(S)) and (S[Code] in [' ', #9]) do
    Inc(Code);
  SetString(Result, PChar(@S) + Code, Length(S) - Code);
  Code := Length(S) + 1;
end;
