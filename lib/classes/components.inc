{ TComponent. }

constructor TComponentEnumerator.Create(AComponent: TComponent);
begin
  FComponent := AComponent;
  FPosition := -1;
end;

function TComponentEnumerator.GetCurrent: TComponent;
begin
  Result := FComponent.Components[FPosition];
end;

function TComponentEnumerator.MoveNext: Boolean;
begin
  Inc(FPosition);
  Result := FPosition < FComponent.ComponentCount;
end;

{ Components mostly leave in the opposite order to their arrival. An empty list is freed. }
procedure RemoveFrom(var List: TFPList; Component: TComponent);
var
  Index: Integer;
begin
  if List = nil then
    Exit;
  Index := List.IndexOfItem(Component, TFPList.TDirection.FromEnd);
  if Index >= 0 then
    List.Delete(Index);
  if List.Count = 0 then
    FreeAndNil(List);
end;

function ComponentOf(const Intf: IInterface): TComponent;
var
  Reference: IInterfaceComponentReference;
begin
  if Supports(Intf, IInterfaceComponentReference, Reference) then
    Result := Reference.GetComponent
  else
    Result := nil;
end;

constructor TComponent.Create(AOwner: TComponent);
begin
  FComponentStyle := [csInheritable];
  if AOwner <> nil then
    AOwner.InsertComponent(Self);
end;

destructor TComponent.Destroy;
var
  Other: TComponent;
begin
  Destroying;
  FObservers.Release(Self);
  while FFreeNotifies <> nil do
  begin
    Other := TComponent(FFreeNotifies.Last);
    RemoveFrom(FFreeNotifies, Other);
    Other.Notification(Self, opRemove);
  end;
  DestroyComponents;
  if FOwner <> nil then
    FOwner.RemoveComponent(Self);
  if PendingReferences <> nil then
    RemoveFixups(Self);
  inherited;
end;

procedure TComponent.BeforeDestruction;
begin
  Destroying;
end;

function TComponent.GetComObject: IUnknown;
begin
  if (FVCLComObject = nil) and Assigned(CreateVCLComObjectProc) then
    CreateVCLComObjectProc(Self);
  if FVCLComObject = nil then
    raise EComponentError.CreateFmt(SNoComSupport, [Name]);
  Result := IVCLComObject(FVCLComObject);
end;

function TComponent.GetComponent(AIndex: Integer): TComponent;
begin
  if FComponents = nil then
    Result := nil
  else
    Result := TComponent(FComponents[AIndex]);
end;

function TComponent.GetComponentCount: Integer;
begin
  if FComponents = nil then
    Result := 0
  else
    Result := FComponents.Count;
end;

function TComponent.GetComponentIndex: Integer;
begin
  if FOwner = nil then
    Result := -1
  else
    Result := FOwner.FComponents.IndexOf(Self);
end;

function TComponent.iicrGetComponent: TComponent;
begin
  Result := Self;
end;

procedure TComponent.SetComponentIndex(Value: Integer);
begin
  if FOwner = nil then
    Exit;
  if Value < 0 then
    Value := 0;
  FOwner.FComponents.Move(ComponentIndex, Least(Value, FOwner.ComponentCount - 1));
end;

{ An owner's published field of the same name points to the component. }
procedure TComponent.SetReference(Enable: Boolean);
var
  Field: ^TComponent;
begin
  if (FOwner = nil) or (FName = '') then
    Exit;
  Field := FOwner.FieldAddress(FName);
  if Field = nil then
    Exit;
  if Enable then
    Field^ := Self
  else
    Field^ := nil;
end;

procedure TComponent.SetState(State: TComponentState; Value: Boolean);
begin
  if Value then
    FComponentState := FComponentState + State
  else
    FComponentState := FComponentState - State;
end;

procedure TComponent.ReadLeft(Reader: TReader);
begin
  FDesignInfo := FDesignInfo and not $FFFF or Word(Reader.ReadInteger);
end;

procedure TComponent.ReadTop(Reader: TReader);
begin
  FDesignInfo := FDesignInfo and $FFFF or Reader.ReadInteger shl 16;
end;

procedure TComponent.WriteLeft(Writer: TWriter);
begin
  Writer.WriteInteger(Word(FDesignInfo));
end;

procedure TComponent.WriteTop(Writer: TWriter);
begin
  Writer.WriteInteger(Word(FDesignInfo shr 16));
end;

procedure TComponent.DefineProperties(Filer: TFiler);
var
  Differences: LongInt;
begin
  Differences := FDesignInfo;
  if Filer.Ancestor is TComponent then
    Differences := Differences xor TComponent(Filer.Ancestor).FDesignInfo;
  Filer.DefineProperty('Left', @ReadLeft, @WriteLeft, Word(Differences) <> 0);
  Filer.DefineProperty('Top', @ReadTop, @WriteTop, Word(Differences shr 16) <> 0);
end;

procedure TComponent.ChangeName(const NewName: TComponentName);
begin
  FName := NewName;
end;

procedure TComponent.GetChildren(Proc: TGetChildProc; Root: TComponent);
begin
end;

function TComponent.GetChildOwner: TComponent;
begin
  Result := nil;
end;

function TComponent.GetChildParent: TComponent;
begin
  Result := Self;
end;

function TComponent.GetOwner: TPersistent;
begin
  Result := FOwner;
end;

procedure TComponent.Loaded;
begin
  SetState([csLoading], False);
end;

procedure TComponent.Loading;
begin
  SetState([csLoading], True);
end;

procedure TComponent.Notification(AComponent: TComponent; Operation: TOperation);
var
  I: Integer;
begin
  if Operation = opRemove then
    RemoveFreeNotification(AComponent);
  I := ComponentCount - 1;
  while I >= 0 do
  begin
    Components[I].Notification(AComponent, Operation);
    I := Least(I, ComponentCount) - 1;
  end;
end;

procedure TComponent.PaletteCreated;
begin
end;

procedure TComponent.ReadState(Reader: TReader);
begin
  Reader.ReadData(Self);
end;

procedure TComponent.WriteState(Writer: TWriter);
begin
  Writer.WriteComponentData(Self);
end;

procedure TComponent.SetAncestor(Value: Boolean);
var
  I: Integer;
begin
  SetState([csAncestor], Value);
  for I := 0 to ComponentCount - 1 do
    Components[I].SetAncestor(Value);
end;

procedure TComponent.SetDesigning(Value: Boolean; SetChildren: Boolean);
var
  I: Integer;
begin
  SetState([csDesigning], Value);
  if SetChildren then
    for I := 0 to ComponentCount - 1 do
      Components[I].SetDesigning(Value);
end;

procedure TComponent.SetDesignInstance(Value: Boolean);
begin
  SetState([csDesignInstance], Value);
end;

procedure TComponent.SetInline(Value: Boolean);
begin
  SetState([csInline], Value);
end;

procedure TComponent.SetName(const NewName: TComponentName);
begin
  if FName = NewName then
    Exit;
  if (NewName <> '') and not IsValidIdent(NewName) then
    raise EComponentError.CreateFmt(SInvalidName, [NewName]);
  if FOwner = nil then
    ValidateRename(nil, FName, NewName)
  else
    FOwner.ValidateRename(Self, FName, NewName);
  SetReference(False);
  ChangeName(NewName);
  SetReference(True);
end;

procedure TComponent.SetChildOrder(Child: TComponent; Order: Integer);
begin
end;

procedure TComponent.SetParentComponent(Value: TComponent);
begin
end;

procedure TComponent.Updating;
begin
  SetState([csUpdating], True);
end;

procedure TComponent.Updated;
begin
  SetState([csUpdating], False);
end;

class procedure TComponent.UpdateRegistry(Register: Boolean; const ClassID, ProgID: string);
begin
end;

procedure TComponent.ValidateRename(AComponent: TComponent; const CurName, NewName: string);
begin
  if (AComponent <> nil) and not SameText(CurName, NewName) and (AComponent.Owner = Self) and
    (FindComponent(NewName) <> nil) then
    raise EComponentError.CreateFmt(SDuplicateName, [NewName]);
  if (csDesigning in FComponentState) and (FOwner <> nil) then
    FOwner.ValidateRename(AComponent, CurName, NewName);
end;

procedure TComponent.ValidateContainer(AComponent: TComponent);
begin
  AComponent.ValidateInsert(Self);
end;

procedure TComponent.ValidateInsert(AComponent: TComponent);
begin
end;

function TComponent.QueryInterface(constref IID: TGuid; out Obj): HRESULT; cdecl;
begin
  if FVCLComObject <> nil then
    Result := IVCLComObject(FVCLComObject).QueryInterface(IID, Obj)
  else if GetInterface(IID, Obj) then
    Result := S_OK
  else
    Result := E_NOINTERFACE;
end;

function TComponent._AddRef: LongInt; cdecl;
begin
  if FVCLComObject = nil then
    Result := -1
  else
    Result := IVCLComObject(FVCLComObject)._AddRef;
end;

function TComponent._Release: LongInt; cdecl;
begin
  if FVCLComObject = nil then
    Result := -1
  else
    Result := IVCLComObject(FVCLComObject)._Release;
end;

function TComponent.GetTypeInfoCount(out Count: Integer): HRESULT; stdcall;
begin
  if FVCLComObject = nil then
    Result := E_NOTIMPL
  else
    Result := IVCLComObject(FVCLComObject).GetTypeInfoCount(Count);
end;

function TComponent.GetTypeInfo(Index, LocaleID: Integer; out TypeInfo): HRESULT; stdcall;
begin
  if FVCLComObject = nil then
    Result := E_NOTIMPL
  else
    Result := IVCLComObject(FVCLComObject).GetTypeInfo(Index, LocaleID, TypeInfo);
end;

function TComponent.GetIDsOfNames(const IID: TGuid; Names: Pointer; NameCount, LocaleID: Integer;
  DispIDs: Pointer): HRESULT; stdcall;
begin
  if FVCLComObject = nil then
    Result := E_NOTIMPL
  else
    Result := IVCLComObject(FVCLComObject).GetIDsOfNames(IID, Names, NameCount, LocaleID, DispIDs);
end;

function TComponent.Invoke(DispID: Integer; const IID: TGuid; LocaleID: Integer; Flags: Word;
  var Params; VarResult, ExcepInfo, ArgErr: Pointer): HRESULT; stdcall;
begin
  if FVCLComObject = nil then
    Result := E_NOTIMPL
  else
    Result := IVCLComObject(FVCLComObject).Invoke(DispID, IID, LocaleID, Flags, Params, VarResult,
      ExcepInfo, ArgErr);
end;

procedure TComponent.FreeOnRelease;
begin
  if FVCLComObject <> nil then
    IVCLComObject(FVCLComObject).FreeOnRelease;
end;

procedure TComponent.DestroyComponents;
var
  Child: TComponent;
begin
  while FComponents <> nil do
  begin
    Child := TComponent(FComponents.Last);
    Child.FOwner := nil;
    RemoveFrom(FComponents, Child);
    Child.Destroy;
  end;
end;

procedure TComponent.Destroying;
var
  I: Integer;
begin
  if csDestroying in FComponentState then
    Exit;
  SetState([csDestroying], True);
  for I := 0 to ComponentCount - 1 do
    Components[I].Destroying;
end;

function TComponent.ExecuteAction(Action: TBasicAction): Boolean;
begin
  Result := Action.HandlesTarget(Self);
  if Result then
    Action.ExecuteTarget(Self);
end;

function TComponent.UpdateAction(Action: TBasicAction): Boolean;
begin
  Result := Action.HandlesTarget(Self);
  if Result then
    Action.UpdateTarget(Self);
end;

function TComponent.FindComponent(const AName: string): TComponent;
var
  I: Integer;
begin
  if AName <> '' then
    for I := 0 to ComponentCount - 1 do
      if SameText(Components[I].FName, AName) then
        Exit(Components[I]);
  Result := nil;
end;

procedure TComponent.FreeNotification(AComponent: TComponent);
begin
  if AComponent = FOwner then
    Exit;
  if FFreeNotifies = nil then
    FFreeNotifies := TFPList.Create
  else if FFreeNotifies.IndexOf(AComponent) >= 0 then
    Exit;
  FFreeNotifies.Add(AComponent);
  AComponent.FreeNotification(Self);
end;

procedure TComponent.RemoveFreeNotification(AComponent: TComponent);
begin
  RemoveFrom(FFreeNotifies, AComponent);
  RemoveFrom(AComponent.FFreeNotifies, Self);
end;

function TComponent.GetEnumerator: TComponentEnumerator;
begin
  Result := TComponentEnumerator.Create(Self);
end;

function TComponent.GetNamePath: string;
begin
  Result := FName;
end;

function TComponent.GetParentComponent: TComponent;
begin
  Result := nil;
end;

function TComponent.HasParent: Boolean;
begin
  Result := False;
end;

procedure TComponent.InsertComponent(AComponent: TComponent);
begin
  AComponent.ValidateContainer(Self);
  if AComponent.FOwner <> nil then
    AComponent.FOwner.RemoveComponent(AComponent);
  ValidateRename(AComponent, '', AComponent.FName);
  if FComponents = nil then
    FComponents := TFPList.Create;
  FComponents.Add(AComponent);
  AComponent.FOwner := Self;
  AComponent.SetReference(True);
  if csDesigning in FComponentState then
    AComponent.SetDesigning(True);
  Notification(AComponent, opInsert);
end;

procedure TComponent.RemoveComponent(AComponent: TComponent);
begin
  Notification(AComponent, opRemove);
  AComponent.SetReference(False);
  AComponent.FOwner := nil;
  RemoveFrom(FComponents, AComponent);
  AComponent.SetDesigning(False);
  ValidateRename(AComponent, AComponent.FName, '');
end;

procedure TComponent.SetSubComponent(ASubComponent: Boolean);
begin
  if ASubComponent then
    Include(FComponentStyle, csSubComponent)
  else
    Exclude(FComponentStyle, csSubComponent);
end;

function TComponent.IsImplementorOf(const Intf: IInterface): Boolean;
begin
  Result := ComponentOf(Intf) = Self;
end;

procedure TComponent.ReferenceInterface(const Intf: IInterface; Operation: TOperation);
var
  Other: TComponent;
begin
  Other := ComponentOf(Intf);
  if Other = nil then
    Exit;
  if Operation = opInsert then
    Other.FreeNotification(Self)
  else
    Other.RemoveFreeNotification(Self);
end;
