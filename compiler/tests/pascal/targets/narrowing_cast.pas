{ Turbo Pascal may assign to a variable cast to a smaller type, which changes its low end in either byte order. }
program NarrowingCast;
{$mode tp}
var
  Whole: LongInt;
begin
  Whole := -1;
  Byte(Whole) := 5;
  WriteLn(Whole); //~ prints: -251
end.
