//~ targets: x86_64 s390x
//~ no-oracle: fpc has no such intrinsics
program BlockInstructions;
{$mode objfpc}

function BlockMove(Destination, Source: Pointer; Count: LongInt): Pointer; external name '__blockmove';
function BlockFill(Destination: Pointer; Count: LongInt; Value: Byte): Pointer; external name '__blockfill';

var
  Letters: array[0..7] of Char = 'abcdefgh';
begin
  WriteLn(BlockMove(@Letters[1], @Letters[0], ParamCount + 3) = @Letters[1]); //~ prints: TRUE
  WriteLn(BlockFill(@Letters[6], ParamCount + 2, Ord('!')) = @Letters[6]); //~ prints: TRUE
  BlockMove(@Letters[0], @Letters[4], ParamCount - 1);
  BlockFill(@Letters[0], ParamCount - 1, 0);
  WriteLn(Letters); //~ prints: aaaaef!!
end.
