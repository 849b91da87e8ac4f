{ Strings of different code pages are joined in the code page of the variable that receives them. }
{$mode objfpc}{$H+}
uses cwstring;
type TGreek = type AnsiString(1253); TCyrillic = type AnsiString(1251);
var Greek: TGreek; Cyrillic: TCyrillic; Both: UTF8String; Raw: RawByteString;
begin
  Greek := UnicodeString(#$3B1); Cyrillic := UnicodeString(#$436);
  Both := Greek + Cyrillic;
  WriteLn(Length(Both), ' ', Ord(Both[2]), ' ', Ord(Both[Length(Both)])); //~ prints: 4 177 182
  Both := Cyrillic + '-' + Greek + Both;
  WriteLn(Length(Both), ' ', Ord(Both[5]), ' ', StringCodePage(Both)); //~ prints: 9 177 65001
  Raw := Cyrillic + Cyrillic;
  WriteLn(StringCodePage(Raw)); //~ prints: 1251
  Raw := Greek + Cyrillic;
  WriteLn(StringCodePage(Raw) = 1253); //~ prints: FALSE
end.
