{ A TStream on an IStream, and the other way round. }

constructor TProxyStream.Create(const Stream: IStream);
begin
  FStream := Stream;
end;

function TProxyStream.GetIStream: IStream;
begin
  Result := FStream;
end;

procedure TProxyStream.Check(Err: Integer);
begin
  if Err < 0 then
    raise EInOutError.CreateFmt('Error %x in the underlying stream', [Err]);
end;

function TProxyStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  Check(FStream.Read(@Buffer, Count, @Result));
end;

function TProxyStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  Check(FStream.Write(@Buffer, Count, @Result));
end;

function TProxyStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  Check(FStream.Seek(Offset, Ord(Origin), LargeUInt(Result)));
end;

constructor TStreamAdapter.Create(Stream: TStream; Ownership: TStreamOwnership);
begin
  FStream := Stream;
  FOwnership := Ownership;
end;

destructor TStreamAdapter.Destroy;
begin
  if FOwnership = soOwned then
    FreeAndNil(FStream);
  inherited;
end;

function TStreamAdapter.Read(Buffer: Pointer; Count: DWord; CountRead: PDWord): HRESULT; stdcall;
begin
  if FReverted then
    Exit(STG_E_REVERTED);
  if Buffer = nil then
    Exit(STG_E_INVALIDPOINTER);
  Count := FStream.Read(Buffer^, Least(Count, MaxInt));
  if CountRead <> nil then
    CountRead^ := Count;
  Result := S_OK;
end;

function TStreamAdapter.Write(Buffer: Pointer; Count: DWord; CountWritten: PDWord): HRESULT;
  stdcall;
begin
  if FReverted then
    Exit(STG_E_REVERTED);
  if Buffer = nil then
    Exit(STG_E_INVALIDPOINTER);
  Count := FStream.Write(Buffer^, Least(Count, MaxInt));
  if CountWritten <> nil then
    CountWritten^ := Count;
  Result := S_OK;
end;

function TStreamAdapter.Seek(Offset: LargeInt; Origin: DWord; out Position: LargeUInt): HRESULT;
  stdcall;
begin
  if FReverted then
    Exit(STG_E_REVERTED);
  if Origin > STREAM_SEEK_END then
    Exit(E_INVALIDARG);
  Position := FStream.Seek(Offset, TSeekOrigin(Origin));
  Result := S_OK;
end;

function TStreamAdapter.SetSize(NewSize: LargeUInt): HRESULT; stdcall;
begin
  if FReverted then
    Exit(STG_E_REVERTED);
  FStream.Size := NewSize;
  Result := S_OK;
end;

function TStreamAdapter.CopyTo(Target: IStream; Count: LargeUInt;
  out CountRead, CountWritten: LargeUInt): HRESULT; stdcall;
var
  Buffer: array[0..CopyChunk - 1] of Byte;
  Step, Written: DWord;
begin
  if FReverted then
    Exit(STG_E_REVERTED);
  CountRead := 0;
  CountWritten := 0;
  repeat
    if Count - CountRead < CopyChunk then
      Step := Count - CountRead
    else
      Step := CopyChunk;
    Step := FStream.Read(Buffer, Step);
    Written := 0;
    Result := Target.Write(@Buffer, Step, @Written);
    Inc(CountRead, Step);
    Inc(CountWritten, Written);
  until (Step = 0) or (Result <> S_OK);
end;

function TStreamAdapter.Commit(Flags: DWord): HRESULT; stdcall;
begin
  if FReverted then
    Result := STG_E_REVERTED
  else
    Result := S_OK;
end;

function TStreamAdapter.Revert: HRESULT; stdcall;
begin
  FReverted := True;
  Result := S_OK;
end;

function TStreamAdapter.LockRegion(Offset, Count: LargeUInt; LockType: DWord): HRESULT; stdcall;
begin
  Result := STG_E_INVALIDFUNCTION;
end;

function TStreamAdapter.UnlockRegion(Offset, Count: LargeUInt; LockType: DWord): HRESULT; stdcall;
begin
  Result := STG_E_INVALIDFUNCTION;
end;

function TStreamAdapter.Stat(out Status: TStatStg; Flags: DWord): HRESULT; stdcall;
begin
  if FReverted then
    Exit(STG_E_REVERTED);
  if Flags > STATFLAG_NOOPEN then
    Exit(STG_E_INVALIDFLAG);
  Status := Default(TStatStg);
  Status.dwType := STGTY_STREAM;
  Status.cbSize := FStream.Size;
  Status.grfLocksSupported := LOCK_WRITE;
  Result := S_OK;
end;

function TStreamAdapter.Clone(out Copy: IStream): HRESULT; stdcall;
begin
  Copy := nil;
  Result := STG_E_UNIMPLEMENTEDFUNCTION;
end;
