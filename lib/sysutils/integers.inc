{ Integers and Booleans to text and back. }

procedure SetDecimal(var S: string; Magnitude: QWord; Negative: Boolean);
var
  Buffer: array[0..23] of Char;
  First, Stop: PChar;
begin
  Stop := @Buffer[High(Buffer)];
  First := KernelFormatUnsigned(Magnitude, Stop);
  First[-1] := '-';
  Dec(First, Ord(Negative));
  SetString(S, First, Stop - First);
end;

function IntToStr(Value: LongInt): string;
begin
  SetDecimal(Result, Abs(Int64(Value)), Value < 0);
end;

function IntToStr(Value: Int64): string;
begin
  SetDecimal(Result, QWord(Abs(Value)), Value < 0);
end;

function IntToStr(Value: QWord): string;
begin
  SetDecimal(Result, Value, False);
end;

function UIntToStr(Value: QWord): string;
begin
  Result := IntToStr(Value);
end;

function UIntToStr(Value: Cardinal): string;
begin
  Result := IntToStr(QWord(Value));
end;

function IntToHex(Value: QWord; Digits: Integer): string;
var
  Output: TOutput;
begin
  Output.Start;
  Output.AddHex(Value, Digits);
  Output.Finish(Result);
end;

function IntToHex(Value: Int64; Digits: Integer): string;
begin
  Result := IntToHex(QWord(Value), Digits);
end;

function IntToHex(Value: LongInt; Digits: Integer): string;
begin
  Result := IntToHex(QWord(DWord(Value)), Digits);
end;

function IntToHex(Value: Int8): string;
begin
  Result := IntToHex(LongInt(Value), 2);
end;

function IntToHex(Value: UInt8): string;
begin
  Result := HexStr(QWord(Value), 2);
end;

function IntToHex(Value: Int16): string;
begin
  Result := IntToHex(LongInt(Value), 4);
end;

function IntToHex(Value: UInt16): string;
begin
  Result := HexStr(QWord(Value), 4);
end;

function IntToHex(Value: Int32): string;
begin
  Result := HexStr(QWord(Value), 8);
end;

function IntToHex(Value: UInt32): string;
begin
  Result := HexStr(QWord(Value), 8);
end;

function IntToHex(Value: Int64): string;
begin
  Result := HexStr(QWord(Value), 16);
end;

function IntToHex(Value: UInt64): string;
begin
  Result := HexStr(QWord(Value), 16);
end;

function TryStrToInt(const S: string; out Value: LongInt): Boolean;
var
  Code: SizeInt;
begin
  Val(S, Value, Code);
  Result := Code = 0;
end;

function StrToInt(const S: string): LongInt;
begin
  if not TryStrToInt(S, Result) then
    ConvertError(SInvalidInteger, [S]);
end;

function StrToIntDef(const S: string; Default: LongInt): LongInt;
begin
  if not TryStrToInt(S, Result) then
    Result := Default;
end;

function TryStrToInt64(const S: string; out Value: Int64): Boolean;
var
  Code: SizeInt;
begin
  Val(S, Value, Code);
  Result := Code = 0;
end;

function StrToInt64(const S: string): Int64;
begin
  if not TryStrToInt64(S, Result) then
    ConvertError(SInvalidInteger, [S]);
end;

function StrToInt64Def(const S: string; Default: Int64): Int64;
begin
  if not TryStrToInt64(S, Result) then
    Result := Default;
end;

function TryStrToQWord(const S: string; out Value: QWord): Boolean;
var
  Code: SizeInt;
begin
  Val(S, Value, Code);
  Result := Code = 0;
end;

function StrToQWord(const S: string): QWord;
begin
  if not TryStrToQWord(S, Result) then
    ConvertError(SInvalidInteger, [S]);
end;

function StrToQWordDef(const S: string; Default: QWord): QWord;
begin
  if not TryStrToQWord(S, Result) then
    Result := Default;
end;

function TryStrToDWord(const S: string; out Value: DWord): Boolean;
var
  Code: SizeInt;
begin
  Val(S, Value, Code);
  Result := Code = 0;
end;

function StrToDWord(const S: string): DWord;
begin
  if not TryStrToDWord(S, Result) then
    ConvertError(SInvalidInteger, [S]);
end;

function StrToDWordDef(const S: string; Default: DWord): DWord;
begin
  if not TryStrToDWord(S, Result) then
    Result := Default;
end;

function TryStrToUInt(const S: string; out Value: DWord): Boolean;
begin
  Result := TryStrToDWord(S, Value);
end;

function StrToUInt(const S: string): DWord;
begin
  Result := StrToDWord(S);
end;

function StrToUIntDef(const S: string; Default: DWord): DWord;
begin
  Result := StrToDWordDef(S, Default);
end;

function TryStrToUInt64(const S: string; out Value: QWord): Boolean;
begin
  Result := TryStrToQWord(S, Value);
end;

function StrToUInt64(const S: string): QWord;
begin
  Result := StrToQWord(S);
end;

function StrToUInt64Def(const S: string; Default: QWord): QWord;
begin
  Result := StrToQWordDef(S, Default);
end;

{ The last digit may be a sign instead: B or D for minus, and any other letter for plus. }
function BCDToInt(Value: Integer): Integer;
var
  Shift, Digit: Integer;
begin
  Result := 0;
  for Shift := 7 downto 0 do
  begin
    Digit := Value shr (4 * Shift) and 15;
    if Digit <= 9 then
      Result := Result * 10 + Digit
    else if Shift > 0 then
      ConvertError(SInvalidBCD, [Value])
    else if Digit in [$B, $D] then
      Result := -Result;
  end;
end;

procedure SupplyBoolStrs;
begin
  if TrueBoolStrs = nil then
    TrueBoolStrs := TStringArray.Create('True');
  if FalseBoolStrs = nil then
    FalseBoolStrs := TStringArray.Create('False');
end;

function BoolToStr(B: Boolean; const TrueS, FalseS: string): string;
begin
  if B then
    Exit(TrueS);
  Result := FalseS;
end;

function BoolToStr(B: Boolean; UseBoolStrs: Boolean): string;
begin
  if not UseBoolStrs then
    Exit(BoolToStr(B, '-1', '0'));
  SupplyBoolStrs;
  Result := BoolToStr(B, TrueBoolStrs[0], FalseBoolStrs[0]);
end;

function IsAmong(const S: string; const Choices: array of string): Boolean;
var
  I: SizeInt;
begin
  for I := 0 to High(Choices) do
    if SameText(S, Choices[I]) then
      Exit(True);
  Result := False;
end;

function TryStrToBool(const S: string; out Value: Boolean;
  const Settings: TFormatSettings): Boolean;
var
  Number: Double;
  Code: SizeInt;
begin
  Val(S, Number, Code);
  Result := (Code = 0) or TryStrToFloat(S, Number, Settings);
  if Result then
    Value := Number <> 0
  else
  begin
    SupplyBoolStrs;
    Value := IsAmong(S, TrueBoolStrs);
    Result := Value or IsAmong(S, FalseBoolStrs);
  end;
end;

function TryStrToBool(const S: string; out Value: Boolean): Boolean;
begin
  Result := TryStrToBool(S, Value, FormatSettings);
end;

function StrToBool(const S: string; const Settings: TFormatSettings): Boolean;
begin
  if not TryStrToBool(S, Result, Settings) then
    ConvertError(SInvalidBoolean, [S]);
end;

function StrToBool(const S: string): Boolean;
begin
  Result := StrToBool(S, FormatSettings);
end;

function StrToBoolDef(const S: string; Default: Boolean; const Settings: TFormatSettings): Boolean;
begin
  if not TryStrToBool(S, Result, Settings) then
    Result := Default;
end;

function StrToBoolDef(const S: string; Default: Boolean): Boolean;
begin
  Result := StrToBoolDef(S, Default, FormatSettings);
end;
