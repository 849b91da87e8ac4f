{ The system calls of POSIX. A failure returns -1 or nil, and leaves its number in errno. }
unit BaseUnix;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}{$packrecords c}

interface

uses
  UnixType;

{$I unixtype/aliases.inc}
{$I baseunix/errors.inc}
{$I baseunix/constants.inc}
{$I baseunix/types.inc}
{$I baseunix/routines.inc}

property errno: cint read FpGetErrno write FpSetErrno;

implementation

uses
  PinionKernel;

function Call(Number: PtrInt; A: PtrInt = 0; B: PtrInt = 0; C: PtrInt = 0; D: PtrInt = 0;
  E: PtrInt = 0): PtrInt;
begin
  Result := Checked(SystemCall(Number, A, B, C, D, E));
end;

{$I baseunix/files.inc}
{$I baseunix/processes.inc}
{$I baseunix/signals.inc}

end.
