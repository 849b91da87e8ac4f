{ Seeded inputs, and a digest of the answers. Given any argument, a test prints every answer. }
unit Sampling;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

function Below(Limit: Integer): Integer;
function Pick(const Choices: array of string): string;
{ Up to MaxCount of the pieces, joined. }
function Mix(const Pieces: array of string; MaxCount: Integer): string;
{ Short decimals, binary fractions, and arbitrary digits at magnitudes up to 1E15. }
function AnyReal: Double;
procedure Note(const Answer: string);
procedure Conclude(const Title: string);

implementation

var
  Seed: QWord = 2027;
  Digest: DWord;
  Answers: Integer;

function Below(Limit: Integer): Integer;
begin
  Seed := Seed * 6364136223846793005 + 1442695040888963407;
  Result := (Seed shr 33) mod QWord(Limit);
end;

function Pick(const Choices: array of string): string;
begin
  Result := Choices[Below(Length(Choices))];
end;

function Mix(const Pieces: array of string; MaxCount: Integer): string;
var
  I: Integer;
begin
  Result := '';
  for I := 1 to Below(MaxCount + 1) do
    Result := Result + Pick(Pieces);
end;

function AnyReal: Double;
var
  Divisor: Double = 1;
  Radix, I: Integer;
begin
  Result := Below(200001) - 100000;
  if Below(3) = 0 then
    Result := Result * Below(MaxInt);
  Radix := 2 + 8 * Below(2) + Below(4) div 3;
  for I := 1 to Below(12) do
    Divisor := Divisor * Radix;
  Result := Result / Divisor;
end;

procedure Note(const Answer: string);
var
  C: Char;
begin
  if ParamCount > 0 then
    WriteLn(Answer);
  for C in Answer + #10 do
    Digest := DWord(Digest * 31 + Ord(C));
  Inc(Answers);
end;

procedure Conclude(const Title: string);
begin
  WriteLn(Title, ': ', Answers, ' answers, digest ', HexStr(Digest, 8));
  Digest := 0;
  Answers := 0;
end;

end.
