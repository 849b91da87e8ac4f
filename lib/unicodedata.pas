{ The properties of code points. }
unit UnicodeData;

{$mode objfpc}{$H+}{$R-}{$Q-}{$modeswitch advancedrecords}

interface

const
  MAX_LEGAL_UTF32 = $10FFFF;
  HIGH_SURROGATE_BEGIN = $D800;
  HIGH_SURROGATE_END = $DBFF;
  LOW_SURROGATE_BEGIN = $DC00;
  LOW_SURROGATE_END = $DFFF;
  UCS4_HALF_BASE = $10000;
  UGC_UppercaseLetter = 0;
  UGC_LowercaseLetter = 1;
  UGC_TitlecaseLetter = 2;
  UGC_ModifierLetter = 3;
  UGC_OtherLetter = 4;
  UGC_NonSpacingMark = 5;
  UGC_CombiningMark = 6;
  UGC_EnclosingMark = 7;
  UGC_DecimalNumber = 8;
  UGC_LetterNumber = 9;
  UGC_OtherNumber = 10;
  UGC_ConnectPunctuation = 11;
  UGC_DashPunctuation = 12;
  UGC_OpenPunctuation = 13;
  UGC_ClosePunctuation = 14;
  UGC_InitialPunctuation = 15;
  UGC_FinalPunctuation = 16;
  UGC_OtherPunctuation = 17;
  UGC_MathSymbol = 18;
  UGC_CurrencySymbol = 19;
  UGC_ModifierSymbol = 20;
  UGC_OtherSymbol = 21;
  UGC_SpaceSeparator = 22;
  UGC_LineSeparator = 23;
  UGC_ParagraphSeparator = 24;
  UGC_Control = 25;
  UGC_Format = 26;
  UGC_Surrogate = 27;
  UGC_PrivateUse = 28;
  UGC_Unassigned = 29;

type
  { It has no fields: the pointer that GetProps gives stands for the code point. }
  TUC_Prop = record
  private
    function Code: UCS4Char;
    function OtherCase(Upper: Boolean): UCS4Char;
  public
    function Category: Byte;
    function NumericValue: Double;
    { Zero if the case does not change. }
    function SimpleUpperCase: UCS4Char;
    function SimpleLowerCase: UCS4Char;
  end;
  PUC_Prop = ^TUC_Prop;

function GetProps(const ACodePoint: Cardinal): PUC_Prop;
function GetProps(const AHighS, ALowS: UnicodeChar): PUC_Prop;
function ToUCS4(const AHighS, ALowS: UnicodeChar): UCS4Char;
procedure FromUCS4(const AValue: UCS4Char; out AHighS, ALowS: UnicodeChar);
function UnicodeIsHighSurrogate(const AValue: UnicodeChar): Boolean;
function UnicodeIsLowSurrogate(const AValue: UnicodeChar): Boolean;
function UnicodeIsSurrogatePair(const AHighSurrogate, ALowSurrogate: UnicodeChar): Boolean;

implementation

uses
  PinionUnicode;

function TUC_Prop.Code: UCS4Char;
begin
  Result := PtrUInt(@Self) - 1;
end;

function TUC_Prop.OtherCase(Upper: Boolean): UCS4Char;
begin
  Result := CodeInCase(Code, Upper);
  if Result = Code then
    Result := 0;
end;

function TUC_Prop.Category: Byte;
begin
  Result := CategoryOf(Code);
end;

function TUC_Prop.NumericValue: Double;
begin
  Result := NumberOf(Code);
end;

function TUC_Prop.SimpleUpperCase: UCS4Char;
begin
  Result := OtherCase(True);
end;

function TUC_Prop.SimpleLowerCase: UCS4Char;
begin
  Result := OtherCase(False);
end;

function GetProps(const ACodePoint: Cardinal): PUC_Prop;
begin
  Result := PUC_Prop(PtrUInt(ACodePoint) + 1);
end;

function GetProps(const AHighS, ALowS: UnicodeChar): PUC_Prop;
begin
  Result := GetProps(ToUCS4(AHighS, ALowS));
end;

function ToUCS4(const AHighS, ALowS: UnicodeChar): UCS4Char;
begin
  Result := Joined(AHighS, ALowS);
end;

procedure FromUCS4(const AValue: UCS4Char; out AHighS, ALowS: UnicodeChar);
begin
  AHighS := UnicodeChar(HIGH_SURROGATE_BEGIN + (AValue - UCS4_HALF_BASE) shr 10);
  ALowS := UnicodeChar(LOW_SURROGATE_BEGIN + AValue and $3FF);
end;

function UnicodeIsHighSurrogate(const AValue: UnicodeChar): Boolean;
begin
  Result := Ord(AValue) and $FC00 = HIGH_SURROGATE_BEGIN;
end;

function UnicodeIsLowSurrogate(const AValue: UnicodeChar): Boolean;
begin
  Result := Ord(AValue) and $FC00 = LOW_SURROGATE_BEGIN;
end;

function UnicodeIsSurrogatePair(const AHighSurrogate, ALowSurrogate: UnicodeChar): Boolean;
begin
  Result := UnicodeIsHighSurrogate(AHighSurrogate) and UnicodeIsLowSurrogate(ALowSurrogate);
end;

end.
