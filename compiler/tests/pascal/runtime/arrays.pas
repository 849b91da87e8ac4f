{ Dynamic and open arrays, and records that hold managed values. }
//~ flags: -gh
{$mode objfpc}{$H+}{$modeswitch arrayoperators}
type
  TNumbers = array of Integer;
  TEntry = record
    Name: string;
    Scores: TNumbers;
    Inner: array[1..2] of string;
  end;
  TEntries = array of TEntry;

procedure Show(const Numbers: array of Integer);
var
  N: Integer;
begin
  for N in Numbers do
    Write(N, ' ');
  WriteLn('(', High(Numbers), ')');
end;

procedure Scribble(Words: array of string);
begin
  Words[0] := Words[0] + '?';
  WriteLn(Words[0], Words[High(Words)]);
end;

procedure Describe(const Items: array of const);
var
  I: Integer;
begin
  for I := 0 to High(Items) do
    with Items[I] do
      case VType of
        vtInteger: Write(VInteger, ' ');
        vtBoolean: Write(VBoolean, ' ');
        vtChar: Write(VChar, ' ');
        vtExtended: Write(VExtended^:0:2, ' ');
        vtAnsiString: Write(AnsiString(VAnsiString), ' ');
        vtInt64: Write(VInt64^, ' ');
      else
        Write('#', VType, ' ');
      end;
  WriteLn;
end;

function Entry(const Name: string): TEntry;
begin
  Result := Default(TEntry);
  Result.Name := Name + '!';
  Result.Scores := [Length(Name), 2];
  Result.Inner[2] := Result.Name;
end;

procedure Run;
var
  A, B: TNumbers;
  Grid: array of TNumbers;
  List, Kept: TEntries;
  One: TEntry;
  I: Integer;
begin
  for I := 1 to 6 do
  begin
    SetLength(A, I);
    A[I - 1] := I * I;
  end;
  B := A;
  B[0] := -1;
  SetLength(B, 3);
  B[1] := -4;
  Show(A);
  Show(B + Copy(A, 4, 10));
  Insert(A, A, 2);
  Delete(A, -1, 3);
  A := A + [0];
  Show(A[1..4]);
  Show(Copy(A, 20, 1));
  SetLength(Grid, 2, 3);
  Grid[1, 2] := 5;
  Show(Grid[1]);
  for I := 1 to 4 do
    Insert(Entry(StringOfChar('e', I)), List, 0);
  Kept := Copy(List, 1, 2);
  One := List[0];
  List[0] := List[3];
  Delete(List, 1, 2);
  WriteLn(One.Inner[2], ' ', List[0].Name, ' ', Length(List), ' ', Kept[1].Scores[0], ' ', Entry('x').Name);
  Scribble([One.Name, 'end']);
  Describe([1, True, 'c', 1.5, One.Name, Int64(1) shl 40, nil, 'literal']);
end;

begin
  Run;
end.
