{ TStrings: its items, and name=value pairs. }

constructor TStringsEnumerator.Create(AStrings: TStrings);
begin
  FStrings := AStrings;
  FPosition := -1;
end;

function TStringsEnumerator.GetCurrent: string;
begin
  Result := FStrings[FPosition];
end;

function TStringsEnumerator.MoveNext: Boolean;
begin
  Inc(FPosition);
  Result := FPosition < FStrings.Count;
end;

constructor TStrings.Create;
begin
  FLineBreak := sLineBreak;
  FLineBreakStyle := DefaultTextLineBreakStyle;
  FOptions := [soTrailingLineBreak, soUseLocale, soPreserveBOM];
  FDelimiter := ',';
  FQuoteChar := '"';
  FNameValueSeparator := '=';
end;

destructor TStrings.Destroy;
begin
  ReleaseEncoding(FEncoding);
  ReleaseEncoding(FDefaultEncoding);
  inherited;
end;

function TStrings.GetOption(Option: Integer): Boolean;
begin
  Result := TStringsOption(Option) in FOptions;
end;

procedure TStrings.SetOption(Option: Integer; Value: Boolean);
begin
  if Value then
    Include(FOptions, TStringsOption(Option))
  else
    Exclude(FOptions, TStringsOption(Option));
end;

function TStrings.GetSkipLastLineBreak: Boolean;
begin
  Result := not TrailingLineBreak;
end;

procedure TStrings.SetSkipLastLineBreak(Value: Boolean);
begin
  TrailingLineBreak := not Value;
end;

procedure TStrings.SetStringsAdapter(const Value: IStringsAdapter);
begin
  if FAdapter <> nil then
    FAdapter.ReleaseStrings;
  FAdapter := Value;
  if FAdapter <> nil then
    FAdapter.ReferenceStrings(Self);
end;

procedure TStrings.Error(const Msg: string; Data: Integer);
begin
  raise EStringListError.CreateFmt(Msg, [Data]);
end;

procedure TStrings.Error(const Msg: PString; Data: Integer);
begin
  Error(Msg^, Data);
end;

function TStrings.GetCapacity: Integer;
begin
  Result := Count;
end;

procedure TStrings.SetCapacity(NewCapacity: Integer);
begin
end;

function TStrings.GetObject(Index: Integer): TObject;
begin
  Result := nil;
end;

procedure TStrings.PutObject(Index: Integer; AObject: TObject);
begin
end;

procedure TStrings.Put(Index: Integer; const S: string);
var
  Kept: TObject;
begin
  Kept := Objects[Index];
  Delete(Index);
  InsertObject(Index, S, Kept);
end;

procedure TStrings.SetUpdateState(Updating: Boolean);
begin
  if not Updating then
    FPONotifyObservers(Self, ooChange, nil);
end;

procedure TStrings.BeginUpdate;
begin
  if FUpdateCount = 0 then
    SetUpdateState(True);
  Inc(FUpdateCount);
end;

procedure TStrings.EndUpdate;
begin
  if FUpdateCount > 0 then
    Dec(FUpdateCount);
  if FUpdateCount = 0 then
    SetUpdateState(False);
end;

function TStrings.CompareStrings(const S1, S2: string): Integer;
begin
  Result := DoCompareText(S1, S2);
end;

function TStrings.DoCompareText(const S1, S2: string): PtrInt;
begin
  if soUseLocale in FOptions then
    Result := AnsiCompareText(S1, S2)
  else
    Result := CompareText(S1, S2);
end;

procedure TStrings.ReadData(Reader: TReader);
begin
  Reader.ReadListBegin;
  BeginUpdate;
  try
    Clear;
    while not Reader.EndOfList do
      Add(Reader.ReadString);
  finally
    EndUpdate;
  end;
  Reader.ReadListEnd;
end;

procedure TStrings.WriteData(Writer: TWriter);
var
  I: Integer;
begin
  Writer.WriteListBegin;
  for I := 0 to Count - 1 do
    Writer.WriteString(Strings[I]);
  Writer.WriteListEnd;
end;

procedure TStrings.DefineProperties(Filer: TFiler);
var
  Differs: Boolean;
begin
  if Filer.Ancestor = nil then
    Differs := Count > 0
  else
    Differs := not Equals(TObject(Filer.Ancestor));
  Filer.DefineProperty('Strings', @ReadData, @WriteData, Differs);
end;

function TStrings.ExtractName(const S: string): string;
begin
  Result := Copy(S, 1, Pos(FNameValueSeparator, S) - 1);
end;

procedure TStrings.GetNameValue(Index: Integer; out AName, AValue: string);
var
  Split: SizeInt;
begin
  AValue := Strings[Index];
  Split := Pos(FNameValueSeparator, AValue);
  AName := Copy(AValue, 1, Split - 1);
  System.Delete(AValue, 1, Split);
  if (Split > 0) or (FMissingSeparator = mnvaValue) then
    Exit;
  if FMissingSeparator = mnvaError then
    Error('No name=value pair at position %d.', Index);
  if FMissingSeparator = mnvaName then
    AName := AValue;
  AValue := '';
end;

function TStrings.GetName(Index: Integer): string;
var
  Value: string;
begin
  GetNameValue(Index, Result, Value);
end;

function TStrings.GetValueFromIndex(Index: Integer): string;
var
  Name: string;
begin
  GetNameValue(Index, Name, Result);
end;

procedure TStrings.SetValueFromIndex(Index: Integer; const Value: string);
begin
  if Value = '' then
  begin
    Delete(Index);
    Exit;
  end;
  if Index < 0 then
    Index := Add('');
  Strings[Index] := GetName(Index) + FNameValueSeparator + Value;
end;

function TStrings.GetValue(const Name: string): string;
var
  Index: Integer;
begin
  Index := IndexOfName(Name);
  if Index < 0 then
    Result := ''
  else
    Result := GetValueFromIndex(Index);
end;

procedure TStrings.SetValue(const Name, Value: string);
var
  Index: Integer;
begin
  Index := IndexOfName(Name);
  if Index < 0 then
    AddPair(Name, Value)
  else
    Strings[Index] := Name + FNameValueSeparator + Value;
end;

function TStrings.IndexOfName(const Name: string): Integer;
var
  I: Integer;
  Line: string;
begin
  for I := 0 to Count - 1 do
  begin
    Line := Strings[I];
    if (Pos(FNameValueSeparator, Line) > 0) and (DoCompareText(Name, ExtractName(Line)) = 0) then
      Exit(I);
  end;
  Result := -1;
end;

{ A negative position counts from the end. }
function FromEitherEnd(Index, Count: Integer): Integer;
begin
  if Index < 0 then
    Result := Index + Count
  else
    Result := Index;
end;

function TStrings.IndexOf(const S: string): Integer;
begin
  Result := IndexOf(S, 0);
end;

function TStrings.IndexOf(const S: string; AStart: Integer): Integer;
var
  I: Integer;
begin
  AStart := FromEitherEnd(AStart, Count);
  if AStart < 0 then
    AStart := 0;
  for I := AStart to Count - 1 do
    if DoCompareText(Strings[I], S) = 0 then
      Exit(I);
  Result := -1;
end;

function TStrings.LastIndexOf(const S: string; AStart: Integer): Integer;
var
  I: Integer;
begin
  for I := Least(FromEitherEnd(AStart, Count), Count - 1) downto 0 do
    if DoCompareText(Strings[I], S) = 0 then
      Exit(I);
  Result := -1;
end;

function TStrings.LastIndexOf(const S: string): Integer;
begin
  Result := LastIndexOf(S, Count - 1);
end;

function TStrings.IndexOfObject(AObject: TObject): Integer;
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    if Objects[I] = AObject then
      Exit(I);
  Result := -1;
end;

function TStrings.ToObjectArray(AStart, AEnd: Integer): TObjectDynArray;
var
  I: Integer;
begin
  Result := nil;
  if AStart <= AEnd then
    SetLength(Result, AEnd - AStart + 1);
  for I := AStart to AEnd do
    Result[I - AStart] := Objects[I];
end;

function TStrings.ToObjectArray: TObjectDynArray;
begin
  Result := ToObjectArray(0, Count - 1);
end;

function TStrings.ToStringArray(AStart, AEnd: Integer): TStringDynArray;
var
  I: Integer;
begin
  Result := nil;
  if AStart <= AEnd then
    SetLength(Result, AEnd - AStart + 1);
  for I := AStart to AEnd do
    Result[I - AStart] := Strings[I];
end;

function TStrings.ToStringArray: TStringDynArray;
begin
  Result := ToStringArray(0, Count - 1);
end;

function TStrings.Add(const S: string): Integer;
begin
  Result := Count;
  Insert(Result, S);
end;

function TStrings.Add(const Fmt: string; const Args: array of const): Integer;
begin
  Result := Add(Format(Fmt, Args));
end;

function TStrings.AddObject(const S: string; AObject: TObject): Integer;
begin
  Result := Add(S);
  Objects[Result] := AObject;
end;

function TStrings.AddObject(const Fmt: string; Args: array of const; AObject: TObject): Integer;
begin
  Result := AddObject(Format(Fmt, Args), AObject);
end;

function TStrings.AddPair(const AName, AValue: string): TStrings;
begin
  Add(AName + FNameValueSeparator + AValue);
  Result := Self;
end;

function TStrings.AddPair(const AName, AValue: string; AObject: TObject): TStrings;
begin
  AddObject(AName + FNameValueSeparator + AValue, AObject);
  Result := Self;
end;

procedure TStrings.AddStrings(TheStrings: TStrings);
begin
  AddStrings(TheStrings, False);
end;

procedure TStrings.AddStrings(TheStrings: TStrings; ClearFirst: Boolean);
var
  I: Integer;
begin
  BeginUpdate;
  try
    if ClearFirst then
      Clear;
    for I := 0 to TheStrings.Count - 1 do
      AddObject(TheStrings[I], TheStrings.Objects[I]);
  finally
    EndUpdate;
  end;
end;

procedure TStrings.AddStrings(const TheStrings: array of string);
begin
  AddStrings(TheStrings, False);
end;

procedure TStrings.AddStrings(const TheStrings: array of string; ClearFirst: Boolean);
var
  I: Integer;
begin
  BeginUpdate;
  try
    if ClearFirst then
      Clear;
    for I := 0 to High(TheStrings) do
      Add(TheStrings[I]);
  finally
    EndUpdate;
  end;
end;

procedure TStrings.SetStrings(TheStrings: TStrings);
begin
  AddStrings(TheStrings, True);
end;

procedure TStrings.SetStrings(TheStrings: array of string);
begin
  AddStrings(TheStrings, True);
end;

procedure TStrings.Append(const S: string);
begin
  Add(S);
end;

procedure TStrings.Assign(Source: TPersistent);
var
  Other: TStrings;
begin
  if not (Source is TStrings) then
  begin
    inherited;
    Exit;
  end;
  Other := TStrings(Source);
  BeginUpdate;
  try
    Clear;
    FQuoteChar := Other.FQuoteChar;
    FDelimiter := Other.FDelimiter;
    FNameValueSeparator := Other.FNameValueSeparator;
    FLineBreak := Other.FLineBreak;
    FLineBreakStyle := Other.FLineBreakStyle;
    FOptions := Other.FOptions;
    SetDefaultEncoding(Other.FDefaultEncoding);
    SetEncoding(Other.FEncoding);
    AddStrings(Other);
  finally
    EndUpdate;
  end;
end;

function TStrings.Equals(Obj: TObject): Boolean;
begin
  if Obj is TStrings then
    Result := Equals(TStrings(Obj))
  else
    Result := inherited Equals(Obj);
end;

function TStrings.Equals(TheStrings: TStrings): Boolean;
var
  I: Integer;
begin
  if Count <> TheStrings.Count then
    Exit(False);
  for I := 0 to Count - 1 do
    if Strings[I] <> TheStrings[I] then
      Exit(False);
  Result := True;
end;

procedure TStrings.Exchange(Index1, Index2: Integer);
var
  Line: string;
  Kept: TObject;
begin
  BeginUpdate;
  try
    Line := Strings[Index1];
    Kept := Objects[Index1];
    Strings[Index1] := Strings[Index2];
    Objects[Index1] := Objects[Index2];
    Strings[Index2] := Line;
    Objects[Index2] := Kept;
  finally
    EndUpdate;
  end;
end;

procedure TStrings.InsertObject(Index: Integer; const S: string; AObject: TObject);
begin
  Insert(Index, S);
  Objects[Index] := AObject;
end;

procedure TStrings.Move(CurIndex, NewIndex: Integer);
var
  Line: string;
  Kept: TObject;
begin
  if (NewIndex < 0) or (NewIndex >= Count) then
    Error(SListIndexError, NewIndex);
  BeginUpdate;
  try
    Line := Strings[CurIndex];
    Kept := Objects[CurIndex];
    { A list that owns its objects must not free this one. }
    Objects[CurIndex] := nil;
    Delete(CurIndex);
    InsertObject(NewIndex, Line, Kept);
  finally
    EndUpdate;
  end;
end;

function TStrings.GetEnumerator: TStringsEnumerator;
begin
  Result := TStringsEnumerator.Create(Self);
end;

function TStrings.CreateSimilar: TStrings;
begin
  Result := TStringsClass(ClassType).Create;
end;

procedure TStrings.Filter(AFilter: TStringsFilterMethod; AList: TStrings);
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    if AFilter(Strings[I]) then
      AList.Add(Strings[I]);
end;

function TStrings.Filter(AFilter: TStringsFilterMethod): TStrings;
begin
  Result := CreateSimilar;
  try
    Filter(AFilter, Result);
  except
    Result.Free;
    raise;
  end;
end;

procedure TStrings.Map(AMap: TStringsMapMethod; AList: TStrings);
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    AList.Add(AMap(Strings[I]));
end;

function TStrings.Map(AMap: TStringsMapMethod): TStrings;
begin
  Result := CreateSimilar;
  try
    Map(AMap, Result);
  except
    Result.Free;
    raise;
  end;
end;

function TStrings.Reverse: TStrings;
begin
  Result := CreateSimilar;
  Reverse(Result);
end;

procedure TStrings.Reverse(AList: TStrings);
var
  I: Integer;
begin
  for I := Count - 1 downto 0 do
    AList.Add(Strings[I]);
end;

procedure TStrings.Slice(FromIndex: Integer; AList: TStrings);
var
  I: Integer;
begin
  for I := FromIndex to Count - 1 do
    AList.Add(Strings[I]);
end;

function TStrings.Slice(FromIndex: Integer): TStrings;
begin
  Result := CreateSimilar;
  Slice(FromIndex, Result);
end;

procedure TStrings.Fill(const AValue: string; AStart, AEnd: Integer);
var
  I: Integer;
begin
  for I := FromEitherEnd(AStart, Count) to Least(FromEitherEnd(AEnd, Count), Count - 1) do
    Strings[I] := AValue;
end;

procedure TStrings.ForEach(ACallback: TStringsForEachMethod);
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    ACallback(Strings[I]);
end;

procedure TStrings.ForEach(ACallback: TStringsForEachMethodEx);
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    ACallback(Strings[I], I);
end;

procedure TStrings.ForEach(ACallback: TStringsForEachMethodExObj);
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    ACallback(Strings[I], I, Objects[I]);
end;

function TStrings.Reduce(AReduceMethod: TStringsReduceMethod; const StartingValue: string): string;
var
  I: Integer;
begin
  Result := StartingValue;
  for I := 0 to Count - 1 do
    Result := AReduceMethod(Result, Strings[I]);
end;

function TStrings.Pop: string;
begin
  if Count = 0 then
    Exit('');
  Result := Strings[Count - 1];
  Delete(Count - 1);
end;

function TStrings.Shift: string;
begin
  if Count = 0 then
    Exit('');
  Result := Strings[0];
  Delete(0);
end;
