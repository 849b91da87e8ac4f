{ Dates to text and back, and the calculations of DateUtils, on seeded inputs. }
program RandomDates;

{$mode objfpc}{$H+}

uses
  SysUtils, DateUtils, Sampling;

function Shown(Value: TDateTime): string;
begin
  Result := FormatDateTime('yyyy-mm-dd hh:nn:ss.zzz ', Value);
end;

function AnyMoment(FirstYear, Years: Integer): TDateTime;
var
  Day: TDateTime;
begin
  Day := EncodeDate(FirstYear + Below(Years), 1, 1);
  Day := Day + Below(365);
  Result := ComposeDateTime(Day, Below(MSecsPerDay) / MSecsPerDay);
end;

var
  I, Count: Integer;
  A, B: TDateTime;
  S: string;
  Year, Month, Week, Day: Word;
begin
  for I := 1 to 2000 do
  begin
    S := Mix(['d', 'dd', 'ddd', 'm', 'mm', 'mmm', 'yy', 'yyyy', 'h', 'hh', 'n', 's', 'z', 't', 'c',
      ' ', ':', '/', '-', '"d"', 'am/pm', 'A/P', 'ampm', 'x'], 7);
    Note(S + ' = ' + FormatDateTime(S, AnyMoment(1, 9998)));
  end;
  Conclude('FormatDateTime');

  for I := 1 to 2000 do
  begin
    S := Pick(['1', '12', '31', '0', '29']) + '-';
    S := S + Pick(['2', '02', '12', '13']) + '-';
    S := S + Pick(['2024', '1900', '0001', '1-1', 'x']);
    Note(S + ' ' + Shown(StrToDateDef(S, 7)));
    S := S + Pick([' 1:', ' 12:', '  0:', ' 23:5']);
    S := S + Mix(['1', '12', '59', ':', ':3', '.5', ' ', 'pm', 'AM'], 5);
    Note(S + ' ' + Shown(StrToDateTimeDef(S, 7)));
    A := AnyMoment(1900, 200);
    S := Pick(['yyyy-mm-dd hh:nn:ss.zzz', 'dd mmm yyyy hh:mm', 'yyyymmdd"T"hhnnss', 'dddd d/m/yyyy']);
    Note(Shown(ScanDateTime(S, FormatDateTime(S, A))) + Shown(ISO8601ToDate(DateToISO8601(A))));
  end;
  Conclude('Parsing');

  for I := 1 to 1500 do
  begin
    A := AnyMoment(1901, 300);
    B := AnyMoment(1901, 300);
    Count := Below(700) - 350;
    Note(Shown(A) + Format('%d %d %d %d %d %d', [WeekOf(A), DayOfTheWeek(A), DayOfTheYear(A),
      WeekOfTheMonth(A), WeeksInYear(A), NthDayOfWeek(A)]));
    Note(Format('%d %d %d %d', [MilliSecondOfTheYear(A), SecondOfTheMonth(A), MinuteOfTheWeek(A),
      DateTimeToUnix(A)]));
    Note(Shown(StartOfTheWeek(A)) + Shown(EndOfTheMonth(A)) + Shown(EndOfTheYear(A)));
    Note(Shown(IncMonth(A, Count)) + Shown(IncDay(A, Count)) + Shown(IncSecond(A, Count * 999)));
    Note(Shown(B) + Format('%d %d %d %d %d %d', [YearsBetween(A, B), MonthsBetween(A, B),
      WeeksBetween(A, B), DaysBetween(A, B), SecondsBetween(A, B), CompareDateTime(A, B)]));
    PeriodBetween(A, B, Year, Month, Day);
    Note(Format('period %d %d %d', [Year, Month, Day]));
    DecodeDateWeek(A, Year, Week, Day);
    Note(Format('week %d %d %d ', [Year, Week, Day]) + Shown(EncodeDateWeek(Year, Week, Day)));
    DecodeDateMonthWeek(A, Year, Month, Week, Day);
    Note(Format('month %d %d %d ', [Year, Month, Week])
      + Shown(EncodeDateMonthWeek(Year, Month, Week, Day)));
  end;
  Conclude('DateUtils');
end.
