{ In a program that imports from C, the C library ends the process, so that it flushes its files, and
  starts threads, since it keeps their variables. Only such a program reaches this. }

type
  TCThreadEntry = function(Thread: Pointer): Pointer; cdecl;

procedure CExit(Code: LongInt); cdecl; external 'c' name 'exit';
function pthread_attr_init(var Attributes): LongInt; cdecl; external 'pthread';
function pthread_attr_destroy(var Attributes): LongInt; cdecl; external 'pthread';
function pthread_attr_setstacksize(var Attributes; Size: SizeUInt): LongInt; cdecl;
  external 'pthread';
function pthread_detach(Handle: PtrUInt): LongInt; cdecl; external 'pthread';
function pthread_create(out Handle: PtrUInt; var Attributes; Entry: TCThreadEntry;
  Thread: Pointer): LongInt; cdecl; external 'pthread';

const
  { As in the kernel. }
  SignalStackSize = 1024 * 1024;

threadvar
  CThreadEnding: ^Jmp_Buf;

procedure RtlExitThroughC;
begin
  ExitThroughC := @CExit;
end;

function RunCThread(Thread: Pointer): Pointer; cdecl;
var
  Ending: Jmp_Buf;
  SignalStack: array[1..SignalStackSize] of Byte;
begin
  KernelUseSignalStack(@SignalStack);
  CThreadEnding := @Ending;
  if SetJmp(Ending) = 0 then
    RunThread(Thread);
  KernelLeaveThread;
  Result := nil;
end;

procedure EndCThread;
begin
  LongJmp(CThreadEnding^, 1);
end;

function StartCThread(Thread: PThread): Boolean;
var
  Attributes: array[0..15] of PtrUInt;
  Handle: PtrUInt;
begin
  pthread_attr_init(Attributes);
  pthread_attr_setstacksize(Attributes, Thread^.StackSize + SignalStackSize);
  Result := pthread_create(Handle, Attributes, @RunCThread, Thread) = 0;
  pthread_attr_destroy(Attributes);
  if Result then
    pthread_detach(Handle);
end;

procedure RtlStartThreadsThroughC;
begin
  StartThread := @StartCThread;
  LeaveThread := @EndCThread;
end;
