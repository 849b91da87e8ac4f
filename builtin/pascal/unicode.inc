{ UTF-8, UTF-16 and UTF-32, and buffers of wide characters. }

{ Reads the code point at Source[Index] and steps past it. A lone surrogate stands for itself. }
function NextCodePoint(Source: PWideChar; Len: SizeInt; var Index: SizeInt): DWord; inline;
begin
  Result := Ord(Source[Index]);
  Inc(Index);
  if (Result and $FC00 = $D800) and (Index < Len) and (Ord(Source[Index]) and $FC00 = $DC00) then
  begin
    Result := $10000 + (Result and $3FF) shl 10 + Ord(Source[Index]) and $3FF;
    Inc(Index);
  end;
end;

{ Stores a code point at Dest, unless that is nil, and returns how many units it takes. }
function PutUtf16(Dest: PWideChar; CodePoint: DWord): SizeInt;
begin
  Result := 1 + Ord(CodePoint > $FFFF);
  if Dest = nil then
    Exit;
  if Result = 1 then
    Dest^ := WideChar(CodePoint)
  else
  begin
    Dest[0] := WideChar($D800 + (CodePoint - $10000) shr 10);
    Dest[1] := WideChar($DC00 + CodePoint and $3FF);
  end;
end;

{ How many of the first characters are ASCII. Mask has the other bits of each in a word. }
generic function AsciiRun<T>(Source: Pointer; Len: SizeInt; Mask: QWord): SizeInt; inline;
type
  PCharacter = ^T;
begin
  Result := 0;
  while (Result + 8 div SizeOf(T) <= Len) and (PQWord(PCharacter(Source) + Result)^ and Mask = 0) do
    Inc(Result, 8 div SizeOf(T));
  while (Result < Len) and (PCharacter(Source)[Result] < $80) do
    Inc(Result);
end;

{ Stores a code point above 127, which takes Size bytes. }
procedure PutUtf8(Dest: PByte; CodePoint: DWord; Size: SizeInt); inline;
begin
  Dest^ := Byte($F00 shr Size or CodePoint shr (6 * Size - 6));
  if Size > 3 then
    Dest[1] := $80 or CodePoint shr 12 and $3F;
  if Size > 2 then
    Dest[Size - 2] := $80 or CodePoint shr 6 and $3F;
  Dest[Size - 1] := $80 or CodePoint and $3F;
end;

{ Converts as much as fits in Room bytes, and returns how many that takes. Dest may be nil. }
function EncodeUtf8(Dest: PByte; Room: SizeInt; Source: PWord; Len: SizeInt): SizeInt;
var
  Index, Size, I: SizeInt;
  CodePoint: DWord;
begin
  Result := 0;
  Index := 0;
  while (Index < Len) and (Result < Room) do
  begin
    if Source[Index] < $80 then
    begin
      Size := specialize AsciiRun<Word>(Source + Index, Smaller(Len - Index, Room - Result), QWord($FF80FF80FF80FF80));
      if Dest <> nil then
        for I := 0 to Size - 1 do
          Dest[Result + I] := Byte(Source[Index + I]);
      Inc(Index, Size);
    end
    else
    begin
      CodePoint := NextCodePoint(PWideChar(Source), Len, Index);
      if CodePoint and $1FF800 = $D800 then
        Continue;
      Size := 2 + Ord(CodePoint > $7FF) + Ord(CodePoint > $FFFF);
      if Size > Room - Result then
        Break;
      if Dest <> nil then
        PutUtf8(Dest + Result, CodePoint, Size);
    end;
    Inc(Result, Size);
  end;
end;

{ The room that a caller gives for a conversion's result. Without a buffer, there is no limit. }
function RoomIn(Dest: Pointer; Capacity: SizeUInt): SizeInt; inline;
begin
  Result := SizeInt(Capacity);
  if (Dest = nil) or (Result < 0) then
    Result := High(SizeInt);
end;

function UnicodeToUtf8(Dest: PChar; MaxDestBytes: SizeUInt; Source: PUnicodeChar;
  SourceChars: SizeUInt): SizeUInt;
begin
  if (Source = nil) or ((Dest <> nil) and (MaxDestBytes = 0)) then
    Exit(0);
  Result := EncodeUtf8(PByte(Dest), RoomIn(Dest, MaxDestBytes) - 1, PWord(Source), SourceChars);
  if Dest <> nil then
    Dest[Result] := #0;
  Inc(Result);
end;

function UnicodeToUtf8(Dest: PChar; Source: PUnicodeChar; MaxBytes: SizeInt): SizeInt;
begin
  Result := UnicodeToUtf8(Dest, MaxBytes, Source, RtlTerminatedLength(Source, -1, 2));
end;

{ Decodes one sequence and returns its length. A malformed one becomes a question mark. }
function DecodeUtf8(Source: PByte; Available: SizeInt; out CodePoint: DWord): SizeInt; inline;
const
  Least: array[2..4] of DWord = ($80, $800, $10000);
var
  Size: SizeInt;
begin
  CodePoint := Source^;
  Result := 1;
  if CodePoint < $80 then
    Exit;
  if (Source^ in [$C2..$DF]) and (Available > 1) and (Source[1] and $C0 = $80) then
  begin
    CodePoint := CodePoint and $1F shl 6 or Source[1] and $3F;
    Exit(2);
  end;
  Size := 7 - ShortInt(BsrByte(not Source^));
  CodePoint := CodePoint and ($7F shr Size);
  while (Result < Smaller(Size, Available)) and (Source[Result] and $C0 = $80) do
  begin
    CodePoint := CodePoint shl 6 or Source[Result] and $3F;
    Inc(Result);
  end;
  if (Result <> Size) or not (Size in [2..4]) or (CodePoint < Least[Size])
    or (CodePoint > $10FFFF) or (CodePoint and $1FF800 = $D800) then
    CodePoint := Ord('?');
end;

function Utf8ToUnicode(Dest: PUnicodeChar; MaxDestChars: SizeUInt; Source: PChar;
  SourceBytes: SizeUInt): SizeUInt;
var
  Room, Count, I: SizeInt;
  Next, Last: PByte;
  CodePoint: DWord;
begin
  Result := 0;
  if Source = nil then
    Exit;
  Room := RoomIn(Dest, MaxDestChars);
  Next := PByte(Source);
  Last := Next + SourceBytes;
  while (Next < Last) and (SizeInt(Result) < Room) do
  begin
    if Next^ < $80 then
    begin
      Count := specialize AsciiRun<Byte>(Next, Smaller(Last - Next, Room - SizeInt(Result)), QWord($8080808080808080));
      if Dest <> nil then
        for I := 0 to Count - 1 do
          PWord(Dest + Result)[I] := Next[I];
      Inc(Next, Count);
    end
    else
    begin
      Inc(Next, DecodeUtf8(Next, Last - Next, CodePoint));
      Count := PutUtf16(nil, CodePoint);
      if Count > Room - SizeInt(Result) then
        Break;
      if Dest <> nil then
        PutUtf16(Dest + Result, CodePoint);
    end;
    Inc(Result, Count);
  end;
  if (Dest <> nil) and (Result < MaxDestChars) then
    Dest[Result] := #0;
  Inc(Result);
end;

function Utf8ToUnicode(Dest: PUnicodeChar; Source: PChar; MaxChars: SizeInt): SizeInt;
begin
  Result := Utf8ToUnicode(Dest, MaxChars, Source, StrLen(Source));
end;

function IsCombining(CodePoint: DWord): Boolean;
begin
  case CodePoint of
    $300..$36F, $1AB0..$1AFF, $1DC0..$1DFF, $20D0..$20FF, $FE20..$FE2F: Result := True;
  else
    Result := False;
  end;
end;

function Utf8CodePointLen(P: PChar; MaxLookAhead: SizeInt;
  IncludeCombiningDiacriticalMarks: Boolean): SizeInt;
var
  CodePoint: DWord;
  Next: SizeInt;
begin
  if MaxLookAhead <= 0 then
    Exit(0);
  Result := DecodeUtf8(PByte(P), MaxLookAhead, CodePoint);
  if (CodePoint = Ord('?')) and (P^ <> '?') then
    if (Result = MaxLookAhead) and (P^ in [#$C2..#$F4]) then
      Exit(0)
    else
      Exit(-Result);
  while IncludeCombiningDiacriticalMarks and (Result < MaxLookAhead) do
  begin
    Next := DecodeUtf8(PByte(P + Result), MaxLookAhead - Result, CodePoint);
    if (CodePoint = Ord('?')) and (Result + Next = MaxLookAhead)
      and (P[Result] in [#$CC, #$CD, #$E1, #$E2, #$EF]) then
      Exit(0);
    if not IsCombining(CodePoint) then
      Break;
    Inc(Result, Next);
  end;
end;

function UTF8Encode(const S: UnicodeString): RawByteString;
var
  Size: SizeInt;
begin
  Size := EncodeUtf8(nil, High(SizeInt), Pointer(S), Length(S));
  Pointer(Result) := RtlSetStringLength(nil, Size, 1, CP_UTF8);
  EncodeUtf8(Pointer(Result), Size, Pointer(S), Length(S));
end;

function UTF8Encode(const S: RawByteString): RawByteString;
begin
  Result := UTF8Encode(UnicodeString(S));
end;

function UTF8Decode(const S: RawByteString): UnicodeString;
begin
  SetLength(Result, Length(S));
  if S <> '' then
    SetLength(Result, Utf8ToUnicode(Pointer(Result), Length(S) + 1, Pointer(S), Length(S)) - 1);
end;

function UTF8ToString(const S: RawByteString): UnicodeString;
begin
  Result := UTF8Decode(S);
end;

function AnsiToUtf8(const S: RawByteString): RawByteString;
begin
  Result := UTF8Encode(S);
end;

function Utf8ToAnsi(const S: RawByteString): RawByteString;
begin
  Result := AnsiString(UTF8Decode(S));
end;

function UnicodeStringToUCS4String(const S: UnicodeString): UCS4String;
var
  Index, Count: SizeInt;
begin
  SetLength(Result, Length(S) + 1);
  Index := 0;
  Count := 0;
  while Index < Length(S) do
  begin
    Result[Count] := NextCodePoint(Pointer(S), Length(S), Index);
    Inc(Count);
  end;
  SetLength(Result, Count + 1);
end;

function UCS4StringToUnicodeString(const S: UCS4String): UnicodeString;
var
  I, Len: SizeInt;
begin
  SetLength(Result, 2 * Length(S));
  Len := 0;
  for I := 0 to High(S) - 1 do
    if DWord(S[I]) > $10FFFF then
      Inc(Len, PutUtf16(PWideChar(Result) + Len, Ord('?')))
    else
      Inc(Len, PutUtf16(PWideChar(Result) + Len, S[I]));
  SetLength(Result, Len);
end;

function WideStringToUCS4String(const S: WideString): UCS4String;
begin
  Result := UnicodeStringToUCS4String(S);
end;

function UCS4StringToWideString(const S: UCS4String): WideString;
begin
  Result := UCS4StringToUnicodeString(S);
end;

function WideCharLenToString(S: PWideChar; Len: SizeInt): UnicodeString;
begin
  SetString(Result, S, Len);
end;

function WideCharToString(S: PWideChar): UnicodeString;
begin
  Result := S;
end;

procedure WideCharLenToStrVar(Source: PWideChar; Len: SizeInt; out Dest: UnicodeString);
begin
  SetString(Dest, Source, Len);
end;

procedure WideCharLenToStrVar(Source: PWideChar; Len: SizeInt; out Dest: AnsiString);
begin
  Pointer(Dest) := RtlNarrow(Source, Len, CP_ACP);
end;

procedure WideCharToStrVar(Source: PWideChar; out Dest: UnicodeString);
begin
  Dest := Source;
end;

procedure WideCharToStrVar(Source: PWideChar; out Dest: AnsiString);
begin
  Dest := Source;
end;

function StringToWideChar(const Source: RawByteString; Dest: PWideChar;
  DestSize: SizeInt): PWideChar;
var
  Wide: UnicodeString;
  Len: SizeInt;
begin
  Wide := Source;
  Len := Smaller(Length(Wide), DestSize - 1);
  Move(Pointer(Wide)^, Dest^, Len * 2);
  if Len >= 0 then
    Dest[Len] := #0;
  Result := Dest;
end;

function UnicodeCharLenToString(S: PUnicodeChar; Len: SizeInt): UnicodeString;
begin
  Result := WideCharLenToString(S, Len);
end;

function UnicodeCharToString(S: PUnicodeChar): UnicodeString;
begin
  Result := S;
end;

procedure UnicodeCharLenToStrVar(Source: PUnicodeChar; Len: SizeInt; out Dest: UnicodeString);
begin
  WideCharLenToStrVar(Source, Len, Dest);
end;

procedure UnicodeCharLenToStrVar(Source: PUnicodeChar; Len: SizeInt; out Dest: AnsiString);
begin
  WideCharLenToStrVar(Source, Len, Dest);
end;

procedure UnicodeCharToStrVar(Source: PUnicodeChar; out Dest: AnsiString);
begin
  WideCharToStrVar(Source, Dest);
end;

function StringToUnicodeChar(const Source: RawByteString; Dest: PUnicodeChar;
  DestSize: SizeInt): PUnicodeChar;
begin
  Result := StringToWideChar(Source, Dest, DestSize);
end;

function UTF8ToString(S: Pointer): UnicodeString;
begin
  Result := UTF8Decode(PChar(S));
end;

function UTF8ToString(const S: array of Byte): UnicodeString;
var
  Bytes: RawByteString;
begin
  SetString(Bytes, PChar(@S), Length(S));
  Result := UTF8ToString(Bytes);
end;
