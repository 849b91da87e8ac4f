{ A case on each kind of string, with enough labels to be hashed, and some that cannot be. }
program StringCase;
{$mode objfpc}{$H+}

{$macro on}
{$define Choice :=
  case S of
    '': Result := 0;
    'one', 'One': Result := 1;
    'two': Result := 2;
    'a much longer label than any of the others': Result := 3;
    'x'..'xz': Result := 4;
    '5': Result := 5;
    'six'#0: Result := 6;
  else
    Result := 9;
  end}

function OfAnsi(const S: AnsiString): Integer;
begin
  Choice
end;

function OfShort(const S: ShortString): Integer;
begin
  Choice
end;

function OfUnicode(const S: UnicodeString): Integer;
begin
  Choice
end;

const
  Texts: array[0..10] of string = ('', 'one', 'One', 'ONE', 'two', 'a much longer label than any of the others',
    'xy', '5', 'six', 'six'#0, 'tw');

var
  S: string;
begin
  for S in Texts do
    Write(OfAnsi(S), OfShort(S), OfUnicode(S), ' ');
  WriteLn; //~ prints: 000 111 111 999 222 333 444 555 999 666 999
end.
