{ Finding, matching and replacing. }

function OccursAt(const Part, S: string; Index: SizeInt): Boolean; inline;
begin
  Result := (Index >= 1) and (Index + Length(Part) - 1 <= Length(S))
    and CompareMem(Pointer(Part), PChar(Pointer(S)) + Index - 1, Length(Part));
end;

function StartsStr(const Part, S: string): Boolean;
begin
  Result := OccursAt(Part, S, 1);
end;

function EndsStr(const Part, S: string): Boolean;
begin
  Result := OccursAt(Part, S, Length(S) - Length(Part) + 1);
end;

function StartsText(const Part, S: string): Boolean;
begin
  Result := AnsiSameText(Part, LeftStr(S, Length(Part)));
end;

function EndsText(const Part, S: string): Boolean;
begin
  Result := AnsiSameText(Part, RightStr(S, Length(Part)));
end;

function ContainsStr(const S, Part: string): Boolean;
begin
  Result := Pos(Part, S) > 0;
end;

function ContainsText(const S, Part: string): Boolean;
begin
  Result := Pos(AnsiUpperCase(Part), AnsiUpperCase(S)) > 0;
end;

function ReplaceStr(const S, Old, New: string): string;
begin
  Result := SysUtils.StringReplace(S, Old, New, [rfReplaceAll]);
end;

function ReplaceText(const S, Old, New: string): string;
begin
  Result := SysUtils.StringReplace(S, Old, New, [rfReplaceAll, rfIgnoreCase]);
end;

function IndexStr(const S: string; const Values: array of string): Integer;
var
  I: Integer;
begin
  for I := 0 to High(Values) do
    if S = Values[I] then
      Exit(I);
  Result := -1;
end;

function MatchStr(const S: string; const Values: array of string): Boolean;
begin
  Result := IndexStr(S, Values) >= 0;
end;

function IndexText(const S: string; const Values: array of string): Integer;
var
  I: Integer;
begin
  for I := 0 to High(Values) do
    if AnsiSameText(S, Values[I]) then
      Exit(I);
  Result := -1;
end;

function MatchText(const S: string; const Values: array of string): Boolean;
begin
  Result := IndexText(S, Values) >= 0;
end;

function IndexStr(const S: UnicodeString; const Values: array of UnicodeString): Integer;
var
  I: Integer;
begin
  for I := 0 to High(Values) do
    if S = Values[I] then
      Exit(I);
  Result := -1;
end;

function MatchStr(const S: UnicodeString; const Values: array of UnicodeString): Boolean;
begin
  Result := IndexStr(S, Values) >= 0;
end;

function IndexText(const S: UnicodeString; const Values: array of UnicodeString): Integer;
var
  I: Integer;
begin
  for I := 0 to High(Values) do
    if UnicodeSameText(S, Values[I]) then
      Exit(I);
  Result := -1;
end;

function MatchText(const S: UnicodeString; const Values: array of UnicodeString): Boolean;
begin
  Result := IndexText(S, Values) >= 0;
end;

function AnsiStartsStr(const Part, S: string): Boolean;
begin
  Result := StartsStr(Part, S);
end;

function AnsiEndsStr(const Part, S: string): Boolean;
begin
  Result := EndsStr(Part, S);
end;

function AnsiContainsStr(const S, Part: string): Boolean;
begin
  Result := ContainsStr(S, Part);
end;

function AnsiReplaceStr(const S, Old, New: string): string;
begin
  Result := ReplaceStr(S, Old, New);
end;

function AnsiIndexStr(const S: string; const Values: array of string): Integer;
begin
  Result := IndexStr(S, Values);
end;

function AnsiMatchStr(const S: string; const Values: array of string): Boolean;
begin
  Result := MatchStr(S, Values);
end;

function AnsiStartsText(const Part, S: string): Boolean;
begin
  Result := StartsText(Part, S);
end;

function AnsiEndsText(const Part, S: string): Boolean;
begin
  Result := EndsText(Part, S);
end;

function AnsiContainsText(const S, Part: string): Boolean;
begin
  Result := ContainsText(S, Part);
end;

function AnsiReplaceText(const S, Old, New: string): string;
begin
  Result := ReplaceText(S, Old, New);
end;

function AnsiIndexText(const S: string; const Values: array of string): Integer;
begin
  Result := IndexText(S, Values);
end;

function AnsiMatchText(const S: string; const Values: array of string): Boolean;
begin
  Result := MatchText(S, Values);
end;

operator in(const S: string; const Values: array of string): Boolean;
begin
  Result := MatchStr(S, Values);
end;

operator in(const S: UnicodeString; const Values: array of UnicodeString): Boolean;
begin
  Result := MatchStr(S, Values);
end;

function PosEx(const Part, S: string; Offset: SizeUInt): SizeInt;
begin
  Result := Pos(Part, S, Offset);
end;

function PosEx(C: Char; const S: string; Offset: SizeUInt): SizeInt;
begin
  Result := Pos(C, S, Offset);
end;

function PosEx(const Part, S: UnicodeString; Offset: SizeUInt): SizeInt;
begin
  Result := Pos(Part, S, Offset);
end;

function PosEx(C: WideChar; const S: UnicodeString; Offset: SizeUInt): SizeInt;
begin
  Result := Pos(C, S, Offset);
end;

function NPos(const Part: string; S: string; N: Integer): SizeInt;
var
  I: Integer;
begin
  Result := 0;
  for I := 1 to N do
  begin
    Result := Pos(Part, S, Result + 1);
    if Result = 0 then
      Exit;
  end;
end;

{ The last match that ends at or before Offset. }
generic function LastMatch<T>(const Part, S: T; Offset: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  if Offset > Length(S) then
    Offset := Length(S);
  if Part <> '' then
    for I := Offset - Length(Part) + 1 downto 1 do
      if (S[I] = Part[1]) and CompareMem(@S[I], Pointer(Part), Length(Part) * SizeOf(S[1])) then
        Exit(I);
  Result := 0;
end;

function RPosEx(const Part, S: AnsiString; Offset: Cardinal): SizeInt;
begin
  Result := specialize LastMatch<AnsiString>(Part, S, Offset);
end;

function RPosEx(C: Char; const S: AnsiString; Offset: Cardinal): SizeInt;
begin
  if Offset > Length(S) then
    Exit(0);
  Result := specialize LastMatch<AnsiString>(C, S, Offset);
end;

function RPos(const Part, S: AnsiString): SizeInt;
begin
  Result := specialize LastMatch<AnsiString>(Part, S, Length(S));
end;

function RPos(C: Char; const S: AnsiString): SizeInt;
begin
  Result := specialize LastMatch<AnsiString>(C, S, Length(S));
end;

function RPosEx(const Part, S: UnicodeString; Offset: Cardinal): SizeInt;
begin
  Result := specialize LastMatch<UnicodeString>(Part, S, Offset);
end;

function RPosEx(C: UnicodeChar; const S: UnicodeString; Offset: Cardinal): SizeInt;
begin
  if Offset > Length(S) then
    Exit(0);
  Result := specialize LastMatch<UnicodeString>(C, S, Offset);
end;

function RPos(const Part, S: UnicodeString): SizeInt;
begin
  Result := specialize LastMatch<UnicodeString>(Part, S, Length(S));
end;

function RPos(C: UnicodeChar; const S: UnicodeString): SizeInt;
begin
  Result := specialize LastMatch<UnicodeString>(C, S, Length(S));
end;

function SetOf(const S: string): TSysCharSet;
var
  C: Char;
begin
  Result := [];
  for C in S do
    Include(Result, C);
end;

{$ifdef CPUS390X}
function FindByTable(Text: PChar; Len: SizeInt; Table: Pointer): SizeInt;
  external name '__block_scan';

function SkipByTable(const S: string; From: SizeInt; const Chars: TSysCharSet): SizeInt;
var
  Stops: array[Char] of Boolean;
  C: Char;
begin
  for C in Char do
    Stops[C] := not (C in Chars);
  Result := From + FindByTable(@S[From], Length(S) - From + 1, @Stops);
end;
{$endif}

{ The first index from From on whose character is not among Chars, or the one after the end. }
function Skip(const S: string; From: SizeInt; const Chars: TSysCharSet): SizeInt;
begin
  Result := From;
  while (Result <= Length(S)) and (S[Result] in Chars) do
  begin
    {$ifdef CPUS390X}
    { By now, making a table costs no more than the search has. }
    if Result - From = 256 then
      Exit(SkipByTable(S, Result, Chars));
    {$endif}
    Inc(Result);
  end;
end;

function SkipTo(const S: string; From: SizeInt; const Chars: TSysCharSet): SizeInt;
begin
  Result := Skip(S, From, [#0..#255] - Chars);
end;

function PosSetEx(const Chars: TSysCharSet; const S: AnsiString; Offset: Integer): SizeInt;
begin
  if Offset < 1 then
    Offset := 1;
  Result := SkipTo(S, Offset, Chars);
  if Result > Length(S) then
    Result := 0;
end;

function PosSetEx(const Chars: string; const S: AnsiString; Offset: Integer): SizeInt;
begin
  Result := PosSetEx(SetOf(Chars), S, Offset);
end;

function PosSet(const Chars: TSysCharSet; const S: AnsiString): SizeInt;
begin
  Result := PosSetEx(Chars, S, 1);
end;

function PosSet(const Chars: string; const S: AnsiString): SizeInt;
begin
  Result := PosSetEx(Chars, S, 1);
end;

function SearchBuf(Buf: PChar; BufLen, SelStart, SelLength: SizeInt; SearchString: string;
  Options: TStringSearchOptions): PChar;
var
  At, Len: SizeInt;

  function IsBoundary(Index: SizeInt): Boolean;
  begin
    Result := (Index < 0) or (Index >= BufLen) or (Buf[Index] in WordDelimiters);
  end;

begin
  Len := Length(SearchString);
  if soDown in Options then
    At := SelStart + SelLength
  else
    At := SelStart - Len + 1;
  if not (soDown in Options) and (At > BufLen - Len) then
    At := BufLen - Len;
  while (Len > 0) and (At >= 0) and (At <= BufLen - Len) do
  begin
    if (CompareMem(Buf + At, Pointer(SearchString), Len) or (not (soMatchCase in Options)
      and (StrLIComp(Buf + At, PChar(SearchString), Len) = 0))) and (not (soWholeWord in Options)
      or (IsBoundary(At - 1) and IsBoundary(At + Len))) then
      Exit(Buf + At);
    Inc(At, 2 * Ord(soDown in Options) - 1);
  end;
  Result := nil;
end;

function FindMatches(const S, Pattern: string; First: SizeInt; out Matches: SizeIntArray;
  All: Boolean): Boolean;
var
  At: SizeInt;
  Count: SizeInt = 0;
begin
  Matches := nil;
  At := Pos(Pattern, S);
  while (At > 0) and (All or (Count = 0)) do
  begin
    if Count = Length(Matches) then
      SetLength(Matches, 2 * Count + 4);
    Matches[Count] := At - 1 + First;
    Inc(Count);
    At := Pos(Pattern, S, At + 1);
  end;
  SetLength(Matches, Count);
  Result := Count > 0;
end;

function StringFrom(P: PChar; Len: SizeInt): string;
begin
  SetString(Result, P, Len);
end;

function FindMatchesBoyerMooreCaseSensitive(const S, Pattern: string; out Matches: SizeIntArray;
  const MatchAll: Boolean): Boolean;
begin
  Result := FindMatches(S, Pattern, 1, Matches, MatchAll);
end;

function FindMatchesBoyerMooreCaseInSensitive(const S, Pattern: string; out Matches: SizeIntArray;
  const MatchAll: Boolean): Boolean;
begin
  Result := FindMatches(AnsiLowerCase(S), AnsiLowerCase(Pattern), 1, Matches, MatchAll);
end;

function FindMatchesBoyerMooreCaseSensitive(const S, Pattern: PChar;
  const Size, PatternSize: SizeInt; out Matches: SizeIntArray; const MatchAll: Boolean): Boolean;
begin
  Result := FindMatches(StringFrom(S, Size), StringFrom(Pattern, PatternSize), 0, Matches,
    MatchAll);
end;

function FindMatchesBoyerMooreCaseInSensitive(const S, Pattern: PChar;
  const Size, PatternSize: SizeInt; out Matches: SizeIntArray; const MatchAll: Boolean): Boolean;
begin
  Result := FindMatches(AnsiLowerCase(StringFrom(S, Size)), AnsiLowerCase(StringFrom(Pattern,
    PatternSize)), 0, Matches, MatchAll);
end;

function StringReplace(const S, Old, New: string; Flags: TReplaceFlags;
  Algorithm: TStringReplaceAlgorithm): string;
begin
  Result := SysUtils.StringReplace(S, Old, New, Flags);
end;

function StringReplace(const S, Old, New: string; Flags: TReplaceFlags; out Count: Integer;
  Algorithm: TStringReplaceAlgorithm): string;
begin
  Result := SysUtils.StringReplace(S, Old, New, Flags, Count);
end;

function StringReplace(const S, Old, New: UnicodeString; Flags: TReplaceFlags): UnicodeString;
begin
  Result := UnicodeStringReplace(S, Old, New, Flags);
end;

function StringReplace(const S, Old, New: WideString; Flags: TReplaceFlags): WideString;
begin
  Result := WideStringReplace(S, Old, New, Flags);
end;

function StringsReplace(const S: string; Old, New: array of string; Flags: TReplaceFlags): string;
var
  Searched: string;
  At, Kept, Which: SizeInt;
begin
  if Length(Old) <> Length(New) then
    raise Exception.Create(SErrAmountStrings);
  Searched := S;
  if rfIgnoreCase in Flags then
  begin
    Searched := AnsiUpperCase(S);
    for Which := 0 to High(Old) do
      Old[Which] := AnsiUpperCase(Old[Which]);
  end;
  Result := '';
  Kept := 1;
  At := 1;
  while (At <= Length(S)) and ((Kept = 1) or (rfReplaceAll in Flags)) do
  begin
    Which := 0;
    while (Which < Length(Old)) and ((Old[Which] = '') or not OccursAt(Old[Which], Searched, At)) do
      Inc(Which);
    if Which = Length(Old) then
      Inc(At)
    else
    begin
      Result := Result + Copy(S, Kept, At - Kept) + New[Which];
      Inc(At, Length(Old[Which]));
      Kept := At;
    end;
  end;
  Result := Result + Copy(S, Kept, Length(S));
end;

function IsWild(S, Wilds: string; IgnoreCase: Boolean): Boolean;
begin
  if IgnoreCase then
    Exit(IsWild(AnsiUpperCase(S), AnsiUpperCase(Wilds), False));
  Result := MatchesWildcards(PChar(S), PChar(Wilds));
end;

function FindPart(const Wilds, S: string): SizeInt;
var
  At, Fitting: SizeInt;
begin
  for At := 1 to Length(S) - Length(Wilds) + Ord(Wilds <> '') do
  begin
    Fitting := 0;
    while (Fitting < Length(Wilds)) and (Wilds[Fitting + 1] in ['?', S[At + Fitting]]) do
      Inc(Fitting);
    if Fitting = Length(Wilds) then
      Exit(At * Ord(Wilds <> ''));
  end;
  Result := 0;
end;

{ Moves I past a number, and returns its digits without leading zeros. }
function TakeDigits(const S: string; var I: SizeInt): string;
var
  First: SizeInt;
begin
  First := Skip(S, I, ['0']);
  I := Skip(S, First, DigitChars);
  Result := Copy(S, First, I - First);
end;

function NaturalCompareText(const S1, S2: string): Integer;
var
  I, J: SizeInt;
  A, B: string;
begin
  I := Skip(S1, 1, [' ']);
  J := Skip(S2, 1, [' ']);
  Result := 0;
  while (Result = 0) and (I <= Length(S1)) and (J <= Length(S2)) do
    if (S1[I] in DigitChars) and (S2[J] in DigitChars) then
    begin
      A := TakeDigits(S1, I);
      B := TakeDigits(S2, J);
      Result := Length(A) - Length(B);
      if Result = 0 then
        Result := CompareStr(A, B);
    end
    else if (S1[I] in DigitChars) or (S2[J] in DigitChars) then
      Result := Ord(S2[J] in DigitChars) - Ord(S1[I] in DigitChars)
    else
    begin
      Result := Ord(UpCase(S1[I])) - Ord(UpCase(S2[J]));
      Inc(I);
      Inc(J);
    end;
  if Result = 0 then
    Result := (Length(S1) - I) - (Length(S2) - J);
  if Result = 0 then
    Result := Length(S1) - Length(S2);
  Result := Ord(Result > 0) - Ord(Result < 0);
end;

function NaturalCompareText(const S1, S2: string;
  const DecimalSeparator, ThousandSeparator: Char): Integer;
begin
  Result := NaturalCompareText(S1, S2);
end;
