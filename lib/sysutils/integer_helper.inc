{ The helper THelper of the integer type THelped. }

{$ifndef WithBodies}
type
  THelper = type helper for THelped
  public const
    MaxValue = High(THelped);
    MinValue = Low(THelped);
  public
    class function Size: Integer; static;
    class function TryParse(const S: string; out Value: THelped): Boolean; static;
    class function Parse(const S: string): THelped; static;
    class function ToString(const Value: THelped): string; overload; static;
    function ToString: string; overload;
    function ToBoolean: Boolean;
    function ToSingle: Single;
    function ToDouble: Double;
    function ToExtended: Extended;
    function ToBinString: string;
    function ToHexString(const MinDigits: Integer): string; overload;
    function ToHexString: string; overload;
    function SetBit(const Index: Byte): THelped;
    function ClearBit(const Index: Byte): THelped;
    function ToggleBit(const Index: Byte): THelped;
    function TestBit(const Index: Byte): Boolean;
  end;
{$else}
class function THelper.Size: Integer;
begin
  Result := SizeOf(THelped);
end;

class function THelper.TryParse(const S: string; out Value: THelped): Boolean;
var
  Code: SizeInt;
begin
  Val(S, Value, Code);
  Result := Code = 0;
end;

class function THelper.Parse(const S: string): THelped;
begin
  if not TryParse(S, Result) then
    ConvertError(SInvalidInteger, [S]);
end;

class function THelper.ToString(const Value: THelped): string;
begin
  Result := IntToStr(Value);
end;

function THelper.ToString: string;
begin
  Result := IntToStr(Self);
end;

function THelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function THelper.ToSingle: Single;
begin
  Result := Self;
end;

function THelper.ToDouble: Double;
begin
  Result := Self;
end;

function THelper.ToExtended: Extended;
begin
  Result := Self;
end;

function THelper.ToBinString: string;
begin
  Result := BinStr(QWord(Self), 8 * SizeOf(THelped));
end;

function THelper.ToHexString(const MinDigits: Integer): string;
begin
  Result := IntToHex(Self, MinDigits);
end;

function THelper.ToHexString: string;
begin
  Result := IntToHex(Self);
end;

function THelper.SetBit(const Index: Byte): THelped;
begin
  Self := THelped(QWord(Self) or QWord(1) shl Index);
  Result := Self;
end;

function THelper.ClearBit(const Index: Byte): THelped;
begin
  Self := THelped(QWord(Self) and not (QWord(1) shl Index));
  Result := Self;
end;

function THelper.ToggleBit(const Index: Byte): THelped;
begin
  Self := THelped(QWord(Self) xor QWord(1) shl Index);
  Result := Self;
end;

function THelper.TestBit(const Index: Byte): Boolean;
begin
  Result := Odd(QWord(Self) shr Index);
end;
{$endif}
