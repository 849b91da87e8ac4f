{ fpc does not miss `overload` where the bodies come in the reverse order, and packages rely on that. }
program UnmarkedOverloads;
{$mode delphi}

procedure Show(Value: Integer); forward;
procedure Show(Value: string); forward;

procedure Show(Value: string);
begin
  WriteLn('text');
end;

procedure Show(Value: Integer);
begin
  WriteLn('number');
end;

begin
  Show(1); //~ prints: number
  Show('one'); //~ prints: text
end.
