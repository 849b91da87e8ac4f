{ Format and its relatives, and SScanf. }

type
  TFormatter = record
    Output: TOutput;
    Start, Next, Stop: PChar;
    Arguments: PVarRec;
    ArgumentCount, NextArgument: SizeInt;
    { The text is UTF-8 on its way to UTF-16, in whose units widths are counted. }
    Wide: Boolean;
    Width, Precision: SizeInt;
    LeftAligned: Boolean;
    procedure Refuse(const Msg: string); noreturn;
    function Peek: Char; inline;
    function TakeArgument: PVarRec; inline;
    function TakeInteger(out Negative: Boolean; Signed: Boolean): QWord;
    function ReadNumber(out Value: SizeInt): Boolean;
    procedure ReadSpecifier;
    procedure AddText(Source: PChar; Len: SizeInt);
    procedure AddConverted(const Argument: TVarRec);
    procedure AddStringArgument;
    procedure AddReal(Form: TFloatFormat; const Settings: TFormatSettings);
    procedure AddArgument(Letter: Char; const Settings: TFormatSettings);
    procedure Pad(From: SizeInt);
    procedure Run(Picture: PChar; Len: SizeInt; const Args: array of const; AWide: Boolean;
      const Settings: TFormatSettings);
  end;

procedure TFormatter.Refuse(const Msg: string);
begin
  ConvertError(Msg, [Prefix(Start, Stop - Start)]);
end;

function TFormatter.Peek: Char;
begin
  if Next >= Stop then
    Refuse(SInvalidFormat);
  Result := Next^;
end;

function TFormatter.TakeArgument: PVarRec;
begin
  if SizeUInt(NextArgument) >= SizeUInt(ArgumentCount) then
    Refuse(SInvalidArgIndex);
  Result := Arguments + NextArgument;
  Inc(NextArgument);
end;

function TFormatter.TakeInteger(out Negative: Boolean; Signed: Boolean): QWord;
var
  Argument: PVarRec;
begin
  Argument := TakeArgument;
  case Argument^.VType of
    vtInteger:
      if Signed then
        Result := QWord(Int64(Argument^.VInteger))
      else
        Result := DWord(Argument^.VInteger);
    vtInt64, vtQWord: Result := Argument^.VQWord^;
  else
    Refuse(SInvalidArgIndex);
  end;
  Negative := Signed and (Int64(Result) < 0);
  if Negative then
    Result := QWord(-Int64(Result));
end;

function TFormatter.ReadNumber(out Value: SizeInt): Boolean;
var
  Negative: Boolean;
begin
  Value := 0;
  Result := Peek in ['0'..'9', '*'];
  if Next^ = '*' then
  begin
    Inc(Next);
    if (NextArgument >= ArgumentCount)
      or not (Arguments[NextArgument].VType in [vtInteger, vtInt64, vtQWord]) then
      Refuse(SInvalidFormat);
    Value := TakeInteger(Negative, True);
    if Negative then
      Value := -Value;
  end
  else
    while Peek in ['0'..'9'] do
    begin
      Value := Value * 10 + Ord(Next^) - Ord('0');
      if Value > High(Integer) then
        Refuse(SInvalidFormat);
      Inc(Next);
    end;
end;

{ Reads [index:][-][width][.precision]. }
procedure TFormatter.ReadSpecifier;
var
  HasWidth: Boolean;
begin
  HasWidth := ReadNumber(Width);
  if Peek = ':' then
  begin
    NextArgument := Width;
    HasWidth := False;
    Inc(Next);
  end;
  LeftAligned := Peek = '-';
  Inc(Next, Ord(LeftAligned));
  if not HasWidth then
    ReadNumber(Width);
  Width := Abs(Width);
  Precision := -1;
  if Peek = '.' then
  begin
    Inc(Next);
    ReadNumber(Precision);
    Precision := Larger(Precision, 0);
  end;
end;

procedure TFormatter.AddText(Source: PChar; Len: SizeInt);
begin
  if Precision >= 0 then
    Len := Smaller(Len, Precision);
  Output.AddChars(Source, Len);
end;

procedure TFormatter.AddConverted(const Argument: TVarRec);
var
  S: UnicodeString;
  Narrow: string;
begin
  case Argument.VType of
    vtChar: S := Argument.VChar;
    vtString: S := Argument.VString^;
    vtPChar: S := Argument.VPChar;
    vtAnsiString: S := AnsiString(Argument.VAnsiString);
    vtWideChar: S := Argument.VWideChar;
    vtPWideChar: S := Argument.VPWideChar;
    vtWideString: S := WideString(Argument.VWideString);
    vtUnicodeString: S := UnicodeString(Argument.VUnicodeString);
    vtVariant: S := Argument.VVariant^;
  else
    Refuse(SInvalidArgIndex);
  end;
  if not Wide then
  begin
    Narrow := S;
    AddText(Pointer(Narrow), Length(Narrow));
  end
  else if Precision >= 0 then
    Output.AddString(UTF8Encode(Copy(S, 1, Precision)))
  else
    Output.AddString(UTF8Encode(S));
end;

procedure TFormatter.AddStringArgument;
var
  Argument: PVarRec;
begin
  Argument := TakeArgument;
  if Wide then
    AddConverted(Argument^)
  else
    case Argument^.VType of
      vtChar: AddText(@Argument^.VChar, 1);
      vtString: AddText(@Argument^.VString^[1], Length(Argument^.VString^));
      vtPChar: AddText(Argument^.VPChar, StrLen(Argument^.VPChar));
      vtAnsiString: AddText(Argument^.VAnsiString, Length(AnsiString(Argument^.VAnsiString)));
    else
      AddConverted(Argument^);
    end;
end;

procedure TFormatter.AddReal(Form: TFloatFormat; const Settings: TFormatSettings);
var
  Argument: PVarRec;
  Digits: SizeInt;
begin
  Argument := TakeArgument;
  Digits := Precision;
  if Form = ffExponent then
    Digits := 3;
  case Argument^.VType of
    vtExtended: AddFloat(Output, Argument^.VExtended^, fvExtended, Form, Precision, Digits,
      Settings);
    vtCurrency: AddFloat(Output, Argument^.VCurrency^, fvCurrency, Form, Precision, Digits,
      Settings);
  else
    Refuse(SInvalidArgIndex);
  end;
end;

procedure TFormatter.AddArgument(Letter: Char; const Settings: TFormatSettings);
var
  Value: QWord;
  Negative: Boolean;
  Argument: PVarRec;
begin
  case Letter of
    'D', 'U':
      begin
        Value := TakeInteger(Negative, Letter = 'D');
        if Negative then
          Output.Add('-');
        Output.AddNumber(Value, Precision);
      end;
    'X': Output.AddHex(TakeInteger(Negative, False), Smaller(Precision, 16));
    'S': AddStringArgument;
    'E': AddReal(ffExponent, Settings);
    'F': AddReal(ffFixed, Settings);
    'G': AddReal(ffGeneral, Settings);
    'N': AddReal(ffNumber, Settings);
    'M': AddReal(ffCurrency, Settings);
    'P':
      begin
        Argument := TakeArgument;
        if Argument^.VType <> vtPointer then
          Refuse(SInvalidArgIndex);
        Output.AddHex(PtrUInt(Argument^.VPointer), 2 * SizeOf(Pointer));
      end;
    '%': Output.Add('%');
  end;
end;

procedure TFormatter.Pad(From: SizeInt);
var
  I, Missing: SizeInt;
begin
  Missing := Width - (Output.Len - From);
  if Wide then
    for I := From to Output.Len - 1 do
      Inc(Missing, Ord(Output.Data[I] in [#$80..#$BF]) - Ord(Output.Data[I] >= #$F0));
  if LeftAligned then
    Output.AddRepeated(' ', Missing)
  else if Missing > 0 then
    Output.InsertSpaces(From, Missing);
end;

procedure TFormatter.Run(Picture: PChar; Len: SizeInt; const Args: array of const; AWide: Boolean;
  const Settings: TFormatSettings);
var
  From: SizeInt;
begin
  Output.Start;
  Start := Picture;
  Next := Picture;
  Stop := Picture + Len;
  Arguments := @Args;
  ArgumentCount := Length(Args);
  NextArgument := 0;
  Wide := AWide;
  while Next < Stop do
  begin
    Inc(Next);
    if Next[-1] <> '%' then
      Output.Add(Next[-1])
    else if Next < Stop then
    begin
      ReadSpecifier;
      From := Output.Len;
      AddArgument(AsciiUpper(Peek), Settings);
      Inc(Next);
      if Width > 0 then
        Pad(From);
    end;
  end;
end;

function Format(const Fmt: string; const Args: array of const;
  const Settings: TFormatSettings): string;
var
  Formatter: TFormatter;
begin
  Formatter.Run(Pointer(Fmt), Length(Fmt), Args, False, Settings);
  Formatter.Output.Finish(Result);
end;

function UnicodeFormat(const Fmt: UnicodeString; const Args: array of const;
  const Settings: TFormatSettings): UnicodeString;
var
  Formatter: TFormatter;
  Encoded: string;
begin
  Encoded := '';
  RawByteString(Encoded) := UTF8Encode(Fmt);
  Formatter.Run(Pointer(Encoded), Length(Encoded), Args, True, Settings);
  Formatter.Output.Finish(Encoded);
  Result := UTF8Decode(Encoded);
end;

function FormatBuf(var Buffer; BufLen: Cardinal; const Fmt; FmtLen: Cardinal;
  const Args: array of const; const Settings: TFormatSettings): Cardinal;
var
  Formatter: TFormatter;
begin
  Formatter.Run(@Fmt, FmtLen, Args, False, Settings);
  Result := Smaller(Formatter.Output.Len, BufLen);
  Move(Formatter.Output.Data^, Buffer, Result);
end;

function UnicodeFormatBuf(var Buffer; BufLen: Cardinal; const Fmt; FmtLen: Cardinal;
  const Args: array of const; const Settings: TFormatSettings): Cardinal;
var
  S: UnicodeString;
begin
  S := UnicodeFormat(WideCharLenToString(@Fmt, FmtLen), Args, Settings);
  Result := Smaller(Length(S), BufLen);
  StrMove(PWideChar(@Buffer), PWideChar(S), Result);
end;

function Format(const Fmt: string; const Args: array of const): string;
begin
  Result := Format(Fmt, Args, FormatSettings);
end;

function FormatBuf(var Buffer; BufLen: Cardinal; const Fmt; FmtLen: Cardinal;
  const Args: array of const): Cardinal;
begin
  Result := FormatBuf(Buffer, BufLen, Fmt, FmtLen, Args, FormatSettings);
end;

procedure FmtStr(var Res: string; const Fmt: string; const Args: array of const;
  const Settings: TFormatSettings);
begin
  Res := Format(Fmt, Args, Settings);
end;

procedure FmtStr(var Res: string; const Fmt: string; const Args: array of const);
begin
  FmtStr(Res, Fmt, Args, FormatSettings);
end;

function UnicodeFormat(const Fmt: UnicodeString; const Args: array of const): UnicodeString;
begin
  Result := UnicodeFormat(Fmt, Args, FormatSettings);
end;

function UnicodeFormatBuf(var Buffer; BufLen: Cardinal; const Fmt; FmtLen: Cardinal;
  const Args: array of const): Cardinal;
begin
  Result := UnicodeFormatBuf(Buffer, BufLen, Fmt, FmtLen, Args, FormatSettings);
end;

procedure UnicodeFmtStr(var Res: UnicodeString; const Fmt: UnicodeString;
  const Args: array of const; const Settings: TFormatSettings);
begin
  Res := UnicodeFormat(Fmt, Args, Settings);
end;

procedure UnicodeFmtStr(var Res: UnicodeString; const Fmt: UnicodeString;
  const Args: array of const);
begin
  UnicodeFmtStr(Res, Fmt, Args, FormatSettings);
end;

function WideFormat(const Fmt: WideString; const Args: array of const;
  const Settings: TFormatSettings): WideString;
begin
  Result := UnicodeFormat(Fmt, Args, Settings);
end;

function WideFormat(const Fmt: WideString; const Args: array of const): WideString;
begin
  Result := WideFormat(Fmt, Args, FormatSettings);
end;

function WideFormatBuf(var Buffer; BufLen: Cardinal; const Fmt; FmtLen: Cardinal;
  const Args: array of const; const Settings: TFormatSettings): Cardinal;
begin
  Result := UnicodeFormatBuf(Buffer, BufLen, Fmt, FmtLen, Args, Settings);
end;

function WideFormatBuf(var Buffer; BufLen: Cardinal; const Fmt; FmtLen: Cardinal;
  const Args: array of const): Cardinal;
begin
  Result := WideFormatBuf(Buffer, BufLen, Fmt, FmtLen, Args, FormatSettings);
end;

procedure WideFmtStr(var Res: WideString; const Fmt: WideString; const Args: array of const;
  const Settings: TFormatSettings);
begin
  Res := WideFormat(Fmt, Args, Settings);
end;

procedure WideFmtStr(var Res: WideString; const Fmt: WideString; const Args: array of const);
begin
  WideFmtStr(Res, Fmt, Args, FormatSettings);
end;

function StrLFmt(Buffer: PChar; MaxLen: Cardinal; Fmt: PChar; const Args: array of const;
  const Settings: TFormatSettings): PChar;
begin
  Buffer[FormatBuf(Buffer^, MaxLen, Fmt^, StrLen(Fmt), Args, Settings)] := #0;
  Result := Buffer;
end;

function StrLFmt(Buffer: PChar; MaxLen: Cardinal; Fmt: PChar; const Args: array of const): PChar;
begin
  Result := StrLFmt(Buffer, MaxLen, Fmt, Args, FormatSettings);
end;

function StrFmt(Buffer, Fmt: PChar; const Args: array of const;
  const Settings: TFormatSettings): PChar;
begin
  Result := StrLFmt(Buffer, High(Cardinal), Fmt, Args, Settings);
end;

function StrFmt(Buffer, Fmt: PChar; const Args: array of const): PChar;
begin
  Result := StrFmt(Buffer, Fmt, Args, FormatSettings);
end;

function TakeWord(var Rest: PChar; const Chars: TSysCharSet): string;
var
  First: PChar;
begin
  while Rest^ = ' ' do
    Inc(Rest);
  First := Rest;
  while Rest^ in Chars do
    Inc(Rest);
  SetString(Result, First, Rest - First);
end;

function ScanField(var Rest: PChar; Letter: Char; Dest: Pointer): Boolean;
const
  Signed = ['0'..'9', '+', '-'];
begin
  case Letter of
    'd': Result := TryStrToInt(TakeWord(Rest, Signed), PLongInt(Dest)^);
    'f': Result := TryStrToFloat(TakeWord(Rest, Signed + ['e', 'E',
      FormatSettings.DecimalSeparator]), PExtended(Dest)^);
    's':
      begin
        PString(Dest)^ := TakeWord(Rest, [#1..#255] - [' ']);
        Result := PString(Dest)^ <> '';
      end;
    'c':
      begin
        Result := Rest^ <> #0;
        PChar(Dest)^ := Rest^;
        Inc(Rest, Ord(Result));
      end;
  else
    raise EFormatError.CreateFmt(SInvalidFormat, ['%' + Letter]);
  end;
end;

function SScanf(const S, Fmt: string; const Pointers: array of Pointer): Integer;
var
  Rest, Picture: PChar;
begin
  Result := 0;
  Rest := PChar(S);
  Picture := PChar(Fmt);
  while (Picture^ <> #0) and (Result < Length(Pointers)) do
  begin
    if (Picture^ = '%') and (Picture[1] <> #0) then
    begin
      Inc(Picture);
      if not ScanField(Rest, Picture^, Pointers[Result]) then
        Exit;
      Inc(Result);
    end
    else if Picture^ = Rest^ then
      Inc(Rest)
    else if Picture^ <> ' ' then
      Exit;
    Inc(Picture);
  end;
end;
