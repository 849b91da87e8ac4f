{ The unit Objects: collections, streams, and the bytes that they store. }
program TurboObjects;

uses
  SysUtils, Objects;

type
  PNumber = ^TNumber;
  TNumber = object(TObject)
    Value: LongInt;
    constructor Init(AValue: LongInt);
    constructor Load(var S: TStream);
    procedure Store(var S: TStream);
  end;

  TLoud = object(TCollection)
    procedure Error(Code, Info: Integer); virtual;
  end;

constructor TNumber.Init(AValue: LongInt); begin inherited Init; Value := AValue end;
constructor TNumber.Load(var S: TStream); begin S.Read(Value, 4); if Value < 0 then Fail end;
procedure TNumber.Store(var S: TStream); begin S.Write(Value, 4) end;
procedure TLoud.Error(Code, Info: Integer); begin Write('error', Code, Info, ' ') end;

const
  RNumber: TStreamRec = (ObjType: 1000; VmtLink: TypeOf(TNumber); Load: @TNumber.Load; Store: @TNumber.Store; Next: nil);

{ The bytes that are not zero, summed: the same in either byte order. }
procedure Digest(var S: TStream);
var
  I, Sum: LongInt;
  B: Byte;
begin
  S.Seek(0); Sum := 0;
  for I := 1 to S.GetSize do
  begin
    S.Read(B, 1); Inc(Sum, B * B);
    if ParamCount > 0 then Write(HexStr(B, 2), ' ');
  end;
  Write('[', S.GetSize, ' ', Sum, '] '); S.Seek(0);
end;

procedure Collections;
var
  Numbers: TLoud;
  Total, I: LongInt;
  procedure Add(Item: PNumber); begin if Item <> nil then Total := Total * 10 + Item^.Value end;
  function IsBig(Item: PNumber): Boolean; begin IsBig := Item^.Value > Total end;
begin
  Numbers.Init(2, 3);
  for I := 1 to 6 do Numbers.Insert(New(PNumber, Init(I)));
  Total := 3;
  Write(Numbers.Limit, PNumber(Numbers.FirstThat(@IsBig))^.Value, PNumber(Numbers.LastThat(@IsBig))^.Value, Numbers.IndexOf(Numbers.At(2)), ' ');
  Numbers.AtFree(0); Numbers.Free(Numbers.At(1)); Numbers.AtInsert(1, nil); Numbers.Insert(nil); Numbers.AtInsert(9, nil); Numbers.At(-1); Numbers.AtDelete(7);
  Write(Numbers.Count); Numbers.Pack; Numbers.SetLimit(0); Numbers.Delta := 0; Numbers.Insert(nil);
  Total := 0; Numbers.ForEach(@Add);
  WriteLn(Numbers.Count, Numbers.Limit, ' ', Total);
  Numbers.Done;
end;

procedure Storing(Compatible: Boolean);
var
  Memory: TMemoryStream;
  Words: PStringCollection;
  Texts: PStrCollection;
  Number: PNumber;
  Index: LongInt;
  Key: ShortString;
begin
  Memory.Init(0, 16); Memory.TPCompatible := Compatible;
  New(Words, Init(1, 1)); New(Texts, Init(2, 2));
  Words^.Duplicates := True;
  Words^.Insert(NewStr('pear')); Words^.Insert(NewStr('apple')); Words^.Insert(NewStr('pear')); Words^.Insert(NewStr('Zed'));
  Texts^.Insert(StrNew('b')); Texts^.Insert(StrNew('ab'));
  New(Number, Init(7));
  Memory.Put(Words); Memory.Put(nil); Memory.Put(Number); Memory.Put(Texts);
  Number^.Value := -1; Memory.Put(Number);
  StrDispose(PChar(Texts^.At(0))); StrDispose(PChar(Texts^.At(1))); Texts^.DeleteAll;
  Dispose(Words, Done); Number^.Free; Dispose(Texts, Done);
  Digest(Memory);
  Words := PStringCollection(Memory.Get); Key := 'pear';
  Write(PString(Words^.At(0))^, Words^.Search(@Key, Index), Index, Words^.IndexOf(Words^.At(3)), Words^.Duplicates, Memory.Get = nil);
  Number := PNumber(Memory.Get); Texts := PStrCollection(Memory.Get);
  Write(Number^.Value, PChar(Texts^.At(0)), Memory.Get = nil, Memory.Status, Words^.Is_Object(TypeOf(TCollection)), Number^.Is_Object(TypeOf(TCollection)));
  Memory.Read(Index, 4); Write(' ', Index, Memory.Status, Memory.GetPos, Memory.GetSize); Memory.Reset;
  Memory.Seek(20); Memory.Truncate; Write(' ', Memory.GetSize); Memory.Put(@Memory); Write(Memory.Status); Memory.Reset;
  Memory.Seek(99); Write(Memory.Status); Memory.Reset; Memory.Seek(1); Memory.Get;
  WriteLn(Memory.Status);
  Dispose(Words, Done); Number^.Free; Dispose(Texts, Done); Memory.Done;
end;

procedure Files(const Name: ShortString);
var
  Buffered: TBufStream;
  Plain: TDosStream;
  Memory: TMemoryStream;
  Line: ShortString;
  Back: PString;
begin
  Buffered.Init(Name, stCreate, 4); Line := 'several words';
  Buffered.WriteStr(@Line); Buffered.StrWrite('zero'); Buffered.Seek(1); Line := 'S'; Buffered.Write(Line[1], 1);
  Buffered.Seek(0); Back := Buffered.ReadStr; Write(Back^, Buffered.GetPos, Buffered.GetSize, ' '); DisposeStr(Back);
  Buffered.Done;
  Plain.Init(Name, stOpenRead); Memory.Init(100, 0); Memory.CopyFrom(Plain, Plain.GetSize); Digest(Memory);
  Plain.Read(Line, 1); Write(Plain.Status); Plain.Reset; Plain.Write(Line, 1); Write(Plain.Status, ' '); Plain.Reset;
  Plain.Close; Plain.Open(stOpen); Plain.Seek(3); Plain.Truncate; Write(Plain.GetSize, Plain.Status); Plain.Done; Memory.Done;
  DeleteFile(Name);
  Plain.Init(Name, stOpenRead); WriteLn(Plain.Status, Plain.ErrorInfo); Plain.Done;
end;

procedure Resources(const Name: ShortString);
var
  Store: TResourceFile;
  Number: TNumber;
  Found: PNumber;
  Old, Fresh: PStream;
begin
  Store.Init(New(PDosStream, Init(Name, stCreate)));
  Number.Init(5);
  Store.Put(@Number, 'five'); Store.Put(@Number, 'gone'); Store.Put(@Number, 'all'); Store.Delete('gone'); Store.Flush;
  Write(Store.Stream^.Status); Digest(Store.Stream^);
  Old := Store.SwitchTo(New(PDosStream, Init(Name + '2', stCreate)), True); Dispose(Old, Done);
  Store.Flush; Digest(Store.Stream^);
  Fresh := New(PMemoryStream, Init(0, 64)); Fresh^.CopyFrom(Store.Stream^, Store.Stream^.GetSize); Store.Done;
  Fresh^.Seek(0); Store.Init(Fresh);
  Found := PNumber(Store.Get('all'));
  WriteLn(Store.Count, Store.KeyAt(1), Store.Get('gone') = nil, Found^.Value);
  Found^.Free; Store.Done; DeleteFile(Name); DeleteFile(Name + '2');
end;

procedure StringLists;
var
  Memory: TMemoryStream;
  Maker: TStrListMaker;
  I: LongInt;
begin
  Memory.Init(0, 0); Maker.Init(200, 10);
  for I := 1 to 18 do Maker.Put(I, Chr(64 + I));
  Maker.Put(40, 'forty'); Maker.Put(50, 'fifty'); Maker.Store(Memory); Maker.Done;
  Digest(Memory); Memory.Done;
end;

var
  R, Other: TRect;
begin
  RegisterObjects; RegisterType(RNumber);
  Collections;
  Storing(False); Storing(True);
  Files(GetTempFileName('', 'pinion' + IntToStr(GetProcessID)));
  StringLists;
  Resources(GetTempFileName('', 'pinion' + IntToStr(GetProcessID)));
  R.Assign(0, 0, 4, 4); Other.Copy(R); Other.Move(2, 3); R.Intersect(Other); Write(R.A.X, R.A.Y, R.B.X, R.B.Y, R.Contains(R.A), R.Contains(R.B));
  R.Union(Other); Write(R.Equals(Other)); R.Grow(-2, 1); WriteLn(R.Empty, R.A.X, R.B.Y, LongMul(300, 300), LongDiv(90000, 7), NewStr('') = nil);
end.
