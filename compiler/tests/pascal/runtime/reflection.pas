{ Variants and published properties. Variants is not named, since a program gets it anyway. }
//~ flags: -gh
{$mode objfpc}{$H+}
uses
  SysUtils, TypInfo;
type
  TColour = (Red, Green, Blue);
  TColours = set of TColour;
{$M+}
  TBase = class
  private
    FColours: TColours;
    FSize: SmallInt;
    FTitle: string;
    FWeight: Double;
    function GetTitle: string; virtual;
    procedure SetSize(Index: Integer; Value: SmallInt);
    function GetSize(Index: Integer): SmallInt;
  published
    property Colours: TColours read FColours write FColours;
    property Size: SmallInt index 3 read GetSize write SetSize default 5;
    property Title: string read GetTitle write FTitle;
  end;
  TChild = class(TBase)
    function GetTitle: string; override;
  published
    property Weight: Double read FWeight write FWeight stored False;
  end;

function TBase.GetTitle: string;
begin
  Result := FTitle;
end;

function TBase.GetSize(Index: Integer): SmallInt;
begin
  Result := FSize;
end;

procedure TBase.SetSize(Index: Integer; Value: SmallInt);
begin
  FSize := Value * Index;
end;

function TChild.GetTitle: string;
begin
  Result := '<' + FTitle + '>';
end;

procedure Properties;
var
  Child: TChild;
  List: PPropList;
  I: Integer;
begin
  Child := TChild.Create;
  SetSetProp(Child, 'colours', '[Red, Blue]');
  SetOrdProp(Child, 'Size', -2);
  SetPropValue(Child, 'Title', Null);
  if Child.Title <> '<>' then Halt(1);
  SetPropValue(Child, 'Title', 'text');
  SetFloatProp(Child, 'Weight', 1.5);
  for I := 0 to GetPropList(Child, List) - 1 do
    with List^[I]^ do
      WriteLn(Name, ': ', PropType^.Name, ' = ', GetPropValue(Child, Name), ' ', Default, ' ', IsStoredProp(Child, Name));
  FreeMem(List);
  Child.Free;
  WriteLn(GetEnumName(TypeInfo(TColour), 1), GetEnumValue(TypeInfo(TColour), 'BLUE'));
end;

procedure Values;
var
  A, B: Variant;
  Grid: array of array of Integer;
begin
  A := 2000000000;
  B := A + A;
  WriteLn(B, ' ', TVarData(B).VType, ' ', A / 8, ' ', A > '5', ' ', -A mod 7);
  A := 'ab';
  A := A + 'cd';
  try
    B := A * 2;
  except
    on E: EVariantError do
      WriteLn(A);
  end;
  SetLength(Grid, 2, 3);
  A := Grid;
  B := A;
  B[1, 2] := '7';
  Grid := B;
  WriteLn(A[1, 2], ' ', Grid[1, 2], ' ', Length(Grid[0]));
end;

begin
  Properties;
  Values;
end.
