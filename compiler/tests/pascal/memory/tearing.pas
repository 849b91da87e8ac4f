{ A writer flips every element between all zeros and all ones, while copies are taken.
  The race goes on until a copy by bytes, the control, has torn. }
//~ no-oracle: fpc has no element-wise atomic copies
program Tearing;

{$mode objfpc}

const
  Size = 256;
  Rounds = 1000;

type
  TPair = array[0..1] of QWord;

  generic TRace<T> = class
  type
    TRow = array[0..Size div SizeOf(T) - 1] of T;
  class var
    Shared, Taken: TRow;
    IsOver: Boolean;
    class function Flip(Unused: Pointer): PtrInt; static;
    class function TornCount: LongInt;
    class procedure Run;
  end;

class function TRace.Flip(Unused: Pointer): PtrInt;
begin
  Result := 0;
  while not Volatile(IsOver) do
  begin
    Result := not Result;
    AtomicFill(Shared, Size, Result, SizeOf(T));
  end;
end;

class function TRace.TornCount: LongInt;
var
  Index: LongInt;
begin
  Result := 0;
  for Index := 0 to High(Taken) do
    Inc(Result, Ord(CompareByte(Taken[Index], PByte(@Taken[Index])[1], SizeOf(T) - 1) <> 0));
end;

class procedure TRace.Run;
var
  Writer: TThreadID;
  Torn, ControlTorn, Round, Index: LongInt;
begin
  Writer := BeginThread(@Flip);
  Torn := 0;
  ControlTorn := 0;
  Round := 0;
  while Volatile(PByte(@Shared)^) = 0 do
    ThreadSwitch;
  while (Round < Rounds) or (ControlTorn = 0) do
  begin
    Inc(Round);
    AtomicCopy(Shared, Taken, Size, SizeOf(T));
    Inc(Torn, TornCount);
    AtomicMove(Shared[1], Taken[0], Size - SizeOf(T), SizeOf(T));
    Inc(Torn, TornCount);
    for Index := 0 to Size - 1 do
    begin
      PByte(@Taken)[Index] := Volatile(PByte(@Shared)[Index]);
      { On a busy machine the threads take turns, and a tear would take long to come by chance. }
      if (Round > Rounds) and (Index = 0) then
        ThreadSwitch;
    end;
    Inc(ControlTorn, Ord(TornCount > 0));
  end;
  Volatile(IsOver) := True;
  WaitForThreadTerminate(Writer, 0);
  WriteLn(SizeOf(T), ': ', Torn, ' torn');
end;

begin
  specialize TRace<Word>.Run; //~ prints: 2: 0 torn
  specialize TRace<LongWord>.Run; //~ prints: 4: 0 torn
  specialize TRace<QWord>.Run; //~ prints: 8: 0 torn
  specialize TRace<TPair>.Run; //~ prints: 16: 0 torn
end.
