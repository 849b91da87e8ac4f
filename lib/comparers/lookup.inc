{ Comparers that hash through a factory, for types that are described at run time. }

type
  { Values travel by reference, so these interfaces serve for any type. }
  TDescribedComparer = class(TSingletonImplementation, IComparer<Byte>,
    IExtendedEqualityComparer<Byte>)
    Info: PTypeInfo;
    Size: SizeInt;
    Factory: THashFactoryClass;
    Next: TDescribedComparer;
    function Compare(constref Left, Right: Byte): Integer;
    function Equals(constref Left, Right: Byte): Boolean; reintroduce;
    function GetHashCode(constref Value: Byte): UInt32; reintroduce;
    procedure GetHashList(constref Value: Byte; AHashList: PUInt32);
  end;

  { The bytes that stand for a value. Stand-in holds them when the value's own would not do. }
  THashedBytes = record
    Data: Pointer;
    Size: SizeInt;
    StandIn: Int64;
    procedure Find(Value: Pointer; Info: PTypeInfo; ValueSize: SizeInt);
  end;

var
  ComparersLock: TRTLCriticalSection;
  DescribedComparers: TDescribedComparer;
  ReleaseComparers: TProcedure;

function KindOf(Info: PTypeInfo): TTypeKind;
begin
  if Info = nil then
    Result := tkUnknown
  else
    Result := Info.Kind;
end;

function IsReal(Info: PTypeInfo): Boolean;
begin
  Result := (KindOf(Info) = tkFloat) and not (GetTypeData(Info).FloatType in [ftComp, ftCurr]);
end;

procedure THashedBytes.Find(Value: Pointer; Info: PTypeInfo; ValueSize: SizeInt);
begin
  Data := Value;
  Size := ValueSize;
  StandIn := 0;
  if KindOf(Info) in [tkAString, tkWString, tkUString, tkDynArray] then
    Data := PPointer(Value)^;
  case KindOf(Info) of
    tkAString: Size := Length(PAnsiString(Value)^);
    tkWString, tkUString: Size := 2 * Length(PUnicodeString(Value)^);
    tkDynArray: Size := ArrayBytes(Data, Info);
    tkSString:
    begin
      Data := PByte(Value) + 1;
      Size := PByte(Value)^;
    end;
    tkClass:
    begin
      if PPointer(Value)^ <> nil then
        StandIn := TObject(Value^).GetHashCode;
      Data := @StandIn;
    end;
    tkVariant:
    begin
      StandIn := HashVariant(Value);
      Data := @StandIn;
      Size := SizeOf(StandIn);
    end;
    tkFloat:
      if IsReal(Info) and (RealValue(Value, Size) = 0) then
        Data := @StandIn;
  end;
end;

function HashThrough(Factory: THashFactoryClass; Value: Pointer; Info: PTypeInfo;
  Size: SizeInt): UInt32;
var
  Bytes: THashedBytes;
begin
  Bytes.Find(Value, Info, Size);
  Result := Factory.GetHashCode(Bytes.Data, Bytes.Size);
end;

procedure ListThrough(Factory: THashFactoryClass; Value: Pointer; Info: PTypeInfo; Size: SizeInt;
  List: PUInt32);
var
  Bytes: THashedBytes;
begin
  if not Factory.InheritsFrom(TExtendedHashFactory) then
    raise EInvalidCast.CreateFmt('%s gives no lists of hashes', [Factory.ClassName]);
  Bytes.Find(Value, Info, Size);
  TExtendedHashFactoryClass(Factory).GetHashList(Bytes.Data, Bytes.Size, List);
end;

function TDescribedComparer.Compare(constref Left, Right: Byte): Integer;
var
  A, B: Pointer;
begin
  A := @Left;
  B := @Right;
  if IsReal(Info) then
    Exit(Order(RealValue(A, Size), RealValue(B, Size)));
  case KindOf(Info) of
    tkInteger, tkEnumeration: Result := CompareWhole(A, B, Size, IsSigned(Info));
    tkInt64, tkFloat: Result := CompareWhole(A, B, Size, True);
    tkAString: Result := TCompare.AnsiString(AnsiString(A^), AnsiString(B^));
    tkSString: Result := TCompare.ShortString(ShortString(A^), ShortString(B^));
    tkWString, tkUString: Result := TCompare.UnicodeString(UnicodeString(A^), UnicodeString(B^));
    tkDynArray: Result := CompareArrays(Pointer(A^), Pointer(B^), GetTypeData(Info).elSize);
    tkVariant: Result := CompareVariants(A, B);
  else
    if KindOf(Info) in WholeKinds then
      Result := CompareWhole(A, B, Size, False)
    else
      Result := BinaryCompare(A, B, Size);
  end;
end;

function TDescribedComparer.Equals(constref Left, Right: Byte): Boolean;
begin
  if KindOf(Info) = tkClass then
    Result := TEquals.&Class(TObject(PPointer(@Left)^), TObject(PPointer(@Right)^))
  else
    Result := Compare(Left, Right) = 0;
end;

function TDescribedComparer.GetHashCode(constref Value: Byte): UInt32;
begin
  Result := HashThrough(Factory, @Value, Info, Size);
end;

procedure TDescribedComparer.GetHashList(constref Value: Byte; AHashList: PUInt32);
begin
  ListThrough(Factory, @Value, Info, Size, AHashList);
end;

procedure FreeDescribedComparers;
var
  Gone: TDescribedComparer;
begin
  while DescribedComparers <> nil do
  begin
    Gone := DescribedComparers;
    DescribedComparers := Gone.Next;
    Gone.Free;
  end;
end;

function Described(Info: PTypeInfo; Size: SizeInt; Factory: THashFactoryClass): TDescribedComparer;
begin
  EnterCriticalSection(ComparersLock);
  try
    Result := DescribedComparers;
    while (Result <> nil) and
      ((Result.Info <> Info) or (Result.Size <> Size) or (Result.Factory <> Factory)) do
      Result := Result.Next;
    if Result <> nil then
      Exit;
    Result := TDescribedComparer.Create;
    Result.Info := Info;
    Result.Size := Size;
    Result.Factory := Factory;
    Result.Next := DescribedComparers;
    DescribedComparers := Result;
    ReleaseComparers := @FreeDescribedComparers;
  finally
    LeaveCriticalSection(ComparersLock);
  end;
end;

class function TComparerService.LookupComparer(ATypeInfo: PTypeInfo; ASize: SizeInt): Pointer;
begin
  Result := Pointer(IComparer<Byte>(Described(ATypeInfo, ASize, nil)));
end;

class function THashService<T>.LookupEqualityComparer(ATypeInfo: PTypeInfo;
  ASize: SizeInt): Pointer;
begin
  Result := Pointer(IExtendedEqualityComparer<Byte>(Described(ATypeInfo, ASize, T)));
end;

class function TExtendedHashService.LookupEqualityComparer(ATypeInfo: PTypeInfo;
  ASize: SizeInt): Pointer;
begin
  Result := LookupExtendedEqualityComparer(ATypeInfo, ASize);
end;

class function TExtendedHashService<T>.LookupExtendedEqualityComparer(ATypeInfo: PTypeInfo;
  ASize: SizeInt): Pointer;
begin
  Result := THashService<T>.LookupEqualityComparer(ATypeInfo, ASize);
end;

function _LookupVtableInfo(AGInterface: TDefaultGenericInterface; ATypeInfo: PTypeInfo;
  ASize: SizeInt): Pointer;
begin
  Result := _LookupVtableInfoEx(AGInterface, ATypeInfo, ASize, nil);
end;

function _LookupVtableInfoEx(AGInterface: TDefaultGenericInterface; ATypeInfo: PTypeInfo;
  ASize: SizeInt; AFactory: THashFactoryClass): Pointer;
begin
  if AGInterface = giComparer then
    Exit(TComparerService.LookupComparer(ATypeInfo, ASize));
  if (AFactory = nil) and (AGInterface = giEqualityComparer) then
    AFactory := TDefaultHashFactory
  else if AFactory = nil then
    AFactory := TDelphiDoubleHashFactory;
  Result := AFactory.GetHashService.LookupEqualityComparer(ATypeInfo, ASize);
end;

class function TEqualityComparer<T>.Default(AFactory: THashFactoryClass): IEqualityComparer<T>;
begin
  Result := IEqualityComparer<T>(
    _LookupVtableInfoEx(giEqualityComparer, TypeInfo(T), SizeOf(T), AFactory));
end;

class function TExtendedEqualityComparer<T>.Default: IExtendedEqualityComparer<T>;
begin
  Result := Default(TDelphiDoubleHashFactory);
end;

class function TExtendedEqualityComparer<T>.Default(AFactory: TExtendedHashFactoryClass):
  IExtendedEqualityComparer<T>;
begin
  Result := IExtendedEqualityComparer<T>(
    _LookupVtableInfoEx(giExtendedEqualityComparer, TypeInfo(T), SizeOf(T), AFactory));
end;
