{ Searching, comparing and filling at every small offset and length. }
{$mode objfpc}
var
  A, B: array[0..63] of Byte;
  Words: array[0..400] of Word;
  Start, Len, Spot, Expected, Wrong: Integer;
begin
  Wrong := 0;
  for Start := 0 to 9 do
    for Len := 0 to 26 do
      for Spot := 0 to 40 do
      begin
        FillChar(A, SizeOf(A), $81);
        B := A;
        A[Spot] := $80;
        A[Spot + 3] := $80;
        B[Spot + 3] := $80;
        B[Spot + 1] := 1;
        Expected := Spot - Start + 3 * Ord(Spot < Start);
        if (Expected < 0) or (Expected >= Len) then
          Expected := -1;
        Inc(Wrong, Ord(IndexByte(A[Start], Len, $80) <> Expected));
        Inc(Wrong, Ord((CompareByte(A[Start], B[Start], Len) < 0) <> ((Spot >= Start) and (Spot < Start + Len))));
      end;
  for Len := 0 to 399 do
  begin
    FillChar(Words, SizeOf(Words), 0);
    FillWord(Words, Len, $1234);
    Inc(Wrong, Ord((IndexWord(Words, -1, 0) <> Len) or ((Len > 0) and (Words[Len - 1] <> $1234))));
  end;
  WriteLn(Wrong, ' ', IndexByte(A, -1, $80)); //~ prints: 0 40
end.
