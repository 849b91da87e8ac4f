{ TEncoding: between UTF-16 and bytes. }

type
  TStandardEncoding = (seAnsi, seAscii, seUnicode, seBigEndian, seUtf7, seUtf8);

var
  StandardEncodings: array[TStandardEncoding] of TEncoding;

function StandardEncoding(Which: TStandardEncoding): TEncoding;
const
  CodePages: array[TStandardEncoding] of Word = (CP_ACP, CP_ASCII, CP_UTF16, CP_UTF16BE, CP_UTF7,
    CP_UTF8);
begin
  if StandardEncodings[Which] = nil then
  begin
    Result := TEncoding.GetEncoding(CodePages[Which]);
    if InterlockedCompareExchange(Pointer(StandardEncodings[Which]), Pointer(Result),
      nil) <> nil then
      Result.Free;
    { Set only here, so that a program without encodings does not carry their code. }
    ReleaseEncodings := @TEncoding.FreeEncodings;
  end;
  Result := StandardEncodings[Which];
end;

{ Index counts from First. }
procedure CheckSource(Index, Count, First, Len: SizeInt);
begin
  if (Count < 0) or (Index - First + Count > Len) then
    raise EEncodingError.CreateFmt(SInvalidCount, [Count]);
  if Index < First then
    raise EEncodingError.CreateFmt(SCharacterIndexOutOfBounds, [Index]);
end;

procedure CheckDestination(Index, Len, SourceCount: SizeInt);
begin
  if (Len = 0) and (SourceCount > 0) then
    raise EEncodingError.Create(SInvalidDestinationArray);
  if (Index < 0) or (Index > Len) then
    raise EEncodingError.CreateFmt(SInvalidDestinationIndex, [Index]);
end;

class function TEncoding.GetANSI: TEncoding;
begin
  Result := StandardEncoding(seAnsi);
end;

class function TEncoding.GetASCII: TEncoding;
begin
  Result := StandardEncoding(seAscii);
end;

class function TEncoding.GetBigEndianUnicode: TEncoding;
begin
  Result := StandardEncoding(seBigEndian);
end;

class function TEncoding.GetUnicode: TEncoding;
begin
  Result := StandardEncoding(seUnicode);
end;

class function TEncoding.GetUTF7: TEncoding;
begin
  Result := StandardEncoding(seUtf7);
end;

class function TEncoding.GetUTF8: TEncoding;
begin
  Result := StandardEncoding(seUtf8);
end;

function TEncoding.GetEncodingName: UnicodeString;
begin
  Result := CodePageToCodePageName(GetCodePage);
end;

function TEncoding.GetAnsiBytes(Chars: PChar; CharCount: Integer): TBytes;
var
  S: string;
begin
  SetString(S, Chars, CharCount);
  Result := GetBytes(UnicodeString(S));
end;

function TEncoding.GetAnsiString(Bytes: PByte; ByteCount: Integer): string;
var
  S: UnicodeString = '';
begin
  SetLength(S, GetCharCount(Bytes, ByteCount));
  GetChars(Bytes, ByteCount, Pointer(S), Length(S));
  Result := S;
end;

function TEncoding.Clone: TEncoding;
begin
  Result := GetEncoding(GetCodePage);
end;

class procedure TEncoding.FreeEncodings;
var
  Which: TStandardEncoding;
begin
  for Which in TStandardEncoding do
    FreeAndNil(StandardEncodings[Which]);
end;

class function TEncoding.IsStandardEncoding(Encoding: TEncoding): Boolean;
begin
  Result := (Encoding <> nil) and (IndexQWord(StandardEncodings, Length(StandardEncodings),
    PtrUInt(Encoding)) >= 0);
end;

class function TEncoding.GetEncoding(ACodePage: Integer): TEncoding;
begin
  case ACodePage of
    CP_ACP: Result := TMBCSEncoding.Create;
    CP_UTF16: Result := TUnicodeEncoding.Create;
    CP_UTF16BE: Result := TBigEndianUnicodeEncoding.Create;
    CP_UTF7: Result := TUTF7Encoding.Create;
    CP_UTF8: Result := TUTF8Encoding.Create;
  else
    Result := TMBCSEncoding.Create(ACodePage);
  end;
end;

class function TEncoding.GetEncoding(const Name: UnicodeString): TEncoding;
begin
  if CodePageNameToCodePage(Name) = CP_NONE then
    raise EEncodingError.CreateFmt(SNotValidCodePageName, [Name]);
  Result := GetEncoding(CodePageNameToCodePage(Name));
end;

function PreambleLength(const Buffer: TBytes; Encoding: TEncoding): Integer;
var
  Preamble: TBytes;
begin
  Preamble := Encoding.GetPreamble;
  Result := Length(Preamble);
  if (Result > Length(Buffer)) or not CompareMem(Pointer(Buffer), Pointer(Preamble), Result) then
    Result := 0;
end;

class function TEncoding.GetBufferEncoding(const Buffer: TBytes; var Encoding: TEncoding;
  DefaultEncoding: TEncoding): Integer;
var
  Which: TStandardEncoding;
begin
  for Which in [seUnicode, seBigEndian, seUtf8] do
    if (Encoding = nil) and (PreambleLength(Buffer, StandardEncoding(Which)) > 0) then
      Encoding := StandardEncoding(Which);
  if Encoding <> nil then
    Exit(PreambleLength(Buffer, Encoding));
  Encoding := DefaultEncoding;
  Result := 0;
end;

class function TEncoding.GetBufferEncoding(const Buffer: TBytes; var Encoding: TEncoding): Integer;
begin
  Result := GetBufferEncoding(Buffer, Encoding, GetANSI);
end;

class function TEncoding.Convert(Source, Destination: TEncoding; const Bytes: TBytes;
  StartIndex, Count: Integer): TBytes;
begin
  Result := Destination.GetBytes(Source.GetChars(Bytes, StartIndex, Count));
end;

class function TEncoding.Convert(Source, Destination: TEncoding; const Bytes: TBytes): TBytes;
begin
  Result := Destination.GetBytes(Source.GetChars(Bytes));
end;

function TEncoding.GetByteCount(const Chars: TUnicodeCharArray;
  CharIndex, CharCount: Integer): Integer;
begin
  CheckSource(CharIndex, CharCount, 0, Length(Chars));
  Result := GetByteCount(PUnicodeChar(Chars) + CharIndex, CharCount);
end;

function TEncoding.GetByteCount(const Chars: TUnicodeCharArray): Integer;
begin
  Result := GetByteCount(Chars, 0, Length(Chars));
end;

function TEncoding.GetBytes(const Chars: TUnicodeCharArray; CharIndex, CharCount: Integer): TBytes;
begin
  SetLength(Result, GetByteCount(Chars, CharIndex, CharCount));
  GetBytes(PUnicodeChar(Chars) + CharIndex, CharCount, PByte(Result), Length(Result));
end;

function TEncoding.GetBytes(const Chars: TUnicodeCharArray): TBytes;
begin
  Result := GetBytes(Chars, 0, Length(Chars));
end;

function TEncoding.GetBytes(const Chars: TUnicodeCharArray; CharIndex, CharCount: Integer;
  const Bytes: TBytes; ByteIndex: Integer): Integer;
begin
  CheckDestination(ByteIndex, Length(Bytes), CharCount);
  CheckSource(CharIndex, CharCount, 0, Length(Chars));
  Result := GetBytes(PUnicodeChar(Chars) + CharIndex, CharCount, PByte(Bytes)
    + ByteIndex, Length(Bytes) - ByteIndex);
end;

function TEncoding.GetByteCount(const S: UnicodeString; CharIndex, CharCount: Integer): Integer;
begin
  CheckSource(CharIndex, CharCount, 1, Length(S));
  Result := GetByteCount(PUnicodeChar(S) + CharIndex - 1, CharCount);
end;

function TEncoding.GetByteCount(const S: UnicodeString): Integer;
begin
  Result := GetByteCount(S, 1, Length(S));
end;

function TEncoding.GetBytes(const S: UnicodeString; CharIndex, CharCount: Integer): TBytes;
begin
  SetLength(Result, GetByteCount(S, CharIndex, CharCount));
  GetBytes(PUnicodeChar(S) + CharIndex - 1, CharCount, PByte(Result), Length(Result));
end;

function TEncoding.GetBytes(const S: UnicodeString): TBytes;
begin
  Result := GetBytes(S, 1, Length(S));
end;

function TEncoding.GetBytes(const S: UnicodeString; CharIndex, CharCount: Integer;
  const Bytes: TBytes; ByteIndex: Integer): Integer;
begin
  CheckDestination(ByteIndex, Length(Bytes), CharCount);
  CheckSource(CharIndex, CharCount, 1, Length(S));
  Result := GetBytes(PUnicodeChar(S) + CharIndex - 1, CharCount, PByte(Bytes)
    + ByteIndex, Length(Bytes) - ByteIndex);
end;

function TEncoding.GetCharCount(const Bytes: TBytes; ByteIndex, ByteCount: Integer): Integer;
begin
  CheckSource(ByteIndex, ByteCount, 0, Length(Bytes));
  Result := GetCharCount(PByte(Bytes) + ByteIndex, ByteCount);
end;

function TEncoding.GetCharCount(const Bytes: TBytes): Integer;
begin
  Result := GetCharCount(Bytes, 0, Length(Bytes));
end;

function TEncoding.GetChars(const Bytes: TBytes; ByteIndex, ByteCount: Integer): TUnicodeCharArray;
begin
  SetLength(Result, GetCharCount(Bytes, ByteIndex, ByteCount));
  GetChars(PByte(Bytes) + ByteIndex, ByteCount, PUnicodeChar(Result), Length(Result));
end;

function TEncoding.GetChars(const Bytes: TBytes): TUnicodeCharArray;
begin
  Result := GetChars(Bytes, 0, Length(Bytes));
end;

function TEncoding.GetChars(const Bytes: TBytes; ByteIndex, ByteCount: Integer;
  const Chars: TUnicodeCharArray; CharIndex: Integer): Integer;
begin
  CheckDestination(CharIndex, Length(Chars), ByteCount);
  CheckSource(ByteIndex, ByteCount, 0, Length(Bytes));
  Result := GetChars(PByte(Bytes) + ByteIndex, ByteCount, PUnicodeChar(Chars)
    + CharIndex, Length(Chars) - CharIndex);
end;

function TEncoding.GetString(const Bytes: TBytes; ByteIndex, ByteCount: Integer): UnicodeString;
begin
  SetLength(Result, GetCharCount(Bytes, ByteIndex, ByteCount));
  GetChars(PByte(Bytes) + ByteIndex, ByteCount, PUnicodeChar(Result), Length(Result));
end;

function TEncoding.GetString(const Bytes: TBytes): UnicodeString;
begin
  Result := GetString(Bytes, 0, Length(Bytes));
end;

function TEncoding.GetAnsiBytes(const S: string; CharIndex, CharCount: Integer): TBytes;
begin
  CheckSource(CharIndex, CharCount, 1, Length(S));
  Result := GetAnsiBytes(PChar(S) + CharIndex - 1, CharCount);
end;

function TEncoding.GetAnsiBytes(const S: string): TBytes;
begin
  Result := GetAnsiBytes(S, 1, Length(S));
end;

function TEncoding.GetAnsiString(const Bytes: TBytes; ByteIndex, ByteCount: Integer): string;
begin
  CheckSource(ByteIndex, ByteCount, 0, Length(Bytes));
  Result := GetAnsiString(PByte(Bytes) + ByteIndex, ByteCount);
end;

function TEncoding.GetAnsiString(const Bytes: TBytes): string;
begin
  Result := GetAnsiString(Bytes, 0, Length(Bytes));
end;

constructor TMBCSEncoding.Create;
begin
  Create(DefaultSystemCodePage, 0, 0);
end;

constructor TMBCSEncoding.Create(ACodePage: Integer);
begin
  Create(ACodePage, 0, 0);
end;

constructor TMBCSEncoding.Create(ACodePage, MBToWCharFlags, WCharToMBFlags: Integer);
begin
  FCodePage := ACodePage;
  FIsSingleByte := (ACodePage <> CP_UTF7) and (ACodePage <> CP_UTF8);
  FMaxCharSize := 1 + 3 * Ord(not FIsSingleByte);
end;

function TMBCSEncoding.Encoded(Chars: PUnicodeChar; Count: Integer): RawByteString;
begin
  if FCodePage = CP_UTF7 then
    Exit(ToUtf7(Chars, Count));
  Result := '';
  WideStringManager.Unicode2AnsiMoveProc(Chars, Result, FCodePage, Count);
end;

function TMBCSEncoding.Tagged(Bytes: PByte; Count: Integer): RawByteString;
begin
  SetString(Result, PChar(Bytes), Count);
  SetCodePage(Result, FCodePage, False);
end;

function TMBCSEncoding.Decoded(Bytes: PByte; Count: Integer): UnicodeString;
begin
  if FCodePage = CP_UTF7 then
    Exit(FromUtf7(PChar(Bytes), Count));
  Result := Tagged(Bytes, Count);
end;

function TMBCSEncoding.GetByteCount(Chars: PUnicodeChar; CharCount: Integer): Integer;
begin
  Result := Length(Encoded(Chars, CharCount));
end;

function TMBCSEncoding.GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte;
  ByteCount: Integer): Integer;
var
  S: RawByteString;
begin
  S := Encoded(Chars, CharCount);
  Result := Smaller(Length(S), ByteCount);
  Move(Pointer(S)^, Bytes^, Result);
end;

function TMBCSEncoding.GetCharCount(Bytes: PByte; ByteCount: Integer): Integer;
begin
  Result := Length(Decoded(Bytes, ByteCount));
end;

function TMBCSEncoding.GetChars(Bytes: PByte; ByteCount: Integer; Chars: PUnicodeChar;
  CharCount: Integer): Integer;
var
  S: UnicodeString;
begin
  S := Decoded(Bytes, ByteCount);
  Result := Smaller(Length(S), CharCount);
  StrMove(Chars, PUnicodeChar(S), Result);
end;

function TMBCSEncoding.GetAnsiBytes(Chars: PChar; CharCount: Integer): TBytes;
var
  S: RawByteString;
begin
  if FCodePage = CP_UTF7 then
    Exit(inherited GetAnsiBytes(Chars, CharCount));
  SetString(S, Chars, CharCount);
  SetCodePage(S, FCodePage, True);
  Result := BytesOf(S);
end;

function TMBCSEncoding.GetAnsiString(Bytes: PByte; ByteCount: Integer): string;
begin
  if FCodePage = CP_UTF7 then
    Exit(inherited GetAnsiString(Bytes, ByteCount));
  Result := Tagged(Bytes, ByteCount);
  SetCodePage(RawByteString(Result), DefaultSystemCodePage, True);
end;

function TMBCSEncoding.GetCodePage: Cardinal;
begin
  Result := FCodePage;
end;

function TMBCSEncoding.GetMaxByteCount(CharCount: Integer): Integer;
begin
  Result := CharCount;
end;

function TMBCSEncoding.GetMaxCharCount(ByteCount: Integer): Integer;
begin
  Result := ByteCount;
end;

function TMBCSEncoding.GetPreamble: TBytes;
begin
  if FCodePage = CP_UTF8 then
    Exit(TBytes.Create($EF, $BB, $BF));
  Result := nil;
end;

constructor TUTF7Encoding.Create;
begin
  inherited Create(CP_UTF7);
end;

function TUTF7Encoding.GetMaxByteCount(CharCount: Integer): Integer;
begin
  Result := CharCount * 3 + 2;
end;

constructor TUTF8Encoding.Create;
begin
  inherited Create(CP_UTF8);
end;

function TUTF8Encoding.GetMaxByteCount(CharCount: Integer): Integer;
begin
  Result := CharCount * 3;
end;

constructor TUnicodeEncoding.Create;
begin
  FMaxCharSize := 4;
end;

procedure TUnicodeEncoding.CopyUnits(Source, Dest: PWord; Count: Integer);
var
  I: Integer;
begin
  if (GetCodePage = CP_UTF16BE) = (CPUEndian = TEndian.Big) then
    Move(Source^, Dest^, 2 * Count)
  else
    for I := 0 to Count - 1 do
      Dest[I] := SwapEndian(Source[I]);
end;

function TUnicodeEncoding.GetByteCount(Chars: PUnicodeChar; CharCount: Integer): Integer;
begin
  Result := 2 * CharCount;
end;

function TUnicodeEncoding.GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte;
  ByteCount: Integer): Integer;
begin
  Result := 2 * Smaller(CharCount, ByteCount div 2);
  CopyUnits(PWord(Chars), PWord(Bytes), Result div 2);
end;

function TUnicodeEncoding.GetCharCount(Bytes: PByte; ByteCount: Integer): Integer;
begin
  Result := ByteCount div 2;
end;

function TUnicodeEncoding.GetChars(Bytes: PByte; ByteCount: Integer; Chars: PUnicodeChar;
  CharCount: Integer): Integer;
begin
  Result := Smaller(CharCount, ByteCount div 2);
  CopyUnits(PWord(Bytes), PWord(Chars), Result);
end;

function TUnicodeEncoding.GetCodePage: Cardinal;
begin
  Result := CP_UTF16;
end;

function TUnicodeEncoding.GetMaxByteCount(CharCount: Integer): Integer;
begin
  Result := 2 * CharCount;
end;

function TUnicodeEncoding.GetMaxCharCount(ByteCount: Integer): Integer;
begin
  Result := (ByteCount + 1) div 2;
end;

function TUnicodeEncoding.GetPreamble: TBytes;
begin
  Result := TBytes.Create($FF, $FE);
end;

procedure TBigEndianUnicodeEncoding.Swap(var Bytes: TBytes);
var
  I: SizeInt;
begin
  for I := 0 to Length(Bytes) div 2 - 1 do
    PWord(Bytes)[I] := SwapEndian(PWord(Bytes)[I]);
end;

function TBigEndianUnicodeEncoding.GetCodePage: Cardinal;
begin
  Result := CP_UTF16BE;
end;

function TBigEndianUnicodeEncoding.GetPreamble: TBytes;
begin
  Result := TBytes.Create($FE, $FF);
end;

function BytesOf(const Value: RawByteString): TBytes;
begin
  SetLength(Result, Length(Value));
  Move(Pointer(Value)^, Pointer(Result)^, Length(Value));
end;

function BytesOf(const Value: AnsiChar): TBytes;
begin
  Result := TBytes.Create(Ord(Value));
end;

function BytesOf(const Value: UnicodeString): TBytes;
begin
  Result := TEncoding.Default.GetBytes(Value);
end;

function BytesOf(const Value: WideChar): TBytes;
begin
  Result := BytesOf(UnicodeString(Value));
end;

function StringOf(const Bytes: TBytes): UnicodeString;
begin
  Result := TEncoding.Default.GetString(Bytes);
end;

function WideBytesOf(const Value: UnicodeString): TBytes;
begin
  SetLength(Result, ByteLength(Value));
  Move(Pointer(Value)^, Pointer(Result)^, Length(Result));
end;

function WideStringOf(const Value: TBytes): UnicodeString;
begin
  Result := UnicodeCharLenToString(Pointer(Value), Length(Value) div 2);
end;

function CodePageToCodePageName(CodePage: TSystemCodePage): RawByteString;
begin
  case CodePage of
    437, 737, 775, 850, 852, 855, 857, 860, 861, 863..865, 869: Result := 'ibm'
      + IntToStr(CodePage);
    866: Result := 'cp866';
    874, 1250..1258: Result := 'windows-' + IntToStr(CodePage);
    932: Result := 'shift_jis';
    936: Result := 'gb2312';
    949: Result := 'ks_c_5601-1987';
    950: Result := 'big5';
    CP_UTF16: Result := 'utf-16';
    CP_UTF16BE: Result := 'unicodefffe';
    10000: Result := 'macintosh';
    12000: Result := 'utf-32';
    12001: Result := 'utf-32be';
    CP_ASCII: Result := 'us-ascii';
    20866: Result := 'koi8-r';
    21866: Result := 'koi8-u';
    28591..28599, 28603, 28605: Result := 'iso-8859-' + IntToStr(CodePage - 28590);
    51932: Result := 'euc-jp';
    51949: Result := 'euc-kr';
    54936: Result := 'gb18030';
    CP_UTF7: Result := 'utf-7';
    CP_UTF8: Result := 'utf-8';
  else
    Result := '';
  end;
end;

function CodePageNameToCodePage(const Name: RawByteString): TSystemCodePage;
begin
  if SameText(Copy(Name, 1, 2), 'cp') or SameText(Copy(Name, 1, 3), 'ibm') then
    Exit(StrToIntDef(Copy(Name, 3 + Ord(Name[3] > '9'), Length(Name)), CP_NONE));
  if Name <> '' then
    for Result := 1 to CP_UTF8 do
      if SameText(CodePageToCodePageName(Result), Name) then
        Exit;
  Result := CP_NONE;
end;
