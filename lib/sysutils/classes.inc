{ The records and classes of searches, locks and encodings. }

type
  TRawByteSearchRec = record
    Time: LongInt;
    Size: Int64;
    Attr: LongInt;
    Name: RawByteString;
    ExcludeAttr: LongInt;
    FindHandle: Pointer;
    Mode: LongInt;
  private
    function GetTimeStamp: TDateTime;
  public
    property TimeStamp: TDateTime read GetTimeStamp;
  end;
  TUnicodeSearchRec = record
    Time: LongInt;
    Size: Int64;
    Attr: LongInt;
    Name: UnicodeString;
    ExcludeAttr: LongInt;
    FindHandle: Pointer;
    Mode: LongInt;
  private
    function GetTimeStamp: TDateTime;
  public
    property TimeStamp: TDateTime read GetTimeStamp;
  end;
  TSearchRec = TRawByteSearchRec;

  { The size, attributes and mode are the target's. Only Windows gives it a TimeStamp. }
  TRawByteSymLinkRec = record
    TargetName: RawByteString;
    Size: Int64;
    Attr, Mode: LongInt;
    const TimeStamp: TDateTime = 0;
  end;
  TUnicodeSymLinkRec = record
    TargetName: UnicodeString;
    Attr: LongInt;
    Size: Int64;
    Mode: LongInt;
    const TimeStamp: TDateTime = 0;
  end;
  TSymLinkRec = TRawByteSymLinkRec;

  IReadWriteSync = interface
    ['{7B108C52-1D8F-4CDB-9CDF-57E071193D3F}']
    procedure BeginRead;
    procedure EndRead;
    function BeginWrite: Boolean;
    procedure EndWrite;
  end;

  TSimpleRWSync = class(TInterfacedObject, IReadWriteSync)
  private
    FSection: TRTLCriticalSection;
  public
    constructor Create; virtual;
    destructor Destroy; override;
    procedure BeginRead;
    procedure EndRead;
    function BeginWrite: Boolean;
    procedure EndWrite;
  end;

  TMultiReadExclusiveWriteSynchronizer = class(TInterfacedObject, IReadWriteSync)
  private
    { A writer holds the gate throughout; a new reader only passes it. }
    FGate, FReadersLock: TRTLCriticalSection;
    FReaders: array of record
      Thread: TThreadID;
      Depth: Integer;
    end;
    FReaderLeft: PRTLEvent;
    FWrites, FWriteDepth: Cardinal;
    FWriter: TThreadID;
    function CountReads(Change: Integer): Integer;
    function HasReaders: Boolean;
  public
    constructor Create; virtual;
    destructor Destroy; override;
    procedure BeginRead;
    procedure EndRead;
    { A reader lets go while it waits. False if another thread wrote in the meantime. }
    function BeginWrite: Boolean;
    procedure EndWrite;
    property RevisionLevel: Cardinal read FWrites;
    property WriterThreadID: TThreadID read FWriter;
  end;

  TEncoding = class
  protected
    FIsSingleByte: Boolean;
    FMaxCharSize: Integer;
    class function GetANSI: TEncoding; static;
    class function GetASCII: TEncoding; static;
    class function GetBigEndianUnicode: TEncoding; static;
    class function GetUnicode: TEncoding; static;
    class function GetUTF7: TEncoding; static;
    class function GetUTF8: TEncoding; static;
    function GetByteCount(Chars: PUnicodeChar; CharCount: Integer): Integer; overload; virtual;
      abstract;
    function GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte;
      ByteCount: Integer): Integer; overload; virtual; abstract;
    function GetCharCount(Bytes: PByte; ByteCount: Integer): Integer; overload; virtual; abstract;
    function GetChars(Bytes: PByte; ByteCount: Integer; Chars: PUnicodeChar;
      CharCount: Integer): Integer; overload; virtual; abstract;
    function GetCodePage: Cardinal; virtual; abstract;
    function GetEncodingName: UnicodeString; virtual;
    function GetAnsiBytes(Chars: PChar; CharCount: Integer): TBytes; overload; virtual;
    function GetAnsiString(Bytes: PByte; ByteCount: Integer): string; overload; virtual;
  public
    function GetMaxByteCount(CharCount: Integer): Integer; virtual; abstract;
    function GetMaxCharCount(ByteCount: Integer): Integer; virtual; abstract;
    function GetPreamble: TBytes; virtual; abstract;
    function Clone: TEncoding; virtual;
    class procedure FreeEncodings; static;
    class function IsStandardEncoding(Encoding: TEncoding): Boolean; static;
    class function GetEncoding(ACodePage: Integer): TEncoding; overload; static;
    class function GetEncoding(const Name: UnicodeString): TEncoding; overload; static;
    class function GetBufferEncoding(const Buffer: TBytes; var Encoding: TEncoding;
      DefaultEncoding: TEncoding): Integer; overload; static;
    class function GetBufferEncoding(const Buffer: TBytes; var Encoding: TEncoding): Integer;
      overload; static;
    class function Convert(Source, Destination: TEncoding; const Bytes: TBytes;
      StartIndex, Count: Integer): TBytes; overload; static;
    class function Convert(Source, Destination: TEncoding; const Bytes: TBytes): TBytes; overload;
      static;
    function GetByteCount(const Chars: TUnicodeCharArray; CharIndex, CharCount: Integer): Integer;
      overload;
    function GetByteCount(const Chars: TUnicodeCharArray): Integer; overload;
    function GetBytes(const Chars: TUnicodeCharArray; CharIndex, CharCount: Integer): TBytes;
      overload;
    function GetBytes(const Chars: TUnicodeCharArray): TBytes; overload;
    function GetBytes(const Chars: TUnicodeCharArray; CharIndex, CharCount: Integer;
      const Bytes: TBytes; ByteIndex: Integer): Integer; overload;
    function GetByteCount(const S: UnicodeString; CharIndex, CharCount: Integer): Integer; overload;
    function GetByteCount(const S: UnicodeString): Integer; overload;
    function GetBytes(const S: UnicodeString; CharIndex, CharCount: Integer): TBytes; overload;
    function GetBytes(const S: UnicodeString): TBytes; overload;
    function GetBytes(const S: UnicodeString; CharIndex, CharCount: Integer; const Bytes: TBytes;
      ByteIndex: Integer): Integer; overload;
    function GetCharCount(const Bytes: TBytes; ByteIndex, ByteCount: Integer): Integer; overload;
    function GetCharCount(const Bytes: TBytes): Integer; overload;
    function GetChars(const Bytes: TBytes; ByteIndex, ByteCount: Integer): TUnicodeCharArray;
      overload;
    function GetChars(const Bytes: TBytes): TUnicodeCharArray; overload;
    function GetChars(const Bytes: TBytes; ByteIndex, ByteCount: Integer;
      const Chars: TUnicodeCharArray; CharIndex: Integer): Integer; overload;
    function GetString(const Bytes: TBytes; ByteIndex, ByteCount: Integer): UnicodeString; overload;
    function GetString(const Bytes: TBytes): UnicodeString; overload;
    function GetAnsiBytes(const S: string; CharIndex, CharCount: Integer): TBytes; overload;
    function GetAnsiBytes(const S: string): TBytes; overload;
    function GetAnsiString(const Bytes: TBytes; ByteIndex, ByteCount: Integer): string; overload;
    function GetAnsiString(const Bytes: TBytes): string; overload;
    property CodePage: Cardinal read GetCodePage;
    property EncodingName: UnicodeString read GetEncodingName;
    property IsSingleByte: Boolean read FIsSingleByte;
    class property ANSI: TEncoding read GetANSI;
    class property ASCII: TEncoding read GetASCII;
    class property BigEndianUnicode: TEncoding read GetBigEndianUnicode;
    class property Default: TEncoding read GetANSI;
    class property SystemEncoding: TEncoding read GetANSI;
    class property Unicode: TEncoding read GetUnicode;
    class property UTF7: TEncoding read GetUTF7;
    class property UTF8: TEncoding read GetUTF8;
  end;

  TMBCSEncoding = class(TEncoding)
  protected
    FCodePage: Integer;
    function Encoded(Chars: PUnicodeChar; Count: Integer): RawByteString;
    function Tagged(Bytes: PByte; Count: Integer): RawByteString;
    function Decoded(Bytes: PByte; Count: Integer): UnicodeString;
    function GetByteCount(Chars: PUnicodeChar; CharCount: Integer): Integer; overload; override;
    function GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte;
      ByteCount: Integer): Integer; overload; override;
    function GetCharCount(Bytes: PByte; ByteCount: Integer): Integer; overload; override;
    function GetChars(Bytes: PByte; ByteCount: Integer; Chars: PUnicodeChar;
      CharCount: Integer): Integer; overload; override;
    function GetAnsiBytes(Chars: PChar; CharCount: Integer): TBytes; overload; override;
    function GetAnsiString(Bytes: PByte; ByteCount: Integer): string; overload; override;
    function GetCodePage: Cardinal; override;
  public
    constructor Create; overload; virtual;
    constructor Create(ACodePage: Integer); overload; virtual;
    constructor Create(ACodePage, MBToWCharFlags, WCharToMBFlags: Integer); overload; virtual;
    function GetMaxByteCount(CharCount: Integer): Integer; override;
    function GetMaxCharCount(ByteCount: Integer): Integer; override;
    function GetPreamble: TBytes; override;
  end;

  TUTF7Encoding = class(TMBCSEncoding)
    constructor Create; overload; override;
    function GetMaxByteCount(CharCount: Integer): Integer; override;
  end;

  TUTF8Encoding = class(TUTF7Encoding)
    constructor Create; overload; override;
    function GetMaxByteCount(CharCount: Integer): Integer; override;
  end;

  TUnicodeEncoding = class(TEncoding)
  protected
    procedure CopyUnits(Source, Dest: PWord; Count: Integer);
    function GetByteCount(Chars: PUnicodeChar; CharCount: Integer): Integer; overload; override;
    function GetBytes(Chars: PUnicodeChar; CharCount: Integer; Bytes: PByte;
      ByteCount: Integer): Integer; overload; override;
    function GetCharCount(Bytes: PByte; ByteCount: Integer): Integer; overload; override;
    function GetChars(Bytes: PByte; ByteCount: Integer; Chars: PUnicodeChar;
      CharCount: Integer): Integer; overload; override;
    function GetCodePage: Cardinal; override;
  public
    constructor Create; virtual;
    function GetMaxByteCount(CharCount: Integer): Integer; override;
    function GetMaxCharCount(ByteCount: Integer): Integer; override;
    function GetPreamble: TBytes; override;
  end;

  TBigEndianUnicodeEncoding = class(TUnicodeEncoding)
  protected
    procedure Swap(var Bytes: TBytes);
    function GetCodePage: Cardinal; override;
  public
    function GetPreamble: TBytes; override;
  end;

  TGuidHelper = type helper for TGuid
    class function Create(const Data; DataEndian: TEndian = CPUEndian): TGuid; overload; static;
    class function Create(const Data; BigEndian: Boolean): TGuid; overload; static;
    class function Create(const B: TBytes; DataEndian: TEndian = CPUEndian): TGuid; overload;
      static;
    class function Create(const B: array of Byte; StartIndex: Cardinal;
      DataEndian: TEndian = CPUEndian): TGuid; overload; static;
    class function Create(const B: array of Byte; StartIndex: Cardinal; BigEndian: Boolean): TGuid;
      overload; static;
    class function Create(const S: string): TGuid; overload; static;
    class function Create(A: Integer; B, C: SmallInt; const D: TBytes): TGuid; overload; static;
    class function Create(A: Integer; B, C: SmallInt; D, E, F, G, H, I, J, K: Byte): TGuid;
      overload; static;
    class function Create(A: Cardinal; B, C: Word; D, E, F, G, H, I, J, K: Byte): TGuid; overload;
      static;
    class function NewGuid: TGuid; static;
    function ToByteArray(DataEndian: TEndian = CPUEndian): TBytes;
    function ToString(SkipBrackets: Boolean = False): string;
  end;
