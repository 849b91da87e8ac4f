{ What built-in functions make of integers, constants and ranges. }
{$mode objfpc}{$H+}
uses SysUtils, Math;
const Root = Sqrt(2); Name = 'abc';
var Count: LongInt = 2; Narrow: Single = 2; Letter: 'a'..'z' = 'c'; Text: PChar = 'b'; Letters: array[0..1] of Char = 'a';
  Price: Currency = 1234567.89; Short: ShortString = 'ab'; Size: QWord = 5;
begin
  WriteLn(Sqrt(Count):0:12, ' ', Sqrt(2):0:12, ' ', Root:0:12); //~ prints: 1.414213562373 1.414213562373 1.414213562373
  WriteLn(Sqrt(1.5):0:12, ' ', SizeOf(Sqrt(Narrow))); //~ prints: 1.224744871392 4
  WriteLn(Sqrt(Extended(Narrow)):0:12, ' ', Sqrt(Double(Narrow)):0:12); //~ prints: 1.414213562373 1.414213562373
  WriteLn(Abs(-0.5) / (Count + 1) * Narrow:0:12); //~ prints: 0.333333333333
  WriteLn(Format('%d', [Trunc(3e9)])); //~ prints: 3000000000
  WriteLn(Max(Price, 0.5):0:2, ' ', Min(Price, 1e7):0:2); //~ prints: 1234567.89 1234567.89
  WriteLn(not Length(Short)); //~ prints: 253
  WriteLn(SizeOf(Count) * Size - 100); //~ prints: -80
  WriteLn(Low(Name), High(Name)); //~ prints: 02
  WriteLn(UpCase(Letter), Pos(Letter, Name), StringOfChar(Letter, 2)); //~ prints: C3cc
  WriteLn(Text > Letters, ' ', Letters > Text); //~ prints: TRUE FALSE
end.
