{ The root class, the root interface, and the tables that describe classes. }

const
  vmtInstanceSize = 0;
  vmtParent = 16;
  vmtClassName = 24;
  vmtDynamicTable = 32;
  vmtMethodTable = 40;
  vmtFieldTable = 48;
  vmtTypeInfo = 56;
  vmtInitTable = 64;
  vmtAutoTable = 72;
  vmtIntfTable = 80;
  vmtMsgStrPtr = 88;
  vmtMethodStart = 96;
  vmtDestroy = 96;
  vmtNewInstance = 104;
  vmtFreeInstance = 112;
  vmtSafeCallException = 120;
  vmtDefaultHandler = 128;
  vmtAfterConstruction = 136;
  vmtBeforeDestruction = 144;
  vmtDefaultHandlerStr = 152;
  vmtDispatch = 160;
  vmtDispatchStr = 168;
  vmtEquals = 176;
  vmtGetHashCode = 184;
  vmtToString = 192;

  S_OK = 0;
  S_FALSE = 1;
  E_NOTIMPL = HRESULT($80004001);
  E_NOINTERFACE = HRESULT($80004002);
  E_UNEXPECTED = HRESULT($8000FFFF);

  vtInteger = 0;
  vtBoolean = 1;
  vtChar = 2;
  vtExtended = 3;
  vtString = 4;
  vtPointer = 5;
  vtPChar = 6;
  vtObject = 7;
  vtClass = 8;
  vtWideChar = 9;
  vtPWideChar = 10;
  vtAnsiString = 11;
  vtCurrency = 12;
  vtVariant = 13;
  vtInterface = 14;
  vtWideString = 15;
  vtInt64 = 16;
  vtQWord = 17;
  vtUnicodeString = 18;

type
  PGuid = ^TGuid;
  TGuid = packed record
    case Integer of
      1: (Data1: DWord; Data2, Data3: Word; Data4: array[0..7] of Byte);
      2: (D1: DWord; D2, D3: Word; D4: array[0..7] of Byte);
      3: (time_low: DWord; time_mid, time_hi_and_version: Word;
        clock_seq_hi_and_reserved, clock_seq_low: Byte; node: array[0..5] of Byte);
  end;

  TInterfaceEntryType = (etStandard, etVirtualMethodResult, etStaticMethodResult, etFieldValue,
    etVirtualMethodClass, etStaticMethodClass, etFieldValueClass);
  PInterfaceEntry = ^TInterfaceEntry;
  TInterfaceEntry = record
  private
    function GetIID: PGuid; inline;
    function GetIIDStr: PShortString; inline;
  public
    property IID: PGuid read GetIID;
    property IIDStr: PShortString read GetIIDStr;
  public
    IIDRef: ^PGuid;
    VTable: Pointer;
    case Integer of
      1: (IOffset: SizeUInt; IIDStrRef: ^PShortString; IType: TInterfaceEntryType);
      2: (IOffsetAsCodePtr: CodePointer);
  end;
  PInterfaceTable = ^TInterfaceTable;
  TInterfaceTable = record
    EntryCount: SizeUInt;
    Entries: array[0..0] of TInterfaceEntry;
  end;

  PMsgStrTable = ^TMsgStrTable;
  TMsgStrTable = record
    Name: PShortString;
    Method: CodePointer;
  end;
  PStringMessageTable = ^TStringMessageTable;
  TStringMessageTable = record
    Count: LongInt;
    MsgStrTable: array[0..0] of TMsgStrTable;
  end;

  PVmt = ^TVmt;
  PPVmt = ^PVmt;
  TVmt = record
    vInstanceSize, vInstanceSize2: SizeInt;
    vParentRef: PPVmt;
    vClassName: PShortString;
    vDynamicTable, vMethodTable, vFieldTable, vTypeInfo, vInitTable, vAutoTable: Pointer;
    vIntfTable: PInterfaceTable;
    vMsgStrPtr: PStringMessageTable;
    vDestroy, vNewInstance, vFreeInstance, vSafeCallException, vDefaultHandler,
      vAfterConstruction, vBeforeDestruction, vDefaultHandlerStr, vDispatch, vDispatchStr,
      vEquals, vGetHashCode, vToString: CodePointer;
  private
    function GetParent: PVmt; inline;
  public
    property vParent: PVmt read GetParent;
  end;

  PMethod = ^TMethod;
  TMethod = record
    Code: CodePointer;
    Data: Pointer;
  end;

  TObject = class;
  TClass = class of TObject;
  PClass = ^TClass;

  { The virtual methods stand in the order of their slots. }
  TObject = class
  public
    constructor Create;
    destructor Destroy; virtual;
    class function NewInstance: TObject; virtual;
    procedure FreeInstance; virtual;
    function SafeCallException(ExceptObject: TObject; ExceptAddr: CodePointer): HRESULT; virtual;
    procedure DefaultHandler(var Message); virtual;
    procedure AfterConstruction; virtual;
    procedure BeforeDestruction; virtual;
    procedure DefaultHandlerStr(var Message); virtual;
    procedure Dispatch(var Message); virtual;
    procedure DispatchStr(var Message); virtual;
    function Equals(Obj: TObject): Boolean; virtual;
    function GetHashCode: PtrInt; virtual;
    function ToString: AnsiString; virtual;
    procedure Free;
    class function InitInstance(Instance: Pointer): TObject; inline;
    procedure CleanupInstance; inline;
    class function ClassType: TClass; inline;
    class function ClassInfo: Pointer;
    class function ClassName: ShortString;
    class function ClassNameIs(const Name: ShortString): Boolean;
    class function ClassParent: TClass; inline;
    class function InstanceSize: SizeInt; inline;
    class function InheritsFrom(AClass: TClass): Boolean;
    class function StringMessageTable: PStringMessageTable;
    class function MethodAddress(const Name: ShortString): CodePointer;
    class function MethodName(Address: CodePointer): ShortString;
    function FieldAddress(const Name: ShortString): Pointer;
    function GetInterface(const IID: TGuid; out Obj): Boolean; overload;
    function GetInterface(const IIDStr: ShortString; out Obj): Boolean; overload;
    function GetInterfaceByStr(const IIDStr: ShortString; out Obj): Boolean;
    function GetInterfaceWeak(const IID: TGuid; out Obj): Boolean;
    class function GetInterfaceEntry(const IID: TGuid): PInterfaceEntry;
    class function GetInterfaceEntryByStr(const IIDStr: ShortString): PInterfaceEntry;
    class function GetInterfaceTable: PInterfaceTable;
    class function UnitName: AnsiString;
    class function QualifiedClassName: AnsiString;
  end;

  IUnknown = interface
    ['{00000000-0000-0000-C000-000000000046}']
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  end;
  IInterface = IUnknown;
  PUnknown = ^IUnknown;
  PPUnknown = ^PUnknown;
  PInterface = PUnknown;

{$M+}
  IInvokable = interface(IInterface)
  end;
{$M-}

  IEnumerator = interface(IInterface)
    function GetCurrent: TObject;
    function MoveNext: Boolean;
    procedure Reset;
    property Current: TObject read GetCurrent;
  end;

  IEnumerable = interface(IInterface)
    function GetEnumerator: IEnumerator;
  end;

  IDispatch = interface(IUnknown)
    ['{00020400-0000-0000-C000-000000000046}']
    function GetTypeInfoCount(out Count: LongInt): HRESULT; stdcall;
    function GetTypeInfo(Index, LocaleID: LongInt; out TypeInfo): HRESULT; stdcall;
    function GetIDsOfNames(const IID: TGuid; Names: Pointer; NameCount, LocaleID: LongInt;
      DispIDs: Pointer): HRESULT; stdcall;
    function Invoke(DispID: LongInt; const IID: TGuid; LocaleID: LongInt; Flags: Word;
      var Params; VarResult, ExcepInfo, ArgErr: Pointer): HRESULT; stdcall;
  end;
  PDispatch = ^IDispatch;
  PPDispatch = ^PDispatch;

  TInterfacedObject = class(TObject, IUnknown)
  protected
    FRefCount, FDestroyCount: LongInt;
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  public
    destructor Destroy; override;
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
    class function NewInstance: TObject; override;
    property RefCount: LongInt read FRefCount;
  end;
  TInterfacedClass = class of TInterfacedObject;

  TAggregatedObject = class(TObject)
  private
    FController: Pointer;
    function GetController: IUnknown;
  protected
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; cdecl;
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  public
    constructor Create(const AController: IUnknown);
    property Controller: IUnknown read GetController;
  end;

  TContainedObject = class(TAggregatedObject, IInterface)
  protected
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; virtual; cdecl;
  end;

  TExceptProc = procedure(Obj: TObject; Addr: CodePointer; FrameCount: LongInt;
    Frames: PCodePointer);
  PExceptObject = ^TExceptObject;
  TExceptObject = record
    FObject: TObject;
    Addr: CodePointer;
    Next: PExceptObject;
    RefCount, FrameCount: LongInt;
    Frames: PCodePointer;
  end;

  PVarRec = ^TVarRec;
  { A short value is at the low end of the word, whatever the byte order. }
  TVarRec = record
    case VType: SizeInt of
      vtInteger: ({$ifdef ENDIAN_BIG}AboveInteger: array[1..4] of Byte;{$endif} VInteger: LongInt);
      vtBoolean: ({$ifdef ENDIAN_BIG}AboveBoolean: array[1..7] of Byte;{$endif} VBoolean: Boolean);
      vtChar: ({$ifdef ENDIAN_BIG}AboveChar: array[1..7] of Byte;{$endif} VChar: Char);
      vtExtended: (VExtended: PExtended);
      vtString: (VString: PShortString);
      vtPointer: (VPointer: Pointer);
      vtPChar: (VPChar: PChar);
      vtObject: (VObject: TObject);
      vtClass: (VClass: TClass);
      vtWideChar:
        ({$ifdef ENDIAN_BIG}AboveWideChar: array[1..6] of Byte;{$endif} VWideChar: WideChar);
      vtPWideChar: (VPWideChar: PWideChar);
      vtAnsiString: (VAnsiString: Pointer);
      vtCurrency: (VCurrency: PCurrency);
      vtVariant: (VVariant: PVariant);
      vtInterface: (VInterface: Pointer);
      vtWideString: (VWideString: Pointer);
      vtInt64: (VInt64: PInt64);
      vtQWord: (VQWord: PQWord);
      vtUnicodeString: (VUnicodeString: Pointer);
  end;

const
  IObjectInstance: TGuid = (D1: $D91C9AF4; D2: $3C93; D3: $420F;
    D4: ($A3, $03, $BF, $5B, $A8, $2B, $FD, $23));

var
  ExceptProc, RaiseProc: TExceptProc;
  ExceptObjProc, ExceptClsProc: Pointer;
