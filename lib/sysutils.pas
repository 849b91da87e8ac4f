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
{$I sysutils/routines.inc}

implementation

uses
  PinionKernel;

{$I sysutils/os_messages.inc}
{$I sysutils/exceptions.inc}
{$I sysutils/output.inc}
{$I sysutils/pchars.inc}
{$I sysutils/strings.inc}
{$I sysutils/editing.inc}
{$I sysutils/integers.inc}
{$I sysutils/floats.inc}
{$I sysutils/float_pictures.inc}
{$I sysutils/format.inc}

initialization
  ErrorProc := @RaiseRunError;
  ExceptProc := @ReportUnhandled;
  AssertErrorProc := @RaiseAssertion;
end.
