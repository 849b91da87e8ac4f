{ Conveniences on top of BaseUnix: running programs, pipes, locks and the time of day. }
unit Unix;

{$mode objfpc}{$H+}{$R-}{$Q-}{$I-}

interface

uses
  BaseUnix, UnixType;

{$I unixtype/aliases.inc}
{$I unix/constants.inc}

type
  TPipe = TFilDes;
  TFSearchOption = (NoCurrentDirectory, CurrentDirectoryFirst, CurrentDirectoryLast);
  TZoneNames = array[Boolean] of PChar;

function GetTZDaylight: Boolean;
function GetTZName: TZoneNames;

property TZDaylight: Boolean read GetTZDaylight;
property TZName: TZoneNames read GetTZName;

function GetTimezoneFile: ShortString;
{ Chooses the zone that GetLocalTimezone consults. An empty name stands for the local one. }
procedure ReadTimezoneFile(Name: ShortString);
{ From now on, local time is what it is in that zone at the given Unix time. }
procedure GetLocalTimezone(Moment: cint); overload;
procedure GetLocalTimezone(Moment: cint; var LeapCorrection, LeapHit: cint); overload;
procedure ReReadLocalTime;
function FpGetTimeOfDay(Time: PTimeVal; Zone: PTimeZone): cint;
function FpFsync(Handle: cint): cint;
function FpFlock(Handle, Mode: cint): cint; overload;
function FpFlock(var F: Text; Mode: cint): cint; overload;
function FpFlock(var F: file; Mode: cint): cint; overload;
function FpFStatFS(Handle: cint; Info: PStatFS): cint;
function FpStatFS(Path: PChar; Info: PStatFS): cint; overload;
function FpStatFS(const Path: RawByteString; Info: PStatFS): cint; overload;
function TellDir(Directory: PDir): TOff;
procedure SeekDir(Directory: PDir; Position: TOff);
function GetHostName: string;
function GetDomainName: string;
procedure SigRaise(Signal: Integer);
function WIfStopped(Status: Integer): Boolean;
function W_ExitCode(Code, Signal: Integer): Integer;
function W_StopCode(Signal: Integer): Integer;
function WaitProcess(Process: cint): cint;
function FSearch(const Path: RawByteString; DirList: RawByteString;
  Strategy: TFSearchOption = CurrentDirectoryFirst): RawByteString; overload;
function FSearch(const Path: UnicodeString; DirList: UnicodeString;
  Strategy: TFSearchOption = CurrentDirectoryFirst): UnicodeString; overload;
function FpExecV(const Path: RawByteString; Arguments: PPChar): cint;
function FpExecVPE(const Path: RawByteString; Arguments, Environment: PPChar): cint;
function FpExecVP(const Path: RawByteString; Arguments: PPChar): cint;
function FpExecLE(const Path: RawByteString; const Arguments: array of RawByteString;
  Environment: PPChar): cint;
function FpExecLPE(const Path: RawByteString; const Arguments: array of RawByteString;
  Environment: PPChar): cint;
function FpExecL(const Path: RawByteString; const Arguments: array of RawByteString): cint;
function FpExecLP(const Path: RawByteString; const Arguments: array of RawByteString): cint;
{ Returns the shell's status as FpWaitPid gives it. }
function FpSystem(const Command: RawByteString): cint;
function AssignPipe(var Reading, Writing: cint): cint; overload;
function AssignPipe(var Reading, Writing: Text): cint; overload;
function AssignPipe(var Reading, Writing: file): cint; overload;
function POpen(var F: Text; const Command: RawByteString; Direction: Char): cint; overload;
function PClose(var F: Text): cint; overload;
function POpen(var F: file; const Command: RawByteString; Direction: Char): cint; overload;
function PClose(var F: file): cint; overload;
function AssignStream(var StreamIn, StreamOut: Text; const Path: RawByteString;
  const Arguments: array of RawByteString): cint; overload;
function AssignStream(var StreamIn, StreamOut, StreamErr: Text; const Path: RawByteString;
  const Arguments: array of RawByteString): cint; overload;

implementation

uses
  PinionKernel;

{$I unix/zone.inc}

function FpGetTimeOfDay(Time: PTimeVal; Zone: PTimeZone): cint;
begin
  Result := Checked(SystemCall(CallGetTimeOfDay, PtrInt(Time), PtrInt(Zone)));
end;

function FpFsync(Handle: cint): cint;
begin
  Result := Checked(KernelSync(Handle));
end;

function FpFlock(Handle, Mode: cint): cint;
begin
  Result := Checked(SystemCall(CallLockFile, Handle, Mode));
end;

function FpFlock(var F: Text; Mode: cint): cint;
begin
  Result := FpFlock(TextRec(F).Handle, Mode);
end;

function FpFlock(var F: file; Mode: cint): cint;
begin
  Result := FpFlock(FileRec(F).Handle, Mode);
end;

function FpFStatFS(Handle: cint; Info: PStatFS): cint;
begin
  Result := Checked(SystemCall(CallFileStatFs, Handle, PtrInt(Info)));
end;

function FpStatFS(Path: PChar; Info: PStatFS): cint;
begin
  Result := Checked(SystemCall(CallStatFs, PtrInt(Path), PtrInt(Info)));
end;

function FpStatFS(const Path: RawByteString; Info: PStatFS): cint;
begin
  Result := FpStatFS(PChar(Path), Info);
end;

function TellDir(Directory: PDir): TOff;
begin
  Result := PDirectoryReader(Directory)^.Offset;
end;

procedure SeekDir(Directory: PDir; Position: TOff);
var
  Reader: PDirectoryReader absolute Directory;
begin
  Reader^.Offset := FpLseek(Reader^.Handle, Position, SEEK_SET);
  Reader^.Filled := 0;
end;

function SystemName: UtsName;
begin
  FpUname(Result);
end;

function GetHostName: string;
begin
  Result := SystemName.Nodename;
end;

function GetDomainName: string;
begin
  Result := SystemName.Domain;
end;

procedure SigRaise(Signal: Integer);
begin
  FpKill(FpGetpid, Signal);
end;

function WIfStopped(Status: Integer): Boolean;
begin
  Result := Status and $FF = $7F;
end;

function W_ExitCode(Code, Signal: Integer): Integer;
begin
  Result := Code shl 8 or Signal;
end;

function W_StopCode(Signal: Integer): Integer;
begin
  Result := Signal shl 8 or $7F;
end;

function WaitProcess(Process: cint): cint;
begin
  Result := AwaitProcess(Process);
end;

function FSearch(const Path: RawByteString; DirList: RawByteString;
  Strategy: TFSearchOption): RawByteString;
begin
  case Strategy of
    CurrentDirectoryFirst: DirList := '.:' + DirList;
    CurrentDirectoryLast: DirList := DirList + ':.';
  end;
  if Pos('/', Path) > 0 then
    Exit(Path);
  Result := FoundIn(Path, DirList);
  if Copy(Result, 1, 2) = './' then
    Delete(Result, 1, 2);
end;

function FSearch(const Path: UnicodeString; DirList: UnicodeString;
  Strategy: TFSearchOption): UnicodeString;
begin
  Result := FSearch(ToSingleByteFileSystemEncodedFileName(Path),
    ToSingleByteFileSystemEncodedFileName(DirList), Strategy);
end;

function FpExecV(const Path: RawByteString; Arguments: PPChar): cint;
begin
  Result := FpExecve(Path, Arguments, envp);
end;

function FpExecVPE(const Path: RawByteString; Arguments, Environment: PPChar): cint;
begin
  Result := FpExecve(FSearch(Path, EnvironmentValue('PATH'), NoCurrentDirectory), Arguments,
    Environment);
end;

function FpExecVP(const Path: RawByteString; Arguments: PPChar): cint;
begin
  Result := FpExecVPE(Path, Arguments, envp);
end;

function FpExecLE(const Path: RawByteString; const Arguments: array of RawByteString;
  Environment: PPChar): cint;
var
  Vector: PPChar;
begin
  Vector := ArgumentVector(Path, Arguments);
  Result := FpExecve(Path, Vector, Environment);
  FreeMem(Vector);
end;

function FpExecLPE(const Path: RawByteString; const Arguments: array of RawByteString;
  Environment: PPChar): cint;
begin
  Result := FpExecLE(FSearch(Path, EnvironmentValue('PATH'), NoCurrentDirectory), Arguments,
    Environment);
end;

function FpExecL(const Path: RawByteString; const Arguments: array of RawByteString): cint;
begin
  Result := FpExecLE(Path, Arguments, envp);
end;

function FpExecLP(const Path: RawByteString; const Arguments: array of RawByteString): cint;
begin
  Result := FpExecLPE(Path, Arguments, envp);
end;

{ Runs a program with those of the handles that are not negative as its standard ones. }
function Spawn(const Path: RawByteString; const Arguments: array of RawByteString;
  const Handles: array of cint): cint;
var
  I: cint;
begin
  Result := FpFork;
  if Result <> 0 then
    Exit;
  for I := 0 to High(Handles) do
    if Handles[I] >= 0 then
      FpDup2(Handles[I], I);
  FpExecLP(Path, Arguments);
  FpExit(127);
end;

function FpSystem(const Command: RawByteString): cint;
var
  Child: TPid;
begin
  Child := Spawn('/bin/sh', ['-c', Command], []);
  if Child < 0 then
    Exit(-1);
  while FpWaitPid(Child, Result, 0) < 0 do
    if FpGetErrno <> ESysEINTR then
      Exit(-1);
end;

procedure Attach(var F: Text; Handle: cint; Writing: Boolean);
begin
  Assign(F, '');
  if Writing then
    Rewrite(F)
  else
    Reset(F);
  TextRec(F).Handle := Handle;
end;

procedure Attach(var F: file; Handle: cint; Writing: Boolean);
const
  Modes: array[Boolean] of LongInt = (fmInput, fmOutput);
begin
  Assign(F, '');
  FileRec(F).Handle := Handle;
  FileRec(F).Mode := Modes[Writing];
  FileRec(F).RecSize := 1;
end;

function OpenPipe(out Ends: TFilDes; Flags: cint): cint;
begin
  Ends[0] := -1;
  Ends[1] := -1;
  Result := Checked(KernelPipe(@Ends, Flags));
end;

function AssignPipe(var Reading, Writing: cint): cint;
var
  Ends: TFilDes;
begin
  Result := OpenPipe(Ends, 0);
  Reading := Ends[0];
  Writing := Ends[1];
end;

generic function AttachPipe<T>(var Reading, Writing: T): cint;
var
  Ends: TFilDes;
begin
  Result := OpenPipe(Ends, 0);
  if Result < 0 then
    Exit;
  Attach(Reading, Ends[0], False);
  Attach(Writing, Ends[1], True);
end;

type
  TUntypedFile = file;

function AssignPipe(var Reading, Writing: Text): cint;
begin
  Result := specialize AttachPipe<Text>(Reading, Writing);
end;

function AssignPipe(var Reading, Writing: file): cint;
begin
  Result := specialize AttachPipe<TUntypedFile>(Reading, Writing);
end;

{ Returns the child, and our end of a pipe to its input or from its output. }
function SpawnShell(const Command: RawByteString; Writing: Boolean; out Handle: cint): cint;
var
  Ends: TFilDes;
begin
  if OpenPipe(Ends, OpenCloseOnExec) < 0 then
    Exit(-1);
  if Writing then
    Result := Spawn('/bin/sh', ['-c', Command], [Ends[0]])
  else
    Result := Spawn('/bin/sh', ['-c', Command], [-1, Ends[1]]);
  Handle := Ends[Ord(Writing)];
  FpClose(Ends[Ord(not Writing)]);
  if Result < 0 then
    FpClose(Handle);
end;

function POpen(var F: Text; const Command: RawByteString; Direction: Char): cint;
var
  Handle, Child: cint;
begin
  Child := SpawnShell(Command, UpCase(Direction) = 'W', Handle);
  if Child < 0 then
    Exit(-1);
  Attach(F, Handle, UpCase(Direction) = 'W');
  pcint(@TextRec(F).UserData)^ := Child;
  Result := 0;
end;

function PClose(var F: Text): cint;
begin
  Close(F);
  Result := WaitProcess(pcint(@TextRec(F).UserData)^);
end;

function POpen(var F: file; const Command: RawByteString; Direction: Char): cint;
var
  Handle, Child: cint;
begin
  Child := SpawnShell(Command, UpCase(Direction) = 'W', Handle);
  if Child < 0 then
    Exit(-1);
  Attach(F, Handle, UpCase(Direction) = 'W');
  pcint(@FileRec(F).UserData)^ := Child;
  Result := 0;
end;

function PClose(var F: file): cint;
begin
  Close(F);
  Result := WaitProcess(pcint(@FileRec(F).UserData)^);
end;

{ Streams are our ends of the child's input, output and, if there are three, error output. }
function SpawnWithStreams(const Streams: array of PText; const Path: RawByteString;
  const Arguments: array of RawByteString): cint;
var
  Ends: TFilDes;
  Theirs: array[0..2] of cint = (-1, -1, -1);
  I: Integer;
begin
  for I := 0 to High(Streams) do
    if OpenPipe(Ends, OpenCloseOnExec) = 0 then
    begin
      Attach(Streams[I]^, Ends[Ord(I = 0)], I = 0);
      Theirs[I] := Ends[Ord(I <> 0)];
    end;
  Result := -1;
  if IndexDWord(Theirs, Length(Streams), High(DWord)) < 0 then
    Result := Spawn(Path, Arguments, Theirs);
  for I := 0 to High(Streams) do
  begin
    KernelClose(Theirs[I]);
    pcint(@TextRec(Streams[I]^).UserData)^ := Result;
  end;
end;

function AssignStream(var StreamIn, StreamOut: Text; const Path: RawByteString;
  const Arguments: array of RawByteString): cint;
begin
  Result := SpawnWithStreams([@StreamOut, @StreamIn], Path, Arguments);
end;

function AssignStream(var StreamIn, StreamOut, StreamErr: Text; const Path: RawByteString;
  const Arguments: array of RawByteString): cint;
begin
  Result := SpawnWithStreams([@StreamOut, @StreamIn, @StreamErr], Path, Arguments);
end;

end.
