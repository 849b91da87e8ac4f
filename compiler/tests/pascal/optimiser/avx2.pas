{ With AVX2, vectors are twice as long, and shorter ones take what they leave. }
//~ targets: x86_64
//~ flags: --cpu=x86-64-v3
program Avx2;
{$mode objfpc}

procedure Scale(Target, Source: PDouble; Count: Integer; Factor: Double); {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  for I := 0 to Count - 1 do //~ x86_64: vmulpd ymm* xmm* vzeroupper !mulpd !mulsd !vfmadd*
    Target[I] := Target[I] + Factor * Source[I];
end;

function Sum(const Values: array of Integer): Int64; {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to High(Values) do //~ x86_64: vpmovsxdq vpaddq
    Inc(Result, Values[I]);
end;

function Bits(Word, Count: QWord): Integer; {$ifdef PINION}noinline;{$endif}
begin
  Result := PopCnt(Word shr Count); //~ x86_64: shrx popcnt
end;

var
  Row: array[0..63] of Double;
  Values: array[0..62] of Integer;
  I, Shift: Integer;
begin
  for Shift := -1 to 5 do
  begin
    for I := 0 to High(Row) do
      Row[I] := I;
    Scale(@Row[8 + Shift], @Row[8], 47, 0.5);
    Write(Row[30] + Row[53]:0:3, ' ');
  end;
  WriteLn; //~ prints: 125.500 124.500 162.000 157.998 153.977 149.937 146.004
  for I := 0 to High(Values) do
    Values[I] := (I - 40) * 50000000;
  WriteLn(Sum(Values), ' ', Bits(QWord(-1), 9 + ParamCount)); //~ prints: -28350000000 55
end.
