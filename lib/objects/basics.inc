{ Calls through addresses, the register of types, strings on the heap, TObject and TRect. }

type
  { A method's Self, or a nested routine's frame, comes first. }
  TCall = function(Context, Argument: Pointer): Pointer;
  TConstructorCall = function(Obj, Argument: Pointer): Boolean;

  PObjectVmt = ^TObjectVmt;
  TObjectVmt = record
    Size, NegatedSize: SizeInt;
    Parent: ^PObjectVmt;
  end;

var
  RegisteredTypes: PStreamRec;

function CallPointerConstructor(Ctor: CodePointer; Obj, VMT, Argument: Pointer): Pointer;
begin
  Result := Obj;
  if Obj = nil then
    Result := AllocMem(PObjectVmt(VMT)^.Size);
  if VMT <> nil then
    PPointer(Result)^ := VMT;
  if TConstructorCall(Ctor)(Result, Argument) then
    Exit;
  if Obj = nil then
    FreeMem(Result);
  Result := nil;
end;

function CallVoidConstructor(Ctor: CodePointer; Obj, VMT: Pointer): Pointer;
begin
  Result := CallPointerConstructor(Ctor, Obj, VMT, nil);
end;

function CallVoidMethod(Method: CodePointer; Obj: Pointer): Pointer;
begin
  Result := TCall(Method)(Obj, nil);
end;

function CallPointerMethod(Method: CodePointer; Obj, Argument: Pointer): Pointer;
begin
  Result := TCall(Method)(Obj, Argument);
end;

function CallVoidLocal(Func: CodePointer; Frame: Pointer): Pointer;
begin
  Result := TCall(Func)(Frame, nil);
end;

function CallPointerLocal(Func: CodePointer; Frame, Argument: Pointer): Pointer;
begin
  Result := TCall(Func)(Frame, Argument);
end;

function CallVoidMethodLocal(Func: CodePointer; Frame, Obj: Pointer): Pointer;
begin
  Result := CallVoidLocal(Func, Frame);
end;

function CallPointerMethodLocal(Func: CodePointer; Frame, Obj, Argument: Pointer): Pointer;
begin
  Result := CallPointerLocal(Func, Frame, Argument);
end;

function NewStr(const S: string): PString;
begin
  if S = '' then
    Exit(nil);
  Result := GetMem(Length(S) + 1);
  Move(S, Result^, Length(S) + 1);
end;

procedure DisposeStr(P: PString);
begin
  FreeMem(P);
end;

procedure SetStr(var P: PString; const S: string);
var
  Old: PString;
begin
  Old := P;
  P := NewStr(S);
  DisposeStr(Old);
end;

procedure Abstract;
begin
  RunError(211);
end;

{ The record that has this number or this VMT. }
function Registration(ObjType: Sw_Word; VMT: Pointer): PStreamRec;
begin
  Result := RegisteredTypes;
  while (Result <> nil) and (Result^.ObjType <> ObjType) and (Result^.VmtLink <> VMT) do
    Result := Result^.Next;
end;

procedure RegisterType(var S: TStreamRec);
begin
  if (S.ObjType = 0) or (Registration(S.ObjType, nil) <> nil) then
    RunError(212);
  S.Next := RegisteredTypes;
  RegisteredTypes := @S;
end;

procedure RegisterObjects;
begin
  RegisterType(RCollection);
  RegisterType(RStringCollection);
  RegisterType(RStrCollection);
end;

function LongMul(X, Y: Integer): LongInt;
begin
  Result := LongInt(X) * Y;
end;

function LongDiv(X: LongInt; Y: Integer): Integer;
begin
  Result := X div Y;
end;

function Smaller(A, B: Int64): Int64;
begin
  if A < B then
    Exit(A);
  Result := B;
end;

function Larger(A, B: Int64): Int64;
begin
  Result := A + B - Smaller(A, B);
end;

constructor TObject.Init;
begin
  FillChar(PPointer(@Self)[1], SizeOf(Self) - SizeOf(Pointer), 0);
end;

procedure TObject.Free;
begin
  Dispose(PObject(@Self), Done);
end;

function TObject.Is_Object(P: Pointer): Boolean;
var
  Ancestor: PObjectVmt;
begin
  Ancestor := TypeOf(Self);
  while (Ancestor <> P) and (Ancestor^.Parent <> nil) do
    Ancestor := Ancestor^.Parent^;
  Result := Ancestor = P;
end;

destructor TObject.Done;
begin
end;

function TRect.Empty: Boolean;
begin
  Result := (A.X >= B.X) or (A.Y >= B.Y);
end;

function TRect.Equals(R: TRect): Boolean;
begin
  Result := CompareByte(Self, R, SizeOf(R)) = 0;
end;

function TRect.Contains(P: TPoint): Boolean;
begin
  Result := (P.X >= A.X) and (P.X < B.X) and (P.Y >= A.Y) and (P.Y < B.Y);
end;

procedure TRect.Assign(XA, YA, XB, YB: Sw_Integer);
begin
  A.X := XA;
  A.Y := YA;
  B.X := XB;
  B.Y := YB;
end;

procedure TRect.Copy(R: TRect);
begin
  Self := R;
end;

procedure TRect.Union(R: TRect);
begin
  Assign(Smaller(A.X, R.A.X), Smaller(A.Y, R.A.Y), Larger(B.X, R.B.X), Larger(B.Y, R.B.Y));
end;

procedure TRect.Intersect(R: TRect);
begin
  Assign(Larger(A.X, R.A.X), Larger(A.Y, R.A.Y), Smaller(B.X, R.B.X), Smaller(B.Y, R.B.Y));
  if Empty then
    Assign(0, 0, 0, 0);
end;

procedure TRect.Move(ADX, ADY: Sw_Integer);
begin
  Assign(A.X + ADX, A.Y + ADY, B.X + ADX, B.Y + ADY);
end;

procedure TRect.Grow(ADX, ADY: Sw_Integer);
begin
  Assign(A.X - ADX, A.Y - ADY, B.X + ADX, B.Y + ADY);
  if Empty then
    Assign(0, 0, 0, 0);
end;
