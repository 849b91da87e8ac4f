unit Deep.Second;
interface
uses First;
const Name = 'second';
function Pong(N: TShared): TShared;
implementation
function Pong(N: TShared): TShared; begin Pong := Ping(N); end;
initialization
  Write('second ');
finalization
  WriteLn('second'); Flush(Output);
end.
