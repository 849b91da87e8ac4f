{ A map names only the references that will be used again, and between safepoints they stay in registers. }
//~ no-oracle: fpc has no relocatable references
//~ flags: -O2
program Liveness;

{$mode objfpc}{$pointermath on}

uses
  CompactingHeap;

type
  PNumber = relocatable ^Int64;

function Twice(Number: PNumber): Int64; inline;
begin
  Result := 2 * Number^;
end;

function WithoutSafepoints(Number: PNumber): Int64; noinline;
begin
  //~ x86_64: !rsp; aarch64: !sp
  Result := Twice(Number) + Twice(Number + 1);
end;

procedure Run; noinline;
var
  Large: PNumber;
begin
  Large := Allocate(LayoutOf(Int64), 8000);
  Large[1] := 21;
  Collect;
  WriteLn(BytesInUse, ' ', WithoutSafepoints(Large)); //~ prints: 8016 42
  Collect;
  WriteLn(BytesInUse); //~ prints: 0
end;

begin
  Run;
end.
