{ TParser: the tokens of a component's text form. }

const
  DecimalDigits = ['0'..'9'];
  Letters = ['A'..'Z', 'a'..'z', '_'];

function TokenName(Token: Char): string;
begin
  case Token of
    toEOF: Result := 'EOF';
    toSymbol: Result := 'Symbol';
    toString: Result := 'String';
    toInteger: Result := 'Integer';
    toFloat: Result := 'Float';
    toWString: Result := 'WideString';
  else
    Result := Token;
  end;
end;

constructor TParser.Create(Stream: TStream);
begin
  FText := ReadRest(Stream);
  FNext := PChar(FText);
  if Copy(FText, 1, 3) = #$EF#$BB#$BF then
    Inc(FNext, 3);
  FLineStart := FNext;
  FSourceLine := 1;
  NextToken;
end;

function TParser.Take(const Chars: TSysCharSet): string;
var
  Start: PChar;
begin
  Start := FNext;
  while FNext^ in Chars do
    Inc(FNext);
  SetString(Result, Start, FNext - Start);
end;

procedure TParser.SkipBlanks;
begin
  while FNext^ in [#9, #10, #13, ' '] do
  begin
    Inc(FNext);
    if (FNext[-1] = #10) or (FNext[-1] = #13) and (FNext^ <> #10) then
    begin
      Inc(FSourceLine);
      FLineStart := FNext;
    end;
  end;
end;

procedure TParser.ScanNumber;
begin
  FToken := toInteger;
  FTokenText := Take(['-']);
  FTokenText := FTokenText + Take(DecimalDigits);
  if FTokenText = '-' then
    FToken := '-'
  else if FNext^ in ['.', 'e', 'E'] then
  begin
    FToken := toFloat;
    FTokenText := FTokenText + Take(DecimalDigits + ['.', 'e', 'E', '+', '-']);
  end;
  if (FToken <> '-') and (FNext^ in ['s', 'S', 'd', 'D', 'c', 'C']) then
  begin
    FToken := toFloat;
    FFloatType := FNext^;
    Inc(FNext);
  end;
end;

procedure TParser.ScanString;
var
  Piece: string;
  Code: Integer;
begin
  FToken := Classes.toString;
  FTokenText := '';
  FTokenWideText := '';
  while FNext^ in ['''', '#'] do
  begin
    Inc(FNext);
    if FNext[-1] = '#' then
    begin
      Piece := Take(['$']);
      if Piece = '' then
        Piece := Take(DecimalDigits)
      else
        Piece := Piece + Take(HexDigits);
      Code := StrToIntDef(Piece, 0);
      if Code > 127 then
        FToken := toWString;
      FTokenText := FTokenText + Chr(Code);
      FTokenWideText := FTokenWideText + UnicodeChar(Code);
      Continue;
    end;
    Piece := Take([#1..#255] - [#10, #13, '''']);
    if FNext^ <> '''' then
      Error(SParUnterminatedString);
    Inc(FNext);
    if FNext^ = '''' then
      Piece := Piece + '''';
    FTokenText := FTokenText + Piece;
    FTokenWideText := FTokenWideText + UnicodeString(Piece);
  end;
end;

function TParser.NextToken: Char;
begin
  SkipBlanks;
  FFloatType := #0;
  FToken := FNext^;
  FTokenText := '';
  case FToken of
    toEOF: ;
    'A'..'Z', 'a'..'z', '_':
    begin
      FToken := toSymbol;
      FTokenText := Take(Letters + DecimalDigits);
    end;
    '$':
    begin
      FToken := toInteger;
      Inc(FNext);
      FTokenText := '$' + Take(HexDigits);
    end;
    '-', '0'..'9': ScanNumber;
    '''', '#': ScanString;
  else
    FTokenText := FToken;
    Inc(FNext);
  end;
  Result := FToken;
end;

procedure TParser.CheckToken(T: Char);
begin
  if FToken <> T then
    ErrorFmt(SParWrongTokenType, [TokenName(T), TokenName(FToken)]);
end;

procedure TParser.CheckTokenSymbol(const S: string);
begin
  CheckToken(toSymbol);
  if not TokenSymbolIs(S) then
    ErrorFmt(SParWrongTokenSymbol, [S, FTokenText]);
end;

procedure TParser.Error(const Ident: string);
begin
  ErrorStr(Ident);
end;

procedure TParser.ErrorFmt(const Ident: string; const Args: array of const);
begin
  ErrorStr(Format(Ident, Args));
end;

procedure TParser.ErrorStr(const Message: string);
begin
  raise EParserError.Create(Message + Format(SParLocInfo, [FSourceLine, FNext - FLineStart + 1,
    SourcePos]));
end;

procedure TParser.HexToBinary(Stream: TStream);
var
  Digits: string;
begin
  SkipBlanks;
  while FNext^ in HexDigits do
  begin
    Digits := Take(HexDigits);
    if Odd(Length(Digits)) then
      Error(SParUnterminatedBinValue);
    Stream.WriteBuffer(Pointer(Digits)^, HexToBin(PChar(Digits), PChar(Digits), Length(Digits)));
    SkipBlanks;
  end;
end;

function TParser.SourcePos: LongInt;
begin
  Result := FNext - PChar(FText);
end;

function TParser.TokenComponentIdent: string;
begin
  CheckToken(toSymbol);
  FTokenText := FTokenText + Take(Letters + DecimalDigits + ['.']);
  Result := FTokenText;
end;

function TParser.TokenFloat: Extended;
var
  Fault: Integer;
begin
  Val(FTokenText, Result, Fault);
  if Fault <> 0 then
    ErrorFmt(SParInvalidFloat, [FTokenText]);
end;

function TParser.TokenInt: Int64;
begin
  if not TryStrToInt64(FTokenText, Result) and not TryStrToQWord(FTokenText, QWord(Result)) then
    ErrorFmt(SParInvalidInteger, [FTokenText]);
end;

function TParser.TokenString: string;
begin
  if FToken = toWString then
    Result := string(FTokenWideText)
  else if FFloatType <> #0 then
    Result := FTokenText + FFloatType
  else
    Result := FTokenText;
end;

function TParser.TokenWideString: WideString;
begin
  if FToken = toWString then
    Result := FTokenWideText
  else
    Result := WideString(FTokenText);
end;

function TParser.TokenSymbolIs(const S: string): Boolean;
begin
  Result := (FToken = toSymbol) and SameText(FTokenText, S);
end;
