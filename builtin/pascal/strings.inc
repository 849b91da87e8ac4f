{ The string operations that the compiler calls.

  A counted string (ansi or unicode) is nil or points just past a TStringHeader. Width is the
  size of a character, 1 or 2. Operands arrive as a pointer and a length, so that one routine
  serves literals, characters, short strings and slices without a temporary. }

type
  PStringHeader = ^TStringHeader;
  TStringHeader = record
    CodePage: TSystemCodePage;
    Width: Word;
    { How many characters the block has room for, up to High(DWord). }
    Capacity: DWord;
    References, Len: SizeInt;
  end;

  PStringPart = ^TStringPart;
  TStringPart = record
    Data: PByte;
    Len, CodePage: SizeInt;
  end;

const
  MaxStringLength = High(SizeInt) shr 3;

function Header(S: Pointer): PStringHeader; inline;
begin
  Result := PStringHeader(S) - 1;
end;

function CountedLength(S: Pointer): SizeInt; inline;
begin
  if S = nil then
    Result := 0
  else
    Result := Header(S)^.Len;
end;

function RealCodePage(CodePage: SizeInt): SizeInt; inline;
begin
  if CodePage <= CP_OEMCP then
    Result := DefaultSystemCodePage
  else
    Result := CodePage;
end;

procedure RtlRetainString(S: Pointer); inline;
begin
  if S <> nil then
    CountUp(Header(S)^.References);
end;

procedure DropString(S: Pointer);
begin
  if CountDown(Header(S)^.References) then
    RtlFree(Header(S));
end;

procedure RtlReleaseString(S: Pointer); inline;
begin
  if S <> nil then
    DropString(S);
end;

procedure RtlReleaseStringRarely(S: Pointer); noinline;
begin
  RtlReleaseString(S);
end;

procedure ReplaceString(var S: Pointer; Value: Pointer); inline;
var
  Old: Pointer;
begin
  Old := S;
  S := Value;
  RtlReleaseString(Old);
end;

procedure SetCountedLength(S: Pointer; Len, Width: SizeInt); inline;
begin
  Header(S)^.Len := Len;
  if Width = 1 then
    PByte(S)[Len] := 0
  else
    PWord(S)[Len] := 0;
end;

{ The size of a block for Capacity characters, rounded up to the heap's granule. }
function StringBlockSize(Capacity, Width: SizeInt): SizeInt; inline;
begin
  if Capacity > MaxStringLength then
    RtlError(errHeapOverflow);
  Result := (SizeOf(TStringHeader) + (Capacity + 1) * Width + 15) and not 15;
end;

function StringInBlock(Block: PStringHeader; Size, Width: SizeInt): Pointer; inline;
begin
  Block^.Capacity := Smaller((Size - SizeOf(TStringHeader)) shr (Width - 1) - 1, High(DWord));
  Result := Block + 1;
end;

function NewString(Len, Capacity, Width, CodePage: SizeInt): Pointer;
var
  Size: SizeInt;
  Block: PStringHeader;
begin
  Size := StringBlockSize(Capacity, Width);
  Block := RtlAllocate(Size);
  Block^.CodePage := RealCodePage(CodePage);
  Block^.Width := Width;
  Block^.References := 1;
  Result := StringInBlock(Block, Size, Width);
  SetCountedLength(Result, Len, Width);
end;

function RtlMakeString(Data: Pointer; Len, Width, CodePage: SizeInt): Pointer;
begin
  if Len <= 0 then
    Exit(nil);
  Result := NewString(Len, Len, Width, CodePage);
  BlockMove(Result, Data, Len * Width);
end;

function HasRoom(S: Pointer; Len: SizeInt): Boolean; inline;
begin
  Result := (Header(S)^.References = 1) and (Len <= Header(S)^.Capacity);
end;

{ Returns an unshared string of length Len that starts as S does, and gives up S. A string
  that grows in small steps gets spare room, so that appending takes constant time. }
function Resized(S: Pointer; Len, Width, CodePage: SizeInt): Pointer; noinline;
var
  Old, Capacity, Size: SizeInt;
  Block: Pointer;
begin
  if S = nil then
    Exit(NewString(Len, Len, Width, CodePage));
  Old := Header(S)^.Len;
  Capacity := Len;
  if (Len > Old) and (Len < Old + Old div 2) then
    Capacity := Old + Old div 2;
  if Header(S)^.References <> 1 then
  begin
    Result := NewString(Len, Len, Width, Header(S)^.CodePage);
    BlockMove(Result, S, Smaller(Old, Len) * Width);
    DropString(S);
    Exit;
  end;
  Block := Header(S);
  Size := StringBlockSize(Capacity, Width);
  Result := StringInBlock(ReAllocMem(Block, Size), Size, Width);
  SetCountedLength(Result, Len, Width);
end;

function RtlSetStringLength(S: Pointer; Len, Width, CodePage: SizeInt): Pointer;
begin
  Result := S;
  if Len <= 0 then
  begin
    RtlReleaseString(S);
    Result := nil;
  end
  else if (S <> nil) and HasRoom(S, Len) and (Header(S)^.Capacity <= 2 * Len + 64) then
    SetCountedLength(S, Len, Width)
  else
    Result := Resized(S, Len, Width, CodePage);
end;

function Unshared(S: Pointer): Pointer; noinline; rarelycalled;
begin
  Result := Resized(S, Header(S)^.Len, Header(S)^.Width, CP_ACP);
end;

function RtlUniqueString(var S: Pointer): Pointer; inline;
begin
  Result := S;
  if (Result <> nil) and (Header(Result)^.References <> 1) then
  begin
    Result := Unshared(Result);
    S := Result;
  end;
end;

function NeedsRecoding(Actual, Wanted: SizeInt): Boolean; inline;
begin
  Result := (Actual <> Wanted) and (Actual <> CP_NONE) and (Wanted <> CP_NONE)
    and (RealCodePage(Actual) <> RealCodePage(Wanted));
end;

function SurvivesRecoding(Data: PByte; Len: SizeInt): Boolean; forward;
function RecodedConcat(Parts: PStringPart; Count, CodePage: SizeInt): Pointer; forward;
function RecodedCompare(A: Pointer; LenA, CodePageA: SizeInt; B: Pointer;
  LenB, CodePageB: SizeInt): SizeInt; forward;

{ The total length of the parts, or -1 if one of them has to be translated. }
function PartsLength(Parts: PStringPart; Count, CodePage: SizeInt): SizeInt; inline;
var
  I: SizeInt;
begin
  Result := 0;
  for I := 0 to Count - 1 do
  begin
    if NeedsRecoding(Parts[I].CodePage, CodePage)
      and not SurvivesRecoding(Parts[I].Data, Parts[I].Len) then
      Exit(-1);
    Inc(Result, Parts[I].Len);
  end;
end;

procedure CopyParts(Dest: PByte; Parts: PStringPart; Count, Width: SizeInt); inline;
var
  I, Size: SizeInt;
begin
  for I := 0 to Count - 1 do
  begin
    Size := Parts[I].Len * Width;
    if Size = 1 then
      Dest^ := Parts[I].Data^
    else
      BlockMove(Dest, Parts[I].Data, Size);
    Inc(Dest, Size);
  end;
end;

{ A RawByteString result keeps its parts' code page, if they agree on one. }
function CommonCodePage(Parts: PStringPart; Count: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  Result := CP_NONE;
  for I := 0 to Count - 1 do
    if Parts[I].Len > 0 then
      if Result = CP_NONE then
        Result := Parts[I].CodePage
      else if NeedsRecoding(Parts[I].CodePage, Result) then
        Exit(CP_ACP);
  if Result = CP_NONE then
    Result := CP_ACP;
end;

function RtlConcat(Parts: PStringPart; Count, Width, CodePage: SizeInt): Pointer;
var
  Len: SizeInt;
begin
  if CodePage = CP_NONE then
    CodePage := CommonCodePage(Parts, Count);
  Len := PartsLength(Parts, Count, CodePage);
  if Len < 0 then
    Exit(RecodedConcat(Parts, Count, CodePage));
  if Len = 0 then
    Exit(nil);
  Result := NewString(Len, Len, Width, CodePage);
  CopyParts(Result, Parts, Count, Width);
end;

function PointsInto(S: Pointer; Parts: PStringPart; Count, Width: SizeInt): Boolean;
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
    if PtrUInt(Parts[I].Data - PByte(S)) < PtrUInt(Header(S)^.Len * Width) then
      Exit(True);
  Result := False;
end;

function RtlAppend(S: Pointer; Parts: PStringPart; Count, Width, CodePage: SizeInt): Pointer; forward;

{ Translates only what is added, so that appending still takes no longer as S grows. }
function AppendRecoded(S: Pointer; Parts: PStringPart; Count, CodePage: SizeInt): Pointer; noinline;
var
  Joined: array[0..1] of TStringPart;
begin
  Joined[0] := Parts[0];
  Joined[1].Data := RecodedConcat(Parts + 1, Count - 1, CodePage);
  Joined[1].Len := CountedLength(Joined[1].Data);
  Joined[1].CodePage := CodePage;
  Result := RtlAppend(S, @Joined[0], 2, 1, CodePage);
  RtlReleaseString(Joined[1].Data);
end;

{ S := S + parts, where Parts[0] is S itself. Gives up S and returns its new value. }
function RtlAppend(S: Pointer; Parts: PStringPart; Count, Width, CodePage: SizeInt): Pointer;
var
  Len: SizeInt;
begin
  if (S <> nil) and (Header(S)^.References = 1) then
  begin
    if CodePage = CP_NONE then
      CodePage := CommonCodePage(Parts, Count);
    Len := PartsLength(Parts, Count, CodePage);
    if (Len > 0) and (HasRoom(S, Len) or not PointsInto(S, Parts + 1, Count - 1, Width)) then
    begin
      if not HasRoom(S, Len) then
        S := Resized(S, Len, Width, CodePage);
      Header(S)^.CodePage := RealCodePage(CodePage);
      CopyParts(S + Parts[0].Len * Width, Parts + 1, Count - 1, Width);
      SetCountedLength(S, Len, Width);
      Exit(S);
    end;
    if (Len < 0) and not NeedsRecoding(Parts[0].CodePage, CodePage) then
      Exit(AppendRecoded(S, Parts, Count, CodePage));
  end;
  Result := RtlConcat(Parts, Count, Width, CodePage);
  RtlReleaseString(S);
end;

function RtlAppendChar(S: Pointer; C, Width, CodePage: SizeInt): Pointer; inline;
var
  Len: SizeInt;
begin
  Len := CountedLength(S);
  if (S <> nil) and HasRoom(S, Len + 1) then
    SetCountedLength(S, Len + 1, Width)
  else
    S := Resized(S, Len + 1, Width, CodePage);
  if Width = 1 then
    PByte(S)[Len] := Byte(C)
  else
    PWord(S)[Len] := Word(C);
  Result := S;
end;

procedure RtlSetShortString(Dest: PByte; Capacity: SizeInt; Data: Pointer; Len: SizeInt); inline;
begin
  Len := Smaller(Len, Capacity);
  BlockMove(Dest + 1, Data, Len);
  Dest^ := Len;
end;

procedure RtlAppendShortString(Dest: PByte; Capacity: SizeInt; Data: Pointer; Len: SizeInt);
begin
  Len := Smaller(Len, Capacity - Dest^);
  if Len <= 0 then
    Exit;
  BlockMove(Dest + 1 + Dest^, Data, Len);
  Inc(Dest^, Len);
end;

{ Fills an array of characters, padding it with #0. Sizes are in bytes. }
procedure RtlSetCharArray(Dest: PByte; Capacity: SizeInt; Data: Pointer; Size: SizeInt);
begin
  Size := Smaller(Size, Capacity);
  BlockMove(Dest, Data, Size);
  BlockFill(Dest + Size, 0, Capacity - Size);
end;

function RtlCompareStrings(A: Pointer; LenA, CodePageA: SizeInt; B: Pointer;
  LenB, CodePageB, Width: SizeInt): SizeInt;
begin
  if NeedsRecoding(CodePageA, CodePageB) and (LenA > 0) and (LenB > 0) then
    Exit(RecodedCompare(A, LenA, CodePageA, B, LenB, CodePageB));
  if Width = 1 then
    Result := KernelCompare(A, B, Smaller(LenA, LenB))
  else
    Result := CompareWord(A^, B^, Smaller(LenA, LenB));
  if Result = 0 then
    Result := LenA - LenB;
end;

function RtlEqualStrings(A: Pointer; LenA, CodePageA: SizeInt; B: Pointer;
  LenB, CodePageB, Width: SizeInt): Boolean; inline;
begin
  Result := ((LenA = LenB) or (CodePageA <> CodePageB))
    and (RtlCompareStrings(A, LenA, CodePageA, B, LenB, CodePageB, Width) = 0);
end;

{ Copy(S, Index, Count) takes RtlSliceLength characters from offset RtlSliceStart. }
function RtlSliceStart(Index: SizeInt): SizeInt; inline;
begin
  if Index < 1 then
    Result := 0
  else
    Result := Index - 1;
end;

function RtlSliceLength(Len, Start, Count: SizeInt): SizeInt; inline;
begin
  Result := Smaller(Count, Len - Start);
  if Result < 0 then
    Result := 0;
end;

function RtlDeleteString(S: Pointer; Index, Count, Width: SizeInt): Pointer;
var
  Len: SizeInt;
begin
  Len := CountedLength(S);
  if (Index < 1) or (Index > Len) or (Count <= 0) then
    Exit(S);
  Count := Smaller(Count, Len - Index + 1);
  RtlUniqueString(S);
  BlockMove(S + (Index - 1) * Width, S + (Index - 1 + Count) * Width,
    (Len - Index + 1 - Count) * Width);
  Result := RtlSetStringLength(S, Len - Count, Width, CP_ACP);
end;

function RtlInsertString(S, Data: Pointer; Len, DataCodePage, Index, Width: SizeInt): Pointer;
var
  Parts: array[0..2] of TStringPart;
  Old, Start, CodePage: SizeInt;
begin
  if Len = 0 then
    Exit(S);
  if S = nil then
    Exit(RtlMakeString(Data, Len, Width, DataCodePage));
  Old := Header(S)^.Len;
  Start := Smaller(RtlSliceStart(Index), Old);
  CodePage := Header(S)^.CodePage;
  Parts[1].Data := Data;
  Parts[1].Len := Len;
  Parts[1].CodePage := DataCodePage;
  if not NeedsRecoding(DataCodePage, CodePage) and not PointsInto(S, @Parts[1], 1, Width) then
  begin
    Result := RtlSetStringLength(S, Old + Len, Width, CodePage);
    BlockMove(Result + (Start + Len) * Width, Result + Start * Width, (Old - Start) * Width);
    BlockMove(Result + Start * Width, Data, Len * Width);
    Exit;
  end;
  Parts[0].Data := S;
  Parts[0].Len := Start;
  Parts[0].CodePage := CodePage;
  Parts[2].Data := S + Start * Width;
  Parts[2].Len := Old - Start;
  Parts[2].CodePage := CodePage;
  Result := RtlConcat(@Parts[0], 3, Width, CodePage);
  DropString(S);
end;

procedure RtlDeleteShortString(S: PByte; Index, Count: SizeInt);
begin
  if (Index < 1) or (Index > S^) or (Count <= 0) then
    Exit;
  Count := Smaller(Count, S^ - Index + 1);
  BlockMove(S + Index, S + Index + Count, S^ - Index + 1 - Count);
  Dec(S^, Count);
end;

procedure RtlInsertShortString(S: PByte; Capacity: SizeInt; Data: Pointer; Len, Index: SizeInt);
var
  Joined: array[0..255] of Byte;
  Start: SizeInt;
begin
  Start := Smaller(RtlSliceStart(Index), S^);
  RtlSetShortString(@Joined[0], Capacity, S + 1, Start);
  RtlAppendShortString(@Joined[0], Capacity, Data, Len);
  RtlAppendShortString(@Joined[0], Capacity, S + 1 + Start, S^ - Start);
  BlockMove(S, @Joined[0], Joined[0] + 1);
end;

{ Picks the labels that a case statement compares its string with. The compiler hashes them the same way. }
generic function HashText<T>(constref First: T; Count: SizeInt): DWord; inline;
var
  I: SizeInt;
begin
  Result := 0;
  {$push}{$T+}
  for I := 0 to Count - 1 do
    Result := DWord((Result xor Ord((@First)[I])) * $9E3779B1);
  {$pop}
  Result := Result xor Result shr 15;
end;

function RtlHashText(const S: RawByteString; Mask: DWord): DWord;
begin
  Result := specialize HashText<Char>(PChar(S)^, Length(S)) and Mask;
end;

function RtlHashText(const S: ShortString; Mask: DWord): DWord;
begin
  Result := specialize HashText<Char>(S[1], Length(S)) and Mask;
end;

function RtlHashText(const S: UnicodeString; Mask: DWord): DWord;
begin
  Result := specialize HashText<WideChar>(PWideChar(S)^, Length(S)) and Mask;
end;
