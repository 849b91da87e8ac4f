{ Finding a routine's caller, and leaving routines with goto. }
program Callers;
{$mode objfpc}{$H+}{$modeswitch nonlocalgoto}

label
  Finish;

var
  Seen: array[0..1] of CodePointer;

procedure Complain;
begin
  CaptureBacktrace(0, 2, @Seen[0]);
  raise TObject.Create at get_caller_addr(get_frame), get_caller_frame(get_frame);
end;

function IsCalledFrom(Frame: Pointer): Boolean;
begin
  Result := get_caller_frame(get_frame) = Frame;
end;

function FrameOfCallerIsKnown: Boolean;
begin
  Result := IsCalledFrom(get_frame) and not IsCalledFrom(nil);
end;

function FirstMultiple(Factor: Integer): Integer;
label
  Found;

  procedure Search(N: Integer);
  begin
    Result := N;
    if N mod Factor = 0 then
      goto Found;
    Search(N + 1);
    WriteLn('not reached');
  end;

begin
  Search(10);
  Result := -1;
Found:
  Inc(Result, 1000);
end;

procedure GiveUp;
begin
  goto Finish;
end;

begin
  try
    Complain;
  except
    WriteLn((RaiseList^.Addr = Seen[0]) or (RaiseList^.Addr = Seen[1])); //~ prints: TRUE
  end;
  WriteLn(FrameOfCallerIsKnown); //~ prints: TRUE
  WriteLn(FirstMultiple(7), ' ', FirstMultiple(5)); //~ prints: 1014 1010
  GiveUp;
  WriteLn('not reached');
Finish:
  WriteLn('finished'); //~ prints: finished
end.
