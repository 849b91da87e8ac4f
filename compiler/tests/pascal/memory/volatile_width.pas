{ A volatile access keeps its width. The routines named Plain are controls, which the optimiser changes. }
//~ no-oracle: fpc 3.2.2 has no volatile access
program VolatileWidth;

{$mode objfpc}

procedure VolatileBytes(P: PByte); noinline;
begin
  //~ x86_64: BYTE !WORD !DWORD; aarch64: strb !strh !str; s390x: mvi !mvhi !st !xc
  VolatileStore(P, 1);
  VolatileStore(P + 1, 2);
  VolatileStore(P + 2, 3);
  VolatileStore(P + 3, 4);
end;

procedure VolatileRow(P: PByte); noinline;
var
  Index: LongInt;
begin
  //~ x86_64: BYTE !XMMWORD; aarch64: strb !q*
  for Index := 0 to 999 do
    Volatile(P[Index]) := Volatile(P[Index]) xor 1;
end;

procedure PlainRow(P: PByte); noinline;
var
  Index: LongInt;
begin
  //~ x86_64: XMMWORD; aarch64: q*
  for Index := 0 to 999 do
    P[Index] := P[Index] xor 1;
end;

procedure VolatileClear(P: PByte); noinline;
var
  Index: LongInt;
begin
  //~ x86_64: BYTE !call; aarch64: strb !bl; s390x: !xc
  for Index := 0 to 999 do
    Volatile(P[Index]) := 0;
end;

procedure PlainClear(P: PByte); noinline;
var
  Index: LongInt;
begin
  //~ x86_64: call; aarch64: bl; s390x: xc
  for Index := 0 to 999 do
    P[Index] := 0;
end;

function LowByte(P: PQWord): Byte; noinline;
begin
  //~ x86_64: QWORD !BYTE; aarch64: ldr !ldrb; s390x: lg !llc !llgc
  Result := Byte(VolatileLoad(P) shr 8);
end;

procedure SetBit(P: PLongWord); noinline;
begin
  //~ x86_64: DWORD !BYTE; aarch64: ldr str !strb; s390x: st !oi
  Volatile(P^) := Volatile(P^) or 4;
end;

procedure Pair(Target, Source: PQWord); noinline;
var
  First, Second: QWord;
begin
  //~ x86_64: QWORD !XMMWORD; aarch64: !ldp !stp; s390x: lg stg !mvc !lmg
  First := VolatileLoad(Source);
  Second := VolatileLoad(Source + 1);
  VolatileStore(Target, First);
  VolatileStore(Target + 1, Second);
end;

procedure PlainPair(Target, Source: PQWord); noinline;
var
  First, Second: QWord;
begin
  //~ aarch64: ldp stp
  First := Source[0];
  Second := Source[1];
  Target[0] := First;
  Target[1] := Second;
end;

function VolatileLocal: LongInt; noinline;
var
  Local: Word;
begin
  //~ x86_64: WORD; aarch64: strh ldrh
  Volatile(Local) := 7;
  Result := Volatile(Local);
end;

function PlainLocal: LongInt; noinline;
var
  Local: Word;
begin
  //~ x86_64: !WORD; aarch64: !strh !ldrh
  Local := 7 + ParamCount;
  Result := Local;
end;

var
  Bytes: array[0..999] of Byte;
  Words: array[0..3] of QWord = ($0102, $0304, 0, 0);
  Flags: LongWord = 1;

begin
  VolatileBytes(@Bytes[0]);
  VolatileRow(@Bytes[0]);
  WriteLn(Bytes[0], Bytes[1], Bytes[2], Bytes[3], Bytes[999]); //~ prints: 03251
  PlainRow(@Bytes[0]);
  WriteLn(Bytes[0], Bytes[1], Bytes[2], Bytes[3], Bytes[999]); //~ prints: 12340
  VolatileClear(@Bytes[0]);
  WriteLn(Bytes[0], Bytes[3]); //~ prints: 00
  PlainRow(@Bytes[0]);
  PlainClear(@Bytes[0]);
  WriteLn(Bytes[0], Bytes[999]); //~ prints: 00
  SetBit(@Flags);
  Pair(@Words[2], @Words[0]);
  PlainPair(@Words[0], @Words[2]);
  WriteLn(Flags, LowByte(@Words[2]), LowByte(@Words[3]), VolatileLocal, PlainLocal); //~ prints: 51377
end.
