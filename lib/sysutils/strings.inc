{ Comparing strings, changing their case and trimming them. }

function AsciiLower(C: Char): Char; inline;
begin
  Result := Chr(Ord(C) + Ord(Byte(Ord(C) - Ord('A')) < 26) shl 5);
end;

{ Without a manager, the Ansi routines take characters as ISO 8859-1. }
function LatinUpper(C: Char): Char; inline;
begin
  if C in ['a'..'z', #224..#246, #248..#254] then
    Dec(C, 32)
  else if C = #255 then
    C := 'Y';
  Result := C;
end;

function LatinLower(C: Char): Char; inline;
begin
  if C in ['A'..'Z', #192..#214, #216..#222] then
    Inc(C, 32);
  Result := C;
end;

function SignOf(Value: SizeInt): Integer; inline;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function UpperCase(const S: string): string;
begin
  Result := UpCase(S);
end;

function LowerCase(const S: string): string;
begin
  Result := System.LowerCase(S);
end;

function LowerCase(const V: Variant): string;
begin
  Result := System.LowerCase(string(V));
end;

function UpperCase(const S: string; Locale: TLocaleOptions): string;
begin
  if Locale = loUserLocale then
    Exit(AnsiUpperCase(S));
  Result := UpperCase(S);
end;

function LowerCase(const S: string; Locale: TLocaleOptions): string;
begin
  if Locale = loUserLocale then
    Exit(AnsiLowerCase(S));
  Result := LowerCase(S);
end;

function WithAsciiCase(const S: UnicodeString; First, Last: WideChar): UnicodeString;
var
  I: SizeInt;
begin
  Result := S;
  for I := 1 to Length(S) do
    if (S[I] >= First) and (S[I] <= Last) then
      Result[I] := WideChar(Ord(S[I]) xor 32);
end;

function UpperCase(const S: UnicodeString): UnicodeString;
begin
  Result := WithAsciiCase(S, 'a', 'z');
end;

function LowerCase(const S: UnicodeString): UnicodeString;
begin
  Result := WithAsciiCase(S, 'A', 'Z');
end;

function AnsiUpperCase(const S: string): string;
var
  I: SizeInt;
begin
  if Assigned(WideStringManager.UpperAnsiStringProc) then
    Exit(WideStringManager.UpperAnsiStringProc(S));
  SetLength(Result, Length(S));
  for I := 1 to Length(S) do
    PChar(Pointer(Result))[I - 1] := LatinUpper(S[I]);
end;

function AnsiLowerCase(const S: string): string;
var
  I: SizeInt;
begin
  if Assigned(WideStringManager.LowerAnsiStringProc) then
    Exit(WideStringManager.LowerAnsiStringProc(S));
  SetLength(Result, Length(S));
  for I := 1 to Length(S) do
    PChar(Pointer(Result))[I - 1] := LatinLower(S[I]);
end;

function CompareMemRange(P1, P2: Pointer; Len: PtrUInt): Integer;
var
  I: SizeInt;
begin
  for I := 0 to SizeInt(Len) - 1 do
    if PByte(P1)[I] <> PByte(P2)[I] then
      Exit(PByte(P1)[I] - PByte(P2)[I]);
  Result := 0;
end;

function CompareMem(P1, P2: Pointer; Len: PtrUInt): Boolean;
begin
  Result := CompareByte(P1^, P2^, Len) = 0;
end;

function CompareStr(const S1, S2: string): Integer;
begin
  Result := KernelCompare(Pointer(S1), Pointer(S2), Smaller(Length(S1), Length(S2)));
  if Result = 0 then
    Result := SignOf(Length(S1) - Length(S2));
end;

function CompareText(const S1, S2: string): Integer;
var
  I: SizeInt;
begin
  for I := 1 to Smaller(Length(S1), Length(S2)) do
    if S1[I] <> S2[I] then
    begin
      Result := Ord(AsciiUpper(S1[I])) - Ord(AsciiUpper(S2[I]));
      if Result <> 0 then
        Exit;
    end;
  Result := SignOf(Length(S1) - Length(S2));
end;

function SameStr(const S1, S2: string): Boolean;
begin
  Result := (Length(S1) = Length(S2)) and (CompareStr(S1, S2) = 0);
end;

function SameText(const S1, S2: string): Boolean;
begin
  Result := (Length(S1) = Length(S2)) and (CompareText(S1, S2) = 0);
end;

{ The difference of the first characters that differ, unless a manager says otherwise. }
function StrDifference(const S1, S2: string): Integer;
begin
  if Assigned(WideStringManager.CompareStrAnsiStringProc) then
    Exit(WideStringManager.CompareStrAnsiStringProc(S1, S2));
  Result := CompareStr(S1, S2);
end;

function TextDifference(const S1, S2: string): Integer;
var
  I: SizeInt;
begin
  if Assigned(WideStringManager.CompareTextAnsiStringProc) then
    Exit(WideStringManager.CompareTextAnsiStringProc(S1, S2));
  for I := 1 to Smaller(Length(S1), Length(S2)) do
    if S1[I] <> S2[I] then
    begin
      Result := Ord(LatinLower(S1[I])) - Ord(LatinLower(S2[I]));
      if Result <> 0 then
        Exit;
    end;
  Result := SignOf(Length(S1) - Length(S2));
end;

function AnsiCompareStr(const S1, S2: string): Integer;
begin
  Result := SignOf(StrDifference(S1, S2));
end;

function AnsiCompareText(const S1, S2: string): Integer;
begin
  Result := SignOf(TextDifference(S1, S2));
end;

function AnsiSameStr(const S1, S2: string): Boolean;
begin
  Result := AnsiCompareStr(S1, S2) = 0;
end;

function AnsiSameText(const S1, S2: string): Boolean;
begin
  Result := AnsiCompareText(S1, S2) = 0;
end;

function CompareStr(const S1, S2: string; Locale: TLocaleOptions): Integer;
begin
  if Locale = loUserLocale then
    Exit(AnsiCompareStr(S1, S2));
  Result := CompareStr(S1, S2);
end;

function CompareText(const S1, S2: string; Locale: TLocaleOptions): Integer;
begin
  if Locale = loUserLocale then
    Exit(AnsiCompareText(S1, S2));
  Result := CompareText(S1, S2);
end;

function SameStr(const S1, S2: string; Locale: TLocaleOptions): Boolean;
begin
  Result := CompareStr(S1, S2, Locale) = 0;
end;

function SameText(const S1, S2: string; Locale: TLocaleOptions): Boolean;
begin
  Result := CompareText(S1, S2, Locale) = 0;
end;

function UnicodeUpperCase(const S: UnicodeString): UnicodeString;
begin
  Result := UpCase(S);
end;

function UnicodeLowerCase(const S: UnicodeString): UnicodeString;
begin
  Result := System.LowerCase(S);
end;

function UnicodeCompareStr(const S1, S2: UnicodeString): PtrInt;
begin
  if Assigned(WideStringManager.CompareUnicodeStringProc) then
    Exit(WideStringManager.CompareUnicodeStringProc(S1, S2, []));
  Result := Ord(S1 > S2) - Ord(S1 < S2);
end;

function UnicodeCompareText(const S1, S2: UnicodeString): PtrInt;
begin
  Result := UnicodeCompareStr(UpCase(S1), UpCase(S2));
end;

function UnicodeSameStr(const S1, S2: UnicodeString): Boolean;
begin
  Result := UnicodeCompareStr(S1, S2) = 0;
end;

function UnicodeSameText(const S1, S2: UnicodeString): Boolean;
begin
  Result := UnicodeCompareText(S1, S2) = 0;
end;

function WideUpperCase(const S: WideString): WideString;
begin
  Result := UnicodeUpperCase(S);
end;

function WideLowerCase(const S: WideString): WideString;
begin
  Result := UnicodeLowerCase(S);
end;

function WideCompareStr(const S1, S2: WideString): PtrInt;
begin
  Result := UnicodeCompareStr(S1, S2);
end;

function WideCompareText(const S1, S2: WideString): PtrInt;
begin
  Result := UnicodeCompareText(S1, S2);
end;

function WideSameStr(const S1, S2: WideString): Boolean;
begin
  Result := UnicodeSameStr(S1, S2);
end;

function WideSameText(const S1, S2: WideString): Boolean;
begin
  Result := UnicodeSameText(S1, S2);
end;

generic function Trimmed<T>(const S: T; Left, Right: Boolean): T; inline;
var
  First, Last: SizeInt;
begin
  First := 1;
  Last := Length(S);
  while Right and (Last > 0) and (S[Last] <= ' ') do
    Dec(Last);
  while Left and (First <= Last) and (S[First] <= ' ') do
    Inc(First);
  if Last - First + 1 = Length(S) then
    Result := S
  else
    Result := Copy(S, First, Last - First + 1);
end;

function Trim(const S: string): string;
begin
  Result := specialize Trimmed<string>(S, True, True);
end;

function TrimLeft(const S: string): string;
begin
  Result := specialize Trimmed<string>(S, True, False);
end;

function TrimRight(const S: string): string;
begin
  Result := specialize Trimmed<string>(S, False, True);
end;

function Trim(const S: UnicodeString): UnicodeString;
begin
  Result := specialize Trimmed<UnicodeString>(S, True, True);
end;

function TrimLeft(const S: UnicodeString): UnicodeString;
begin
  Result := specialize Trimmed<UnicodeString>(S, True, False);
end;

function TrimRight(const S: UnicodeString): UnicodeString;
begin
  Result := specialize Trimmed<UnicodeString>(S, False, True);
end;

function Trim(const S: WideString): WideString;
begin
  Result := specialize Trimmed<WideString>(S, True, True);
end;

function TrimLeft(const S: WideString): WideString;
begin
  Result := specialize Trimmed<WideString>(S, True, False);
end;

function TrimRight(const S: WideString): WideString;
begin
  Result := specialize Trimmed<WideString>(S, False, True);
end;

function LeftStr(const S: string; Count: Integer): string;
begin
  Result := Copy(S, 1, Count);
end;

function RightStr(const S: string; Count: Integer): string;
begin
  Result := Copy(S, Length(S) - Smaller(Count, Length(S)) + 1, Count);
end;

function AnsiPos(const Needle, S: string): SizeInt;
begin
  Result := Pos(Needle, S);
end;

function AnsiLastChar(const S: string): PChar;
begin
  Result := PChar(S) + Length(S) - 1;
end;

function CharInSet(C: AnsiChar; const Chars: TSysCharSet): Boolean;
begin
  Result := C in Chars;
end;

function CharInSet(C: WideChar; const Chars: TSysCharSet): Boolean;
begin
  Result := (Ord(C) < 256) and (Chr(Ord(C)) in Chars);
end;

function IsDelimiter(const Delimiters, S: string; Index: SizeInt): Boolean;
begin
  Result := (Index > 0) and (Index <= Length(S)) and (Pos(S[Index], Delimiters) > 0);
end;

function LastDelimiter(const Delimiters, S: string): SizeInt;
begin
  Result := Length(S);
  while (Result > 0) and (Pos(S[Result], Delimiters) = 0) do
    Dec(Result);
end;

function IsValidIdent(const Ident: string; AllowDots: Boolean; StrictDots: Boolean): Boolean;
var
  C: Char;
  AtStart: Boolean;
begin
  AtStart := True;
  for C in Ident do
    if (C in ['A'..'Z', 'a'..'z', '_']) or (not AtStart and (C in ['0'..'9'])) then
      AtStart := False
    else if (C = '.') and AllowDots and not AtStart then
      AtStart := StrictDots
    else
      Exit(False);
  Result := not AtStart;
end;

function HashName(Name: PAnsiChar): LongWord;
begin
  Result := 0;
  while Name^ <> #0 do
  begin
    Result := RolDWord(Result, 5) xor Ord(AsciiUpper(Name^));
    Inc(Name);
  end;
end;

function ByteType(const S: string; Index: SizeInt): TMbcsByteType;
begin
  Result := mbSingleByte;
end;

function ByteToCharLen(const S: string; MaxLen: SizeInt): SizeInt;
begin
  Result := Smaller(Length(S), MaxLen);
end;

function CharToByteLen(const S: string; MaxLen: SizeInt): SizeInt;
begin
  Result := Smaller(Length(S), MaxLen);
end;

function ByteToCharIndex(const S: string; Index: SizeInt): SizeInt;
begin
  Result := Index;
end;

function ByteLength(const S: UnicodeString): Integer;
begin
  Result := Length(S) * SizeOf(UnicodeChar);
end;

function NewStr(const S: string): PString;
begin
  if S = '' then
    Exit(nil);
  New(Result);
  Result^ := S;
end;

procedure DisposeStr(S: PString);
begin
  if (S <> nil) and (S <> NullStr) then
    Dispose(S);
end;

procedure DisposeStr(S: PShortString);
begin
  FreeMem(S);
end;

procedure AssignStr(var P: PString; const S: string);
begin
  P^ := S;
end;

procedure AppendStr(var Dest: string; const S: string);
begin
  Dest := Dest + S;
end;

function IsLeadChar(C: AnsiChar): Boolean;
begin
  Result := C in LeadBytes;
end;

function IsLeadChar(B: Byte): Boolean;
begin
  Result := Chr(B) in LeadBytes;
end;

function IsLeadChar(C: WideChar): Boolean;
begin
  Result := Ord(C) and $F800 = $D800;
end;

function LoadStr(Ident: Integer): string;
begin
  Result := '';
end;
