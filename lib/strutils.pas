{ More routines on strings. }
unit StrUtils;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}

interface

uses
  SysUtils, Types;

const
  DigitChars = ['0'..'9'];
  Brackets = ['(', ')', '[', ']', '{', '}'];
  StdWordDelims = [#0..' ', ',', '.', ';', '/', '\', ':', '''', '"', '`'] + Brackets;
  StdSwitchChars = ['-', '/'];
  WordDelimiters: set of Char = [#0..#255] - ['a'..'z', 'A'..'Z', '0'..'9'];

type
  TStringSearchOption = (soDown, soMatchCase, soWholeWord);
  TStringSearchOptions = set of TStringSearchOption;
  TStringSeachOption = TStringSearchOption;
  TStringReplaceAlgorithm = (sraDefault, sraManySmall, sraBoyerMoore);
  TRomanConversionStrictness = (rcsStrict, rcsRelaxed, rcsDontCare);
  TSoundexLength = 1..MaxInt;
  TSoundexIntLength = 1..8;
  TCompareTextProc = function(const Text, Other: string): Boolean;
  TRawByteStringArray = array of RawByteString;
  TUnicodeStringArray = array of UnicodeString;
  SizeIntArray = array of SizeInt;

resourcestring
  SErrAmountStrings = 'Amount of search and replace strings don''t match';
  SInvalidRomanNumeral = '%s is not a valid Roman numeral';

{$I strutils/routines.inc}

var
  AnsiResemblesProc: TCompareTextProc = @SoundexProc;
  ResemblesProc: TCompareTextProc = @SoundexProc;

implementation

uses
  PinionKernel;

{$I strutils/searching.inc}
{$I strutils/shaping.inc}
{$I strutils/words.inc}
{$I strutils/numbers.inc}
{$I strutils/soundex.inc}

end.
