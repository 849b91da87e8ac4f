{ The methods of TBuilder. Included once for each width. }

function TBuilder.GetCapacity: Integer;
begin
  Result := System.Length(FData);
end;

procedure TBuilder.SetCapacity(Value: Integer);
begin
  if (Value < FLength) or (Value > FMaxCapacity) then
    raise ERangeError.CreateFmt(SListCapacityError, [Value]);
  SetLength(FData, Value);
end;

procedure TBuilder.Resize(Value: Integer);
begin
  CheckNotNegative(Value, 'Length');
  if Value > Capacity then
    Capacity := Larger(Value, Smaller(2 * SizeInt(Capacity), FMaxCapacity));
  FLength := Value;
end;

function TBuilder.GetChar(Index: Integer): TBuiltChar;
begin
  CheckSpan(Index, 1, FLength);
  Result := FData[Index];
end;

procedure TBuilder.SetChar(Index: Integer; Value: TBuiltChar);
begin
  CheckSpan(Index, 1, FLength);
  FData[Index] := Value;
end;

{ Puts Count characters from Source in the place of Removed characters at Index. }
procedure TBuilder.Splice(Index, Removed: Integer; Source: Pointer; Count: Integer);
var
  Tail: Integer;
begin
  CheckSpan(Index, Removed, FLength);
  Tail := FLength - Index - Removed;
  Resize(FLength - Removed + Count);
  Move(FData[Index + Removed], FData[Index + Count], Tail * SizeOf(TBuiltChar));
  Move(Source^, FData[Index], Count * SizeOf(TBuiltChar));
end;

function TBuilder.IsPlain: Boolean;
begin
  Result := ClassType = TBuilder;
end;

procedure TBuilder.CheckRange(Index, Count, MaxLen: Integer);
begin
  CheckSpan(Index, Count, MaxLen);
end;

procedure TBuilder.CheckNegative(const Value: Integer; const Name: TBuilt);
begin
  CheckNotNegative(Value, Name);
end;

procedure TBuilder.Grow;
begin
  Capacity := Larger(FLength, Smaller(2 * SizeInt(Capacity), FMaxCapacity));
end;

procedure TBuilder.Shrink;
begin
  if Capacity div 4 >= FLength then
    Capacity := Capacity div 2;
end;

procedure TBuilder.DoAppend(const Value: TPath);
begin
  Splice(FLength, 0, Pointer(Value), System.Length(Value));
end;

procedure TBuilder.DoAppend(const Value: array of TBuiltChar; StartIndex, Count: Integer);
begin
  CheckSpan(StartIndex, Count, System.Length(Value));
  Splice(FLength, 0, @Value[StartIndex], Count);
end;

procedure TBuilder.DoInsert(Index: Integer; const Value: TBuilt);
begin
  Splice(Index, 0, Pointer(Value), System.Length(Value));
end;

procedure TBuilder.DoInsert(Index: Integer; const Value: array of TBuiltChar;
  StartIndex, Count: Integer);
begin
  CheckSpan(StartIndex, Count, System.Length(Value));
  Splice(Index, 0, @Value[StartIndex], Count);
end;

procedure TBuilder.DoReplace(Index: Integer; const OldValue, NewValue: TBuilt);
begin
  Splice(Index, System.Length(OldValue), Pointer(NewValue), System.Length(NewValue));
end;

constructor TBuilder.Create;
begin
  Create(64, MaxInt);
end;

constructor TBuilder.Create(ACapacity: Integer);
begin
  Create(ACapacity, MaxInt);
end;

constructor TBuilder.Create(ACapacity, AMaxCapacity: Integer);
begin
  FMaxCapacity := AMaxCapacity;
  Capacity := ACapacity;
end;

constructor TBuilder.Create(const Value: TBuilt);
begin
  Create(Value, 64);
end;

constructor TBuilder.Create(const Value: TBuilt; ACapacity: Integer);
begin
  Create(ACapacity);
  Append(Value);
end;

constructor TBuilder.Create(const Value: TBuilt; StartIndex, Count, ACapacity: Integer);
begin
  Create(Copy(Value, StartIndex + 1, Count), ACapacity);
end;

function TBuilder.Append(const Value: TBuiltChar): TBuilder;
begin
  if (FLength >= Capacity) or not IsPlain then
    Exit(Append(Value, 1));
  FData[FLength] := Value;
  Inc(FLength);
  Result := Self;
end;

function TBuilder.Append(const Value: TBuilt): TBuilder;
begin
  DoAppend(Value);
  Result := Self;
end;

function TBuilder.Append(const Value: TBuiltChar; RepeatCount: Integer): TBuilder;
begin
  Result := Append(StringOfChar(Value, RepeatCount));
end;

function TBuilder.Append(const Value: TBuilt; StartIndex, Count: Integer): TBuilder;
begin
  CheckSpan(StartIndex, Count, System.Length(Value));
  Result := Append(Copy(Value, StartIndex + 1, Count));
end;

function TBuilder.Append(const Value: PBuiltChar): TBuilder;
begin
  Result := Append(TBuilt(Value));
end;

function TBuilder.Append(const Value: array of TBuiltChar): TBuilder;
begin
  Result := Append(Value, 0, System.Length(Value));
end;

function TBuilder.Append(const Value: array of TBuiltChar; StartIndex, Count: Integer): TBuilder;
begin
  DoAppend(Value, StartIndex, Count);
  Result := Self;
end;

function TBuilder.Append(const Fmt: TBuilt; const Args: array of const): TBuilder;
begin
  Result := AppendFormat(Fmt, Args);
end;

function TBuilder.AppendFormat(const Fmt: TBuilt; const Args: array of const): TBuilder;
begin
  Result := Append(BuiltFormat(Fmt, Args));
end;

function TBuilder.AppendLine: TBuilder;
begin
  Result := Append(TBuilt(sLineBreak));
end;

function TBuilder.AppendLine(const Value: TBuilt): TBuilder;
begin
  Result := Append(Value).AppendLine;
end;

function TBuilder.Insert(Index: Integer; const Value: TBuiltChar): TBuilder;
begin
  Result := Insert(Index, TBuilt(Value));
end;

function TBuilder.Insert(Index: Integer; const Value: TBuilt): TBuilder;
begin
  DoInsert(Index, Value);
  Result := Self;
end;

function TBuilder.Insert(Index: Integer; const Value: TBuilt; RepeatCount: Integer): TBuilder;
var
  Repeated: TBuilt = '';
  I: Integer;
begin
  for I := 1 to RepeatCount do
    Repeated := Repeated + Value;
  Result := Insert(Index, Repeated);
end;

function TBuilder.Insert(Index: Integer; const Value: array of TBuiltChar): TBuilder;
begin
  Result := Insert(Index, Value, 0, System.Length(Value));
end;

function TBuilder.Insert(Index: Integer; const Value: array of TBuiltChar;
  StartIndex, Count: Integer): TBuilder;
begin
  DoInsert(Index, Value, StartIndex, Count);
  Result := Self;
end;

function TBuilder.Insert(Index: Integer; const Value: Boolean): TBuilder;
begin
  Result := Insert(Index, TBuilt(BoolToStr(Value, True)));
end;

function TBuilder.Append(const Value: Boolean): TBuilder;
begin
  Result := Append(TBuilt(BoolToStr(Value, True)));
end;

function TBuilder.Insert(Index: Integer; const Value: LongInt): TBuilder;
begin
  Result := Insert(Index, TBuilt(IntToStr(Value)));
end;

function TBuilder.Append(const Value: LongInt): TBuilder;
begin
  Result := Append(TBuilt(IntToStr(Value)));
end;

function TBuilder.Insert(Index: Integer; const Value: Cardinal): TBuilder;
begin
  Result := Insert(Index, TBuilt(IntToStr(Int64(Value))));
end;

function TBuilder.Append(const Value: Cardinal): TBuilder;
begin
  Result := Append(TBuilt(IntToStr(Int64(Value))));
end;

function TBuilder.Insert(Index: Integer; const Value: Int64): TBuilder;
begin
  Result := Insert(Index, TBuilt(IntToStr(Value)));
end;

function TBuilder.Append(const Value: Int64): TBuilder;
begin
  Result := Append(TBuilt(IntToStr(Value)));
end;

function TBuilder.Insert(Index: Integer; const Value: QWord): TBuilder;
begin
  Result := Insert(Index, TBuilt(IntToStr(Value)));
end;

function TBuilder.Append(const Value: QWord): TBuilder;
begin
  Result := Append(TBuilt(IntToStr(Value)));
end;

function TBuilder.Insert(Index: Integer; const Value: Single): TBuilder;
begin
  Result := Insert(Index, TBuilt(FloatToStr(Value)));
end;

function TBuilder.Append(const Value: Single): TBuilder;
begin
  Result := Append(TBuilt(FloatToStr(Value)));
end;

function TBuilder.Insert(Index: Integer; const Value: Double): TBuilder;
begin
  Result := Insert(Index, TBuilt(FloatToStr(Value)));
end;

function TBuilder.Append(const Value: Double): TBuilder;
begin
  Result := Append(TBuilt(FloatToStr(Value)));
end;

function TBuilder.Insert(Index: Integer; const Value: Currency): TBuilder;
begin
  Result := Insert(Index, TBuilt(CurrToStr(Value)));
end;

function TBuilder.Append(const Value: Currency): TBuilder;
begin
  Result := Append(TBuilt(CurrToStr(Value)));
end;

function TBuilder.Insert(Index: Integer; const Value: TObject): TBuilder;
begin
  Result := Insert(Index, TBuilt(Value.ToString));
end;

function TBuilder.Append(const Value: TObject): TBuilder;
begin
  Result := Append(TBuilt(Value.ToString));
end;

procedure TBuilder.Clear;
begin
  FLength := 0;
end;

procedure TBuilder.CopyTo(SourceIndex: Integer; var Destination: array of TBuiltChar;
  DestinationIndex, Count: Integer);
begin
  CheckSpan(SourceIndex, Count, FLength);
  CheckSpan(DestinationIndex, Count, System.Length(Destination));
  Move(FData[SourceIndex], Destination[DestinationIndex], Count * SizeOf(TBuiltChar));
end;

function TBuilder.EnsureCapacity(ACapacity: Integer): Integer;
begin
  if ACapacity > Capacity then
    Capacity := ACapacity;
  Result := Capacity;
end;

function TBuilder.Equals(Other: TBuilder): Boolean;
begin
  Result := (Other <> nil) and (FMaxCapacity = Other.FMaxCapacity) and (ToString = Other.ToString);
end;

function TBuilder.Remove(StartIndex, Count: Integer): TBuilder;
begin
  Splice(StartIndex, Count, nil, 0);
  Result := Self;
end;

function TBuilder.Replace(const OldValue, NewValue: TBuilt): TBuilder;
begin
  Result := Replace(OldValue, NewValue, 0, FLength);
end;

function TBuilder.Replace(const OldValue, NewValue: TBuilt; StartIndex, Count: Integer): TBuilder;
var
  Part: TBuilt;
  Times, At: Integer;
begin
  Result := Self;
  Part := ToString(StartIndex, Count);
  if IsPlain then
  begin
    Part := specialize Replaced<TBuilt>(Part, Part, OldValue, NewValue, True, Times);
    Splice(StartIndex, Count, Pointer(Part), System.Length(Part));
    Exit;
  end;
  At := Pos(OldValue, Part);
  while At > 0 do
  begin
    DoReplace(StartIndex + At - 1, OldValue, NewValue);
    Inc(StartIndex, System.Length(NewValue) - System.Length(OldValue));
    At := Pos(OldValue, Part, At + System.Length(OldValue));
  end;
end;

function TBuilder.ToString: TBuilt;
begin
  Result := ToString(0, FLength);
end;

function TBuilder.ToString(StartIndex, Count: Integer): TBuilt;
begin
  CheckSpan(StartIndex, Count, FLength);
  SetString(Result, PBuiltChar(FData) + StartIndex, Count);
end;
