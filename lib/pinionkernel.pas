{ What the library's units take from the kernel. Programs should use BaseUnix instead. }
unit PinionKernel;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}

interface

const
  OpenReadOnly = 0;
  OpenWriteOnly = 1;
  OpenReadWrite = 2;
  OpenCreate = $40;
  OpenTruncate = $200;
  OpenCloseOnExec = $80000;

  KindMask = $F000;
  KindFifo = $1000;
  KindCharacterDevice = $2000;
  KindDirectory = $4000;
  KindBlockDevice = $6000;
  KindRegular = $8000;
  KindLink = $A000;
  KindSocket = $C000;

  ErrorInterrupted = 4;
  ErrorTryAgain = 11;

  WallClock = 0;
  SteadyClock = 1;
  { The room that KernelFloatDigits needs. }
  MaxFloatDigits = 800;

{$I pinionkernel/calls.inc}
{$I pinionkernel/messages.inc}

type
  TKernelTime = record
    Seconds: Int64;
    Nanoseconds, Spare: DWord;
  end;

  { Linux's statx record, which is the same on every target. }
  TKernelStatus = record
    Mask, BlockSize: DWord;
    Attributes: QWord;
    Links, User, Group: DWord;
    Mode, Spare: Word;
    Inode, Size, Blocks, AttributesMask: QWord;
    Accessed, Created, Changed, Modified: TKernelTime;
    SpecialDevice, Device: array[0..1] of DWord;
    Reserved: array[0..13] of QWord;
  end;

  PKernelEntry = ^TKernelEntry;
  TKernelEntry = packed record
    Inode, NextOffset: Int64;
    Size: Word;
    Kind: Byte;
    Name: array[0..255] of Char;
  end;

  { Set Handle and leave the rest zero, then call NextEntry. }
  TDirectoryReader = record
    Handle: THandle;
    { Where in the directory the next entry is. }
    Offset: Int64;
    Position, Filled: SizeInt;
    Buffer: array[0..8191] of Byte;
  end;
  PDirectoryReader = ^TDirectoryReader;

  TArguments = array of RawByteString;

  TDiskSpace = record
    Total, Available: Int64;
  end;

  TZoneName = array[0..15] of Char;
  TZone = record
    { How many seconds local time is ahead of UTC. }
    Offset: LongInt;
    IsDaylight: Boolean;
    { Of standard time and of daylight time. }
    Names: array[Boolean] of TZoneName;
  end;

var
  { Unset until LocalOffset or AdoptZone is called. }
  LocalZone: TZone;

threadvar
  { The number of the last error that Checked saw. }
  LastError: LongInt;

{ The digits are written backwards and end before Finish. Returns the first. }
function KernelFormatUnsigned(Value: QWord; Finish: PChar): PChar;
  external name 'kernel_format_unsigned';
{ The value is 0.Digits times ten to the power Point. Returns how many digits there are. }
function KernelFloatDigits(Value: Double; Count: LongInt; Digits: PChar;
  out Point: LongInt): SizeInt; external name 'kernel_float_digits';
function KernelCompare(A, B: Pointer; Size: SizeInt): LongInt; external name 'kernel_compare';
function KernelClock(Clock: LongInt): Int64; external name 'kernel_clock';
procedure KernelSleep(Nanoseconds: Int64); external name 'kernel_sleep';
procedure KernelExit(Code: LongInt); noreturn; external name 'kernel_exit';

{ From here on, a negative result is minus Linux's error number. }
function KernelOpen(Path: PChar; Flags: LongInt; Mode: DWord): SizeInt; external name 'kernel_open';
function KernelClose(Handle: THandle): SizeInt; external name 'kernel_close';
function KernelRead(Handle: THandle; Data: Pointer; Size: SizeInt): SizeInt;
  external name 'kernel_read';
function KernelWrite(Handle: THandle; Data: Pointer; Size: SizeInt): SizeInt;
  external name 'kernel_write';
function KernelSeek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64;
  external name 'kernel_seek';
function KernelTruncate(Handle: THandle; Size: Int64): SizeInt; external name 'kernel_truncate';
function KernelSync(Handle: THandle): SizeInt; external name 'kernel_sync';
function KernelControlFile(Handle: THandle; Command: LongInt; Argument: PtrInt): SizeInt;
  external name 'kernel_control_file';
function KernelControlDevice(Handle: THandle; Request: PtrUInt; Argument: Pointer): SizeInt;
  external name 'kernel_control_device';
function KernelDuplicate(Handle, Copy: THandle): SizeInt; external name 'kernel_duplicate';
function KernelPipe(Ends: Pointer; Flags: LongInt): SizeInt; external name 'kernel_pipe';
function KernelFileStatus(Handle: THandle; out Status: TKernelStatus): SizeInt;
  external name 'kernel_file_status';
function KernelPathStatus(Path: PChar; FollowLink: Boolean; out Status: TKernelStatus): SizeInt;
  external name 'kernel_path_status';
function KernelAccess(Path: PChar; Mode: LongInt): SizeInt; external name 'kernel_access';
function KernelChangeMode(Path: PChar; Mode: DWord): SizeInt; external name 'kernel_change_mode';
function KernelRename(Old, New: PChar): SizeInt; external name 'kernel_rename';
function KernelRemoveFile(Path: PChar): SizeInt; external name 'kernel_remove_file';
function KernelMakeLink(Target, Path: PChar): SizeInt; external name 'kernel_make_link';
function KernelReadLink(Path, Buffer: PChar; Size: SizeInt): SizeInt;
  external name 'kernel_read_link';
function KernelMakeDirectory(Path: PChar; Mode: DWord): SizeInt;
  external name 'kernel_make_directory';
function KernelRemoveDirectory(Path: PChar): SizeInt; external name 'kernel_remove_directory';
function KernelChangeDirectory(Path: PChar): SizeInt; external name 'kernel_change_directory';
function KernelCurrentDirectory(Buffer: PChar; Size: SizeInt): SizeInt;
  external name 'kernel_current_directory';
function KernelFork: SizeInt; external name 'kernel_fork';
function KernelExecute(Path: PChar; Arguments, Environment: PPChar): SizeInt;
  external name 'kernel_execute';
function KernelWait(Process: LongInt; Status: PLongInt; Options: LongInt): SizeInt;
  external name 'kernel_wait';
function KernelKill(Process, Signal: LongInt): SizeInt; external name 'kernel_kill';

function SystemCall(Number: PtrInt; A: PtrInt = 0; B: PtrInt = 0; C: PtrInt = 0; D: PtrInt = 0;
  E: PtrInt = 0; F: PtrInt = 0): PtrInt;
{ Turns a failure into -1, and keeps its number in LastError. }
function Checked(Answer: Int64): Int64;
function OSMessage(Error: LongInt): AnsiString;
{ Without a path, sets the times of the open file Handle. }
function SetFileTimes(Handle: THandle; Path: PChar; Accessed, Modified: Int64): SizeInt;
{ Nil after the last one. }
function NextEntry(var Reader: TDirectoryReader): PKernelEntry;
function LinkTarget(Path: PChar): RawByteString;
{ Nil if the variable is not set. }
function EnvironmentValue(Name: PChar): PChar;
{ The exit code of a child, minus the signal that ended it, or -1. }
function AwaitProcess(Process: LongInt): LongInt;
{ Nil-terminated, and valid as long as the strings are. The caller frees it. }
function ArgumentVector(const Name: RawByteString; const Arguments: array of RawByteString): PPChar;
{ Runs a program to its end. Its code is 127 if it cannot start. }
function RunProcess(const Path: RawByteString; const Arguments: array of RawByteString): LongInt;
{ Both are -1 on failure. }
function DiskSpace(Path: PChar): TDiskSpace;
{ How many seconds local time was ahead of UTC when the program first asked. }
function LocalOffset: LongInt;
function ZoneFileName: AnsiString;
{ Empty unless the file is a time zone's. A relative name is that of one of the system's zones. }
function ZoneData(const Name: AnsiString): RawByteString;
{ Makes LocalZone what the zone is at a Unix time. }
procedure AdoptZone(const Data: RawByteString; Moment: Int64);
{ How many the zone has counted by a Unix time, and whether that moment is one. }
function LeapSeconds(const Data: RawByteString; Moment: Int64; out IsLeap: Boolean): LongInt;
procedure ToLocalTime(Moment: Int64; out Year, Month, Day, Hour, Minute, Second: Word);
function FromLocalTime(Year, Month, Day, Hour, Minute, Second: Word): Int64;
function DayNumber(Year, Month, Day: LongInt): LongInt;
procedure SplitDayNumber(Number: LongInt; out Year, Month, Day: Word);
{ Empty on failure. }
function WorkingDirectory: RawByteString;
{ The absolute name, without `.`, `..` or doubled separators. Links are not followed. }
function ExpandedName(const Name: RawByteString): RawByteString;
function IsFile(const Name: RawByteString): Boolean;
{ The first file of that name in a list of directories, or nothing. }
function FoundIn(const Name, Directories: RawByteString): RawByteString;
{ `?` is any character and `*` any run of them. }
function MatchesWildcards(Name, Mask: PChar): Boolean;
function AddDrive(const Path: ShortString): Byte;
function DriveSpace(Drive: Byte): TDiskSpace;
function EnvironmentCount: LongInt;
{ Counts from one. }
function EnvironmentEntry(Index: LongInt): PChar;
{ Blanks separate the arguments, except between double quotes. }
function SplitArguments(const Line: RawByteString): TArguments;

implementation

function KernelReadDirectory(Handle: THandle; Buffer: Pointer; Size: SizeInt): SizeInt;
  external name 'kernel_read_directory';
function RawSystemCall(Number, A, B, C, D, E, F: PtrUInt): PtrInt; external name '__syscall';

function SystemCall(Number: PtrInt; A: PtrInt; B: PtrInt; C: PtrInt; D: PtrInt; E: PtrInt;
  F: PtrInt): PtrInt;
begin
  Result := RawSystemCall(Number, A, B, C, D, E, F);
end;

function Checked(Answer: Int64): Int64;
begin
  if Answer >= 0 then
    Exit(Answer);
  LastError := -Answer;
  Result := -1;
end;

function SetFileTimes(Handle: THandle; Path: PChar; Accessed, Modified: Int64): SizeInt;
var
  Times: array[0..3] of Int64 = (0, 0, 0, 0);
begin
  Times[0] := Accessed;
  Times[2] := Modified;
  if Path <> nil then
    Handle := CurrentDirectory;
  Result := SystemCall(CallSetTimes, Handle, PtrInt(Path), PtrInt(@Times));
end;

function NextEntry(var Reader: TDirectoryReader): PKernelEntry;
begin
  if Reader.Position >= Reader.Filled then
  begin
    Reader.Position := 0;
    Reader.Filled := Checked(KernelReadDirectory(Reader.Handle, @Reader.Buffer,
      SizeOf(Reader.Buffer)));
    if Reader.Filled <= 0 then
      Exit(nil);
  end;
  Result := @Reader.Buffer[Reader.Position];
  Inc(Reader.Position, Result^.Size);
  Reader.Offset := Result^.NextOffset;
end;

function LinkTarget(Path: PChar): RawByteString;
var
  Buffer: array[0..MaxPathLen] of Char;
begin
  SetString(Result, PChar(@Buffer[0]), Checked(KernelReadLink(Path, @Buffer[0], SizeOf(Buffer))));
end;

function EnvironmentValue(Name: PChar): PChar;
var
  Entry: PPChar;
  Len: SizeInt;
begin
  Len := StrLen(Name);
  Entry := envp;
  while (Len > 0) and (Entry^ <> nil) do
  begin
    if (StrLen(Entry^) > Len) and (Entry^[Len] = '=') and (CompareByte(Entry^^, Name^,
      Len) = 0) then
      Exit(Entry^ + Len + 1);
    Inc(Entry);
  end;
  Result := nil;
end;

function AwaitProcess(Process: LongInt): LongInt;
var
  Status: LongInt;
begin
  while Checked(KernelWait(Process, @Status, 0)) < 0 do
    if LastError <> ErrorInterrupted then
      Exit(-1);
  if Status and $7F = 0 then
    Result := Status shr 8 and $FF
  else
    Result := -Status;
end;

function ArgumentVector(const Name: RawByteString; const Arguments: array of RawByteString): PPChar;
var
  I: SizeInt;
begin
  Result := AllocMem((Length(Arguments) + 2) * SizeOf(PChar));
  Result[0] := PChar(Name);
  for I := 0 to High(Arguments) do
    Result[I + 1] := PChar(Arguments[I]);
end;

function RunProcess(const Path: RawByteString; const Arguments: array of RawByteString): LongInt;
var
  Vector: PPChar;
begin
  Vector := ArgumentVector(Path, Arguments);
  Result := Checked(KernelFork);
  if Result = 0 then
  begin
    KernelExecute(PChar(Path), Vector, envp);
    KernelExit(127);
  end;
  FreeMem(Vector);
  if Result > 0 then
    Result := AwaitProcess(Result);
end;

function DiskSpace(Path: PChar): TDiskSpace;
var
  Status: record
    Kind, BlockSize: {$ifdef CPUS390X}DWord{$else}Int64{$endif};
    Blocks, Free, Available: Int64;
    Rest: array[0..15] of Int64;
  end;
begin
  Result.Total := -1;
  Result.Available := -1;
  if Checked(SystemCall(CallStatFs, PtrInt(Path), PtrInt(@Status))) < 0 then
    Exit;
  Result.Total := Status.Blocks * Status.BlockSize;
  Result.Available := Status.Available * Status.BlockSize;
end;

function OSMessage(Error: LongInt): AnsiString;
begin
  if (Error >= 0) and (Error <= High(OSMessages)) then
    Exit(OSMessages[Error]);
  Str(Error, Result);
  Result := 'Unknown Error (' + Result + ')';
end;

{$I pinionkernel/calendar.inc}
{$I pinionkernel/zone.inc}
{$I pinionkernel/names.inc}
{$I pinionkernel/surroundings.inc}

end.
