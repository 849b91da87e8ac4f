{ Variants: making and copying them here, and the rest through the variant manager. }

var
  VariantManager: TVariantManager;

procedure GetVariantManager(var Manager: TVariantManager);
begin
  Manager := VariantManager;
end;

procedure SetVariantManager(const Manager: TVariantManager);
begin
  VariantManager := Manager;
end;

{ A program that has variants and reaches this gets the Variants unit, whether it names it or not. }
function InstalledManager: PVariantManager;
begin
  if not Assigned(VariantManager.VarOp) then
    Error(reVarInvalidOp);
  Result := @VariantManager;
end;

function NeedsManager(VarType: TVarType): Boolean; inline;
begin
  Result := (VarType > varUString) and (VarType and varByRef = 0);
end;

{ Most variants hold a number, which owns nothing. }
function MayOwn(VarType: TVarType): Boolean; inline;
begin
  Result := not (VarType in [varEmpty..varDate, varError, varBoolean, varShortInt..varQWord]);
end;

procedure RetainContents(var V: TVarData); noinline;
begin
  case V.VType of
    varString, varUString, varOleStr: RtlRetainString(V.VString);
    varUnknown, varDispatch: RtlRetainInterface(V.VUnknown);
  else
    if NeedsManager(V.VType) then
      VariantManager.VarAddRef(Variant(V));
  end;
end;

procedure RtlRetainVariant(var V: TVarData); inline;
begin
  if MayOwn(V.VType) then
    RetainContents(V);
end;

procedure ReleaseContents(var V: TVarData); noinline;
begin
  case V.VType of
    varString, varUString, varOleStr: RtlReleaseString(V.VString);
    varUnknown, varDispatch: RtlReleaseInterface(V.VUnknown);
  else
    if NeedsManager(V.VType) then
      VariantManager.VarClear(Variant(V));
  end;
end;

procedure RtlClearVariant(var V: TVarData); inline;
begin
  if MayOwn(V.VType) then
    ReleaseContents(V);
  V.VType := varEmpty;
  V.VPointer := nil;
end;

function Unassigned: Variant;
begin
  TVarData(Result).VType := varEmpty;
end;

function Null: Variant;
begin
  TVarData(Result).VType := varNull;
end;

procedure VarCast(var Dest: Variant; const Source: Variant; VarType: LongInt);
begin
  InstalledManager^.VarCast(Dest, Source, VarType);
end;

procedure VarArrayRedim(var A: Variant; HighBound: SizeInt);
begin
  InstalledManager^.VarArrayRedim(A, HighBound);
end;

function VarArrayGet(const A: Variant; const Indices: array of LongInt): Variant;
begin
  Result := InstalledManager^.VarArrayGet(A, Length(Indices), @Indices);
end;

procedure VarArrayPut(var A: Variant; const Value: Variant; const Indices: array of LongInt);
begin
  InstalledManager^.VarArrayPut(A, Value, Length(Indices), @Indices);
end;

operator :=(const Source: Byte): Variant;
begin
  TVarData(Result).VType := varByte;
  TVarData(Result).VByte := Source;
end;

operator :=(const Source: ShortInt): Variant;
begin
  TVarData(Result).VType := varShortInt;
  TVarData(Result).VShortInt := Source;
end;

operator :=(const Source: Word): Variant;
begin
  TVarData(Result).VType := varWord;
  TVarData(Result).VWord := Source;
end;

operator :=(const Source: SmallInt): Variant;
begin
  TVarData(Result).VType := varSmallInt;
  TVarData(Result).VSmallInt := Source;
end;

operator :=(const Source: DWord): Variant;
begin
  TVarData(Result).VType := varLongWord;
  TVarData(Result).VLongWord := Source;
end;

operator :=(const Source: LongInt): Variant;
begin
  TVarData(Result).VType := varInteger;
  TVarData(Result).VInteger := Source;
end;

operator :=(const Source: QWord): Variant;
begin
  TVarData(Result).VType := varQWord;
  TVarData(Result).VQWord := Source;
end;

operator :=(const Source: Int64): Variant;
begin
  TVarData(Result).VType := varInt64;
  TVarData(Result).VInt64 := Source;
end;

operator :=(const Source: Boolean): Variant;
begin
  TVarData(Result).VType := varBoolean;
  TVarData(Result).VBoolean := Source;
end;

operator :=(const Source: WordBool): Variant;
begin
  TVarData(Result).VType := varBoolean;
  TVarData(Result).VBoolean := Source;
end;

operator :=(const Source: LongBool): Variant;
begin
  TVarData(Result).VType := varBoolean;
  TVarData(Result).VBoolean := Source;
end;

operator :=(const Source: Single): Variant;
begin
  TVarData(Result).VType := varDouble;
  TVarData(Result).VDouble := Source;
end;

operator :=(const Source: Double): Variant;
begin
  TVarData(Result).VType := varDouble;
  TVarData(Result).VDouble := Source;
end;

operator :=(const Source: Extended): Variant;
begin
  TVarData(Result).VType := varDouble;
  TVarData(Result).VDouble := Source;
end;

operator :=(const Source: Comp): Variant;
begin
  TVarData(Result).VType := varDouble;
  TVarData(Result).VDouble := Source;
end;

operator :=(const Source: Currency): Variant;
begin
  TVarData(Result).VType := varCurrency;
  TVarData(Result).VCurrency := Source;
end;

operator :=(const Source: TDateTime): Variant;
begin
  TVarData(Result).VType := varDate;
  TVarData(Result).VDate := Source;
end;

operator :=(const Source: TError): Variant;
begin
  TVarData(Result).VType := varError;
  TVarData(Result).VError := Source;
end;

operator :=(const Source: Char): Variant;
begin
  TVarData(Result).VType := varString;
  AnsiString(TVarData(Result).VString) := Source;
end;

operator :=(const Source: ShortString): Variant;
begin
  TVarData(Result).VType := varString;
  AnsiString(TVarData(Result).VString) := Source;
end;

operator :=(const Source: AnsiString): Variant;
begin
  TVarData(Result).VType := varString;
  AnsiString(TVarData(Result).VString) := Source;
end;

operator :=(const Source: UTF8String): Variant;
begin
  Result := WideString(Source);
end;

operator :=(const Source: WideChar): Variant;
begin
  TVarData(Result).VType := varOleStr;
  WideString(TVarData(Result).VPointer) := Source;
end;

operator :=(const Source: WideString): Variant;
begin
  TVarData(Result).VType := varOleStr;
  WideString(TVarData(Result).VPointer) := Source;
end;

operator :=(const Source: UnicodeString): Variant;
begin
  TVarData(Result).VType := varOleStr;
  WideString(TVarData(Result).VPointer) := Source;
end;

operator :=(const Source: IInterface): Variant;
begin
  TVarData(Result).VType := varUnknown;
  IInterface(TVarData(Result).VUnknown) := Source;
end;

operator :=(const Source: IDispatch): Variant;
begin
  TVarData(Result).VType := varDispatch;
  IDispatch(TVarData(Result).VDispatch) := Source;
end;

operator :=(const Source: Variant): Byte;
begin
  Result := InstalledManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): ShortInt;
begin
  Result := InstalledManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): Word;
begin
  Result := InstalledManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): SmallInt;
begin
  Result := InstalledManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): DWord;
begin
  Result := InstalledManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): LongInt;
begin
  Result := InstalledManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): Int64;
begin
  Result := InstalledManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): TError;
begin
  Result := InstalledManager^.VarToInt64(Source);
end;

operator :=(const Source: Variant): QWord;
begin
  Result := InstalledManager^.VarToWord64(Source);
end;

operator :=(const Source: Variant): Boolean;
begin
  Result := InstalledManager^.VarToBool(Source);
end;

operator :=(const Source: Variant): WordBool;
begin
  Result := InstalledManager^.VarToBool(Source);
end;

operator :=(const Source: Variant): LongBool;
begin
  Result := InstalledManager^.VarToBool(Source);
end;

operator :=(const Source: Variant): Single;
begin
  Result := InstalledManager^.VarToReal(Source);
end;

operator :=(const Source: Variant): Double;
begin
  Result := InstalledManager^.VarToReal(Source);
end;

operator :=(const Source: Variant): Extended;
begin
  Result := InstalledManager^.VarToReal(Source);
end;

operator :=(const Source: Variant): Comp;
begin
  Result := InstalledManager^.VarToReal(Source);
end;

operator :=(const Source: Variant): Currency;
begin
  Result := InstalledManager^.VarToCurr(Source);
end;

operator :=(const Source: Variant): TDateTime;
begin
  Result := InstalledManager^.VarToTDateTime(Source);
end;

operator :=(const Source: Variant): AnsiString;
begin
  InstalledManager^.VarToLStr(Result, Source);
end;

operator :=(const Source: Variant): WideString;
begin
  InstalledManager^.VarToWStr(Result, Source);
end;

operator :=(const Source: Variant): UnicodeString;
begin
  InstalledManager^.VarToWStr(WideString(Pointer(Result)), Source);
end;

operator :=(const Source: Variant): ShortString;
var
  S: AnsiString;
begin
  S := Source;
  Result := S;
end;

operator :=(const Source: Variant): UTF8String;
begin
  Result := UTF8Encode(UnicodeString(Source));
end;

operator :=(const Source: Variant): Char;
var
  S: AnsiString;
begin
  S := Source;
  Result := PChar(S)^;
end;

operator :=(const Source: Variant): WideChar;
var
  S: WideString;
begin
  S := Source;
  Result := PWideChar(S)^;
end;

operator :=(const Source: Variant): IInterface;
begin
  InstalledManager^.VarToIntf(Result, Source);
end;

operator :=(const Source: Variant): IDispatch;
begin
  InstalledManager^.VarToIntf(IInterface(Result), Source);
end;

operator +(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opAdd);
end;

operator -(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opSubtract);
end;

operator *(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opMultiply);
end;

operator /(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opDivide);
end;

operator **(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opPower);
end;

operator div(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opIntDivide);
end;

operator mod(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opModulus);
end;

operator shl(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opShiftLeft);
end;

operator shr(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opShiftRight);
end;

operator and(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opAnd);
end;

operator or(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opOr);
end;

operator xor(const Left, Right: Variant): Variant;
begin
  Result := Left;
  InstalledManager^.VarOp(Result, Right, opXor);
end;

operator -(const Operand: Variant): Variant;
begin
  Result := Operand;
  InstalledManager^.VarNeg(Result);
end;

operator not(const Operand: Variant): Variant;
begin
  Result := Operand;
  InstalledManager^.VarNot(Result);
end;

operator =(const Left, Right: Variant): Boolean;
begin
  Result := InstalledManager^.CmpOp(Left, Right, opCmpEq);
end;

operator <(const Left, Right: Variant): Boolean;
begin
  Result := InstalledManager^.CmpOp(Left, Right, opCmpLt);
end;

operator <=(const Left, Right: Variant): Boolean;
begin
  Result := InstalledManager^.CmpOp(Left, Right, opCmpLe);
end;

operator >(const Left, Right: Variant): Boolean;
begin
  Result := InstalledManager^.CmpOp(Left, Right, opCmpGt);
end;

operator >=(const Left, Right: Variant): Boolean;
begin
  Result := InstalledManager^.CmpOp(Left, Right, opCmpGe);
end;

procedure RtlWriteVariant(var F: Text; const V: Variant; Width: SizeInt);
begin
  InstalledManager^.WriteVariant(F, V, Width);
end;

function RtlArrayToVariant(Source, TypeInfo: Pointer): Variant;
begin
  InstalledManager^.VarFromDynArray(Result, Source, TypeInfo);
end;

procedure RtlVariantToArray(var Dest; const Source: Variant; TypeInfo: Pointer);
begin
  InstalledManager^.VarToDynArray(Pointer(Dest), Source, TypeInfo);
end;

{ An OleVariant has only the types that OLE knows. }
function RtlOleVariant(const Source: Variant): OleVariant;
begin
  case TVarData(Source).VType of
    varSmallInt, varShortInt..varLongWord: PVariant(@Result)^ := LongInt(Source);
    varString, varUString: PVariant(@Result)^ := WideString(Source);
  else
    PVariant(@Result)^ := Source;
  end;
end;

function RtlInvokeVariant(constref Source: Variant; Description, Arguments: Pointer; WantsResult: Boolean): Variant;
var
  Dest: PVarData = nil;
begin
  Result := Unassigned;
  if WantsResult then
    Dest := @Result;
  InstalledManager^.DispInvoke(Dest, PVarData(@Source)^, Description, Arguments);
end;

procedure RtlDispatch(Dest: Pointer; const Instance: IDispatch; Description, Arguments: Pointer);
type
  THandler = procedure(Dest: Pointer; const Instance: IDispatch; Description: PDispDesc; Arguments: Pointer);
begin
  if DispCallByIDProc = nil then
    Error(reVarDispatch);
  THandler(DispCallByIDProc)(Dest, Instance, Description, Arguments);
end;

operator :=(const Source: UCS4String): Variant;
begin
  Result := UCS4StringToUnicodeString(Source);
end;

function Pos(const Part, Whole: Variant): SizeInt;
begin
  Result := Pos(UnicodeString(Part), UnicodeString(Whole));
end;

function Pos(const Part: UnicodeString; const Whole: Variant): SizeInt;
begin
  Result := Pos(Part, UnicodeString(Whole));
end;

function Pos(const Part: Variant; const Whole: UnicodeString): SizeInt;
begin
  Result := Pos(UnicodeString(Part), Whole);
end;
