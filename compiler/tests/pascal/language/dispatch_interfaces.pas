{ The members of a dispatch interface are called by number, through a routine that the program supplies. }
program DispatchInterfaces;
{$mode objfpc}{$H+}
uses Variants;

type
  IShape = dispinterface;
  IShape = dispinterface
    ['{5D0C9A61-7B11-4C0E-9D55-0123456789AB}']
    procedure Resize(Width: Integer; var Height: Integer); dispid 5;
    function Area(Scale: Integer): Integer; dispid 6;
    property Depth: Integer dispid 7;
    property Corner[Index: Integer]: Integer readonly dispid 8; default;
    procedure Hide;
  end;

procedure Answer(Outcome: POleVariant; const Instance: IDispatch; Description: PDispDesc; Arguments: PPointer);
var
  I: Integer;
begin
  Write(Description^.DispID, ' ', Description^.ResType, ' ', Description^.CallDesc.CallType);
  for I := 0 to Description^.CallDesc.ArgCount - 1 do
    if Description^.CallDesc.ArgTypes[I] = varInteger then
      Write(' ', PInteger(Arguments + I)^)
    else
      PInteger(Arguments[I])^ := 77;
  if Description^.ResType <> 0 then
    Outcome^ := 42;
  WriteLn;
end;

var
  Shape: IShape;
  Height: Integer;
begin
  DispCallByIDProc := @Answer;
  Shape.Resize(3, Height); //~ prints: 5 0 1 3
  WriteLn(Height); //~ prints: 77
  Height := Shape.Area(4); //~ prints: 6 3 1 4
  Shape.Depth := 9; //~ prints: 7 0 4 9
  Inc(Height, Shape.Depth); //~ prints: 7 3 2
  Inc(Height, Shape[2]); //~ prints: 8 3 2 2
  Shape.Hide; //~ prints: 1 0 1
  WriteLn(Height); //~ prints: 126
end.
