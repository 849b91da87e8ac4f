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
    procedure RaiseDispError;
    procedure DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer); virtual;
    function OlePromotion(const V: TVarData; out RequiredVarType: TVarType): Boolean; virtual;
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
    procedure VarDataCastTo(var Dest: TVarData; const AVarType: TVarType);
    procedure VarDataCastToOleStr(var Dest: TVarData);
    procedure VarDataFromStr(var V: TVarData; const Value: string);
    procedure VarDataFromOleStr(var V: TVarData; const Value: WideString);
    function VarDataToStr(const V: TVarData): string;
    function VarDataIsEmptyParam(const V: TVarData): Boolean;
    function VarDataIsArray(const V: TVarData): Boolean;
    function VarDataIsOrdinal(const V: TVarData): Boolean;
    function VarDataIsFloat(const V: TVarData): Boolean;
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
    procedure CastToOle(var Dest: TVarData; const Source: TVarData); virtual;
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

  TVarDataArray = array of TVarData;
  IVarInvokeable = interface
    ['{1CB65C52-BBCB-41A6-9E58-7FB916BEEB2D}']
    function DoFunction(var Dest: TVarData; const V: TVarData; const Name: string;
      const Arguments: TVarDataArray): Boolean;
    function DoProcedure(const V: TVarData; const Name: string; const Arguments: TVarDataArray): Boolean;
    function GetProperty(var Dest: TVarData; const V: TVarData; const Name: string): Boolean;
    function SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean;
  end;

  { Each method says whether it knows the name. }
  TInvokeableVariantType = class(TCustomVariantType, IVarInvokeable)
  protected
    procedure DispInvoke(Dest: PVarData; var Source: TVarData; CallDesc: PCallDesc; Params: Pointer); override;
  public
    function DoFunction(var Dest: TVarData; const V: TVarData; const Name: string;
      const Arguments: TVarDataArray): Boolean; virtual;
    function DoProcedure(const V: TVarData; const Name: string; const Arguments: TVarDataArray): Boolean; virtual;
    function GetProperty(var Dest: TVarData; const V: TVarData; const Name: string): Boolean; virtual;
    function SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean; virtual;
  end;

  IVarInstanceReference = interface
    ['{5C176802-3F89-428D-850E-9F54F50C2293}']
    function GetInstance(const V: TVarData): TObject;
  end;

  { Its variants have the published properties of an instance. }
  TPublishableVariantType = class(TInvokeableVariantType, IVarInstanceReference)
  protected
    function GetInstance(const V: TVarData): TObject; virtual; abstract;
  public
    function GetProperty(var Dest: TVarData; const V: TVarData; const Name: string): Boolean; override;
    function SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean; override;
  end;

  TVarDispProc = procedure(Dest: PVariant; const Source: Variant; CallDesc: PCallDesc; Params: Pointer); cdecl;

const
  OrdinalVarTypes = [varSmallInt, varInteger, varBoolean, varShortInt, varByte, varWord,
    varLongWord, varInt64, varQWord];
  FloatVarTypes = [varSingle, varDouble, varCurrency];
  VarOpAsText: array[TVarOp] of string = ('+', '-', '*', '/', 'div', 'mod', 'shl', 'shr', 'and', 'or', 'xor',
    '', '-', 'not', '=', '<>', '<', '<=', '>', '>=', '**');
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
  PackVarCreation: Boolean = True;
  OleVariantInt64AsDouble: Boolean = False;
  { Makes late-bound calls on a variant that holds an interface. Linux has no default. }
  VarDispProc: TVarDispProc;

function Unassigned: Variant;
function Null: Variant;
function VarType(const V: Variant): TVarType; inline;
function VarTypeDeRef(const V: Variant): TVarType;
function VarTypeDeRef(const V: TVarData): TVarType;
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
procedure SetClearVarToEmptyParam(var V: TVarData);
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
procedure VarInvalidOp(const Left, Right: TVarType; Operation: TVarOp);
procedure VarInvalidOp(const Right: TVarType; Operation: TVarOp);
procedure VarInvalidArgError(AType: TVarType);
procedure VarInvalidNullOp;
procedure VarBadTypeError;
procedure VarOverflowError;
procedure VarBadIndexError;
procedure VarArrayLockedError;
procedure VarInvalidArgError;
procedure VarArrayCreateError;
procedure VarCastErrorOle(const SourceType: TVarType);
procedure VarNotImplError;
procedure VarOutOfMemoryError;
procedure VarUnexpectedError;
procedure VarOverflowError(const SourceType, DestType: TVarType);
procedure VarRangeCheckError(const AType: TVarType);
procedure VarRangeCheckError(const SourceType, DestType: TVarType);
procedure VarResultCheck(Code: HRESULT);
procedure VarResultCheck(Code: HRESULT; SourceType, DestType: TVarType);
{ In a handler: raises the variant's error for the exception at hand. }
procedure HandleConversionException(const SourceType, DestType: TVarType);

function GetPropValue(Instance: TObject; Prop: PPropInfo; PreferStrings: Boolean): Variant; overload;
procedure SetPropValue(Instance: TObject; Prop: PPropInfo; const Value: Variant); overload;
function GetVariantProp(Instance: TObject; Prop: PPropInfo): Variant;
function GetVariantProp(Instance: TObject; const Name: string): Variant;
procedure SetVariantProp(Instance: TObject; Prop: PPropInfo; const Value: Variant);
procedure SetVariantProp(Instance: TObject; const Name: string; const Value: Variant);

implementation

{$I variants/queries.inc}
{$I variants/errors.inc}
{$I variants/conversions.inc}
{$I variants/operators.inc}
{$I variants/arrays.inc}
{$I variants/custom.inc}
{$I variants/late_binding.inc}
{$I variants/manager.inc}

initialization
  InstallManager;
  TVarData(EmptyParam).VType := varError;
  TVarData(EmptyParam).VError := ParameterNotFound;
end.
