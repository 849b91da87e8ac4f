program MissingLibrary;

procedure anything; cdecl; external 'nowhere'; //~ error: cannot find the library `nowhere`

begin
  anything;
end.
