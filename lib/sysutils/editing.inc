{ Replacing, quoting and wrapping. }

{ Replaces in S where Pattern occurs in Searched, which is as long as S. The first pass counts,
  so that the result is allocated once. }
generic function Replaced<T>(const S, Searched, Pattern, Replacement: T; All: Boolean;
  out Count: Integer): T;
const
  Remembered = 64;
var
  Found: array[0..Remembered - 1] of SizeInt;
  At, From, I: SizeInt;
  Dest: PByte;

  procedure Put(const Source: T; First, Len: SizeInt); inline;
  begin
    Move(PByte(Pointer(Source))[(First - 1) * SizeOf(S[1])], Dest^, Len * SizeOf(S[1]));
    Inc(Dest, Len * SizeOf(S[1]));
  end;

begin
  Count := 0;
  At := Pos(Pattern, Searched);
  while At > 0 do
  begin
    if Count < Remembered then
      Found[Count] := At;
    Inc(Count);
    if not All then
      Break;
    At := Pos(Pattern, Searched, At + Length(Pattern));
  end;
  if Count = 0 then
    Exit(S);
  SetLength(Result, Length(S) + Count * (Length(Replacement) - Length(Pattern)));
  Dest := Pointer(Result);
  From := 1;
  for I := 0 to Count - 1 do
  begin
    if I < Remembered then
      At := Found[I]
    else
      At := Pos(Pattern, Searched, From);
    Put(S, From, At - From);
    Put(Replacement, 1, Length(Replacement));
    From := At + Length(Pattern);
  end;
  Put(S, From, Length(S) + 1 - From);
end;

{ A change of case that moves characters cannot be searched, so only ASCII letters match then. }
function ReplacedIgnoringCase(const S, Pattern, Replacement: string; All: Boolean;
  out Count: Integer): string;
var
  Searched, Wanted: string;
begin
  Searched := AnsiUpperCase(S);
  Wanted := AnsiUpperCase(Pattern);
  if (Length(Searched) <> Length(S)) or (Length(Wanted) <> Length(Pattern)) then
  begin
    Searched := UpperCase(S);
    Wanted := UpperCase(Pattern);
  end;
  Result := specialize Replaced<string>(S, Searched, Wanted, Replacement, All, Count);
end;

function StringReplace(const S, OldPattern, NewPattern: string; Flags: TReplaceFlags;
  out Count: Integer): string;
begin
  if rfIgnoreCase in Flags then
    Result := ReplacedIgnoringCase(S, OldPattern, NewPattern, rfReplaceAll in Flags, Count)
  else
    Result := specialize Replaced<string>(S, S, OldPattern, NewPattern, rfReplaceAll in Flags,
      Count);
end;

function StringReplace(const S, OldPattern, NewPattern: string; Flags: TReplaceFlags): string;
var
  Count: Integer;
begin
  Result := StringReplace(S, OldPattern, NewPattern, Flags, Count);
end;

function UnicodeStringReplace(const S, OldPattern, NewPattern: UnicodeString; Flags: TReplaceFlags;
  out Count: Integer): UnicodeString;
begin
  if rfIgnoreCase in Flags then
    Result := specialize Replaced<UnicodeString>(S, UpCase(S), UpCase(OldPattern), NewPattern,
      rfReplaceAll in Flags, Count)
  else
    Result := specialize Replaced<UnicodeString>(S, S, OldPattern, NewPattern,
      rfReplaceAll in Flags, Count);
end;

function UnicodeStringReplace(const S, OldPattern, NewPattern: UnicodeString;
  Flags: TReplaceFlags): UnicodeString;
var
  Count: Integer;
begin
  Result := UnicodeStringReplace(S, OldPattern, NewPattern, Flags, Count);
end;

function WideStringReplace(const S, OldPattern, NewPattern: WideString; Flags: TReplaceFlags;
  out Count: Integer): WideString;
begin
  Result := UnicodeStringReplace(S, OldPattern, NewPattern, Flags, Count);
end;

function WideStringReplace(const S, OldPattern, NewPattern: WideString;
  Flags: TReplaceFlags): WideString;
begin
  Result := UnicodeStringReplace(S, OldPattern, NewPattern, Flags);
end;

function AnsiQuotedStr(const S: string; Quote: Char): string;
begin
  Result := Quote + StringReplace(S, Quote, Quote + Quote, [rfReplaceAll]) + Quote;
end;

function QuotedStr(const S: string): string;
begin
  Result := AnsiQuotedStr(S, '''');
end;

function AnsiExtractQuotedStr(var Src: PChar; Quote: Char): string;
var
  Output: TOutput;
begin
  if (Src = nil) or (Src^ = #0) then
    Exit('');
  if Src^ <> Quote then
    Exit(Src);
  Output.Start;
  Inc(Src);
  while Src^ <> #0 do
  begin
    if Src^ = Quote then
    begin
      Inc(Src);
      if Src^ <> Quote then
        Break;
    end;
    Output.Add(Src^);
    Inc(Src);
  end;
  Output.Finish(Result);
end;

function AnsiDequotedStr(const S: string; Quote: Char): string;
var
  Rest: PChar;
begin
  Rest := PChar(S);
  Result := AnsiExtractQuotedStr(Rest, Quote);
end;

function AdjustLineBreaks(const S: string; Style: TTextLineBreakStyle): string;
const
  Breaks: array[TTextLineBreakStyle] of string = (#10, #13#10, #13);
var
  Output: TOutput;
  I: SizeInt;
begin
  Output.Start;
  for I := 1 to Length(S) do
    if not (S[I] in [#10, #13]) then
      Output.Add(S[I])
    else if (S[I] = #13) or (I = 1) or (S[I - 1] <> #13) then
      Output.AddString(Breaks[Style]);
  Output.Finish(Result);
end;

function AdjustLineBreaks(const S: string): string;
begin
  Result := AdjustLineBreaks(S, DefaultTextLineBreakStyle);
end;

function OccursAt(const Part, S: string; Index: SizeInt): Boolean;
begin
  Result := (Index + Length(Part) - 1 <= Length(S)) and CompareMem(Pointer(Part), PChar(S)
    + Index - 1, Length(Part));
end;

function WrapText(const Line, BreakStr: string; const BreakChars: TSysCharSet;
  MaxCol: Integer): string;
var
  Output: TOutput;
  I, Column: SizeInt;
  Quote: Char;
begin
  Output.Start;
  Quote := #0;
  Column := 0;
  I := 1;
  while I <= Length(Line) do
    if (Quote = #0) and (BreakStr <> '') and OccursAt(BreakStr, Line, I) then
    begin
      Output.AddString(BreakStr);
      Inc(I, Length(BreakStr));
      Column := 0;
    end
    else
    begin
      if Line[I] = Quote then
        Quote := #0
      else if (Quote = #0) and (Line[I] in ['''', '"']) then
        Quote := Line[I];
      Output.Add(Line[I]);
      Inc(Column);
      if (Quote = #0) and (Column >= MaxCol) and (Line[I] in BreakChars) and (I < Length(Line)) then
      begin
        Output.AddString(BreakStr);
        Column := 0;
      end;
      Inc(I);
    end;
  Output.Finish(Result);
end;

function WrapText(const Line: string; MaxCol: Integer): string;
begin
  Result := WrapText(Line, sLineBreak, [' ', '-', #9], MaxCol);
end;
