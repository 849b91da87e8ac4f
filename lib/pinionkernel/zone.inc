{ The local time zone, read from its TZif file on first use. }

var
  ZoneKnown: Boolean;
  ZoneOffset: LongInt;

function ZoneFileName: AnsiString;
begin
  Result := EnvironmentValue('TZ');
  if (Result = '') or (Result[1] <> ':') then
    Exit('/etc/localtime');
  Delete(Result, 1, 1);
  if Copy(Result, 1, 1) <> '/' then
    Result := '/usr/share/zoneinfo/' + Result;
end;

function FileContents(Path: PChar): RawByteString;
const
  Limit = 1 shl 17;
var
  Handle: THandle;
  Len: SizeInt;
begin
  Handle := KernelOpen(Path, OpenReadOnly, 0);
  if Handle < 0 then
    Exit('');
  SetLength(Result, Limit);
  Len := KernelRead(Handle, Pointer(Result), Limit);
  KernelClose(Handle);
  Result := Copy(Result, 1, Len);
end;

{ A signed big-endian number. Bytes outside the data count as zero. }
function NumberAt(const Data: RawByteString; Offset, Size: SizeInt): Int64;
var
  I: SizeInt;
begin
  if (Offset < 0) or (Offset + Size > Length(Data)) then
    Exit(0);
  Result := ShortInt(Data[Offset + 1]);
  for I := 2 to Size do
    Result := Result shl 8 or Ord(Data[Offset + I]);
end;

function OffsetInZone(const Data: RawByteString; Moment: Int64): LongInt;
const
  HeaderSize = 44;
  RuleSize = 6;
var
  Start, TimeSize, Changes, Rule, I: SizeInt;
begin
  if (Length(Data) < HeaderSize) or (Copy(Data, 1, 4) <> 'TZif') then
    Exit(0);
  Start := 0;
  TimeSize := 4;
  if Data[5] <> #0 then
  begin
    Start := HeaderSize + NumberAt(Data, 20, 4) + NumberAt(Data, 24, 4) + NumberAt(Data, 28, 4) * 8
      + NumberAt(Data, 32, 4) * 5 + NumberAt(Data, 36, 4) * RuleSize + NumberAt(Data, 40, 4);
    TimeSize := 8;
  end;
  Changes := NumberAt(Data, Start + 32, 4) and $FFFF;
  Inc(Start, HeaderSize);
  Rule := 0;
  for I := 0 to Changes - 1 do
    if NumberAt(Data, Start + I * TimeSize, TimeSize) <= Moment then
      Rule := NumberAt(Data, Start + Changes * TimeSize + I, 1) and $FF;
  Result := NumberAt(Data, Start + Changes * (TimeSize + 1) + Rule * RuleSize, 4);
end;

function LocalOffset: LongInt;
begin
  if not ZoneKnown then
  begin
    ZoneOffset := OffsetInZone(FileContents(PChar(ZoneFileName)),
      KernelClock(WallClock) div 1000000000);
    ZoneKnown := True;
  end;
  Result := ZoneOffset;
end;

procedure ForgetLocalOffset;
begin
  ZoneKnown := False;
end;
