{ Properties, nested declarations, helpers, interface resolution and delegation. }
{$mode objfpc}{$H+}{$modeswitch typehelpers}
type
  IGreeter = interface ['{00000000-0000-0000-0000-000000000001}'] function Greet: string; end;
  TEnglish = class(TInterfacedObject, IGreeter)
    function IGreeter.Greet = Hello;
    function Hello: string;
  end;
  THost = class(TInterfacedObject, IGreeter)
  public type
    TSlot = record Values: array[1..2] of LongInt; end;
  public const
    Limit = 3;
  strict private
    class var FCount: LongInt;
    var FSlot: TSlot; FInner: IGreeter;
    function Get(Row: LongInt; const Key: string): string;
    procedure Put(Which, Value: LongInt);
  public
    class constructor Setup;
    constructor Create;
    class property Count: LongInt read FCount;
    property First: LongInt index 1 read FSlot.Values[1] write Put;
    property Second: LongInt index 2 read FSlot.Values[2] write Put;
    property Cells[Row: LongInt; const Key: string]: string read Get; default;
    property Inner: IGreeter read FInner implements IGreeter;
  end;
  TObjectHelper = class helper for TObject function Describe: string; end;
  THostHelper = class helper(TObjectHelper) for THost function Describe: string; end;
  TTextHelper = type helper for string procedure Double; function Size: LongInt; end;

function TEnglish.Hello: string; begin Result := 'hello'; end;
class constructor THost.Setup; begin FCount := 10; end;
constructor THost.Create; begin inherited; Inc(FCount); FInner := TEnglish.Create; end;
function THost.Get(Row: LongInt; const Key: string): string; begin WriteStr(Result, Key, Row); end;
procedure THost.Put(Which, Value: LongInt); begin FSlot.Values[Which] := Value * Which; end;
function TObjectHelper.Describe: string; begin Result := ClassName; end;
function THostHelper.Describe: string; begin Result := 'host ' + inherited Describe; end;
procedure TTextHelper.Double; begin Self := Self + Self; end;
function TTextHelper.Size: LongInt; begin Result := Length(Self); end;

var Host: THost; Greeter: IGreeter; Slot: THost.TSlot; S: string = 'ab';
begin
  Host := THost.Create; Greeter := Host;
  with Host do begin First := 4; Second := 4; end;
  WriteLn(Host.First, Host.Second, Host[1, 'k'], THost.Count, THost.Limit, SizeOf(Slot), Greeter.Greet);
  S.Double;
  WriteLn(Host.Describe, ' ', TObject(Host).Describe, S.Size, 'xyz'.Size, Host is IGreeter, (Greeter as TObject).ClassName);
  Host.Free;
end.
