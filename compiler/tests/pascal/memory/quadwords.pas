{ The routine behind elements of 16 bytes, upward and with a source that stands still. }
//~ no-oracle: it calls an intrinsic
program Quadwords;

procedure MoveQuadwords(Dest, Source: Pointer; Count, DestStep, SourceStep: SizeInt);
  external name '__move_quadwords';

var
  Words: array[0..11] of Int64 = (1, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0);
  Index: LongInt;

begin
  MoveQuadwords(@Words[4], @Words[0], 2, 16, 16);
  MoveQuadwords(@Words[10], @Words[2], 2, -16, 0);
  for Index := 0 to 11 do
    Write(Words[Index]);
  WriteLn; //~ prints: 123412343434
end.
