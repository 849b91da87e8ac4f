{ Calculating with dates and times. Weeks are those of ISO 8601, and start on Monday. }
unit DateUtils;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}

interface

uses
  SysUtils, Math;

const
  DaysPerWeek = 7;
  WeeksPerFortnight = 2;
  MonthsPerYear = 12;
  YearsPerDecade = 10;
  YearsPerCentury = 100;
  YearsPerMillennium = 1000;
  DayMonday = 1;
  DayTuesday = 2;
  DayWednesday = 3;
  DayThursday = 4;
  DayFriday = 5;
  DaySaturday = 6;
  DaySunday = 7;
  MonthJanuary = 1;
  MonthFebruary = 2;
  MonthMarch = 3;
  MonthApril = 4;
  MonthMay = 5;
  MonthJune = 6;
  MonthJuly = 7;
  MonthAugust = 8;
  MonthSeptember = 9;
  MonthOctober = 10;
  MonthNovember = 11;
  MonthDecember = 12;
  OneHour = TDateTime(1 / HoursPerDay);
  OneMinute = TDateTime(1 / MinsPerDay);
  OneSecond = TDateTime(1 / SecsPerDay);
  OneMillisecond = TDateTime(1 / MSecsPerDay);
  DaysPerYear: array[Boolean] of Word = (365, 366);
  RecodeLeaveFieldAsIs = High(Word);
  ApproxDaysPerMonth: Double = 30.4375;
  ApproxDaysPerYear: Double = 365.25;

{$I dateutils/routines.inc}

implementation

uses
  SysConst;

{$I dateutils/encoding.inc}
{$I dateutils/parts.inc}
{$I dateutils/spans.inc}
{$I dateutils/epochs.inc}
{$I dateutils/scanning.inc}
{$I dateutils/iso.inc}

end.
