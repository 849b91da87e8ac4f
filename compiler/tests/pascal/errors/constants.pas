{ Constants of the wrong kind, where fpc wants one particular kind. }
program Constants;
{$mode objfpc}
{$setpeflags $0008 or $0004}
{$setpeflags Unknown} //~ error: takes an integer

const
  Known: TGuid = '{0374223C-E460-4CC2-ABFD-7723AAB80CFE}';

var
  Id: TGuid;

begin
  Id := Known;
  Id := '{0374223C-E460-4CC2-ABFD-7723AAB80CFE}'; //~ error: TGuid
end.
