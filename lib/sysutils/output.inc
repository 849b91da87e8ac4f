{ The buffer in which text is composed. Short results cost one allocation, at the end. }

type
  TOutput = record
    Data: PChar;
    Len, Capacity: SizeInt;
    Spilled: AnsiString;
    Local: array[0..255] of Char;
    procedure Start; inline;
    procedure Grow(Needed: SizeInt);
    { Adds Count characters for the caller to fill, and returns the first. }
    function Extend(Count: SizeInt): PChar; inline;
    procedure Add(C: Char); inline;
    procedure AddChars(Source: PChar; Count: SizeInt);
    procedure AddString(const S: RawByteString); inline;
    procedure AddRepeated(C: Char; Count: SizeInt);
    { In decimal, with leading zeros up to MinDigits. }
    procedure AddNumber(Value: QWord; MinDigits: SizeInt);
    procedure AddHex(Value: QWord; MinDigits: SizeInt);
    procedure InsertSpaces(Position, Count: SizeInt);
    procedure Finish(var S: AnsiString); inline;
  end;

const
  HexDigits: array[0..15] of Char = '0123456789ABCDEF';

function Smaller(A, B: SizeInt): SizeInt; inline;
begin
  if A < B then
    Exit(A);
  Result := B;
end;

function Larger(A, B: SizeInt): SizeInt; inline;
begin
  if A > B then
    Exit(A);
  Result := B;
end;

procedure TOutput.Start;
begin
  Data := @Local[0];
  Len := 0;
  Capacity := SizeOf(Local);
end;

procedure TOutput.Grow(Needed: SizeInt);
begin
  Capacity := Larger(Needed, 2 * Capacity);
  SetLength(Spilled, Capacity);
  if Data = @Local[0] then
    Move(Local, Pointer(Spilled)^, Len);
  Data := Pointer(Spilled);
end;

function TOutput.Extend(Count: SizeInt): PChar;
begin
  if Len + Count > Capacity then
    Grow(Len + Count);
  Result := Data + Len;
  Inc(Len, Count);
end;

procedure TOutput.Add(C: Char);
begin
  Extend(1)^ := C;
end;

procedure TOutput.AddChars(Source: PChar; Count: SizeInt);
begin
  Move(Source^, Extend(Count)^, Count);
end;

procedure TOutput.AddString(const S: RawByteString);
begin
  AddChars(Pointer(S), Length(S));
end;

procedure TOutput.AddRepeated(C: Char; Count: SizeInt);
begin
  if Count > 0 then
    FillChar(Extend(Count)^, Count, C);
end;

procedure TOutput.AddNumber(Value: QWord; MinDigits: SizeInt);
var
  Buffer: array[0..23] of Char;
  First, Stop: PChar;
begin
  Stop := @Buffer[High(Buffer)];
  First := KernelFormatUnsigned(Value, Stop);
  AddRepeated('0', MinDigits - (Stop - First));
  AddChars(First, Stop - First);
end;

procedure TOutput.AddHex(Value: QWord; MinDigits: SizeInt);
var
  I, Count: SizeInt;
  Digits: PChar;
begin
  Count := Larger(BsrQWord(Value or 1) shr 2 + 1, MinDigits);
  Digits := Extend(Count);
  for I := Count - 1 downto 0 do
  begin
    Digits[I] := HexDigits[Value and 15];
    Value := Value shr 4;
  end;
end;

procedure TOutput.InsertSpaces(Position, Count: SizeInt);
begin
  Extend(Count);
  Move(Data[Position], Data[Position + Count], Len - Count - Position);
  FillChar(Data[Position], Count, ' ');
end;

procedure TOutput.Finish(var S: AnsiString);
begin
  SetString(S, Data, Len);
end;
