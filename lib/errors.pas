{ The text of errno's values. }
unit Errors;

{$mode objfpc}{$H-}

interface

uses
  PinionKernel;

const
  sys_errn = Length(OSMessages);

var
  sys_errlist: array[0..sys_errn - 1] of PChar absolute OSMessages;

function StrError(Error: LongInt): string;
procedure PError(const Subject: string; Error: LongInt);

implementation

function StrError(Error: LongInt): string;
begin
  Result := OSMessage(Error);
end;

procedure PError(const Subject: string; Error: LongInt);
begin
  WriteLn(StdErr, Subject, ': ', StrError(Error));
end;

end.
