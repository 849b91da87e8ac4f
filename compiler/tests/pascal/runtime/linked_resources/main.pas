{ Resources from a Windows resource file and from a form. }
program Main;
{$mode objfpc}{$H+}
{$R *.res}
{$R form.lfm}

function Shown(Name: PChar): string;
begin
  if Is_IntResource(Name) then
    WriteStr(Result, '#', PtrUInt(Name))
  else
    Result := Name;
end;

function Contents(Found: TFPResourceHandle): string;
var
  Loaded: TFPResourceHGLOBAL;
begin
  if Found = 0 then
    Exit('none');
  Loaded := LoadResource(HINSTANCE, Found);
  SetString(Result, PChar(LockResource(Loaded)), SizeofResource(HINSTANCE, Found));
  if not UnlockResource(Loaded) or not FreeResource(Loaded) then
    Result := Result + '.';
end;

function OnLanguage(Module: TFPResourceHMODULE; Kind, Name: PChar; Language: Word; Extra: PtrInt): LongBool; stdcall;
begin
  WriteLn('    ', Language, ' ', SizeofResource(Module, FindResourceEx(Module, Kind, Name, Language)));
  Result := True;
end;

function OnName(Module: TFPResourceHMODULE; Kind, Name: PChar; Extra: PtrInt): LongBool; stdcall;
begin
  WriteLn('  ', Shown(Name));
  Result := EnumResourceLanguages(Module, Kind, Name, @OnLanguage, Extra);
end;

function OnType(Module: TFPResourceHMODULE; Kind: PChar; Extra: PtrInt): LongBool; stdcall;
begin
  WriteLn(Shown(Kind));
  EnumResourceNames(Module, Kind, @OnName, Extra);
  Result := Extra = 0;
end;

function FindNothing(Module: TFPResourceHMODULE; Name, Kind: PChar): TFPResourceHandle;
begin
  Result := 0;
end;

var
  C: Char;
  Language: Word;
  Manager: TResourceManager;
begin
  WriteLn(EnumResourceTypes(HINSTANCE, @OnType, 0));
  WriteLn(EnumResourceTypes(HINSTANCE, @OnType, 1));
  WriteLn(EnumResourceNames(HINSTANCE, RT_ICON, @OnName, 0), EnumResourceLanguages(HINSTANCE, RT_RCDATA, 'x', @OnLanguage, 0));
  WriteLn(Contents(FindResource(HINSTANCE, 'zEBRA', RT_RCDATA)), ' ', Contents(FindResource(HINSTANCE, 'NOTE', 'text')));
  WriteLn(Contents(FindResource(HINSTANCE, '#7', '#10')), ' ', Contents(FindResource(HINSTANCE, MAKEINTRESOURCE(8), RT_RCDATA)));
  for C in Contents(FindResource(HINSTANCE, 'TForm1', RT_RCDATA)) do
    if C in [' '..'~'] then
      Write(C)
    else
      Write('#', Ord(C));
  WriteLn;
  for Language in specialize TArray<Word>([$409, $807, $809, 0, $40C]) do
    WriteLn(Contents(FindResourceEx(HINSTANCE, RT_RCDATA, MAKEINTRESOURCE(7), Language)), ' ',
      Contents(FindResourceEx(HINSTANCE, RT_RCDATA, 'apple', Language)), ' ',
      Contents(FindResourceEx(HINSTANCE, RT_RCDATA, 'zebra', Language)), ' ',
      Contents(FindResourceEx(HINSTANCE, RT_RCDATA, '#3', Language)));
  WriteLn(MakeLangID(9, 2), ' ', HINSTANCE, ' ', SizeofResource(HINSTANCE, 0), ' ', LoadResource(HINSTANCE, 0));
  GetResourceManager(Manager);
  Manager.FindResourceFunc := @FindNothing;
  SetResourceManager(Manager);
  WriteLn(Contents(FindResource(HINSTANCE, 'zebra', RT_RCDATA)));
end.
