// Slips that come from other languages and other modes.
type
  TBox = object
    procedure Open(Wide: Boolean);
  end;

procedure TBox.Open(Wide: Boolean); begin end;
procedure TBox.Opne; begin end; //~ error: declares no method //~ says: Help: did you mean `Open`?

function One: Integer;
begin
  Result := 1; //~ error: unknown identifier //~ says: Help: `Result` needs `{$mode objfpc}`
end;

var
  Box: TBox;
  Count: Integer;
  Done: Boolean;
  Name: Strng; //~ error: unknown identifier //~ says: Help: did you mean `string`?
begin
  Box.Open; //~ error: wrong number of arguments //~ says: habits.pas(7,16) Note: candidate: Open(Wide: Boolean)
  Count = 1; //~ error: expected `:=` //~ says: Help: an assignment is written `:=`
  if Done := True then Halt; //~ error: expected `then` //~ says: Help: `:=` only assigns
  if Count = 1 then Halt; else Halt; //~ error: but found `else` //~ says: Help: a `;` before `else`
  WriteLn("hello"); //~ error: single quotes
end.
