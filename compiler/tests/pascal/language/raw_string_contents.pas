{ Arrays of RawByteString and pointers to it stand for those of any other AnsiString, and the other way round. }
{$mode objfpc}{$H+}{$T+}
type
  TNamed = class
    FName: UTF8String;
    property Name: RawByteString read FName write FName;
  end;

function Joined(const Parts: array of RawByteString): string;
var Part: RawByteString;
begin
  Result := '';
  for Part in Parts do Result := Result + Part;
end;

procedure Shout(var Parts: array of AnsiString);
begin
  Parts[0] := UpCase(Parts[0]);
end;

var
  Words: array of AnsiString; Raws: array of RawByteString; Pair: array[0..1] of UTF8String = ('c', 'd');
  Raw: RawByteString = 'e'; First: ^AnsiString; Named: TNamed;
begin
  Words := ['a', 'b'];
  WriteLn(Joined(Words), Joined(Pair), Joined(Words[1])); //~ prints: abcdb
  Raws := Words;
  Shout(Raws); Shout(Raw);
  First := @Raw;
  WriteLn(Words[0], First^); //~ prints: AE
  Raws := Pair;
  Named := TNamed.Create;
  Named.Name := Raws[1];
  WriteLn(Named.Name); //~ prints: d
  Named.Free;
  UTF8String(Raw) := Pair[0];
  WriteLn(Raw); //~ prints: c
end.
