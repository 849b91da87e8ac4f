{ Soundex: codes that words which sound alike share. }

{ A digit; '0' for what separates equal digits, and ' ' for what does not. }
function SoundOf(C: Char): Char;
const
  Sounds: array['A'..'Z'] of Char = '0123012 02245501262301 2 2';
begin
  if UpCase(C) in ['A'..'Z'] then
    Result := Sounds[UpCase(C)]
  else
    Result := '0';
end;

function Soundex(const S: string; Len: TSoundexLength): string;
var
  I: SizeInt;
  Previous: Char;
begin
  if S = '' then
    Exit(StringOfChar('0', Len));
  Result := UpCase(S[1]);
  Previous := SoundOf(S[1]);
  for I := 2 to Length(S) do
    if SoundOf(S[I]) <> ' ' then
    begin
      if not (SoundOf(S[I]) in ['0', Previous]) and (Length(Result) < Len) then
        Result := Result + SoundOf(S[I]);
      Previous := SoundOf(S[I]);
    end;
  Result := AddCharR('0', Result, Len);
end;

{ The second character counts in 26s, later ones in sevens, and the length in nines. }
function SoundexInt(const S: string; Len: TSoundexIntLength): Integer;
var
  Code: string;
  I: Integer;
begin
  Code := Soundex(S, Len);
  Result := Ord(Code[1]) - Ord('A');
  for I := 2 to Len do
    Result := Result * (7 + 19 * Ord(I = 2)) + Ord(Code[I]) - Ord('0');
  Result := Result * 9 + Len;
end;

function DecodeSoundexInt(Value: Integer): string;
var
  I, Radix, Len: Integer;
begin
  Result := '';
  Len := Value mod 9;
  Value := Value div 9;
  for I := Len downto 2 do
  begin
    Radix := 7 + 19 * Ord(I = 2);
    Result := Chr(Ord('0') + Value mod Radix) + Result;
    Value := Value div Radix;
  end;
  Result := Chr(Ord('A') + Value) + Result;
end;

function SoundexWord(const S: string): Word;
begin
  Result := SoundexInt(S, 4) div 9;
end;

function DecodeSoundexWord(Value: Word): string;
begin
  Result := DecodeSoundexInt(Value * 9 + 4);
end;

function SoundexCompare(const S, Other: string; Len: TSoundexLength): Integer;
begin
  Result := AnsiCompareStr(Soundex(S, Len), Soundex(Other, Len));
end;

function SoundexSimilar(const S, Other: string; Len: TSoundexLength): Boolean;
begin
  Result := Soundex(S, Len) = Soundex(Other, Len);
end;

function SoundexProc(const S, Other: string): Boolean;
begin
  Result := SoundexSimilar(S, Other);
end;

function AnsiResemblesText(const S, Other: string): Boolean;
begin
  Result := Assigned(AnsiResemblesProc) and AnsiResemblesProc(S, Other);
end;

function ResemblesText(const S, Other: string): Boolean;
begin
  Result := Assigned(ResemblesProc) and ResemblesProc(S, Other);
end;
