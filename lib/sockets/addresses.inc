{ Addresses as text, and byte order. An IPv6 address is always in the network's. }

{ Negative if there is no digit. }
function ReadNumber(var Rest: PChar; Radix, MaxDigits: Integer): LongInt;
const
  Digits: array[0..15] of Char = '0123456789ABCDEF';
var
  Count, Digit: SizeInt;
begin
  Result := 0;
  for Count := 0 to MaxDigits - 1 do
  begin
    Digit := IndexByte(Digits, Radix, Ord(UpCase(Rest^)));
    if Digit < 0 then
      Exit(Result - Ord(Count = 0));
    Result := Result * Radix + Digit;
    Inc(Rest);
  end;
end;

{ Returns how many groups of 16 bits there are, or too many if the text is wrong. }
function ReadGroups(const Written: AnsiString; out Groups: in6_addr): SizeInt;
const
  Wrong = 9;
var
  Rest: PChar;
  Group: LongInt;
  Embedded: in_addr;
begin
  Result := 0;
  Rest := PChar(Written);
  while Written <> '' do
  begin
    if (Result <= 6) and TryStrToHostAddr(Rest, Embedded) then
    begin
      Groups.u6_addr16[Result] := htons(Hi(Embedded.s_addr));
      Groups.u6_addr16[Result + 1] := htons(Lo(Embedded.s_addr));
      Exit(Result + 2);
    end;
    Group := ReadNumber(Rest, 16, 4);
    if (Group < 0) or (Result = 8) or not (Rest^ in [#0, ':']) then
      Exit(Wrong);
    Groups.u6_addr16[Result] := htons(Group);
    Inc(Result);
    if Rest^ = #0 then
      Exit;
    Inc(Rest);
  end;
end;

function GroupsText(const Address: in6_addr; First, Last: Integer): AnsiString;
var
  I: Integer;
begin
  Result := '';
  for I := First to Last do
    Result := Result + ':' + HexStr(NToHs(Address.u6_addr16[I]), 4);
  Delete(Result, 1, 1);
end;

function htonl(Host: Cardinal): Cardinal;
begin
  Result := NtoBE(Host);
end;

function NToHl(Net: Cardinal): Cardinal;
begin
  Result := BEtoN(Net);
end;

function htons(Host: Word): Word;
begin
  Result := NtoBE(Host);
end;

function NToHs(Net: Word): Word;
begin
  Result := BEtoN(Net);
end;

function ShortHostToNet(Host: Word): Word;
begin
  Result := NtoBE(Host);
end;

function ShortNetToHost(Net: Word): Word;
begin
  Result := BEtoN(Net);
end;

function HostToNet(Host: LongInt): LongInt;
begin
  Result := NtoBE(Host);
end;

function NetToHost(Net: LongInt): LongInt;
begin
  Result := BEtoN(Net);
end;

function HostToNet(Host: in_addr): in_addr;
begin
  Result.s_addr := NtoBE(Host.s_addr);
end;

function NetToHost(Net: in_addr): in_addr;
begin
  Result := HostToNet(Net);
end;

function NetAddrToStr(Address: in_addr): AnsiString;
begin
  with Address do
    WriteStr(Result, s_bytes[1], '.', s_bytes[2], '.', s_bytes[3], '.', s_bytes[4]);
end;

function HostAddrToStr(Address: in_addr): AnsiString;
begin
  Result := NetAddrToStr(HostToNet(Address));
end;

function TryStrToHostAddr(Written: AnsiString; out Address: in_addr): Boolean;
var
  Rest: PChar;
  Part: LongInt;
  I: Integer;
begin
  Rest := PChar(Written);
  for I := 1 to 4 do
  begin
    Part := ReadNumber(Rest, 10, 3);
    Result := (Part >= 0) and (Part <= 255) and (Rest^ = PChar('...')[I - 1]);
    if not Result then
    begin
      Address := NoAddress;
      Exit;
    end;
    Address.s_bytes[I] := Part;
    Inc(Rest);
  end;
  Address := NetToHost(Address);
end;

function StrToHostAddr(Written: AnsiString): in_addr;
begin
  TryStrToHostAddr(Written, Result);
end;

function StrToNetAddr(Written: AnsiString): in_addr;
begin
  Result := HostToNet(StrToHostAddr(Written));
end;

function HostAddrToStr6(Address: in6_addr): AnsiString;
var
  I, Run, GapStart, GapEnd: Integer;
begin
  Run := 0;
  GapStart := 0;
  GapEnd := 0;
  for I := 0 to 7 do
  begin
    Run := (Run + 1) * Ord(Address.u6_addr16[I] = 0);
    if Run > GapEnd - GapStart then
    begin
      GapEnd := I + 1;
      GapStart := GapEnd - Run;
    end;
  end;
  if GapEnd = 0 then
    Exit(GroupsText(Address, 0, 7));
  Result := GroupsText(Address, 0, GapStart - 1) + '::' + GroupsText(Address, GapEnd, 7);
end;

function NetAddrToStr6(Address: in6_addr): AnsiString;
begin
  Result := HostAddrToStr6(Address);
end;

function TryStrToHostAddr6(Written: AnsiString; out Address: in6_addr): Boolean;
var
  Gap, Before, After: SizeInt;
  Head, Tail: in6_addr;
begin
  Gap := Pos('::', Written + '::');
  Before := ReadGroups(Copy(Written, 1, Gap - 1), Head);
  After := ReadGroups(Copy(Written, Gap + 2, Length(Written)), Tail);
  Result := (Before + After <= 8) and ((Before + After = 8) = (Gap > Length(Written)));
  Address := NoAddress6;
  if not Result then
    Exit;
  Move(Head, Address, 2 * Before);
  Move(Tail, Address.u6_addr16[8 - After], 2 * After);
end;

function StrToHostAddr6(Written: AnsiString): in6_addr;
begin
  TryStrToHostAddr6(Written, Result);
end;

function StrToNetAddr6(Written: AnsiString): in6_addr;
begin
  Result := StrToHostAddr6(Written);
end;
