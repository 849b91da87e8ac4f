{ What Read, ReadLn and ReadStr become, and the tests for the end of a line or file. }

const
  EndOfFile = -1;
  CtrlZ = 26;

function CanRead(const T: TextRec): Boolean; inline;
begin
  Result := (T.Mode = fmInput) and (InOutRes = 0);
  if not Result then
    RefuseMode(T, fmOutput, errNotForInput);
end;

{ The next character, without taking it, or EndOfFile. }
function NextChar(var T: TextRec): LongInt; inline;
begin
  if T.BufPos >= T.BufEnd then
  begin
    TTextDriver(T.InOutFunc)(T);
    if T.BufPos >= T.BufEnd then
      Exit(EndOfFile);
  end;
  Result := PByte(T.BufPtr)[T.BufPos];
  if (Result = CtrlZ) and CtrlZMarksEOF then
    Result := EndOfFile;
end;

function EndsLine(C: LongInt): Boolean; inline;
begin
  Result := (C = 10) or (C = 13) or (C = EndOfFile);
end;

function Eof(var F: Text): Boolean;
begin
  Result := not CanRead(TextRec(F)) or (NextChar(TextRec(F)) = EndOfFile);
end;

function Eof: Boolean;
begin
  Result := Eof(Input);
end;

function Eoln(var F: Text): Boolean;
begin
  Result := not CanRead(TextRec(F)) or EndsLine(NextChar(TextRec(F)));
end;

function Eoln: Boolean;
begin
  Result := Eoln(Input);
end;

function SeekEoln(var F: Text): Boolean;
begin
  if CanRead(TextRec(F)) then
    while NextChar(TextRec(F)) in [9, 32] do
      Inc(TextRec(F).BufPos);
  Result := Eoln(F);
end;

function SeekEoln: Boolean;
begin
  Result := SeekEoln(Input);
end;

function SeekEof(var F: Text): Boolean;
begin
  if CanRead(TextRec(F)) then
    while NextChar(TextRec(F)) in [9, 10, 13, 32] do
      Inc(TextRec(F).BufPos);
  Result := Eof(F);
end;

function SeekEof: Boolean;
begin
  Result := SeekEof(Input);
end;

{ Takes up to Limit characters of the line from the buffer, and returns how many. }
function TakeLinePiece(var T: TextRec; Limit: SizeInt; out Data: PChar): SizeInt;
var
  Stop: SizeInt;
begin
  if (Limit <= 0) or EndsLine(NextChar(T)) then
    Exit(0);
  Data := PChar(T.BufPtr) + T.BufPos;
  Result := Smaller(Limit, T.BufEnd - T.BufPos);
  Stop := KernelIndexByte(Data, Result, 10);
  if Stop >= 0 then
    Result := Stop;
  Stop := KernelIndexByte(Data, Result, 13);
  if Stop >= 0 then
    Result := Stop;
  if CtrlZMarksEOF and (KernelIndexByte(Data, Result, CtrlZ) >= 0) then
    Result := KernelIndexByte(Data, Result, CtrlZ);
  Inc(T.BufPos, Result);
end;

function ReadInto(var T: TextRec; Dest: PChar; Capacity: SizeInt): SizeInt;
var
  Data: PChar;
  Piece: SizeInt;
begin
  Result := 0;
  if CanRead(T) then
    repeat
      Piece := TakeLinePiece(T, Capacity - Result, Data);
      Move(Data^, Dest[Result], Piece);
      Inc(Result, Piece);
    until Piece = 0;
end;

procedure RtlReadShortString(var F: Text; var S: OpenString);
begin
  S[0] := Chr(ReadInto(TextRec(F), @S[1], High(S)));
end;

procedure RtlReadPChar(var F: Text; P: PChar; Capacity: SizeInt);
var
  Len: SizeInt;
begin
  Len := ReadInto(TextRec(F), P, Capacity);
  if Len < Capacity then
    P[Len] := #0;
end;

function RtlReadAnsi(var F: Text): RawByteString;
var
  Data: PChar;
  Piece, Len: SizeInt;
begin
  Len := 0;
  if CanRead(TextRec(F)) then
    repeat
      Piece := TakeLinePiece(TextRec(F), High(SizeInt), Data);
      if Piece = 0 then
        Exit;
      Pointer(Result) := RtlSetStringLength(Pointer(Result), Len + Piece, 1, TextRec(F).CodePage);
      BlockMove(Pointer(Result) + Len, Data, Piece);
      Inc(Len, Piece);
    until False;
end;

function RtlReadChar(var F: Text): Char;
begin
  if not CanRead(TextRec(F)) then
    Exit(#0);
  if NextChar(TextRec(F)) = EndOfFile then
    Exit(Chr(CtrlZ));
  Result := PChar(TextRec(F).BufPtr)[TextRec(F).BufPos];
  Inc(TextRec(F).BufPos);
end;

{ Skips white space and takes what comes before the next; empty at the end of the file. }
function RtlReadWord(var F: Text): ShortString;
var
  C, Len: LongInt;
begin
  Len := 0;
  if CanRead(TextRec(F)) then
  begin
    while NextChar(TextRec(F)) in [0..32] do
      Inc(TextRec(F).BufPos);
    repeat
      C := NextChar(TextRec(F));
      if (C <= 32) or (Len = 255) then
        Break;
      Inc(Len);
      Result[Len] := Chr(C);
      Inc(TextRec(F).BufPos);
    until False;
  end;
  Result[0] := Chr(Len);
end;

procedure CheckNumber(const Word: ShortString; Code: SizeInt); inline;
begin
  if (Code <> 0) and (Word <> '') then
    InOutRes := errNumericFormat;
end;

function RtlReadSigned(var F: Text): Int64;
var
  Word: ShortString;
  Code: SizeInt;
begin
  Word := RtlReadWord(F);
  Result := RtlValSigned(Word, SizeOf(Int64), Code);
  CheckNumber(Word, Code);
end;

function RtlReadUnsigned(var F: Text): QWord;
var
  Word: ShortString;
  Code: SizeInt;
begin
  Word := RtlReadWord(F);
  Result := RtlValUnsigned(Word, Code);
  CheckNumber(Word, Code);
end;

function RtlReadReal(var F: Text): Double;
var
  Word: ShortString;
  Code: SizeInt;
begin
  Word := RtlReadWord(F);
  Result := RtlValReal(Word, Code);
  CheckNumber(Word, Code);
end;

function RtlReadCurrency(var F: Text): Currency;
var
  Word: ShortString;
  Code: SizeInt;
begin
  Word := RtlReadWord(F);
  Result := RtlValCurrency(Word, Code);
  CheckNumber(Word, Code);
end;

procedure RtlReadName(Known: Boolean);
begin
  if not Known and (InOutRes = 0) then
    InOutRes := errNumericFormat;
end;

procedure RtlReadEnd(var F: Text); iocheck;
begin
  if Assigned(TextRec(F).FlushFunc) and (InOutRes = 0) and (TextRec(F).Mode = fmInput) then
    TTextDriver(TextRec(F).FlushFunc)(TextRec(F));
end;

procedure RtlReadLine(var F: Text); iocheck;
var
  Skipped: PChar;
  Ending: LongInt;
begin
  if not CanRead(TextRec(F)) then
    Exit;
  while TakeLinePiece(TextRec(F), High(SizeInt), Skipped) > 0 do ;
  if TextRec(F).BufPos < TextRec(F).BufEnd then
  begin
    Ending := NextChar(TextRec(F));
    Inc(TextRec(F).BufPos, Ord(Ending <> EndOfFile));
    if (Ending = 13) and (NextChar(TextRec(F)) = 10) then
      Inc(TextRec(F).BufPos);
  end;
  RtlReadEnd(F);
end;

procedure NothingMoreToRead(var T: TextRec);
begin
end;

procedure RtlReadFromString(var F: Text; const Source: RawByteString);
begin
  ClearText(TextRec(F));
  TextRec(F).Mode := fmInput;
  TextRec(F).CodePage := StringCodePage(Source);
  TextRec(F).InOutFunc := @NothingMoreToRead;
  TextRec(F).BufPtr := Pointer(Source);
  TextRec(F).BufEnd := Length(Source);
end;
