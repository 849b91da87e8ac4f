{ The calendar and the clock. }

function IsLeapYear(Year: Word): Boolean;
begin
  Result := (Year and 3 = 0) and ((Year mod 100 <> 0) or (Year mod 400 = 0));
end;

function TryEncodeDate(Year, Month, Day: Word; out Date: TDateTime): Boolean;
begin
  Date := 0;
  Result := (Year >= 1) and (Year <= 9999) and (Month in [1..12]) and (Day >= 1)
    and (Day <= MonthDays[IsLeapYear(Year), Month]);
  if Result then
    Date := DayNumber(Year, Month, Day) + UnixDateDelta;
end;

function TryEncodeTime(Hour, Min, Sec, MSec: Word; out Time: TDateTime): Boolean;
begin
  Time := 0;
  Result := (Hour < 24) and (Min < 60) and (Sec < 60) and (MSec < 1000);
  if Result then
    Time := (((Hour * 60 + Min) * 60 + Sec) * 1000 + MSec) / MSecsPerDay;
end;

function EncodeDate(Year, Month, Day: Word): TDateTime;
begin
  if not TryEncodeDate(Year, Month, Day, Result) then
    ConvertError('%d-%d-%d is not a valid date specification', [Year, Month, Day]);
end;

function EncodeTime(Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  if not TryEncodeTime(Hour, Minute, Second, MilliSecond, Result) then
    ConvertError(SErrInvalidHourMinuteSecMSec, [Hour, Minute, Second, MilliSecond]);
end;

function ComposeDateTime(Date, Time: TDateTime): TDateTime;
begin
  if Date < 0 then
    Exit(Trunc(Date) - Abs(Frac(Time)));
  Result := Trunc(Date) + Abs(Frac(Time));
end;

function Milliseconds(Value: TDateTime): Int64;
begin
  Result := Trunc(Abs(Value) * MSecsPerDay + 0.5);
  if Value < 0 then
    Result := -Result;
end;

function DateTimeToTimeStamp(DateTime: TDateTime): TTimeStamp;
begin
  Result.Time := Abs(Milliseconds(DateTime)) mod MSecsPerDay;
  Result.Date := Milliseconds(DateTime) div MSecsPerDay + DateDelta;
end;

function TimeStampToDateTime(const TimeStamp: TTimeStamp): TDateTime;
begin
  Result := ComposeDateTime(TimeStamp.Date - DateDelta, TimeStamp.Time / MSecsPerDay);
end;

function MSecsToTimeStamp(MSecs: Comp): TTimeStamp;
begin
  Result.Date := Trunc(MSecs) div MSecsPerDay;
  Result.Time := Trunc(MSecs) mod MSecsPerDay;
end;

function TimeStampToMSecs(const TimeStamp: TTimeStamp): Comp;
begin
  Result := Int64(TimeStamp.Date) * MSecsPerDay + TimeStamp.Time;
end;

procedure DecodeDate(Date: TDateTime; out Year, Month, Day: Word);
const
  LastDay = 2958465;
begin
  Year := 0;
  Month := 0;
  Day := 0;
  if Date > LastDay then
    Date := LastDay;
  if Date > -DateDelta then
    SplitDayNumber(Milliseconds(Date) div MSecsPerDay - UnixDateDelta, Year, Month, Day);
end;

procedure SplitMilliseconds(Count: DWord; out Hour, Minute, Second, MilliSecond: Word);
begin
  Hour := Count div 3600000;
  Minute := Count div 60000 mod 60;
  Second := Count div 1000 mod 60;
  MilliSecond := Count mod 1000;
end;

procedure DecodeTime(Time: TDateTime; out Hour, Minute, Second, MilliSecond: Word);
begin
  SplitMilliseconds(DateTimeToTimeStamp(Time).Time, Hour, Minute, Second, MilliSecond);
end;

function DayOfWeek(DateTime: TDateTime): Integer;
begin
  Result := ((Trunc(DateTime) - 1) mod 7 + 7) mod 7 + 1;
end;

function DecodeDateFully(const DateTime: TDateTime; out Year, Month, Day, DOW: Word): Boolean;
begin
  DecodeDate(DateTime, Year, Month, Day);
  DOW := DayOfWeek(DateTime);
  Result := IsLeapYear(Year);
end;

procedure DateTimeToSystemTime(DateTime: TDateTime; out SystemTime: TSystemTime);
begin
  with SystemTime do
  begin
    DecodeDateFully(DateTime, Year, Month, Day, DayOfWeek);
    DecodeTime(DateTime, Hour, Minute, Second, MilliSecond);
    Dec(DayOfWeek);
  end;
end;

function SystemTimeToDateTime(const SystemTime: TSystemTime): TDateTime;
var
  Date, Time: TDateTime;
begin
  TryEncodeDate(SystemTime.Year, SystemTime.Month, SystemTime.Day, Date);
  TryEncodeTime(SystemTime.Hour, SystemTime.Minute, SystemTime.Second, SystemTime.MilliSecond,
    Time);
  Result := ComposeDateTime(Date, Time);
end;

procedure IncAMonth(var Year, Month, Day: Word; NumberOfMonths: Integer);
var
  Months: Int64;
begin
  Months := Larger(Int64(Year) * 12 + Month - 1 + NumberOfMonths, 0);
  Year := Smaller(Months div 12, High(Word));
  Month := Months mod 12 + 1;
  Day := Smaller(Day, MonthDays[IsLeapYear(Year), Month]);
end;

function IncMonth(const DateTime: TDateTime; NumberOfMonths: Integer): TDateTime;
var
  Year, Month, Day: Word;
begin
  DecodeDate(DateTime, Year, Month, Day);
  IncAMonth(Year, Month, Day, NumberOfMonths);
  TryEncodeDate(Year, Month, Day, Result);
  Result := ComposeDateTime(Result, DateTime);
end;

procedure ReplaceTime(var DateTime: TDateTime; NewTime: TDateTime);
begin
  DateTime := ComposeDateTime(DateTime, NewTime);
end;

procedure ReplaceDate(var DateTime: TDateTime; const NewDate: TDateTime);
begin
  DateTime := ComposeDateTime(NewDate, DateTime);
end;

function TryFloatToDateTime(const Value: Extended; out AResult: TDateTime): Boolean;
begin
  AResult := Value;
  Result := (Value >= MinDateTime) and (Value <= MaxDateTime);
end;

function FloatToDateTime(const Value: Extended): TDateTime;
begin
  if not TryFloatToDateTime(Value, Result) then
    ConvertError(SInvalidDateTimeFloat, [Value]);
end;

function FromUnixMilliseconds(Count: Int64): TDateTime;
var
  Day: Int64;
begin
  Day := Count div MSecsPerDay - Ord(Count mod MSecsPerDay < 0);
  Result := ComposeDateTime(Day + UnixDateDelta, (Count - Day * MSecsPerDay) / MSecsPerDay);
end;

function Now: TDateTime;
begin
  Result := FromUnixMilliseconds(KernelClock(WallClock) div 1000000 + LocalOffset * 1000);
end;

function Date: TDateTime;
begin
  Result := Trunc(Now);
end;

function Time: TDateTime;
begin
  Result := Frac(Now);
end;

procedure GetLocalTime(var SystemTime: TSystemTime);
begin
  DateTimeToSystemTime(Now, SystemTime);
end;

function CurrentYear: Word;
var
  Month, Day: Word;
begin
  DecodeDate(Now, Result, Month, Day);
end;

function GetLocalTimeOffset: Integer;
begin
  Result := -LocalOffset div 60;
end;

function FileDateToDateTime(FileDate: LongInt): TDateTime;
begin
  Result := FromUnixMilliseconds((Int64(FileDate) + LocalOffset) * 1000);
end;

function DateTimeToFileDate(DateTime: TDateTime): LongInt;
begin
  Result := Milliseconds(DateTime) div 1000 - Int64(UnixDateDelta) * SecsPerDay - LocalOffset;
end;

function GetTickCount64: QWord;
begin
  Result := KernelClock(SteadyClock) div 1000000;
end;

function GetTickCount: LongWord;
begin
  Result := LongWord(GetTickCount64);
end;

procedure Sleep(Milliseconds: Cardinal);
begin
  KernelSleep(Int64(Milliseconds) * 1000000);
end;
