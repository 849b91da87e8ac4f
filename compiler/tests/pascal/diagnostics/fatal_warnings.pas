//~ flags: -Sew
function Nothing: Integer; //~ error: the result of `Nothing` is never set
var
  Idle: Integer; //~ warning: is never used
begin
end;

begin
end.
