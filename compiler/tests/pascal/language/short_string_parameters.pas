{ A `const` short string sees all of a longer argument, and whatever copies it cuts it. }
program ShortStringParameters;
{$mode objfpc}{$H+}

type
  TCode = string[2];

procedure ByValue(Code: TCode);
begin
  Write(Code, ' ');
end;

function Returned(const Code: TCode): TCode;
begin
  Result := Code;
end;

procedure Show(const Code: TCode);
var
  Kept: array[0..1] of TCode;
begin
  Kept[1] := 'ok';
  Kept[0] := Code;
  Write(Code, ' ', SizeOf(Code), ' ', Kept[0], ' ', Kept[1], ' ', Returned(Code), ' ');
  ByValue(Code);
  WriteLn;
end;

var
  Short: string[20] = 'pinion';
  Long: string = 'pinion';
begin
  Show(Short); //~ prints: pinion 3 pi ok pi pi
  Show(Copy(Short, 2, 4)); //~ prints: inio 3 in ok in in
  Show('wheel'); //~ prints: wheel 3 wh ok wh wh
  Show(Long); //~ prints: pi 3 pi ok pi pi
  Show('x'); //~ prints: x 3 x ok x x
end.
