{ A sign belongs to an integer literal whose helper is called, and not to a real one. }
program NegativeReceiver;
{$mode delphi}

type
  TShortHelper = record helper for ShortInt function Tag: Integer; end;
  TSingleHelper = record helper for Single function Tag: Integer; end;

function TShortHelper.Tag: Integer;
begin
  Result := 1000 + Self;
end;

function TSingleHelper.Tag: Integer;
begin
  Result := 3000 + Round(Self);
end;

begin
  WriteLn(-2.Tag, ' ', 2 * -2.Tag, ' ', 5 - 2.Tag, ' ', -(2).Tag, ' ', -1.25.Tag); //~ prints: 998 1996 -997 -1002 -3001
end.
