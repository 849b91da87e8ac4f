{ The screen. A copy of it is kept, so that a window can scroll on its own. }

type
  PCharAttr = ^TCharAttr;

var
  Cells: array of TCharAttr;
  CursorX: LongInt = 1;
  CursorY: LongInt = 1;
  ShownAttribute: Byte = LightGray;
  Pending: AnsiString;

function Cell(X, Y: LongInt): PCharAttr;
begin
  Result := @Cells[(Y - 1) * ScreenWidth + X - 1];
end;

procedure Send;
var
  Done, Count: SizeInt;
begin
  Done := 0;
  repeat
    Count := KernelWrite(StdOutputHandle, PChar(Pending) + Done, Length(Pending) - Done);
    Inc(Done, Count);
  until (Count <= 0) or (Done = Length(Pending));
  Pending := '';
end;

procedure AddSequence(const Sequence: AnsiString);
begin
  Pending := Pending + #27'[' + Sequence;
end;

function Decimal(Value: LongInt): AnsiString;
begin
  Str(Value, Result);
end;

procedure ShowAttribute(Attribute: Byte);
const
  Colours: array[0..7] of Char = '04261537';
begin
  if Attribute = ShownAttribute then
    Exit;
  ShownAttribute := Attribute;
  AddSequence('0');
  if Attribute and 8 <> 0 then
    Pending := Pending + ';1';
  if Attribute and Blink <> 0 then
    Pending := Pending + ';5';
  if Attribute and 7 <> LightGray then
    Pending := Pending + ';3' + Colours[Attribute and 7];
  if Attribute shr 4 and 7 <> Black then
    Pending := Pending + ';4' + Colours[Attribute shr 4 and 7];
  Pending := Pending + 'm';
end;

procedure PlaceCursor(X, Y: LongInt);
begin
  CursorX := X;
  CursorY := Y;
  AddSequence(Decimal(Y) + ';' + Decimal(X) + 'H');
end;

function IsFullScreen: Boolean;
begin
  Result := (WindMinX = 1) and (WindMinY = 1) and (WindMaxX = ScreenWidth)
    and (WindMaxY = ScreenHeight);
end;

procedure Blank(Y, FromX: LongInt);
var
  X: LongInt;
begin
  for X := FromX to WindMaxX do
  begin
    Cell(X, Y)^.Ch := ' ';
    Cell(X, Y)^.Attr := TextAttr;
  end;
end;

procedure Redraw(FromY, ToY: LongInt);
var
  X, Y, OldX, OldY: LongInt;
begin
  OldX := CursorX;
  OldY := CursorY;
  for Y := FromY to ToY do
  begin
    PlaceCursor(WindMinX, Y);
    for X := WindMinX to WindMaxX do
    begin
      ShowAttribute(Cell(X, Y)^.Attr);
      Pending := Pending + Cell(X, Y)^.Ch;
    end;
  end;
  PlaceCursor(OldX, OldY);
end;

{ Drops the window's line Lost, moves those up to Gained towards it, and blanks Gained. }
procedure ShiftLines(Lost, Gained: LongInt);
var
  Step: LongInt;
begin
  Step := 2 * Ord(Gained > Lost) - 1;
  while Lost <> Gained do
  begin
    Move(Cell(WindMinX, Lost + Step)^, Cell(WindMinX, Lost)^, (WindMaxX - WindMinX
      + 1) * SizeOf(TCharAttr));
    Inc(Lost, Step);
  end;
  Blank(Gained, WindMinX);
end;

procedure NewLine;
begin
  if CursorY >= WindMaxY then
    ShiftLines(WindMinY, WindMaxY);
  CursorX := WindMinX;
  Inc(CursorY);
  if CursorY > WindMaxY then
  begin
    CursorY := WindMaxY;
    if not IsFullScreen then
      Redraw(WindMinY, WindMaxY);
  end;
  if IsFullScreen then
    Pending := Pending + #10
  else
    PlaceCursor(CursorX, CursorY);
end;

procedure Put(C: Char);
begin
  ShowAttribute(TextAttr);
  case C of
    #7: Pending := Pending + C;
    #8: PlaceCursor(CursorX - Ord(CursorX > WindMinX), CursorY);
    #10: NewLine;
    #13: PlaceCursor(WindMinX, CursorY);
  else
    Pending := Pending + C;
    Cell(CursorX, CursorY)^.Ch := C;
    Cell(CursorX, CursorY)^.Attr := TextAttr;
    Inc(CursorX);
    if CursorX > WindMaxX then
      NewLine;
  end;
end;

procedure SetWindow(X1, Y1, X2, Y2: LongInt);
begin
  WindMinX := X1;
  WindMinY := Y1;
  WindMaxX := X2;
  WindMaxY := Y2;
  WindMin := Byte(Y1 - 1) shl 8 or Byte(X1 - 1);
  WindMax := Byte(Y2 - 1) shl 8 or Byte(X2 - 1);
end;

procedure StartScreen;
const
  GetWindowSize = $5413;
var
  Size: record
    Rows, Columns, Width, Height: Word;
  end;
  Y: LongInt;
begin
  if (KernelControlDevice(StdOutputHandle, GetWindowSize, @Size) = 0) and (Size.Rows > 0)
    and (Size.Columns > 0) then
  begin
    ScreenWidth := Size.Columns;
    ScreenHeight := Size.Rows;
  end;
  SetLength(Cells, ScreenHeight * ScreenWidth);
  ConsoleBuf := Pointer(Cells);
  SetWindow(1, 1, ScreenWidth, ScreenHeight);
  for Y := 1 to ScreenHeight do
    Blank(Y, 1);
end;

procedure GotoXY(X, Y: TCrtCoord);
begin
  if (X > 0) and (Y > 0) and (WindMinX + X - 1 <= WindMaxX) and (WindMinY + Y - 1 <= WindMaxY) then
    PlaceCursor(WindMinX + X - 1, WindMinY + Y - 1);
  Send;
end;

function WhereX: TCrtCoord;
begin
  Result := CursorX - WindMinX + 1;
end;

function WhereY: TCrtCoord;
begin
  Result := CursorY - WindMinY + 1;
end;

procedure Window(X1, Y1, X2, Y2: Byte);
begin
  if (X1 < 1) or (Y1 < 1) or (X1 > X2) or (Y1 > Y2) or (X2 > ScreenWidth)
    or (Y2 > ScreenHeight) then
    Exit;
  SetWindow(X1, Y1, X2, Y2);
  GotoXY(1, 1);
end;

procedure ClrScr;
var
  Y: LongInt;
begin
  for Y := WindMinY to WindMaxY do
    Blank(Y, WindMinX);
  ShowAttribute(TextAttr);
  if IsFullScreen then
    AddSequence('2J')
  else
    Redraw(WindMinY, WindMaxY);
  GotoXY(1, 1);
end;

procedure ClrEol;
begin
  Blank(CursorY, CursorX);
  ShowAttribute(TextAttr);
  if WindMaxX = ScreenWidth then
    AddSequence('K')
  else
    Redraw(CursorY, CursorY);
  Send;
end;

procedure InsLine;
begin
  ShiftLines(WindMaxY, CursorY);
  Redraw(CursorY, WindMaxY);
  Send;
end;

procedure DelLine;
begin
  ShiftLines(CursorY, WindMaxY);
  Redraw(CursorY, WindMaxY);
  Send;
end;

procedure TextColor(Color: Byte);
begin
  TextAttr := TextAttr and $70 or Color and $0F or Blink * Ord(Color > 15);
end;

procedure TextBackground(Color: Byte);
begin
  TextAttr := TextAttr and $8F or (Color and 7) shl 4;
end;

procedure HighVideo;
begin
  TextAttr := TextAttr or 8;
end;

procedure LowVideo;
begin
  TextAttr := TextAttr and not 8;
end;

procedure NormVideo;
begin
  TextAttr := LightGray;
end;

procedure TextMode(Mode: Word);
begin
  LastMode := Mode;
  SetWindow(1, 1, ScreenWidth, ScreenHeight);
  NormVideo;
  ClrScr;
end;

procedure CursorOn;
begin
  AddSequence('?25h');
  Send;
end;

procedure CursorOff;
begin
  AddSequence('?25l');
  Send;
end;

procedure CursorBig;
begin
  CursorOn;
end;

procedure Delay(Milliseconds: DWord);
begin
  KernelSleep(Int64(Milliseconds) * 1000000);
end;

{ A terminal has no speaker. }
procedure Sound(Hertz: Word);
begin
end;

procedure NoSound;
begin
end;
