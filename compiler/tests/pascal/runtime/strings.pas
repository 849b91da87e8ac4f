{ Counted and short strings: sharing, appending in place, slices and the routines on them. }
//~ flags: -gh
{$mode objfpc}{$H+}
type
  TName = string[7];
var
  Shared: string;

function Twice(const S: string): string;
begin
  Result := S + S;
end;

procedure ClearThenUse(S: string);
begin
  Shared := '';
  WriteLn(S);
end;

procedure Changes(S: string; var T: string);
begin
  T[1] := '<';
  S[2] := '>';
  WriteLn(S, ' ', T);
end;

procedure Sharing;
var
  A, B: string;
  I: Integer;
begin
  A := 'abc';
  B := A;
  B[1] := 'X';
  WriteLn(A, ' ', B, ' ', StringRefCount(B));
  for I := 1 to 4 do
    A := A + Copy(A, I, 2) + Chr(Ord('0') + I);
  A := A + A;
  WriteLn(A, ' ', Length(A));
  Changes(B, B);
  Shared := Twice(B);
  ClearThenUse(Shared);
  Insert(B, B, 2);
  Insert('!', B, 100);
  Delete(B, 1, 1);
  Delete(B, 0, 2);
  WriteLn(B, ' ', Copy(B, -3, 4), ' ', Copy(B, 5, MaxInt), ' [', Copy(B, 50, 1), ']');
  SetLength(B, 2);
  WriteLn(B, ' ', PChar(B)[2] = #0, ' ', Pos('c1', A), ' ', Pos('b', A, 3), ' ', Pos('', A));
  WriteLn('ab' < Twice('ab'), ' ', Twice('b') > 'abc', ' ', Twice('') = '', ' ', A <> Twice(A));
end;

procedure Short;
var
  N: TName;
  S: ShortString;
  Letters: array[0..4] of Char;
  Counted: array[1..4] of Char;
begin
  N := 'abc';
  N := N + 'defg' + 'hij';
  S := N + '-' + N;
  Insert('12345', N, 3);
  Delete(S, 2, 3);
  WriteLn(N, ' ', S, ' ', Length(S), ' ', UpCase(S), ' ', Copy(S, 3, 4) = 'fg-a');
  Letters := 'ab';
  Counted := 'cd';
  S := Letters;
  WriteLn(Length(S), ' ', Length(ShortString(Counted)), ' ', Letters, ' ', StrPas(@Letters[1]));
end;

procedure Wide;
var
  W: UnicodeString;
  U: RawByteString;
  Tagged: UTF8String;
begin
  W := 'a' + WideChar($20AC);
  W := W + W + 'z';
  U := UTF8Encode(W);
  WriteLn(Length(W), ' ', Length(U), ' ', StringCodePage(U), ' ', UTF8Decode(U) = W, ' ', Pos('z', W));
  SetString(Tagged, PChar(U), 4);
  Tagged := Tagged + Twice('x') + Tagged[1];
  WriteLn(StringCodePage(Tagged), ' ', Length(Tagged), ' ', Tagged > Twice('a'), ' ', Pos(Twice('x'), Tagged));
  Delete(W, 2, 1);
  WriteLn(Ord(W[3]), ' ', AnsiString(W), ' ', Length(UnicodeStringToUCS4String(W)));
end;

begin
  Sharing;
  Short;
  Wide;
end.
