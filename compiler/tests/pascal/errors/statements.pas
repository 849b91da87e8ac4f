{ Independent mistakes in statements are all reported, even after a syntax error. }
{$mode objfpc}
label Inside;
type
  TBox = class strict private FSecret: Byte; public property Secret: Byte read FSecret; end;
procedure Change(var X: LongInt); begin end;
procedure Pick(X: Byte); overload; begin end;
procedure Pick(X: ShortInt); overload; begin end;
procedure Keep(const X: LongInt); begin X := 1; end; //~ error: cannot be changed
var I: LongInt; W: Word; S: string; Box: TBox; Line: PChar;
begin
  I := Nowhere + 1; //~ error: unknown identifier `Nowhere`
  I := S; //~ error: expected `LongInt`, but found `ShortString`
  I := (1 + ; //~ error: expected an expression
  I := S * 2; //~ error: `*` does not apply
  if I then; //~ error: expected `Boolean`
  Change(W); //~ error: a variable of type `LongInt`
  Change(I, I); //~ error: wrong number of arguments
  Pick(I); //~ error: more than one overload
  Box.FSecret := 1; //~ error: no visible member
  Box.Secret := 1; //~ error: cannot be written
  for I := 1 to 2 do I := 3; //~ error: counter of a `for` loop
  case I of 1..5: ; 5: ; end; //~ error: already has a branch
  Break; //~ error: inside a loop
  raise; //~ error: exception handler
  goto Inside; //~ error: cannot enter or leave a `try`
  try Inside: finally end;
  I := LongInt(S); //~ error: cannot cast
  ReadLn(Line); //~ error: cannot be read
  I; //~ error: not a statement
end.
