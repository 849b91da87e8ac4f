{ The string routines that programs call by name. }

function FindChar(C: Char; Data: PChar; Len, Offset: SizeInt): SizeInt; inline;
begin
  if (Offset < 1) or (Offset > Len) then
    Exit(0);
  Result := KernelIndexByte(Data + Offset - 1, Len - Offset + 1, Byte(C)) + 1;
  if Result > 0 then
    Inc(Result, Offset - 1);
end;

function FindBytes(Needle: PChar; NeedleLen: SizeInt; Data: PChar; Len, Offset: SizeInt): SizeInt;
begin
  if NeedleLen = 0 then
    Exit(0);
  repeat
    Result := FindChar(Needle^, Data, Len - NeedleLen + 1, Offset);
    Offset := Result + 1;
  until (Result = 0) or ((Data[Result + NeedleLen - 2] = Needle[NeedleLen - 1])
    and (KernelCompare(Data + Result, Needle + 1, NeedleLen - 1) = 0));
end;

function FindWords(Needle: PWord; NeedleLen: SizeInt; Data: PWord; Len, Offset: SizeInt): SizeInt;
var
  Skipped: SizeInt;
begin
  while (NeedleLen > 0) and (Offset > 0) and (Offset <= Len - NeedleLen + 1) do
  begin
    Skipped := IndexWord(Data[Offset - 1], Len - NeedleLen + 2 - Offset, Needle^);
    if Skipped < 0 then
      Break;
    Result := Offset + Skipped;
    if CompareWord(Data[Result], Needle[1], NeedleLen - 1) = 0 then
      Exit;
    Offset := Result + 1;
  end;
  Result := 0;
end;

function Pos(C: Char; const S: ShortString; Offset: SizeInt): SizeInt;
begin
  Result := FindChar(C, @S[1], Length(S), Offset);
end;

function Pos(const Needle, S: ShortString; Offset: SizeInt): SizeInt;
begin
  Result := FindBytes(@Needle[1], Length(Needle), @S[1], Length(S), Offset);
end;

function Pos(const Needle: ShortString; C: Char; Offset: SizeInt): SizeInt;
begin
  Result := Ord((Offset = 1) and (Length(Needle) = 1) and (Needle[1] = C));
end;

function Pos(const Needle: ShortString; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := FindBytes(@Needle[1], Length(Needle), Pointer(S), Length(S), Offset);
end;

function Pos(C: Char; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := FindChar(C, Pointer(S), Length(S), Offset);
end;

function PosRecoded(const Needle, S: RawByteString; Offset: SizeInt): SizeInt;
var
  Translated: RawByteString;
begin
  Pointer(Translated) := RtlInCodePage(Pointer(Needle), StringCodePage(S));
  Result := FindBytes(Pointer(Translated), Length(Translated), Pointer(S), Length(S), Offset);
end;

function Pos(const Needle, S: RawByteString; Offset: SizeInt): SizeInt;
begin
  if NeedsRecoding(StringCodePage(Needle), StringCodePage(S))
    and not SurvivesRecoding(Pointer(Needle), Length(Needle)) then
    Result := PosRecoded(Needle, S, Offset)
  else
    Result := FindBytes(Pointer(Needle), Length(Needle), Pointer(S), Length(S), Offset);
end;

function Pos(const Needle, S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := FindWords(Pointer(Needle), Length(Needle), Pointer(S), Length(S), Offset);
end;

function Pos(C: UnicodeChar; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := FindWords(@C, 1, Pointer(S), Length(S), Offset);
end;

function Pos(C: Char; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(RtlWidenChar(C), S, Offset);
end;

function Pos(C: UnicodeChar; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(C, UnicodeString(S), Offset);
end;

function Pos(const Needle: RawByteString; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(UnicodeString(Needle), S, Offset);
end;

function Pos(const Needle: UnicodeString; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(Needle, UnicodeString(S), Offset);
end;

function Pos(const Needle: ShortString; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(UnicodeString(Needle), S, Offset);
end;

function UpCase(C: Char): Char;
begin
  Result := Chr(Ord(C) - 32 * Ord(Byte(Ord(C) - Ord('a')) < 26));
end;

function LowerCase(C: Char): Char;
begin
  Result := Chr(Ord(C) + 32 * Ord(Byte(Ord(C) - Ord('A')) < 26));
end;

{$ifdef CPUS390X}
procedure Translate(Text: PByte; Len: SizeInt; Table: PByte); external name '__block_translate';
{$endif}

{ Copies Len characters, changing the case of the 26 letters from First on. }
procedure FlipCase(Source, Dest: PByte; Len: SizeInt; First: Char);
var
  I: SizeInt;
  {$ifdef CPUS390X}
  Table: array[Byte] of Byte;
  {$endif}
begin
  {$ifdef CPUS390X}
  if Len > SizeOf(Table) then
  begin
    for I := 0 to High(Table) do
      Table[I] := I;
    FlipCase(@Table[0], @Table[0], SizeOf(Table), First);
    BlockMove(Dest, Source, Len);
    Translate(Dest, Len, @Table[0]);
    Exit;
  end;
  {$endif}
  for I := 0 to Len - 1 do
    Dest[I] := Source[I] xor (32 * Ord(Byte(Source[I] - Ord(First)) < 26));
end;

function UpCase(const S: ShortString): ShortString;
begin
  Result[0] := S[0];
  FlipCase(@S[1], @Result[1], Length(S), 'a');
end;

function LowerCase(const S: ShortString): ShortString;
begin
  Result[0] := S[0];
  FlipCase(@S[1], @Result[1], Length(S), 'A');
end;

function UpCase(const S: AnsiString): AnsiString;
begin
  SetLength(Result, Length(S));
  FlipCase(Pointer(S), Pointer(Result), Length(S), 'a');
end;

function LowerCase(const S: AnsiString): AnsiString;
begin
  SetLength(Result, Length(S));
  FlipCase(Pointer(S), Pointer(Result), Length(S), 'A');
end;

function FlipWideCase(const S: UnicodeString; First: Char): UnicodeString;
var
  I: SizeInt;
begin
  Result := S;
  for I := 1 to Length(S) do
    if Word(Ord(S[I]) - Ord(First)) < 26 then
      Result[I] := WideChar(Ord(S[I]) xor 32);
end;

function UpCase(const S: UnicodeString): UnicodeString;
begin
  if Assigned(WideStringManager.UpperUnicodeStringProc) then
    Result := WideStringManager.UpperUnicodeStringProc(S)
  else
    Result := FlipWideCase(S, 'a');
end;

function LowerCase(const S: UnicodeString): UnicodeString;
begin
  if Assigned(WideStringManager.LowerUnicodeStringProc) then
    Result := WideStringManager.LowerUnicodeStringProc(S)
  else
    Result := FlipWideCase(S, 'A');
end;

function UpCase(C: UnicodeChar): UnicodeChar;
begin
  Result := UpCase(UnicodeString(C))[1];
end;

function LowerCase(C: UnicodeChar): UnicodeChar;
begin
  Result := LowerCase(UnicodeString(C))[1];
end;

function ShortCompareText(const S1, S2: ShortString): SizeInt;
var
  I: SizeInt;
begin
  for I := 1 to Smaller(Length(S1), Length(S2)) do
  begin
    Result := Ord(UpCase(S1[I])) - Ord(UpCase(S2[I]));
    if Result <> 0 then
      Exit;
  end;
  Result := Length(S1) - Length(S2);
end;

function Space(Count: Byte): ShortString;
begin
  Result[0] := Chr(Count);
  FillChar(Result[1], Count, ' ');
end;

function StringOfChar(C: Char; Count: SizeInt): AnsiString;
begin
  RtlRefillString(Result, C, Count);
end;

{ S := StringOfChar(C, Count), without holding both strings at once. }
procedure RtlRefillString(var S: AnsiString; C: Char; Count: SizeInt);
begin
  S := '';
  SetLength(S, Count);
  FillChar(Pointer(S)^, Count, C);
end;

function StringOfChar(C: WideChar; Count: SizeInt): UnicodeString;
begin
  SetLength(Result, Count);
  FillWord(Pointer(Result)^, Length(Result), Ord(C));
end;

function StrPas(P: PChar): ShortString;
begin
  Result := P;
end;

procedure UniqueString(var S: RawByteString);
begin
  RtlUniqueString(Pointer(S));
end;

procedure UniqueString(var S: UnicodeString);
begin
  RtlUniqueString(Pointer(S));
end;

procedure UniqueString(var S: WideString);
begin
  RtlUniqueString(Pointer(S));
end;

{ SetString: a nil buffer leaves the characters undefined. }
function RtlStringFromBuffer(Buffer: Pointer; Len, Width, CodePage: SizeInt): Pointer;
begin
  if CodePage = CP_NONE then
    CodePage := CP_ACP;
  if Buffer = nil then
    Result := RtlSetStringLength(nil, Len, Width, CodePage)
  else
    Result := RtlMakeString(Buffer, Len, Width, CodePage);
end;

procedure SetString(var S: RawByteString; Buffer: PChar; Len: SizeInt;
  CodePage: TSystemCodePage);
begin
  ReplaceString(Pointer(S), RtlStringFromBuffer(Buffer, Len, 1, CodePage));
end;

procedure SetString(var S: RawByteString; Buffer: PWideChar; Len: SizeInt;
  CodePage: TSystemCodePage);
begin
  if Buffer = nil then
    SetLength(S, Len)
  else
    ReplaceString(Pointer(S), RtlNarrow(Buffer, Len, CodePage));
end;

procedure SetString(var S: UnicodeString; Buffer: PWideChar; Len: SizeInt);
begin
  ReplaceString(Pointer(S), RtlStringFromBuffer(Buffer, Len, 2, CP_UTF16));
end;

procedure SetString(var S: UnicodeString; Buffer: PChar; Len: SizeInt);
begin
  if Buffer = nil then
    SetLength(S, Len)
  else
    ReplaceString(Pointer(S), RtlWiden(Buffer, Len, CP_ACP));
end;

procedure SetString(var S: WideString; Buffer: PWideChar; Len: SizeInt);
begin
  SetString(UnicodeString(Pointer(S)), Buffer, Len);
end;

procedure SetString(var S: WideString; Buffer: PChar; Len: SizeInt);
begin
  SetString(UnicodeString(Pointer(S)), Buffer, Len);
end;

procedure SetString(out S: OpenString; Buffer: PChar; Len: SizeInt);
begin
  Len := RtlSliceLength(High(S), 0, Len);
  if Buffer <> nil then
    Move(Buffer^, S[1], Len);
  S[0] := Chr(Len);
end;

function StringElementSize(const S: RawByteString): Word;
begin
  Result := SizeOf(Char);
end;

function StringElementSize(const S: UnicodeString): Word;
begin
  Result := SizeOf(WideChar);
end;

function ReferencesTo(S: Pointer): SizeInt;
begin
  if S = nil then
    Result := 0
  else
    Result := Header(S)^.References;
end;

function StringRefCount(const S: RawByteString): SizeInt;
begin
  Result := ReferencesTo(Pointer(S));
end;

function StringRefCount(const S: UnicodeString): SizeInt;
begin
  Result := ReferencesTo(Pointer(S));
end;
