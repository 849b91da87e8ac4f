{ Decimal numbers of up to 64 digits, as databases store them. }
unit FmtBCD;

{$mode objfpc}{$H+}{$R-}{$Q-}{$macro on}

interface

uses
  SysUtils, Variants;

const
  MaxStringDigits = 100;
  _NoDecimal = -255;
  _DefaultDecimals = 10;
  MaxFmtBCDFractionSize = 64;
  MaxFmtBCDDigits = 32;
  DefaultFmtBCDScale = 6;
  MaxBCDPrecision = 18;
  MaxBCDScale = 4;

type
  FmtBCDStringType = ShortString;

  PBCD = ^TBCD;
  TBCD = packed record
    { How many digits there are. }
    Precision: 0..MaxFmtBCDFractionSize;
    { The sign in the top bit, and the number of decimals in the low six. }
    SignSpecialPlaces: Byte;
    { Two digits a byte, the most significant first. }
    Fraction: packed array[0..MaxFmtBCDDigits - 1] of Byte;
  end;

  eBCDException = class(Exception);
  eBCDOverflowException = class(eBCDException);
  eBCDNotImplementedException = class(eBCDException);

function BCDPrecision(const BCD: TBCD): Word;
function BCDScale(const BCD: TBCD): Word;
function IsBCDNegative(const BCD: TBCD): Boolean;
procedure BCDNegate(var BCD: TBCD);
function BCDCompare(const A, B: TBCD): Integer;
function NormalizeBCD(const Source: TBCD; var Dest: TBCD; const Precision,
  Places: Integer): Boolean;
function TryStrToBCD(const S: FmtBCDStringType; var BCD: TBCD;
  const Settings: TFormatSettings): Boolean;
function TryStrToBCD(const S: FmtBCDStringType; var BCD: TBCD): Boolean;
function StrToBCD(const S: FmtBCDStringType; const Settings: TFormatSettings): TBCD;
function StrToBCD(const S: FmtBCDStringType): TBCD;
function IntegerToBCD(const Value: Int64): TBCD;
function DoubleToBCD(const Value: Extended): TBCD;
procedure DoubleToBCD(const Value: Extended; var BCD: TBCD);
function CurrToBCD(const Value: Currency): TBCD;
function CurrToBCD(const Value: Currency; var BCD: TBCD; Precision: Integer = 32;
  Decimals: Integer = 4): Boolean;
function BCDToStr(const BCD: TBCD; const Settings: TFormatSettings): FmtBCDStringType;
function BCDToStr(const BCD: TBCD): FmtBCDStringType;
function BCDToDouble(const BCD: TBCD): Extended;
function BCDToInteger(const BCD: TBCD; Truncate: Boolean = False): Int64;
function BCDToCurr(const BCD: TBCD; var Value: Currency): Boolean;
function BCDToStrF(const BCD: TBCD; Format: TFloatFormat; const Precision,
  Decimals: Integer): FmtBCDStringType;
function FormatBCD(const Picture: ShortString; BCD: TBCD): FmtBCDStringType;
function __get_null: TBCD;
function __get_zero: TBCD;
function __get_one: TBCD;
operator = (const A, B: TBCD): Boolean;
operator < (const A, B: TBCD): Boolean;
operator > (const A, B: TBCD): Boolean;
operator <= (const A, B: TBCD): Boolean;
operator >= (const A, B: TBCD): Boolean;
operator - (const BCD: TBCD): TBCD;

function VarFmtBCD: TVarType;
function VarIsFmtBCD(const V: Variant): Boolean;
function VarToBCD(const V: Variant): TBCD;
procedure VarFmtBCDCreate(var Dest: Variant; const BCD: TBCD);
function VarFmtBCDCreate(const BCD: TBCD): Variant;
function VarFmtBCDCreate: Variant;
{ As under fpc, these two keep every digit whatever Precision and Scale are. }
function VarFmtBCDCreate(const S: FmtBCDStringType; Precision, Scale: Word): Variant;
function VarFmtBCDCreate(const Value: Extended; Precision: Word = 18; Scale: Word = 4): Variant;

property NullBCD: TBCD read __get_null;
property ZeroBCD: TBCD read __get_zero;
property OneBCD: TBCD read __get_one;

{$I fmtbcd/operators.inc}

implementation

uses
  Math;

{$define WithBodies}
{$I fmtbcd/digits.inc}
{$I fmtbcd/conversions.inc}
{$I fmtbcd/operators.inc}
{$I fmtbcd/variant.inc}

initialization
  BCDVariants := TBCDVariantType.Create;
finalization
  BCDVariants.Free;
end.
