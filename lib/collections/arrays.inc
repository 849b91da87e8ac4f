{ Sorting and searching arrays, and enumeration. }

procedure OutOfRange;
begin
  raise EArgumentOutOfRangeException.Create(SArgumentOutOfRange);
end;

procedure CheckRange(Index, Count, Size: SizeInt);
begin
  if (Index < 0) or (Count < 0) or (Count > Size - Index) then
    OutOfRange;
end;

procedure ListError(const Message: string);
begin
  raise EListError.Create(Message);
end;

function InCircularRange(ABottom, AItem, ATop: SizeInt): Boolean;
begin
  if ATop < ABottom then
    Result := (AItem > ABottom) or (AItem <= ATop)
  else
    Result := (AItem > ABottom) and (AItem <= ATop);
end;

class function TArrayOrder<T>.Order(const AComparer: IComparer<T>; constref A, B: T): Integer;
begin
  if AComparer = nil then
    Result := TDefaults<T>.Compare(A, B)
  else
    Result := AComparer.Compare(A, B);
end;

function TArrayOrder<T>.Compare(A, B: SizeInt): Integer;
begin
  Result := Order(IComparer<T>(Comparer), (Items + A)^, (Items + B)^);
end;

{ As bytes, so that no counts change. }
procedure TArrayOrder<T>.Exchange(A, B: SizeInt);
type
  TBytesOfItem = record
    Bytes: array[0..SizeOf(T) - 1] of Byte;
  end;
  PBytesOfItem = ^TBytesOfItem;
var
  Held: TBytesOfItem;
begin
  Held := PBytesOfItem(Items)[A];
  PBytesOfItem(Items)[A] := PBytesOfItem(Items)[B];
  PBytesOfItem(Items)[B] := Held;
end;

class procedure TCustomArrayHelper<T>.Sort(var AValues: array of T);
begin
  Sort(AValues, TComparer<T>.Default);
end;

class procedure TCustomArrayHelper<T>.Sort(var AValues: array of T; const AComparer: IComparer<T>);
begin
  Sort(AValues, AComparer, 0, Length(AValues));
end;

class procedure TCustomArrayHelper<T>.Sort(var AValues: array of T; const AComparer: IComparer<T>;
  AIndex, ACount: SizeInt);
begin
  if ACount <= 1 then
    Exit;
  CheckRange(AIndex, ACount, Length(AValues));
  QuickSort(AValues, AIndex, AIndex + ACount - 1, AComparer);
end;

class procedure TArrayHelper<T>.QuickSort(var AValues: array of T; ALeft, ARight: SizeInt;
  const AComparer: IComparer<T>);
begin
  if AComparer = TComparer<T>.Default then
    TArrayOrder<T>.Sort(@AValues, ALeft, ARight, nil)
  else
    TArrayOrder<T>.Sort(@AValues, ALeft, ARight, AComparer);
end;

class procedure TArrayOrder<T>.Sort(AItems: Pointer; First, Last: SizeInt;
  const AComparer: IComparer<T>);
var
  Sorted: TArrayOrder<T>;
begin
  Sorted.Items := AItems;
  Sorted.Comparer := Pointer(AComparer);
  if (GetTypeKind(T) in [tkInteger, tkInt64, tkQWord]) and (SizeOf(T) >= 4) and
    (AComparer = nil) and (Last - First > 40 * SizeOf(T)) then
    Sorted.SortNumbers(First, Last - First + 1)
  else
    TSorter<TArrayOrder<T>>.Sort(Sorted, First, Last);
end;

{ Equal numbers cannot be told apart, so this need not leave them where the usual sort would. }
procedure TArrayOrder<T>.SortNumbers(First, Count: SizeInt);
var
  Ones, Zeroes: T;
  Signed: QWord;
begin
  FillChar(Ones, SizeOf(T), $FF);
  Zeroes := Default(T);
  Signed := Ord(TDefaults<T>.Compare(Ones, Zeroes) < 0);
  if SizeOf(T) = 4 then
    TNumberSorter<DWord>.Sort(Items + First, Count, Signed shl 31)
  else
    TNumberSorter<QWord>.Sort(Items + First, Count, Signed shl 63);
end;

{ The candidate is an equal item, or the first one above AItem, or else the last one. }
class function TArrayHelper<T>.BinarySearch(constref AValues: array of T; constref AItem: T;
  out ASearchResult: TBinarySearchResult; const AComparer: IComparer<T>;
  AIndex, ACount: SizeInt): Boolean;
var
  Last, Middle: SizeInt;
  Order: Integer;
begin
  CheckRange(AIndex, ACount, Length(AValues));
  Last := AIndex + ACount - 1;
  while AIndex < Last do
  begin
    Middle := (AIndex + Last) shr 1;
    Order := TArrayOrder<T>.Order(AComparer, AValues[Middle], AItem);
    if Order <= 0 then
      AIndex := Middle + Ord(Order < 0);
    if Order >= 0 then
      Last := Middle;
  end;
  ASearchResult.FoundIndex := -1;
  ASearchResult.CandidateIndex := -1;
  ASearchResult.CompareResult := 0;
  if ACount = 0 then
    Exit(False);
  ASearchResult.CandidateIndex := AIndex;
  ASearchResult.CompareResult := TArrayOrder<T>.Order(AComparer, AValues[AIndex], AItem);
  Result := ASearchResult.CompareResult = 0;
  if Result then
    ASearchResult.FoundIndex := AIndex;
end;

class function TArrayHelper<T>.BinarySearch(constref AValues: array of T; constref AItem: T;
  out AFoundIndex: SizeInt; const AComparer: IComparer<T>; AIndex, ACount: SizeInt): Boolean;
var
  Found: TBinarySearchResult;
begin
  Result := BinarySearch(AValues, AItem, Found, AComparer, AIndex, ACount);
  AFoundIndex := Found.FoundIndex;
end;

class function TCustomArrayHelper<T>.BinarySearch(constref AValues: array of T; constref AItem: T;
  out ASearchResult: TBinarySearchResult; const AComparer: IComparer<T>): Boolean;
begin
  Result := BinarySearch(AValues, AItem, ASearchResult, AComparer, 0, Length(AValues));
end;

class function TCustomArrayHelper<T>.BinarySearch(constref AValues: array of T; constref AItem: T;
  out AFoundIndex: SizeInt; const AComparer: IComparer<T>): Boolean;
begin
  Result := BinarySearch(AValues, AItem, AFoundIndex, AComparer, 0, Length(AValues));
end;

class function TCustomArrayHelper<T>.BinarySearch(constref AValues: array of T; constref AItem: T;
  out ASearchResult: TBinarySearchResult): Boolean;
begin
  Result := BinarySearch(AValues, AItem, ASearchResult, TComparer<T>.Default);
end;

class function TCustomArrayHelper<T>.BinarySearch(constref AValues: array of T; constref AItem: T;
  out AFoundIndex: SizeInt): Boolean;
begin
  Result := BinarySearch(AValues, AItem, AFoundIndex, TComparer<T>.Default);
end;

function TEnumerator<T>.MoveNext: Boolean;
begin
  Result := DoMoveNext;
end;

function TEnumerable<T>.GetEnumerator: TEnumerator<T>;
begin
  Result := DoGetEnumerator;
end;

function TEnumerable<T>.ToArray: TArray<T>;
begin
  Result := ToArrayImpl(0);
end;

function TEnumerable<T>.ToArrayImpl(ACount: SizeInt): TArray<T>;
var
  Item: T;
  Count: SizeInt;
begin
  Result := nil;
  SetLength(Result, ACount);
  Count := 0;
  for Item in Self do
  begin
    if Count = Length(Result) then
      SetLength(Result, GrownCapacity(Count));
    Result[Count] := Item;
    Inc(Count);
  end;
  SetLength(Result, Count);
end;

constructor TPlaceEnumerator<T>.Create(Next: TPlaceFunction);
begin
  FNext := Next;
end;

function TPlaceEnumerator<T>.GetCurrent: T;
type
  PItem = ^T;
begin
  Result := PItem(FPlace + FOffset)^;
end;

function TPlaceEnumerator<T>.DoGetCurrent: T;
begin
  Result := GetCurrent;
end;

function TPlaceEnumerator<T>.DoMoveNext: Boolean;
begin
  FPlace := FNext(FCursor);
  Result := FPlace <> nil;
end;

function TAddressEnumerator<PT>.GetCurrent: PT;
begin
  Result := PT(FPlace + FOffset);
end;

function TCustomPointersCollection<T, PT>.GetEnumerator: TEnumerator<PT>;
begin
  Result := TEnumerator<PT>(FOwner.GetPtrEnumerator);
end;

function TEnumerableWithPointers<T>.GetPtr: PPointersCollection;
begin
  FPointers.FOwner := Self;
  Result := @FPointers;
end;
