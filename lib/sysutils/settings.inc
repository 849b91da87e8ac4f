{ The variables that steer SysUtils. }

type
  TMonthNameArray = array[1..12] of string;
  TWeekNameArray = array[1..7] of string;
  TFormatSettings = record
    CurrencyFormat, NegCurrFormat: Byte;
    ThousandSeparator, DecimalSeparator: Char;
    CurrencyDecimals: Byte;
    DateSeparator, TimeSeparator, ListSeparator: Char;
    CurrencyString, ShortDateFormat, LongDateFormat: string;
    TimeAMString, TimePMString, ShortTimeFormat, LongTimeFormat: string;
    ShortMonthNames, LongMonthNames: TMonthNameArray;
    ShortDayNames, LongDayNames: TWeekNameArray;
    TwoDigitYearCenturyWindow: Word;
  end;
  TSysLocale = record
    DefaultLCID, PriLangID, SubLangID: Integer;
    case Byte of
      1: (FarEast, MiddleEast: Boolean);
      2: (MBCS, RightToLeft: Boolean);
  end;

var
  DefaultFormatSettings: TFormatSettings = (
    CurrencyFormat: 1; NegCurrFormat: 5; ThousandSeparator: ','; DecimalSeparator: '.';
    CurrencyDecimals: 2; DateSeparator: '-'; TimeSeparator: ':'; ListSeparator: ',';
    CurrencyString: '$'; ShortDateFormat: 'd/m/y'; LongDateFormat: 'dd" "mmmm" "yyyy';
    TimeAMString: 'AM'; TimePMString: 'PM'; ShortTimeFormat: 'hh:nn'; LongTimeFormat: 'hh:nn:ss';
    ShortMonthNames: ('Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov',
      'Dec');
    LongMonthNames: ('January', 'February', 'March', 'April', 'May', 'June', 'July', 'August',
      'September', 'October', 'November', 'December');
    ShortDayNames: ('Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat');
    LongDayNames: ('Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday');
    TwoDigitYearCenturyWindow: 50);
  FormatSettings: TFormatSettings absolute DefaultFormatSettings;
  CurrencyFormat: Byte absolute DefaultFormatSettings.CurrencyFormat;
  NegCurrFormat: Byte absolute DefaultFormatSettings.NegCurrFormat;
  CurrencyDecimals: Byte absolute DefaultFormatSettings.CurrencyDecimals;
  ThousandSeparator: Char absolute DefaultFormatSettings.ThousandSeparator;
  DecimalSeparator: Char absolute DefaultFormatSettings.DecimalSeparator;
  DateSeparator: Char absolute DefaultFormatSettings.DateSeparator;
  TimeSeparator: Char absolute DefaultFormatSettings.TimeSeparator;
  ListSeparator: Char absolute DefaultFormatSettings.ListSeparator;
  CurrencyString: string absolute DefaultFormatSettings.CurrencyString;
  ShortDateFormat: string absolute DefaultFormatSettings.ShortDateFormat;
  LongDateFormat: string absolute DefaultFormatSettings.LongDateFormat;
  TimeAMString: string absolute DefaultFormatSettings.TimeAMString;
  TimePMString: string absolute DefaultFormatSettings.TimePMString;
  ShortTimeFormat: string absolute DefaultFormatSettings.ShortTimeFormat;
  LongTimeFormat: string absolute DefaultFormatSettings.LongTimeFormat;
  ShortMonthNames: TMonthNameArray absolute DefaultFormatSettings.ShortMonthNames;
  LongMonthNames: TMonthNameArray absolute DefaultFormatSettings.LongMonthNames;
  ShortDayNames: TWeekNameArray absolute DefaultFormatSettings.ShortDayNames;
  LongDayNames: TWeekNameArray absolute DefaultFormatSettings.LongDayNames;
  TwoDigitYearCenturyWindow: Word absolute DefaultFormatSettings.TwoDigitYearCenturyWindow;

  SysLocale: TSysLocale;
  LeadBytes: set of Char;
  TrueBoolStrs, FalseBoolStrs: array of string;
  HexDisplayPrefix: string = '$';
  ConfigExtension: string = '.cfg';
  SysConfigDir: string = '/etc';

  OnShowException: procedure(Msg: ShortString);
  OnBeep: TBeepHandler;
  OnCreateGUID: TCreateGUIDFunc;
  OnGetApplicationName: TGetAppNameEvent;
  OnGetVendorName: TGetVendorNameEvent;
  OnGetTempDir: TGetTempDirEvent;
  OnGetTempFile: TGetTempFileEvent;
