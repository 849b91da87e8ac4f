{ Page faults show the number and order of volatile accesses. plain_order.pas is the control. }
//~ no-oracle: fpc 3.2.2 has no volatile access
program VolatileOrder;

{$mode objfpc}{$macro on}{$define Access := Volatile}
{$ifndef PINION_VOLATILE}{$error volatile access is not announced}{$endif}

uses
  FaultLog;

{$I support/accesses.inc}

type
  TMode = (Idle, Busy);

generic procedure RoundTrip<T>(const Title: string; Value: T);
type
  PT = ^T;
begin
  StartLog;
  VolatileStore(PT(A + 8), Value);
  VolatileStore(PT(B + 16), VolatileLoad(PT(A + 8)));
  VolatileLoad(PT(A));
  if VolatileLoad(PT(B + 16)) = Value then
    PrintLog(Title);
end;

procedure Sweep(A, B: PByte; Count: LongInt); noinline;
var
  Index: LongInt;
begin
  for Index := 0 to Count - 1 do
    VolatileStore(A + Index, VolatileLoad(B + Index));
end;

begin
  LogAccesses;
  //~ prints: unused loads: ABA
  //~ prints: repeated loads: ABAB
  //~ prints: repeated stores: ABABAB
  //~ prints: spin loop: ABABAB
  //~ prints: after inlining: BAB
  specialize RoundTrip<TMode>('enumeration', Busy); //~ prints: enumeration: ABAB
  specialize RoundTrip<WideChar>('character', 'x'); //~ prints: character: ABAB
  specialize RoundTrip<Single>('real', 0.5); //~ prints: real: ABAB
  specialize RoundTrip<Pointer>('pointer', A); //~ prints: pointer: ABAB
  StartLog;
  Inc(Volatile(A[1]), Volatile(B[2]));
  Volatile(B[3]) := 0 * Volatile(A[1]);
  PrintLog('update'); //~ prints: update: ABAB
  StartLog;
  Sweep(A, B, 18 + ParamCount);
  PrintLog('sweep');
  //~ prints: sweep: BABABABABABABABABABABABABABABABABABA
end.
