{ Nothing inexact is folded, merged or hoisted across a change of the rounding mode. }
program RoundingMode;
{$mode objfpc}
uses Math;

var
  One, Three, Third: Double;
  Odd24: LongInt;
  Narrow: Single;
  Mode: TFPURoundingMode;
begin
  One := 1;
  Three := 3;
  Odd24 := 1 shl 24 + 1;
  for Mode in [rmDown, rmUp] do
  begin
    SetRoundMode(Mode);
    Third := One / Three;
    Narrow := Odd24;
    WriteLn(HexStr(PQWord(@Third)^, 16), ' ', HexStr(PLongWord(@Narrow)^, 8), ' ', Round(Three / 2 + One));
  end;
  //~ prints: 3FD5555555555555 4B800000 2
  //~ prints: 3FD5555555555556 4B800001 3
end.
