{ Casts to C's booleans, zero-based strings, and other small rules about values. }
program ValueSubtleties;
{$mode objfpc}{$H+}{$modeswitch fromalaterversion}

type
  generic TTagged<T> = record
    Tag: (Absent, Present);
    Value: T;
  end;

function KindOf(const Values: array of const): Integer;
begin
  Result := Values[0].VType;
end;

function Total(const Values: array of Integer): Integer;
begin
  Result := Values[0] + Values[High(Values)];
end;

procedure Negate(var Value: LongInt);
begin
  Value := -Value;
end;

function Width(const A, B: UnicodeString): Integer;
begin
  Result := 2;
end;

function Width(const A, B: RawByteString): Integer;
begin
  Result := 1;
end;

{$push}{$T+}{$R+}
function Second(var Values: array of Integer): Integer;
begin
  Result := (@Values)^[1];
end;
{$pop}

type
  TBytes = array of Byte;

const
  Greeting = 'hello';

var
  Small: Byte = $80;
  Large: Word = $8000;
  Text: string = 'abc';
  Wide: WideString;
  Numbers: array[0..1] of Integer = (5, 6);
  Buffer: array[0..3] of Char;
  First: specialize TTagged<Byte>;
  Other: specialize TTagged<Word>;
  Raw: RawByteString = 'raw';
  Nothing: Pointer;
  Bytes: TBytes;
  Instance: TObject;
  Place: Pointer = Ofs(Small);
  Unsigned: Cardinal = 6;
  Change: procedure(var Value: LongInt) = @Negate;
begin
  WriteLn(Total(Slice([1, 2, 4], 2)), ' ', SizeOf(System.ParamStr(1)), ' ', SizeOf(ParamStr(1))); //~ prints: 3 256 8
  WriteLn(LongWord([1, 2])); //~ prints: 6
  Change(Unsigned);
  WriteLn(Unsigned); //~ prints: 4294967290
  Bytes := Nothing;
  UniqueString(AnsiString(Raw));
  WriteLn(Length(Bytes), Ord(Char('')), Hi(Word('aa')), ' ', PChar(@Greeting[2]), ' ', Place = @Small); //~ prints: 0097 ello TRUE
  WriteLn(Instance is TObject or (Small > 0), ' ', Instance is TObject and True); //~ prints: TRUE FALSE
  Text := StringOfChar(Text[1], Length(Text) + 1) + Text;
  Text := StringOfChar(Text[6], Length(Text) - 5);
  Text := Text + 'c';
  WriteLn(Word(WordBool(Small)), ' ', Byte(ByteBool(Large))); //~ prints: 128 0
  WriteLn(KindOf([Wide]) = vtUnicodeString, ' ', Second(Numbers)); //~ prints: TRUE 6
  WriteLn(Width(#$100'a', 'bc'), Width(UnicodeString(Wide), 'bc')); //~ prints: 11
  Move(Greeting[2], Buffer, 4);
  WriteLn(Buffer); //~ prints: ello
  ReadStr('abcdef', Buffer);
  WriteLn(Buffer, ' ', First.Tag = Other.Tag); //~ prints: abc TRUE
  {$zerobasedstrings on}
  Text[0] := 'x';
  WriteLn(Text, Low(Text), High(Text), Text[2]); //~ prints: xbc02c
end.
