// What descendants and observers see of Classes' lists, collections, strings, streams, actions and threads.
program ClassHooks;
{$mode objfpc}{$H+}
uses cthreads, SysUtils, Types, Classes;

type
  TObserver = class(TObject, IFPObserver)
    procedure FPOObservedChanged(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
    procedure Told(Sender: TObject);
    procedure Visit(Item, Extra: Pointer);
    function Long(const S: string): Boolean;
    function Doubled(const S: string): string;
    function Joined(const A, B: string): string;
    procedure Each(const S: string);
    procedure Numbered(const S: string; const Index: Integer);
    procedure WithObject(const S: string; const Index: Integer; Item: TObject);
    procedure Call;
    procedure Reporting(Report: TThreadReportStatus);
    procedure Status(Sender: TThread; const Text: string);
    procedure Ended(Sender: TObject);
  end;
  TLoudList = class(TList)
    procedure Notify(Item: Pointer; Action: TListNotification); override;
  end;
  TEntry = class(TCollectionItem)
    procedure Assign(Source: TPersistent); override;
  end;
  TEntries = class(TCollection)
    procedure Update(Item: TCollectionItem); override;
    procedure Notify(Item: TCollectionItem; Action: TCollectionNotification); override;
  end;
  { Only what TStrings leaves abstract. }
  TPlainStrings = class(TStrings)
  public
    Lines: TStringArray;
    function Get(Index: Integer): string; override;
    function GetCount: Integer; override;
    procedure Clear; override;
    procedure Delete(Index: Integer); override;
    procedure Insert(Index: Integer; const S: string); override;
  end;
  TZeroes = class(TStream)
    Done: Int64;
    function Read(var Buffer; Count: LongInt): LongInt; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override;
  end;
  TPart = class(TComponent)
    procedure Notification(Other: TComponent; Operation: TOperation); override;
  end;
  TLenientProxy = class(TProxyStream)
    procedure Check(Code: Integer); override;
  end;
  TLink = class(TBasicActionLink);
  TOpenBits = class(TBits);
  TOpenPersistent = class(TInterfacedPersistent);
  TSleeper = class(TThread)
    procedure Execute; override;
  end;

var
  Watcher: TObserver; Ends, Calls: Integer;

procedure Failed; begin WriteLn(ExceptObject.ClassName, ': ', Exception(ExceptObject).Message) end;
function Item(Number: PtrInt): Pointer; begin Result := Pointer(Number) end;
procedure TObserver.FPOObservedChanged(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer); begin Write(Operation, ' ') end;
procedure TObserver.Told(Sender: TObject); begin Write('told ') end;
procedure TObserver.Visit(Item, Extra: Pointer); begin Write(PtrInt(Item), ',') end;
function TObserver.Long(const S: string): Boolean; begin Result := Length(S) > 1 end;
function TObserver.Doubled(const S: string): string; begin Result := S + S end;
function TObserver.Joined(const A, B: string): string; begin Result := A + '+' + B end;
procedure TObserver.Each(const S: string); begin Write(S) end;
procedure TObserver.Numbered(const S: string; const Index: Integer); begin Write(Index) end;
procedure TObserver.WithObject(const S: string; const Index: Integer; Item: TObject); begin Write(Ord(Item <> nil)) end;
procedure TObserver.Call; begin Inc(Calls) end;
procedure TObserver.Reporting(Report: TThreadReportStatus); begin Report('a'); Report('a'); Report('b') end;
procedure TObserver.Status(Sender: TThread; const Text: string); begin Write(Text, ' ') end;
procedure TObserver.Ended(Sender: TObject); begin Inc(Ends) end;
procedure TLoudList.Notify(Item: Pointer; Action: TListNotification); begin Write(Action, PtrInt(Item), ' '); inherited end;
procedure TEntry.Assign(Source: TPersistent); begin Write('assign', TEntry(Source).ID, ' ') end;
procedure TEntries.Update(Item: TCollectionItem); begin Write('update', Item <> nil, ' '); inherited end;
procedure TEntries.Notify(Item: TCollectionItem; Action: TCollectionNotification); begin Write(Action, Item.ID, ' '); inherited end;
function TPlainStrings.Get(Index: Integer): string; begin Result := Lines[Index] end;
function TPlainStrings.GetCount: Integer; begin Result := Length(Lines) end;
procedure TPlainStrings.Clear; begin Lines := nil end;
procedure TPlainStrings.Delete(Index: Integer); begin System.Delete(Lines, Index, 1) end;
procedure TPlainStrings.Insert(Index: Integer; const S: string); begin System.Insert(S, Lines, Index) end;
function TZeroes.Read(var Buffer; Count: LongInt): LongInt; begin FillChar(Buffer, Count, 0); Inc(Done, Count); Result := Count end;
function TZeroes.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; begin FakeSeekForward(Offset, Origin, Done); Result := Done end;
procedure TLenientProxy.Check(Code: Integer); begin System.Write(Code) end;
procedure TPart.Notification(Other: TComponent; Operation: TOperation); begin Write(Name, ':', Operation, Other.Name, ' '); inherited end;
procedure TSleeper.Execute;
begin
  Queue(@Watcher.Call); Synchronize(@Watcher.Call);
  while not CheckTerminated do Sleep(1);
  SetReturnValue(Ord(CurrentThread = Self));
end;
function Newest(A, B: TCollectionItem): Integer; begin Result := B.ID - A.ID end;
procedure Visit(Item, Extra: Pointer); begin Write(PtrInt(Item), ';') end;
procedure Work(Data: Pointer); begin PInteger(Data)^ := 5 end;
procedure WorkAloud(Data: Pointer; Report: TThreadReportStatus); begin Report('c') end;
procedure Status(Sender: TThread; Data: Pointer; const Text: string); begin Write(Text, ' ') end;
procedure Ended(Sender: TObject; Data: Pointer); begin Inc(Ends) end;
procedure Nothing; begin end;

procedure Lists;
var List, Other: TList; Plain: TFPList; Each: Pointer; Shared: TThreadList; Faces: TInterfaceList; A, B, Face: IInterface;
  Operation: TListAssignOp;
begin
  List := TLoudList.Create; Other := TList.Create; List.FPOAttachObserver(Watcher);
  List.Add(Item(1)); List.Add(nil); List.Insert(0, Item(2)); List[0] := Item(3); List.Exchange(0, 2); List.Move(0, 1); List.Pack;
  List.Extract(Item(9)); List.Extract(Item(1)); List.Count := 3; List.Count := 1; WriteLn;
  Other.Add(Item(6)); Other.Add(Item(4)); List.FPODetachObserver(Watcher);
  for Operation in TListAssignOp do begin List.Add(Item(5)); List.Assign(Other, Operation); Write(List.Count, '|') end;
  List.AddList(Other); List.Remove(Item(4)); WriteLn(PtrInt(List.First), PtrInt(List.Last), List.Expand.Capacity >= List.Count);
  for Each in List do Write(PtrInt(Each));
  try List.Capacity := -1 except Failed end;
  try List.Move(0, 9) except Failed end;
  try List.FPOAttachObserver(Other) except Failed end;
  List.FPOAttachObserver(Watcher); List.Free; Other.Free;
  Plain := TFPList.Create; Plain.Add(Item(1)); Plain.Add(nil); Plain.AddList(Plain); Plain.Extract(Item(1));
  Plain.ForEachCall(@Watcher.Visit, nil); Plain.ForEachCall(@Visit, nil); WriteLn(Plain.IndexOfItem(nil, TFPList.TDirection.FromEnd));
  Plain.Free;
  Shared := TThreadList.Create; Shared.Add(Item(1)); Shared.Add(Item(1)); Shared.Duplicates := dupError;
  try Shared.Add(Item(1)) except Failed end;
  Shared.Add(Item(2)); Shared.Remove(Item(1)); Write(Shared.LockList.Count); Shared.UnlockList; Shared.Clear; Shared.Free;
  Faces := TInterfaceList.Create; A := TInterfacedObject.Create; B := TInterfacedObject.Create;
  Faces.Add(A); Faces.Insert(0, B); Faces.Add(B); Faces.Exchange(0, 1); Faces[2] := A; Faces.Capacity := 9; Faces.Lock; Faces.Unlock;
  for Face in Faces do Write(Ord(Face = A));
  Write(Faces.First = Faces.Last, Faces.Remove(B), Faces.IndexOf(B), Faces.Expand.Capacity); Faces.Delete(0); Faces.Count := 3;
  try Faces[3] := nil except Failed end;
  Faces.Clear; Faces.Free;
end;

procedure Bits;
var A, B: TOpenBits;
  procedure Show; var I: Integer; begin for I := 0 to A.Size - 1 do Write(Ord(A[I])); Write(' ') end;
begin
  A := TOpenBits.Create(4); B := TOpenBits.Create(6); A[0] := True; A[1] := True; B[1] := True; B[5] := True;
  A.OrBits(B); Show; A.Clear(5); A.NotBits(B); Show; A.AndBits(B); Show; A.CopyBits(B); Write(A.Equals(B), A.GetFSize);
  A.FindFirstBit(True); A.SetIndex(4); Write(A.FindPrevBit); A.ClearAll; A.Size := 2; Show;
  try A.CheckBitIndex(40, False); A.CheckBitIndex(40, True) except Failed end;
  A.Free; B.Free;
end;

procedure Collections;
var Entries, Twin: TCollection; Entry: TCollectionItem; Recall: TRecall; Lines: TStringList; Plain: TOpenPersistent;
begin
  Entries := TEntries.Create(TEntry); Twin := TCollection.Create(TEntry); Entries.FPOAttachObserver(Watcher);
  Entries.Add; Entries.Add; Entries.Insert(0).DisplayName := 'x'; WriteLn;
  Entries.Exchange(0, 1); Entries.Move(0, 2); Entries.Sort(@Newest); Entries.Delete(1); WriteLn;
  Twin.Assign(Entries); Entries.Items[0] := Twin.Items[1]; Twin.Items[0].Collection := Entries;
  for Entry in Entries do Write(Entry.ID, Entry.DisplayName, Entry.GetNamePath, TEntry(Entry).UpdateCount, ' ');
  WriteLn(Entries.FindItemID(1) = nil, TEntries(Entries).GetAttrCount, TEntries(Entries).GetAttr(0), TEntries(Entries).GetItemAttr(0, 0));
  Entries.Clear; Entries.Add; Entries.Free; Twin.Free; WriteLn;
  Lines := TStringList.Create; Lines.Add('kept'); Recall := TRecall.Create(TStringList.Create, Lines); Lines.Clear; Recall.Free; Write(Lines[0], ' ');
  Plain := TOpenPersistent.Create; Write(Plain._AddRef, Plain._Release, Supports(Plain, IInterface), Plain.GetNamePath, ' ');
  try Lines.Assign(Plain) except Failed end;
  try Plain.Assign(nil) except Failed end;
  Lines.Free; Plain.Free;
end;

procedure Strings(List: TStrings);
var Name, Value: string; Text: PChar; Action: TMissingNameValueSeparatorAction; Stream: TStringStream;
  procedure Show(Made: TStrings); begin Write(Made.CommaText, ' '); Made.Free end;
begin
  List.SetText('a'#10'bb'); List.Add('%d', [3]); List.AddObject('%s', ['o'], Watcher); List.AddPair('k', 'v').AddPair('a', '', nil);
  List.AddStrings(['a', 'cc']); List.AddText('t'); List.AddCommaText('"x y",z'); List.AddDelimitedText('p q;r', ';', True); List.Append('e');
  List.InsertObject(1, 'i', nil); List.Move(0, 2); List.Exchange(0, 1); List[0] := 'pp'; List.Fill('f', 12, 13);
  WriteLn(List.CommaText, List.IndexOf('a', 3), List.LastIndexOf('a'), List.LastIndexOf('a', 3), List.IndexOfObject(Watcher), List.Pop, List.Shift);
  Show(List.Filter(@Watcher.Long)); Show(List.Map(@Watcher.Doubled)); Show(List.Reverse); Show(List.Slice(9));
  List.ForEach(@Watcher.Each); List.ForEach(@Watcher.Numbered); List.ForEach(@Watcher.WithObject);
  WriteLn(List.Reduce(@Watcher.Joined, '0'), Length(List.ToStringArray), List.ToStringArray(1, 2)[1], Length(List.ToObjectArray));
  List.SetStrings(['n=1', 'bare']);
  for Action in TMissingNameValueSeparatorAction do
  try
    List.MissingNameValueSeparatorAction := Action; List.GetNameValue(1, Name, Value); Write(Name, '/', Value, ' ');
  except Failed end;
  List.AlwaysQuote := True; List.QuoteChar := ''''; List.TextLineBreakStyle := tlbsCR; Text := List.GetText;
  WriteLn(List.DelimitedText, List.ExtractName('q=1'), List.ExtractName('q'), StrLen(Text), List.Equals(List), List.Equals(Watcher)); StrDispose(Text);
  Stream := TStringStream.Create(''); List.WriteBOM := True; List.SaveToStream(Stream, TEncoding.BigEndianUnicode); Stream.Position := 0;
  List.LoadFromStream(Stream); WriteLn(Stream.Size, List[1], List.Encoding.CodePage);
  Stream.Free; List.Free;
end;

procedure StringEvents;
var List: TStringList; Line: string; Place: SizeInt;
begin
  List := TStringList.Create; List.OnChange := @Watcher.Told; List.FPOAttachObserver(Watcher); List.OwnsObjects := True;
  List.AddObject('b', TObject.Create); List.Add('a'); Write('|'); List.Sort; Write('|'); List.CommaText := 'x,y'; Write('|');
  List.Objects[0] := TObject.Create; List.Delete(0); List.Capacity := 0; Write(List.Count); List.Free;
  Place := 1; Line := '';
  while TPlainStrings.GetNextLine('a'#13#10#10'b'#13, Line, Place) do Write('[', Line, ']', Place);
  List := TStringList.Create; List.LineBreak := '--'; Place := 1;
  while TPlainStrings(TStrings(List)).GetNextLinebreak('a----b', Line, Place) do Write('[', Line, ']', Place);
  WriteLn(ExtractStrings([','], [' '], ' a, "b,c" ,,d', List), List.CommaText);
  try List.Find('a', PInteger(@Place)^) except Failed end;
  List.Free;
end;

procedure Streams;
var Zeroes: TStream; Wide: TStringStream; Raw: TRawByteStringStream; Face, Target: IStream; Owner: TOwnerStream;
  Status: TStatStg; Got, Put: QWord; Bytes: TBytes; Digits: string;
begin
  Zeroes := TZeroes.Create; Zeroes.Position := 70000; Write(Zeroes.Seek(2, soFromCurrent), ' ');
  try Zeroes.Position := 0 except Failed end;
  try Zeroes.WriteByte(0) except Failed end;
  Owner := TOwnerStream.Create(Zeroes); Owner.SourceOwner := True;
  try Owner.Position := 1 except Failed end;
  try Owner.ReadByte except Failed end;
  Owner.Free;
  Wide := TStringStream.Create(UnicodeString('abc')); Write(Wide.Size, Wide.ReadString(2), string(Wide.ReadUnicodeString(2)));
  Wide.Position := 6; Wide.WriteString('de'); WriteLn(Wide.DataString, Length(Wide.UnicodeDataString), Wide.Encoding.CodePage, Wide.OwnsEncoding); Wide.Free;
  Raw := TRawByteStringStream.Create('0123456'); Bytes := TBytes.Create(65, 66, 67);
  Raw.Write(Bytes[1], 2); Raw.Read(Bytes[0], 2); Write(Raw.ReadString(9), Raw.DataString, Bytes[0], ' ');
  Wide := TStringStream.Create(''); Target := TStreamAdapter.Create(Wide); Face := TStreamAdapter.Create(Raw, soOwned);
  Write(Face.Seek(1, STREAM_SEEK_SET, Got), Face.SetSize(5), Face.CopyTo(Target, 3, Got, Put), Got, Put, Wide.DataString,
    Face.Stat(Status, STATFLAG_NONAME), Status.cbSize, Face.Commit(0), ' ', Face.LockRegion(0, 1, 0), ' ', Face.UnlockRegion(0, 1, 0), ' ');
  Zeroes := TLenientProxy.Create(Face); Zeroes.Position := 0; Zeroes.WriteByte(33); Write(Zeroes.ReadByte, Zeroes.Size, ' '); Zeroes.Free;
  WriteLn(Face.Clone(Target), ' ', Face.Revert, ' ', Face.Commit(0)); Wide.Free;
  Digits := '....'; UniqueString(Digits); BinToHex('z'#200, PChar(Digits), 2); Write(Digits, HexToBin('4a4B?', PChar(Digits), 4), Digits);
  WriteLn(LineStart(PChar(Digits), @Digits[3])^, InvalidPoint(Point(-1, -1)), PointsEqual(SmallPoint(1, 2), SmallPoint(1, 2)), Bounds(1, 2, 3, 4).Right);
end;

procedure Components;
var Top, A, B: TPart; Action: TBasicAction; Link: TLink; Count: Integer;
begin
  Top := TPart.Create(nil); Top.Name := 'Top'; A := TPart.Create(Top); A.Name := 'A'; B := TPart.Create(nil); B.Name := 'B';
  A.ReferenceInterface(B, opInsert); Write(csFreeNotification in B.ComponentState, ' ');
  Top.InsertComponent(B); B.ComponentIndex := -4; Top.SetDesigning(True); A.Updating; A.SetSubComponent(True); Top.SetAncestor(True);
  WriteLn(A.ComponentIndex, csUpdating in A.ComponentState, csAncestor in A.ComponentState, csSubComponent in A.ComponentStyle, A.GetNamePath, A.HasParent, A.GetTypeInfoCount(Count));
  try A.ComObject._AddRef except Failed end;
  Top.RemoveComponent(B); WriteLn; B.Free; WriteLn;
  Action := TBasicAction.Create(nil); Link := TLink.Create(nil); Link.Action := Action; Link.OnChange := @Watcher.Told;
  Write(Link.Execute(A), Link.Update); Action.OnExecute := @Watcher.Told; Action.OnUpdate := @Watcher.Told; Link.Change;
  Write(Link.Execute, Link.Update, Link.IsOnExecuteLinked, A.ExecuteAction(Action), A.UpdateAction(Action));
  Action.Free; WriteLn(Link.Action = nil); Link.Free; Top.Free; WriteLn;
end;

procedure Files;
var List: TStringList; Name: string; Handle: THandle; Stream: TStream; Part: TPart; Times: TThread.TSystemTimes; Ids: Integer;
begin
  List := TStringList.Create; List.Capacity := 7; List.Text := 'k=v'; Name := GetTempDir + 'pinion-hooks-' + IntToStr(GetProcessID);
  List.SaveToFile(Name, TEncoding.Unicode); List.LoadFromFile(Name, TEncoding.Unicode); List.Add('abc'); List.SaveToFile(Name, True);
  List.LoadFromFile(Name, True); List.SaveToFile(Name); List.LoadFromFile(Name);
  Write(List.Values['K'], List.ValueFromIndex[0], List.SkipLastLineBreak, List.Capacity >= 2, TPlainStrings(TStrings(List)).CompareStrings('a', 'A'), ' ');
  List.FPOAttachObserver(Watcher); List.FPODetachObserver(Watcher); List.Free;
  Handle := FileOpen(Name, fmOpenRead); Stream := THandleStream.Create(Handle); Write(Stream.Size, ' ', BEtoN(Stream.ReadQWord), ' ');
  Stream.Free; FileClose(Handle); DeleteFile(Name);
  Stream := TBytesStream.Create([1, 2]); Part := TPart.Create(nil); Part.SetInline(True); Part.SetDesignInstance(True); Part.Updated;
  Stream.Seek(0, soEnd); Stream.WriteComponent(Part); Part.FreeOnRelease; TThread.GetSystemTimes(Times);
  WriteLn(Stream.Size, ' ', TBytesStream(Stream).Bytes[6], Part.GetParentComponent = nil, Part.GetTypeInfo(0, 0, Ids) = E_NOTIMPL, TThread.GetTickCount64 > 0);
  Stream.Free; Part.Free;
end;

procedure Threads;
var Thread: TThread; Value: Integer;
  procedure Await(Count: Integer); begin while Ends < Count do CheckSynchronize(10) end;
begin
  Thread := TSleeper.Create(True); Thread.OnTerminate := @Watcher.Ended; Write(Thread.Suspended, Thread.Priority, ' '); Thread.Suspended := False;
  while Calls < 2 do CheckSynchronize(10);
  Thread.Terminate; WriteLn(Thread.WaitFor, Thread.Finished, Ends); Thread.Free;
  Thread := TThread.CreateAnonymousThread(@Nothing); Thread.OnTerminate := @Watcher.Ended; Thread.Start; Await(2);
  TThread.ExecuteInThread(@Watcher.Reporting, @Watcher.Status, @Watcher.Ended); Await(3);
  TThread.ExecuteInThread(@Work, @Value, @Ended); Await(4);
  TThread.ExecuteInThread(@WorkAloud, @Status, nil, @Ended); Await(5);
  TThread.Queue(nil, @Watcher.Call); TThread.ForceQueue(nil, @Watcher.Call); TThread.RemoveQueuedEvents(@Watcher.Call);
  TThread.NameThreadForDebugging(UnicodeString('main')); TThread.SpinWait(1); TThread.Yield;
  WriteLn(Value, Calls, CheckSynchronize, TThread.CurrentThread.ExternalThread, TThread.ProcessorCount > 0);
  try TThread.SetReturnValue(1) except Failed end;
  Thread := TSleeper.Create(False);
  try Thread.Suspend except Failed end;
  Thread.Terminate; Thread.WaitFor; Thread.Free; WriteLn;
end;

begin
  Watcher := TObserver.Create;
  Lists; Bits; Collections; Strings(TStringList.Create); Strings(TPlainStrings.Create); StringEvents; Streams; Components;
  Files; Threads;
  Watcher.Free;
end.
