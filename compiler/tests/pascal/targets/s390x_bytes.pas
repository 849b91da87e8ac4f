{ Rows of bytes for which s390x has one instruction: short comparisons, sets behind pointers, three-byte fields. }
program S390xBytes;
{$mode objfpc}{$H+}
uses SysUtils;

type
  TBlock = array[0..299] of Byte;
  TChars = set of Char;
  THolder = class Members: TChars end;
  TPacked = bitpacked record First: Byte; Wide: 0..$FFFFFF; Signed: -$800000..$7FFFFF; Last: Byte end;
  TSplit = packed record High: Word; Low: Byte end;

function IsSame(const A, B: TBlock): Boolean; {$ifdef PINION}noinline;{$endif}
begin
  Result := CompareMem(@A, @B, 256); //~ s390x: clc !brasl !jg !exrl
end;

function IsBefore(const A, B: TBlock): Boolean; {$ifdef PINION}noinline;{$endif}
begin
  Result := CompareByte(A[1], B[1], 20) < 0; //~ s390x: clc !brasl !jg
end;

function WasSame(var A, B: TBlock): Boolean; {$ifdef PINION}noinline;{$endif}
var
  Order: SizeInt;
begin
  Order := CompareByte(A, B, 30);
  A[20] := B[20];
  Result := Order = 0;
end;

procedure Intersect(var A: TChars; const B: TChars); {$ifdef PINION}noinline;{$endif}
begin
  A := A * B; //~ s390x: nc !ng* !stg
end;

procedure Unite(Holder: THolder; const B: TChars); {$ifdef PINION}noinline;{$endif}
begin
  Holder.Members := B + Holder.Members; //~ s390x: oc !og* !stg
end;

procedure Toggle(var A, B: TChars); {$ifdef PINION}noinline;{$endif}
begin
  A := A >< B; //~ s390x: xc !xg* !stg
end;

function WideOf(var Fields: TPacked): DWord; {$ifdef PINION}noinline;{$endif}
begin
  Result := Fields.Wide; //~ s390x: icm !llgc
end;

procedure SetWide(var Fields: TPacked; Value: DWord); {$ifdef PINION}noinline;{$endif}
begin
  Fields.Wide := Value; //~ s390x: stcm !stc !sth
end;

function Joined(var Split: TSplit): DWord; {$ifdef PINION}noinline;{$endif}
begin
  Result := (DWord(Split.High) shl 8) or Split.Low; //~ s390x: icm !llgc
end;

procedure SetSplit(var Split: TSplit; Value: DWord); {$ifdef PINION}noinline;{$endif}
begin
  Split.High := Word(Value shr 8); //~ s390x: stcm !stc !sth
  Split.Low := Byte(Value);
end;

var
  First, Second: TBlock;
  Letters, Vowels: TChars;
  Holder: THolder;
  Fields: TPacked;
  Split: TSplit;

begin
  Second[256] := 1;
  Write(IsSame(First, Second), ' ', IsBefore(First, Second), ' ');
  Second[255] := 1;
  Second[20] := 200;
  WriteLn(IsSame(First, Second), ' ', IsBefore(First, Second), ' ', IsBefore(Second, First));
  //~ prints: TRUE FALSE FALSE TRUE FALSE
  Write(WasSame(First, Second), ' ');
  WriteLn(WasSame(First, Second)); //~ prints: FALSE TRUE

  Letters := ['a'..'f', #255];
  Vowels := [#0, 'a', 'e', 'u'];
  Toggle(Letters, Vowels);
  Write(Letters = [#0, 'b'..'d', 'f', 'u', #255], ' ');
  Intersect(Letters, Vowels);
  Holder := THolder.Create;
  Holder.Members := ['z'];
  Unite(Holder, Letters);
  Toggle(Vowels, Vowels);
  WriteLn(Holder.Members = [#0, 'u', 'z'], ' ', Vowels = []); //~ prints: TRUE TRUE TRUE
  Holder.Free;

  Fields.First := 1;
  Fields.Last := 2;
  Fields.Signed := ParamCount - 70000;
  SetWide(Fields, $F1E2D3 + ParamCount);
  WriteLn(Fields.First, ' ', HexStr(WideOf(Fields), 8), ' ', Fields.Signed, ' ', Fields.Last, ' ', PByte(@Fields)[1]);
  //~ prints: 1 00F1E2D3 -70000 2 211
  SetSplit(Split, $44F1E2D3 + ParamCount);
  WriteLn(HexStr(Split.High, 4), ' ', HexStr(Joined(Split), 8)); //~ prints: F1E2 00F1E2D3
end.
