{ A value that may be absent. }
unit Nullable;

{$mode objfpc}{$H+}{$modeswitch advancedrecords}

interface

uses
  SysUtils;

type
  generic TNullable<T> = record
  private
    FValue: T;
    FHasValue: Boolean;
    function GetIsNull: Boolean;
    function GetValue: T;
    function GetValueOrDefault: T;
    procedure SetHasValue(Present: Boolean);
    procedure SetValue(Given: T);
  public type
    TMyType = specialize TNullable<T>;
  public
    procedure Clear;
    class function Empty: TMyType; static;
    class operator Initialize(var Fresh: TNullable);
    class operator Explicit(Given: T): TMyType;
    class operator Explicit(Given: TMyType): T;
    class operator := (Given: T): TMyType;
    class operator := (Given: TMyType): T;
    { Setting it to True where there is no value supplies the default one. }
    property HasValue: Boolean read FHasValue write SetHasValue;
    property IsNull: Boolean read GetIsNull;
    property Value: T read GetValue write SetValue;
    property ValueOrDefault: T read GetValueOrDefault;
  end;

implementation

uses
  TypInfo;

function TNullable.GetIsNull: Boolean;
begin
  Result := not FHasValue;
end;

function TNullable.GetValue: T;
begin
  if not FHasValue then
    raise EConvertError.Create('Cannot convert Null to type ' + PTypeInfo(TypeInfo(T))^.Name);
  Result := FValue;
end;

function TNullable.GetValueOrDefault: T;
begin
  if FHasValue then
    Exit(FValue);
  Result := Default(T);
end;

procedure TNullable.SetHasValue(Present: Boolean);
begin
  if Present <> FHasValue then
    FValue := Default(T);
  FHasValue := Present;
end;

procedure TNullable.SetValue(Given: T);
begin
  FValue := Given;
  FHasValue := True;
end;

procedure TNullable.Clear;
begin
  HasValue := False;
end;

class function TNullable.Empty: TMyType;
begin
  Result.Clear;
end;

class operator TNullable.Initialize(var Fresh: TNullable);
begin
  Fresh.FHasValue := False;
end;

class operator TNullable.Explicit(Given: T): TMyType;
begin
  Result.Value := Given;
end;

class operator TNullable.Explicit(Given: TMyType): T;
begin
  Result := Given.Value;
end;

class operator TNullable.:= (Given: T): TMyType;
begin
  Result.Value := Given;
end;

class operator TNullable.:= (Given: TMyType): T;
begin
  Result := Given.Value;
end;

end.
