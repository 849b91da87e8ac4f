{ The entries of the variant manager that System does not need, and setting it up. }

function ToLongInt(const V: Variant): LongInt;
begin
  Result := ToInt64(V);
end;

procedure ToShort(var S; const V: Variant);
begin
  ShortString(S) := TextOf(V);
end;

procedure ToDispatch(var Disp: IDispatch; const V: Variant);
begin
  ToInterface(IInterface(Disp), V);
end;

generic procedure From<T>(var Dest: Variant; const Source: T);
begin
  Dest := Source;
end;

procedure FromInteger(var Dest: Variant; const Source, Range: LongInt);
begin
  if not PackVarCreation then
    Dest := Source
  else
    case Range of
      -1: Dest := ShortInt(Source);
      1: Dest := Byte(Source);
      -2: Dest := SmallInt(Source);
      2: Dest := Word(Source);
      4: Dest := LongWord(Source);
    else
      Dest := Source;
    end;
end;

generic procedure OleFrom<T>(var Dest: OleVariant; const Source: T);
begin
  Dest := Variant(Source);
end;

procedure OleFromInteger(var Dest: OleVariant; const Source: Int64; const Range: ShortInt);
begin
  if Abs(Range) < SizeOf(Int64) then
    Dest := LongInt(Source)
  else if OleVariantInt64AsDouble then
    Dest := Source / 1
  else
    Dest := Source;
end;

procedure CastForOle(var Dest: Variant; const Source: Variant; AVarType: LongInt);
begin
  if AVarType >= varString then
    VarCastErrorOle(VarType(Source));
  CastInto(Dest, Source, AVarType);
end;

procedure Prepare(var V: Variant);
begin
  Initialize(V);
end;

procedure ClearAny(var V: Variant);
begin
  if VarType(V) > varUString then
    ClearComplex(V)
  else
    Finalize(V);
end;

procedure RetainAny(var V: Variant);
var
  Duplicate: TVarData;
begin
  if VarType(V) > varUString then
    DuplicateComplex(V)
  else
  begin
    Duplicate.VType := varEmpty;
    Variant(Duplicate) := V;
  end;
end;

function WriteVariant(var T: Text; const V: Variant; Width: LongInt): Pointer;
begin
  Write(T, TextOf(V):Width);
  Result := nil;
end;

function WriteUnpadded(var T: Text; const V: Variant): Pointer;
begin
  Result := WriteVariant(T, V, 0);
end;

procedure InstallManager;
var
  Manager: TVariantManager;
begin
  Manager.VarToInt64 := @ToInt64;
  Manager.VarToWord64 := @ToQWord;
  Manager.VarToBool := @ToBoolean;
  Manager.VarToReal := @ToReal;
  Manager.VarToTDateTime := @VarToDateTime;
  Manager.VarToCurr := @ToCurrency;
  Manager.VarToLStr := @ToAnsi;
  Manager.VarToWStr := @ToWide;
  Manager.VarToIntf := @ToInterface;
  Manager.VarToDynArray := @DynArrayFromVariant;
  Manager.VarFromDynArray := @DynArrayToVariant;
  Manager.VarOp := @Calculate;
  Manager.CmpOp := @Holds;
  Manager.VarNeg := @Negate;
  Manager.VarNot := @Invert;
  Manager.VarClear := @ClearAny;
  Manager.VarAddRef := @RetainAny;
  Manager.VarCast := @CastInto;
  Manager.VarArrayRedim := @Redimension;
  Manager.VarArrayGet := @GetElement;
  Manager.VarArrayPut := @PutElement;
  Manager.WriteVariant := @WriteVariant;
  Manager.VarToInt := @ToLongInt;
  Manager.VarToPStr := @ToShort;
  Manager.VarToDisp := @ToDispatch;
  Manager.VarFromInt := @FromInteger;
  Manager.VarFromBool := @specialize From<Boolean>;
  Manager.VarFromInt64 := @specialize From<Int64>;
  Manager.VarFromWord64 := @specialize From<QWord>;
  Manager.VarFromReal := @specialize From<Extended>;
  Manager.VarFromTDateTime := @specialize From<TDateTime>;
  Manager.VarFromCurr := @specialize From<Currency>;
  Manager.VarFromPStr := @specialize From<ShortString>;
  Manager.VarFromLStr := @specialize From<AnsiString>;
  Manager.VarFromWStr := @specialize From<WideString>;
  Manager.VarFromIntf := @specialize From<IInterface>;
  Manager.VarFromDisp := @specialize From<IDispatch>;
  Manager.OleVarFromPStr := @specialize OleFrom<ShortString>;
  Manager.OleVarFromLStr := @specialize OleFrom<AnsiString>;
  Manager.OleVarFromVar := @specialize OleFrom<Variant>;
  Manager.OleVarFromInt := @OleFromInteger;
  Manager.VarInit := @Prepare;
  Manager.VarCopy := @specialize From<Variant>;
  Manager.VarCastOle := @CastForOle;
  Manager.DispInvoke := @Invoke;
  Manager.Write0Variant := @WriteUnpadded;
  SetVariantManager(Manager);
  CodePointer(VarClearProc) := Manager.VarClear;
  CodePointer(VarAddRefProc) := Manager.VarAddRef;
  CodePointer(VarCopyProc) := Manager.VarCopy;
  CodePointer(VarToLStrProc) := Manager.VarToLStr;
  CodePointer(VarToWStrProc) := Manager.VarToWStr;
end;
