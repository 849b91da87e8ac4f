{ Converting strings between code pages, through the wide string manager. }

procedure DefaultUnicode2AnsiMove(Source: PUnicodeChar; var Dest: RawByteString;
  CodePage: TSystemCodePage; Len: SizeInt);
var
  I: SizeInt;
  Bytes: PByte;
begin
  Bytes := nil;
  if Len > 0 then
    Bytes := NewString(Len, Len, 1, CodePage);
  for I := 0 to Len - 1 do
    if Word(Source[I]) < 256 then
      Bytes[I] := Byte(Source[I])
    else
      Bytes[I] := Ord('?');
  ReplaceString(Pointer(Dest), Bytes);
end;

procedure DefaultAnsi2UnicodeMove(Source: PChar; CodePage: TSystemCodePage;
  var Dest: UnicodeString; Len: SizeInt);
var
  I: SizeInt;
begin
  SetLength(Dest, Len);
  for I := 0 to Len - 1 do
    PWord(Pointer(Dest))[I] := Byte(Source[I]);
end;

procedure DefaultAnsi2WideMove(Source: PChar; CodePage: TSystemCodePage;
  var Dest: WideString; Len: SizeInt);
begin
  DefaultAnsi2UnicodeMove(Source, CodePage, UnicodeString(Pointer(Dest)), Len);
end;

function RtlWiden(Data: PChar; Len, CodePage: SizeInt): Pointer;
begin
  Result := nil;
  if CodePage = CP_NONE then
    CodePage := CP_ACP;
  if Len > 0 then
    WideStringManager.Ansi2UnicodeMoveProc(Data, RealCodePage(CodePage),
      UnicodeString(Result), Len);
end;

function RtlNarrow(Data: PWideChar; Len, CodePage: SizeInt): Pointer;
begin
  Result := nil;
  if CodePage = CP_NONE then
    CodePage := CP_ACP;
  if Len > 0 then
    WideStringManager.Unicode2AnsiMoveProc(Data, RawByteString(Result),
      RealCodePage(CodePage), Len);
end;

function RtlWidenChar(C: Char): WideChar;
var
  Wide: PWideChar;
begin
  if C < #128 then
    Exit(WideChar(Ord(C)));
  Wide := RtlWiden(@C, 1, CP_ACP);
  Result := '?';
  if CountedLength(Wide) = 1 then
    Result := Wide^;
  RtlReleaseString(Wide);
end;

function RtlNarrowChar(C: WideChar): Char;
var
  Narrow: PChar;
begin
  if Ord(C) < 128 then
    Exit(Chr(Ord(C)));
  Narrow := RtlNarrow(@C, 1, CP_ACP);
  Result := '?';
  if CountedLength(Narrow) = 1 then
    Result := Narrow^;
  RtlReleaseString(Narrow);
end;

{ Whether translating would leave the bytes as they are: ASCII is the same in every code page,
  and the default manager knows no other characters than those of Latin-1. }
function SurvivesRecoding(Data: PByte; Len: SizeInt): Boolean;
var
  I: SizeInt;
begin
  if CodePointer(WideStringManager.Ansi2UnicodeMoveProc) <> CodePointer(@DefaultAnsi2UnicodeMove) then
    for I := 0 to Len - 1 do
      if Data[I] > 127 then
        Exit(False);
  Result := True;
end;

function Recoded(Data: Pointer; Len, Actual, Wanted: SizeInt): Pointer;
var
  Wide: Pointer;
begin
  if not NeedsRecoding(Actual, Wanted) or SurvivesRecoding(Data, Len) then
    Exit(RtlMakeString(Data, Len, 1, Wanted));
  Wide := RtlWiden(Data, Len, Actual);
  Result := RtlNarrow(Wide, CountedLength(Wide), Wanted);
  RtlReleaseString(Wide);
end;

{ A new reference to S, or to its translation into CodePage. }
function RtlInCodePage(S: Pointer; CodePage: SizeInt): Pointer;
begin
  if (S <> nil) and NeedsRecoding(Header(S)^.CodePage, CodePage) then
    Exit(Recoded(S, Header(S)^.Len, Header(S)^.CodePage, CodePage));
  RtlRetainString(S);
  Result := S;
end;

function RecodedConcat(Parts: PStringPart; Count, CodePage: SizeInt): Pointer;
var
  I, Len: SizeInt;
  Piece: Pointer;
begin
  Result := nil;
  for I := 0 to Count - 1 do
  begin
    Piece := Recoded(Parts[I].Data, Parts[I].Len, Parts[I].CodePage, CodePage);
    Len := CountedLength(Result);
    Result := RtlSetStringLength(Result, Len + CountedLength(Piece), 1, CodePage);
    Move(Piece^, PByte(Result)[Len], CountedLength(Piece));
    RtlReleaseString(Piece);
  end;
end;

function RecodedCompare(A: Pointer; LenA, CodePageA: SizeInt; B: Pointer;
  LenB, CodePageB: SizeInt): SizeInt;
begin
  if SurvivesRecoding(A, LenA) and SurvivesRecoding(B, LenB) then
    Exit(RtlCompareStrings(A, LenA, CP_UTF8, B, LenB, CP_UTF8, 1));
  A := Recoded(A, LenA, CodePageA, CP_UTF8);
  B := Recoded(B, LenB, CodePageB, CP_UTF8);
  Result := RtlCompareStrings(A, CountedLength(A), CP_UTF8, B, CountedLength(B), CP_UTF8, 1);
  RtlReleaseString(A);
  RtlReleaseString(B);
end;

function StringCodePage(const S: RawByteString): TSystemCodePage;
begin
  if S = '' then
    Result := DefaultSystemCodePage
  else
    Result := Header(Pointer(S))^.CodePage;
end;

function StringCodePage(const S: UnicodeString): TSystemCodePage;
begin
  if S = '' then
    Result := DefaultUnicodeCodePage
  else
    Result := CP_UTF16;
end;

procedure SetCodePage(var S: RawByteString; CodePage: TSystemCodePage; Convert: Boolean);
begin
  if (S = '') or (Header(Pointer(S))^.CodePage = CodePage) then
    Exit;
  if Convert then
    ReplaceString(Pointer(S), RtlInCodePage(Pointer(S), CodePage));
  if S <> '' then
    Header(RtlUniqueString(Pointer(S)))^.CodePage := CodePage;
end;

procedure SetMultiByteConversionCodePage(CodePage: TSystemCodePage);
begin
  DefaultSystemCodePage := CodePage;
end;

procedure SetMultiByteFileSystemCodePage(CodePage: TSystemCodePage);
begin
  DefaultFileSystemCodePage := CodePage;
end;

procedure SetMultiByteRTLFileSystemCodePage(CodePage: TSystemCodePage);
begin
  DefaultRTLFileSystemCodePage := CodePage;
end;

function ToSingleByteFileSystemEncodedFileName(const Name: UnicodeString): RawByteString;
begin
  Pointer(Result) := RtlNarrow(Pointer(Name), Length(Name), DefaultFileSystemCodePage);
end;

function ToSingleByteFileSystemEncodedFileName(const Name: RawByteString): RawByteString;
begin
  Pointer(Result) := RtlInCodePage(Pointer(Name), DefaultFileSystemCodePage);
end;

procedure GetWideStringManager(out Manager: TUnicodeStringManager);
begin
  Manager := WideStringManager;
end;

procedure SetWideStringManager(const New: TUnicodeStringManager);
begin
  WideStringManager := New;
end;

procedure SetWideStringManager(const New: TUnicodeStringManager; out Old: TUnicodeStringManager);
begin
  Old := WideStringManager;
  WideStringManager := New;
end;

procedure GetUnicodeStringManager(out Manager: TUnicodeStringManager);
begin
  GetWideStringManager(Manager);
end;

procedure SetUnicodeStringManager(const New: TUnicodeStringManager);
begin
  SetWideStringManager(New);
end;

procedure SetUnicodeStringManager(const New: TUnicodeStringManager;
  out Old: TUnicodeStringManager);
begin
  SetWideStringManager(New, Old);
end;
