//~ no-oracle: fpc has none of this
program Refused;

{$mode objfpc}{$H+}

type
  TPair = record
    First: LongInt;
    Second: LongInt;
  end;
  TBits = bitpacked record
    Low: 0..7;
  end;
  PNode = relocatable ^TNode;
  PPlainNode = ^TNode;
  TNode = record
    Next: PNode;
  end;
  TNodes = array of TNode; //~ error: would not see a relocatable reference in a dynamic array
  THolder = class
    Node: PNode; //~ error: would not see a relocatable reference in an instance of a class
  end;

threadvar
  Own: PNode; //~ error: would not see a relocatable reference in a thread variable

var
  Pair: TPair;
  Bits: TBits;
  Name: string;
  Bytes: array[1..64] of Byte;
  Size: LongInt;
  Raw: Pointer;
  Node: PNode;
  Plain: PPlainNode;

procedure Change(var Value: LongInt);
begin
end;

begin
  Pair := Volatile(Pair); //~ error: expected an ordinal, a real or a pointer for a volatile access
  Name := VolatileLoad(PAnsiString(Raw)); //~ error: expected an ordinal, a real or a pointer
  Size := VolatileLoad(Raw); //~ error: expected a typed pointer
  VolatileStore(Size, 1); //~ error: expected a typed pointer
  VolatileLoad(PByte(Raw)) := 1; //~ error: expected a variable
  Size := Volatile(Size + 1); //~ error: expected a variable
  Size := Volatile(Bits.Low); //~ error: cannot be volatile
  Change(Volatile(Size)); //~ error: a volatile access has no address
  AtomicCopy(Bytes, Pair, 8, 3); //~ error: must be the constant 1, 2, 4, 8 or 16
  AtomicCopy(Bytes, Pair, 8, Size); //~ error: must be the constant 1, 2, 4, 8 or 16
  AtomicMove(Bytes, Pair, 6, 4); //~ error: 6 bytes are not a whole number of 4-byte elements
  AtomicMove(Bytes[2], Pair, 8, 4); //~ error: not aligned to 4 bytes
  AtomicMove(Bytes[9], Pair.Second, 8, 8); //~ error: not aligned to 8 bytes
  AtomicFill(PByte(4097)^, 8, 0, 2); //~ error: not aligned to 2 bytes
  AtomicFill(Bytes, 8, 0.5, 8); //~ error: expected an ordinal or a pointer
  AtomicCopy(Bytes, 5, 8, 8); //~ error: expected a variable
  Plain := Node; //~ error: PNode
  New(Node); //~ error: comes from its collector
  New(Plain); //~ error: would not see a relocatable reference in memory from `New`
  Raw := LayoutOf(Name); //~ error: is managed
end.
