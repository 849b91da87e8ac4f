{ Sizes and offsets, under each packing directive. }
{$mode objfpc}
type
  TSmall = (A, B, C);
  TWide = (W0, W1 = 70000);
  TPlain = record F: Byte; G: Int64; H: Word; end;
  TPacked = packed record F: Byte; G: Int64; H: Word; end;
  TVariant = record F: Byte; case Tag: Boolean of False: (G: Word; H: Byte); True: (case Byte of 0: (I: Double)); end;
  TBits = bitpacked record F: 0..7; G: Boolean; H: -16..15; I: Byte; end;
  TBitArray = bitpacked array[0..9] of 0..7;
  TBase = object F: Byte; constructor Init; end;
  TChild = object(TBase) G: Byte; end;
  TInstance = class(TInterfacedObject, IUnknown) F: Byte; end;
{$push}{$packrecords 2}{$packenum 1}{$packset 1}
  TTwo = record F: Byte; G: Int64; end;
  TTiny = (X, Y, Z);
  THigh = set of 100..130;
  TThree = set of 0..20;
{$pop}
{$push}{$codealign recordmin=16}
  TAligned = record F, G: Byte; end;
{$pop}
  TLow = set of 0..31;
  TFull = set of 0..32;

constructor TBase.Init; begin end;

var
  V: TVariant;
  Bits: TBits;
  Whole: LongWord = $04030201;
  Parts: array[0..3] of Byte absolute Whole;
begin
  WriteLn(SizeOf(TSmall), ' ', SizeOf(TWide), ' ', SizeOf(TTiny), ' ', SizeOf(TLow), ' ', SizeOf(TFull), ' ', SizeOf(THigh), ' ', SizeOf(TThree));
  WriteLn(SizeOf(TPlain), ' ', SizeOf(TPacked), ' ', SizeOf(TTwo), ' ', SizeOf(TVariant), ' ', SizeOf(TBits), ' ', SizeOf(TBitArray), ' ', SizeOf(TAligned));
  WriteLn(PByte(@V.G) - PByte(@V), ' ', PByte(@V.H) - PByte(@V), ' ', PByte(@V.I) - PByte(@V), ' ', BitSizeOf(Bits.H), ' ', SizeOf(TPlain.H));
  WriteLn(SizeOf(TBase), ' ', SizeOf(TChild), ' ', TInstance.InstanceSize - TInterfacedObject.InstanceSize, ' ', Parts[0] + Parts[3]);
end.
