{ Reading and writing components, in binary and as text. }

const
  FilerSignature: array[1..4] of Char = 'TPF0';
  toEOF = Char(0);
  toSymbol = Char(1);
  toString = Char(2);
  toInteger = Char(3);
  toFloat = Char(4);
  toWString = Char(5);

type
  TValueType = (vaNull, vaList, vaInt8, vaInt16, vaInt32, vaExtended, vaString, vaIdent, vaFalse,
    vaTrue, vaBinary, vaSet, vaLString, vaNil, vaCollection, vaSingle, vaCurrency, vaDate,
    vaWString, vaInt64, vaUTF8String, vaUString, vaQWord);
  TFilerFlag = (ffInherited, ffChildPos, ffInline);
  TFilerFlags = set of TFilerFlag;
  TObjectTextEncoding = (oteDFM, oteLFM);
  TReaderProc = procedure(Reader: TReader) of object;
  TWriterProc = procedure(Writer: TWriter) of object;
  TStreamProc = procedure(Stream: TStream) of object;

  TFiler = class(TObject)
  private
    FRoot, FLookupRoot: TComponent;
    FAncestor: TPersistent;
    FIgnoreChildren: Boolean;
  protected
    procedure SetRoot(ARoot: TComponent); virtual;
  public
    procedure DefineProperty(const Name: string; ReadData: TReaderProc; WriteData: TWriterProc;
      HasData: Boolean); virtual; abstract;
    procedure DefineBinaryProperty(const Name: string; ReadData, WriteData: TStreamProc;
      HasData: Boolean); virtual; abstract;
    procedure FlushBuffer; virtual; abstract;
    property Root: TComponent read FRoot write SetRoot;
    property LookupRoot: TComponent read FLookupRoot;
    property Ancestor: TPersistent read FAncestor write FAncestor;
    property IgnoreChildren: Boolean read FIgnoreChildren write FIgnoreChildren;
  end;

  TAbstractObjectReader = class
  public
    procedure FlushBuffer; virtual;
    procedure ReadSignature; virtual; abstract;
    function NextValue: TValueType; virtual; abstract;
    function ReadValue: TValueType; virtual; abstract;
    procedure BeginRootComponent; virtual; abstract;
    procedure BeginComponent(var Flags: TFilerFlags; var AChildPos: Integer;
      var CompClassName, CompName: string); virtual; abstract;
    function BeginProperty: string; virtual; abstract;
    procedure Read(var Buf; Count: LongInt); virtual; abstract;
    procedure ReadBinary(const DestData: TMemoryStream); virtual; abstract;
    function ReadFloat: Extended; virtual; abstract;
    function ReadSingle: Single; virtual; abstract;
    function ReadDate: TDateTime; virtual; abstract;
    function ReadCurrency: Currency; virtual; abstract;
    function ReadIdent(ValueType: TValueType): string; virtual; abstract;
    function ReadInt8: ShortInt; virtual; abstract;
    function ReadInt16: SmallInt; virtual; abstract;
    function ReadInt32: LongInt; virtual; abstract;
    function ReadInt64: Int64; virtual; abstract;
    function ReadSet(EnumType: Pointer): Integer; virtual; abstract;
    function ReadStr: string; virtual; abstract;
    function ReadString(StringType: TValueType): string; virtual; abstract;
    function ReadWideString: WideString; virtual; abstract;
    function ReadUnicodeString: UnicodeString; virtual; abstract;
    procedure SkipComponent(SkipComponentInfos: Boolean); virtual; abstract;
    procedure SkipValue; virtual; abstract;
  end;

  { Reads no further than it needs, so the stream may hold other things after a component. }
  TBinaryObjectReader = class(TAbstractObjectReader)
  private
    FAhead: Byte;
    function ReadByte: Byte;
    function ReadBytes(Count: Int64): string;
    procedure SkipProperties;
  protected
    FStream: TStream;
    { They differ by one while FAhead holds a byte that is still to be read. }
    FBufPos, FBufEnd, FBufSize: Integer;
    FBuffer: Pointer;
    function ReadWord: Word;
    function ReadDWord: LongWord;
    function ReadQWord: QWord;
    function ReadExtended: Extended;
    procedure SkipProperty;
    procedure SkipSetBody;
  public
    constructor Create(Stream: TStream; BufSize: Integer);
    destructor Destroy; override;
    procedure ReadSignature; override;
    function NextValue: TValueType; override;
    function ReadValue: TValueType; override;
    procedure BeginRootComponent; override;
    procedure BeginComponent(var Flags: TFilerFlags; var AChildPos: Integer;
      var CompClassName, CompName: string); override;
    function BeginProperty: string; override;
    procedure Read(var Buf; Count: LongInt); override;
    procedure ReadBinary(const DestData: TMemoryStream); override;
    function ReadFloat: Extended; override;
    function ReadSingle: Single; override;
    function ReadDate: TDateTime; override;
    function ReadCurrency: Currency; override;
    function ReadIdent(ValueType: TValueType): string; override;
    function ReadInt8: ShortInt; override;
    function ReadInt16: SmallInt; override;
    function ReadInt32: LongInt; override;
    function ReadInt64: Int64; override;
    function ReadSet(EnumType: Pointer): Integer; override;
    function ReadStr: string; override;
    function ReadString(StringType: TValueType): string; override;
    function ReadWideString: WideString; override;
    function ReadUnicodeString: UnicodeString; override;
    procedure SkipComponent(SkipComponentInfos: Boolean); override;
    procedure SkipValue; override;
  end;

  TAbstractObjectWriter = class
  public
    procedure FlushBuffer; virtual;
    procedure BeginCollection; virtual; abstract;
    procedure BeginComponent(Component: TComponent; Flags: TFilerFlags; ChildPos: Integer); virtual;
      abstract;
    procedure WriteSignature; virtual; abstract;
    procedure BeginList; virtual; abstract;
    procedure EndList; virtual; abstract;
    procedure BeginProperty(const PropName: string); virtual; abstract;
    procedure EndProperty; virtual; abstract;
    procedure Write(const Buffer; Count: LongInt); virtual; abstract;
    procedure WriteBinary(const Buffer; Count: LongInt); virtual; abstract;
    procedure WriteBoolean(Value: Boolean); virtual; abstract;
    procedure WriteFloat(const Value: Extended); virtual; abstract;
    procedure WriteSingle(const Value: Single); virtual; abstract;
    procedure WriteDate(const Value: TDateTime); virtual; abstract;
    procedure WriteCurrency(const Value: Currency); virtual; abstract;
    procedure WriteIdent(const Ident: string); virtual; abstract;
    procedure WriteInteger(Value: Int64); virtual; abstract;
    procedure WriteUInt64(Value: QWord); virtual; abstract;
    procedure WriteVariant(const VarValue: Variant); virtual; abstract;
    procedure WriteMethodName(const Name: string); virtual; abstract;
    procedure WriteSet(Value: LongInt; SetType: Pointer); virtual; abstract;
    procedure WriteString(const Value: string); virtual; abstract;
    procedure WriteWideString(const Value: WideString); virtual; abstract;
    procedure WriteUnicodeString(const Value: UnicodeString); virtual; abstract;
  end;

  TBinaryObjectWriter = class(TAbstractObjectWriter)
  private
    procedure WriteHeader(const AClassName, AName: string; Flags: TFilerFlags; ChildPos: Integer);
    procedure WriteNumber(Kind: TValueType; Bits: QWord; Size: Integer);
    procedure WriteUnits(Kind: TValueType; const Value: UnicodeString);
  protected
    FStream: TStream;
    { For descendants that work out a position. All stay zero, as nothing is held back. }
    FBufPos, FBufEnd, FBufSize: Integer;
    FBuffer: Pointer;
    procedure WriteWord(Value: Word);
    procedure WriteDWord(Value: LongWord);
    procedure WriteQWord(Value: QWord);
    procedure WriteExtended(Value: Extended);
    procedure WriteValue(Value: TValueType);
  public
    constructor Create(Stream: TStream; BufSize: Integer);
    procedure WriteStr(const Value: string);
    procedure BeginCollection; override;
    procedure BeginComponent(Component: TComponent; Flags: TFilerFlags; ChildPos: Integer);
      override;
    procedure WriteSignature; override;
    procedure BeginList; override;
    procedure EndList; override;
    procedure BeginProperty(const PropName: string); override;
    procedure EndProperty; override;
    procedure Write(const Buffer; Count: LongInt); override;
    procedure WriteBinary(const Buffer; Count: LongInt); override;
    procedure WriteBoolean(Value: Boolean); override;
    procedure WriteFloat(const Value: Extended); override;
    procedure WriteSingle(const Value: Single); override;
    procedure WriteDate(const Value: TDateTime); override;
    procedure WriteCurrency(const Value: Currency); override;
    procedure WriteIdent(const Ident: string); override;
    procedure WriteInteger(Value: Int64); override;
    procedure WriteUInt64(Value: QWord); override;
    procedure WriteVariant(const VarValue: Variant); override;
    procedure WriteMethodName(const Name: string); override;
    procedure WriteSet(Value: LongInt; SetType: Pointer); override;
    procedure WriteString(const Value: string); override;
    procedure WriteWideString(const Value: WideString); override;
    procedure WriteUnicodeString(const Value: UnicodeString); override;
  end;

  TTextObjectWriter = class(TAbstractObjectWriter);

  TFindMethodEvent = procedure(Reader: TReader; const MethodName: string; var Address: CodePointer;
    var Error: Boolean) of object;
  TSetMethodPropertyEvent = procedure(Reader: TReader; Instance: TPersistent; PropInfo: PPropInfo;
    const TheMethodName: string; var Handled: Boolean) of object;
  TSetNameEvent = procedure(Reader: TReader; Component: TComponent; var Name: string) of object;
  TReferenceNameEvent = procedure(Reader: TReader; var Name: string) of object;
  TAncestorNotFoundEvent = procedure(Reader: TReader; const ComponentName: string;
    ComponentClass: TPersistentClass; var Component: TComponent) of object;
  TReadComponentsProc = procedure(Component: TComponent) of object;
  TReaderError = procedure(Reader: TReader; const Message: string; var Handled: Boolean) of object;
  TPropertyNotFoundEvent = procedure(Reader: TReader; Instance: TPersistent; var PropName: string;
    IsPath: Boolean; var Handled, Skip: Boolean) of object;
  TFindComponentClassEvent = procedure(Reader: TReader; const ClassName: string;
    var ComponentClass: TComponentClass) of object;
  TCreateComponentEvent = procedure(Reader: TReader; ComponentClass: TComponentClass;
    var Component: TComponent) of object;
  TReadWriteStringPropertyEvent = procedure(Sender: TObject; const Instance: TPersistent;
    PropInfo: PPropInfo; var Content: string) of object;
  TFindAncestorEvent = procedure(Writer: TWriter; Component: TComponent; const Name: string;
    var Ancestor, RootAncestor: TComponent) of object;
  TWriteMethodPropertyEvent = procedure(Writer: TWriter; Instance: TPersistent; PropInfo: PPropInfo;
    const MethodValue, DefMethodValue: TMethod; var Handled: Boolean) of object;

  { A property that is to point to the component which Path names. }
  TComponentReference = record
  private
    Instance: TPersistent;
    Prop: PPropInfo;
    Root: TComponent;
    Path: string;
    function Resolve(Target: TComponent): Boolean;
    function Matches(ARoot: TComponent; const RootName: string): Boolean;
  end;

  TReader = class(TFiler)
  private
    FDriver: TAbstractObjectReader;
    FOwner, FParent: TComponent;
    FLoaded: TFPList;
    FReferences: array of TComponentReference;
    FPropName: string;
    FCanHandleExceptions: Boolean;
    FOnFindMethod: TFindMethodEvent;
    FOnSetMethodProperty: TSetMethodPropertyEvent;
    FOnSetName: TSetNameEvent;
    FOnReferenceName: TReferenceNameEvent;
    FOnAncestorNotFound: TAncestorNotFoundEvent;
    FOnError: TReaderError;
    FOnPropertyNotFound: TPropertyNotFoundEvent;
    FOnFindComponentClass: TFindComponentClassEvent;
    FOnCreateComponent: TCreateComponentEvent;
    FOnReadStringProperty: TReadWriteStringPropertyEvent;
    function FindComponentClass(const AClassName: string): TComponentClass;
    function FindInherited(const AClassName, AName: string): TComponent;
    function CreateComponent(const AClassName: string; Flags: TFilerFlags): TComponent;
    procedure LoadState(Component: TComponent);
    procedure ResolveReferences;
    procedure CopyList(Writer: TWriter; OfProperties: Boolean);
    procedure ReadPath(Instance: TPersistent; Path: string);
    function FindProperty(Instance: TPersistent; IsPath: Boolean; out Skip: Boolean): PPropInfo;
    function ReadOrdinal(Info: PTypeInfo): Int64;
    procedure ReadMethodProperty(Instance: TPersistent; Prop: PPropInfo);
    procedure ReadObjectProperty(Instance: TPersistent; Prop: PPropInfo);
  protected
    function Error(const Message: string): Boolean; virtual;
    function FindMethod(ARoot: TComponent; const AMethodName: string): CodePointer; virtual;
    procedure ReadProperty(AInstance: TPersistent);
    procedure ReadPropValue(Instance: TPersistent; PropInfo: Pointer);
    procedure PropertyError;
    procedure ReadData(Instance: TComponent);
    function CreateDriver(Stream: TStream; BufSize: Integer): TAbstractObjectReader; virtual;
    property PropName: string read FPropName;
    property CanHandleExceptions: Boolean read FCanHandleExceptions;
  public
    constructor Create(Stream: TStream; BufSize: Integer);
    destructor Destroy; override;
    procedure FlushBuffer; override;
    procedure BeginReferences;
    procedure CheckValue(Value: TValueType);
    procedure DefineProperty(const Name: string; AReadData: TReaderProc; WriteData: TWriterProc;
      HasData: Boolean); override;
    procedure DefineBinaryProperty(const Name: string; AReadData, WriteData: TStreamProc;
      HasData: Boolean); override;
    function EndOfList: Boolean;
    procedure EndReferences;
    procedure FixupReferences;
    function NextValue: TValueType;
    procedure Read(var Buf; Count: LongInt); virtual;
    function ReadBoolean: Boolean;
    function ReadChar: Char;
    function ReadWideChar: WideChar;
    function ReadUnicodeChar: UnicodeChar;
    procedure ReadCollection(Collection: TCollection);
    function ReadComponent(Component: TComponent): TComponent;
    procedure ReadComponents(AOwner, AParent: TComponent; Proc: TReadComponentsProc);
    function ReadFloat: Extended;
    function ReadSingle: Single;
    function ReadDate: TDateTime;
    function ReadCurrency: Currency;
    function ReadIdent: string;
    function ReadInteger: LongInt;
    function ReadInt64: Int64;
    function ReadSet(EnumType: Pointer): Integer;
    procedure ReadListBegin;
    procedure ReadListEnd;
    function ReadRootComponent(ARoot: TComponent): TComponent;
    function ReadVariant: Variant;
    procedure ReadSignature;
    function ReadString: string;
    function ReadWideString: WideString;
    function ReadUnicodeString: UnicodeString;
    function ReadValue: TValueType;
    procedure CopyValue(Writer: TWriter);
    property Driver: TAbstractObjectReader read FDriver;
    property Owner: TComponent read FOwner write FOwner;
    property Parent: TComponent read FParent write FParent;
    property OnError: TReaderError read FOnError write FOnError;
    property OnPropertyNotFound: TPropertyNotFoundEvent read FOnPropertyNotFound
      write FOnPropertyNotFound;
    property OnFindMethod: TFindMethodEvent read FOnFindMethod write FOnFindMethod;
    property OnSetMethodProperty: TSetMethodPropertyEvent read FOnSetMethodProperty
      write FOnSetMethodProperty;
    property OnSetName: TSetNameEvent read FOnSetName write FOnSetName;
    property OnReferenceName: TReferenceNameEvent read FOnReferenceName write FOnReferenceName;
    property OnAncestorNotFound: TAncestorNotFoundEvent read FOnAncestorNotFound
      write FOnAncestorNotFound;
    property OnCreateComponent: TCreateComponentEvent read FOnCreateComponent
      write FOnCreateComponent;
    property OnFindComponentClass: TFindComponentClassEvent read FOnFindComponentClass
      write FOnFindComponentClass;
    property OnReadStringProperty: TReadWriteStringPropertyEvent read FOnReadStringProperty
      write FOnReadStringProperty;
  end;

  TWriter = class(TFiler)
  private
    FDriver: TAbstractObjectWriter;
    FOwnsDriver: Boolean;
    FRootAncestor: TComponent;
    FPropertyPath: string;
    { The ancestor's children, and how many of the component's own have been written. }
    FAncestors: TFPList;
    FChildCount: Integer;
    FOnFindAncestor: TFindAncestorEvent;
    FOnWriteMethodProperty: TWriteMethodPropertyEvent;
    FOnWriteStringProperty: TReadWriteStringPropertyEvent;
    procedure AddAncestor(Component: TComponent);
    procedure WriteComponentData(Instance: TComponent);
    procedure BeginProperty(const Name: string);
    procedure WriteOrdinalProperty(Instance, Base: TPersistent; Prop: PPropInfo);
    procedure WriteTextProperty(Instance, Base: TPersistent; Prop: PPropInfo);
    procedure WriteRealProperty(Instance, Base: TPersistent; Prop: PPropInfo);
    procedure WriteMethodProperty(Instance, Base: TPersistent; Prop: PPropInfo);
    procedure WriteObjectProperty(Value, Base: TObject; Prop: PPropInfo);
    procedure WriteReference(Value, Base: TComponent; Prop: PPropInfo);
  protected
    procedure SetRoot(ARoot: TComponent); override;
    procedure WriteBinary(AWriteData: TStreamProc);
    procedure WriteProperty(Instance: TPersistent; PropInfo: Pointer);
    procedure WriteProperties(Instance: TPersistent);
    procedure WriteChildren(Instance: TComponent);
    function CreateDriver(Stream: TStream; BufSize: Integer): TAbstractObjectWriter; virtual;
  public
    constructor Create(ADriver: TAbstractObjectWriter);
    constructor Create(Stream: TStream; BufSize: Integer);
    destructor Destroy; override;
    procedure FlushBuffer; override;
    procedure DefineProperty(const Name: string; ReadData: TReaderProc; AWriteData: TWriterProc;
      HasData: Boolean); override;
    procedure DefineBinaryProperty(const Name: string; ReadData, AWriteData: TStreamProc;
      HasData: Boolean); override;
    procedure Write(const Buffer; Count: LongInt); virtual;
    procedure WriteBoolean(Value: Boolean);
    procedure WriteCollection(Value: TCollection);
    procedure WriteComponent(Component: TComponent);
    procedure WriteChar(Value: Char);
    procedure WriteWideChar(Value: WideChar);
    procedure WriteDescendent(ARoot, AAncestor: TComponent);
    procedure WriteFloat(const Value: Extended);
    procedure WriteSingle(const Value: Single);
    procedure WriteDate(const Value: TDateTime);
    procedure WriteCurrency(const Value: Currency);
    procedure WriteIdent(const Ident: string);
    procedure WriteInteger(Value: LongInt); overload;
    procedure WriteInteger(Value: Int64); overload;
    procedure WriteSet(Value: LongInt; SetType: Pointer);
    procedure WriteListBegin;
    procedure WriteListEnd;
    procedure WriteSignature;
    procedure WriteRootComponent(ARoot: TComponent);
    procedure WriteString(const Value: string);
    procedure WriteWideString(const Value: WideString);
    procedure WriteUnicodeString(const Value: UnicodeString);
    procedure WriteVariant(const VarValue: Variant);
    property RootAncestor: TComponent read FRootAncestor write FRootAncestor;
    property OnFindAncestor: TFindAncestorEvent read FOnFindAncestor write FOnFindAncestor;
    property OnWriteMethodProperty: TWriteMethodPropertyEvent read FOnWriteMethodProperty
      write FOnWriteMethodProperty;
    property OnWriteStringProperty: TReadWriteStringPropertyEvent read FOnWriteStringProperty
      write FOnWriteStringProperty;
    property Driver: TAbstractObjectWriter read FDriver;
    property PropertyPath: string read FPropertyPath;
  end;

  TParser = class(TObject)
  private
    FText: string;
    { The next character, and the one that starts its line. }
    FNext, FLineStart: PChar;
    FSourceLine: Integer;
    FToken, FFloatType: Char;
    FTokenText: string;
    FTokenWideText: UnicodeString;
    function Take(const Chars: TSysCharSet): string;
    procedure SkipBlanks;
    procedure ScanNumber;
    procedure ScanString;
  public
    constructor Create(Stream: TStream);
    procedure CheckToken(T: Char);
    procedure CheckTokenSymbol(const S: string);
    procedure Error(const Ident: string);
    procedure ErrorFmt(const Ident: string; const Args: array of const);
    procedure ErrorStr(const Message: string);
    procedure HexToBinary(Stream: TStream);
    function NextToken: Char;
    function SourcePos: LongInt;
    function TokenComponentIdent: string;
    function TokenFloat: Extended;
    function TokenInt: Int64;
    function TokenString: string;
    function TokenWideString: WideString;
    function TokenSymbolIs(const S: string): Boolean;
    property FloatType: Char read FFloatType;
    property SourceLine: Integer read FSourceLine;
    property Token: Char read FToken;
  end;
