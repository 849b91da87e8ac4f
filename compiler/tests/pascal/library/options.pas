{ GetOpts, on command lines that the program sets itself. }
program Options;

{$mode objfpc}{$H+}

uses
  CommandLine, GetOpts, Nullable, SysUtils, Math;

var
  Long: array[0..5] of TOption;
  Flag: Char;

procedure Parse(const Short, Line: string; UseLong: Boolean = False);
var
  Words: TStringArray;
  Found: Char;
  I: LongInt;
begin
  Words := Line.Split(' ');
  Arguments[0] := 'p';
  for I := 1 to argc - 1 do
    Arguments[I] := '.';
  for I := 0 to High(Words) do
    Arguments[I + IfThen(Pos(Copy(Short, 1, 1), '+-') > 0, 1, argc - Length(Words))] := PChar(Words[I]);
  OptInd := 0; Flag := '_';
  repeat
    I := -1;
    if UseLong then Found := GetLongOpts(Short, @Long[0], I) else Found := GetOpt(Short);
    if Found in ['?', ':'] then Write(Found, OptInd, Ord(OptOpt):4, ' ')
    else if Found <> EndOfOptions then Write(Ord(Found), '<', OptArg, '>', OptInd, ',', I, ' ');
  until Found = EndOfOptions;
  Write(Flag, ' rest:');
  for I := OptInd to argc - 1 do
    Write(' ', argv[I]);
  WriteLn;
end;

var
  Maybe: specialize TNullable<string>;
begin
  Long[0].SetOption('add', Required_Argument, nil, 'A');
  Long[1].SetOption('append', No_Argument, nil, 'P');
  Long[2].SetOption('colour', Optional_Argument, nil, #0);
  Long[3].SetOption('verbose', No_Argument, @Flag, 'v');
  Long[4].SetOption('verbose-too', No_Argument, nil, 'w');
  OptErr := False;
  Parse('ab:c::', '-a one -b two -bthree -ab4 five -c -c6 - -- -a');
  Parse('+ab:', '-a one -b two');
  Parse('-ab:', 'zero -a one -b two -- -a');
  Parse('ab:', '-x -a: -b');
  Parse(':ab:', 'x -b');
  Parse('ab:', '--add 1 x --add=2 --app --colour y --col=red --verbose --verbose-t -a', True);
  Parse('ab:', '--a --none --append=1 --add', True);
  Parse(':', '--add', True);
  OptSpecifier := ['-', '/'];
  Parse('ab:', '/a x /b y');

  Write(Maybe.HasValue, Maybe.IsNull, Maybe.ValueOrDefault);
  try Write(Maybe.Value) except on E: Exception do Write(E.ClassName, E.Message) end;
  Maybe := 'text';
  Write(Maybe.HasValue, string(Maybe));
  Maybe.HasValue := False;
  Write(Maybe.ValueOrDefault, Maybe.Empty.IsNull);
  Maybe.HasValue := True;
  Write(Maybe.Value);
  Maybe.Clear;
  WriteLn(Maybe.IsNull);
end.
