// The loop's variable chooses between an `enumerator` operator and the class's own enumerator.
program Enumerators;
{$mode objfpc}{$H+}
uses Classes;

type
  TCountdown = class
    Left: Integer;
    function MoveNext: Boolean;
    property Current: Integer read Left;
  end;

function TCountdown.MoveNext: Boolean; begin Dec(Left); Result := Left >= 0 end;

operator enumerator(List: TStrings): TCountdown;
begin
  Result := TCountdown.Create;
  Result.Left := List.Count;
end;

var
  List: TStrings; Index: Integer; Line: string;
begin
  List := TStringList.Create;
  List.CommaText := 'a,b';
  for Index in List do Write(Index);
  for Line in List do Write(Line);
  WriteLn; //~ prints: 10ab
  List.Free;
end.
