{ The routines on zero-terminated strings that Strings and SysUtils both offer. }

function StrLen(P: PChar): SizeInt;
begin
  if P = nil then
    Exit(0);
  Result := System.StrLen(P);
end;

function StrEnd(P: PChar): PChar;
begin
  Result := P + StrLen(P);
end;

function StrMove(Dest, Source: PChar; Count: SizeInt): PChar;
begin
  Move(Source^, Dest^, Count);
  Result := Dest;
end;

{ The length of P, or Limit if that is less. }
function LengthWithin(P: PChar; Limit: SizeInt): SizeInt;
begin
  if (P = nil) or (Limit <= 0) then
    Exit(0);
  Result := IndexByte(P^, Limit, 0);
  if Result < 0 then
    Result := Limit;
end;

function CopyTerminated(Dest, Source: PChar; Len: SizeInt): PChar;
begin
  Move(Source^, Dest^, Len);
  Dest[Len] := #0;
  Result := Dest + Len;
end;

function StrECopy(Dest, Source: PChar): PChar;
begin
  Result := CopyTerminated(Dest, Source, StrLen(Source));
end;

{$ifdef CPUS390X}
procedure CopyByInstruction(Dest, Source: PChar); external name '__string_copy';
function CompareByInstruction(S1, S2: PChar): SizeInt; external name '__string_compare';
{$endif}

function StrCopy(Dest, Source: PChar): PChar;
begin
  {$ifdef CPUS390X}
  { The instruction needs a source, and must not overwrite what it has yet to read. }
  if (Source <> nil) and ((Dest < Source) or (Dest - Source > StrLen(Source))) then
    CopyByInstruction(Dest, Source)
  else
  {$endif}
    StrECopy(Dest, Source);
  Result := Dest;
end;

function StrLCopy(Dest, Source: PChar; MaxLen: SizeInt): PChar;
begin
  CopyTerminated(Dest, Source, LengthWithin(Source, MaxLen));
  Result := Dest;
end;

function StrCat(Dest, Source: PChar): PChar;
begin
  StrECopy(StrEnd(Dest), Source);
  Result := Dest;
end;

function StrLCat(Dest, Source: PChar; MaxLen: SizeInt): PChar;
begin
  StrLCopy(StrEnd(Dest), Source, MaxLen - StrLen(Dest));
  Result := Dest;
end;

function StrLComp(S1, S2: PChar; MaxLen: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  for I := 0 to MaxLen - 1 do
    if (S1[I] <> S2[I]) or (S1[I] = #0) then
      Exit(Ord(S1[I]) - Ord(S2[I]));
  Result := 0;
end;

function StrComp(S1, S2: PChar): SizeInt;
begin
  Result := {$ifdef CPUS390X}CompareByInstruction(S1, S2){$else}StrLComp(S1, S2, High(SizeInt)){$endif};
  Result := Ord(Result > 0) - Ord(Result < 0);
end;

function StrLIComp(S1, S2: PChar; MaxLen: SizeInt): SizeInt;
var
  I: SizeInt;
begin
  for I := 0 to MaxLen - 1 do
    if (UpCase(S1[I]) <> UpCase(S2[I])) or (S1[I] = #0) then
      Exit(Ord(UpCase(S1[I])) - Ord(UpCase(S2[I])));
  Result := 0;
end;

function StrIComp(S1, S2: PChar): SizeInt;
begin
  Result := StrLIComp(S1, S2, High(SizeInt));
end;

function StrScan(P: PChar; C: Char): PChar;
begin
  if P = nil then
    Exit(nil);
  while (P^ <> C) and (P^ <> #0) do
    Inc(P);
  if P^ <> C then
    Exit(nil);
  Result := P;
end;

function StrRScan(P: PChar; C: Char): PChar;
var
  I: SizeInt;
begin
  if P <> nil then
    for I := StrLen(P) downto 0 do
      if P[I] = C then
        Exit(P + I);
  Result := nil;
end;

function StrPos(S, Needle: PChar): PChar;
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

function StrLower(P: PChar): PChar;
var
  I: SizeInt;
begin
  for I := 0 to StrLen(P) - 1 do
    P[I] := System.LowerCase(P[I]);
  Result := P;
end;

function StrUpper(P: PChar): PChar;
var
  I: SizeInt;
begin
  for I := 0 to StrLen(P) - 1 do
    P[I] := UpCase(P[I]);
  Result := P;
end;

function StrNew(P: PChar): PChar;
begin
  if StrLen(P) = 0 then
    Exit(nil);
  Result := StrCopy(StrAlloc(StrLen(P) + 1), P);
end;
