{ Files, directories and mapped memory. }

function KernelMap(Address: Pointer; Size: SizeUInt;
  Protection, Flags, Handle, Offset: PtrInt): PtrInt; external name 'kernel_map';
function KernelUnmap(Address: Pointer; Size: SizeUInt): PtrInt; external name 'kernel_unmap';
function KernelProtect(Address: Pointer; Size: SizeUInt; Protection: PtrInt): PtrInt;
  external name 'kernel_protect';

function FpGetErrno: cint;
begin
  Result := LastError;
end;

procedure FpSetErrno(Error: cint);
begin
  LastError := Error;
end;

function DeviceNumber(const Parts: array of DWord): dev_t;
begin
  Result := QWord(Parts[0] and not $FFF) shl 32 or (Parts[0] and $FFF) shl 8 or QWord(Parts[1]
    and not $FF) shl 12 or Parts[1] and $FF;
end;

function Translated(Answer: SizeInt; const Status: TKernelStatus; var Info: Stat): cint;
begin
  Result := Checked(Answer);
  if Result < 0 then
    Exit;
  Info := Default(Stat);
  Info.st_dev := DeviceNumber(Status.Device);
  Info.st_rdev := DeviceNumber(Status.SpecialDevice);
  Info.st_ino := Status.Inode;
  Info.st_nlink := Status.Links;
  Info.st_mode := Status.Mode;
  Info.st_uid := Status.User;
  Info.st_gid := Status.Group;
  Info.st_size := Status.Size;
  Info.st_blksize := Status.BlockSize;
  Info.st_blocks := Status.Blocks;
  Info.st_atime := Status.Accessed.Seconds;
  Info.st_atime_nsec := Status.Accessed.Nanoseconds;
  Info.st_mtime := Status.Modified.Seconds;
  Info.st_mtime_nsec := Status.Modified.Nanoseconds;
  Info.st_ctime := Status.Changed.Seconds;
  Info.st_ctime_nsec := Status.Changed.Nanoseconds;
end;

function PathStat(Path: PChar; FollowLink: Boolean; var Info: Stat): cint;
var
  Status: TKernelStatus;
begin
  Result := KernelPathStatus(Path, FollowLink, Status);
  Result := Translated(Result, Status, Info);
end;

function FpFStat(Handle: cint; var Info: Stat): cint;
var
  Status: TKernelStatus;
begin
  Result := KernelFileStatus(Handle, Status);
  Result := Translated(Result, Status, Info);
end;

function FpFStat(var F: Text; var Info: Stat): Boolean;
begin
  Result := FpFStat(TextRec(F).Handle, Info) = 0;
end;

function FpFStat(var F: file; var Info: Stat): Boolean;
begin
  Result := FpFStat(FileRec(F).Handle, Info) = 0;
end;

function FpOpendir(Path: PChar): PDir;
var
  Handle: cint;
begin
  Handle := FpOpen(Path, O_RDONLY or O_DIRECTORY or OpenCloseOnExec);
  if Handle < 0 then
    Exit(nil);
  { With room for the caller to copy a whole Dirent from the end of the buffer. }
  Result := AllocMem(SizeOf(TDirectoryReader) + SizeOf(Dirent));
  Result^.dd_fd := Handle;
end;

function FpOpendir(const Path: RawByteString): PDir;
begin
  Result := FpOpendir(PChar(Path));
end;

function FpReaddir(var Directory: Dir): PDirent;
begin
  Result := PDirent(NextEntry(PDirectoryReader(@Directory)^));
end;

function FpClosedir(var Directory: Dir): cint;
begin
  Result := FpClose(Directory.dd_fd);
  FreeMem(@Directory);
end;

function FpOpen(Path: PChar; Flags: cint; Mode: TMode): cint;
begin
  Result := Checked(KernelOpen(Path, Flags, Mode));
end;

function FpOpen(const Path: RawByteString; Flags: cint; Mode: TMode): cint;
begin
  Result := FpOpen(PChar(Path), Flags, Mode);
end;

function FpStat(Path: PChar; var Info: Stat): cint;
begin
  Result := PathStat(Path, True, Info);
end;

function FpStat(const Path: RawByteString; var Info: Stat): cint;
begin
  Result := FpStat(PChar(Path), Info);
end;

function FpLstat(Path: PChar; var Info: Stat): cint;
begin
  Result := PathStat(Path, False, Info);
end;

function FpLstat(const Path: RawByteString; var Info: Stat): cint;
begin
  Result := FpLstat(PChar(Path), Info);
end;

function FpLstat(Path: PChar; Info: PStat): cint;
begin
  Result := PathStat(Path, False, Info^);
end;

function FpLstat(const Path: RawByteString; Info: PStat): cint;
begin
  Result := FpLstat(PChar(Path), Info);
end;

function FpAccess(Path: PChar; Mode: cint): cint;
begin
  Result := Checked(KernelAccess(Path, Mode));
end;

function FpAccess(const Path: RawByteString; Mode: cint): cint;
begin
  Result := FpAccess(PChar(Path), Mode);
end;

function FpChmod(Path: PChar; Mode: TMode): cint;
begin
  Result := Checked(KernelChangeMode(Path, Mode));
end;

function FpChmod(const Path: RawByteString; Mode: TMode): cint;
begin
  Result := FpChmod(PChar(Path), Mode);
end;

function FpChown(Path: PChar; Owner: TUid; Group: TGid): cint;
begin
  Result := Call(CallChangeOwner, AT_FDCWD, PtrInt(Path), Owner, Group);
end;

function FpChown(const Path: RawByteString; Owner: TUid; Group: TGid): cint;
begin
  Result := FpChown(PChar(Path), Owner, Group);
end;

function FpUtime(Path: PChar; Times: PUTimBuf): cint;
begin
  if Times = nil then
    Exit(Call(CallSetTimes, AT_FDCWD, PtrInt(Path)));
  Result := Checked(SetFileTimes(0, Path, Times^.actime, Times^.modtime));
end;

function FpUtime(const Path: RawByteString; Times: PUTimBuf): cint;
begin
  Result := FpUtime(PChar(Path), Times);
end;

function FpChdir(Path: PChar): cint;
begin
  Result := Checked(KernelChangeDirectory(Path));
end;

function FpChdir(const Path: RawByteString): cint;
begin
  Result := FpChdir(PChar(Path));
end;

function FpMkdir(Path: PChar; Mode: TMode): cint;
begin
  Result := Checked(KernelMakeDirectory(Path, Mode));
end;

function FpMkdir(const Path: RawByteString; Mode: TMode): cint;
begin
  Result := FpMkdir(PChar(Path), Mode);
end;

function FpMkfifo(Path: PChar; Mode: TMode): cint;
begin
  Result := Call(CallMakeNode, AT_FDCWD, PtrInt(Path), Mode or S_IFIFO);
end;

function FpMkfifo(const Path: RawByteString; Mode: TMode): cint;
begin
  Result := FpMkfifo(PChar(Path), Mode);
end;

function FpRmdir(Path: PChar): cint;
begin
  Result := Checked(KernelRemoveDirectory(Path));
end;

function FpRmdir(const Path: RawByteString): cint;
begin
  Result := FpRmdir(PChar(Path));
end;

function FpUnlink(Path: PChar): cint;
begin
  Result := Checked(KernelRemoveFile(Path));
end;

function FpUnlink(const Path: RawByteString): cint;
begin
  Result := FpUnlink(PChar(Path));
end;

function FpRename(Old, New: PChar): cint;
begin
  Result := Checked(KernelRename(Old, New));
end;

function FpRename(const Old, New: RawByteString): cint;
begin
  Result := FpRename(PChar(Old), PChar(New));
end;

function FpLink(Old, New: PChar): cint;
begin
  Result := Call(CallLink, AT_FDCWD, PtrInt(Old), AT_FDCWD, PtrInt(New));
end;

function FpLink(const Old, New: RawByteString): cint;
begin
  Result := FpLink(PChar(Old), PChar(New));
end;

function FpS_ISDIR(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFDIR;
end;

function FpS_ISCHR(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFCHR;
end;

function FpS_ISBLK(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFBLK;
end;

function FpS_ISREG(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFREG;
end;

function FpS_ISFIFO(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFIFO;
end;

function FpS_ISLNK(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFLNK;
end;

function FpS_ISSOCK(Mode: TMode): Boolean;
begin
  Result := Mode and S_IFMT = S_IFSOCK;
end;

function FpSymlink(Target, Path: PChar): cint;
begin
  Result := Checked(KernelMakeLink(Target, Path));
end;

function FpReadLink(Path, Buffer: PChar; Size: size_t): cint;
begin
  Result := Checked(KernelReadLink(Path, Buffer, Size));
end;

function FpReadLink(const Path: RawByteString): RawByteString;
begin
  Result := LinkTarget(PChar(Path));
end;

function FpGetcwd(Buffer: PChar; Size: TSize): PChar;
begin
  if Checked(KernelCurrentDirectory(Buffer, Size)) < 0 then
    Exit(nil);
  Result := Buffer;
end;

function FpGetcwd: RawByteString;
begin
  Result := WorkingDirectory;
end;

function FpUmask(Mask: TMode): TMode;
begin
  Result := Call(CallUmask, Mask);
end;

function FpClose(Handle: cint): cint;
begin
  Result := Checked(KernelClose(Handle));
end;

function FpRead(Handle: cint; Buffer: PChar; Size: TSize): TSSize;
begin
  Result := Call(CallRead, Handle, PtrInt(Buffer), Size);
end;

function FpRead(Handle: cint; var Buffer; Size: TSize): TSSize;
begin
  Result := FpRead(Handle, PChar(@Buffer), Size);
end;

function FpWrite(Handle: cint; Buffer: PChar; Size: TSize): TSSize;
begin
  Result := Checked(KernelWrite(Handle, Buffer, Size));
end;

function FpWrite(Handle: cint; const Buffer; Size: TSize): TSSize;
begin
  Result := FpWrite(Handle, PChar(@Buffer), Size);
end;

function FpWrite(Handle: cint; const S: RawByteString): TSSize;
begin
  Result := FpWrite(Handle, PChar(S), Length(S));
end;

function FpPRead(Handle: cint; Buffer: PChar; Size: TSize; Offset: TOff): TSSize;
begin
  Result := Call(CallReadAt, Handle, PtrInt(Buffer), Size, Offset);
end;

function FpPRead(Handle: cint; var Buffer; Size: TSize; Offset: TOff): TSSize;
begin
  Result := FpPRead(Handle, PChar(@Buffer), Size, Offset);
end;

function FpPWrite(Handle: cint; Buffer: PChar; Size: TSize; Offset: TOff): TSSize;
begin
  Result := Call(CallWriteAt, Handle, PtrInt(Buffer), Size, Offset);
end;

function FpPWrite(Handle: cint; const Buffer; Size: TSize; Offset: TOff): TSSize;
begin
  Result := FpPWrite(Handle, PChar(@Buffer), Size, Offset);
end;

function FpReadV(Handle: cint; const Parts: PIoVec; Count: cint): TSSize;
begin
  Result := Call(CallReadVector, Handle, PtrInt(Parts), Count);
end;

function FpWriteV(Handle: cint; const Parts: PIoVec; Count: cint): TSSize;
begin
  Result := Call(CallWriteVector, Handle, PtrInt(Parts), Count);
end;

function FpLseek(Handle: cint; Offset: TOff; Origin: cint): TOff;
begin
  Result := Checked(KernelSeek(Handle, Offset, Origin));
end;

function FpFtruncate(Handle: cint; Size: TOff): cint;
begin
  Result := Checked(KernelTruncate(Handle, Size));
end;

function FpFcntl(Handle, Command: cint; Argument: cint): cint;
begin
  Result := Checked(KernelControlFile(Handle, Command, Argument));
end;

function FpFcntl(Handle, Command: cint; var Lock: FLock): cint;
begin
  Result := Checked(KernelControlFile(Handle, Command, PtrInt(@Lock)));
end;

function FpIOCtl(Handle: cint; Request: TIOCtlRequest; Data: Pointer): cint;
begin
  Result := Checked(KernelControlDevice(Handle, Request, Data));
end;

function FpPipe(var Ends: TFilDes): cint;
begin
  Result := Checked(KernelPipe(@Ends, 0));
end;

function FpDup(Handle: cint): cint;
begin
  Result := Call(CallDuplicate, Handle);
end;

function FpDup(var Old, New: Text): cint;
begin
  Result := FpDup(TextRec(Old).Handle);
  TextRec(New).Handle := Result;
end;

function FpDup(var Old, New: file): cint;
begin
  Result := FpDup(FileRec(Old).Handle);
  FileRec(New).Handle := Result;
end;

function FpDup2(Old, New: cint): cint;
begin
  if (Old = New) and (FpFcntl(Old, F_GETFD) >= 0) then
    Exit(New);
  Result := Checked(KernelDuplicate(Old, New));
end;

function FpDup2(var Old, New: file): cint;
begin
  Result := FpDup2(FileRec(Old).Handle, FileRec(New).Handle);
end;

function FpDup2(var Old, New: Text): cint;
begin
  if TextRec(New).Mode = fmOutput then
    Flush(New);
  Result := FpDup2(TextRec(Old).Handle, TextRec(New).Handle);
end;

function FpMmap(Start: Pointer; Size: size_t; Protection, Flags, Handle: cint;
  Offset: off_t): Pointer;
begin
  Result := Pointer(Checked(KernelMap(Start, Size, Protection, Flags, Handle, Offset)));
end;

function FpMunmap(Start: Pointer; Size: size_t): cint;
begin
  Result := Checked(KernelUnmap(Start, Size));
end;

function FpMprotect(Start: Pointer; Size: size_t; Protection: cint): cint;
begin
  Result := Checked(KernelProtect(Start, Size, Protection));
end;

{ Sets or clears a bit of a set of handles or signals. -1 if the set has no such bit. }
function ChangeBit(var Words: array of culong; Bit: cint; Value: Boolean): cint;
begin
  if (Bit < 0) or (Bit >= BITSINWORD * Length(Words)) then
    Exit(-1);
  Words[Bit shr 6] := Words[Bit shr 6] and not (QWord(1) shl (Bit and 63)) or QWord(Value) shl (Bit
    and 63);
  Result := 0;
end;

function BitOf(const Words: array of culong; Bit: cint): cint;
begin
  if (Bit < 0) or (Bit >= BITSINWORD * Length(Words)) then
    Exit(-1);
  Result := Words[Bit shr 6] shr (Bit and 63) and 1;
end;

function FpFD_SET(Handle: cint; var Handles: TFDSet): cint;
begin
  Result := ChangeBit(Handles, Handle, True);
end;

function FpFD_CLR(Handle: cint; var Handles: TFDSet): cint;
begin
  Result := ChangeBit(Handles, Handle, False);
end;

function FpFD_ISSET(Handle: cint; const Handles: TFDSet): cint;
begin
  Result := BitOf(Handles, Handle);
end;

function FpFD_ZERO(out Handles: TFDSet): cint;
begin
  Handles := Default(TFDSet);
  Result := 0;
end;

function FpFdFillSet(var Handles: TFDSet): cint;
begin
  FillChar(Handles, SizeOf(Handles), $FF);
  Result := 0;
end;

{ Nil, which means no limit, if Milliseconds is negative. }
function TimeLimit(Milliseconds: Int64; out Limit: TTimeSpec): PTimeSpec;
begin
  Limit.tv_sec := Milliseconds div 1000;
  Limit.tv_nsec := Milliseconds mod 1000 * 1000000;
  if Milliseconds < 0 then
    Exit(nil);
  Result := @Limit;
end;

function FpSelect(Count: cint; Readable, Writable, Failed: PFDSet; Timeout: PTimeVal): cint;
var
  Limit: TTimeSpec;
begin
  if Timeout = nil then
    Exit(FpSelect(Count, Readable, Writable, Failed, -1));
  Limit.tv_sec := Timeout^.tv_sec + Timeout^.tv_usec div 1000000;
  Limit.tv_nsec := Timeout^.tv_usec mod 1000000 * 1000;
  Result := Call(CallSelect, Count, PtrInt(Readable), PtrInt(Writable), PtrInt(Failed),
    PtrInt(@Limit));
  Timeout^.tv_sec := Limit.tv_sec;
  Timeout^.tv_usec := Limit.tv_nsec div 1000;
end;

function FpSelect(Count: cint; Readable, Writable, Failed: PFDSet; Milliseconds: cint): cint;
var
  Limit: TTimeSpec;
begin
  Result := Call(CallSelect, Count, PtrInt(Readable), PtrInt(Writable), PtrInt(Failed),
    PtrInt(TimeLimit(Milliseconds, Limit)));
end;

function FpSelect(var F: Text; Timeout: PTimeVal): cint;
var
  Handles: TFDSet;
begin
  if TextRec(F).Mode = fmClosed then
    Exit(Checked(-ESysEBADF));
  FpFD_ZERO(Handles);
  FpFD_SET(TextRec(F).Handle, Handles);
  if TextRec(F).Mode = fmInput then
    Exit(FpSelect(TextRec(F).Handle + 1, @Handles, nil, nil, Timeout));
  Result := FpSelect(TextRec(F).Handle + 1, nil, @Handles, nil, Timeout);
end;

function FpSelect(var F: Text; Milliseconds: time_t): cint;
var
  Limit: TTimeVal;
begin
  if Milliseconds < 0 then
    Exit(FpSelect(F, nil));
  Limit.tv_sec := Milliseconds div 1000;
  Limit.tv_usec := Milliseconds mod 1000 * 1000;
  Result := FpSelect(F, @Limit);
end;

function FpPoll(Handles: PPollFd; Count: cuint; Milliseconds: clong): cint;
var
  Limit: TTimeSpec;
begin
  Result := Call(CallPoll, PtrInt(Handles), Count, PtrInt(TimeLimit(Milliseconds, Limit)));
end;
