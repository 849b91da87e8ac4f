{ Walking the information of a type, and the names of enumerations and sets. }

function DerefTypeInfoPtr(Reference: PPTypeInfo): PTypeInfo; inline;
begin
  Result := nil;
  if Reference <> nil then
    Result := Reference^;
end;

function After(constref Name: ShortString): Pointer; inline;
begin
  Result := Pointer(@Name) + 1 + Length(Name);
end;

function GetTypeData(Info: PTypeInfo): PTypeData;
begin
  Result := After(Info^.Name);
end;

{ Nothing is aligned, so these three only serve code that is written for fpc. }

function AlignTypeData(P: Pointer): Pointer;
begin
  Result := P;
end;

function AlignTParamFlags(P: Pointer): Pointer;
begin
  Result := P;
end;

function AlignPTypeInfo(P: Pointer): Pointer;
begin
  Result := P;
end;

function TTypeData.CompType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(CompTypeRef);
end;

function TTypeData.ParentInfo: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ParentInfoRef);
end;

function TTypeData.HelperParent: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(HelperParentRef);
end;

function TTypeData.ExtendedInfo: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ExtendedInfoRef);
end;

function TTypeData.IntfParent: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(IntfParentRef);
end;

function TTypeData.RawIntfParent: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(RawIntfParentRef);
end;

function TTypeData.ElType2: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ElType2Ref);
end;

function TTypeData.ElType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ElTypeRef);
end;

function TTypeData.InstanceType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(InstanceTypeRef);
end;

function TTypeData.RefType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(RefTypeRef);
end;

function TArrayTypeData.ElType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ElTypeRef);
end;

function TManagedField.TypeRef: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(TypeRefRef);
end;

function TProcedureParam.ParamType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ParamTypeRef);
end;

function TProcedureSignature.ResultType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(ResultTypeRef);
end;

function TPropInfo.PropType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(PropTypeRef);
end;

function TTypeData.BaseType: PTypeInfo;
begin
  Result := DerefTypeInfoPtr(BaseTypeRef);
end;

function TTypeData.RecInitData: PRecInitData;
begin
  Result := PRecInitData(GetTypeData(RecInitInfo));
end;

function TTypeData.IIDStr: ShortString;
begin
  Result := PShortString(After(RawIntfUnit))^;
end;

function TArrayTypeData.GetDims(Index: Byte): PTypeInfo;
begin
  Result := DerefTypeInfoPtr(DimsRef[Index]);
end;

function TProcedureParam.Flags: Byte;
begin
  Result := Byte(Word(ParamFlags));
end;

function TProcedureSignature.GetParam(Index: Integer): PProcedureParam;
var
  I: Integer;
begin
  if (Index < 0) or (Index >= ParamCount) then
    Exit(nil);
  Result := Pointer(@ParamCount) + 1;
  for I := 1 to Index do
    Result := After(Result^.Name);
end;

function TInterfaceData.PropertyTable: PPropData;
begin
  Result := After(UnitName);
end;

function TClassData.PropertyTable: PPropData;
begin
  Result := After(UnitName);
end;

function TPropInfo.Next: PPropInfo;
begin
  Result := After(Name);
end;

function TPropData.GetProp(Index: Word): PPropInfo;
var
  I: Integer;
begin
  if Index >= PropCount then
    Exit(nil);
  Result := PPropInfo(@PropList);
  for I := 1 to Index do
    Result := Result^.Next;
end;

function TPropData.Tail: Pointer;
begin
  Result := @PropList;
  if PropCount > 0 then
    Result := Prop[PropCount - 1]^.Next;
end;

function TInterfaceData.MethodTable: PIntfMethodTable;
begin
  Result := PropertyTable^.Tail;
end;

function TInterfaceRawData.IIDStr: ShortString;
begin
  Result := PTypeData(@Self)^.IIDStr;
end;

function TInterfaceRawData.PropertyTable: PPropData;
begin
  Result := After(PShortString(After(UnitName))^);
end;

function TInterfaceRawData.MethodTable: PIntfMethodTable;
begin
  Result := PropertyTable^.Tail;
end;

function TVmtMethodParam.Name: ShortString;
begin
  Result := NamePtr^;
end;

function TVmtMethodParam.Next: PVmtMethodParam;
begin
  Result := Pointer(@Self) + SizeOf(Self);
end;

function TIntfMethodEntry.Name: ShortString;
begin
  Result := NamePtr^;
end;

function TIntfMethodEntry.GetParam(Index: Word): PVmtMethodParam;
begin
  Result := Pointer(@Self) + SizeOf(Self) + Index * SizeOf(TVmtMethodParam);
end;

function TIntfMethodEntry.Next: PIntfMethodEntry;
begin
  Result := Pointer(Param[ParamCount]) + SizeOf(Pointer) * Ord(ResultType <> nil);
end;

function TIntfMethodTable.GetMethod(Index: Word): PIntfMethodEntry;
var
  I: Integer;
begin
  if (RTTICount = $FFFF) or (Index >= RTTICount) then
    Exit(nil);
  Result := Pointer(@Self) + SizeOf(Self);
  for I := 1 to Index do
    Result := Result^.Next;
end;

function GetEnumName(Info: PTypeInfo; Value: Integer): string;
var
  Name: PShortString;
  I: Integer;
begin
  if Info^.Kind = tkBool then
    Exit(BooleanIdents[Value <> 0]);
  Name := @GetTypeData(Info)^.NameList;
  for I := GetTypeData(Info)^.MinValue + 1 to Value do
    if Name^ <> '' then
      Name := After(Name^);
  Result := Name^;
end;

function GetEnumNameCount(Info: PTypeInfo): SizeInt;
begin
  if Info^.Kind = tkBool then
    Result := 2
  else
    Result := GetTypeData(Info)^.MaxValue - GetTypeData(Info)^.MinValue + 1;
end;

function GetEnumValue(Info: PTypeInfo; const Name: string): Integer;
var
  Member: PShortString;
begin
  if Info^.Kind = tkBool then
    Exit(Ord(SameText(Name, BooleanIdents[True])) - Ord(not SameText(Name, BooleanIdents[True])
      and not SameText(Name, BooleanIdents[False])));
  Member := @GetTypeData(Info)^.NameList;
  for Result := GetTypeData(Info)^.MinValue to GetTypeData(Info)^.MaxValue do
  begin
    if ShortCompareText(Member^, Name) = 0 then
      Exit;
    Member := After(Member^);
  end;
  Result := GetEnumeratedAliasValue(Info, Name);
end;

{ The byte of a set that has the member. A set of up to eight bytes is an integer. }
function ByteOf(Info: PTypeInfo; Members: PByte; Member: Integer): PByte;
begin
  Result := Members + Member div 8;
{$ifdef ENDIAN_BIG}
  if GetTypeData(Info)^.SetSize in [2, 4, 8] then
    Result := Members + GetTypeData(Info)^.SetSize - 1 - Member div 8;
{$endif}
end;

{ Where an integer keeps the bytes that the set type has. }
function SetWithin(Info: PTypeInfo; var Value: LongInt): Pointer;
begin
  if GetTypeData(Info)^.SetSize > SizeOf(Value) then
    raise EPropertyError.Create('The set does not fit in an integer');
  Result := Pointer(@Value) {$ifdef ENDIAN_BIG} + SizeOf(Value) - GetTypeData(Info)^.SetSize {$endif};
end;

function SetToString(Info: PTypeInfo; Value: Pointer; Brackets: Boolean): string;
var
  Element: PTypeInfo;
  Member: Integer;
begin
  Result := '';
  Element := GetTypeData(Info)^.CompType;
  for Member := 0 to 8 * GetTypeData(Info)^.SetSize - 1 do
    if Odd(ByteOf(Info, Value, Member)^ shr (Member mod 8)) then
      if Element^.Kind in [tkEnumeration, tkBool] then
        Result := Result + ',' + GetEnumName(Element, Member)
      else
        Result := Result + ',' + IntToStr(Member);
  Delete(Result, 1, 1);
  if Brackets then
    Result := '[' + Result + ']';
end;

function SetToString(Info: PTypeInfo; Value: LongInt; Brackets: Boolean): string;
begin
  Result := SetToString(Info, SetWithin(Info, Value), Brackets);
end;

function SetToString(Prop: PPropInfo; Value: Pointer; Brackets: Boolean): string;
begin
  Result := SetToString(Prop^.PropType, Value, Brackets);
end;

function SetToString(Prop: PPropInfo; Value: LongInt; Brackets: Boolean): string;
begin
  Result := SetToString(Prop^.PropType, Value, Brackets);
end;

procedure StringToSet(Info: PTypeInfo; const Value: string; Members: Pointer);
var
  Element: PTypeInfo;
  Name: string;
  Member: Integer;
  C: Char;
begin
  FillChar(Members^, GetTypeData(Info)^.SetSize, 0);
  Element := GetTypeData(Info)^.CompType;
  Name := '';
  for C in Value + ',' do
    if not (C in [',', '[', ']', #0..' ']) then
      Name := Name + C
    else if Name <> '' then
    begin
      if Element^.Kind in [tkEnumeration, tkBool] then
        Member := GetEnumValue(Element, Name)
      else
        Member := StrToIntDef(Name, -1);
      if (Member < 0) or (Member >= 8 * GetTypeData(Info)^.SetSize) then
        raise EPropertyError.Create('Unknown enumeration value: "' + Name + '"');
      ByteOf(Info, Members, Member)^ := ByteOf(Info, Members, Member)^ or 1 shl (Member mod 8);
      Name := '';
    end;
end;

procedure StringToSet(Prop: PPropInfo; const Value: string; Members: Pointer);
begin
  StringToSet(Prop^.PropType, Value, Members);
end;

function StringToSet(Info: PTypeInfo; const Value: string): LongInt;
begin
  Result := 0;
  StringToSet(Info, Value, SetWithin(Info, Result));
end;

function StringToSet(Prop: PPropInfo; const Value: string): LongInt;
begin
  Result := StringToSet(Prop^.PropType, Value);
end;

function TVmtMethodTable.GetEntry(Index: LongWord): PVmtMethodEntry;
begin
  Result := PVmtMethodEntry(Pointer(@Self) + SizeOf(Count)) + Index;
end;

function TVmtFieldEntry.Next: PVmtFieldEntry;
begin
  Result := After(Name);
end;

function TVmtFieldTable.GetField(Index: Word): PVmtFieldEntry;
var
  I: Integer;
begin
  if Index >= Count then
    Exit(nil);
  Result := @Fields[0];
  for I := 1 to Index do
    Result := Result^.Next;
end;
