{ Sets, small records, bitpacked data, nested routines, loops and management operators. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$modeswitch nestedprocvars}
type
  TDay = (Mon, Tue, Wed, Thu, Fri);
  TVector = record
    X, Y, Z: Double;
  end;
  TFlags = bitpacked record
    A: 0..7;
    B: -16..15;
    C: Boolean;
    D: 0..1023;
  end;
  TTracked = record
    Id: Integer;
    class operator Initialize(var Value: TTracked);
    class operator Finalize(var Value: TTracked);
    class operator Copy(constref Source: TTracked; var Target: TTracked);
  end;
  TVisitor = procedure(N: Integer) is nested;

class operator TTracked.Initialize(var Value: TTracked);
begin
  Value.Id := 1;
  Write('+');
end;

class operator TTracked.Finalize(var Value: TTracked);
begin
  Write('-', Value.Id);
end;

class operator TTracked.Copy(constref Source: TTracked; var Target: TTracked);
begin
  Target.Id := Source.Id + 1;
end;

function Rotated(const V: TVector): TVector;
begin
  Result.X := V.Y;
  Result.Y := V.Z;
  Result.Z := V.X;
end;

procedure Each(Visit: TVisitor);
var
  B: Byte;
begin
  for B := 253 to 255 do
    Visit(B);
end;

function Total(Start: Integer): Integer;
  procedure Add(N: Integer);
    procedure Deeper;
    begin
      Inc(Result, N - Start);
    end;
  begin
    Deeper;
  end;
begin
  Result := 0;
  Each(@Add);
end;

procedure Sets(First, Last: Char; N: Integer);
var
  Days: set of TDay;
  Letters: set of Char;
  Day: TDay;
begin
  Days := [Mon..Wed] - [Tue] + [TDay(N)];
  Exclude(Days, Mon);
  for Day in Days do
    Write(Day:5);
  Letters := [First..Last, '_'] >< ['c'..'z'];
  WriteLn('b' in Letters, ' ', 'c' in Letters, ' ', ['a', '_'] <= Letters, ' ', N + 256 in [1, 4, 9, 30], ' ', N in [1, 4, 9, 30]);
end;

procedure Tracking;
var
  A, B: TTracked;
  Many: array of TTracked;
begin
  B := A;
  SetLength(Many, 2);
  Many[1] := B;
  Many := nil;
  A.Id := 2;
end;

var
  V: TVector = (X: 1; Y: 2; Z: 3);
  Flags: TFlags;
  Packed3: bitpacked array[0..9] of 0..7;
  I: Integer;
begin
  V := Rotated(V);
  WriteLn(V.X:0:0, V.Y:2:0, V.Z:2:0, ' ', Total(250));
  Sets('a', 'd', 4);
  Flags.A := 5;
  Flags.B := -9;
  Flags.C := True;
  Flags.D := 1000;
  for I := 9 downto 0 do
    Packed3[I] := I and 7;
  WriteLn(Flags.A, ' ', Flags.B, ' ', Flags.C, ' ', Flags.D, ' ', Packed3[2], Packed3[5], Packed3[9], ' ', I);
  Tracking;
  WriteLn;
end.
