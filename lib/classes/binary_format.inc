{ The binary form of components. Numbers are little-endian, and reals take the x87's ten bytes. }

const
  IntegerValues = [vaInt8, vaInt16, vaInt32, vaInt64, vaQWord];
  FlagsMark = $F0;
  ExtendedBias = 16383;
  DoubleBias = 1023;
  TopBit = QWord(1) shl 63;

procedure InvalidValue;
begin
  raise EReadError.Create(SInvalidPropertyValue);
end;

function SetElements(Info: PTypeInfo): PTypeInfo;
begin
  if Info^.Kind = tkSet then
    Result := GetTypeData(Info)^.CompType
  else
    Result := Info;
end;

{ Where a set that is seen as a LongInt keeps an element. }
function ElementBit(Element: Integer): LongInt;
var
  Members: set of 0..31;
begin
  Members := [Element];
  Result := LongInt(Members);
end;

function IdentKind(const Ident: string): TValueType;
begin
  case LowerCase(Ident) of
    'nil': Result := vaNil;
    'false': Result := vaFalse;
    'true': Result := vaTrue;
    'null': Result := vaNull;
  else
    Result := vaIdent;
  end;
end;

function ReadWholeNumber(Driver: TAbstractObjectReader): Int64;
begin
  if not (Driver.NextValue in IntegerValues) then
    InvalidValue;
  case Driver.ReadValue of
    vaInt8: Result := Driver.ReadInt8;
    vaInt16: Result := Driver.ReadInt16;
    vaInt32: Result := Driver.ReadInt32;
  else
    Result := Driver.ReadInt64;
  end;
end;

procedure TFiler.SetRoot(ARoot: TComponent);
begin
  FRoot := ARoot;
end;

procedure TAbstractObjectReader.FlushBuffer;
begin
end;

procedure TAbstractObjectWriter.FlushBuffer;
begin
end;

constructor TBinaryObjectReader.Create(Stream: TStream; BufSize: Integer);
begin
  FStream := Stream;
  FBuffer := @FAhead;
  FBufSize := SizeOf(FAhead);
end;

destructor TBinaryObjectReader.Destroy;
begin
  if FBufEnd > 0 then
    FStream.Seek(-1, soCurrent);
end;

procedure TBinaryObjectReader.Read(var Buf; Count: LongInt);
begin
  if Count <= 0 then
    Exit;
  if FBufEnd > 0 then
    Byte(Buf) := FAhead;
  FStream.ReadBuffer(PByte(@Buf)[FBufEnd], Count - FBufEnd);
  FBufEnd := 0;
end;

function TBinaryObjectReader.ReadByte: Byte;
begin
  Read(Result, 1);
end;

{ Grows by steps, so that a damaged length ends in a read error and not in a huge allocation. }
function TBinaryObjectReader.ReadBytes(Count: Int64): string;
var
  Done: SizeInt;
begin
  if Count < 0 then
    InvalidValue;
  Result := '';
  while Length(Result) < Count do
  begin
    Done := Length(Result);
    SetLength(Result, Least(Count, Done + Least(Done + CopyChunk, LargestTransfer)));
    Read(Result[Done + 1], Length(Result) - Done);
  end;
end;

function TBinaryObjectReader.NextValue: TValueType;
begin
  FAhead := ReadByte;
  FBufEnd := 1;
  Result := TValueType(FAhead);
end;

function TBinaryObjectReader.ReadValue: TValueType;
begin
  Result := TValueType(ReadByte);
end;

procedure TBinaryObjectReader.ReadSignature;
begin
  if ReadBytes(4) <> FilerSignature then
    raise EReadError.Create(SInvalidImage);
end;

procedure TBinaryObjectReader.BeginRootComponent;
begin
  ReadSignature;
end;

procedure TBinaryObjectReader.BeginComponent(var Flags: TFilerFlags; var AChildPos: Integer;
  var CompClassName, CompName: string);
var
  Flag: TFilerFlag;
  Bits: Byte;
begin
  Flags := [];
  NextValue;
  if FAhead and FlagsMark = FlagsMark then
  begin
    Bits := ReadByte;
    for Flag in TFilerFlag do
      if Odd(Bits shr Ord(Flag)) then
        Include(Flags, Flag);
    if ffChildPos in Flags then
      AChildPos := ReadWholeNumber(Self);
  end;
  CompClassName := ReadStr;
  CompName := ReadStr;
end;

function TBinaryObjectReader.BeginProperty: string;
begin
  Result := ReadStr;
end;

procedure TBinaryObjectReader.ReadBinary(const DestData: TMemoryStream);
begin
  DestData.Size := 0;
  WriteBytesOf(DestData, ReadBytes(ReadInt32));
  DestData.Position := 0;
end;

function TBinaryObjectReader.ReadWord: Word;
begin
  Read(Result, 2);
  Result := LEtoN(Result);
end;

function TBinaryObjectReader.ReadDWord: LongWord;
begin
  Read(Result, 4);
  Result := LEtoN(Result);
end;

function TBinaryObjectReader.ReadQWord: QWord;
begin
  Read(Result, 8);
  Result := LEtoN(Result);
end;

function TBinaryObjectReader.ReadFloat: Extended;
begin
  Result := ReadExtended;
end;

function TBinaryObjectReader.ReadExtended: Extended;
var
  Mantissa, Bits: QWord;
  Head: Word;
  Exponent: Integer;
begin
  Mantissa := ReadQWord;
  Head := ReadWord;
  Exponent := Head and $7FFF - ExtendedBias + DoubleBias;
  if Head and $7FFF = $7FFF then
    Bits := QWord($7FF) shl 52 or (Mantissa shl 1 shr 12)
  else if Exponent >= $7FF then
    Bits := QWord($7FF) shl 52
  else if Exponent > 0 then
    Bits := QWord(Exponent - 1) shl 52 + Mantissa shr 11 + Mantissa shr 10 and 1
  else if Exponent > -52 then
    Bits := Mantissa shr (12 - Exponent)
  else
    Bits := 0;
  Bits := Bits or (QWord(Head shr 15) shl 63);
  Result := PDouble(@Bits)^;
end;

function TBinaryObjectReader.ReadSingle: Single;
begin
  PLongInt(@Result)^ := ReadInt32;
end;

function TBinaryObjectReader.ReadCurrency: Currency;
begin
  PInt64(@Result)^ := ReadInt64;
end;

function TBinaryObjectReader.ReadDate: TDateTime;
begin
  PInt64(@Result)^ := ReadInt64;
end;

function TBinaryObjectReader.ReadIdent(ValueType: TValueType): string;
begin
  case ValueType of
    vaIdent: Result := ReadStr;
    vaNil: Result := 'nil';
    vaFalse: Result := 'False';
    vaTrue: Result := 'True';
    vaNull: Result := 'Null';
  else
    InvalidValue;
  end;
end;

function TBinaryObjectReader.ReadInt8: ShortInt;
begin
  Read(Result, 1);
end;

function TBinaryObjectReader.ReadInt16: SmallInt;
begin
  Result := SmallInt(ReadWord);
end;

function TBinaryObjectReader.ReadInt32: LongInt;
begin
  Result := LongInt(ReadDWord);
end;

function TBinaryObjectReader.ReadInt64: Int64;
begin
  Result := Int64(ReadQWord);
end;

function TBinaryObjectReader.ReadSet(EnumType: Pointer): Integer;
var
  Name: string;
  Element: Integer;
  Known: Boolean;
begin
  Result := 0;
  Known := True;
  Name := ReadStr;
  while Name <> '' do
  begin
    Element := GetEnumValue(SetElements(EnumType), Name);
    if Element < 0 then
      Known := False
    else
      Result := Result or ElementBit(Element);
    Name := ReadStr;
  end;
  if not Known then
    InvalidValue;
end;

function TBinaryObjectReader.ReadStr: string;
begin
  Result := ReadBytes(ReadByte);
end;

function TBinaryObjectReader.ReadString(StringType: TValueType): string;
begin
  if StringType = vaString then
    Result := ReadStr
  else
    Result := ReadBytes(ReadInt32);
end;

function TBinaryObjectReader.ReadWideString: WideString;
begin
  Result := ReadUnicodeString;
end;

function TBinaryObjectReader.ReadUnicodeString: UnicodeString;
var
  Bytes: string;
  I: SizeInt;
begin
  Bytes := ReadBytes(2 * Int64(ReadInt32));
  SetLength(Result, Length(Bytes) div 2);
  for I := 1 to Length(Result) do
    Result[I] := UnicodeChar(Ord(Bytes[2 * I - 1]) or Ord(Bytes[2 * I]) shl 8);
end;

procedure TBinaryObjectReader.SkipProperty;
begin
  ReadStr;
  SkipValue;
end;

procedure TBinaryObjectReader.SkipSetBody;
begin
  repeat
  until ReadStr = '';
end;

procedure TBinaryObjectReader.SkipProperties;
begin
  while NextValue <> vaNull do
    SkipProperty;
  ReadValue;
end;

procedure TBinaryObjectReader.SkipComponent(SkipComponentInfos: Boolean);
var
  Flags: TFilerFlags;
  Position: Integer;
  Kind, Name: string;
begin
  if SkipComponentInfos then
    BeginComponent(Flags, Position, Kind, Name);
  SkipProperties;
  while NextValue <> vaNull do
    SkipComponent(True);
  ReadValue;
end;

procedure TBinaryObjectReader.SkipValue;
var
  Kind: TValueType;
begin
  Kind := ReadValue;
  case Kind of
    vaNull, vaFalse, vaTrue, vaNil: ;
    vaInt8: ReadInt8;
    vaInt16: ReadInt16;
    vaInt32, vaSingle: ReadInt32;
    vaInt64, vaQWord, vaCurrency, vaDate: ReadInt64;
    vaExtended: ReadFloat;
    vaString, vaIdent: ReadStr;
    vaBinary, vaLString, vaUTF8String: ReadBytes(ReadInt32);
    vaWString, vaUString: ReadUnicodeString;
    vaSet: SkipSetBody;
    vaList, vaCollection:
    begin
      while NextValue <> vaNull do
        if (Kind = vaCollection) and (NextValue = vaList) then
        begin
          ReadValue;
          SkipProperties;
        end
        else
          SkipValue;
      ReadValue;
    end;
  else
    InvalidValue;
  end;
end;

constructor TBinaryObjectWriter.Create(Stream: TStream; BufSize: Integer);
begin
  FStream := Stream;
end;

procedure TBinaryObjectWriter.Write(const Buffer; Count: LongInt);
begin
  FStream.WriteBuffer(Buffer, Count);
end;

procedure TBinaryObjectWriter.WriteValue(Value: TValueType);
begin
  FStream.WriteByte(Ord(Value));
end;

procedure TBinaryObjectWriter.WriteNumber(Kind: TValueType; Bits: QWord; Size: Integer);
begin
  WriteValue(Kind);
  Bits := NtoLE(Bits);
  Write(Bits, Size);
end;

procedure TBinaryObjectWriter.WriteStr(const Value: string);
var
  Short: ShortString;
begin
  Short := Value;
  Write(Short, Length(Short) + 1);
end;

procedure TBinaryObjectWriter.WriteSignature;
begin
  Write(FilerSignature, SizeOf(FilerSignature));
end;

procedure TBinaryObjectWriter.WriteHeader(const AClassName, AName: string; Flags: TFilerFlags;
  ChildPos: Integer);
var
  Flag: TFilerFlag;
  Bits: Byte;
begin
  Bits := FlagsMark;
  for Flag in Flags do
    Inc(Bits, 1 shl Ord(Flag));
  if Flags <> [] then
    Write(Bits, 1);
  if ffChildPos in Flags then
    WriteInteger(ChildPos);
  WriteStr(AClassName);
  WriteStr(AName);
end;

procedure TBinaryObjectWriter.BeginCollection;
begin
  WriteValue(vaCollection);
end;

procedure TBinaryObjectWriter.BeginComponent(Component: TComponent; Flags: TFilerFlags;
  ChildPos: Integer);
begin
  WriteHeader(Component.ClassName, Component.Name, Flags, ChildPos);
end;

procedure TBinaryObjectWriter.BeginList;
begin
  WriteValue(vaList);
end;

procedure TBinaryObjectWriter.EndList;
begin
  WriteValue(vaNull);
end;

procedure TBinaryObjectWriter.BeginProperty(const PropName: string);
begin
  WriteStr(PropName);
end;

procedure TBinaryObjectWriter.EndProperty;
begin
end;

procedure TBinaryObjectWriter.WriteBinary(const Buffer; Count: LongInt);
begin
  WriteNumber(vaBinary, Count, 4);
  Write(Buffer, Count);
end;

procedure TBinaryObjectWriter.WriteBoolean(Value: Boolean);
begin
  if Value then
    WriteValue(vaTrue)
  else
    WriteValue(vaFalse);
end;

procedure TBinaryObjectWriter.WriteWord(Value: Word);
begin
  FStream.WriteWord(NtoLE(Value));
end;

procedure TBinaryObjectWriter.WriteDWord(Value: LongWord);
begin
  FStream.WriteDWord(NtoLE(Value));
end;

procedure TBinaryObjectWriter.WriteQWord(Value: QWord);
begin
  FStream.WriteQWord(NtoLE(Value));
end;

procedure TBinaryObjectWriter.WriteFloat(const Value: Extended);
begin
  WriteValue(vaExtended);
  WriteExtended(Value);
end;

procedure TBinaryObjectWriter.WriteExtended(Value: Extended);
var
  Real: Double;
  Bits: QWord absolute Real;
  Mantissa: QWord;
  Exponent, Shift: Integer;
begin
  Real := Value;
  Exponent := Bits shr 52 and $7FF;
  Mantissa := Bits shl 11 and not TopBit;
  if Exponent > 0 then
    Mantissa := Mantissa or TopBit;
  if Exponent = $7FF then
    Exponent := $7FFF
  else if Mantissa <> 0 then
  begin
    Shift := 63 - BsrQWord(Mantissa);
    Mantissa := Mantissa shl Shift;
    Inc(Exponent, ExtendedBias - DoubleBias + Ord(Exponent = 0) - Shift);
  end;
  WriteQWord(Mantissa);
  WriteWord(Exponent or Bits shr 63 shl 15);
end;

procedure TBinaryObjectWriter.WriteSingle(const Value: Single);
begin
  WriteNumber(vaSingle, PDWord(@Value)^, 4);
end;

procedure TBinaryObjectWriter.WriteCurrency(const Value: Currency);
begin
  WriteNumber(vaCurrency, PQWord(@Value)^, 8);
end;

procedure TBinaryObjectWriter.WriteDate(const Value: TDateTime);
begin
  WriteNumber(vaDate, PQWord(@Value)^, 8);
end;

procedure TBinaryObjectWriter.WriteIdent(const Ident: string);
begin
  WriteValue(IdentKind(Ident));
  if IdentKind(Ident) = vaIdent then
    WriteStr(Ident);
end;

procedure TBinaryObjectWriter.WriteInteger(Value: Int64);
begin
  if Value = ShortInt(Value) then
    WriteNumber(vaInt8, Value, 1)
  else if Value = SmallInt(Value) then
    WriteNumber(vaInt16, Value, 2)
  else if Value = LongInt(Value) then
    WriteNumber(vaInt32, Value, 4)
  else
    WriteNumber(vaInt64, Value, 8);
end;

procedure TBinaryObjectWriter.WriteUInt64(Value: QWord);
begin
  if Value <= High(LongInt) then
    WriteInteger(Value)
  else
    WriteNumber(vaQWord, Value, 8);
end;

procedure TBinaryObjectWriter.WriteMethodName(const Name: string);
begin
  if Name = '' then
    WriteValue(vaNil)
  else
    WriteIdent(Name);
end;

procedure TBinaryObjectWriter.WriteSet(Value: LongInt; SetType: Pointer);
var
  Element: Integer;
begin
  WriteValue(vaSet);
  for Element := 0 to 31 do
    if Value and ElementBit(Element) <> 0 then
      WriteStr(GetEnumName(SetElements(SetType), Element));
  WriteStr('');
end;

procedure TBinaryObjectWriter.WriteString(const Value: string);
begin
  if Length(Value) <= 255 then
    WriteNumber(vaString, Length(Value), 1)
  else
    WriteNumber(vaLString, Length(Value), 4);
  WriteBytesOf(FStream, Value);
end;

procedure TBinaryObjectWriter.WriteUnits(Kind: TValueType; const Value: UnicodeString);
var
  Each: UnicodeChar;
begin
  WriteNumber(Kind, Length(Value), 4);
  for Each in Value do
    WriteWord(Word(Each));
end;

procedure TBinaryObjectWriter.WriteWideString(const Value: WideString);
begin
  WriteUnits(vaWString, Value);
end;

procedure TBinaryObjectWriter.WriteUnicodeString(const Value: UnicodeString);
begin
  WriteUnits(vaUString, Value);
end;

procedure TBinaryObjectWriter.WriteVariant(const VarValue: Variant);
begin
  case TVarData(VarValue).vType of
    varEmpty: WriteValue(vaNil);
    varNull: WriteValue(vaNull);
    varShortInt, varSmallInt, varInteger, varInt64, varByte, varWord,
      varLongWord: WriteInteger(VarValue);
    varQWord: WriteUInt64(VarValue);
    varBoolean: WriteBoolean(VarValue);
    varCurrency: WriteCurrency(VarValue);
    varSingle: WriteSingle(VarValue);
    varDouble: WriteFloat(VarValue);
    varDate: WriteDate(VarValue);
    varString: WriteString(VarValue);
    varOleStr, varUString: WriteWideString(VarValue);
  else
    raise EWriteError.CreateFmt(SUnsupportedPropertyVariantType, [TVarData(VarValue).vType]);
  end;
end;
