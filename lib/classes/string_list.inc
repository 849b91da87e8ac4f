{ TStringList. }

{ Up to eight bytes of Text, the first one highest. Strings whose keys differ order as those do.
  Folding knows only ASCII, so a folded key stops at any other byte. }
function KeyOf(Text: PByte; Size: SizeInt; Keying: TStringList.TKeying): QWord;
var
  I: SizeInt;
  Code: Byte;
begin
  Result := 0;
  for I := 0 to Least(Size, 8) - 1 do
  begin
    Code := Text[I];
    if Keying <> kyExact then
    begin
      if Code >= $80 then
        Exit(Result or (QWord($80) shl (56 - 8 * I)));
      if Byte((Code or $20) - Ord('a')) < 26 then
        Code := Code and not $20 or (Ord(Keying = kyLower) shl 5);
    end;
    Result := Result or (QWord(Code) shl (56 - 8 * I));
  end;
end;

function StringKey(const S: string; Keying: TStringList.TKeying): QWord; inline;
begin
  Result := KeyOf(Pointer(S), Length(S), Keying);
end;

type
  { The order of a user's function, or of a descendant's DoCompareText. }
  TCustomOrder = record
    List: TStringList;
    Order: TStringListSortCompare;
    function Compare(A, B: SizeInt): Integer; inline;
    procedure Exchange(A, B: SizeInt); inline;
  end;

  TKeyedOrder = record
    List: TStringList;
    Keys: PQWord;
    function Compare(A, B: SizeInt): Integer; inline;
    procedure Exchange(A, B: SizeInt); inline;
    procedure Distribute(First, Count: SizeInt; Shift: Integer);
  end;

function CompareItems(List: TStringList; A, B: Integer): Integer;
begin
  Result := List.DoCompareText(List.FList^[A].FString, List.FList^[B].FString);
end;

procedure SwapItems(var A, B: TStringItem); inline;
var
  Text: Pointer;
  Kept: TObject;
begin
  Text := Pointer(A.FString);
  Kept := A.FObject;
  Pointer(A.FString) := Pointer(B.FString);
  A.FObject := B.FObject;
  Pointer(B.FString) := Text;
  B.FObject := Kept;
end;

function TCustomOrder.Compare(A, B: SizeInt): Integer;
begin
  Result := Order(List, A, B);
end;

procedure TCustomOrder.Exchange(A, B: SizeInt);
begin
  List.ExchangeItems(A, B);
end;

function TKeyedOrder.Compare(A, B: SizeInt): Integer;
begin
  if Keys[A] = Keys[B] then
    Result := CompareItems(List, A, B)
  else
    Result := 2 * Ord(Keys[A] > Keys[B]) - 1;
end;

procedure TKeyedOrder.Exchange(A, B: SizeInt);
var
  Key: QWord;
begin
  Key := Keys[A];
  Keys[A] := Keys[B];
  Keys[B] := Key;
  SwapItems(List.FList^[A], List.FList^[B]);
end;

{ A radix sort in place, on the byte of the keys at Shift and then on those below it. }
procedure TKeyedOrder.Distribute(First, Count: SizeInt; Shift: Integer);
var
  Next, Finish: array[Byte] of Integer;
  I, Start: SizeInt;
  Bucket, Home: Byte;
begin
  if (Count < 48) or (Shift < 0) then
  begin
    specialize TSorter<TKeyedOrder>.Sort(Self, First, First + Count - 1);
    Exit;
  end;
  FillChar(Finish, SizeOf(Finish), 0);
  for I := First to First + Count - 1 do
    Inc(Finish[Byte(Keys[I] shr Shift)]);
  Start := First;
  for Bucket in Byte do
  begin
    Next[Bucket] := Start;
    Inc(Start, Finish[Bucket]);
    Finish[Bucket] := Start;
  end;
  Start := First;
  for Bucket in Byte do
  begin
    while Next[Bucket] < Finish[Bucket] do
    begin
      Home := Byte(Keys[Next[Bucket]] shr Shift);
      Exchange(Next[Bucket], Next[Home]);
      Inc(Next[Home]);
    end;
    if Finish[Bucket] - Start > 1 then
      Distribute(Start, Finish[Bucket] - Start, Shift - 8);
    Start := Finish[Bucket];
  end;
end;

{ A descendant may compare or move its items in any way, and so may a locale. }
function TStringList.Keying: TKeying;
begin
  if (ClassType <> TStringList) or Assigned(WideStringManager.CompareTextAnsiStringProc) then
    Exit(kyUnknown);
  if FCaseSensitive then
    Result := kyExact
  else if soUseLocale in FOptions then
    Result := kyLower
  else
    Result := kyUpper;
end;

procedure TStringList.MakeKeys(NewKeying: TKeying);
var
  I: Integer;
begin
  FKeying := NewKeying;
  if FKeying = kyUnknown then
    Exit;
  ReallocMem(FKeys, FCapacity * SizeOf(QWord));
  for I := 0 to FCount - 1 do
    FKeys[I] := StringKey(FList^[I].FString, FKeying);
end;

procedure TStringList.Truncate(NewCount: Integer);
begin
  while FCount > NewCount do
  begin
    Dec(FCount);
    FList^[FCount].FString := '';
    if FOwnsObjects then
      FList^[FCount].FObject.Free;
  end;
end;

destructor TStringList.Destroy;
begin
  Truncate(0);
  FreeMem(FList);
  FreeMem(FKeys);
  inherited;
end;

procedure TStringList.CheckIndex(Index: Integer);
begin
  if Cardinal(Index) >= Cardinal(FCount) then
    Error(SListIndexError, Index);
end;

procedure TStringList.CheckUnsorted;
begin
  if FSortStyle = sslAuto then
    Error(SSortedListError, 0);
end;

function TStringList.GetSorted: Boolean;
begin
  Result := FSortStyle <> sslNone;
end;

procedure TStringList.SetSorted(Value: Boolean);
begin
  if Value then
    SetSortStyle(sslAuto)
  else
    SetSortStyle(sslNone);
end;

procedure TStringList.SetSortStyle(Value: TStringsSortStyle);
begin
  if (Value = sslAuto) and (FSortStyle <> sslAuto) then
    Sort;
  FSortStyle := Value;
  if Value = sslNone then
    FKeying := kyUnknown
  else if FKeying <> Keying then
    MakeKeys(Keying);
end;

procedure TStringList.SetCaseSensitive(Value: Boolean);
begin
  if Value = FCaseSensitive then
    Exit;
  FCaseSensitive := Value;
  if FSortStyle = sslAuto then
  begin
    FSortStyle := sslNone;
    SetSortStyle(sslAuto);
  end;
end;

procedure TStringList.ExchangeItems(Index1, Index2: Integer);
var
  Key: QWord;
begin
  SwapItems(FList^[Index1], FList^[Index2]);
  if FKeying = kyUnknown then
    Exit;
  Key := FKeys[Index1];
  FKeys[Index1] := FKeys[Index2];
  FKeys[Index2] := Key;
end;

procedure TStringList.Changed;
begin
  if FUpdateCount > 0 then
    Exit;
  if Assigned(FOnChange) then
    FOnChange(Self);
  FObservers.Notify(Self, ooChange, nil);
end;

procedure TStringList.Changing;
begin
  if (FUpdateCount = 0) and Assigned(FOnChanging) then
    FOnChanging(Self);
end;

procedure TStringList.SetUpdateState(Updating: Boolean);
begin
  if Updating then
    Changing
  else
    Changed;
end;

function TStringList.Get(Index: Integer): string;
begin
  CheckIndex(Index);
  Result := FList^[Index].FString;
end;

function TStringList.GetCapacity: Integer;
begin
  Result := FCapacity;
end;

function TStringList.GetCount: Integer;
begin
  Result := FCount;
end;

function TStringList.GetObject(Index: Integer): TObject;
begin
  CheckIndex(Index);
  Result := FList^[Index].FObject;
end;

function TStringList.GetTextStr: string;
var
  Ending: string;
  Size: SizeInt;
  I: Integer;
begin
  if ClassType <> TStringList then
    Exit(inherited GetTextStr);
  Ending := LineEnd;
  Size := FCount * Length(Ending);
  for I := 0 to FCount - 1 do
    Inc(Size, Length(FList^[I].FString));
  Result := '';
  SetLength(Result, Size);
  Size := 0;
  for I := 0 to FCount - 1 do
  begin
    AppendTo(Result, Size, FList^[I].FString);
    AppendTo(Result, Size, Ending);
  end;
  if (FCount > 0) and not TrailingLineBreak then
    SetLength(Result, Size - Length(Ending));
end;

procedure TStringList.Put(Index: Integer; const S: string);
begin
  CheckUnsorted;
  CheckIndex(Index);
  Changing;
  FList^[Index].FString := S;
  if FKeying <> kyUnknown then
    FKeys[Index] := StringKey(FList^[Index].FString, FKeying);
  Changed;
end;

procedure TStringList.PutObject(Index: Integer; AObject: TObject);
begin
  CheckIndex(Index);
  Changing;
  FList^[Index].FObject := AObject;
  Changed;
end;

procedure TStringList.SetCapacity(NewCapacity: Integer);
begin
  if (NewCapacity < 0) or (NewCapacity > MaxListSize) then
    Error(SListCapacityError, NewCapacity);
  Truncate(NewCapacity);
  ReallocMem(FList, NewCapacity * SizeOf(TStringItem));
  if FKeying <> kyUnknown then
    ReallocMem(FKeys, NewCapacity * SizeOf(QWord));
  FCapacity := NewCapacity;
end;

procedure TStringList.InsertItem(Index: Integer; const S: string);
begin
  InsertItem(Index, S, nil);
end;

procedure TStringList.InsertItem(Index: Integer; const S: string; O: TObject);
begin
  Changing;
  if FCount = FCapacity then
    SetCapacity(GrownListCapacity(FCapacity));
  if Index < FCount then
    System.Move(FList^[Index], FList^[Index + 1], (FCount - Index) * SizeOf(TStringItem));
  Pointer(FList^[Index].FString) := nil;
  FList^[Index].FString := S;
  FList^[Index].FObject := O;
  if FKeying <> kyUnknown then
  begin
    System.Move(FKeys[Index], FKeys[Index + 1], (FCount - Index) * SizeOf(QWord));
    FKeys[Index] := StringKey(S, FKeying);
  end;
  Inc(FCount);
  Changed;
end;

function TStringList.DoCompareText(const S1, S2: string): PtrInt;
begin
  if not FCaseSensitive then
    Result := inherited DoCompareText(S1, S2)
  else if soUseLocale in FOptions then
    Result := AnsiCompareStr(S1, S2)
  else
    Result := CompareStr(S1, S2);
end;

function TStringList.Add(const S: string): Integer;
begin
  Result := FCount;
  if (FSortStyle = sslAuto) and Find(S, Result) then
    case FDuplicates of
      dupIgnore: Exit;
      dupError: Error(SDuplicateString, 0);
    end;
  InsertItem(Result, S);
end;

procedure TStringList.Clear;
begin
  if FCount = 0 then
    Exit;
  Changing;
  Truncate(0);
  SetCapacity(0);
  Changed;
end;

procedure TStringList.Delete(Index: Integer);
var
  Kept: TObject;
begin
  CheckIndex(Index);
  Changing;
  Kept := FList^[Index].FObject;
  FList^[Index].FString := '';
  Dec(FCount);
  System.Move(FList^[Index + 1], FList^[Index], (FCount - Index) * SizeOf(TStringItem));
  if FKeying <> kyUnknown then
    System.Move(FKeys[Index + 1], FKeys[Index], (FCount - Index) * SizeOf(QWord));
  if FOwnsObjects then
    Kept.Free;
  Changed;
end;

procedure TStringList.Exchange(Index1, Index2: Integer);
begin
  CheckIndex(Index1);
  CheckIndex(Index2);
  Changing;
  ExchangeItems(Index1, Index2);
  Changed;
end;

{ How many of the ascending keys are below Key. The loop has no branch to mispredict. }
function KeysBelow(Keys: PQWord; Count: SizeInt; Key: QWord): SizeInt;
var
  Half: SizeInt;
begin
  Result := 0;
  while Count > 1 do
  begin
    Half := Count shr 1;
    Inc(Result, Half and -SizeInt(Ord(Keys[Result + Half - 1] < Key)));
    Dec(Count, Half);
  end;
  if Count = 1 then
    Inc(Result, Ord(Keys[Result] < Key));
end;

function TStringList.Find(const S: string; out Index: Integer): Boolean;
var
  First, Finish, Middle, Span, Order: SizeInt;
  Key: QWord;
begin
  if not Sorted then
    raise EListError.Create(SErrFindNeedsSortedList);
  First := 0;
  Finish := FCount;
  if (FKeying <> kyUnknown) and (FKeying = Keying) then
  begin
    Key := StringKey(S, FKeying);
    First := KeysBelow(FKeys, FCount, Key);
    Span := 0;
    while (First + Span < FCount) and (FKeys[First + Span] = Key) do
      Span := 2 * Span + 1;
    Finish := Least(First + Span, FCount);
  end;
  Result := False;
  while First < Finish do
  begin
    Middle := (First + Finish - 1) shr 1;
    Order := DoCompareText(S, FList^[Middle].FString);
    Result := Result or (Order = 0);
    if Order > 0 then
      First := Middle + 1
    else
      Finish := Middle;
  end;
  Index := First;
end;

function TStringList.IndexOf(const S: string): Integer;
var
  I: Integer;
begin
  if Sorted then
  begin
    if not Find(S, Result) then
      Result := -1;
    Exit;
  end;
  if Keying = kyUnknown then
    Exit(inherited IndexOf(S));
  for I := 0 to FCount - 1 do
    if (Length(FList^[I].FString) = Length(S)) and (DoCompareText(FList^[I].FString, S) = 0) then
      Exit(I);
  Result := -1;
end;

{ Passes over, without a copy, the lines whose name plainly differs. }
function TStringList.IndexOfName(const Name: string): Integer;
var
  I: Integer;
  Size, Same: SizeInt;
  Line: PChar;
begin
  if Keying = kyUnknown then
    Exit(inherited IndexOfName(Name));
  Size := Length(Name);
  for I := 0 to FCount - 1 do
  begin
    Line := Pointer(FList^[I].FString);
    if (Length(FList^[I].FString) <= Size) or (Line[Size] <> FNameValueSeparator) then
      Continue;
    Same := 0;
    while (Same < Size) and ((Ord(Line[Same]) xor Ord(Name[Same + 1])) and not $20 = 0) do
      Inc(Same);
    if (Same = Size) and (DoCompareText(Name, ExtractName(FList^[I].FString)) = 0) then
      Exit(I);
  end;
  Result := -1;
end;

procedure TStringList.Insert(Index: Integer; const S: string);
begin
  CheckUnsorted;
  if Index <> FCount then
    CheckIndex(Index);
  InsertItem(Index, S);
end;

procedure TStringList.Sort;
var
  Order: TKeyedOrder;
begin
  if Keying = kyUnknown then
    CustomSort(@CompareItems)
  else if (FCount > 1) and (FSortStyle <> sslAuto) then
  begin
    Changing;
    MakeKeys(Keying);
    Order.List := Self;
    Order.Keys := FKeys;
    Order.Distribute(0, FCount, 56);
    Changed;
  end;
end;

procedure TStringList.CustomSort(CompareFn: TStringListSortCompare);
var
  Order: TCustomOrder;
begin
  if (FCount < 2) or (FSortStyle = sslAuto) then
    Exit;
  Changing;
  Order.List := Self;
  Order.Order := CompareFn;
  specialize TSorter<TCustomOrder>.Sort(Order, 0, FCount - 1);
  Changed;
end;
