{ The checking heap counts what a program leaves behind. }
//~ flags: -gh
//~ no-oracle: fpc's report is another
//~ stderr: 1 unfreed memory blocks : 10
//~ exit: 203
var
  P: Pointer;
begin
  GetMem(P, 5);
  ReAllocMem(P, 10);
end.
