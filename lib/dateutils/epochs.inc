{ Other ways of counting time. Offsets are in minutes east of Greenwich. }

const
  ModifiedJulianStart = 2400000.5;
  SecondsFromMacToUnix = 2082844800;

function UniversalTimeToLocal(Value: TDateTime; Offset: Integer): TDateTime;
begin
  Result := IncMinute(Value, Offset);
end;

function UniversalTimeToLocal(Value: TDateTime): TDateTime;
begin
  Result := IncMinute(Value, -GetLocalTimeOffset);
end;

function LocalTimeToUniversal(Value: TDateTime; Offset: Integer): TDateTime;
begin
  Result := IncMinute(Value, -Offset);
end;

function LocalTimeToUniversal(Value: TDateTime): TDateTime;
begin
  Result := IncMinute(Value, GetLocalTimeOffset);
end;

function DateTimeToJulianDate(const Value: TDateTime): Double;
begin
  Result := ToLinear(Value) / MSecsPerDay - JulianEpoch;
end;

function TryJulianDateToDateTime(const Value: Double; out DateTime: TDateTime): Boolean;
begin
  Result := InRange(Value + JulianEpoch, MinDateTime, MaxDateTime);
  if Result then
    DateTime := FromLinear(Round((Value + JulianEpoch) * MSecsPerDay));
end;

function JulianDateToDateTime(const Value: Double): TDateTime;
begin
  if not TryJulianDateToDateTime(Value, Result) then
    raise EConvertError.CreateFmt(SInvalidJulianDate, [Value]);
end;

function DateTimeToModifiedJulianDate(const Value: TDateTime): Double;
begin
  Result := DateTimeToJulianDate(Value) - ModifiedJulianStart;
end;

function TryModifiedJulianDateToDateTime(const Value: Double; out DateTime: TDateTime): Boolean;
begin
  Result := TryJulianDateToDateTime(Value + ModifiedJulianStart, DateTime);
end;

function ModifiedJulianDateToDateTime(const Value: Double): TDateTime;
begin
  Result := JulianDateToDateTime(Value + ModifiedJulianStart);
end;

function DateTimeToUnix(const Value: TDateTime; InputIsUTC: Boolean): Int64;
begin
  Result := (ToLinear(Value) - MilliSecondOf(Value)) div MSecsPerSec - Int64(UnixDateDelta) *
    SecsPerDay;
  if not InputIsUTC then
    Inc(Result, GetLocalTimeOffset * SecsPerMin);
end;

function UnixToDateTime(const Value: Int64; ReturnUTC: Boolean): TDateTime;
begin
  Result := IncSecond(UnixDateDelta, Value);
  if not ReturnUTC then
    Result := UniversalTimeToLocal(Result);
end;

function UnixTimeStampToMac(const Value: Int64): Int64;
begin
  Result := Value + SecondsFromMacToUnix;
end;

function MacTimeStampToUnix(const Value: Int64): Int64;
begin
  Result := Value - SecondsFromMacToUnix;
end;

function DateTimeToMac(const Value: TDateTime): Int64;
begin
  Result := UnixTimeStampToMac(DateTimeToUnix(Value));
end;

function MacToDateTime(const Value: Int64): TDateTime;
begin
  Result := UnixToDateTime(MacTimeStampToUnix(Value));
end;

function DateTimeToDosDateTime(const Value: TDateTime): LongInt;
begin
  with Fields(Value) do
    Result := LongInt((Year - 1980) shl 25 or Month shl 21 or Day shl 16 or Hour shl 11
      or Minute shl 5 or Second shr 1);
end;

function DosDateTimeToDateTime(Value: LongInt): TDateTime;
begin
  Result := EncodeDateTime(DWord(Value) shr 25 + 1980, Value shr 21 and 15, Value shr 16
    and 31, Value shr 11 and 31, Value shr 5 and 63, Value and 31 * 2, 0);
end;
