{ UTF-7 (RFC 2152): `+` shifts from ASCII to UTF-16 in base 64, and any other character back. }

const
  Base64Digits: array[0..63] of Char =
    'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

function ToUtf7(Chars: PUnicodeChar; Count: SizeInt): AnsiString;
const
  Digits = ['A'..'Z', 'a'..'z', '0'..'9', '/'];
  Direct = Digits + ['''', '(', ')', ',', '-', '.', ':', '?', ' ', #9, #10, #13];
var
  Output: TOutput;
  Finish: PUnicodeChar;
  Bits, BitCount: DWord;
begin
  Output.Start;
  Finish := Chars + Count;
  while Chars < Finish do
    if CharInSet(Chars^, Direct + ['+']) then
    begin
      Output.Add(Chr(Ord(Chars^)));
      if Chars^ = '+' then
        Output.Add('-');
      Inc(Chars);
    end
    else
    begin
      Output.Add('+');
      Bits := 0;
      BitCount := 0;
      repeat
        Bits := DWord(Bits shl 16) or Ord(Chars^);
        Inc(BitCount, 16);
        Inc(Chars);
        repeat
          Dec(BitCount, 6);
          Output.Add(Base64Digits[Bits shr BitCount and 63]);
        until BitCount < 6;
      until (Chars = Finish) or CharInSet(Chars^, Direct);
      if BitCount > 0 then
        Output.Add(Base64Digits[Bits shl (6 - BitCount) and 63]);
      if (Chars = Finish) or CharInSet(Chars^, Digits + ['-']) then
        Output.Add('-');
    end;
  Output.Finish(Result);
end;

function FromUtf7(Bytes: PChar; Count: SizeInt): UnicodeString;
var
  I, Digit, Len: SizeInt;
  IsShifted: Boolean = False;
  Shift: SizeInt = 0;
  Bits: DWord = 0;
  BitCount: DWord = 0;

  procedure Add(Code: Word);
  begin
    Inc(Len);
    Result[Len] := UnicodeChar(Code);
  end;

begin
  SetLength(Result, Count);
  Len := 0;
  for I := 0 to Count - 1 do
  begin
    Digit := IndexByte(Base64Digits, Length(Base64Digits), Ord(Bytes[I]));
    if IsShifted and (Digit >= 0) then
    begin
      Bits := DWord(Bits shl 6) or Digit;
      Inc(BitCount, 6);
      if BitCount >= 16 then
        Add(Word(Bits shr (BitCount - 16)));
      BitCount := BitCount mod 16;
      Continue;
    end;
    if IsShifted and (Bytes[I] = '-') then
    begin
      if I = Shift + 1 then
        Add(Ord('+'));
    end
    else if Bytes[I] >= #128 then
      Add(Ord('?'))
    else if Bytes[I] <> '+' then
      Add(Ord(Bytes[I]));
    IsShifted := Bytes[I] = '+';
    Shift := I;
    BitCount := 0;
  end;
  SetLength(Result, Len);
end;
