{ Each loop optimisation fires, and keeps the answer where arrays overlap or a trip faults. }
program Loops;
{$mode objfpc}
uses SysUtils;

type
  TCounter = record Total, Step: Int64; end;

procedure Scale(Target, Source: PDouble; Count: Integer; Factor: Double); {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  for I := 0 to Count - 1 do //~ x86_64: mulpd addpd
    Target[I] := Target[I] + Factor * Source[I];
end;

function SumOfLarger(Values: PInteger; Count, Least: Integer): Integer; {$ifdef PINION}noinline;{$endif}
var
  I, Value: Integer;
begin
  Result := 0;
  for I := 0 to Count - 1 do //~ x86_64: paddd pcmpgtd
  begin
    Value := Values[I];
    if Value < Least then
      Value := Least;
    Inc(Result, Value);
  end;
end;

procedure Clear(Values: PInteger; Count: Integer); {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  for I := 0 to Count - 1 do //~ ir: call
    Values[I] := 0;
end;

function Parity(Bits: Cardinal): Cardinal; {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to 3 do //~ ir: !branch
    Result := Result xor (Bits shr (8 * I));
end;

function BigEndian(Bytes: PByte): Cardinal; {$ifdef PINION}noinline;{$endif}
begin
  Result := Cardinal(Bytes[0]) shl 24 or Cardinal(Bytes[1]) shl 16 or Cardinal(Bytes[2]) shl 8 or Bytes[3]; //~ ir: !or
end;

function Digit(Number: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := Number div 1000 mod 10; //~ ir: smulh !sdiv !srem
end;

function Larger(A, B: Integer): Integer; {$ifdef PINION}noinline;{$endif}
begin
  if A > B then Result := A else Result := B; //~ ir: select !branch
end;

procedure Count(var Counter: TCounter; Divisor: Integer); {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  for I := 5 downto 0 do
  begin
    Inc(Counter.Total, Counter.Step);
    Counter.Step := Counter.Step div (I + Divisor);
  end;
end;

{$push}{$R+}
procedure Toggle(var Values: array of Integer; First, Last: Integer); {$ifdef PINION}noinline;{$endif}
var
  I: Integer;
begin
  for I := First to Last do //~ x86_64: pxor
    Values[I] := Values[I] xor 1;
end;
{$pop}

var
  Row: array of Double;
  Values: array[0..99] of Integer;
  Counter: TCounter = (Total: 0; Step: 1000);
  I, Shift: Integer;
begin
  SetLength(Row, 64);
  for Shift := -2 to 2 do
  begin
    for I := 0 to High(Row) do
      Row[I] := I;
    Scale(@Row[8 + Shift], @Row[8], 41, 0.5);
    Write(Row[30]:0:3, ' ');
  end;
  WriteLn; //~ prints: 46.000 45.500 45.000 58.000 55.998
  for I := 0 to High(Values) do
    Values[I] := I * 37 mod 101 - 50;
  WriteLn(SumOfLarger(@Values[0], 99, -7), ' ', Parity(Values[3]), ' ', Larger(Values[1], Values[2])); //~ prints: 939 4278255399 24
  Clear(@Values[1], 97);
  WriteLn(Values[0], ' ', Values[97], ' ', Values[98]); //~ prints: -50 0 41
  WriteLn(BigEndian(PByte(PChar('abcd'))), ' ', Digit(-1234567 - ParamCount)); //~ prints: 1633837924 -4
  Toggle(Values, 1, 90);
  try
    Toggle(Values, 50, 100);
  except
    on ERangeError do
      WriteLn(Values[49], ' ', Values[90], ' ', Values[97]); //~ prints: 1 0 1
  end;
  try
    Count(Counter, ParamCount - 2);
  except
    on EDivByZero do
      WriteLn(Counter.Total, ' ', Counter.Step); //~ prints: 1665 166
  end;
end.
