{ Format and the conversions of numbers, on seeded inputs. }
program RandomNumbers;

{$mode objfpc}{$H+}

uses
  SysUtils, Sampling;

function Specifier: string;
begin
  Result := '%' + Pick(['', '', '-', '0:', '0:-']);
  Result := Result + Pick(['', '', '1', '08', '25']);
  Result := Result + Pick(['', '', '.', '.0', '.1', '.2', '.5', '.9', '.14']);
end;

procedure NoteFormat(const Picture: string; const Args: array of const);
begin
  try
    Note(Picture + ' [' + Format(Picture, Args) + ']');
  except
    on E: EConvertError do
      Note(E.Message);
  end;
end;

var
  I, Precision, Digits: Integer;
  X, Y: Double;
  Narrow: Single;
  Money: Currency;
  Form: TFloatFormat;
  Parts: TFloatRec;
  Settings: TFormatSettings;
  S: string;
  Whole: Int64;
begin
  for I := 1 to 1500 do
  begin
    S := Specifier;
    Whole := Trunc(AnyReal * 1000);
    NoteFormat(S + Pick(['d', 'u', 'x', 'X']), [Whole]);
    NoteFormat(S + Pick(['d', 'u', 'x', 's']), [Integer(Whole)]);
    NoteFormat(S + 's|', [Mix(['a', 'bc', ' '], 9)]);
    X := AnyReal;
    NoteFormat(S + Pick(['e', 'f', 'g', 'n']), [X]);
    NoteFormat(Mix(['%d', '%s', '%%', '%1:s', '%*d', '%.*d', '%2:d', 'a', ' '], 5), [3, 'text', 7]);
  end;
  Conclude('Format');

  Settings := DefaultFormatSettings;
  Settings.DecimalSeparator := ',';
  Settings.ThousandSeparator := '.';
  for I := 1 to 2000 do
  begin
    X := AnyReal;
    Narrow := X;
    Form := TFloatFormat(Below(4));
    Precision := Below(19) - 1;
    Digits := Below(8) - 1;
    Note(FloatToStr(X) + ' ' + FloatToStr(Narrow) + ' ' + FloatToStr(X, Settings));
    Note(Format('%d %d %d ', [Ord(Form), Precision, Digits]) + FloatToStr(X) + ' '
      + FloatToStrF(X, Form, Precision, Digits, Settings));
    FloatToDecimal(Parts, X, 1 + Below(15), 9999);
    Note(IntToStr(Parts.Exponent) + ' ' + PChar(@Parts.Digits[0]));
    TryStrToFloat(FloatToStrF(X, ffExponent, 17, 1), Y);
    Note(BoolToStr(X = Y));
    PInt64(@Money)^ := Trunc(X * 100);
    Settings.CurrencyFormat := Below(4);
    Settings.NegCurrFormat := Below(11);
    Note(CurrToStr(Money) + ' ' + CurrToStrF(Money, ffCurrency, 2 + Below(3), Settings));
  end;
  Conclude('FloatToStr');

  for I := 1 to 3000 do
  begin
    S := Pick(['', '', '"x#" ', '$']);
    S := S + Pick(['0', '#', '##0', '#,##0', '000', '0 0', '#,#']);
    S := S + Pick(['', '.0', '.00', '.##', '.0##', '.000000']);
    S := S + Pick(['', '', '', 'E+00', 'e-0', ' %', ';(0.0)', ';0.0-;"nil"']);
    X := AnyReal;
    Note(S + ' ' + FloatToStr(X) + ' ' + FormatFloat(S, X));
  end;
  Conclude('FormatFloat');

  for I := 1 to 3000 do
  begin
    S := Mix(['1', '25', '0', '99999', '-', '+', '$', ' ', '.', ',', 'e1', 'F', 'x', '%', '&'], 4);
    Note('"' + S + '" ' + IntToStr(StrToIntDef(S, -7)) + ' ' + IntToStr(StrToInt64Def(S, -7))
      + ' ' + BoolToStr(StrToBoolDef(Copy(S, 1, 3), False)));
    if Length(S) < 5 then
      Note('"' + S + '" ' + FloatToStr(StrToFloatDef(S, -7)) + ' '
        + FloatToStr(StrToFloatDef(S, -7, Settings)));
  end;
  Conclude('StrTo');
end.
