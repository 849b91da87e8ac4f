// Scalar locals and results that are set on only some paths are zero on the others.
//~ no-oracle: with fpc they hold whatever was there
program UnsetLocals;
{$mode objfpc}

var
  Anything: LongInt;

function HasNegative(const Numbers: array of LongInt): Boolean;
var Found: Boolean; Number: LongInt;
begin
  for Number in Numbers do
    if Number < 0 then Found := True;
  Result := Found;
end;

function Half(Wanted: Boolean): Double;
begin
  if Wanted then Result := 0.5;
end;

function Points(Wanted: Boolean): Boolean;
var Target: Pointer;
begin
  if Wanted then Target := @Anything;
  Result := Target <> nil;
end;

function Counted(Times: LongInt): LongInt;
var Count: LongInt;
  procedure Add; begin Inc(Count) end;
begin
  while Times > 0 do begin Add; Dec(Times) end;
  Result := Count;
end;

function Overlaid(Value: LongInt): LongWord;
var Bits: LongWord absolute Value;
begin
  Result := Bits;
end;

var
  Turn: LongInt;
begin
  for Turn := 1 + ParamCount downto 0 do
    WriteLn(HasNegative([3, -Turn]), ' ', Half(Turn > 0):0:1, ' ', Points(Turn > 0), ' ', Counted(Turn * 3), ' ', Overlaid(Turn + 7));
end.
