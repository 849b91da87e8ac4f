{ Hooked signals, links, whole files, time zones and argument vectors. }
program SystemCalls;

{$mode objfpc}{$H+}

uses
  SysUtils, BaseUnix, Unix, UnixUtil, Errors;

procedure ShowHooks;
var
  Signal: Integer;
begin
  for Signal := 0 to RTL_SIGBUS do
    Write(Ord(InquireSignal(Signal)));
  Write(' ');
end;

procedure Send(Signal: cint);
begin
  try FpKill(FpGetpid, Signal) except on E: Exception do Write(E.ClassName, ' ') end;
end;

var
  SeenStack: PtrUInt;

procedure NoteStack(Signal: cint; Info: PSigInfo; Context: PSigContext); cdecl;
begin
  SeenStack := Context^.{$if defined(CPUX86_64)}rsp{$elseif defined(CPUAARCH64)}sp{$else}gprs[15]{$endif};
end;

procedure Signals;
var
  Action: SigActionRec;
begin
  ShowHooks;
  HookSignal(RTL_SIGINT); HookSignal(RTL_SIGQUIT); ShowHooks;
  Send(SIGINT); Send(SIGQUIT); Send(SIGINT);
  FpSignal(SIGINT, SignalHandler(SIG_IGN)); UnhookSignal(RTL_SIGINT); ShowHooks;
  UnhookSignal(RTL_SIGINT, False); AbandonSignalHandler(RTL_SIGQUIT); UnhookSignal(RTL_SIGDEFAULT); ShowHooks;
  HookSignal(RTL_SIGDEFAULT); ShowHooks; Send(SIGSEGV);
  Action := Default(SigActionRec);
  Action.sa_handler := @NoteStack;
  Action.sa_flags := SA_SIGINFO;
  FpSigAction(SIGUSR1, @Action, nil); Send(SIGUSR1);
  WriteLn(PtrUInt(@Action) - SeenStack < 4096);
end;

procedure Save(const Name, Contents: RawByteString);
var
  Handle: THandle;
begin
  Handle := FileCreate(Name);
  FileWrite(Handle, Pointer(Contents)^, Length(Contents));
  Write(Length(GetFileContents(Handle)), ' ');
  FileClose(Handle);
end;

procedure LinksAndContents;
var
  Link: TSymLinkRec;
  Wide: TUnicodeSymLinkRec;
  F: Text;
begin
  Save('text', 'h'#0'i'#0); FpChmod('text', &640); FpSymlink('text', 'link'); FpSymlink('none', 'loose');
  WriteLn(FileGetSymLinkTarget('link', Link), Link.TargetName, Link.Size, ' ', Link.Attr, ' ', Link.Mode,
    Link.TimeStamp:4:1, FileGetSymLinkTarget('text', Link), FileGetSymLinkTarget(UnicodeString('link'), Wide), Wide.Size);
  try FileGetSymLinkTarget('loose', Link) except on E: Exception do WriteLn(E.ClassName, E.Message) end;
  try GetFileContents('none') except on E: Exception do WriteLn(E.ClassName, E.Message) end;
  WriteLn(Length(GetFileAsString('link')), GetFileAsString(UnicodeString('text'), TEncoding.Unicode),
    FSearch(UnicodeString('text'), UnicodeString('/none')));
  Assign(F, 'text'); Reset(F); Write(FpSelect(F, 0), FpSelect(F, nil)); Close(F); WriteLn(FpSelect(F, 0), StrError(errno));
end;

procedure Zones;
const
  Counts = #0#0#0#0 + #0#0#0#0 + #0#0#0#1 + #0#0#0#2 + #0#0#0#2 + #0#0#0#8;
  Changes = #0#0#1#0 + #0#0#2#0 + #1#0;
  Kinds = #255#255#241#240#0#0 + #0#0#7#8#1#4 + 'STD'#0'DST'#0;
  Leaps = #0#0#1#44 + #0#0#0#1;
var
  Correction, Hit: cint;
  Year, Month, Day, Hour, Minute, Second: Word;
begin
  Save('zone', 'TZif' + StringOfChar(#0, 16) + Counts + Changes + Kinds + Leaps);
  ReadTimezoneFile(GetCurrentDir + '/zone');
  GetLocalTimezone(400, Correction, Hit);
  WriteLn(Tzseconds, TZDaylight, TZName[False], TZName[True], Correction, Hit, GetLocalTimeOffset);
  GetLocalTimezone(600);
  EpochToLocal(86400, Year, Month, Day, Hour, Minute, Second);
  WriteLn(Tzseconds, TZDaylight, Year, Month, Day, Hour, Minute, Second, ' ', LocalToEpoch(2001, 2, 3, 4, 5, 6));
  Tzseconds := 600;
  JulianToGregorian(GregorianToJulian(2000, 2, 28) + 2, Year, Month, Day);
  WriteLn(GetLocalTimeOffset, Year, Month, Day, ' ', GregorianToJulian(2000, 1, 1));
end;

procedure Show(Vector: PPChar);
begin
  while Vector^ <> nil do
  begin
    Write('<', Vector^, '>');
    Inc(Vector);
  end;
end;

var
  Root: string;
  Line: RawByteString;
  Vector: PPChar;
  Buffer: array[0..MAX_PATH] of Char;
begin
  Signals;
  Root := GetTempFileName('', 'pinion' + IntToStr(FpGetpid));
  CreateDir(Root); SetCurrentDir(Root);
  LinksAndContents;
  Zones;
  WriteLn(GetTempFileName('.', 'x', 0, Buffer), PChar(Buffer), GetTempFileName('.', nil, 171, Buffer), PChar(Buffer));
  Vector := CreateShellArgV(RawByteString('ls x')); Show(Vector); FreeShellArgV(Vector);
  Line := ' a "b c"'#9'd'; UniqueString(Line);
  Vector := StringToPPChar(Line, 0); Show(Vector); FreeMem(Vector);
  Vector := ArrayStringToPPchar(['e', 'f g'], 1); Show(Vector + 1); FreeMem(Vector);
  WriteLn(StrError(999), sys_errlist[ESysEPERM]);
  WriteLn(DeleteFile('text'), DeleteFile('link'), DeleteFile('loose'), DeleteFile('zone'), RemoveDir(Root));
end.
