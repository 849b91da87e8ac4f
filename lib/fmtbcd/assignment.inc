{ Assignment between a BCD and a TOther. }

{$ifndef WithBodies}
operator := (const Value: TOther): TBCD;
operator := (const Value: TBCD): TOther;
{$else}
operator := (const Value: TOther): TBCD;
begin
  Result := FromOther;
end;

operator := (const Value: TBCD): TOther;
begin
  Result := ToOther;
end;
{$endif}
