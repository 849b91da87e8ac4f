{ The keyboard, and the text files that lead to it and to the screen. }

type
  { Linux's termios record. }
  TTerminalModes = record
    Input, Output, Control, Local: DWord;
    Line: Byte;
    Characters: array[0..31] of Byte;
  end;

const
  GetModes = $5401;
  SetModes = $5402;

var
  OldModes: TTerminalModes;
  IsTerminal: Boolean;
  { The second half of a special key. }
  ScanCode: Char;

procedure StartKeyboard;
const
  { Signals, line editing and echo. }
  Cooking = $B;
  ReturnToNewLine = $100;
  WaitTime = 5;
  WaitCount = 6;
var
  Modes: TTerminalModes;
begin
  IsTerminal := KernelControlDevice(StdInputHandle, GetModes, @OldModes) = 0;
  if not IsTerminal then
    Exit;
  Modes := OldModes;
  Modes.Local := Modes.Local and not Cooking;
  Modes.Input := Modes.Input and not ReturnToNewLine;
  Modes.Characters[WaitTime] := 0;
  Modes.Characters[WaitCount] := 1;
  KernelControlDevice(StdInputHandle, SetModes, @Modes);
end;

procedure RestoreKeyboard;
begin
  if IsTerminal then
    KernelControlDevice(StdInputHandle, SetModes, @OldModes);
end;

function InputArrives(Milliseconds: LongInt): Boolean;
var
  Watched: record
    Handle: THandle;
    Wanted, Seen: Word;
  end = (Handle: StdInputHandle; Wanted: 1; Seen: 0);
  Limit: array[0..1] of Int64 = (0, 0);
begin
  Limit[1] := Milliseconds * 1000000;
  Result := SystemCall(CallPoll, PtrInt(@Watched), 1, PtrInt(@Limit)) > 0;
end;

{ Control-Z at the end of the input. }
function NextByte: Char;
begin
  if KernelRead(StdInputHandle, @Result, 1) <> 1 then
    Result := #26;
end;

{ Reads the rest of an escape sequence, and returns the PC's code for its key. }
function SpecialKey: Char;
const
  Letters = 'ABCDHFPQRS';
  ByLetter = #72#80#77#75#71#79#59#60#61#62;
  ByNumber: array[0..24] of Byte = (0, 71, 82, 83, 79, 73, 81, 71, 79, 0, 0, 59, 60, 61, 62, 63, 0,
    64, 65, 66, 67, 68, 0, 133, 134);
var
  Number: Byte = 0;
begin
  Result := NextByte;
  if not (Result in ['[', 'O']) then
    Exit;
  Result := NextByte;
  while Result in ['0'..'9'] do
  begin
    Number := Byte(Number * 10 + Ord(Result) - Ord('0'));
    Result := NextByte;
  end;
  while Result in ['0'..'9', ';'] do
    Result := NextByte;
  if Pos(Result, Letters) > 0 then
    Result := ByLetter[Pos(Result, Letters)]
  else if Number <= High(ByNumber) then
    Result := Chr(ByNumber[Number]);
end;

function KeyPressed: Boolean;
begin
  Result := (ScanCode <> #0) or InputArrives(0);
end;

function ReadKey: Char;
begin
  Result := ScanCode;
  ScanCode := #0;
  if Result <> #0 then
    Exit;
  Result := NextByte;
  if Result = #127 then
    Result := #8
  else if (Result = #27) and InputArrives(10) then
  begin
    ScanCode := SpecialKey;
    if ScanCode <> #0 then
      Result := #0;
  end;
end;

procedure WriteScreen(var F: TextRec);
var
  I: SizeInt;
begin
  for I := 0 to F.BufPos - 1 do
    Put(F.BufPtr^[I]);
  F.BufPos := 0;
  Send;
end;

procedure EditLine(var F: TextRec);
var
  Key: Char;
begin
  repeat
    Key := ReadKey;
    if Key = #13 then
      Key := #10;
    if Key = #0 then
      ReadKey
    else if (Key = #3) and CheckBreak then
      Halt(255)
    else if (Key = #8) and (F.BufEnd > 0) then
    begin
      Dec(F.BufEnd);
      Put(#8);
      Put(' ');
      Put(#8);
    end
    else if (Key = #10) or ((Key >= ' ') and (F.BufEnd < F.BufSize - 1)) then
    begin
      F.BufPtr^[F.BufEnd] := Key;
      Inc(F.BufEnd);
      Put(Key);
    end;
    Send;
  until (Key = #10) or ((Key = #26) and (CheckEOF or InputArrives(0)));
end;

procedure ReadKeyboard(var F: TextRec);
begin
  F.BufPos := 0;
  F.BufEnd := 0;
  if IsTerminal then
    EditLine(F)
  else
    F.BufEnd := KernelRead(StdInputHandle, F.BufPtr, F.BufSize);
  if F.BufEnd < 0 then
    F.BufEnd := 0;
end;

procedure CloseCrt(var F: TextRec);
begin
  F.Mode := fmClosed;
end;

procedure OpenCrt(var F: TextRec);
begin
  F.CloseFunc := @CloseCrt;
  F.Handle := StdInputHandle;
  F.InOutFunc := @ReadKeyboard;
  F.FlushFunc := nil;
  if F.Mode = fmInput then
    Exit;
  F.Mode := fmOutput;
  F.Handle := StdOutputHandle;
  F.InOutFunc := @WriteScreen;
  F.FlushFunc := @WriteScreen;
end;

procedure AssignCrt(var F: Text);
begin
  Assign(F, '');
  TextRec(F).OpenFunc := @OpenCrt;
end;
