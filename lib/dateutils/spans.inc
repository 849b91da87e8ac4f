{ Distances between dates, moving by them, and comparing. }

function MilliSecondsBetween(const A, B: TDateTime): Int64;
begin
  Result := Abs(ToLinear(A) - ToLinear(B));
end;

function DaySpan(const A, B: TDateTime): Double;
begin
  Result := Abs(A - B + 2 * (Ord(B < 0) * Frac(B) - Ord(A < 0) * Frac(A)));
end;

function IncMilliSecond(const Value: TDateTime; const Count: Int64): TDateTime;
begin
  Result := FromLinear(ToLinear(Value) + Count);
end;

function SecondsBetween(const A, B: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(A, B) div MSecsPerSec;
end;

function SecondSpan(const A, B: TDateTime): Double;
begin
  Result := DaySpan(A, B) * SecsPerDay;
end;

function IncSecond(const Value: TDateTime; const Count: Int64): TDateTime;
begin
  Result := IncMilliSecond(Value, Count * MSecsPerSec);
end;

function MinutesBetween(const A, B: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(A, B) div (SecsPerMin * MSecsPerSec);
end;

function MinuteSpan(const A, B: TDateTime): Double;
begin
  Result := DaySpan(A, B) * MinsPerDay;
end;

function IncMinute(const Value: TDateTime; const Count: Int64): TDateTime;
begin
  Result := IncMilliSecond(Value, Count * (SecsPerMin * MSecsPerSec));
end;

function HoursBetween(const A, B: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(A, B) div (SecsPerHour * MSecsPerSec);
end;

function HourSpan(const A, B: TDateTime): Double;
begin
  Result := DaySpan(A, B) * HoursPerDay;
end;

function IncHour(const Value: TDateTime; const Count: Int64): TDateTime;
begin
  Result := IncMilliSecond(Value, Count * (SecsPerHour * MSecsPerSec));
end;

function DaysBetween(const A, B: TDateTime): Integer;
begin
  Result := MilliSecondsBetween(A, B) div MSecsPerDay;
end;

function IncDay(const Value: TDateTime; const Count: Integer): TDateTime;
begin
  Result := IncMilliSecond(Value, Int64(Count) * MSecsPerDay);
end;

function WeeksBetween(const A, B: TDateTime): Integer;
begin
  Result := MilliSecondsBetween(A, B) div (DaysPerWeek * MSecsPerDay);
end;

function WeekSpan(const A, B: TDateTime): Double;
begin
  Result := DaySpan(A, B) / DaysPerWeek;
end;

function IncWeek(const Value: TDateTime; const Count: Integer): TDateTime;
begin
  Result := IncMilliSecond(Value, Int64(Count) * (DaysPerWeek * MSecsPerDay));
end;

function MilliSecondSpan(const A, B: TDateTime): Double;
begin
  Result := DaySpan(A, B) * MSecsPerDay;
end;

function MonthSpan(const A, B: TDateTime): Double;
begin
  Result := DaySpan(A, B) / ApproxDaysPerMonth;
end;

function YearSpan(const A, B: TDateTime): Double;
begin
  Result := DaySpan(A, B) / ApproxDaysPerYear;
end;

function IncYear(const Value: TDateTime; const Count: Integer): TDateTime;
begin
  Result := IncMonth(Value, Count * MonthsPerYear);
end;

procedure PeriodBetween(const A, B: TDateTime; out Years, Months, Days: Word);
var
  Early, Late: TSystemTime;
  Count: Integer;
begin
  Early := Fields(Min(A, B));
  Late := Fields(Max(A, B));
  Count := (Late.Year - Early.Year) * MonthsPerYear + Late.Month - Early.Month;
  if Late.Day >= Early.Day then
    Days := Late.Day - Early.Day
  else
  begin
    Days := DaysInAMonth(Early.Year, Early.Month) - Early.Day + Late.Day;
    Dec(Count);
  end;
  Years := Count div MonthsPerYear;
  Months := Count mod MonthsPerYear;
end;

function MonthsBetween(const A, B: TDateTime; Exact: Boolean): Integer;
var
  Years, Months, Days: Word;
begin
  if not Exact then
    Exit(Trunc(MilliSecondsBetween(A, B) / (ApproxDaysPerMonth * MSecsPerDay)));
  PeriodBetween(A, B, Years, Months, Days);
  Result := Years * MonthsPerYear + Months;
end;

function YearsBetween(const A, B: TDateTime; Exact: Boolean): Integer;
begin
  if Exact then
    Exit(MonthsBetween(A, B, True) div MonthsPerYear);
  Result := Trunc(MilliSecondsBetween(A, B) / (ApproxDaysPerYear * MSecsPerDay));
end;

function WithinPastYears(const A, B: TDateTime; const Count: Integer): Boolean;
begin
  Result := YearsBetween(A, B) <= Count;
end;

function WithinPastMonths(const A, B: TDateTime; const Count: Integer): Boolean;
begin
  Result := MonthsBetween(A, B) <= Count;
end;

function WithinPastWeeks(const A, B: TDateTime; const Count: Integer): Boolean;
begin
  Result := WeeksBetween(A, B) <= Count;
end;

function WithinPastDays(const A, B: TDateTime; const Count: Integer): Boolean;
begin
  Result := DaysBetween(A, B) <= Count;
end;

function WithinPastHours(const A, B: TDateTime; const Count: Int64): Boolean;
begin
  Result := HoursBetween(A, B) <= Count;
end;

function WithinPastMinutes(const A, B: TDateTime; const Count: Int64): Boolean;
begin
  Result := MinutesBetween(A, B) <= Count;
end;

function WithinPastSeconds(const A, B: TDateTime; const Count: Int64): Boolean;
begin
  Result := SecondsBetween(A, B) <= Count;
end;

function WithinPastMilliSeconds(const A, B: TDateTime; const Count: Int64): Boolean;
begin
  Result := MilliSecondsBetween(A, B) <= Count;
end;

function CompareDateTime(const A, B: TDateTime): TValueRelationship;
begin
  Result := CompareValue(ToLinear(A), ToLinear(B));
end;

function SameDateTime(const A, B: TDateTime): Boolean;
begin
  Result := CompareDateTime(A, B) = EqualsValue;
end;

function DateTimeInRange(Value, First, Last: TDateTime; Inclusive: Boolean): Boolean;
begin
  Result := (CompareDateTime(Value, First) + Ord(Inclusive) > 0) and (CompareDateTime(Last, Value)
    + Ord(Inclusive) > 0);
end;

function CompareDate(const A, B: TDateTime): TValueRelationship;
begin
  Result := CompareValue(Trunc(A), Trunc(B));
end;

function SameDate(const A, B: TDateTime): Boolean;
begin
  Result := CompareDate(A, B) = EqualsValue;
end;

function DateInRange(Value, First, Last: TDateTime; Inclusive: Boolean): Boolean;
begin
  Result := (CompareDate(Value, First) + Ord(Inclusive) > 0) and (CompareDate(Last, Value)
    + Ord(Inclusive) > 0);
end;

function CompareTime(const A, B: TDateTime): TValueRelationship;
begin
  Result := CompareValue(DateTimeToTimeStamp(A).Time, DateTimeToTimeStamp(B).Time);
end;

function SameTime(const A, B: TDateTime): Boolean;
begin
  Result := CompareTime(A, B) = EqualsValue;
end;

function TimeInRange(Value, First, Last: TDateTime; Inclusive: Boolean): Boolean;
begin
  Result := Ord(CompareTime(Value, First) + Ord(Inclusive) > 0) + Ord(CompareTime(Last, Value)
    + Ord(Inclusive) > 0) + Ord(CompareTime(Last, First) < 0) >= 2;
end;
