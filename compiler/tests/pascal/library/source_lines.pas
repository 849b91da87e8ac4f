{ lnfodwrf finds the line of a call. }
program SourceLines; //~ flags: -g -O- //~ no-oracle: fpc is run without line information

uses
  lnfodwrf;

procedure ShowCaller;
var
  Routine, Source: ShortString;
  Line: LongInt;
begin
  Write(GetLineInfo(PtrUInt(get_caller_addr(get_frame)) - 1, Routine, Source, Line));
  WriteLn(' ', LowerCase(Routine), ' ', Copy(Source, Pos('source_lines', Source), 99), ' ', Line);
end;

procedure Caller;
begin
  ShowCaller; //~ prints: TRUE caller source_lines.pas 18
end;

begin
  Caller;
end.
