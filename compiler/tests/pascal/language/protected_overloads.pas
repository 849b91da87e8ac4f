{ A public overload opens the way to a protected one, for a method of an heir. }
{$mode objfpc}
uses cthreads, Classes;
type
  TWorker = class(TThread)
    procedure Report;
    procedure Execute; override;
  end;

procedure TWorker.Report;
begin
  WriteLn(GetCurrentThreadId = MainThreadId); //~ prints: TRUE
end;

procedure TWorker.Execute;
begin
  CurrentThread.Synchronize(@Report);
end;

begin
  with TWorker.Create(False) do
  begin
    WaitFor;
    Free;
  end;
end.
