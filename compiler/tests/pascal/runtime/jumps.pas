{ SetJmp, safecall, the checks on objects, and a stack that overflows. }
//~ no-oracle: fpc reports a stack overflow as error 216
{$mode objfpc}{$H+}
type
  TGuarded = class
    procedure Breaks; safecall;
    procedure Virtually; virtual;
    function SafeCallException(Thrown: TObject; Address: CodePointer): HRESULT; override;
  end;
var
  Buffer: Jmp_Buf;
  Depth: Integer;

procedure TGuarded.Breaks; safecall;
begin
  raise TObject.Create;
end;

procedure TGuarded.Virtually;
begin
end;

function TGuarded.SafeCallException(Thrown: TObject; Address: CodePointer): HRESULT;
begin
  WriteLn(Thrown.ClassName); //~ prints: TObject
  Result := S_OK;
end;

procedure JumpBack(Code: LongInt; Address: CodePointer; Frame: Pointer);
begin
  LongJmp(Buffer, Code);
end;

function Endless(N: Integer): Integer;
begin
  Inc(Depth);
  Result := Endless(N + 1) xor Depth;
end;

procedure Run;
var
  Guarded: TGuarded;
  Attempt, Code: Integer;
begin
  Guarded := TGuarded.Create;
  Guarded.Breaks;
  Guarded.Free;
  Guarded := nil;
  Attempt := 0;
  Code := SetJmp(Buffer);
  Inc(Attempt);
  Write(Attempt, ':', Code, ' ');
  case Attempt of
    1: LongJmp(Buffer, 0);
    2: {$R+} Guarded.Virtually; {$R-}
    3: Write(Endless(0));
  end;
  WriteLn; //~ prints: 1:0 2:1 3:210 4:202
end;

begin
  ErrorProc := @JumpBack;
  Run;
end.
