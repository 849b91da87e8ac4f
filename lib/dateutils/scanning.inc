{ ScanDateTime: the opposite of FormatDateTime. }

type
  TDateScanner = class
    Source: string;
    At, PatternAt: SizeInt;
    Settings: TFormatSettings;
    Parts: TSystemTime;
    IsAfternoon, HasMeridiem: Boolean;
    procedure Expect(C: Char);
    function Number(MaxDigits: SizeInt): Word;
    function Choice(const Names: array of string): Word;
    function Meridiem(const Pattern: string): SizeInt;
    procedure ScanYear(Count: SizeInt);
    procedure ScanDay(Count: SizeInt);
    procedure ScanMonth(Count: SizeInt);
    procedure Scan(const Pattern: string; Depth: Integer);
    function Value: TDateTime;
  end;

procedure TDateScanner.Expect(C: Char);
begin
  if At > Length(Source) then
    raise EConvertError.CreateFmt(SFullPattern, [PatternAt]);
  if UpCase(Source[At]) <> UpCase(C) then
    raise EConvertError.CreateFmt(SNoCharMatch, [Source[At], C, PatternAt, At]);
  Inc(At);
end;

function TDateScanner.Number(MaxDigits: SizeInt): Word;
var
  First: SizeInt;
begin
  First := At;
  Result := 0;
  while (At <= Length(Source)) and (At - First < MaxDigits) and (Source[At] in ['0'..'9']) do
  begin
    Result := Result * 10 + Ord(Source[At]) - Ord('0');
    Inc(At);
  end;
  if At > Length(Source) + Ord(At > First) then
    raise EConvertError.CreateFmt(SFullPattern, [PatternAt]);
  if At = First then
    raise EConvertError.CreateFmt(SPatternCharMismatch, [Source[At], At]);
end;

{ Which of the names comes next, counting from one. }
function TDateScanner.Choice(const Names: array of string): Word;
var
  I: Integer;
begin
  for I := 0 to High(Names) do
    if AnsiSameText(Names[I], Copy(Source, At, Length(Names[I]))) then
    begin
      Inc(At, Length(Names[I]));
      Exit(I + 1);
    end;
  raise EConvertError.CreateFmt(SNoArrayMatch, [PatternAt, At]);
end;

{ Returns the length of the specifier that starts Pattern. }
function TDateScanner.Meridiem(const Pattern: string): SizeInt;
begin
  if Pattern.StartsWith('ampm', True) then
  begin
    IsAfternoon := Choice([Settings.TimeAMString, Settings.TimePMString]) = 2;
    Result := 4;
  end
  else if Pattern.StartsWith('am/pm', True) or Pattern.StartsWith('a/p', True) then
  begin
    Result := 2 * Pos('/', Pattern) - 1;
    IsAfternoon := Choice(Copy(Pattern, 1, Result).Split(['/'])) = 2;
  end
  else
  begin
    Expect(Pattern[1]);
    Exit(1);
  end;
  HasMeridiem := True;
end;

procedure TDateScanner.ScanYear(Count: SizeInt);
var
  Earliest: Integer;
begin
  Parts.Year := Number(IfThen(Count > 2, 4, 2));
  if Count > 2 then
    Exit;
  Earliest := CurrentYear - Settings.TwoDigitYearCenturyWindow;
  Inc(Parts.Year, Earliest div 100 * 100);
  if (Settings.TwoDigitYearCenturyWindow > 0) and (Parts.Year < Earliest) then
    Inc(Parts.Year, 100);
end;

procedure TDateScanner.ScanDay(Count: SizeInt);
begin
  case Count of
    1, 2: Parts.Day := Number(2);
    3: Choice(Settings.ShortDayNames);
  else
    Choice(Settings.LongDayNames);
  end;
end;

procedure TDateScanner.ScanMonth(Count: SizeInt);
begin
  case Count of
    1, 2: Parts.Month := Number(2);
    3: Parts.Month := Choice(Settings.ShortMonthNames);
  else
    Parts.Month := Choice(Settings.LongMonthNames);
  end;
end;

procedure TDateScanner.Scan(const Pattern: string; Depth: Integer);
var
  I, Count: SizeInt;
  Letter: Char;
  Quote: Char = #0;
  AfterHour: Boolean = False;
begin
  I := 1;
  while (I <= Length(Pattern)) and (Depth < 3) do
  begin
    PatternAt := I;
    Letter := UpCase(Pattern[I]);
    Count := 1;
    while (Quote = #0) and (Letter in ['D', 'H', 'M', 'N', 'S', 'T', 'Y', 'Z'])
      and (UpCase(PChar(Pattern)[I + Count - 1]) = Letter) do
      Inc(Count);
    if (Quote <> #0) and (Letter = Quote) then
      Quote := #0
    else if Quote <> #0 then
      Expect(Pattern[I])
    else
      case Letter of
        '''', '"': Quote := Letter;
        '?': Inc(At);
        '/': Expect(Settings.DateSeparator);
        ':': Expect(Settings.TimeSeparator);
        'A': Count := Meridiem(Copy(Pattern, I, 5));
        'H': Parts.Hour := Number(2);
        'N': Parts.Minute := Number(2);
        'S': Parts.Second := Number(2);
        'Z': Parts.MilliSecond := Number(3);
        'Y': ScanYear(Count);
        'T': Scan(BoolToStr(Count = 1, Settings.ShortTimeFormat, Settings.LongTimeFormat), Depth
          + 1);
        'C':
          begin
            Scan(Settings.ShortDateFormat, Depth + 1);
            if At < Length(Source) then
              Scan(#9 + Settings.LongTimeFormat, Depth + 1);
          end;
        'D':
          if Count < 5 then
            ScanDay(Count)
          else
            Scan(BoolToStr(Count = 5, Settings.ShortDateFormat, Settings.LongDateFormat), Depth
              + 1);
        'M':
          if not AfterHour then
            ScanMonth(Count)
          else if Count > 2 then
            raise EConvertError.CreateFmt(SHHMMError, [I])
          else
            Parts.Minute := Number(2);
        #9:
          while (At <= Length(Source)) and (Source[At] in [#9, #10, #13, ' ']) do
            Inc(At);
      else
        Expect(Pattern[I]);
      end;
    AfterHour := (Letter = 'H') or (AfterHour and (Letter = ':'));
    Inc(I, Count);
  end;
end;

function TDateScanner.Value: TDateTime;
begin
  with Parts do
  begin
    if HasMeridiem then
      Hour := Hour mod 12 + 12 * Ord(IsAfternoon);
    Result := (((Hour * 60 + Minute) * 60 + Second) * 1000 + MilliSecond) / MSecsPerDay;
    if (Year > 0) and (Month > 0) and (Day > 0) then
      Result := FromLinear(ToLinear(EncodeDate(Year, Month, Day)) + ToLinear(Result));
  end;
end;

function ScanDateTime(const Pattern, S: string; const Settings: TFormatSettings;
  StartPos: Integer): TDateTime;
var
  Scanner: TDateScanner;
begin
  Scanner := TDateScanner.Create;
  try
    Scanner.Source := S;
    Scanner.At := Max(StartPos, 1);
    Scanner.Settings := Settings;
    Scanner.Scan(Pattern, 0);
    Result := Scanner.Value;
  finally
    Scanner.Free;
  end;
end;

function ScanDateTime(const Pattern, S: string; StartPos: Integer): TDateTime;
begin
  Result := ScanDateTime(Pattern, S, FormatSettings, StartPos);
end;
