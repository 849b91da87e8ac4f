{ Translating resource strings, and taking reals apart. }
//~ flags: -gh
program Resources;

{$mode objfpc}{$H+}

resourcestring
  Greeting = 'hello';

function Translate(Name, Value: string; Hash: LongInt; Arg: Pointer): string;
begin
  Result := '';
  if Value = 'hello' then
    WriteStr(Result, Name, ' ', Hash);
end;

var
  D: TDoubleRec;
  S: TSingleRec;
begin
  SetResourceStrings(@Translate, nil);
  WriteLn(Greeting);
  ResetResourceTables;
  WriteLn(Greeting);
  SetUnitResourceStrings('resources', @Translate, nil);
  D.Value := -6.5;
  S.Value := 0.75;
  WriteLn(D.Sign, ' ', D.Exp, ' ', D.Exponent, ' ', D.Frac, ' ', D.SpecialType, ' ', S.Mantissa, ' ', S.Exponent);
  D.Exp := 2047;
  S.Sign := True;
  WriteLn(D.SpecialType, ' ', S.Value:0:2, ' ', S.Fraction:0:2);
end.
