{ The control for volatile_order.pas: the optimiser changes each pattern when its accesses are plain. }
//~ no-oracle: it shows what pinion's optimiser does
//~ flags: -O2
program PlainOrder;

{$mode objfpc}{$macro on}{$define Access := Aligned}

uses
  FaultLog;

{$I support/accesses.inc}

begin
  LogAccesses;
  //~ prints: unused loads:
  //~ prints: repeated loads: AB
  //~ prints: repeated stores: AB
  //~ prints: spin loop: AB
  //~ prints: after inlining:
end.
