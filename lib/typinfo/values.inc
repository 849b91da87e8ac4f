{ Reading and writing the value of a published property. }

type
  { Reaches a property whose type has the layout of T. }
  generic TAccess<T> = record
  type
    PValue = ^T;
    TGetter = function(Instance: TObject): T;
    TIndexedGetter = function(Instance: TObject; Index: LongInt): T;
    TSetter = procedure(Instance: TObject; const Value: T);
    TIndexedSetter = procedure(Instance: TObject; Index: LongInt; const Value: T);
  public
    class function Fetch(Instance: TObject; Prop: PPropInfo; Accessor: CodePointer;
      How: Byte): T; static;
    class function Get(Instance: TObject; Prop: PPropInfo): T; static;
    class procedure Put(Instance: TObject; Prop: PPropInfo; const Value: T); static;
  end;

const
  IndexedProperty = 64;

function CodeOf(Instance: TObject; Prop: PPropInfo; Accessor: CodePointer; How: Byte): CodePointer;
begin
  case How of
    ptStatic: Result := Accessor;
    ptVirtual: Result := PCodePointer(Pointer(Instance.ClassType) + PtrUInt(Accessor))^;
  else
    raise EPropertyError.Create('Property "' + Prop^.Name + '" cannot be accessed that way');
  end;
end;

class function TAccess.Fetch(Instance: TObject; Prop: PPropInfo; Accessor: CodePointer;
  How: Byte): T;
begin
  if How = ptField then
    Result := PValue(Pointer(Instance) + PtrUInt(Accessor))^
  else if Prop^.PropProcs and IndexedProperty <> 0 then
    Result := TIndexedGetter(CodeOf(Instance, Prop, Accessor, How))(Instance, Prop^.Index)
  else
    Result := TGetter(CodeOf(Instance, Prop, Accessor, How))(Instance);
end;

class function TAccess.Get(Instance: TObject; Prop: PPropInfo): T;
begin
  Result := Fetch(Instance, Prop, Prop^.GetProc, Prop^.PropProcs and 3);
end;

class procedure TAccess.Put(Instance: TObject; Prop: PPropInfo; const Value: T);
var
  How: Byte;
begin
  How := Prop^.PropProcs shr 2 and 3;
  if How = ptField then
    PValue(Pointer(Instance) + PtrUInt(Prop^.SetProc))^ := Value
  else if Prop^.PropProcs and IndexedProperty <> 0 then
    TIndexedSetter(CodeOf(Instance, Prop, Prop^.SetProc, How))(Instance, Prop^.Index, Value)
  else
    TSetter(CodeOf(Instance, Prop, Prop^.SetProc, How))(Instance, Value);
end;

type
  TByteAccess = specialize TAccess<Byte>;
  TWordAccess = specialize TAccess<Word>;
  TDWordAccess = specialize TAccess<DWord>;
  TInt64Access = specialize TAccess<Int64>;
  TSingleAccess = specialize TAccess<Single>;
  TDoubleAccess = specialize TAccess<Double>;
  TCurrencyAccess = specialize TAccess<Currency>;
  TShortStringAccess = specialize TAccess<ShortString>;
  TRawByteStringAccess = specialize TAccess<RawByteString>;
  TUnicodeStringAccess = specialize TAccess<UnicodeString>;
  TVariantAccess = specialize TAccess<Variant>;
  TInterfaceAccess = specialize TAccess<IInterface>;
  TMethodAccess = specialize TAccess<TMethod>;

function IsStoredProp(Instance: TObject; Prop: PPropInfo): Boolean;
begin
  if Prop^.PropProcs shr 4 and 3 = ptConst then
    Result := Prop^.StoredProc <> nil
  else
    Result := TByteAccess.Fetch(Instance, Prop, Prop^.StoredProc, Prop^.PropProcs shr 4 and 3) <> 0;
end;

function OrdinalTypeOf(Prop: PPropInfo): TOrdType;
begin
  if Prop^.PropType^.Kind in [tkInteger, tkChar, tkWChar, tkEnumeration, tkBool, tkSet] then
    Result := GetTypeData(Prop^.PropType)^.OrdType
  else
    Result := otSQWord;
end;

function GetOrdProp(Instance: TObject; Prop: PPropInfo): Int64;
begin
  case OrdinalTypeOf(Prop) of
    otSByte: Result := ShortInt(TByteAccess.Get(Instance, Prop));
    otUByte: Result := TByteAccess.Get(Instance, Prop);
    otSWord: Result := SmallInt(TWordAccess.Get(Instance, Prop));
    otUWord: Result := TWordAccess.Get(Instance, Prop);
    otSLong: Result := LongInt(TDWordAccess.Get(Instance, Prop));
    otULong: Result := TDWordAccess.Get(Instance, Prop);
  else
    Result := TInt64Access.Get(Instance, Prop);
  end;
end;

procedure SetOrdProp(Instance: TObject; Prop: PPropInfo; Value: Int64);
begin
  case OrdinalTypeOf(Prop) of
    otSByte, otUByte: TByteAccess.Put(Instance, Prop, Byte(Value));
    otSWord, otUWord: TWordAccess.Put(Instance, Prop, Word(Value));
    otSLong, otULong: TDWordAccess.Put(Instance, Prop, DWord(Value));
  else
    TInt64Access.Put(Instance, Prop, Value);
  end;
end;

function GetInt64Prop(Instance: TObject; Prop: PPropInfo): Int64;
begin
  Result := GetOrdProp(Instance, Prop);
end;

procedure SetInt64Prop(Instance: TObject; Prop: PPropInfo; const Value: Int64);
begin
  SetOrdProp(Instance, Prop, Value);
end;

function GetEnumProp(Instance: TObject; Prop: PPropInfo): string;
begin
  Result := GetEnumName(Prop^.PropType, GetOrdProp(Instance, Prop));
end;

procedure SetEnumProp(Instance: TObject; Prop: PPropInfo; const Value: string);
begin
  if GetEnumValue(Prop^.PropType, Value) < 0 then
    raise EPropertyError.Create('Unknown enumeration value: "' + Value + '"');
  SetOrdProp(Instance, Prop, GetEnumValue(Prop^.PropType, Value));
end;

function GetSetProp(Instance: TObject; Prop: PPropInfo; Brackets: Boolean): string;
begin
  Result := SetToString(Prop, LongInt(GetOrdProp(Instance, Prop)), Brackets);
end;

procedure SetSetProp(Instance: TObject; Prop: PPropInfo; const Value: string);
begin
  SetOrdProp(Instance, Prop, StringToSet(Prop, Value));
end;

function GetObjectProp(Instance: TObject; Prop: PPropInfo; MinClass: TClass): TObject;
begin
  Result := TObject(GetOrdProp(Instance, Prop));
  if (MinClass <> nil) and not (Result is MinClass) then
    Result := nil;
end;

procedure SetObjectProp(Instance: TObject; Prop: PPropInfo; Value: TObject);
begin
  SetOrdProp(Instance, Prop, PtrInt(Value));
end;

function GetRawInterfaceProp(Instance: TObject; Prop: PPropInfo): Pointer;
begin
  Result := Pointer(GetOrdProp(Instance, Prop));
end;

procedure SetRawInterfaceProp(Instance: TObject; Prop: PPropInfo; const Value: Pointer);
begin
  SetOrdProp(Instance, Prop, PtrInt(Value));
end;

function GetInterfaceProp(Instance: TObject; Prop: PPropInfo): IInterface;
begin
  Result := TInterfaceAccess.Get(Instance, Prop);
end;

procedure SetInterfaceProp(Instance: TObject; Prop: PPropInfo; const Value: IInterface);
begin
  TInterfaceAccess.Put(Instance, Prop, Value);
end;

function GetMethodProp(Instance: TObject; Prop: PPropInfo): TMethod;
begin
  Result := TMethodAccess.Get(Instance, Prop);
end;

procedure SetMethodProp(Instance: TObject; Prop: PPropInfo; const Value: TMethod);
begin
  TMethodAccess.Put(Instance, Prop, Value);
end;

function GetVariantProp(Instance: TObject; Prop: PPropInfo): Variant;
begin
  Result := TVariantAccess.Get(Instance, Prop);
end;

procedure SetVariantProp(Instance: TObject; Prop: PPropInfo; const Value: Variant);
begin
  TVariantAccess.Put(Instance, Prop, Value);
end;

function GetFloatProp(Instance: TObject; Prop: PPropInfo): Extended;
begin
  case GetTypeData(Prop^.PropType)^.FloatType of
    ftSingle: Result := TSingleAccess.Get(Instance, Prop);
    ftComp: Result := TInt64Access.Get(Instance, Prop);
    ftCurr: Result := TCurrencyAccess.Get(Instance, Prop);
  else
    Result := TDoubleAccess.Get(Instance, Prop);
  end;
end;

procedure SetFloatProp(Instance: TObject; Prop: PPropInfo; Value: Extended);
begin
  case GetTypeData(Prop^.PropType)^.FloatType of
    ftSingle: TSingleAccess.Put(Instance, Prop, Value);
    ftComp: TInt64Access.Put(Instance, Prop, Round(Value));
    ftCurr: TCurrencyAccess.Put(Instance, Prop, Value);
  else
    TDoubleAccess.Put(Instance, Prop, Value);
  end;
end;

function GetRawByteStrProp(Instance: TObject; Prop: PPropInfo): RawByteString;
begin
  case Prop^.PropType^.Kind of
    tkSString: Result := TShortStringAccess.Get(Instance, Prop);
    tkAString: Result := TRawByteStringAccess.Get(Instance, Prop);
    tkWString, tkUString: Result := AnsiString(TUnicodeStringAccess.Get(Instance, Prop));
  else
    Result := '';
  end;
end;

procedure SetRawByteStrProp(Instance: TObject; Prop: PPropInfo; const Value: RawByteString);
begin
  case Prop^.PropType^.Kind of
    tkSString:
      TShortStringAccess.Put(Instance, Prop,
        Copy(Value, 1, GetTypeData(Prop^.PropType)^.MaxLength));
    tkAString: TRawByteStringAccess.Put(Instance, Prop, Value);
    tkWString, tkUString: TUnicodeStringAccess.Put(Instance, Prop, UnicodeString(Value));
  end;
end;

function GetStrProp(Instance: TObject; Prop: PPropInfo): AnsiString;
begin
  Result := GetRawByteStrProp(Instance, Prop);
end;

procedure SetStrProp(Instance: TObject; Prop: PPropInfo; const Value: AnsiString);
begin
  SetRawByteStrProp(Instance, Prop, Value);
end;

function GetUnicodeStrProp(Instance: TObject; Prop: PPropInfo): UnicodeString;
begin
  if Prop^.PropType^.Kind in [tkWString, tkUString] then
    Result := TUnicodeStringAccess.Get(Instance, Prop)
  else
    Result := UnicodeString(GetStrProp(Instance, Prop));
end;

procedure SetUnicodeStrProp(Instance: TObject; Prop: PPropInfo; const Value: UnicodeString);
begin
  if Prop^.PropType^.Kind in [tkWString, tkUString] then
    TUnicodeStringAccess.Put(Instance, Prop, Value)
  else
    SetStrProp(Instance, Prop, AnsiString(Value));
end;

function GetWideStrProp(Instance: TObject; Prop: PPropInfo): WideString;
begin
  Result := GetUnicodeStrProp(Instance, Prop);
end;

procedure SetWideStrProp(Instance: TObject; Prop: PPropInfo; const Value: WideString);
begin
  SetUnicodeStrProp(Instance, Prop, Value);
end;

function VariantManager: TVariantManager;
begin
  GetVariantManager(Result);
end;

procedure SetArrayFromVariant(Instance: TObject; Prop: PPropInfo; const Value: Variant);
var
  Elements: Pointer = nil;
begin
  try
    VariantManager.VarToDynArray(Elements, Value, Prop^.PropType);
    SetDynArrayProp(Instance, Prop, Elements);
  finally
    DynArrayClear(Elements, Prop^.PropType);
  end;
end;

function GetPropValue(Instance: TObject; Prop: PPropInfo; PreferStrings: Boolean): Variant;
begin
  case Prop^.PropType^.Kind of
    tkInteger, tkChar, tkWChar, tkClass, tkInt64: Result := GetOrdProp(Instance, Prop);
    tkQWord: Result := QWord(GetOrdProp(Instance, Prop));
    tkBool: Result := GetOrdProp(Instance, Prop) <> 0;
    tkEnumeration, tkSet:
      if not PreferStrings then
        Result := GetOrdProp(Instance, Prop)
      else if Prop^.PropType^.Kind = tkSet then
        Result := GetSetProp(Instance, Prop)
      else
        Result := GetEnumProp(Instance, Prop);
    tkFloat: Result := GetFloatProp(Instance, Prop);
    tkMethod: Result := Prop^.PropType^.Name;
    tkSString, tkAString: Result := GetStrProp(Instance, Prop);
    tkWString, tkUString: Result := GetUnicodeStrProp(Instance, Prop);
    tkVariant: Result := GetVariantProp(Instance, Prop);
    tkInterface: Result := GetInterfaceProp(Instance, Prop);
    tkDynArray: VariantManager.VarFromDynArray(Result, GetDynArrayProp(Instance, Prop), Prop^.PropType);
  else
    raise EPropertyConvertError.Create('Invalid property type: ' + Prop^.PropType^.Name);
  end;
end;

procedure SetCheckedOrdinal(Instance: TObject; Prop: PPropInfo; Value: Int64);
var
  Least, Most: Int64;
begin
  Least := GetTypeData(Prop^.PropType)^.MinValue;
  Most := GetTypeData(Prop^.PropType)^.MaxValue;
  if OrdinalTypeOf(Prop) = otULong then
    Most := DWord(Most);
  if (Value < Least) or (Value > Most) then
    raise ERangeError.Create('Range check error');
  SetOrdProp(Instance, Prop, Value);
end;

procedure SetPropValue(Instance: TObject; Prop: PPropInfo; const Value: Variant);
var
  IsText: Boolean;
begin
  IsText := (TVarData(Value).VType = varOleStr) or (TVarData(Value).VType = varString);
  case Prop^.PropType^.Kind of
    tkInteger, tkChar, tkWChar: SetCheckedOrdinal(Instance, Prop, Value);
    tkInt64, tkQWord, tkClass: SetOrdProp(Instance, Prop, Value);
    tkBool:
      if IsText or (TVarData(Value).VType = varBoolean) then
        SetOrdProp(Instance, Prop, Ord(Boolean(Value)))
      else
        SetCheckedOrdinal(Instance, Prop, Value);
    tkEnumeration:
      if IsText then
        SetEnumProp(Instance, Prop, Value)
      else
        SetCheckedOrdinal(Instance, Prop, Value);
    tkSet:
      if IsText then
        SetSetProp(Instance, Prop, Value)
      else
        SetOrdProp(Instance, Prop, Value);
    tkFloat: SetFloatProp(Instance, Prop, Value);
    tkSString, tkAString, tkWString, tkUString:
      if TVarData(Value).VType = varNull then
        SetStrProp(Instance, Prop, '')
      else if Prop^.PropType^.Kind in [tkSString, tkAString] then
        SetStrProp(Instance, Prop, Value)
      else
        SetUnicodeStrProp(Instance, Prop, Value);
    tkVariant: SetVariantProp(Instance, Prop, Value);
    tkInterface: SetInterfaceProp(Instance, Prop, Value);
    tkDynArray: SetArrayFromVariant(Instance, Prop, Value);
  else
    raise EPropertyConvertError.Create('Invalid property type: ' + Prop^.PropType^.Name);
  end;
end;

{ The result is borrowed from the instance. }
function GetDynArrayProp(Instance: TObject; Prop: PPropInfo): Pointer;
var
  Owned: Pointer;
begin
  Result := Pointer(TInt64Access.Get(Instance, Prop));
  Owned := Result;
  if Prop^.PropProcs and 3 <> ptField then
    DynArrayClear(Owned, Prop^.PropType);
end;

procedure SetDynArrayProp(Instance: TObject; Prop: PPropInfo; const Value: Pointer);
begin
  if Prop^.PropProcs shr 2 and 3 = ptField then
    CopyArray(Pointer(Instance) + PtrUInt(Prop^.SetProc), @Value, Prop^.PropType, 1)
  else
    TInt64Access.Put(Instance, Prop, Int64(Value));
end;
