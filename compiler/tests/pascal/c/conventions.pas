{ Every way in which a value travels to and from C, against what gcc makes of conventions.c. }
program Conventions;
{$mode objfpc}{$H+}{$macro on}{$packrecords c}
{$linklib conventions}
//~ no-oracle: gcc is the oracle

{$define Checker := TOneByte}{$define Kind := 'one_byte'}{$define First := A}{$define Last := A}
{$define Fields := record A: Byte}
{$I record_check.inc}
{$define Checker := TThreeBytes}{$define Kind := 'three_bytes'}{$define First := A}{$define Last := C}
{$define Fields := record A, B, C: Byte}
{$I record_check.inc}
{$define Checker := TOneFloat}{$define Kind := 'one_float'}{$define First := A}{$define Last := A}
{$define Fields := record A: Single}
{$I record_check.inc}
{$define Checker := TFloatArray}{$define Kind := 'float_array'}{$define First := A[0]}{$define Last := A[0]}
{$define Fields := record A: array[0..0] of Single}
{$I record_check.inc}
{$define Checker := TTwoFloats}{$define Kind := 'two_floats'}{$define First := A}{$define Last := C}
{$define Fields := record A, C: Single}
{$I record_check.inc}
{$define Checker := TThreeFloats}{$define Kind := 'three_floats'}{$define First := A}{$define Last := C}
{$define Fields := record A, B, C: Single}
{$I record_check.inc}
{$define Checker := TIntAndFloat}{$define Kind := 'int_and_float'}{$define First := A}{$define Last := C}
{$define Fields := record A: LongInt; C: Single}
{$I record_check.inc}
{$define Checker := TDoubleAndLong}{$define Kind := 'double_and_long'}{$define First := A}{$define Last := C}
{$define Fields := record A: Double; C: Int64}
{$I record_check.inc}
{$define Checker := TThreeInts}{$define Kind := 'three_ints'}{$define First := A}{$define Last := C}
{$define Fields := record A, B, C: LongInt}
{$I record_check.inc}
{$define Checker := TFourDoubles}{$define Kind := 'four_doubles'}{$define First := A}{$define Last := C}
{$define Fields := record A: Double; B: array[0..1] of Double; C: Double}
{$I record_check.inc}
{$define Checker := TLarge}{$define Kind := 'large'}{$define First := A}{$define Last := C}
{$define Fields := record A: Int64; B: Double; C: SmallInt}
{$I record_check.inc}
{$define Checker := TUnaligned}{$define Kind := 'unaligned'}{$define First := A}{$define Last := C}
{$define Fields := packed record A: Byte; C: LongInt}
{$I record_check.inc}
{$define Checker := TOverlaid}{$define Kind := 'overlaid'}{$define First := A}{$define Last := A}
{$define Fields := record case Boolean of False: (A: Double); True: (B: Int64)}
{$I record_check.inc}

function widen(A: ShortInt; B: Byte; C: SmallInt; D: Word; E: LongInt; F: LongWord; G: LongInt;
  H: ShortInt; I: LongWord; J: SmallInt): Int64; cdecl; external;
function widen_result(Callback: Pointer): Int64; cdecl; external;
function sum(Kinds: PChar): Double; cdecl; varargs; external;
function misalignment: LongInt; cdecl; external;
function around(Callback: Pointer; X: Double): Double; cdecl; external;
function count: LongInt; external 'conventions';
procedure Absent; cdecl; weakexternal;

var
  counter: LongInt; cvar; external;
  Weights: array[0..13] of Double;

function Tripled(Value: ShortInt): LongInt; cdecl;
begin
  Result := 3 * Value;
end;

{ Has use for many float registers. }
function Crowded(X: Double): Double; cdecl;
var
  A, B, C, D, E, F, G, H, I, J, K, L: Double;
  Turn: LongInt;
begin
  A := X; B := X; C := X; D := X; E := X; F := X; G := X; H := X; I := X; J := X; K := X; L := X;
  for Turn := 0 to ParamCount + 1 do
  begin
    A += Weights[Turn]; B += A; C += B; D += C; E += D; F += E;
    G += F; H += G; I += H; J += I; K += J; L += K;
  end;
  Result := X + Ord(A + B + C + D + E + F + G + H + I + J + K + L > 0);
end;

{ Each level, and each length of the copy, moves the stack by another amount. }
function Misaligned(Bytes: array of Byte; Depth: LongInt): LongInt; noinline;
begin
  Bytes[0] := 1;
  Result := misalignment;
  if Depth > 0 then
    Result += Misaligned(Bytes[0..High(Bytes) - 1], Depth - 1);
end;

var
  Wide: Int64;
  Pair: TDoubleAndLong.TRecord;
  Bytes: array[0..40] of Byte;
begin
  TOneByte.Run; //~ prints: one_byte 95 95 95 95 95 95
  TThreeBytes.Run; //~ prints: three_bytes 37 58 37 58 37 58
  TOneFloat.Run; //~ prints: one_float 95 95 95 95 95 95
  TFloatArray.Run; //~ prints: float_array 95 95 95 95 95 95
  TTwoFloats.Run; //~ prints: two_floats 37 58 37 58 37 58
  TThreeFloats.Run; //~ prints: three_floats 37 58 37 58 37 58
  TIntAndFloat.Run; //~ prints: int_and_float 37 58 37 58 37 58
  TDoubleAndLong.Run; //~ prints: double_and_long 37 58 37 58 37 58
  TThreeInts.Run; //~ prints: three_ints 37 58 37 58 37 58
  TFourDoubles.Run; //~ prints: four_doubles 37 58 37 58 37 58
  TLarge.Run; //~ prints: large 37 58 37 58 37 58
  TUnaligned.Run; //~ prints: unaligned 37 58 37 58 37 58
  TOverlaid.Run; //~ prints: overlaid 95 95 95 95 95 95

  Wide := $1234567FFFFFFF0 + ParamCount;
  WriteLn(widen(ShortInt(Wide), Byte(Wide), SmallInt(Wide), Word(Wide), LongInt(Wide), LongWord(Wide),
    LongInt(Wide), ShortInt(Wide), LongWord(Wide), SmallInt(Wide))); //~ prints: 8590000224
  WriteLn(widen_result(@Tripled)); //~ prints: -9
  Pair.C := 7;
  WriteLn(sum(''):0:0, ' ', sum('idr', ShortInt(-1), Single(2), Pair):0:0); //~ prints: 0 7
  WriteLn(sum('ddddddddddiiiiiiii', 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 1.0,
    0, 1, 0, 1, 0, 1, 1, 1):0:0); //~ prints: 174935
  WriteLn(misalignment + Misaligned(Bytes, 20)); //~ prints: 0
  WriteLn(around(@Crowded, 1):0:0); //~ prints: 33
  Inc(counter);
  WriteLn(count, ' ', counter, ' ', Assigned(@Absent)); //~ prints: 42 42 FALSE
end.
