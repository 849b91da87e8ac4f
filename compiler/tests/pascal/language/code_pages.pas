{ Literals under a source code page, converted while compiling. }
{$mode objfpc}{$H+}{$codepage cp866}
type TWindows = type AnsiString(1251);
const Typed: TWindows = #163#165; Wide: UnicodeString = #163#196; Utf: UTF8String = #163;
var S: string;
begin
  S := #163'a';
  WriteLn(Ord(Typed[1]), ' ', StringCodePage(Typed), ' ', Ord(Wide[1]), ' ', Ord(Wide[2])); //~ prints: 227 1251 1075 9472
  WriteLn(Length(Utf), ' ', Ord(S[1]), ' ', StringCodePage(S)); //~ prints: 2 163 866
end.
