{ Resource files and string lists.

  A resource file is a header, the objects, their index and a trailer. The trailer gives the size
  of the whole, so that it can be found at the end of another file. }

type
  TResourceTag = array[0..3] of Char;
  TResourceHeader = record
    Tag: TResourceTag;
    { Of what follows this field. }
    Size, IndexPos: LongInt;
  end;
  TResourceTrailer = record
    Tag: TResourceTag;
    Size: LongInt;
  end;

  PResourceItem = ^TResourceItem;
  TResourceItem = record
    Position, Size: LongInt;
    Key: string;
  end;

const
  HeaderTag: TResourceTag = 'FBPR';
  TrailerTag: TResourceTag = 'FBBL';
  IndexGrowth = 8;

function TResourceCollection.KeyOf(Item: Pointer): Pointer;
begin
  Result := @PResourceItem(Item)^.Key;
end;

function TResourceCollection.GetItem(var S: TStream): Pointer;
begin
  New(PResourceItem(Result));
  S.Read(Result^, 2 * SizeOf(LongInt));
  PResourceItem(Result)^.Key := ReadShortString(S);
end;

procedure TResourceCollection.PutItem(var S: TStream; Item: Pointer);
begin
  S.Write(Item^, 2 * SizeOf(LongInt));
  S.WriteStr(KeyOf(Item));
end;

procedure TResourceCollection.FreeItem(Item: Pointer);
begin
  FreeMem(Item);
end;

{ Reads a header or a trailer, if there is one at Position. }
function FindTagged(var S: TStream; Position: LongInt; const Tag: TResourceTag; out Found;
  Size: LongInt): Boolean;
begin
  if (Position < 0) or (Position + Size > S.GetSize) then
    Exit(False);
  S.Seek(Position);
  S.Read(Found, Size);
  Result := TResourceTag((@Found)^) = Tag;
end;

constructor TResourceFile.Init(AStream: PStream);
var
  Header: TResourceHeader;
  Trailer: TResourceTrailer;
begin
  inherited Init;
  Stream := AStream;
  BasePos := Stream^.GetPos;
  if not FindTagged(Stream^, BasePos, HeaderTag, Header, SizeOf(Header)) and
    FindTagged(Stream^, Stream^.GetSize - SizeOf(Trailer), TrailerTag, Trailer,
      SizeOf(Trailer)) then
    BasePos := Stream^.GetSize - Trailer.Size;
  if FindTagged(Stream^, BasePos, HeaderTag, Header, SizeOf(Header)) then
  begin
    IndexPos := Header.IndexPos;
    Stream^.Seek(BasePos + IndexPos);
    Index.Load(Stream^);
    Exit;
  end;
  BasePos := Stream^.GetSize;
  IndexPos := SizeOf(Header);
  Index.Init(0, IndexGrowth);
end;

destructor TResourceFile.Done;
begin
  Flush;
  Index.Done;
  Dispose(Stream, Done);
end;

function TResourceFile.Count: Sw_Integer;
begin
  Result := Index.Count;
end;

function TResourceFile.KeyAt(I: Sw_Integer): string;
begin
  Result := PResourceItem(Index.At(I))^.Key;
end;

function TResourceFile.Get(Key: string): PObject;
var
  I: Sw_Integer;
begin
  if not Index.Search(@Key, I) then
    Exit(nil);
  Stream^.Seek(BasePos + PResourceItem(Index.At(I))^.Position);
  Result := Stream^.Get;
end;

procedure TResourceFile.Put(Item: PObject; Key: string);
var
  Entry: PResourceItem;
begin
  Delete(Key);
  Stream^.Seek(BasePos + IndexPos);
  Stream^.Put(Item);
  New(Entry);
  Entry^.Key := Key;
  Entry^.Position := IndexPos;
  IndexPos := Stream^.GetPos - BasePos;
  Entry^.Size := IndexPos - Entry^.Position;
  Index.Insert(Entry);
  Modified := True;
end;

procedure TResourceFile.Delete(Key: string);
var
  I: Sw_Integer;
begin
  if not Index.Search(@Key, I) then
    Exit;
  Index.AtFree(I);
  Modified := True;
end;

procedure TResourceFile.Flush;
var
  Header: TResourceHeader;
  Trailer: TResourceTrailer;
begin
  if not Modified then
    Exit;
  Stream^.Seek(BasePos + IndexPos);
  Index.Store(Stream^);
  Header.Tag := HeaderTag;
  Header.Size := Stream^.GetPos - BasePos;
  Header.IndexPos := IndexPos;
  Trailer.Tag := TrailerTag;
  Trailer.Size := Header.Size + SizeOf(Trailer);
  Stream^.Write(Trailer, SizeOf(Trailer));
  Stream^.Seek(BasePos);
  Stream^.Write(Header, SizeOf(Header));
  Stream^.Flush;
  Modified := False;
end;

function TResourceFile.SwitchTo(AStream: PStream; Pack: Boolean): PStream;
var
  NewBase, I: LongInt;
begin
  NewBase := AStream^.GetPos;
  if Pack then
  begin
    AStream^.Seek(NewBase + SizeOf(TResourceHeader));
    for I := 0 to Index.Count - 1 do
      with PResourceItem(Index.At(I))^ do
      begin
        Stream^.Seek(BasePos + Position);
        Position := AStream^.GetPos - NewBase;
        AStream^.CopyFrom(Stream^, Size);
      end;
    IndexPos := AStream^.GetPos - NewBase;
  end
  else
  begin
    Stream^.Seek(BasePos);
    AStream^.CopyFrom(Stream^, IndexPos);
  end;
  Result := Stream;
  Stream := AStream;
  BasePos := NewBase;
  Modified := True;
end;

{ A string list is its strings, then an index of the runs of consecutive keys among them. }

constructor TStringList.Load(var S: TStream);
var
  Size: Word;
begin
  Stream := @S;
  S.Read(Size, SizeOf(Size));
  BasePos := S.GetPos;
  S.Seek(BasePos + Size);
  S.Read(Size, SizeOf(Size));
  IndexSize := Size;
  Index := GetMem(Size * SizeOf(TStrIndexRec));
  S.Read(Index^, Size * SizeOf(TStrIndexRec));
end;

destructor TStringList.Done;
begin
  FreeMem(Index);
end;

function TStringList.Get(Key: Sw_Word): string;
var
  Run, I: Sw_Integer;
begin
  Result := '';
  for Run := 0 to IndexSize - 1 do
    if Sw_Word(Key - Index^[Run].Key) < Index^[Run].Count then
    begin
      Stream^.Seek(BasePos + Index^[Run].Offset);
      for I := 0 to Key - Index^[Run].Key do
        Result := ReadShortString(Stream^);
      Exit;
    end;
end;

{ The sizes are only hints: the list grows as it must. }
constructor TStrListMaker.Init(AStrSize, AIndexSize: Sw_Word);
begin
  inherited Init;
end;

destructor TStrListMaker.Done;
begin
  Strings := '';
  Runs := nil;
end;

procedure TStrListMaker.Put(Key: Sw_Word; S: string);
const
  LongestRun = 16;
begin
  if (Runs = nil) or (Runs[High(Runs)].Count = LongestRun) or
    (Key <> Runs[High(Runs)].Key + Runs[High(Runs)].Count) then
  begin
    SetLength(Runs, Length(Runs) + 1);
    Runs[High(Runs)].Key := Key;
    Runs[High(Runs)].Offset := Length(Strings);
  end;
  Inc(Runs[High(Runs)].Count);
  Strings := Strings + S[0] + S;
end;

procedure TStrListMaker.Store(var S: TStream);
var
  Size: Word;
begin
  Size := Length(Strings);
  S.Write(Size, SizeOf(Size));
  S.Write(Pointer(Strings)^, Size);
  Size := Length(Runs);
  S.Write(Size, SizeOf(Size));
  S.Write(Pointer(Runs)^, Size * SizeOf(TStrIndexRec));
end;
