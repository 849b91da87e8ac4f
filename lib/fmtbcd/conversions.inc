{ BCDs as text and as other numbers, and their order. }

{ SysUtils lays these out as it does reals. }
function DigitsInForm(Negative: Boolean; const Digits: AnsiString; Scale: LongInt;
  Form: TFloatFormat; Precision, Decimals: LongInt): AnsiString;
  external name 'sysutils_digits_in_form';
function DigitsInPicture(Negative: Boolean; const Digits: AnsiString; Scale: LongInt;
  const Pictures: AnsiString): AnsiString; external name 'sysutils_digits_in_picture';

function TryScaledInteger(const Number: TNumber; Scale: LongInt; out Value: Int64): Boolean;
begin
  Result := TryStrToInt64(BoolToStr(Number.Negative, '-0', '0') + Rescaled(Number, Scale).Digits,
    Value);
end;

function BCDPrecision(const BCD: TBCD): Word;
begin
  Result := BCD.Precision;
end;

function BCDScale(const BCD: TBCD): Word;
begin
  Result := BCD.SignSpecialPlaces and MaxScale;
end;

function IsBCDNegative(const BCD: TBCD): Boolean;
begin
  Result := BCD.SignSpecialPlaces and SignBit <> 0;
end;

procedure BCDNegate(var BCD: TBCD);
begin
  BCD := -BCD;
end;

function BCDCompare(const A, B: TBCD): Integer;
begin
  with Difference(Unpacked(A), Unpacked(B)) do
    Result := Ord(Digits <> '') * (1 - 2 * Ord(Negative));
end;

function NormalizeBCD(const Source: TBCD; var Dest: TBCD; const Precision,
  Places: Integer): Boolean;
var
  Cut: TBCD;
begin
  if (Precision <= 0) or (Precision > MaxFmtBCDFractionSize) or (Places < 0) or
    (Places >= Precision) then
    raise eBCDException.Create('The precision or the scale of a BCD is out of range');
  Cut := Pack(Truncated(Unpacked(Source), Places));
  Result := Cut = Source;
  Dest := Cut;
end;

function TryStrToBCD(const S: FmtBCDStringType; var BCD: TBCD;
  const Settings: TFormatSettings): Boolean;
const
  MaxExponent = 999;
var
  Mantissa: AnsiString;
  Mark, Point, Exponent: LongInt;
  Number: TNumber;
  C: Char;
begin
  Mantissa := UpperCase(Trim(S));
  Mark := Pos('E', Mantissa);
  Exponent := 0;
  if Mark > 0 then
    Exponent := StrToIntDef(Copy(Mantissa, Mark + 1, High(S)), High(Exponent));
  Delete(Mantissa, Mark, High(S));
  Number.Negative := Mantissa.StartsWith('-');
  Delete(Mantissa, 1, Ord(Number.Negative or Mantissa.StartsWith('+')));
  Number.Digits := '';
  Point := -1;
  for C in Mantissa do
    if C in ['0'..'9'] then
      Number.Digits := Number.Digits + C
    else if (C = Settings.DecimalSeparator) and (Point < 0) then
      Point := Length(Number.Digits)
    else if (C <> Settings.ThousandSeparator) or (Point >= 0) then
      Exit(False);
  if not InRange(Exponent, -MaxExponent, MaxExponent) then
    Exit(False);
  Number.Scale := (Length(Number.Digits) - Point) * Ord(Point >= 0) - Exponent;
  Number.Digits := Stripped(Number.Digits);
  Result := TryPack(Number, BCD);
end;

function TryStrToBCD(const S: FmtBCDStringType; var BCD: TBCD): Boolean;
begin
  Result := TryStrToBCD(S, BCD, DefaultFormatSettings);
end;

function StrToBCD(const S: FmtBCDStringType; const Settings: TFormatSettings): TBCD;
begin
  if not TryStrToBCD(S, Result, Settings) then
    raise eBCDOverflowException.Create('in StrToBCD');
end;

function StrToBCD(const S: FmtBCDStringType): TBCD;
begin
  Result := StrToBCD(S, DefaultFormatSettings);
end;

function IntegerToBCD(const Value: Int64): TBCD;
begin
  Result := StrToBCD(IntToStr(Value));
end;

function DoubleToBCD(const Value: Extended): TBCD;
begin
  Result := StrToBCD(FloatToStr(Value));
end;

procedure DoubleToBCD(const Value: Extended; var BCD: TBCD);
begin
  BCD := DoubleToBCD(Value);
end;

function CurrToBCD(const Value: Currency): TBCD;
begin
  Result := StrToBCD(IntToStr(PInt64(@Value)^) + 'E-4');
end;

function CurrToBCD(const Value: Currency; var BCD: TBCD; Precision: Integer = 32;
  Decimals: Integer = 4): Boolean;
begin
  Result := NormalizeBCD(CurrToBCD(Value), BCD, Precision, Decimals);
end;

function BCDToStr(const BCD: TBCD; const Settings: TFormatSettings): FmtBCDStringType;
begin
  with Unpacked(BCD) do
  begin
    Result := Digits.PadLeft(Scale + 1, '0');
    if Scale > 0 then
      Insert(Settings.DecimalSeparator, Result, Length(Result) - Scale + 1);
    if Negative then
      Result := '-' + Result;
  end;
end;

function BCDToStr(const BCD: TBCD): FmtBCDStringType;
begin
  Result := BCDToStr(BCD, DefaultFormatSettings);
end;

function BCDToDouble(const BCD: TBCD): Extended;
begin
  Result := StrToFloat(BCDToStr(BCD));
end;

function BCDToInteger(const BCD: TBCD; Truncate: Boolean = False): Int64;
var
  Number: TNumber;
begin
  Number := Unpacked(BCD);
  if Truncate then
    Number := Truncated(Number, 0);
  if not TryScaledInteger(Number, 0, Result) then
    raise eBCDOverflowException.Create('in BCDToInteger');
end;

function BCDToCurr(const BCD: TBCD; var Value: Currency): Boolean;
begin
  Result := TryScaledInteger(Unpacked(BCD), 4, PInt64(@Value)^);
end;

function BCDToStrF(const BCD: TBCD; Format: TFloatFormat; const Precision,
  Decimals: Integer): FmtBCDStringType;
begin
  with Unpacked(BCD) do
    Result := DigitsInForm(Negative, Digits, Scale, Format, Precision, Decimals);
end;

function FormatBCD(const Picture: ShortString; BCD: TBCD): FmtBCDStringType;
begin
  if Picture = '' then
    Exit(BCDToStr(BCD));
  with Unpacked(BCD) do
    Result := DigitsInPicture(Negative, Digits, Scale, Picture);
end;

function __get_null: TBCD;
begin
  Result := Default(TBCD);
end;

function __get_zero: TBCD;
begin
  Result := Default(TBCD);
  Result.Precision := 1;
end;

function __get_one: TBCD;
begin
  Result := IntegerToBCD(1);
end;

operator = (const A, B: TBCD): Boolean;
begin
  Result := BCDCompare(A, B) = 0;
end;

operator < (const A, B: TBCD): Boolean;
begin
  Result := BCDCompare(A, B) < 0;
end;

operator > (const A, B: TBCD): Boolean;
begin
  Result := BCDCompare(A, B) > 0;
end;

operator <= (const A, B: TBCD): Boolean;
begin
  Result := BCDCompare(A, B) <= 0;
end;

operator >= (const A, B: TBCD): Boolean;
begin
  Result := BCDCompare(A, B) >= 0;
end;

operator - (const BCD: TBCD): TBCD;
begin
  Result := Pack(Difference(Default(TNumber), Unpacked(BCD)));
end;

function AsCurrency(const BCD: TBCD): Currency;
begin
  if not BCDToCurr(BCD, Result) then
    raise eBCDOverflowException.Create('in BCDToCurr');
end;

function AsQWord(const BCD: TBCD): QWord;
begin
  if not TryStrToQWord(BCDToStr(Pack(Rescaled(Unpacked(BCD), 0))), Result) then
    raise eBCDOverflowException.Create('in BCDToInteger');
end;
