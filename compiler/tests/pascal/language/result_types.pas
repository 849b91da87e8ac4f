{ The types of some results that are easily taken for plain Booleans and constants. }
{$mode objfpc}
type TBits = set of 0..31;
const Edge = [0, 5, 30];

procedure Show(Value: Boolean); begin Write('Boolean '); end;
procedure Show(Value: Boolean8); begin Write('Boolean8 '); end;
procedure Show(Value: LongBool); begin Write('LongBool '); end;

var Plain: Boolean = True; Small: Boolean8 = True; Long: LongBool = True; Bits: TBits = [1..31]; Far: Byte = 200;
begin
  Show(Plain); Show(Small and Plain); Show(Plain or Long); Show(Long = Long);
  WriteLn(Ord(Long xor not Long)); //~ prints: Boolean Boolean8 LongBool Boolean -1
  WriteLn(not Cardinal(Edge), ' ', Cardinal(Edge) shl 4); //~ prints: 3221225438 528
  WriteLn(not Cardinal(Single(1.0))); //~ prints: 3229614079
  WriteLn(SizeOf(Edge), ' ', Cardinal(Bits * Edge), ' ', 200 in Edge + [Far]); //~ prints: 4 1073741856 TRUE
  WriteLn(29 in TBits(Cardinal(Bits) and not Cardinal(Edge) shr 1)); //~ prints: FALSE
end.
