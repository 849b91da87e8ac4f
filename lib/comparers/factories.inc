{ The hash factories. }

function BobJenkinsHash(const AData; ALength, AInitData: Integer): Integer;
begin
  Result := DelphiHashLittle(@AData, ALength, AInitData);
end;

{ Each pair of seeds gives two hashes. A list of both is offered only for the first pair. }
procedure ListDelphiHashes(Key: Pointer; Size: SizeInt; List: PUInt32; Options: TGetHashListOptions;
  Offered: Integer);
const
  Seeds: array[0..2, 0..1] of UInt32 = ((0, 0), (2004, 1988), (1, 2));
var
  Pair: array[0..1] of UInt32;
  Wanted, First, Count: Integer;
begin
  Wanted := SmallInt(List[0]);
  if (Wanted > 2) or (Wanted < -Offered) then
    raise EArgumentOutOfRangeException.Create(SArgumentOutOfRange);
  First := 0;
  Count := Wanted;
  if Wanted < 0 then
  begin
    First := -Wanted - 1;
    Count := 1;
  end;
  Pair := Seeds[First div 2];
  if ghloHashListAsInitData in Options then
    Move(List[1], Pair[First mod 2], Count * SizeOf(UInt32));
  DelphiHashLittle2(Key, Size, Pair[0], Pair[1]);
  Move(Pair[First mod 2], List[1], Count * SizeOf(UInt32));
end;

class function TDelphiHashFactory.GetHashService: THashServiceClass;
begin
  Result := THashService<TDelphiHashFactory>;
end;

class function TDelphiHashFactory.GetHashCode(AKey: Pointer; ASize: SizeInt;
  AInitVal: UInt32): UInt32;
begin
  Result := DelphiHashLittle(AKey, ASize, AInitVal);
end;

class function TGenericsHashFactory.GetHashService: THashServiceClass;
begin
  Result := THashService<TGenericsHashFactory>;
end;

class function TGenericsHashFactory.GetHashCode(AKey: Pointer; ASize: SizeInt;
  AInitVal: UInt32): UInt32;
begin
  Result := mORMotHasher(AInitVal, AKey, ASize);
end;

class function TxxHash32HashFactory.GetHashService: THashServiceClass;
begin
  Result := THashService<TxxHash32HashFactory>;
end;

class function TxxHash32HashFactory.GetHashCode(AKey: Pointer; ASize: SizeInt;
  AInitVal: UInt32): UInt32;
begin
  Result := xxHash32(AInitVal, AKey, ASize);
end;

class function TAdler32HashFactory.GetHashService: THashServiceClass;
begin
  Result := THashService<TAdler32HashFactory>;
end;

class function TAdler32HashFactory.GetHashCode(AKey: Pointer; ASize: SizeInt;
  AInitVal: UInt32): UInt32;
begin
  Result := Adler32(AKey, ASize);
end;

class function TSdbmHashFactory.GetHashService: THashServiceClass;
begin
  Result := THashService<TSdbmHashFactory>;
end;

class function TSdbmHashFactory.GetHashCode(AKey: Pointer; ASize: SizeInt;
  AInitVal: UInt32): UInt32;
begin
  Result := sdbm(AKey, ASize);
end;

class function TSimpleChecksumFactory.GetHashService: THashServiceClass;
begin
  Result := THashService<TSimpleChecksumFactory>;
end;

class function TSimpleChecksumFactory.GetHashCode(AKey: Pointer; ASize: SizeInt;
  AInitVal: UInt32): UInt32;
begin
  Result := SimpleChecksumHash(AKey, ASize);
end;

class function TDelphiDoubleHashFactory.GetHashService: THashServiceClass;
begin
  Result := TExtendedHashService<TDelphiDoubleHashFactory>;
end;

class function TDelphiDoubleHashFactory.GetHashCode(AKey: Pointer; ASize: SizeInt;
  AInitVal: UInt32): UInt32;
begin
  Result := DelphiHashLittle(AKey, ASize, AInitVal);
end;

class procedure TDelphiDoubleHashFactory.GetHashList(AKey: Pointer; ASize: SizeInt;
  AHashList: PUInt32; AOptions: TGetHashListOptions);
begin
  ListDelphiHashes(AKey, ASize, AHashList, AOptions, MAX_HASHLIST_COUNT);
end;

class function TDelphiQuadrupleHashFactory.GetHashService: THashServiceClass;
begin
  Result := TExtendedHashService<TDelphiQuadrupleHashFactory>;
end;

class procedure TDelphiQuadrupleHashFactory.GetHashList(AKey: Pointer; ASize: SizeInt;
  AHashList: PUInt32; AOptions: TGetHashListOptions);
begin
  ListDelphiHashes(AKey, ASize, AHashList, AOptions, MAX_HASHLIST_COUNT);
end;

class function TDelphiSixfoldHashFactory.GetHashService: THashServiceClass;
begin
  Result := TExtendedHashService<TDelphiSixfoldHashFactory>;
end;

class procedure TDelphiSixfoldHashFactory.GetHashList(AKey: Pointer; ASize: SizeInt;
  AHashList: PUInt32; AOptions: TGetHashListOptions);
begin
  ListDelphiHashes(AKey, ASize, AHashList, AOptions, MAX_HASHLIST_COUNT);
end;
