{ The local time zone. }

var
  ChosenZone: RawByteString;

function GetTZDaylight: Boolean;
begin
  LocalOffset;
  Result := LocalZone.IsDaylight;
end;

function GetTZName: TZoneNames;
begin
  LocalOffset;
  Result[False] := LocalZone.Names[False];
  Result[True] := LocalZone.Names[True];
end;

function GetTimezoneFile: ShortString;
begin
  Result := ZoneFileName;
end;

procedure ReadTimezoneFile(Name: ShortString);
var
  Data: RawByteString;
begin
  if Name = '' then
    Name := ZoneFileName;
  Data := ZoneData(Name);
  if Data <> '' then
    ChosenZone := Data;
end;

procedure GetLocalTimezone(Moment: cint);
begin
  if ChosenZone = '' then
    ReadTimezoneFile('');
  AdoptZone(ChosenZone, Moment);
end;

procedure GetLocalTimezone(Moment: cint; var LeapCorrection, LeapHit: cint);
var
  IsLeap: Boolean;
begin
  GetLocalTimezone(Moment);
  LeapCorrection := LeapSeconds(ChosenZone, Moment, IsLeap);
  LeapHit := Ord(IsLeap);
end;

procedure ReReadLocalTime;
begin
  ReadTimezoneFile('');
  AdoptZone(ChosenZone, FpTime);
end;
