{ The notations of ISO 8601. }

type
  TIsoFields = array['a'..'d'] of Word;

{ Whether S has one of the shapes, in which the letters a to d stand for digits of four fields. }
function FitsShape(const S: string; const Shapes: array of string; out Found: TIsoFields): Boolean;
var
  Shape: string;
  I: SizeInt;
begin
  for Shape in Shapes do
  begin
    Found := Default(TIsoFields);
    Result := Length(S) = Length(Shape);
    for I := 1 to Length(Shape) * Ord(Result) do
      if (Shape[I] in ['a'..'d']) and (S[I] in ['0'..'9']) then
        Found[Shape[I]] := Found[Shape[I]] * 10 + Ord(S[I]) - Ord('0')
      else if (S[I] <> Shape[I]) or (Shape[I] in ['a'..'d']) then
        Result := False;
    if Result then
      Exit;
  end;
end;

{ Where the zone starts in a time, or the index after the end. }
function ZoneStart(const Time: string): SizeInt;
begin
  Result := Time.IndexOfAny(['Z', '+', '-']) + 1;
  if Result = 0 then
    Result := Length(Time) + 1;
end;

function TryISOStrToDate(const S: string; out Date: TDateTime): Boolean;
var
  Found: TIsoFields;
begin
  Date := 0;
  Result := FitsShape(S, ['aaaabbcc', 'aaaa-bb-cc'], Found)
    and TryEncodeDate(Found['a'], Found['b'], Found['c'], Date);
end;

function TryISOStrToTime(const S: string; out Time: TDateTime): Boolean;
var
  Found: TIsoFields;
  Offset: Integer;
begin
  Time := 0;
  Result := TryISOTZStrToTZOffset(Copy(S, ZoneStart(S), MaxInt), Offset) and
    FitsShape(Copy(S, 1, ZoneStart(S) - 1),
      ['aa', 'aabb', 'aa:bb', 'aabbcc', 'aa:bb:cc', 'aabbcc.ddd', 'aa:bb:cc.ddd'], Found) and
    TryEncodeTime(Found['a'], Found['b'], Found['c'], Found['d'], Time);
end;

function TryISOStrToDateTime(const S: string; out DateTime: TDateTime): Boolean;
var
  Split: SizeInt;
  Time: TDateTime;
begin
  DateTime := 0;
  Split := S.IndexOfAny(['T', ' ']);
  Result := TryISOStrToDate(Copy(S, 1, Split), DateTime) and TryISOStrToTime(S.Substring(Split
    + 1), Time);
  if Result then
    DateTime := ComposeDateTime(DateTime, Time);
end;

function TryISOTZStrToTZOffset(const Zone: string; out Offset: Integer): Boolean;
var
  Found: TIsoFields;
begin
  Result := FitsShape(Zone, ['', 'Z', '+aa', '-aa', '+aabb', '-aabb', '+aa:bb', '-aa:bb'], Found);
  Offset := (Found['a'] * MinsPerHour + Found['b']) * IfThen(Zone.StartsWith('+'), -1, 1);
end;

function TryISO8601ToDate(const S: string; out DateTime: TDateTime; ReturnUTC: Boolean): Boolean;
var
  Time: string;
  Offset: Integer;
begin
  Time := S.Substring(S.IndexOfAny(['T', ' ']) + 1);
  Result := TryISOStrToDateTime(S, DateTime) and
    TryISOTZStrToTZOffset(Time.Substring(ZoneStart(Time) - 1), Offset);
  if Result then
    DateTime := IncMinute(DateTime, Offset - GetLocalTimeOffset * Ord(not ReturnUTC));
end;

function ISO8601ToDate(const S: string; ReturnUTC: Boolean): TDateTime;
begin
  if not TryISO8601ToDate(S, Result, ReturnUTC) then
    raise EConvertError.CreateFmt(SErrInvalidTimeStamp, [S]);
end;

function ISO8601ToDateDef(const S: string; ReturnUTC: Boolean; Default: TDateTime): TDateTime;
begin
  if not TryISO8601ToDate(S, Result, ReturnUTC) then
    Result := Default;
end;

function ISO8601ToDateDef(const S: string; Default: TDateTime; ReturnUTC: Boolean): TDateTime;
begin
  Result := ISO8601ToDateDef(S, ReturnUTC, Default);
end;

function DateToISO8601(const Value: TDateTime; InputIsUTC: Boolean): string;
var
  Offset: Integer;
begin
  Offset := GetLocalTimeOffset * Ord(not InputIsUTC);
  Result := FormatDateTime('yyyy"-"mm"-"dd"T"hh":"nn":"ss"."zzz', Value);
  if Offset = 0 then
    Result := Result + 'Z'
  else
    Result := Result + Format('%s%.2d:%.2d', [BoolToStr(Offset < 0, '+', '-'),
      Abs(Offset) div MinsPerHour, Abs(Offset) mod MinsPerHour]);
end;
