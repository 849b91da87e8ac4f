unit First;
interface
const Name = 'first';
type TShared = LongInt;
function Ping(N: TShared): TShared;
implementation
uses Deep.Second;
function Ping(N: TShared): TShared; begin if N = 0 then Ping := 0 else Ping := Pong(N - 1) + 1; end;
initialization
  Write('first ');
finalization
  Write('first ');
end.
