{ Typed and untyped files, directories, and what text files share with them. }

const
  OpenReadOnly = 0;
  OpenWriteOnly = 1;
  OpenReadWrite = 2;
  OpenCreate = $40;
  OpenTruncate = $200;
  OpenAppend = $400;
  FromStart = 0;
  FromCurrent = 1;
  FromEnd = 2;
  NoSuchFile = 2;
  IsDirectory = 21;

type
  TPath = array[0..FileRecNameLength] of Char;

{ Turns a failed system call into Turbo Pascal's error number. }
function Succeeded(Outcome: Int64): Boolean;
begin
  Result := Outcome >= 0;
  if not Result then
    case -Outcome of
      2: InOutRes := 2;
      36: InOutRes := 3;
      23, 24: InOutRes := 4;
      1, 13, 16, 17, 20, 21, 30, 39: InOutRes := 5;
      9: InOutRes := 6;
      4, 5, 11, 28, 32: InOutRes := errDiskWrite;
      12, 14: InOutRes := 217;
      22: InOutRes := 218;
    else
      InOutRes := Word(-Outcome);
    end;
end;

{ Each character of a stored name is one byte of the path. }
procedure StoreName(out Name: TFileRecName; const Path: RawByteString);
var
  I, Len: SizeInt;
begin
  Len := Smaller(Length(Path), High(Name));
  for I := 0 to Len - 1 do
    Name[I] := WideChar(Ord(Path[I + 1]));
  Name[Len] := WideChar(0);
end;

function PathOf(const Name: TFileRecName; out Path: TPath): PChar;
var
  I: SizeInt;
begin
  for I := 0 to High(Path) do
    if Ord(Name[I]) = Ord('\') then
      Path[I] := '/'
    else
      Path[I] := Chr(Byte(Ord(Name[I])));
  Result := @Path[0];
end;

function WithSlashes(const Path: RawByteString): RawByteString;
var
  I: SizeInt;
begin
  Result := Path;
  for I := 1 to Length(Path) do
    if Path[I] in AllowDirectorySeparators then
      Result[I] := '/';
end;

{ An empty name stands for standard input or output. }
function OpenNamed(const Name: TFileRecName; Flags: LongInt; out Handle: THandle): Boolean;
var
  Path: TPath;
begin
  if Ord(Name[0]) = 0 then
    Handle := Ord(Flags <> OpenReadOnly)
  else
    Handle := KernelOpen(PathOf(Name, Path), Flags, &666);
  Result := Succeeded(Handle);
  if not Result then
    Handle := UnusedHandle;
end;

procedure CloseHandle(var Handle: THandle);
begin
  if Handle > StdErrorHandle then
    Succeeded(KernelClose(Handle));
end;

function WriteAll(Handle: THandle; Data: PByte; Size: Int64): Int64;
var
  Written: SizeInt;
begin
  Result := 0;
  while Result < Size do
  begin
    Written := KernelWrite(Handle, Data + Result, Size - Result);
    if not Succeeded(Written) or (Written = 0) then
      Exit;
    Inc(Result, Written);
  end;
end;

function IsClosed(Mode: LongInt): Boolean;
begin
  Result := (InOutRes = 0) and (Mode = fmClosed);
  if not Result and (InOutRes = 0) then
    InOutRes := errNotAssigned;
end;

procedure EraseNamed(Mode: LongInt; const Name: TFileRecName);
var
  Path: TPath;
  Outcome: SizeInt;
begin
  if not IsClosed(Mode) then
    Exit;
  Outcome := KernelRemoveFile(PathOf(Name, Path));
  if Outcome = -IsDirectory then
    Outcome := -NoSuchFile;
  Succeeded(Outcome);
end;

procedure RenameNamed(Mode: LongInt; var Name: TFileRecName; const NewName: RawByteString);
var
  Path: TPath;
begin
  if IsClosed(Mode)
    and Succeeded(KernelRename(PathOf(Name, Path), PChar(WithSlashes(NewName)))) then
    StoreName(Name, NewName);
end;

procedure Assign(out F: file; const Name: RawByteString);
begin
  FillChar(F, SizeOf(FileRec), 0);
  FileRec(F).Handle := UnusedHandle;
  FileRec(F).Mode := fmClosed;
  StoreName(FileRec(F).Name, Name);
end;

procedure Assign(out F: file; const Name: UnicodeString);
begin
  Assign(F, ToSingleByteFileSystemEncodedFileName(Name));
end;

function IsOpen(const F: FileRec): Boolean;
begin
  Result := (InOutRes = 0) and (F.Mode >= fmInput) and (F.Mode <= fmInOut);
  if not Result and (InOutRes = 0) then
    InOutRes := errNotOpen;
end;

procedure Close(var F: file);
begin
  if not IsOpen(FileRec(F)) then
    Exit;
  CloseHandle(FileRec(F).Handle);
  FileRec(F).Mode := fmClosed;
end;

procedure OpenFile(var F: file; RecordSize: SizeInt; Flags: LongInt);
begin
  if (FileRec(F).Mode >= fmInput) and (FileRec(F).Mode <= fmInOut) then
    Close(F);
  if not IsClosed(FileRec(F).Mode) then
    Exit;
  if RecordSize = 0 then
    InOutRes := 2
  else if OpenNamed(FileRec(F).Name, Flags, FileRec(F).Handle) then
  begin
    FileRec(F).Mode := fmInput + Flags and 3;
    FileRec(F).RecSize := RecordSize;
  end;
end;

procedure Reset(var F: file; RecordSize: LongInt);
begin
  OpenFile(F, RecordSize, Smaller(FileMode and 3, OpenReadWrite));
end;

procedure Rewrite(var F: file; RecordSize: LongInt);
begin
  OpenFile(F, RecordSize, OpenReadWrite or OpenCreate or OpenTruncate);
end;

procedure BlockWrite(var F: file; const Buf; Count: Int64; var Done: Int64);
begin
  Done := 0;
  if not IsOpen(FileRec(F)) then
    Exit;
  if FileRec(F).Mode = fmInput then
    InOutRes := errNotForOutput
  else
    Done := WriteAll(FileRec(F).Handle, @Buf, Count * FileRec(F).RecSize) div FileRec(F).RecSize;
end;

procedure BlockRead(var F: file; var Buf; Count: Int64; var Done: Int64);
var
  Size: SizeInt;
begin
  Done := 0;
  if not IsOpen(FileRec(F)) then
    Exit;
  if FileRec(F).Mode = fmOutput then
  begin
    InOutRes := errNotForInput;
    Exit;
  end;
  Size := KernelRead(FileRec(F).Handle, @Buf, Count * FileRec(F).RecSize);
  if Succeeded(Size) then
    Done := Size div FileRec(F).RecSize;
end;

procedure BlockWrite(var F: file; const Buf; Count: LongInt; var Done: LongInt);
var
  Records: Int64;
begin
  BlockWrite(F, Buf, Int64(Count), Records);
  Done := Records;
end;

procedure BlockWrite(var F: file; const Buf; Count: Cardinal; var Done: Cardinal);
var
  Records: Int64;
begin
  BlockWrite(F, Buf, Int64(Count), Records);
  Done := Records;
end;

procedure BlockWrite(var F: file; const Buf; Count: Word; var Done: Word);
var
  Records: Int64;
begin
  BlockWrite(F, Buf, Int64(Count), Records);
  Done := Records;
end;

procedure BlockWrite(var F: file; const Buf; Count: Word; var Done: SmallInt);
var
  Records: Int64;
begin
  BlockWrite(F, Buf, Int64(Count), Records);
  Done := Records;
end;

procedure BlockWrite(var F: file; const Buf; Count: Int64);
var
  Records: Int64;
begin
  BlockWrite(F, Buf, Count, Records);
  if (InOutRes = 0) and (Records < Count) then
    InOutRes := errDiskWrite;
end;

procedure BlockRead(var F: file; var Buf; Count: LongInt; var Done: LongInt);
var
  Records: Int64;
begin
  BlockRead(F, Buf, Int64(Count), Records);
  Done := Records;
end;

procedure BlockRead(var F: file; var Buf; Count: Cardinal; var Done: Cardinal);
var
  Records: Int64;
begin
  BlockRead(F, Buf, Int64(Count), Records);
  Done := Records;
end;

procedure BlockRead(var F: file; var Buf; Count: Word; var Done: Word);
var
  Records: Int64;
begin
  BlockRead(F, Buf, Int64(Count), Records);
  Done := Records;
end;

procedure BlockRead(var F: file; var Buf; Count: Word; var Done: SmallInt);
var
  Records: Int64;
begin
  BlockRead(F, Buf, Int64(Count), Records);
  Done := Records;
end;

procedure BlockRead(var F: file; var Buf; Count: Int64);
var
  Records: Int64;
begin
  BlockRead(F, Buf, Count, Records);
  if (InOutRes = 0) and (Records < Count) then
    InOutRes := errDiskRead;
end;

function FilePos(var F: file): Int64;
begin
  Result := 0;
  if IsOpen(FileRec(F)) then
    Result := KernelSeek(FileRec(F).Handle, 0, FromCurrent);
  if Succeeded(Result) and (Result > 0) then
    Result := Result div FileRec(F).RecSize;
end;

function FileSize(var F: file): Int64;
var
  Here: Int64;
begin
  Result := 0;
  if not IsOpen(FileRec(F)) then
    Exit;
  Here := KernelSeek(FileRec(F).Handle, 0, FromCurrent);
  if not Succeeded(Here) then
    Exit;
  Result := KernelSeek(FileRec(F).Handle, 0, FromEnd) div FileRec(F).RecSize;
  KernelSeek(FileRec(F).Handle, Here, FromStart);
end;

function Eof(var F: file): Boolean;
begin
  Result := IsOpen(FileRec(F)) and (FileSize(F) <= FilePos(F));
end;

procedure Seek(var F: file; Position: Int64);
begin
  if IsOpen(FileRec(F)) then
    Succeeded(KernelSeek(FileRec(F).Handle, Position * FileRec(F).RecSize, FromStart));
end;

procedure Truncate(var F: file);
begin
  if not IsOpen(FileRec(F)) then
    Exit;
  if FileRec(F).Mode = fmInput then
    InOutRes := errNotOpen
  else
    Succeeded(KernelTruncate(FileRec(F).Handle, FilePos(F) * FileRec(F).RecSize));
end;

procedure Erase(var F: file);
begin
  EraseNamed(FileRec(F).Mode, FileRec(F).Name);
end;

procedure Rename(var F: file; const NewName: RawByteString);
begin
  RenameNamed(FileRec(F).Mode, FileRec(F).Name, NewName);
end;

procedure Rename(var F: file; const NewName: UnicodeString);
begin
  Rename(F, ToSingleByteFileSystemEncodedFileName(NewName));
end;

procedure MkDir(const Path: RawByteString);
begin
  if (Path <> '') and (InOutRes = 0) then
    Succeeded(KernelMakeDirectory(PChar(WithSlashes(Path)), &777));
end;

procedure RmDir(const Path: RawByteString);
begin
  if (Path = '') or (InOutRes <> 0) then
    Exit;
  if Path = '.' then
    InOutRes := 16
  else
    Succeeded(KernelRemoveDirectory(PChar(WithSlashes(Path))));
end;

procedure ChDir(const Path: RawByteString);
begin
  if (Path <> '') and (InOutRes = 0)
    and not Succeeded(KernelChangeDirectory(PChar(WithSlashes(Path)))) and (InOutRes = 2) then
    InOutRes := 3;
end;

procedure GetDir(Drive: Byte; var Path: RawByteString);
var
  Buffer: array[0..MaxPathLen] of Char;
begin
  SetString(Path, PChar(@Buffer[0]), KernelCurrentDirectory(@Buffer[0], SizeOf(Buffer)) - 1);
end;

procedure GetDir(Drive: Byte; var Path: ShortString);
var
  Long: RawByteString;
begin
  GetDir(Drive, Long);
  Path := Long;
end;

procedure GetDir(Drive: Byte; var Path: UnicodeString);
var
  Narrow: RawByteString;
begin
  GetDir(Drive, Narrow);
  Path := Narrow;
end;

procedure Assign(out F: file; Name: PChar);
begin
  Assign(F, RawByteString(Name));
end;

procedure Rename(var F: file; NewName: PChar);
begin
  Rename(F, RawByteString(NewName));
end;
