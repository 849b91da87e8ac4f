{ Locks for readers and writers. }

constructor TSimpleRWSync.Create;
begin
  InitCriticalSection(FSection);
end;

destructor TSimpleRWSync.Destroy;
begin
  DoneCriticalSection(FSection);
end;

procedure TSimpleRWSync.BeginRead;
begin
  EnterCriticalSection(FSection);
end;

procedure TSimpleRWSync.EndRead;
begin
  LeaveCriticalSection(FSection);
end;

function TSimpleRWSync.BeginWrite: Boolean;
begin
  BeginRead;
  Result := True;
end;

procedure TSimpleRWSync.EndWrite;
begin
  EndRead;
end;

constructor TMultiReadExclusiveWriteSynchronizer.Create;
begin
  InitCriticalSection(FGate);
  InitCriticalSection(FReadersLock);
  FReaderLeft := RTLEventCreate;
end;

destructor TMultiReadExclusiveWriteSynchronizer.Destroy;
begin
  RTLEventDestroy(FReaderLeft);
  DoneCriticalSection(FReadersLock);
  DoneCriticalSection(FGate);
end;

{ Changes how often this thread holds the lock for reading, and returns the earlier count. }
function TMultiReadExclusiveWriteSynchronizer.CountReads(Change: Integer): Integer;
var
  I: SizeInt = 0;
begin
  EnterCriticalSection(FReadersLock);
  while (I < Length(FReaders)) and (FReaders[I].Thread <> GetCurrentThreadId) do
    Inc(I);
  if I = Length(FReaders) then
    SetLength(FReaders, I + 1);
  Result := FReaders[I].Depth;
  FReaders[I].Thread := GetCurrentThreadId;
  FReaders[I].Depth := Result + Change;
  if Result + Change <= 0 then
    Delete(FReaders, I, 1);
  LeaveCriticalSection(FReadersLock);
  if (Result > 0) and (Result + Change = 0) then
    RTLEventSetEvent(FReaderLeft);
end;

function TMultiReadExclusiveWriteSynchronizer.HasReaders: Boolean;
begin
  EnterCriticalSection(FReadersLock);
  Result := FReaders <> nil;
  LeaveCriticalSection(FReadersLock);
end;

procedure TMultiReadExclusiveWriteSynchronizer.BeginRead;
begin
  if CountReads(0) > 0 then
    CountReads(1)
  else
  begin
    EnterCriticalSection(FGate);
    CountReads(1);
    LeaveCriticalSection(FGate);
  end;
end;

procedure TMultiReadExclusiveWriteSynchronizer.EndRead;
begin
  if CountReads(-1) = 0 then
    raise TMREWException.Create('EndRead called before BeginRead');
end;

function TMultiReadExclusiveWriteSynchronizer.BeginWrite: Boolean;
var
  Reads: Integer;
  Seen: Cardinal;
begin
  Seen := FWrites;
  Reads := CountReads(0);
  CountReads(-Reads);
  EnterCriticalSection(FGate);
  while HasReaders do
    RTLEventWaitFor(FReaderLeft);
  CountReads(Reads);
  Result := FWrites = Seen;
  Inc(FWrites);
  Inc(FWriteDepth);
  FWriter := GetCurrentThreadId;
end;

procedure TMultiReadExclusiveWriteSynchronizer.EndWrite;
begin
  if FWriter <> GetCurrentThreadId then
    raise TMREWException.Create('EndWrite called before BeginWrite');
  Dec(FWriteDepth);
  if FWriteDepth = 0 then
    FWriter := 0;
  LeaveCriticalSection(FGate);
end;
