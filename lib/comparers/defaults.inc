{ Each type's own order, equality and hash, and the comparers that give them. }

function BinaryCompare(const ALeft, ARight: Pointer; ASize: PtrUInt): Integer;
begin
  Result := CompareByte(ALeft^, ARight^, ASize);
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

function IsSigned(Info: PTypeInfo): Boolean; inline;
begin
  Result := not Odd(Ord(GetTypeData(Info).OrdType));
end;

{ As with fpc, small numbers give their difference. }
function CompareWhole(Left, Right: Pointer; Size: SizeInt; Signed: Boolean): Integer; inline;
begin
  if Size <= 2 then
    Result := WholeValue(Left, Size, Signed) - WholeValue(Right, Size, Signed)
  else
    Result := Order(WholeValue(Left, Size, Signed), WholeValue(Right, Size, Signed));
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

function CompareArrays(Left, Right: Pointer; ItemSize: SizeInt): Integer;
var
  Shared: SizeInt;
begin
  Shared := DynArraySize(Left);
  if DynArraySize(Right) < Shared then
    Shared := DynArraySize(Right);
  Result := BinaryCompare(Left, Right, Shared * ItemSize);
  if Result = 0 then
    Result := Order(DynArraySize(Left), DynArraySize(Right));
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
    Result := CompareWhole(@Left, @Right, SizeOf(T), IsSigned(TypeInfo(T)))
  else if (GetTypeKind(T) = tkInt64) or (GetTypeKind(T) = tkEnumeration) and (SizeOf(T) = 4) or
    (GetTypeKind(T) = tkFloat) and (GetTypeData(TypeInfo(T)).FloatType in [ftComp, ftCurr]) then
    Result := CompareWhole(@Left, @Right, SizeOf(T), True)
  else if GetTypeKind(T) in WholeKinds then
    Result := CompareWhole(@Left, @Right, SizeOf(T), False)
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
    Result := CompareArrays(PPointer(@Left)^, PPointer(@Right)^, GetTypeData(TypeInfo(T)).elSize)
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

function TInterface.QueryInterface(constref IID: TGuid; out Obj): HRESULT; cdecl;
begin
  Result := E_NOINTERFACE;
end;

function TSingletonImplementation.QueryInterface(constref IID: TGuid; out Obj): HRESULT; cdecl;
begin
  if GetInterface(IID, Obj) then
    Result := S_OK
  else
    Result := E_NOINTERFACE;
end;

function TRawInterface._AddRef: LongInt; cdecl;
begin
  Result := -1;
end;

function TRawInterface._Release: LongInt; cdecl;
begin
  Result := -1;
end;

{ Threads that meet here all write the same words, and the one that shows readiness comes last. }
procedure SetUpSoleInstance(Kind: TClass; var Storage: TSoleStorage);
var
  Fresh: TSoleStorage;
begin
  Kind.InitInstance(@Fresh);
  Move(Fresh[1], Storage[1], Kind.InstanceSize - SizeOf(Pointer));
  WriteBarrier;
  Storage[0] := Fresh[0];
end;

class function TSoleInstance<T>.Get: T;
begin
  if FStorage[0] = nil then
    SetUpSoleInstance(T, FStorage);
  ReadBarrier;
  Result := T(@FStorage);
end;

class function TComparer<T>.Default: IComparer<T>;
begin
  Result := TSoleInstance<TDefaultComparer<T>>.Get;
end;

class function TEqualityComparer<T>.Default: IEqualityComparer<T>;
begin
  Result := TSoleInstance<TDefaultEqualityComparer<T>>.Get;
end;

function TDefaultComparer<T>.Compare(constref ALeft, ARight: T): Integer;
begin
  Result := TDefaults<T>.Compare(ALeft, ARight);
end;

function TDefaultEqualityComparer<T>.Equals(constref ALeft, ARight: T): Boolean;
begin
  Result := TDefaults<T>.Same(ALeft, ARight);
end;

function TDefaultEqualityComparer<T>.GetHashCode(constref AValue: T): UInt32;
begin
  Result := TDefaults<T>.Hash(AValue);
end;
