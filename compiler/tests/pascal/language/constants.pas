{ Constant expressions, and the types in which operators work. }
{$mode objfpc}{$H+}
procedure T(X: ShortInt); overload; begin Write('i8:', X, ' '); end;
procedure T(X: Byte); overload; begin Write('u8:', X, ' '); end;
procedure T(X: SmallInt); overload; begin Write('i16:', X, ' '); end;
procedure T(X: Word); overload; begin Write('u16:', X, ' '); end;
procedure T(X: LongInt); overload; begin Write('i32:', X, ' '); end;
procedure T(X: LongWord); overload; begin Write('u32:', X, ' '); end;
procedure T(X: Int64); overload; begin Write('i64:', X, ' '); end;
procedure T(X: QWord); overload; begin Write('u64:', X, ' '); end;
procedure T(X: Single); overload; begin Write('single:', X:0:4, ' '); end;
procedure T(X: Double); overload; begin Write('double:', X:0:4, ' '); end;
procedure T(X: Currency); overload; begin Write('currency:', X:0:4, ' '); end;

type
  TColour = (Red = 1, Green, Blue = 7);
  PPair = ^TPair;
  TPair = record A: Byte; B: array[1..3] of LongInt; end;
const
  Third = 1.0 / 3;
  Mask = not $0F;
  Greeting = 'He' + #108#$6C + 'o'^M;
  Vowels = ['a', 'e'] + ['i'..'k'] - ['j'];
  Offset = PtrUInt(@PPair(nil)^.B);
  Logarithm = Ln(10) + Exp(1) + Sin(2) * Cos(7) + ArcTan(0.7);
  Largest: Currency = 922337203685477.5807;
  Pairs: array[Boolean] of TPair = ((A: 1; B: (2, 3, 4)), (A: 5));
  Second: PLongInt = @Pairs[False].B[2];
  Letters: array[0..5] of Char = 'abc';
  Numbers: array of Byte = (7, 8, 9);
  Id: TGuid = '{01020304-0506-0708-090A-0B0C0D0E0F10}';
var
  I8: ShortInt = -8; U8: Byte = 200; U16: Word = 60000; I32: LongInt = -8; U32: LongWord = 4000000000;
  I64: Int64 = -5; U64: QWord = 18000000000000000000; S: Single = 1.5; D: Double; C: Currency = 2.5;
begin
  T(1); T(200); T(-200); T(40000); T(70000); T($80000000); T($FFFFFFFFFFFFFFFF); T(9223372036854775808); WriteLn;
  T(U8 + U8); T(U8 + 1); T(U8 - U16); T(U32 * U8); T(U32 + I32); T(U64 + 1); T(U64 div 7); T(I32 div 3); T(-U8); WriteLn;
  T(U8 and U16); T(U8 and 1); T(I32 and U32); T(U8 or I8); T(U8 xor U8); T(not U8); T(not Byte(1)); T(Mask); WriteLn;
  T(I32 shr 1); T(U8 shl 24); T(1 shl 33); T(1 shl (U8 - 167)); T(I64 shr 60); T(-8 shr 1); T(Abs(I8)); T(Sqr(U32)); WriteLn;
  T(I32 * 0.5); T(I32 / 2); T(S * I64); T(1 / 4); T(C * 1.5); T(C / 2); T(C + 1); T(Sqr(S)); WriteLn;
  WriteLn(U32 > I32, U64 > -1, U8 < 256, I64 < U32, -2 * 3 + 7 mod 4, - 7 div 2, 2 + 3 shl 1);
  D := Third;
  WriteLn(D:0:12, ' ', Logarithm:0:12, ' ', Largest:0:4, ' ', Round(2.5), Round(3.5), Trunc(-2.7), Hi($1234), Swap($1234));
  WriteLn(Length(Greeting), Greeting[2], Ord(Greeting[6]), 'k' in Vowels, 'j' in Vowels, Offset, Ord(Blue), High(TColour));
  WriteLn(Second^, Pairs[True].B[3], Ord(Letters[4]), PChar(@Letters), Numbers[2], Id.D2, Id.D4[7], Succ(255), Pred('b'));
end.
