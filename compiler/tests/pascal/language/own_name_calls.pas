{ In Borland's modes, a function's name is its result only where a statement starts. Elsewhere it calls the function. }
{$mode delphi}
type
  TPoint = record X: Integer; end;
var
  Depth: Integer;
  Marks: array[0..9] of Char = '..........';

function Next: Integer;
var I: Integer;
begin
  Inc(Depth);
  Next := Depth;
  if Depth > 1 then Exit;
  if Next = 2 then Write('if ');
  while Next <> 3 do Halt(1);
  case Next of 4: Write('case '); end;
  Marks[Next] := 'x';
  for I := Next to Next - 1 do Write(I, ' ');
  if 8 in [Next] then Write('in ');
end;

function Origin: TPoint;
begin
  Inc(Depth);
  Origin.X := Depth;
  if Depth = 1 then
    with Origin do Write(X, ' ');
end;

begin
  WriteLn(Next, ' ', Marks); //~ prints: if case 6 in 1 .....x....
  Depth := 0;
  WriteLn(Origin.X); //~ prints: 2 1
end.
