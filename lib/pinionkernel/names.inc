{ File names: expanding them, and matching them against wildcards. }

function WorkingDirectory: RawByteString;
var
  Buffer: array[0..MaxPathLen] of Char;
begin
  SetString(Result, PChar(@Buffer[0]), Checked(KernelCurrentDirectory(@Buffer[0],
    SizeOf(Buffer))) - 1);
end;

function WithRoot(Name: RawByteString): RawByteString;
var
  I: SizeInt;
  Home: RawByteString;
begin
  for I := 1 to Length(Name) do
    if Name[I] in AllowDirectorySeparators then
      Name[I] := '/';
  Home := EnvironmentValue('HOME');
  if (Home <> '') and ((Name = '~') or (Copy(Name, 1, 2) = '~/')) then
    Name := Home + Copy(Name, 2, Length(Name));
  if Copy(Name, 1, 1) = '/' then
    Result := Name
  else
    Result := WorkingDirectory + '/' + Name;
end;

function ExpandedName(const Name: RawByteString): RawByteString;
var
  Source: RawByteString;
  First, Stop, Len: SizeInt;
  Part: RawByteString;
begin
  Source := WithRoot(Name);
  Result := '';
  First := 1;
  while First <= Length(Source) do
  begin
    Stop := Pos('/', Source, First);
    if Stop = 0 then
      Stop := Length(Source) + 1;
    Part := Copy(Source, First, Stop - First);
    if Part = '..' then
    begin
      Len := Length(Result);
      while (Len > 1) and (Result[Len] <> '/') do
        Dec(Len);
      Delete(Result, Len, Length(Result));
    end
    else if (Part <> '') and (Part <> '.') then
      Result := Result + '/' + Part;
    First := Stop + 1;
  end;
  if (Result = '') or (Source[Length(Source)] = '/') then
    Result := Result + '/';
end;

function IsFile(const Name: RawByteString): Boolean;
var
  Status: TKernelStatus;
begin
  Result := (KernelPathStatus(PChar(Name), True, Status) = 0)
    and (Status.Mode and KindMask <> KindDirectory);
end;

function FoundIn(const Name, Directories: RawByteString): RawByteString;
var
  C: Char;
begin
  Result := '';
  for C in Directories + PathSeparator do
    if C in AllowDirectorySeparators then
      Result := Result + '/'
    else if not (C in [PathSeparator, ';']) then
      Result := Result + C
    else if Result <> '' then
    begin
      if Result[Length(Result)] <> '/' then
        Result := Result + '/';
      if IsFile(Result + Name) then
        Exit(Result + Name);
      Result := '';
    end;
end;

function MatchesWildcards(Name, Mask: PChar): Boolean;
var
  AfterStar: PChar = nil;
  Resume: PChar = nil;
begin
  while Name^ <> #0 do
    if Mask^ = '*' then
    begin
      Inc(Mask);
      AfterStar := Mask;
      Resume := Name;
    end
    else if (Mask^ = '?') or (Mask^ = Name^) then
    begin
      Inc(Mask);
      Inc(Name);
    end
    else if AfterStar = nil then
      Exit(False)
    else
    begin
      Inc(Resume);
      Name := Resume;
      Mask := AfterStar;
    end;
  while Mask^ = '*' do
    Inc(Mask);
  Result := Mask^ = #0;
end;
