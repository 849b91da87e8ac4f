{ Units that use each other, dotted and upper-case names, includes, conditions and macros. }
program Main;
uses First, Deep.Second;
{$macro on}{$define Twice := 2 *}
{$I Settings}
const
  Kind = {$if defined(FAST) and (Level > 2) and not declared(Missing)} 'fast' {$elseif Level = 1} 'slow' {$else} '?' {$endif};
  {$ifdef NOTHING} '{$endif}' skipped {$ifdef FAST} {$else} {$endif} {$endif}
  {$if (SizeOf(TShared) = 4) and (FPC_FULLVERSION >= 30202)} Checked = True; {$endif}
  {$push}{$R+}{$ifopt R+} Inside = 1; {$endif}{$pop}{$ifopt R-} Outside = 2; {$endif}
begin
  WriteLn(Name, First.Name, Deep.Second.Name, Ping(3)); //~ prints: second first secondfirstsecond3
  WriteLn(Kind, Checked, Inside, Outside, Twice 4, {$I %LINENUM%}); //~ prints: fastTRUE12813
end. //~ prints: first second
