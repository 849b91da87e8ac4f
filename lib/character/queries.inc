{ What the tables say of a character, or of the one at an index of a string. }

const
  ControlSet = [TUnicodeCategory.ucControl];
  DigitSet = [TUnicodeCategory.ucDecimalNumber];
  LetterSet = [TUnicodeCategory.ucUppercaseLetter..TUnicodeCategory.ucOtherLetter];
  LowerSet = [TUnicodeCategory.ucLowercaseLetter];
  UpperSet = [TUnicodeCategory.ucUppercaseLetter];
  NumberSet = [TUnicodeCategory.ucDecimalNumber..TUnicodeCategory.ucOtherNumber];
  PunctuationSet = [TUnicodeCategory.ucConnectPunctuation..TUnicodeCategory.ucOtherPunctuation];
  SeparatorSet = [TUnicodeCategory.ucSpaceSeparator..TUnicodeCategory.ucParagraphSeparator];
  SymbolSet = [TUnicodeCategory.ucMathSymbol..TUnicodeCategory.ucOtherSymbol];
  SurrogateSet = [TUnicodeCategory.ucSurrogate];
  LetterOrDigitSet = LetterSet + DigitSet + [TUnicodeCategory.ucLetterNumber];

function UnitAt(const S: UnicodeString; Index: Integer): UnicodeChar;
begin
  if (Index < 1) or (Index > Length(S)) then
    raise EArgumentOutOfRangeException.CreateFmt('String index %d out of range [1 - %d]', [Index,
      Length(S)]);
  Result := S[Index];
end;

function CodeAt(const S: UnicodeString; Index: Integer): UCS4Char;
begin
  if IsSurrogatePair(S, Index) then
    Exit(Joined(S[Index], S[Index + 1]));
  Result := Ord(S[Index]);
end;

function IsSpace(Code: UCS4Char): Boolean;
begin
  Result := (Code in [9..13, $85]) or (TUnicodeCategory(CategoryOf(Code)) in SeparatorSet);
end;

function WithCase(const S: UnicodeString; Upper: Boolean;
  Options: TCharacterOptions): UnicodeString;
var
  I: SizeInt;
begin
  if Options = [] then
    for I := 1 to Length(S) do
      if IsHighSurrogate(S[I]) and not IsSurrogatePair(S, I) then
        raise EArgumentException.Create('Invalid Unicode code point sequence');
  Result := InCase(S, Upper);
end;

function GetUnicodeCategory(C: UnicodeChar): TUnicodeCategory;
begin
  Result := TUnicodeCategory(CategoryOf(Ord(C)));
end;

function GetUnicodeCategory(const S: UnicodeString; Index: Integer): TUnicodeCategory;
begin
  Result := TUnicodeCategory(CategoryOf(CodeAt(S, Index)));
end;

function GetNumericValue(C: UnicodeChar): Double;
begin
  Result := NumberOf(Ord(C));
end;

function GetNumericValue(const S: UnicodeString; Index: Integer): Double;
begin
  Result := NumberOf(CodeAt(S, Index));
end;

function IsWhiteSpace(C: UnicodeChar): Boolean;
begin
  Result := IsSpace(Ord(C));
end;

function IsWhiteSpace(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsSpace(CodeAt(S, Index));
end;

function IsControl(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in ControlSet;
end;

function IsControl(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in ControlSet;
end;

function IsDigit(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in DigitSet;
end;

function IsDigit(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in DigitSet;
end;

function IsLetter(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in LetterSet;
end;

function IsLetter(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in LetterSet;
end;

function IsLower(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in LowerSet;
end;

function IsLower(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in LowerSet;
end;

function IsUpper(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in UpperSet;
end;

function IsUpper(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in UpperSet;
end;

function IsNumber(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in NumberSet;
end;

function IsNumber(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in NumberSet;
end;

function IsPunctuation(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in PunctuationSet;
end;

function IsPunctuation(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in PunctuationSet;
end;

function IsSeparator(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in SeparatorSet;
end;

function IsSeparator(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in SeparatorSet;
end;

function IsSymbol(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in SymbolSet;
end;

function IsSymbol(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in SymbolSet;
end;

function IsLetterOrDigit(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in LetterOrDigitSet;
end;

function IsLetterOrDigit(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := GetUnicodeCategory(S, Index) in LetterOrDigitSet;
end;

function IsSurrogate(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in SurrogateSet;
end;

function IsSurrogate(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsSurrogate(UnitAt(S, Index));
end;

function IsHighSurrogate(C: UnicodeChar): Boolean;
begin
  Result := Ord(C) and $FC00 = $D800;
end;

function IsHighSurrogate(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsHighSurrogate(UnitAt(S, Index));
end;

function IsLowSurrogate(C: UnicodeChar): Boolean;
begin
  Result := Ord(C) and $FC00 = $DC00;
end;

function IsLowSurrogate(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsLowSurrogate(UnitAt(S, Index));
end;

function IsSurrogatePair(const High, Low: UnicodeChar): Boolean;
begin
  Result := IsHighSurrogate(High) and IsLowSurrogate(Low);
end;

function IsSurrogatePair(const S: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsSurrogatePair(UnitAt(S, Index), PUnicodeChar(S)[Index]);
end;

function ConvertFromUtf32(Code: UCS4Char): UnicodeString;
begin
  if (DWord(Code) > $10FFFF) or (Code shr 11 = $D800 shr 11) then
    raise EArgumentOutOfRangeException.CreateFmt('Invalid UTF-32 character: %d', [Code]);
  Result := UCS4StringToUnicodeString(UCS4String.Create(Code, 0));
end;

function ConvertToUtf32(const High, Low: UnicodeChar): UCS4Char;
begin
  if not IsHighSurrogate(High) then
    raise EArgumentOutOfRangeException.CreateFmt('High surrogate $%x out of range [$D800 - $DBFF]',
      [Ord(High)]);
  if not IsLowSurrogate(Low) then
    raise EArgumentOutOfRangeException.CreateFmt('Low surrogate $%x out of range [$DC00 - $DFFF]',
      [Ord(Low)]);
  Result := Joined(High, Low);
end;

function ConvertToUtf32(const S: UnicodeString; Index: Integer): UCS4Char;
begin
  if IsHighSurrogate(S, Index) then
    Exit(ConvertToUtf32(S[Index], PUnicodeChar(S)[Index]));
  Result := Ord(S[Index]);
end;

function ConvertToUtf32(const S: UnicodeString; Index: Integer; out Len: Integer): UCS4Char;
begin
  Result := ConvertToUtf32(S, Index);
  Len := 1 + Ord(Result > $FFFF);
end;

function ToLower(C: UnicodeChar): UnicodeChar;
begin
  Result := UnicodeChar(CodeInCase(Ord(C), False));
end;

function ToLower(const S: UnicodeString; const Options: TCharacterOptions): UnicodeString;
begin
  Result := WithCase(S, False, Options);
end;

function ToUpper(C: UnicodeChar): UnicodeChar;
begin
  Result := UnicodeChar(CodeInCase(Ord(C), True));
end;

function ToUpper(const S: UnicodeString; const Options: TCharacterOptions): UnicodeString;
begin
  Result := WithCase(S, True, Options);
end;
