{ The directives for the alignment of variables, and the mode switch that cancels a code page. }
{$codepage cp1250}{$modeswitch systemcodepage}{$modeswitch systemcodepage-}
{$codealign varmin=16,localmin=16}
var
  First, Second: Byte;
  Text: AnsiString;

procedure Locals;
var
  Third, Fourth: Word;
begin
  WriteLn(PtrUInt(@Third) mod 16, PtrUInt(@Fourth) mod 16);
end;

begin
  WriteLn(PtrUInt(@First) mod 16, PtrUInt(@Second) mod 16); //~ prints: 00
  Locals; //~ prints: 00
  Text := 'plain';
  WriteLn(StringCodePage(Text)); //~ prints: 0
end.
