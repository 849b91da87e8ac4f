{ How a Variant lies in memory, and the routines through which the Variants unit works on one. }

const
  varEmpty = 0;
  varNull = 1;
  varSmallInt = 2;
  varInteger = 3;
  varSingle = 4;
  varDouble = 5;
  varCurrency = 6;
  varDate = 7;
  varOleStr = 8;
  varDispatch = 9;
  varError = 10;
  varBoolean = 11;
  varVariant = 12;
  varUnknown = 13;
  varDecimal = 14;
  varShortInt = 16;
  varByte = 17;
  varWord = 18;
  varLongWord = 19;
  varInt64 = 20;
  varQWord = 21;
  varWord64 = varQWord;
  varUInt64 = varQWord;
  varRecord = 36;
  varStrArg = $48;
  varUStrArg = $49;
  varString = $100;
  varAny = $101;
  varUString = $102;
  varTypeMask = $FFF;
  varArray = $2000;
  varByRef = $4000;

type
  TVarType = Word;
  TVarOp = (opAdd, opSubtract, opMultiply, opDivide, opIntDivide, opModulus, opShiftLeft,
    opShiftRight, opAnd, opOr, opXor, opCompare, opNegate, opNot, opCmpEq, opCmpNe, opCmpLt,
    opCmpLe, opCmpGt, opCmpGe, opPower);

  PVarArrayBound = ^TVarArrayBound;
  TVarArrayBound = record
    ElementCount, LowBound: LongInt;
  end;
  PVarArrayBoundArray = ^TVarArrayBoundArray;
  TVarArrayBoundArray = array[0..0] of TVarArrayBound;
  PVarArrayCoorArray = ^TVarArrayCoorArray;
  TVarArrayCoorArray = array[0..0] of LongInt;
  PVarArray = ^TVarArray;
  TVarArray = record
    DimCount, Flags: Word;
    ElementSize, LockCount: LongInt;
    Data: Pointer;
    Bounds: TVarArrayBoundArray;
  end;

  PVarData = ^TVarData;
  TVarData = record
    case Integer of
      0: (VType: TVarType; Res1, Res2, Res3: Word;
        case Word of
          varSmallInt: (VSmallInt: SmallInt);
          varInteger: (VInteger: LongInt);
          varSingle: (VSingle: Single);
          varDouble: (VDouble: Double);
          varDate: (VDate: TDateTime);
          varCurrency: (VCurrency: Currency);
          varOleStr: (VOleStr: PWideChar);
          varDispatch: (VDispatch: Pointer);
          varError: (VError: HRESULT);
          varBoolean: (VBoolean: WordBool);
          varUnknown: (VUnknown: Pointer);
          varShortInt: (VShortInt: ShortInt);
          varByte: (VByte: Byte);
          varWord: (VWord: Word);
          varLongWord: (VLongWord: DWord);
          varInt64: (VInt64: Int64);
          varQWord: (VQWord: QWord);
          varDecimal: (VWord64: QWord);
          varString: (VString: Pointer);
          varUString: (VUString: Pointer);
          varAny: (VAny: Pointer);
          varArray: (VArray: PVarArray);
          varByRef: (VPointer: Pointer);
          varRecord: (VRecord, PRecInfo: Pointer));
      1: (LongsTag, LongsPadding: Word; VLongs: array[0..2] of LongInt);
      2: (WordsTag: Word; VWords: array[0..6] of Word);
      3: (BytesTag: Word; VBytes: array[0..13] of Byte);
  end;

  { Describes a late-bound call. A zero-terminated name follows the types in use, and then one for
    each named argument. Types and names are listed from the last argument to the first. }
  PCallDesc = ^TCallDesc;
  TCallDesc = packed record
    CallType, ArgCount, NamedArgCount: Byte;
    ArgTypes: array[0..255] of Byte;
  end;
  PDispDesc = ^TDispDesc;
  TDispDesc = packed record
    DispID: LongInt;
    ResType: Byte;
    CallDesc: TCallDesc;
  end;

  { System itself makes, copies and clears variants of the simple types. }
  PVariantManager = ^TVariantManager;
  TVariantManager = record
    VarToInt: function(const V: Variant): LongInt;
    VarToInt64: function(const V: Variant): Int64;
    VarToWord64: function(const V: Variant): QWord;
    VarToBool: function(const V: Variant): Boolean;
    VarToReal: function(const V: Variant): Extended;
    VarToTDateTime: function(const V: Variant): TDateTime;
    VarToCurr: function(const V: Variant): Currency;
    VarToPStr: procedure(var S; const V: Variant);
    VarToLStr: procedure(var S: AnsiString; const V: Variant);
    VarToWStr: procedure(var S: WideString; const V: Variant);
    VarToIntf: procedure(var Intf: IInterface; const V: Variant);
    VarToDisp: procedure(var Disp: IDispatch; const V: Variant);
    VarToDynArray: procedure(var DynArr: Pointer; const V: Variant; TypeInfo: Pointer);
    VarFromBool: procedure(var Dest: Variant; const Source: Boolean);
    { Range is the size of the integer, negative if it is signed. }
    VarFromInt: procedure(var Dest: Variant; const Source, Range: LongInt);
    VarFromInt64: procedure(var Dest: Variant; const Source: Int64);
    VarFromWord64: procedure(var Dest: Variant; const Source: QWord);
    VarFromReal: procedure(var Dest: Variant; const Source: Extended);
    VarFromTDateTime: procedure(var Dest: Variant; const Source: TDateTime);
    VarFromCurr: procedure(var Dest: Variant; const Source: Currency);
    VarFromPStr: procedure(var Dest: Variant; const Source: ShortString);
    VarFromLStr: procedure(var Dest: Variant; const Source: AnsiString);
    VarFromWStr: procedure(var Dest: Variant; const Source: WideString);
    VarFromIntf: procedure(var Dest: Variant; const Source: IInterface);
    VarFromDisp: procedure(var Dest: Variant; const Source: IDispatch);
    VarFromDynArray: procedure(var Dest: Variant; const Source: Pointer; TypeInfo: Pointer);
    OleVarFromPStr: procedure(var Dest: OleVariant; const Source: ShortString);
    OleVarFromLStr: procedure(var Dest: OleVariant; const Source: AnsiString);
    OleVarFromVar: procedure(var Dest: OleVariant; const Source: Variant);
    OleVarFromInt: procedure(var Dest: OleVariant; const Source: Int64; const Range: ShortInt);
    VarOp: procedure(var Left: Variant; const Right: Variant; OpCode: TVarOp);
    CmpOp: function(const Left, Right: Variant; const OpCode: TVarOp): Boolean;
    VarNeg, VarNot, VarInit, VarClear, VarAddRef: procedure(var V: Variant);
    VarCopy: procedure(var Dest: Variant; const Source: Variant);
    VarCast, VarCastOle: procedure(var Dest: Variant; const Source: Variant; VarType: LongInt);
    DispInvoke: procedure(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer);
    VarArrayRedim: procedure(var A: Variant; HighBound: SizeInt);
    VarArrayGet: function(const A: Variant; IndexCount: SizeInt; Indices: PLongInt): Variant;
    VarArrayPut: procedure(var A: Variant; const Value: Variant; IndexCount: SizeInt;
      Indices: PLongInt);
    WriteVariant: function(var T: Text; const V: Variant; Width: LongInt): Pointer;
    Write0Variant: function(var T: Text; const V: Variant): Pointer;
  end;

var
  { Makes the calls of dispatch interfaces; see RtlDispatch. Linux has no default. }
  DispCallByIDProc: CodePointer;
  VarClearProc, VarAddRefProc: procedure(var V: TVarData);
  VarCopyProc: procedure(var Dest: TVarData; const Source: TVarData);
  VarToLStrProc: procedure(var Dest: AnsiString; const Source: TVarData);
  VarToWStrProc: procedure(var Dest: WideString; const Source: TVarData);
