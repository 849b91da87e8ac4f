{ Cutting, padding and rearranging. }

function IfThen(Condition: Boolean; const IfTrue: string; const IfFalse: string): string;
begin
  if Condition then
    Exit(IfTrue);
  Result := IfFalse;
end;

function RandomFrom(const Values: array of string): string;
begin
  if Length(Values) = 0 then
    Exit('');
  Result := Values[Random(LongInt(Length(Values)))];
end;

function DupeString(const S: string; Count: Integer): string;
var
  I: SizeInt;
begin
  if Count <= 0 then
    Exit('');
  SetLength(Result, Length(S) * Count);
  for I := 0 to Count - 1 do
    Move(Pointer(S)^, PChar(Pointer(Result))[I * Length(S)], Length(S));
end;

{$ifdef CPUS390X}
procedure CopyReversed(Dest, Source: PChar; Len: SizeInt); external name '__block_reverse';
{$else}
procedure CopyReversed(Dest, Source: PChar; Len: SizeInt);
var
  I: SizeInt;
begin
  for I := 0 to Len - 1 do
    Dest[I] := Source[Len - 1 - I];
end;
{$endif}

function ReverseString(const S: string): string;
begin
  SetLength(Result, Length(S));
  if S <> '' then
    CopyReversed(Pointer(Result), Pointer(S), Length(S));
end;

function AnsiReverseString(const S: AnsiString): AnsiString;
begin
  Result := ReverseString(S);
end;

function StuffString(const S: string; Start, Len: Cardinal; const Part: string): string;
begin
  if Start < 1 then
    Start := 1;
  Result := Copy(S, 1, Start - 1) + Part + Copy(S, Int64(Start) + Len, Length(S));
end;

function LeftStr(const S: AnsiString; const Count: SizeInt): AnsiString;
begin
  Result := Copy(S, 1, Count);
end;

function RightStr(const S: AnsiString; const Count: SizeInt): AnsiString;
begin
  if Count >= Length(S) then
    Exit(S);
  Result := Copy(S, Length(S) - Count + 1, Count);
end;

function MidStr(const S: AnsiString; const Start, Count: SizeInt): AnsiString;
begin
  Result := Copy(S, Start, Count);
end;

function LeftStr(const S: WideString; const Count: SizeInt): WideString;
begin
  Result := Copy(S, 1, Count);
end;

function RightStr(const S: WideString; const Count: SizeInt): WideString;
begin
  if Count >= Length(S) then
    Exit(S);
  Result := Copy(S, Length(S) - Count + 1, Count);
end;

function MidStr(const S: WideString; const Start, Count: SizeInt): WideString;
begin
  Result := Copy(S, Start, Count);
end;

function LeftBStr(const S: AnsiString; const Count: SizeInt): AnsiString;
begin
  Result := LeftStr(S, Count);
end;

function AnsiLeftStr(const S: AnsiString; const Count: SizeInt): AnsiString;
begin
  Result := LeftStr(S, Count);
end;

function RightBStr(const S: AnsiString; const Count: SizeInt): AnsiString;
begin
  Result := RightStr(S, Count);
end;

function AnsiRightStr(const S: AnsiString; const Count: SizeInt): AnsiString;
begin
  Result := RightStr(S, Count);
end;

function MidBStr(const S: AnsiString; const Start, Count: SizeInt): AnsiString;
begin
  Result := Copy(S, Start, Count);
end;

function AnsiMidStr(const S: AnsiString; const Start, Count: SizeInt): AnsiString;
begin
  Result := Copy(S, Start, Count);
end;

function AddChar(C: Char; const S: string; N: Integer): string;
begin
  Result := StringOfChar(C, N - Length(S)) + S;
end;

function AddCharR(C: Char; const S: string; N: Integer): string;
begin
  Result := S + StringOfChar(C, N - Length(S));
end;

function PadLeft(const S: string; N: Integer): string;
begin
  Result := AddChar(' ', S, N);
end;

function PadRight(const S: string; N: Integer): string;
begin
  Result := AddCharR(' ', S, N);
end;

function PadCenter(const S: string; Len: SizeInt): string;
begin
  if Length(S) >= Len then
    Exit(S);
  Result := PadRight(StringOfChar(' ', Len div 2 - Length(S) div 2) + S, Len);
end;

function DelChars(const S: string; C: Char): string;
begin
  Result := ReplaceStr(S, C, '');
end;

function DelSpace(const S: string): string;
begin
  Result := DelChars(S, ' ');
end;

function DelSpace1(const S: string): string;
var
  I: SizeInt;
  Len: SizeInt = 0;
begin
  SetLength(Result, Length(S));
  for I := 1 to Length(S) do
    if (S[I] <> ' ') or (I = 1) or (S[I - 1] <> ' ') then
    begin
      Inc(Len);
      Result[Len] := S[I];
    end;
  SetLength(Result, Len);
end;

function Tab2Space(const S: string; Count: Byte): string;
begin
  Result := ReplaceStr(S, #9, StringOfChar(' ', Count));
end;

function IsEmptyStr(const S: string; const EmptyChars: TSysCharSet): Boolean;
begin
  Result := Skip(S, 1, EmptyChars) > Length(S);
end;

generic function Stripped<T>(const S: T; const Chars: TSysCharSet; Left, Right: Boolean): T;
var
  First, Stop: SizeInt;
begin
  First := 1;
  Stop := Length(S) + 1;
  while Left and (First < Stop) and CharInSet(S[First], Chars) do
    Inc(First);
  while Right and (First < Stop) and CharInSet(S[Stop - 1], Chars) do
    Dec(Stop);
  Result := Copy(S, First, Stop - First);
end;

function TrimLeftSet(const S: AnsiString; const Chars: TSysCharSet): AnsiString;
begin
  Result := specialize Stripped<AnsiString>(S, Chars, True, False);
end;

procedure RemoveLeadingChars(var S: AnsiString; const Chars: TSysCharSet);
begin
  S := TrimLeftSet(S, Chars);
end;

function TrimRightSet(const S: AnsiString; const Chars: TSysCharSet): AnsiString;
begin
  Result := specialize Stripped<AnsiString>(S, Chars, False, True);
end;

procedure RemoveTrailingChars(var S: AnsiString; const Chars: TSysCharSet);
begin
  S := TrimRightSet(S, Chars);
end;

function TrimSet(const S: AnsiString; const Chars: TSysCharSet): AnsiString;
begin
  Result := specialize Stripped<AnsiString>(S, Chars, True, True);
end;

procedure RemovePadChars(var S: AnsiString; const Chars: TSysCharSet);
begin
  S := TrimSet(S, Chars);
end;

function TrimLeftSet(const S: UnicodeString; const Chars: TSysCharSet): UnicodeString;
begin
  Result := specialize Stripped<UnicodeString>(S, Chars, True, False);
end;

procedure RemoveLeadingChars(var S: UnicodeString; const Chars: TSysCharSet);
begin
  S := TrimLeftSet(S, Chars);
end;

function TrimRightSet(const S: UnicodeString; const Chars: TSysCharSet): UnicodeString;
begin
  Result := specialize Stripped<UnicodeString>(S, Chars, False, True);
end;

procedure RemoveTrailingChars(var S: UnicodeString; const Chars: TSysCharSet);
begin
  S := TrimRightSet(S, Chars);
end;

function TrimSet(const S: UnicodeString; const Chars: TSysCharSet): UnicodeString;
begin
  Result := specialize Stripped<UnicodeString>(S, Chars, True, True);
end;

procedure RemovePadChars(var S: UnicodeString; const Chars: TSysCharSet);
begin
  S := TrimSet(S, Chars);
end;

function Xored(const Key, Source: string): string;
var
  I: SizeInt;
begin
  Result := Source;
  if Key <> '' then
    for I := 1 to Length(Source) do
      Result[I] := Chr(Ord(Source[I]) xor Ord(Key[(I - 1) mod Length(Key) + 1]));
end;

function XorString(const Key, Source: ShortString): ShortString;
begin
  Result := Xored(Key, Source);
end;

function XorEncode(const Key, Source: string): string;
begin
  SetLength(Result, 2 * Length(Source));
  BinToHex(PChar(Xored(Key, Source)), PChar(Result), Length(Source));
  Result := LowerCase(Result);
end;

function XorDecode(const Key, Source: string): string;
var
  I: SizeInt;
begin
  SetLength(Result, Length(Source) div 2);
  for I := 1 to Length(Result) do
    Result[I] := Chr(StrToIntDef('$' + Copy(Source, 2 * I - 1, 2), Ord(' ')));
  Result := Xored(Key, Result);
end;
