{ What SysUtils and Dos both tell of the program's surroundings. }

var
  Drives: array[0..26] of ShortString = ('.', '/fd0/.', '/fd1/.', '/.', '', '', '', '', '', '', '',
    '', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '');
  NextDrive: Byte = 4;

function AddDrive(const Path: ShortString): Byte;
begin
  Result := NextDrive;
  Drives[Result] := Path;
  Inc(NextDrive);
  if NextDrive > High(Drives) then
    NextDrive := 4;
end;

function DriveSpace(Drive: Byte): TDiskSpace;
begin
  if Drive > High(Drives) then
    Exit(DiskSpace(''));
  Result := DiskSpace(PChar(AnsiString(Drives[Drive])));
end;

function EnvironmentCount: LongInt;
begin
  Result := 0;
  while envp[Result] <> nil do
    Inc(Result);
end;

function EnvironmentEntry(Index: LongInt): PChar;
begin
  if (Index < 1) or (Index > EnvironmentCount) then
    Exit(nil);
  Result := envp[Index - 1];
end;

function SplitArguments(const Line: RawByteString): TArguments;
var
  C: Char;
  Quoted: Boolean = False;
  InArgument: Boolean = False;
begin
  Result := nil;
  for C in Line do
    if (C in [' ', #9, #10]) and not Quoted then
      InArgument := False
    else
    begin
      if not InArgument then
        SetLength(Result, Length(Result) + 1);
      InArgument := True;
      if C = '"' then
        Quoted := not Quoted
      else
        Result[High(Result)] := Result[High(Result)] + C;
    end;
end;
