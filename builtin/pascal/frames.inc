{ Finding callers. Frames are not chained, so each question walks the stack by the linker's table.
  A frame is known by its base. The compiler does not inline a routine that asks for its own. }

type
  TFrameSearch = record
    { Of the frame whose caller is wanted; nil for the frame that Skip counts to. }
    Callee: Pointer;
    Skip: SizeInt;
    Base: Pointer;
    Address: CodePointer;
  end;

procedure CallWithCaller(Action: CodePointer; var Search: TFrameSearch); external name '__call_with_caller';
procedure KernelVisitFrames(Address, Stack: Pointer; Visit: CodePointer; var Search: TFrameSearch);
  external name 'kernel_visit_frames';

procedure ConsiderFrame(Address: CodePointer; Base: Pointer; var Search: TFrameSearch);
begin
  if Search.Callee = nil then
  begin
    if Search.Skip = 0 then
    begin
      Search.Base := Base;
      Search.Address := Address;
    end;
    Dec(Search.Skip);
  end
  else if Search.Callee = Base then
    Search.Callee := nil;
end;

procedure SearchFrames(Address, Stack: Pointer; var Search: TFrameSearch);
begin
  KernelVisitFrames(Address, Stack, @ConsiderFrame, Search);
end;

function FindFrame(Callee: Pointer; Skip: SizeInt): TFrameSearch; noinline;
var
  { Being local, it keeps this frame on the stack during the search. }
  Search: TFrameSearch;
begin
  Search := Default(TFrameSearch);
  Search.Callee := Callee;
  Search.Skip := Skip;
  CallWithCaller(@SearchFrames, Search);
  Result := Search;
end;

function get_frame: Pointer; noinline;
begin
  Result := FindFrame(nil, 2).Base;
end;

function get_pc_addr: CodePointer; noinline;
begin
  CaptureBacktrace(1, 1, @Result);
end;

function SPtr: Pointer;
begin
  Result := StackPointer;
end;

procedure get_caller_stackinfo(var Frame: Pointer; var Address: CodePointer);
var
  Search: TFrameSearch;
begin
  Search := FindFrame(Frame, -Ord(Frame = nil));
  Frame := Search.Base;
  Address := Search.Address;
end;

function get_caller_addr(Frame: Pointer; Address: CodePointer): CodePointer;
begin
  get_caller_stackinfo(Frame, Address);
  Result := Address;
end;

function get_caller_frame(Frame: Pointer; Address: CodePointer): Pointer;
begin
  get_caller_stackinfo(Frame, Address);
  Result := Frame;
end;

function CaptureBacktrace(Skip, Count: SizeInt; Frames: PCodePointer): SizeInt; noinline;
var
  Found: array[0..255] of CodePointer;
begin
  Result := RtlSliceLength(KernelBacktrace(@Found[0], Length(Found)), Skip + 1, Count);
  Move(Found[Skip + 1], Frames^, Result * SizeOf(CodePointer));
end;

procedure WriteFrames(var F: Text; Frames: PCodePointer; Count: SizeInt); noinline;
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
    if Assigned(SourceFrameWriter) then
      SourceFrameWriter(F, Frames[I])
    else
      WriteLn(F, BackTraceStrFunc(Frames[I]));
end;

{ Writes Address and, if the stack still has that frame, its callers. }
procedure Dump_Stack(var F: Text; Frame: Pointer; Address: CodePointer); noinline;
var
  Found: array[0..47] of CodePointer;
  Count, First: SizeInt;
begin
  if Address = nil then
    Address := ReturnAddress;
  Count := KernelBacktrace(@Found[0], Length(Found));
  First := 0;
  while (First < Count) and (Found[First] <> Address) do
    Inc(First);
  if First = Count then
    WriteFrames(F, @Address, 1);
  WriteFrames(F, @Found[First], Count - First);
end;

procedure Dump_Stack(var F: Text; SkipFrames: LongInt); noinline;
var
  Found: array[0..47] of CodePointer;
begin
  WriteFrames(F, @Found[0], CaptureBacktrace(SkipFrames + 1, Length(Found), @Found[0]));
end;

procedure DumpExceptionBackTrace(var F: Text);
begin
  if Raised = nil then
    Exit;
  WriteFrames(F, @Raised^.Addr, 1);
  WriteFrames(F, Raised^.Frames, Raised^.FrameCount);
end;
