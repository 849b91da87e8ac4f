{ The helpers, builders, encodings, GUIDs and locks of SysUtils. }
program ClassesOfSysUtils;

{$mode objfpc}{$H+}

uses
  cthreads, cwstring, SysUtils, Character;

function Hex(const Bytes: TBytes): string;
var
  B: Byte;
begin
  Result := '';
  for B in Bytes do
    Result := Result + B.ToHexString;
end;

var
  Lock: TMultiReadExclusiveWriteSynchronizer;
  Left, Right, Torn: Integer;

function ReadAndWrite(Unused: Pointer): PtrInt;
var
  I: Integer;
begin
  for I := 1 to 300 do
  begin
    Lock.BeginWrite;
    Inc(Left);
    Inc(Right);
    Lock.EndWrite;
    Lock.BeginRead;
    if Left <> Right then
      InterlockedIncrement(Torn);
    Lock.EndRead;
  end;
  Result := 0;
end;

var
  Builder: TStringBuilder;
  Wide: UnicodeString;
  Encoding: TEncoding = nil;
  GUID: TGuid;
  I: Integer;
  N: Integer = -300;
  X: Double = -6.5;
  S: string = '  a,"b,c",d ';
  Thread: TThreadID;
  Buffer: array[0..15] of Char;
  Counted: IInterface;
begin
  WriteLn(N.ToString, ' ', N.ToHexString(4), ' ', Integer.Parse('$1F'), ' ', Word.MaxValue, ' ',
    N.TestBit(2), ' ', Byte.Size, ' ', (N < 0).ToString(TUseBoolStrs.True));
  WriteLn(X.ToString, ' ', X.Exponent, ' ', X.Sign, ' ', X.SpecialType, ' ', Double.NaN.IsNan, ' ',
    X.ToString(ffFixed, 9, 3));
  WriteLn(string.Join('|', S.Trim.Split([','], '"')), S.Length, S.Chars[2], S.Contains('b,'),
    S.Trim([' ', 'd']).ToUpper.QuotedString('*'), S.Replace(',', ';').EndsWith('D ', True));

  Builder := TStringBuilder.Create('start');
  for I := 1 to 40 do
    Builder.Append(' ').Append(I);
  Builder.Insert(0, '<');
  Builder.Remove(7, 100);
  Builder.AppendFormat('%.2f', [X]).Append(True);
  Builder.Replace('t', 'TT');
  WriteLn(Builder.ToString, ' ', Builder.Length, ' ', Builder.Chars[1]);
  Builder.Free;

  Wide := 'a' + WideChar($E9) + WideChar($20AC) + ConvertFromUtf32($10437);
  WriteLn(Hex(TEncoding.UTF8.GetBytes(Wide)), ' ', Hex(TEncoding.Unicode.GetBytes(Wide)), ' ',
    Hex(TEncoding.BigEndianUnicode.GetBytes(ToUpper(Wide))));
  WriteLn(TEncoding.GetBufferEncoding(TEncoding.UTF8.GetPreamble, Encoding), ' ',
    Encoding.CodePage, ' ', Encoding.GetString(Encoding.GetBytes(Wide)) = Wide);
  WriteLn(Hex(TEncoding.UTF8.GetBytes(UnicodeFormat('%6s|%-3.2s|%d', [Wide, Wide, 5]))));
  WriteLn(GetUnicodeCategory(Wide, 4), IsLetter(Wide[2]), IsSymbol(Wide[3]),
    GetNumericValue(WideChar($BD)):4:1, ConvertToUtf32(Wide, 4));

  GUID := StringToGUID('{01234567-89ab-CDEF-0123-456789ABCDEF}');
  WriteLn(GUID.ToString(True), ' ', Hex(GUID.ToByteArray(TEndian.Big)), ' ',
    IsEqualGUID(TGuid.NewGuid, TGuid.NewGuid));
  Counted := TSimpleRWSync.Create;
  WriteLn(Supports(Counted, IReadWriteSync), Supports(Counted, IDispatch),
    Supports(Counted, TSimpleRWSync), Supports(TObject, IInterface));

  StrLCat(StrPCopy(Buffer, 'abc'), 'defgh', 6);
  WriteLn(StrUpper(PChar(Buffer)), ' ', StrPos(Buffer, 'CD'), ' ', StrRScan(Buffer, 'E'), ' ',
    SScanf('x 12', '%s %d', [@S, @N]), S, N, IsValidIdent('a.b1', True, True), IsValidIdent('1a'));

  Lock := TMultiReadExclusiveWriteSynchronizer.Create;
  Thread := BeginThread(@ReadAndWrite);
  ReadAndWrite(nil);
  WaitForThreadTerminate(Thread, 0);
  WriteLn(Left, ' ', Torn);
  Lock.Free;
end.
