{ TBits. }

procedure BitsError(const Msg: string; Bit: LongInt);
begin
  raise EBitsError.CreateFmt(Msg, [Bit]);
end;

constructor TBits.Create(TheSize: LongInt);
begin
  FFindIndex := -1;
  Grow(TheSize);
end;

function TBits.GetFSize: LongInt;
begin
  Result := Length(FWords);
end;

procedure TBits.SetSize(Value: LongInt);
begin
  if Value < 0 then
    BitsError(SErrInvalidBitIndex, Value);
  SetLength(FWords, (Int64(Value) + MASK) shr BITSHIFT);
  FSize := Value;
  if Value and MASK <> 0 then
    FWords[High(FWords)] := FWords[High(FWords)] and (Cardinal(1) shl (Value and MASK) - 1);
end;

procedure TBits.Grow(NBit: LongInt);
begin
  if NBit > FSize then
    SetSize(NBit);
end;

procedure TBits.CheckBitIndex(Bit: LongInt; CurrentSize: Boolean);
begin
  if (Bit < 0) or CurrentSize and (Bit >= FSize) then
    BitsError(SErrInvalidBitIndex, Bit);
  if Bit >= MaxBitFlags then
    BitsError(SErrIndexTooLarge, Bit);
end;

procedure TBits.SetBit(Bit: LongInt; Value: Boolean);
var
  Target: PCardinal;
begin
  CheckBitIndex(Bit, False);
  Grow(Bit + 1);
  Target := @FWords[Bit shr BITSHIFT];
  Target^ := Target^ and not (Cardinal(1) shl (Bit and MASK)) or (Cardinal(Ord(Value)) shl (Bit and
    MASK));
end;

procedure TBits.SetOn(Bit: LongInt);
begin
  SetBit(Bit, True);
end;

procedure TBits.Clear(Bit: LongInt);
begin
  SetBit(Bit, False);
end;

function TBits.Get(Bit: LongInt): Boolean;
begin
  if Cardinal(Bit) >= Cardinal(FSize) then
    BitsError(SErrInvalidBitIndex, Bit);
  Result := Odd(FWords[Bit shr BITSHIFT] shr (Bit and MASK));
end;

function TBits.WordAt(Index: LongInt): Cardinal;
begin
  if Index < Length(FWords) then
    Result := FWords[Index]
  else
    Result := 0;
end;

procedure TBits.ClearAll;
begin
  FillDWord(Pointer(FWords)^, Length(FWords), 0);
end;

procedure TBits.CopyBits(BitSet: TBits);
begin
  FWords := Copy(BitSet.FWords);
  FSize := BitSet.FSize;
end;

procedure TBits.AndBits(BitSet: TBits);
var
  I: LongInt;
begin
  for I := 0 to High(FWords) do
    FWords[I] := FWords[I] and BitSet.WordAt(I);
end;

procedure TBits.OrBits(BitSet: TBits);
var
  I: LongInt;
begin
  Grow(BitSet.FSize);
  for I := 0 to High(FWords) do
    FWords[I] := FWords[I] or BitSet.WordAt(I);
end;

procedure TBits.XorBits(BitSet: TBits);
var
  I: LongInt;
begin
  Grow(BitSet.FSize);
  for I := 0 to High(FWords) do
    FWords[I] := FWords[I] xor BitSet.WordAt(I);
end;

procedure TBits.NotBits(BitSet: TBits);
var
  I: LongInt;
begin
  for I := 0 to High(FWords) do
    FWords[I] := FWords[I] xor BitSet.WordAt(I);
  SetSize(FSize);
end;

function TBits.Equals(Obj: TObject): Boolean;
begin
  if Obj is TBits then
    Result := Equals(TBits(Obj))
  else
    Result := inherited Equals(Obj);
end;

function TBits.Equals(BitSet: TBits): Boolean;
var
  I: LongInt;
begin
  for I := 0 to High(FWords) do
    if FWords[I] <> BitSet.WordAt(I) then
      Exit(False);
  for I := Length(FWords) to High(BitSet.FWords) do
    if BitSet.FWords[I] <> 0 then
      Exit(False);
  Result := True;
end;

function TBits.Search(Start, Step: LongInt; State: Boolean): LongInt;
var
  Barren: Cardinal;
begin
  Barren := Cardinal(Ord(State) - 1);
  while Cardinal(Start) < Cardinal(FSize) do
    if FWords[Start shr BITSHIFT] = Barren then
      Start := Start and not MASK + Ord(Step > 0) * MASK + Step
    else if Get(Start) = State then
      Exit(Start)
    else
      Inc(Start, Step);
  Result := -1;
end;

function TBits.ResumeSearch(Step: LongInt): LongInt;
begin
  if FFindIndex >= 0 then
    FFindIndex := Search(FFindIndex + Step, Step, FFindState);
  Result := FFindIndex;
end;

procedure TBits.SetIndex(Index: LongInt);
begin
  FFindIndex := Index;
end;

function TBits.FindFirstBit(State: Boolean): LongInt;
begin
  FFindState := State;
  FFindIndex := Search(0, 1, State);
  Result := FFindIndex;
end;

function TBits.FindNextBit: LongInt;
begin
  Result := ResumeSearch(1);
end;

function TBits.FindPrevBit: LongInt;
begin
  Result := ResumeSearch(-1);
end;

function TBits.OpenBit: LongInt;
begin
  Result := Search(0, 1, False);
  if Result < 0 then
    Result := FSize;
end;
