{ The checking heap stops a program that wrote past a block. }
//~ flags: -gh
//~ no-oracle: fpc's report is another
//~ stderr: was written past its end
//~ exit: 204
var
  P: PByte;
begin
  GetMem(P, 5);
  P[5] := 1;
  FreeMem(P);
end.
