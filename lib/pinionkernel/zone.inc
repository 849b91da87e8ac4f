{ Time zones, from TZif files (RFC 8536). The local one is read on first use. }

type
  { Where the parts of a file start, and how many entries they have. }
  TZoneLayout = record
    TimeSize, Changes, Leaps: SizeInt;
    Times, KindOfChange, Kinds, Names, LeapTimes, Finish: SizeInt;
  end;

const
  ZoneHeaderSize = 44;
  ZoneKindSize = 6;

var
  ZoneKnown: Boolean;

function InZoneDirectory(const Name: AnsiString): AnsiString;
begin
  if Copy(Name, 1, 1) = '/' then
    Exit(Name);
  Result := EnvironmentValue('TZDIR');
  if Result = '' then
    Result := '/usr/share/zoneinfo';
  Result := Result + '/' + Name;
end;

function ZoneFileName: AnsiString;
var
  Setting: PChar;
begin
  Setting := EnvironmentValue('TZ');
  if (Setting = nil) or (Setting^ <> ':') then
    Exit('/etc/localtime');
  Result := InZoneDirectory(Setting + 1);
end;

function ZoneData(const Name: AnsiString): RawByteString;
const
  Limit = 1 shl 17;
var
  Handle: THandle;
  Len: SizeInt;
begin
  Handle := KernelOpen(PChar(InZoneDirectory(Name)), OpenReadOnly, 0);
  if Handle < 0 then
    Exit('');
  SetLength(Result, Limit);
  Len := KernelRead(Handle, Pointer(Result), Limit);
  KernelClose(Handle);
  if (Len < ZoneHeaderSize) or (CompareByte(Pointer(Result)^, 'TZif', 4) <> 0) then
    Len := 0;
  SetLength(Result, Len);
end;

{ A signed big-endian number. Bytes outside the data count as zero. }
function NumberAt(const Data: RawByteString; Offset, Size: SizeInt): Int64; noinline;
var
  I: SizeInt;
begin
  if (Offset < 0) or (Offset + Size > Length(Data)) then
    Exit(0);
  Result := ShortInt(Data[Offset + 1]);
  for I := 2 to Size do
    Result := Result shl 8 or Ord(Data[Offset + I]);
end;

function TextAt(const Data: RawByteString; Offset: SizeInt): PChar;
begin
  if Offset > Length(Data) then
    Offset := Length(Data);
  Result := PChar(Data) + Offset;
end;

{ From version 2 on, the data come again with wider times. }
function ZoneLayout(const Data: RawByteString): TZoneLayout;
var
  Counts: array[0..5] of Word;
  I: SizeInt;
begin
  Result.TimeSize := 0;
  Result.Finish := 0;
  with Result do
    repeat
      Inc(TimeSize, 4);
      for I := 0 to 5 do
        Counts[I] := Word(NumberAt(Data, Finish + 20 + 4 * I, 4));
      Leaps := Counts[2];
      Changes := Counts[3];
      Times := Finish + ZoneHeaderSize;
      KindOfChange := Times + Changes * TimeSize;
      Kinds := KindOfChange + Changes;
      Names := Kinds + Counts[4] * ZoneKindSize;
      LeapTimes := Names + Counts[5];
      Finish := LeapTimes + Leaps * (TimeSize + 4) + Counts[0] + Counts[1];
    until (TimeSize = 8) or (NumberAt(Data, 4, 1) = 0);
end;

procedure SetZoneName(out Name: TZoneName; Source: PChar; Len: SizeInt); noinline;
begin
  if Len > High(Name) then
    Len := High(Name);
  Move(Source^, Name, Len);
  Name[Len] := #0;
end;

{$I zone_rule.inc}

procedure AdoptZone(const Data: RawByteString; Moment: Int64);
var
  Layout: TZoneLayout;
  Zone: TZone;
  I, Passed: SizeInt;

  procedure AdoptChange(Change: SizeInt); noinline;
  var
    Kind: SizeInt;
    Name: PChar;
  begin
    Kind := Layout.Kinds;
    if Change >= 0 then
      Inc(Kind, ZoneKindSize * Byte(NumberAt(Data, Layout.KindOfChange + Change, 1)));
    Zone.Offset := NumberAt(Data, Kind, 4);
    Zone.IsDaylight := NumberAt(Data, Kind + 4, 1) <> 0;
    Name := TextAt(Data, Layout.Names + Byte(NumberAt(Data, Kind + 5, 1)));
    SetZoneName(Zone.Names[Zone.IsDaylight], Name, StrLen(Name));
  end;

begin
  Layout := ZoneLayout(Data);
  Zone := Default(TZone);
  Passed := 0;
  for I := 0 to Layout.Changes - 1 do
  begin
    AdoptChange(I);
    if NumberAt(Data, Layout.Times + I * Layout.TimeSize, Layout.TimeSize) <= Moment then
      Passed := I + 1;
  end;
  AdoptChange(Passed - 1);
  if (Passed = Layout.Changes) and (Layout.TimeSize = 8) then
    ApplyZoneRule(TextAt(Data, Layout.Finish + 1), Moment, Zone);
  LocalZone := Zone;
  WriteBarrier;
  ZoneKnown := True;
end;

function LeapSeconds(const Data: RawByteString; Moment: Int64; out IsLeap: Boolean): LongInt;
var
  Leap, I: SizeInt;
  Earlier: LongInt;
begin
  Result := 0;
  IsLeap := False;
  with ZoneLayout(Data) do
    for I := 0 to Leaps - 1 do
    begin
      Leap := LeapTimes + I * (TimeSize + 4);
      if NumberAt(Data, Leap, TimeSize) > Moment then
        Exit;
      Earlier := Result;
      Result := NumberAt(Data, Leap + TimeSize, 4);
      IsLeap := (NumberAt(Data, Leap, TimeSize) = Moment) and (Result > Earlier);
    end;
end;

function LocalOffset: LongInt;
begin
  if not ZoneKnown then
    AdoptZone(ZoneData(ZoneFileName), KernelClock(WallClock) div 1000000000);
  ReadBarrier;
  Result := LocalZone.Offset;
end;
