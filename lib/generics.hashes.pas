{ Well-known hash functions over bytes. Each gives the same value on every target. }
unit Generics.Hashes;

{$mode delphi}{$R-}{$Q-}{$inline on}{$pointermath on}

interface

type
  THasher = function(Crc: Cardinal; Buffer: Pointer; Size: Cardinal): Cardinal;

{ Bob Jenkins's lookup3. HashWord's length counts words. }
function HashWord(AKey: PLongWord; ALength: SizeInt; AInitVal: UInt32): UInt32;
procedure HashWord2(AKey: PLongWord; ALength: SizeInt; var APrimary, ASecondary: UInt32);
function HashLittle(AKey: Pointer; ALength: SizeInt; AInitVal: UInt32): UInt32;
procedure HashLittle2(AKey: Pointer; ALength: SizeInt; var APrimary, ASecondary: UInt32);
{ The same, but seeded with four times the length, as Delphi has it. }
function DelphiHashLittle(AKey: Pointer; ALength: SizeInt; AInitVal: UInt32): Int32;
procedure DelphiHashLittle2(AKey: Pointer; ALength: SizeInt; var APrimary, ASecondary: UInt32);

function SimpleChecksumHash(AKey: Pointer; ALength: SizeInt): UInt32;
function Adler32(AKey: Pointer; ALength: SizeInt): UInt32;
function sdbm(AKey: Pointer; ALength: SizeInt): UInt32;
function xxHash32(Seed: Cardinal; Data: Pointer; Size: Integer): Cardinal;
function xxHash32Pascal(Seed: Cardinal; Data: Pointer; Size: Integer): Cardinal;
function CastagnoliCrc(Crc: Cardinal; Buffer: Pointer; Size: Cardinal): Cardinal;

var
  crc32c: THasher = CastagnoliCrc;
  mORMotHasher: THasher = CastagnoliCrc;

implementation

type
  PKeyWord = ^UInt32;

function WordAt(Key: PKeyWord; Index: SizeInt; Native: Boolean): UInt32; inline;
begin
  if Native then
    Result := Key[Index]
  else
    Result := LEtoN(Key[Index]);
end;

procedure MixStep(var X, Y: UInt32; Z: UInt32; Turn: Byte); inline;
begin
  X := (X - Y) xor RolDWord(Y, Turn);
  Inc(Y, Z);
end;

procedure FinalStep(var X: UInt32; Y: UInt32; Turn: Byte); inline;
begin
  X := (X xor Y) - RolDWord(Y, Turn);
end;

procedure Lookup3(Key: PKeyWord; Size: SizeInt; Seed: UInt32; Native: Boolean;
  var Primary, Secondary: UInt32);
var
  A, B, C: UInt32;
  Tail: array[0..2] of UInt32;
begin
  A := $DEADBEEF + Seed + Primary;
  B := A;
  C := A + Secondary;
  while Size > 0 do
  begin
    if Size < 12 then
    begin
      FillChar(Tail, SizeOf(Tail), 0);
      Move(Key^, Tail, Size);
      Key := @Tail;
    end;
    Inc(A, WordAt(Key, 0, Native));
    Inc(B, WordAt(Key, 1, Native));
    Inc(C, WordAt(Key, 2, Native));
    Inc(Key, 3);
    Dec(Size, 12);
    if Size > 0 then
    begin
      MixStep(A, C, B, 4);
      MixStep(B, A, C, 6);
      MixStep(C, B, A, 8);
      MixStep(A, C, B, 16);
      MixStep(B, A, C, 19);
      MixStep(C, B, A, 4);
    end
    else
    begin
      FinalStep(C, B, 14);
      FinalStep(A, C, 11);
      FinalStep(B, A, 25);
      FinalStep(C, B, 16);
      FinalStep(A, C, 4);
      FinalStep(B, A, 14);
      FinalStep(C, B, 24);
    end;
  end;
  Primary := C;
  Secondary := B;
end;

function PrimaryHash(Key: Pointer; Size: SizeInt; Seed: UInt32; Native: Boolean): UInt32;
var
  Secondary: UInt32;
begin
  Result := 0;
  Secondary := 0;
  Lookup3(Key, Size, Seed, Native, Result, Secondary);
end;

function HashWord(AKey: PLongWord; ALength: SizeInt; AInitVal: UInt32): UInt32;
begin
  Result := PrimaryHash(AKey, 4 * ALength, 4 * ALength + AInitVal, True);
end;

procedure HashWord2(AKey: PLongWord; ALength: SizeInt; var APrimary, ASecondary: UInt32);
begin
  Lookup3(Pointer(AKey), 4 * ALength, 4 * ALength, True, APrimary, ASecondary);
end;

function HashLittle(AKey: Pointer; ALength: SizeInt; AInitVal: UInt32): UInt32;
begin
  Result := PrimaryHash(AKey, ALength, ALength + AInitVal, False);
end;

procedure HashLittle2(AKey: Pointer; ALength: SizeInt; var APrimary, ASecondary: UInt32);
begin
  Lookup3(AKey, ALength, ALength, False, APrimary, ASecondary);
end;

function DelphiHashLittle(AKey: Pointer; ALength: SizeInt; AInitVal: UInt32): Int32;
begin
  Result := PrimaryHash(AKey, ALength, 4 * ALength + AInitVal, False);
end;

procedure DelphiHashLittle2(AKey: Pointer; ALength: SizeInt; var APrimary, ASecondary: UInt32);
begin
  Lookup3(AKey, ALength, 4 * ALength, False, APrimary, ASecondary);
end;

function Polynomial(Key: PByte; Size: SizeInt; Base: UInt32): UInt32; inline;
var
  I: SizeInt;
begin
  Result := 0;
  for I := 0 to Size - 1 do
    Result := Result * Base + Key[I];
end;

function SimpleChecksumHash(AKey: Pointer; ALength: SizeInt): UInt32;
begin
  Result := Polynomial(AKey, ALength, 1);
end;

function sdbm(AKey: Pointer; ALength: SizeInt): UInt32;
begin
  Result := Polynomial(AKey, ALength, 65599);
end;

function Adler32(AKey: Pointer; ALength: SizeInt): UInt32;
const
  Modulus = 65521;
var
  Sum, Sums: UInt32;
  I: SizeInt;
begin
  Sum := 1;
  Sums := 0;
  for I := 0 to ALength - 1 do
  begin
    Sum := (Sum + PByte(AKey)[I]) mod Modulus;
    Sums := (Sums + Sum) mod Modulus;
  end;
  Result := Sums shl 16 or Sum;
end;

function xxHash32(Seed: Cardinal; Data: Pointer; Size: Integer): Cardinal;
const
  Prime1 = UInt32(2654435761);
  Prime2 = UInt32(2246822519);
  Prime3 = UInt32(3266489917);
  Prime4 = UInt32(668265263);
  Prime5 = UInt32(374761393);
var
  Lanes: array[0..3] of UInt32;
  Stripes, I: Integer;
begin
  Stripes := Size div 16;
  Result := Seed + Prime5;
  if Stripes > 0 then
  begin
    Lanes[0] := Seed + Prime1 + Prime2;
    Lanes[1] := Seed + Prime2;
    Lanes[2] := Seed;
    Lanes[3] := Seed - Prime1;
    for I := 0 to 4 * Stripes - 1 do
      Lanes[I and 3] := RolDWord(Lanes[I and 3] + WordAt(Data, I, False) * Prime2, 13) * Prime1;
    Result := RolDWord(Lanes[0], 1) + RolDWord(Lanes[1], 7) + RolDWord(Lanes[2], 12) +
      RolDWord(Lanes[3], 18);
  end;
  Inc(Result, Size);
  for I := 4 * Stripes to Size div 4 - 1 do
    Result := RolDWord(Result + WordAt(Data, I, False) * Prime3, 17) * Prime4;
  for I := Size div 4 * 4 to Size - 1 do
    Result := RolDWord(Result + PByte(Data)[I] * Prime5, 11) * Prime1;
  Result := (Result xor Result shr 15) * Prime2;
  Result := (Result xor Result shr 13) * Prime3;
  Result := Result xor Result shr 16;
end;

function xxHash32Pascal(Seed: Cardinal; Data: Pointer; Size: Integer): Cardinal;
begin
  Result := xxHash32(Seed, Data, Size);
end;

function CastagnoliCrc(Crc: Cardinal; Buffer: Pointer; Size: Cardinal): Cardinal;
const
  { The remainders of a byte's low and high halves, which add up to the byte's. }
  LowHalves: array[0..15] of UInt32 = (
    $00000000, $F26B8303, $E13B70F7, $1350F3F4, $C79A971F, $35F1141C, $26A1E7E8, $D4CA64EB,
    $8AD958CF, $78B2DBCC, $6BE22838, $9989AB3B, $4D43CFD0, $BF284CD3, $AC78BF27, $5E133C24);
  HighHalves: array[0..15] of UInt32 = (
    $00000000, $105EC76F, $20BD8EDE, $30E349B1, $417B1DBC, $5125DAD3, $61C69362, $7198540D,
    $82F63B78, $92A8FC17, $A24BB5A6, $B21572C9, $C38D26C4, $D3D3E1AB, $E330A81A, $F36E6F75);
var
  I: SizeInt;
begin
  Result := not Crc;
  for I := 0 to SizeInt(Size) - 1 do
  begin
    Result := Result xor PByte(Buffer)[I];
    Result := LowHalves[Result and 15] xor HighHalves[Result shr 4 and 15] xor Result shr 8;
  end;
  Result := not Result;
end;

end.
