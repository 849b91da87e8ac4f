{ A Currency is rounded to four places when it is stored, not after each operator. }
{$mode objfpc}
var
  Price, Rate, Large, Stored: Currency;
  Count: Integer;
  Factor: Double;

function Noted(Value: Currency): Currency;
begin
  Write(Value:0:0, ' ');
  Result := Value;
end;

procedure Show(Value: Currency);
begin
  WriteLn(Value:0:4);
end;

begin
  Price := 1; Rate := 0.0007; Count := 3; Factor := 0.125;
  Show(Price / Count * 30000); //~ prints: 10000.0000
  Show(Price / 3 + Price / 3 + Price / 3); //~ prints: 1.0000
  Show(Rate * Rate * 1000000); //~ prints: 0.4900
  Show(Rate * Factor * 8000); //~ prints: 0.7000
  Show(-(Price / Count) * 300); //~ prints: -100.0000
  Show(100 / (Price / Count)); //~ prints: 300.0000
  Show(Price / (Rate / 9)); //~ prints: 12857.1429
  Show((Factor - Price / Count) * 24); //~ prints: -5.0000
  Stored := Price / Count;
  Show(Stored * 30000); //~ prints: 9999.0000
  Factor := Price / Count;
  WriteLn(Factor:0:8); //~ prints: 0.33333333
  Price := 0.29;
  WriteLn(Trunc(Price * 100), ' ', Trunc((Price - 0.07) * 100)); //~ prints: 29 22
  Large := 700000000000.25;
  WriteLn(Round(Large * 4000)); //~ prints: 2800000000001000
  Large := 123456789012345.6789;
  Show(Large * Count + Rate); //~ prints: 370370367037037.0374
  Show(Large * Count / 100); //~ prints: 3703703670370.3704
  Show(Noted(6) * Noted(2) / Noted(8)); //~ prints: 6 2 8 1.5000
end.
