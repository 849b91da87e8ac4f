{ Raising and handling exceptions.

  Each thread has a list of the exceptions that are in flight or being handled, newest first.
  A handler starts by asking for the newest entry, and names that entry when it ends. }

type
  PRaise = ^TRaise;
  TRaise = record
    Entry: TExceptObject;
    { The run-time error that ends the program if nothing handles this. }
    Code: LongInt;
    { The kernel's record of the frames that it has passed. }
    Passage: record
      Origin, Stack: Pointer;
      Count: PLongInt;
      Addresses: array[0..15] of CodePointer;
    end;
  end;

threadvar
  Raised: PExceptObject;

var
  { Set once an exception is unhandled, and its frames have left the stack. }
  ErrorTraceWriter: procedure(var F: Text);
  { Set under -g. }
  SourceFrameWriter: procedure(var F: Text; Address: CodePointer);

function RaiseList: PExceptObject;
begin
  Result := Raised;
end;

function RtlCaught: PExceptObject; inline;
begin
  Result := Raised;
end;

{ Continues at the nearest handler, with the newest exception. }
procedure RtlUnwind; noreturn;
begin
  KernelUnwind(PRaise(Raised)^.Passage);
  ErrorTraceWriter := @DumpExceptionBackTrace;
  if (PRaise(Raised)^.Code <> errUnhandledException) or not Assigned(ExceptProc) then
    StopWithError(PRaise(Raised)^.Code, Raised^.Addr);
  ExceptProc(Raised^.FObject, Raised^.Addr, Raised^.FrameCount, Raised^.Frames);
  Halt(errUnhandledException);
end;

procedure PushException(Obj: TObject; Address: CodePointer; Code: LongInt);
var
  Entry: PExceptObject;
begin
  Entry := KernelAllocate(SizeOf(TRaise));
  if Entry = nil then
    StopWithError(errHeapOverflow, Address);
  PRaise(Entry)^.Code := Code;
  Entry^.FObject := Obj;
  Entry^.Addr := Address;
  Entry^.Next := Raised;
  Entry^.RefCount := 0;
  Entry^.FrameCount := 0;
  with PRaise(Entry)^.Passage do
  begin
    Origin := Address;
    Stack := nil;
    Count := @Entry^.FrameCount;
    Entry^.Frames := @Addresses[0];
  end;
  Raised := Entry;
end;

procedure RtlRaise(Obj: TObject; Address: CodePointer); noreturn; noinline;
begin
  if Address = nil then
    Address := ReturnAddress;
  PushException(Obj, Address, errUnhandledException);
  if Assigned(RaiseProc) then
    RaiseProc(Obj, Address, 0, nil);
  RtlUnwind;
end;

{ A run-time error has no object, so only a handler that names no class takes it. }
procedure RaiseError(Code: LongInt; Address: CodePointer);
begin
  PushException(nil, Address, Code);
  RtlUnwind;
end;

procedure RtlRaiseErrors;
begin
  ErrorRaiser := @RaiseError;
end;

{ `raise;` gets an entry of its own, since the handler that it leaves still ends its one. }
procedure RtlReraise(Entry: PExceptObject); noreturn;
begin
  PushException(Entry^.FObject, Entry^.Addr, PRaise(Entry)^.Code);
  PRaise(Raised)^.Passage := PRaise(Entry)^.Passage;
  PRaise(Raised)^.Passage.Count := @Raised^.FrameCount;
  Raised^.FrameCount := Entry^.FrameCount;
  RtlUnwind;
end;

{ Removes the entry, and frees its object unless that is acquired or raised again. }
procedure RtlHandled(Entry: PExceptObject);
var
  Link: ^PExceptObject;
  Obj: TObject;
begin
  Obj := Entry^.FObject;
  Link := @Raised;
  while Link^ <> nil do
    if Link^ = Entry then
      Link^ := Entry^.Next
    else
    begin
      if Link^^.FObject = Obj then
        Obj := nil;
      Link := @Link^^.Next;
    end;
  if Entry^.RefCount <> 0 then
    Obj := nil;
  KernelFree(Entry);
  Obj.Free;
end;

{ An exception does not leave a safecall routine: it becomes a result code, and a code that
  means failure becomes an error in the caller. }
function RtlEndSafeCall(Instance: TObject): HRESULT;
begin
  Result := E_UNEXPECTED;
  if Instance <> nil then
    Result := Instance.SafeCallException(Raised^.FObject, Raised^.Addr);
  RtlHandled(Raised);
end;

procedure RtlFailSafeCall(Code: HRESULT); noreturn; noinline;
begin
  if Assigned(SafeCallErrorProc) then
    SafeCallErrorProc(Code, ReturnAddress);
  HandleErrorAt(RuntimeErrorExitCodes[reSafeCallError], ReturnAddress);
end;

function AcquireExceptionObject: Pointer;
begin
  if Raised = nil then
    RunError(231);
  Inc(Raised^.RefCount);
  Result := Raised^.FObject;
end;

procedure ReleaseExceptionObject;
begin
  if Raised = nil then
    RunError(231);
  if Raised^.RefCount > 0 then
    Dec(Raised^.RefCount);
end;

{ A long jump enters the outermost handler of the routine that called SetJmp. That handler
  asks which call to come back from, and is told 0 if an exception brought it there. }

threadvar
  JumpSite, JumpValue: LongInt;

procedure RtlMarkJump(var Buffer: Jmp_Buf; Site: LongInt);
begin
  Buffer.Site := Site;
  Buffer.Raised := Raised;
  JumpValue := 0;
  KernelMarkHandler(Buffer);
end;

procedure LongJmp(var Buffer: Jmp_Buf; Value: LongInt);
begin
  JumpSite := Buffer.Site;
  JumpValue := Value + Ord(Value = 0);
  Raised := Buffer.Raised;
  KernelEnterHandler(Buffer);
end;

function RtlJumpSite: LongInt;
begin
  Result := JumpSite;
  JumpSite := 0;
end;

function RtlJumpValue: LongInt;
begin
  Result := JumpValue;
end;
