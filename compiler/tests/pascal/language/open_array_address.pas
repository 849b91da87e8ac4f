{$typedaddress on}{$rangechecks on}

function Last(var Values: array of LongInt): LongInt;
begin
  Last := (@Values)^[2];
end;

var
  Primes: array[1..3] of LongInt = (2, 3, 5);

begin
  WriteLn(Last(Primes)); //~ prints: 5
end.
