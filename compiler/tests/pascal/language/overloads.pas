{ Which overload, conversion and operator is chosen. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}
type
  TBase = class procedure Show(X: LongInt); overload; end;
  TMiddle = class(TBase) procedure Show(const X: string); overload; end;
  TLeaf = class(TMiddle) end;
  TVector = record
    X, Y: LongInt;
    class operator + (const A, B: TVector): TVector;
    class operator = (const A, B: TVector): Boolean;
    class operator := (N: LongInt): TVector;
    class operator Explicit(const A: TVector): string;
    class operator Inc(const A: TVector): TVector;
  end;
  TNumbers = array of LongInt;

procedure TBase.Show(X: LongInt); begin Write('number '); end;
procedure TMiddle.Show(const X: string); begin Write('text '); end;
class operator TVector.+ (const A, B: TVector): TVector; begin Result.X := A.X + B.X; Result.Y := A.Y + B.Y; end;
class operator TVector.= (const A, B: TVector): Boolean; begin Result := (A.X = B.X) and (A.Y = B.Y); end;
class operator TVector.:= (N: LongInt): TVector; begin Result.X := N; Result.Y := -N; end;
class operator TVector.Explicit(const A: TVector): string; begin WriteStr(Result, '<', A.X, ',', A.Y, '>'); end;
class operator TVector.Inc(const A: TVector): TVector; begin Result := A + 1; end;
operator * (const S: string; N: LongInt) R: string; begin R := ''; for N := N downto 1 do R += S; end;
operator ** (A, B: LongInt): LongInt; begin if B = 0 then Exit(1); Result := A * A ** (B - 1); end;
function Abs(const A: TVector): LongInt; overload; begin Result := A.X * A.X + A.Y * A.Y; end;

procedure S(X: ShortString); overload; begin Write('short '); end;
procedure S(X: AnsiString); overload; begin Write('ansi '); end;
procedure S(X: UnicodeString); overload; begin Write('unicode '); end;
procedure S(X: PChar); overload; begin Write('pchar '); end;
procedure S(X: Char); overload; begin Write('char '); end;
procedure N(X: Int64); overload; begin Write('int64 '); end;
procedure N(X: LongWord); overload; begin Write('longword '); end;
procedure N(X: Double); overload; begin Write('double '); end;
procedure O(X: TObject); overload; begin Write('object '); end;
procedure O(X: TMiddle); overload; begin Write('middle '); end;
procedure O(X: Pointer); overload; begin Write('pointer '); end;
procedure A(const X: array of LongInt); overload; begin Write('open', Length(X), ' '); end;
procedure A(const X: TNumbers); overload; begin Write('dynamic', Length(X), ' '); end;
procedure A(const X: array of string); overload; begin Write('strings '); end;
procedure D(X: LongInt; Y: LongInt = 2; const Z: string = 'z'); begin Write(X, Y, Z, ' '); end;
procedure K(const Items: array of const);
var Item: TVarRec;
begin for Item in Items do Write(Item.VType, ' '); end;

var
  Short: string[5] = 'a'; Utf: UTF8String; W: Word = 1; L: LongInt = 1; F: Single = 1;
  Leaf: TLeaf; Numbers: TNumbers; Fixed: array[3..6] of LongInt; V: TVector;
begin
  S('a'); S('ab'); S(Short); S(Short + 'b'); S(Short + Short); S(#300'x'); S(PChar('ab')); WriteLn;
  N(W); N(L); N(200); N(F); O(Leaf); O(TBase(Leaf)); O(nil); O(@L); Leaf.Show(1); Leaf.Show('a'); WriteLn;
  Numbers := [1, 2]; A(Numbers); A(Fixed); A(Fixed[4..5]); A(Slice(Fixed, 3)); A([1, 2, 3]); A(['a', 'bc']); A(L); WriteLn;
  D(1); D(1, 3); D(1, 3, 'y'); K([1, L + 1, 'a', 'ab', Short, 1.5, True, nil, Leaf, TLeaf, PChar('a'), Utf, High(QWord)]); WriteLn;
  V := 2; V += 1; Inc(V);
  WriteLn(string(V), V = 4, V <> 4, Abs(V), Abs(-L), 'ab' * 3, 2 ** 5);
end.
