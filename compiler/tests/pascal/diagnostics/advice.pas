{$mode objfpc}
type
  TPoint = record Width, Height: Integer end;
  PNode = ^TPiont; //~ error: unknown type `TPiont` //~ says: Help: did you mean `TPoint`?
  TShape = class
    procedure Redraw; virtual; abstract;
  end;

const
  Origin: TPoint = (Widht: 0); //~ error: has no field `Widht` //~ says: Help: did you mean `Width`?

procedure Show(Value: Integer; var Log: Text); overload; begin end;
procedure Show(const Name: ShortString; Times: Byte = 1); overload; begin end;

var
  Total: Integer;
  Point: TPoint;
  Shape: TShape;
begin
  Totl := 1; //~ error: unknown identifier `Totl` //~ says: Help: did you mean `Total`?
  Point.Hieght := 2; //~ error: has no member `Hieght` //~ says: Help: did you mean `Height`?
  Shape.Redrew; //~ error: has no member `Redrew` //~ says: Help: did you mean `Redraw`?
  WriteLn(IntToStr(Total)); //~ error: unknown identifier //~ says: Help: add `SysUtils` to the `uses` clause
  WriteLn(ArcCos(0.5)); //~ error: unknown identifier //~ says: Help: add `Math` to the `uses` clause
  Show(Point); //~ error: no overload of `Show` takes (TPoint)
  //~ says: advice.pas(12,11) Note: candidate: Show(Value: LongInt; var Log: Text)
  //~ says: advice.pas(13,11) Note: candidate: Show(const Name: ShortString; Times: Byte = ...)
end.
