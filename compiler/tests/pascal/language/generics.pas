{ Generic types and routines. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}
type
  generic TStack<T> = class
  public type
    PNode = ^TNode;
    TNode = record Value: T; Next: PNode; end;
    TEnumerator = record
      Node, Ahead: PNode;
      function MoveNext: Boolean;
      function GetCurrent: T;
      property Current: T read GetCurrent;
    end;
  private
    class var Pushed: LongInt;
    var FTop: PNode;
  public
    function Push(const Value: T): TStack;
    function GetEnumerator: TEnumerator;
    destructor Destroy; override;
  end;
  generic TPair<K, V> = record Key: K; Value: V; end;
  generic TCounted<T> = class(specialize TStack<T>) function Count: LongInt; end;
  generic TFactory<T: TObject> = class class function Make: T; end;
  TNames = specialize TCounted<string>;

function TStack.TEnumerator.MoveNext: Boolean;
begin Node := Ahead; Result := Node <> nil; if Result then Ahead := Node^.Next; end;
function TStack.TEnumerator.GetCurrent: T; begin Result := Node^.Value; end;
function TStack.Push(const Value: T): TStack;
var Node: PNode;
begin New(Node); Node^.Value := Value; Node^.Next := FTop; FTop := Node; Inc(Pushed); Result := Self; end;
function TStack.GetEnumerator: TEnumerator; begin Result.Ahead := FTop; end;
destructor TStack.Destroy;
var Node: PNode;
begin while FTop <> nil do begin Node := FTop; FTop := Node^.Next; Dispose(Node); end; end;
function TCounted.Count: LongInt; var Item: T; begin Result := 0; for Item in Self do Inc(Result); end;
class function TFactory.Make: T; begin Result := T.Create; end;
generic function Larger<T>(const A, B: T): T; begin if A > B then Result := A else Result := B; end;

var
  Names: TNames; Numbers: specialize TStack<Byte>; Name: string;
  Nested: specialize TPair<Char, specialize TPair<Byte, string>>;
begin
  Names := specialize TFactory<TNames>.Make;
  Names.Push('a').Push('b');
  Numbers := specialize TStack<Byte>.Create; Numbers.Push(1);
  for Name in Names do Write(Name);
  WriteLn(Names.Count, Names.Pushed, Numbers.Pushed, ' ', Numbers.ClassName);
  Nested := Default(specialize TPair<Char, specialize TPair<Byte, string>>);
  WriteLn(specialize Larger<string>('x', 'y'), specialize Larger<LongInt>(4, 3), SizeOf(Nested), Length(Nested.Value.Value));
  Names.Free; Numbers.Free;
end.
