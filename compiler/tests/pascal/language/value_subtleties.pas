{ Casts to C's booleans, zero-based strings, and other small rules about values. }
program ValueSubtleties;
{$mode objfpc}{$H+}

type
  generic TTagged<T> = record
    Tag: (Absent, Present);
    Value: T;
  end;

function KindOf(const Values: array of const): Integer;
begin
  Result := Values[0].VType;
end;

{$push}{$T+}{$R+}
function Second(var Values: array of Integer): Integer;
begin
  Result := (@Values)^[1];
end;
{$pop}

var
  Small: Byte = $80;
  Large: Word = $8000;
  Text: string = 'abc';
  Wide: WideString;
  Numbers: array[0..1] of Integer = (5, 6);
  Buffer: array[0..3] of Char;
  First: specialize TTagged<Byte>;
  Other: specialize TTagged<Word>;
begin
  WriteLn(Word(WordBool(Small)), ' ', Byte(ByteBool(Large))); //~ prints: 128 0
  WriteLn(KindOf([Wide]) = vtUnicodeString, ' ', Second(Numbers)); //~ prints: TRUE 6
  ReadStr('abcdef', Buffer);
  WriteLn(Buffer, ' ', First.Tag = Other.Tag); //~ prints: abc TRUE
  {$zerobasedstrings on}
  Text[0] := 'x';
  WriteLn(Text, Low(Text), High(Text), Text[2]); //~ prints: xbc02c
end.
