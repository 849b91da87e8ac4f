// TReader.CopyValue takes every kind of value, and string comparers serve as a dictionary's.
//~ no-oracle: fpc copies no set or collection, and its string comparers fault when they hash
program BeyondFpc;
{$mode delphi}
uses SysUtils, Classes, Generics.Defaults, Generics.Collections;

var
  Text, Original, Twin: TStringStream; Reader: TReader; Writer: TWriter; Start: Integer; Words: TDictionary<string, Integer>;
begin
  Text := TStringStream.Create('object A P = (1 5000000000 1.5 x ''s'' #300 [a, b] {00FF} <item Q = (nil) end item end>) end');
  Original := TStringStream.Create(''); Twin := TStringStream.Create('');
  ObjectTextToBinary(Text, Original);
  Start := Pos('P'#1, Original.DataString);
  Original.Position := Start;
  Reader := TReader.Create(Original, 8); Writer := TWriter.Create(Twin, 8);
  Reader.CopyValue(Writer);
  Reader.Free; Writer.Free;
  WriteLn(Twin.DataString + #0#0 = Copy(Original.DataString, Start + 1)); //~ prints: TRUE
  Text.Free; Original.Free; Twin.Free;

  Words := TDictionary<string, Integer>.Create(TIStringComparer.Ordinal);
  Words.Add('Word', 1);
  WriteLn(Words.TryAdd('wORD', 2), ' ', Words['WORD']); //~ prints: FALSE 1
  Words.Free;
end.
