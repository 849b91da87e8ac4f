{ Converting, comparing and calculating with variants, variant arrays, and custom variant types. }
unit Variants;

{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses
  SysUtils, TypInfo;

type
  EVariantParamNotFoundError = class(EVariantError);
  EVariantInvalidOpError = class(EVariantError);
  EVariantTypeCastError = class(EVariantError);
  EVariantOverflowError = class(EVariantError);
  EVariantInvalidArgError = class(EVariantError);
  EVariantBadVarTypeError = class(EVariantError);
  EVariantBadIndexError = class(EVariantError);
  EVariantArrayLockedError = class(EVariantError);
  EVariantNotAnArrayError = class(EVariantError);
  EVariantArrayCreateError = class(EVariantError);
  EVariantNotImplError = class(EVariantError);
  EVariantOutOfMemoryError = class(EVariantError);
  EVariantUnexpectedError = class(EVariantError);
  EVariantDispatchError = class(EVariantError);
  EVariantRangeCheckError = class(EVariantOverflowError);
  EVariantInvalidNullOpError = class(EVariantInvalidOpError);

  TVariantRelationship = (vrEqual, vrLessThan, vrGreaterThan, vrNotEqual);
  TNullCompareRule = (ncrError, ncrStrict, ncrLoose);
  TBooleanToStringRule = (bsrAsIs, bsrLower, bsrUpper);
  TVarCompareResult = (crLessThan, crEqual, crGreaterThan);

  TCustomVariantType = class(TObject, IInterface)
  private
    FVarType: TVarType;
  protected
    function QueryInterface(constref IID: TGuid; out Obj): HRESULT; virtual; cdecl;
    function _AddRef: Integer; cdecl;
    function _Release: Integer; cdecl;
    procedure SimplisticClear(var V: TVarData);
    procedure SimplisticCopy(var Dest: TVarData; const Source: TVarData;
      const Indirect: Boolean = False);
    procedure RaiseInvalidOp;
    procedure RaiseCastError;
    function LeftPromotion(const V: TVarData; const Operation: TVarOp;
      out RequiredVarType: TVarType): Boolean; virtual;
    function RightPromotion(const V: TVarData; const Operation: TVarOp;
      out RequiredVarType: TVarType): Boolean; virtual;
    procedure VarDataInit(var Dest: TVarData);
    procedure VarDataClear(var Dest: TVarData);
    procedure VarDataCopy(var Dest: TVarData; const Source: TVarData);
    procedure VarDataCopyNoInd(var Dest: TVarData; const Source: TVarData);
    procedure VarDataCast(var Dest: TVarData; const Source: TVarData);
    procedure VarDataCastTo(var Dest: TVarData; const Source: TVarData; const AVarType: TVarType);
    procedure VarDataFromStr(var V: TVarData; const Value: string);
    procedure VarDataFromOleStr(var V: TVarData; const Value: WideString);
    function VarDataToStr(const V: TVarData): string;
    function VarDataIsByRef(const V: TVarData): Boolean;
    function VarDataIsStr(const V: TVarData): Boolean;
    function VarDataIsNumeric(const V: TVarData): Boolean;
  public
    constructor Create; overload;
    constructor Create(RequestedVarType: TVarType); overload;
    destructor Destroy; override;
    function IsClear(const V: TVarData): Boolean; virtual;
    procedure Cast(var Dest: TVarData; const Source: TVarData); virtual;
    procedure CastTo(var Dest: TVarData; const Source: TVarData; const AVarType: TVarType); virtual;
    procedure Clear(var V: TVarData); virtual; abstract;
    procedure Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean);
      virtual; abstract;
    procedure BinaryOp(var Left: TVarData; const Right: TVarData; const Operation: TVarOp); virtual;
    procedure UnaryOp(var Right: TVarData; const Operation: TVarOp); virtual;
    function CompareOp(const Left, Right: TVarData; const Operation: TVarOp): Boolean; virtual;
    procedure Compare(const Left, Right: TVarData; var Relationship: TVarCompareResult); virtual;
    property VarType: TVarType read FVarType;
  end;
  TCustomVariantTypeClass = class of TCustomVariantType;

const
  OrdinalVarTypes = [varSmallInt, varInteger, varBoolean, varShortInt, varByte, varWord,
    varLongWord, varInt64, varQWord];
  FloatVarTypes = [varSingle, varDouble, varCurrency];
  CMinVarType = $100;
  CIncVarType = $F;
  CFirstUserType = CMinVarType + CIncVarType;
  CMaxNumberOfCustomVarTypes = $EFF;
  CMaxVarType = CMinVarType + CMaxNumberOfCustomVarTypes;

var
  NullEqualityRule: TNullCompareRule = ncrLoose;
  NullMagnitudeRule: TNullCompareRule = ncrLoose;
  NullStrictConvert: Boolean = True;
  NullAsStringValue: AnsiString = '';
  EmptyParam: OleVariant;

function Unassigned: Variant;
function Null: Variant;
function VarType(const V: Variant): TVarType; inline;
function VarTypeDeRef(const V: Variant): TVarType;
function FindVarData(const V: Variant): PVarData;
function VarIsType(const V: Variant; AVarType: TVarType): Boolean;
function VarIsType(const V: Variant; const AVarTypes: array of TVarType): Boolean;
function VarIsByRef(const V: Variant): Boolean;
function VarIsEmpty(const V: Variant): Boolean;
function VarIsNull(const V: Variant): Boolean;
function VarIsClear(const V: Variant): Boolean;
function VarIsCustom(const V: Variant): Boolean;
function VarIsOrdinal(const V: Variant): Boolean;
function VarIsFloat(const V: Variant): Boolean;
function VarIsNumeric(const V: Variant): Boolean;
function VarIsStr(const V: Variant): Boolean;
function VarIsBool(const V: Variant): Boolean;
function VarIsError(const V: Variant): Boolean;
function VarIsError(const V: Variant; out Code: HRESULT): Boolean;
function VarIsEmptyParam(const V: Variant): Boolean;
function VarAsError(Code: HRESULT): Variant;
procedure VarCheckEmpty(const V: Variant);
procedure VarClear(var V: Variant);
procedure VarClear(var V: OleVariant);
procedure VarCopyNoInd(var Dest: Variant; const Source: Variant);
function VarSupports(const V: Variant; const IID: TGuid; out Intf): Boolean;
function VarSupports(const V: Variant; const IID: TGuid): Boolean;
function VarTypeAsText(const AType: TVarType): string;

function VarAsType(const V: Variant; AVarType: TVarType): Variant;
function VarToStr(const V: Variant): string;
function VarToStrDef(const V: Variant; const Default: string): string;
function VarToWideStr(const V: Variant): WideString;
function VarToWideStrDef(const V: Variant; const Default: WideString): WideString;
function VarToUnicodeStr(const V: Variant): UnicodeString;
function VarToUnicodeStrDef(const V: Variant; const Default: UnicodeString): UnicodeString;
function VarToDateTime(const V: Variant): TDateTime;
function VarFromDateTime(const DateTime: TDateTime): Variant;

function VarCompareValue(const A, B: Variant): TVariantRelationship;
function VarSameValue(const A, B: Variant): Boolean;
function VarInRange(const Value, Min, Max: Variant): Boolean;
function VarEnsureRange(const Value, Min, Max: Variant): Variant;

function VarIsArray(const V: Variant; ResolveByRef: Boolean = True): Boolean;
function VarTypeIsValidArrayType(const AVarType: TVarType): Boolean;
function VarTypeIsValidElementType(const AVarType: TVarType): Boolean;
function VarArrayCreate(const Bounds: array of SizeInt; AVarType: TVarType): Variant;
function VarArrayCreate(const Bounds: PVarArrayBoundArray; Dims: SizeInt;
  AVarType: TVarType): Variant;
function VarArrayOf(const Values: array of Variant): Variant;
function VarArrayAsPSafeArray(const A: Variant): PVarArray;
function VarArrayDimCount(const A: Variant): LongInt;
function VarArrayLowBound(const A: Variant; Dim: LongInt): LongInt;
function VarArrayHighBound(const A: Variant; Dim: LongInt): LongInt;
function VarArrayLock(const A: Variant): Pointer;
procedure VarArrayUnlock(const A: Variant);
function VarArrayRef(const A: Variant): Variant;
procedure DynArrayToVariant(var V: Variant; const DynArray: Pointer; TypeInfo: Pointer);
procedure DynArrayFromVariant(var DynArray: Pointer; const V: Variant; TypeInfo: Pointer);

function FindCustomVariantType(const AVarType: TVarType; out Found: TCustomVariantType): Boolean;
function FindCustomVariantType(const TypeName: string; out Found: TCustomVariantType): Boolean;

procedure VarCastError;
procedure VarCastError(const SourceType, DestType: TVarType);
procedure VarInvalidOp;
procedure VarInvalidNullOp;
procedure VarBadTypeError;
procedure VarOverflowError;
procedure VarBadIndexError;
procedure VarArrayLockedError;
procedure VarInvalidArgError;
procedure VarArrayCreateError;

implementation

{$I variants/queries.inc}
{$I variants/conversions.inc}
{$I variants/operators.inc}
{$I variants/arrays.inc}
{$I variants/custom.inc}

procedure InstallManager;
var
  Manager: TVariantManager;
begin
  Manager.VarToInt64 := @ToInt64;
  Manager.VarToWord64 := @ToQWord;
  Manager.VarToBool := @ToBoolean;
  Manager.VarToReal := @ToReal;
  Manager.VarToTDateTime := @VarToDateTime;
  Manager.VarToCurr := @ToCurrency;
  Manager.VarToLStr := @ToAnsi;
  Manager.VarToWStr := @ToWide;
  Manager.VarToIntf := @ToInterface;
  Manager.VarToDynArray := @DynArrayFromVariant;
  Manager.VarFromDynArray := @DynArrayToVariant;
  Manager.VarOp := @Calculate;
  Manager.CmpOp := @Holds;
  Manager.VarNeg := @Negate;
  Manager.VarNot := @Invert;
  Manager.VarClear := @ClearComplex;
  Manager.VarAddRef := @DuplicateComplex;
  Manager.VarCast := @CastInto;
  Manager.VarArrayRedim := @Redimension;
  Manager.VarArrayGet := @GetElement;
  Manager.VarArrayPut := @PutElement;
  Manager.WriteVariant := @WriteVariant;
  SetVariantManager(Manager);
end;

initialization
  InstallManager;
  TVarData(EmptyParam).VType := varError;
  TVarData(EmptyParam).VError := ParameterNotFound;
end.
