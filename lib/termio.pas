{ Terminals and serial lines. }
unit TermIO;

{$mode objfpc}{$H+}{$R-}{$Q-}{$packrecords c}

interface

uses
  BaseUnix;

{$I termio/constants.inc}

type
  WinSize = record
    ws_row, ws_col, ws_xpixel, ws_ypixel: Word;
  end;
  TWinSize = WinSize;

  Termios = record
    c_iflag, c_oflag, c_cflag, c_lflag: Cardinal;
    c_line: Char;
    c_cc: array[0..NCCS - 1] of Byte;
    c_ispeed, c_ospeed: Cardinal;
  end;
  TTermios = Termios;

function TCGetAttr(Handle: cint; var Settings: Termios): cint;
function TCSetAttr(Handle, When: cint; const Settings: Termios): cint;
procedure CFSetISpeed(var Settings: Termios; Speed: Cardinal);
procedure CFSetOSpeed(var Settings: Termios; Speed: Cardinal);
procedure CFMakeRaw(var Settings: Termios);
function TCSendBreak(Handle, Duration: cint): cint;
function TCSetPGrp(Handle, Group: cint): cint;
function TCGetPGrp(Handle: cint; var Group: cint): cint;
function TCFlush(Handle, Queue: cint): cint;
function TCDrain(Handle: cint): cint;
function TCFlow(Handle, Action: cint): cint;
function IsATTY(Handle: cint): cint;
function IsATTY(var F: Text): cint;
function TTYName(Handle: cint): string;
function TTYName(var F: Text): string;

implementation

function TCGetAttr(Handle: cint; var Settings: Termios): cint;
begin
  Result := FpIOCtl(Handle, TCGETS, @Settings);
end;

function TCSetAttr(Handle, When: cint; const Settings: Termios): cint;
begin
  if (When >= TCSANOW) and (When <= TCSAFLUSH) then
    Exit(FpIOCtl(Handle, TCSETS + When, @Settings));
  FpSetErrno(ESysEINVAL);
  Result := -1;
end;

procedure CFSetISpeed(var Settings: Termios; Speed: Cardinal);
begin
  Settings.c_cflag := Settings.c_cflag and not Cardinal(CBAUD) or Speed;
end;

procedure CFSetOSpeed(var Settings: Termios; Speed: Cardinal);
begin
  CFSetISpeed(Settings, Speed);
end;

procedure CFMakeRaw(var Settings: Termios);
begin
  with Settings do
  begin
    c_iflag := c_iflag and not (IGNBRK or BRKINT or PARMRK or ISTRIP or INLCR or IGNCR or ICRNL or
      IXON);
    c_oflag := c_oflag and not OPOST;
    c_lflag := c_lflag and not (ECHO or ECHONL or ICANON or ISIG or IEXTEN);
    c_cflag := c_cflag and not (CSIZE or PARENB) or CS8;
    c_cc[VMIN] := 1;
    c_cc[VTIME] := 0;
  end;
end;

function TCSendBreak(Handle, Duration: cint): cint;
begin
  Result := FpIOCtl(Handle, TCSBRK, Pointer(PtrInt(Duration)));
end;

function TCSetPGrp(Handle, Group: cint): cint;
begin
  Result := FpIOCtl(Handle, TIOCSPGRP, @Group);
end;

function TCGetPGrp(Handle: cint; var Group: cint): cint;
begin
  Result := FpIOCtl(Handle, TIOCGPGRP, @Group);
end;

function TCFlush(Handle, Queue: cint): cint;
begin
  Result := FpIOCtl(Handle, TCFLSH, Pointer(PtrInt(Queue)));
end;

function TCDrain(Handle: cint): cint;
begin
  Result := FpIOCtl(Handle, TCSBRK, Pointer(1));
end;

function TCFlow(Handle, Action: cint): cint;
begin
  Result := FpIOCtl(Handle, TCXONC, Pointer(PtrInt(Action)));
end;

function IsATTY(Handle: cint): cint;
var
  Settings: Termios;
begin
  Result := Ord(TCGetAttr(Handle, Settings) = 0);
end;

function IsATTY(var F: Text): cint;
begin
  Result := IsATTY(TextRec(F).Handle);
end;

function TTYName(Handle: cint): string;
var
  Number: string;
begin
  if IsATTY(Handle) = 0 then
    Exit('');
  Str(Handle, Number);
  Result := FpReadLink('/proc/self/fd/' + Number);
end;

function TTYName(var F: Text): string;
begin
  Result := TTYName(TextRec(F).Handle);
end;

end.
