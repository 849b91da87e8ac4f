{ FmtBCD: its arithmetic, conversions and variants. }
program Decimals;

{$mode objfpc}{$H+}

uses
  SysUtils, Variants, FmtBCD;

function Shown(const B: TBCD): string;
begin
  Result := Format('%s/%d/%d', [BCDToStr(B), BCDPrecision(B), BCDScale(B)]);
end;

const
  Texts: array[0..15] of string = ('0', '-0.0', '1', '-12.50', '0.001', '1000', '007', '.5', '5.', '1e3', '-1.25E-2', ' 3 ', '1,000.5', '', '-', '1x');
  Pairs: array[0..7, 0..1] of string = (('1', '3'), ('-2', '3'), ('100', '0.25'), ('0.05', '-0.05'), ('99.9', '0.1'), ('0', '7'),
    ('1234567890123', '0.25'), ('0.001', '700'));
var
  S: string;
  A, B, C: TBCD;
  I: Integer;
  Money: Currency;
  V: Variant;
begin
  for S in Texts do
    if TryStrToBCD(S, A) then Write(Shown(A), ' ', A.SignSpecialPlaces, ',', A.Fraction[0], ' ') else Write('no ');
  WriteLn(Shown(NullBCD), Shown(ZeroBCD), Shown(OneBCD));
  for I := 0 to High(Pairs) do
  begin
    A := Pairs[I, 0]; B := Pairs[I, 1];
    WriteLn(Shown(A + B), ' ', Shown(A - B), ' ', Shown(A * B), ' ', Shown(A / B), ' ', BCDCompare(A, B), A = B, A < B, Shown(-A));
  end;
  for S in TStringArray.Create('2.5', '-2.5', '3.5', '1.23456', '-10.12745', '1234567.891') do
  begin
    A := S;
    Write(BCDToInteger(A), ' ', BCDToInteger(A, True), ' ', BCDToCurr(A, Money), CurrToStr(Money), ' ', FloatToStr(BCDToDouble(A)), ' ');
    WriteLn(NormalizeBCD(A, C, 10, 2), Shown(C));
  end;
  A := '123456789123456789012.3456';
  WriteLn(BCDToStrF(A, ffFixed, 30, 2), '|', BCDToStrF(A, ffNumber, 30, 5), '|', BCDToStrF(A, ffExponent, 8, 3), '|', FormatBCD('#,##0.00', A));
  CurrToBCD(-12.3456, A); CurrToBCD(12.3456, B, 32, 2);
  WriteLn(Shown(A), ' ', Shown(B), ' ', Shown(DoubleToBCD(0.1)), ' ', Shown(DoubleToBCD(-1.5E20)), ' ', Shown(DoubleToBCD(1 / 1024)), ' ', Shown(IntegerToBCD(-High(Int64))));
  A := 7; BCDAdd(A, Int64(2), C); BCDMultiply(C, '1.5', B); BCDDivide('27', B, C); BCDSubtract(Currency(0.5), C, A); BCDNegate(A); I := A;
  WriteLn(Shown(A), I, IsBCDNegative(A), Shown(A * Int64(2) + '0.25'));
  try A := StrToBCD('x') except on E: Exception do WriteLn(E.ClassName, E.Message) end;
  try A := '1e30'; WriteLn(BCDToCurr(A, Money)) except on E: Exception do WriteLn(E.ClassName, E.Message) end;
  V := VarFmtBCDCreate(StrToBCD('1.5'));
  V := V * 3 + '0.25';
  WriteLn(VarIsFmtBCD(V), VarType(V) = VarFmtBCD, string(V), ' ', Double(V):0:2, V > 4, V = VarFmtBCDCreate('4.75', 10, 2), Shown(VarToBCD(2.5)), Shown(VarToBCD('3')), Shown(VarToBCD(V)));
  WriteLn(string(VarFmtBCDCreate), string(VarFmtBCDCreate(1.23456789)), ' ', string(VarFmtBCDCreate('1.23456', 10, 2)));
  V := Null;
end.
