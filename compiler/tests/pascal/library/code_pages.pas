{ With cwstring, strings convert between code pages and change case as Unicode says. }
program CodePages; //~ no-oracle: fpc's cwstring follows the locale, and needs the C library

{$mode objfpc}{$H+}

uses
  cwstring, SysUtils;

var
  Wide: UnicodeString;
  Narrow: RawByteString;
begin
  Wide := 'a' + WideChar($416) + WideChar($E9);
  WriteLn(AnsiUpperCase(Wide), Length(AnsiString(Wide))); //~ prints: AЖÉ5
  Narrow := AnsiString(Wide);
  SetCodePage(Narrow, 1251);
  WriteLn(Ord(Narrow[2]), Narrow[3], UnicodeString(Narrow)); //~ prints: 198?aЖ?
  WriteLn(AnsiSameText(Wide, UnicodeUpperCase(Wide))); //~ prints: TRUE
end.
