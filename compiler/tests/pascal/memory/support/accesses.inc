{ Access patterns that invite the optimiser. The program defines Access as Volatile or as nothing. }

procedure UnusedLoads(A, B: PInt64); noinline;
var
  Unused: Int64;
begin
  Unused := Access(A[0]);
  Unused := Access(B[0]);
  Unused := Access(A[1]);
end;

function RepeatedLoads(A, B: PInt64): Int64; noinline;
begin
  Result := Access(A^);
  Inc(Result, Access(B^));
  Inc(Result, Access(A^));
  Inc(Result, Access(B^));
end;

procedure RepeatedStores(A: PInt64); noinline;
const
  InB = 8192;
begin
  Access(A[0]) := 1;
  Access(A[InB]) := 1;
  Access(A[0]) := 2;
  Access(A[InB]) := 2;
  Access(A[0]) := 2;
  Access(A[InB]) := 2;
end;

function Spin(A, B: PLongInt; Limit: LongInt): LongInt; noinline;
begin
  Result := 0;
  repeat
    Inc(Result);
  until (Access(A^) + Access(B^) = -1) or (Result = Limit);
end;

function Peek(P: PDouble): Double; inline;
begin
  Result := Access(P^);
end;

procedure AfterInlining(A, B: PDouble); noinline;
begin
  Peek(B);
  Peek(A);
  Peek(B);
end;

procedure LogAccesses;
begin
  StartLog;
  UnusedLoads(PInt64(A), PInt64(B));
  PrintLog('unused loads');
  StartLog;
  ExitCode := RepeatedLoads(PInt64(A), PInt64(B));
  PrintLog('repeated loads');
  StartLog;
  RepeatedStores(PInt64(A));
  PrintLog('repeated stores');
  StartLog;
  ExitCode := Spin(PLongInt(A), PLongInt(B), 3 + ParamCount) - 3;
  PrintLog('spin loop');
  StartLog;
  AfterInlining(PDouble(A), PDouble(B));
  PrintLog('after inlining');
end;
