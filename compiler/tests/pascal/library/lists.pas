// Classes' lists, bits, string lists and streams, with seeded random input for the sorts.
program Lists;
{$mode objfpc}{$H+}
uses SysUtils, Classes;

var
  Seed: Int64 = 7;

function Next(Limit: Integer): Integer;
begin
  Seed := (Seed * 1103515245 + 12345) and $7FFFFFFF;
  Result := (Seed shr 8) mod Limit;
end;

function RandomText(const Alphabet: string; Longest: Integer): string;
var I: Integer;
begin
  Result := '';
  for I := 1 to Next(Longest + 1) do Result := Result + Alphabet[1 + Next(Length(Alphabet))];
end;

function Digest(const S: string): Integer;
var C: Char;
begin
  Result := 0;
  for C in S do Result := (Int64(Result) * 31 + Ord(C)) mod 1000003;
end;

function ByTens(A, B: Pointer): Integer;
begin
  Result := Integer(PtrUInt(A) div 10) - Integer(PtrUInt(B) div 10);
end;

function ByLength(List: TStringList; A, B: Integer): Integer;
begin
  Result := Length(List[A]) - Length(List[B]);
  if Result = 0 then Result := CompareStr(List[A], List[B]);
end;

function Shown(List: TFPList): string;
var Item: Pointer;
begin
  Result := '';
  for Item in List do Result := Result + IntToStr(PtrInt(Item)) + ' ';
end;

procedure PointerLists;
var A, B, C: TFPList; I, Size: Integer; Operation: TListAssignOp;
begin
  A := TFPList.Create; B := TFPList.Create; C := TFPList.Create;
  for Size in [0, 1, 2, 3, 17, 255] do
  begin
    A.Clear;
    for I := 1 to Size do A.Add(Pointer(PtrInt(Next(200))));
    A.Sort(@ByTens);
    Write(Digest(Shown(A)), ' ');
  end;
  WriteLn;
  A.Clear;
  for I := 1 to 5 do begin A.Add(Pointer(PtrInt(I))); B.Add(Pointer(PtrInt(I + 3))) end;
  for Operation in TListAssignOp do
  begin
    C.Assign(A); C.Assign(B, Operation);
    WriteLn(Operation, ' ', Shown(C));
  end;
  A.Move(0, 3); A.Exchange(0, 4); A.Insert(2, nil); A.Count := 8; WriteLn(Shown(A));
  A.Pack; WriteLn(Shown(A), A.Remove(Pointer(4)), A.IndexOf(Pointer(9)));
  try A.Delete(4) except on E: EListError do WriteLn(E.Message) end;
  A.Free; B.Free; C.Free;
end;

procedure SortedStrings;
var List: TStringList; I, Index, Kind, Sum: Integer;
begin
  for Kind := 0 to 3 do
  begin
    List := TStringList.Create;
    List.CaseSensitive := Odd(Kind);
    List.UseLocale := Kind < 2;
    for I := 1 to 2000 do List.Add(Copy('longprefix', 1, Next(2) * 9) + RandomText('abAB_z', 5));
    List.Sorted := True;
    Sum := 0;
    for I := 1 to 300 do
    begin
      Inc(Sum, Ord(List.Find(RandomText('abAB_zl', 5), Index)));
      List.Add(RandomText('abAB_z', 7));
      List.Delete(Next(List.Count));
    end;
    WriteLn(List.Count, ' ', Sum, ' ', Digest(LowerCase(List.Text)));
    List.Sorted := False;
    List.Text := LowerCase(List.Text);
    List.CustomSort(@ByLength);
    WriteLn(Digest(List.Text));
    List.Free;
  end;
end;

procedure Texts;
var List: TStringList; I, Sum: Integer; Source: string; Stream: TStringStream;
begin
  List := TStringList.Create;
  Sum := 0;
  for I := 1 to 2000 do
  begin
    Source := RandomText('ab ,;""'#10#13, 9);
    List.StrictDelimiter := Odd(I);
    List.Delimiter := ',;'[1 + I div 2 mod 2];
    List.DelimitedText := Source;
    Sum := Digest(IntToStr(Sum) + List.Text + List.DelimitedText + List.CommaText);
    List.Text := Source;
    Sum := Digest(IntToStr(Sum) + List.CommaText);
  end;
  WriteLn(Sum);
  List.Text := 'a=1'#10'b'#13#10'=3'#13'd=';
  List.Values['A'] := 'x'; List.Values['z'] := ''; List.ValueFromIndex[1] := '';
  WriteLn(List.CommaText, ' ', List.IndexOfName(''), List.IndexOf('D='), List.Names[0]);
  List.LineBreak := '--'; List.SkipLastLineBreak := True; WriteLn(List.Text);
  List.LineBreak := sLineBreak;
  Stream := TStringStream.Create(#$EF#$BB#$BF'one'#10'two');
  List.LoadFromStream(Stream);
  Stream.Size := 0;
  List.SaveToStream(Stream);
  WriteLn(List[0], Stream.Size);
  List.Sorted := True; List.Duplicates := dupError;
  try List.Add('ONE') except on E: EStringListError do WriteLn(E.Message) end;
  try List.Insert(0, '') except on E: EStringListError do WriteLn(E.Message) end;
  Stream.Free; List.Free;
end;

procedure Streams;
var Memory: TMemoryStream; Disk: TFileStream; Name: string;
begin
  Memory := TMemoryStream.Create;
  Memory.WriteAnsiString('text'); Memory.WriteWord(513); Memory.WriteQWord(7);
  Name := GetTempDir + 'pinion-lists-' + IntToStr(GetProcessID);
  Memory.SaveToFile(Name);
  Disk := TFileStream.Create(Name, fmOpenReadWrite);
  WriteLn(Disk.Size, Disk.ReadAnsiString, Disk.ReadWord, ' ', Disk.Seek(-2, soFromEnd));
  try Disk.ReadDWord except on E: EReadError do WriteLn(E.Message) end;
  Disk.Size := 5;
  WriteLn(Memory.CopyFrom(Disk, 0), ' ', Memory.Position);
  Disk.Free; Memory.Free; DeleteFile(Name);
  try TFileStream.Create('/no/such', fmOpenRead) except on E: EFOpenError do WriteLn(E.Message) end;
end;

procedure BitSets;
var A, B: TBits;
begin
  A := TBits.Create(10); B := TBits.Create;
  A[0] := True; A[70] := True; B.SetOn(3); B.SetOn(70); B.SetOn(99);
  A.XorBits(B);
  WriteLn(A.Size, ' ', A.OpenBit, ' ', A.FindFirstBit(True), ' ', A.FindNextBit, ' ', A.FindNextBit);
  try WriteLn(A[200]) except on E: EBitsError do WriteLn(E.Message) end;
  A.Free; B.Free;
end;

begin
  PointerLists; SortedStrings; Texts; Streams; BitSets;
end.
