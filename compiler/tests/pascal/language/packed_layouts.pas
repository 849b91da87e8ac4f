{ Packing reaches into nested records, and leaves a record as aligned as its fields happen to be. }
{$mode objfpc}
type
  THeader = packed record
    Kind: Byte;
    Body: record Flag: Byte; Size: LongInt; end;
  end;
  TFlags = bitpacked record
    Inner: record A, B: Boolean; end;
  end;
  TAligned = packed record Size: LongInt; Flag: Byte; end;
  TAskew = packed record Flag: Byte; Size: LongInt; end;
  TWithAligned = record Tag: Byte; Part: TAligned; end;
  TWithAskew = record Tag: Byte; Part: TAskew; end;
  TWithGuid = record Tag: Word; Id: TGuid; end;
  TPadded = record
    case Byte of
      0: (Wide: Int64);
      1: (Bytes: array[0..8] of Byte);
  end;
{$packrecords 4}
  TLateVariant = record
    Tag: Byte;
    case Byte of 0: (Small: Byte);
  end;
{$packrecords c}
  TNarrow = class Count: LongInt; end;

begin
  WriteLn(SizeOf(THeader), ' ', SizeOf(TFlags)); //~ prints: 6 1
  WriteLn(SizeOf(TWithAligned), ' ', SizeOf(TWithAskew), ' ', SizeOf(TWithGuid)); //~ prints: 12 6 20
  WriteLn(SizeOf(TPadded), ' ', PtrUInt(@TLateVariant(nil^).Small), ' ', TNarrow.InstanceSize); //~ prints: 16 4 12
end.
