{ The Gregorian calendar, as days since 1970. Years start in March here, so that a leap day
  comes last, and the months' lengths repeat every five months of 153 days. }

const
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
