{ The operation Sign, or Operate, between a BCD and a TOther. }

{$ifndef WithBodies}
operator Sign (const A: TBCD; const B: TOther): TBCD;
operator Sign (const A: TOther; const B: TBCD): TBCD;
procedure Operate(const A: TBCD; const B: TOther; var Dest: TBCD);
procedure Operate(const A: TOther; const B: TBCD; var Dest: TBCD);
{$else}
operator Sign (const A: TBCD; const B: TOther): TBCD;
begin
  Result := A Sign FromOther(B);
end;

operator Sign (const A: TOther; const B: TBCD): TBCD;
begin
  Result := FromOther(A) Sign B;
end;

procedure Operate(const A: TBCD; const B: TOther; var Dest: TBCD);
begin
  Dest := A Sign FromOther(B);
end;

procedure Operate(const A: TOther; const B: TBCD; var Dest: TBCD);
begin
  Dest := FromOther(A) Sign B;
end;
{$endif}
