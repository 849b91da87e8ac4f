{ Turbo Pascal's interface to the operating system. }
unit Dos;

{$mode objfpc}{$H-}{$R-}{$Q-}

interface

const
  FileNameLen = 255;
  ReadOnly = $01;
  Hidden = $02;
  SysFile = $04;
  VolumeId = $08;
  Directory = $10;
  Archive = $20;
  AnyFile = $3F;

  fmClosed = System.fmClosed;
  fmInput = System.fmInput;
  fmOutput = System.fmOutput;
  fmInOut = System.fmInOut;

  FCarry = $0001;
  FParity = $0004;
  FAuxiliary = $0010;
  FZero = $0040;
  FSign = $0080;
  FOverflow = $0800;

type
  ComStr = string[FileNameLen];
  PathStr = string[FileNameLen];
  DirStr = string[FileNameLen];
  NameStr = string[FileNameLen];
  ExtStr = string[FileNameLen];
  FileRec = System.FileRec;
  TextRec = System.TextRec;

  DateTime = packed record
    Year, Month, Day, Hour, Min, Sec: Word;
  end;

  SearchRec = packed record
    SearchPos: Int64;
    SearchNum: LongInt;
    DirPtr: Pointer;
    SearchType, SearchAttr: Byte;
    Mode: Word;
    Fill: array[1..1] of Byte;
    Attr: Byte;
    Time, Size: LongInt;
    Reserved: Word;
    Name: NameStr;
    SearchSpec: PathStr;
    NamePos: Word;
  end;

  Registers = packed record
    case Integer of
      0: (AX, BX, CX, DX, BP, SI, DI, DS, ES, Flags: Word);
      1: (AL, AH, BL, BH, CL, CH, DL, DH: Byte);
  end;

var
  DosError: SmallInt;

procedure UnixDateToDT(Seconds: LongInt; var Time: DateTime);
function DTToUnixDate(Time: DateTime): LongInt;
procedure PackTime(var Time: DateTime; var Stamp: LongInt);
procedure UnpackTime(Stamp: LongInt; var Time: DateTime);
{ Sunday is zero. }
function WeekDay(Year, Month, Day: LongInt): LongInt;
function GetMsCount: Int64;
procedure GetDate(var Year, Month, Day, DayOfWeek: Word);
procedure GetTime(var Hour, Minute, Second, Hundredths: Word);
procedure SetDate(Year, Month, Day: Word);
procedure SetTime(Hour, Minute, Second, Hundredths: Word);
{ Linux's major version, and its minor one in the high byte. }
function DosVersion: Word;
function EnvCount: LongInt;
function EnvStr(Index: LongInt): string;
function GetEnv(Name: string): string;
procedure Exec(const Path: PathStr; const ComLine: ComStr);
function DosExitCode: Word;
procedure GetCBreak(var Checking: Boolean);
procedure GetVerify(var Verifying: Boolean);
procedure GetIntVec(Number: Byte; var Vector: Pointer);
procedure SetCBreak(Checking: Boolean);
procedure SetVerify(Verifying: Boolean);
procedure SetIntVec(Number: Byte; Vector: Pointer);
procedure SwapVectors;
procedure Keep(ExitCode: Word);
procedure Intr(Number: Byte; var Regs: Registers);
procedure MsDos(var Regs: Registers);
function AddDisk(const Path: string): Byte;
function DiskFree(Drive: Byte): Int64;
function DiskSize(Drive: Byte): Int64;
function FExpand(const Path: PathStr): PathStr;
function GetLongName(var Path: string): Boolean;
function GetShortName(var Path: string): Boolean;
procedure FSplit(Path: PathStr; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
function FSearch(Path: PathStr; DirList: string): PathStr;
procedure GetFAttr(var F; var Attr: Word);
{ Only checks the request: Linux has no such attributes. }
procedure SetFAttr(var F; Attr: Word);
procedure GetFTime(var F; var Time: LongInt);
procedure SetFTime(var F; Time: LongInt);
procedure FindClose(var Found: SearchRec);
{ Closes the search at its end, since Turbo Pascal's programs never do. }
procedure FindNext(var Found: SearchRec);
procedure FindFirst(const Path: PathStr; Attr: Word; var Found: SearchRec);

implementation

uses
  PinionKernel;

{$I dos/system.inc}
{$I dos/disk.inc}

end.
