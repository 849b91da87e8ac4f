{ A variant as a value of each type. }

{ What Null or a custom variant becomes as the wanted type. Anything else cannot be converted. }
function Substitute(const V: Variant; Wanted: TVarType): Variant;
var
  Custom: TCustomVariantType;
begin
  Result := Unassigned;
  if FindCustomVariantType(VarTypeDeRef(V), Custom) then
    Custom.CastTo(TVarData(Result), Direct(V), Wanted)
  else if not VarIsNull(V) or NullStrictConvert then
    VarCastError(VarTypeDeRef(V), Wanted);
end;

procedure RefuseText;
begin
  raise EVariantError.Create('Invalid variant type cast');
end;

function TextOf(const V: Variant): AnsiString;
var
  Data: TVarData;
begin
  Data := Direct(V);
  case Data.VType of
    varEmpty: Result := '';
    varString: Result := AnsiString(Data.VString);
    varOleStr, varUString: Result := UnicodeString(Data.VPointer);
    varSmallInt, varInteger, varShortInt..varInt64: Str(Int64(V), Result);
    varQWord: Str(Data.VQWord, Result);
    varSingle: Result := FloatToStr(Data.VSingle);
    varDouble: Result := FloatToStr(Data.VDouble);
    varCurrency: Result := CurrToStr(Data.VCurrency);
    varBoolean: Result := BoolToStr(Data.VBoolean, True);
    varDate:
      if Trunc(Data.VDate) = 0 then
        Result := TimeToStr(Data.VDate)
      else
        Result := DateTimeToStr(Data.VDate);
  else
    if (Data.VType = varNull) and not NullStrictConvert then
      Result := NullAsStringValue
    else
      Result := TextOf(Substitute(V, varString));
  end;
end;

procedure ToAnsi(var S: AnsiString; const V: Variant);
begin
  S := TextOf(V);
end;

procedure ToWide(var S: WideString; const V: Variant);
begin
  if VarIsType(V, [varOleStr, varUString]) then
    S := WideString(Direct(V).VPointer)
  else
    S := TextOf(V);
end;

{ Reads a number in the current format settings, or with a point. }
function TryNumber(const S: string; out Value: Double): Boolean;
var
  Whole: Int64;
  Code: Integer;
begin
  if TryStrToFloat(S, Value) then
    Exit(True);
  Val(S, Value, Code);
  if Code <> 0 then
  begin
    Val(S, Whole, Code);
    Value := Whole;
  end;
  Result := Code = 0;
end;

function ToReal(const V: Variant): Extended;
var
  Data: TVarData;
  Parsed: Double;
begin
  Data := Direct(V);
  case Data.VType of
    varEmpty, varSmallInt, varInteger, varBoolean, varShortInt..varInt64: Result := Int64(V);
    varQWord: Result := Data.VQWord;
    varSingle: Result := Data.VSingle;
    varDouble, varDate: Result := Data.VDouble;
    varCurrency: Result := Data.VCurrency;
    varString, varOleStr, varUString:
      if TryNumber(TextOf(V), Parsed) then
        Result := Parsed
      else
        RefuseText;
  else
    Result := ToReal(Substitute(V, varDouble));
  end;
end;

function ToInt64(const V: Variant): Int64;
var
  Data: TVarData;
begin
  Data := Direct(V);
  case Data.VType of
    varEmpty: Result := 0;
    varShortInt: Result := Data.VShortInt;
    varByte: Result := Data.VByte;
    varSmallInt: Result := Data.VSmallInt;
    varWord: Result := Data.VWord;
    varInteger, varError: Result := Data.VInteger;
    varLongWord: Result := Data.VLongWord;
    varInt64, varQWord: Result := Data.VInt64;
    varBoolean: Result := -Ord(Data.VSmallInt <> 0);
    varSingle, varDouble, varCurrency, varDate: Result := Round(ToReal(V));
    varString, varOleStr, varUString:
      if not TryStrToInt64(TextOf(V), Result) then
        RefuseText;
  else
    Result := ToInt64(Substitute(V, varInt64));
  end;
end;

function ToQWord(const V: Variant): QWord;
begin
  if not VarIsStr(V) or not TryStrToQWord(TextOf(V), Result) then
    Result := QWord(ToInt64(V));
end;

function ToBoolean(const V: Variant): Boolean;
begin
  if VarIsStr(V) then
  begin
    if not TryStrToBool(TextOf(V), Result) then
      RefuseText;
  end
  else if VarIsNull(V) or VarIsCustom(V) then
    Result := ToBoolean(Substitute(V, varBoolean))
  else
    Result := ToReal(V) <> 0;
end;

function ToCurrency(const V: Variant): Currency;
const
  Limit = 922337203685477.5;
begin
  if VarIsType(V, varCurrency) then
    Exit(Direct(V).VCurrency);
  if Abs(ToReal(V)) > Limit then
    VarOverflowError;
  if VarIsOrdinal(V) then
    Result := ToInt64(V)
  else
    Result := ToReal(V);
end;

function VarToDateTime(const V: Variant): TDateTime;
begin
  if not VarIsStr(V) or not TryStrToDateTime(TextOf(V), Result) then
    Result := ToReal(V);
  if (Result < MinDateTime) or (Result > MaxDateTime) then
    VarOverflowError;
end;

function VarFromDateTime(const DateTime: TDateTime): Variant;
begin
  Result := DateTime;
end;

procedure ToInterface(var Intf: IInterface; const V: Variant);
begin
  if VarIsType(V, [varUnknown, varDispatch]) then
    Intf := IInterface(Direct(V).VUnknown)
  else if VarIsEmpty(V) then
    Intf := nil
  else
    ToInterface(Intf, Substitute(V, varUnknown));
end;

function VarAsType(const V: Variant; AVarType: TVarType): Variant;
var
  Custom: TCustomVariantType;
  Intf: IInterface;
begin
  Result := Unassigned;
  if (AVarType = varVariant) or (AVarType = VarTypeDeRef(V)) then
  begin
    VarCopyNoInd(Result, V);
    Exit;
  end;
  case AVarType of
    varEmpty, varNull: ;
    varShortInt: Result := ShortInt(ToInt64(V));
    varByte: Result := Byte(ToInt64(V));
    varSmallInt: Result := SmallInt(ToInt64(V));
    varWord: Result := Word(ToInt64(V));
    varInteger, varError: Result := LongInt(ToInt64(V));
    varLongWord: Result := LongWord(ToInt64(V));
    varInt64: Result := ToInt64(V);
    varQWord: Result := ToQWord(V);
    varSingle: TVarData(Result).VSingle := ToReal(V);
    varDouble: Result := ToReal(V);
    varCurrency: Result := ToCurrency(V);
    varDate: Result := VarToDateTime(V);
    varBoolean: Result := ToBoolean(V);
    varString: Result := TextOf(V);
    varOleStr, varUString: Result := WideString(V);
    varUnknown, varDispatch:
      begin
        ToInterface(Intf, V);
        Result := Intf;
      end;
  else
    if not FindCustomVariantType(AVarType, Custom) then
      VarCastError(VarTypeDeRef(V), AVarType);
    Custom.Cast(TVarData(Result), Direct(V));
  end;
  TVarData(Result).VType := AVarType;
end;

procedure CastInto(var Dest: Variant; const Source: Variant; AVarType: LongInt);
begin
  Dest := VarAsType(Source, AVarType);
end;

function VarToStrDef(const V: Variant; const Default: string): string;
begin
  if VarIsNull(V) then
    Result := Default
  else
    Result := TextOf(V);
end;

function VarToStr(const V: Variant): string;
begin
  Result := VarToStrDef(V, '');
end;

function VarToWideStrDef(const V: Variant; const Default: WideString): WideString;
begin
  if VarIsNull(V) then
    Result := Default
  else
    ToWide(Result, V);
end;

function VarToWideStr(const V: Variant): WideString;
begin
  Result := VarToWideStrDef(V, '');
end;

function VarToUnicodeStrDef(const V: Variant; const Default: UnicodeString): UnicodeString;
begin
  Result := VarToWideStrDef(V, Default);
end;

function VarToUnicodeStr(const V: Variant): UnicodeString;
begin
  Result := VarToWideStr(V);
end;
