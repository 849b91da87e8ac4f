{ Exceptions, conversions, formatting, dates, strings and files. }
unit SysUtils;

{$mode objfpc}{$H+}{$R-}{$Q-}{$I-}{$inline on}{$macro on}
{$modeswitch advancedrecords}{$modeswitch typehelpers}

interface

uses
  SysConst;

{$I sysutils/types.inc}
{$I sysutils/exception_types.inc}
{$I sysutils/settings.inc}
{$I sysutils/classes.inc}
{$I sysutils/routines.inc}
{$I sysutils/string_helper_type.inc}
{$I sysutils/each_helper.inc}
{$I sysutils/each_width.inc}

type
  TStringBuilder = TAnsiStringBuilder;
  TNativeIntHelper = TInt64Helper;
  TNativeUIntHelper = TQWordHelper;

generic function IfThen<T>(Condition: Boolean; const IfTrue, IfFalse: T): T; inline; overload;

implementation

uses
  PinionKernel;

{$define WithBodies}

var
  ReleaseEncodings: TProcedure;

generic function IfThen<T>(Condition: Boolean; const IfTrue, IfFalse: T): T;
begin
  if Condition then
    Result := IfTrue
  else
    Result := IfFalse;
end;

{$I sysutils/exceptions.inc}
{$I sysutils/output.inc}
{$I sysutils/pchars.inc}
{$I sysutils/strings.inc}
{$I sysutils/editing.inc}
{$I sysutils/integers.inc}
{$I sysutils/floats.inc}
{$I sysutils/float_pictures.inc}
{$I sysutils/format.inc}
{$I sysutils/dates.inc}
{$I sysutils/date_output.inc}
{$I sysutils/date_input.inc}
{$I sysutils/each_width.inc}
{$I sysutils/files.inc}
{$I sysutils/search.inc}
{$I sysutils/environment.inc}
{$I sysutils/guids.inc}
{$I sysutils/locks.inc}
{$I sysutils/signals.inc}
{$I sysutils/utf7.inc}
{$I sysutils/encodings.inc}
{$I sysutils/string_helper.inc}
{$I sysutils/each_helper.inc}

initialization
  ErrorProc := @RaiseRunError;
  ExceptProc := @ReportUnhandled;
  AssertErrorProc := @RaiseAssertion;
finalization
  if Assigned(ReleaseEncodings) then
    ReleaseEncodings();
end.
