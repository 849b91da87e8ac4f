{ A typed constant that names a resource string is translated with it. }
program Translated;
{$mode objfpc}{$H+}{$J-}
//~ flags: -gh
resourcestring
  SYes = 'yes';
  SNo = 'no';
type
  TChoice = record Code: Byte; Caption: string end;
const
  Choices: array[Boolean] of TChoice = ((Code: 0; Caption: SNo), (Code: 1; Caption: SYes));
  Same: string = 'yes';
var
  Answer: string = SYes;
  Calls: Integer;

function Shout(Name, Value: AnsiString; Hash: LongInt; Arg: Pointer): AnsiString;
begin
  Inc(Calls);
  Result := UpCase(Value) + '!';
end;

begin
  WriteLn(Choices[True].Caption); //~ prints: yes
  SetUnitResourceStrings('translated', @Shout, nil);
  WriteLn(SYes, Choices[False].Caption, Choices[True].Caption, Answer, Same, Calls); //~ prints: YES!NO!YES!YES!yes2
end.
