{ What fpc gets wrong: the rule at the end of a zone's file, UTF-7, the string lists of Objects and
  the limits of a BCD. The answers for the first two are those of `date` and `iconv`. }
program WhereFpcErrs; //~ no-oracle: fpc applies no rule, and fails on the rest

{$mode objfpc}{$H+}

uses
  SysUtils, BaseUnix, Unix, UnixUtil, Objects, FmtBCD;

{ Shows the zone in the last second before each change and in the first after it. }
procedure Show(const Rule: string; const Changes: array of LongInt);
var
  Name, Part: string;
  F: Text;
  Change, Moment: LongInt;
begin
  Part := 'TZif2' + StringOfChar(#0, 31) + #0#0#0#1#0#0#0#4 + #0#0#0#0#0#0'LMT'#0;
  Name := GetTempFileName('', 'pinion' + IntToStr(FpGetpid));
  Assign(F, Name); Rewrite(F); Write(F, Part, Part, #10, Rule, #10); Close(F);
  ReadTimezoneFile(Name);
  DeleteFile(Name);
  for Change in Changes do
    for Moment := Change - 1 to Change do
    begin
      GetLocalTimezone(Moment);
      Write(TZName[TZDaylight], '=', Tzseconds, ' ');
    end;
  WriteLn;
end;

procedure ShowUtf7(const S: UnicodeString);
begin
  with TEncoding.UTF7 do
    WriteLn(TEncoding.ASCII.GetString(GetBytes(S)), ' ', GetString(GetBytes(S)) = S);
end;

procedure StringList;
var
  Memory: TMemoryStream;
  Maker: TStrListMaker;
  List: TStringList;
  Key: LongInt;
begin
  Memory.Init(0, 0); Maker.Init(200, 10);
  for Key in [1..18, 40] do Maker.Put(Key, Chr(64 + Key));
  Maker.Store(Memory); Memory.Seek(0); List.Load(Memory);
  for Key in [0, 1, 16..19, 40] do Write(List.Get(Key), ',');
  WriteLn;
  Maker.Done; List.Done; Memory.Done;
end;

procedure Divide(const A, B: ShortString);
begin
  try
    WriteLn(BCDToInteger(StrToBCD(A) / StrToBCD(B)));
  except
    on E: eBCDException do WriteLn(E.Message);
  end;
end;

begin
  Divide('1e63', '3e60'); //~ prints: 333
  Divide('1e63', '0.1'); //~ prints: The number has too many digits for a BCD
  Divide('1e30', '1'); //~ prints: in BCDToInteger
  Divide('1', '0'); //~ prints: Division by zero
  StringList; //~ prints: ,A,P,Q,R,,h,
  Show('CET-1CEST,M3.5.0,M10.5.0/3', [1711846800, 1729990800]); //~ prints: CET=3600 CEST=7200 CEST=7200 CET=3600
  Show('<+1030>-10:30<+11>-11,M10.1.0,M4.1.0', [1712415600, 1728142200]); //~ prints: +11=39600 +1030=37800 +1030=37800 +11=39600
  Show('<-02>2<-01>,M3.5.0/-1,M12.5.0/0', [1711846800, 1735434000]); //~ prints: -02=-7200 -01=-3600 -01=-3600 -02=-7200
  Show('AAA0BBB,J60/0,100/0', [1709251200, 1712703600]); //~ prints: AAA=0 BBB=3600 BBB=3600 AAA=0
  Show('EST5EDT,0/0,J365/25', [1704153600]); //~ prints: EDT=-14400 EDT=-14400
  Show('IST-5:30', [0]); //~ prints: IST=19800 IST=19800
  Show('', [0]); //~ prints: LMT=0 LMT=0
  ShowUtf7('Hi Mom -'#$263A'-!'); //~ prints: Hi Mom -+Jjo--+ACE- TRUE
  ShowUtf7('1+1=+2 '#$D83D#$DE00'.'); //~ prints: 1+-1+AD0AKw-2 +2D3eAA. TRUE
end.
