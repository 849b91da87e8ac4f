{ The routines that s390x does with its string instructions, at lengths on both sides of their 256-byte steps. }
program StringInstructions;
{$mode objfpc}{$H+}
uses SysUtils, StrUtils;

const
  Lengths: array[0..9] of Integer = (1, 2, 17, 255, 256, 257, 258, 512, 513, 1500);

var
  Checks, Failures: Integer;

procedure Check(Holds: Boolean; const What: string; Len: Integer);
begin
  Inc(Checks);
  if not Holds then
  begin
    Inc(Failures);
    WriteLn(What, ' fails for ', Len);
  end;
end;

procedure CheckAt(const Text: string; At: Integer);
var
  Other: string;
  Len: Integer;
begin
  Len := Length(Text);
  Other := Text;
  Other[At] := '~';
  Check(CompareByte(Text[1], Other[1], Len) < 0, 'CompareByte', Len);
  Check(CompareMem(@Text[1], @Other[1], At - 1), 'CompareMem', Len);
  Check(StrComp(PChar(Other), PChar(Text)) > 0, 'StrComp', Len);
  Check(IndexByte(Other[1], Len, Ord('~')) = At - 1, 'IndexByte', Len);
  Check(PosSet(['~', '!'], Other) = At, 'PosSet', Len);
end;

procedure CheckLength(Len: Integer);
var
  Text, Upper, Reversed, Buffer: string;
  I: Integer;
begin
  SetLength(Text, Len);
  SetLength(Upper, Len);
  SetLength(Reversed, Len);
  for I := 1 to Len do
  begin
    Text[I] := Chr(Ord('A') + I * 7 mod 59);
    Upper[I] := UpCase(Text[I]);
    Reversed[Len + 1 - I] := Text[I];
  end;
  Check(UpperCase(Text) = Upper, 'UpperCase', Len);
  Check(ReverseString(Text) = Reversed, 'ReverseString', Len);
  Check(IndexByte(Text[1], Len, Ord('~')) = -1, 'IndexByte of nothing', Len);
  Check(PosSet(['~'], Text) = 0, 'PosSet of nothing', Len);

  Buffer := StringOfChar('#', Len + 2);
  StrCopy(PChar(Buffer), PChar(Text));
  Check(Buffer = Text + #0'#', 'StrCopy', Len);
  Check(StrLen(PChar(Buffer)) = SizeUInt(Len), 'StrLen', Len);
  Check(StrComp(PChar(Buffer), PChar(Text)) = 0, 'StrComp of equals', Len);

  CheckAt(Text, 1);
  CheckAt(Text, (Len + 1) div 2);
  CheckAt(Text, Len);
end;

var
  Len: Integer;
begin
  for Len in Lengths do
    CheckLength(Len);
  WriteLn(Checks, ' checks, ', Failures, ' failures'); //~ prints: 220 checks, 0 failures
end.
