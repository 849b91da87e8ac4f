{ Crt keeps track of the cursor, and wraps and scrolls inside its window. }
program Screen; //~ no-oracle: fpc sends other escape sequences

uses
  Crt;

begin
  Window(3, 2, 6, 3);
  TextColor(Yellow);
  TextBackground(Blue);
  Write('abcdefghi');
  Write(WhereX, WhereY);
  NormVideo;
  Window(1, 1, 80, 25);
  GotoXY(10, 5);
  ClrEol;
  WriteLn(WhereX, ConsoleBuf^[ScreenWidth + 2].Ch, ConsoleBuf^[ScreenWidth + 2].Attr);
end.
