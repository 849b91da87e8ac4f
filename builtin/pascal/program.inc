{ The start and the end of a program, its faults and its arguments. }

type
  PExitEntry = ^TExitEntry;
  TExitEntry = record
    Run: TProcedure;
    Previous: CodePointer;
    Next: PExitEntry;
  end;

var
  { How many units are initialized and not yet finalized. }
  RtlUnitsReady: LongInt;
  ExitEntries: PExitEntry;
  ExitThroughC: procedure(Code: LongInt); cdecl;
  InputBuffer, OutputBuffer: array[0..LargeBufferSize - 1] of Char;

procedure HandleFault(Signal, Code: LongInt; Address, Instruction: Pointer);
const
  BusError = 7;
  Arithmetic = 8;
  OverflowMargin = 1024 * 1024;
  ArithmeticErrors: array[0..7] of Byte = (207, 200, 215, 208, 205, 206, 207, 207);
begin
  case Signal of
    BusError: Code := 214;
    Arithmetic: Code := ArithmeticErrors[Code and 7];
  else
    Code := errAccess;
    if Abs(Address - StackBottom) < OverflowMargin then
      Code := 202;
  end;
  { Past the start of its instruction, as every address in a backtrace is. }
  HandleErrorAt(Code, Instruction + 1);
end;

procedure RtlStart;
const
  FirstStackSize = 8 * 1024 * 1024;
begin
  argc := KernelArgumentCount;
  argv := KernelArguments;
  envp := KernelEnvironment;
  StackLength := FirstStackSize;
  StackBottom := StackPointer - FirstStackSize;
  SysInitStdIO;
  SetTextBuf(Input, InputBuffer, SizeOf(InputBuffer));
  SetTextBuf(Output, OutputBuffer, SizeOf(OutputBuffer));
  KernelCatchFaults(@HandleFault);
  SysInitFPU;
end;

function ErrorText(Code: Word): PChar;
begin
  case Code of
    2, 3: Result := ': no such file';
    5: Result := ': access denied';
    errDiskRead: Result := ': cannot read';
    errDiskWrite: Result := ': cannot write';
    errNotAssigned..errNotForOutput: Result := ': the file is not open for that';
    errNumericFormat: Result := ': not a number';
    errDivision, 208: Result := ': division by zero';
    errRange: Result := ': out of range';
    202: Result := ': stack overflow';
    errHeapOverflow: Result := ': out of memory';
    errInvalidPointer: Result := ': invalid pointer';
    205..errFloatInvalid: Result := ': floating-point error';
    errAbstract: Result := ': abstract method called';
    errOverflow: Result := ': arithmetic overflow';
    errAccess: Result := ': access violation';
    errUnhandledException: Result := ': unhandled exception';
    errInvalidCast: Result := ': invalid cast';
  else
    Result := '';
  end;
end;

procedure ReportError;
begin
  SysFlushStdIO;
  if WriteErrorsToStdErr then
    OpenStandard(StdOut, StdErrorHandle, fmOutput);
  Write(StdOut, 'Runtime error ', ErrorCode, ' at $', HexStr(ErrorAddr));
  if WriteErrorsToStdErr then
    Write(StdOut, ErrorText(ErrorCode));
  WriteLn(StdOut);
  if (Raised <> nil) and (Raised^.Addr = ErrorAddr) then
    DumpExceptionBackTrace(StdOut)
  else
    Dump_Stack(StdOut, nil, ErrorAddr);
  WriteLn(StdOut);
end;

procedure RtlFinish; noreturn;
var
  Current: TProcedure;
begin
  while ExitProc <> nil do
  begin
    InOutRes := 0;
    Current := TProcedure(ExitProc);
    ExitProc := nil;
    Current();
  end;
  InOutRes := 0;
  if (ErrorAddr <> nil) and not NoErrMsg then
    ReportError;
  ErrorAddr := nil;
  FinalizeUnits;
  if Assigned(HeapReport) then
    HeapReport();
  SysFlushStdIO;
  if Assigned(ExitThroughC) then
    ExitThroughC(Smaller(ExitCode, MaxExitCode));
  KernelExit(Smaller(ExitCode, MaxExitCode));
end;

procedure Halt(Code: LongInt);
begin
  ExitCode := Code;
  WasHalted := True;
  RtlFinish;
end;

procedure RunExitEntry;
var
  Entry: TExitEntry;
begin
  Entry := ExitEntries^;
  Dispose(ExitEntries);
  ExitEntries := Entry.Next;
  ExitProc := Entry.Previous;
  Entry.Run();
end;

procedure AddExitProc(Proc: TProcedure);
var
  Entry: PExitEntry;
begin
  New(Entry);
  Entry^.Run := Proc;
  Entry^.Previous := ExitProc;
  Entry^.Next := ExitEntries;
  ExitEntries := Entry;
  ExitProc := @RunExitEntry;
end;

function ParamCount: LongInt;
begin
  Result := argc - 1;
end;

function ParamStr(Index: LongInt): AnsiString;
var
  Buffer: array[0..MaxPathLen] of Char;
begin
  if Index = 0 then
    SetString(Result, PChar(@Buffer[0]),
      KernelReadLink('/proc/self/exe', @Buffer[0], SizeOf(Buffer)))
  else if (Index > 0) and (Index < argc) then
    Result := argv[Index];
end;

var
  CommandLine: AnsiString;

function CmdLine: PChar;
var
  I: LongInt;
begin
  if CommandLine = '' then
    for I := 0 to argc - 1 do
    begin
      if I > 0 then
        CommandLine := CommandLine + ' ';
      if IndexChar0(argv[I]^, -1, ' ') < 0 then
        CommandLine := CommandLine + argv[I]
      else
        CommandLine := CommandLine + '"' + argv[I] + '"';
    end;
  Result := PChar(CommandLine);
end;

function get_cmdline: PChar;
begin
  Result := CmdLine;
end;

var
  { The compiler sets this in programs that ask for it. }
  RtlResourceStrings: PResourceStringEntry;

function ResourceStringTable: PResourceStringEntry;
begin
  Result := RtlResourceStrings;
end;

procedure EmptyMethod;
begin
end;

function StackTop: Pointer;
begin
  Result := StackBottom + StackLength;
end;

function ProcessID: SizeUInt;
begin
  Result := GetProcessID;
end;
