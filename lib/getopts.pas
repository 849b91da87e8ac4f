{ Command-line options, in the manner of GNU's getopt and getopt_long. }
unit GetOpts;

{$mode objfpc}{$H+}{$R-}{$Q-}{$modeswitch advancedrecords}

interface

const
  No_Argument = 0;
  Required_Argument = 1;
  Optional_Argument = 2;
  EndOfOptions = #255;

type
  POption = ^TOption;
  { With a Flag, finding the option stores Value there and yields #0. }
  TOption = record
    Name: string;
    Has_Arg: SmallInt;
    Flag: PChar;
    Value: Char;
    procedure SetOption(const AName: string; AHas_Arg: SmallInt = No_Argument; AFlag: PChar = nil;
      AValue: Char = #0);
  end;

  Orderings = (require_order, permute, return_in_order);

var
  OptSpecifier: set of Char = ['-'];
  OptArg: string;
  { The next argument to read. Zero starts afresh. }
  OptInd: LongInt;
  OptErr: Boolean = True;
  OptOpt: Char = '?';

{ A leading `+` in ShortOpts stops at the first operand, and a `-` yields each operand as #0.
  Otherwise operands are moved to the end of argv. }
function GetOpt(ShortOpts: string): Char;
{ An empty name ends LongOpts. LongIndex counts from one. }
function GetLongOpts(ShortOpts: string; LongOpts: POption; var LongIndex: LongInt): Char;

implementation

var
  { What is left of a group of short options. }
  Group: PChar;
  { The operands passed so far lie from the first of these up to the second. }
  FirstOperand, AfterOperands: LongInt;

procedure TOption.SetOption(const AName: string; AHas_Arg: SmallInt; AFlag: PChar; AValue: Char);
begin
  Name := AName;
  Has_Arg := AHas_Arg;
  Flag := AFlag;
  Value := AValue;
end;

function Complain(const Complaint: string; Answer: Char = '?'): Char;
begin
  if OptErr then
    WriteLn(argv[0], Complaint);
  Result := Answer;
end;

function TakeArgument: PChar;
begin
  Result := argv[OptInd];
  Inc(OptInd);
end;

function AtOperand: Boolean;
begin
  Result := (OptInd < argc) and not ((argv[OptInd][0] in OptSpecifier) and (argv[OptInd][1] <> #0));
end;

{ Moves the options read since the operands in front of them. }
procedure GatherOperands;
var
  Option: PChar;
begin
  while AfterOperands < OptInd do
  begin
    Option := argv[AfterOperands];
    Move(argv[FirstOperand], argv[FirstOperand + 1],
      (AfterOperands - FirstOperand) * SizeOf(PChar));
    argv[FirstOperand] := Option;
    Inc(FirstOperand);
    Inc(AfterOperands);
  end;
end;

{ False after the last option, and then OptInd is at the first operand. }
function FindOption(Ordering: Orderings): Boolean;
begin
  if (AfterOperands > OptInd) or (FirstOperand = 0) then
  begin
    FirstOperand := OptInd;
    AfterOperands := OptInd;
  end;
  GatherOperands;
  while (Ordering = permute) and AtOperand do
    Inc(OptInd);
  AfterOperands := OptInd;
  Result := (OptInd < argc) and not ((Ordering = require_order) and AtOperand);
  if Result and (StrPas(argv[OptInd]) = '--') then
  begin
    Inc(OptInd);
    GatherOperands;
    Result := False;
  end;
  if not Result then
    OptInd := FirstOperand;
end;

function ShortOption(const Known: string; Missing: Char): Char;
var
  Declared: SizeInt;
begin
  Result := Group^;
  Inc(Group);
  Declared := Pos(Result, Known) * Ord(Result <> ':');
  if (Declared > 0) and (PChar(Known)[Declared] = ':') then
  begin
    OptArg := Group;
    Inc(Group, Length(OptArg));
  end;
  Inc(OptInd, Ord(Group^ = #0));
  if Declared = 0 then
  begin
    OptOpt := Result;
    Exit(Complain(': illegal option -- ' + Result));
  end;
  if (OptArg <> '') or (PChar(Known)[Declared] <> ':') or (PChar(Known)[Declared + 1] = ':') then
    Exit;
  if OptInd < argc then
    OptArg := TakeArgument
  else
  begin
    OptOpt := Result;
    Result := Complain(': option requires an argument -- ' + Result, Missing);
  end;
end;

{ How many options Name could be, and the last of them. A whole name is only itself. }
function CountMatches(const Name: string; Known: POption; out Found: POption): SizeInt;
begin
  Result := 0;
  Found := nil;
  while Known^.Name <> '' do
  begin
    if Copy(Known^.Name, 1, Length(Name)) = Name then
    begin
      Found := Known;
      Inc(Result);
      if Known^.Name = Name then
        Exit(1);
    end;
    Inc(Known);
  end;
end;

function LongOption(Known: POption; var Index: LongInt; Missing: Char): Char;
var
  Written, Name: string;
  Found: POption;
begin
  Written := TakeArgument + 2;
  Name := Copy(Written, 1, Pos('=', Written + '=') - 1);
  case CountMatches(Name, Known, Found) of
    0: Exit(Complain(' unrecognized option "--' + Name + '"'));
    1: ;
  else
    Exit(Complain(': option "' + Name + '" is ambiguous'));
  end;
  if (Name <> Written) and (Found^.Has_Arg = No_Argument) then
    Exit(Complain(': option "--' + Found^.Name + '" doesn''t allow an argument'));
  OptArg := Copy(Written, Length(Name) + 2, Length(Written));
  if (Name = Written) and (Found^.Has_Arg = Required_Argument) then
    if OptInd < argc then
      OptArg := TakeArgument
    else
      Exit(Complain(': option ' + Found^.Name + ' requires an argument', Missing));
  Index := Found - Known + 1;
  if Found^.Flag = nil then
    Exit(Found^.Value);
  Found^.Flag^ := Found^.Value;
  Result := #0;
end;

function GetLongOpts(ShortOpts: string; LongOpts: POption; var LongIndex: LongInt): Char;
var
  Ordering: Orderings = permute;
  Missing: Char = '?';
begin
  case PChar(ShortOpts)^ of
    '+': Ordering := require_order;
    '-': Ordering := return_in_order;
  end;
  Delete(ShortOpts, 1, Ord(Ordering <> permute));
  if PChar(ShortOpts)^ = ':' then
    Missing := ':';
  OptArg := '';
  if OptInd = 0 then
  begin
    OptInd := 1;
    OptOpt := '?';
    Group := nil;
    FirstOperand := 1;
    AfterOperands := 1;
  end;
  if (Group = nil) or (Group^ = #0) then
  begin
    if not FindOption(Ordering) then
      Exit(EndOfOptions);
    if AtOperand then
    begin
      OptArg := TakeArgument;
      Exit(#0);
    end;
    if (LongOpts <> nil) and (argv[OptInd][1] = '-') then
      Exit(LongOption(LongOpts, LongIndex, Missing));
    Group := argv[OptInd] + 1;
  end;
  Result := ShortOption(ShortOpts, Missing);
end;

function GetOpt(ShortOpts: string): Char;
var
  Unused: LongInt = 0;
begin
  Result := GetLongOpts(ShortOpts, nil, Unused);
end;

end.
