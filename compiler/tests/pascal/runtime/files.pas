{ Text, typed and untyped files, their errors, and how a run-time error ends the program. }
//~ exit: 2
{$mode objfpc}{$H+}
var
  Name, Line: string;
  T: Text;
  Typed: file of Word;
  Raw: file;
  Short: string[3];
  Block: array[0..9] of Byte;
  I, Sum, Done: Integer;
  W: Word;

procedure Farewell;
begin
  WriteLn('exit code ', ExitCode);
end;

begin
  AddExitProc(@Farewell);
  Name := ParamStr(0) + '.data';
  Assign(T, Name);
  Rewrite(T);
  for I := 1 to 20000 do
    WriteLn(T, I, ' line');
  Close(T);
  Append(T);
  Write(T, 'dos'#13#10, StringOfChar('x', 70000), #10'  ');
  Close(T);
  SetTextBuf(T, Block);
  Reset(T);
  Sum := 0;
  repeat
    ReadLn(T, I, Short);
    Inc(Sum, I);
  until I = 20000;
  ReadLn(T, Line);
  Write(Sum, Short, ' ', Line, ' ');
  ReadLn(T, Line);
  WriteLn(Length(Line), ' ', Eof(T), ' ', SeekEof(T));
{$I-}
  WriteLn(T, 'no');
  I := IOResult;
  Close(T);
  Close(T);
  Sum := IOResult;
{$I+}
  WriteLn(I, ' ', Sum);
  Assign(Typed, Name);
  Rewrite(Typed);
  for W := 1 to 5 do
    Write(Typed, W);
  Seek(Typed, 2);
  Read(Typed, W);
  Truncate(Typed);
  WriteLn(W, ' ', FilePos(Typed), ' ', FileSize(Typed), ' ', Eof(Typed));
  Close(Typed);
  Assign(Raw, Name);
  Reset(Raw, 1);
  BlockRead(Raw, Block, SizeOf(Block), Done);
  Close(Raw);
  Erase(Raw);
  WriteLn(Done);
  Reset(Raw);
end.
