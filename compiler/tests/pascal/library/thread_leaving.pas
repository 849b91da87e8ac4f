// A thread that frees itself has done so by the time that the program ends, if the program saw its OnTerminate.
program ThreadLeaving;
{$mode objfpc}{$H+}
uses cthreads, SysUtils, Classes;

type
  TSlowToGo = class(TThread)
    procedure Execute; override;
    procedure Ended(Sender: TObject);
    destructor Destroy; override;
  end;

var
  HasEnded: Boolean;
  Thread: TSlowToGo;

procedure TSlowToGo.Execute; begin end;
procedure TSlowToGo.Ended(Sender: TObject); begin HasEnded := True end;
destructor TSlowToGo.Destroy; begin Sleep(30); inherited end;

begin
  Thread := TSlowToGo.Create(True);
  Thread.FreeOnTerminate := True;
  Thread.OnTerminate := @Thread.Ended;
  Thread.Start;
  while not HasEnded do
    CheckSynchronize(10);
  WriteLn('ended');
end.
