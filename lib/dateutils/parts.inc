{ The parts of a date, and the periods that it lies in. }

function YearOf(const Value: TDateTime): Word;
begin
  Result := Fields(Value).Year;
end;

function MonthOf(const Value: TDateTime): Word;
begin
  Result := Fields(Value).Month;
end;

function DayOf(const Value: TDateTime): Word;
begin
  Result := Fields(Value).Day;
end;

function HourOf(const Value: TDateTime): Word;
begin
  Result := Fields(Value).Hour;
end;

function MinuteOf(const Value: TDateTime): Word;
begin
  Result := Fields(Value).Minute;
end;

function SecondOf(const Value: TDateTime): Word;
begin
  Result := Fields(Value).Second;
end;

function MilliSecondOf(const Value: TDateTime): Word;
begin
  Result := Fields(Value).MilliSecond;
end;

function DateOf(const Value: TDateTime): TDateTime;
begin
  Result := Trunc(Value);
end;

function TimeOf(const Value: TDateTime): TDateTime;
begin
  Result := Frac(Value);
end;

function IsInLeapYear(const Value: TDateTime): Boolean;
begin
  Result := IsLeapYear(YearOf(Value));
end;

function IsPM(const Value: TDateTime): Boolean;
begin
  Result := HourOf(Value) >= 12;
end;

function IsAM(const Value: TDateTime): Boolean;
begin
  Result := HourOf(Value) < 12;
end;

function IsToday(const Value: TDateTime): Boolean;
begin
  Result := IsSameDay(Value, Date);
end;

function WeeksInYear(const Value: TDateTime): Word;
begin
  Result := WeeksInAYear(YearOf(Value));
end;

function DaysInYear(const Value: TDateTime): Word;
begin
  Result := DaysInAYear(YearOf(Value));
end;

function DaysInMonth(const Value: TDateTime): Word;
begin
  Result := DaysInAMonth(YearOf(Value), MonthOf(Value));
end;

function MonthOfTheYear(const Value: TDateTime): Word;
begin
  Result := MonthOf(Value);
end;

function DayOfTheYear(const Value: TDateTime): Word;
begin
  Result := Trunc(Value) - Trunc(StartOfTheYear(Value)) + 1;
end;

function DayOfTheMonth(const Value: TDateTime): Word;
begin
  Result := DayOf(Value);
end;

function WeekOf(const Value: TDateTime): Word;
begin
  Result := (DayOfTheYear(Thursday(Value)) + 6) div 7;
end;

function WeekOfTheYear(const Value: TDateTime): Word;
begin
  Result := WeekOf(Value);
end;

function WeekOfTheMonth(const Value: TDateTime): Word;
begin
  Result := NthDayOfWeek(Thursday(Value));
end;

function HourOfTheDay(const Value: TDateTime): Word;
begin
  Result := HourOf(Value);
end;

function MinuteOfTheHour(const Value: TDateTime): Word;
begin
  Result := MinuteOf(Value);
end;

function SecondOfTheMinute(const Value: TDateTime): Word;
begin
  Result := SecondOf(Value);
end;

function MilliSecondOfTheSecond(const Value: TDateTime): Word;
begin
  Result := MilliSecondOf(Value);
end;

function StartOfTheYear(const Value: TDateTime): TDateTime;
begin
  Result := StartOfAYear(YearOf(Value));
end;

function EndOfTheYear(const Value: TDateTime): TDateTime;
begin
  Result := EndOfAYear(YearOf(Value));
end;

function StartOfTheMonth(const Value: TDateTime): TDateTime;
begin
  Result := StartOfAMonth(YearOf(Value), MonthOf(Value));
end;

function EndOfTheMonth(const Value: TDateTime): TDateTime;
begin
  Result := EndOfAMonth(YearOf(Value), MonthOf(Value));
end;

function StartOfTheWeek(const Value: TDateTime): TDateTime;
begin
  Result := Trunc(Value) - DayOfTheWeek(Value) + 1;
end;

function EndOfTheWeek(const Value: TDateTime): TDateTime;
begin
  Result := EndOfTheDay(StartOfTheWeek(Value) + 6);
end;

function StartOfTheDay(const Value: TDateTime): TDateTime;
begin
  Result := Trunc(Value);
end;

function EndOfTheDay(const Value: TDateTime): TDateTime;
begin
  Result := ComposeDateTime(Trunc(Value), EncodeTime(23, 59, 59, 999));
end;

function HourOfTheYear(const Value: TDateTime): Word;
begin
  Result := (DayOfTheYear(Value) - 1) * 24 + HourOf(Value);
end;

function MinuteOfTheYear(const Value: TDateTime): LongWord;
begin
  Result := HourOfTheYear(Value) * 60 + MinuteOf(Value);
end;

function SecondOfTheYear(const Value: TDateTime): LongWord;
begin
  Result := MinuteOfTheYear(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheYear(const Value: TDateTime): Int64;
begin
  Result := Int64(SecondOfTheYear(Value)) * 1000 + MilliSecondOf(Value);
end;

function HourOfTheMonth(const Value: TDateTime): Word;
begin
  Result := (DayOfTheMonth(Value) - 1) * 24 + HourOf(Value);
end;

function MinuteOfTheMonth(const Value: TDateTime): Word;
begin
  Result := HourOfTheMonth(Value) * 60 + MinuteOf(Value);
end;

function SecondOfTheMonth(const Value: TDateTime): LongWord;
begin
  Result := MinuteOfTheMonth(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheMonth(const Value: TDateTime): LongWord;
begin
  Result := SecondOfTheMonth(Value) * 1000 + MilliSecondOf(Value);
end;

function HourOfTheWeek(const Value: TDateTime): Word;
begin
  Result := (DayOfTheWeek(Value) - 1) * 24 + HourOf(Value);
end;

function MinuteOfTheWeek(const Value: TDateTime): Word;
begin
  Result := HourOfTheWeek(Value) * 60 + MinuteOf(Value);
end;

function SecondOfTheWeek(const Value: TDateTime): LongWord;
begin
  Result := MinuteOfTheWeek(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheWeek(const Value: TDateTime): LongWord;
begin
  Result := SecondOfTheWeek(Value) * 1000 + MilliSecondOf(Value);
end;

function MinuteOfTheDay(const Value: TDateTime): Word;
begin
  Result := HourOfTheDay(Value) * 60 + MinuteOf(Value);
end;

function SecondOfTheDay(const Value: TDateTime): LongWord;
begin
  Result := MinuteOfTheDay(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheDay(const Value: TDateTime): LongWord;
begin
  Result := SecondOfTheDay(Value) * 1000 + MilliSecondOf(Value);
end;

function SecondOfTheHour(const Value: TDateTime): Word;
begin
  Result := MinuteOfTheHour(Value) * 60 + SecondOf(Value);
end;

function MilliSecondOfTheHour(const Value: TDateTime): LongWord;
begin
  Result := SecondOfTheHour(Value) * 1000 + MilliSecondOf(Value);
end;

function MilliSecondOfTheMinute(const Value: TDateTime): LongWord;
begin
  Result := SecondOfTheMinute(Value) * 1000 + MilliSecondOf(Value);
end;

function WeekOfTheYear(const Value: TDateTime; out Year: Word): Word;
begin
  Year := YearOf(Thursday(Value));
  Result := WeekOf(Value);
end;

function WeekOfTheMonth(const Value: TDateTime; out Year, Month: Word): Word;
begin
  Year := YearOf(Thursday(Value));
  Month := MonthOf(Thursday(Value));
  Result := WeekOfTheMonth(Value);
end;

function Today: TDateTime;
begin
  Result := Date;
end;

function Yesterday: TDateTime;
begin
  Result := Date - 1;
end;

function Tomorrow: TDateTime;
begin
  Result := Date + 1;
end;

function IsSameDay(const Value, Basis: TDateTime): Boolean;
begin
  Result := Trunc(Value) = Trunc(Basis);
end;

function IsSameMonth(const Value, Basis: TDateTime): Boolean;
begin
  Result := StartOfTheMonth(Value) = StartOfTheMonth(Basis);
end;

function StartOfAYear(const Year: Word): TDateTime;
begin
  Result := EncodeDate(Year, 1, 1);
end;

function EndOfAYear(const Year: Word): TDateTime;
begin
  Result := EndOfADay(Year, 12, 31);
end;

function StartOfAMonth(const Year, Month: Word): TDateTime;
begin
  Result := EncodeDate(Year, Month, 1);
end;

function EndOfAMonth(const Year, Month: Word): TDateTime;
begin
  Result := EndOfADay(Year, Month, DaysInAMonth(Year, Month));
end;

function StartOfAWeek(const Year, WeekOfYear: Word; const DayOfWeek: Word): TDateTime;
begin
  Result := EncodeDateWeek(Year, WeekOfYear, DayOfWeek);
end;

function EndOfAWeek(const Year, WeekOfYear: Word; const DayOfWeek: Word): TDateTime;
begin
  Result := EndOfTheDay(EncodeDateWeek(Year, WeekOfYear, DayOfWeek));
end;

function StartOfADay(const Year, Month, Day: Word): TDateTime;
begin
  Result := EncodeDate(Year, Month, Day);
end;

function StartOfADay(const Year, DayOfYear: Word): TDateTime;
begin
  Result := StartOfAYear(Year) + DayOfYear - 1;
end;

function EndOfADay(const Year, Month, Day: Word): TDateTime;
begin
  Result := EndOfTheDay(EncodeDate(Year, Month, Day));
end;

function EndOfADay(const Year, DayOfYear: Word): TDateTime;
begin
  Result := EndOfTheDay(StartOfADay(Year, DayOfYear));
end;
