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

procedure RefuseDuplicate;
begin
  raise EListError.Create('Duplicates not allowed in dictionary');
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
  Result := Order(IComparer<T>(Comparer), Items[A], Items[B]);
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

class procedure TArrayHelper<T>.Sort(var AValues: array of T; const AComparer: IComparer<T>);
begin
  Sort(AValues, AComparer, 0, Length(AValues));
end;

class procedure TArrayHelper<T>.Sort(var AValues: array of T; const AComparer: IComparer<T>;
  AIndex, ACount: SizeInt);
var
  Order: TArrayOrder<T>;
begin
  CheckRange(AIndex, ACount, Length(AValues));
  Order.Items := @AValues;
  Order.Comparer := Pointer(AComparer);
  TSorter<TArrayOrder<T>>.Sort(Order, AIndex, AIndex + ACount - 1);
end;

{ The candidate is the first item that is not below AItem, or else the last one. }
class function TArrayHelper<T>.BinarySearch(constref AValues: array of T; constref AItem: T;
  out ASearchResult: TBinarySearchResult; const AComparer: IComparer<T>;
  AIndex, ACount: SizeInt): Boolean;
var
  Last, Middle: SizeInt;
begin
  CheckRange(AIndex, ACount, Length(AValues));
  Last := AIndex + ACount - 1;
  while AIndex < Last do
  begin
    Middle := (AIndex + Last) shr 1;
    if TArrayOrder<T>.Order(AComparer, AValues[Middle], AItem) < 0 then
      AIndex := Middle + 1
    else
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

class function TArrayHelper<T>.BinarySearch(constref AValues: array of T; constref AItem: T;
  out ASearchResult: TBinarySearchResult; const AComparer: IComparer<T>): Boolean;
begin
  Result := BinarySearch(AValues, AItem, ASearchResult, AComparer, 0, Length(AValues));
end;

class function TArrayHelper<T>.BinarySearch(constref AValues: array of T; constref AItem: T;
  out AFoundIndex: SizeInt; const AComparer: IComparer<T>): Boolean;
begin
  Result := BinarySearch(AValues, AItem, AFoundIndex, AComparer, 0, Length(AValues));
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
var
  Item: T;
  Count: SizeInt;
begin
  Result := nil;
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

function TPlaceEnumerator<T>.DoGetCurrent: T;
begin
  Result := FPlace^;
end;

function TPlaceEnumerator<T>.DoMoveNext: Boolean;
begin
  FPlace := FNext(FCursor);
  Result := FPlace <> nil;
end;

function TPointerEnumerator<PT>.GetEnumerator: TPointerEnumerator<PT>;
begin
  Result := Self;
end;

function TPointerEnumerator<PT>.MoveNext: Boolean;
begin
  FCurrent := FNext(FCursor);
  Result := FCurrent <> nil;
end;

function TEnumerableWithPointers<T>.GetPtr: PPointersCollection;
begin
  FPointers.FNext := NextPlace;
  Result := @FPointers;
end;

function TEnumerableWithPointers<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := TPlaceEnumerator<T>.Create(NextPlace);
end;
