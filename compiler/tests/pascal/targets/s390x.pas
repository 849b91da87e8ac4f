{ Constructs for which s390x has an instruction of its own. Every target must get the same answers. }
program S390x;
{$mode objfpc}{$H+}
uses SysUtils, Math;

type
  TBlock = record Bytes: array[0..299] of Byte end;
  TChars = set of Char;
  TSmallSet = set of 0..31;
  TTriple = packed record Low: Word; High: Byte end;
  TFields = packed record First: Byte; Wide: TTriple; Last: Byte end;
  TDistant = record Gap: array[0..599999] of Byte; A, B, C: Int64 end;
  TAction = procedure(N: Int64);

var
  First, Second: TBlock;
  Letters, Vowels: TChars;
  Fields: TFields;
  Triple: TTriple;
  Distant: TDistant;
  Total: Int64;
  Count: LongInt;
  Half: Word;
  Whole: DWord;
  Long: QWord;
  Link: Pointer;

procedure Assigned(var Dest: TBlock; const Source: TBlock); {$ifdef PINION}noinline;{$endif}
begin
  Dest := Source; //~ s390x: mvc !brasl !jg
end;

procedure Moved(var Block: TBlock); {$ifdef PINION}noinline;{$endif}
begin
  Move(Block.Bytes[0], Block.Bytes[1], 100); //~ s390x: mvc !brasl !jg
end;

procedure Cleared(var Block: TBlock); {$ifdef PINION}noinline;{$endif}
begin
  FillChar(Block, SizeOf(Block), 0); //~ s390x: xc !brasl !jg
end;

procedure Filled(var Block: TBlock; Value: Byte); {$ifdef PINION}noinline;{$endif}
begin
  FillChar(Block, SizeOf(Block), Value); //~ s390x: stc mvc !brasl !jg
end;

procedure Intersect; {$ifdef PINION}noinline;{$endif}
begin
  Letters := Letters * Vowels; //~ s390x: nc !ng !stg*
end;

procedure Unite; {$ifdef PINION}noinline;{$endif}
begin
  Letters := Letters + Vowels; //~ s390x: oc !og !stg*
end;

procedure Toggle; {$ifdef PINION}noinline;{$endif}
begin
  Letters := Letters >< Vowels; //~ s390x: xc !xg !stg*
end;

procedure Accumulate(N: Int64); {$ifdef PINION}noinline;{$endif}
begin
  Inc(Total, N);
end;

procedure InTail(N: Int64); {$ifdef PINION}noinline;{$endif}
begin
  Accumulate(N + 1); //~ s390x: jg !brasl; x86_64: jmp !call; aarch64: b !bl
end;

procedure Fetched(var Block: TBlock); {$ifdef PINION}noinline;{$endif}
begin
  Prefetch(Block); //~ s390x: pfd; x86_64: prefetch*; aarch64: prfm
end;

procedure Repeated(N: Int64); {$ifdef PINION}noinline;{$endif}
begin
  repeat
    Accumulate(2); //~ s390x: brctg
    Dec(N);
  until N = 0;
end;

procedure Guarded(Action: TAction; N: Int64); {$ifdef PINION}noinline;{$endif}
begin
  if N < 0 then
    Exit; //~ s390x: cgibl br !basr !stmg
  Action(N);
end;

{$push}{$Q+}
function CheckedSum(A, B: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := A + B; //~ s390x: agrk bnor !cg*; x86_64: add !cmp
end;

procedure CheckedStep(var N: QWord); {$ifdef PINION}noinline;{$endif}
begin
  Inc(N, 100000); //~ s390x: algfi !clg*
end;

procedure CheckedStepDown(var N: QWord); {$ifdef PINION}noinline;{$endif}
begin
  Dec(N, 100000); //~ s390x: slgfi !clg*; x86_64: sub !cmp
end;
{$pop}

function SumOr(A, B, Instead: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := A + B;
  if Result = 0 then Result := Instead; //~ s390x: algrk+locgr* !cg* !clg* !ltgr
end;

procedure AccumulateCommon(A, B: Int64); {$ifdef PINION}noinline;{$endif}
begin
  if A and B <> 0 then Accumulate(A and B); //~ s390x: ngrk !cg* !clg* !ltgr
end;

procedure Strided(From, Limit, Step: Int64); {$ifdef PINION}noinline;{$endif}
begin
  while From <= Limit do
  begin
    Accumulate(From);
    Inc(From, Step); //~ s390x: brasl+la+cgrj*
  end;
end;

function SumOfCopy(Items: array of Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Items[0] := Items[0] + Items[High(Items)]; //~ s390x: sgrk+la+nilf+lay+stg
  Accumulate(Items[0]);
  Result := Items[0] + Items[High(Items) - 1];
end;

function Separated(var A, B: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := (A shr 3) * (B shr 5); //~ s390x: lg+lg+srlg+srlg; aarch64: ldr+ldr
end;

function CountMembers(Members: TSmallSet; First, Last: Int64): Int64; {$ifdef PINION}noinline;{$endif}
var
  Member: Int64;
begin
  Result := 0;
  for Member := First to Last do
    if Member in Members then
    begin
      Accumulate(Member); //~ s390x: srlg+tmll !locgr*; aarch64: lsr !cset; x86_64: !set*
      Inc(Result);
    end;
end;

function Addressed(A, B, C: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := B + C + 8; //~ s390x: la+br !lgr !ag*
end;

function IsLinked(var P: Pointer; var N: LongInt): Boolean; {$ifdef PINION}noinline;{$endif}
begin
  Result := (P <> nil) and (N > 0); //~ s390x: ltg lt
end;

function IsNotFinite(X: Double): Boolean; {$ifdef PINION}noinline;{$endif}
begin
  Result := IsNan(X) or IsInfinite(X); //~ s390x: tcdb !lgdr
end;

function Signs(X, Y, Z: Double): Double; {$ifdef PINION}noinline;{$endif}
begin
  Result := Abs(X) * (-Y) * (-Abs(Z)); //~ s390x: lpdfr lcdfr lndfr !lgdr
end;

function Magnitudes(A, B: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := Abs(A) xor (-Abs(B)); //~ s390x: lpgr lngr !locgr*
end;

procedure Counted(var N: LongInt; var M: Int64); {$ifdef PINION}noinline;{$endif}
begin
  Inc(N); //~ s390x: asi agsi
  Dec(M, 3);
end;

function LoadsSwapped(var H: Word; var W: DWord; var Q: QWord): QWord; {$ifdef PINION}noinline;{$endif}
begin
  Result := SwapEndian(H) + SwapEndian(W) + SwapEndian(Q); //~ s390x: lrvh lrv lrvg
end;

procedure StoresSwapped(var H: Word; Value: Word); {$ifdef PINION}noinline;{$endif}
begin
  H := SwapEndian(Value); //~ s390x: strvh
end;

procedure SetWide(var Fields: TFields; var Wide: TTriple); {$ifdef PINION}noinline;{$endif}
begin
  Fields.Wide := Wide; //~ s390x: mvc !st*
end;

function Joined(X: QWord; var W: Word): QWord; {$ifdef PINION}noinline;{$endif}
begin
  Result := (X shl 32) or W; //~ s390x: llgh !lh !lgh
end;

function LowestBit(X: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := X and 1; //~ s390x: risbg* !lgr
end;

function FarFields(var D: TDistant): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := D.A + D.B + D.C; //~ s390x: agfi !lgfi
end;

function Displaced(A, B: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  Result := B + 5000; //~ s390x: lay !lgr
end;

function Chosen(A, B, C: Int64): Int64; {$ifdef PINION}noinline;{$endif}
begin
  if A < B then Result := C else Result := B; //~ s390x: locgr*; x86_64: cmov*; aarch64: csel
end;

function Incremented(var N: LongInt): LongInt; {$ifdef PINION}noinline;{$endif}
begin
  Result := InterlockedIncrement(N); //~ s390x: laa !csy
end;

begin
  Filled(Second, 7);
  Second.Bytes[0] := 1;
  Assigned(First, Second);
  Moved(First);
  Cleared(Second);
  Fetched(First);
  WriteLn(First.Bytes[1], ' ', First.Bytes[2], ' ', First.Bytes[299], ' ', Second.Bytes[299]); //~ prints: 1 7 7 0

  Letters := ['a'..'f'];
  Vowels := ['a', 'e', 'u'];
  Toggle;
  Write(Letters = ['b'..'d', 'f', 'u'], ' ');
  Intersect;
  Write(Letters = ['u'], ' ');
  Unite;
  WriteLn(Letters = Vowels); //~ prints: TRUE TRUE TRUE

  InTail(ParamCount);
  Repeated(ParamCount + 3);
  Guarded(@Accumulate, ParamCount - 1);
  Guarded(@InTail, ParamCount + 9);
  Counted(Count, Total);
  WriteLn(Total, ' ', Incremented(Count), ' ', IsLinked(Link, Count)); //~ prints: 14 2 FALSE

  Long := High(QWord) - 100001;
  CheckedStep(Long);
  try
    Write(CheckedSum(Total, Count), ' ');
    CheckedStep(Long);
  except
    on EIntOverflow do WriteLn('overflow'); //~ prints: 16 overflow
  end;

  WriteLn(IsNotFinite(NaN), ' ', IsNotFinite(NegInfinity), ' ', IsNotFinite(Total)); //~ prints: TRUE TRUE FALSE
  WriteLn(Signs(-Total, Count, Count + 1):0:1, ' ', Magnitudes(-Total, Count)); //~ prints: 84.0 -16

  StoresSwapped(Half, $1232 + Count);
  Whole := $01000000;
  Long := $0200000000000000;
  WriteLn(HexStr(LoadsSwapped(Half, Whole, Long), 4), ' ', HexStr(Joined(Count, Half), 10)); //~ prints: 1237 0200003412

  Fields.First := 1;
  Fields.Last := 2;
  Triple.Low := 300;
  Triple.High := 4;
  SetWide(Fields, Triple);
  WriteLn(Fields.First, ' ', Fields.Wide.Low, ' ', Fields.Wide.High, ' ', Fields.Last); //~ prints: 1 300 4 2

  Distant.A := 1;
  Distant.C := Total;
  WriteLn(FarFields(Distant), ' ', LowestBit(Total + 1), ' ', Displaced(Total, Count), ' ', Chosen(Count, Total, Total - 5));
  //~ prints: 15 1 5002 9

  Total := 0;
  AccumulateCommon(Count, 5);
  AccumulateCommon(Count, 6);
  Strided(Count, 9 + Count, Count + 1);
  WriteLn(Total, ' ', SumOr(Count, -Count, 7), ' ', SumOr(Total, -Count, Count), ' ', SumOr(Count - 2, Count - 2, Total));
  //~ prints: 28 7 26 28
  Distant.A := 80;
  Write(SumOfCopy([Count, 20, 300]), ' ');
  WriteLn(Separated(Distant.A, Distant.A), ' ', Addressed(Total, Count, Count + 1));
  //~ prints: 322 20 13

  WriteLn(CountMembers([0, Count, 31], -100 * Count, 100 * Count)); //~ prints: 3

  Long := 100000;
  CheckedStepDown(Long);
  try
    CheckedStepDown(Long);
  except
    on EIntOverflow do WriteLn('overflow at ', Long); //~ prints: overflow at 0
  end;
end.
