{ Class constructors and destructors run in the order of their classes, wherever their bodies stand. }
{$mode delphi}
type
  TLate = class;
  TFirst = class
    type TInner = class class constructor Create; class destructor Destroy; end;
    class constructor Create; class destructor Destroy;
  end;
  TLate = class class constructor Create; class destructor Destroy; end;
  TBox<T> = class class constructor Create; class destructor Destroy; end;
  TBytes = TBox<Byte>;
  TLast = record class constructor Create; class destructor Destroy; end;
  TWords = TBox<Word>;

class constructor TLast.Create; begin Write('last '); end;
class destructor TLast.Destroy; begin Write('last '); Flush(Output); end;
class constructor TBox<T>.Create; begin Write(SizeOf(T), ' '); end;
class destructor TBox<T>.Destroy; begin Write(SizeOf(T), ' '); Flush(Output); end;
class constructor TFirst.TInner.Create; begin Write('inner '); end;
class destructor TFirst.TInner.Destroy; begin Write('inner '); Flush(Output); end;
class constructor TFirst.Create; begin Write('first '); end;
class destructor TFirst.Destroy; begin Write('first '); Flush(Output); end;
class constructor TLate.Create; begin Write('late '); end;
class destructor TLate.Destroy; begin Write('late '); Flush(Output); end;

begin
  WriteLn; //~ prints: late first inner 1 last 2
  //~ prints: late first inner 1 last 2
end.
