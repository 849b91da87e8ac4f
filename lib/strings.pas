{ Zero-terminated strings. }
unit Strings;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

{$macro on}{$define PLetter := PChar}{$define TLetter := Char}
{$I strings/routines.inc}
function StrAlloc(Size: SizeInt): PChar;
procedure StrDispose(P: PChar);
function StrPas(P: PChar): ShortString;
function StrPCopy(Dest: PChar; const Source: ShortString): PChar;
function StrIScan(P: PChar; C: Char): PChar;
function StrRIScan(P: PChar; C: Char): PChar;
function StrIPos(S, Needle: PChar): PChar;

implementation

{$I strings/shared.inc}

function StrAlloc(Size: SizeInt): PChar;
begin
  Result := GetMem(Size);
end;

procedure StrDispose(P: PChar);
begin
  FreeMem(P);
end;

function StrPas(P: PChar): ShortString;
begin
  Result := System.StrPas(P);
end;

function StrPCopy(Dest: PChar; const Source: ShortString): PChar;
begin
  CopyTerminated(Dest, @Source[1], Length(Source));
  Result := Dest;
end;

function StrIScan(P: PChar; C: Char): PChar;
var
  I: SizeInt;
begin
  for I := 0 to StrLen(P) do
    if UpCase(P[I]) = UpCase(C) then
      Exit(P + I);
  Result := nil;
end;

function StrRIScan(P: PChar; C: Char): PChar;
var
  I: SizeInt;
begin
  for I := StrLen(P) downto 0 do
    if UpCase(P[I]) = UpCase(C) then
      Exit(P + I);
  Result := nil;
end;

function StrIPos(S, Needle: PChar): PChar;
var
  I, Len: SizeInt;
begin
  Len := StrLen(Needle);
  if (S <> nil) and (Needle <> nil) then
    for I := 0 to StrLen(S) - Len do
      if StrLIComp(S + I, Needle, Len) = 0 then
        Exit(S + I);
  Result := nil;
end;

end.
