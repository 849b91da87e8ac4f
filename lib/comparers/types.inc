{ The comparers. }

  IComparer<T> = interface
    function Compare(constref Left, Right: T): Integer;
  end;

  IEqualityComparer<T> = interface
    function Equals(constref ALeft, ARight: T): Boolean;
    function GetHashCode(constref AValue: T): UInt32;
  end;

  IExtendedEqualityComparer<T> = interface(IEqualityComparer<T>)
    procedure GetHashList(constref AValue: T; AHashList: PUInt32);
  end;

  TOnComparison<T> = function(constref Left, Right: T): Integer of object;
  TComparisonFunc<T> = function(constref Left, Right: T): Integer;
  TOnEqualityComparison<T> = function(constref ALeft, ARight: T): Boolean of object;
  TEqualityComparisonFunc<T> = function(constref ALeft, ARight: T): Boolean;
  TOnHasher<T> = function(constref AValue: T): UInt32 of object;
  THasherFunc<T> = function(constref AValue: T): UInt32;
  TOnExtendedHasher<T> = procedure(constref AValue: T; AHashList: PUInt32) of object;
  TExtendedHasherFunc<T> = procedure(constref AValue: T; AHashList: PUInt32);
  ShortString1 = string[1];
  ShortString2 = string[2];
  ShortString3 = string[3];
  TShortString1 = ShortString1;
  TShortString2 = ShortString2;
  TShortString3 = ShortString3;
  TSoleStorage = array[0..7] of Pointer;

  TCompare = class
{$define Verdict := System.Int32}
{$I named_tests.inc}
  end;

  TEquals = class
{$define Verdict := Boolean}
{$I named_tests.inc}
    class function &Class(constref ALeft, ARight: TObject): Boolean;
  end;

  TInterface = class
    function QueryInterface(constref IID: TGuid; out Obj): HRESULT; virtual; cdecl;
    function _AddRef: LongInt; virtual; cdecl; abstract;
    function _Release: LongInt; virtual; cdecl; abstract;
  end;

  { Its interfaces are not counted. }
  TRawInterface = class(TInterface)
    function _AddRef: LongInt; override; cdecl;
    function _Release: LongInt; override; cdecl;
  end;

  TSingletonImplementation = class(TRawInterface, IInterface)
    function QueryInterface(constref IID: TGuid; out Obj): HRESULT; override; cdecl;
  end;

  { The one instance of a class that has no fields. It lies outside the heap, and is never freed. }
  TSoleInstance<T: class> = record
  private
    class var FStorage: TSoleStorage;
  public
    class function Get: T; static; inline;
  end;

  { A type's own order and hash. Containers call these directly when they have no comparer. }
  TDefaults<T> = record
    class function Compare(constref Left, Right: T): Integer; static; inline;
    class function Same(constref Left, Right: T): Boolean; static; inline;
    class function Hash(constref Value: T): UInt32; static; inline;
  end;

  TComparer<T> = class(TInterfacedObject, IComparer<T>)
  public
    class function Default: IComparer<T>; static;
    function Compare(constref ALeft, ARight: T): Integer; virtual; abstract; overload;
    class function Construct(const AComparison: TOnComparison<T>): IComparer<T>; overload;
    class function Construct(const AComparison: TComparisonFunc<T>): IComparer<T>; overload;
  end;

  TEqualityComparer<T> = class(TInterfacedObject, IEqualityComparer<T>)
  public
    class function Default: IEqualityComparer<T>; static; overload;
    class function Default(AFactory: THashFactoryClass): IEqualityComparer<T>; static; overload;
    class function Construct(const AEquality: TOnEqualityComparison<T>;
      const AHasher: TOnHasher<T>): IEqualityComparer<T>; overload;
    class function Construct(const AEquality: TEqualityComparisonFunc<T>;
      const AHasher: THasherFunc<T>): IEqualityComparer<T>; overload;
    function Equals(constref ALeft, ARight: T): Boolean; reintroduce; virtual; abstract; overload;
    function GetHashCode(constref AValue: T): UInt32; reintroduce; virtual; abstract; overload;
  end;

  TDefaultComparer<T> = class(TSingletonImplementation, IComparer<T>)
  public
    function Compare(constref ALeft, ARight: T): Integer;
  end;

  TDefaultEqualityComparer<T> = class(TSingletonImplementation, IEqualityComparer<T>)
  public
    function Equals(constref ALeft, ARight: T): Boolean; reintroduce;
    function GetHashCode(constref AValue: T): UInt32; reintroduce;
  end;

  TDelegatedComparerEvents<T> = class(TComparer<T>)
  private
    FComparison: TOnComparison<T>;
  public
    constructor Create(AComparison: TOnComparison<T>);
    function Compare(constref ALeft, ARight: T): Integer; override;
  end;

  TDelegatedEqualityComparerEvents<T> = class(TEqualityComparer<T>)
  private
    FEquality: TOnEqualityComparison<T>;
    FHasher: TOnHasher<T>;
  public
    constructor Create(const AEquality: TOnEqualityComparison<T>; const AHasher: TOnHasher<T>);
    function Equals(constref ALeft, ARight: T): Boolean; override;
    function GetHashCode(constref AValue: T): UInt32; override;
  end;

  TDelegatedComparerFunc<T> = class(TComparer<T>)
  private
    FComparison: TComparisonFunc<T>;
  public
    constructor Create(AComparison: TComparisonFunc<T>);
    function Compare(constref ALeft, ARight: T): Integer; override;
  end;

  TDelegatedEqualityComparerFunc<T> = class(TEqualityComparer<T>)
  private
    FEquality: TEqualityComparisonFunc<T>;
    FHasher: THasherFunc<T>;
  public
    constructor Create(const AEquality: TEqualityComparisonFunc<T>; const AHasher: THasherFunc<T>);
    function Equals(constref ALeft, ARight: T): Boolean; override;
    function GetHashCode(constref AValue: T): UInt32; override;
  end;

  TExtendedEqualityComparer<T> = class abstract(TEqualityComparer<T>, IExtendedEqualityComparer<T>)
  private
    function FirstHash(constref AValue: T): UInt32;
  public
    class function Default: IExtendedEqualityComparer<T>; static; overload;
    class function Default(AFactory: TExtendedHashFactoryClass): IExtendedEqualityComparer<T>;
      static; overload;
    class function Construct(const AEquality: TOnEqualityComparison<T>;
      const AHasher: TOnHasher<T>; const ALister: TOnExtendedHasher<T>):
      IExtendedEqualityComparer<T>; overload;
    class function Construct(const AEquality: TOnEqualityComparison<T>;
      const ALister: TOnExtendedHasher<T>): IExtendedEqualityComparer<T>; overload;
    class function Construct(const AEquality: TEqualityComparisonFunc<T>;
      const AHasher: THasherFunc<T>; const ALister: TExtendedHasherFunc<T>):
      IExtendedEqualityComparer<T>; overload;
    class function Construct(const AEquality: TEqualityComparisonFunc<T>;
      const ALister: TExtendedHasherFunc<T>): IExtendedEqualityComparer<T>; overload;
    procedure GetHashList(constref AValue: T; AHashList: PUInt32); virtual; abstract;
  end;

  TDelegatedExtendedEqualityComparerEvents<T> = class(TExtendedEqualityComparer<T>)
  private
    FEquality: TOnEqualityComparison<T>;
    FHasher: TOnHasher<T>;
    FLister: TOnExtendedHasher<T>;
  public
    constructor Create(const AEquality: TOnEqualityComparison<T>; const AHasher: TOnHasher<T>;
      const ALister: TOnExtendedHasher<T>); overload;
    constructor Create(const AEquality: TOnEqualityComparison<T>;
      const ALister: TOnExtendedHasher<T>); overload;
    function Equals(constref ALeft, ARight: T): Boolean; override;
    function GetHashCode(constref AValue: T): UInt32; override;
    procedure GetHashList(constref AValue: T; AHashList: PUInt32); override;
  end;

  TDelegatedExtendedEqualityComparerFunc<T> = class(TExtendedEqualityComparer<T>)
  private
    FEquality: TEqualityComparisonFunc<T>;
    FHasher: THasherFunc<T>;
    FLister: TExtendedHasherFunc<T>;
  public
    constructor Create(const AEquality: TEqualityComparisonFunc<T>; const AHasher: THasherFunc<T>;
      const ALister: TExtendedHasherFunc<T>); overload;
    constructor Create(const AEquality: TEqualityComparisonFunc<T>;
      const ALister: TExtendedHasherFunc<T>); overload;
    function Equals(constref ALeft, ARight: T): Boolean; override;
    function GetHashCode(constref AValue: T): UInt32; override;
    procedure GetHashList(constref AValue: T; AHashList: PUInt32); override;
  end;

  TCustomComparer<T> = class abstract(TSingletonImplementation, IComparer<T>, IEqualityComparer<T>,
    IExtendedEqualityComparer<T>)
    function Compare(constref Left, Right: T): Integer; virtual; abstract;
    function Equals(constref Left, Right: T): Boolean; reintroduce; virtual; abstract; overload;
    function GetHashCode(constref Value: T): UInt32; reintroduce; virtual; abstract; overload;
    procedure GetHashList(constref Value: T; AHashList: PUInt32); virtual; abstract;
  end;

  TOrdinalComparer<T, TFactory> = class abstract(TCustomComparer<T>)
  protected
    class function FComparer: IComparer<T>; static;
    class function FEqualityComparer: IEqualityComparer<T>; static;
    class function FExtendedEqualityComparer: IExtendedEqualityComparer<T>; static;
  public
    class function Ordinal: TCustomComparer<T>; virtual; abstract;
  end;

  TGStringComparer<T, TFactory> = class(TOrdinalComparer<T, TFactory>)
    class function Ordinal: TCustomComparer<T>; override;
  end;

  TGOrdinalStringComparer<T, TFactory> = class(TGStringComparer<T, TFactory>)
    function Compare(constref Left, Right: T): Integer; override;
    function Equals(constref Left, Right: T): Boolean; override;
    function GetHashCode(constref Value: T): UInt32; override;
    procedure GetHashList(constref Value: T; AHashList: PUInt32); override;
  end;

  TGStringComparer<T> = class(TGStringComparer<T, TDelphiQuadrupleHashFactory>);
  TGOrdinalStringComparer<T> = class(TGOrdinalStringComparer<T, TDelphiQuadrupleHashFactory>);
  TStringComparer = class(TGStringComparer<string>);
  TAnsiStringComparer = class(TGStringComparer<AnsiString>);
  TUnicodeStringComparer = class(TGStringComparer<UnicodeString>);
  TOrdinalStringComparer = class(TGOrdinalStringComparer<string>);

  { These ignore case. }
  TGIStringComparer<T, TFactory> = class(TOrdinalComparer<T, TFactory>)
    class function Ordinal: TCustomComparer<T>; override;
  end;

  TGOrdinalIStringComparer<T, TFactory> = class(TGIStringComparer<T, TFactory>)
    function Compare(constref Left, Right: T): Integer; override;
    function Equals(constref Left, Right: T): Boolean; override;
    function GetHashCode(constref Value: T): UInt32; override;
    procedure GetHashList(constref Value: T; AHashList: PUInt32); override;
  end;

  TGIStringComparer<T> = class(TGIStringComparer<T, TDelphiQuadrupleHashFactory>);
  TGOrdinalIStringComparer<T> = class(TGOrdinalIStringComparer<T, TDelphiQuadrupleHashFactory>);
  TIStringComparer = class(TGIStringComparer<string>);
  TIAnsiStringComparer = class(TGIStringComparer<AnsiString>);
  TIUnicodeStringComparer = class(TGIStringComparer<UnicodeString>);
  TOrdinalIStringComparer = class(TGOrdinalIStringComparer<string>);
