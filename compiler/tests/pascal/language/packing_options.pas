{ Options that stand for directives. }
//~ flags: -CPPACKRECORD=2 -CPPACKENUM=1 -CPPACKSET=1 -CF64
type TPair = record Tag: Byte; Value: LongInt; end; TSide = (Left, Right); TDigits = set of 0..9;
begin
  WriteLn(SizeOf(TPair), SizeOf(TSide), SizeOf(TDigits), SizeOf(1.5)); //~ prints: 6128
end.
