{ The text of the units LineInfo and lnfodwrf, which differ in the names of two routines. }

{$mode objfpc}{$H-}

interface

var
  AllowReuseOfLineInfoData: Boolean = True;

function GetLineInfo(Address: PtrUInt; var Routine, Source: string; var Line: LongInt): Boolean;
function DescribeAddress(Address: CodePointer): string;
{ Does nothing: the table is part of the program. }
procedure CloseLineInfo;

implementation

var
  { System's own, which a program may replace with one that calls this unit. }
  Describe: TBackTraceStrFunc;

function GetLineInfo(Address: PtrUInt; var Routine, Source: string; var Line: LongInt): Boolean;
const
  BeforeLine = ',  line ';
  BeforeSource = ' of ';
var
  Rest: string;
  Code: SizeInt;
begin
  Rest := Copy(Describe(CodePointer(Address)), Length(SysBackTraceStr(nil) + '  ') + 1, High(Rest));
  Result := Pos(BeforeLine, Rest) > 0;
  Routine := Copy(Rest, 1, Pos(BeforeLine, Rest) - 1);
  Delete(Rest, 1, Length(Routine + BeforeLine));
  Source := '';
  Line := 0;
  if not Result then
    Exit;
  Val(Copy(Rest, 1, Pos(BeforeSource, Rest) - 1), Line, Code);
  Source := Copy(Rest, Pos(BeforeSource, Rest) + Length(BeforeSource), High(Rest));
end;

function DescribeAddress(Address: CodePointer): string;
begin
  Result := Describe(Address);
end;

procedure CloseLineInfo;
begin
end;

initialization
  Describe := BackTraceStrFunc;
end.
