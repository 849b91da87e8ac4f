{ Reals to text and back. }

type
  { The value is 0.Digits times ten to the power Point. Digits past Count are zeros. }
  TDecimal = record
    Kind: TFloatValue;
    Value: Double;
    Negative: Boolean;
    { Not a real, so that no limit on its digits applies. }
    IsLong: Boolean;
    Count: SizeInt;
    Point: LongInt;
    Digits: array[0..MaxFloatDigits - 1] of Char;
    { Source is a variable of the type that AKind names. }
    procedure Load(const Source; AKind: TFloatValue);
    procedure LoadScaled(Scaled: Int64; Scale: Integer);
    procedure LoadDigits(IsNegative: Boolean; const Source: string; Scale: Integer);
    function MostDigits(OfReal: SizeInt): SizeInt; inline;
    function IsFinite: Boolean; inline;
    function DigitAt(Index: SizeInt): Char; inline;
    function IsNearlyHalf(Index: SizeInt): Boolean;
    { Keeps that many digits. Halves go away from zero. }
    procedure Cut(Keep: SizeInt);
    { As Cut, but with the digits and the rounding that Str has for the value's type. }
    procedure RoundTo(Keep: SizeInt);
  end;

const
  DoubleDigits = 17;
  ExtendedDigits = 21;
  SignificantDigits: array[TFloatValue] of Byte = (17, 19, 10, 17, 17, 19);

function IsFiniteDouble(Value: Double): Boolean; inline;
begin
  Result := PQWord(@Value)^ shr 52 and $7FF <> $7FF;
end;

function TDecimal.IsFinite: Boolean;
begin
  Result := IsFiniteDouble(Value);
end;

procedure TDecimal.LoadScaled(Scaled: Int64; Scale: Integer);
var
  First: PChar;
begin
  Value := 0;
  Negative := Scaled < 0;
  First := KernelFormatUnsigned(QWord(Abs(Scaled)), @Digits[32]);
  Count := PChar(@Digits[32]) - First;
  Move(First^, Digits, Count);
  Point := Count - Scale * Ord(Scaled <> 0);
  while (Count > 0) and (Digits[Count - 1] = '0') do
    Dec(Count);
end;

procedure TDecimal.LoadDigits(IsNegative: Boolean; const Source: string; Scale: Integer);
begin
  Kind := fvComp;
  Value := 0;
  IsLong := True;
  Negative := IsNegative;
  Count := Length(Source.TrimRight(['0']));
  Move(Pointer(Source)^, Digits, Count);
  Point := 1;
  if Count > 0 then
    Point := Length(Source) - Scale;
end;

function TDecimal.MostDigits(OfReal: SizeInt): SizeInt;
begin
  if IsLong then
    Exit(High(ShortString));
  Result := OfReal;
end;

procedure TDecimal.Load(const Source; AKind: TFloatValue);
begin
  IsLong := False;
  Kind := AKind;
  if Kind in [fvCurrency, fvComp] then
  begin
    LoadScaled(Int64(Source), 4 * Ord(Kind = fvCurrency));
    Exit;
  end;
  if Kind = fvSingle then
    Value := Single(Source)
  else
    Value := Double(Source);
  Negative := PInt64(@Value)^ < 0;
  Count := 0;
  if IsFinite then
    Count := KernelFloatDigits(Value, SignificantDigits[Kind], @Digits[0], Point);
  if Count = 0 then
    Point := 1;
end;

function TDecimal.DigitAt(Index: SizeInt): Char;
begin
  if SizeUInt(Index) < SizeUInt(Count) then
    Exit(Digits[Index]);
  Result := '0';
end;

function TDecimal.IsNearlyHalf(Index: SizeInt): Boolean;
var
  Next: SizeInt;
begin
  Next := Index + 1;
  while (Next < Count - 2) and (Digits[Next] = '9') do
    Inc(Next);
  Result := (DigitAt(Index) = '4') and (Next > Index + 1) and (Next = Count - 2)
    and (Digits[Next] >= '8');
end;

procedure TDecimal.Cut(Keep: SizeInt);
const
  Dropped: array[Boolean] of Char = '09';
var
  Up: Boolean;
begin
  if Keep >= Count then
    Exit;
  Up := DigitAt(Keep) >= '5';
  Count := Larger(Keep, 0);
  while (Count > 0) and (Digits[Count - 1] = Dropped[Up]) do
    Dec(Count);
  if Up and (Count > 0) then
    Inc(Digits[Count - 1])
  else if Up then
  begin
    Digits[0] := '1';
    Count := 1;
    Inc(Point);
  end;
end;

procedure TDecimal.RoundTo(Keep: SizeInt);
begin
  if Kind = fvExtended then
  begin
    { Only a last digit that decides the rounding, or none at all, calls for more of them. }
    if (Count > 0)
      and ((Keep >= DoubleDigits) or ((Count = Keep + 1) and (Digits[Keep] = '5'))) then
      Count := KernelFloatDigits(Value, ExtendedDigits, @Digits[0], Point);
  end
  else if not (Kind in [fvCurrency, fvComp]) and IsNearlyHalf(Keep) then
    Digits[Keep] := '5';
  Cut(Keep);
end;

{ Adds the digits from First to before Stop. }
procedure AddDigits(var Output: TOutput; const Number: TDecimal; First, Stop: SizeInt);
var
  Dest: PChar;
  I: SizeInt;
begin
  Dest := Output.Extend(Larger(Stop - First, 0));
  for I := First to Stop - 1 do
    Dest[I - First] := Number.DigitAt(I);
end;

procedure AddPlain(var Output: TOutput; const Number: TDecimal; Decimals: SizeInt;
  Thousands, DecimalPoint: Char);
var
  I: SizeInt;
begin
  if Number.Point <= 0 then
    Output.Add('0')
  else if Thousands = #0 then
    AddDigits(Output, Number, 0, Number.Point)
  else
    for I := 0 to Number.Point - 1 do
    begin
      if (I > 0) and ((Number.Point - I) mod 3 = 0) then
        Output.Add(Thousands);
      Output.Add(Number.DigitAt(I));
    end;
  if Decimals > 0 then
    Output.Add(DecimalPoint);
  AddDigits(Output, Number, Number.Point, Number.Point + Decimals);
end;

procedure AddMantissa(var Output: TOutput; const Number: TDecimal; Count: SizeInt;
  DecimalPoint: Char);
begin
  Output.Add(Number.DigitAt(0));
  if Count > 1 then
    Output.Add(DecimalPoint);
  AddDigits(Output, Number, 1, Count);
end;

procedure AddExponent(var Output: TOutput; Letter: Char; Exponent, MinDigits: SizeInt;
  ShowPlus: Boolean);
begin
  Output.Add(Letter);
  if Exponent < 0 then
    Output.Add('-')
  else if ShowPlus then
    Output.Add('+');
  Output.AddNumber(Abs(Exponent), MinDigits);
end;

procedure AddSign(var Output: TOutput; const Number: TDecimal); inline;
begin
  if Number.Negative and (Number.Count > 0) then
    Output.Add('-');
end;

function ClampedPrecision(Precision, Most: SizeInt): SizeInt;
begin
  if (Precision = -1) or (Precision > Most) then
    Exit(Most);
  Result := Larger(Precision, 2);
end;

procedure AddGeneral(var Output: TOutput; var Number: TDecimal; Precision: SizeInt;
  DecimalPoint: Char);
begin
  Precision := ClampedPrecision(Precision, Number.MostDigits(SignificantDigits[Number.Kind]));
  Number.RoundTo(Precision);
  AddSign(Output, Number);
  if (Number.Point <= Precision) and (Number.Point > -5) then
    AddPlain(Output, Number, Number.Count - Number.Point, #0, DecimalPoint)
  else
  begin
    AddMantissa(Output, Number, Number.Count, DecimalPoint);
    AddExponent(Output, 'E', Number.Point - 1, 0, False);
  end;
end;

procedure AddScientific(var Output: TOutput; var Number: TDecimal;
  Precision, ExponentDigits: SizeInt; DecimalPoint: Char);
begin
  Precision := ClampedPrecision(Precision,
    Number.MostDigits(Smaller(SignificantDigits[Number.Kind], DoubleDigits)));
  Number.RoundTo(Precision);
  AddSign(Output, Number);
  AddMantissa(Output, Number, Precision, DecimalPoint);
  if (Number.Point <> 1) or (ExponentDigits > 0) then
    AddExponent(Output, 'E', Number.Point - 1, Smaller(ExponentDigits, 4), True);
end;

{ Number is rounded. One too long for a short string takes the exponent form. }
procedure AddMagnitude(var Output: TOutput; var Number: TDecimal; Decimals: SizeInt;
  Thousands, DecimalPoint: Char);
begin
  if Ord(Number.Negative) + Number.Point + Ord(Decimals > 0) + Decimals <= 255 then
    AddPlain(Output, Number, Decimals, Thousands, DecimalPoint)
  else
  begin
    Number.Negative := False;
    AddScientific(Output, Number, 2, 3, DecimalPoint);
  end;
end;

procedure AddMoney(var Output: TOutput; var Number: TDecimal; Decimals: SizeInt;
  const Settings: TFormatSettings);
const
  Positive: array[0..3] of string[5] = ('$1', '1$', '$ 1', '1 $');
  Negative: array[0..15] of string[5] = ('($1)', '-$1', '$-1', '$1-', '(1$)', '-1$', '1-$', '1$-',
    '-1 $', '-$ 1', '1 $-', '$ 1-', '$ -1', '1- $', '($ 1)', '(1 $)');
var
  Layout: string[5];
  C: Char;
begin
  if Number.Negative and (Number.Count > 0) then
    Layout := Negative[Settings.NegCurrFormat and 15]
  else
    Layout := Positive[Settings.CurrencyFormat and 3];
  for C in Layout do
    case C of
      '$': Output.AddString(Settings.CurrencyString);
      '1': AddMagnitude(Output, Number, Decimals, Settings.ThousandSeparator,
        Settings.DecimalSeparator);
    else
      Output.Add(C);
    end;
end;

procedure AddFixed(var Output: TOutput; var Number: TDecimal; Form: TFloatFormat; Decimals: SizeInt;
  const Settings: TFormatSettings);
const
  MaxDecimals = 18;
begin
  if (Decimals < 0) and (Form = ffCurrency) then
    Decimals := Settings.CurrencyDecimals
  else if Decimals < 0 then
    Decimals := 2;
  Decimals := Smaller(Decimals, Number.MostDigits(MaxDecimals));
  Number.RoundTo(Number.Point + Decimals);
  if Form = ffCurrency then
    AddMoney(Output, Number, Decimals, Settings)
  else
  begin
    AddSign(Output, Number);
    AddMagnitude(Output, Number, Decimals, Chr(Ord(Settings.ThousandSeparator) * Ord(Form =
      ffNumber)), Settings.DecimalSeparator);
  end;
end;

procedure AddDecimal(var Output: TOutput; var Number: TDecimal; Form: TFloatFormat;
  Precision, Digits: Integer; const Settings: TFormatSettings);
const
  Infinities: array[Boolean] of string = ('+Inf', '-Inf');
begin
  if not Number.IsFinite then
    if PQWord(@Number.Value)^ shl 12 <> 0 then
      Output.AddString('Nan')
    else
      Output.AddString(Infinities[Number.Negative])
  else if Form = ffGeneral then
    AddGeneral(Output, Number, Precision, Settings.DecimalSeparator)
  else if Form = ffExponent then
    AddScientific(Output, Number, Precision, Digits, Settings.DecimalSeparator)
  else
    AddFixed(Output, Number, Form, Digits, Settings);
end;

procedure AddFloat(var Output: TOutput; const Value; Kind: TFloatValue; Form: TFloatFormat;
  Precision, Digits: Integer; const Settings: TFormatSettings);
var
  Number: TDecimal;
begin
  Number.Load(Value, Kind);
  AddDecimal(Output, Number, Form, Precision, Digits, Settings);
end;

{ For FmtBCD. }
function DigitsInForm(Negative: Boolean; const Digits: string; Scale: LongInt; Form: TFloatFormat;
  Precision, Decimals: LongInt): string; public name 'sysutils_digits_in_form';
var
  Number: TDecimal;
  Output: TOutput;
begin
  Number.LoadDigits(Negative, Digits, Scale);
  Output.Start;
  AddDecimal(Output, Number, Form, Precision, Decimals, FormatSettings);
  Output.Finish(Result);
end;

function FloatText(const Value; Kind: TFloatValue; Form: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
var
  Output: TOutput;
begin
  Output.Start;
  AddFloat(Output, Value, Kind, Form, Precision, Digits, Settings);
  Output.Finish(Result);
end;

function FloatToStrF(Value: Extended; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvExtended, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Extended; Format: TFloatFormat; Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, FormatSettings);
end;

function FloatToStr(Value: Extended; const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvExtended, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Extended): string;
begin
  Result := FloatToStr(Value, FormatSettings);
end;

function FloatToStrF(Value: Double; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvDouble, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Double; Format: TFloatFormat; Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, FormatSettings);
end;

function FloatToStr(Value: Double; const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvDouble, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Double): string;
begin
  Result := FloatToStr(Value, FormatSettings);
end;

function FloatToStrF(Value: Single; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvSingle, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Single; Format: TFloatFormat; Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, FormatSettings);
end;

function FloatToStr(Value: Single; const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvSingle, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Single): string;
begin
  Result := FloatToStr(Value, FormatSettings);
end;

function FloatToStrF(Value: Currency; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvCurrency, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Currency; Format: TFloatFormat; Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, FormatSettings);
end;

function FloatToStr(Value: Currency; const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvCurrency, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Currency): string;
begin
  Result := FloatToStr(Value, FormatSettings);
end;

function FloatToStrF(Value: Comp; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvComp, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Comp; Format: TFloatFormat; Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, FormatSettings);
end;

function FloatToStr(Value: Comp; const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvComp, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Comp): string;
begin
  Result := FloatToStr(Value, FormatSettings);
end;

function FloatToStrF(Value: Int64; Format: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvComp, Format, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Int64; Format: TFloatFormat; Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Value, Format, Precision, Digits, FormatSettings);
end;

function FloatToStr(Value: Int64; const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvComp, ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Int64): string;
begin
  Result := FloatToStr(Value, FormatSettings);
end;

function CurrToStr(Value: Currency; const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvCurrency, ffGeneral, -1, 0, Settings);
end;

function CurrToStr(Value: Currency): string;
begin
  Result := CurrToStr(Value, FormatSettings);
end;

function CurrToStrF(Value: Currency; Format: TFloatFormat; Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  Result := FloatText(Value, fvCurrency, Format, 19, Digits, Settings);
end;

function CurrToStrF(Value: Currency; Format: TFloatFormat; Digits: Integer): string;
begin
  Result := CurrToStrF(Value, Format, Digits, FormatSettings);
end;

function FloatToText(Buffer: PChar; Value: Extended; Format: TFloatFormat;
  Precision, Digits: Integer; const Settings: TFormatSettings): LongInt;
begin
  Result := StrLen(StrPCopy(Buffer, FloatToStrF(Value, Format, Precision, Digits, Settings)));
end;

function FloatToText(Buffer: PChar; Value: Extended; Format: TFloatFormat;
  Precision, Digits: Integer): LongInt;
begin
  Result := FloatToText(Buffer, Value, Format, Precision, Digits, FormatSettings);
end;

procedure FloatToDecimal(out Result: TFloatRec; const Value; ValueType: TFloatValue;
  Precision, Decimals: Integer);
const
  NanExponent = -32768;
  InfinityExponent = 32767;
var
  Number: TDecimal;
begin
  Number.Load(Value, ValueType);
  Result := Default(TFloatRec);
  Result.Negative := Number.Negative;
  if not Number.IsFinite then
    if PQWord(@Number.Value)^ shl 12 <> 0 then
      Result.Exponent := NanExponent
    else
      Result.Exponent := InfinityExponent
  else if Number.Count > 0 then
  begin
    Number.Cut(Smaller(Smaller(Precision, High(Result.Digits)), Int64(Number.Point) + Decimals));
    Result.Exponent := Number.Point;
    Move(Number.Digits, Result.Digits, Number.Count);
  end;
end;

procedure FloatToDecimal(out Result: TFloatRec; Value: Extended; Precision, Decimals: Integer);
begin
  FloatToDecimal(Result, Value, fvExtended, Precision, Decimals);
end;

{ Puts S into the form that Val reads. False if it holds a separator that it may not. }
function Normalised(var S: string; const Settings: TFormatSettings): Boolean;
var
  At: SizeInt;
begin
  S := Trim(S);
  At := Pos(Settings.DecimalSeparator, S);
  Result := ((Settings.ThousandSeparator = Settings.DecimalSeparator)
    or (Pos(Settings.ThousandSeparator, S) = 0)) and ((Settings.DecimalSeparator = '.')
    or (Pos('.', S) = 0));
  if At > 0 then
    S[At] := '.';
end;

generic function ParseLocalised<T>(S: string; out Value: T;
  const Settings: TFormatSettings): Boolean;
var
  Code: SizeInt;
begin
  Result := Normalised(S, Settings);
  Val(S, Value, Code);
  Result := Result and (Code = 0);
end;

function TryStrToFloat(const S: string; out Value: Double;
  const Settings: TFormatSettings): Boolean;
var
  Code: SizeInt = 1;
begin
  if Settings.DecimalSeparator = '.' then
    Val(S, Value, Code);
  Result := (Code = 0) or specialize ParseLocalised<Double>(S, Value, Settings);
end;

function TryStrToFloat(const S: string; out Value: Double): Boolean;
begin
  Result := TryStrToFloat(S, Value, FormatSettings);
end;

function TryStrToFloat(const S: string; out Value: Extended;
  const Settings: TFormatSettings): Boolean;
begin
  Result := TryStrToFloat(S, PDouble(@Value)^, Settings);
end;

function TryStrToFloat(const S: string; out Value: Extended): Boolean;
begin
  Result := TryStrToFloat(S, Value, FormatSettings);
end;

function TryStrToFloat(const S: string; out Value: Single;
  const Settings: TFormatSettings): Boolean;
begin
  Result := specialize ParseLocalised<Single>(S, Value, Settings);
end;

function TryStrToFloat(const S: string; out Value: Single): Boolean;
begin
  Result := TryStrToFloat(S, Value, FormatSettings);
end;

function TryStrToCurr(const S: string; out Value: Currency;
  const Settings: TFormatSettings): Boolean;
begin
  Result := specialize ParseLocalised<Currency>(S, Value, Settings);
end;

function TryStrToCurr(const S: string; out Value: Currency): Boolean;
begin
  Result := TryStrToCurr(S, Value, FormatSettings);
end;

function StrToFloat(const S: string; const Settings: TFormatSettings): Extended;
begin
  if not TryStrToFloat(S, Result, Settings) then
    ConvertError(SInvalidFloat, [S]);
end;

function StrToFloat(const S: string): Extended;
begin
  Result := StrToFloat(S, FormatSettings);
end;

function StrToFloatDef(const S: string; const Default: Extended;
  const Settings: TFormatSettings): Extended;
begin
  if not TryStrToFloat(S, Result, Settings) then
    Result := Default;
end;

function StrToFloatDef(const S: string; const Default: Extended): Extended;
begin
  Result := StrToFloatDef(S, Default, FormatSettings);
end;

function StrToCurr(const S: string; const Settings: TFormatSettings): Currency;
begin
  if not TryStrToCurr(S, Result, Settings) then
    ConvertError(SInvalidFloat, [S]);
end;

function StrToCurr(const S: string): Currency;
begin
  Result := StrToCurr(S, FormatSettings);
end;

function StrToCurrDef(const S: string; const Default: Currency;
  const Settings: TFormatSettings): Currency;
begin
  if not TryStrToCurr(S, Result, Settings) then
    Result := Default;
end;

function StrToCurrDef(const S: string; const Default: Currency): Currency;
begin
  Result := StrToCurrDef(S, Default, FormatSettings);
end;

function TextToFloat(Buffer: PChar; out Value: Extended; const Settings: TFormatSettings): Boolean;
begin
  Result := TryStrToFloat(Buffer, Value, Settings);
end;

function TextToFloat(Buffer: PChar; out Value: Extended): Boolean;
begin
  Result := TextToFloat(Buffer, Value, FormatSettings);
end;

function TextToFloat(Buffer: PChar; out Value; ValueType: TFloatValue;
  const Settings: TFormatSettings): Boolean;
begin
  case ValueType of
    fvCurrency: Result := TryStrToCurr(Buffer, Currency(Value), Settings);
    fvSingle: Result := TryStrToFloat(Buffer, Single(Value), Settings);
    fvComp: Result := TryStrToInt64(Trim(string(Buffer)), Int64(Value));
  else
    Result := TryStrToFloat(Buffer, Double(Value), Settings);
  end;
end;

function TextToFloat(Buffer: PChar; out Value; ValueType: TFloatValue): Boolean;
begin
  Result := TextToFloat(Buffer, Value, ValueType, FormatSettings);
end;

function TryFloatToCurr(const Value: Extended; var AResult: Currency): Boolean;
begin
  Result := Abs(Value) < Double(MaxCurrency);
  if Result then
    AResult := Value;
end;

function FloatToCurr(const Value: Extended): Currency;
begin
  if not TryFloatToCurr(Value, Result) then
    ConvertError(SInvalidCurrency, [FloatToStr(Value)]);
end;
