{ Turbo Pascal's iterators call a nested routine through its address, with their caller's frame. }
program NestedCallbacks;
{$mode objfpc}

type
  TAction = procedure(Frame: Pointer; Item: PtrInt);

procedure ForEach(Action: Pointer);
var
  Item: PtrInt;
begin
  for Item := 1 to 3 do
    TAction(Action)(get_caller_frame(get_frame), Item);
end;

function Sum(Depth: Integer): Integer;

  procedure Add(Item: PtrInt);
  begin
    if Depth > 0 then
      Inc(Item, Sum(Depth - 1));
    Inc(Result, Item);
  end;

begin
  Result := 0;
  ForEach(@Add);
end;

begin
  WriteLn(Sum(2)); //~ prints: 78
end.
