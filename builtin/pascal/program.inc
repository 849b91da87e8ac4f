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
  Interrupt = 2;
  Quit = 3;
  BusError = 7;
  Arithmetic = 8;
  OverflowMargin = 1024 * 1024;
  ArithmeticErrors: array[0..7] of Byte = (207, 200, 215, 208, 205, 206, 207, 207);
begin
  case Signal of
    Interrupt: Code := 217;
    Quit: Code := 233;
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

const
  ErrorTexts: array[1..15] of record
    First, Last: Byte;
    Text: string[20];
  end = (
    (First: 2; Last: 3; Text: 'no such file'),
    (First: 5; Last: 5; Text: 'access denied'),
    (First: 102; Last: 105; Text: 'the file is not open'),
    (First: 106; Last: 106; Text: 'not a number'),
    (First: 200; Last: 200; Text: 'division by zero'),
    (First: 201; Last: 201; Text: 'out of range'),
    (First: 202; Last: 202; Text: 'stack overflow'),
    (First: 203; Last: 203; Text: 'out of memory'),
    (First: 204; Last: 204; Text: 'invalid pointer'),
    (First: 205; Last: 208; Text: 'floating-point error'),
    (First: 211; Last: 211; Text: 'abstract method'),
    (First: 215; Last: 215; Text: 'arithmetic overflow'),
    (First: 216; Last: 216; Text: 'access violation'),
    (First: 217; Last: 217; Text: 'unhandled exception'),
    (First: 219; Last: 219; Text: 'invalid cast'));

procedure ReportError; noinline;
var
  I: SizeInt;
begin
  SysFlushStdIO;
  if WriteErrorsToStdErr then
    OpenStandard(StdOut, StdErrorHandle, fmOutput);
  Write(StdOut, 'Runtime error ', ErrorCode, ' at $', HexStr(PtrUInt(ErrorAddr), 16));
  for I := Low(ErrorTexts) to High(ErrorTexts) do
    with ErrorTexts[I] do
      if WriteErrorsToStdErr and (ErrorCode >= First) and (ErrorCode <= Last) then
        Write(StdOut, ': ', Text);
  WriteLn(StdOut);
  if Assigned(ErrorTraceWriter) then
    ErrorTraceWriter(StdOut)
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

function WholeArgument(Index: LongInt): AnsiString; public name 'pascal_argument';
var
  Buffer: array[0..MaxPathLen] of Char;
begin
  if Index = 0 then
    SetString(Result, PChar(@Buffer[0]),
      KernelReadLink('/proc/self/exe', @Buffer[0], SizeOf(Buffer)))
  else if (Index > 0) and (Index < argc) then
    Result := argv[Index];
end;

function ParamStr(Index: LongInt): ShortString;
begin
  Result := WholeArgument(Index);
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

function ArrayStringToPPChar(const Strings: array of AnsiString; Reserved: LongInt): PPChar;
var
  I: SizeInt;
begin
  Result := AllocMem((Reserved + Length(Strings) + 1) * SizeOf(PChar));
  for I := 0 to High(Strings) do
    Result[Reserved + I] := PChar(Strings[I]);
end;

function StringToPPChar(S: PChar; Reserved: Integer): PPChar;
var
  Count: SizeInt;
  Closing: set of Char;
begin
  Result := AllocMem((Reserved + StrLen(S) div 2 + 2) * SizeOf(PChar));
  Count := Reserved;
  while S^ <> #0 do
  begin
    Closing := [#9, #10, ' '];
    if not (S^ in Closing) then
    begin
      if S^ = '"' then
        Closing := [S^];
      Inc(S, Ord(S^ = '"'));
      Result[Count] := S;
      Inc(Count);
      while (S^ <> #0) and not (S^ in Closing) do
        Inc(S);
      if S^ = #0 then
        Break;
      S^ := #0;
    end;
    Inc(S);
  end;
end;

function StringToPPChar(var S: AnsiString; Reserved: Integer): PPChar;
begin
  UniqueString(S);
  Result := StringToPPChar(PChar(S), Reserved);
end;

function SysSetCtrlBreakHandler(Handler: TCtrlBreakHandler): TCtrlBreakHandler;
begin
  Result := nil;
end;
