{ The fields of a Single or Double. }

function BitsOf(Data: QWord; First, Count: LongInt): QWord; inline;
begin
  Result := Data shr First and (QWord(1) shl Count - 1);
end;

function WithBits(Data: QWord; First, Count: LongInt; Bits: QWord): QWord; inline;
begin
  Result := Data xor BitsOf(Data shr First xor Bits, 0, Count) shl First;
end;

function Classify(Negative, IsLeast, IsMost, HasFraction: Boolean): TFloatSpecial;
begin
  if IsMost and HasFraction then
    Exit(fsNaN);
  if IsMost then
    Result := fsInf
  else if not IsLeast then
    Result := fsPositive
  else if HasFraction then
    Result := fsDenormal
  else
    Result := fsZero;
  Inc(Result, Ord(Negative));
end;

function TDoubleRec.GetExp: QWord;
begin
  Result := BitsOf(Data, 52, 11);
end;

procedure TDoubleRec.SetExp(NewExp: QWord);
begin
  Data := WithBits(Data, 52, 11, NewExp);
end;

function TDoubleRec.GetSign: Boolean;
begin
  Result := BitsOf(Data, 63, 1) <> 0;
end;

procedure TDoubleRec.SetSign(NewSign: Boolean);
begin
  Data := WithBits(Data, 63, 1, Ord(NewSign));
end;

function TDoubleRec.GetFrac: QWord;
begin
  Result := BitsOf(Data, 0, 52);
end;

procedure TDoubleRec.SetFrac(NewFrac: QWord);
begin
  Data := WithBits(Data, 0, 52, NewFrac);
end;

function TDoubleRec.Mantissa(IncludeHiddenBit: Boolean): QWord;
begin
  Result := Frac or QWord(Ord(IncludeHiddenBit and (Exp <> 0) and (Exp <> 2047))) shl 52;
end;

function TDoubleRec.Fraction: ValReal;
begin
  Result := System.Frac(Value);
end;

function TDoubleRec.Exponent: LongInt;
begin
  Result := (LongInt(Exp) - 1023) * Ord(not (SpecialType in [fsZero, fsNZero]));
end;

function TDoubleRec.SpecialType: TFloatSpecial;
begin
  Result := Classify(Sign, Exp = 0, Exp = 2047, Frac <> 0);
end;

procedure TDoubleRec.BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
begin
  Data := QWord(WithBits(QWord(NewExponent + 1023) shl 52, 0, 52, NewMantissa));
  Sign := NewSign;
end;

function TSingleRec.GetExp: QWord;
begin
  Result := BitsOf(Data, 23, 8);
end;

procedure TSingleRec.SetExp(NewExp: QWord);
begin
  Data := WithBits(Data, 23, 8, NewExp);
end;

function TSingleRec.GetSign: Boolean;
begin
  Result := BitsOf(Data, 31, 1) <> 0;
end;

procedure TSingleRec.SetSign(NewSign: Boolean);
begin
  Data := WithBits(Data, 31, 1, Ord(NewSign));
end;

function TSingleRec.GetFrac: QWord;
begin
  Result := BitsOf(Data, 0, 23);
end;

procedure TSingleRec.SetFrac(NewFrac: QWord);
begin
  Data := WithBits(Data, 0, 23, NewFrac);
end;

function TSingleRec.Mantissa(IncludeHiddenBit: Boolean): QWord;
begin
  Result := Frac or QWord(Ord(IncludeHiddenBit and (Exp <> 0) and (Exp <> 255))) shl 23;
end;

function TSingleRec.Fraction: ValReal;
begin
  Result := System.Frac(Value);
end;

function TSingleRec.Exponent: LongInt;
begin
  Result := (LongInt(Exp) - 127) * Ord(not (SpecialType in [fsZero, fsNZero]));
end;

function TSingleRec.SpecialType: TFloatSpecial;
begin
  Result := Classify(Sign, Exp = 0, Exp = 255, Frac <> 0);
end;

procedure TSingleRec.BuildUp(NewSign: Boolean; NewMantissa: QWord; NewExponent: LongInt);
begin
  Data := DWord(WithBits(QWord(NewExponent + 127) shl 23, 0, 23, NewMantissa));
  Sign := NewSign;
end;
