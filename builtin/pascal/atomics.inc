{ The Interlocked family, on the intrinsics that the interface names directly, and what the
  compiler calls for AtomicCopy, AtomicMove and AtomicFill. }

function InterlockedIncrement(var Target: LongInt): LongInt;
begin
  Result := InterlockedExchangeAdd(Target, LongInt(1)) + 1;
end;

function InterlockedDecrement(var Target: LongInt): LongInt;
begin
  Result := InterlockedExchangeAdd(Target, LongInt(-1)) - 1;
end;

function CompareSwap(var Target: LongInt; Expected, Replacement: LongInt): LongInt;
  external name '__atomic_compare_swap';

function InterlockedCompareExchange(var Target: LongInt;
  NewValue, Comparand: LongInt): LongInt;
begin
  Result := CompareSwap(Target, Comparand, NewValue);
end;

function InterlockedIncrement(var Target: Cardinal): Cardinal;
begin
  Result := InterlockedExchangeAdd(Target, Cardinal(1)) + 1;
end;

function InterlockedDecrement(var Target: Cardinal): Cardinal;
begin
  Result := InterlockedExchangeAdd(Target, Cardinal(-1)) - 1;
end;

function CompareSwap(var Target: Cardinal; Expected, Replacement: Cardinal): Cardinal;
  external name '__atomic_compare_swap';

function InterlockedCompareExchange(var Target: Cardinal;
  NewValue, Comparand: Cardinal): Cardinal;
begin
  Result := CompareSwap(Target, Comparand, NewValue);
end;

function InterlockedIncrement(var Target: Pointer): Pointer;
begin
  Result := InterlockedExchangeAdd(Target, Pointer(1)) + 1;
end;

function InterlockedDecrement(var Target: Pointer): Pointer;
begin
  Result := InterlockedExchangeAdd(Target, Pointer(-1)) - 1;
end;

function CompareSwap(var Target: Pointer; Expected, Replacement: Pointer): Pointer;
  external name '__atomic_compare_swap';

function InterlockedCompareExchange(var Target: Pointer;
  NewValue, Comparand: Pointer): Pointer;
begin
  Result := CompareSwap(Target, Comparand, NewValue);
end;

function InterlockedCompareExchangePointer(var Target: Pointer;
  NewValue, Comparand: Pointer): Pointer;
begin
  Result := CompareSwap(Target, Comparand, NewValue);
end;

function InterlockedIncrement64(var Target: Int64): Int64;
begin
  Result := InterlockedExchangeAdd64(Target, Int64(1)) + 1;
end;

function InterlockedDecrement64(var Target: Int64): Int64;
begin
  Result := InterlockedExchangeAdd64(Target, Int64(-1)) - 1;
end;

function CompareSwap(var Target: Int64; Expected, Replacement: Int64): Int64;
  external name '__atomic_compare_swap';

function InterlockedCompareExchange64(var Target: Int64;
  NewValue, Comparand: Int64): Int64;
begin
  Result := CompareSwap(Target, Comparand, NewValue);
end;

function InterlockedIncrement64(var Target: QWord): QWord;
begin
  Result := InterlockedExchangeAdd64(Target, QWord(1)) + 1;
end;

function InterlockedDecrement64(var Target: QWord): QWord;
begin
  Result := InterlockedExchangeAdd64(Target, QWord(-1)) - 1;
end;

function CompareSwap(var Target: QWord; Expected, Replacement: QWord): QWord;
  external name '__atomic_compare_swap';

function InterlockedCompareExchange64(var Target: QWord;
  NewValue, Comparand: QWord): QWord;
begin
  Result := CompareSwap(Target, Comparand, NewValue);
end;

procedure RtlCheckElements(Dest, Source: Pointer; Size, Element: SizeInt); inline;
begin
  if (PtrUInt(Dest) or PtrUInt(Source)) and PtrUInt(Element - 1) <> 0 then
    RtlError(errMisaligned);
  if Size and (Element - 1) <> 0 then
    RtlError(errRange);
  if (Element > SizeOf(QWord)) and (Element > LargestAtomicElement) then
    RtlError(errAccess);
end;

procedure RtlMoveElements(Dest, Source: Pointer; Size, Element: SizeInt); inline;
begin
  RtlCheckElements(Dest, Source, Size, Element);
  if Size > 0 then
    KernelMoveElements(Dest, Source, Size, Element);
end;

procedure RtlFillElements(Dest: Pointer; Size: SizeInt; Value: QWord; Element: SizeInt); inline;
begin
  RtlCheckElements(Dest, nil, Size, Element);
  if Size > 0 then
    KernelFillElements(Dest, Size, Value, Element);
end;
