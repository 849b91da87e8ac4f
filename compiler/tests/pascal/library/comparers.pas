// Generics.Defaults and the small units beside it: hashes, factories, and each kind of comparer.
program Comparers;
{$mode delphi}
uses SysUtils, Generics.Hashes, Generics.Defaults, Generics.MemoryExpanders, Generics.Strings, Generics.Helpers;

type
  TSpy = class(THashFactory)
    class function GetHashService: THashServiceClass; override;
    class function GetHashCode(Key: Pointer; Size: SizeInt; Seed: UInt32 = 0): UInt32; override;
  end;
  TByTens = class(TCustomComparer<Integer>)
    function Compare(constref A, B: Integer): Integer; override;
    function Tens(constref A: Integer): UInt32;
    function Equals(constref A, B: Integer): Boolean; override;
    function GetHashCode(constref A: Integer): UInt32; override;
    procedure GetHashList(constref A: Integer; List: PUInt32); override;
  end;
  TTrial<T> = class
    class procedure Run(const Small, Large: T);
  end;
  TName = string[9];
  TListers = array of IExtendedEqualityComparer<Integer>;
  TLetters = array[0..2] of Char;

const
  Sample: string = 'The quick brown fox jumps over the lazy dog.';
  Words: array[0..4] of UInt32 = (1, 2, 3, 4, 5);

class function TSpy.GetHashService: THashServiceClass; begin Result := THashService<TSpy> end;
class function TSpy.GetHashCode(Key: Pointer; Size: SizeInt; Seed: UInt32): UInt32; begin Result := Size end;
function TByTens.Compare(constref A, B: Integer): Integer; begin Result := A div 10 - B div 10 end;
function TByTens.Equals(constref A, B: Integer): Boolean; begin Result := Compare(A, B) = 0 end;
function TByTens.GetHashCode(constref A: Integer): UInt32; begin Result := Tens(A) end;
function TByTens.Tens(constref A: Integer): UInt32; begin Result := A div 10 end;
procedure TByTens.GetHashList(constref A: Integer; List: PUInt32); begin List[1] := A div 10 + List[0] end;
function Alike(constref A, B: Integer): Boolean; begin Result := Odd(A) = Odd(B) end;
function Parity(constref A: Integer): UInt32; begin Result := A and 1 end;
procedure Parities(constref A: Integer; List: PUInt32); begin List[1] := A and 1 + 10 * List[0] end;

class procedure TTrial<T>.Run(const Small, Large: T);
var Described: IComparer<T>; Spied: IEqualityComparer<T>;
begin
  Described := IComparer<T>(_LookupVtableInfo(giComparer, TypeInfo(T), SizeOf(T)));
  Spied := TEqualityComparer<T>.Default(TSpy);
  Write(Ord(TComparer<T>.Default.Compare(Small, Large) < 0), Ord(Described.Compare(Large, Small) > 0));
  Write(Ord(TEqualityComparer<T>.Default.Equals(Small, Small)), Ord(Spied.Equals(Small, Large)));
  if GetTypeKind(T) <> tkFloat then Write(':', Spied.GetHashCode(Large));
  Write(' ');
end;

procedure Hashes;
var Size, Wanted: Integer; A, B: UInt32; Factory: THashFactoryClass; List: array[0..2] of UInt32;
  Options: TGetHashListOptions;
begin
  for Size in [0, 3, 12, 13, 16, 43] do
  begin
    A := 7; B := 9;
    HashLittle2(Pointer(Sample), Size, A, B); DelphiHashLittle2(Pointer(Sample), Size, A, B);
    HashWord2(@Words, Size div 8, A, B);
    Write(A, ' ', B, ' ', HashLittle(Pointer(Sample), Size, 7), ' ', HashWord(@Words, Size div 8, 7));
    for Factory in TArray<THashFactoryClass>.Create(TDelphiHashFactory, TxxHash32HashFactory, TxxHash32PascalHashFactory,
      TAdler32HashFactory, TSdbmHashFactory, TSimpleChecksumFactory, TDelphiSixfoldHashFactory) do
      Write(' ', Factory.GetHashCode(Pointer(Sample), Size, 7));
    WriteLn(' ', crc32c(7, Pointer(Sample), Size));
  end;
  Options := [];
  for Wanted := -7 to 3 do
  try
    List[0] := UInt32(Wanted); List[1] := 5; List[2] := 6;
    Options := [ghloHashListAsInitData] - Options;
    TDelphiSixfoldHashFactory.GetHashList(Pointer(Sample), 13, @List, Options);
    Write(List[1], ',', List[2], ' ');
  except
    on E: EArgumentOutOfRangeException do Write(E.Message = SArgumentOutOfRange, ' ');
  end;
  List[0] := 2;
  TExtendedEqualityComparer<string>.Default.GetHashList(Sample, @List);
  WriteLn(List[2], ' ', TEqualityComparer<string>.Default(TAdler32HashFactory).GetHashCode(Sample));
end;

procedure Kinds;
var Shared: TObject;
begin
  TTrial<ShortInt>.Run(-1, 1); TTrial<Cardinal>.Run(1, $F0000000); TTrial<Int64>.Run(-1, 1);
  TTrial<QWord>.Run(1, High(QWord)); TTrial<Char>.Run('a', #200); TTrial<Boolean>.Run(False, True);
  TTrial<Single>.Run(-2, -1); TTrial<Double>.Run(-2, -1); TTrial<Currency>.Run(-2, 1);
  TTrial<string>.Run('ab', 'abc'); TTrial<TName>.Run('abc', 'b'); TTrial<TLetters>.Run('abc', 'abd');
  TTrial<TBytes>.Run([0, 0, 0], [1]);
  Shared := TObject.Create; TTrial<TObject>.Run(nil, Shared);
  WriteLn(TEquals.&Class(Shared, nil)); Shared.Free;
  WriteLn(TCompare.UInt8(1, 5), TCompare.Int16(9, -1), TCompare.Integer(9, -1), TCompare.Double(1, 1),
    TCompare.&String('a', 'b') < 0, TCompare.Binary(Words[0], Words[1], 4) < 0, TEquals.Currency(1, 1),
    TEquals.ShortString2('ab', 'ac'), TEquals.DynArray(Pointer(TBytes.Create(1)), nil, 1));
end;

procedure Delegates(Tens: TByTens);
var Each: IExtendedEqualityComparer<Integer>; List: array[0..1] of UInt32;
  Order: IComparer<string>;
begin
  for Each in TListers.Create(Tens,
    TExtendedEqualityComparer<Integer>.Construct(Alike, Parities),
    TExtendedEqualityComparer<Integer>.Construct(Alike, Parity, Parities),
    TExtendedEqualityComparer<Integer>.Construct(Tens.Equals, Tens.GetHashList),
    TExtendedEqualityComparer<Integer>.Construct(Tens.Equals, Tens.Tens, Tens.GetHashList)) do
  begin
    List[0] := 3; Each.GetHashList(41, @List);
    Write(Each.Equals(41, 42), Each.GetHashCode(41), ',', List[1], ' ');
  end;
  Write(TComparer<Integer>.Construct(Tens.Compare).Compare(5, 31));
  WriteLn(TEqualityComparer<Integer>.Construct(Tens.Equals, Tens.Tens).GetHashCode(77));
  Order := TStringComparer.Ordinal;
  Write(Order.Compare('a', 'B') > 0, ' ');
  Order := TIStringComparer.Ordinal;
  WriteLn(Order.Compare('a', 'B') > 0);
end;

var Tens: TByTens;
begin
  Tens := TByTens.Create;
  Hashes; Kinds; Delegates(Tens); Tens.Free;
  WriteLn(TLinearProbing.Probe(5, 100), ' ', TQuadraticProbing.Probe(5, 100), ' ', TDoubleHashing.Probe(5, 100, 7), ' ',
    TCuckooHashingCfg.LoadFactor(1001), ' ', TDeamortizedCuckooHashingCfg_D4.LoadFactor(16), ' ',
    TDeamortizedCuckooHashingCfg_D6.LoadFactor(128), ' ', PrimaryNumbersJustLessThanPowerOfTwo[10], ' ',
    UInt32.GetSizedSignMask(3), ' ', UInt32.GetSignMask, ' ', Sample.ToLower);
end.
