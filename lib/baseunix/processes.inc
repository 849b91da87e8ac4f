{ Processes, their owners and limits, and time. }

function FpFork: TPid;
begin
  Result := Checked(KernelFork);
end;

function FpExecve(Path: PChar; Arguments, Environment: PPChar): cint;
begin
  Result := Checked(KernelExecute(Path, Arguments, Environment));
end;

function FpExecve(const Path: RawByteString; Arguments, Environment: PPChar): cint;
begin
  Result := FpExecve(PChar(Path), Arguments, Environment);
end;

function FpExecv(Path: PChar; Arguments: PPChar): cint;
begin
  Result := FpExecve(Path, Arguments, envp);
end;

function FpExecv(const Path: RawByteString; Arguments: PPChar): cint;
begin
  Result := FpExecve(Path, Arguments, envp);
end;

function CreateShellArgV(const Command: RawByteString): PPChar;
begin
  Result := ArgumentVector('/bin/sh', ['-c', '']);
  Result[2] := AllocMem(Length(Command) + 1);
  Move(Pointer(Command)^, Result[2]^, Length(Command));
end;

procedure FreeShellArgV(Arguments: PPChar);
begin
  if Arguments <> nil then
    FreeMem(Arguments[2]);
  FreeMem(Arguments);
end;

procedure FpExit(Status: cint);
begin
  KernelExit(Status);
end;

function FpWaitPid(Process: TPid; Status: pcint; Options: cint): TPid;
begin
  Result := Checked(KernelWait(Process, Status, Options));
end;

function FpWaitPid(Process: TPid; var Status: cint; Options: cint): TPid;
begin
  Result := FpWaitPid(Process, pcint(@Status), Options);
end;

function FpWait(var Status: cint): TPid;
begin
  Result := FpWaitPid(-1, Status, 0);
end;

function WExitStatus(Status: cint): cint;
begin
  Result := Status shr 8 and $FF;
end;

function WStopSig(Status: cint): cint;
begin
  Result := WExitStatus(Status);
end;

function WTermSig(Status: cint): cint;
begin
  Result := Status and $7F;
end;

function WIfExited(Status: cint): Boolean;
begin
  Result := WTermSig(Status) = 0;
end;

function WIfSignaled(Status: cint): Boolean;
begin
  Result := (Status and $FF <> $7F) and not WIfExited(Status);
end;

function FpGetpid: TPid;
begin
  Result := GetProcessID;
end;

function FpGetppid: TPid;
begin
  Result := Call(CallGetParent);
end;

function FpGetuid: TUid;
begin
  Result := Call(CallGetUser);
end;

function FpGeteuid: TUid;
begin
  Result := Call(CallGetEffectiveUser);
end;

function FpGetgid: TGid;
begin
  Result := Call(CallGetGroup);
end;

function FpGetegid: TGid;
begin
  Result := Call(CallGetEffectiveGroup);
end;

function FpSetuid(User: TUid): cint;
begin
  Result := Call(CallSetUser, User);
end;

function FpSetgid(Group: TGid): cint;
begin
  Result := Call(CallSetGroup, Group);
end;

function FpGetgroups(Capacity: cint; var Groups: TGrpArr): cint;
begin
  Result := Call(CallGetGroups, Capacity, PtrInt(@Groups));
end;

function FpGetpgrp: TPid;
begin
  Result := Call(CallGetProcessGroup);
end;

function FpSetsid: TPid;
begin
  Result := Call(CallNewSession);
end;

function FpGetsid(Process: TPid): TPid;
begin
  Result := Call(CallGetSession, Process);
end;

function FpGetPriority(Which, Who: cint): cint;
begin
  Result := Call(CallGetPriority, Which, Who);
  if Result >= 0 then
    Result := 20 - Result;
end;

function FpSetPriority(Which, Who, Priority: cint): cint;
begin
  Result := Call(CallSetPriority, Which, Who, Priority);
end;

function FpNice(Change: cint): cint;
begin
  Result := FpSetPriority(PRIO_PROCESS, 0, FpGetPriority(PRIO_PROCESS, 0) + Change);
end;

function FpGetRLimit(Resource: cint; Limit: PRLimit): cint;
begin
  Result := Call(CallGetLimit, Resource, PtrInt(Limit));
end;

function FpSetRLimit(Resource: cint; Limit: PRLimit): cint;
begin
  Result := Call(CallSetLimit, Resource, PtrInt(Limit));
end;

function FpUname(var Name: UtsName): cint;
begin
  Result := Call(CallSystemName, PtrInt(@Name));
end;

function FpGetEnv(Name: PChar): PChar;
begin
  Result := EnvironmentValue(Name);
end;

function FpGetEnv(const Name: RawByteString): PChar;
begin
  Result := EnvironmentValue(PChar(Name));
end;

function FpTimes(var Times: tms): TClock;
begin
  Result := Call(CallTimes, PtrInt(@Times));
end;

function FpTime: time_t;
begin
  Result := KernelClock(WallClock) div 1000000000;
end;

function FpTime(var Seconds: time_t): time_t;
begin
  Seconds := FpTime();
  Result := Seconds;
end;

function FpTime(Seconds: ptime_t): time_t;
begin
  Result := FpTime();
  if Seconds <> nil then
    Seconds^ := Result;
end;

function FpSetTimeOfDay(Time: PTimeVal; Zone: PTimeZone): cint;
begin
  Result := Call(CallSetTimeOfDay, PtrInt(Time), PtrInt(Zone));
end;

function FpNanoSleep(Wanted, Left: PTimeSpec): cint;
begin
  Result := Call(CallSleep, PtrInt(Wanted), PtrInt(Left));
end;

function FpSleep(Seconds: cuint): cuint;
var
  Left: TTimeSpec;
begin
  Result := 0;
  if FpNanoSleep(TimeLimit(Int64(Seconds) * 1000, Left), @Left) < 0 then
    Result := Left.tv_sec + Ord(Left.tv_nsec >= 500000000);
end;

function FpAlarm(Seconds: cuint): cuint;
var
  { The interval, then the time until the next signal. }
  New, Old: array[0..1] of TTimeVal;
begin
  FillChar(New, SizeOf(New), 0);
  New[1].tv_sec := Seconds;
  Call(CallSetTimer, 0, PtrInt(@New), PtrInt(@Old));
  Result := Old[1].tv_sec + Ord(Old[1].tv_usec > 0);
end;
