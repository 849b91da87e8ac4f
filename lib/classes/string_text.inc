{ TStrings as one text: lines, delimited fields, files and encodings. }

function TStrings.LineEnd: string;
const
  Endings: array[TTextLineBreakStyle] of string = (#10, #13#10, #13);
begin
  if FLineBreak = sLineBreak then
    Result := Endings[FLineBreakStyle]
  else
    Result := FLineBreak;
end;

function TStrings.GetTextStr: string;
var
  Ending: string;
  Size: SizeInt;
  I: Integer;
begin
  Ending := LineEnd;
  Result := '';
  Size := 0;
  for I := 0 to Count - 1 do
  begin
    AppendTo(Result, Size, Strings[I]);
    if (I < Count - 1) or TrailingLineBreak then
      AppendTo(Result, Size, Ending);
  end;
  SetLength(Result, Size);
end;

{ The constructor has already set them. }
procedure TStrings.CheckSpecialChars;
begin
end;

class function TStrings.GetNextLine(const Value: string; var S: string; var P: SizeInt): Boolean;
var
  Finish: SizeInt;
begin
  Finish := P;
  while (Finish <= Length(Value)) and not (Value[Finish] in [#10, #13]) do
    Inc(Finish);
  Result := P <= Length(Value);
  S := Copy(Value, P, Finish - P);
  P := Finish + Ord(Finish <= Length(Value));
  if (P <= Length(Value)) and (Value[Finish] = #13) and (Value[P] = #10) then
    Inc(P);
end;

class function TStrings.GetNextLine(const Value: string; var S: string; var P: LongInt): Boolean;
var
  Position: SizeInt;
begin
  Position := P;
  Result := GetNextLine(Value, S, Position);
  P := Position;
end;

function TStrings.GetNextLinebreak(const Value: string; var S: string; var P: SizeInt): Boolean;
var
  Finish: SizeInt;
begin
  Result := P <= Length(Value);
  Finish := Pos(FLineBreak, Value, P);
  if Finish = 0 then
    Finish := Length(Value) + 1;
  S := Copy(Value, P, Finish - P);
  P := Least(Finish + Length(FLineBreak), Length(Value) + 1);
end;

function TStrings.GetNextLinebreak(const Value: string; var S: string; var P: LongInt): Boolean;
var
  Position: SizeInt;
begin
  Position := P;
  Result := GetNextLinebreak(Value, S, Position);
  P := Position;
end;

procedure TStrings.AddLines(const Value: string; ClearFirst: Boolean);
var
  Position: SizeInt;
  Line: string;
begin
  BeginUpdate;
  try
    if ClearFirst then
      Clear;
    Position := 1;
    Line := '';
    if (FLineBreak = sLineBreak) or (FLineBreak = '') then
      while GetNextLine(Value, Line, Position) do
        Add(Line)
    else
      while GetNextLinebreak(Value, Line, Position) do
        Add(Line);
  finally
    EndUpdate;
  end;
end;

procedure TStrings.SetTextStr(const Value: string);
begin
  AddLines(Value, True);
end;

procedure TStrings.AddText(const S: string);
begin
  AddLines(S, False);
end;

function TStrings.GetText: PChar;
begin
  Result := StrNew(PChar(Text));
end;

procedure TStrings.SetText(TheText: PChar);
begin
  Text := TheText;
end;

function HoldsAny(const S: string; const Chars: TSysCharSet): Boolean;
var
  C: Char;
begin
  for C in S do
    if C in Chars then
      Exit(True);
  Result := False;
end;

function TStrings.Joined(Separator, Quote: Char; Exact: Boolean): string;
var
  Special: TSysCharSet;
  Field: string;
  Size: SizeInt;
  I: Integer;
begin
  Special := [#0, Separator, Quote];
  if not Exact then
    Special := Special + [#0..' '];
  Result := '';
  Size := 0;
  for I := 0 to Count - 1 do
  begin
    Field := Strings[I];
    if (Quote <> #0) and (FAlwaysQuote or HoldsAny(Field, Special) or (Field = '') and
      (Count = 1)) then
      Field := Quote + StringReplace(Field, Quote, Quote + Quote, [rfReplaceAll]) + Quote;
    if I > 0 then
      AppendTo(Result, Size, Separator);
    AppendTo(Result, Size, Field);
  end;
  SetLength(Result, Size);
end;

{ Position is at an opening quote, and ends up after the closing one. }
function QuotedField(const Value: string; var Position: SizeInt): string;
var
  Quote: Char;
  Finish: SizeInt;
begin
  Quote := Value[Position];
  Result := '';
  repeat
    Finish := Pos(Quote, Value, Position + 1);
    if Finish = 0 then
      Finish := Length(Value) + 1;
    Result := Result + Copy(Value, Position + 1, Finish - Position - 1);
    Position := Finish + 1;
    if (Position > Length(Value)) or (Value[Position] <> Quote) then
      Exit;
    Result := Result + Quote;
  until False;
end;

procedure TStrings.AddFields(const Value: string; Separator, Quote: Char;
  Exact, ClearFirst: Boolean);
var
  Blanks: TSysCharSet;
  Position, Start: SizeInt;
  Promised: Boolean;
begin
  if Exact then
    Blanks := []
  else
    Blanks := [#0..' '];
  BeginUpdate;
  try
    if ClearFirst then
      Clear;
    Position := SkipOver(Value, 1, Blanks);
    Promised := False;
    while Promised or (Position <= Length(Value)) do
    begin
      Start := Position;
      if (Quote <> #0) and (Position <= Length(Value)) and (Value[Position] = Quote) then
        Add(QuotedField(Value, Position))
      else
      begin
        while (Position <= Length(Value)) and (Value[Position] <> Separator) and
          not (Value[Position] in Blanks) do
          Inc(Position);
        Add(Copy(Value, Start, Position - Start));
      end;
      Position := SkipOver(Value, Position, Blanks);
      Promised := (Position <= Length(Value)) and (Value[Position] = Separator);
      Position := SkipOver(Value, Position + Ord(Promised), Blanks);
    end;
  finally
    EndUpdate;
  end;
end;

function TStrings.GetCommaText: string;
begin
  Result := Joined(',', '"', False);
end;

procedure TStrings.SetCommaText(const Value: string);
begin
  AddFields(Value, ',', '"', StrictDelimiter, True);
end;

procedure TStrings.AddCommaText(const S: string);
begin
  AddFields(S, ',', '"', StrictDelimiter, False);
end;

function TStrings.GetDelimitedText: string;
begin
  Result := Joined(FDelimiter, FQuoteChar, StrictDelimiter);
end;

procedure TStrings.SetDelimitedText(const AValue: string);
begin
  AddFields(AValue, FDelimiter, FQuoteChar, StrictDelimiter, True);
end;

procedure TStrings.AddDelimitedText(const S: string; ADelimiter: Char; AStrictDelimiter: Boolean);
begin
  AddFields(S, ADelimiter, FQuoteChar, AStrictDelimiter, False);
end;

procedure TStrings.AddDelimitedText(const S: string);
begin
  AddDelimitedText(S, FDelimiter, StrictDelimiter);
end;

function TStrings.GetDefaultEncoding: TEncoding;
begin
  Result := FDefaultEncoding;
  if Result = nil then
    Result := TEncoding.Default;
end;

procedure TStrings.SetDefaultEncoding(Value: TEncoding);
begin
  KeepEncoding(FDefaultEncoding, Value);
end;

procedure TStrings.SetEncoding(const AEncoding: TEncoding);
begin
  KeepEncoding(FEncoding, AEncoding);
end;

procedure TStrings.LoadFromFile(const FileName: string);
begin
  WithFile(FileName, fmLoad, @LoadFromStream);
end;

procedure TStrings.LoadFromFile(const FileName: string; IgnoreEncoding: Boolean);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmLoad);
  try
    LoadFromStream(Stream, IgnoreEncoding);
  finally
    Stream.Free;
  end;
end;

procedure TStrings.LoadFromFile(const FileName: string; AEncoding: TEncoding);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmLoad);
  try
    LoadFromStream(Stream, AEncoding);
  finally
    Stream.Free;
  end;
end;

procedure TStrings.LoadFromStream(Stream: TStream);
begin
  LoadFromStream(Stream, False);
end;

procedure TStrings.LoadFromStream(Stream: TStream; IgnoreEncoding: Boolean);
begin
  if IgnoreEncoding then
    SetTextStr(ReadRest(Stream))
  else
    LoadFromStream(Stream, TEncoding(nil));
end;

procedure TStrings.LoadFromStream(Stream: TStream; AEncoding: TEncoding);
var
  Content: string;
  Mark: Integer;
begin
  Content := ReadRest(Stream);
  Mark := TEncoding.GetBufferEncoding(BytesOf(Copy(Content, 1, 4)), AEncoding, DefaultEncoding);
  SetEncoding(AEncoding);
  if soPreserveBOM in FOptions then
    WriteBOM := Mark > 0;
  System.Delete(Content, 1, Mark);
  if (AEncoding <> TEncoding.Default) and (Content <> '') then
    Content := AEncoding.GetAnsiString(BytesOf(Content));
  SetTextStr(Content);
end;

procedure TStrings.SaveToFile(const FileName: string);
begin
  WithFile(FileName, fmCreate, @SaveToStream);
end;

procedure TStrings.SaveToFile(const FileName: string; IgnoreEncoding: Boolean);
begin
  if IgnoreEncoding then
    SaveToFile(FileName, TEncoding.Default)
  else
    SaveToFile(FileName, FEncoding);
end;

procedure TStrings.SaveToFile(const FileName: string; AEncoding: TEncoding);
var
  Stream: TStream;
begin
  Stream := TFileStream.Create(FileName, fmCreate);
  try
    SaveToStream(Stream, AEncoding);
  finally
    Stream.Free;
  end;
end;

procedure TStrings.SaveToStream(Stream: TStream);
begin
  SaveToStream(Stream, False);
end;

procedure TStrings.SaveToStream(Stream: TStream; IgnoreEncoding: Boolean);
begin
  if IgnoreEncoding then
    WriteBytesOf(Stream, Text)
  else
    SaveToStream(Stream, FEncoding);
end;

procedure TStrings.SaveToStream(Stream: TStream; AEncoding: TEncoding);
begin
  if AEncoding = nil then
    AEncoding := DefaultEncoding;
  if WriteBOM then
    WriteByteArray(Stream, AEncoding.GetPreamble);
  if AEncoding = TEncoding.Default then
    WriteBytesOf(Stream, Text)
  else
    WriteByteArray(Stream, AEncoding.GetAnsiBytes(Text));
end;
