{ A safecall routine is a function that returns a result code, under another name. }
program SafeCalls;
{$mode objfpc}{$H+}
uses SysUtils;

type
  TPair = record
    A, B: Integer;
  end;
  IChecked = interface
    function Repeated(Count: Integer): string; safecall;
    function Pair: TPair; safecall;
    function Anything: Variant; safecall;
  end;
  ICoded = interface
    function Repeated(Count: Integer; out Text: string): HRESULT; cdecl;
  end;
  TServer = class(TInterfacedObject, IChecked)
    function Repeated(Count: Integer): string; safecall;
    function Pair: TPair; safecall;
    function Anything: Variant; safecall;
    function SafeCallException(Fault: TObject; Address: CodePointer): HRESULT; override;
  end;

function TServer.Repeated(Count: Integer): string; safecall;
begin
  Result := StringOfChar('x', Abs(Count));
  if Count < 0 then
    raise Exception.Create(IntToStr(Count));
end;

function TServer.Pair: TPair; safecall;
begin
  Result.A := 1;
  Result.B := 2;
end;

function TServer.Anything: Variant; safecall;
begin
  Result := 5;
end;

function TServer.SafeCallException(Fault: TObject; Address: CodePointer): HRESULT;
begin
  Result := StrToInt(Exception(Fault).Message);
end;

function Half(X: Double): Double; safecall;
begin
  Result := X / 2;
end;

var
  Checked: IChecked;
  Text: string;
  Indirect: function(X: Double): Double; safecall;
  Anything: Variant;
begin
  Checked := TServer.Create;
  Anything := Checked.Anything;
  WriteLn(Checked.Repeated(3), Checked.Pair.B, TVarData(Anything).VShortInt); //~ prints: xxx25
  WriteLn(ICoded(Pointer(Checked)).Repeated(2, Text), Text); //~ prints: 0xx
  WriteLn(ICoded(Pointer(Checked)).Repeated(-7, Text)); //~ prints: -7
  Indirect := @Half;
  WriteLn(Indirect(Half(5)):0:2); //~ prints: 1.25
  try
    Checked.Repeated(-1);
  except
    WriteLn(ExceptObject.ClassName); //~ prints: ESafecallException
  end;
end.
