{ The clock, the environment and other programs. }

var
  { Only remembered: Linux has neither. }
  ChecksBreak: Boolean = True;
  Verifies: Boolean = True;

threadvar
  LastExitCode: Word;

procedure UnixDateToDT(Seconds: LongInt; var Time: DateTime);
begin
  with Time do
    ToLocalTime(Seconds, Year, Month, Day, Hour, Min, Sec);
end;

function DTToUnixDate(Time: DateTime): LongInt;
begin
  with Time do
    Result := FromLocalTime(Year, Month, Day, Hour, Min, Sec);
end;

procedure PackTime(var Time: DateTime; var Stamp: LongInt);
begin
  Stamp := LongInt((Time.Year - 1980) shl 25 or Time.Month shl 21 or Time.Day shl 16
    or Time.Hour shl 11 or Time.Min shl 5 or Time.Sec shr 1);
end;

procedure UnpackTime(Stamp: LongInt; var Time: DateTime);
begin
  Time.Year := DWord(Stamp) shr 25 + 1980;
  Time.Month := Stamp shr 21 and 15;
  Time.Day := Stamp shr 16 and 31;
  Time.Hour := Stamp shr 11 and 31;
  Time.Min := Stamp shr 5 and 63;
  Time.Sec := Stamp and 31 * 2;
end;

function WeekDay(Year, Month, Day: LongInt): LongInt;
begin
  Result := (DayNumber(Year, Month, Day) mod 7 + 11) mod 7;
end;

function GetMsCount: Int64;
begin
  Result := KernelClock(WallClock) div 1000000;
end;

function TimeAt(Milliseconds: Int64): DateTime;
begin
  UnixDateToDT(Milliseconds div 1000, Result);
end;

procedure GetDate(var Year, Month, Day, DayOfWeek: Word);
var
  Now: DateTime;
begin
  Now := TimeAt(GetMsCount);
  Year := Now.Year;
  Month := Now.Month;
  Day := Now.Day;
  DayOfWeek := WeekDay(Year, Month, Day);
end;

procedure GetTime(var Hour, Minute, Second, Hundredths: Word);
var
  Milliseconds: Int64;
begin
  Milliseconds := GetMsCount;
  Hour := TimeAt(Milliseconds).Hour;
  Minute := TimeAt(Milliseconds).Min;
  Second := TimeAt(Milliseconds).Sec;
  Hundredths := Milliseconds mod 1000 div 10;
end;

procedure SetClock(const Time: DateTime; Hundredths: Word);
var
  Wanted: array[0..1] of Int64;
begin
  Wanted[0] := DTToUnixDate(Time);
  Wanted[1] := Hundredths * 10000;
  SystemCall(CallSetTimeOfDay, PtrInt(@Wanted));
end;

procedure SetDate(Year, Month, Day: Word);
var
  Time: DateTime;
begin
  Time := TimeAt(GetMsCount);
  Time.Year := Year;
  Time.Month := Month;
  Time.Day := Day;
  SetClock(Time, 0);
end;

procedure SetTime(Hour, Minute, Second, Hundredths: Word);
var
  Time: DateTime;
begin
  Time := TimeAt(GetMsCount);
  Time.Hour := Hour;
  Time.Min := Minute;
  Time.Sec := Second;
  SetClock(Time, Hundredths);
end;

function DosVersion: Word;
var
  Names: array[0..5, 0..64] of Char;
  Release: PChar;
  Parts: array[0..1] of Byte = (0, 0);
  I: Integer;
begin
  SystemCall(CallSystemName, PtrInt(@Names));
  Release := @Names[2, 0];
  for I := 0 to 1 do
  begin
    while Release^ in ['0'..'9'] do
    begin
      Parts[I] := Parts[I] * 10 + Ord(Release^) - Ord('0');
      Inc(Release);
    end;
    Inc(Release);
  end;
  Result := Parts[1] shl 8 or Parts[0];
end;

function EnvCount: LongInt;
begin
  Result := EnvironmentCount;
end;

function EnvStr(Index: LongInt): string;
begin
  Result := AnsiString(EnvironmentEntry(Index));
end;

function GetEnv(Name: string): string;
begin
  Result := AnsiString(EnvironmentValue(PChar(AnsiString(Name))));
end;

procedure Exec(const Path: PathStr; const ComLine: ComStr);
var
  Code: LongInt;
begin
  Code := RunProcess(Path, SplitArguments(ComLine));
  LastExitCode := Word(Code);
  if Code < 0 then
    DosError := 8
  else
    DosError := 2 * Ord(Code = 127);
end;

function DosExitCode: Word;
begin
  Result := LastExitCode;
end;

procedure GetCBreak(var Checking: Boolean);
begin
  Checking := ChecksBreak;
end;

procedure GetVerify(var Verifying: Boolean);
begin
  Verifying := Verifies;
end;

procedure GetIntVec(Number: Byte; var Vector: Pointer);
begin
  Vector := nil;
end;

procedure SetCBreak(Checking: Boolean);
begin
  ChecksBreak := Checking;
end;

procedure SetVerify(Verifying: Boolean);
begin
  Verifies := Verifying;
end;

{ Linux has nothing for these to do. }

procedure SetIntVec(Number: Byte; Vector: Pointer);
begin
end;

procedure SwapVectors;
begin
end;

procedure Keep(ExitCode: Word);
begin
end;

procedure Intr(Number: Byte; var Regs: Registers);
begin
end;

procedure MsDos(var Regs: Registers);
begin
end;
