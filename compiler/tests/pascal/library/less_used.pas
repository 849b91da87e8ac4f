{ The less used corners of SysUtils, StrUtils, Math and Types, and overloads that a wider one serves. }
program LessUsed;

{$mode objfpc}{$H+}

uses
  SysUtils, StrUtils, Math, Types;

type
  TWatched = class(TAnsiStringBuilder)
    procedure DoAppend(const S: RawByteString); override;
    procedure DoAppend(const Some: array of Char; Start, Count: Integer); override;
    procedure DoInsert(Index: Integer; const S: AnsiString); override;
    procedure DoInsert(Index: Integer; const Some: array of Char; Start, Count: Integer); override;
    procedure DoReplace(Index: Integer; const Old, New: AnsiString); override;
    procedure ShowRoom;
  end;

procedure TWatched.DoAppend(const S: RawByteString); begin Write('+', S); inherited end;
procedure TWatched.DoAppend(const Some: array of Char; Start, Count: Integer);
begin Write('+', Start, Count); inherited end;
procedure TWatched.DoInsert(Index: Integer; const S: AnsiString); begin Write('^', Index, S); inherited end;
procedure TWatched.DoInsert(Index: Integer; const Some: array of Char; Start, Count: Integer);
begin Write('^', Index, Start, Count); inherited end;
procedure TWatched.DoReplace(Index: Integer; const Old, New: AnsiString);
begin Write('/', Index, Old, New); inherited end;

procedure TWatched.ShowRoom;
begin
  Grow; Write(Capacity, ' '); Shrink; Write(Capacity, ' '); Shrink; WriteLn(Capacity, ' ', FLength, FData[0]);
  try CheckRange(3, 4, 7); CheckNegative(0, 'x'); CheckRange(3, 4, 6) except on E: ERangeError do WriteLn(E.Message) end;
end;

procedure Builders;
var
  Watched: TWatched;
  Wide: TUnicodeStringBuilder;
  Narrow: AnsiString = 'narrow';
begin
  Watched := TWatched.Create;
  Watched.Append('ab').Append('c').Append(Byte(200)).Append(ShortInt(-5)).Append(True).Append('x', 2)
    .Append('hello', 1, 2).Append(PChar('pc')).Append(['a', 'b']).Append(['a', 'b'], 1, 1);
  Watched.Insert(1, 'c').Insert(1, Word(5)).Insert(0, ['a', 'b']).Insert(0, SmallInt(-1));
  Watched.Replace('ab', 'Z');
  WriteLn(' ', Watched.ToString);
  Watched.ShowRoom;
  Watched.Free;
  Wide := TUnicodeStringBuilder.Create;
  Wide.Append(Narrow).Append(Word(7)).Replace(WideChar('r'), WideChar('R')).AppendLine(Narrow);
  Write(Wide.ToString);
  Wide.Free;
end;

procedure WideStrings;
var
  Buffer: array[0..19] of WideChar;
  P: PWideChar;
begin
  P := Buffer;
  Write(StrECopy(P, 'Hello') - P, StrEnd(StrCat(P, ', world')) - P, StrPas(StrLCat(P, '!?!', 14)), ' ');
  WriteLn(StrScan(P, 'o') - P, StrRScan(P, 'o') - P, StrPos(P, 'wor') - P, StrPos(P, 'no') = nil);
  WriteLn(Sign(StrComp(P, 'Help')), StrLComp(P, 'Help', 3), StrIComp(P, 'hELLO, WORLD!?'),
    Sign(StrLIComp(P, 'HELD', 4)), StrPas(StrUpper(P)), StrPas(StrLower(P)));
  WriteLn(IsLeadChar(#200), IsLeadChar(Byte(200)), IsLeadChar(WideChar($D800)), IsLeadChar(WideChar($E000)), LoadStr(1));
end;

procedure Hexadecimal;
var
  Bytes, Digits: TBytes;
  Narrow: array[0..3] of Char;
  Wide: array[0..3] of WideChar;
begin
  Bytes := [1, 171, 255];
  SetLength(Digits, 5);
  BinToHex(Bytes, 1, Digits, 1, 2);
  BinToHex(Pointer(Bytes), PChar(@Narrow), 2);
  BinToHex(Pointer(@Bytes[1]), PWideChar(@Wide), 2);
  WriteLn(Digits[0], Chr(Digits[1]), Chr(Digits[4]), Narrow, UnicodeString(Wide));
end;

procedure Edges;
var
  Word: RawByteString;
  Moment: TDateTime;
begin
  for Word in SplitCommandLine(RawByteString('a ''b c'' "" "d''"e')) do Write('<', Word, '>');
  WriteLn(Soundex(''), RPosEx('b', 'abc', 9), PosSetEx(['b'], 'abc', 0), AnsiProperCase('ab,cd', [',', 'c']), RomanToInt('', rcsStrict));
  WriteLn(WrapText('a-b', 0), BCDToInt($7D), IntToHex(ShortInt(-3)), AnsiCompareStr('a', 'z'), AnsiStrLComp('a'#0'c', 'a'#0'b', 3) > 0, 'zz'.CompareTo('a'),
    TryStrToTime('4294967296', Moment), GetDriveIDFromLetter('c'), CenterPoint(Rect(-3, 0, 2, 1)).X);
end;

procedure Locks;
var
  Lock: TMultiReadExclusiveWriteSynchronizer;
begin
  Lock := TMultiReadExclusiveWriteSynchronizer.Create;
  Lock.BeginWrite; Lock.BeginWrite; Lock.EndWrite; Lock.EndWrite;
  try Lock.EndRead except on E: TMREWException do WriteLn(E.Message) end;
  try Lock.EndWrite except on E: TMREWException do WriteLn(E.Message, Lock.WriterThreadID) end;
  Lock.Free;
end;

var
  Count: Integer;
  Short: ShortString = '3-4-2021';
  Moment: TDateTime;
  Native: NativeInt = -2;
  Point: TPointF;
  Sixteen: TBytes;
begin
  Edges;
  Builders;
  WideStrings;
  Hexadecimal;
  Locks;
  WriteLn(StrUtils.StringReplace('aXbx', 'x', '--', [rfReplaceAll, rfIgnoreCase], Count), Count,
    StrUtils.StringReplace('abb', 'b', '', []), 'abb'.Replace('b', 'c'), 'abb'.Replace('B', 'c', [rfIgnoreCase]));
  WriteLn(specialize RandomFrom<string>(['same', 'same']), StrToDate(Short):6:0, TryStrToTime(Short, Moment),
    StrToDateDef(Short, 0, '/'):2:0, Native.ToHexString, TNativeUIntHelper.MaxValue, High(TWordBitIndex));
  Point := TPointF.Create(0.5, 0.5);
  Point.Offset(Count, Count);
  Sixteen := [9, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];
  WriteLn(Point.X:0:1, TGuid.Create(Sixteen, 1, TEndian.Big).ToString, pfLibraryModule, ufWeakPackageUnit);
end.
