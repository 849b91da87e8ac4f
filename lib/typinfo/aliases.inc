{ Further names for the members of enumerations, which GetEnumValue also accepts. }

type
  TAlias = record
    Info: PTypeInfo;
    Name: string;
    Value: Integer;
  end;

var
  Aliases: array of TAlias;

function GetEnumeratedAliasValue(Info: PTypeInfo; const Name: string): Integer;
var
  Alias: TAlias;
begin
  for Alias in Aliases do
    if (Alias.Info = Info) and SameText(Alias.Name, Name) then
      Exit(Alias.Value);
  Result := -1;
end;

procedure AddEnumElementAliases(Info: PTypeInfo; const Names: array of string; StartValue: Integer);
var
  Alias: TAlias;
begin
  if Info^.Kind <> tkEnumeration then
    raise EArgumentException.Create('Type information points to non-enumerated type');
  if (Length(Names) = 0) or (StartValue < GetTypeData(Info)^.MinValue)
    or (StartValue + High(Names) > GetTypeData(Info)^.MaxValue) then
    raise EArgumentException.Create('Invalid number of enumerated values');
  Alias.Info := Info;
  Alias.Value := StartValue;
  while Alias.Value - StartValue < Length(Names) do
  begin
    Alias.Name := Names[Alias.Value - StartValue];
    if GetEnumeratedAliasValue(Info, Alias.Name) <> -1 then
      raise EArgumentException.Create('Duplicate alias for enumerated value');
    Insert(Alias, Aliases, Length(Aliases));
    Inc(Alias.Value);
  end;
end;

procedure RemoveEnumElementAliases(Info: PTypeInfo);
var
  I: SizeInt;
begin
  for I := High(Aliases) downto 0 do
    if Aliases[I].Info = Info then
      Delete(Aliases, I, 1);
end;
