{ Virtual methods, class references, interfaces, delegation, messages and old-style objects. }
//~ flags: -gh
{$mode objfpc}{$H+}
type
  IShape = interface
    ['{0F6C1C1E-6A0B-4C55-8D0A-3C1B5B0C7A01}']
    function Area: Integer;
  end;
  INamed = interface
    ['{0F6C1C1E-6A0B-4C55-8D0A-3C1B5B0C7A02}']
    function Name: string;
  end;
{$M+}
  TShape = class(TInterfacedObject, IShape, INamed)
  public
    Side: Integer;
    constructor Create(ASide: Integer); virtual;
    function Area: Integer; virtual;
    function Name: string;
    procedure Seven(var Message); message 7;
    class function Corners: Integer; virtual;
  published
    procedure Grow;
  end;
  TShapeClass = class of TShape;
  TTriangle = class(TShape)
    function Area: Integer; override;
    class function Corners: Integer; override;
  end;
  TProxy = class(TInterfacedObject, IShape)
  public
    FInner: IShape;
    property Inner: IShape read FInner implements IShape;
  end;
  PCounter = ^TCounter;
  TCounter = object
    Count: Integer;
    constructor Init(Start: Integer);
    destructor Done; virtual;
    function Next: Integer; virtual;
  end;
  PDoubler = ^TDoubler;
  TDoubler = object(TCounter)
    Note: string;
    function Next: Integer; virtual;
  end;

constructor TShape.Create(ASide: Integer);
begin
  Side := ASide;
end;

function TShape.Area: Integer;
begin
  Result := Side * Side;
end;

function TShape.Name: string;
begin
  Result := ClassName;
end;

procedure TShape.Seven(var Message);
begin
  Side := PInteger(@Message)^;
end;

class function TShape.Corners: Integer;
begin
  Result := 4;
end;

procedure TShape.Grow;
begin
  Inc(Side);
end;

function TTriangle.Area: Integer;
begin
  Result := inherited Area div 2;
end;

class function TTriangle.Corners: Integer;
begin
  Result := 3;
end;

constructor TCounter.Init(Start: Integer);
begin
  if Start < 0 then
    Fail;
  Count := Start;
end;

destructor TCounter.Done;
begin
  WriteLn('done at ', Count);
end;

function TCounter.Next: Integer;
begin
  Inc(Count);
  Result := Count;
end;

function TDoubler.Next: Integer;
begin
  Result := 2 * inherited Next;
end;

procedure Run(Kind: TShapeClass);
var
  Shape: TShape;
  Face: IShape;
  Proxy: TProxy;
  Measure: function: Integer of object;
  Message: Integer;
begin
  Shape := Kind.Create(4);
  Face := Shape;
  Measure := @Shape.Area;
  WriteLn((Face as INamed).Name, ' ', Face.Area, ' ', Kind.Corners, ' ', Shape is TTriangle, ' ', Kind.InstanceSize);
  Message := 7;
  Shape.Dispatch(Message);
  WriteLn(Measure(), ' ', Kind.MethodName(Kind.MethodAddress('GROW')), ' ', (Face as TObject) = Shape);
  Proxy := TProxy.Create;
  Proxy.FInner := Face;
  Face := Proxy;
  WriteLn(Face.Area, ' ', Kind.ClassParent.ClassName, ' ', Kind.InheritsFrom(TShape));
  Proxy.Free;
end;

var
  Counter: PCounter;
  Local: TDoubler;
begin
  Run(TShape);
  Run(TTriangle);
  Counter := New(PDoubler, Init(5));
  Local.Init(1);
  WriteLn(Counter^.Next, ' ', Local.Next, ' ', SizeOf(Counter^), ' ', New(PCounter, Init(-1)) = nil);
  Dispose(Counter, Done);
end.
