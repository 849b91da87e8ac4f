{ TStrings and TStringList. }

  TStrings = class;
  TStringList = class;

  IStringsAdapter = interface
    ['{739C2F34-52EC-11D0-9EA6-0020AF3D82DA}']
    procedure ReferenceStrings(S: TStrings);
    procedure ReleaseStrings;
  end;

  TStringsEnumerator = class
  private
    FStrings: TStrings;
    FPosition: Integer;
  public
    constructor Create(AStrings: TStrings);
    function GetCurrent: string;
    function MoveNext: Boolean;
    property Current: string read GetCurrent;
  end;

  TStringsFilterMethod = function(const S: string): Boolean of object;
  TStringsReduceMethod = function(const S1, S2: string): string of object;
  TStringsMapMethod = function(const S: string): string of object;
  TStringsForEachMethodExObj = procedure(const Value: string; const Index: Integer;
    Obj: TObject) of object;
  TStringsForEachMethodEx = procedure(const Value: string; const Index: Integer) of object;
  TStringsForEachMethod = procedure(const Value: string) of object;
  TMissingNameValueSeparatorAction = (mnvaValue, mnvaName, mnvaEmpty, mnvaError);
  TMissingNameValueSeparatorActions = set of TMissingNameValueSeparatorAction;
  TStringsOption = (soStrictDelimiter, soWriteBOM, soTrailingLineBreak, soUseLocale, soPreserveBOM);
  TStringsOptions = set of TStringsOption;
  TStringsClass = class of TStrings;

  TStrings = class(TPersistent)
  private
    FEncoding, FDefaultEncoding: TEncoding;
    FAdapter: IStringsAdapter;
    FLineBreak: string;
    FLineBreakStyle: TTextLineBreakStyle;
    FMissingSeparator: TMissingNameValueSeparatorAction;
    FOptions: TStringsOptions;
    FUpdateCount: Integer;
    FDelimiter, FQuoteChar, FNameValueSeparator: Char;
    FAlwaysQuote: Boolean;
    function GetOption(Option: Integer): Boolean;
    procedure SetOption(Option: Integer; Value: Boolean);
    function GetSkipLastLineBreak: Boolean;
    procedure SetSkipLastLineBreak(Value: Boolean);
    function GetDefaultEncoding: TEncoding;
    procedure SetDefaultEncoding(Value: TEncoding);
    procedure SetStringsAdapter(const Value: IStringsAdapter);
    function GetName(Index: Integer): string;
    function GetValue(const Name: string): string;
    procedure SetValue(const Name, Value: string);
    function GetCommaText: string;
    procedure SetCommaText(const Value: string);
    function Joined(Separator, Quote: Char; Exact: Boolean): string;
    procedure AddFields(const Value: string; Separator, Quote: Char; Exact, ClearFirst: Boolean);
    procedure AddLines(const Value: string; ClearFirst: Boolean);
    function LineEnd: string;
    function CreateSimilar: TStrings;
    procedure ReadData(Reader: TReader);
    procedure WriteData(Writer: TWriter);
  protected
    procedure DefineProperties(Filer: TFiler); override;
    procedure Error(const Msg: string; Data: Integer);
    procedure Error(const Msg: PString; Data: Integer);
    function Get(Index: Integer): string; virtual; abstract;
    function GetCapacity: Integer; virtual;
    function GetCount: Integer; virtual; abstract;
    function GetObject(Index: Integer): TObject; virtual;
    function GetTextStr: string; virtual;
    procedure Put(Index: Integer; const S: string); virtual;
    procedure PutObject(Index: Integer; AObject: TObject); virtual;
    procedure SetCapacity(NewCapacity: Integer); virtual;
    procedure SetTextStr(const Value: string); virtual;
    procedure SetUpdateState(Updating: Boolean); virtual;
    procedure SetEncoding(const AEncoding: TEncoding); virtual;
    function CompareStrings(const S1, S2: string): Integer; virtual;
    function DoCompareText(const S1, S2: string): PtrInt; virtual;
    procedure CheckSpecialChars;
    class function GetNextLine(const Value: string; var S: string; var P: SizeInt): Boolean;
    class function GetNextLine(const Value: string; var S: string; var P: LongInt): Boolean;
    function GetNextLinebreak(const Value: string; var S: string; var P: SizeInt): Boolean;
    function GetNextLinebreak(const Value: string; var S: string; var P: LongInt): Boolean;
    function GetDelimitedText: string;
    procedure SetDelimitedText(const AValue: string);
    function GetValueFromIndex(Index: Integer): string;
    procedure SetValueFromIndex(Index: Integer; const Value: string);
    property UpdateCount: Integer read FUpdateCount;
  public
    constructor Create;
    destructor Destroy; override;
    function ToObjectArray(AStart, AEnd: Integer): TObjectDynArray; overload;
    function ToObjectArray: TObjectDynArray; overload;
    function ToStringArray(AStart, AEnd: Integer): TStringDynArray; overload;
    function ToStringArray: TStringDynArray; overload;
    function Add(const S: string): Integer; virtual; overload;
    function Add(const Fmt: string; const Args: array of const): Integer; overload;
    function AddObject(const S: string; AObject: TObject): Integer; virtual; overload;
    function AddObject(const Fmt: string; Args: array of const; AObject: TObject): Integer;
      overload;
    function AddPair(const AName, AValue: string): TStrings; overload;
    function AddPair(const AName, AValue: string; AObject: TObject): TStrings; overload;
    procedure AddStrings(TheStrings: TStrings); overload; virtual;
    procedure AddStrings(TheStrings: TStrings; ClearFirst: Boolean); overload;
    procedure AddStrings(const TheStrings: array of string); overload; virtual;
    procedure AddStrings(const TheStrings: array of string; ClearFirst: Boolean); overload;
    procedure SetStrings(TheStrings: TStrings); overload; virtual;
    procedure SetStrings(TheStrings: array of string); overload; virtual;
    procedure AddText(const S: string); virtual;
    procedure AddCommaText(const S: string);
    procedure AddDelimitedText(const S: string; ADelimiter: Char; AStrictDelimiter: Boolean);
      overload;
    procedure AddDelimitedText(const S: string); overload;
    procedure Append(const S: string);
    procedure Assign(Source: TPersistent); override;
    procedure BeginUpdate;
    procedure Clear; virtual; abstract;
    procedure Delete(Index: Integer); virtual; abstract;
    procedure EndUpdate;
    function Equals(Obj: TObject): Boolean; override; overload;
    function Equals(TheStrings: TStrings): Boolean; overload;
    procedure Exchange(Index1, Index2: Integer); virtual;
    function ExtractName(const S: string): string;
    procedure Filter(AFilter: TStringsFilterMethod; AList: TStrings);
    function Filter(AFilter: TStringsFilterMethod): TStrings;
    procedure Fill(const AValue: string; AStart, AEnd: Integer);
    procedure ForEach(ACallback: TStringsForEachMethod);
    procedure ForEach(ACallback: TStringsForEachMethodEx);
    procedure ForEach(ACallback: TStringsForEachMethodExObj);
    function GetEnumerator: TStringsEnumerator;
    procedure GetNameValue(Index: Integer; out AName, AValue: string);
    function GetText: PChar; virtual;
    function IndexOf(const S: string): Integer; virtual; overload;
    function IndexOf(const S: string; AStart: Integer): Integer; virtual; overload;
    function IndexOfName(const Name: string): Integer; virtual;
    function IndexOfObject(AObject: TObject): Integer; virtual;
    procedure Insert(Index: Integer; const S: string); virtual; abstract;
    procedure InsertObject(Index: Integer; const S: string; AObject: TObject);
    function LastIndexOf(const S: string; AStart: Integer): Integer; virtual;
    function LastIndexOf(const S: string): Integer;
    procedure LoadFromFile(const FileName: string); overload; virtual;
    procedure LoadFromFile(const FileName: string; IgnoreEncoding: Boolean); overload;
    procedure LoadFromFile(const FileName: string; AEncoding: TEncoding); overload; virtual;
    procedure LoadFromStream(Stream: TStream); overload; virtual;
    procedure LoadFromStream(Stream: TStream; IgnoreEncoding: Boolean); overload;
    procedure LoadFromStream(Stream: TStream; AEncoding: TEncoding); overload; virtual;
    procedure Map(AMap: TStringsMapMethod; AList: TStrings);
    function Map(AMap: TStringsMapMethod): TStrings;
    procedure Move(CurIndex, NewIndex: Integer); virtual;
    function Pop: string;
    function Reduce(AReduceMethod: TStringsReduceMethod; const StartingValue: string): string;
    function Reverse: TStrings;
    procedure Reverse(AList: TStrings);
    procedure SaveToFile(const FileName: string); overload; virtual;
    procedure SaveToFile(const FileName: string; IgnoreEncoding: Boolean); overload;
    procedure SaveToFile(const FileName: string; AEncoding: TEncoding); overload; virtual;
    procedure SaveToStream(Stream: TStream); overload; virtual;
    procedure SaveToStream(Stream: TStream; IgnoreEncoding: Boolean); overload;
    procedure SaveToStream(Stream: TStream; AEncoding: TEncoding); overload; virtual;
    function Shift: string;
    procedure Slice(FromIndex: Integer; AList: TStrings);
    function Slice(FromIndex: Integer): TStrings;
    procedure SetText(TheText: PChar); virtual;
    property AlwaysQuote: Boolean read FAlwaysQuote write FAlwaysQuote;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property CommaText: string read GetCommaText write SetCommaText;
    property Count: Integer read GetCount;
    property DefaultEncoding: TEncoding read GetDefaultEncoding write SetDefaultEncoding;
    property DelimitedText: string read GetDelimitedText write SetDelimitedText;
    property Delimiter: Char read FDelimiter write FDelimiter;
    property Encoding: TEncoding read FEncoding;
    property LineBreak: string read FLineBreak write FLineBreak;
    property MissingNameValueSeparatorAction: TMissingNameValueSeparatorAction
      read FMissingSeparator write FMissingSeparator;
    property Names[Index: Integer]: string read GetName;
    property NameValueSeparator: Char read FNameValueSeparator write FNameValueSeparator;
    property Objects[Index: Integer]: TObject read GetObject write PutObject;
    property Options: TStringsOptions read FOptions write FOptions;
    property QuoteChar: Char read FQuoteChar write FQuoteChar;
    property SkipLastLineBreak: Boolean read GetSkipLastLineBreak write SetSkipLastLineBreak;
    property StrictDelimiter: Boolean index Ord(soStrictDelimiter) read GetOption write SetOption;
    property Strings[Index: Integer]: string read Get write Put; default;
    property StringsAdapter: IStringsAdapter read FAdapter write SetStringsAdapter;
    property Text: string read GetTextStr write SetTextStr;
    property TextLineBreakStyle: TTextLineBreakStyle read FLineBreakStyle write FLineBreakStyle;
    property TrailingLineBreak: Boolean index Ord(soTrailingLineBreak) read GetOption
      write SetOption;
    property UseLocale: Boolean index Ord(soUseLocale) read GetOption write SetOption;
    property ValueFromIndex[Index: Integer]: string read GetValueFromIndex write SetValueFromIndex;
    property Values[const Name: string]: string read GetValue write SetValue;
    property WriteBOM: Boolean index Ord(soWriteBOM) read GetOption write SetOption;
  end;

  PStringItem = ^TStringItem;
  TStringItem = record
    FString: string;
    FObject: TObject;
  end;
  PStringItemList = ^TStringItemList;
  TStringItemList = array[0..MaxListSize] of TStringItem;
  TStringListSortCompare = function(List: TStringList; Index1, Index2: Integer): Integer;
  TStringsSortStyle = (sslNone, sslUser, sslAuto);
  TStringsSortStyles = set of TStringsSortStyle;

  TStringList = class(TStrings)
  private
    type
      { How a string's first bytes turn into a key that orders as the string does. }
      TKeying = (kyUnknown, kyExact, kyLower, kyUpper);
  private
    FList: PStringItemList;
    { A key for each item, unless FKeying is kyUnknown. Searches seldom need the strings. }
    FKeys: PQWord;
    FKeying: TKeying;
    FCount, FCapacity: Integer;
    FOnChange, FOnChanging: TNotifyEvent;
    FDuplicates: TDuplicates;
    FSortStyle: TStringsSortStyle;
    FCaseSensitive, FOwnsObjects: Boolean;
    function Keying: TKeying;
    procedure MakeKeys(NewKeying: TKeying);
    procedure Truncate(NewCount: Integer);
    procedure CheckUnsorted;
    function GetSorted: Boolean;
    procedure SetSorted(Value: Boolean);
    procedure SetSortStyle(Value: TStringsSortStyle);
    procedure SetCaseSensitive(Value: Boolean);
  protected
    procedure CheckIndex(Index: Integer); inline;
    procedure ExchangeItems(Index1, Index2: Integer); virtual;
    procedure Changed; virtual;
    procedure Changing; virtual;
    function Get(Index: Integer): string; override;
    function GetCapacity: Integer; override;
    function GetCount: Integer; override;
    function GetObject(Index: Integer): TObject; override;
    function GetTextStr: string; override;
    procedure Put(Index: Integer; const S: string); override;
    procedure PutObject(Index: Integer; AObject: TObject); override;
    procedure SetCapacity(NewCapacity: Integer); override;
    procedure SetUpdateState(Updating: Boolean); override;
    procedure InsertItem(Index: Integer; const S: string); virtual;
    procedure InsertItem(Index: Integer; const S: string; O: TObject); virtual;
    function DoCompareText(const S1, S2: string): PtrInt; override;
  public
    destructor Destroy; override;
    function Add(const S: string): Integer; override;
    procedure Clear; override;
    procedure Delete(Index: Integer); override;
    procedure Exchange(Index1, Index2: Integer); override;
    function Find(const S: string; out Index: Integer): Boolean; virtual;
    function IndexOf(const S: string): Integer; override;
    function IndexOfName(const Name: string): Integer; override;
    procedure Insert(Index: Integer; const S: string); override;
    procedure Sort; virtual;
    procedure CustomSort(CompareFn: TStringListSortCompare); virtual;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
    property Sorted: Boolean read GetSorted write SetSorted;
    property CaseSensitive: Boolean read FCaseSensitive write SetCaseSensitive;
    property OnChange: TNotifyEvent read FOnChange write FOnChange;
    property OnChanging: TNotifyEvent read FOnChanging write FOnChanging;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
    property SortStyle: TStringsSortStyle read FSortStyle write SetSortStyle;
  end;
