{ Calls and properties through a variant, which a custom variant type resolves by name. }
program LateBinding;
{$mode objfpc}{$H+}
uses SysUtils, Variants;

type
  TEcho = class(TInvokeableVariantType)
    procedure DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer); override;
    procedure Clear(var V: TVarData); override;
    procedure Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean); override;
    function DoFunction(var Dest: TVarData; const V: TVarData; const Name: string; const Arguments: TVarDataArray): Boolean; override;
    function DoProcedure(const V: TVarData; const Name: string; const Arguments: TVarDataArray): Boolean; override;
    function GetProperty(var Dest: TVarData; const V: TVarData; const Name: string): Boolean; override;
    function SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean; override;
  end;

function Listed(const Arguments: array of TVarData): string;
var
  Argument: TVarData;
begin
  Result := '';
  for Argument in Arguments do
    if Argument.VType = varError then
      Result := Result + ' missing'
    else
      Result := Result + ' ' + IntToHex(Argument.VType, 4) + '=' + VarToStr(Variant(Argument));
end;

procedure TEcho.DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer);
var
  I: Integer;
  Name: PChar;
begin
  Write('[', CallDesc^.CallType, ' ', Dest <> nil);
  for I := 0 to CallDesc^.ArgCount - 1 do
    Write(' ', IntToHex(CallDesc^.ArgTypes[I], 2));
  Name := @CallDesc^.ArgTypes[CallDesc^.ArgCount];
  for I := 0 to CallDesc^.NamedArgCount do
  begin
    Write(' ', Name);
    Inc(Name, StrLen(Name) + 1);
  end;
  Write('] ');
  inherited;
end;

procedure TEcho.Clear(var V: TVarData);
begin
  SimplisticClear(V);
end;

procedure TEcho.Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean);
begin
  Dest := Source;
end;

function TEcho.DoFunction(var Dest: TVarData; const V: TVarData; const Name: string; const Arguments: TVarDataArray): Boolean;
begin
  WriteLn('function ', Name, Listed(Arguments));
  Variant(Dest) := Length(Arguments);
  Result := Name[1] in ['F', 'f'];
end;

function TEcho.DoProcedure(const V: TVarData; const Name: string; const Arguments: TVarDataArray): Boolean;
begin
  WriteLn('procedure ', Name, Listed(Arguments));
  if SameText(Name, 'Put') then
  begin
    PInteger(Arguments[0].VPointer)^ := 99;
    PVariant(Arguments[2].VPointer)^ := 'changed';
  end;
  Result := Name[1] in ['P', 'p'];
end;

function TEcho.GetProperty(var Dest: TVarData; const V: TVarData; const Name: string): Boolean;
begin
  WriteLn('get ', Name);
  Result := Name[1] in ['G', 'g'];
  if Result then
    Dest := V;
end;

function TEcho.SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean;
begin
  WriteLn('set ', Name, Listed([Value]));
  Result := Name[1] in ['G', 'g'];
end;

var
  Echo: TEcho;
  V, W: Variant;
  I: Integer = 5;
  S: string = 'text';
  U: UnicodeString = 'wide';
  Short: ShortString = 'short';
  D: Double = 0.5;
  B: Boolean = True;
  Money: Currency = 1.25;
  Big: Int64 = 1 shl 40;
  Step: Integer;
begin
  Echo := TEcho.Create;
  TVarData(V).VType := Echo.VarType;
  for Step := 1 to 22 do
    try
      W := 3;
      case Step of
        1: V.Proc;
        2: V.Proc();
        3: W := V.Func;
        4: W := V.Func();
        5: V.Func(1, 300, 100000, 1 shl 40, -1, I + 1);
        6: WriteLn(V.Func('bc', 0.5, True, S + 'x', U + 'y', Short, D * 2, not B, W + 1));
        7: V.Proc(I, S, U, D, Money, Big, W);
        8: V.Got.Got.Got := 4;
        9: V.Got := S;
        10: V.Nothing;
        11: W := V.Nothing;
        12: V.Nothing := 1;
        13: W := V.Func[1, 2];
        14: V.Got[1] := 'xy';
        15: V.Proc(1, Size := 2, Colour := 'red');
        16: V.Proc(1, , 3);
        17: begin V.Put(I, 1, W); WriteLn(I, ' ', W); end;
        18: W.Proc;
        19: W := V.Got.Func(1) + 1;
        20: V.Proc(B, Single(D), Byte(I), Money * 2, Null);
        21: V.Got;
        22: W := V.Proc(1);
      end;
    except
      on E: Exception do
        WriteLn(Step, ' ', E.ClassName, ': ', E.Message);
    end;
  VarClear(V);
  VarClear(W);
  Echo.Free;
end.
