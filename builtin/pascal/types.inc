{ System's basic types, constants and variables. }

type
  Integer = SmallInt;
  Cardinal = LongWord;
  DWord = LongWord;
  UInt64 = QWord;
  Int8 = ShortInt;
  Int16 = SmallInt;
  Int32 = LongInt;
  UInt8 = Byte;
  UInt16 = Word;
  UInt32 = LongWord;
  SizeInt = Int64;
  SizeUInt = QWord;
  PtrInt = Int64;
  PtrUInt = QWord;
  NativeInt = Int64;
  NativeUInt = QWord;
  IntPtr = Int64;
  UIntPtr = QWord;
  CodePtrInt = Int64;
  CodePtrUInt = QWord;
  ValSInt = Int64;
  ValUInt = QWord;
  ALUSInt = Int64;
  ALUUInt = QWord;
  Real = type Double;
  ValReal = Extended;
  CExtended = Extended;
  Boolean8 = type Boolean;
  CodePointer = Pointer;
  FarPointer = Pointer;
  NearPointer = Pointer;
  AnsiChar = Char;
  TAnsiChar = Char;
  UTF8Char = Char;
  UnicodeChar = WideChar;
  WChar = WideChar;
  UCS2Char = WideChar;
  UCS4Char = type 0..$10FFFF;
  UCS4String = array of UCS4Char;
  TSystemCodePage = Word;
  HRESULT = type LongInt;
  TDateTime = type Double;
  TDate = type TDateTime;
  TTime = type TDateTime;
  TError = type LongInt;
  THandle = LongInt;
  TThreadID = PtrUInt;
  TLibHandle = PtrInt;
  HMODULE = PtrUInt;
  HGLOBAL = PtrUInt;
  TExitCode = LongInt;
  TextFile = Text;
  Real48 = array[0..5] of Byte;
  TProcedure = procedure;

const
  CP_ACP = 0;
  CP_OEMCP = 1;
  CP_UTF16 = 1200;
  CP_UTF16BE = 1201;
  CP_UTF7 = 65000;
  CP_UTF8 = 65001;
  CP_ASCII = 20127;
  CP_NONE = $FFFF;

  MaxLongInt = $7FFFFFFF;
  MaxSmallInt = 32767;
  MaxInt = MaxSmallInt;
  MaxSIntValue = High(ValSInt);
  MaxUIntValue = High(ValUInt);

type
  UTF8String = type AnsiString(CP_UTF8);

{$pointermath on}
  PPChar = ^PChar;
  PPPChar = ^PPChar;
  PAnsiChar = PChar;
  PPAnsiChar = PPChar;
  PPPAnsiChar = PPPChar;
  PUTF8Char = PChar;
  PPWideChar = ^PWideChar;
  PPPWideChar = ^PPWideChar;
  PUnicodeChar = PWideChar;
  PUCS2Char = PWideChar;
  PUCS4Char = ^UCS4Char;
  PSingle = ^Single;
  PDouble = ^Double;
  PPDouble = ^PDouble;
  PExtended = ^Extended;
  PCurrency = ^Currency;
  PComp = ^Comp;
  PShortInt = ^ShortInt;
  PSmallInt = ^SmallInt;
  PInteger = ^Integer;
  PLongInt = ^LongInt;
  PPLongInt = ^PLongInt;
  PInt64 = ^Int64;
  PByte = ^Byte;
  PPByte = ^PByte;
  PWord = ^Word;
  PLongWord = ^LongWord;
  PDWord = ^DWord;
  PCardinal = ^Cardinal;
  PQWord = ^QWord;
  PUInt64 = ^UInt64;
  PInt8 = PShortInt;
  PInt16 = PSmallInt;
  PInt32 = PLongInt;
  PUInt8 = PByte;
  PUInt16 = PWord;
  PUInt32 = PDWord;
  PPtrInt = ^PtrInt;
  PPtrUInt = ^PtrUInt;
  PIntPtr = PPtrInt;
  PUIntPtr = PPtrUInt;
  PNativeInt = ^NativeInt;
  PNativeUInt = ^NativeUInt;
  PSizeInt = ^SizeInt;
  PSizeUInt = ^SizeUInt;
  PPointer = ^Pointer;
  PPPointer = ^PPointer;
  PCodePointer = ^CodePointer;
  PPCodePointer = ^PCodePointer;
  PBoolean = ^Boolean;
  PBoolean8 = ^Boolean8;
  PBoolean16 = ^Boolean16;
  PBoolean32 = ^Boolean32;
  PBoolean64 = ^Boolean64;
  PByteBool = ^ByteBool;
  PWordBool = ^WordBool;
  PLongBool = ^LongBool;
  PQWordBool = ^QWordBool;
  PShortString = ^ShortString;
  PAnsiString = ^AnsiString;
  PRawByteString = ^RawByteString;
  PUTF8String = ^UTF8String;
  PWideString = ^WideString;
  PUnicodeString = ^UnicodeString;
  PDate = ^TDateTime;
  PDateTime = ^TDateTime;
  PError = ^TError;
  PVariant = ^Variant;
  POleVariant = ^OleVariant;
  PText = ^Text;
  MarshaledString = PWideChar;
  MarshaledAString = PChar;
  PMarshaledString = ^PWideChar;
  PMarshaledAString = ^PChar;
  TOpaqueData = record end;
  POpaqueData = ^TOpaqueData;
  OpaquePointer = type POpaqueData;

  IntegerArray = array[0..$EFFFFFF] of Integer;
  PIntegerArray = ^IntegerArray;
  PointerArray = array[0..512 * 1024 * 1024 - 2] of Pointer;
  PPointerArray = ^PointerArray;
  TPCharArray = packed array[0..MaxLongInt div 8 - 1] of PChar;
  PPCharArray = ^TPCharArray;
  TUCS4CharArray = array[0..$EFFFFFF] of UCS4Char;
  PUCS4CharArray = ^TUCS4CharArray;
  generic TArray<T> = array of T;
  TBoundArray = array of SizeInt;
  TDynArrayIndex = SizeInt;
  PDynArrayIndex = ^TDynArrayIndex;

{$push}{$packenum 1}
  TTypeKind = (tkUnknown, tkInteger, tkChar, tkEnumeration, tkFloat, tkSet, tkMethod,
    tkSString, tkLString, tkAString, tkWString, tkVariant, tkArray, tkRecord, tkInterface,
    tkClass, tkObject, tkWChar, tkBool, tkInt64, tkQWord, tkDynArray, tkInterfaceRaw,
    tkProcVar, tkUString, tkUChar, tkHelper, tkFile, tkClassRef, tkPointer);
{$pop}

  TRuntimeError = (reNone, reOutOfMemory, reInvalidPtr, reDivByZero, reRangeError,
    reIntOverflow, reInvalidOp, reZeroDivide, reOverflow, reUnderflow, reInvalidCast,
    reAccessViolation, rePrivInstruction, reControlBreak, reStackOverflow, reVarTypeCast,
    reVarInvalidOp, reVarDispatch, reVarArrayCreate, reVarNotArray, reVarArrayBounds,
    reAssertionFailed, reExternalException, reIntfCastError, reSafeCallError, reQuit,
    reCodesetConversion, reNoDynLibsSupport, reThreadError);

  TFPURoundingMode = (rmNearest, rmDown, rmUp, rmTruncate);
  TFPUPrecisionMode = (pmSingle, pmReserved, pmDouble, pmExtended);
  TFPUException = (exInvalidOp, exDenormalized, exZeroDivide, exOverflow, exUnderflow,
    exPrecision);
  TFPUExceptionMask = set of TFPUException;
  TFloatSpecial = (fsZero, fsNZero, fsDenormal, fsNDenormal, fsPositive, fsNegative, fsInf,
    fsNInf, fsNaN, fsInvalidOp);

  TDoubleRec = packed record
  private
    function GetExp: QWord;
    procedure SetExp(NewExp: QWord);
    function GetSign: Boolean;
    procedure SetSign(NewSign: Boolean);
    function GetFrac: QWord;
    procedure SetFrac(NewFrac: QWord);
  public
    function Mantissa(IncludeHiddenBit: Boolean = False): QWord;
    function Fraction: ValReal;
    function Exponent: LongInt;
    function SpecialType: TFloatSpecial;
    procedure BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
    property Frac: QWord read GetFrac write SetFrac;
    case Byte of
      0: (Bytes: array[0..7] of Byte);
      1: (Words: array[0..3] of Word);
      2: (Data: QWord);
      3: (Value: Double);
  end;

  TSingleRec = packed record
  private
    function GetExp: QWord;
    procedure SetExp(NewExp: QWord);
    function GetSign: Boolean;
    procedure SetSign(NewSign: Boolean);
    function GetFrac: QWord;
    procedure SetFrac(NewFrac: QWord);
  public
    function Mantissa(IncludeHiddenBit: Boolean = False): QWord;
    function Fraction: ValReal;
    function Exponent: LongInt;
    function SpecialType: TFloatSpecial;
    procedure BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
    property Sign: Boolean read GetSign write SetSign;
    property Exp: QWord read GetExp write SetExp;
    property Frac: QWord read GetFrac write SetFrac;
    case Byte of
      0: (Bytes: array[0..3] of Byte);
      1: (Words: array[0..1] of Word);
      2: (Data: DWord);
      3: (Value: Single);
  end;

  TTextLineBreakStyle = (tlbsLF, tlbsCRLF, tlbsCR);
  TFileTextRecChar = UnicodeChar;
  PFileTextRecChar = ^TFileTextRecChar;

const
  tkString = tkSString;
  tkAnsiChar = tkChar;
  tkWideChar = tkWChar;
  tkShortString = tkSString;
  tkAnsiString = tkAString;
  tkWideString = tkWString;
  tkUnicodeString = tkUString;

  LineEnding = #10;
  sLineBreak = LineEnding;
  LFNSupport = True;
  DirectorySeparator = '/';
  DriveSeparator = '';
  ExtensionSeparator = '.';
  PathSeparator = ':';
  AllFilesMask = '*';
  SharedSuffix = 'so';
  MaxExitCode = 255;
  MaxPathLen = 4096;
  NilHandle = TLibHandle(0);
  UnusedHandle = -1;
  StdInputHandle = 0;
  StdOutputHandle = 1;
  StdErrorHandle = 2;
  DefaultStackSize = 4 * 1024 * 1024;

  fmClosed = $D7B0;
  fmInput = $D7B1;
  fmOutput = $D7B2;
  fmInOut = $D7B3;
  fmAppend = $D7B4;
  FileRecNameLength = 255;
  TextRecNameLength = 256;
  TextRecBufSize = 256;

type
  TFileRecName = array[0..FileRecNameLength] of TFileTextRecChar;
  FileRec = record
    Handle: THandle;
    Mode: LongInt;
    RecSize: SizeInt;
    _private: array[1..64] of Byte;
    UserData: array[1..32] of Byte;
    Name: TFileRecName;
  end;

  TLineEndStr = string[3];
  TextBuf = array[0..TextRecBufSize - 1] of Char;
  TTextBuf = TextBuf;
  TextRec = record
    Handle: THandle;
    Mode: LongInt;
    BufSize: SizeInt;
    _private: SizeInt;
    BufPos, BufEnd: SizeInt;
    BufPtr: ^TextBuf;
    OpenFunc, InOutFunc, FlushFunc, CloseFunc: CodePointer;
    UserData: array[1..32] of Byte;
    Name: TFileRecName;
    LineEnd: TLineEndStr;
    Buffer: TextBuf;
    CodePage: TSystemCodePage;
  end;

  TFPCHeapStatus = record
    MaxHeapSize, MaxHeapUsed, CurrHeapSize, CurrHeapUsed, CurrHeapFree: PtrUInt;
  end;
  THeapStatus = record
    TotalAddrSpace, TotalUncommitted, TotalCommitted, TotalAllocated, TotalFree, FreeSmall,
      FreeBig, Unused, Overhead, HeapErrorCode: Cardinal;
  end;
  PMemoryManager = ^TMemoryManager;
  TMemoryManager = record
    NeedLock: Boolean;
    GetMem: function(Size: PtrUInt): Pointer;
    FreeMem: function(P: Pointer): PtrUInt;
    FreeMemSize: function(P: Pointer; Size: PtrUInt): PtrUInt;
    AllocMem: function(Size: PtrUInt): Pointer;
    ReAllocMem: function(var P: Pointer; Size: PtrUInt): Pointer;
    MemSize: function(P: Pointer): PtrUInt;
    InitThread, DoneThread, RelocateHeap: procedure;
    GetHeapStatus: function: THeapStatus;
    GetFPCHeapStatus: function: TFPCHeapStatus;
  end;

  TCompareOption = (coLingIgnoreCase, coLingIgnoreDiacritic, coIgnoreCase, coIgnoreKanaType,
    coIgnoreNonSpace, coIgnoreSymbols, coIgnoreWidth, coLingCasing, coDigitAsNumbers,
    coStringSort);
  TCompareOptions = set of TCompareOption;
  TStandardCodePageEnum = (scpAnsi, scpConsoleInput, scpConsoleOutput,
    scpFileSystemSingleByte);
  TUnicodeStringManager = record
    Wide2AnsiMoveProc: procedure(Source: PWideChar; var Dest: RawByteString;
      CodePage: TSystemCodePage; Len: SizeInt);
    Ansi2WideMoveProc: procedure(Source: PChar; CodePage: TSystemCodePage;
      var Dest: WideString; Len: SizeInt);
    UpperWideStringProc, LowerWideStringProc: function(const S: WideString): WideString;
    CompareWideStringProc: function(const S1, S2: WideString; Options: TCompareOptions): PtrInt;
    CharLengthPCharProc: function(const S: PChar): PtrInt;
    CodePointLengthProc: function(const S: PChar; MaxLookAhead: PtrInt): PtrInt;
    UpperAnsiStringProc, LowerAnsiStringProc: function(const S: AnsiString): AnsiString;
    CompareStrAnsiStringProc, CompareTextAnsiStringProc: function(
      const S1, S2: AnsiString): PtrInt;
    StrCompAnsiStringProc, StrICompAnsiStringProc: function(S1, S2: PChar): PtrInt;
    StrLCompAnsiStringProc, StrLICompAnsiStringProc: function(S1, S2: PChar;
      MaxLen: PtrUInt): PtrInt;
    StrLowerAnsiStringProc, StrUpperAnsiStringProc: function(S: PChar): PChar;
    ThreadInitProc, ThreadFiniProc: procedure;
    Unicode2AnsiMoveProc: procedure(Source: PUnicodeChar; var Dest: RawByteString;
      CodePage: TSystemCodePage; Len: SizeInt);
    Ansi2UnicodeMoveProc: procedure(Source: PChar; CodePage: TSystemCodePage;
      var Dest: UnicodeString; Len: SizeInt);
    UpperUnicodeStringProc, LowerUnicodeStringProc: function(
      const S: UnicodeString): UnicodeString;
    CompareUnicodeStringProc: function(const S1, S2: UnicodeString;
      Options: TCompareOptions): PtrInt;
    GetStandardCodePageProc: function(const Which: TStandardCodePageEnum): TSystemCodePage;
  end;
  TWideStringManager = TUnicodeStringManager;

  PJmp_Buf = ^Jmp_Buf;
  Jmp_Buf = record
    { Where SetJmp's caller has its handler and its stack, and which of its calls this was. }
    Handler, Stack, Site: PtrUInt;
    Raised: Pointer;
    Reserved: array[0..3] of PtrUInt;
  end;

  PResourceStringEntry = ^TResourceStringEntry;
  TResourceStringEntry = record
    Current: PAnsiString;
    Original: AnsiString;
    UnitName, Name: PShortString;
  end;

  TBackTraceStrFunc = function(Address: CodePointer): ShortString;
  TErrorProc = procedure(ErrNo: LongInt; Address: CodePointer; Frame: Pointer);
  TAbstractErrorProc = procedure;
  TCtrlBreakHandler = function(CtrlBreak: Boolean): Boolean;
  TAssertErrorProc = procedure(const Msg, FileName: ShortString; Line: LongInt;
    Address: Pointer);
  TSafeCallErrorProc = procedure(Error: HRESULT; Address: Pointer);

const
  RuntimeErrorExitCodes: array[TRuntimeError] of Byte = (0, 203, 204, 200, 201, 215, 207, 200,
    205, 206, 219, 216, 218, 217, 202, 220, 221, 222, 223, 224, 225, 227, 212, 228, 229, 233,
    234, 235, 236);

var
  AllowDirectorySeparators: set of Char = ['\', '/'];
  AllowDriveSeparators: set of Char = [];
  FileNameCaseSensitive: Boolean = True;
  FileNameCasePreserving: Boolean = True;
  FirstDotAtFileNameStartIsExtension: Boolean = False;
  CtrlZMarksEOF: Boolean = False;
  DefaultTextLineBreakStyle: TTextLineBreakStyle = tlbsLF;
  FileMode: Byte = 2;
  IsConsole: Boolean = True;
  IsLibrary: Boolean = False;
  ModuleIsLib: Boolean = False;
  ModuleIsPackage: Boolean = False;
  ModuleIsCpp: Boolean = False;
  IsMultiThread: LongBool = False;
  ReturnNilIfGrowHeapFails: Boolean = False;
  NoErrMsg: Boolean = False;
  WriteErrorsToStdErr: Boolean = True;
  StackError: Boolean = False;
  Max_Frame_Dump: Word = 8;
  RaiseMaxFrameCount: LongInt = 16;
  { Programs tune fpc's heap with these four, which this heap does not read. }
  MaxKeptOSChunks: DWord = 4;
  GrowHeapSizeSmall: PtrUInt = 32 * 1024;
  GrowHeapSize1: PtrUInt = 256 * 1024;
  GrowHeapSize2: PtrUInt = 1024 * 1024;

  DefaultSystemCodePage, DefaultUnicodeCodePage, DefaultFileSystemCodePage,
    DefaultRTLFileSystemCodePage, UTF8CompareLocale: TSystemCodePage;

  ExitCode: TExitCode;
  ErrorCode: Word;
  ErrorAddr, ExitProc, InitProc: CodePointer;
  RandSeed: Cardinal;
  argc: LongInt;
  argv, envp: PPChar;

  ErrorProc: TErrorProc;
  AbstractErrorProc: TAbstractErrorProc;
  SafeCallErrorProc: TSafeCallErrorProc;

threadvar
  Input, Output, ErrOutput, StdOut, StdErr: Text;
  InOutRes: Word;
  StackBottom: Pointer;
  StackLength: SizeUInt;
