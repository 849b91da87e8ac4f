{ A class reference that is cast to a class still selects class methods. }
{$mode objfpc}
uses SysUtils;
type
  TShape = class class function Sides: Integer; virtual; end;
  TSquare = class(TShape) class function Sides: Integer; override; end;
  TCircle = class(TShape) end;

class function TShape.Sides: Integer; begin Result := 0 end;
class function TSquare.Sides: Integer; begin Result := 4 end;

var
  Kind: class of TShape;
begin
  Kind := TSquare;
  WriteLn(TShape(Kind).Sides, TSquare(Kind).ClassName); //~ prints: 4TSquare
  {$objectchecks on}
  WriteLn(TSquare(Kind).Sides); //~ prints: 4
  try
    WriteLn(TCircle(Kind).Sides);
  except
    on E: Exception do WriteLn(E.ClassName); //~ prints: EInvalidCast
  end;
end.
