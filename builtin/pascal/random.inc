{ Random numbers from the Mersenne Twister, MT19937.

  Seeding leaves RandSeed inverted, so that any assignment to it, even of the same seed
  again, shows as a change. }

const
  TwisterSize = 624;

var
  Twister: array[0..TwisterSize - 1] of DWord;
  { How many words of Twister have not been used. }
  TwisterLeft: SizeInt;
  SeededFrom: Cardinal;
  IsSeeded: Boolean;

function Twisted(This, Next: DWord): DWord; inline;
begin
  Result := (This and $80000000 or Next and $7FFFFFFF) shr 1 xor DWord(-(Next and 1)) and $9908B0DF;
end;

procedure RefillTwister; noinline; rarelycalled;
const
  Distance = 397;
var
  I: SizeInt;
begin
  if not IsSeeded or (RandSeed <> SeededFrom) then
  begin
    Twister[0] := RandSeed;
    for I := 1 to TwisterSize - 1 do
      Twister[I] := DWord(1812433253 * (Twister[I - 1] xor Twister[I - 1] shr 30) + I);
    RandSeed := not RandSeed;
    SeededFrom := RandSeed;
    IsSeeded := True;
  end;
  for I := 0 to TwisterSize - Distance - 1 do
    Twister[I] := Twister[I + Distance] xor Twisted(Twister[I], Twister[I + 1]);
  for I := TwisterSize - Distance to TwisterSize - 2 do
    Twister[I] := Twister[I + Distance - TwisterSize] xor Twisted(Twister[I], Twister[I + 1]);
  Twister[TwisterSize - 1] := Twister[Distance - 1]
    xor Twisted(Twister[TwisterSize - 1], Twister[0]);
  TwisterLeft := TwisterSize;
end;

function RandomWord: DWord;
begin
  if (TwisterLeft = 0) or (RandSeed <> SeededFrom) then
    RefillTwister;
  Result := Twister[TwisterSize - TwisterLeft];
  Dec(TwisterLeft);
  Result := Result xor Result shr 11;
  Result := Result xor Result shl 7 and $9D2C5680;
  Result := Result xor Result shl 15 and $EFC60000;
  Result := Result xor Result shr 18;
end;

function Random(Limit: LongInt): LongInt;
begin
  if Limit < 0 then
    Inc(Limit);
  Result := LongInt((Int64(RandomWord) * Limit) shr 32);
end;

function Random(Limit: Int64): Int64;
begin
  Result := RandomWord;
  Result := Result or Int64(RandomWord and $7FFFFFFF) shl 32;
  if Limit = 0 then
    Result := 0
  else
    Result := Result mod Limit;
end;

function Random: Extended;
begin
  Result := RandomWord;
  Result := Result / 4294967296;
end;

procedure Randomize;
begin
  RandSeed := Cardinal(KernelClock(0) div 1000000000);
end;
