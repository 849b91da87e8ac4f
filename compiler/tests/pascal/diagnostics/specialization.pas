{$mode objfpc}
type
  TPoint = record X: Integer end;
  generic TAdder<T> = class
    function Twice(Value: T): T;
  end;
  generic TOuter<T> = class
    Adder: specialize TAdder<T>; //~ says: specialization.pas(8,23) Note: in `TAdder<TPoint>`, specialized here
  end;

function TAdder.Twice(Value: T): T;
begin
  Result := Value + Value; //~ error: TPoint
end;

var
  Numbers: specialize TOuter<Integer>;
  Points: specialize TOuter<TPoint>; //~ says: specialization.pas(18,22) Note: in `TOuter<TPoint>`, specialized here
begin
end.
