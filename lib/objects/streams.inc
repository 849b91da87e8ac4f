{ Streams. After an error, each does nothing and reads zeros until Reset. }

constructor TStream.Init;
begin
  inherited Init;
  TPCompatible := DefaultTPCompatible;
end;

{ A count or a type's number, in the width that TPCompatible asks for. }
function ReadNumber(var S: TStream): Sw_Integer;
var
  Short: Word;
begin
  if S.TPCompatible then
  begin
    S.Read(Short, SizeOf(Short));
    Exit(Short);
  end;
  S.Read(Result, SizeOf(Result));
end;

procedure WriteNumber(var S: TStream; Number: Sw_Integer);
var
  Short: Word;
begin
  Short := Word(Number);
  if S.TPCompatible then
    S.Write(Short, SizeOf(Short))
  else
    S.Write(Number, SizeOf(Number));
end;

function TStream.Get: PObject;
var
  ObjType: Sw_Word;
  Found: PStreamRec;
begin
  Result := nil;
  ObjType := ReadNumber(Self);
  if ObjType = 0 then
    Exit;
  Found := Registration(ObjType, nil);
  if Found = nil then
    Error(stGetError, ObjType)
  else
    Result := CallPointerConstructor(Found^.Load, nil, Found^.VmtLink, @Self);
end;

procedure TStream.Put(P: PObject);
var
  Found: PStreamRec;
begin
  if P = nil then
  begin
    WriteNumber(Self, 0);
    Exit;
  end;
  Found := Registration(0, TypeOf(P^));
  if Found = nil then
    Error(stPutError, 0)
  else
  begin
    WriteNumber(Self, Found^.ObjType);
    CallPointerMethod(Found^.Store, P, @Self);
  end;
end;

function TStream.StrRead: PChar;
var
  Len: Word;
begin
  Read(Len, SizeOf(Len));
  if Len = 0 then
    Exit(nil);
  Result := AllocMem(Len + 1);
  Read(Result^, Len);
end;

procedure TStream.StrWrite(P: PChar);
var
  Len: Word;
begin
  Len := 0;
  if P <> nil then
    Len := Word(StrLen(P));
  Write(Len, SizeOf(Len));
  Write(P^, Len);
end;

function ReadShortString(var S: TStream): string;
begin
  S.Read(Result[0], 1);
  S.Read(Result[1], Length(Result));
end;

function TStream.ReadStr: PString;
begin
  Result := NewStr(ReadShortString(Self));
end;

procedure TStream.WriteStr(P: PString);
const
  Nothing: string[1] = '';
begin
  if P = nil then
    P := @Nothing;
  Write(P^, Length(P^) + 1);
end;

function TStream.GetPos: LongInt;
begin
  if Status <> stOk then
    Exit(-1);
  Result := Position;
end;

function TStream.GetSize: LongInt;
begin
  if Status <> stOk then
    Exit(-1);
  Result := StreamSize;
end;

procedure TStream.Open(OpenMode: Word);
begin
end;

procedure TStream.Close;
begin
end;

procedure TStream.Flush;
begin
end;

procedure TStream.Reset;
begin
  Status := stOk;
  ErrorInfo := 0;
end;

procedure TStream.Truncate;
begin
  Abstract;
end;

procedure TStream.Read(var Buf; Count: LongInt);
begin
  Abstract;
end;

procedure TStream.Write(var Buf; Count: LongInt);
begin
  Abstract;
end;

procedure TStream.Seek(Pos: LongInt);
begin
  if Status <> stOk then
    Exit;
  if Pos > StreamSize then
    Error(stSeekError, Pos)
  else
    Position := Larger(Pos, 0);
end;

procedure TStream.Error(Code, Info: Integer);
type
  TListener = procedure(var S: TStream);
begin
  Status := Code;
  ErrorInfo := Info;
  if StreamError <> nil then
    TListener(StreamError)(Self);
end;

procedure TStream.CopyFrom(var S: TStream; Count: LongInt);
var
  Piece: array[0..4095] of Byte;
begin
  while Count > 0 do
  begin
    S.Read(Piece, Smaller(Count, SizeOf(Piece)));
    Write(Piece, Smaller(Count, SizeOf(Piece)));
    Dec(Count, SizeOf(Piece));
  end;
end;

{ Whether Count more bytes are there. If not, Buf gets zeros. }
function CanRead(var S: TStream; var Buf; Count: LongInt): Boolean;
begin
  if (S.Status = stOk) and (Count > S.StreamSize - S.Position) then
    S.Error(stReadError, 0);
  Result := S.Status = stOk;
  if not Result then
    FillChar(Buf, Count, 0);
end;

procedure NoteWritten(var S: TStream; Count: LongInt);
begin
  Inc(S.Position, Count);
  S.StreamSize := Larger(S.StreamSize, S.Position);
end;

{ Files }

procedure OpenFile(var S: TDosStream; Mode: Word; Failure: Integer);
var
  Flags: LongInt;
begin
  Flags := Mode and 3;
  if Mode = stCreate then
    Flags := OpenReadWrite or OpenCreate or OpenTruncate;
  S.Handle := Checked(KernelOpen(S.FName, Flags, &666));
  S.Position := 0;
  if S.Handle = InvalidHandle then
    S.Error(Failure, LastError)
  else
    S.StreamSize := KernelSeek(S.Handle, 0, 2);
end;

{ Reads or writes at a place in the file. }
procedure Transfer(var S: TDosStream; Call: PtrInt; var Buf; Count, Offset: LongInt);
const
  Failures: array[Boolean] of Integer = (stWriteError, stReadError);
var
  Done: PtrInt;
begin
  Done := SystemCall(Call, S.Handle, PtrInt(@Buf), Count, Offset);
  if Done <> Count then
    S.Error(Failures[Call = CallReadAt], Larger(-Done, 0));
end;

constructor TDosStream.Init(FileName: FNameStr; Mode: Word);
begin
  inherited Init;
  Move(FileName[1], FName, Length(FileName));
  OpenFile(Self, Mode, stInitError);
end;

destructor TDosStream.Done;
begin
  Close;
  inherited Done;
end;

procedure TDosStream.Open(OpenMode: Word);
const
  AlreadyOpen = 104;
begin
  if Status <> stOk then
    Exit;
  if Handle = InvalidHandle then
    OpenFile(Self, OpenMode, stOpenError)
  else
    Error(stOpenError, AlreadyOpen);
end;

procedure TDosStream.Close;
begin
  Flush;
  if Handle <> InvalidHandle then
    KernelClose(Handle);
  Handle := InvalidHandle;
  Position := 0;
end;

procedure TDosStream.Truncate;
begin
  Flush;
  if Status <> stOk then
    Exit;
  if Checked(KernelTruncate(Handle, Position)) < 0 then
    Error(stError, LastError)
  else
    StreamSize := Position;
end;

procedure TDosStream.Seek(Pos: LongInt);
begin
  if Status = stOk then
    Position := Larger(Pos, 0);
end;

procedure TDosStream.Read(var Buf; Count: LongInt);
begin
  if not CanRead(Self, Buf, Count) then
    Exit;
  Transfer(Self, CallReadAt, Buf, Count, Position);
  Inc(Position, Count);
end;

procedure TDosStream.Write(var Buf; Count: LongInt);
begin
  if Status = stOk then
    Transfer(Self, CallWriteAt, Buf, Count, Position);
  if Status = stOk then
    NoteWritten(Self, Count);
end;

{ Buffered files. The buffer holds BufEnd bytes, and Position is at the one that BufPtr names. }

const
  LastRead = 0;
  LastWritten = 1;

constructor TBufStream.Init(FileName: FNameStr; Mode, Size: Word);
begin
  inherited Init(FileName, Mode);
  BufSize := Size;
  Buffer := GetMem(Size);
  if Size = 0 then
    Error(stInitError, 0);
end;

destructor TBufStream.Done;
begin
  inherited Done;
  FreeMem(Buffer);
end;

procedure TBufStream.Flush;
begin
  if (LastMode = LastWritten) and (BufEnd > 0) and (Status = stOk) then
    Transfer(Self, CallWriteAt, Buffer^, BufEnd, Position - BufPtr);
  BufPtr := 0;
  BufEnd := 0;
end;

procedure TBufStream.Seek(Pos: LongInt);
begin
  if Pos <> Position then
    Flush;
  inherited Seek(Pos);
end;

procedure TBufStream.Read(var Buf; Count: LongInt);
var
  Copied, Step: LongInt;
begin
  if LastMode <> LastRead then
    Flush;
  LastMode := LastRead;
  Copied := 0;
  while (Copied < Count) and CanRead(Self, PByte(@Buf)[Copied], Count - Copied) do
  begin
    if BufPtr = BufEnd then
    begin
      BufPtr := 0;
      BufEnd := Smaller(BufSize, StreamSize - Position);
      Transfer(Self, CallReadAt, Buffer^, BufEnd, Position);
    end;
    Step := Smaller(Count - Copied, BufEnd - BufPtr);
    Move(Buffer^[BufPtr], PByte(@Buf)[Copied], Step);
    Inc(BufPtr, Step);
    Inc(Position, Step);
    Inc(Copied, Step);
  end;
end;

procedure TBufStream.Write(var Buf; Count: LongInt);
begin
  if (LastMode <> LastWritten) or (Count > BufSize - BufEnd) then
    Flush;
  LastMode := LastWritten;
  if (Status <> stOk) or (Count > BufSize) then
    inherited Write(Buf, Count)
  else
  begin
    Move(Buf, Buffer^[BufEnd], Count);
    Inc(BufEnd, Count);
    BufPtr := BufEnd;
    NoteWritten(Self, Count);
  end;
end;

{ Memory, in blocks }

procedure FitBlocks(var S: TMemoryStream; Size: LongInt);
var
  Needed, I: LongInt;
begin
  Needed := (Int64(Size) + S.BlkSize - 1) div S.BlkSize;
  for I := Needed to S.BlkCount - 1 do
    FreeMem(S.BlkList^[I]);
  ReAllocMem(S.BlkList, Needed * SizeOf(Pointer));
  for I := S.BlkCount to Needed - 1 do
    S.BlkList^[I] := GetMem(S.BlkSize);
  S.BlkCount := Needed;
  S.MemSize := Needed * S.BlkSize;
end;

procedure CopyBlocks(var S: TMemoryStream; Outside: PByte; Count: LongInt; Inwards: Boolean);
var
  Inside: PByte;
  Step: LongInt;
begin
  while Count > 0 do
  begin
    Inside := S.BlkList^[S.Position div S.BlkSize] + S.Position mod S.BlkSize;
    Step := Smaller(Count, S.BlkSize - S.Position mod S.BlkSize);
    if Inwards then
      Move(Outside^, Inside^, Step)
    else
      Move(Inside^, Outside^, Step);
    Inc(Outside, Step);
    Dec(Count, Step);
    NoteWritten(S, Step);
  end;
end;

constructor TMemoryStream.Init(ALimit: LongInt; ABlockSize: Word);
const
  UsualBlockSize = 8192;
begin
  inherited Init;
  BlkSize := ABlockSize;
  if BlkSize = 0 then
    BlkSize := UsualBlockSize;
  FitBlocks(Self, Larger(ALimit, 1));
end;

destructor TMemoryStream.Done;
begin
  FitBlocks(Self, 0);
  inherited Done;
end;

procedure TMemoryStream.Truncate;
begin
  if Status <> stOk then
    Exit;
  FitBlocks(Self, Larger(Position, 1));
  StreamSize := Position;
end;

procedure TMemoryStream.Read(var Buf; Count: LongInt);
begin
  if CanRead(Self, Buf, Count) then
    CopyBlocks(Self, @Buf, Count, False);
end;

procedure TMemoryStream.Write(var Buf; Count: LongInt);
begin
  if Status <> stOk then
    Exit;
  if Position + Count > MemSize then
    FitBlocks(Self, Position + Count);
  CopyBlocks(Self, @Buf, Count, True);
end;
