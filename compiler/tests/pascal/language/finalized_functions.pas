{ Initialize and Finalize take an element of a function type as a variable, and do not call it. }
{$mode delphi}
function Noisy: Integer;
begin
  Write('called ');
  Result := 1;
end;

type
  TSource = function: Integer;
var
  Sources: array of TSource;
begin
  SetLength(Sources, 1);
  Sources[0] := Noisy;
  Initialize(Sources[0]);
  Finalize(Sources[0]);
  WriteLn(Sources[0]() + 1); //~ prints: called 2
end.
