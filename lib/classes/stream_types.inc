{ The streams. }

const
  BITSHIFT = 5;
  MASK = 31;
  MaxBitFlags = $7FFFFFE0;
  MaxBitRec = MaxBitFlags div 32;
  soFromBeginning = 0;
  soFromCurrent = 1;
  soFromEnd = 2;
  fmCreate = $FF00;
  fmOpenRead = SysUtils.fmOpenRead;
  fmOpenWrite = SysUtils.fmOpenWrite;
  fmOpenReadWrite = SysUtils.fmOpenReadWrite;

type
  TBitArray = array[0..MaxBitRec - 1] of Cardinal;
  TSeekOrigin = (soBeginning, soCurrent, soEnd);

  TStream = class(TObject)
  protected
    procedure InvalidSeek; virtual;
    procedure Discard(const Count: Int64);
    procedure DiscardLarge(Count: Int64; const MaxBufferSize: LongInt);
    procedure FakeSeekForward(Offset: Int64; const Origin: TSeekOrigin; const Pos: Int64);
    function GetPosition: Int64; virtual;
    procedure SetPosition(const Pos: Int64); virtual;
    function GetSize: Int64; virtual;
    procedure SetSize64(const NewSize: Int64); virtual;
    procedure SetSize(NewSize: LongInt); virtual; overload;
    procedure SetSize(const NewSize: Int64); virtual; overload;
    procedure ReadNotImplemented;
    procedure WriteNotImplemented;
  public
    function Read(var Buffer; Count: LongInt): LongInt; virtual; overload;
    function Read(Buffer: TBytes; Offset, Count: LongInt): LongInt; overload;
    function Write(const Buffer; Count: LongInt): LongInt; virtual; overload;
    function Write(const Buffer: TBytes; Offset, Count: LongInt): LongInt; overload;
    function Seek(Offset: LongInt; Origin: Word): LongInt; virtual; overload;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; virtual; overload;
    procedure ReadBuffer(var Buffer; Count: LongInt);
    procedure WriteBuffer(const Buffer; Count: LongInt);
    function CopyFrom(Source: TStream; Count: Int64): Int64;
    function ReadComponent(Instance: TComponent): TComponent;
    function ReadComponentRes(Instance: TComponent): TComponent;
    procedure WriteComponent(Instance: TComponent);
    procedure WriteComponentRes(const ResName: string; Instance: TComponent);
    procedure WriteDescendent(Instance, Ancestor: TComponent);
    procedure WriteDescendentRes(const ResName: string; Instance, Ancestor: TComponent);
    procedure WriteResourceHeader(const ResName: string; var FixupInfo: Integer);
    procedure FixupResourceHeader(FixupInfo: Integer);
    procedure ReadResHeader;
    function ReadByte: Byte;
    function ReadWord: Word;
    function ReadDWord: Cardinal;
    function ReadQWord: QWord;
    function ReadAnsiString: string;
    procedure WriteByte(B: Byte);
    procedure WriteWord(W: Word);
    procedure WriteDWord(D: Cardinal);
    procedure WriteQWord(Q: QWord);
    procedure WriteAnsiString(const S: string); virtual;
    property Position: Int64 read GetPosition write SetPosition;
    property Size: Int64 read GetSize write SetSize64;
  end;

  IStreamPersist = interface
    ['{B8CD12A3-267A-11D4-83DA-00C04F60B2DD}']
    procedure LoadFromStream(Stream: TStream);
    procedure SaveToStream(Stream: TStream);
  end;

  TOwnerStream = class(TStream)
  protected
    FOwner: Boolean;
    FSource: TStream;
  public
    constructor Create(ASource: TStream);
    destructor Destroy; override;
    property Source: TStream read FSource;
    property SourceOwner: Boolean read FOwner write FOwner;
  end;

  THandleStream = class(TStream)
  private
    FHandle: THandle;
  protected
    procedure SetSize(NewSize: LongInt); override;
    procedure SetSize(const NewSize: Int64); override;
  public
    constructor Create(AHandle: THandle);
    function Read(var Buffer; Count: LongInt): LongInt; override;
    function Write(const Buffer; Count: LongInt): LongInt; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override;
    property Handle: THandle read FHandle;
  end;

  TFileStream = class(THandleStream)
  private
    FFileName: string;
    FOpen: Boolean;
  public
    constructor Create(const AFileName: string; Mode: Word);
    constructor Create(const AFileName: string; Mode: Word; Rights: Cardinal);
    destructor Destroy; override;
    property FileName: string read FFileName;
  end;

  TCustomMemoryStream = class(TStream)
  private
    FMemory: Pointer;
    FSize, FPosition: PtrInt;
  protected
    function GetSize: Int64; override;
    function GetPosition: Int64; override;
    procedure SetPointer(Ptr: Pointer; ASize: PtrInt);
  public
    function Read(var Buffer; Count: LongInt): LongInt; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override;
    procedure SaveToStream(Stream: TStream);
    procedure SaveToFile(const FileName: string);
    property Memory: Pointer read FMemory;
  end;

  TMemoryStream = class(TCustomMemoryStream)
  private
    FCapacity: PtrInt;
    procedure SetCapacity(NewCapacity: PtrInt);
    procedure PrepareWrite(Finish: PtrInt);
    function RoundedCapacity(Wanted: PtrInt): PtrInt;
  protected
    function Realloc(var NewCapacity: PtrInt): Pointer; virtual;
    property Capacity: PtrInt read FCapacity write SetCapacity;
  public
    destructor Destroy; override;
    procedure Clear;
    procedure LoadFromStream(Stream: TStream);
    procedure LoadFromFile(const FileName: string);
    procedure SetSize(const NewSize: Int64); override;
    function Write(const Buffer; Count: LongInt): LongInt; override;
  end;

  TBytesStream = class(TMemoryStream)
  private
    FBytes: TBytes;
  protected
    function Realloc(var NewCapacity: PtrInt): Pointer; override;
  public
    constructor Create(const ABytes: TBytes); virtual; overload;
    property Bytes: TBytes read FBytes;
  end;

  TStringStream = class(TBytesStream)
  private
    { Nil stands for the default encoding, in which text is stored as it is. }
    FEncoding: TEncoding;
    FOwnsEncoding: Boolean;
    procedure UseEncoding(AEncoding: TEncoding; Owned: Boolean);
    function GetEncoding: TEncoding;
    function TextAt(Start, Count: PtrInt): string;
    function Advance(Count: PtrInt): PtrInt;
    function GetDataString: string;
    function GetUnicodeDataString: UnicodeString;
  public
    constructor Create; overload;
    constructor Create(const ABytes: TBytes); override; overload;
    constructor Create(const AString: string); overload;
    constructor CreateRaw(const AString: RawByteString); overload;
    constructor Create(const AString: string; AEncoding: TEncoding; AOwnsEncoding: Boolean = True);
      overload;
    constructor Create(const AString: string; ACodePage: Integer); overload;
    constructor Create(const AString: UnicodeString); overload;
    constructor Create(const AString: UnicodeString; AEncoding: TEncoding;
      AOwnsEncoding: Boolean = True); overload;
    constructor Create(const AString: UnicodeString; ACodePage: Integer); overload;
    destructor Destroy; override;
    function ReadUnicodeString(Count: LongInt): UnicodeString;
    procedure WriteUnicodeString(const AString: UnicodeString);
    function ReadAnsiString(Count: LongInt): AnsiString; overload;
    procedure WriteAnsiString(const AString: AnsiString); override;
    function ReadString(Count: LongInt): string;
    procedure WriteString(const AString: string);
    property DataString: string read GetDataString;
    property UnicodeDataString: UnicodeString read GetUnicodeDataString;
    property OwnsEncoding: Boolean read FOwnsEncoding;
    property Encoding: TEncoding read GetEncoding;
  end;

  TRawByteStringStream = class(TBytesStream)
  public
    constructor Create(const AData: RawByteString); overload;
    function DataString: RawByteString;
    function ReadString(Count: LongInt): RawByteString;
    procedure WriteString(const AString: RawByteString);
  end;

  TResourceStream = class(TCustomMemoryStream)
  private
    FData: HGLOBAL;
    procedure Open(Instance: HMODULE; Name, Kind: PChar; const Shown: string);
  public
    destructor Destroy; override;
    constructor Create(Instance: HMODULE; const ResName: string; ResType: PChar);
    constructor CreateFromID(Instance: HMODULE; ResID: Integer; ResType: PChar);
  end;

  TProxyStream = class(TStream)
  private
    FStream: IStream;
  protected
    function GetIStream: IStream;
  public
    constructor Create(const Stream: IStream);
    function Read(var Buffer; Count: LongInt): LongInt; override;
    function Write(const Buffer; Count: LongInt): LongInt; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override;
    procedure Check(Err: Integer); virtual;
  end;

  TStreamOwnership = (soReference, soOwned);

  TStreamAdapter = class(TInterfacedObject, IStream)
  private
    FStream: TStream;
    FOwnership: TStreamOwnership;
    FReverted: Boolean;
  public
    constructor Create(Stream: TStream; Ownership: TStreamOwnership = soReference);
    destructor Destroy; override;
    function Read(Buffer: Pointer; Count: DWord; CountRead: PDWord): HRESULT; virtual; stdcall;
    function Write(Buffer: Pointer; Count: DWord; CountWritten: PDWord): HRESULT; virtual; stdcall;
    function Seek(Offset: LargeInt; Origin: DWord; out Position: LargeUInt): HRESULT; virtual;
      stdcall;
    function SetSize(NewSize: LargeUInt): HRESULT; virtual; stdcall;
    function CopyTo(Target: IStream; Count: LargeUInt;
      out CountRead, CountWritten: LargeUInt): HRESULT; virtual; stdcall;
    function Commit(Flags: DWord): HRESULT; virtual; stdcall;
    function Revert: HRESULT; virtual; stdcall;
    function LockRegion(Offset, Count: LargeUInt; LockType: DWord): HRESULT; virtual; stdcall;
    function UnlockRegion(Offset, Count: LargeUInt; LockType: DWord): HRESULT; virtual; stdcall;
    function Stat(out Status: TStatStg; Flags: DWord): HRESULT; virtual; stdcall;
    function Clone(out Copy: IStream): HRESULT; virtual; stdcall;
    property Stream: TStream read FStream;
    property StreamOwnership: TStreamOwnership read FOwnership write FOwnership;
  end;
