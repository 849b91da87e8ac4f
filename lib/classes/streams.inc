{ TStream, and the streams on files. }

const
  CopyChunk = 32768;

procedure TStream.InvalidSeek;
begin
  raise EStreamError.CreateFmt(SStreamInvalidSeek, [ClassName]);
end;

procedure TStream.ReadNotImplemented;
begin
  raise EStreamError.CreateFmt(SStreamNoReading, [ClassName]);
end;

procedure TStream.WriteNotImplemented;
begin
  raise EStreamError.CreateFmt(SStreamNoWriting, [ClassName]);
end;

procedure TStream.Discard(const Count: Int64);
begin
  DiscardLarge(Count, CopyChunk);
end;

procedure TStream.DiscardLarge(Count: Int64; const MaxBufferSize: LongInt);
var
  Buffer: TBytes;
begin
  if Count > 0 then
    SetLength(Buffer, Least(Count, MaxBufferSize));
  while Count > 0 do
  begin
    ReadBuffer(Buffer[0], Least(Count, Length(Buffer)));
    Dec(Count, Length(Buffer));
  end;
end;

procedure TStream.FakeSeekForward(Offset: Int64; const Origin: TSeekOrigin; const Pos: Int64);
begin
  if Origin = soBeginning then
    Dec(Offset, Pos);
  if (Offset < 0) or (Origin = soEnd) then
    InvalidSeek;
  Discard(Offset);
end;

function TStream.GetPosition: Int64;
begin
  Result := Seek(0, soCurrent);
end;

procedure TStream.SetPosition(const Pos: Int64);
begin
  Seek(Pos, soBeginning);
end;

function TStream.GetSize: Int64;
var
  Saved: Int64;
begin
  Saved := Seek(0, soCurrent);
  Result := Seek(0, soEnd);
  Seek(Saved, soBeginning);
end;

procedure TStream.SetSize64(const NewSize: Int64);
begin
  SetSize(NewSize);
end;

{ A stream that cannot change its size ignores the request. }
procedure TStream.SetSize(NewSize: LongInt);
begin
end;

procedure TStream.SetSize(const NewSize: Int64);
begin
  if NewSize <> LongInt(NewSize) then
    raise ERangeError.Create(SRangeError);
  SetSize(LongInt(NewSize));
end;

function TStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  ReadNotImplemented;
  Result := 0;
end;

function TStream.Read(Buffer: TBytes; Offset, Count: LongInt): LongInt;
begin
  Result := Read(PByte(Buffer)[Offset], Count);
end;

function TStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  WriteNotImplemented;
  Result := 0;
end;

function TStream.Write(const Buffer: TBytes; Offset, Count: LongInt): LongInt;
begin
  Result := Write(PByte(Buffer)[Offset], Count);
end;

type
  TWideSeek = function(const Offset: Int64; Origin: TSeekOrigin): Int64 of object;

{ A descendant overrides either Seek, and the other one calls it. }
function TStream.Seek(Offset: LongInt; Origin: Word): LongInt;
var
  Own, Base: TWideSeek;
  BaseClass: TClass;
begin
  Own := @Self.Seek;
  BaseClass := TStream;
  Base := @TStream(@BaseClass).Seek;
  if TMethod(Own).Code = TMethod(Base).Code then
    raise EStreamError.CreateFmt(SSeekNotImplemented, [ClassName]);
  Result := Own(Offset, TSeekOrigin(Origin));
end;

function TStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  if Offset <> LongInt(Offset) then
    raise ERangeError.Create(SRangeError);
  Result := Seek(LongInt(Offset), Word(Ord(Origin)));
end;

procedure TStream.ReadBuffer(var Buffer; Count: LongInt);
var
  Done, Step: LongInt;
begin
  Done := 0;
  while Done < Count do
  begin
    Step := Read(PByte(@Buffer)[Done], Count - Done);
    if Step <= 0 then
      raise EReadError.Create(SReadError);
    Inc(Done, Step);
  end;
end;

procedure TStream.WriteBuffer(const Buffer; Count: LongInt);
var
  Done, Step: LongInt;
begin
  Done := 0;
  while Done < Count do
  begin
    Step := Write(PByte(@Buffer)[Done], Count - Done);
    if Step <= 0 then
      raise EWriteError.Create(SWriteError);
    Inc(Done, Step);
  end;
end;

function TStream.CopyFrom(Source: TStream; Count: Int64): Int64;
var
  Buffer: array[0..CopyChunk - 1] of Byte;
  Step: LongInt;
begin
  Result := 0;
  if Count = 0 then
    Source.Position := 0;
  while (Count = 0) or (Result < Count) do
  begin
    if Count = 0 then
      Step := Source.Read(Buffer, CopyChunk)
    else
      Step := Least(CopyChunk, Count - Result);
    if Step <= 0 then
      Break;
    if Count > 0 then
      Source.ReadBuffer(Buffer, Step);
    WriteBuffer(Buffer, Step);
    Inc(Result, Step);
  end;
end;

function TStream.ReadComponent(Instance: TComponent): TComponent;
var
  Reader: TReader;
begin
  Reader := TReader.Create(Self, 4096);
  try
    Result := Reader.ReadRootComponent(Instance);
  finally
    Reader.Free;
  end;
end;

function TStream.ReadComponentRes(Instance: TComponent): TComponent;
begin
  ReadResHeader;
  Result := ReadComponent(Instance);
end;

procedure TStream.WriteComponent(Instance: TComponent);
begin
  WriteDescendent(Instance, nil);
end;

procedure TStream.WriteComponentRes(const ResName: string; Instance: TComponent);
begin
  WriteDescendentRes(ResName, Instance, nil);
end;

procedure TStream.WriteDescendent(Instance, Ancestor: TComponent);
var
  Writer: TWriter;
begin
  Writer := TWriter.Create(Self, 4096);
  try
    Writer.WriteDescendent(Instance, Ancestor);
  finally
    Writer.Free;
  end;
end;

procedure TStream.WriteDescendentRes(const ResName: string; Instance, Ancestor: TComponent);
var
  Start: Integer;
begin
  WriteResourceHeader(ResName, Start);
  WriteDescendent(Instance, Ancestor);
  FixupResourceHeader(Start);
end;

const
  { A 16-bit resource starts with its type, here raw data, and then has a name, flags and a size. }
  ResourceType = #$FF#$0A#0;
  ResourceFlags = #$30#$10;

procedure TStream.WriteResourceHeader(const ResName: string; var FixupInfo: Integer);
begin
  WriteBytesOf(Self, ResourceType + ResName + #0 + ResourceFlags);
  WriteDWord(0);
  FixupInfo := Position;
end;

procedure TStream.FixupResourceHeader(FixupInfo: Integer);
var
  Finish: Int64;
begin
  Finish := Position;
  Position := FixupInfo - 4;
  WriteDWord(NtoLE(DWord(Finish - FixupInfo)));
  Position := Finish;
end;

procedure TStream.ReadResHeader;
begin
  try
    if ReadBytesOf(Self, Length(ResourceType)) = ResourceType then
    begin
      repeat
      until ReadByte = 0;
      if ReadBytesOf(Self, Length(ResourceFlags)) = ResourceFlags then
      begin
        ReadDWord;
        Exit;
      end;
    end;
  except
    on EReadError do
      ;
  end;
  raise EInvalidImage.Create(SInvalidImage);
end;

function TStream.ReadByte: Byte;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadWord: Word;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadDWord: Cardinal;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadQWord: QWord;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadAnsiString: string;
begin
  Result := ReadBytesOf(Self, LongInt(ReadDWord));
end;

procedure TStream.WriteByte(B: Byte);
begin
  WriteBuffer(B, SizeOf(B));
end;

procedure TStream.WriteWord(W: Word);
begin
  WriteBuffer(W, SizeOf(W));
end;

procedure TStream.WriteDWord(D: Cardinal);
begin
  WriteBuffer(D, SizeOf(D));
end;

procedure TStream.WriteQWord(Q: QWord);
begin
  WriteBuffer(Q, SizeOf(Q));
end;

procedure TStream.WriteAnsiString(const S: string);
begin
  WriteDWord(Length(S));
  WriteBytesOf(Self, S);
end;

constructor TOwnerStream.Create(ASource: TStream);
begin
  FSource := ASource;
end;

destructor TOwnerStream.Destroy;
begin
  if FOwner then
    FreeAndNil(FSource);
end;

constructor THandleStream.Create(AHandle: THandle);
begin
  FHandle := AHandle;
end;

procedure THandleStream.SetSize(NewSize: LongInt);
begin
  SetSize(Int64(NewSize));
end;

procedure THandleStream.SetSize(const NewSize: Int64);
begin
  if not FileTruncate(FHandle, NewSize) then
    raise EInOutError.Create(SStreamSetSize);
  Seek(NewSize, soBeginning);
end;

function THandleStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  Result := FileRead(FHandle, Buffer, Count);
  if Result < 0 then
    Result := 0;
end;

function THandleStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  Result := FileWrite(FHandle, Buffer, Count);
  if Result < 0 then
    Result := 0;
end;

function THandleStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  Result := FileSeek(FHandle, Offset, Ord(Origin));
end;

constructor TFileStream.Create(const AFileName: string; Mode: Word);
begin
  Create(AFileName, Mode, &666);
end;

constructor TFileStream.Create(const AFileName: string; Mode: Word; Rights: Cardinal);
begin
  FFileName := AFileName;
  if Mode and fmCreate <> 0 then
    FHandle := FileCreate(AFileName, Mode, Rights)
  else
    FHandle := FileOpen(AFileName, Mode);
  FOpen := FHandle >= 0;
  if FOpen then
    Exit;
  if Mode and fmCreate <> 0 then
    raise EFCreateError.CreateFmt(SFCreateErrorEx, [AFileName, SysErrorMessage(GetLastOSError)]);
  raise EFOpenError.CreateFmt(SFOpenErrorEx, [AFileName, SysErrorMessage(GetLastOSError)]);
end;

destructor TFileStream.Destroy;
begin
  if FOpen then
    FileClose(FHandle);
end;

type
  TStreamAction = procedure(Stream: TStream) of object;

const
  fmLoad = fmOpenRead or fmShareDenyWrite;

procedure WithFile(const FileName: string; Mode: Word; Action: TStreamAction);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, Mode);
  try
    Action(Stream);
  finally
    Stream.Free;
  end;
end;
