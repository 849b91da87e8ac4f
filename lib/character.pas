{ The classes and cases of Unicode's characters. }
unit Character;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}{$scopedenums on}{$packenum 1}

interface

type
  TUnicodeCategory = (ucUppercaseLetter, ucLowercaseLetter, ucTitlecaseLetter, ucModifierLetter,
    ucOtherLetter, ucNonSpacingMark, ucCombiningMark, ucEnclosingMark, ucDecimalNumber,
    ucLetterNumber, ucOtherNumber, ucConnectPunctuation, ucDashPunctuation, ucOpenPunctuation,
    ucClosePunctuation, ucInitialPunctuation, ucFinalPunctuation, ucOtherPunctuation, ucMathSymbol,
    ucCurrencySymbol, ucModifierSymbol, ucOtherSymbol, ucSpaceSeparator, ucLineSeparator,
    ucParagraphSeparator, ucControl, ucFormat, ucSurrogate, ucPrivateUse, ucUnassigned);
  TUnicodeCategorySet = set of TUnicodeCategory;
  TCharacterOption = (coIgnoreInvalidSequence);
  TCharacterOptions = set of TCharacterOption;

  TCharacter = class sealed
    class function GetUnicodeCategory(C: UnicodeChar): TUnicodeCategory; overload; static;
    class function GetUnicodeCategory(const S: UnicodeString; Index: Integer): TUnicodeCategory;
      overload; static;
    class function GetNumericValue(C: UnicodeChar): Double; overload; static;
    class function GetNumericValue(const S: UnicodeString; Index: Integer): Double; overload;
      static;
    class function IsWhiteSpace(C: UnicodeChar): Boolean; overload; static;
    class function IsWhiteSpace(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsControl(C: UnicodeChar): Boolean; overload; static;
    class function IsControl(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsDigit(C: UnicodeChar): Boolean; overload; static;
    class function IsDigit(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsLetter(C: UnicodeChar): Boolean; overload; static;
    class function IsLetter(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsLower(C: UnicodeChar): Boolean; overload; static;
    class function IsLower(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsUpper(C: UnicodeChar): Boolean; overload; static;
    class function IsUpper(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsNumber(C: UnicodeChar): Boolean; overload; static;
    class function IsNumber(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsPunctuation(C: UnicodeChar): Boolean; overload; static;
    class function IsPunctuation(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsSeparator(C: UnicodeChar): Boolean; overload; static;
    class function IsSeparator(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsSymbol(C: UnicodeChar): Boolean; overload; static;
    class function IsSymbol(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsLetterOrDigit(C: UnicodeChar): Boolean; overload; static;
    class function IsLetterOrDigit(const S: UnicodeString; Index: Integer): Boolean; overload;
      static;
    class function IsSurrogate(C: UnicodeChar): Boolean; overload; static;
    class function IsSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload; static;
    class function IsHighSurrogate(C: UnicodeChar): Boolean; overload; static;
    class function IsHighSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload;
      static;
    class function IsLowSurrogate(C: UnicodeChar): Boolean; overload; static;
    class function IsLowSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload;
      static;
    class function IsSurrogatePair(const High, Low: UnicodeChar): Boolean; overload; static;
    class function IsSurrogatePair(const S: UnicodeString; Index: Integer): Boolean; overload;
      static;
    class function ConvertFromUtf32(Code: UCS4Char): UnicodeString; static;
    class function ConvertToUtf32(const High, Low: UnicodeChar): UCS4Char; overload; static;
    class function ConvertToUtf32(const S: UnicodeString; Index: Integer): UCS4Char; overload;
      static;
    class function ConvertToUtf32(const S: UnicodeString; Index: Integer;
      out Len: Integer): UCS4Char; overload; static;
    class function ToLower(C: UnicodeChar): UnicodeChar; overload; static;
    class function ToLower(const S: UnicodeString;
      const Options: TCharacterOptions = []): UnicodeString; overload; static;
    class function ToUpper(C: UnicodeChar): UnicodeChar; overload; static;
    class function ToUpper(const S: UnicodeString;
      const Options: TCharacterOptions = []): UnicodeString; overload; static;
  end;

function GetUnicodeCategory(C: UnicodeChar): TUnicodeCategory; overload;
function GetUnicodeCategory(const S: UnicodeString; Index: Integer): TUnicodeCategory; overload;
function GetNumericValue(C: UnicodeChar): Double; overload;
function GetNumericValue(const S: UnicodeString; Index: Integer): Double; overload;
function IsWhiteSpace(C: UnicodeChar): Boolean; overload;
function IsWhiteSpace(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsControl(C: UnicodeChar): Boolean; overload;
function IsControl(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsDigit(C: UnicodeChar): Boolean; overload;
function IsDigit(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsLetter(C: UnicodeChar): Boolean; overload;
function IsLetter(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsLower(C: UnicodeChar): Boolean; overload;
function IsLower(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsUpper(C: UnicodeChar): Boolean; overload;
function IsUpper(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsNumber(C: UnicodeChar): Boolean; overload;
function IsNumber(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsPunctuation(C: UnicodeChar): Boolean; overload;
function IsPunctuation(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsSeparator(C: UnicodeChar): Boolean; overload;
function IsSeparator(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsSymbol(C: UnicodeChar): Boolean; overload;
function IsSymbol(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsLetterOrDigit(C: UnicodeChar): Boolean; overload;
function IsLetterOrDigit(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsSurrogate(C: UnicodeChar): Boolean; overload;
function IsSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsHighSurrogate(C: UnicodeChar): Boolean; overload;
function IsHighSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsLowSurrogate(C: UnicodeChar): Boolean; overload;
function IsLowSurrogate(const S: UnicodeString; Index: Integer): Boolean; overload;
function IsSurrogatePair(const High, Low: UnicodeChar): Boolean; overload;
function IsSurrogatePair(const S: UnicodeString; Index: Integer): Boolean; overload;
function ConvertFromUtf32(Code: UCS4Char): UnicodeString;
function ConvertToUtf32(const High, Low: UnicodeChar): UCS4Char; overload;
function ConvertToUtf32(const S: UnicodeString; Index: Integer): UCS4Char; overload;
function ConvertToUtf32(const S: UnicodeString; Index: Integer; out Len: Integer): UCS4Char;
  overload;
function ToLower(C: UnicodeChar): UnicodeChar; overload;
function ToLower(const S: UnicodeString; const Options: TCharacterOptions = []): UnicodeString;
  overload;
function ToUpper(C: UnicodeChar): UnicodeChar; overload;
function ToUpper(const S: UnicodeString; const Options: TCharacterOptions = []): UnicodeString;
  overload;

implementation

uses
  SysUtils, PinionUnicode;

{$I character/queries.inc}
{$I character/class_methods.inc}

end.
