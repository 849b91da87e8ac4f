{ Paths, replacement and the other routines on strings, on seeded inputs. }
program RandomStrings;

{$mode objfpc}{$H+}

uses
  SysUtils, StrUtils, Sampling;

procedure NoteAll(const Title: string; const Answers: array of const);
begin
  Note(Title + ' ' + string.Join('|', Answers));
end;

function AnyPath: string;
begin
  Result := Mix(['/a', '/bc', '/.d', '/e.f'], 4);
  Result := Result + Pick(['/', '/x', '/y.z']);
end;

var
  I, N: Integer;
  S, Old, New: string;
  Flags: TReplaceFlags;
begin
  for I := 1 to 2000 do
  begin
    S := Mix(['a', 'bc', '.', '..', '/', '/', '\', '.x'], 7);
    NoteAll('parts', [S, ExtractFilePath(S), ExtractFileDir(S), ExtractFileName(S),
      ExtractFileExt(S), ChangeFileExt(S, '.n'), ExcludeTrailingPathDelimiter(S),
      ConcatPaths([S, 'q', S])]);
    S := Mix(['/a', '/.b', '\c.', '/', '/.', '/..'], 7);
    NoteAll('expand', [S, ExpandFileName('/r/s/t/u' + S)]);
    Old := AnyPath;
    New := AnyPath;
    NoteAll('relative', [Old, New, ExtractRelativePath(Old, New)]);
  end;
  Conclude('Paths');

  for I := 1 to 2000 do
  begin
    S := Mix(['a', 'A', 'ab', 'b', ' ', '"', #10, #13], 4 + 200 * (I mod 50 div 49) + Below(12));
    Old := Mix(['a', 'B', 'b'], 2);
    New := Mix(['a', 'xy'], 2);
    Flags := [];
    if Odd(I) then
      Include(Flags, rfReplaceAll);
    if Odd(I div 2) then
      Include(Flags, rfIgnoreCase);
    Note(StringReplace(S, Old, New, Flags));
    Note(AnsiString(UnicodeStringReplace(UnicodeString(S), UnicodeString(Old), 'w', Flags - [rfIgnoreCase])));
    NoteAll('quote', [AnsiQuotedStr(S, '"'), Trim(S), AdjustLineBreaks(S, tlbsCRLF),
      AdjustLineBreaks(S + #13#10)]);
    NoteAll('dequote', [S, AnsiDequotedStr(S, '"')]);
  end;
  Conclude('Replacement');

  for I := 1 to 1500 do
  begin
    S := Mix(['a', 'B', 'ab', 'cd', ' ', ',', '  ', 'h', 't'], 10);
    Old := Pick(['a', 'b', 'ab', ' ', 'aB']);
    N := Below(9);
    NoteAll('find', [S, Old, N, PosEx(Old, S, N), RPos(Old, S), RPosEx(Old, S, N), NPos(Old, S, N),
      StartsText(Old, S), EndsStr(Old, S), ContainsText(S, Old), CompareText(S, Old)]);
    NoteAll('words', [S, N, WordCount(S, [' ', ',']), ExtractWord(N, S, [' ', ',']),
      ExtractDelimited(N, S, [',']), AnsiProperCase(S, [' ']), DelSpace1(S), Copy2Space(S)]);
    NoteAll('shape', [S, N, PadCenter(S, 2 * N), StuffString(S + '.', 1 + N mod (Length(S) + 1), 2, '#'), RightStr(S, N),
      ReverseString(S), TrimSet(S, ['a', ' ']), XorEncode('key', S)]);
    NoteAll('sound', [S, Soundex('r' + S), SoundexInt('r' + S), SoundexWord('r' + S)]);
    NoteAll('index', [S, Old, N, S.IndexOf(Old, N), S.LastIndexOf(Old), S.IndexOfAny([',', 'h']),
      S.Substring(N, 3), S.Remove(N, 2), S.PadLeft(N, '.'), S.CountChar('a')]);
    NoteAll('split', [S, string.Join('/', S.Split([',', ' '])), Length(S.Split([','])),
      string.Join('/', S.Split([' '], TStringSplitOptions.ExcludeEmpty)),
      string.Join('/', S.Split([' '], 2)), string.Join('/', SplitString(S, ', '))]);
    NoteAll('wrap', [S, N, ReplaceStr(WrapText(S + 'z', N + 1), #10, '/')]);
  end;
  for S in SplitCommandLine(RawByteString('a "b c"  d')) do
    Note(S);
  Conclude('StrUtils');
end.
