{ Unicode's tables, for Character and cwstring. }
unit PinionUnicode;

{$mode objfpc}{$H+}{$R-}{$Q-}{$writeableconst off}

interface

{ The ordinal of a TUnicodeCategory. }
function CategoryOf(Code: UCS4Char): Byte;
function NumberOf(Code: UCS4Char): Double;
function CodeInCase(Code: UCS4Char; Upper: Boolean): UCS4Char;
{ The code point of a surrogate pair. }
function Joined(High, Low: UnicodeChar): UCS4Char;
function InCase(const S: UnicodeString; Upper: Boolean): UnicodeString;

implementation

{$I pinionunicode/categories.inc}
{$I pinionunicode/cases.inc}
{$I pinionunicode/numbers.inc}

{ The index of the last of every Stride'th entry that is at most Key; zero if there is none. }
function RunOf(Entries: PLongInt; Count, Stride: SizeInt; Key: LongInt): SizeInt;
var
  Stop, Middle: SizeInt;
begin
  Result := 0;
  Stop := Count div Stride;
  while Stop - Result > 1 do
  begin
    Middle := (Result + Stop) shr 1;
    if Entries[Middle * Stride] <= Key then
      Result := Middle
    else
      Stop := Middle;
  end;
  Result := Result * Stride;
end;

function CategoryOf(Code: UCS4Char): Byte;
begin
  Result := CategoryRuns[RunOf(@CategoryRuns, Length(CategoryRuns), 1, Code * 32 + 31)] and 31;
end;

function NumberOf(Code: UCS4Char): Double;
var
  Run: SizeInt;
begin
  Run := RunOf(@NumberRuns, Length(NumberRuns), 2, Code);
  if (Code < NumberRuns[Run]) or (Code > NumberRuns[Run + 1]) then
    Exit(0);
  Result := FirstNumbers[Run div 2] + (Code - NumberRuns[Run]);
end;

function Mapped(Code: LongInt; const Runs: array of LongInt): LongInt;
var
  Run: PLongInt;
begin
  Run := @Runs[RunOf(@Runs[0], Length(Runs), 4, Code)];
  Result := Code;
  if (Code >= Run[0]) and (Code <= Run[1]) and ((Code - Run[0]) mod Run[2] = 0) then
    Inc(Result, Run[3]);
end;

function CodeInCase(Code: UCS4Char; Upper: Boolean): UCS4Char;
begin
  if Upper then
    Exit(Mapped(Code, UpperRuns));
  Result := Mapped(Code, LowerRuns);
end;

function Joined(High, Low: UnicodeChar): UCS4Char;
begin
  Result := $10000 + (Ord(High) and $3FF) shl 10 + Ord(Low) and $3FF;
end;

function InCase(const S: UnicodeString; Upper: Boolean): UnicodeString;
var
  I: SizeInt;
begin
  SetLength(Result, Length(S));
  { Both cases of a character beyond the first plane share their high surrogate. }
  for I := 1 to Length(S) do
    if (I > 1) and (Ord(S[I - 1]) and $FC00 = $D800) and (Ord(S[I]) and $FC00 = $DC00) then
      Result[I] := UnicodeChar($DC00 + CodeInCase(Joined(S[I - 1], S[I]), Upper) and $3FF)
    else
      Result[I] := UnicodeChar(CodeInCase(Ord(S[I]), Upper));
end;

end.
