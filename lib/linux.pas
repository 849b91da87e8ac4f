{ The system calls that only Linux has. A failure returns -1, and leaves its number in errno. }
unit Linux;

{$mode objfpc}{$R-}{$Q-}{$packrecords c}

interface

uses
  UnixType;

{$I linux/constants.inc}

type
  clockid_t = cint;
  TCloneFunc = function(Argument: Pointer): LongInt; cdecl;

  PSysInfo = ^TSysInfo;
  TSysInfo = record
    uptime: clong;
    loads: array[0..2] of culong;
    totalram, freeram, sharedram, bufferram, totalswap, freeswap: culong;
    procs, pad: cushort;
    totalhigh, freehigh: culong;
    mem_unit: cuint;
  end;

  PUser_Desc = ^user_desc;
  user_desc = record
    entry_number, base_addr, limit, flags: cuint;
  end;
  TUser_Desc = user_desc;

  PEPoll_Data = ^EPoll_Data;
  EPoll_Data = record
    case Integer of
      0: (ptr: Pointer);
      1: (fd: cint);
      2: (u32: cuint);
      3: (u64: cuint64);
  end;
  TEPoll_Data = EPoll_Data;

  PEPoll_Event = ^EPoll_Event;
  EPoll_Event = {$ifdef CPUX86_64}packed{$endif} record
    Events: cuint32;
    Data: TEPoll_Data;
  end;
  TEPoll_Event = EPoll_Event;

  Puser_cap_header = ^user_cap_header;
  user_cap_header = record
    version: cuint32;
    pid: cint;
  end;

  Puser_cap_data = ^user_cap_data;
  user_cap_data = record
    effective, permitted, inheritable: cuint32;
  end;

  Pinotify_event = ^inotify_event;
  inotify_event = packed record
    wd: cint;
    mask, cookie, len: cuint32;
    { The first of len characters. }
    name: Char;
  end;

function Sysinfo(Info: PSysInfo): cint;
function futex(Address: pcint; Operation, Value: cint; Timeout: PTimeSpec; Other: pcint;
  Third: cint): cint;
function futex(var Address; Operation, Value: cint; Timeout: PTimeSpec; var Other;
  Third: cint): cint;
function futex(var Address; Operation, Value: cint; var Timeout: TTimeSpec; var Other;
  Third: cint): cint;
function futex(Address: pcint; Operation, Value: cint; Timeout: PTimeSpec): cint;
function futex(var Address; Operation, Value: cint; Timeout: PTimeSpec): cint;
function futex(var Address; Operation, Value: cint; var Timeout: TTimeSpec): cint;
function futex_op(Operation, Operand, Comparison, Compared: cint): cint;
procedure sched_yield;
function epoll_create(Size: cint): cint;
function epoll_ctl(Watcher, Operation, Handle: cint; Event: PEPoll_Event): cint;
function epoll_wait(Watcher: cint; Events: PEPoll_Event; Capacity, Milliseconds: cint): cint;
function capget(Header: Puser_cap_header; Data: Puser_cap_data): cint;
function capset(Header: Puser_cap_header; Data: Puser_cap_data): cint;
function sync_file_range(Handle: cint; Offset, Count: off64_t; Flags: cuint): cint;
function fdatasync(Handle: cint): cint;
function inotify_init: cint;
function inotify_init1(Flags: cint): cint;
function inotify_add_watch(Watcher: cint; Path: PChar; Mask: cuint32): cint;
function inotify_rm_watch(Watcher, Watch: cint): cint;
function clock_getres(Clock: clockid_t; Time: PTimeSpec): cint;
function clock_gettime(Clock: clockid_t; Time: PTimeSpec): cint;
function clock_settime(Clock: clockid_t; Time: PTimeSpec): cint;
function setregid(Actual, Effective: gid_t): cint;
function setreuid(Actual, Effective: uid_t): cint;
{$ifdef CPUX86_64}
function modify_ldt(Operation: cint; Data: Pointer; Size: culong): cint;
{$endif}

implementation

uses
  Syscall;

function Sysinfo(Info: PSysInfo): cint;
begin
  Result := Do_SysCall(syscall_nr_sysinfo, PtrInt(Info));
end;

function futex(Address: pcint; Operation, Value: cint; Timeout: PTimeSpec; Other: pcint;
  Third: cint): cint;
begin
  Result := Do_SysCall(syscall_nr_futex, PtrInt(Address), Operation, Value, PtrInt(Timeout),
    PtrInt(Other), Third);
end;

function futex(var Address; Operation, Value: cint; Timeout: PTimeSpec; var Other;
  Third: cint): cint;
begin
  Result := futex(pcint(@Address), Operation, Value, Timeout, pcint(@Other), Third);
end;

function futex(var Address; Operation, Value: cint; var Timeout: TTimeSpec; var Other;
  Third: cint): cint;
begin
  Result := futex(pcint(@Address), Operation, Value, PTimeSpec(@Timeout), pcint(@Other), Third);
end;

function futex(Address: pcint; Operation, Value: cint; Timeout: PTimeSpec): cint;
begin
  Result := Do_SysCall(syscall_nr_futex, PtrInt(Address), Operation, Value, PtrInt(Timeout));
end;

function futex(var Address; Operation, Value: cint; Timeout: PTimeSpec): cint;
begin
  Result := futex(pcint(@Address), Operation, Value, Timeout);
end;

function futex(var Address; Operation, Value: cint; var Timeout: TTimeSpec): cint;
begin
  Result := futex(pcint(@Address), Operation, Value, PTimeSpec(@Timeout));
end;

function futex_op(Operation, Operand, Comparison, Compared: cint): cint;
begin
  Result := (Operation and $F) shl 28 or (Comparison and $F) shl 24 or (Operand and $FFF) shl 12
    or Compared and $FFF;
end;

procedure sched_yield;
begin
  Do_SysCall(syscall_nr_sched_yield);
end;

function epoll_create(Size: cint): cint;
begin
  { The newer call has no size, but refuses these flags as the older one would that size. }
  Result := Do_SysCall(syscall_nr_epoll_create1, -Ord(Size <= 0));
end;

function epoll_ctl(Watcher, Operation, Handle: cint; Event: PEPoll_Event): cint;
begin
  Result := Do_SysCall(syscall_nr_epoll_ctl, Watcher, Operation, Handle, PtrInt(Event));
end;

function epoll_wait(Watcher: cint; Events: PEPoll_Event; Capacity, Milliseconds: cint): cint;
begin
  Result := Do_SysCall(syscall_nr_epoll_pwait, Watcher, PtrInt(Events), Capacity, Milliseconds);
end;

function capget(Header: Puser_cap_header; Data: Puser_cap_data): cint;
begin
  Result := Do_SysCall(syscall_nr_capget, PtrInt(Header), PtrInt(Data));
end;

function capset(Header: Puser_cap_header; Data: Puser_cap_data): cint;
begin
  Result := Do_SysCall(syscall_nr_capset, PtrInt(Header), PtrInt(Data));
end;

function sync_file_range(Handle: cint; Offset, Count: off64_t; Flags: cuint): cint;
begin
  Result := Do_SysCall(syscall_nr_sync_file_range, Handle, Offset, Count, Flags);
end;

function fdatasync(Handle: cint): cint;
begin
  Result := Do_SysCall(syscall_nr_fdatasync, Handle);
end;

function inotify_init: cint;
begin
  Result := Do_SysCall(syscall_nr_inotify_init1);
end;

function inotify_init1(Flags: cint): cint;
begin
  Result := Do_SysCall(syscall_nr_inotify_init1, Flags);
end;

function inotify_add_watch(Watcher: cint; Path: PChar; Mask: cuint32): cint;
begin
  Result := Do_SysCall(syscall_nr_inotify_add_watch, Watcher, PtrInt(Path), Mask);
end;

function inotify_rm_watch(Watcher, Watch: cint): cint;
begin
  Result := Do_SysCall(syscall_nr_inotify_rm_watch, Watcher, Watch);
end;

function clock_getres(Clock: clockid_t; Time: PTimeSpec): cint;
begin
  Result := Do_SysCall(syscall_nr_clock_getres, Clock, PtrInt(Time));
end;

function clock_gettime(Clock: clockid_t; Time: PTimeSpec): cint;
begin
  Result := Do_SysCall(syscall_nr_clock_gettime, Clock, PtrInt(Time));
end;

function clock_settime(Clock: clockid_t; Time: PTimeSpec): cint;
begin
  Result := Do_SysCall(syscall_nr_clock_settime, Clock, PtrInt(Time));
end;

function setregid(Actual, Effective: gid_t): cint;
begin
  Result := Do_SysCall(syscall_nr_setregid, Actual, Effective);
end;

function setreuid(Actual, Effective: uid_t): cint;
begin
  Result := Do_SysCall(syscall_nr_setreuid, Actual, Effective);
end;

{$ifdef CPUX86_64}
function modify_ldt(Operation: cint; Data: Pointer; Size: culong): cint;
begin
  Result := Do_SysCall(syscall_nr_modify_ldt, Operation, PtrInt(Data), Size);
end;
{$endif}

end.
