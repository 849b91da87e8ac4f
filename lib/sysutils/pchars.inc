{ Zero-terminated strings. An allocated one has its size just before it. }

{$I ../strings/shared.inc}

function StrAlloc(Size: Cardinal): PChar;
begin
  Result := GetMem(Size + SizeOf(Cardinal));
  PCardinal(Result)^ := Size;
  Inc(Result, SizeOf(Cardinal));
end;

function WideStrAlloc(Size: Cardinal): PWideChar;
begin
  Result := PWideChar(StrAlloc(Size * SizeOf(WideChar)));
end;

function StrBufSize(P: PChar): Cardinal;
begin
  if P = nil then
    Exit(0);
  Result := PCardinal(P)[-1];
end;

function StrBufSize(P: PWideChar): Cardinal;
begin
  Result := StrBufSize(PChar(P));
end;

procedure StrDispose(P: PChar);
begin
  if P <> nil then
    FreeMem(P - SizeOf(Cardinal));
end;

procedure StrDispose(P: PWideChar);
begin
  StrDispose(PChar(P));
end;

function StrPas(P: PChar): string;
begin
  Result := P;
end;

function StrPas(P: PWideChar): UnicodeString;
begin
  Result := P;
end;

function StrPCopy(Dest: PChar; const Source: RawByteString): PChar;
begin
  CopyTerminated(Dest, Pointer(Source), Length(Source));
  Result := Dest;
end;

function StrPLCopy(Dest: PChar; const Source: RawByteString; MaxLen: SizeUInt): PChar;
begin
  Result := StrLCopy(Dest, PChar(Source), MaxLen);
end;

function StrLen(P: PWideChar): SizeInt;
begin
  if P = nil then
    Exit(0);
  Result := IndexWord(P^, -1, 0);
end;

function LengthWithin(P: PWideChar; Limit: SizeInt): SizeInt; overload;
begin
  Result := 0;
  while (P <> nil) and (Result < Limit) and (P[Result] <> #0) do
    Inc(Result);
end;

{$define PLetter := PWideChar}{$define TLetter := WideChar}{$I ../strings/any_width.inc}

function StrComp(S1, S2: PWideChar): SizeInt;
begin
  Result := StrLComp(S1, S2, High(SizeInt));
end;

function StrCopy(Dest, Source: PWideChar): PWideChar;
begin
  Result := StrLCopy(Dest, Source, High(SizeInt));
end;

function StrPCopy(Dest: PWideChar; const Source: UnicodeString): PWideChar;
begin
  Result := StrCopy(Dest, PWideChar(Source));
end;

function StrPLCopy(Dest: PWideChar; const Source: UnicodeString; MaxLen: SizeUInt): PWideChar;
begin
  Result := StrLCopy(Dest, PWideChar(Source), MaxLen);
end;

function StrNew(P: PWideChar): PWideChar;
begin
  if StrLen(P) = 0 then
    Exit(nil);
  Result := StrCopy(WideStrAlloc(StrLen(P) + 1), P);
end;

function StrDifference(const S1, S2: string): Integer; forward;
function TextDifference(const S1, S2: string): Integer; forward;

function Prefix(P: PChar; MaxLen: SizeUInt): string;
begin
  SetString(Result, P, LengthWithin(P, MaxLen and High(SizeInt)));
end;

type
  TDifference = function(const S1, S2: string): Integer;

{ As under fpc, a zero that both have does not end the comparison. }
function DifferenceWithin(S1, S2: PChar; MaxLen: SizeUInt; Difference: TDifference): Integer;
var
  Passed: SizeUInt = 0;
begin
  repeat
    Result := Difference(Prefix(S1 + Passed, MaxLen - Passed),
      Prefix(S2 + Passed, MaxLen - Passed));
    Inc(Passed, LengthWithin(S1 + Passed, (MaxLen - Passed) and High(SizeInt)) + 1);
  until (Result <> 0) or (Passed >= MaxLen) or (S1 = nil) or (S2 = nil);
end;

function AnsiStrComp(S1, S2: PChar): Integer;
begin
  Result := StrDifference(S1, S2);
end;

function AnsiStrIComp(S1, S2: PChar): Integer;
begin
  Result := TextDifference(S1, S2);
end;

function AnsiStrLComp(S1, S2: PChar; MaxLen: SizeUInt): Integer;
begin
  Result := DifferenceWithin(S1, S2, MaxLen, @StrDifference);
end;

function AnsiStrLIComp(S1, S2: PChar; MaxLen: SizeUInt): Integer;
begin
  Result := DifferenceWithin(S1, S2, MaxLen, @TextDifference);
end;

function AnsiStrLower(P: PChar): PChar;
begin
  if P <> nil then
    StrPLCopy(P, AnsiLowerCase(P), StrLen(P));
  Result := P;
end;

function AnsiStrUpper(P: PChar): PChar;
begin
  if P <> nil then
    StrPLCopy(P, AnsiUpperCase(P), StrLen(P));
  Result := P;
end;

function AnsiStrPos(S, Needle: PChar): PChar;
begin
  Result := StrPos(S, Needle);
end;

function AnsiStrScan(P: PChar; C: Char): PChar;
begin
  Result := StrScan(P, C);
end;

function AnsiStrRScan(P: PChar; C: Char): PChar;
begin
  Result := StrRScan(P, C);
end;

function AnsiStrLastChar(P: PChar): PChar;
begin
  Result := StrEnd(P) - 1;
end;

function StrByteType(P: PChar; Index: SizeUInt): TMbcsByteType;
begin
  Result := mbSingleByte;
end;

function StrCharLength(const P: PChar): SizeInt;
begin
  if Assigned(WideStringManager.CharLengthPCharProc) then
    Exit(WideStringManager.CharLengthPCharProc(P));
  Result := StrLen(P);
end;

function StrNextChar(const P: PChar): PChar;
begin
  Result := P + 1;
end;
