{ What Write, WriteLn and WriteStr become. }

procedure RefuseMode(const T: TextRec; Opposite: LongInt; Code: Word); noinline;
begin
  if InOutRes <> 0 then
    Exit;
  if T.Mode = Opposite then
    InOutRes := Code
  else
    InOutRes := errNotOpen;
end;

function CanWrite(const T: TextRec): Boolean; inline;
begin
  Result := (T.Mode = fmOutput) and (InOutRes = 0);
  if not Result then
    RefuseMode(T, fmInput, errNotForOutput);
end;

{ Writes Len bytes from Data, or Len blanks if that is nil. }
procedure PutInPieces(var T: TextRec; Data: PChar; Len: SizeInt);
var
  Piece: SizeInt;
begin
  while (Len > 0) and (InOutRes = 0) do
  begin
    if T.BufPos >= T.BufSize then
      TTextDriver(T.InOutFunc)(T);
    Piece := Smaller(Len, T.BufSize - T.BufPos);
    if Data = nil then
      BlockFill(PChar(T.BufPtr) + T.BufPos, Ord(' '), Piece)
    else
    begin
      BlockMove(PChar(T.BufPtr) + T.BufPos, Data, Piece);
      Inc(Data, Piece);
    end;
    Inc(T.BufPos, Piece);
    Dec(Len, Piece);
  end;
end;

procedure Put(var T: TextRec; Data: PChar; Len, Width: SizeInt); noinline;
var
  Start: SizeInt;
begin
  if not CanWrite(T) then
    Exit;
  if Width > Len then
    PutInPieces(T, nil, Width - Len);
  Start := T.BufPos;
  if Len > T.BufSize - Start then
    PutInPieces(T, Data, Len)
  else
  begin
    T.BufPos := Start + Len;
    BlockMove(PChar(T.BufPtr) + Start, Data, Len);
  end;
end;

procedure RtlWriteChars(var F: Text; const S: array of Char; Width: SizeInt); inline;
begin
  Put(TextRec(F), @S, Length(S), Width);
end;

procedure RtlWriteChar(var F: Text; C: Char; Width: SizeInt); noinline;
begin
  with TextRec(F) do
    if (Mode = fmOutput) and (InOutRes = 0) and (Width <= 1) and (BufPos < BufSize) then
    begin
      PChar(BufPtr)[BufPos] := C;
      Inc(BufPos);
    end
    else
      Put(TextRec(F), @C, 1, Width);
end;

procedure PutOwned(var T: TextRec; S: Pointer; Width: SizeInt);
begin
  Put(T, S, CountedLength(S), Width);
  RtlReleaseString(S);
end;

procedure RtlWriteAnsi(var F: Text; const S: RawByteString; Width: SizeInt); noinline;
begin
  if (S <> '') and NeedsRecoding(Header(Pointer(S))^.CodePage, TextRec(F).CodePage) then
    PutOwned(TextRec(F), RtlInCodePage(Pointer(S), TextRec(F).CodePage), Width)
  else
    Put(TextRec(F), Pointer(S), Length(S), Width);
end;

procedure RtlWriteUnicode(var F: Text; const S: UnicodeString; Width: SizeInt);
begin
  Put(TextRec(F), nil, 0, Width - Length(S));
  PutOwned(TextRec(F), RtlNarrow(Pointer(S), Length(S), TextRec(F).CodePage), 0);
end;

procedure PutInteger(var T: TextRec; Magnitude: QWord; Negative: Boolean; Width: SizeInt); noinline;
var
  Buffer: TDecimalBuffer;
  Len: SizeInt;
begin
  Len := FormatInteger(Magnitude, Negative, Buffer);
  Put(T, @Buffer[0] + SizeOf(Buffer) - Len, Len, Width);
end;

procedure RtlWriteSigned(var F: Text; Value: Int64; Width: SizeInt); inline;
begin
  PutInteger(TextRec(F), QWord(Abs(Value)), Value < 0, Width);
end;

procedure RtlWriteUnsigned(var F: Text; Value: QWord; Width: SizeInt); inline;
begin
  PutInteger(TextRec(F), Value, False, Width);
end;

procedure RtlWriteEnd(var F: Text); noinline; iocheck;
begin
  if Assigned(TextRec(F).FlushFunc) and (InOutRes = 0) and (TextRec(F).Mode = fmOutput) then
    TTextDriver(TextRec(F).FlushFunc)(TextRec(F));
end;

procedure RtlWriteLine(var F: Text); noinline; iocheck;
begin
  if Length(TextRec(F).LineEnd) = 1 then
    RtlWriteChar(F, TextRec(F).LineEnd[1], 0)
  else
    RtlWriteChars(F, TextRec(F).LineEnd, 0);
  RtlWriteEnd(F);
end;

procedure FlushToString(var T: TextRec);
var
  Target: PPointer;
  Len: SizeInt;
begin
  Target := PPointer(@T.UserData)^;
  Len := CountedLength(Target^);
  Target^ := RtlSetStringLength(Target^, Len + T.BufPos, 1, T.CodePage);
  BlockMove(Target^ + Len, T.BufPtr, T.BufPos);
  T.BufPos := 0;
end;

procedure RtlWriteToString(var F: Text; out Target: RawByteString; CodePage: TSystemCodePage);
begin
  ClearText(TextRec(F));
  TextRec(F).Mode := fmOutput;
  TextRec(F).CodePage := CodePage;
  TextRec(F).InOutFunc := @FlushToString;
  TextRec(F).FlushFunc := @FlushToString;
  PPointer(@TextRec(F).UserData)^ := @Target;
end;
