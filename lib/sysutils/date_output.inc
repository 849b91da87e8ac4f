{ Dates and times to text. }

type
  TDateWriter = record
    Output: TOutput;
    Value: TDateTime;
    Parts: TSystemTime;
    Settings: ^TFormatSettings;
    Interval: Boolean;
    { Of the picture that is being written. }
    Depth: Integer;
    procedure AddCounted(Number, Count: SizeInt);
    procedure AddDay(Count: SizeInt);
    procedure AddMonth(Count: SizeInt);
    procedure AddWhole(Always: Boolean);
    procedure AddSpan(Letter: Char; Count: SizeInt);
    function AddMeridiem(const Picture: string; I: SizeInt): SizeInt;
    procedure AddPicture(const Picture: string; IsTime: Boolean);
  end;

function MeridiemLength(P: PChar): SizeInt;
begin
  if StrLIComp(P, 'ampm', 4) = 0 then
    Result := 4
  else if StrLIComp(P, 'am/pm', 5) = 0 then
    Result := 5
  else
    Result := 3 * Ord(StrLIComp(P, 'a/p', 3) = 0);
end;

function HasMeridiem(const Picture: string): Boolean;
var
  I: SizeInt = 1;
begin
  while I <= Length(Picture) do
    if Picture[I] in ['''', '"'] then
      I := AfterQuoted(Picture, I)
    else if (Picture[I] in ['a', 'A']) and (MeridiemLength(PChar(Picture) + I - 1) > 0) then
      Exit(True)
    else
      Inc(I);
  Result := False;
end;

procedure TDateWriter.AddCounted(Number, Count: SizeInt);
begin
  Output.AddNumber(Number, Smaller(Count, 2));
end;

procedure TDateWriter.AddDay(Count: SizeInt);
begin
  case Count of
    1, 2: AddCounted(Parts.Day, Count);
    3: Output.AddString(Settings^.ShortDayNames[Parts.DayOfWeek + 1]);
    4: Output.AddString(Settings^.LongDayNames[Parts.DayOfWeek + 1]);
    5: AddPicture(Settings^.ShortDateFormat, False);
  else
    AddPicture(Settings^.LongDateFormat, False);
  end;
end;

procedure TDateWriter.AddMonth(Count: SizeInt);
begin
  if (Count < 3) or (Parts.Month = 0) then
    AddCounted(Parts.Month, Count)
  else if Count = 3 then
    Output.AddString(Settings^.ShortMonthNames[Parts.Month])
  else
    Output.AddString(Settings^.LongMonthNames[Parts.Month]);
end;

procedure TDateWriter.AddWhole(Always: Boolean);
begin
  AddPicture(Settings^.ShortDateFormat, False);
  if Always or (Parts.Hour or Parts.Minute or Parts.Second <> 0) then
  begin
    Output.Add(' ');
    AddPicture(Settings^.LongTimeFormat, True);
  end;
end;

{ The whole value in hours, minutes or seconds. }
procedure TDateWriter.AddSpan(Letter: Char; Count: SizeInt);
var
  Seconds: Int64;
begin
  Seconds := Abs(Milliseconds(Value)) div 1000;
  case Letter of
    'H': AddCounted(Seconds div SecsPerHour, Count);
    'S': AddCounted(Seconds, Count);
  else
    AddCounted(Seconds div SecsPerMin, Count);
  end;
end;

{ Returns the length of the specifier at I. }
function TDateWriter.AddMeridiem(const Picture: string; I: SizeInt): SizeInt;
var
  Specifier: PChar;
begin
  Specifier := PChar(Picture) + I - 1;
  Result := MeridiemLength(Specifier);
  if Result = 0 then
    ConvertError('Illegal character in format string', [])
  else if Result <> 4 then
    Output.AddChars(Specifier + Ord(Parts.Hour >= 12) * (Result div 2 + 1), Result div 2)
  else if Parts.Hour < 12 then
    Output.AddString(Settings^.TimeAMString)
  else
    Output.AddString(Settings^.TimePMString);
end;

procedure TDateWriter.AddPicture(const Picture: string; IsTime: Boolean);
const
  Repeatable = ['C', 'D', 'F', 'H', 'M', 'N', 'S', 'T', 'Y', 'Z'];
var
  I, Count, Hour: SizeInt;
  Letter, Previous: Char;
  InSpan: Boolean = False;
begin
  if Depth > 1 then
    Exit;
  Inc(Depth);
  Hour := Parts.Hour;
  if HasMeridiem(Picture) then
    Hour := (Hour + 11) mod 12 + 1;
  Previous := ' ';
  I := 1;
  while I <= Length(Picture) do
  begin
    Letter := AsciiUpper(Picture[I]);
    Count := 1;
    while (Letter in Repeatable) and (AsciiUpper(PChar(Picture)[I + Count - 1]) = Letter) do
      Inc(Count);
    if InSpan and (Letter in ['H', 'M', 'N', 'S']) then
      AddSpan(Letter, Count)
    else if Interval and (Letter in ['[', ']']) then
      InSpan := Letter = '['
    else
      case Letter of
        '''', '"':
          begin
            Count := AfterQuoted(Picture, I) - I;
            Output.AddChars(PChar(Picture) + I, Count - 2);
          end;
        'A': Count := AddMeridiem(Picture, I);
        '/': Output.AddRepeated(Settings^.DateSeparator, Ord(Settings^.DateSeparator <> #0));
        ':': Output.AddRepeated(Settings^.TimeSeparator, Ord(Settings^.TimeSeparator <> #0));
        'C', 'F': AddWhole(Letter = 'F');
        'D': AddDay(Count);
        'H': AddCounted(Hour, Count);
        'N': AddCounted(Parts.Minute, Count);
        'S': AddCounted(Parts.Second, Count);
        'Z': Output.AddNumber(Parts.MilliSecond, 3 * Ord(Count > 1));
        'M':
          if IsTime or (Previous = 'H') then
            AddCounted(Parts.Minute, Count)
          else
            AddMonth(Count);
        'T':
          if Count = 1 then
            AddPicture(Settings^.ShortTimeFormat, True)
          else
            AddPicture(Settings^.LongTimeFormat, True);
        'Y':
          if Count > 2 then
            Output.AddNumber(Parts.Year, 4)
          else
            Output.AddNumber(Parts.Year mod 100, 2);
      else
        Output.Add(Letter);
      end;
    if Letter in Repeatable + [' '] then
      Previous := Letter;
    Inc(I, Count);
  end;
  Dec(Depth);
end;

function FormatDateTime(const Picture: string; DateTime: TDateTime; const Settings: TFormatSettings;
  Options: TFormatDateTimeOptions): string;
var
  Writer: TDateWriter;
begin
  Writer.Output.Start;
  Writer.Value := DateTime;
  DateTimeToSystemTime(DateTime, Writer.Parts);
  Writer.Settings := @Settings;
  Writer.Interval := fdoInterval in Options;
  Writer.Depth := 0;
  if Picture = '' then
    Writer.AddPicture('c', False)
  else
    Writer.AddPicture(Picture, False);
  Writer.Output.Finish(Result);
end;

function FormatDateTime(const Picture: string; DateTime: TDateTime;
  Options: TFormatDateTimeOptions): string;
begin
  Result := FormatDateTime(Picture, DateTime, FormatSettings, Options);
end;

procedure DateTimeToString(out Result: string; const Picture: string; const DateTime: TDateTime;
  const Settings: TFormatSettings; Options: TFormatDateTimeOptions);
begin
  Result := FormatDateTime(Picture, DateTime, Settings, Options);
end;

procedure DateTimeToString(out Result: string; const Picture: string; const DateTime: TDateTime;
  Options: TFormatDateTimeOptions);
begin
  Result := FormatDateTime(Picture, DateTime, Options);
end;

function DateToStr(Date: TDateTime; const Settings: TFormatSettings): string;
begin
  Result := FormatDateTime('ddddd', Date, Settings);
end;

function DateToStr(Date: TDateTime): string;
begin
  Result := DateToStr(Date, FormatSettings);
end;

function TimeToStr(Time: TDateTime; const Settings: TFormatSettings): string;
begin
  Result := FormatDateTime('tt', Time, Settings);
end;

function TimeToStr(Time: TDateTime): string;
begin
  Result := TimeToStr(Time, FormatSettings);
end;

function DateTimeToStr(DateTime: TDateTime; const Settings: TFormatSettings;
  ForceTimeIfZero: Boolean): string;
begin
  Result := FormatDateTime(BoolToStr(ForceTimeIfZero, 'f', 'c'), DateTime, Settings);
end;

function DateTimeToStr(DateTime: TDateTime; ForceTimeIfZero: Boolean): string;
begin
  Result := DateTimeToStr(DateTime, FormatSettings, ForceTimeIfZero);
end;
