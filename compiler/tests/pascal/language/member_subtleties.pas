{ Inherited properties, inherited default arguments, and constructors that cannot finish. }
program MemberSubtleties;
{$mode objfpc}{$H+}

type
  TBase = class
    function GetSize: Integer; virtual;
    constructor Create(Count: Integer = 4); overload; virtual;
    property Size: Integer read GetSize;
  end;
  TDerived = class(TBase)
    function GetSize: Integer; override;
    function InheritedSize: Integer;
    constructor Create(Count: Integer); overload; override;
  end;
  TCopy = type TBase;
  TTable = class
    function GetValue(const Key: string): string;
    function GetValue(Position: Integer): string;
    procedure SetValue(const Key, Value: string);
    procedure SetValue(const Key: string; Value: TObject);
    property Values[const Key: string]: string read GetValue write SetValue; default;
  end;
  PShell = ^TShell;
  TShell = object
    constructor Init;
    destructor Done;
  end;
  TInterrupted = class
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
  end;

function TBase.GetSize: Integer;
begin
  Result := 1;
end;

constructor TBase.Create(Count: Integer);
begin
end;

function TDerived.GetSize: Integer;
begin
  Result := 2;
end;

function TDerived.InheritedSize: Integer;
begin
  Result := inherited Size;
end;

constructor TDerived.Create(Count: Integer);
begin
  WriteLn(Count);
end;

procedure TInterrupted.AfterConstruction;
begin
  raise TObject.Create;
end;

procedure TInterrupted.BeforeDestruction;
begin
  WriteLn('undone');
end;

function TTable.GetValue(const Key: string): string;
begin
  Result := 'key';
end;

function TTable.GetValue(Position: Integer): string;
begin
  Result := 'position';
end;

procedure TTable.SetValue(const Key, Value: string);
begin
  WriteLn(Value);
end;

procedure TTable.SetValue(const Key: string; Value: TObject);
begin
  WriteLn('object');
end;

constructor TShell.Init;
begin
  raise TObject.Create;
end;

destructor TShell.Done;
begin
  WriteLn('done');
end;

var
  Shell: PShell;
  Table: TTable;
  Derived: TDerived;
  Nothing: TObject;
begin
  Derived := TDerived.Create; //~ prints: 4
  WriteLn(Derived.InheritedSize); //~ prints: 2
  Derived.Free;
  WriteLn(TCopy.ClassName, ' ', TCopy.ClassParent.ClassName); //~ prints: TCopy TBase
  Table['a'] := Table['b'] + Table[1]; //~ prints: keyposition
  Table['a'] := nil; //~ prints: object
  WriteLn(Nothing.Create = nil); //~ prints: TRUE
  try
    TInterrupted.Create; //~ prints: undone
  except
  end;
  try
    New(Shell, Init); //~ prints: done
  except
  end;
end.
