{ Small routines: points, hexadecimal, and what the unit's other parts share. }

const
  { The most that one Read or Write is asked to move. }
  LargestTransfer = 1 shl 30;

type
  TPropertyArray = array of PPropInfo;

function Least(A, B: Int64): Int64; inline;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

function GrownListCapacity(Capacity: Integer): Integer;
begin
  if Capacity < MaxListSize then
    Result := Least(GrownCapacity(Capacity), MaxListSize)
  else
    Result := Capacity + 1;
end;

function Qualified(const Prefix, Name: string): string;
begin
  if Prefix = '' then
    Result := Name
  else
    Result := Prefix + '.' + Name;
end;

function SkipOver(const S: string; Position: SizeInt; const Chars: TSysCharSet): SizeInt;
begin
  Result := Position;
  while (Result <= Length(S)) and (S[Result] in Chars) do
    Inc(Result);
end;

{ Only the first Size bytes of the unshared Buffer are in use. }
procedure AppendTo(var Buffer: string; var Size: SizeInt; const Part: string);
begin
  if Size + Length(Part) > Length(Buffer) then
    SetLength(Buffer, 2 * Size + Length(Part));
  Move(Pointer(Part)^, PChar(Pointer(Buffer))[Size], Length(Part));
  Inc(Size, Length(Part));
end;

function PropertiesOf(Instance: TObject): TPropertyArray;
begin
  Result := nil;
  SetLength(Result, GetTypeData(Instance.ClassInfo)^.PropCount);
  if Result <> nil then
    GetPropInfos(Instance.ClassInfo, PPropList(Result));
end;

procedure WriteBlock(Stream: TStream; Data: PByte; Size: SizeInt);
begin
  while Size > 0 do
  begin
    Stream.WriteBuffer(Data^, Least(Size, LargestTransfer));
    Inc(Data, LargestTransfer);
    Dec(Size, LargestTransfer);
  end;
end;

procedure WriteBytesOf(Stream: TStream; const S: RawByteString);
begin
  WriteBlock(Stream, Pointer(S), Length(S));
end;

procedure WriteByteArray(Stream: TStream; const Bytes: TBytes);
begin
  WriteBlock(Stream, Pointer(Bytes), Length(Bytes));
end;

function ReadBytesOf(Stream: TStream; Count: LongInt): string;
begin
  Result := '';
  if Count > 0 then
    SetLength(Result, Count);
  Stream.ReadBuffer(Pointer(Result)^, Length(Result));
end;

{ Asks for no size, so that pipes work too. }
function ReadRest(Stream: TStream): string;
var
  Size, Step: SizeInt;
begin
  Result := '';
  Size := 0;
  repeat
    if Size = Length(Result) then
      SetLength(Result, 2 * Size + 4096);
    Step := Stream.Read(PChar(Result)[Size], Least(Length(Result) - Size, LargestTransfer));
    if Step > 0 then
      Inc(Size, Step);
  until Step <= 0;
  SetLength(Result, Size);
end;

procedure ReleaseEncoding(Encoding: TEncoding);
begin
  if (Encoding <> nil) and not TEncoding.IsStandardEncoding(Encoding) then
    Encoding.Free;
end;

procedure KeepEncoding(var Kept: TEncoding; Encoding: TEncoding);
begin
  if (Encoding <> nil) and not TEncoding.IsStandardEncoding(Encoding) then
    Encoding := Encoding.Clone;
  ReleaseEncoding(Kept);
  Kept := Encoding;
end;

function Point(AX, AY: Integer): TPoint;
begin
  Result := Types.Point(AX, AY);
end;

function SmallPoint(AX, AY: SmallInt): TSmallPoint;
begin
  Result.X := AX;
  Result.Y := AY;
end;

function Rect(ALeft, ATop, ARight, ABottom: Integer): TRect;
begin
  Result := Types.Rect(ALeft, ATop, ARight, ABottom);
end;

function Bounds(ALeft, ATop, AWidth, AHeight: Integer): TRect;
begin
  Result := Types.Bounds(ALeft, ATop, AWidth, AHeight);
end;

function PointsEqual(const P1, P2: TPoint): Boolean;
begin
  Result := (P1.X = P2.X) and (P1.Y = P2.Y);
end;

function PointsEqual(const P1, P2: TSmallPoint): Boolean;
begin
  Result := (P1.X = P2.X) and (P1.Y = P2.Y);
end;

function InvalidPoint(X, Y: Integer): Boolean;
begin
  Result := (X = -1) and (Y = -1);
end;

function InvalidPoint(const At: TPoint): Boolean;
begin
  Result := InvalidPoint(At.X, At.Y);
end;

function InvalidPoint(const At: TSmallPoint): Boolean;
begin
  Result := InvalidPoint(At.X, At.Y);
end;

function LineStart(Buffer, BufPos: PChar): PChar;
begin
  Result := BufPos;
  while (Result > Buffer) and (Result[-1] <> #10) do
    Dec(Result);
end;

procedure BinToHex(BinValue, HexValue: PChar; BinBufSize: Integer);
const
  Digits: array[0..15] of Char = '0123456789ABCDEF';
var
  I: SizeInt;
begin
  for I := 0 to BinBufSize - 1 do
  begin
    HexValue[2 * I] := Digits[Ord(BinValue[I]) shr 4];
    HexValue[2 * I + 1] := Digits[Ord(BinValue[I]) and 15];
  end;
end;

const
  HexDigits = ['0'..'9', 'A'..'F', 'a'..'f'];

function DigitValue(Digit: Char): Byte;
begin
  Result := Ord(Digit) and 15 + 9 * Ord(Digit > '9');
end;

function HexToBin(HexValue, BinValue: PChar; BinBufSize: Integer): Integer;
begin
  Result := 0;
  while (Result < BinBufSize) and (HexValue[0] in HexDigits) and (HexValue[1] in HexDigits) do
  begin
    BinValue[Result] := Chr(16 * DigitValue(HexValue[0]) + DigitValue(HexValue[1]));
    Inc(HexValue, 2);
    Inc(Result);
  end;
end;

function ExtractStrings(Separators, WhiteSpace: TSysCharSet; Content: PChar; Strings: TStrings;
  AddEmptyStrings: Boolean): Integer;
var
  Start: PChar;
  Quote: Char;
  Field: string;
begin
  Result := 0;
  if Content = nil then
    Exit;
  Separators := Separators + [#10, #13] - ['''', '"'];
  while Content^ <> #0 do
  begin
    while Content^ in WhiteSpace - [#0] do
      Inc(Content);
    Start := Content;
    Quote := #0;
    while (Content^ <> #0) and ((Quote <> #0) or not (Content^ in Separators)) do
    begin
      if Content^ = Quote then
        Quote := #0
      else if (Quote = #0) and (Content^ in ['''', '"']) then
        Quote := Content^;
      Inc(Content);
    end;
    if (Content > Start) or AddEmptyStrings then
    begin
      SetString(Field, Start, Content - Start);
      if Strings <> nil then
        Strings.Add(Field);
      Inc(Result);
    end;
    if Content^ <> #0 then
      Inc(Content);
  end;
end;
