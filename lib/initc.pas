{ The C library's errno. }
unit InitC;

{$mode objfpc}{$linklib c}

interface

const
  CLib = 'c';

function FpGetCErrno: LongInt;
procedure FpSetCErrno(Error: LongInt);

property CErrno: LongInt read FpGetCErrno write FpSetCErrno;

implementation

function ErrnoLocation: PLongInt; cdecl; external CLib name '__errno_location';

function FpGetCErrno: LongInt;
begin
  Result := ErrnoLocation^;
end;

procedure FpSetCErrno(Error: LongInt);
begin
  ErrnoLocation^ := Error;
end;

end.
