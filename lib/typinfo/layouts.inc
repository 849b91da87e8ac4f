{ How type information lies in memory. It is packed on every target. }

type
  TTypeKind = System.TTypeKind;

const
  tkUnknown = System.tkUnknown;
  tkInteger = System.tkInteger;
  tkChar = System.tkChar;
  tkEnumeration = System.tkEnumeration;
  tkFloat = System.tkFloat;
  tkSet = System.tkSet;
  tkMethod = System.tkMethod;
  tkSString = System.tkSString;
  tkLString = System.tkLString;
  tkAString = System.tkAString;
  tkWString = System.tkWString;
  tkVariant = System.tkVariant;
  tkArray = System.tkArray;
  tkRecord = System.tkRecord;
  tkInterface = System.tkInterface;
  tkClass = System.tkClass;
  tkObject = System.tkObject;
  tkWChar = System.tkWChar;
  tkBool = System.tkBool;
  tkInt64 = System.tkInt64;
  tkQWord = System.tkQWord;
  tkDynArray = System.tkDynArray;
  tkInterfaceRaw = System.tkInterfaceRaw;
  tkProcVar = System.tkProcVar;
  tkUString = System.tkUString;
  tkUChar = System.tkUChar;
  tkHelper = System.tkHelper;
  tkFile = System.tkFile;
  tkClassRef = System.tkClassRef;
  tkPointer = System.tkPointer;
  tkString = System.tkString;
  tkProcedure = tkProcVar;

  ptField = 0;
  ptStatic = 1;
  ptVirtual = 2;
  ptConst = 3;

{$push}{$packenum 1}{$packset 1}
type
  TOrdType = (otSByte, otUByte, otSWord, otUWord, otSLong, otULong, otSQWord, otUQWord);
  TFloatType = (ftSingle, ftDouble, ftExtended, ftComp, ftCurr);
  TMethodKind = (mkProcedure, mkFunction, mkConstructor, mkDestructor, mkClassProcedure,
    mkClassFunction, mkClassConstructor, mkClassDestructor, mkOperatorOverload);
  TParamFlag = (pfVar, pfConst, pfArray, pfAddress, pfReference, pfOut, pfConstRef, pfHidden,
    pfHigh, pfSelf, pfVmt, pfResult);
  TParamFlags = set of TParamFlag;
  TIntfFlag = (ifHasGuid, ifDispInterface, ifDispatch, ifHasStrGUID);
  TIntfFlags = set of TIntfFlag;
  TIntfFlagsBase = set of TIntfFlag;
  TCallConv = (ccReg, ccCdecl, ccPascal, ccStdCall, ccSafeCall, ccCppdecl, ccFar16,
    ccOldFPCCall, ccInternProc, ccSysCall, ccSoftFloat, ccMWPascal);
{$pop}

  TTypeKinds = set of TTypeKind;
  ShortStringBase = string[255];

  PTypeInfo = ^TTypeInfo;
  PPTypeInfo = ^PTypeInfo;
  TTypeInfo = packed record
    Kind: TTypeKind;
    Name: ShortString;
  end;

  PVmtFieldEntry = ^TVmtFieldEntry;
  TVmtFieldEntry = packed record
    FieldOffset: PtrUInt;
    TypeIndex: Word;
    Name: ShortString;
    function Next: PVmtFieldEntry;
    property Tail: PVmtFieldEntry read Next;
  end;
  PVmtFieldClassTab = ^TVmtFieldClassTab;
  TVmtFieldClassTab = packed record
    Count: Word;
    ClassRef: array[0..0] of PClass;
  end;
  PVmtFieldTable = ^TVmtFieldTable;
  TVmtFieldTable = packed record
    Count: Word;
    ClassTab: PVmtFieldClassTab;
    Fields: array[0..0] of TVmtFieldEntry;
    function GetField(Index: Word): PVmtFieldEntry;
    property Field[Index: Word]: PVmtFieldEntry read GetField;
  end;

  TArrayTypeData = packed record
    Size, ElCount: SizeInt;
    ElTypeRef: PPTypeInfo;
    DimCount: Byte;
    DimsRef: array[Byte] of PPTypeInfo;
    function ElType: PTypeInfo;
    function GetDims(Index: Byte): PTypeInfo;
    property Dims[Index: Byte]: PTypeInfo read GetDims;
  end;

  PManagedField = ^TManagedField;
  TManagedField = packed record
    TypeRefRef: PPTypeInfo;
    FldOffset: SizeInt;
    function TypeRef: PTypeInfo;
  end;
  PInitManagedField = PManagedField;
  TInitManagedField = TManagedField;

  PRecInitData = ^TRecInitData;
  TRecInitData = packed record
    Terminator: Pointer;
    Size: LongInt;
    InitOffsetOp, ManagementOp: Pointer;
    ManagedFieldCount: LongInt;
  end;

  PProcedureParam = ^TProcedureParam;
  TProcedureParam = packed record
    ParamFlags: TParamFlags;
    ParamTypeRef: PPTypeInfo;
    Name: ShortString;
    function ParamType: PTypeInfo;
    function Flags: Byte;
  end;

  TProcedureSignature = packed record
    Flags: Byte;
    CC: TCallConv;
    ResultTypeRef: PPTypeInfo;
    ParamCount: Byte;
    function ResultType: PTypeInfo;
    function GetParam(Index: Integer): PProcedureParam;
  end;

  PTypeData = ^TTypeData;
  TTypeData = packed record
    function BaseType: PTypeInfo;
    function CompType: PTypeInfo;
    function ParentInfo: PTypeInfo;
    function HelperParent: PTypeInfo;
    function ExtendedInfo: PTypeInfo;
    function IntfParent: PTypeInfo;
    function RawIntfParent: PTypeInfo;
    function ElType2: PTypeInfo;
    function ElType: PTypeInfo;
    function InstanceType: PTypeInfo;
    function RefType: PTypeInfo;
    function RecInitData: PRecInitData;
    function IIDStr: ShortString;
    case TTypeKind of
      tkAString: (CodePage: Word);
      tkInteger: (OrdType: TOrdType;
        case TTypeKind of
          tkInteger: (MinValue, MaxValue: LongInt; BaseTypeRef: PPTypeInfo; NameList: ShortString);
          tkInt64: (MinInt64Value, MaxInt64Value: Int64);
          tkQWord: (MinQWordValue, MaxQWordValue: QWord);
          tkSet: (SetSize: SizeInt; CompTypeRef: PPTypeInfo));
      tkFloat: (FloatType: TFloatType);
      tkSString: (MaxLength: Byte);
      tkClass: (ClassType: TClass; ParentInfoRef: PPTypeInfo; PropCount: SmallInt;
        UnitName: ShortString);
      tkRecord: (RecInitInfo: Pointer; RecSize: LongInt;
        case Boolean of
          False: (ManagedFldCount: LongInt);
          True: (TotalFieldCount: LongInt));
      tkHelper: (HelperParentRef, ExtendedInfoRef: PPTypeInfo; HelperProps: SmallInt;
        HelperUnit: ShortString);
      tkMethod: (MethodKind: TMethodKind; ParamCount: Byte; ParamList: array[0..1023] of Char);
      tkProcVar: (ProcSig: TProcedureSignature);
      tkInterface: (IntfParentRef: PPTypeInfo; IntfFlags: TIntfFlagsBase; GUID: TGuid;
        IntfUnit: ShortString);
      tkInterfaceRaw: (RawIntfParentRef: PPTypeInfo; RawIntfFlags: TIntfFlagsBase; IID: TGuid;
        RawIntfUnit: ShortString);
      tkArray: (ArrayData: TArrayTypeData);
      tkDynArray: (ElSize: PtrUInt; ElType2Ref: PPTypeInfo; VarType: LongInt;
        ElTypeRef: PPTypeInfo; DynUnitName: ShortStringBase);
      tkClassRef: (InstanceTypeRef: PPTypeInfo);
      tkPointer: (RefTypeRef: PPTypeInfo);
  end;

  PPropInfo = ^TPropInfo;
  TPropInfo = packed record
    PropTypeRef: PPTypeInfo;
    GetProc, SetProc, StoredProc: CodePointer;
    Index, Default: LongInt;
    NameIndex: SmallInt;
    { Two bits each say how to read, write and test for storing; the next, that Index applies. }
    PropProcs: Byte;
    Name: ShortString;
    function PropType: PTypeInfo;
    function Next: PPropInfo;
    property Tail: PPropInfo read Next;
  end;

  PPropData = ^TPropData;
  TPropData = packed record
    PropCount: Word;
    PropList: record
      _alignmentdummy: PtrInt;
    end;
    function GetProp(Index: Word): PPropInfo;
    function Tail: Pointer;
    property Prop[Index: Word]: PPropInfo read GetProp;
  end;

  PVmtMethodParam = ^TVmtMethodParam;
  TVmtMethodParam = packed record
    ParamType: PPTypeInfo;
    Flags: TParamFlags;
    NamePtr: PShortString;
    ParaLocs: Pointer;
    function Name: ShortString;
    function Next: PVmtMethodParam;
    property Tail: PVmtMethodParam read Next;
  end;

  PIntfMethodEntry = ^TIntfMethodEntry;
  TIntfMethodEntry = packed record
    ResultType: PPTypeInfo;
    CC: TCallConv;
    Kind: TMethodKind;
    ParamCount: Word;
    StackSize: SizeInt;
    NamePtr: PShortString;
    function Name: ShortString;
    function GetParam(Index: Word): PVmtMethodParam;
    function Next: PIntfMethodEntry;
    property Tail: PIntfMethodEntry read Next;
    property Param[Index: Word]: PVmtMethodParam read GetParam;
  end;

  PIntfMethodTable = ^TIntfMethodTable;
  TIntfMethodTable = packed record
    { RTTICount is $FFFF if the methods are not described. }
    Count, RTTICount: Word;
    function GetMethod(Index: Word): PIntfMethodEntry;
    property Method[Index: Word]: PIntfMethodEntry read GetMethod;
  end;

  PInterfaceRawData = ^TInterfaceRawData;
  TInterfaceRawData = packed record
    Parent: PPTypeInfo;
    Flags: TIntfFlagsBase;
    IID: TGuid;
    UnitName: ShortString;
    function IIDStr: ShortString;
    function PropertyTable: PPropData;
    function MethodTable: PIntfMethodTable;
  end;

  PInterfaceData = ^TInterfaceData;
  TInterfaceData = packed record
    Parent: PPTypeInfo;
    Flags: TIntfFlagsBase;
    GUID: TGuid;
    UnitName: ShortString;
    function PropertyTable: PPropData;
    function MethodTable: PIntfMethodTable;
  end;

  PVmtMethodEntry = ^TVmtMethodEntry;
  TVmtMethodEntry = packed record
    Name: PShortString;
    CodeAddress: CodePointer;
  end;

  { The published methods of a class. }
  PVmtMethodTable = ^TVmtMethodTable;
  TVmtMethodTable = packed record
    Count: LongWord;
    function GetEntry(Index: LongWord): PVmtMethodEntry;
    property Entry[Index: LongWord]: PVmtMethodEntry read GetEntry;
  end;

  PClassData = ^TClassData;
  TClassData = packed record
    ClassType: TClass;
    Parent: PPTypeInfo;
    PropCount: SmallInt;
    UnitName: ShortString;
    function PropertyTable: PPropData;
  end;

  PPropList = ^TPropList;
  TPropList = array[0..65535] of PPropInfo;
  TProcInfoProc = procedure(Prop: PPropInfo) of object;

const
  tkAny = [Low(TTypeKind)..High(TTypeKind)];
  tkMethods = [tkMethod];
  tkProperties = tkAny - tkMethods - [tkUnknown];
