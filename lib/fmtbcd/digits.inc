{ Arithmetic on decimals of any length, which are rounded only as they are packed. }

type
  { Digits, which has no leading zero, divided by ten to the power Scale. }
  TNumber = record
    Negative: Boolean;
    Digits: AnsiString;
    Scale: LongInt;
  end;

const
  SignBit = $80;
  MaxScale = $3F;

function Zeros(Count: LongInt): AnsiString;
begin
  Result := StringOfChar('0', Count);
end;

function Stripped(const Digits: AnsiString): AnsiString;
begin
  Result := Digits.TrimLeft(['0']);
end;

{ The digit that stands for ten to the power Place. }
function DigitAt(const Digits: AnsiString; Place: LongInt): LongInt;
begin
  if Place >= Length(Digits) then
    Exit(0);
  Result := Ord(Digits[Length(Digits) - Place]) - Ord('0');
end;

function CompareDigits(const A, B: AnsiString): LongInt;
begin
  Result := Length(A) - Length(B);
  if Result = 0 then
    Result := CompareStr(A, B);
end;

{ A plus Factor times B, which must not be negative. Factor is from -1 to 9. }
function AddMultiple(const A, B: AnsiString; Factor: LongInt): AnsiString;
var
  Place, Sum: LongInt;
  Carry: LongInt = 0;
begin
  SetLength(Result, Max(Length(A), Length(B)) + 1);
  for Place := 0 to Length(Result) - 1 do
  begin
    Sum := DigitAt(A, Place) + Factor * DigitAt(B, Place) + Carry + 10;
    Result[Length(Result) - Place] := Chr(Ord('0') + Sum mod 10);
    Carry := Sum div 10 - 1;
  end;
  Result := Stripped(Result);
end;

{ Halves go away from zero. }
function Rescaled(const Number: TNumber; Scale: LongInt): TNumber;
var
  Dropped: LongInt;
begin
  Result := Number;
  Result.Scale := Scale;
  Dropped := Number.Scale - Scale;
  if Dropped <= 0 then
    Result.Digits := Stripped(Number.Digits + Zeros(-Dropped))
  else
    Result.Digits := AddMultiple(Copy(Number.Digits, 1, Length(Number.Digits) - Dropped), '1',
      Ord(DigitAt(Number.Digits, Dropped - 1) >= 5));
end;

function Truncated(const Number: TNumber; Scale: LongInt): TNumber;
begin
  Result := Number;
  Result.Scale := Min(Scale, Number.Scale);
  Result.Digits := Copy(Number.Digits, 1, Length(Number.Digits) - Number.Scale + Result.Scale);
end;

function Unpacked(const BCD: TBCD): TNumber;
var
  I: LongInt;
begin
  Result.Negative := IsBCDNegative(BCD);
  Result.Scale := BCDScale(BCD);
  SetLength(Result.Digits, Min(BCD.Precision, MaxFmtBCDFractionSize));
  for I := 0 to Length(Result.Digits) - 1 do
    Result.Digits[I + 1] := Chr(Ord('0') + BCD.Fraction[I div 2] shr (4 - I mod 2 * 4) and 15);
  Result.Digits := Stripped(Result.Digits);
end;

function TryPack(Number: TNumber; out BCD: TBCD): Boolean;
var
  I: LongInt;
begin
  BCD := Default(TBCD);
  Number := Rescaled(Number, EnsureRange(
    MaxFmtBCDFractionSize - Length(Number.Digits) + Number.Scale, 0, MaxScale));
  I := Min(Number.Scale, Length(Number.Digits) - Length(Number.Digits.TrimRight(['0'])));
  Number := Rescaled(Number, Number.Scale - I);
  Result := Length(Number.Digits) <= MaxFmtBCDFractionSize;
  if not Result or (Number.Digits = '') then
    Exit;
  Number.Digits := Number.Digits.PadLeft(Number.Scale, '0');
  BCD.Precision := Length(Number.Digits);
  BCD.SignSpecialPlaces := Number.Scale + SignBit * Ord(Number.Negative);
  for I := 0 to Length(Number.Digits) - 1 do
    Inc(BCD.Fraction[I div 2], (Ord(Number.Digits[I + 1]) - Ord('0')) shl (4 - I mod 2 * 4));
end;

function Pack(const Number: TNumber): TBCD;
begin
  if not TryPack(Number, Result) then
    raise eBCDOverflowException.Create('The number has too many digits for a BCD');
end;

function Sum(A, B: TNumber): TNumber;
begin
  A := Rescaled(A, Max(A.Scale, B.Scale));
  B := Rescaled(B, A.Scale);
  if CompareDigits(A.Digits, B.Digits) < 0 then
    Exit(Sum(B, A));
  Result := A;
  Result.Digits := AddMultiple(A.Digits, B.Digits, 1 - 2 * Ord(A.Negative <> B.Negative));
end;

function Difference(const A: TNumber; B: TNumber): TNumber;
begin
  B.Negative := not B.Negative;
  Result := Sum(A, B);
end;

function Product(const A, B: TNumber): TNumber;
var
  Digit: Char;
begin
  Result.Negative := A.Negative <> B.Negative;
  Result.Scale := A.Scale + B.Scale;
  Result.Digits := '';
  for Digit in B.Digits do
    Result.Digits := AddMultiple(Result.Digits + '0', A.Digits, Ord(Digit) - Ord('0'));
end;

{ With one decimal more than a BCD holds, for packing to round. }
function Quotient(const A, B: TNumber): TNumber;
var
  Remainder: AnsiString = '';
  I: LongInt;
begin
  if B.Digits = '' then
    raise eBCDException.Create('Division by zero');
  Result := Rescaled(A, MaxScale + 1 + B.Scale);
  Result.Negative := A.Negative <> B.Negative;
  Result.Scale := MaxScale + 1;
  for I := 1 to Length(Result.Digits) do
  begin
    Remainder := Stripped(Remainder + Result.Digits[I]);
    Result.Digits[I] := '0';
    while CompareDigits(Remainder, B.Digits) >= 0 do
    begin
      Remainder := AddMultiple(Remainder, B.Digits, -1);
      Inc(Result.Digits[I]);
    end;
  end;
  Result.Digits := Stripped(Result.Digits);
end;
