{ Names the routine, file and line of an address. Only a program compiled with -g reaches this.

  The table comes from `line_table` in the compiler, and names its parts by their offsets. }

type
  PLineTable = ^TLineTable;
  TLineTable = record
    Count: DWord;
    Rows: array[0..High(LongInt) div 8] of record
      Start, Call: DWord;
    end;
  end;

  PSourceCall = ^TSourceCall;
  TSourceCall = record
    Routine, FileName, Line, InlinedInto: DWord;
  end;

var
  LineTable: PLineTable;

function LineTablePart(Offset: DWord): Pointer;
begin
  Result := nil;
  if Offset <> 0 then
    Result := Pointer(LineTable) + Offset;
end;

{ The row of the instruction that ends at or after Address, or -1 outside the program's code. }
function FindLineRow(Address: CodePointer): SizeInt;
var
  Beyond, Middle: SizeInt;
begin
  Result := -1;
  Beyond := LineTable^.Count;
  while Beyond - Result > 1 do
  begin
    Middle := (Result + Beyond) div 2;
    if LineTable^.Rows[Middle].Start < PtrUInt(Address) then
      Result := Middle
    else
      Beyond := Middle;
  end;
  if Beyond = LineTable^.Count then
    Result := -1;
end;

function DescribeCall(Address: CodePointer; Call: PSourceCall): ShortString;
var
  Line: ShortString;
begin
  Result := SysBackTraceStr(Address);
  if Call = nil then
    Exit;
  Result := Result + '  ' + StrPas(PChar(LineTablePart(Call^.Routine)));
  Str(Call^.Line, Line);
  if Call^.Line <> 0 then
    Result := Result + ',  line ' + Line + ' of ' + StrPas(PChar(LineTablePart(Call^.FileName)));
end;

function InnermostCall(Address: CodePointer): PSourceCall;
begin
  Result := nil;
  if FindLineRow(Address) >= 0 then
    Result := LineTablePart(LineTable^.Rows[FindLineRow(Address)].Call);
end;

function LineInfoStr(Address: CodePointer): ShortString;
begin
  Result := DescribeCall(Address, InnermostCall(Address));
end;

{ One line for each call that was inlined at the address, and none for the start-up code. }
procedure WriteSourceFrame(var F: Text; Address: CodePointer);
var
  Call: PSourceCall;
begin
  if (BackTraceStrFunc <> @LineInfoStr) or (FindLineRow(Address) < 0) then
  begin
    WriteLn(F, BackTraceStrFunc(Address));
    Exit;
  end;
  Call := InnermostCall(Address);
  while Call <> nil do
  begin
    WriteLn(F, DescribeCall(Address, Call));
    Call := LineTablePart(Call^.InlinedInto);
  end;
end;

procedure RtlUseLineTable(Table: PLineTable);
begin
  LineTable := Table;
  BackTraceStrFunc := @LineInfoStr;
  SourceFrameWriter := @WriteSourceFrame;
end;
