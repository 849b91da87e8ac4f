program MissingSymbol;

procedure no_such_thing; cdecl; external 'c'; //~ error: the library `c` has no `no_such_thing`
procedure never_used; cdecl; external 'c';

begin
  no_such_thing;
end.
