{ The comparers of strings. }

class function TOrdinalComparer<T, TFactory>.FComparer: IComparer<T>;
begin
  Result := TComparer<T>.Default;
end;

class function TOrdinalComparer<T, TFactory>.FEqualityComparer: IEqualityComparer<T>;
begin
  Result := TEqualityComparer<T>.Default(TFactory);
end;

class function TOrdinalComparer<T, TFactory>.FExtendedEqualityComparer:
  IExtendedEqualityComparer<T>;
begin
  Result := TExtendedEqualityComparer<T>.Default(TExtendedHashFactoryClass(TFactory));
end;

class function TGStringComparer<T, TFactory>.Ordinal: TCustomComparer<T>;
begin
  Result := TSoleInstance<TGOrdinalStringComparer<T, TFactory>>.Get;
end;

function TGOrdinalStringComparer<T, TFactory>.Compare(constref Left, Right: T): Integer;
begin
  Result := TDefaults<T>.Compare(Left, Right);
end;

function TGOrdinalStringComparer<T, TFactory>.Equals(constref Left, Right: T): Boolean;
begin
  Result := Left = Right;
end;

function TGOrdinalStringComparer<T, TFactory>.GetHashCode(constref Value: T): UInt32;
begin
  Result := HashThrough(TFactory, @Value, TypeInfo(T), SizeOf(T));
end;

procedure TGOrdinalStringComparer<T, TFactory>.GetHashList(constref Value: T; AHashList: PUInt32);
begin
  ListThrough(TFactory, @Value, TypeInfo(T), SizeOf(T), AHashList);
end;

class function TGIStringComparer<T, TFactory>.Ordinal: TCustomComparer<T>;
begin
  Result := TSoleInstance<TGOrdinalIStringComparer<T, TFactory>>.Get;
end;

function TGOrdinalIStringComparer<T, TFactory>.Compare(constref Left, Right: T): Integer;
begin
  Result := TDefaults<T>.Compare(LowerCase(Left), LowerCase(Right));
end;

function TGOrdinalIStringComparer<T, TFactory>.Equals(constref Left, Right: T): Boolean;
begin
  if GetTypeKind(T) = tkAString then
    Result := SameText(PAnsiString(@Left)^, PAnsiString(@Right)^)
  else
    Result := Compare(Left, Right) = 0;
end;

function TGOrdinalIStringComparer<T, TFactory>.GetHashCode(constref Value: T): UInt32;
var
  Folded: T;
begin
  Folded := LowerCase(Value);
  Result := HashThrough(TFactory, @Folded, TypeInfo(T), SizeOf(T));
end;

procedure TGOrdinalIStringComparer<T, TFactory>.GetHashList(constref Value: T; AHashList: PUInt32);
var
  Folded: T;
begin
  Folded := LowerCase(Value);
  ListThrough(TFactory, @Folded, TypeInfo(T), SizeOf(T), AHashList);
end;
