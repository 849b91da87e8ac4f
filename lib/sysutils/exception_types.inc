{ The exception classes. }

type
  Exception = class(TObject)
  private
    FMessage: string;
    FHelpContext: LongInt;
  public
    constructor Create(const Msg: string);
    constructor CreateFmt(const Msg: string; const Args: array of const);
    constructor CreateRes(ResString: PString);
    constructor CreateResFmt(ResString: PString; const Args: array of const);
    constructor CreateHelp(const Msg: string; AHelpContext: LongInt);
    constructor CreateFmtHelp(const Msg: string; const Args: array of const; AHelpContext: LongInt);
    constructor CreateResHelp(ResString: PString; AHelpContext: LongInt);
    constructor CreateResFmtHelp(ResString: PString; const Args: array of const;
      AHelpContext: LongInt);
    function ToString: string; override;
    property HelpContext: LongInt read FHelpContext write FHelpContext;
    property Message: string read FMessage write FMessage;
  end;
  ExceptClass = class of Exception;

  EInOutError = class(Exception)
  public
    ErrorCode: Integer;
  end;

  EOSError = class(Exception)
  public
    ErrorCode: LongInt;
  end;

  EVariantError = class(Exception)
  public
    ErrCode: LongInt;
    constructor CreateCode(Code: LongInt);
  end;

  EExternal = class(Exception);
  EIntError = class(EExternal);
  EMathError = class(EExternal);
  EAccessViolation = class(EExternal);
  EPrivilege = class(EExternal);
  EStackOverflow = class(EExternal);
  EControlC = class(EExternal);
  EExternalException = class(EExternal);
  EDivByZero = class(EIntError);
  ERangeError = class(EIntError);
  EIntOverflow = class(EIntError);
  EInvalidOp = class(EMathError);
  EZeroDivide = class(EMathError);
  EOverflow = class(EMathError);
  EUnderflow = class(EMathError);
  EBusError = class(EAccessViolation);
  EHeapMemoryError = class(Exception)
  protected
    { Unused: each of these errors is an object of its own, and is freed like any other. }
    AllowFree: Boolean;
  end;
  EInvalidPointer = class(EHeapMemoryError);
  EOutOfMemory = class(EHeapMemoryError);
  EInvalidCast = class(Exception);
  EConvertError = class(Exception);
  EFormatError = class(Exception);
  EAbort = class(Exception);
  EAbstractError = class(Exception);
  EAssertionFailed = class(Exception);
  EObjectCheck = class(Exception);
  EPropReadOnly = class(Exception);
  EPropWriteOnly = class(Exception);
  EIntfCastError = class(Exception);
  EInvalidContainer = class(Exception);
  EInvalidInsert = class(Exception);
  EPackageError = class(Exception);
  ESafecallException = class(Exception);
  ENoThreadSupport = class(Exception);
  ENoWideStringSupport = class(Exception);
  ENoDynLibsSupport = class(Exception);
  ENotImplemented = class(Exception);
  ESigQuit = class(Exception);
  EThreadError = class(Exception);
  EArgumentException = class(Exception);
  EArgumentOutOfRangeException = class(EArgumentException);
  EArgumentNilException = class(EArgumentException);
  EPathTooLongException = class(Exception);
  ENotSupportedException = class(Exception);
  EDirectoryNotFoundException = class(Exception);
  EFileNotFoundException = class(Exception);
  EPathNotFoundException = class(Exception);
  EInvalidOpException = class(Exception);
  ENoConstructException = class(Exception);
  EProgrammerNotFound = class(Exception);
  EEncodingError = class(Exception);
  TMREWException = class(Exception);
  EHeapException = EHeapMemoryError;
