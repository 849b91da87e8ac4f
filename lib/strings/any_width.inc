{ The routines on zero-terminated strings of TLetter, which PLetter points to. }

function AsciiUpper(C: TLetter): TLetter; overload; inline;
begin
  Result := C;
  if (C >= 'a') and (C <= 'z') then
    Dec(Result, Ord('a') - Ord('A'));
end;

function StrMove(Dest, Source: PLetter; Count: SizeInt): PLetter;
begin
  Move(Source^, Dest^, Count * SizeOf(TLetter));
  Result := Dest;
end;

function CopyTerminated(Dest, Source: PLetter; Len: SizeInt): PLetter; overload;
begin
  StrMove(Dest, Source, Len);
  Dest[Len] := #0;
  Result := Dest + Len;
end;

function StrLCopy(Dest, Source: PLetter; MaxLen: SizeInt): PLetter;
begin
  CopyTerminated(Dest, Source, LengthWithin(Source, MaxLen));
  Result := Dest;
end;

function StrEnd(P: PLetter): PLetter;
begin
  Result := P + StrLen(P);
end;

function StrECopy(Dest, Source: PLetter): PLetter;
begin
  Result := CopyTerminated(Dest, Source, StrLen(Source));
end;

function StrCat(Dest, Source: PLetter): PLetter;
begin
  StrECopy(StrEnd(Dest), Source);
  Result := Dest;
end;

function StrLCat(Dest, Source: PLetter; MaxLen: SizeInt): PLetter;
begin
  StrLCopy(StrEnd(Dest), Source, MaxLen - StrLen(Dest));
  Result := Dest;
end;

function StrLComp(S1, S2: PLetter; MaxLen: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  for I := 0 to MaxLen - 1 do
    if (S1[I] <> S2[I]) or (S1[I] = #0) then
      Exit(Ord(S1[I]) - Ord(S2[I]));
  Result := 0;
end;

function StrLIComp(S1, S2: PLetter; MaxLen: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  for I := 0 to MaxLen - 1 do
    if (AsciiUpper(S1[I]) <> AsciiUpper(S2[I])) or (S1[I] = #0) then
      Exit(Ord(AsciiUpper(S1[I])) - Ord(AsciiUpper(S2[I])));
  Result := 0;
end;

function StrIComp(S1, S2: PLetter): SizeInt;
begin
  Result := StrLIComp(S1, S2, High(SizeInt));
end;

function StrScan(P: PLetter; C: TLetter): PLetter;
begin
  if P = nil then
    Exit(nil);
  while (P^ <> C) and (P^ <> #0) do
    Inc(P);
  if P^ <> C then
    Exit(nil);
  Result := P;
end;

function StrRScan(P: PLetter; C: TLetter): PLetter;
var
  I: SizeInt;
begin
  if P <> nil then
    for I := StrLen(P) downto 0 do
      if P[I] = C then
        Exit(P + I);
  Result := nil;
end;

function StrPos(S, Needle: PLetter): PLetter;
var
  Len: SizeInt;
begin
  if (S = nil) or (Needle = nil) then
    Exit(nil);
  Len := StrLen(Needle);
  Result := StrScan(S, Needle^);
  while (Result <> nil) and (StrLComp(Result, Needle, Len) <> 0) do
    Result := StrScan(Result + 1, Needle^);
end;

function StrLower(P: PLetter): PLetter;
var
  I: SizeInt;
begin
  for I := 0 to StrLen(P) - 1 do
    if (P[I] >= 'A') and (P[I] <= 'Z') then
      Inc(P[I], Ord('a') - Ord('A'));
  Result := P;
end;

function StrUpper(P: PLetter): PLetter;
var
  I: SizeInt;
begin
  for I := 0 to StrLen(P) - 1 do
    P[I] := AsciiUpper(P[I]);
  Result := P;
end;
