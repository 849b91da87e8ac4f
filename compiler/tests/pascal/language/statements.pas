{ The statements that the checker rewrites: each kind of `for ... in`, `case` on strings, `with` and compound assignment. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}
type
  TDay = (Mon, Tue, Wed);
  TCountdown = class
    Left: LongInt;
    function Step: Boolean; enumerator MoveNext;
    property Value: LongInt read Left; enumerator Current;
    destructor Destroy; override;
  end;
  TCell = record N: LongInt; Flags: bitpacked array[0..7] of 0..7; end;

function TCountdown.Step: Boolean; begin Dec(Left); Result := Left >= 0; end;
destructor TCountdown.Destroy; begin Write('freed '); end;
operator enumerator(N: LongInt): TCountdown; begin Result := TCountdown.Create; Result.Left := N; end;

var Calls: LongInt; Cells: array[0..3] of TCell;
function Pick: LongInt; begin Inc(Calls); Result := 2; end;

function Classify(const S: string): LongInt;
begin
  case S of
    '', 'one': Result := 1;
    'p'..'r': Result := 2;
    'x': Result := 3;
  otherwise
    Result := 0; Dec(Result);
  end;
end;

const Grid: array[0..1, 0..1] of LongInt = ((1, 2), (3, 4));
var Day: TDay; C: Char; I: LongInt; S: string; List: array of string;
begin
  for Day in TDay do Write(Day, ' ');
  for Day in [Wed, Mon] do Write(Day, ' ');
  for I in [3, 1, 2] do Write(I);
  for C in ['x'..'z', 'a'] do Write(C);
  for I in Grid do Write(I);
  S := 'abc';
  for C in S do begin S := ''; Write(C); end;
  List := ['p', 'qq'];
  for S in List do Write(S);
  for S in ['one', 'two'] do Write(S);
  for I in 5 do begin if I = 3 then Continue; if I = 1 then Break; Write(I); end;
  WriteLn;
  WriteLn(Classify(''), Classify('one'), Classify('qq'), Classify('ra'));
  with Cells[Pick], Cells[Pick] do begin N := 5; N *= 3; end;
  Inc(Cells[Pick].N, 2); Cells[2].N -= 1; Cells[Pick].Flags[Pick] := 5;
  WriteLn(Calls, ' ', Cells[2].N, ' ', Cells[2].Flags[2]);
end.
