{ A range of an enumeration with gaps indexes arrays and is counted through, which the enumeration itself is not. }
{$mode objfpc}
uses TypInfo;
type
  TCode = (First = 1, Open = 5, Move, Shut, Last = 9);
  TSteps = Open..Shut;
  TEvery = Low(TCode)..High(TCode);
const Costs: array[Open..Shut] of Integer = (10, 20, 30);
var Seen: array[TEvery] of Boolean; Step: TSteps; Every: TEvery;
begin
  WriteLn(Costs[Move], ' ', Length(Seen)); //~ prints: 20 9
  for Step in TSteps do Write(GetEnumName(TypeInfo(TSteps), Ord(Step)));
  WriteLn; //~ prints: OpenMoveShut
  Every := First;
  WriteLn(Ord(Succ(Every))); //~ prints: 2
end.
