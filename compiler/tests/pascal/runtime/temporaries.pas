{ How long temporaries live, and operands that a call in the same expression changes. }
//~ flags: -gh
{$mode objfpc}{$H+}
type
  TNode = record
    Name: string;
    Children: array of TNode;
  end;
  TNoisy = class(TInterfacedObject)
    Name: string;
    destructor Destroy; override;
  end;
var
  Token: string;
  Names: array of string;

destructor TNoisy.Destroy;
begin
  Write('~', Name, ' ');
end;

function Noisy(const Name: string): IInterface;
var
  Made: TNoisy;
begin
  Made := TNoisy.Create;
  Made.Name := Name;
  Result := Made;
end;

function Fresh(C: Char): string;
begin
  Result := StringOfChar(C, 2);
end;

function Advance: string;
begin
  Token := Token + Fresh('n');
  SetLength(Names, Length(Names) + 1000);
  Result := '-';
end;

function Leaf(const Name: string): TNode;
begin
  Result.Name := Name + '!';
  Result.Children := nil;
end;

procedure Captures(Prefix: string; Words: array of string);
var
  Seen: array[0..1] of string;

  procedure Note(Index: Integer);
  begin
    Prefix := Prefix + Words[Index];
    Seen[Index] := Prefix;
  end;

begin
  Note(0);
  Note(1);
  WriteLn(Seen[0], ' ', Seen[1]);
end;

procedure Run;
var
  Tree: TNode;
  P: PChar;
  S: string;
begin
  Token := Fresh('t');
  S := Token;
  WriteLn(Token + Advance + Token); //~ prints: tt-ttnn
  Names[1] := Advance;
  Captures(Token, ['a', Fresh('b')]); //~ prints: ttnnnna ttnnnnabb
  SetLength(Tree.Children, 1);
  Tree.Children[0] := Leaf(Fresh('c'));
  Tree := Tree.Children[0];
  P := PChar(Fresh('p') + Tree.Name);
  with Leaf(Fresh('w')) do
  begin
    S := Fresh('s') + S;
    WriteLn(P, ' ', Name, ' ', S, Names[1]); //~ prints: ppcc! ww! sstt-
  end;
  Write(Noisy('first') <> nil, ' ');
  Noisy('second');
  Write(Noisy('third') <> nil, ' ');
end;

begin
  Run;
  WriteLn; //~ prints: TRUE ~first ~second TRUE ~third
end.
