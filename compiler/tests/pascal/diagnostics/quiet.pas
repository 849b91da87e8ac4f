//~ flags: --check -v0
function Nothing: Integer;
var
  Idle: Integer;
begin
end;

{$warnings on}{$notes on}
var
  Idle: Integer; //~ warning: is never used
begin
end.
