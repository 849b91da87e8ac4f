{ Reals to text and back, digit for digit as fpc does it. }

const
  { Stands for a width or precision that the program does not give. }
  NotGiven = -32767;
  MaxDecimals = 216;

type
  { The value is 0.Digits times ten to the power Point. Digits past Count are zeros. }
  TDecimal = record
    Digits: TDecimalBuffer;
    Count, Point: SizeInt;
    Negative: Boolean;
  end;

function DigitAt(const Number: TDecimal; Index: SizeInt): Char; inline;
begin
  if (Index >= 0) and (Index < Number.Count) then
    Result := Number.Digits[Index]
  else
    Result := '0';
end;

{ A tail of 4999...98 or more counts as a half that the binary form just missed. }
function IsNearlyHalf(const Number: TDecimal; Index: SizeInt): Boolean;
var
  I: SizeInt;
begin
  Result := (Number.Digits[Index] = '4') and (Index < Number.Count - 3)
    and (Number.Digits[Number.Count - 2] >= '8');
  for I := Index + 1 to Number.Count - 3 do
    Result := Result and (Number.Digits[I] = '9');
end;

{ Keeps Count digits, rounding halves away from zero. }
procedure RoundDigits(var Number: TDecimal; Count: SizeInt; Exact: Boolean);
var
  Up: Boolean;
begin
  if Count >= Number.Count then
    Exit;
  Up := (Count >= 0)
    and ((Number.Digits[Count] >= '5') or (not Exact and IsNearlyHalf(Number, Count)));
  Number.Count := Count;
  if not Up then
    Exit;
  while (Number.Count > 0) and (Number.Digits[Number.Count - 1] = '9') do
    Dec(Number.Count);
  if Number.Count > 0 then
    Inc(Number.Digits[Number.Count - 1])
  else
  begin
    Number.Digits[0] := '1';
    Number.Count := 1;
    Inc(Number.Point);
  end;
end;

{ Fails if the text would not fit in a short string. }
function FixedForm(Number: TDecimal; Decimals: SizeInt; Exact: Boolean;
  out S: ShortString): Boolean;
var
  I: SizeInt;
begin
  RoundDigits(Number, Number.Point + Decimals, Exact);
  Result := Ord(Number.Negative) + Number.Point + Ord(Decimals > 0) + Decimals <= 255;
  if not Result then
    Exit;
  S := '';
  if Number.Negative then
    S := '-';
  if Number.Point <= 0 then
    S := S + '0';
  for I := 0 to Number.Point - 1 do
    S := S + DigitAt(Number, I);
  if Decimals > 0 then
    S := S + '.';
  for I := Number.Point to Number.Point + Decimals - 1 do
    S := S + DigitAt(Number, I);
end;

procedure ExponentForm(var Number: TDecimal; Decimals, ExponentDigits: SizeInt; Exact: Boolean;
  out S: ShortString);
const
  NumberSigns: array[Boolean] of Char = ' -';
  ExponentSigns: array[Boolean] of Char = '+-';
var
  I: SizeInt;
begin
  if Decimals < 1 then
    Decimals := 1;
  RoundDigits(Number, Decimals + 1, Exact);
  S := NumberSigns[Number.Negative] + DigitAt(Number, 0) + '.';
  for I := 1 to Decimals do
    S := S + DigitAt(Number, I);
  S := S + 'E' + ExponentSigns[Number.Point < 1] + RtlStrSigned(Abs(Number.Point - 1),
    ExponentDigits);
  for I := Length(S) - ExponentDigits + 1 to Length(S) do
    if S[I] = ' ' then
      S[I] := '0';
end;

function FloatText(Value: Double; Width, Decimals, Digits, ExponentDigits: SizeInt): ShortString;
var
  Bits: QWord absolute Value;
  Number: TDecimal;
  S: ShortString;
  Frame: SizeInt;
  AllDigits: array[0..799] of Char;
  Point: LongInt;
begin
  { The sign, the first digit, the point, the E and the exponent. }
  Frame := 5 + ExponentDigits;
  if Width <= NotGiven then
    Width := Frame + Digits - 1;
  Number.Negative := Bits shr 63 <> 0;
  if Bits shr 52 and $7FF = $7FF then
  begin
    if Bits shl 12 <> 0 then
      S := 'Nan'
    else if Number.Negative then
      S := '-Inf'
    else
      S := '+Inf';
  end
  else
  begin
    Number.Count := 0;
    Number.Point := 1;
    if Bits shl 1 <> 0 then
    begin
      Number.Count := KernelFloatDigits(Value, Digits, @AllDigits[0], Point);
      Number.Point := Point;
      Move(AllDigits, Number.Digits, Number.Count);
    end;
    if (Decimals < 0) or not FixedForm(Number, Smaller(Decimals, MaxDecimals), False, S) then
      ExponentForm(Number, Smaller(Width - Frame, Digits - 1), ExponentDigits, False, S);
  end;
  RightAligned(Result, @S[1], Length(S), Width);
end;

function RtlStrDouble(Value: Double; Width, Decimals: SizeInt): ShortString;
begin
  Result := FloatText(Value, Width, Decimals, 17, 3);
end;

function RtlStrSingle(Value: Single; Width, Decimals: SizeInt): ShortString;
begin
  Result := FloatText(Value, Width, Decimals, 10, 2);
end;

{ Value is Scaled divided by ten to the power Scale. }
function ScaledText(Scaled: Int64; Scale, Width, Decimals, ExponentDigits: SizeInt): ShortString;
var
  Number: TDecimal;
  S: ShortString;
begin
  Number.Negative := Scaled < 0;
  Number.Count := FormatInteger(QWord(Abs(Scaled)), False, Number.Digits);
  Move(Number.Digits[SizeOf(Number.Digits) - Number.Count], Number.Digits[0], Number.Count);
  Number.Point := Number.Count - Scale * Ord(Scaled <> 0);
  if Width <= NotGiven then
    Width := 5 + ExponentDigits + 18;
  if (Decimals < 0) or not FixedForm(Number, Smaller(Decimals, MaxDecimals), True, S) then
    ExponentForm(Number, Smaller(Width, 255) - 5 - ExponentDigits, ExponentDigits, True, S);
  RightAligned(Result, @S[1], Length(S), Width);
end;

function RtlStrCurrency(Value: Currency; Width, Decimals: SizeInt): ShortString;
begin
  Result := ScaledText(PInt64(@Value)^, 4, Width, Decimals, 2);
end;

function RtlStrComp(Value: Comp; Width, Decimals: SizeInt): ShortString;
begin
  Result := ScaledText(PInt64(@Value)^, 0, Width, Decimals, 4);
end;

const
  { No Double needs more digits than this to be told from its neighbours' midpoints. }
  MaxParsedDigits = 780;

type
  { The value is Digits, which has no leading zero, times ten to the power Exponent. }
  TParsedReal = record
    Digits: array[0..MaxParsedDigits + 31] of Char;
    Count, Exponent: SizeInt;
  end;

procedure ScanMantissa(var Scanner: TScanner; var Number: TParsedReal; IsFraction: Boolean);
var
  C: Char;
begin
  C := Peek(Scanner);
  while C in ['0'..'9'] do
  begin
    if Number.Count >= MaxParsedDigits then
    begin
      Inc(Number.Exponent);
      if C <> '0' then
        Number.Digits[Number.Count - 1] := '1';
    end
    else if (Number.Count > 0) or (C <> '0') then
    begin
      Number.Digits[Number.Count] := C;
      Inc(Number.Count);
    end;
    Dec(Number.Exponent, Ord(IsFraction));
    Inc(Scanner.Position);
    C := Peek(Scanner);
  end;
end;

{ Reads what follows the sign, and returns Val's code. }
function ScanReal(var Scanner: TScanner; out Number: TParsedReal): SizeInt;
var
  Exponent, Sign: SizeInt;
begin
  Number.Count := 0;
  Number.Exponent := 0;
  if not (Peek(Scanner) in ['0'..'9', '.', 'e', 'E']) then
    Exit(Scanner.Position + 1);
  ScanMantissa(Scanner, Number, False);
  if Peek(Scanner) = '.' then
  begin
    Inc(Scanner.Position);
    ScanMantissa(Scanner, Number, True);
  end;
  if Peek(Scanner) in ['e', 'E'] then
  begin
    Inc(Scanner.Position);
    Sign := 1 - 2 * Ord(Peek(Scanner) = '-');
    Inc(Scanner.Position, Ord(Peek(Scanner) in ['+', '-']));
    if not (Peek(Scanner) in ['0'..'9']) then
      Exit(Scanner.Position + 1);
    Exponent := 0;
    while Peek(Scanner) in ['0'..'9'] do
    begin
      Exponent := Smaller(Exponent * 10 + Ord(Peek(Scanner)) - Ord('0'), 99999999);
      Inc(Scanner.Position);
    end;
    Inc(Number.Exponent, Sign * Exponent);
  end;
  Result := (Scanner.Position + 1) * Ord(Scanner.Position < Scanner.Len);
end;

function RestIs(const Scanner: TScanner; const Word: ShortString): Boolean;
var
  I: SizeInt;
begin
  Result := Scanner.Len - Scanner.Position = Length(Word);
  for I := 1 to Length(Word) do
    Result := Result and (LowerCase(Peek(Scanner, I - 1)) = Word[I]);
end;

function NearestDouble(var Number: TParsedReal): Double;
var
  Exponent: ShortString;
begin
  Result := 0;
  if Number.Count = 0 then
    Exit;
  Exponent := RtlStrSigned(Number.Exponent, 0);
  Move(Exponent, Number.Digits[Number.Count], Length(Exponent) + 1);
  Number.Digits[Number.Count] := 'e';
  KernelParseFloat(@Number.Digits[0], Number.Count + Length(Exponent) + 1, Result);
end;

function ParseReal(Data: PChar; Len: SizeInt; out Code: SizeInt): Double;
var
  Scanner: TScanner;
  Number: TParsedReal;
  Bits: QWord absolute Result;
  Negative: Boolean;
begin
  Negative := StartScanning(Scanner, Data, Len);
  Code := ScanReal(Scanner, Number);
  Bits := 0;
  if Code = 0 then
    Result := NearestDouble(Number)
  else if RestIs(Scanner, 'inf') then
    Bits := $7FF0000000000000
  else if RestIs(Scanner, 'nan') then
    Bits := QWord($FFF8000000000000)
  else
    Exit;
  Code := 0;
  Bits := Bits xor QWord(Ord(Negative)) shl 63;
end;

function RtlValReal(const S: array of Char; out Code: SizeInt): Double; inline;
begin
  Result := ParseReal(@S, Length(S), Code);
end;

function RtlValCurrency(const S: array of Char; out Code: SizeInt): Currency;
var
  Scanner: TScanner;
  Number: TParsedReal;
  Negative: Boolean;
  Scaled: QWord;
  Whole, I: SizeInt;
begin
  Result := 0;
  Negative := StartScanning(Scanner, @S, Length(S));
  Code := ScanReal(Scanner, Number);
  if (Code <> 0) or (Number.Count = 0) then
    Exit;
  Whole := Number.Count + Number.Exponent + 4;
  Scaled := 0;
  for I := 0 to Smaller(Whole, 19) - 1 do
  begin
    Scaled := Scaled * 10;
    if I < Number.Count then
      Inc(Scaled, Ord(Number.Digits[I]) - Ord('0'));
  end;
  if (Whole >= 0) and (Whole < Number.Count) and (Number.Digits[Whole] >= '5') then
    Inc(Scaled);
  if (Whole > 19) or (Scaled > QWord(High(Int64)) + QWord(Ord(Negative))) then
    Code := Length(S)
  else if Negative then
    PInt64(@Result)^ := -Int64(Scaled)
  else
    PInt64(@Result)^ := Int64(Scaled);
end;
