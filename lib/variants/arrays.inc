{ Variant arrays. Their elements lie in row order, and a copy of one shares nothing. }

function VarIsArray(const V: Variant; ResolveByRef: Boolean): Boolean;
begin
  if ResolveByRef then
    Result := VarTypeDeRef(V) and varArray <> 0
  else
    Result := VarType(V) and varArray <> 0;
end;

function VarTypeIsValidArrayType(const AVarType: TVarType): Boolean;
begin
  Result := (AVarType <= varQWord) and (StoredSize(AVarType) > 0);
end;

function VarTypeIsValidElementType(const AVarType: TVarType): Boolean;
var
  Custom: TCustomVariantType;
begin
  Result := (AVarType <= varNull) or VarTypeIsValidArrayType(AVarType and varTypeMask)
    or FindCustomVariantType(AVarType, Custom);
end;

function VarArrayAsPSafeArray(const A: Variant): PVarArray;
begin
  if not VarIsArray(A) then
    VarInvalidArgError;
  Result := Direct(A).VArray;
end;

function ElementType(const A: Variant): TVarType;
begin
  Result := VarTypeDeRef(A) and varTypeMask;
end;

{ Nil if the elements need no managing. }
function ManagedType(AType: TVarType): Pointer;
begin
  case AType of
    varOleStr: Result := TypeInfo(WideString);
    varUnknown, varDispatch: Result := TypeInfo(IInterface);
    varVariant: Result := TypeInfo(Variant);
  else
    Result := nil;
  end;
end;

function HeaderSize(Dimensions: SizeInt): SizeInt;
begin
  Result := SizeOf(TVarArray) + (Dimensions - 1) * SizeOf(TVarArrayBound);
end;

function TotalCount(Header: PVarArray): SizeInt;
var
  I: Integer;
begin
  Result := 1;
  for I := 0 to Header^.DimCount - 1 do
    Result := Result * Header^.Bounds[I].ElementCount;
end;

function VarArrayCreate(const Bounds: array of SizeInt; AVarType: TVarType): Variant;
var
  Header: PVarArray;
  I: Integer;
begin
  if Odd(Length(Bounds)) or (Length(Bounds) = 0) or not VarTypeIsValidArrayType(AVarType) then
    VarArrayCreateError;
  for I := 0 to High(Bounds) div 2 do
    if Bounds[2 * I + 1] < Bounds[2 * I] - 1 then
      VarArrayCreateError;
  Header := AllocMem(HeaderSize(Length(Bounds) div 2));
  Header^.DimCount := Length(Bounds) div 2;
  Header^.ElementSize := StoredSize(AVarType);
  for I := 0 to Header^.DimCount - 1 do
  begin
    Header^.Bounds[I].LowBound := Bounds[2 * I];
    Header^.Bounds[I].ElementCount := Bounds[2 * I + 1] - Bounds[2 * I] + 1;
  end;
  Header^.Data := AllocMem(TotalCount(Header) * Header^.ElementSize);
  Result := Unassigned;
  TVarData(Result).VType := varArray or AVarType;
  TVarData(Result).VArray := Header;
end;

function VarArrayCreate(const Bounds: PVarArrayBoundArray; Dims: SizeInt;
  AVarType: TVarType): Variant;
var
  Pairs: TBoundArray;
  I: SizeInt;
begin
  for I := 0 to Dims - 1 do
    with Bounds^[I] do
      Insert([LowBound, LowBound + ElementCount - 1], Pairs, Length(Pairs));
  Result := VarArrayCreate(Pairs, AVarType);
end;

function VarArrayOf(const Values: array of Variant): Variant;
begin
  Result := VarArrayCreate([0, High(Values)], varVariant);
  CopyArray(TVarData(Result).VArray^.Data, @Values, TypeInfo(Variant), Length(Values));
end;

procedure ClearComplex(var V: Variant);
var
  Custom: TCustomVariantType;
  Header: PVarArray;
begin
  if FindCustomVariantType(VarType(V), Custom) then
    Custom.Clear(TVarData(V));
  if not VarIsArray(V) then
    Exit;
  Header := TVarData(V).VArray;
  if ManagedType(ElementType(V)) <> nil then
    FinalizeArray(Header^.Data, ManagedType(ElementType(V)), TotalCount(Header));
  FreeMem(Header^.Data);
  FreeMem(Header);
end;

{ Gives a variant that has been copied bit by bit contents of its own. }
procedure DuplicateComplex(var V: Variant);
var
  Custom: TCustomVariantType;
  Shared: TVarData;
  Header: PVarArray;
begin
  Shared := TVarData(V);
  if FindCustomVariantType(Shared.VType, Custom) then
  begin
    TVarData(V).VType := varEmpty;
    Custom.Copy(TVarData(V), Shared, False);
  end;
  if Shared.VType and varArray = 0 then
    Exit;
  Header := GetMem(HeaderSize(Shared.VArray^.DimCount));
  Move(Shared.VArray^, Header^, HeaderSize(Shared.VArray^.DimCount));
  Header^.LockCount := 0;
  Header^.Data := AllocMem(TotalCount(Header) * Header^.ElementSize);
  TVarData(V).VArray := Header;
  if ManagedType(ElementType(V)) = nil then
    Move(Shared.VArray^.Data^, Header^.Data^, TotalCount(Header) * Header^.ElementSize)
  else
    CopyArray(Header^.Data, Shared.VArray^.Data, ManagedType(ElementType(V)), TotalCount(Header));
end;

function VarArrayDimCount(const A: Variant): LongInt;
begin
  Result := 0;
  if VarIsArray(A) then
    Result := VarArrayAsPSafeArray(A)^.DimCount;
end;

function VarArrayLowBound(const A: Variant; Dim: LongInt): LongInt;
begin
  if (Dim < 1) or (Dim > VarArrayAsPSafeArray(A)^.DimCount) then
    VarBadIndexError;
  Result := VarArrayAsPSafeArray(A)^.Bounds[Dim - 1].LowBound;
end;

function VarArrayHighBound(const A: Variant; Dim: LongInt): LongInt;
begin
  Result := VarArrayLowBound(A, Dim);
  Inc(Result, VarArrayAsPSafeArray(A)^.Bounds[Dim - 1].ElementCount - 1);
end;

function VarArrayLock(const A: Variant): Pointer;
begin
  Inc(VarArrayAsPSafeArray(A)^.LockCount);
  Result := VarArrayAsPSafeArray(A)^.Data;
end;

procedure VarArrayUnlock(const A: Variant);
begin
  Dec(VarArrayAsPSafeArray(A)^.LockCount);
end;

function VarArrayRef(const A: Variant): Variant;
begin
  if not VarIsArray(A) then
    VarInvalidArgError;
  Result := Unassigned;
  TVarData(Result) := FindVarData(A)^;
  if not VarIsByRef(Result) then
    TVarData(Result).VPointer := @FindVarData(A)^.VArray;
  TVarData(Result).VType := VarType(Result) or varByRef;
end;

{ Changes the last dimension, which moves every row. }
procedure Redimension(var A: Variant; HighBound: SizeInt);
var
  Header: PVarArray;
  Old, New, Rows, Row: SizeInt;
  Data, Source: PByte;
begin
  Header := VarArrayAsPSafeArray(A);
  if Header^.LockCount > 0 then
    VarArrayLockedError;
  with Header^, Bounds[DimCount - 1] do
  begin
    Old := ElementCount;
    New := HighBound - LowBound + 1;
    if New < 0 then
      VarInvalidArgError;
    ElementCount := 1;
    Rows := TotalCount(Header);
    ElementCount := New;
  end;
  Data := AllocMem(Rows * New * Header^.ElementSize);
  for Row := 0 to Rows - 1 do
  begin
    Source := Header^.Data + Row * Old * Header^.ElementSize;
    if New >= Old then
      Move(Source^, Data[Row * New * Header^.ElementSize], Old * Header^.ElementSize)
    else
      Move(Source^, Data[Row * New * Header^.ElementSize], New * Header^.ElementSize);
    if ManagedType(ElementType(A)) <> nil then
      FinalizeArray(Source + New * Header^.ElementSize, ManagedType(ElementType(A)), Old - New);
  end;
  FreeMem(Header^.Data);
  Header^.Data := Data;
end;

function ElementAddress(const A: Variant; IndexCount: SizeInt; Indices: PLongInt): Pointer;
var
  Header: PVarArray;
  Position, I: SizeInt;
begin
  Header := VarArrayAsPSafeArray(A);
  if IndexCount <> Header^.DimCount then
    VarInvalidArgError;
  Position := 0;
  for I := 0 to IndexCount - 1 do
    with Header^.Bounds[I] do
    begin
      if (Indices[I] < LowBound) or (Indices[I] - LowBound >= ElementCount) then
        VarBadIndexError;
      Position := Position * ElementCount + Indices[I] - LowBound;
    end;
  Result := Header^.Data + Position * Header^.ElementSize;
end;

function Fetch(AType: TVarType; Address: Pointer): Variant;
var
  Data: TVarData;
begin
  Data := Borrowed(AType, Address);
  Result := Variant(Data);
end;

{ Exchanges the stored value with the converted one, which then frees the old. }
procedure Store(AType: TVarType; Address: Pointer; const Value: Variant);
var
  Converted: Variant;
  Old: TVarData;
begin
  Converted := VarAsType(Value, AType);
  Old := Borrowed(AType, Address);
  if AType = varVariant then
    PVarData(Address)^ := TVarData(Converted)
  else
    Move(TVarData(Converted).VPointer, Address^, StoredSize(AType));
  TVarData(Converted) := Old;
end;

function GetElement(const A: Variant; IndexCount: SizeInt; Indices: PLongInt): Variant;
begin
  Result := Fetch(ElementType(A), ElementAddress(A, IndexCount, Indices));
end;

procedure PutElement(var A: Variant; const Value: Variant; IndexCount: SizeInt; Indices: PLongInt);
begin
  Store(ElementType(A), ElementAddress(A, IndexCount, Indices), Value);
end;

{ The variant type of the innermost elements of a dynamic array type. }
function InnermostType(Info: PTypeInfo): TVarType;
begin
  while GetTypeData(Info)^.ElType2^.Kind = tkDynArray do
    Info := GetTypeData(Info)^.ElType2;
  if GetTypeData(Info)^.VarType < 0 then
    VarCastError;
  Result := GetTypeData(Info)^.VarType;
end;

{ Steps to the next element in row order. False after the last. }
function Advance(var Indices: array of SizeInt; const Highs: array of SizeInt): Boolean;
var
  I: Integer;
begin
  for I := High(Indices) downto 0 do
  begin
    Inc(Indices[I]);
    if Indices[I] <= Highs[I] then
      Exit(True);
    Indices[I] := 0;
  end;
  Result := False;
end;

procedure CopyElements(const V: Variant; DynArray: Pointer; Info: PTypeInfo; IntoVariant: Boolean);
var
  Indices, Highs: TBoundArray;
  Header: PVarArray;
  InVariant, InArray: PByte;
  AType: TVarType;
begin
  Header := VarArrayAsPSafeArray(V);
  if TotalCount(Header) = 0 then
    Exit;
  Highs := DynArrayBounds(DynArray, Info);
  SetLength(Indices, Length(Highs));
  InVariant := Header^.Data;
  AType := InnermostType(Info);
  repeat
    InArray := DynArrayIndex(DynArray, Indices, Info);
    if (AType = varBoolean) and IntoVariant then
      Store(ElementType(V), InVariant, InArray^ <> 0)
    else if AType = varBoolean then
      PBoolean(InArray)^ := ToBoolean(Fetch(ElementType(V), InVariant))
    else if IntoVariant then
      Store(ElementType(V), InVariant, Fetch(AType, InArray))
    else
      Store(AType, InArray, Fetch(ElementType(V), InVariant));
    Inc(InVariant, Header^.ElementSize);
  until not Advance(Indices, Highs);
end;

procedure DynArrayToVariant(var V: Variant; const DynArray: Pointer; TypeInfo: Pointer);
var
  Bounds: TBoundArray;
  High: SizeInt;
  AType: TVarType;
begin
  if not IsDynArrayRectangular(DynArray, TypeInfo) then
    VarCastError;
  for High in DynArrayBounds(DynArray, TypeInfo) do
    Insert([0, High], Bounds, Length(Bounds));
  AType := InnermostType(TypeInfo);
  if AType >= varString then
    AType := varOleStr;
  V := VarArrayCreate(Bounds, AType);
  CopyElements(V, DynArray, TypeInfo, True);
end;

procedure DynArrayFromVariant(var DynArray: Pointer; const V: Variant; TypeInfo: Pointer);
var
  Lengths: TBoundArray;
  I: Integer;
begin
  DynArrayClear(DynArray, TypeInfo);
  if VarIsEmpty(V) then
    Exit;
  if VarArrayDimCount(V) <> DynArrayDim(TypeInfo) then
    VarCastError;
  SetLength(Lengths, VarArrayDimCount(V));
  for I := 0 to High(Lengths) do
    Lengths[I] := VarArrayAsPSafeArray(V)^.Bounds[I].ElementCount;
  DynArraySetLength(DynArray, TypeInfo, Length(Lengths), @Lengths[0]);
  CopyElements(V, DynArray, TypeInfo, False);
end;
