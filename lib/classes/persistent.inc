{ TPersistent and collections. }

procedure TPersistent.AssignError(Source: TPersistent);
begin
  if Source = nil then
    raise EConvertError.CreateFmt(SAssignError, ['Nil', ClassName]);
  raise EConvertError.CreateFmt(SAssignError, [Source.ClassName, ClassName]);
end;

procedure TPersistent.AssignTo(Dest: TPersistent);
begin
  Dest.AssignError(Self);
end;

procedure TPersistent.DefineProperties(Filer: TFiler);
begin
end;

function TPersistent.GetOwner: TPersistent;
begin
  Result := nil;
end;

destructor TPersistent.Destroy;
begin
  FObservers.Release(Self);
end;

procedure TPersistent.Assign(Source: TPersistent);
begin
  if Source = nil then
    AssignError(nil)
  else
    Source.AssignTo(Self);
end;

function TPersistent.GetNamePath: string;
begin
  Result := '';
  if GetOwner <> nil then
    Result := GetOwner.GetNamePath;
  Result := Qualified(Result, ClassName);
end;

procedure TPersistent.FPOAttachObserver(AObserver: TObject);
begin
  FObservers.Attach(AObserver);
end;

procedure TPersistent.FPODetachObserver(AObserver: TObject);
begin
  FObservers.Detach(AObserver);
end;

procedure TPersistent.FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation;
  Data: Pointer);
begin
  FObservers.Notify(ASender, AOperation, Data);
end;

procedure TInterfacedPersistent.AfterConstruction;
begin
  if GetOwner <> nil then
    GetOwner.GetInterface(IInterface, FOwnerInterface);
end;

function TInterfacedPersistent._AddRef: LongInt; cdecl;
begin
  if FOwnerInterface = nil then
    Result := -1
  else
    Result := FOwnerInterface._AddRef;
end;

function TInterfacedPersistent._Release: LongInt; cdecl;
begin
  if FOwnerInterface = nil then
    Result := -1
  else
    Result := FOwnerInterface._Release;
end;

function TInterfacedPersistent.QueryInterface(constref IID: TGuid; out Obj): HRESULT; cdecl;
begin
  if GetInterface(IID, Obj) then
    Result := S_OK
  else
    Result := E_NOINTERFACE;
end;

constructor TRecall.Create(AStorage, AReference: TPersistent);
begin
  FStorage := AStorage;
  FReference := AReference;
  Store;
end;

destructor TRecall.Destroy;
begin
  if FReference <> nil then
    FReference.Assign(FStorage);
  Forget;
end;

procedure TRecall.Store;
begin
  if FStorage <> nil then
    FStorage.Assign(FReference);
end;

procedure TRecall.Forget;
begin
  FReference := nil;
  FreeAndNil(FStorage);
end;

constructor TCollectionItem.Create(ACollection: TCollection);
begin
  SetCollection(ACollection);
end;

destructor TCollectionItem.Destroy;
begin
  SetCollection(nil);
  inherited;
end;

function TCollectionItem.GetIndex: Integer;
begin
  if FCollection = nil then
    Result := -1
  else
    Result := FCollection.FItems.IndexOf(Self);
end;

function TCollectionItem.GetUpdateCount: Integer;
begin
  if FCollection = nil then
    Result := 0
  else
    Result := FCollection.FUpdateCount;
end;

procedure TCollectionItem.SetCollection(Value: TCollection);
begin
  if Value = FCollection then
    Exit;
  if FCollection <> nil then
    FCollection.RemoveItem(Self);
  if Value <> nil then
    Value.InsertItem(Self);
end;

procedure TCollectionItem.Changed(AllItems: Boolean);
begin
  if (FCollection = nil) or (FCollection.FUpdateCount > 0) then
    Exit;
  if AllItems then
    FCollection.Update(nil)
  else
    FCollection.Update(Self);
end;

function TCollectionItem.GetOwner: TPersistent;
begin
  Result := FCollection;
end;

function TCollectionItem.GetDisplayName: string;
begin
  Result := ClassName;
end;

procedure TCollectionItem.SetIndex(Value: Integer);
var
  Old: Integer;
begin
  Old := GetIndex;
  if (Old < 0) or (Old = Value) then
    Exit;
  FCollection.FItems.Move(Old, Value);
  Changed(True);
end;

procedure TCollectionItem.SetDisplayName(const Value: string);
begin
  Changed(False);
end;

function TCollectionItem.GetNamePath: string;
begin
  if FCollection = nil then
    Result := ClassName
  else
    Result := FCollection.GetNamePath + '[' + IntToStr(Index) + ']';
end;

constructor TCollectionEnumerator.Create(ACollection: TCollection);
begin
  inherited Create(ACollection.FItems);
end;

function TCollectionEnumerator.GetCurrent: TCollectionItem;
begin
  Result := TCollectionItem(inherited GetCurrent);
end;

constructor TCollection.Create(AItemClass: TCollectionItemClass);
begin
  FItemClass := AItemClass;
  FItems := TFPList.Create;
end;

destructor TCollection.Destroy;
begin
  Inc(FUpdateCount);
  while Count > 0 do
    TObject(FItems.Last).Free;
  FItems.Free;
  inherited;
end;

function TCollection.GetCount: Integer;
begin
  if FItems = nil then
    Result := 0
  else
    Result := FItems.Count;
end;

function TCollection.GetPropName: string;
begin
  if FPropName = '' then
    SetPropName;
  Result := FPropName;
end;

{ Finds the property through which the owner publishes this collection. }
procedure TCollection.SetPropName;
var
  Prop: PPropInfo;
begin
  if Owner = nil then
    Exit;
  for Prop in PropertiesOf(Owner) do
    if (Prop^.PropType^.Kind = tkClass) and IsReadableProp(Prop) and
      (GetObjectProp(Owner, Prop) = Self) then
      FPropName := Prop^.Name;
end;

procedure TCollection.InsertItem(Item: TCollectionItem);
begin
  if not (Item is FItemClass) then
    Exit;
  FItems.Add(Item);
  Item.FCollection := Self;
  Item.FID := FNextID;
  Inc(FNextID);
  SetItemName(Item);
  Notify(Item, cnAdded);
  Changed;
end;

procedure TCollection.RemoveItem(Item: TCollectionItem);
var
  Index: Integer;
begin
  Notify(Item, cnExtracting);
  Index := FItems.IndexOfItem(Item, TFPList.TDirection.FromEnd);
  if Index >= 0 then
    FItems.Delete(Index);
  Item.FCollection := nil;
  Changed;
end;

function TCollection.GetAttrCount: Integer;
begin
  Result := 0;
end;

function TCollection.GetAttr(Index: Integer): string;
begin
  Result := '';
end;

function TCollection.GetItemAttr(Index, ItemIndex: Integer): string;
begin
  Result := Items[ItemIndex].DisplayName;
end;

procedure TCollection.Changed;
begin
  if FUpdateCount = 0 then
    Update(nil);
end;

function TCollection.GetItem(Index: Integer): TCollectionItem;
begin
  Result := TCollectionItem(FItems[Index]);
end;

procedure TCollection.SetItem(Index: Integer; Value: TCollectionItem);
begin
  GetItem(Index).Assign(Value);
end;

procedure TCollection.SetItemName(Item: TCollectionItem);
begin
end;

procedure TCollection.Update(Item: TCollectionItem);
begin
  FPONotifyObservers(Self, ooChange, Item);
end;

procedure TCollection.Added(var Item: TCollectionItem);
begin
end;

procedure TCollection.Deleting(Item: TCollectionItem);
begin
end;

procedure TCollection.Notify(Item: TCollectionItem; Action: TCollectionNotification);
begin
  if (FUpdateCount = 0) and (Action = cnAdded) then
    FPONotifyObservers(Self, ooAddItem, Item)
  else if FUpdateCount = 0 then
    FPONotifyObservers(Self, ooDeleteItem, Item);
  if Action = cnAdded then
    Added(Item)
  else if Action = cnDeleting then
    Deleting(Item);
end;

function TCollection.Owner: TPersistent;
begin
  Result := GetOwner;
end;

function TCollection.Add: TCollectionItem;
begin
  Result := FItemClass.Create(Self);
end;

procedure TCollection.Assign(Source: TPersistent);
var
  I: Integer;
begin
  if not (Source is TCollection) then
  begin
    inherited;
    Exit;
  end;
  BeginUpdate;
  try
    Clear;
    for I := 0 to TCollection(Source).Count - 1 do
      Add.Assign(TCollection(Source).Items[I]);
  finally
    EndUpdate;
  end;
end;

procedure TCollection.BeginUpdate;
begin
  Inc(FUpdateCount);
end;

procedure TCollection.EndUpdate;
begin
  if FUpdateCount > 0 then
    Dec(FUpdateCount);
  Changed;
end;

procedure TCollection.Clear;
begin
  if Count = 0 then
    Exit;
  BeginUpdate;
  try
    while Count > 0 do
      TObject(FItems.Last).Free;
  finally
    EndUpdate;
  end;
end;

procedure TCollection.Delete(Index: Integer);
var
  Item: TCollectionItem;
begin
  Item := Items[Index];
  Notify(Item, cnDeleting);
  Item.Free;
end;

function TCollection.GetEnumerator: TCollectionEnumerator;
begin
  Result := TCollectionEnumerator.Create(Self);
end;

function TCollection.GetNamePath: string;
begin
  if (Owner = nil) or (PropName = '') then
    Result := ClassName
  else
    Result := Qualified(Owner.GetNamePath, PropName);
end;

function TCollection.Insert(Index: Integer): TCollectionItem;
begin
  Result := Add;
  Result.Index := Index;
end;

function TCollection.FindItemID(ID: Integer): TCollectionItem;
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    if Items[I].ID = ID then
      Exit(Items[I]);
  Result := nil;
end;

procedure TCollection.Exchange(const Index1, Index2: Integer);
begin
  FItems.Exchange(Index1, Index2);
  FPONotifyObservers(Self, ooChange, nil);
end;

procedure TCollection.Move(const Index1, Index2: Integer);
begin
  Items[Index1].Index := Index2;
end;

procedure TCollection.Sort(const Compare: TCollectionSortCompare);
begin
  BeginUpdate;
  try
    FItems.Sort(TListSortCompare(Compare));
  finally
    EndUpdate;
  end;
end;

constructor TOwnedCollection.Create(AOwner: TPersistent; AItemClass: TCollectionItemClass);
begin
  FOwner := AOwner;
  inherited Create(AItemClass);
end;

function TOwnedCollection.GetOwner: TPersistent;
begin
  Result := FOwner;
end;
