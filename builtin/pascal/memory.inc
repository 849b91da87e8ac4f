{ Copying, filling, comparing and searching blocks of memory. }

procedure Move(const Source; var Dest; Count: SizeInt);
begin
  if Count > 0 then
    BlockMove(@Dest, @Source, Count);
end;

procedure FillChar(var X; Count: SizeInt; Value: Byte);
begin
  if Count > 0 then
    BlockFill(@X, Value, Count);
end;

procedure FillChar(var X; Count: SizeInt; Value: Char);
begin
  FillChar(X, Count, Byte(Value));
end;

procedure FillChar(var X; Count: SizeInt; Value: Boolean);
begin
  FillChar(X, Count, Byte(Value));
end;

procedure FillByte(var X; Count: SizeInt; Value: Byte);
begin
  FillChar(X, Count, Value);
end;

{ Repeats the eight bytes of Pattern over Size bytes. }
procedure FillPattern(Dest: PByte; Size: SizeInt; Pattern: QWord);
var
  Done, Step: SizeInt;
begin
  if Size < 8 then
  begin
    Move(Pattern, Dest^, Size);
    Exit;
  end;
  Done := 0;
  while (Done + 8 <= Size) and (Done < 256) do
  begin
    PQWord(Dest + Done)^ := Pattern;
    Inc(Done, 8);
  end;
  Step := Done;
  while Done < Size do
  begin
    if Step > Size - Done then
      Step := Size - Done;
    BlockMove(Dest + Done, Dest, Step);
    Inc(Done, Step);
    if Done <= 8192 then
      Step := Done;
  end;
end;

procedure FillWord(var X; Count: SizeInt; Value: Word);
begin
  FillPattern(@X, Count * 2, QWord(Value) * QWord($0001000100010001));
end;

procedure FillDWord(var X; Count: SizeInt; Value: DWord);
begin
  FillPattern(@X, Count * 4, QWord(Value) * QWord($0000000100000001));
end;

procedure FillQWord(var X; Count: SizeInt; Value: QWord);
begin
  FillPattern(@X, Count * 8, Value);
end;

{ A negative length means that the search has no bound. }
function Bounded(Len: SizeInt): SizeInt; inline;
begin
  if Len < 0 then
    Result := High(SizeInt) shr 4
  else
    Result := Len;
end;

function IndexByte(const Buf; Len: SizeInt; B: Byte): SizeInt;
begin
  Result := KernelIndexByte(@Buf, Bounded(Len), B);
end;

function IndexChar(const Buf; Len: SizeInt; B: Char): SizeInt;
begin
  Result := IndexByte(Buf, Len, Byte(B));
end;

function IndexWord(const Buf; Len: SizeInt; B: Word): SizeInt;
const
  Ones = QWord($0001000100010001);
var
  Skipped: SizeInt = 0;
  Differences: QWord;
begin
  { Four at a time, while none of them matches. }
  while Skipped + 4 <= Len do
  begin
    Differences := PQWord(PWord(@Buf) + Skipped)^ xor (B * Ones);
    if (Differences - Ones) and not Differences and (Ones shl 15) <> 0 then
      Break;
    Inc(Skipped, 4);
  end;
  for Result := Skipped to Bounded(Len) - 1 do
    if PWord(@Buf)[Result] = B then
      Exit;
  Result := -1;
end;

function IndexDWord(const Buf; Len: SizeInt; B: DWord): SizeInt;
begin
  for Result := 0 to Bounded(Len) - 1 do
    if PDWord(@Buf)[Result] = B then
      Exit;
  Result := -1;
end;

function IndexQWord(const Buf; Len: SizeInt; B: QWord): SizeInt;
begin
  for Result := 0 to Bounded(Len) - 1 do
    if PQWord(@Buf)[Result] = B then
      Exit;
  Result := -1;
end;

{ The number of characters before the first #0, or Limit if none comes sooner. }
function RtlTerminatedLength(P: Pointer; Limit, Width: SizeInt): SizeInt;
begin
  if P = nil then
    Exit(0);
  if Width = 1 then
    Result := IndexByte(P^, Limit, 0)
  else
    Result := IndexWord(P^, Limit, 0);
  if Result < 0 then
    Result := Limit;
end;

function StrLen(P: PChar): SizeInt;
begin
  Result := RtlTerminatedLength(P, -1, 1);
end;

function IndexChar0(const Buf; Len: SizeInt; B: Char): SizeInt;
begin
  Result := IndexChar(Buf, RtlTerminatedLength(@Buf, Len, 1), B);
end;

procedure MoveChar0(const Buf1; var Buf2; Len: SizeInt);
begin
  Move(Buf1, Buf2, RtlTerminatedLength(@Buf1, Len, 1));
end;

function FirstDifference(Left, Right: PByte): SizeInt; noinline;
var
  I: SizeInt;
begin
  I := 0;
  while Left[I] = Right[I] do
    Inc(I);
  Result := Left[I] - Right[I];
end;

function CompareByte(const Buf1, Buf2; Len: SizeInt): SizeInt;
begin
  if Len >= 0 then
    Result := KernelCompare(@Buf1, @Buf2, Len)
  else
    Result := FirstDifference(@Buf1, @Buf2);
end;

function CompareChar(const Buf1, Buf2; Len: SizeInt): SizeInt;
begin
  Result := CompareByte(Buf1, Buf2, Len);
end;

function CompareChar0(const Buf1, Buf2; Len: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  Result := 0;
  for I := 0 to Len - 1 do
  begin
    Result := PByte(@Buf1)[I] - PByte(@Buf2)[I];
    if (Result <> 0) or (PByte(@Buf1)[I] = 0) then
      Exit;
  end;
end;

function CompareWord(const Buf1, Buf2; Len: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  for I := 0 to Bounded(Len) - 1 do
    if PWord(@Buf1)[I] <> PWord(@Buf2)[I] then
      Exit(2 * Ord(PWord(@Buf1)[I] > PWord(@Buf2)[I]) - 1);
  Result := 0;
end;

function CompareDWord(const Buf1, Buf2; Len: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  for I := 0 to Bounded(Len) - 1 do
    if PDWord(@Buf1)[I] <> PDWord(@Buf2)[I] then
      Exit(2 * Ord(PDWord(@Buf1)[I] > PDWord(@Buf2)[I]) - 1);
  Result := 0;
end;

function Align(Addr, Alignment: PtrUInt): PtrUInt;
begin
  Result := Addr + (Alignment - 1);
  Dec(Result, Result mod Alignment);
end;

function Align(Addr: Pointer; Alignment: PtrUInt): Pointer;
begin
  Result := Pointer(Align(PtrUInt(Addr), Alignment));
end;

{ Memory is one segment. }

function CSeg: Word;
begin
  Result := 0;
end;

function DSeg: Word;
begin
  Result := 0;
end;

function SSeg: Word;
begin
  Result := 0;
end;

function Ptr(Selector, Offset: PtrInt): FarPointer;
begin
  Result := FarPointer(Selector shl 4 + Offset);
end;

procedure Prefetch(const Mem);
begin
  PrefetchAddress(@Mem);
end;

function Smaller(A, B: SizeInt): SizeInt; inline;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

{ The parts of bitpacked records and arrays. Bits count from the lowest of the first byte. }

function RtlLoadBits(Start: PByte; First, Width: SizeInt): QWord; inline;
var
  Done: SizeInt;
begin
  Inc(Start, First shr 3);
  Result := Start^ shr (First and 7);
  Done := 8 - First and 7;
  while Done < Width do
  begin
    Inc(Start);
    Result := Result or QWord(Start^) shl Done;
    Inc(Done, 8);
  end;
  Result := Result and (High(QWord) shr (64 - Width));
end;

procedure RtlStoreBits(Start: PByte; First, Width: SizeInt; Value: QWord); inline;
var
  Piece: SizeInt;
  Mask: Byte;
begin
  Inc(Start, First shr 3);
  First := First and 7;
  repeat
    Piece := Smaller(Width, 8 - First);
    Mask := (1 shl Piece - 1) shl First;
    Start^ := Start^ and not Mask or Byte(Value shl First) and Mask;
    Value := Value shr Piece;
    Dec(Width, Piece);
    Inc(Start);
    First := 0;
  until Width = 0;
end;

{ Adds the bits First..Last that lie within a set of Size bytes. }
procedure RtlIncludeRange(Members: PByte; Size, First, Last: SizeInt);
var
  Bit: SizeInt;
begin
  if First < 0 then
    First := 0;
  for Bit := First to Smaller(Last, Size * 8 - 1) do
    Members[Bit shr 3] := Members[Bit shr 3] or 1 shl (Bit and 7);
end;
