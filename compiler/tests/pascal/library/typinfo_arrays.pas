{ Published dynamic arrays, and further names for the members of an enumeration. }
program TypInfoArrays;
{$mode objfpc}{$H+}
uses SysUtils, TypInfo, Variants;

type
  TColour = (Red, Green, Blue);
  {$M+}
  THolder = class
  private
    FBytes: TBytes;
    function GetBytes: TBytes;
    procedure SetBytes(const Value: TBytes);
  published
    property Direct: TBytes read FBytes write FBytes;
    property Called: TBytes read GetBytes write SetBytes;
  end;

function THolder.GetBytes: TBytes;
begin
  Result := FBytes;
end;

procedure THolder.SetBytes(const Value: TBytes);
begin
  FBytes := Value;
end;

var
  Holder: THolder;
  Bytes: TBytes;
begin
  Holder := THolder.Create;
  Bytes := TBytes.Create(1, 2, 3);
  SetDynArrayProp(Holder, 'Direct', Pointer(Bytes));
  WriteLn(GetDynArrayProp(Holder, 'Called') = Pointer(Bytes)); //~ prints: TRUE
  SetPropValue(Holder, 'Called', VarArrayOf([7, 8]));
  WriteLn(Length(Holder.Direct), ' ', GetPropValue(Holder, 'Direct')[1]); //~ prints: 2 8
  Holder.Free;
  AddEnumElementAliases(TypeInfo(TColour), ['Vert', 'Bleu'], 1);
  WriteLn(GetEnumValue(TypeInfo(TColour), 'bleu')); //~ prints: 2
  RemoveEnumElementAliases(TypeInfo(TColour));
  WriteLn(GetEnumValue(TypeInfo(TColour), 'bleu')); //~ prints: -1
end.
