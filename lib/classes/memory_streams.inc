{ The streams that keep their bytes in memory. }

{ Most transfers are of one number. }
procedure MoveTransfer(const Source; var Dest; Count: LongInt); inline;
begin
  if Count = 4 then
    DWord(Dest) := DWord(Source)
  else if Count = 1 then
    Byte(Dest) := Byte(Source)
  else if Count = 8 then
    QWord(Dest) := QWord(Source)
  else
    Move(Source, Dest, Count);
end;

function TCustomMemoryStream.GetSize: Int64;
begin
  Result := FSize;
end;

function TCustomMemoryStream.GetPosition: Int64;
begin
  Result := FPosition;
end;

procedure TCustomMemoryStream.SetPointer(Ptr: Pointer; ASize: PtrInt);
begin
  FMemory := Ptr;
  FSize := ASize;
end;

function TCustomMemoryStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  if (FPosition < 0) or (FPosition >= FSize) or (Count <= 0) then
    Exit(0);
  Result := Least(Count, FSize - FPosition);
  Inc(FPosition, Result);
  MoveTransfer(PByte(FMemory)[FPosition - Result], Buffer, Result);
end;

function TCustomMemoryStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  case Origin of
    soBeginning: FPosition := Offset;
    soCurrent: Inc(FPosition, Offset);
    soEnd: FPosition := FSize + Offset;
  end;
  Result := FPosition;
end;

procedure TCustomMemoryStream.SaveToStream(Stream: TStream);
begin
  WriteBlock(Stream, FMemory, FSize);
end;

procedure TCustomMemoryStream.SaveToFile(const FileName: string);
begin
  WithFile(FileName, fmCreate, @SaveToStream);
end;

function TMemoryStream.RoundedCapacity(Wanted: PtrInt): PtrInt;
begin
  if Wanted <= 0 then
    Exit(0);
  if (Wanted > FCapacity) and (Wanted < 2 * FCapacity) then
    Wanted := 2 * FCapacity;
  Result := (Wanted + 255) and not 255;
end;

function TMemoryStream.Realloc(var NewCapacity: PtrInt): Pointer;
begin
  NewCapacity := RoundedCapacity(NewCapacity);
  Result := FMemory;
  if NewCapacity <> FCapacity then
    ReallocMem(Result, NewCapacity);
  if (Result = nil) and (NewCapacity > 0) then
    raise EStreamError.Create(SMemoryStreamError);
end;

procedure TMemoryStream.SetCapacity(NewCapacity: PtrInt);
begin
  FMemory := Realloc(NewCapacity);
  FCapacity := NewCapacity;
  FSize := Least(FSize, FCapacity);
end;

destructor TMemoryStream.Destroy;
begin
  Clear;
end;

procedure TMemoryStream.Clear;
begin
  FSize := 0;
  FPosition := 0;
  SetCapacity(0);
end;

procedure TMemoryStream.LoadFromStream(Stream: TStream);
var
  Done, Step: PtrInt;
begin
  Stream.Position := 0;
  SetSize(Stream.Size);
  Done := 0;
  while Done < FSize do
  begin
    Step := Least(FSize - Done, LargestTransfer);
    Stream.ReadBuffer(PByte(FMemory)[Done], Step);
    Inc(Done, Step);
  end;
end;

procedure TMemoryStream.LoadFromFile(const FileName: string);
begin
  WithFile(FileName, fmLoad, @LoadFromStream);
end;

procedure TMemoryStream.SetSize(const NewSize: Int64);
begin
  if (NewSize > FCapacity) or (NewSize < FCapacity div 4) then
    SetCapacity(NewSize);
  FSize := NewSize;
  FPosition := Least(FPosition, FSize);
end;

{ Makes room up to Finish, and clears the gap that a seek past the end has left. }
procedure TMemoryStream.PrepareWrite(Finish: PtrInt); noinline;
begin
  if Finish > FCapacity then
    SetCapacity(Finish);
  if FPosition > FSize then
    FillChar(PByte(FMemory)[FSize], FPosition - FSize, 0);
end;

function TMemoryStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  if (Count <= 0) or (FPosition < 0) then
    Exit(0);
  if (FPosition + Count > FCapacity) and (FPosition + Count > FSize) or (FPosition > FSize) then
    PrepareWrite(FPosition + Count);
  Inc(FPosition, Count);
  if FPosition > FSize then
    FSize := FPosition;
  MoveTransfer(Buffer, PByte(FMemory)[FPosition - Count], Count);
  Result := Count;
end;

constructor TBytesStream.Create(const ABytes: TBytes);
begin
  FBytes := ABytes;
  SetPointer(Pointer(FBytes), Length(FBytes));
  FCapacity := FSize;
end;

function TBytesStream.Realloc(var NewCapacity: PtrInt): Pointer;
begin
  NewCapacity := RoundedCapacity(NewCapacity);
  SetLength(FBytes, NewCapacity);
  Result := Pointer(FBytes);
end;

procedure TStringStream.UseEncoding(AEncoding: TEncoding; Owned: Boolean);
begin
  FEncoding := AEncoding;
  FOwnsEncoding := Owned and (AEncoding <> nil) and not TEncoding.IsStandardEncoding(AEncoding);
end;

function TStringStream.GetEncoding: TEncoding;
begin
  Result := FEncoding;
  if Result = nil then
    Result := TEncoding.Default;
end;

constructor TStringStream.Create;
begin
end;

constructor TStringStream.Create(const ABytes: TBytes);
begin
  inherited Create(ABytes);
end;

constructor TStringStream.Create(const AString: string);
begin
  CreateRaw(AString);
end;

constructor TStringStream.CreateRaw(const AString: RawByteString);
begin
  WriteBytesOf(Self, AString);
  FPosition := 0;
end;

constructor TStringStream.Create(const AString: string; AEncoding: TEncoding;
  AOwnsEncoding: Boolean);
begin
  UseEncoding(AEncoding, AOwnsEncoding);
  WriteAnsiString(AString);
  FPosition := 0;
end;

constructor TStringStream.Create(const AString: string; ACodePage: Integer);
begin
  Create(AString, TEncoding.GetEncoding(ACodePage));
end;

constructor TStringStream.Create(const AString: UnicodeString);
begin
  Create(AString, TEncoding.Unicode);
end;

constructor TStringStream.Create(const AString: UnicodeString; AEncoding: TEncoding;
  AOwnsEncoding: Boolean);
begin
  UseEncoding(AEncoding, AOwnsEncoding);
  WriteUnicodeString(AString);
  FPosition := 0;
end;

constructor TStringStream.Create(const AString: UnicodeString; ACodePage: Integer);
begin
  Create(AString, TEncoding.GetEncoding(ACodePage));
end;

destructor TStringStream.Destroy;
begin
  if FOwnsEncoding then
    FEncoding.Free;
  inherited;
end;

function TStringStream.TextAt(Start, Count: PtrInt): string;
begin
  if (FEncoding = nil) or (Count = 0) then
    SetString(Result, PChar(FMemory) + Start, Count)
  else
    Result := FEncoding.GetAnsiString(FBytes, Start, Count);
end;

{ Moves on by up to Count bytes, and returns how many there were. }
function TStringStream.Advance(Count: PtrInt): PtrInt;
begin
  Result := Least(Count, FSize - FPosition);
  if (Result < 0) or (FPosition < 0) then
    Result := 0;
  Inc(FPosition, Result);
end;

function TStringStream.GetDataString: string;
begin
  Result := TextAt(0, FSize);
end;

function TStringStream.GetUnicodeDataString: UnicodeString;
begin
  if FSize = 0 then
    Result := ''
  else
    Result := Encoding.GetString(FBytes, 0, FSize);
end;

function TStringStream.ReadUnicodeString(Count: LongInt): UnicodeString;
begin
  Count := Advance(Count);
  if Count = 0 then
    Result := ''
  else
    Result := Encoding.GetString(FBytes, FPosition - Count, Count);
end;

procedure TStringStream.WriteUnicodeString(const AString: UnicodeString);
begin
  WriteByteArray(Self, Encoding.GetBytes(AString));
end;

function TStringStream.ReadAnsiString(Count: LongInt): AnsiString;
begin
  Count := Advance(Count);
  Result := TextAt(FPosition - Count, Count);
end;

procedure TStringStream.WriteAnsiString(const AString: AnsiString);
begin
  if FEncoding = nil then
    WriteBytesOf(Self, AString)
  else
    WriteByteArray(Self, FEncoding.GetAnsiBytes(AString));
end;

function TStringStream.ReadString(Count: LongInt): string;
begin
  Result := ReadAnsiString(Count);
end;

procedure TStringStream.WriteString(const AString: string);
begin
  WriteAnsiString(AString);
end;

constructor TRawByteStringStream.Create(const AData: RawByteString);
begin
  WriteString(AData);
  FPosition := 0;
end;

function TRawByteStringStream.DataString: RawByteString;
begin
  SetString(Result, PChar(FMemory), FSize);
end;

function TRawByteStringStream.ReadString(Count: LongInt): RawByteString;
begin
  Result := ReadBytesOf(Self, Least(Count, FSize - FPosition));
end;

procedure TRawByteStringStream.WriteString(const AString: RawByteString);
begin
  WriteBytesOf(Self, AString);
end;
