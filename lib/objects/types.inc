{ The types of Objects. }

type
  Sw_Word = Cardinal;
  Sw_Integer = LongInt;
  PString = PShortString;
  FNameStr = string;
  AsciiZ = array[0..255] of Char;
  PCharSet = ^TCharSet;
  TCharSet = set of Char;
  PByteArray = ^TByteArray;
  TByteArray = array[0..MaxBytes - 1] of Byte;
  PWordArray = ^TWordArray;
  TWordArray = array[0..MaxWords - 1] of Word;
  PPointerArray = ^TPointerArray;
  TPointerArray = array[0..MaxPtrs - 1] of Pointer;
  PItemList = ^TItemList;
  TItemList = array[0..MaxCollectionSize - 1] of Pointer;

  WordRec = packed record
    {$ifdef ENDIAN_BIG}Hi, Lo{$else}Lo, Hi{$endif}: Byte;
  end;
  LongRec = packed record
    {$ifdef ENDIAN_BIG}Hi, Lo{$else}Lo, Hi{$endif}: Word;
  end;
  PtrRec = packed record
    Ofs, Seg: Word;
  end;

  { How a stream stores one type of object, and loads it again. }
  PStreamRec = ^TStreamRec;
  TStreamRec = packed record
    ObjType: Sw_Word;
    VmtLink: Pointer;
    Load, Store: CodePointer;
    Next: PStreamRec;
  end;

  TStrIndexRec = packed record
    Key: Sw_Word;
    Count, Offset: Word;
  end;
  PStrIndex = ^TStrIndex;
  TStrIndex = array[0..9999] of TStrIndexRec;

  PPoint = ^TPoint;
  TPoint = object
    X, Y: Sw_Integer;
  end;

  PRect = ^TRect;
  TRect = object
    A, B: TPoint;
    function Empty: Boolean;
    function Equals(R: TRect): Boolean;
    function Contains(P: TPoint): Boolean;
    procedure Assign(XA, YA, XB, YB: Sw_Integer);
    procedure Copy(R: TRect);
    procedure Union(R: TRect);
    procedure Intersect(R: TRect);
    procedure Move(ADX, ADY: Sw_Integer);
    procedure Grow(ADX, ADY: Sw_Integer);
  end;

  PObject = ^TObject;
  TObject = object
    constructor Init;
    procedure Free;
    function Is_Object(P: Pointer): Boolean;
    destructor Done; virtual;
  end;

  PStream = ^TStream;
  TStream = object(TObject)
    Status, ErrorInfo: Integer;
    StreamSize, Position: LongInt;
    TPCompatible: Boolean;
    constructor Init;
    function Get: PObject;
    procedure Put(P: PObject);
    function StrRead: PChar;
    procedure StrWrite(P: PChar);
    function ReadStr: PString;
    procedure WriteStr(P: PString);
    function GetPos: LongInt; virtual;
    function GetSize: LongInt; virtual;
    procedure Open(OpenMode: Word); virtual;
    procedure Close; virtual;
    procedure Flush; virtual;
    procedure Reset;
    procedure Truncate; virtual;
    procedure Read(var Buf; Count: LongInt); virtual;
    procedure Write(var Buf; Count: LongInt); virtual;
    procedure Seek(Pos: LongInt); virtual;
    procedure Error(Code, Info: Integer); virtual;
    procedure CopyFrom(var S: TStream; Count: LongInt);
  end;

  PDosStream = ^TDosStream;
  TDosStream = object(TStream)
    Handle: THandle;
    FName: AsciiZ;
    constructor Init(FileName: FNameStr; Mode: Word);
    destructor Done; virtual;
    procedure Open(OpenMode: Word); virtual;
    procedure Close; virtual;
    procedure Truncate; virtual;
    procedure Seek(Pos: LongInt); virtual;
    procedure Read(var Buf; Count: LongInt); virtual;
    procedure Write(var Buf; Count: LongInt); virtual;
  end;

  PBufStream = ^TBufStream;
  TBufStream = object(TDosStream)
    LastMode: Byte;
    BufSize, BufPtr, BufEnd: LongInt;
    Buffer: PByteArray;
    constructor Init(FileName: FNameStr; Mode, Size: Word);
    destructor Done; virtual;
    procedure Flush; virtual;
    procedure Seek(Pos: LongInt); virtual;
    procedure Read(var Buf; Count: LongInt); virtual;
    procedure Write(var Buf; Count: LongInt); virtual;
  end;

  PMemoryStream = ^TMemoryStream;
  TMemoryStream = object(TStream)
    BlkCount: LongInt;
    BlkSize: Word;
    MemSize: LongInt;
    BlkList: PPointerArray;
    constructor Init(ALimit: LongInt; ABlockSize: Word);
    destructor Done; virtual;
    procedure Truncate; virtual;
    procedure Read(var Buf; Count: LongInt); virtual;
    procedure Write(var Buf; Count: LongInt); virtual;
  end;

  PCollection = ^TCollection;
  TCollection = object(TObject)
    Items: PItemList;
    Count, Limit, Delta: Sw_Integer;
    constructor Init(ALimit, ADelta: Sw_Integer);
    constructor Load(var S: TStream);
    procedure Store(var S: TStream);
    destructor Done; virtual;
    function GetItem(var S: TStream): Pointer; virtual;
    procedure PutItem(var S: TStream; Item: Pointer); virtual;
    procedure FreeItem(Item: Pointer); virtual;
    procedure Error(Code, Info: Integer); virtual;
    procedure SetLimit(ALimit: Sw_Integer); virtual;
    function At(Index: Sw_Integer): Pointer;
    procedure AtPut(Index: Sw_Integer; Item: Pointer);
    procedure AtInsert(Index: Sw_Integer; Item: Pointer);
    procedure AtDelete(Index: Sw_Integer);
    procedure AtFree(Index: Sw_Integer);
    function IndexOf(Item: Pointer): Sw_Integer; virtual;
    procedure Insert(Item: Pointer); virtual;
    procedure Delete(Item: Pointer);
    procedure Free(Item: Pointer);
    procedure DeleteAll;
    procedure FreeAll;
    procedure Pack;
    procedure ForEach(Action: CodePointer);
    function FirstThat(Test: CodePointer): Pointer;
    function LastThat(Test: CodePointer): Pointer;
  end;

  PSortedCollection = ^TSortedCollection;
  TSortedCollection = object(TCollection)
    Duplicates: Boolean;
    constructor Init(ALimit, ADelta: Sw_Integer);
    constructor Load(var S: TStream);
    procedure Store(var S: TStream);
    function KeyOf(Item: Pointer): Pointer; virtual;
    function Compare(Key1, Key2: Pointer): Sw_Integer; virtual;
    function Search(Key: Pointer; var Index: Sw_Integer): Boolean; virtual;
    function IndexOf(Item: Pointer): Sw_Integer; virtual;
    procedure Insert(Item: Pointer); virtual;
  end;

  PStringCollection = ^TStringCollection;
  TStringCollection = object(TSortedCollection)
    function Compare(Key1, Key2: Pointer): Sw_Integer; virtual;
    function GetItem(var S: TStream): Pointer; virtual;
    procedure PutItem(var S: TStream; Item: Pointer); virtual;
    procedure FreeItem(Item: Pointer); virtual;
  end;

  PStrCollection = ^TStrCollection;
  TStrCollection = object(TSortedCollection)
    function Compare(Key1, Key2: Pointer): Sw_Integer; virtual;
    function GetItem(var S: TStream): Pointer; virtual;
    procedure PutItem(var S: TStream; Item: Pointer); virtual;
    procedure FreeItem(Item: Pointer); virtual;
  end;

  PUnSortedStrCollection = ^TUnSortedStrCollection;
  TUnSortedStrCollection = object(TStringCollection)
    procedure Insert(Item: Pointer); virtual;
  end;

  PResourceCollection = ^TResourceCollection;
  TResourceCollection = object(TStringCollection)
    function KeyOf(Item: Pointer): Pointer; virtual;
    function GetItem(var S: TStream): Pointer; virtual;
    procedure PutItem(var S: TStream; Item: Pointer); virtual;
    procedure FreeItem(Item: Pointer); virtual;
  end;

  PResourceFile = ^TResourceFile;
  TResourceFile = object(TObject)
    Stream: PStream;
    Modified: Boolean;
    constructor Init(AStream: PStream);
    destructor Done; virtual;
    function Count: Sw_Integer;
    function KeyAt(I: Sw_Integer): string;
    function Get(Key: string): PObject;
    procedure Put(Item: PObject; Key: string);
    procedure Delete(Key: string);
    procedure Flush;
    function SwitchTo(AStream: PStream; Pack: Boolean): PStream;
  private
    BasePos, IndexPos: LongInt;
    Index: TResourceCollection;
  end;

  PStringList = ^TStringList;
  TStringList = object(TObject)
    constructor Load(var S: TStream);
    destructor Done; virtual;
    function Get(Key: Sw_Word): string;
  private
    Stream: PStream;
    BasePos, IndexSize: LongInt;
    Index: PStrIndex;
  end;

  PStrListMaker = ^TStrListMaker;
  TStrListMaker = object(TObject)
    constructor Init(AStrSize, AIndexSize: Sw_Word);
    destructor Done; virtual;
    procedure Put(Key: Sw_Word; S: string);
    procedure Store(var S: TStream);
  private
    Strings: RawByteString;
    Runs: array of TStrIndexRec;
  end;
