{ A call in one argument of a built-in routine, or on the right of `:=`, runs before the rest is read. }
{$mode objfpc}{$H+}
var Total: Byte; Position: Integer; Names: array of string;

function Visit: Byte;
begin
  Inc(Total, 100);
  Result := 1;
end;

function Next: Integer;
begin
  Inc(Position);
  Result := Position;
end;

function Grown: string;
begin
  SetLength(Names, 1000);
  Result := Chr(Ord('0') + Next);
end;

begin
  Inc(Total, Visit);
  WriteLn(Total); //~ prints: 101
  WriteLn(Copy('abcdef', Next, Next)); //~ prints: b
  SetLength(Names, 5);
  Names[Next] := Grown;
  WriteLn(Names[4]); //~ prints: 3
end.
