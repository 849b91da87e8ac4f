{ Conversion between the binary and text forms of components. }

type
  TTextPrinter = record
    Reader: TReader;
    Output: TStream;
    Encoding: TObjectTextEncoding;
    procedure Put(const Text: string);
    procedure PutLine(const Text: string);
    procedure PrintText(const Text: UnicodeString; Raw: Boolean);
    procedure PrintBytes(const Bytes: string);
    procedure PrintBinary(const Indent: string);
    procedure PrintSet;
    procedure PrintList(const Indent: string);
    procedure PrintCollection(const Indent: string);
    procedure PrintValue(const Indent: string);
    procedure PrintProperties(const Indent: string);
    procedure PrintObject(const Indent: string);
  end;

  TTextCompiler = record
    Parser: TParser;
    Writer: TBinaryObjectWriter;
    function Accept(Token: Char): Boolean;
    procedure Expect(Token: Char);
    function TakeName: string;
    function TakeIndex(out Index: Integer): Boolean;
    procedure CompileString;
    procedure CompileBinary;
    procedure CompileSet;
    procedure CompileCollection;
    procedure CompileValue;
    procedure CompileProperty;
    procedure CompileObject;
  end;

{ As Str writes the x87's reals: 21 digits, and four for the exponent. }
function ExtendedText(Value: Double): string;
const
  Shown = 21;
var
  Digits: array[0..799] of Char;
  Point: LongInt;
begin
  if Value.IsNan or Value.IsInfinity then
    Exit(FloatToStr(Value));
  Result := '';
  Point := 1;
  if Value <> 0 then
    SetString(Result, PChar(@Digits), KernelFloatDigits(Abs(Value), Shown, @Digits, Point));
  Result := ' -'[1 + Ord(Value.Sign)] + Result.PadRight(Shown, '0') + 'E' +
    '+-'[1 + Ord(Point < 1)] + Format('%.4d', [Abs(Point - 1)]);
  Insert('.', Result, 3);
end;

procedure TTextPrinter.Put(const Text: string);
begin
  WriteBytesOf(Output, Text);
end;

procedure TTextPrinter.PutLine(const Text: string);
begin
  Put(Text + LineEnding);
end;

{ With Raw, characters past ASCII are single bytes that stand as they are. }
procedure TTextPrinter.PrintText(const Text: UnicodeString; Raw: Boolean);
var
  Code: UnicodeChar;
  Quoted, Plain: Boolean;
begin
  if Text = '' then
    Put('''''');
  Quoted := False;
  for Code in Text do
  begin
    Plain := (Code >= ' ') and ((Code < #127) or Raw);
    if Plain <> Quoted then
      Put('''');
    Quoted := Plain;
    if not Plain then
      Put('#' + IntToStr(Ord(Code)))
    else if Code = '''' then
      Put('''''')
    else
      Put(Chr(Ord(Code)));
  end;
  if Quoted then
    Put('''');
  PutLine('');
end;

procedure TTextPrinter.PrintBytes(const Bytes: string);
var
  Text: UnicodeString;
  I: SizeInt;
begin
  Text := '';
  SetLength(Text, Length(Bytes));
  for I := 1 to Length(Bytes) do
    Text[I] := UnicodeChar(Ord(Bytes[I]));
  PrintText(Text, Encoding = oteLFM);
end;

procedure TTextPrinter.PrintBinary(const Indent: string);
var
  Bytes, Line: string;
  I: SizeInt;
begin
  Bytes := Reader.Driver.ReadString(vaLString);
  PutLine('{');
  Line := '';
  for I := 1 to Length(Bytes) do
  begin
    Line := Line + IntToHex(Ord(Bytes[I]), 2);
    if (I mod 32 = 0) or (I = Length(Bytes)) then
    begin
      PutLine(Indent + '  ' + Line);
      Line := '';
    end;
  end;
  PutLine(Indent + '}');
end;

procedure TTextPrinter.PrintSet;
var
  Name: string;
begin
  Name := Reader.Driver.ReadStr;
  Put('[');
  while Name <> '' do
  begin
    Put(Name);
    Name := Reader.Driver.ReadStr;
    if Name <> '' then
      Put(', ');
  end;
  PutLine(']');
end;

procedure TTextPrinter.PrintList(const Indent: string);
begin
  Put('(');
  if not Reader.EndOfList then
    PutLine('');
  while not Reader.EndOfList do
  begin
    Put(Indent + '  ');
    PrintValue(Indent + '  ');
  end;
  Reader.ReadListEnd;
  PutLine(Indent + ')');
end;

procedure TTextPrinter.PrintCollection(const Indent: string);
begin
  Put('<');
  while not Reader.EndOfList do
  begin
    PutLine(Indent);
    Put(Indent + '  item');
    if Reader.NextValue in IntegerValues then
      Put('[' + IntToStr(Reader.ReadInteger) + ']');
    PutLine('');
    Reader.ReadListBegin;
    PrintProperties(Indent + '    ');
    Put(Indent + '  end');
  end;
  Reader.ReadListEnd;
  PutLine('>');
end;

procedure TTextPrinter.PrintValue(const Indent: string);
begin
  case Reader.NextValue of
    vaInt8, vaInt16, vaInt32, vaInt64: PutLine(IntToStr(Reader.ReadInt64));
    vaQWord: PutLine(IntToStr(QWord(Reader.ReadInt64)));
    vaIdent, vaNil, vaFalse, vaTrue, vaNull: PutLine(Reader.ReadIdent);
    vaString, vaLString: PrintBytes(Reader.ReadString);
    vaWString, vaUString, vaUTF8String: PrintText(Reader.ReadUnicodeString, False);
    vaExtended, vaSingle, vaCurrency, vaDate: PutLine(ExtendedText(Reader.ReadFloat));
  else
    case Reader.ReadValue of
      vaList: PrintList(Indent);
      vaCollection: PrintCollection(Indent);
      vaSet: PrintSet;
      vaBinary: PrintBinary(Indent);
    else
      InvalidValue;
    end;
  end;
end;

procedure TTextPrinter.PrintProperties(const Indent: string);
begin
  while not Reader.EndOfList do
  begin
    Put(Indent + Reader.Driver.BeginProperty + ' = ');
    PrintValue(Indent);
  end;
  Reader.ReadListEnd;
end;

procedure TTextPrinter.PrintObject(const Indent: string);
var
  Flags: TFilerFlags;
  Position: Integer;
  Kind, Name: string;
begin
  Reader.Driver.BeginComponent(Flags, Position, Kind, Name);
  if ffInherited in Flags then
    Put(Indent + 'inherited ')
  else if ffInline in Flags then
    Put(Indent + 'inline ')
  else
    Put(Indent + 'object ');
  if Name <> '' then
    Put(Name + ': ');
  if ffChildPos in Flags then
    Kind := Kind + '[' + IntToStr(Position) + ']';
  PutLine(Kind);
  PrintProperties(Indent + '  ');
  while not Reader.EndOfList do
    PrintObject(Indent + '  ');
  Reader.ReadListEnd;
  PutLine(Indent + 'end');
end;

function TTextCompiler.Accept(Token: Char): Boolean;
begin
  Result := Parser.Token = Token;
  if Result then
    Parser.NextToken;
end;

procedure TTextCompiler.Expect(Token: Char);
begin
  Parser.CheckToken(Token);
  Parser.NextToken;
end;

function TTextCompiler.TakeName: string;
begin
  Result := Parser.TokenComponentIdent;
  Parser.NextToken;
end;

function TTextCompiler.TakeIndex(out Index: Integer): Boolean;
begin
  Result := Accept('[');
  if not Result then
    Exit;
  Index := Parser.TokenInt;
  Expect(toInteger);
  Expect(']');
end;

{ string = piece ('+' piece)* }
procedure TTextCompiler.CompileString;
var
  Narrow: string;
  Wide: UnicodeString;
  IsWide: Boolean;
begin
  Narrow := '';
  Wide := '';
  IsWide := False;
  repeat
    if Parser.Token = toWString then
      IsWide := True
    else
      Parser.CheckToken(Classes.toString);
    Narrow := Narrow + Parser.TokenString;
    Wide := Wide + Parser.TokenWideString;
    Parser.NextToken;
  until not Accept('+');
  if IsWide then
    Writer.WriteWideString(Wide)
  else
    Writer.WriteString(Narrow);
end;

procedure TTextCompiler.CompileBinary;
var
  Data: TMemoryStream;
begin
  Data := TMemoryStream.Create;
  try
    Parser.HexToBinary(Data);
    Writer.WriteBinary(Data.Memory^, Data.Size);
  finally
    Data.Free;
  end;
  Parser.NextToken;
  Expect('}');
end;

{ set = '[' (name (',' name)*)? ']' }
procedure TTextCompiler.CompileSet;
begin
  Writer.WriteValue(vaSet);
  while not Accept(']') do
  begin
    Writer.WriteStr(TakeName);
    if Parser.Token <> ']' then
      Expect(',');
  end;
  Writer.WriteStr('');
end;

{ collection = '<' ('item' index? property* 'end')* '>' }
procedure TTextCompiler.CompileCollection;
var
  Index: Integer;
begin
  Writer.BeginCollection;
  while not Accept('>') do
  begin
    Parser.CheckTokenSymbol('item');
    Parser.NextToken;
    if TakeIndex(Index) then
      Writer.WriteInteger(Index);
    Writer.BeginList;
    while not Parser.TokenSymbolIs('end') do
      CompileProperty;
    Parser.NextToken;
    Writer.EndList;
  end;
  Writer.EndList;
end;

procedure TTextCompiler.CompileValue;
begin
  if Accept('[') then
    CompileSet
  else if Accept('<') then
    CompileCollection
  else if Accept('(') then
  begin
    Writer.BeginList;
    while not Accept(')') do
      CompileValue;
    Writer.EndList;
  end
  else if Parser.Token = '{' then
    CompileBinary
  else if Parser.Token in [Classes.toString, toWString] then
    CompileString
  else
  begin
    case Parser.Token of
      toInteger: Writer.WriteInteger(Parser.TokenInt);
      toFloat: Writer.WriteFloat(Parser.TokenFloat);
      toSymbol: Writer.WriteIdent(Parser.TokenComponentIdent);
    else
      Parser.Error(SInvalidProperty);
    end;
    Parser.NextToken;
  end;
end;

{ property = path '=' value }
procedure TTextCompiler.CompileProperty;
begin
  Writer.BeginProperty(TakeName);
  Expect('=');
  CompileValue;
end;

{ object = ('object' | 'inherited' | 'inline') (name ':')? class index? property* object* 'end' }
procedure TTextCompiler.CompileObject;
var
  Flags: TFilerFlags;
  Position: Integer;
  Kind, Name: string;
begin
  Flags := [];
  if Parser.TokenSymbolIs('inherited') then
    Flags := [ffInherited]
  else if Parser.TokenSymbolIs('inline') then
    Flags := [ffInline]
  else
    Parser.CheckTokenSymbol('object');
  Parser.NextToken;
  Name := '';
  Kind := TakeName;
  if Accept(':') then
  begin
    Name := Kind;
    Kind := TakeName;
  end;
  if TakeIndex(Position) then
    Include(Flags, ffChildPos);
  Writer.WriteHeader(Kind, Name, Flags, Position);
  while not (Parser.TokenSymbolIs('end') or Parser.TokenSymbolIs('object') or
    Parser.TokenSymbolIs('inherited') or Parser.TokenSymbolIs('inline')) do
    CompileProperty;
  Writer.EndList;
  while not Parser.TokenSymbolIs('end') do
    CompileObject;
  Writer.EndList;
  Parser.NextToken;
end;

procedure ObjectBinaryToText(Input, Output: TStream; Encoding: TObjectTextEncoding);
var
  Printer: TTextPrinter;
begin
  Printer.Output := Output;
  Printer.Encoding := Encoding;
  Printer.Reader := TReader.Create(Input, 4096);
  try
    Printer.Reader.ReadSignature;
    Printer.PrintObject('');
  finally
    Printer.Reader.Free;
  end;
end;

procedure ObjectTextToBinary(Input, Output: TStream);
var
  Compiler: TTextCompiler;
begin
  Compiler.Parser := TParser.Create(Input);
  Compiler.Writer := TBinaryObjectWriter.Create(Output, 4096);
  try
    Compiler.Writer.WriteSignature;
    Compiler.CompileObject;
  finally
    Compiler.Writer.Free;
    Compiler.Parser.Free;
  end;
end;

procedure ObjectResourceToText(Input, Output: TStream);
begin
  Input.ReadResHeader;
  ObjectBinaryToText(Input, Output);
end;

procedure ObjectTextToResource(Input, Output: TStream);
var
  Binary: TMemoryStream;
  Reader: TBinaryObjectReader;
  Flags: TFilerFlags;
  Position, Start: Integer;
  Kind, Name: string;
begin
  Binary := TMemoryStream.Create;
  Reader := TBinaryObjectReader.Create(Binary, 4096);
  try
    ObjectTextToBinary(Input, Binary);
    Binary.Position := SizeOf(FilerSignature);
    Reader.BeginComponent(Flags, Position, Kind, Name);
    Output.WriteResourceHeader(UpperCase(Kind), Start);
    Binary.SaveToStream(Output);
    Output.FixupResourceHeader(Start);
  finally
    Reader.Free;
    Binary.Free;
  end;
end;
