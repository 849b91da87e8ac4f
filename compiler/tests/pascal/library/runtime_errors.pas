{ Run-time errors as exceptions, and the failures of SysUtils itself. }
program RuntimeErrors;

{$mode objfpc}{$H+}{$R+}{$Q+}{$C+}

uses
  SysUtils, Math;

procedure Provoke(Which: Integer);
var
  Zero: Integer = 0;
  Small: array[0..3] of Byte;
  Missing: Text;
  Plain: TObject = nil;
begin
  Zero := Zero * ParamCount;
  case Which of
    0: WriteLn(Which div Zero);
    1: Small[Zero + 9] := 1;
    2: WriteLn(High(Int64) + Int64(Which));
    3: WriteLn(PInteger(PtrUInt(Zero))^);
    4:
      try
        Plain := TObject.Create;
        WriteLn((Plain as Exception).Message);
      finally
        FreeAndNil(Plain);
      end;
    5:
      begin
        Assign(Missing, '/nonexistent/file');
        Reset(Missing);
      end;
    6: StrToInt('12x');
    7: StrToFloat('1.2.3');
    8: EncodeDate(2023, 2, 29);
    9: StrToTime('25:00');
    10: StringToGUID('{0}');
    11: Abort;
    12: RaiseLastOSError(13);
    13: ForceDirectories('');
    14: ExecuteProcess('/nonexistent/program', '');
    15: FormatDateTime('a', 0);
    16: raise Exception.CreateFmt('%d of %s', [3, 'them']);
    17: AssertErrorProc('', 'file', 7, nil);
  end;
end;

var
  Which: Integer;
begin
  for Which := 0 to 17 do
    try
      Provoke(Which);
    except
      on E: Exception do
        WriteLn(E.ToString, ' < ', E.ClassParent.ClassName, ' ', ExceptObject = E);
    end;
  WriteLn(ExceptObject = nil);
  SetExceptionMask([Low(TFPUException)..High(TFPUException)]);
  WriteLn(IsNan(Power(-2, 0.5)), ' ', IsInfinite(Power(0, -1)), ' ', IsNan(ArcSin(2)));
  Flush(Output);
  raise EAbort.Create('unhandled'); //~ exit: 217
end.
