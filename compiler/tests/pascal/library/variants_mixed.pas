{ What a custom variant type is asked when it meets an ordinary operand. }
program VariantsMixed;
{$mode objfpc}{$H+}
uses SysUtils, Variants;

type
  TTracing = class(TCustomVariantType)
    procedure Clear(var V: TVarData); override;
    procedure Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean); override;
    procedure Cast(var Dest: TVarData; const Source: TVarData); override;
    procedure BinaryOp(var Left: TVarData; const Right: TVarData; const Operation: TVarOp); override;
    function CompareOp(const Left, Right: TVarData; const Operation: TVarOp): Boolean; override;
  end;

procedure TTracing.Clear(var V: TVarData);
begin
  V.VType := varEmpty;
end;

procedure TTracing.Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean);
begin
  Dest := Source;
end;

procedure TTracing.Cast(var Dest: TVarData; const Source: TVarData);
begin
  Write('cast ');
  Dest.VType := VarType;
end;

procedure TTracing.BinaryOp(var Left: TVarData; const Right: TVarData; const Operation: TVarOp);
begin
  Write(Ord(Operation), ' ', Left.VType = VarType, ' ', Right.VType = VarType);
end;

function TTracing.CompareOp(const Left, Right: TVarData; const Operation: TVarOp): Boolean;
begin
  Write(Ord(Operation), ' ', Left.VType = VarType, ' ', Right.VType = VarType, ' ');
  Result := True;
end;

var
  Tracing: TTracing;
  V, W: Variant;
  Step: Integer;
begin
  Tracing := TTracing.Create;
  TVarData(V).VType := Tracing.VarType;
  for Step := 1 to 12 do
  begin
    try
      case Step of
        1: W := V + 1;
        2: W := 'ab' * V;
        3: W := V - V;
        4: Write(V = 1);
        5: Write(2.5 < V);
        6: Write(V = Null);
        7: W := V + Null;
        8: Write(VarCompareValue(V, 1));
        9: W := V div 2;
        10: Write(V <> Unassigned);
        11: W := Null + V;
        12: Write(VarSameValue(1, V));
      end;
    except
      Write(ExceptObject.ClassName);
    end;
    WriteLn('.');
  end;
  VarClear(V);
  VarClear(W);
  Tracing.Free;
end.
