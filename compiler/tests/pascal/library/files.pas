{ Files, searches and processes through SysUtils, Dos, BaseUnix and Unix. }
program Files;

{$mode objfpc}{$H+}

uses
  Dos, SysUtils, BaseUnix, Unix;

var
  Signals: Integer;

procedure CountSignal(Signal: cint); cdecl;
begin
  Inc(Signals, Signal);
end;

procedure ShowMatches(const Mask: string; Attributes: Integer);
var
  Found: TSearchRec;
  Count: Integer = 0;
  Letters: Integer = 0;
begin
  if SysUtils.FindFirst(Mask, Attributes, Found) = 0 then
    repeat
      Inc(Count);
      Inc(Letters, Length(Found.Name));
    until SysUtils.FindNext(Found) <> 0;
  SysUtils.FindClose(Found);
  WriteLn(Mask, ' ', Count, ' ', Letters);
end;

var
  Root, Line: string;
  Handle: THandle;
  Buffer: array[0..3] of Char;
  Info: Stat;
  Ends: TFilDes;
  Waiting: TFDSet;
  Pipe: Text;
  Entry: SearchRec;
  Time: DateTime;
  Dir: DirStr;
  Name: NameStr;
  Ext: ExtStr;
begin
  Root := GetTempFileName('', 'pinion' + IntToStr(FpGetpid));
  WriteLn(ForceDirectories(Root + '/a/b'), SetCurrentDir(Root), DirectoryExists('a/b'), FileExists('a'));
  Handle := FileCreate('one.txt');
  WriteLn(FileWrite(Handle, PChar('abcdefgh')^, 8), FileSeek(Handle, -6, fsFromEnd),
    FileRead(Handle, Buffer, 4), Buffer, FileTruncate(Handle, 5));
  FileClose(Handle);
  FileClose(FileCreate('.hidden'));
  Handle := FileOpen('one.txt', fmOpenRead or fmShareExclusive);
  WriteLn(FileOpen('one.txt', fmOpenRead or fmShareDenyNone), FileOpen('none', fmOpenRead), ' ',
    SysErrorMessage(GetLastOSError));
  FileClose(Handle);
  FileSetDate('one.txt', DateTimeToFileDate(EncodeDate(2020, 5, 17) + 0.5));
  WriteLn(DateTimeToStr(FileDateToDateTime(FileAge('one.txt'))), ' ', FpSymlink('one.txt', 'link'),
    FpReadLink('link'), ' ', FileGetAttr('link'), ' ', FileGetAttr('.hidden'), ' ', FileGetAttr('a'));
  ShowMatches('*', faAnyFile);
  ShowMatches('*', 0);
  ShowMatches('?ne.*', faAnyFile);
  ShowMatches('a/*', faDirectory);
  WriteLn(FileSearch('one.txt', 'a:' + Root, []) = Root + '/one.txt', RenameFile('.hidden', 'a/two'));

  Dos.FindFirst('o*.txt', AnyFile, Entry);
  UnpackTime(Entry.Time, Time);
  WriteLn(DosError, Entry.Name, Entry.Size, ' ', Time.Year, ' ', Time.Day, ' ', Time.Hour);
  Dos.FindNext(Entry);
  FSplit('/x/y.z/name.tar.gz', Dir, Name, Ext);
  WriteLn(DosError, Dir, ' ', Name, ' ', Ext, ' ', Dos.FSearch('two', 'a/b;a'));
  Dos.FindClose(Entry);

  WriteLn(FpChmod('one.txt', &640), FpStat('link', Info), Info.st_size, ' ', OctStr(Info.st_mode, 6),
    FpS_ISREG(Info.st_mode), FpRmdir('a'), errno = ESysENOTEMPTY);
  FpPipe(Ends);
  FpFD_ZERO(Waiting);
  FpFD_SET(Ends[0], Waiting);
  WriteLn(FpWrite(Ends[1], 'wxyz', 4), FpSelect(Ends[0] + 1, @Waiting, nil, nil, 0),
    FpFD_ISSET(Ends[0], Waiting), FpRead(Ends[0], Buffer, 4), Buffer);
  FpSignal(SIGUSR1, @CountSignal);
  FpKill(FpGetpid, SIGUSR1);
  WriteLn(Signals);

  Flush(Output);
  WriteLn(ExecuteProcess('/bin/sh', ['-c', 'exit 3']), WExitStatus(FpSystem('exit 4')));
  Flush(Output);
  POpen(Pipe, 'cat one.txt', 'R');
  ReadLn(Pipe, Line);
  WriteLn(Line, PClose(Pipe));
  WriteLn(DeleteFile('a/two'), DeleteFile('link'), DeleteFile('one.txt'), RemoveDir('a/b'),
    RemoveDir('a'), RemoveDir(Root), DeleteFile('one.txt'));
end.
