{ The interfaces through which generic containers order and hash their items. }
unit Generics.Defaults;

{$mode delphi}{$H+}{$R-}{$Q-}{$inline on}

interface

uses
  SysUtils, TypInfo, PinionContainers;

type
  IComparer<T> = interface
    function Compare(constref Left, Right: T): Integer;
  end;

  IEqualityComparer<T> = interface
    function Equals(constref ALeft, ARight: T): Boolean;
    function GetHashCode(constref AValue: T): UInt32;
  end;

  TOnComparison<T> = function(constref Left, Right: T): Integer of object;
  TComparisonFunc<T> = function(constref Left, Right: T): Integer;
  TOnEqualityComparison<T> = function(constref ALeft, ARight: T): Boolean of object;
  TEqualityComparisonFunc<T> = function(constref ALeft, ARight: T): Boolean;
  TOnHasher<T> = function(constref AValue: T): UInt32 of object;
  THasherFunc<T> = function(constref AValue: T): UInt32;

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
    class function Default: IEqualityComparer<T>; static;
    class function Construct(const AEquality: TOnEqualityComparison<T>;
      const AHasher: TOnHasher<T>): IEqualityComparer<T>; overload;
    class function Construct(const AEquality: TEqualityComparisonFunc<T>;
      const AHasher: THasherFunc<T>): IEqualityComparer<T>; overload;
    function Equals(constref ALeft, ARight: T): Boolean; reintroduce; virtual; abstract; overload;
    function GetHashCode(constref AValue: T): UInt32; reintroduce; virtual; abstract; overload;
  end;

  TDefaultComparer<T> = class(TInterfacedObject, IComparer<T>, IEqualityComparer<T>)
  public
    function Compare(constref ALeft, ARight: T): Integer;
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

  { Its interfaces are not counted. }
  TSingletonImplementation = class(TObject, IInterface)
  public
    function QueryInterface(constref IID: TGuid; out Obj): HRESULT; cdecl;
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  end;

  TCustomComparer<T> = class(TSingletonImplementation, IComparer<T>, IEqualityComparer<T>)
  public
    function Compare(constref Left, Right: T): Integer; virtual; abstract;
    function Equals(constref Left, Right: T): Boolean; reintroduce; virtual; abstract; overload;
    function GetHashCode(constref Value: T): UInt32; reintroduce; virtual; abstract; overload;
  end;

  TGStringComparer<T> = class(TCustomComparer<T>)
  private
    class var FOrdinal: TCustomComparer<T>;
  public
    class destructor Release;
    class function Ordinal: TCustomComparer<T>;
    function Compare(constref Left, Right: T): Integer; override;
    function Equals(constref Left, Right: T): Boolean; override;
    function GetHashCode(constref Value: T): UInt32; override;
  end;

  { Ignores case. }
  TGIStringComparer<T> = class(TCustomComparer<T>)
  private
    class var FOrdinal: TCustomComparer<T>;
  public
    class destructor Release;
    class function Ordinal: TCustomComparer<T>;
    function Compare(constref Left, Right: T): Integer; override;
    function Equals(constref Left, Right: T): Boolean; override;
    function GetHashCode(constref Value: T): UInt32; override;
  end;

  TStringComparer = TGStringComparer<string>;
  TAnsiStringComparer = TStringComparer;
  TOrdinalStringComparer = TStringComparer;
  TUnicodeStringComparer = TGStringComparer<UnicodeString>;
  TIStringComparer = TGIStringComparer<string>;
  TIAnsiStringComparer = TIStringComparer;
  TOrdinalIStringComparer = TIStringComparer;
  TIUnicodeStringComparer = TGIStringComparer<UnicodeString>;

function BinaryCompare(const ALeft, ARight: Pointer; ASize: PtrUInt): Integer;
function BobJenkinsHash(const AData; ALength, AInitData: Integer): Integer;

implementation

function BinaryCompare(const ALeft, ARight: Pointer; ASize: PtrUInt): Integer;
begin
  Result := CompareByte(ALeft^, ARight^, ASize);
end;

{ The lookup3 hash, seeded with the length in bits over two, as Delphi has it. }
function BobJenkinsHash(const AData; ALength, AInitData: Integer): Integer;
const
  MixTurns: array[0..5] of Byte = (4, 6, 8, 16, 19, 4);
  FinalTurns: array[0..6] of Byte = (14, 11, 25, 16, 4, 14, 24);
var
  State: array[0..2] of UInt32;
  Done, I: Integer;
begin
  FillDWord(State, 3, $DEADBEEF + UInt32(ALength) shl 2 + UInt32(AInitData));
  for Done := 0 to ALength - 1 do
  begin
    if (Done > 0) and (Done mod 12 = 0) then
      for I := 0 to 5 do
      begin
        State[I mod 3] := (State[I mod 3] - State[(I + 2) mod 3]) xor
          RolDWord(State[(I + 2) mod 3], MixTurns[I]);
        Inc(State[(I + 2) mod 3], State[(I + 1) mod 3]);
      end;
    Inc(State[Done div 4 mod 3], UInt32(PByte(@AData)[Done]) shl (8 * (Done mod 4)));
  end;
  if ALength > 0 then
    for I := 0 to 6 do
      State[(I + 2) mod 3] := (State[(I + 2) mod 3] xor State[(I + 1) mod 3]) -
        RolDWord(State[(I + 1) mod 3], FinalTurns[I]);
  Result := Integer(State[2]);
end;

function Order(A, B: Int64): Integer; overload; inline;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function Order(A, B: Double): Integer; overload; inline;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function WholeValue(Value: Pointer; Size: SizeInt; Signed: Boolean): Int64; inline;
begin
  if Size = 1 then
    Result := PByte(Value)^
  else if Size = 2 then
    Result := PWord(Value)^
  else if Size = 4 then
    Result := PDWord(Value)^
  else
    Result := PInt64(Value)^;
  if Signed then
    Result := SarInt64(Result shl (64 - 8 * Size), 64 - 8 * Size)
  else
    Result := Result xor Low(Int64);
end;

function RealValue(Value: Pointer; Size: SizeInt): Double; inline;
begin
  if Size = 4 then
    Result := PSingle(Value)^
  else
    Result := PDouble(Value)^;
end;

function ArrayBytes(Items: Pointer; Info: PTypeInfo): SizeInt;
begin
  Result := DynArraySize(Items) * SizeInt(GetTypeData(Info).elSize);
end;

function CompareArrays(Left, Right: Pointer; Info: PTypeInfo): Integer;
begin
  Result := Order(DynArraySize(Left), DynArraySize(Right));
  if Result = 0 then
    Result := BinaryCompare(Left, Right, ArrayBytes(Left, Info));
end;

function CompareVariants(Left, Right: PVariant): Integer;
begin
  Result := Ord(Left^ > Right^) - Ord(Left^ < Right^);
end;

function HashVariant(Value: PVariant): UInt32;
var
  Text: string;
begin
  Text := '';
  if TVarData(Value^).vType > varNull then
    Text := Value^;
  Result := HashBytes(Pointer(Text), Length(Text));
end;

const
  WholeKinds = [tkInteger, tkChar, tkEnumeration, tkWChar, tkBool, tkInt64, tkQWord, tkUChar,
    tkPointer, tkClass, tkClassRef, tkInterface, tkInterfaceRaw, tkProcVar];

class function TDefaults<T>.Compare(constref Left, Right: T): Integer;
begin
  if GetTypeKind(T) = tkInteger then
    Result := Order(WholeValue(@Left, SizeOf(T), not Odd(Ord(GetTypeData(TypeInfo(T)).OrdType))),
      WholeValue(@Right, SizeOf(T), not Odd(Ord(GetTypeData(TypeInfo(T)).OrdType))))
  else if (GetTypeKind(T) = tkInt64) or (GetTypeKind(T) = tkEnumeration) and (SizeOf(T) = 4) or
    (GetTypeKind(T) = tkFloat) and (GetTypeData(TypeInfo(T)).FloatType in [ftComp, ftCurr]) then
    Result := Order(WholeValue(@Left, SizeOf(T), True), WholeValue(@Right, SizeOf(T), True))
  else if GetTypeKind(T) in WholeKinds then
    Result := Order(WholeValue(@Left, SizeOf(T), False), WholeValue(@Right, SizeOf(T), False))
  else if GetTypeKind(T) = tkFloat then
    Result := Order(RealValue(@Left, SizeOf(T)), RealValue(@Right, SizeOf(T)))
  else if GetTypeKind(T) = tkAString then
    Result := CompareStr(PAnsiString(@Left)^, PAnsiString(@Right)^)
  else if GetTypeKind(T) = tkSString then
    Result := CompareStr(PShortString(@Left)^, PShortString(@Right)^)
  else if GetTypeKind(T) in [tkWString, tkUString] then
    Result := Ord(PUnicodeString(@Left)^ > PUnicodeString(@Right)^) - Ord(PUnicodeString(@Left)^ <
      PUnicodeString(@Right)^)
  else if GetTypeKind(T) = tkDynArray then
    Result := CompareArrays(PPointer(@Left)^, PPointer(@Right)^, TypeInfo(T))
  else if GetTypeKind(T) = tkVariant then
    Result := CompareVariants(@Left, @Right)
  else
    Result := BinaryCompare(@Left, @Right, SizeOf(T));
end;

class function TDefaults<T>.Same(constref Left, Right: T): Boolean;
begin
  if (GetTypeKind(T) = tkClass) and (PPointer(@Left)^ <> nil) then
    Result := TObject(PPointer(@Left)^).Equals(TObject(PPointer(@Right)^))
  else if GetTypeKind(T) in WholeKinds then
    Result := WholeValue(@Left, SizeOf(T), True) = WholeValue(@Right, SizeOf(T), True)
  else if GetTypeKind(T) = tkAString then
    Result := PAnsiString(@Left)^ = PAnsiString(@Right)^
  else
    Result := Compare(Left, Right) = 0;
end;

class function TDefaults<T>.Hash(constref Value: T): UInt32;
begin
  if (GetTypeKind(T) = tkClass) and (PPointer(@Value)^ <> nil) then
    Result := HashNumber(TObject(PPointer(@Value)^).GetHashCode)
  else if GetTypeKind(T) in WholeKinds then
    Result := HashNumber(WholeValue(@Value, SizeOf(T), True))
  else if GetTypeKind(T) = tkFloat then
    { Without the sign, so that both zeroes agree. }
    Result := HashNumber(WholeValue(@Value, SizeOf(T), True) shl (65 - 8 * SizeOf(T)))
  else if GetTypeKind(T) = tkAString then
    Result := HashBytes(PPointer(@Value)^, Length(PAnsiString(@Value)^))
  else if GetTypeKind(T) = tkSString then
    Result := HashBytes(PByte(@Value) + 1, PByte(@Value)^)
  else if GetTypeKind(T) in [tkWString, tkUString] then
    Result := HashBytes(PPointer(@Value)^, 2 * Length(PUnicodeString(@Value)^))
  else if GetTypeKind(T) = tkDynArray then
    Result := HashBytes(PPointer(@Value)^, ArrayBytes(PPointer(@Value)^, TypeInfo(T)))
  else if GetTypeKind(T) = tkVariant then
    Result := HashVariant(@Value)
  else
    Result := HashBytes(@Value, SizeOf(T));
end;

class function TComparer<T>.Default: IComparer<T>;
begin
  Result := TDefaultComparer<T>.Create;
end;

class function TComparer<T>.Construct(const AComparison: TOnComparison<T>): IComparer<T>;
begin
  Result := TDelegatedComparerEvents<T>.Create(AComparison);
end;

class function TComparer<T>.Construct(const AComparison: TComparisonFunc<T>): IComparer<T>;
begin
  Result := TDelegatedComparerFunc<T>.Create(AComparison);
end;

class function TEqualityComparer<T>.Default: IEqualityComparer<T>;
begin
  Result := TDefaultComparer<T>.Create;
end;

class function TEqualityComparer<T>.Construct(const AEquality: TOnEqualityComparison<T>;
  const AHasher: TOnHasher<T>): IEqualityComparer<T>;
begin
  Result := TDelegatedEqualityComparerEvents<T>.Create(AEquality, AHasher);
end;

class function TEqualityComparer<T>.Construct(const AEquality: TEqualityComparisonFunc<T>;
  const AHasher: THasherFunc<T>): IEqualityComparer<T>;
begin
  Result := TDelegatedEqualityComparerFunc<T>.Create(AEquality, AHasher);
end;

function TDefaultComparer<T>.Compare(constref ALeft, ARight: T): Integer;
begin
  Result := TDefaults<T>.Compare(ALeft, ARight);
end;

function TDefaultComparer<T>.Equals(constref ALeft, ARight: T): Boolean;
begin
  Result := TDefaults<T>.Same(ALeft, ARight);
end;

function TDefaultComparer<T>.GetHashCode(constref AValue: T): UInt32;
begin
  Result := TDefaults<T>.Hash(AValue);
end;

constructor TDelegatedComparerEvents<T>.Create(AComparison: TOnComparison<T>);
begin
  FComparison := AComparison;
end;

function TDelegatedComparerEvents<T>.Compare(constref ALeft, ARight: T): Integer;
begin
  Result := FComparison(ALeft, ARight);
end;

constructor TDelegatedEqualityComparerEvents<T>.Create(const AEquality: TOnEqualityComparison<T>;
  const AHasher: TOnHasher<T>);
begin
  FEquality := AEquality;
  FHasher := AHasher;
end;

function TDelegatedEqualityComparerEvents<T>.Equals(constref ALeft, ARight: T): Boolean;
begin
  Result := FEquality(ALeft, ARight);
end;

function TDelegatedEqualityComparerEvents<T>.GetHashCode(constref AValue: T): UInt32;
begin
  Result := FHasher(AValue);
end;

constructor TDelegatedComparerFunc<T>.Create(AComparison: TComparisonFunc<T>);
begin
  FComparison := AComparison;
end;

function TDelegatedComparerFunc<T>.Compare(constref ALeft, ARight: T): Integer;
begin
  Result := FComparison(ALeft, ARight);
end;

constructor TDelegatedEqualityComparerFunc<T>.Create(const AEquality: TEqualityComparisonFunc<T>;
  const AHasher: THasherFunc<T>);
begin
  FEquality := AEquality;
  FHasher := AHasher;
end;

function TDelegatedEqualityComparerFunc<T>.Equals(constref ALeft, ARight: T): Boolean;
begin
  Result := FEquality(ALeft, ARight);
end;

function TDelegatedEqualityComparerFunc<T>.GetHashCode(constref AValue: T): UInt32;
begin
  Result := FHasher(AValue);
end;

function TSingletonImplementation.QueryInterface(constref IID: TGuid; out Obj): HRESULT; cdecl;
begin
  if GetInterface(IID, Obj) then
    Result := S_OK
  else
    Result := E_NOINTERFACE;
end;

function TSingletonImplementation._AddRef: LongInt; cdecl;
begin
  Result := -1;
end;

function TSingletonImplementation._Release: LongInt; cdecl;
begin
  Result := -1;
end;

class destructor TGStringComparer<T>.Release;
begin
  FOrdinal.Free;
end;

class function TGStringComparer<T>.Ordinal: TCustomComparer<T>;
begin
  if FOrdinal = nil then
    FOrdinal := TGStringComparer<T>.Create;
  Result := FOrdinal;
end;

function TGStringComparer<T>.Compare(constref Left, Right: T): Integer;
begin
  Result := TDefaults<T>.Compare(Left, Right);
end;

function TGStringComparer<T>.Equals(constref Left, Right: T): Boolean;
begin
  Result := Left = Right;
end;

function TGStringComparer<T>.GetHashCode(constref Value: T): UInt32;
begin
  Result := TDefaults<T>.Hash(Value);
end;

class destructor TGIStringComparer<T>.Release;
begin
  FOrdinal.Free;
end;

class function TGIStringComparer<T>.Ordinal: TCustomComparer<T>;
begin
  if FOrdinal = nil then
    FOrdinal := TGIStringComparer<T>.Create;
  Result := FOrdinal;
end;

function TGIStringComparer<T>.Compare(constref Left, Right: T): Integer;
begin
  Result := TDefaults<T>.Compare(LowerCase(Left), LowerCase(Right));
end;

function TGIStringComparer<T>.Equals(constref Left, Right: T): Boolean;
begin
  Result := Compare(Left, Right) = 0;
end;

function TGIStringComparer<T>.GetHashCode(constref Value: T): UInt32;
begin
  Result := TDefaults<T>.Hash(LowerCase(Value));
end;

end.
