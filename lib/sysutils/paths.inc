{ File names as text. Included once for each TPath: RawByteString and UnicodeString. }

function IsPathDelimiter(const Path: TPath; Index: Integer): Boolean;
begin
  Result := (Index > 0) and (Index <= Length(Path)) and CharInSet(Path[Index],
    AllowDirectorySeparators);
end;

function IsDriveDelimiter(const Path: TPath; Index: Integer): Boolean; overload;
begin
  Result := (Index <= Length(Path)) and CharInSet(Path[Index], AllowDriveSeparators);
end;

function LastSeparator(const Path: TPath): SizeInt; overload;
begin
  Result := Length(Path);
  while (Result > 0) and not IsPathDelimiter(Path, Result) and not IsDriveDelimiter(Path, Result) do
    Dec(Result);
end;

{ Where the extension starts, or the index after the end. }
function ExtensionStart(const Path: TPath): SizeInt; overload;
var
  I: SizeInt;
begin
  for I := Length(Path) downto LastSeparator(Path) + 2 - Ord(FirstDotAtFileNameStartIsExtension) do
    if Path[I] = ExtensionSeparator then
      Exit(I);
  Result := Length(Path) + 1;
end;

function ExtractFilePath(const FileName: TPath): TPath;
begin
  Result := Copy(FileName, 1, LastSeparator(FileName));
end;

function ExtractFileName(const FileName: TPath): TPath;
begin
  Result := Copy(FileName, LastSeparator(FileName) + 1, Length(FileName));
end;

function ExtractFileExt(const FileName: TPath): TPath;
begin
  Result := Copy(FileName, ExtensionStart(FileName), Length(FileName));
end;

function ChangeFileExt(const FileName, Extension: TPath): TPath;
begin
  Result := Copy(FileName, 1, ExtensionStart(FileName) - 1) + Extension;
end;

function ExtractFileDir(const FileName: TPath): TPath;
var
  Len: SizeInt;
begin
  Len := LastSeparator(FileName);
  if (Len > 1) and IsPathDelimiter(FileName, Len) and not IsPathDelimiter(FileName, Len - 1)
    and not IsDriveDelimiter(FileName, Len - 1) then
    Dec(Len);
  Result := Copy(FileName, 1, Len);
end;

function NextSeparator(const Path: TPath; From: SizeInt): SizeInt; overload;
begin
  Result := From;
  while (Result <= Length(Path)) and not IsPathDelimiter(Path, Result) do
    Inc(Result);
end;

function ExtractFileDrive(const FileName: TPath): TPath;
begin
  if IsDriveDelimiter(FileName, 2) then
    Exit(Copy(FileName, 1, 2));
  if not (IsPathDelimiter(FileName, 1) and IsPathDelimiter(FileName, 2)) then
    Exit('');
  Result := Copy(FileName, 1, NextSeparator(FileName, NextSeparator(FileName, 3) + 1) - 1);
end;

function ExtractShortPathName(const FileName: TPath): TPath;
begin
  Result := FileName;
end;

function IncludeTrailingPathDelimiter(const Path: TPath): TPath;
begin
  if IsPathDelimiter(Path, Length(Path)) then
    Exit(Path);
  Result := Path + DirectorySeparator;
end;

function ExcludeTrailingPathDelimiter(const Path: TPath): TPath;
begin
  Result := Copy(Path, 1, Length(Path) - Ord(IsPathDelimiter(Path, Length(Path))));
end;

function IncludeTrailingBackslash(const Path: TPath): TPath;
begin
  Result := IncludeTrailingPathDelimiter(Path);
end;

function ExcludeTrailingBackslash(const Path: TPath): TPath;
begin
  Result := ExcludeTrailingPathDelimiter(Path);
end;

function IncludeLeadingPathDelimiter(const Path: TPath): TPath;
begin
  if IsPathDelimiter(Path, 1) then
    Exit(Path);
  Result := DirectorySeparator + Path;
end;

function ExcludeLeadingPathDelimiter(const Path: TPath): TPath;
begin
  Result := Copy(Path, 1 + Ord(IsPathDelimiter(Path, 1)), Length(Path));
end;

function ConcatPaths(const Paths: array of TPath): TPath;
var
  I: SizeInt;
begin
  if Length(Paths) = 0 then
    Exit('');
  Result := Paths[0];
  for I := 1 to High(Paths) do
    Result := IncludeTrailingPathDelimiter(Result) + ExcludeLeadingPathDelimiter(Paths[I]);
end;

procedure DoDirSeparators(var FileName: TPath);
var
  I: SizeInt;
begin
  for I := 1 to Length(FileName) do
    if IsPathDelimiter(FileName, I) then
      FileName[I] := DirectorySeparator;
end;

function SetDirSeparators(const FileName: TPath): TPath;
begin
  Result := FileName;
  DoDirSeparators(Result);
end;

function GetDirs(var DirName: TPath; var Dirs: array of PPathChar): LongInt;
var
  I: SizeInt;
begin
  Result := -1;
  for I := 1 to Length(DirName) do
    if IsPathDelimiter(DirName, I) and (Result < High(Dirs)) then
    begin
      DirName[I] := #0;
      Inc(Result);
      Dirs[Result] := PPathChar(DirName) + I;
    end;
  if Result >= 0 then
    Inc(Result);
end;

function ExtractRelativePath(const BaseName, DestName: TPath): TPath;
var
  Base, Dest: TPath;
  Common, I: SizeInt;
begin
  if ExtractFileDrive(BaseName) <> ExtractFileDrive(DestName) then
    Exit(DestName);
  Base := SetDirSeparators(ExtractFilePath(BaseName));
  Dest := SetDirSeparators(DestName);
  Delete(Base, 1, Pos(DirectorySeparator, Base));
  Delete(Dest, 1, Pos(DirectorySeparator, Dest));
  Common := 0;
  I := 1;
  while (I <= Length(Base)) and (I <= Length(Dest)) and (Base[I] = Dest[I]) do
  begin
    if Base[I] = DirectorySeparator then
      Common := I;
    Inc(I);
  end;
  Result := '';
  for I := Common + 1 to Length(Base) do
    if Base[I] = DirectorySeparator then
      Result := Result + '../';
  Result := Result + Copy(Dest, Common + 1, Length(Dest));
end;
