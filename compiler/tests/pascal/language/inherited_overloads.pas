{ A method hides its ancestors' namesakes, except virtual ones marked `overload`, and except from a bare `inherited`. }
{$mode objfpc}
type
  TBase = class procedure Put(Value: LongInt); virtual; overload; end;
  THeir = class(TBase) procedure Put(Value: Double); reintroduce; end;
  TOld = object constructor Init; procedure Put(Value: LongInt); virtual; end;
  TMiddle = object(TOld) procedure Put(Value: Double); end;
  TNew = object(TMiddle) procedure Put(Value: LongInt); virtual; end;

procedure TBase.Put(Value: LongInt); begin WriteLn('integer'); end;
procedure THeir.Put(Value: Double); begin WriteLn('real'); end;
constructor TOld.Init; begin end;
procedure TOld.Put(Value: LongInt); begin WriteLn('old'); end;
procedure TMiddle.Put(Value: Double); begin WriteLn('middle'); end;
procedure TNew.Put(Value: LongInt); begin Write('new '); inherited; end;

var Newest: TNew; Old: ^TOld = @Newest;
begin
  Newest.Init;
  Newest.Put(1); //~ prints: new old
  Old^.Put(1); //~ prints: old
  with THeir.Create do
  begin
    Put(1); //~ prints: integer
    Put(1.5); //~ prints: real
    Free;
  end;
end.
