{$mode tp}
{ Mode tp: short strings, no nested comments { here, and words that later modes reserve. }
program Turbo;
type
  PShape = ^TShape;
  TShape = object
    Size: Integer;
    constructor Init(NewSize: Integer);
    destructor Done; virtual;
    function Area: LongInt; virtual;
  end;
  PSquare = ^TSquare;
  TSquare = object(TShape)
    function Area: LongInt; virtual;
  end;
label 10, Done;

constructor TShape.Init; begin if NewSize < 0 then Fail; Size := NewSize; end;
destructor TShape.Done; begin Write('done ', SizeOf(Self) > 2, ' '); end;
function TShape.Area; begin Area := Size; end;
function TSquare.Area; begin Area := TShape.Area * inherited Area; end;

var
  Shape: PShape; class, try, operator: Integer; Text: string; Grid: array(.1..2, 'a'..'b'.) of Byte;
begin
  Shape := New(PSquare, Init(7));
  Write(Shape^.Area, ' ', TypeOf(Shape^) = TypeOf(TSquare), ' ');
  Dispose(Shape, Done);
  WriteLn(New(PShape, Init(-1)) = nil);
  class := 0;
10:
  Inc(class);
  if class < 3 then goto 10;
  for try := 1 to 9 do begin operator := try; if try = 4 then goto Done; end;
Done:
  Text := 'abc'; Text[0] := #2; Grid[2, 'b'] := 9;
  WriteLn(class, operator, Text, SizeOf(Text), SizeOf(Integer), Grid[2]['b'], Ord(^A), Ord(^[), class + 256 in [3]);
end.
