{ The rule that ends a zone's file and holds after its last listed change, in the form of
  POSIX's TZ: `CET-1CEST,M3.5.0,M10.5.0/3`. Each reader moves Rule past what it has read. }

function Skip(var Rule: PChar; Expected: Char): Boolean; noinline;
begin
  Result := Rule^ = Expected;
  Inc(Rule, Ord(Result));
end;

function RuleNumber(var Rule: PChar): Word; noinline;
begin
  Result := 0;
  while Rule^ in ['0'..'9'] do
  begin
    Result := Word(Result * 10 + Ord(Rule^) - Ord('0'));
    Inc(Rule);
  end;
end;

(* time = ["+" | "-"] hours [":" minutes [":" seconds]] *)
function RuleSeconds(var Rule: PChar): LongInt; noinline;
var
  IsNegative: Boolean;
begin
  IsNegative := not Skip(Rule, '+') and Skip(Rule, '-');
  Result := RuleNumber(Rule) * 3600;
  if Skip(Rule, ':') then
    Inc(Result, RuleNumber(Rule) * 60);
  if Skip(Rule, ':') then
    Inc(Result, RuleNumber(Rule));
  if IsNegative then
    Result := -Result;
end;

(* name = letters | "<" anything ">" *)
function ReadRuleName(var Rule: PChar; var Name: TZoneName): Boolean; noinline;
var
  IsQuoted: Boolean;
  Len: SizeInt = 0;
begin
  IsQuoted := Skip(Rule, '<');
  while (Rule[Len] in ['A'..'Z', 'a'..'z']) or (IsQuoted and not (Rule[Len] in [#0, '>'])) do
    Inc(Len);
  Result := Len > 0;
  if Result then
    SetZoneName(Name, Rule, Len);
  Inc(Rule, Len);
  Skip(Rule, '>');
end;

{ Kept out of line, since every program that asks for the time compiles these routines. }
function RuleDay(Year, Month, Day: LongInt): LongInt; noinline;
begin
  Result := DayNumber(Year, Month, Day);
end;

(* change = "," ("M" month "." week "." weekday | "J" day | day) ["/" time]
   The result is in local seconds since 1970. Week 5 is the last, and `J` counts no leap day. *)
function RuleChange(var Rule: PChar; Year: Word): Int64; noinline;
const
  Thursday = 4;
  FirstOfMarch = 60;
var
  Month, Week, Day: LongInt;
begin
  Skip(Rule, ',');
  if Skip(Rule, 'M') then
  begin
    Month := RuleNumber(Rule);
    Skip(Rule, '.');
    Week := RuleNumber(Rule);
    Skip(Rule, '.');
    Day := RuleDay(Year, Month, 1);
    Inc(Day, (RuleNumber(Rule) + 14 - Thursday - Day mod 7) mod 7 + 7 * (Week - 1));
    if Day >= RuleDay(Year + Month div 12, Month mod 12 + 1, 1) then
      Dec(Day, 7);
  end
  else if Skip(Rule, 'J') then
  begin
    Day := RuleNumber(Rule);
    if Day >= FirstOfMarch then
      Day := RuleDay(Year, 3, 1 + Day - FirstOfMarch)
    else
      Day := RuleDay(Year, 1, Day);
  end
  else
    Day := RuleDay(Year, 1, 1 + RuleNumber(Rule));
  Result := Int64(Day) * SecondsPerDay;
  if Skip(Rule, '/') then
    Inc(Result, RuleSeconds(Rule))
  else
    Inc(Result, 2 * 3600);
end;

(* rule = name time [name [time] change change] *)
procedure ApplyZoneRule(Rule: PChar; Moment: Int64; var Zone: TZone);
var
  DaylightOffset: LongInt;
  Year, Month, Day: Word;
  Start, Finish: Int64;
begin
  if not ReadRuleName(Rule, Zone.Names[False]) then
    Exit;
  Zone.Offset := -RuleSeconds(Rule);
  Zone.IsDaylight := False;
  if not ReadRuleName(Rule, Zone.Names[True]) then
    Exit;
  DaylightOffset := Zone.Offset + 3600;
  if Rule^ <> ',' then
    DaylightOffset := -RuleSeconds(Rule);
  SplitDayNumber(DayOfMoment(Moment + Zone.Offset), Year, Month, Day);
  Start := RuleChange(Rule, Year) - Zone.Offset;
  Finish := RuleChange(Rule, Year) - DaylightOffset;
  { In the south, daylight time spans the new year. }
  Zone.IsDaylight := ((Moment >= Start) <> (Moment >= Finish)) = (Start <= Finish);
  if Zone.IsDaylight then
    Zone.Offset := DaylightOffset;
end;
