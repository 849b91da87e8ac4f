{ The helper THelper of the real type THelped, which has the layout of THelpedBits with
  FractionBits bits of fraction. }

{$ifndef WithBodies}
type
  THelper = type helper for THelped
  private
    function GetByte(Index: Cardinal): Byte;
    procedure SetByte(Index: Cardinal; Value: Byte);
    function GetWord(Index: Cardinal): Word;
    procedure SetWord(Index: Cardinal; Value: Word);
    class function MaxExp: Integer; static; inline;
    function GetSign: Boolean;
    function GetExp: QWord;
    function GetFrac: QWord;
    procedure SetSign(Value: Boolean);
    procedure SetExp(Value: QWord);
    procedure SetFrac(Value: QWord);
    procedure Compose(Negative: Boolean; AExp, AFrac: QWord);
  public const
    Epsilon: THelped = LeastHelped;
    MaxValue: THelped = GreatestHelped;
    MinValue: THelped = -GreatestHelped;
    PositiveInfinity: THelped = 1.0 / 0.0;
    NegativeInfinity: THelped = -1.0 / 0.0;
    NaN: THelped = 0.0 / 0.0;
  public
    procedure BuildUp(const Negative: Boolean; const AMantissa: QWord; const AExponent: Integer);
    function Exponent: Integer;
    function Mantissa: QWord;
    function Fraction: Extended;
    function SpecialType: TFloatSpecial;
    function IsNan: Boolean; overload;
    function IsInfinity: Boolean; overload;
    function IsNegativeInfinity: Boolean; overload;
    function IsPositiveInfinity: Boolean; overload;
    class function IsNan(const Value: THelped): Boolean; overload; static;
    class function IsInfinity(const Value: THelped): Boolean; overload; static;
    class function IsNegativeInfinity(const Value: THelped): Boolean; overload; static;
    class function IsPositiveInfinity(const Value: THelped): Boolean; overload; static;
    class function Size: Integer; static;
    class function Parse(const S: string): THelped; overload; static;
    class function Parse(const S: string; const Settings: TFormatSettings): THelped; overload;
      static;
    class function TryParse(const S: string; out Value: THelped): Boolean; overload; static;
    class function TryParse(const S: string; out Value: THelped;
      const Settings: TFormatSettings): Boolean; overload; static;
    class function ToString(const Value: THelped): string; overload; static;
    function ToString: string; overload;
    class function ToString(const Value: THelped; const Settings: TFormatSettings): string;
      overload; static;
    function ToString(const Settings: TFormatSettings): string; overload;
    class function ToString(const Value: THelped; const Form: TFloatFormat;
      const Precision, Digits: Integer): string; overload; static;
    function ToString(const Form: TFloatFormat; const Precision, Digits: Integer): string; overload;
    class function ToString(const Value: THelped; const Form: TFloatFormat;
      const Precision, Digits: Integer; const Settings: TFormatSettings): string; overload; static;
    function ToString(const Form: TFloatFormat; const Precision, Digits: Integer;
      const Settings: TFormatSettings): string; overload;
    property Bytes[Index: Cardinal]: Byte read GetByte write SetByte;
    property Words[Index: Cardinal]: Word read GetWord write SetWord;
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
    property Frac: QWord read GetFrac write SetFrac;
  end;
{$else}
function THelper.GetByte(Index: Cardinal): Byte;
begin
  Result := PByte(@Self)[Index];
end;

procedure THelper.SetByte(Index: Cardinal; Value: Byte);
begin
  PByte(@Self)[Index] := Value;
end;

function THelper.GetWord(Index: Cardinal): Word;
begin
  Result := PWord(@Self)[Index];
end;

procedure THelper.SetWord(Index: Cardinal; Value: Word);
begin
  PWord(@Self)[Index] := Value;
end;

class function THelper.MaxExp: Integer;
begin
  Result := 1 shl (8 * SizeOf(THelped) - 1 - FractionBits) - 1;
end;

function THelper.GetSign: Boolean;
begin
  Result := Odd(THelpedBits(Self) shr (8 * SizeOf(THelped) - 1));
end;

function THelper.GetExp: QWord;
begin
  Result := THelpedBits(Self) shr FractionBits and MaxExp;
end;

function THelper.GetFrac: QWord;
begin
  Result := THelpedBits(Self) and (QWord(1) shl FractionBits - 1);
end;

procedure THelper.SetSign(Value: Boolean);
begin
  Compose(Value, Exp, Frac);
end;

procedure THelper.SetExp(Value: QWord);
begin
  Compose(Sign, Value, Frac);
end;

procedure THelper.SetFrac(Value: QWord);
begin
  Compose(Sign, Exp, Value);
end;

procedure THelper.Compose(Negative: Boolean; AExp, AFrac: QWord);
begin
  THelpedBits(Self) := QWord(Negative) shl (8 * SizeOf(THelped) - 1) or (AExp
    and MaxExp) shl FractionBits or AFrac and (QWord(1) shl FractionBits - 1);
end;

procedure THelper.BuildUp(const Negative: Boolean; const AMantissa: QWord;
  const AExponent: Integer);
begin
  Compose(Negative, AExponent + MaxExp shr 1, AMantissa);
end;

function THelper.Exponent: Integer;
begin
  if (Exp = 0) or (Exp = MaxExp) then
    Exit((1 - MaxExp shr 1) * Ord((Exp = 0) and (Frac <> 0)));
  Result := Integer(Exp) - MaxExp shr 1;
end;

function THelper.Mantissa: QWord;
begin
  Result := Frac or QWord((Exp <> 0) and (Exp <> MaxExp)) shl FractionBits;
end;

function THelper.Fraction: Extended;
begin
  Result := System.Frac(Self);
end;

function THelper.SpecialType: TFloatSpecial;
begin
  if IsNan then
    Exit(fsNaN);
  if Exp = MaxExp then
    Result := fsInf
  else if Exp <> 0 then
    Result := fsPositive
  else if Frac <> 0 then
    Result := fsDenormal
  else
    Result := fsZero;
  Inc(Result, Ord(Sign));
end;

function THelper.IsNan: Boolean;
begin
  { On s390x this is a test of the number's class, which unlike a comparison never signals. }
  Result := {$ifdef CPUS390X}Self <> Self{$else}(Exp = MaxExp) and (Frac <> 0){$endif};
end;

function THelper.IsInfinity: Boolean;
begin
  Result := {$ifdef CPUS390X}Abs(Self) = THelped(1.0 / 0.0){$else}(Exp = MaxExp) and (Frac = 0){$endif};
end;

function THelper.IsNegativeInfinity: Boolean;
begin
  Result := IsInfinity and Sign;
end;

function THelper.IsPositiveInfinity: Boolean;
begin
  Result := IsInfinity and not Sign;
end;

class function THelper.IsNan(const Value: THelped): Boolean;
begin
  Result := Value.IsNan;
end;

class function THelper.IsInfinity(const Value: THelped): Boolean;
begin
  Result := Value.IsInfinity;
end;

class function THelper.IsNegativeInfinity(const Value: THelped): Boolean;
begin
  Result := Value.IsNegativeInfinity;
end;

class function THelper.IsPositiveInfinity(const Value: THelped): Boolean;
begin
  Result := Value.IsPositiveInfinity;
end;

class function THelper.Size: Integer;
begin
  Result := SizeOf(THelped);
end;

class function THelper.Parse(const S: string): THelped;
begin
  Result := StrToFloat(S);
end;

class function THelper.Parse(const S: string; const Settings: TFormatSettings): THelped;
begin
  Result := StrToFloat(S, Settings);
end;

class function THelper.TryParse(const S: string; out Value: THelped): Boolean;
begin
  Result := TryStrToFloat(S, Value);
end;

class function THelper.TryParse(const S: string; out Value: THelped;
  const Settings: TFormatSettings): Boolean;
begin
  Result := TryStrToFloat(S, Value, Settings);
end;

class function THelper.ToString(const Value: THelped): string;
begin
  Result := FloatToStr(Value);
end;

function THelper.ToString: string;
begin
  Result := FloatToStr(Self);
end;

class function THelper.ToString(const Value: THelped; const Settings: TFormatSettings): string;
begin
  Result := FloatToStr(Value, Settings);
end;

function THelper.ToString(const Settings: TFormatSettings): string;
begin
  Result := FloatToStr(Self, Settings);
end;

class function THelper.ToString(const Value: THelped; const Form: TFloatFormat;
  const Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Value, Form, Precision, Digits);
end;

function THelper.ToString(const Form: TFloatFormat; const Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Self, Form, Precision, Digits);
end;

class function THelper.ToString(const Value: THelped; const Form: TFloatFormat;
  const Precision, Digits: Integer; const Settings: TFormatSettings): string;
begin
  Result := FloatToStrF(Value, Form, Precision, Digits, Settings);
end;

function THelper.ToString(const Form: TFloatFormat; const Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  Result := FloatToStrF(Self, Form, Precision, Digits, Settings);
end;
{$endif}
