{ Taking integers apart: halves, byte order, rotation and bit counts. }

function LowestBit(Value: QWord): Byte; inline;
begin
  if Value = 0 then
    Result := 255
  else
    Result := TrailingZeros(Value);
end;

{ Zero has 64 leading zeros, which gives the documented 255. }
function HighestBit(Value: QWord): Byte; inline;
begin
  Result := Byte(63 - LeadingZeros(Value));
end;

function Lo(X: Byte): Byte;
begin
  Result := X and $F;
end;

function Hi(X: Byte): Byte;
begin
  Result := X shr 4;
end;

function Lo(X: SmallInt): Byte;
begin
  Result := Byte(X);
end;

function Hi(X: SmallInt): Byte;
begin
  Result := Byte(Word(X) shr 8);
end;

function Swap(X: SmallInt): SmallInt;
begin
  Result := SmallInt(RolWord(Word(X), 8));
end;

function Lo(X: Word): Byte;
begin
  Result := Byte(X);
end;

function Hi(X: Word): Byte;
begin
  Result := Byte(X shr 8);
end;

function Swap(X: Word): Word;
begin
  Result := RolWord(X, 8);
end;

function Lo(X: LongInt): Word;
begin
  Result := Word(X);
end;

function Hi(X: LongInt): Word;
begin
  Result := Word(DWord(X) shr 16);
end;

function Swap(X: LongInt): LongInt;
begin
  Result := LongInt(RolDWord(DWord(X), 16));
end;

function Lo(X: DWord): Word;
begin
  Result := Word(X);
end;

function Hi(X: DWord): Word;
begin
  Result := Word(X shr 16);
end;

function Swap(X: DWord): DWord;
begin
  Result := RolDWord(X, 16);
end;

function Lo(X: Int64): DWord;
begin
  Result := DWord(X);
end;

function Hi(X: Int64): DWord;
begin
  Result := DWord(QWord(X) shr 32);
end;

function Swap(X: Int64): Int64;
begin
  Result := Int64(RolQWord(QWord(X), 32));
end;

function Lo(X: QWord): DWord;
begin
  Result := DWord(X);
end;

function Hi(X: QWord): DWord;
begin
  Result := DWord(X shr 32);
end;

function Swap(X: QWord): QWord;
begin
  Result := RolQWord(X, 32);
end;

function RolByte(const Value: Byte; const Count: Byte): Byte;
begin
  Result := RotateByte(Value, Count);
end;

function RorByte(const Value: Byte; const Count: Byte): Byte;
begin
  Result := RotateByte(Value, DWord(-Count));
end;

function SarShortInt(const Value: ShortInt; const Count: Byte): ShortInt;
begin
  Result := ShiftRight32(Value, Count and 7);
end;

function PopCnt(const Value: Byte): Byte;
begin
  Result := CountOnes(Value);
end;

function BsfByte(const Value: Byte): Byte;
begin
  Result := LowestBit(Value);
end;

function BsrByte(const Value: Byte): Byte;
begin
  Result := HighestBit(Value);
end;

function RolWord(const Value: Word; const Count: Byte): Word;
begin
  Result := RotateWord(Value, Count);
end;

function RorWord(const Value: Word; const Count: Byte): Word;
begin
  Result := RotateWord(Value, DWord(-Count));
end;

function SarSmallInt(const Value: SmallInt; const Count: Byte): SmallInt;
begin
  Result := ShiftRight32(Value, Count and 15);
end;

function PopCnt(const Value: Word): Word;
begin
  Result := CountOnes(Value);
end;

function BsfWord(const Value: Word): Cardinal;
begin
  Result := LowestBit(Value);
end;

function BsrWord(const Value: Word): Cardinal;
begin
  Result := HighestBit(Value);
end;

function RolDWord(const Value: DWord; const Count: Byte): DWord;
begin
  Result := RotateDWord(Value, Count);
end;

function RorDWord(const Value: DWord; const Count: Byte): DWord;
begin
  Result := RotateDWord(Value, DWord(-Count));
end;

function SarLongInt(const Value: LongInt; const Count: Byte): LongInt;
begin
  Result := ShiftRight32(Value, Count);
end;

function PopCnt(const Value: DWord): DWord;
begin
  Result := CountOnes(Value);
end;

function BsfDWord(const Value: DWord): Cardinal;
begin
  Result := LowestBit(Value);
end;

function BsrDWord(const Value: DWord): Cardinal;
begin
  Result := HighestBit(Value);
end;

function RolQWord(const Value: QWord; const Count: Byte): QWord;
begin
  Result := RotateQWord(Value, Count);
end;

function RorQWord(const Value: QWord; const Count: Byte): QWord;
begin
  Result := RotateQWord(Value, DWord(-Count));
end;

function SarInt64(const Value: Int64; const Count: Byte): Int64;
begin
  Result := ShiftRight64(Value, Count);
end;

function PopCnt(const Value: QWord): QWord;
begin
  Result := CountOnes(Value);
end;

function BsfQWord(const Value: QWord): Cardinal;
begin
  Result := LowestBit(Value);
end;

function BsrQWord(const Value: QWord): Cardinal;
begin
  Result := HighestBit(Value);
end;

function SwapEndian(const Value: SmallInt): SmallInt;
begin
  Result := SmallInt(ReverseBytes(Word(Value)));
end;

function BEtoN(const Value: SmallInt): SmallInt;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function NtoBE(const Value: SmallInt): SmallInt;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function LEtoN(const Value: SmallInt): SmallInt;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function NtoLE(const Value: SmallInt): SmallInt;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function SwapEndian(const Value: Word): Word;
begin
  Result := ReverseBytes(Value);
end;

function BEtoN(const Value: Word): Word;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function NtoBE(const Value: Word): Word;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function LEtoN(const Value: Word): Word;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function NtoLE(const Value: Word): Word;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function SwapEndian(const Value: LongInt): LongInt;
begin
  Result := LongInt(ReverseBytes(DWord(Value)));
end;

function BEtoN(const Value: LongInt): LongInt;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function NtoBE(const Value: LongInt): LongInt;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function LEtoN(const Value: LongInt): LongInt;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function NtoLE(const Value: LongInt): LongInt;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function SwapEndian(const Value: DWord): DWord;
begin
  Result := ReverseBytes(Value);
end;

function BEtoN(const Value: DWord): DWord;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function NtoBE(const Value: DWord): DWord;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function LEtoN(const Value: DWord): DWord;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function NtoLE(const Value: DWord): DWord;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function SwapEndian(const Value: Int64): Int64;
begin
  Result := Int64(ReverseBytes(QWord(Value)));
end;

function BEtoN(const Value: Int64): Int64;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function NtoBE(const Value: Int64): Int64;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function LEtoN(const Value: Int64): Int64;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function NtoLE(const Value: Int64): Int64;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function SwapEndian(const Value: QWord): QWord;
begin
  Result := ReverseBytes(Value);
end;

function BEtoN(const Value: QWord): QWord;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function NtoBE(const Value: QWord): QWord;
begin
  Result := {$ifdef ENDIAN_LITTLE}SwapEndian{$endif}(Value);
end;

function LEtoN(const Value: QWord): QWord;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;

function NtoLE(const Value: QWord): QWord;
begin
  Result := {$ifdef ENDIAN_BIG}SwapEndian{$endif}(Value);
end;
