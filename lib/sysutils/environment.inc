{ The program's surroundings: its variables, switches, directories and children. }

function GetEnvironmentVariable(const Name: AnsiString): AnsiString;
begin
  Result := EnvironmentValue(PChar(Name));
end;

function GetEnvironmentVariable(const Name: UnicodeString): UnicodeString;
begin
  Result := GetEnvironmentVariable(AnsiString(Name));
end;

function GetEnvironmentVariableCount: Integer;
begin
  Result := EnvironmentCount;
end;

function GetEnvironmentString(Index: Integer): AnsiString;
begin
  Result := EnvironmentEntry(Index);
end;

function FindCmdLineSwitch(const Switch: string; const Chars: TSysCharSet;
  IgnoreCase: Boolean): Boolean;
var
  I: Integer;
begin
  for I := 1 to ParamCount do
    if (argv[I]^ in Chars) and ((StrPas(argv[I] + 1) = Switch) or (IgnoreCase and SameText(argv[I]
      + 1, Switch))) then
      Exit(True);
  Result := False;
end;

function FindCmdLineSwitch(const Switch: string; IgnoreCase: Boolean): Boolean;
begin
  Result := FindCmdLineSwitch(Switch, SwitchChars, IgnoreCase);
end;

function FindCmdLineSwitch(const Switch: string): Boolean;
begin
  Result := FindCmdLineSwitch(Switch, SwitchChars, False);
end;

function ApplicationName: string;
begin
  if Assigned(OnGetApplicationName) then
    Exit(OnGetApplicationName());
  Result := ChangeFileExt(ExtractFileName(ParamStr(0)), '');
end;

function VendorName: string;
begin
  if Assigned(OnGetVendorName) then
    Exit(OnGetVendorName());
  Result := '';
end;

function GetModuleName(Module: HMODULE): string;
begin
  Result := '';
end;

function GetTempDir(Global: Boolean): string;
begin
  if Assigned(OnGetTempDir) then
    Exit(IncludeTrailingPathDelimiter(OnGetTempDir(Global)));
  Result := GetEnvironmentVariable('TEMP');
  if Result = '' then
    Result := GetEnvironmentVariable('TMP');
  if Result = '' then
    Result := GetEnvironmentVariable('TMPDIR');
  if Result = '' then
    Result := '/tmp';
  Result := IncludeTrailingPathDelimiter(Result);
end;

function GetTempDir: string;
begin
  Result := GetTempDir(True);
end;

function GetTempFileName(const Dir, Prefix: string): string;
var
  Start: string;
  I: Integer = 0;
begin
  if Assigned(OnGetTempFile) then
    Exit(OnGetTempFile(Dir, Prefix));
  Start := IncludeTrailingPathDelimiter(BoolToStr(Dir = '', GetTempDir, Dir))
    + BoolToStr(Prefix = '', 'TMP', Prefix);
  repeat
    Result := Format('%s%.5d.tmp', [Start, I]);
    Inc(I);
  until FileGetAttr(Result) = -1;
end;

function GetTempFileName: string;
begin
  Result := GetTempFileName('', '');
end;

function GetTempFileName(Dir, Prefix: PChar; Unique: DWord; Buffer: PChar): DWord;
var
  Start: string;
begin
  Start := Prefix;
  Result := 1;
  if Unique <> 0 then
  begin
    Start := Start + IntToHex(Unique, 4);
    Result := Unique;
  end;
  StrPLCopy(Buffer, GetTempFileName(StrPas(Dir), Start), MAX_PATH - 1);
end;

function GetUserDir: string;
begin
  Result := GetEnvironmentVariable('HOME');
  if Result = '' then
    Exit(GetTempDir(False));
  Result := IncludeTrailingPathDelimiter(Result);
end;

function ConfigRoot(Global: Boolean): string;
begin
  Result := BoolToStr(Global, SysConfigDir, GetEnvironmentVariable('XDG_CONFIG_HOME'));
  if Result = '' then
    Result := GetUserDir + '.config';
  Result := IncludeTrailingPathDelimiter(Result);
end;

function GetAppConfigDir(Global: Boolean): string;
begin
  Result := ConfigRoot(Global);
  if VendorName <> '' then
    Result := IncludeTrailingPathDelimiter(Result + VendorName);
  Result := IncludeTrailingPathDelimiter(Result + ApplicationName);
end;

function GetAppConfigFile(Global: Boolean; SubDir: Boolean): string;
begin
  Result := BoolToStr(SubDir, GetAppConfigDir(Global), ConfigRoot(Global)) + ApplicationName
    + ConfigExtension;
end;

function ExecuteProcess(const Path: RawByteString; const ComLine: array of RawByteString;
  Flags: TExecuteFlags): Integer;
var
  Error: EOSError;
begin
  Result := RunProcess(Path, ComLine);
  if (Result >= 0) and (Result <> 127) then
    Exit;
  Error := EOSError.CreateFmt(SExecuteProcessFailed, [Path, Result]);
  Error.ErrorCode := Result;
  raise Error;
end;

function ExecuteProcess(const Path, ComLine: RawByteString; Flags: TExecuteFlags): Integer;
begin
  Result := ExecuteProcess(Path, SplitArguments(ComLine), Flags);
end;

function ExecuteProcess(const Path, ComLine: UnicodeString; Flags: TExecuteFlags): Integer;
begin
  Result := ExecuteProcess(Narrowed(Path), Narrowed(ComLine), Flags);
end;

function ExecuteProcess(const Path: UnicodeString; const ComLine: array of UnicodeString;
  Flags: TExecuteFlags): Integer;
var
  Arguments: TArguments = nil;
  I: SizeInt;
begin
  SetLength(Arguments, Length(ComLine));
  for I := 0 to High(ComLine) do
    Arguments[I] := Narrowed(ComLine[I]);
  Result := ExecuteProcess(Narrowed(Path), Arguments, Flags);
end;

function SafeLoadLibrary(const FileName: AnsiString; ErrorMode: DWord): HMODULE;
begin
  Result := System.SafeLoadLibrary(FileName);
end;

procedure Beep;
begin
  if Assigned(OnBeep) then
    OnBeep();
end;

var
  TerminateProcs: array of TTerminateProc;

procedure AddTerminateProc(TermProc: TTerminateProc);
begin
  SetLength(TerminateProcs, Length(TerminateProcs) + 1);
  TerminateProcs[High(TerminateProcs)] := TermProc;
end;

function CallTerminateProcs: Boolean;
var
  I: SizeInt;
begin
  for I := High(TerminateProcs) downto 0 do
    if not TerminateProcs[I]() then
      Exit(False);
  Result := True;
end;
