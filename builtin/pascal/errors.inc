{ Run-time errors: the failed checks that the compiler calls, and what becomes of them. }

const
  errDiskRead = 100;
  errDiskWrite = 101;
  errNotAssigned = 102;
  errNotOpen = 103;
  errNotForInput = 104;
  errNotForOutput = 105;
  errNumericFormat = 106;
  errEnumeration = 107;
  errDivision = 200;
  errRange = 201;
  errHeapOverflow = 203;
  errInvalidPointer = 204;
  errFloatInvalid = 207;
  errObjectNotInitialized = 210;
  errAbstract = 211;
  errMisaligned = 214;
  errOverflow = 215;
  errAccess = 216;
  errUnhandledException = 217;
  errInvalidCast = 219;
  errAssertion = 227;

{ Where the routine that calls this will return to. That routine must not be inlined. }
function ReturnAddress: CodePointer; noinline;
var
  Frames: array[0..2] of CodePointer;
begin
  Frames[2] := @ReturnAddress;
  KernelBacktrace(@Frames[0], Length(Frames));
  Result := Frames[2];
end;

procedure StopWithError(Code: LongInt; Address: CodePointer); noreturn;
begin
  ErrorCode := Word(Code);
  ErrorAddr := Address;
  Halt(Code);
end;

var
  { Set in a program that has code which could tell. The others are spared the unwinder. }
  ErrorRaiser: procedure(Code: LongInt; Address: CodePointer);

{ SysUtils installs an ErrorProc that raises an exception of the matching class. }
procedure HandleErrorAt(Code: LongInt; Address: CodePointer); noreturn;
begin
  if Assigned(ErrorProc) then
    ErrorProc(Code, Address, nil);
  if Assigned(ErrorRaiser) then
    ErrorRaiser(Code, Address);
  StopWithError(Code, Address);
end;

procedure RtlError(Code: LongInt); noreturn; noinline;
begin
  HandleErrorAt(Code, ReturnAddress);
end;

procedure RunError(Code: Word); noinline;
begin
  StopWithError(Code, ReturnAddress);
end;

procedure Error(RunTimeError: TRuntimeError);
begin
  RtlError(RuntimeErrorExitCodes[RunTimeError]);
end;

procedure AbstractError;
begin
  if Assigned(AbstractErrorProc) then
    AbstractErrorProc();
  RtlError(errAbstract);
end;

function IOResult: Word;
begin
  Result := InOutRes;
  InOutRes := 0;
end;

procedure CheckInOutResult; inline;
begin
  if InOutRes <> 0 then
    RtlError(IOResult);
end;

procedure SysAssert(const Msg, FileName: ShortString; Line: LongInt; Address: Pointer);
begin
  if Msg = '' then
    Write(StdErr, 'Assertion failed')
  else
    Write(StdErr, Msg);
  WriteLn(StdErr, ' (', FileName, ', line ', Line, ').');
  WriteLn(StdErr);
  Halt(errAssertion);
end;

procedure AssertFailed(const Msg, FileName: ShortString; Line: LongInt); noinline;
begin
  if Assigned(AssertErrorProc) then
    AssertErrorProc(Msg, FileName, Line, ReturnAddress)
  else
    RtlError(errAssertion);
end;

{ Every program reaches this, and concatenation would bring in the heap. }
function SysBackTraceStr(Address: CodePointer): ShortString; noinline;
begin
  Result := HexStr(PtrUInt(Address), 19);
  Result[1] := ' ';
  Result[2] := ' ';
  Result[3] := '$';
end;
