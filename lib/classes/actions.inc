{ Actions and data modules. }

constructor TBasicActionLink.Create(AClient: TObject);
begin
  AssignClient(AClient);
end;

destructor TBasicActionLink.Destroy;
begin
  if FAction <> nil then
    FAction.UnRegisterChanges(Self);
end;

procedure TBasicActionLink.AssignClient(AClient: TObject);
begin
end;

procedure TBasicActionLink.Change;
begin
  if Assigned(FOnChange) then
    FOnChange(FAction);
end;

function TBasicActionLink.IsOnExecuteLinked: Boolean;
begin
  Result := True;
end;

procedure TBasicActionLink.SetAction(Value: TBasicAction);
begin
  if Value = FAction then
    Exit;
  if FAction <> nil then
    FAction.UnRegisterChanges(Self);
  if Value <> nil then
    Value.RegisterChanges(Self);
end;

procedure TBasicActionLink.SetOnExecute(Value: TNotifyEvent);
begin
end;

function TBasicActionLink.Execute(AComponent: TComponent): Boolean;
begin
  FAction.ActionComponent := AComponent;
  try
    Result := FAction.Execute;
  finally
    if FAction <> nil then
      FAction.ActionComponent := nil;
  end;
end;

function TBasicActionLink.Update: Boolean;
begin
  Result := FAction.Update;
end;

constructor TBasicAction.Create(AOwner: TComponent);
begin
  inherited;
  FClients := TFPList.Create;
end;

destructor TBasicAction.Destroy;
begin
  inherited;
  while (FClients <> nil) and (FClients.Count > 0) do
    UnRegisterChanges(TBasicActionLink(FClients.Last));
  FClients.Free;
end;

procedure TBasicAction.Change;
begin
  if Assigned(FOnChange) then
    FOnChange(Self);
end;

procedure TBasicAction.SetOnExecute(Value: TNotifyEvent);
var
  I: Integer;
begin
  if CompareMem(@TMethod(Value), @TMethod(FOnExecute), SizeOf(TMethod)) then
    Exit;
  for I := 0 to FClients.Count - 1 do
    TBasicActionLink(FClients[I]).SetOnExecute(Value);
  FOnExecute := Value;
  Change;
end;

function TBasicAction.HandlesTarget(Target: TObject): Boolean;
begin
  Result := False;
end;

procedure TBasicAction.UpdateTarget(Target: TObject);
begin
end;

procedure TBasicAction.ExecuteTarget(Target: TObject);
begin
end;

function TBasicAction.Execute: Boolean;
begin
  Result := Assigned(FOnExecute);
  if Result then
    FOnExecute(Self);
end;

function TBasicAction.Update: Boolean;
begin
  Result := Assigned(FOnUpdate);
  if Result then
    FOnUpdate(Self);
end;

procedure TBasicAction.RegisterChanges(Value: TBasicActionLink);
begin
  Value.FAction := Self;
  FClients.Add(Value);
end;

procedure TBasicAction.UnRegisterChanges(Value: TBasicActionLink);
begin
  if FClients.Remove(Value) >= 0 then
    Value.FAction := nil;
end;

type
  { Reads and writes one integer as a defined property. }
  TIntegerProperty = class
    Place: PInteger;
    procedure Read(Reader: TReader);
    procedure Write(Writer: TWriter);
  end;

procedure TIntegerProperty.Read(Reader: TReader);
begin
  Place^ := Reader.ReadInteger;
end;

procedure TIntegerProperty.Write(Writer: TWriter);
begin
  Writer.WriteInteger(Place^);
end;

procedure DefineInteger(Filer: TFiler; const Name: string; var Value: Integer; Stored: Boolean);
var
  Access: TIntegerProperty;
begin
  Access := TIntegerProperty.Create;
  try
    Access.Place := @Value;
    Filer.DefineProperty(Name, @Access.Read, @Access.Write, Stored);
  finally
    Access.Free;
  end;
end;

constructor TDataModule.Create(AOwner: TComponent);
begin
  CreateNew(AOwner);
  if (ClassType = TDataModule) or (csDesigning in ComponentState) then
    Exit;
  if not InitInheritedComponent(Self, TDataModule) then
    raise EStreamError.CreateFmt(SErrNoStreaming, [ClassName]);
  if FOldCreateOrder then
    DoCreate;
end;

constructor TDataModule.CreateNew(AOwner: TComponent);
begin
  CreateNew(AOwner, 0);
end;

constructor TDataModule.CreateNew(AOwner: TComponent; CreateMode: Integer);
begin
  inherited Create(AOwner);
  FDesignPPI := 96;
  if Assigned(AddDataModule) and (CreateMode >= 0) then
    AddDataModule(Self);
end;

destructor TDataModule.Destroy;
begin
  if FOldCreateOrder then
    DoDestroy;
  if Assigned(RemoveDataModule) then
    RemoveDataModule(Self);
  inherited;
end;

procedure TDataModule.AfterConstruction;
begin
  if not FOldCreateOrder then
    DoCreate;
end;

procedure TDataModule.BeforeDestruction;
begin
  Destroying;
  RemoveFixupReferences(Self, '');
  if not FOldCreateOrder then
    DoDestroy;
end;

procedure TDataModule.Announce(Event: TNotifyEvent);
begin
  try
    if Assigned(Event) then
      Event(Self);
  except
    if not HandleCreateException then
      raise;
  end;
end;

procedure TDataModule.DoCreate;
begin
  Announce(FOnCreate);
end;

procedure TDataModule.DoDestroy;
begin
  Announce(FOnDestroy);
end;

function TDataModule.HandleCreateException: Boolean;
begin
  Result := Assigned(ApplicationHandleException);
  if Result then
    ApplicationHandleException(Self);
end;

procedure TDataModule.DefineProperties(Filer: TFiler);
var
  Base: TDataModule;
  Moved: Boolean;
begin
  inherited;
  Base := TDataModule(Filer.Ancestor);
  Moved := (Base = nil) or not PointsEqual(Base.FDesignSize, FDesignSize) or
    not PointsEqual(Base.FDesignOffset, FDesignOffset);
  DefineInteger(Filer, 'Height', FDesignSize.Y, Moved);
  DefineInteger(Filer, 'HorizontalOffset', FDesignOffset.X, Moved);
  DefineInteger(Filer, 'VerticalOffset', FDesignOffset.Y, Moved);
  DefineInteger(Filer, 'Width', FDesignSize.X, Moved);
  DefineInteger(Filer, 'PPI', FDesignPPI, FDesignPPI <> 96);
end;

procedure TDataModule.GetChildren(Proc: TGetChildProc; Root: TComponent);
var
  I: Integer;
begin
  if Root = Self then
    for I := 0 to ComponentCount - 1 do
      if not Components[I].HasParent then
        Proc(Components[I]);
end;
