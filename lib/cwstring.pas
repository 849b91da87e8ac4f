{ Conversions between code pages, and Unicode's cases. The system code page becomes UTF-8. }
unit cwstring;

{$mode objfpc}{$H+}{$R-}{$Q-}{$writeableconst off}

interface

procedure SetCWideStringManager;

implementation

uses
  PinionUnicode;

{$I cwstring/tables.inc}

{ Nil for a code page that has no table. }
function UpperHalf(CodePage: TSystemCodePage): PWord;
var
  Index: SizeInt;
begin
  Index := IndexWord(TabledPages, Length(TabledPages), CodePage);
  if Index < 0 then
    Exit(nil);
  Result := @UpperHalves[128 * Index];
end;

function IsUtf8(CodePage: TSystemCodePage): Boolean;
begin
  Result := (CodePage = CP_UTF8) or ((CodePage = CP_ACP) and (DefaultSystemCodePage = CP_UTF8));
end;

procedure Narrow(Source: PUnicodeChar; var Dest: RawByteString; CodePage: TSystemCodePage;
  Len: SizeInt);
var
  Table: PWord;
  I, Index: SizeInt;
begin
  if IsUtf8(CodePage) then
  begin
    Dest := UTF8Encode(UnicodeCharLenToString(Source, Len));
    Exit;
  end;
  DefaultUnicode2AnsiMove(Source, Dest, CodePage, Len);
  Table := UpperHalf(CodePage);
  for I := 0 to Len - 1 do
    if Ord(Source[I]) >= 128 then
    begin
      Index := IndexWord(Table^, 128 * Ord(Table <> nil), Ord(Source[I]));
      if Index < 0 then
        Dest[I + 1] := '?'
      else
        Dest[I + 1] := Chr(128 + Index);
    end;
end;

procedure Widen(Source: PChar; CodePage: TSystemCodePage; var Dest: UnicodeString; Len: SizeInt);
var
  Table: PWord;
  I: SizeInt;
begin
  if IsUtf8(CodePage) then
  begin
    SetLength(Dest, Len);
    SetLength(Dest, SizeInt(Utf8ToUnicode(PUnicodeChar(Dest), Len + 1, Source, Len)) - 1);
    Exit;
  end;
  DefaultAnsi2UnicodeMove(Source, CodePage, Dest, Len);
  Table := UpperHalf(CodePage);
  for I := 0 to Len - 1 do
    if Source[I] >= #128 then
      if (Table = nil) or (Table[Ord(Source[I]) - 128] = 0) then
        Dest[I + 1] := '?'
      else
        Dest[I + 1] := UnicodeChar(Table[Ord(Source[I]) - 128]);
end;

procedure WidenToWide(Source: PChar; CodePage: TSystemCodePage; var Dest: WideString; Len: SizeInt);
begin
  Widen(Source, CodePage, UnicodeString(Pointer(Dest)), Len);
end;

function UpperUnicode(const S: UnicodeString): UnicodeString;
begin
  Result := InCase(S, True);
end;

function LowerUnicode(const S: UnicodeString): UnicodeString;
begin
  Result := InCase(S, False);
end;

function UpperWide(const S: WideString): WideString;
begin
  Result := InCase(S, True);
end;

function LowerWide(const S: WideString): WideString;
begin
  Result := InCase(S, False);
end;

function UpperAnsi(const S: AnsiString): AnsiString;
begin
  Result := InCase(S, True);
end;

function LowerAnsi(const S: AnsiString): AnsiString;
begin
  Result := InCase(S, False);
end;

function CompareUnicode(const S1, S2: UnicodeString; Options: TCompareOptions): PtrInt;
begin
  if coIgnoreCase in Options then
    Exit(CompareUnicode(InCase(S1, True), InCase(S2, True), []));
  Result := Ord(S1 > S2) - Ord(S1 < S2);
end;

function CompareWide(const S1, S2: WideString; Options: TCompareOptions): PtrInt;
begin
  Result := CompareUnicode(S1, S2, Options);
end;

function CompareAnsi(const S1, S2: AnsiString): PtrInt;
begin
  Result := Ord(S1 > S2) - Ord(S1 < S2);
end;

function CompareAnsiText(const S1, S2: AnsiString): PtrInt;
begin
  Result := CompareUnicode(S1, S2, [coIgnoreCase]);
end;

function CodePointLength(const S: PChar; MaxLookAhead: PtrInt): PtrInt;
begin
  if IsUtf8(CP_ACP) then
    Exit(Utf8CodePointLen(S, MaxLookAhead, False));
  Result := Ord(S^ <> #0);
end;

function CharLength(const S: PChar): PtrInt;
var
  I: SizeInt;
begin
  Result := StrLen(S);
  if IsUtf8(CP_ACP) then
    for I := 0 to Result - 1 do
      Dec(Result, Ord(S[I] in [#$80..#$BF]));
end;

procedure SetCWideStringManager;
begin
  with WideStringManager do
  begin
    Wide2AnsiMoveProc := @Narrow;
    Unicode2AnsiMoveProc := @Narrow;
    Ansi2WideMoveProc := @WidenToWide;
    Ansi2UnicodeMoveProc := @Widen;
    UpperWideStringProc := @UpperWide;
    LowerWideStringProc := @LowerWide;
    UpperUnicodeStringProc := @UpperUnicode;
    LowerUnicodeStringProc := @LowerUnicode;
    UpperAnsiStringProc := @UpperAnsi;
    LowerAnsiStringProc := @LowerAnsi;
    CompareWideStringProc := @CompareWide;
    CompareUnicodeStringProc := @CompareUnicode;
    CompareStrAnsiStringProc := @CompareAnsi;
    CompareTextAnsiStringProc := @CompareAnsiText;
    CharLengthPCharProc := @CharLength;
    CodePointLengthProc := @CodePointLength;
  end;
end;

initialization
  SetCWideStringManager;
  DefaultSystemCodePage := CP_UTF8;
  DefaultFileSystemCodePage := CP_UTF8;
  DefaultRTLFileSystemCodePage := CP_UTF8;
  SetTextCodePage(Input, CP_UTF8);
  SetTextCodePage(Output, CP_UTF8);
  SetTextCodePage(ErrOutput, CP_UTF8);
  SetTextCodePage(StdOut, CP_UTF8);
  SetTextCodePage(StdErr, CP_UTF8);
end.
