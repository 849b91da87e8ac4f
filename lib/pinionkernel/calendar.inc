{ The Gregorian calendar, as days since 1970. Years start in March here, so that a leap day
  comes last, and the months' lengths repeat every five months of 153 days. }

const
  SecondsPerDay = 86400;
  DaysBeforeEpoch = 719468;
  DaysPerFourCenturies = 146097;
  DaysPerFourYears = 1461;

function DayNumber(Year, Month, Day: LongInt): LongInt;
begin
  Dec(Year, Ord(Month < 3));
  Month := (Month + 9) mod 12;
  Result := Year * 365 + Year div 4 - Year div 100 + Year div 400 + (153 * Month + 2) div 5
    + Day - 1 - DaysBeforeEpoch;
end;

procedure SplitDayNumber(Number: LongInt; out Year, Month, Day: Word);
var
  Quarters, Century, Days: DWord;
begin
  Quarters := 4 * (Number + DaysBeforeEpoch) + 3;
  Century := Quarters div DaysPerFourCenturies;
  Quarters := Quarters mod DaysPerFourCenturies or 3;
  Days := Quarters mod DaysPerFourYears div 4;
  Month := (5 * Days + 2) div 153;
  Day := Days - (153 * Month + 2) div 5 + 1;
  Month := (Month + 2) mod 12 + 1;
  Year := 100 * Century + Quarters div DaysPerFourYears + Ord(Month < 3);
end;

function DayOfMoment(Moment: Int64): LongInt;
begin
  Result := Moment div SecondsPerDay - Ord(Moment mod SecondsPerDay < 0);
end;

procedure ToLocalTime(Moment: Int64; out Year, Month, Day, Hour, Minute, Second: Word);
begin
  Inc(Moment, LocalOffset);
  SplitDayNumber(DayOfMoment(Moment), Year, Month, Day);
  Dec(Moment, Int64(DayOfMoment(Moment)) * SecondsPerDay);
  Hour := Moment div 3600;
  Minute := Moment div 60 mod 60;
  Second := Moment mod 60;
end;

function FromLocalTime(Year, Month, Day, Hour, Minute, Second: Word): Int64;
begin
  Result := Int64(DayNumber(Year, Month, Day)) * SecondsPerDay + (Hour * 60 + Minute) * 60 + Second
    - LocalOffset;
end;
