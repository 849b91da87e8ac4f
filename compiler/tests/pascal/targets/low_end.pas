{ Where a narrow value shares memory with a wider one, it is the low end, in either byte order. }
program LowEnd;
{$mode objfpc}

procedure Show(const Items: array of const);
begin
  WriteLn(Items[0].VInteger, ' ', Items[0].VChar, ' ', Items[1].VInteger, ' ', Items[2].VBoolean);
end;

begin
  Show(['A', -5, True]); //~ prints: 65 A -5 TRUE
end.
