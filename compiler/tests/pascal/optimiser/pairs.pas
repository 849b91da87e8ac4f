{ Neighbouring doubles are computed as one vector, also when the two records turn out to be one. }
program Pairs;
{$mode objfpc}

type
  TBody = record X, Y, Vx, Vy, Mass: Double; end;
  PBody = ^TBody;

procedure Attract(A, B: PBody; Steps: Integer); {$ifdef PINION}noinline;{$endif}
var
  Dx, Dy, Pull: Double;
begin
  while Steps > 0 do //~ x86_64: subpd mulpd addpd
  begin
    Dx := B^.X - A^.X;
    Dy := B^.Y - A^.Y;
    Pull := B^.Mass / (1 + Dx * Dx + Dy * Dy);
    A^.Vx := A^.Vx + Dx * Pull;
    A^.Vy := A^.Vy + Dy * Pull;
    A^.X := A^.X + A^.Vx * Pull;
    A^.Y := A^.Y + A^.Vy * Pull;
    { The second of these may read what the first stores. }
    B^.X := A^.Y * 0.5;
    B^.Y := A^.X * 0.25;
    Dec(Steps);
  end;
end;

var
  Bodies: array[0..1] of TBody = ((X: 1; Y: 2; Vx: 0; Vy: 0.5; Mass: 3), (X: -4; Y: 8; Vx: 1; Vy: 0; Mass: 2));
begin
  Attract(@Bodies[0], @Bodies[1], 5 + ParamCount);
  WriteLn(Bodies[0].X:0:9, ' ', Bodies[0].Y:0:9, ' ', Bodies[1].X:0:9); //~ prints: -0.669488398 -2.050165257 -1.025082629
  Attract(@Bodies[1], @Bodies[1], 3 + ParamCount);
  WriteLn(Bodies[1].X:0:9, ' ', Bodies[1].Y:0:9); //~ prints: -0.001307595 -0.000326899
end.
