{ The methods of strings. Their indices count from zero. }

function TStringHelper.GetChar(Index: SizeInt): Char;
begin
  Result := Self[Index + 1];
end;

function TStringHelper.GetLength: SizeInt;
begin
  Result := System.Length(Self);
end;

class function TStringHelper.Compare(const A: string; IndexA: SizeInt; const B: string;
  IndexB, Len: SizeInt; Options: TCompareOptions): Integer;
begin
  Result := Compare(A.Substring(IndexA, Len), B.Substring(IndexB, Len), Options);
end;

class function TStringHelper.Compare(const A: string; IndexA: SizeInt; const B: string;
  IndexB, Len: SizeInt; IgnoreCase: Boolean): Integer;
begin
  Result := Compare(A.Substring(IndexA, Len), B.Substring(IndexB, Len), IgnoreCase);
end;

class function TStringHelper.Compare(const A, B: string; Options: TCompareOptions): Integer;
begin
  Result := Compare(A, B, coIgnoreCase in Options);
end;

class function TStringHelper.Compare(const A, B: string; IgnoreCase: Boolean): Integer;
begin
  if IgnoreCase then
    Exit(SysUtils.CompareText(A, B));
  Result := CompareStr(A, B);
end;

class function TStringHelper.CompareOrdinal(const A, B: string): Integer;
begin
  Result := CompareStr(A, B);
end;

class function TStringHelper.CompareOrdinal(const A: string; IndexA: SizeInt; const B: string;
  IndexB, Len: SizeInt): Integer;
begin
  Result := Compare(A, IndexA, B, IndexB, Len);
end;

class function TStringHelper.CompareText(const A, B: string): Integer;
begin
  Result := SysUtils.CompareText(A, B);
end;

class function TStringHelper.Copy(const S: string): string;
begin
  Result := S;
  UniqueString(Result);
end;

class function TStringHelper.Create(C: Char; Count: SizeInt): string;
begin
  Result := StringOfChar(C, Count);
end;

class function TStringHelper.Create(const Value: array of Char): string;
begin
  Result := Create(Value, 0, System.Length(Value));
end;

class function TStringHelper.Create(const Value: array of Char; StartIndex, Len: SizeInt): string;
begin
  SetString(Result, PChar(@Value[StartIndex]), Len);
end;

class function TStringHelper.EndsText(const Part, S: string): Boolean;
begin
  Result := (Part <> '') and S.EndsWith(Part, True);
end;

class function TStringHelper.Equals(const A, B: string): Boolean;
begin
  Result := A = B;
end;

class function TStringHelper.Format(const Fmt: string; const Args: array of const): string;
begin
  Result := SysUtils.Format(Fmt, Args);
end;

class function TStringHelper.IsNullOrEmpty(const Value: string): Boolean;
begin
  Result := Value = '';
end;

class function TStringHelper.IsNullOrWhiteSpace(const Value: string): Boolean;
begin
  Result := SysUtils.Trim(Value) = '';
end;

function ArgumentText(const Argument: TVarRec): string;
type
  TOne = array[0..0] of TVarRec;
begin
  case Argument.VType of
    vtBoolean: Result := BoolToStr(Argument.VBoolean, True);
    vtInteger: Result := IntToStr(Argument.VInteger);
    vtInt64: Result := IntToStr(Argument.VInt64^);
    vtQWord: Result := IntToStr(Argument.VQWord^);
    vtExtended: Result := FloatToStr(Argument.VExtended^);
    vtCurrency: Result := CurrToStr(Argument.VCurrency^);
    vtObject: Result := Argument.VObject.ClassName;
    vtClass: Result := Argument.VClass.ClassName;
    vtPointer, vtInterface: Result := HexStr(Argument.VPointer);
  else
    Result := Format('%s', TOne(Argument));
  end;
end;

class function TStringHelper.Join(const Separator: string; const Values: array of const): string;
var
  Texts: TStringArray = nil;
  I: SizeInt;
begin
  SetLength(Texts, System.Length(Values));
  for I := 0 to High(Values) do
    Texts[I] := ArgumentText(Values[I]);
  Result := Join(Separator, Texts);
end;

class function TStringHelper.Join(const Separator: string; const Values: array of string): string;
begin
  Result := Join(Separator, Values, 0, System.Length(Values));
end;

class function TStringHelper.Join(const Separator: string; const Values: array of string;
  StartIndex, Count: SizeInt): string;
var
  Output: TOutput;
  I: SizeInt;
begin
  Count := Smaller(Count, System.Length(Values) - StartIndex);
  CheckSpan(StartIndex, Count, System.Length(Values));
  Output.Start;
  for I := StartIndex to StartIndex + Count - 1 do
  begin
    if I > StartIndex then
      Output.AddString(Separator);
    Output.AddString(Values[I]);
  end;
  Output.Finish(Result);
end;

class function TStringHelper.LowerCase(const S: string): string;
begin
  Result := SysUtils.LowerCase(S);
end;

class function TStringHelper.UpperCase(const S: string): string;
begin
  Result := SysUtils.UpperCase(S);
end;

class function TStringHelper.Parse(const Value: Boolean): string;
begin
  Result := BoolToStr(Value);
end;

class function TStringHelper.Parse(const Value: Extended): string;
begin
  Result := FloatToStr(Value);
end;

class function TStringHelper.Parse(const Value: Int64): string;
begin
  Result := IntToStr(Value);
end;

class function TStringHelper.Parse(const Value: Integer): string;
begin
  Result := IntToStr(Value);
end;

class function TStringHelper.ToBoolean(const S: string): Boolean;
begin
  Result := StrToBool(S);
end;

function TStringHelper.ToBoolean: Boolean;
begin
  Result := StrToBool(Self);
end;

class function TStringHelper.ToDouble(const S: string): Double;
begin
  Result := StrToFloat(S);
end;

function TStringHelper.ToDouble: Double;
begin
  Result := StrToFloat(Self);
end;

class function TStringHelper.ToExtended(const S: string): Extended;
begin
  Result := StrToFloat(S);
end;

function TStringHelper.ToExtended: Extended;
begin
  Result := StrToFloat(Self);
end;

class function TStringHelper.ToSingle(const S: string): Single;
begin
  Result := StrToFloat(S);
end;

function TStringHelper.ToSingle: Single;
begin
  Result := StrToFloat(Self);
end;

class function TStringHelper.ToInt64(const S: string): Int64;
begin
  Result := StrToInt64(S);
end;

function TStringHelper.ToInt64: Int64;
begin
  Result := StrToInt64(Self);
end;

class function TStringHelper.ToInteger(const S: string): Integer;
begin
  Result := StrToInt(S);
end;

function TStringHelper.ToInteger: Integer;
begin
  Result := StrToInt(Self);
end;

function TStringHelper.CompareTo(const B: string): Integer;
begin
  Result := CompareStr(Self, B);
  Result := Ord(Result > 0) - Ord(Result < 0);
end;

function TStringHelper.Contains(const Value: string): Boolean;
begin
  Result := Pos(Value, Self) > 0;
end;

procedure TStringHelper.CopyTo(SourceIndex: SizeInt; var Destination: array of Char;
  DestinationIndex, Count: SizeInt);
begin
  Move(PChar(Self)[SourceIndex], Destination[DestinationIndex], Count);
end;

function TStringHelper.CountChar(const C: Char): SizeInt;
var
  Each: Char;
begin
  Result := 0;
  for Each in Self do
    Inc(Result, Ord(Each = C));
end;

function TStringHelper.DeQuotedString(const Quote: Char): string;
begin
  if (Length < 2) or (Self[1] <> Quote) or (Self[Length] <> Quote) then
    Exit(Self);
  Result := Substring(1, Length - 2).Replace(Quote + Quote, Quote);
end;

function TStringHelper.QuotedString(const Quote: Char): string;
begin
  Result := AnsiQuotedStr(Self, Quote);
end;

function TStringHelper.StartsWith(const Value: string; IgnoreCase: Boolean): Boolean;
begin
  if IgnoreCase then
    Exit(SameText(Substring(0, Value.Length), Value));
  Result := OccursAt(Value, Self, 1);
end;

function TStringHelper.EndsWith(const Value: string; IgnoreCase: Boolean): Boolean;
begin
  if IgnoreCase then
    Exit(SameText(RightStr(Self, Value.Length), Value));
  Result := (Value.Length <= Length) and OccursAt(Value, Self, Length - Value.Length + 1);
end;

function TStringHelper.Equals(const Value: string): Boolean;
begin
  Result := Self = Value;
end;

function TStringHelper.Format(const Args: array of const): string;
begin
  Result := SysUtils.Format(Self, Args);
end;

function TStringHelper.GetHashCode: Integer;
var
  C: Char;
begin
  Result := 0;
  for C in Self do
    Result := Integer(Result * 31) xor Ord(C);
end;

function TStringHelper.IndexOf(Value: Char; StartIndex: SizeInt; Count: SizeInt): SizeInt;
begin
  Result := Pos(Value, Self, StartIndex + 1) - 1;
  if Result - StartIndex >= Count then
    Result := -1;
end;

function TStringHelper.IndexOf(const Value: string; StartIndex: SizeInt; Count: SizeInt): SizeInt;
begin
  Result := Pos(Value, Self, StartIndex + 1) - 1;
  if Result + Value.Length - StartIndex > Count then
    Result := -1;
end;

function SetOf(const Chars: array of Char): TSysCharSet;
var
  C: Char;
begin
  Result := [];
  for C in Chars do
    Include(Result, C);
end;

function Singles(const Chars: array of Char): TStringArray;
var
  I: SizeInt;
begin
  SetLength(Result, Length(Chars));
  for I := 0 to High(Chars) do
    Result[I] := Chars[I];
end;

{ The first index from Start to before Stop at which one of Parts stands outside quotes, or -1.
  An Opening of #0 means that nothing is quoted. }
function FindUnquoted(const S: string; const Parts: array of string; Opening, Closing: Char;
  Start, Stop: SizeInt; out Matched: SizeInt): SizeInt;
var
  I, Part: SizeInt;
  Depth: SizeInt = 0;
begin
  for I := Larger(Start, 0) + 1 to Smaller(Stop, Length(S)) do
  begin
    if (Depth > 0) and (S[I] = Closing) then
      Dec(Depth)
    else if (Opening <> #0) and (S[I] = Opening) then
      Inc(Depth);
    if Depth = 0 then
      for Part := 0 to High(Parts) do
        if (Parts[Part] <> '') and (Parts[Part][1] = S[I]) and OccursAt(Parts[Part], S, I) then
        begin
          Matched := Part;
          Exit(I - 1);
        end;
  end;
  Matched := -1;
  Result := -1;
end;

function TStringHelper.IndexOfAny(const AnyOf: array of Char; StartIndex: SizeInt;
  Count: SizeInt): SizeInt;
begin
  Result := IndexOfAny(Singles(AnyOf), StartIndex, Count);
end;

function TStringHelper.IndexOfAny(const AnyOf: array of string; StartIndex: SizeInt;
  Count: SizeInt): SizeInt;
var
  Matched: SizeInt;
begin
  Result := IndexOfAny(AnyOf, StartIndex, Count, Matched);
end;

function TStringHelper.IndexOfAny(const AnyOf: array of string; StartIndex, Count: SizeInt;
  out Matched: SizeInt): SizeInt;
begin
  Result := FindUnquoted(Self, AnyOf, #0, #0, StartIndex, StartIndex
    + Smaller(Count, Length), Matched);
end;

function TStringHelper.IndexOfAnyUnquoted(const AnyOf: array of Char; StartQuote, EndQuote: Char;
  StartIndex: SizeInt; Count: SizeInt): SizeInt;
var
  Matched: SizeInt;
begin
  Result := FindUnquoted(Self, Singles(AnyOf), StartQuote, EndQuote, StartIndex, StartIndex
    + Smaller(Count, Length), Matched);
end;

function TStringHelper.IndexOfAnyUnquoted(const AnyOf: array of string; StartQuote, EndQuote: Char;
  StartIndex: SizeInt; out Matched: SizeInt): SizeInt;
begin
  Result := FindUnquoted(Self, AnyOf, StartQuote, EndQuote, StartIndex, Length, Matched);
end;

function TStringHelper.IndexOfUnQuoted(const Value: string; StartQuote, EndQuote: Char;
  StartIndex: SizeInt): SizeInt;
var
  Matched: SizeInt;
begin
  Result := FindUnquoted(Self, [Value], StartQuote, EndQuote, StartIndex, Length, Matched);
end;

function TStringHelper.LastIndexOf(const Value: string; StartIndex: SizeInt;
  Count: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  StartIndex := Smaller(StartIndex, Length - 1);
  if Value <> '' then
    for I := StartIndex - Value.Length + 1 downto Larger(StartIndex - Count + 1, 0) do
      if OccursAt(Value, Self, I + 1) then
        Exit(I);
  Result := -1;
end;

function TStringHelper.LastIndexOf(Value: Char; StartIndex: SizeInt; Count: SizeInt): SizeInt;
begin
  Result := LastIndexOfAny([Value], StartIndex, Count);
end;

function TStringHelper.LastIndexOfAny(const AnyOf: array of Char; StartIndex: SizeInt;
  Count: SizeInt): SizeInt;
var
  I: SizeInt;
  Wanted: TSysCharSet;
begin
  Wanted := SetOf(AnyOf);
  StartIndex := Smaller(StartIndex, Length - 1);
  for I := StartIndex downto Larger(StartIndex - Count + 1, 0) do
    if Self[I + 1] in Wanted then
      Exit(I);
  Result := -1;
end;

function TStringHelper.Insert(StartIndex: SizeInt; const Value: string): string;
begin
  System.Insert(Value, Self, StartIndex + 1);
  Result := Self;
end;

function TStringHelper.IsDelimiter(const Delimiters: string; Index: SizeInt): Boolean;
begin
  Result := SysUtils.IsDelimiter(Delimiters, Self, Index + 1);
end;

function TStringHelper.IsEmpty: Boolean;
begin
  Result := Self = '';
end;

function TStringHelper.LastDelimiter(const Delimiters: string): SizeInt;
begin
  Result := SysUtils.LastDelimiter(Delimiters, Self) - 1;
end;

function TStringHelper.PadLeft(TotalWidth: SizeInt; Padding: Char): string;
begin
  Result := StringOfChar(Padding, TotalWidth - Length) + Self;
end;

function TStringHelper.PadRight(TotalWidth: SizeInt; Padding: Char): string;
begin
  Result := Self + StringOfChar(Padding, TotalWidth - Length);
end;

function TStringHelper.Remove(StartIndex: SizeInt; Count: SizeInt): string;
begin
  Result := Self;
  Delete(Result, StartIndex + 1, Count);
end;

function TStringHelper.Replace(const OldValue, NewValue: string; Flags: TReplaceFlags): string;
begin
  Result := StringReplace(Self, OldValue, NewValue, Flags);
end;

function TStringHelper.Split(const Separators: array of string; QuoteStart, QuoteEnd: Char;
  Count: SizeInt; Options: TStringSplitOptions): TStringArray;
var
  First, Stop, Matched, Len: SizeInt;
begin
  Result := nil;
  First := 0;
  Len := 0;
  repeat
    Stop := FindUnquoted(Self, Separators, QuoteStart, QuoteEnd, First, Length, Matched);
    if Stop < 0 then
      Stop := Length;
    if (Stop > First) or (Options = TStringSplitOptions.None)
      or ((Options = TStringSplitOptions.ExcludeLastEmpty) and (Matched >= 0)) then
    begin
      if Len = System.Length(Result) then
        SetLength(Result, 2 * Len + 4);
      Result[Len] := Substring(First, Stop - First);
      Inc(Len);
    end;
    if Matched >= 0 then
      First := Stop + Separators[Matched].Length;
  until (Matched < 0) or ((Count > 0) and (Len = Count));
  SetLength(Result, Len);
end;

function TStringHelper.Split(const Separators: array of string;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := Split(Separators, #0, #0, 0, Options);
end;

function TStringHelper.Split(const Separators: array of string; Count: SizeInt;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := Split(Separators, #0, #0, Count, Options);
end;

function TStringHelper.Split(const Separators: array of string; Quote: Char): TStringArray;
begin
  Result := Split(Separators, Quote, Quote, 0);
end;

function TStringHelper.Split(const Separators: array of string; QuoteStart, QuoteEnd: Char;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := Split(Separators, QuoteStart, QuoteEnd, 0, Options);
end;

function TStringHelper.Split(const Separators: array of Char;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := Split(Singles(Separators), #0, #0, 0, Options);
end;

function TStringHelper.Split(const Separators: array of Char; Count: SizeInt;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := Split(Singles(Separators), #0, #0, Count, Options);
end;

function TStringHelper.Split(const Separators: array of Char; Quote: Char): TStringArray;
begin
  Result := Split(Singles(Separators), Quote, Quote, 0);
end;

function TStringHelper.Split(const Separators: array of Char; QuoteStart, QuoteEnd: Char;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := Split(Singles(Separators), QuoteStart, QuoteEnd, 0, Options);
end;

function TStringHelper.Split(const Separators: array of Char; QuoteStart, QuoteEnd: Char;
  Count: SizeInt; Options: TStringSplitOptions): TStringArray;
begin
  Result := Split(Singles(Separators), QuoteStart, QuoteEnd, Count, Options);
end;

function TStringHelper.Substring(StartIndex: SizeInt; Len: SizeInt): string;
begin
  Result := System.Copy(Self, StartIndex + 1, Len);
end;

function TStringHelper.ToCharArray(StartIndex: SizeInt; Len: SizeInt): TCharArray;
begin
  Result := TCharArray(BytesOf(Substring(StartIndex, Len)));
end;

function TStringHelper.ToLower: string;
begin
  Result := SysUtils.LowerCase(Self);
end;

function TStringHelper.ToLowerInvariant: string;
begin
  Result := SysUtils.LowerCase(Self);
end;

function TStringHelper.ToUpper: string;
begin
  Result := SysUtils.UpperCase(Self);
end;

function TStringHelper.ToUpperInvariant: string;
begin
  Result := SysUtils.UpperCase(Self);
end;

function TStringHelper.Trim: string;
begin
  Result := SysUtils.Trim(Self);
end;

function TStringHelper.TrimLeft: string;
begin
  Result := SysUtils.TrimLeft(Self);
end;

function TStringHelper.TrimRight: string;
begin
  Result := SysUtils.TrimRight(Self);
end;

function TStringHelper.Trim(const TrimChars: array of Char): string;
begin
  Result := TrimLeft(TrimChars).TrimRight(TrimChars);
end;

function TStringHelper.TrimLeft(const TrimChars: array of Char): string;
var
  First: SizeInt = 0;
begin
  while (First < Length) and (IndexChar(TrimChars, System.Length(TrimChars), Self[First
    + 1]) >= 0) do
    Inc(First);
  Result := Substring(First);
end;

function TStringHelper.TrimRight(const TrimChars: array of Char): string;
var
  Len: SizeInt;
begin
  Len := Length;
  while (Len > 0) and (IndexChar(TrimChars, System.Length(TrimChars), Self[Len]) >= 0) do
    Dec(Len);
  Result := Substring(0, Len);
end;

function TStringHelper.TrimStart(const TrimChars: array of Char): string;
begin
  Result := TrimLeft(TrimChars);
end;

function TStringHelper.TrimEnd(const TrimChars: array of Char): string;
begin
  Result := TrimRight(TrimChars);
end;
