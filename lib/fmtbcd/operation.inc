{ The operation Sign, or Operate, which Exact carries out. }

{$ifndef WithBodies}
operator Sign (const A, B: TBCD): TBCD;
procedure Operate(const A, B: TBCD; var Dest: TBCD);
procedure Operate(const A, B: FmtBCDStringType; var Dest: TBCD);
{$else}
operator Sign (const A, B: TBCD): TBCD;
begin
  Result := Pack(Exact(Unpacked(A), Unpacked(B)));
end;

procedure Operate(const A, B: TBCD; var Dest: TBCD);
begin
  Dest := A Sign B;
end;

procedure Operate(const A, B: FmtBCDStringType; var Dest: TBCD);
begin
  Dest := StrToBCD(A) Sign StrToBCD(B);
end;
{$endif}

{$define TOther := Int64}{$define FromOther := IntegerToBCD}{$I mixed.inc}
{$define TOther := Extended}{$define FromOther := DoubleToBCD}{$I mixed.inc}
{$define TOther := Currency}{$define FromOther := CurrToBCD}{$I mixed.inc}
{$define TOther := ShortString}{$define FromOther := StrToBCD}{$I mixed.inc}
