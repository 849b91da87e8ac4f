{ A hash factory hashes bytes. Its service makes comparers that hash values through it. }

type
  THashFactory = class;
  TExtendedHashFactory = class;
  THashFactoryClass = class of THashFactory;
  TExtendedHashFactoryClass = class of TExtendedHashFactory;
  TGetHashListOptions = set of (ghloHashListAsInitData);
  TDefaultGenericInterface = (giComparer, giEqualityComparer, giExtendedEqualityComparer);

  TComparerService = class abstract
    class function LookupComparer(ATypeInfo: PTypeInfo; ASize: SizeInt): Pointer; static;
  end;

  THashService = class(TComparerService)
    class function LookupEqualityComparer(ATypeInfo: PTypeInfo; ASize: SizeInt): Pointer; virtual;
      abstract;
  end;
  THashServiceClass = class of THashService;

  TExtendedHashService = class(THashService)
    class function LookupEqualityComparer(ATypeInfo: PTypeInfo; ASize: SizeInt): Pointer; override;
    class function LookupExtendedEqualityComparer(ATypeInfo: PTypeInfo; ASize: SizeInt): Pointer;
      virtual; abstract;
  end;
  TExtendedHashServiceClass = class of TExtendedHashService;

  THashFactory = class abstract
    class function GetHashService: THashServiceClass; virtual; abstract;
    class function GetHashCode(AKey: Pointer; ASize: SizeInt; AInitVal: UInt32 = 0): UInt32;
      virtual; abstract; reintroduce;
  const
    MAX_HASHLIST_COUNT = 1;
    HASH_FUNCTIONS_COUNT = 1;
    HASHLIST_COUNT_PER_FUNCTION: array[1..1] of Integer = (1);
    HASH_FUNCTIONS_MASK_SIZE = 1;
  end;

  TExtendedHashFactory = class abstract(THashFactory)
    { The list's first word asks for that many hashes, or for the one whose number it negates. }
    class procedure GetHashList(AKey: Pointer; ASize: SizeInt; AHashList: PUInt32;
      AOptions: TGetHashListOptions = []); virtual; abstract;
  end;

  THashService<T: THashFactory> = class(THashService)
    class function LookupEqualityComparer(ATypeInfo: PTypeInfo; ASize: SizeInt): Pointer; override;
  end;

  TExtendedHashService<T: TExtendedHashFactory> = class(TExtendedHashService)
    class function LookupExtendedEqualityComparer(ATypeInfo: PTypeInfo; ASize: SizeInt): Pointer;
      override;
  end;

  TDelphiHashFactory = class(THashFactory)
    class function GetHashService: THashServiceClass; override;
    class function GetHashCode(AKey: Pointer; ASize: SizeInt; AInitVal: UInt32 = 0): UInt32;
      override;
  end;

  TGenericsHashFactory = class(THashFactory)
    class function GetHashService: THashServiceClass; override;
    class function GetHashCode(AKey: Pointer; ASize: SizeInt; AInitVal: UInt32 = 0): UInt32;
      override;
  end;

  TxxHash32HashFactory = class(THashFactory)
    class function GetHashService: THashServiceClass; override;
    class function GetHashCode(AKey: Pointer; ASize: SizeInt; AInitVal: UInt32 = 0): UInt32;
      override;
  end;

  TAdler32HashFactory = class(THashFactory)
    class function GetHashService: THashServiceClass; override;
    class function GetHashCode(AKey: Pointer; ASize: SizeInt; AInitVal: UInt32 = 0): UInt32;
      override;
  end;

  TSdbmHashFactory = class(THashFactory)
    class function GetHashService: THashServiceClass; override;
    class function GetHashCode(AKey: Pointer; ASize: SizeInt; AInitVal: UInt32 = 0): UInt32;
      override;
  end;

  TSimpleChecksumFactory = class(THashFactory)
    class function GetHashService: THashServiceClass; override;
    class function GetHashCode(AKey: Pointer; ASize: SizeInt; AInitVal: UInt32 = 0): UInt32;
      override;
  end;

  TxxHash32PascalHashFactory = class(TxxHash32HashFactory);
  TDefaultHashFactory = TGenericsHashFactory;

  TDelphiDoubleHashFactory = class(TExtendedHashFactory)
    class function GetHashService: THashServiceClass; override;
    class function GetHashCode(AKey: Pointer; ASize: SizeInt; AInitVal: UInt32 = 0): UInt32;
      override;
    class procedure GetHashList(AKey: Pointer; ASize: SizeInt; AHashList: PUInt32;
      AOptions: TGetHashListOptions = []); override;
  const
    MAX_HASHLIST_COUNT = 2;
    HASH_FUNCTIONS_COUNT = 1;
    HASHLIST_COUNT_PER_FUNCTION: array[1..1] of Integer = (2);
    HASH_FUNCTIONS_MASK_SIZE = 1;
    HASH_FUNCTIONS_MASK = 1;
  end;

  TDelphiQuadrupleHashFactory = class(TDelphiDoubleHashFactory)
    class function GetHashService: THashServiceClass; override;
    class procedure GetHashList(AKey: Pointer; ASize: SizeInt; AHashList: PUInt32;
      AOptions: TGetHashListOptions = []); override;
  const
    MAX_HASHLIST_COUNT = 4;
    HASH_FUNCTIONS_COUNT = 2;
    HASHLIST_COUNT_PER_FUNCTION: array[1..2] of Integer = (2, 2);
    HASH_FUNCTIONS_MASK_SIZE = 2;
    HASH_FUNCTIONS_MASK = 3;
  end;

  TDelphiSixfoldHashFactory = class(TDelphiDoubleHashFactory)
    class function GetHashService: THashServiceClass; override;
    class procedure GetHashList(AKey: Pointer; ASize: SizeInt; AHashList: PUInt32;
      AOptions: TGetHashListOptions = []); override;
  const
    MAX_HASHLIST_COUNT = 6;
    HASH_FUNCTIONS_COUNT = 3;
    HASHLIST_COUNT_PER_FUNCTION: array[1..3] of Integer = (2, 2, 2);
    HASH_FUNCTIONS_MASK_SIZE = 3;
    HASH_FUNCTIONS_MASK = 7;
  end;
