program Variables;
{$mode objfpc}{$H+}

type
  TColour = (Red, Green, Blue);
  TPoint = record
    X, Y: LongInt;
  end;
  PNode = ^TNode;
  TNode = record
    Value: Double;
    Next: PNode;
  end;

  TShape = class
    Name: string;
    function Area(Scale: LongInt): LongInt; virtual; abstract;
  end;

  TSquare = class(TShape)
    Side: LongInt;
    function Area(Scale: LongInt): LongInt; override;
  end;

var
  Total: Int64 = 5;
  Grid: array[1..2, -1..0] of Byte = ((1, 2), (3, 4));

function TSquare.Area(Scale: LongInt): LongInt;
begin
  Result := Side * Side;
  Result := Result * Scale;
end;

procedure Inspect(Count: SmallInt; var Origin: TPoint; const Items: array of Word; Shape: TShape);
var
  Title: string;
  Brief: string[10];
  Wide: UnicodeString;
  Numbers, Nothing: array of LongInt;
  Colour: TColour;
  Colours: set of TColour;
  Node, Last: TNode;
  Ready: Boolean;
  Letter: Char;

  procedure Inner(Step: LongInt);
  begin
    Inc(Total, Step + Count + Length(Brief) + Origin.X);
  end;

begin
  Title := 'long ' + Shape.Name;
  Brief := 'short';
  Wide := 'wide';
  Numbers := [10, 20, 30];
  Nothing := nil;
  Colour := Green;
  Colours := [Red, Blue];
  Last.Value := 2.5;
  Node.Next := @Last;
  Ready := True;
  Letter := 'q';
  Origin.Y := Shape.Area(2);
  Inner(Items[1]);
  WriteLn(Title);
end;

var
  Corner: TPoint = (X: 3; Y: 4);
  Square: TSquare;
begin
  Square := TSquare.Create;
  Square.Name := 'square';
  Square.Side := 6;
  Inspect(-7, Corner, [8, 9], Square);
  WriteLn(Total + Grid[1, 0]);
end.
