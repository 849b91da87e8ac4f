{ Numbers to text and back, maths and Random, digit for digit as under fpc. }
{$mode objfpc}{$H+}
type
  TColour = (Red, Green);

procedure Parse(const S: string);
var
  Signed: LongInt;
  Unsigned: QWord;
  Real: Double;
  A, B, C: Integer;
begin
  Val(S, Signed, A);
  Val(S, Unsigned, B);
  Val(S, Real, C);
  WriteLn('[', S, '] ', Signed, ':', A, ' ', Unsigned, ':', B, ' ', Real:0:2, ':', C);
end;

procedure Show(D: Double);
var
  S: Single;
begin
  WriteLn(D, D:10, ' ', D:0:0, ' ', D:12:2, ' ', D:0:20);
  if Abs(D) < 1E30 then
  begin
    S := D;
    WriteLn(S, S:11, ' ', S:0:2);
  end;
end;

const
  Texts: array[0..13] of string = ('', ' 12', '12 ', '-', '$ffffffff', '0x1F', '%101', '-$10', '99999999999999999999',
    '1.5', '.5e+2', '1e', '-inf', '18446744073709551615');
  Reals: array[0..9] of Double = (0, 0.5, 1.005, 2.675, -0.001, 9.9999, 1E22, 1E300, 0.3333333333333333, 123456.789);
var
  I: Integer;
  D: Double;
  C: Currency;
  S: string;
  Colour: TColour;
begin
  for S in Texts do
    Parse(S);
  for D in Reals do
    Show(D);
  C := 12.3456;
  WriteLn(C, ' ', C * 3:0:4, ' ', -C:9:2);
  WriteLn(Low(Int64), High(QWord):22, True:6, Green:7, '|', HexStr(255, 4), ' ', BinStr(5, 4));
  WriteStr(S, 42:4, ' green ', 1.5:0:1);
  ReadStr(S, I, Colour, D);
  WriteLn(I, ' ', Colour, ' ', D:0:3);
  WriteLn(Round(D), Round(D + 1), Trunc(-D), ' ', Int(-D):0:0, ' ', Frac(D):0:1, ' ', Sqrt(D):0:9, ' ', Exp(Ln(D)):0:9);
  WriteLn(SwapEndian(Word($1234)), ' ', RorByte(1), ' ', SarLongint(-8, 1), ' ', BsrDWord(0), ' ', PopCnt(DWord(I)), ' ', Hi(I shl 16));
  for I := 1 to 2 do
  begin
    RandSeed := 42;
    WriteLn(Random(1000), ' ', Random(Int64(1000000000000)), ' ', Random:0:9, ' ', Random(-1000));
  end;
end.
