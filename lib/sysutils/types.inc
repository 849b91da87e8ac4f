{ The plain types and constants of SysUtils. }

const
  HoursPerDay = 24;
  MinsPerHour = 60;
  SecsPerMin = 60;
  MSecsPerSec = 1000;
  MinsPerDay = HoursPerDay * MinsPerHour;
  SecsPerHour = SecsPerMin * MinsPerHour;
  SecsPerDay = MinsPerDay * SecsPerMin;
  MSecsPerDay = SecsPerDay * MSecsPerSec;
  DateDelta = 693594;
  UnixDateDelta = 25569;
  JulianEpoch = TDateTime(-2415018.5);
  UnixEpoch = JulianEpoch + TDateTime(2440587.5);
  MinDateTime: TDateTime = -693593.99999999;
  MaxDateTime: TDateTime = 2958465.99999999;
  MinCurrency: Currency = -922337203685477.5807;
  MaxCurrency: Currency = 922337203685477.5807;

  PathDelim = DirectorySeparator;
  DriveDelim = DriveSeparator;
  PathSep = PathSeparator;
  MAX_PATH = MaxPathLen;
  SwitchChars = ['-'];

  faReadOnly = $1;
  faHidden = $2;
  faSysFile = $4;
  faVolumeId = $8;
  faDirectory = $10;
  faArchive = $20;
  faNormal = $80;
  faTemporary = $100;
  faAnyFile = $1FF;
  faSymLink = $400;
  faCompressed = $800;
  faEncrypted = $4000;
  faVirtual = $10000;

  fmOpenRead = $0;
  fmOpenWrite = $1;
  fmOpenReadWrite = $2;
  fmShareCompat = $0;
  fmShareExclusive = $10;
  fmShareDenyWrite = $20;
  fmShareDenyRead = $30;
  fmShareDenyNone = $40;
  fsFromBeginning = 0;
  fsFromCurrent = 1;
  fsFromEnd = 2;
  feInvalidHandle = THandle(-1);

  RTL_SIGDEFAULT = -1; RTL_SIGINT = 0; RTL_SIGFPE = 1; RTL_SIGSEGV = 2; RTL_SIGILL = 3;
  RTL_SIGBUS = 4; RTL_SIGQUIT = 5; RTL_SIGLAST = RTL_SIGQUIT;

  { The flags of Delphi's packages and of their units. }
  pfExeModule = 0; pfNeverBuild = 1; pfDesignOnly = 2; pfRunOnly = 4; pfIgnoreDupUnits = 8;
  pfPackageModule = $40000000; pfLibraryModule = Cardinal($80000000);
  pfModuleTypeMask = Cardinal($C0000000); pfV3Produced = 0; pfProducerUndefined = $4000000;
  pfBCB4Produced = $8000000; pfDelphi4Produced = $C000000; pfProducerMask = $C000000;
  ufMainUnit = 1; ufPackageUnit = 2; ufWeakUnit = 4; ufOrgWeakUnit = 8; ufImplicitUnit = 16;
  ufWeakPackageUnit = 6;

  GUID_NULL: TGuid = '{00000000-0000-0000-0000-000000000000}';

type
  THandle = System.THandle;
  TProcedure = System.TProcedure;
  TFileRec = FileRec;
  TTextRec = TextRec;
  TEndian = ObjPas.TEndian;
  TCompareOption = System.TCompareOption;
  TCompareOptions = System.TCompareOptions;
  TFileName = type AnsiString;
  PString = ObjPas.PString;
  TIntegerSet = set of 0..SizeOf(Integer) * 8 - 1;
  PSysCharSet = ^TSysCharSet;
  TSysCharSet = set of AnsiChar;
  PByteArray = ^TByteArray;
  TByteArray = array[0..32767] of Byte;
  PWordArray = ^TWordArray;
  TWordArray = array[0..16383] of Word;
  TBytes = array of Byte;
  TStringArray = array of AnsiString;
  TCharArray = array of Char;
  TUnicodeCharArray = array of UnicodeChar;

  TByteBitIndex = 0..7;
  TShortIntBitIndex = 0..7;
  TWordBitIndex = 0..15;
  TSmallIntBitIndex = 0..15;
  TCardinalBitIndex = 0..31;
  TIntegerBitIndex = 0..31;
  TLongIntBitIndex = 0..31;
  TQWordBitIndex = 0..63;
  TInt64BitIndex = 0..63;
  TNativeUIntBitIndex = 0..63;
  TNativeIntBitIndex = 0..63;

  WordRec = packed record
    {$ifdef ENDIAN_BIG}Hi, Lo{$else}Lo, Hi{$endif}: Byte;
  end;
  LongRec = packed record
    case Integer of
      0: ({$ifdef ENDIAN_BIG}Hi, Lo{$else}Lo, Hi{$endif}: Word);
      1: (Bytes: array[0..3] of Byte);
  end;
  Int64Rec = packed record
    case Integer of
      0: ({$ifdef ENDIAN_BIG}Hi, Lo{$else}Lo, Hi{$endif}: Cardinal);
      1: (Words: array[0..3] of Word);
      2: (Bytes: array[0..7] of Byte);
  end;
  Int128Rec = packed record
    case Integer of
      0: ({$ifdef ENDIAN_BIG}Hi, Lo{$else}Lo, Hi{$endif}: QWord);
      1: (DWords: array[0..3] of DWord);
      2: (Words: array[0..7] of Word);
      3: (Bytes: array[0..15] of Byte);
  end;
  OWordRec = Int128Rec;

  TFloatFormat = (ffGeneral, ffExponent, ffFixed, ffNumber, ffCurrency);
  TFloatValue = (fvExtended, fvCurrency, fvSingle, fvReal, fvDouble, fvComp);
  TFloatRec = record
    Exponent: Integer;
    Negative: Boolean;
    Digits: array[0..18] of Char;
  end;
  TReplaceFlags = set of (rfReplaceAll, rfIgnoreCase);
  TMbcsByteType = (mbSingleByte, mbLeadByte, mbTrailByte);
  TSignalState = (ssNotHooked, ssHooked, ssOverridden);
  TLocaleOptions = (loInvariantLocale, loUserLocale);
  TEventType = (etCustom, etInfo, etWarning, etError, etDebug);
  TEventTypes = set of TEventType;
  TExecuteFlags = set of (ExecInheritsHandles);
  TFileSearchOption = (sfoImplicitCurrentDir, sfoStripQuotes);
  TFileSearchOptions = set of TFileSearchOption;
  TFilenameCaseMatch = (mkNone, mkExactMatch, mkSingleMatch, mkAmbiguous);
  TFormatDateTimeOption = (fdoInterval);
  TFormatDateTimeOptions = set of TFormatDateTimeOption;

  PDayTable = ^TDayTable;
  TDayTable = array[1..12] of Word;
  TSystemTime = record
    Year, Month, Day, DayOfWeek, Hour, Minute, Second, MilliSecond: Word;
  end;
  TTimeStamp = record
    Time, Date: LongInt;
  end;

  TTerminateProc = function: Boolean;
  TBeepHandler = procedure;
  TCreateGUIDFunc = function(out GUID: TGuid): Integer;
  TGetAppNameEvent = function: string;
  TGetVendorNameEvent = function: string;
  TGetTempDirEvent = function(Global: Boolean): string;
  TGetTempFileEvent = function(const Dir, Prefix: string): string;

const
  CPUEndian = {$ifdef ENDIAN_BIG}TEndian.Big{$else}TEndian.Little{$endif};
  MonthDays: array[Boolean] of TDayTable = (
    (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31),
    (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31));
  EmptyStr: string = '';
  EmptyWideStr: WideString = '';
  NullStr: PString = @EmptyStr;
