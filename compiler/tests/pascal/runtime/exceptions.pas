{ Every way out of a try statement, and what each frees. }
//~ flags: -gh
{$mode objfpc}{$H+}
type
  EBase = class
    Text: string;
    constructor Create(const AText: string);
    destructor Destroy; override;
  end;
  EChild = class(EBase);
  TFragile = class(TInterfacedObject)
    Name: string;
    constructor Create(Breaks: Boolean);
    destructor Destroy; override;
  end;

constructor EBase.Create(const AText: string);
begin
  Text := AText;
end;

destructor EBase.Destroy;
begin
  Write('~', Text, ' ');
end;

constructor TFragile.Create(Breaks: Boolean);
begin
  Name := StringOfChar('f', 3);
  if Breaks then
    raise EChild.Create('constructor');
end;

destructor TFragile.Destroy;
begin
  Write('~', Name, ' ');
  inherited;
end;

function Risky(N: Integer): string;
var
  Guard: IInterface;
begin
  Guard := TFragile.Create(False);
  Result := StringOfChar('r', N);
  if N > 1 then
    raise EChild.Create(Result + '!');
end;

function Jumps: Integer;
var
  I: Integer;
begin
  Result := 0;
  for I := 1 to 5 do
    try
      try
        if I = 1 then
          Continue;
        if I = 4 then
          Exit(Result * 10);
        Write(Risky(1) + Risky(I - 1), ' ');
      finally
        Inc(Result);
      end;
    except
      on E: EChild do
        Continue;
    end;
end;

procedure Nested;
begin
  try
    try
      raise EBase.Create('first');
    except
      on EChild do
        Write('wrong ');
      on E: EBase do
      begin
        try
          raise EChild.Create('inner');
        except
        end;
        raise;
      end;
    end;
  except
    raise EChild.Create('second');
  end;
end;

var
  Kept: TObject;
begin
  WriteLn(Jumps);
  try
    Nested;
  except
    on E: EBase do
      Write(E.ClassName, ' ');
  end;
  WriteLn;
  try
    TFragile.Create(True);
  except
    Kept := TObject(AcquireExceptionObject);
  end;
  Write('kept ');
  Kept.Free;
  WriteLn(RaiseList = nil);
end.
