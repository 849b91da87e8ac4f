{ Words and fields. They are counted from one. }

function WordCount(const S: string; const Delimiters: TSysCharSet): SizeInt;
var
  I: SizeInt;
begin
  Result := 0;
  for I := 1 to Length(S) do
    Inc(Result, Ord(not (S[I] in Delimiters) and ((I = 1) or (S[I - 1] in Delimiters))));
end;

function WordPosition(const N: Integer; const S: string; const Delimiters: TSysCharSet): SizeInt;
var
  Passed: Integer = 1;
begin
  Result := Skip(S, 1, Delimiters);
  while (Passed < N) and (Result <= Length(S)) do
  begin
    Result := Skip(S, SkipTo(S, Result, Delimiters), Delimiters);
    Inc(Passed);
  end;
  if (N < 1) or (Result > Length(S)) then
    Result := 0;
end;

function FieldAt(const S: string; First: SizeInt; const Delimiters: TSysCharSet): string;
begin
  if First < 1 then
    Exit('');
  Result := Copy(S, First, SkipTo(S, First, Delimiters) - First);
end;

function ExtractWord(N: Integer; const S: string; const Delimiters: TSysCharSet): string;
begin
  Result := FieldAt(S, WordPosition(N, S, Delimiters), Delimiters);
end;

function ExtractWordPos(N: Integer; const S: string; const Delimiters: TSysCharSet;
  out Pos: Integer): string;
begin
  Pos := WordPosition(N, S, Delimiters);
  Result := FieldAt(S, Pos, Delimiters);
end;

function ExtractWordPos(N: Integer; const S: string; const Delimiters: TSysCharSet;
  out Pos: SizeInt): string;
begin
  Pos := WordPosition(N, S, Delimiters);
  Result := FieldAt(S, Pos, Delimiters);
end;

function ExtractDelimited(N: Integer; const S: string; const Delimiters: TSysCharSet): string;
var
  First: SizeInt = 1;
begin
  while (N > 1) and (First <= Length(S)) do
  begin
    First := SkipTo(S, First, Delimiters) + 1;
    Dec(N);
  end;
  Result := FieldAt(S, First * Ord(N = 1), Delimiters);
end;

function ExtractSubstr(const S: string; var Pos: SizeInt; const Delimiters: TSysCharSet): string;
begin
  if Pos < 1 then
    Pos := 1;
  Result := FieldAt(S, Pos, Delimiters);
  Pos := Skip(S, Pos + Length(Result), Delimiters);
end;

function ExtractSubstr(const S: string; var Pos: Integer; const Delimiters: TSysCharSet): string;
var
  At: SizeInt;
begin
  At := Pos;
  Result := ExtractSubstr(S, At, Delimiters);
  Pos := At;
end;

function IsWordPresent(const Wanted, S: string; const Delimiters: TSysCharSet): Boolean;
var
  At: SizeInt;
begin
  At := Skip(S, 1, Delimiters);
  while At <= Length(S) do
    if ExtractSubstr(S, At, Delimiters) = Wanted then
      Exit(True);
  Result := False;
end;

function AnsiProperCase(const S: string; const Delimiters: TSysCharSet): string;
var
  I: SizeInt;
begin
  Result := AnsiLowerCase(S);
  for I := 1 to Length(Result) do
    if ((I = 1) or (Result[I - 1] in Delimiters)) and not (Result[I] in Delimiters) then
      Result[I] := UpCase(Result[I]);
end;

function Copy2Symb(const S: string; Symbol: Char): string;
begin
  Result := FieldAt(S, 1, [Symbol]);
end;

function Copy2SymbDel(var S: string; Symbol: Char): string;
begin
  Result := Copy2Symb(S, Symbol);
  Delete(S, 1, Length(Result) + 1);
end;

function Copy2Space(const S: string): string;
begin
  Result := Copy2Symb(S, ' ');
end;

function Copy2SpaceDel(var S: string): string;
begin
  Result := Copy2SymbDel(S, ' ');
end;

function SplitString(const S, Delimiters: string): TStringDynArray;
begin
  Result := S.Split([Delimiters]);
end;

function SplitCommandLine(const Line: RawByteString): TRawByteStringArray;
var
  Quote: Char = #0;
  Argument: RawByteString = '';
  C: Char;

  procedure EndArgument;
  begin
    if Argument <> '' then
      Insert(Argument, Result, Length(Result));
    Argument := '';
  end;

begin
  Result := nil;
  for C in Line do
    if C = Quote then
      Quote := #0
    else if (Quote = #0) and (C in ['"', '''']) then
      Quote := C
    else if (Quote = #0) and (C in [' ', #9, #10, #13]) then
      EndArgument
    else
      Argument := Argument + C;
  EndArgument;
end;

function SplitCommandLine(const Line: UnicodeString): TUnicodeStringArray;
var
  Parts: TRawByteStringArray;
  I: SizeInt;
begin
  Parts := SplitCommandLine(UTF8Encode(Line));
  SetLength(Result, Length(Parts));
  for I := 0 to High(Parts) do
    Result[I] := UTF8Decode(Parts[I]);
end;

function GetCmdLineArg(const Switch: string; SwitchChars: TSysCharSet): string;
var
  I: Integer;
begin
  for I := 1 to ParamCount - 1 do
    if ((SwitchChars = []) or (argv[I]^ in SwitchChars))
      and SameText(Copy(ParamStr(I), 2, MaxInt), Switch) then
      Exit(ParamStr(I + 1));
  Result := '';
end;
