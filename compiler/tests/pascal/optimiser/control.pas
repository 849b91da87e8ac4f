{ Recursion becomes loops, and branches go where a selection or a copy of the body can decide them. }
program Control;
{$mode objfpc}

function Gcd(A, B: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  if B = 0 then Result := A else Result := Gcd(B, A mod B); //~ ir: !call
end;

function Paths(N: Integer): Int64;
begin
  if N < 2 then Result := 1 else Result := Paths(N - 1) + Paths(N - 2);
end;

function Trees(N: Integer): Cardinal;
begin
  if N <= 0 then Exit(3);
  if Odd(N) then Exit(Cardinal(Trees(N - 2) * Trees(N - 1)));
  Result := Cardinal(Trees(N - 1) + Cardinal(N));
end;

procedure Merge(Left, Right, Target: PInteger; Count: Integer); {$ifdef PINION}noinline;{$endif}
var
  I, J, K: Integer;
begin
  I := 0;
  J := 0;
  for K := 0 to Count - 1 do //~ ir: select
    if Left[I] <= Right[J] then
    begin
      Target[K] := Left[I];
      Inc(I);
    end
    else
    begin
      Target[K] := Right[J];
      Inc(J);
    end;
end;

function IsDigit(C: Char): Boolean; {$ifdef PINION}noinline;{$endif}
begin
  Result := (C >= '0') and (C <= '9'); //~ ir: !branch !select
end;

function Neighbours(Cell: PInteger): Integer; {$ifdef PINION}noinline;{$endif}
var
  X, Y: Integer;
begin
  Result := 0;
  for Y := -1 to 1 do //~ ir: !branch
    for X := -1 to 1 do
      if (X <> 0) or (Y <> 0) then
        Inc(Result, Cell[4 * Y + X]);
end;

function Smallest(Values: PInteger; Count: Integer): Integer; {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  Result := 0;
  for I := 1 to Count - 1 do //~ ir: !select
    if Values[I] < Values[Result] then
      Result := I;
end;

function DigitSum(Number, Base: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := Number mod Base + Number div Base; //~ ir: sdiv !srem
end;

function Ways(Steps, Modulus: Int64): Int64;
begin
  if Steps < 3 then
    Exit(Steps);
  Result := (Ways(Steps - 1, Modulus) + Ways(Steps - 2, Modulus) * Ways(Steps - 3, Modulus)) mod Modulus; //~ ir: smulh
end;

const
  Odds: array[0..4] of Integer = (1, 3, 5, 7, MaxInt);
  Squares: array[0..4] of Integer = (0, 1, 4, 9, MaxInt);
var
  Merged: array[0..11] of Integer;
  C: Char;
begin
  WriteLn(Gcd(1071 + ParamCount, 462), ' ', Paths(20 + ParamCount), ' ', Trees(11 + ParamCount)); //~ prints: 21 10946 3646761643
  Merge(@Odds[0], @Squares[0], @Merged[3], 8);
  WriteLn(Merged[6], ' ', Merged[10], ' ', Neighbours(@Merged[5])); //~ prints: 3 9 25
  WriteLn(Smallest(@Merged[4], 8), ' ', DigitSum(-47, 10 + ParamCount)); //~ prints: 7 -11
  WriteLn(Ways(12 + ParamCount, 1009)); //~ prints: 944
  for C in '/09:'#200 do
    Write(Ord(IsDigit(C)));
  WriteLn; //~ prints: 01100
end.
