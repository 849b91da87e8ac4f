{ Frames too large for any short displacement, frames that are made late, and unwinding through both. }
program Frames;
{$mode objfpc}{$H+}
uses SysUtils;

function Far(A, B, C, D, E, F, G, H, I, J: Int64; Depth: Integer): Int64; {$ifdef PINION}noinline;{$endif}
var
  First, Second: array[0..99999] of Int64;
  K: Integer;
begin
  for K := 0 to High(First) do
  begin
    First[K] := K + I;
    Second[K] := K * J;
  end;
  if Depth = 0 then
    Exit(First[A] div B);
  try
    Result := Far(A, B - 1, C, D, E, F, G, H, Second[99999], First[99998], Depth - 1);
  except
    on EDivByZero do Result := -First[99999];
  end;
  Inc(Result, Second[C] + D + E + F + G + H);
end;

{ The first exit needs no frame, and the second faults before there is one. }
function Late(P: PInt64; N: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  if N = 0 then
    Exit(1);
  if N = 1 then
    Exit(P^);
  Result := Late(P, N - 1) * N + Late(P, N - 2);
end;

{ A copy on the stack moves the stack pointer, and the handler still finds its variables. }
function Copied(Items: array of Int64; P: PInt64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Items[0] := 100;
  try
    Result := Late(P, Length(Items));
  except
    on EAccessViolation do Result := Items[0] + Items[High(Items)];
  end;
end;

var
  Seven: Int64 = 7;
begin
  WriteLn(Far(1, 3, 3, 4, 5, 6, 7, 8, 9, 10, 2)); //~ prints: 10000900105
  WriteLn(Far(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 2)); //~ prints: -799878
  WriteLn(Copied([1, 2, 3], @Seven), ' ', Copied([1, 2, 3], nil)); //~ prints: 52 103
end.
