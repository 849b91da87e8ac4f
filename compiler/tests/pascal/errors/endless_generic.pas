//~ no-oracle: fpc does not allow the inner specialization
{$mode delphi}
type
  TWrap<T> = class
    Deeper: TWrap<TWrap<T>>; //~ error: without end
  end;
begin
end.
