{ Without SysUtils, a run-time error still runs `finally` parts, and an `except` part that names no class handles it. }
{$mode objfpc}{$R+}
//~ exit: 201

procedure Pass(const Values: array of const);
begin
  WriteLn('not reached');
end;

var Missing: Text; Large: Cardinal = $80000000;
begin
  try
    WriteLn(1 div ParamCount);
  except
    on TObject do WriteLn('an object');
    else WriteLn('no object'); //~ prints: no object
  end;
  Assign(Missing, '/no/such/file');
  try
    Reset(Missing);
  except
    WriteLn('no file'); //~ prints: no file
  end;
  try
    try
      Pass([Large]);
    except
      raise;
    end;
  finally
    WriteLn('finally'); //~ prints: finally
  end;
end.
