{ Comparers that call a program's own routines. }

class function TComparer<T>.Construct(const AComparison: TOnComparison<T>): IComparer<T>;
begin
  Result := TDelegatedComparerEvents<T>.Create(AComparison);
end;

class function TComparer<T>.Construct(const AComparison: TComparisonFunc<T>): IComparer<T>;
begin
  Result := TDelegatedComparerFunc<T>.Create(AComparison);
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

function TExtendedEqualityComparer<T>.FirstHash(constref AValue: T): UInt32;
var
  List: array[0..1] of UInt32;
begin
  List[0] := Word(-1);
  GetHashList(AValue, @List);
  Result := List[1];
end;

class function TExtendedEqualityComparer<T>.Construct(const AEquality: TOnEqualityComparison<T>;
  const AHasher: TOnHasher<T>; const ALister: TOnExtendedHasher<T>):
  IExtendedEqualityComparer<T>;
begin
  Result := TDelegatedExtendedEqualityComparerEvents<T>.Create(AEquality, AHasher, ALister);
end;

class function TExtendedEqualityComparer<T>.Construct(const AEquality: TOnEqualityComparison<T>;
  const ALister: TOnExtendedHasher<T>): IExtendedEqualityComparer<T>;
begin
  Result := TDelegatedExtendedEqualityComparerEvents<T>.Create(AEquality, ALister);
end;

constructor TDelegatedExtendedEqualityComparerEvents<T>.Create(
  const AEquality: TOnEqualityComparison<T>; const AHasher: TOnHasher<T>;
  const ALister: TOnExtendedHasher<T>);
begin
  Create(AEquality, ALister);
  FHasher := AHasher;
end;

constructor TDelegatedExtendedEqualityComparerEvents<T>.Create(
  const AEquality: TOnEqualityComparison<T>; const ALister: TOnExtendedHasher<T>);
begin
  FEquality := AEquality;
  FLister := ALister;
end;

function TDelegatedExtendedEqualityComparerEvents<T>.Equals(constref ALeft, ARight: T): Boolean;
begin
  Result := FEquality(ALeft, ARight);
end;

function TDelegatedExtendedEqualityComparerEvents<T>.GetHashCode(constref AValue: T): UInt32;
begin
  if Assigned(FHasher) then
    Result := FHasher(AValue)
  else
    Result := FirstHash(AValue);
end;

procedure TDelegatedExtendedEqualityComparerEvents<T>.GetHashList(constref AValue: T;
  AHashList: PUInt32);
begin
  FLister(AValue, AHashList);
end;

class function TExtendedEqualityComparer<T>.Construct(const AEquality: TEqualityComparisonFunc<T>;
  const AHasher: THasherFunc<T>; const ALister: TExtendedHasherFunc<T>):
  IExtendedEqualityComparer<T>;
begin
  Result := TDelegatedExtendedEqualityComparerFunc<T>.Create(AEquality, AHasher, ALister);
end;

class function TExtendedEqualityComparer<T>.Construct(const AEquality: TEqualityComparisonFunc<T>;
  const ALister: TExtendedHasherFunc<T>): IExtendedEqualityComparer<T>;
begin
  Result := TDelegatedExtendedEqualityComparerFunc<T>.Create(AEquality, ALister);
end;

constructor TDelegatedExtendedEqualityComparerFunc<T>.Create(
  const AEquality: TEqualityComparisonFunc<T>; const AHasher: THasherFunc<T>;
  const ALister: TExtendedHasherFunc<T>);
begin
  Create(AEquality, ALister);
  FHasher := AHasher;
end;

constructor TDelegatedExtendedEqualityComparerFunc<T>.Create(
  const AEquality: TEqualityComparisonFunc<T>; const ALister: TExtendedHasherFunc<T>);
begin
  FEquality := AEquality;
  FLister := ALister;
end;

function TDelegatedExtendedEqualityComparerFunc<T>.Equals(constref ALeft, ARight: T): Boolean;
begin
  Result := FEquality(ALeft, ARight);
end;

function TDelegatedExtendedEqualityComparerFunc<T>.GetHashCode(constref AValue: T): UInt32;
begin
  if Assigned(FHasher) then
    Result := FHasher(AValue)
  else
    Result := FirstHash(AValue);
end;

procedure TDelegatedExtendedEqualityComparerFunc<T>.GetHashList(constref AValue: T;
  AHashList: PUInt32);
begin
  FLister(AValue, AHashList);
end;
