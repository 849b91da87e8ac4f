{$mode objfpc}{$H+}{$goto on}{$inline on}{$R-}{$Q-}
uses SysUtils;
type
EFirst = class(Exception);
ESecond = class(EFirst);
const Flip = {$ifdef ENDIAN_BIG}7{$else}0{$endif};
var Hash: QWord; One: LongInt;
procedure Mix(x: Int64); begin Hash := RolQWord(Hash xor QWord(x), 23) * 1099511628211 + 1 end;
procedure MixFloat(x: Double); begin Mix(PInt64(@x)^) end;
procedure MixText(const s: AnsiString); var c: Char; begin Mix(Length(s)); for c in s do Mix(Ord(c)) end;
function Noise: Int64; begin Mix(1); Result := SarInt64(Int64(Hash), (Hash shr 20) and 63) end;
function Tame(x: Double): Double; begin if Abs(x) > 4096 then Result := 1.5 else Result := x end;
