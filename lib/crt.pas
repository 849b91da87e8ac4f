{ Turbo Pascal's screen and keyboard, on a terminal that understands ANSI's sequences. }
unit Crt;

{$mode objfpc}{$H+}{$R-}{$Q-}{$I-}

interface

const
  Black = 0;
  Blue = 1;
  Green = 2;
  Cyan = 3;
  Red = 4;
  Magenta = 5;
  Brown = 6;
  LightGray = 7;
  DarkGray = 8;
  LightBlue = 9;
  LightGreen = 10;
  LightCyan = 11;
  LightRed = 12;
  LightMagenta = 13;
  Yellow = 14;
  White = 15;
  Blink = 128;

  BW40 = 0;
  CO40 = 1;
  BW80 = 2;
  CO80 = 3;
  Mono = 7;
  Font8x8 = 256;
  C40 = CO40;
  C80 = CO80;

  Flushing = False;
  ConsoleMaxX = 1024;
  ConsoleMaxY = 1024;

type
  TCrtCoord = 1..255;
  TCharAttr = packed record
    Ch: Char;
    Attr: Byte;
  end;
  TConsoleBuf = array[0..ConsoleMaxX * ConsoleMaxY - 1] of TCharAttr;
  PConsoleBuf = ^TConsoleBuf;

var
  { What is on the screen, in rows of ScreenWidth. }
  ConsoleBuf: PConsoleBuf;
  CheckBreak: Boolean = True;
  CheckEOF, CheckSnow, DirectVideo: Boolean;
  LastMode: Word = CO80;
  TextAttr: Byte = LightGray;
  ScreenWidth: LongInt = 80;
  ScreenHeight: LongInt = 25;
  { The window's corners: from zero and packed into a word, and from one. }
  WindMin, WindMax: Word;
  WindMinX, WindMinY, WindMaxX, WindMaxY: DWord;

procedure GotoXY(X, Y: TCrtCoord);
function WhereX: TCrtCoord;
function WhereY: TCrtCoord;
procedure Window(X1, Y1, X2, Y2: Byte);
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure TextColor(Color: Byte);
procedure TextBackground(Color: Byte);
procedure HighVideo;
procedure LowVideo;
procedure NormVideo;
procedure TextMode(Mode: Word);
procedure CursorOn;
procedure CursorOff;
procedure CursorBig;
procedure Delay(Milliseconds: DWord);
procedure Sound(Hertz: Word);
procedure NoSound;
function KeyPressed: Boolean;
function ReadKey: Char;
procedure AssignCrt(var F: Text);

implementation

uses
  PinionKernel;

{$I crt/screen.inc}
{$I crt/keyboard.inc}

initialization
  StartKeyboard;
  StartScreen;
  AssignCrt(Output);
  Rewrite(Output);
  AssignCrt(Input);
  Reset(Input);
finalization
  Flush(Output);
  ShowAttribute(LightGray);
  Send;
  RestoreKeyboard;
end.
