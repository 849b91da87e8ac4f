{ What mode delphi reads differently. }
{$mode delphi}
type
  TCounter = function: Integer;
  TNotify = procedure(N: Integer) of object;
  PRow = ^TRow;
  TRow = array[0..2] of Integer;
  PPoint = ^TPoint;
  TPoint = record
    X, Y: Integer;
    constructor Create(X, Y: Integer);
    class operator Add(const A, B: TPoint): TPoint;
    class operator Implicit(const A: TPoint): string;
  end;
  TBox<T> = class
    Value: T;
    function Plus(const Other: T): T;
  end;
  TBox = class
    Total: Integer;
    procedure Add(Total: Integer);
    function Map<U>(const Other: U): U;
  end;
  TIntegerHelper = record helper for Integer
    function Twice: Integer;
  end;

constructor TPoint.Create(X, Y: Integer); begin Self.X := X; Self.Y := Y; end;
class operator TPoint.Add(const A, B: TPoint): TPoint; begin Result := TPoint.Create(A.X + B.X, A.Y + B.Y); end;
class operator TPoint.Implicit(const A: TPoint): string; begin WriteStr(Result, A.X, '/', A.Y); end;
function TBox<T>.Plus(const Other: T): T; begin Result := Other + Value; end;
function TBox.Map<U>(const Other: U): U; begin Result := Other + Total; end;
procedure TBox.Add; begin Inc(Self.Total, Total); end;
function TIntegerHelper.Twice: Integer; begin Result := 2 * Self; end;

var Calls: Integer;
function Next: Integer;
begin
  Inc(Calls);
  if Calls mod 3 <> 0 then Next := Next + 100 else Next := Calls;
end;
procedure Take(F: TCounter); overload; begin Write('routine '); end;
procedure Take(N: Integer); overload; begin Write('number '); end;

var
  Counter: TCounter; Notify: TNotify; Row: TRow = (4, 5, 6); Rows: PRow; P: TPoint; Q: PPoint; Text: string;
  Boxed: TBox<Integer>; Box: TBox; List: TArray<Integer>;
begin
  Counter := Next;
  Take(Next); Take(Counter); Take(Counter + 1); Take(Next());
  WriteLn(Counter, ' ', Assigned(Counter), ' ', @Counter = @Next, ' ', @@Counter <> @Counter);
  Box := TBox.Create; Notify := Box.Add; Notify(3); Notify(4);
  Rows := @Row; Q := @P; P := TPoint.Create(1, 2) + TPoint.Create(3, 4); Text := P;
  Boxed := TBox<Integer>.Create; Boxed.Value := 2;
  List := TArray<Integer>.Create(2, 3); List := [1] + List + [4];
  WriteLn(Box.Total, Rows[1], Q.Y, Text, Box.Map<Double>(0.5):4:1, Boxed.Plus(1), Calls.Twice, Length(List), Row[0]<Row[1]);
  Box.Free; Boxed.Free;
end.
