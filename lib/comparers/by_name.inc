{ TCompare or TEquals, as the macros Judge, Test and Verdict say. }

class function Judge.Integer(constref ALeft, ARight: System.Int32): Verdict;
begin
  Result := TDefaults<System.Int32>.Test(ALeft, ARight);
end;

class function Judge.Int8(constref ALeft, ARight: System.Int8): Verdict;
begin
  Result := TDefaults<System.Int8>.Test(ALeft, ARight);
end;

class function Judge.Int16(constref ALeft, ARight: System.Int16): Verdict;
begin
  Result := TDefaults<System.Int16>.Test(ALeft, ARight);
end;

class function Judge.Int32(constref ALeft, ARight: System.Int32): Verdict;
begin
  Result := TDefaults<System.Int32>.Test(ALeft, ARight);
end;

class function Judge.Int64(constref ALeft, ARight: System.Int64): Verdict;
begin
  Result := TDefaults<System.Int64>.Test(ALeft, ARight);
end;

class function Judge.UInt8(constref ALeft, ARight: System.UInt8): Verdict;
begin
  Result := TDefaults<System.UInt8>.Test(ALeft, ARight);
end;

class function Judge.UInt16(constref ALeft, ARight: System.UInt16): Verdict;
begin
  Result := TDefaults<System.UInt16>.Test(ALeft, ARight);
end;

class function Judge.UInt32(constref ALeft, ARight: System.UInt32): Verdict;
begin
  Result := TDefaults<System.UInt32>.Test(ALeft, ARight);
end;

class function Judge.UInt64(constref ALeft, ARight: System.UInt64): Verdict;
begin
  Result := TDefaults<System.UInt64>.Test(ALeft, ARight);
end;

class function Judge.Single(constref ALeft, ARight: System.Single): Verdict;
begin
  Result := TDefaults<System.Single>.Test(ALeft, ARight);
end;

class function Judge.Double(constref ALeft, ARight: System.Double): Verdict;
begin
  Result := TDefaults<System.Double>.Test(ALeft, ARight);
end;

class function Judge.Extended(constref ALeft, ARight: System.Extended): Verdict;
begin
  Result := TDefaults<System.Extended>.Test(ALeft, ARight);
end;

class function Judge.Currency(constref ALeft, ARight: System.Currency): Verdict;
begin
  Result := TDefaults<System.Currency>.Test(ALeft, ARight);
end;

class function Judge.Comp(constref ALeft, ARight: System.Comp): Verdict;
begin
  Result := TDefaults<System.Comp>.Test(ALeft, ARight);
end;

class function Judge.ShortString(constref ALeft, ARight: System.ShortString): Verdict;
begin
  Result := TDefaults<System.ShortString>.Test(ALeft, ARight);
end;

class function Judge.AnsiString(constref ALeft, ARight: System.AnsiString): Verdict;
begin
  Result := TDefaults<System.AnsiString>.Test(ALeft, ARight);
end;

class function Judge.WideString(constref ALeft, ARight: System.WideString): Verdict;
begin
  Result := TDefaults<System.WideString>.Test(ALeft, ARight);
end;

class function Judge.UnicodeString(constref ALeft, ARight: System.UnicodeString): Verdict;
begin
  Result := TDefaults<System.UnicodeString>.Test(ALeft, ARight);
end;

class function Judge.&String(constref ALeft, ARight: string): Verdict;
begin
  Result := TDefaults<string>.Test(ALeft, ARight);
end;

class function Judge.Method(constref ALeft, ARight: TMethod): Verdict;
begin
  Result := TDefaults<TMethod>.Test(ALeft, ARight);
end;

class function Judge.Pointer(constref ALeft, ARight: PtrUInt): Verdict;
begin
  Result := TDefaults<PtrUInt>.Test(ALeft, ARight);
end;

class function Judge.ShortString1(constref ALeft, ARight: TShortString1): Verdict;
begin
  Result := TDefaults<TShortString1>.Test(ALeft, ARight);
end;

class function Judge.ShortString2(constref ALeft, ARight: TShortString2): Verdict;
begin
  Result := TDefaults<TShortString2>.Test(ALeft, ARight);
end;

class function Judge.ShortString3(constref ALeft, ARight: TShortString3): Verdict;
begin
  Result := TDefaults<TShortString3>.Test(ALeft, ARight);
end;

class function Judge.Variant(constref ALeft, ARight: PVariant): Verdict;
begin
  Result := TDefaults<System.Variant>.Test(ALeft^, ARight^);
end;

class function Judge.Binary(constref ALeft, ARight; const ASize: SizeInt): Verdict;
begin
  Result := TDefaults<SmallInt>.Test(BinaryCompare(@ALeft, @ARight, ASize), 0);
end;

class function Judge.DynArray(constref ALeft, ARight: System.Pointer;
  const AElementSize: SizeInt): Verdict;
begin
  Result := TDefaults<SmallInt>.Test(CompareArrays(ALeft, ARight, AElementSize), 0);
end;
