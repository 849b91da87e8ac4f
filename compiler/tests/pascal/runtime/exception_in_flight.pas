{ Exceptions that a `finally` part raises and handles leave the one that it runs for alone. }
//~ no-oracle: fpc goes on with the EAbort
program ExceptionInFlight;
{$mode objfpc}
uses SysUtils;
begin
  try
    try
      raise ERangeError.Create('');
    finally
      try
        try
          raise EAbort.Create('');
        finally
          raise EDivByZero.Create('');
        end;
      except
      end;
    end;
  except
    on E: Exception do
      WriteLn(E.ClassName); //~ prints: ERangeError
  end;
end.
