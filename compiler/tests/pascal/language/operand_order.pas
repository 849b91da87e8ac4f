{ Which left operands see what a call in the right operand changes. Programs depend on fpc's choice. }
program OperandOrder;
{$mode objfpc}

var
  Narrow, Kept: Integer;
  Wide: Int64;
  Small: Byte;

function Change: Integer;
begin
  Inc(Narrow, 10);
  Inc(Wide, 10);
  Inc(Small, 10);
  Result := 0;
end;

procedure Show(Value: Int64);
begin
  Write(Value, ' ');
  Narrow := 1;
  Wide := 1;
  Small := 1;
end;

begin
  Show(0);
  Show(Narrow + Change);
  Show(Wide + Change);
  Show(6 - Wide + Change);
  Show(Narrow or Change);
  Show(Ord(Narrow - 1 = Change));
  Kept := Narrow + Change;
  Show(Kept);
  Kept := Narrow * 2 + Change;
  Show(Kept);
  Kept := Small + Change;
  Show(Kept);
  WriteLn; //~ prints: 0 1 11 5 11 1 11 2 1
end.
