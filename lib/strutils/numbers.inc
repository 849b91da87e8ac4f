{ Numbers in other notations. }

const
  AllDigits: array[0..35] of Char = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';
  RomanValues: array[0..12] of Word = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);
  RomanSymbols: array[0..12] of string = ('M', 'CM', 'D', 'CD', 'C', 'XC', 'L', 'XL', 'X', 'IX',
    'V', 'IV', 'I');

function DigitValue(C: Char): SizeInt;
begin
  Result := IndexChar(AllDigits, Length(AllDigits), UpCase(C));
end;

{ Puts Separator between groups of Size characters, counted from the right. }
function Grouped(const S: string; Size: SizeInt; Separator: Char): string;
var
  I: SizeInt;
begin
  if Size <= 0 then
    Exit(S);
  Result := StringOfChar(Separator, Length(S) + (Length(S) - 1) div Size);
  for I := 0 to Length(S) - 1 do
    Result[Length(Result) - I - I div Size] := S[Length(S) - I];
end;

function Numb2USA(const S: string): string;
begin
  Result := Grouped(S, 3, ',');
end;

function WithDollar(const S: string): string;
begin
  if StartsStr('$', S) then
    Exit(S);
  Result := '$' + S;
end;

function Hex2Dec(const S: string): LongInt;
begin
  Result := StrToInt(WithDollar(S));
end;

function Hex2Dec64(const S: string): Int64;
begin
  Result := StrToInt64(WithDollar(S));
end;

function Dec2Numb(N: LongInt; Len, Base: Byte): string;
var
  Left: DWord;
begin
  if not (Base in [2..36]) then
    raise EConvertError.CreateFmt('%d is not a valid base', [Base]);
  Result := '';
  Left := DWord(N);
  repeat
    Result := AllDigits[Left mod Base] + Result;
    Left := Left div Base;
  until Left = 0;
  Result := AddChar('0', Result, Len);
end;

function Numb2Dec(S: string; Base: Byte): LongInt;
var
  C: Char;
begin
  Result := 0;
  for C in S do
    if DigitValue(C) >= 0 then
      Result := LongInt(Result * Base + DigitValue(C));
end;

function IntToBin(Value: Int64; Digits: Integer): string;
begin
  Result := AddChar('0', RightStr(AnsiString(BinStr(Value, 64)), Digits), Digits);
end;

function IntToBin(Value: LongInt; Digits: Integer): string;
begin
  Result := IntToBin(Int64(DWord(Value)), Digits);
end;

function IntToBin(Value: LongInt; Digits, Spaces: Integer): string;
begin
  if Digits > 32 then
    Digits := 32;
  Result := Grouped(IntToBin(Value, Digits), Spaces, ' ');
end;

procedure BinToHex(BinValue, HexValue: PChar; BinBufSize: Integer);
var
  I: SizeInt;
begin
  for I := 0 to BinBufSize - 1 do
  begin
    HexValue[2 * I] := AllDigits[Ord(BinValue[I]) shr 4];
    HexValue[2 * I + 1] := AllDigits[Ord(BinValue[I]) and 15];
  end;
end;

procedure BinToHex(BinValue: PChar; HexValue: PWideChar; BinBufSize: Integer);
var
  Digits: string;
begin
  if BinBufSize <= 0 then
    Exit;
  SetLength(Digits, 2 * BinBufSize);
  BinToHex(BinValue, PChar(Digits), BinBufSize);
  StrMove(HexValue, PWideChar(UnicodeString(Digits)), Length(Digits));
end;

procedure BinToHex(BinValue: Pointer; HexValue: PChar; BinBufSize: Integer);
begin
  BinToHex(PChar(BinValue), HexValue, BinBufSize);
end;

procedure BinToHex(const BinValue; HexValue: PChar; BinBufSize: Integer);
begin
  BinToHex(PChar(@BinValue), HexValue, BinBufSize);
end;

procedure BinToHex(BinValue: Pointer; HexValue: PWideChar; BinBufSize: Integer);
begin
  BinToHex(PChar(BinValue), HexValue, BinBufSize);
end;

procedure BinToHex(const BinValue; HexValue: PWideChar; BinBufSize: Integer);
begin
  BinToHex(PChar(@BinValue), HexValue, BinBufSize);
end;

procedure BinToHex(const BinBuffer: TBytes; BinBufOffset: Integer; var HexBuffer: TBytes;
  HexBufOffset, Count: Integer);
begin
  BinToHex(PChar(BinBuffer) + BinBufOffset, PChar(HexBuffer) + HexBufOffset, Count);
end;

function HexToBin(HexValue, BinValue: PChar; BinBufSize: Integer): Integer;
begin
  Result := 0;
  while (Result < BinBufSize) and (SizeUInt(DigitValue(HexValue[0])) < 16)
    and (SizeUInt(DigitValue(HexValue[1])) < 16) do
  begin
    BinValue[Result] := Chr(DigitValue(HexValue[0]) shl 4 + DigitValue(HexValue[1]));
    Inc(HexValue, 2);
    Inc(Result);
  end;
end;

function IntToRoman(Value: LongInt): string;
var
  I: Integer;
begin
  Result := '';
  for I := 0 to High(RomanValues) do
  begin
    Result := Result + DupeString(RomanSymbols[I], Value div RomanValues[I]);
    Value := Value mod RomanValues[I];
  end;
end;

function RomanDigit(C: Char): LongInt;
var
  Index: Integer;
begin
  Index := IndexStr(string(C), RomanSymbols);
  if Index < 0 then
    Exit(0);
  Result := RomanValues[Index];
end;

{ Any symbol before a greater one is subtracted. Zero if S holds something else. }
function LooseRomanValue(const S: string): LongInt;
var
  I: SizeInt;
begin
  Result := 0;
  I := 1;
  while I <= Length(S) do
  begin
    if RomanDigit(S[I]) = 0 then
      Exit(0);
    if RomanDigit(PChar(S)[I]) > RomanDigit(S[I]) then
    begin
      Dec(Result, RomanDigit(S[I]));
      Inc(I);
    end;
    Inc(Result, RomanDigit(S[I]));
    Inc(I);
  end;
end;

{ The usual form, except that M, C, X and I may repeat any number of times. }
function IsRelaxedRoman(const S: string): Boolean;
const
  Ones = 'CXI';
  Fives = 'DLV';
  Tens = 'MCX';
var
  At: SizeInt;
  Place: Integer;
begin
  At := Skip(S, 1, ['M']);
  for Place := 1 to 3 do
    if OccursAt(Ones[Place] + Tens[Place], S, At) or OccursAt(Ones[Place]
      + Fives[Place], S, At) then
      Inc(At, 2)
    else
      At := Skip(S, At + Ord(OccursAt(Fives[Place], S, At)), [Ones[Place]]);
  Result := At > Length(S);
end;

function TryRomanToInt(S: string; out N: LongInt; Strictness: TRomanConversionStrictness): Boolean;
var
  Negative: Boolean;
begin
  S := UpperCase(S);
  Negative := StartsStr('-', S);
  Delete(S, 1, Ord(Negative));
  N := LooseRomanValue(S);
  case Strictness of
    rcsStrict: Result := not Negative and (N < 4000) and (IntToRoman(N) = S);
    rcsRelaxed: Result := IsRelaxedRoman(S);
  else
    Result := True;
  end;
  Result := Result and ((N > 0) or (S = ''));
  N := N * Ord(Result) * (1 - 2 * Ord(Negative));
end;

function RomanToInt(const S: string; Strictness: TRomanConversionStrictness): LongInt;
begin
  if not TryRomanToInt(S, Result, Strictness) then
    raise EConvertError.CreateFmt(SInvalidRomanNumeral, [S]);
end;

function RomanToIntDef(const S: string; const Default: LongInt;
  Strictness: TRomanConversionStrictness): LongInt;
begin
  if not TryRomanToInt(S, Result, Strictness) then
    Result := Default;
end;
