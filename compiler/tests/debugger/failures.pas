{ Fails three calls deep, in the way that a symbol chooses. }
program Failures;
{$mode objfpc}{$H+}
{$ifdef library}uses SysUtils;{$endif}

var
  Target: PLongInt;

function Recurse(Depth: LongInt): LongInt; noinline;
begin
  Result := Recurse(Depth + 1) xor Recurse(Depth + 2);
end;

function Work(Parameter: Pointer): PtrInt;
begin
  Result := Recurse(0) + 1;
end;

procedure Inner(Divisor: LongInt);
begin
  {$ifdef divide} ExitCode := 10 div Divisor; {$endif}
  {$ifdef access} Target^ := Divisor; {$endif}
  {$ifdef throw} raise TObject.Create; {$endif}
  {$ifdef recurse} ExitCode := Recurse(0); {$endif}
  {$ifdef thread} WaitForThreadTerminate(BeginThread(@Work), 0); {$endif}
end;

procedure Middle(const Text: string); noinline;
var
  Copied: string;
begin
  Copied := Text + '!';
  try
    Inner(ParamCount);
  finally
    WriteLn(Copied);
  end;
end;

procedure Outer; noinline;
begin
  try
    Middle('unwound');
  except
    raise;
  end;
end;

begin
  if ParamCount > 0 then
    New(Target);
  Outer;
  WriteLn('survived');
end.
