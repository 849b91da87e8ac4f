{ Where mode delphi reads an expression in its own way. }
{$mode delphi}
type TSource = function: TObject;

function Nothing: TObject;
begin
  Write('called ');
  Result := nil;
end;

function Room(var Text: ShortString): Integer;
begin
  Result := High(Text);
end;

procedure Inspect(var Block: Pointer; const Others: array of Pointer);
begin
  WriteLn(PByte(Block)^, ' ', Length(Others));
end;

var
  Bytes: array of Byte; Code: string[5]; Source: TSource; Units: Int64 = 25000; Price: Currency = 2; Numbers: array[0..3] of LongInt; First, Last: ^LongInt;
begin
  Source := Nothing;
  WriteLn(Assigned(Source), ' ', @Source = nil); //~ prints: TRUE FALSE
  WriteLn(Source = nil); //~ prints: called TRUE
  WriteLn(Currency(Units):0:2, ' ', Comp(Price):0:0, ' ', Single($3FC00000):0:2); //~ prints: 2.50 20000 1.50
  {$V-} WriteLn(Room(Code)); //~ prints: 255
  Bytes := [7];
  Inspect(Bytes, nil); //~ prints: 7 1
  First := @Numbers[1];
  Last := @Numbers[3];
  WriteLn(Last - First, ' ', Last > First); //~ prints: 2 TRUE
end.
