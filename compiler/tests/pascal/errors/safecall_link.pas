{ A safecall routine returns no result code, so no other convention may call it. }
//~ no-oracle: fpc returns the code
procedure Guarded; safecall; public name 'guarded'; begin end;
function Status: LongInt; cdecl; external name 'guarded'; //~ error: not supported
begin
  WriteLn(Status);
end.
