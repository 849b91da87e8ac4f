{ FormatFloat: reals laid out by a picture such as '#,##0.00;(0.00)'. }

type
  { What a section of a picture asks for. }
  TPicture = record
    { Places for digits: all of them, and those before the point. }
    Places, WholePlaces: SizeInt;
    { The places from FirstZero to before LastZero always show a digit. }
    FirstZero, LastZero: SizeInt;
    Grouped, Scientific: Boolean;
  end;

{ The index after the quoted text that starts at I. }
function AfterQuoted(const Picture: string; I: SizeInt): SizeInt;
begin
  Result := Pos(Picture[I], Picture, I + 1) + 1;
  if Result = 1 then
    Result := Length(Picture) + 2;
end;

function FindSection(const Picture: string; Wanted: Integer; out Section: string): Boolean;
var
  I, First: SizeInt;
begin
  First := 1;
  I := 1;
  while (I <= Length(Picture)) and ((Wanted > 0) or (Picture[I] <> ';')) do
    if Picture[I] in ['''', '"'] then
      I := AfterQuoted(Picture, I)
    else
    begin
      if Picture[I] = ';' then
      begin
        Dec(Wanted);
        First := I + 1;
      end;
      Inc(I);
    end;
  Section := Copy(Picture, First, I - First);
  Result := Wanted = 0;
end;

{ The length of an exponent such as E+00 at I, or zero. }
function ExponentLength(const Section: string; I: SizeInt): SizeInt;
begin
  if not ((Section[I] in ['E', 'e']) and (PChar(Section)[I] in ['+', '-'])) then
    Exit(0);
  Result := 2;
  while PChar(Section)[I + Result - 1] = '0' do
    Inc(Result);
end;

function ReadPicture(const Section: string): TPicture;
var
  I: SizeInt;
begin
  Result := Default(TPicture);
  Result.WholePlaces := -1;
  Result.FirstZero := High(Integer);
  I := 1;
  while I <= Length(Section) do
  begin
    case Section[I] of
      '''', '"': I := AfterQuoted(Section, I) - 1;
      ',': Result.Grouped := True;
      '#': Inc(Result.Places);
      '0':
        begin
          Result.FirstZero := Smaller(Result.FirstZero, Result.Places);
          Inc(Result.Places);
          Result.LastZero := Result.Places;
        end;
      '.':
        if Result.WholePlaces < 0 then
          Result.WholePlaces := Result.Places;
      'E', 'e':
        if ExponentLength(Section, I) > 0 then
        begin
          Result.Scientific := True;
          Inc(I, ExponentLength(Section, I) - 1);
        end;
    end;
    Inc(I);
  end;
  if Result.WholePlaces < 0 then
    Result.WholePlaces := Result.Places;
end;

{ Shows the digit that stands Position places before the point; the first decimal is at zero. }
procedure AddPlace(var Output: TOutput; const Number: TDecimal; const Picture: TPicture;
  Position: SizeInt; const Settings: TFormatSettings);
var
  Index, Place: SizeInt;
begin
  Index := Number.Point - Position;
  Place := Picture.WholePlaces - Position;
  if Position > 0 then
  begin
    if (Index < 0) and (Place < Picture.FirstZero) then
      Exit;
    Output.Add(Number.DigitAt(Index));
    if Picture.Grouped and (Position > 1) and (Position mod 3 = 1)
      and (Settings.ThousandSeparator <> #0) then
      Output.Add(Settings.ThousandSeparator);
  end
  else if (Index < Number.Count) or (Place < Picture.LastZero) then
  begin
    if Position = 0 then
      Output.Add(Settings.DecimalSeparator);
    Output.Add(Number.DigitAt(Index));
  end;
end;

procedure AddPictured(var Output: TOutput; const Section: string; const Picture: TPicture;
  const Number: TDecimal; Exponent: SizeInt; const Settings: TFormatSettings);
var
  I, Len, Position, Next: SizeInt;
begin
  Position := Picture.WholePlaces;
  Next := Larger(Position, Number.Point);
  I := 1;
  while I <= Length(Section) do
  begin
    Len := ExponentLength(Section, I);
    if Len > 0 then
      AddExponent(Output, Section[I], Exponent, Smaller(Len - 2, 4), Section[I + 1] = '+')
    else
      case Section[I] of
        '''', '"':
          begin
            Len := AfterQuoted(Section, I) - I;
            Output.AddChars(PChar(Section) + I, Len - 2);
          end;
        '0', '#':
          begin
            repeat
              AddPlace(Output, Number, Picture, Next, Settings);
              Dec(Next);
            until Next < Position;
            Dec(Position);
          end;
        '.', ',': ;
      else
        Output.Add(Section[I]);
      end;
    Inc(I, Larger(Len, 1));
  end;
end;

function DecimalInPicture(const Pictures: string; var Number: TDecimal;
  const Settings: TFormatSettings): string;
const
  MaxWholeDigits = 17;
var
  IsNegative: Boolean;
  Section: string;
  Picture: TPicture;
  Output: TOutput;
  Exponent: SizeInt = 0;
begin
  Output.Start;
  IsNegative := Number.Negative;
  Number.Negative := Number.Negative and (Number.Count > 0);
  if Number.Negative and FindSection(Pictures, 1, Section) then
    Number.Negative := False
  else if (Number.Count > 0) or not FindSection(Pictures, 2, Section) then
    FindSection(Pictures, 0, Section);
  Picture := ReadPicture(Section);
  if (Section = '') or not Number.IsFinite or (not Picture.Scientific
    and (Number.Point > Number.MostDigits(MaxWholeDigits))) then
  begin
    Number.Negative := IsNegative;
    AddDecimal(Output, Number, ffGeneral, Number.MostDigits(15), 0, Settings);
    Output.Finish(Result);
    Exit;
  end;
  if Number.Kind = fvExtended then
    Number.RoundTo(DoubleDigits);
  if Picture.Scientific then
  begin
    Number.Cut(Picture.Places);
    if Number.Count > 0 then
      Exponent := Number.Point - Picture.WholePlaces;
    Number.Point := Picture.WholePlaces;
  end
  else if Number.Count = 0 then
    Number.Point := 0
  else
    Number.Cut(Number.Point + Picture.Places - Picture.WholePlaces);
  if Number.Negative then
    Output.Add('-');
  AddPictured(Output, Section, Picture, Number, Exponent, Settings);
  Output.Finish(Result);
end;

function PictureText(const Pictures: string; const Value; Kind: TFloatValue;
  const Settings: TFormatSettings): string;
var
  Number: TDecimal;
begin
  Number.Load(Value, Kind);
  Result := DecimalInPicture(Pictures, Number, Settings);
end;

{ For FmtBCD. }
function DigitsInPicture(Negative: Boolean; const Digits: string; Scale: LongInt;
  const Pictures: string): string; public name 'sysutils_digits_in_picture';
var
  Number: TDecimal;
begin
  Number.LoadDigits(Negative, Digits, Scale);
  Result := DecimalInPicture(Pictures, Number, FormatSettings);
end;

function FormatFloat(const Format: string; Value: Extended;
  const Settings: TFormatSettings): string;
begin
  Result := PictureText(Format, Value, fvExtended, Settings);
end;

function FormatFloat(const Format: string; Value: Extended): string;
begin
  Result := FormatFloat(Format, Value, FormatSettings);
end;

function FormatCurr(const Format: string; Value: Currency; const Settings: TFormatSettings): string;
begin
  Result := PictureText(Format, Value, fvCurrency, Settings);
end;

function FormatCurr(const Format: string; Value: Currency): string;
begin
  Result := FormatCurr(Format, Value, FormatSettings);
end;

function FloatToTextFmt(Buffer: PChar; Value: Extended; Format: PChar;
  const Settings: TFormatSettings): Integer;
begin
  Result := StrLen(StrPCopy(Buffer, FormatFloat(Format, Value, Settings)));
end;

function FloatToTextFmt(Buffer: PChar; Value: Extended; Format: PChar): Integer;
begin
  Result := FloatToTextFmt(Buffer, Value, Format, FormatSettings);
end;
