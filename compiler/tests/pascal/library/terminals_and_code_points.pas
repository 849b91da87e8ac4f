// TermIO and UnicodeData, and an override that leaves out its calling convention.
program TerminalsAndCodePoints;
{$mode objfpc}{$H+}
uses TermIO, UnicodeData;

type
  IAnswer = interface
    function Answer: Integer; cdecl;
  end;
  TBase = class(TInterfacedObject)
    function Answer: Integer; cdecl; virtual; abstract;
  end;
  TDerived = class(TBase, IAnswer)
    function Answer: Integer; override;
  end;

function TDerived.Answer: Integer; cdecl; begin Result := 42 end;

const
  Codes: array[0..6] of Word = ($41, $E9, $301, $665, $20AC, $2028, $D800);
var
  Settings: Termios; Code: Word; Upper, Lower: UnicodeChar; Answer: IAnswer;
begin
  FillChar(Settings, SizeOf(Settings), 255);
  CFMakeRaw(Settings); CFSetOSpeed(Settings, B9600);
  with Settings do WriteLn(c_iflag, ' ', c_oflag, ' ', c_cflag, ' ', c_lflag);
  WriteLn(IsATTY(Output), TCGetAttr(-1, Settings), TCSetAttr(0, 9, Settings), TTYName(1));
  for Code in Codes do Write(GetProps(Code)^.Category, ' ');
  FromUCS4($1F600, Upper, Lower);
  WriteLn(ToUCS4(Upper, Lower), ' ', GetProps(Upper, Lower)^.Category = UGC_OtherSymbol);
  Answer := TDerived.Create;
  WriteLn(Answer.Answer);
  Answer := nil;
end.
