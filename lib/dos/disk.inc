{ File names, attributes and searches. }

const
  PathNotFound = 3;
  AccessDenied = 5;
  InvalidHandle = 6;
  NoMoreFiles = 18;

function AddDisk(const Path: string): Byte;
begin
  Result := AddDrive(Path);
end;

function DiskFree(Drive: Byte): Int64;
begin
  Result := DriveSpace(Drive).Available;
end;

function DiskSize(Drive: Byte): Int64;
begin
  Result := DriveSpace(Drive).Total;
end;

function FExpand(const Path: PathStr): PathStr;
begin
  Result := ExpandedName(Path);
end;

function GetLongName(var Path: string): Boolean;
begin
  Result := True;
end;

function GetShortName(var Path: string): Boolean;
begin
  Result := True;
end;

function DirectoryPart(const Path: PathStr): DirStr;
begin
  Result := Path;
  while (Result <> '') and not (Result[Length(Result)] in AllowDirectorySeparators) do
    SetLength(Result, Length(Result) - 1);
end;

procedure FSplit(Path: PathStr; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
var
  Dot: Integer;
begin
  for Dot := 1 to Length(Path) do
    if Path[Dot] in AllowDirectorySeparators then
      Path[Dot] := DirectorySeparator;
  Dir := DirectoryPart(Path);
  Delete(Path, 1, Length(Dir));
  Dot := Length(Path);
  while (Dot > 0) and (Path[Dot] <> '.') do
    Dec(Dot);
  if (Dot = 0) or (Path = '.') or (Path = '..') then
    Dot := Length(Path) + 1;
  Name := Copy(Path, 1, Dot - 1);
  Ext := Copy(Path, Dot, FileNameLen);
end;

function FSearch(Path: PathStr; DirList: string): PathStr;
begin
  if (Pos('?', Path) > 0) or (Pos('*', Path) > 0) then
    Result := ''
  else if IsFile(Path) then
    Result := Path
  else
    Result := FoundIn(Path, DirList);
end;

function DosStamp(const Status: TKernelStatus): LongInt;
var
  Time: DateTime;
begin
  UnixDateToDT(Status.Modified.Seconds, Time);
  PackTime(Time, Result);
end;

function AttributesOf(const Path: PathStr; const Status: TKernelStatus): Word;
var
  Name: NameStr;
begin
  Name := Copy(Path, Length(DirectoryPart(Path)) + 1, FileNameLen);
  Result := Directory * Ord(Status.Mode and KindMask = KindDirectory);
  if (Length(Name) > 1) and (Name[1] = '.') and (Name <> '..') then
    Inc(Result, Hidden);
  if KernelAccess(PChar(AnsiString(Path)), 2) < 0 then
    Inc(Result, ReadOnly);
end;

function NameOf(var F): AnsiString;
begin
  Result := PWideChar(@FileRec(F).Name[0]);
end;

procedure GetFAttr(var F; var Attr: Word);
var
  Status: TKernelStatus;
begin
  Attr := 0;
  DosError := PathNotFound * Ord(KernelPathStatus(PChar(NameOf(F)), True, Status) < 0);
  if DosError = 0 then
    Attr := AttributesOf(NameOf(F), Status);
end;

procedure SetFAttr(var F; Attr: Word);
begin
  DosError := AccessDenied * Ord(Attr and VolumeId <> 0);
end;

procedure GetFTime(var F; var Time: LongInt);
var
  Status: TKernelStatus;
begin
  Time := 0;
  DosError := InvalidHandle * Ord(KernelFileStatus(FileRec(F).Handle, Status) < 0);
  if DosError = 0 then
    Time := DosStamp(Status);
end;

procedure SetFTime(var F; Time: LongInt);
var
  Fields: DateTime;
begin
  UnpackTime(Time, Fields);
  DosError := PathNotFound * Ord(SetFileTimes(0, PChar(NameOf(F)), GetMsCount div 1000,
    DTToUnixDate(Fields)) < 0);
end;

function Describe(const Path: PathStr; var Found: SearchRec): Boolean;
var
  Status: TKernelStatus;
begin
  Result := (KernelPathStatus(PChar(AnsiString(Path)), True, Status) = 0)
    and (AttributesOf(Path, Status) and not (Found.SearchAttr or ReadOnly) = 0);
  if not Result then
    Exit;
  Found.Name := Copy(Path, Length(DirectoryPart(Path)) + 1, FileNameLen);
  Found.Attr := AttributesOf(Path, Status);
  if Found.Attr and Directory = 0 then
    Inc(Found.Attr, Archive);
  Found.Size := Status.Size;
  Found.Mode := Status.Mode;
  Found.Time := DosStamp(Status);
end;

procedure FindClose(var Found: SearchRec);
begin
  if Found.DirPtr <> nil then
    KernelClose(PDirectoryReader(Found.DirPtr)^.Handle);
  FreeMem(Found.DirPtr);
  Found.DirPtr := nil;
end;

procedure FindNext(var Found: SearchRec);
var
  Entry: PKernelEntry;
  Dir, Mask: AnsiString;
begin
  Dir := DirectoryPart(Found.SearchSpec);
  Mask := Copy(Found.SearchSpec, Length(Dir) + 1, FileNameLen);
  DosError := 0;
  while Found.DirPtr <> nil do
  begin
    Entry := NextEntry(PDirectoryReader(Found.DirPtr)^);
    if Entry = nil then
      FindClose(Found)
    else if MatchesWildcards(Entry^.Name, PChar(Mask)) and Describe(Dir
      + PChar(@Entry^.Name[0]), Found) then
      Exit;
  end;
  DosError := NoMoreFiles;
end;

procedure FindFirst(const Path: PathStr; Attr: Word; var Found: SearchRec);
begin
  Found := Default(SearchRec);
  Found.SearchSpec := Path;
  Found.NamePos := Length(DirectoryPart(Path));
  Found.SearchAttr := Attr;
  if Path = '' then
    DosError := PathNotFound
  else if (Pos('?', Path) = 0) and (Pos('*', Path) = 0) then
    DosError := NoMoreFiles * Ord(not Describe(Path, Found))
  else
  begin
    Found.DirPtr := AllocMem(SizeOf(TDirectoryReader));
    PDirectoryReader(Found.DirPtr)^.Handle := KernelOpen(PChar(AnsiString(DirectoryPart(Path)
      + '.')), OpenReadOnly or OpenCloseOnExec, 0);
    FindNext(Found);
  end;
end;
