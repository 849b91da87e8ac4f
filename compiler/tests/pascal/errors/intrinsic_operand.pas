//~ no-oracle: fpc has no such intrinsic
function Root(X: LongInt): LongInt; external name '__float_sqrt'; //~ error: does not match the intrinsic

begin
  WriteLn(Root(ParamCount));
end.
