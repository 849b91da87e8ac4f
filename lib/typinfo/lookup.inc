{ Finding and listing published properties. }

function OwnProperties(Info: PTypeInfo): PPropData;
begin
  Result := PClassData(GetTypeData(Info))^.PropertyTable;
end;

function GetPropInfo(Info: PTypeInfo; const Name: string; Kinds: TTypeKinds): PPropInfo;
var
  I: Integer;
begin
  while Info <> nil do
  begin
    Result := PPropInfo(@OwnProperties(Info)^.PropList);
    for I := 1 to OwnProperties(Info)^.PropCount do
      if ShortCompareText(Result^.Name, Name) <> 0 then
        Result := Result^.Next
      else if (Kinds = []) or (Result^.PropType^.Kind in Kinds) then
        Exit
      else
        Exit(nil);
    Info := GetTypeData(Info)^.ParentInfo;
  end;
  Result := nil;
end;

function GetPropInfo(AClass: TClass; const Name: string; Kinds: TTypeKinds): PPropInfo;
begin
  Result := GetPropInfo(PTypeInfo(AClass.ClassInfo), Name, Kinds);
end;

function FindPropInfo(AClass: TClass; const Name: string; Kinds: TTypeKinds): PPropInfo;
begin
  Result := GetPropInfo(AClass, Name, Kinds);
  if Result = nil then
    raise EPropertyError.Create('Unknown property: "' + Name + '"');
end;

{ A property that a class declares again takes the place of its ancestor's. }
procedure GetPropInfos(Info: PTypeInfo; List: PPropList);
var
  Prop: PPropInfo;
  I: Integer;
begin
  if GetTypeData(Info)^.ParentInfo <> nil then
    GetPropInfos(GetTypeData(Info)^.ParentInfo, List);
  Prop := PPropInfo(@OwnProperties(Info)^.PropList);
  for I := 1 to OwnProperties(Info)^.PropCount do
  begin
    List^[Prop^.NameIndex] := Prop;
    Prop := Prop^.Next;
  end;
end;

function GetPropList(Info: PTypeInfo; Kinds: TTypeKinds; List: PPropList; Sorted: Boolean): LongInt;
var
  All: array of PPropInfo;
  Prop: PPropInfo;
  Position: Integer;
begin
  SetLength(All, GetTypeData(Info)^.PropCount);
  GetPropInfos(Info, Pointer(All));
  Result := 0;
  for Prop in All do
    if Prop^.PropType^.Kind in Kinds then
    begin
      Position := Result;
      Inc(Result);
      if List = nil then
        Continue;
      while Sorted and (Position > 0) and (List^[Position - 1]^.Name > Prop^.Name) do
      begin
        List^[Position] := List^[Position - 1];
        Dec(Position);
      end;
      List^[Position] := Prop;
    end;
end;

function GetPropList(Info: PTypeInfo; out List: PPropList): SizeInt;
begin
  Result := GetTypeData(Info)^.PropCount;
  List := nil;
  if Result = 0 then
    Exit;
  List := GetMem(Result * SizeOf(PPropInfo));
  GetPropInfos(Info, List);
end;

function GetPropList(AClass: TClass; out List: PPropList): Integer;
begin
  Result := GetPropList(PTypeInfo(AClass.ClassInfo), List);
end;

function IsPublishedProp(AClass: TClass; const Name: string): Boolean;
begin
  Result := GetPropInfo(AClass, Name) <> nil;
end;

function PropType(AClass: TClass; const Name: string): TTypeKind;
begin
  Result := FindPropInfo(AClass, Name)^.PropType^.Kind;
end;

function PropIsType(AClass: TClass; const Name: string; Kind: TTypeKind): Boolean;
begin
  Result := PropType(AClass, Name) = Kind;
end;

function GetObjectPropClass(AClass: TClass; const Name: string): TClass;
begin
  Result := GetTypeData(FindPropInfo(AClass, Name, [tkClass])^.PropType)^.ClassType;
end;

function IsReadableProp(Prop: PPropInfo): Boolean;
begin
  Result := Prop^.PropProcs and 3 <> ptConst;
end;

function IsWriteableProp(Prop: PPropInfo): Boolean;
begin
  Result := Prop^.PropProcs shr 2 and 3 <> ptConst;
end;
