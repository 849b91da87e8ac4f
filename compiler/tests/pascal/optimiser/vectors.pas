{ Loops over elements of mixed widths become vectors, in either direction, and keep their answers. }
program Vectors;
{$mode objfpc}{$H+}

procedure Smooth(Target, Source: PByte; Count: Integer); {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  for I := 0 to Count - 1 do //~ x86_64: punpcklbw psrlw packuswb; aarch64: uxtl uzp1
    Target[I] := (Source[I] + 2 * Source[I + 1] + Source[I + 2]) div 4;
end;

function Letters(const Text: string): Int64; {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  Result := 0;
  for I := 1 to Length(Text) do //~ x86_64: pcmpgtb paddq
    if (Text[I] >= 'a') and (Text[I] <= 'z') then
      Inc(Result);
end;

function Least(const Values: array of SmallInt): SmallInt; {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  Result := Values[0];
  for I := 1 to High(Values) do //~ x86_64: pcmpgtw; aarch64: cmgt
    if Values[I] < Result then
      Result := Values[I];
end;

procedure MakeRoom(Values: PInteger; Count, Gap: Integer); {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  for I := Count - 1 downto 0 do //~ x86_64: movups paddd
    Values[I + Gap] := Values[I] + I;
end;

procedure Widen(Target: PInteger; Source: PShortInt; Count: Integer); {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  for I := 0 to Count - 1 do //~ x86_64: punpckhwd; aarch64: sxtl2
    if Source[I] > 0 then Target[I] := Source[I] * 3 else Target[I] := -1;
end;

var
  Bytes: array[0..399] of Byte;
  Words: array[0..99] of SmallInt absolute Bytes;
  Longs: array[0..99] of Integer;
  Text: string;

function Digest: Cardinal;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to 99 do
    Result := Cardinal(Result * 31 + Cardinal(Longs[I]) + Bytes[I]);
end;

var
  I, Gap: Integer;
begin
  for Gap := 0 to 5 do
  begin
    for I := 0 to 99 do
    begin
      Bytes[I] := Byte(I * I * 7);
      Longs[I] := I xor 85;
    end;
    Smooth(@Bytes[10 * Gap], @Bytes[17], 49);
    MakeRoom(@Longs[4], 80, 2 * Gap - 4);
    Write(Digest, ' ');
  end;
  WriteLn; //~ prints: 2159795309 1689249689 907869545 2033499711 2040839321 3569999260
  Widen(@Longs[1], @Bytes[0], 70);
  SetString(Text, PChar(@Bytes[0]), 100);
  for I := 0 to 99 do
    Words[I] := SmallInt(I * 4999);
  WriteLn(Letters(Text), ' ', Least(Words), ' ', Longs[3], ' ', Longs[60], ' ', Longs[71]); //~ prints: 14 -32739 84 -1 81
end.
