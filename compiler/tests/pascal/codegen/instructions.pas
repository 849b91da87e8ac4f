{ What must be instructions and not calls. }
{$mode objfpc}
type
  TBlock = array[0..15] of Byte;

function Horner(X: Double): Double; {$ifdef PINION}noinline;{$endif}
begin
  Result := ((Abs(X) * 3 + 2) * X - 1) * X + 5; //~ x86_64: mulsd !call !movq !movd !push !rsp
end;

function Hypotenuse(X, Y: Double): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := Round(Sqrt(Sqr(X) + Sqr(Y))) + Trunc(-X); //~ x86_64: sqrtsd cvtsd2si cvttsd2si !call
end;

procedure Copy16(const Source: TBlock; var Target: TBlock); {$ifdef PINION}noinline;{$endif}
begin
  Move(Source, Target, 16); //~ x86_64: !call !jmp
end;

function IsWordCharacter(C: Char): Boolean; {$ifdef PINION}noinline;{$endif}
begin
  Result := C in ['0'..'9', 'a'..'z']; //~ x86_64: !call !push
end;

var
  A, B: TBlock;
begin
  FillChar(A, SizeOf(A), 7 + ParamCount);
  Copy16(A, B);
  WriteLn(Horner(ParamCount - 2):0:0, ' ', Hypotenuse(3 + ParamCount, 4), ' ', B[15], ' ', IsWordCharacter(Chr(B[0])));
  //~ prints: 39 2 7 FALSE
end.
