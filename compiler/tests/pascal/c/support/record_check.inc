{ Passes one kind of record to C and back. Macros give its Fields, the First and Last of them, its
  Kind in C, and the name of the Checker. }
type
  Checker = class
  type
    TRecord = Fields end;
    TMixer = function(Early: TRecord; A, B, C, D: Int64; E, F, G, H, I, J: Double;
      const Middle: TRecord; Late: TRecord; K: ShortInt; L: Single): TRecord; cdecl;
  public
    class function Mix(Early: TRecord; A, B, C, D: Int64; E, F, G, H, I, J: Double;
      const Middle: TRecord; Late: TRecord; K: ShortInt; L: Single): TRecord; cdecl; static;
    class procedure Run;
  end;

function MixInC(Early: Checker.TRecord; A, B, C, D: Int64; E, F, G, H, I, J: Double;
  const Middle: Checker.TRecord; Late: Checker.TRecord; K: ShortInt; L: Single): Checker.TRecord;
  cdecl; external name 'mix_' + Kind;
function Relay(Mixer: Checker.TMixer; Early, Middle, Late: Checker.TRecord): Checker.TRecord;
  cdecl; external name 'relay_' + Kind;

class function Checker.Mix(Early: TRecord; A, B, C, D: Int64; E, F, G, H, I, J: Double;
  const Middle: TRecord; Late: TRecord; K: ShortInt; L: Single): TRecord; cdecl;
begin
  Result := Early;
  Result.First := Round(Result.First + Middle.Last + A + 2 * B + 3 * C + 4 * D + K);
  Result.Last := Round(Result.Last + Late.First + E + 2 * F + 3 * G + 4 * H + 5 * I + 6 * J + L);
end;

class procedure Checker.Run;

  function Filled(Value: Byte): TRecord;
  begin
    Result := Default(TRecord);
    Result.First := Value;
    Result.Last := Value + 1;
  end;

  procedure Show(const Mixed: TRecord);
  begin
    Write(' ', Round(Mixed.First + 0.0), ' ', Round(Mixed.Last + 0.0));
  end;

var
  Mixer: TMixer;
begin
  Write(Kind);
  Show(MixInC(Filled(1), 1, 2, 3, 4, 1, 2, 1, 2, 1, 2, Filled(10), Filled(20), -5, 3));
  Show(Relay(@Mix, Filled(1), Filled(10), Filled(20)));
  Mixer := @Mix;
  Show(Mixer(Filled(1), 1, 2, 3, 4, 1, 2, 1, 2, 1, 2, Filled(10), Filled(20), -5, 3));
  WriteLn;
end;
