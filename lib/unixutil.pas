{ The local time's offset, Unix times as dates, and argument vectors. }
unit UnixUtil;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses
  PinionKernel;

var
  { How far local time is ahead of UTC. }
  Tzseconds: LongInt absolute LocalZone.Offset;

{ Cuts S into words in place. The vector is to be freed, and starts with ReserveEntries spare. }
function StringToPPChar(S: PChar; ReserveEntries: SmallInt): PPChar; overload;
function StringToPPChar(var S: RawByteString; ReserveEntries: SmallInt): PPChar; overload;
function ArrayStringToPPchar(const S: array of RawByteString; ReserveEntries: LongInt): PPChar;
function LocalToEpoch(Year, Month, Day, Hour, Minute, Second: Word): LongInt;
procedure EpochToLocal(Epoch: LongInt; var Year, Month, Day, Hour, Minute, Second: Word);
procedure JulianToGregorian(JulianDay: LongInt; var Year, Month, Day: Word);
function GregorianToJulian(Year, Month, Day: LongInt): LongInt;

implementation

const
  JulianDayOfEpoch = 2440588;

function StringToPPChar(S: PChar; ReserveEntries: SmallInt): PPChar;
const
  Blanks = [' ', #9, #10];
var
  Count: SizeInt;
  Ends: set of Char;
begin
  Result := AllocMem((ReserveEntries + StrLen(S) div 2 + 2) * SizeOf(PChar));
  Count := ReserveEntries;
  while S^ <> #0 do
    if S^ in Blanks then
      Inc(S)
    else
    begin
      Ends := Blanks;
      if S^ = '"' then
      begin
        Ends := ['"'];
        Inc(S);
      end;
      Result[Count] := S;
      Inc(Count);
      while (S^ <> #0) and not (S^ in Ends) do
        Inc(S);
      if S^ = #0 then
        Break;
      S^ := #0;
      Inc(S);
    end;
end;

function StringToPPChar(var S: RawByteString; ReserveEntries: SmallInt): PPChar;
begin
  UniqueString(S);
  Result := StringToPPChar(PChar(S), ReserveEntries);
end;

function ArrayStringToPPchar(const S: array of RawByteString; ReserveEntries: LongInt): PPChar;
var
  I: SizeInt;
begin
  Result := AllocMem((ReserveEntries + Length(S) + 1) * SizeOf(PChar));
  for I := 0 to High(S) do
    Result[ReserveEntries + I] := PChar(S[I]);
end;

function LocalToEpoch(Year, Month, Day, Hour, Minute, Second: Word): LongInt;
begin
  Result := FromLocalTime(Year, Month, Day, Hour, Minute, Second);
end;

procedure EpochToLocal(Epoch: LongInt; var Year, Month, Day, Hour, Minute, Second: Word);
begin
  ToLocalTime(Epoch, Year, Month, Day, Hour, Minute, Second);
end;

procedure JulianToGregorian(JulianDay: LongInt; var Year, Month, Day: Word);
begin
  SplitDayNumber(JulianDay - JulianDayOfEpoch, Year, Month, Day);
end;

function GregorianToJulian(Year, Month, Day: LongInt): LongInt;
begin
  Result := DayNumber(Year, Month, Day) + JulianDayOfEpoch;
end;

initialization
  LocalOffset;
end.
