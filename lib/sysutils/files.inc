{ Files and directories. }

function Succeeds(Answer: SizeInt): Boolean; inline;
begin
  Result := Checked(Answer) >= 0;
end;

function StatusOf(const Name: RawByteString; FollowLink: Boolean;
  out Status: TKernelStatus): Boolean;
begin
  Result := Succeeds(KernelPathStatus(PChar(Name), FollowLink, Status));
end;

function IsDirectory(const Status: TKernelStatus): Boolean; inline;
begin
  Result := Status.Mode and KindMask = KindDirectory;
end;

{ Takes the advisory lock that Mode asks for, and closes the file if another holder is in the way. }
function Shared(Handle: THandle; Mode: Integer): THandle;
const
  SharedLock = 1;
  ExclusiveLock = 2;
  NoWaiting = 4;
var
  Lock: Integer = SharedLock;
begin
  Result := Handle;
  if Mode and $F0 in [fmShareCompat, fmShareExclusive] then
    Lock := ExclusiveLock;
  if (Handle >= 0) and (Mode and $F0 <> fmShareDenyRead) and (SystemCall(CallLockFile, Handle, Lock
    or NoWaiting) = -ErrorTryAgain) then
  begin
    KernelClose(Handle);
    Result := Checked(-ErrorTryAgain);
  end;
end;

function FileOpen(const FileName: RawByteString; Mode: Integer): THandle;
var
  Status: TKernelStatus;
begin
  Result := Checked(KernelOpen(PChar(FileName), Mode and 3, 0));
  if (Result >= 0) and (KernelFileStatus(Result, Status) = 0) and IsDirectory(Status) then
  begin
    KernelClose(Result);
    Exit(feInvalidHandle);
  end;
  Result := Shared(Result, Mode);
end;

function FileCreate(const FileName: RawByteString): THandle;
begin
  Result := FileCreate(FileName, &666);
end;

function FileCreate(const FileName: RawByteString; Rights: Integer): THandle;
begin
  Result := Checked(KernelOpen(PChar(FileName), OpenReadWrite or OpenCreate
    or OpenTruncate, Rights));
end;

function FileCreate(const FileName: RawByteString; ShareMode, Rights: Integer): THandle;
begin
  Result := Shared(Checked(KernelOpen(PChar(FileName), OpenReadWrite
    or OpenCreate, Rights)), ShareMode);
  if Result >= 0 then
    KernelTruncate(Result, 0);
end;

function FileRead(Handle: THandle; out Buffer; Count: LongInt): LongInt;
begin
  Result := Checked(KernelRead(Handle, @Buffer, Count));
end;

function FileWrite(Handle: THandle; const Buffer; Count: LongInt): LongInt;
begin
  Result := Checked(KernelWrite(Handle, @Buffer, Count));
end;

function FileSeek(Handle: THandle; Offset, Origin: LongInt): LongInt;
begin
  Result := Checked(KernelSeek(Handle, Offset, Origin));
end;

function FileSeek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64;
begin
  Result := Checked(KernelSeek(Handle, Offset, Origin));
end;

function FileTruncate(Handle: THandle; Size: Int64): Boolean;
begin
  Result := Succeeds(KernelTruncate(Handle, Size));
end;

function FileFlush(Handle: THandle): Boolean;
begin
  Result := Succeeds(KernelSync(Handle));
end;

procedure FileClose(Handle: THandle);
begin
  Checked(KernelClose(Handle));
end;

function GetFileHandle(var F: file): THandle;
begin
  Result := FileRec(F).Handle;
end;

function GetFileHandle(var F: Text): THandle;
begin
  Result := TextRec(F).Handle;
end;

function FileExists(const FileName: RawByteString; FollowLink: Boolean): Boolean;
var
  Status, Target: TKernelStatus;
begin
  Result := StatusOf(FileName, FollowLink, Status) and not (StatusOf(FileName, True, Target)
    and IsDirectory(Target));
end;

function DirectoryExists(const Directory: RawByteString; FollowLink: Boolean): Boolean;
var
  Status: TKernelStatus;
begin
  if StatusOf(Directory, True, Status) then
    Result := IsDirectory(Status)
  else
    Result := not FollowLink and StatusOf(Directory, False, Status);
end;

function FileAge(const FileName: RawByteString): LongInt;
var
  Status: TKernelStatus;
begin
  if not StatusOf(FileName, True, Status) or IsDirectory(Status) then
    Exit(-1);
  Result := Status.Modified.Seconds;
end;

function FileAge(const FileName: RawByteString; out FileDateTime: TDateTime;
  FollowLink: Boolean): Boolean;
var
  Status: TKernelStatus;
begin
  Result := StatusOf(FileName, FollowLink, Status) and not IsDirectory(Status);
  if Result then
    FileDateTime := FileDateToDateTime(Status.Modified.Seconds);
end;

function FileGetDate(Handle: THandle): LongInt;
var
  Status: TKernelStatus;
begin
  if not Succeeds(KernelFileStatus(Handle, Status)) then
    Exit(-1);
  Result := Status.Modified.Seconds;
end;

function FileSetDate(Handle: THandle; Age: LongInt): LongInt;
begin
  Result := -SetFileTimes(Handle, nil, Age, Age);
end;

function FileSetDate(const FileName: RawByteString; Age: LongInt): LongInt;
begin
  Result := -SetFileTimes(0, PChar(FileName), Age, Age);
end;

{ Status is that of the name itself, not of what it links to. }
function AttributesOf(const FileName: RawByteString; const Status: TKernelStatus): LongInt;
var
  Name: RawByteString;
begin
  Name := ExtractFileName(FileName);
  Result := faArchive;
  if (Length(Name) > 1) and (Name[1] = '.') and (Name[2] <> '.') then
    Inc(Result, faHidden);
  if Status.Mode and &200 = 0 then
    Inc(Result, faReadOnly);
  case Status.Mode and KindMask of
    KindRegular: ;
    KindDirectory: Inc(Result, faDirectory);
    KindLink: Inc(Result, faSymLink + faDirectory * Ord(DirectoryExists(FileName)));
  else
    Inc(Result, faSysFile);
  end;
end;

function FileGetAttr(const FileName: RawByteString): LongInt;
var
  Status: TKernelStatus;
begin
  if not StatusOf(FileName, False, Status) then
    Exit(-1);
  Result := AttributesOf(FileName, Status);
end;

function FileSetAttr(const FileName: RawByteString; Attr: LongInt): LongInt;
begin
  Result := -1;
end;

function FileIsReadOnly(const FileName: RawByteString): Boolean;
begin
  Result := not Succeeds(KernelAccess(PChar(FileName), 2));
end;

function FileGetSymLinkTarget(const FileName: RawByteString;
  out Link: TRawByteSymLinkRec): Boolean;
var
  Status: TKernelStatus;
begin
  Link.TargetName := LinkTarget(PChar(FileName));
  Result := Link.TargetName <> '';
  if not Result then
    Exit;
  if not StatusOf(FileName, True, Status) then
    raise EDirectoryNotFoundException.Create(SysErrorMessage(GetLastOSError));
  Link.Size := Status.Size;
  Link.Attr := AttributesOf(Link.TargetName, Status);
  Link.Mode := Status.Mode;
end;

function FileGetSymLinkTarget(const FileName: RawByteString;
  out Target: RawByteString): Boolean;
var
  Link: TRawByteSymLinkRec;
begin
  Result := FileGetSymLinkTarget(FileName, Link);
  Target := Link.TargetName;
end;

function GetFileContents(const Handle: THandle): TBytes;
const
  Step = 1 shl 16;
var
  Len, Count: SizeInt;
begin
  Result := nil;
  Len := 0;
  KernelSeek(Handle, 0, fsFromBeginning);
  repeat
    if Len = Length(Result) then
      SetLength(Result, 2 * Len + Step);
    Count := Checked(KernelRead(Handle, @Result[Len], Length(Result) - Len));
    if Count < 0 then
      RaiseLastOSError;
    Inc(Len, Count);
  until Count = 0;
  SetLength(Result, Len);
end;

function GetFileContents(const FileName: RawByteString): TBytes;
var
  Handle: THandle;
begin
  Handle := FileOpen(FileName, fmOpenRead or fmShareDenyWrite);
  if Handle < 0 then
    raise EFileNotFoundException.Create(SFileNotFound);
  try
    Result := GetFileContents(Handle);
  finally
    FileClose(Handle);
  end;
end;

function GetFileAsString(const FileName: RawByteString;
  Encoding: TEncoding): RawByteString;
begin
  Result := Encoding.GetAnsiString(GetFileContents(FileName));
end;

function GetFileAsString(const FileName: RawByteString): RawByteString;
begin
  Result := GetFileAsString(FileName, TEncoding.SystemEncoding);
end;

function DeleteFile(const FileName: RawByteString): Boolean;
begin
  Result := Succeeds(KernelRemoveFile(PChar(FileName)));
end;

function RenameFile(const OldName, NewName: RawByteString): Boolean;
begin
  Result := Succeeds(KernelRename(PChar(OldName), PChar(NewName)));
end;

function GetCurrentDir: AnsiString;
begin
  Result := WorkingDirectory;
end;

function SetCurrentDir(const NewDir: RawByteString): Boolean;
begin
  Result := (NewDir = '') or Succeeds(KernelChangeDirectory(PChar(NewDir)));
end;

function CreateDir(const NewDir: RawByteString): Boolean;
begin
  Result := Succeeds(KernelMakeDirectory(PChar(NewDir), &777));
end;

function RemoveDir(const Dir: RawByteString): Boolean;
begin
  Result := Succeeds(KernelRemoveDirectory(PChar(Dir)));
end;

function ForceDirectories(const Dir: RawByteString): Boolean;
var
  Error: EInOutError;
  Path: RawByteString;
  I: SizeInt;
begin
  if Dir = '' then
  begin
    Error := EInOutError.Create(SCannotCreateEmptyDir);
    Error.ErrorCode := 3;
    raise Error;
  end;
  Path := SetDirSeparators(Dir) + DirectorySeparator;
  for I := 2 to Length(Path) do
    if (Path[I] = DirectorySeparator) and not CreateDir(Copy(Path, 1, I))
      and not DirectoryExists(Copy(Path, 1, I)) then
      Exit(False);
  Result := True;
end;

function ExpandFileName(const FileName: RawByteString): RawByteString;
begin
  Result := ExpandedName(FileName);
  SetCodePage(Result, DefaultFileSystemCodePage, False);
  SetCodePage(Result, DefaultRTLFileSystemCodePage, True);
end;

function ExpandUNCFileName(const FileName: RawByteString): RawByteString;
begin
  Result := ExpandFileName(FileName);
end;

function AnsiCompareFileName(const S1, S2: string): SizeInt;
begin
  if FileNameCaseSensitive then
    Exit(AnsiCompareStr(S1, S2));
  Result := AnsiCompareText(S1, S2);
end;

function SameFileName(const S1, S2: string): Boolean;
begin
  Result := AnsiCompareFileName(S1, S2) = 0;
end;

function AnsiLowerCaseFileName(const S: string): string;
begin
  Result := AnsiLowerCase(S);
end;

function AnsiUpperCaseFileName(const S: string): string;
begin
  Result := AnsiUpperCase(S);
end;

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

function GetDriveIDFromLetter(const Drive: RawByteString): Byte;
begin
  if Drive = '' then
    Exit(0);
  Result := Byte(Ord(UpCase(Drive[1])) - Ord('A') + 1);
end;

{ Names in UTF-16 }

function Narrowed(const Name: UnicodeString): RawByteString;
begin
  Result := ToSingleByteFileSystemEncodedFileName(Name);
end;

function FileOpen(const FileName: UnicodeString; Mode: Integer): THandle;
begin
  Result := FileOpen(Narrowed(FileName), Mode);
end;

function FileCreate(const FileName: UnicodeString): THandle;
begin
  Result := FileCreate(Narrowed(FileName));
end;

function FileCreate(const FileName: UnicodeString; Rights: Integer): THandle;
begin
  Result := FileCreate(Narrowed(FileName), Rights);
end;

function FileCreate(const FileName: UnicodeString; ShareMode, Rights: Integer): THandle;
begin
  Result := FileCreate(Narrowed(FileName), ShareMode, Rights);
end;

function FileExists(const FileName: UnicodeString; FollowLink: Boolean): Boolean;
begin
  Result := FileExists(Narrowed(FileName), FollowLink);
end;

function DirectoryExists(const Directory: UnicodeString; FollowLink: Boolean): Boolean;
begin
  Result := DirectoryExists(Narrowed(Directory), FollowLink);
end;

function FileAge(const FileName: UnicodeString): LongInt;
begin
  Result := FileAge(Narrowed(FileName));
end;

function FileAge(const FileName: UnicodeString; out FileDateTime: TDateTime;
  FollowLink: Boolean): Boolean;
begin
  Result := FileAge(Narrowed(FileName), FileDateTime, FollowLink);
end;

function FileSetDate(const FileName: UnicodeString; Age: LongInt): LongInt;
begin
  Result := FileSetDate(Narrowed(FileName), Age);
end;

function FileGetAttr(const FileName: UnicodeString): LongInt;
begin
  Result := FileGetAttr(Narrowed(FileName));
end;

function FileSetAttr(const FileName: UnicodeString; Attr: LongInt): LongInt;
begin
  Result := FileSetAttr(Narrowed(FileName), Attr);
end;

function FileIsReadOnly(const FileName: UnicodeString): Boolean;
begin
  Result := FileIsReadOnly(Narrowed(FileName));
end;

function FileGetSymLinkTarget(const FileName: UnicodeString;
  out Link: TUnicodeSymLinkRec): Boolean;
var
  Narrow: TRawByteSymLinkRec;
begin
  Result := FileGetSymLinkTarget(Narrowed(FileName), Narrow);
  if not Result then
    Exit;
  Link.TargetName := Narrow.TargetName;
  Link.Size := Narrow.Size;
  Link.Attr := Narrow.Attr;
  Link.Mode := Narrow.Mode;
end;

function FileGetSymLinkTarget(const FileName: UnicodeString;
  out Target: UnicodeString): Boolean;
var
  Narrow: RawByteString;
begin
  Result := FileGetSymLinkTarget(Narrowed(FileName), Narrow);
  Target := Narrow;
end;

function GetFileContents(const FileName: UnicodeString): TBytes;
begin
  Result := GetFileContents(Narrowed(FileName));
end;

function GetFileAsString(const FileName: UnicodeString;
  Encoding: TEncoding): UnicodeString;
begin
  Result := Encoding.GetString(GetFileContents(FileName));
end;

function GetFileAsString(const FileName: UnicodeString): UnicodeString;
begin
  Result := GetFileAsString(FileName, TEncoding.Default);
end;

function DeleteFile(const FileName: UnicodeString): Boolean;
begin
  Result := DeleteFile(Narrowed(FileName));
end;

function RenameFile(const OldName, NewName: UnicodeString): Boolean;
begin
  Result := RenameFile(Narrowed(OldName), Narrowed(NewName));
end;

function SetCurrentDir(const NewDir: UnicodeString): Boolean;
begin
  Result := SetCurrentDir(Narrowed(NewDir));
end;

function CreateDir(const NewDir: UnicodeString): Boolean;
begin
  Result := CreateDir(Narrowed(NewDir));
end;

function RemoveDir(const Dir: UnicodeString): Boolean;
begin
  Result := RemoveDir(Narrowed(Dir));
end;

function ForceDirectories(const Dir: UnicodeString): Boolean;
begin
  Result := ForceDirectories(Narrowed(Dir));
end;

function ExpandFileName(const FileName: UnicodeString): UnicodeString;
begin
  Result := ExpandFileName(Narrowed(FileName));
end;

function ExpandUNCFileName(const FileName: UnicodeString): UnicodeString;
begin
  Result := ExpandUNCFileName(Narrowed(FileName));
end;
