{ Reading run-time type information, and published properties through it. }
unit TypInfo;

{$mode objfpc}{$H+}{$R-}{$Q-}{$modeswitch advancedrecords}

interface

uses
  SysUtils;

{$I typinfo/layouts.inc}

type
  EPropertyError = class(Exception);
  EPropertyConvertError = class(Exception);

const
  BooleanIdents: array[Boolean] of string = ('False', 'True');
  DotSep: string = '.';

function GetTypeData(Info: PTypeInfo): PTypeData;
function DerefTypeInfoPtr(Reference: PPTypeInfo): PTypeInfo; inline;
function AlignTypeData(P: Pointer): Pointer; inline;
function AlignTParamFlags(P: Pointer): Pointer; inline;
function AlignPTypeInfo(P: Pointer): Pointer; inline;
function GetEnumName(Info: PTypeInfo; Value: Integer): string;
function GetEnumValue(Info: PTypeInfo; const Name: string): Integer;
function GetEnumNameCount(Info: PTypeInfo): SizeInt;
procedure AddEnumElementAliases(Info: PTypeInfo; const Names: array of string; StartValue: Integer = 0);
procedure RemoveEnumElementAliases(Info: PTypeInfo);
function GetEnumeratedAliasValue(Info: PTypeInfo; const Name: string): Integer;
function SetToString(Info: PTypeInfo; Value: Pointer; Brackets: Boolean = False): string;
function SetToString(Info: PTypeInfo; Value: LongInt; Brackets: Boolean = False): string;
function SetToString(Prop: PPropInfo; Value: Pointer; Brackets: Boolean = False): string;
function SetToString(Prop: PPropInfo; Value: LongInt; Brackets: Boolean = False): string;
procedure StringToSet(Info: PTypeInfo; const Value: string; Members: Pointer);
procedure StringToSet(Prop: PPropInfo; const Value: string; Members: Pointer);
function StringToSet(Info: PTypeInfo; const Value: string): LongInt;
function StringToSet(Prop: PPropInfo; const Value: string): LongInt;

function GetPropInfo(Info: PTypeInfo; const Name: string; Kinds: TTypeKinds = []): PPropInfo;
function GetPropInfo(AClass: TClass; const Name: string; Kinds: TTypeKinds = []): PPropInfo;
function GetPropInfo(Instance: TObject; const Name: string; Kinds: TTypeKinds = []): PPropInfo;
function FindPropInfo(AClass: TClass; const Name: string; Kinds: TTypeKinds = []): PPropInfo;
function FindPropInfo(Instance: TObject; const Name: string; Kinds: TTypeKinds = []): PPropInfo;
procedure GetPropInfos(Info: PTypeInfo; List: PPropList);
function GetPropList(Info: PTypeInfo; Kinds: TTypeKinds; List: PPropList;
  Sorted: Boolean = True): LongInt;
function GetPropList(Info: PTypeInfo; out List: PPropList): SizeInt;
function GetPropList(AClass: TClass; out List: PPropList): Integer;
function GetPropList(Instance: TObject; out List: PPropList): Integer;
function IsPublishedProp(AClass: TClass; const Name: string): Boolean;
function IsPublishedProp(Instance: TObject; const Name: string): Boolean;
function PropType(AClass: TClass; const Name: string): TTypeKind;
function PropType(Instance: TObject; const Name: string): TTypeKind;
function PropIsType(AClass: TClass; const Name: string; Kind: TTypeKind): Boolean;
function PropIsType(Instance: TObject; const Name: string; Kind: TTypeKind): Boolean;
function GetObjectPropClass(AClass: TClass; const Name: string): TClass;
function GetObjectPropClass(Instance: TObject; const Name: string): TClass;
function IsReadableProp(Prop: PPropInfo): Boolean;
function IsReadableProp(AClass: TClass; const Name: string): Boolean;
function IsReadableProp(Instance: TObject; const Name: string): Boolean;
function IsWriteableProp(Prop: PPropInfo): Boolean;
function IsWriteableProp(AClass: TClass; const Name: string): Boolean;
function IsWriteableProp(Instance: TObject; const Name: string): Boolean;

function IsStoredProp(Instance: TObject; Prop: PPropInfo): Boolean;
function IsStoredProp(Instance: TObject; const Name: string): Boolean;
function GetOrdProp(Instance: TObject; Prop: PPropInfo): Int64;
function GetOrdProp(Instance: TObject; const Name: string): Int64;
procedure SetOrdProp(Instance: TObject; Prop: PPropInfo; Value: Int64);
procedure SetOrdProp(Instance: TObject; const Name: string; Value: Int64);
function GetInt64Prop(Instance: TObject; Prop: PPropInfo): Int64;
function GetInt64Prop(Instance: TObject; const Name: string): Int64;
procedure SetInt64Prop(Instance: TObject; Prop: PPropInfo; const Value: Int64);
procedure SetInt64Prop(Instance: TObject; const Name: string; const Value: Int64);
function GetEnumProp(Instance: TObject; Prop: PPropInfo): string;
function GetEnumProp(Instance: TObject; const Name: string): string;
procedure SetEnumProp(Instance: TObject; Prop: PPropInfo; const Value: string);
procedure SetEnumProp(Instance: TObject; const Name: string; const Value: string);
function GetSetProp(Instance: TObject; Prop: PPropInfo; Brackets: Boolean = False): string;
function GetSetProp(Instance: TObject; const Name: string; Brackets: Boolean = False): string;
procedure SetSetProp(Instance: TObject; Prop: PPropInfo; const Value: string);
procedure SetSetProp(Instance: TObject; const Name: string; const Value: string);
function GetObjectProp(Instance: TObject; Prop: PPropInfo; MinClass: TClass = nil): TObject;
function GetObjectProp(Instance: TObject; const Name: string; MinClass: TClass = nil): TObject;
procedure SetObjectProp(Instance: TObject; Prop: PPropInfo; Value: TObject);
procedure SetObjectProp(Instance: TObject; const Name: string; Value: TObject);
function GetRawInterfaceProp(Instance: TObject; Prop: PPropInfo): Pointer;
function GetRawInterfaceProp(Instance: TObject; const Name: string): Pointer;
procedure SetRawInterfaceProp(Instance: TObject; Prop: PPropInfo; const Value: Pointer);
procedure SetRawInterfaceProp(Instance: TObject; const Name: string; const Value: Pointer);
function GetInterfaceProp(Instance: TObject; Prop: PPropInfo): IInterface;
function GetInterfaceProp(Instance: TObject; const Name: string): IInterface;
procedure SetInterfaceProp(Instance: TObject; Prop: PPropInfo; const Value: IInterface);
procedure SetInterfaceProp(Instance: TObject; const Name: string; const Value: IInterface);
function GetDynArrayProp(Instance: TObject; Prop: PPropInfo): Pointer;
function GetDynArrayProp(Instance: TObject; const Name: string): Pointer;
procedure SetDynArrayProp(Instance: TObject; Prop: PPropInfo; const Value: Pointer);
procedure SetDynArrayProp(Instance: TObject; const Name: string; const Value: Pointer);
function GetMethodProp(Instance: TObject; Prop: PPropInfo): TMethod;
function GetMethodProp(Instance: TObject; const Name: string): TMethod;
procedure SetMethodProp(Instance: TObject; Prop: PPropInfo; const Value: TMethod);
procedure SetMethodProp(Instance: TObject; const Name: string; const Value: TMethod);
function GetVariantProp(Instance: TObject; Prop: PPropInfo): Variant;
function GetVariantProp(Instance: TObject; const Name: string): Variant;
procedure SetVariantProp(Instance: TObject; Prop: PPropInfo; const Value: Variant);
procedure SetVariantProp(Instance: TObject; const Name: string; const Value: Variant);
function GetFloatProp(Instance: TObject; Prop: PPropInfo): Extended;
function GetFloatProp(Instance: TObject; const Name: string): Extended;
procedure SetFloatProp(Instance: TObject; Prop: PPropInfo; Value: Extended);
procedure SetFloatProp(Instance: TObject; const Name: string; Value: Extended);
function GetRawByteStrProp(Instance: TObject; Prop: PPropInfo): RawByteString;
function GetRawByteStrProp(Instance: TObject; const Name: string): RawByteString;
procedure SetRawByteStrProp(Instance: TObject; Prop: PPropInfo; const Value: RawByteString);
procedure SetRawByteStrProp(Instance: TObject; const Name: string; const Value: RawByteString);
function GetStrProp(Instance: TObject; Prop: PPropInfo): AnsiString;
function GetStrProp(Instance: TObject; const Name: string): AnsiString;
procedure SetStrProp(Instance: TObject; Prop: PPropInfo; const Value: AnsiString);
procedure SetStrProp(Instance: TObject; const Name: string; const Value: AnsiString);
function GetUnicodeStrProp(Instance: TObject; Prop: PPropInfo): UnicodeString;
function GetUnicodeStrProp(Instance: TObject; const Name: string): UnicodeString;
procedure SetUnicodeStrProp(Instance: TObject; Prop: PPropInfo; const Value: UnicodeString);
procedure SetUnicodeStrProp(Instance: TObject; const Name: string; const Value: UnicodeString);
function GetWideStrProp(Instance: TObject; Prop: PPropInfo): WideString;
function GetWideStrProp(Instance: TObject; const Name: string): WideString;
procedure SetWideStrProp(Instance: TObject; Prop: PPropInfo; const Value: WideString);
procedure SetWideStrProp(Instance: TObject; const Name: string; const Value: WideString);
function GetPropValue(Instance: TObject; Prop: PPropInfo; PreferStrings: Boolean = True): Variant;
function GetPropValue(Instance: TObject; const Name: string; PreferStrings: Boolean = True): Variant;
procedure SetPropValue(Instance: TObject; Prop: PPropInfo; const Value: Variant);
procedure SetPropValue(Instance: TObject; const Name: string; const Value: Variant);

implementation

{$I typinfo/types.inc}
{$I typinfo/aliases.inc}
{$I typinfo/lookup.inc}
{$I typinfo/values.inc}
{$I typinfo/by_name.inc}

end.
