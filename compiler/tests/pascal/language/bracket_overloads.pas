{ Which overload a list in brackets goes to. }
{$mode objfpc}{$H+}
type TNames = array of string; TDigits = set of 0..9;

procedure Log(const Items: array of string); begin Write('strings '); end;
procedure Log(const Items: array of const); begin Write('const '); end;
procedure Join(const Items: array of string); begin Write('open '); end;
procedure Join(const Items: TNames); begin Write('dynamic '); end;
procedure Mark(const Items: array of LongInt); begin Write('array '); end;
procedure Mark(const Items: TDigits); begin Write('set '); end;
procedure Average(const Items: array of Single); begin Write('Single '); end;
procedure Average(const Items: array of Double); begin Write('Double '); end;

var Ratio: Double;
begin
  Ratio := 0.1;
  Log(['ab', 'cd']); Log([]); Join(['a', 'b']); Mark([1, 2]); Average([Ratio, 1]);
  WriteLn; //~ prints: const const open set Double
end.
