{ Linux's system calls, by number. }
unit Syscall;

{$mode objfpc}

interface

{$if defined(CPUX86_64)}
  {$I syscall/x86_64.inc}
{$elseif defined(CPUAARCH64)}
  {$I syscall/aarch64.inc}
{$else}
  {$I syscall/s390x.inc}
{$endif}

type
  TSysResult = Int64;
  TSysParam = Int64;

{ A failure returns -1, and leaves its number in errno. }
function Do_SysCall(Number: TSysParam; A: TSysParam = 0; B: TSysParam = 0; C: TSysParam = 0;
  D: TSysParam = 0; E: TSysParam = 0; F: TSysParam = 0): TSysResult;

implementation

uses
  PinionKernel;

function Do_SysCall(Number, A, B, C, D, E, F: TSysParam): TSysResult;
const
  LastErrorNumber = 4095;
begin
  Result := SystemCall(Number, A, B, C, D, E, F);
  if Result >= -LastErrorNumber then
    Result := Checked(Result);
end;

end.
