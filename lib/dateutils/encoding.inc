{ Putting dates together from their fields, and taking them apart. }

function Fields(Value: TDateTime): TSystemTime;
begin
  DateTimeToSystemTime(Value, Result);
end;

{ Milliseconds since 30 December 1899. Unlike TDateTime, they run one way on both sides of it. }
function ToLinear(Value: TDateTime): Int64;
begin
  Result := DateTimeToTimeStamp(Value).Date - DateDelta;
  Result := Result * MSecsPerDay + DateTimeToTimeStamp(Value).Time;
end;

function FromLinear(Count: Int64): TDateTime;
var
  Day: Int64;
begin
  Day := Count div MSecsPerDay - Ord(Count mod MSecsPerDay < 0);
  Result := ComposeDateTime(Day, (Count - Day * MSecsPerDay) / MSecsPerDay);
end;

function DaysInAYear(const Year: Word): Word;
begin
  Result := DaysPerYear[IsLeapYear(Year)];
end;

function DaysInAMonth(const Year, Month: Word): Word;
begin
  Result := MonthDays[IsLeapYear(Year), Month];
end;

function DayOfTheWeek(const Value: TDateTime): Word;
begin
  Result := (DayOfWeek(Value) + 5) mod 7 + 1;
end;

function PreviousDayOfWeek(DayOfWeek: Word): Word;
begin
  if not (DayOfWeek in [1..7]) then
    raise EConvertError.CreateFmt(SErrInvalidDayOfWeek, [DayOfWeek]);
  Result := (DayOfWeek + 5) mod 7 + 1;
end;

{ The Monday of the week that holds the fourth day from First. }
function FirstMonday(First: TDateTime): TDateTime;
begin
  Result := First + 4 - DayOfTheWeek(First + 3);
end;

function WeeksInAYear(const Year: Word): Word;
begin
  Result := WeekOf(EncodeDate(Year, 12, 28));
end;

function IsValidDate(const Year, Month, Day: Word): Boolean;
begin
  Result := InRange(Year, 1, 9999) and (Month in [1..12])
    and InRange(Day, 1, DaysInAMonth(Year, Month));
end;

function IsValidTime(const Hour, Minute, Second, MilliSecond: Word): Boolean;
begin
  Result := ((Hour < 24) and (Minute < 60) and (Second < 60) and (MilliSecond < 1000))
    or ((Hour = 24) and (Minute or Second or MilliSecond = 0));
end;

function IsValidDateTime(const Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): Boolean;
begin
  Result := IsValidDate(Year, Month, Day) and IsValidTime(Hour, Minute, Second, MilliSecond);
end;

function IsValidDateDay(const Year, DayOfYear: Word): Boolean;
begin
  Result := InRange(Year, 1, 9999) and InRange(DayOfYear, 1, DaysInAYear(Year));
end;

function IsValidDateWeek(const Year, WeekOfYear, DayOfWeek: Word): Boolean;
begin
  Result := InRange(Year, 1, 9999) and (DayOfWeek in [1..7])
    and InRange(WeekOfYear, 1, WeeksInAYear(Year));
end;

function IsValidDateMonthWeek(const Year, Month, WeekOfMonth, DayOfWeek: Word): Boolean;
begin
  Result := IsValidDate(Year, Month, 1) and (WeekOfMonth in [1..5]) and (DayOfWeek in [1..7]);
end;

{ A field that is to be left as it is shows that of Base, or a question mark. }
function FieldText(Field, OfBase: Word; Base: TDateTime; Width: Integer = 2): string;
begin
  if (Field = RecodeLeaveFieldAsIs) and (Base = 0) then
    Exit(StringOfChar('?', Width));
  if Field = RecodeLeaveFieldAsIs then
    Field := OfBase;
  Result := IntToStr(Field).PadLeft(Width, '0');
end;

procedure InvalidDateTimeError(const Year, Month, Day, Hour, Minute, Second, MilliSecond: Word;
  const Base: TDateTime);
var
  Old: TSystemTime;
begin
  Old := Fields(Base);
  with FormatSettings do
    raise EConvertError.CreateFmt(SErrInvalidTimeStamp, [FieldText(Year, Old.Year, Base, 4)
      + DateSeparator + FieldText(Month, Old.Month, Base) + DateSeparator
      + FieldText(Day, Old.Day, Base) + ' ' + FieldText(Hour, Old.Hour, Base) + TimeSeparator
      + FieldText(Minute, Old.Minute, Base) + TimeSeparator + FieldText(Second, Old.Second, Base)
      + DecimalSeparator + FieldText(MilliSecond, Old.MilliSecond, Base, 3)]);
end;

function TryEncodeDateTime(const Year, Month, Day, Hour, Minute, Second, MilliSecond: Word;
  out Value: TDateTime): Boolean;
var
  Time: TDateTime;
begin
  Result := TryEncodeDate(Year, Month, Day, Value) and TryEncodeTime(Hour, Minute, Second,
    MilliSecond, Time);
  if Result then
    Value := ComposeDateTime(Value, Time);
end;

function TryEncodeDateDay(const Year, DayOfYear: Word; out Value: TDateTime): Boolean;
begin
  Result := IsValidDateDay(Year, DayOfYear);
  if Result then
    Value := EncodeDate(Year, 1, 1) + DayOfYear - 1;
end;

function TryEncodeDateWeek(const Year, WeekOfYear: Word; out Value: TDateTime;
  const DayOfWeek: Word): Boolean;
begin
  Result := IsValidDateWeek(Year, WeekOfYear, DayOfWeek);
  if Result then
    Value := FirstMonday(EncodeDate(Year, 1, 1)) + 7 * WeekOfYear + DayOfWeek - 8;
end;

function TryEncodeDateMonthWeek(const Year, Month, WeekOfMonth, DayOfWeek: Word;
  out Value: TDateTime): Boolean;
begin
  Result := IsValidDateMonthWeek(Year, Month, WeekOfMonth, DayOfWeek);
  if Result then
    Value := FirstMonday(EncodeDate(Year, Month, 1)) + 7 * WeekOfMonth + DayOfWeek - 8;
end;

function TryEncodeDayOfWeekInMonth(const Year, Month, Nth, DayOfWeek: Word;
  out Value: TDateTime): Boolean;
begin
  Result := IsValidDateMonthWeek(Year, Month, Nth, DayOfWeek)
    and TryEncodeDate(Year, Month, (DayOfWeek + 7 - DayOfTheWeek(EncodeDate(Year, Month, 1))) mod 7
    + 7 * Nth - 6, Value);
end;

function TryEncodeTimeInterval(Hour, Minute, Second, MilliSecond: Word;
  out Time: TDateTime): Boolean;
begin
  Result := (Minute < 60) and (Second < 60) and (MilliSecond <= 1000);
  if Result then
    Time := (((Int64(Hour) * 60 + Minute) * 60 + Second) * 1000 + MilliSecond) / MSecsPerDay;
end;

function EncodeTimeInterval(Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  if not TryEncodeTimeInterval(Hour, Minute, Second, MilliSecond, Result) then
    raise EConvertError.CreateFmt(SErrInvalidHourMinuteSecMSec, [Hour, Minute, Second,
      MilliSecond]);
end;

function EncodeDateTime(const Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  if not TryEncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond, Result) then
    InvalidDateTimeError(Year, Month, Day, Hour, Minute, Second, MilliSecond);
end;

procedure InvalidDateDayError(const Year, DayOfYear: Word);
begin
  raise EConvertError.CreateFmt(SErrInvalidDayOfYear, [Year, DayOfYear]);
end;

function EncodeDateDay(const Year, DayOfYear: Word): TDateTime;
begin
  if not TryEncodeDateDay(Year, DayOfYear, Result) then
    InvalidDateDayError(Year, DayOfYear);
end;

procedure InvalidDateWeekError(const Year, WeekOfYear, DayOfWeek: Word);
begin
  raise EConvertError.CreateFmt(SErrInvalidDateWeek, [Year, WeekOfYear, DayOfWeek]);
end;

function EncodeDateWeek(const Year, WeekOfYear: Word; const DayOfWeek: Word): TDateTime;
begin
  if not TryEncodeDateWeek(Year, WeekOfYear, Result, DayOfWeek) then
    InvalidDateWeekError(Year, WeekOfYear, DayOfWeek);
end;

procedure InvalidDateMonthWeekError(const Year, Month, WeekOfMonth, DayOfWeek: Word);
begin
  raise EConvertError.CreateFmt(SErrInvalidDateMonthWeek, [Year, Month, WeekOfMonth, DayOfWeek]);
end;

function EncodeDateMonthWeek(const Year, Month, WeekOfMonth, DayOfWeek: Word): TDateTime;
begin
  if not TryEncodeDateMonthWeek(Year, Month, WeekOfMonth, DayOfWeek, Result) then
    InvalidDateMonthWeekError(Year, Month, WeekOfMonth, DayOfWeek);
end;

procedure InvalidDayOfWeekInMonthError(const Year, Month, Nth, DayOfWeek: Word);
begin
  raise EConvertError.CreateFmt(SErrInvalidDayOfWeekInMonth, [Year, Month, Nth, DayOfWeek]);
end;

function EncodeDayOfWeekInMonth(const Year, Month, Nth, DayOfWeek: Word): TDateTime;
begin
  if not TryEncodeDayOfWeekInMonth(Year, Month, Nth, DayOfWeek, Result) then
    InvalidDayOfWeekInMonthError(Year, Month, Nth, DayOfWeek);
end;

procedure DecodeDateTime(const Value: TDateTime;
  out Year, Month, Day, Hour, Minute, Second, MilliSecond: Word);
begin
  DecodeDate(Value, Year, Month, Day);
  DecodeTime(Value, Hour, Minute, Second, MilliSecond);
end;

procedure DecodeDateDay(const Value: TDateTime; out Year, DayOfYear: Word);
begin
  Year := YearOf(Value);
  DayOfYear := DayOfTheYear(Value);
end;

{ A week belongs to the year and the month of its Thursday. }
function Thursday(Value: TDateTime): TDateTime;
begin
  Result := Trunc(Value) + DayThursday - DayOfTheWeek(Value);
end;

procedure DecodeDateWeek(const Value: TDateTime; out Year, WeekOfYear, DayOfWeek: Word);
begin
  Year := YearOf(Thursday(Value));
  WeekOfYear := WeekOf(Value);
  DayOfWeek := DayOfTheWeek(Value);
end;

procedure DecodeDateMonthWeek(const Value: TDateTime;
  out Year, Month, WeekOfMonth, DayOfWeek: Word);
begin
  DecodeDayOfWeekInMonth(Thursday(Value), Year, Month, WeekOfMonth, DayOfWeek);
  DayOfWeek := DayOfTheWeek(Value);
end;

function NthDayOfWeek(const Value: TDateTime): Word;
begin
  Result := (DayOf(Value) + 6) div 7;
end;

procedure DecodeDayOfWeekInMonth(const Value: TDateTime; out Year, Month, Nth, DayOfWeek: Word);
begin
  Year := YearOf(Value);
  Month := MonthOf(Value);
  Nth := NthDayOfWeek(Value);
  DayOfWeek := DayOfTheWeek(Value);
end;

const
  Keep = RecodeLeaveFieldAsIs;

function Recoded(New, Old: Word): Word; inline;
begin
  if New = Keep then
    Exit(Old);
  Result := New;
end;

function TryRecodeDateTime(const Value: TDateTime;
  const Year, Month, Day, Hour, Minute, Second, MilliSecond: Word; out AResult: TDateTime): Boolean;
var
  Old: TSystemTime;
begin
  Old := Fields(Value);
  Result := TryEncodeDateTime(Recoded(Year, Old.Year), Recoded(Month, Old.Month), Recoded(Day,
    Old.Day), Recoded(Hour, Old.Hour), Recoded(Minute, Old.Minute), Recoded(Second, Old.Second),
    Recoded(MilliSecond, Old.MilliSecond), AResult);
end;

function RecodeDateTime(const Value: TDateTime;
  const Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  if not TryRecodeDateTime(Value, Year, Month, Day, Hour, Minute, Second, MilliSecond, Result) then
    InvalidDateTimeError(Year, Month, Day, Hour, Minute, Second, MilliSecond, Value);
end;

function RecodeYear(const Value: TDateTime; const Year: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Year, Keep, Keep, Keep, Keep, Keep, Keep);
end;

function RecodeMonth(const Value: TDateTime; const Month: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Keep, Month, Keep, Keep, Keep, Keep, Keep);
end;

function RecodeDay(const Value: TDateTime; const Day: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Keep, Keep, Day, Keep, Keep, Keep, Keep);
end;

function RecodeHour(const Value: TDateTime; const Hour: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Keep, Keep, Keep, Hour, Keep, Keep, Keep);
end;

function RecodeMinute(const Value: TDateTime; const Minute: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Keep, Keep, Keep, Keep, Minute, Keep, Keep);
end;

function RecodeSecond(const Value: TDateTime; const Second: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Keep, Keep, Keep, Keep, Keep, Second, Keep);
end;

function RecodeMilliSecond(const Value: TDateTime; const MilliSecond: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Keep, Keep, Keep, Keep, Keep, Keep, MilliSecond);
end;

function RecodeDate(const Value: TDateTime; const Year, Month, Day: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Year, Month, Day, Keep, Keep, Keep, Keep);
end;

function RecodeTime(const Value: TDateTime; const Hour, Minute, Second,
  MilliSecond: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Keep, Keep, Keep, Hour, Minute, Second, MilliSecond);
end;
