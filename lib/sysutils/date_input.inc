{ Text to dates and times. Each parser returns its complaint, or nothing. }

type
  TDateFields = record
    Count: Integer;
    Values, Lengths: array[0..2] of Integer;
  end;

function SplitDate(const S: string; Separator: Char; out Fields: TDateFields): Boolean;
var
  C: Char;
  Ended: Boolean = False;
begin
  Fields := Default(TDateFields);
  with Fields do
  begin
    for C in S do
      if (C in ['0'..'9']) and not Ended and (Count < 3) and (Lengths[Count] < 9) then
      begin
        Values[Count] := Values[Count] * 10 + Ord(C) - Ord('0');
        Inc(Lengths[Count]);
      end
      else if (C = Separator) and (Count < 3) and (Lengths[Count] > 0) then
      begin
        Inc(Count);
        Ended := False;
      end
      else if C = ' ' then
        Ended := (Count < 3) and (Lengths[Count] > 0)
      else
        Exit(False);
    if (Count < 3) and (Lengths[Count] > 0) then
      Inc(Count);
    Result := Count > 0;
  end;
end;

{ The letters Y, M and D, in the order in which the picture first has them. }
function FieldOrder(const Picture: string): ShortString;
var
  C: Char;
begin
  Result := '';
  for C in Picture do
    if (AsciiUpper(C) in ['Y', 'M', 'D']) and (Pos(AsciiUpper(C), Result) = 0) then
      Result := Result + AsciiUpper(C);
end;

function FullYear(Year, Window: Integer): Integer;
var
  Earliest: Integer;
begin
  Earliest := CurrentYear - Window;
  Result := Year + Earliest div 100 * 100;
  if (Window > 0) and (Result < Earliest) then
    Inc(Result, 100);
end;

function ParseDate(const S, Picture: string; Separator: Char; const Settings: TFormatSettings;
  out Value: TDateTime): string;
var
  Fields: TDateFields;
  Order: ShortString;
  Year, Month, Day: Word;

  function Field(Letter: Char): Word;
  begin
    Result := Smaller(Fields.Values[Pos(Letter, Order) - 1], High(Word));
  end;

begin
  Value := 0;
  if Separator = #0 then
    Separator := Settings.DateSeparator;
  if not SplitDate(S, Separator, Fields) then
    Exit('"' + S + '" is not a valid date format');
  Order := FieldOrder(Picture);
  if Length(Order) < 3 then
    Exit(Format(SErrIllegalDateFormatString, [Picture]));
  DecodeDate(Now, Year, Month, Day);
  if Fields.Count < 3 then
    Delete(Order, Pos('Y', Order), 1)
  else if Fields.Lengths[Pos('Y', Order) - 1] > 2 then
    Year := Field('Y')
  else
    Year := FullYear(Field('Y'), Settings.TwoDigitYearCenturyWindow);
  if Fields.Count = 1 then
    Order := 'D'
  else
    Month := Field('M');
  Result := BoolToStr(TryEncodeDate(Year, Month, Field('D'), Value), '', 'Invalid date');
end;

{ Takes AM or PM off either end of S. Returns the hours that it adds, or -1 if there is neither. }
function TakeMeridiem(var S: string; const Settings: TFormatSettings): Integer;

  function Take(const Name: string): Boolean;
  begin
    Result := Name <> '';
    if Result and SameText(RightStr(S, Length(Name)), Name) then
      SetLength(S, Length(S) - Length(Name))
    else if Result and SameText(LeftStr(S, Length(Name)), Name) then
      Delete(S, 1, Length(Name))
    else
      Result := False;
  end;

begin
  if Take(Settings.TimeAMString) or Take('AM') then
    Result := 0
  else if Take(Settings.TimePMString) or Take('PM') then
    Result := 12
  else
    Result := -1;
end;

function TryParseTime(S: string; Separator: Char; const Settings: TFormatSettings;
  out Value: TDateTime): Boolean;
var
  Parts: array[0..3] of QWord = (0, 0, 0, 0);
  I, Meridiem: Integer;
  Rest: PChar;
begin
  Value := 0;
  S := Trim(S);
  Meridiem := TakeMeridiem(S, Settings);
  Rest := PChar(S);
  for I := 0 to 3 do
  begin
    if not TryStrToQWord(TakeWord(Rest, ['0'..'9']), Parts[I]) or (Parts[I] > 999) then
      Exit(False);
    TakeWord(Rest, []);
    if Rest^ = #0 then
      Break;
    if (I = 3) or ((I < 2) and (Rest^ <> Separator)) or ((I = 2)
      and (Rest^ <> Settings.DecimalSeparator)) then
      Exit(False);
    Inc(Rest);
  end;
  if (Meridiem >= 0) and not (Parts[0] in [1..12]) then
    Exit(False);
  if Meridiem >= 0 then
    Parts[0] := Parts[0] mod 12 + Meridiem;
  Result := TryEncodeTime(Parts[0], Parts[1], Parts[2], Parts[3], Value);
end;

function ParseTime(const S: string; Separator: Char; const Settings: TFormatSettings;
  out Value: TDateTime): string;
begin
  if Separator = #0 then
    Separator := Settings.TimeSeparator;
  Result := '';
  if not TryParseTime(S, Separator, Settings, Value) then
    Result := Format(SErrInvalidTimeFormat, [S]);
end;

{ Where the date of a date and time ends: at the last space before the time, if spaces also
  separate its fields, and otherwise at the first. }
function DateEnd(const S: string; const Settings: TFormatSettings): SizeInt;
begin
  Result := Pos(' ', S);
  if Settings.DateSeparator = ' ' then
    Result := LastDelimiter(' ', Copy(S, 1, Pos(Settings.TimeSeparator, S)));
  if (Result = 0) or (Pos(Settings.TimeSeparator, S) = 0) then
    Result := Length(S) + 1;
end;

function ParseDateTime(S: string; const Settings: TFormatSettings; out Value: TDateTime): string;
var
  DateText, TimeText: string;
  Time: TDateTime = 0;
begin
  S := Trim(S);
  DateText := Copy(S, 1, DateEnd(S, Settings) - 1);
  TimeText := Trim(Copy(S, Length(DateText) + 1, Length(S)));
  Result := ParseDate(DateText, Settings.ShortDateFormat, #0, Settings, Value);
  if (Result <> '') and (Pos(Settings.TimeSeparator, DateText) > 0) then
    Exit(ParseTime(S, #0, Settings, Value));
  if (Result = '') and (TimeText <> '') then
    Result := ParseTime(TimeText, #0, Settings, Time);
  Value := ComposeDateTime(Value, Time);
end;

procedure RaiseComplaint(const Complaint: string);
begin
  if Complaint <> '' then
    raise EConvertError.Create(Complaint);
end;

function StrToDate(const S: string): TDateTime;
begin
  RaiseComplaint(ParseDate(S, ShortDateFormat, #0, FormatSettings, Result));
end;

function TryStrToDate(const S: string; out Value: TDateTime): Boolean;
begin
  Result := ParseDate(S, ShortDateFormat, #0, FormatSettings, Value) = '';
end;

function StrToDateDef(const S: string; const Default: TDateTime): TDateTime;
begin
  if ParseDate(S, ShortDateFormat, #0, FormatSettings, Result) <> '' then
    Result := Default;
end;

function StrToDate(const S: string; Separator: Char): TDateTime;
begin
  RaiseComplaint(ParseDate(S, ShortDateFormat, Separator, FormatSettings, Result));
end;

function TryStrToDate(const S: string; out Value: TDateTime; Separator: Char): Boolean;
begin
  Result := ParseDate(S, ShortDateFormat, Separator, FormatSettings, Value) = '';
end;

function StrToDateDef(const S: string; const Default: TDateTime; Separator: Char): TDateTime;
begin
  if ParseDate(S, ShortDateFormat, Separator, FormatSettings, Result) <> '' then
    Result := Default;
end;

function StrToDate(const S: string; const Picture: string; Separator: Char): TDateTime;
begin
  RaiseComplaint(ParseDate(S, Picture, Separator, FormatSettings, Result));
end;

function TryStrToDate(const S: string; out Value: TDateTime; const Picture: string;
  Separator: Char): Boolean;
begin
  Result := ParseDate(S, Picture, Separator, FormatSettings, Value) = '';
end;

function StrToDate(const S: string; const Settings: TFormatSettings): TDateTime;
begin
  RaiseComplaint(ParseDate(S, Settings.ShortDateFormat, #0, Settings, Result));
end;

function TryStrToDate(const S: string; out Value: TDateTime;
  const Settings: TFormatSettings): Boolean;
begin
  Result := ParseDate(S, Settings.ShortDateFormat, #0, Settings, Value) = '';
end;

function StrToDateDef(const S: string; const Default: TDateTime;
  const Settings: TFormatSettings): TDateTime;
begin
  if ParseDate(S, Settings.ShortDateFormat, #0, Settings, Result) <> '' then
    Result := Default;
end;

function StrToTime(const S: string): TDateTime;
begin
  RaiseComplaint(ParseTime(S, #0, FormatSettings, Result));
end;

function TryStrToTime(const S: string; out Value: TDateTime): Boolean;
begin
  Result := ParseTime(S, #0, FormatSettings, Value) = '';
end;

function StrToTimeDef(const S: string; const Default: TDateTime): TDateTime;
begin
  if ParseTime(S, #0, FormatSettings, Result) <> '' then
    Result := Default;
end;

function StrToTime(const S: string; Separator: Char): TDateTime;
begin
  RaiseComplaint(ParseTime(S, Separator, FormatSettings, Result));
end;

function TryStrToTime(const S: string; out Value: TDateTime; Separator: Char): Boolean;
begin
  Result := ParseTime(S, Separator, FormatSettings, Value) = '';
end;

function StrToTimeDef(const S: string; const Default: TDateTime; Separator: Char): TDateTime;
begin
  if ParseTime(S, Separator, FormatSettings, Result) <> '' then
    Result := Default;
end;

function StrToTime(const S: string; const Settings: TFormatSettings): TDateTime;
begin
  RaiseComplaint(ParseTime(S, #0, Settings, Result));
end;

function TryStrToTime(const S: string; out Value: TDateTime;
  const Settings: TFormatSettings): Boolean;
begin
  Result := ParseTime(S, #0, Settings, Value) = '';
end;

function StrToTimeDef(const S: string; const Default: TDateTime;
  const Settings: TFormatSettings): TDateTime;
begin
  if ParseTime(S, #0, Settings, Result) <> '' then
    Result := Default;
end;

function StrToDateTime(const S: string): TDateTime;
begin
  RaiseComplaint(ParseDateTime(S, FormatSettings, Result));
end;

function TryStrToDateTime(const S: string; out Value: TDateTime): Boolean;
begin
  Result := ParseDateTime(S, FormatSettings, Value) = '';
end;

function StrToDateTimeDef(const S: string; const Default: TDateTime): TDateTime;
begin
  if ParseDateTime(S, FormatSettings, Result) <> '' then
    Result := Default;
end;

function StrToDateTime(const S: string; const Settings: TFormatSettings): TDateTime;
begin
  RaiseComplaint(ParseDateTime(S, Settings, Result));
end;

function TryStrToDateTime(const S: string; out Value: TDateTime;
  const Settings: TFormatSettings): Boolean;
begin
  Result := ParseDateTime(S, Settings, Value) = '';
end;

function StrToDateTimeDef(const S: string; const Default: TDateTime;
  const Settings: TFormatSettings): TDateTime;
begin
  if ParseDateTime(S, Settings, Result) <> '' then
    Result := Default;
end;

function StrToDate(const S: PChar; Len: Integer; const Picture: string; Separator: Char): TDateTime;
begin
  Result := StrToDate(Prefix(S, Len), Picture, Separator);
end;

function StrToTime(const S: PChar; Len: Integer; Separator: Char): TDateTime;
begin
  Result := StrToTime(Prefix(S, Len), Separator);
end;
