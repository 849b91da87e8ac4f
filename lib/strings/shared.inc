{ The routines on zero-terminated strings that Strings and SysUtils both offer. }

{$macro on}{$define PLetter := PChar}{$define TLetter := Char}

function StrLen(P: PChar): SizeInt;
begin
  if P = nil then
    Exit(0);
  Result := System.StrLen(P);
end;

{ The length of P, or Limit if that is less. }
function LengthWithin(P: PChar; Limit: SizeInt): SizeInt; overload;
begin
  if (P = nil) or (Limit <= 0) then
    Exit(0);
  Result := IndexByte(P^, Limit, 0);
  if Result < 0 then
    Result := Limit;
end;

{$I any_width.inc}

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

function StrComp(S1, S2: PChar): SizeInt;
begin
  Result := {$ifdef CPUS390X}CompareByInstruction(S1, S2){$else}StrLComp(S1, S2, High(SizeInt)){$endif};
  Result := Ord(Result > 0) - Ord(Result < 0);
end;

function StrNew(P: PChar): PChar;
begin
  if StrLen(P) = 0 then
    Exit(nil);
  Result := StrCopy(StrAlloc(StrLen(P) + 1), P);
end;
