{ Lists of objects and classes, stacks and queues. }

function IsInstanceOf(Item: TObject; AClass: TClass; Exact: Boolean): Boolean;
begin
  Result := (Item is AClass) and (not Exact or (Item.ClassType = AClass));
end;

function FindInstance(Items: PPointerList; Count: Integer; AClass: TClass; Exact: Boolean;
  Start: Integer): Integer;
var
  I: Integer;
begin
  for I := 0 to Count - 1 do
    if (I >= Start) and IsInstanceOf(TObject(Items^[I]), AClass, Exact) then
      Exit(I);
  Result := -1;
end;

constructor TFPObjectList.Create;
begin
  Create(True);
end;

constructor TFPObjectList.Create(FreeObjects: Boolean);
begin
  FList := TFPList.Create;
  FOwnsObjects := FreeObjects;
end;

destructor TFPObjectList.Destroy;
begin
  if FList <> nil then
    Clear;
  FList.Free;
end;

function TFPObjectList.GetCount: Integer;
begin
  Result := FList.Count;
end;

procedure TFPObjectList.SetCount(Value: Integer);
begin
  FList.Count := Value;
end;

function TFPObjectList.GetItem(Index: Integer): TObject;
begin
  Result := TObject(FList[Index]);
end;

procedure TFPObjectList.SetItem(Index: Integer; AObject: TObject);
var
  Old: TObject;
begin
  Old := Items[Index];
  FList[Index] := AObject;
  if FOwnsObjects and (Old <> AObject) then
    Old.Free;
end;

function TFPObjectList.GetCapacity: Integer;
begin
  Result := FList.Capacity;
end;

procedure TFPObjectList.SetCapacity(NewCapacity: Integer);
begin
  FList.Capacity := NewCapacity;
end;

procedure TFPObjectList.Clear;
begin
  while FOwnsObjects and (Count > 0) do
    Delete(Count - 1);
  FList.Clear;
end;

function TFPObjectList.Add(AObject: TObject): Integer;
begin
  Result := FList.Add(AObject);
end;

procedure TFPObjectList.Delete(Index: Integer);
var
  Old: TObject;
begin
  Old := Items[Index];
  FList.Delete(Index);
  if FOwnsObjects then
    Old.Free;
end;

procedure TFPObjectList.Exchange(Index1, Index2: Integer);
begin
  FList.Exchange(Index1, Index2);
end;

function TFPObjectList.Expand: TFPObjectList;
begin
  FList.Expand;
  Result := Self;
end;

function TFPObjectList.Extract(Item: TObject): TObject;
begin
  Result := TObject(FList.Extract(Item));
end;

function TFPObjectList.Remove(AObject: TObject): Integer;
begin
  Result := IndexOf(AObject);
  if Result >= 0 then
    Delete(Result);
end;

function TFPObjectList.IndexOf(AObject: TObject): Integer;
begin
  Result := FList.IndexOf(AObject);
end;

function TFPObjectList.FindInstanceOf(AClass: TClass; AExact: Boolean; AStartAt: Integer): Integer;
begin
  Result := FindInstance(FList.List, Count, AClass, AExact, AStartAt);
end;

procedure TFPObjectList.Insert(Index: Integer; AObject: TObject);
begin
  FList.Insert(Index, AObject);
end;

function TFPObjectList.First: TObject;
begin
  Result := TObject(FList.First);
end;

function TFPObjectList.Last: TObject;
begin
  Result := TObject(FList.Last);
end;

function TFPObjectList.GetEnumerator: TFPListEnumerator;
begin
  Result := FList.GetEnumerator;
end;

procedure TFPObjectList.Move(CurIndex, NewIndex: Integer);
begin
  FList.Move(CurIndex, NewIndex);
end;

procedure TFPObjectList.Assign(Obj: TFPObjectList);
begin
  Clear;
  FList.AddList(Obj.FList);
end;

procedure TFPObjectList.Pack;
begin
  FList.Pack;
end;

procedure TFPObjectList.Sort(Compare: TListSortCompare);
begin
  FList.Sort(Compare);
end;

procedure TFPObjectList.ForEachCall(Callback: TObjectListCallback; Argument: Pointer);
begin
  FList.ForEachCall(TListCallback(Callback), Argument);
end;

procedure TFPObjectList.ForEachCall(Callback: TObjectListStaticCallback; Argument: Pointer);
begin
  FList.ForEachCall(TListStaticCallback(Callback), Argument);
end;

constructor TObjectList.Create;
begin
  Create(True);
end;

constructor TObjectList.Create(FreeObjects: Boolean);
begin
  inherited Create;
  FOwnsObjects := FreeObjects;
end;

procedure TObjectList.Notify(Ptr: Pointer; Action: TListNotification);
begin
  inherited;
  if FOwnsObjects and (Action = lnDeleted) then
    TObject(Ptr).Free;
end;

function TObjectList.FindInstanceOf(AClass: TClass; AExact: Boolean; AStartAt: Integer): Integer;
begin
  Result := FindInstance(List, Count, AClass, AExact, AStartAt);
end;

function TObjectList.GetItem(Index: Integer): TObject;
begin
  Result := TObject(Get(Index));
end;

procedure TObjectList.SetItem(Index: Integer; Item: TObject);
begin
  if GetItem(Index) <> Item then
    Put(Index, Pointer(Item));
end;

function TObjectList.Add(Item: TObject): Integer;
begin
  Result := TList(Self).Add(Pointer(Item));
end;

function TObjectList.Extract(Item: TObject): TObject;
begin
  Result := TObject(TList(Self).Extract(Pointer(Item)));
end;

function TObjectList.Remove(Item: TObject): Integer;
begin
  Result := TList(Self).Remove(Pointer(Item));
end;

function TObjectList.IndexOf(Item: TObject): Integer;
begin
  Result := TList(Self).IndexOf(Pointer(Item));
end;

procedure TObjectList.Insert(Index: Integer; Item: TObject);
begin
  TList(Self).Insert(Index, Pointer(Item));
end;

function TObjectList.First: TObject;
begin
  Result := TObject(inherited First);
end;

function TObjectList.Last: TObject;
begin
  Result := TObject(inherited Last);
end;

type
  { Takes a component out of the list when it is destroyed. }
  TListWatcher = class(TComponent)
  private
    FList: TComponentList;
  protected
    procedure Notification(AComponent: TComponent; Operation: TOperation); override;
  end;

procedure TListWatcher.Notification(AComponent: TComponent; Operation: TOperation);
begin
  if Operation = opRemove then
    FList.HandleFreeNotify(Self, AComponent);
  inherited;
end;

destructor TComponentList.Destroy;
begin
  inherited;
  FWatcher.Free;
end;

procedure TComponentList.Notify(Ptr: Pointer; Action: TListNotification);
begin
  if FWatcher = nil then
    FWatcher := TListWatcher.Create(nil);
  TListWatcher(FWatcher).FList := Self;
  if Action = lnAdded then
    TComponent(Ptr).FreeNotification(FWatcher)
  else
    TComponent(Ptr).RemoveFreeNotification(FWatcher);
  inherited;
end;

procedure TComponentList.HandleFreeNotify(Sender: TObject; AComponent: TComponent);
begin
  Extract(AComponent);
end;

function TComponentList.GetItems(Index: Integer): TComponent;
begin
  Result := TComponent(Get(Index));
end;

procedure TComponentList.SetItems(Index: Integer; Item: TComponent);
begin
  if GetItems(Index) <> Item then
    Put(Index, Pointer(Item));
end;

function TComponentList.Add(Item: TComponent): Integer;
begin
  Result := TList(Self).Add(Pointer(Item));
end;

function TComponentList.Extract(Item: TComponent): TComponent;
begin
  Result := TComponent(TList(Self).Extract(Pointer(Item)));
end;

function TComponentList.Remove(Item: TComponent): Integer;
begin
  Result := TList(Self).Remove(Pointer(Item));
end;

function TComponentList.IndexOf(Item: TComponent): Integer;
begin
  Result := TList(Self).IndexOf(Pointer(Item));
end;

procedure TComponentList.Insert(Index: Integer; Item: TComponent);
begin
  TList(Self).Insert(Index, Pointer(Item));
end;

function TComponentList.First: TComponent;
begin
  Result := TComponent(inherited First);
end;

function TComponentList.Last: TComponent;
begin
  Result := TComponent(inherited Last);
end;

function TClassList.GetItems(Index: Integer): TClass;
begin
  Result := TClass(Get(Index));
end;

procedure TClassList.SetItems(Index: Integer; Item: TClass);
begin
  if GetItems(Index) <> Item then
    Put(Index, Pointer(Item));
end;

function TClassList.Add(Item: TClass): Integer;
begin
  Result := TList(Self).Add(Pointer(Item));
end;

function TClassList.Extract(Item: TClass): TClass;
begin
  Result := TClass(TList(Self).Extract(Pointer(Item)));
end;

function TClassList.Remove(Item: TClass): Integer;
begin
  Result := TList(Self).Remove(Pointer(Item));
end;

function TClassList.IndexOf(Item: TClass): Integer;
begin
  Result := TList(Self).IndexOf(Pointer(Item));
end;

procedure TClassList.Insert(Index: Integer; Item: TClass);
begin
  TList(Self).Insert(Index, Pointer(Item));
end;

function TClassList.First: TClass;
begin
  Result := TClass(inherited First);
end;

function TClassList.Last: TClass;
begin
  Result := TClass(inherited Last);
end;

constructor TOrderedList.Create;
begin
  FList := TList.Create;
end;

destructor TOrderedList.Destroy;
begin
  FList.Free;
end;

function TOrderedList.GetList: TList;
begin
  if FFirst > 0 then
  begin
    Move(FList.List^[FFirst], FList.List^[0], Count * SizeOf(Pointer));
    FList.Count := Count;
    FFirst := 0;
  end;
  Result := FList;
end;

function TOrderedList.PopItem: Pointer;
begin
  Result := FList.Last;
  if Count > 0 then
    FList.Delete(FList.Count - 1);
end;

function TOrderedList.PeekItem: Pointer;
begin
  Result := FList.Last;
end;

function TOrderedList.Count: Integer;
begin
  Result := FList.Count - FFirst;
end;

function TOrderedList.AtLeast(ACount: Integer): Boolean;
begin
  Result := Count >= ACount;
end;

function TOrderedList.Push(AItem: Pointer): Pointer;
begin
  PushItem(AItem);
  Result := AItem;
end;

function TOrderedList.Pop: Pointer;
begin
  if Count > 0 then
    Result := PopItem
  else
    Result := nil;
end;

function TOrderedList.Peek: Pointer;
begin
  if Count > 0 then
    Result := PeekItem
  else
    Result := nil;
end;

procedure TStack.PushItem(AItem: Pointer);
begin
  FList.Add(AItem);
end;

function TObjectStack.Push(AObject: TObject): TObject;
begin
  Result := TObject(inherited Push(AObject));
end;

function TObjectStack.Pop: TObject;
begin
  Result := TObject(inherited Pop);
end;

function TObjectStack.Peek: TObject;
begin
  Result := TObject(inherited Peek);
end;

procedure TQueue.PushItem(AItem: Pointer);
begin
  FList.Add(AItem);
end;

function TQueue.PopItem: Pointer;
begin
  Result := FList[FFirst];
  Inc(FFirst);
  if FFirst > Count then
    GetList;
end;

function TQueue.PeekItem: Pointer;
begin
  Result := FList[FFirst];
end;

function TObjectQueue.Push(AObject: TObject): TObject;
begin
  Result := TObject(inherited Push(AObject));
end;

function TObjectQueue.Pop: TObject;
begin
  Result := TObject(inherited Pop);
end;

function TObjectQueue.Peek: TObject;
begin
  Result := TObject(inherited Peek);
end;
