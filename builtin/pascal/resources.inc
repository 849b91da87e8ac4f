{ The resources that the program links with $R. A handle is the address of an entry in their table. }

type
  { Sorted by kind, name and language, up to one with no Kind. Equal names share an address. }
  PResource = ^TResource;
  TResource = record
    Kind, Name: PChar;
    Data: Pointer;
    Size, Language: LongWord;
  end;

var
  { The compiler sets this in programs that ask for it. }
  RtlResources: PResource;

function ResourceTable: PResource;
begin
  Result := RtlResources;
end;

function Is_IntResource(Name: PChar): Boolean;
begin
  Result := PtrUInt(Name) <= High(Word);
end;

function MakeLangID(Primary, Sub: Word): Word;
begin
  Result := Sub shl 10 or Primary;
end;

{ '#12' is another way to write the number 12. }
function ResourceNameMatches(Stored, Wanted: PChar): Boolean;
var
  Number, Fault: SizeInt;
begin
  if Is_IntResource(Wanted) then
    Exit(Stored = Wanted);
  if not Is_IntResource(Stored) then
    Exit(AnsiString(Stored) = UpCase(AnsiString(Wanted)));
  if Wanted^ <> '#' then
    Exit(False);
  Val(AnsiString(Wanted + 1), Number, Fault);
  Result := (Fault = 0) and (Number = SizeInt(Stored));
end;

function FirstResourceOfKind(Kind: PChar): PResource;
begin
  Result := ResourceTable;
  while (Result^.Kind <> nil) and not ResourceNameMatches(Result^.Kind, Kind) do
    Inc(Result);
  if Result^.Kind = nil then
    Result := nil;
end;

function FindLinkedResource(Module: HMODULE; Name, Kind: PChar): TResourceHandle;
var
  Entry: PResource;
begin
  Entry := FirstResourceOfKind(Kind);
  while (Entry <> nil) and not ResourceNameMatches(Entry^.Name, Name) do
    if Entry[1].Kind = Entry^.Kind then
      Inc(Entry)
    else
      Entry := nil;
  Result := TResourceHandle(Entry);
end;

{ The same resource in another language, or nil. }
function NextTranslation(Entry: PResource): PResource;
begin
  Result := Entry + 1;
  if (Result^.Kind <> Entry^.Kind) or (Result^.Name <> Entry^.Name) then
    Result := nil;
end;

{ Prefers the language itself, then its family, the neutral language, and English. }
function FindLinkedTranslation(Module: HMODULE; Kind, Name: PChar; Language: Word): TResourceHandle;
const
  Family = $3FF;
  English = 9;
var
  Entry: PResource;
  Rank, Best: SizeInt;
begin
  Result := 0;
  Best := -1;
  Entry := PResource(FindLinkedResource(Module, Name, Kind));
  while Entry <> nil do
  begin
    Rank := 8 * Ord(Entry^.Language = Language) + 4 * Ord(Entry^.Language and Family = Language and Family)
      + 2 * Ord(Entry^.Language and Family = 0) + Ord(Entry^.Language and Family = English);
    if Rank > Best then
    begin
      Best := Rank;
      Result := TResourceHandle(Entry);
    end;
    Entry := NextTranslation(Entry);
  end;
end;

function VisitResourceKinds(Module: HMODULE; Visit: EnumResTypeProc; Extra: PtrInt): LongBool;
var
  Entry: PResource;
begin
  Entry := ResourceTable;
  Result := Entry^.Kind <> nil;
  while (Entry^.Kind <> nil) and ((Entry[1].Kind = Entry^.Kind) or Visit(Module, Entry^.Kind, Extra)) do
    Inc(Entry);
end;

function VisitResourceNames(Module: HMODULE; Kind: PChar; Visit: EnumResNameProc; Extra: PtrInt): LongBool;
var
  Entry: PResource;
begin
  Entry := FirstResourceOfKind(Kind);
  Result := Entry <> nil;
  if Result then
    while ((NextTranslation(Entry) <> nil) or Visit(Module, Kind, Entry^.Name, Extra))
      and (Entry[1].Kind = Entry^.Kind) do
      Inc(Entry);
end;

function VisitResourceLanguages(Module: HMODULE; Kind, Name: PChar; Visit: EnumResLangProc;
  Extra: PtrInt): LongBool;
var
  Entry: PResource;
begin
  Entry := PResource(FindLinkedResource(Module, Name, Kind));
  Result := Entry <> nil;
  while (Entry <> nil) and Visit(Module, Kind, Name, Entry^.Language, Extra) do
    Entry := NextTranslation(Entry);
end;

{ The program is the only module with resources. }
function OwnModule: HMODULE;
begin
  Result := 0;
end;

function LinkedResourceData(Module: HMODULE; Resource: TResourceHandle): HGLOBAL;
begin
  Result := 0;
  if Resource <> 0 then
    Result := HGLOBAL(PResource(Resource)^.Data);
end;

function LinkedResourceSize(Module: HMODULE; Resource: TResourceHandle): LongWord;
begin
  Result := 0;
  if Resource <> 0 then
    Result := PResource(Resource)^.Size;
end;

function LinkedResourceAddress(Data: HGLOBAL): Pointer;
begin
  Result := Pointer(Data);
end;

{ Linked resources stay in memory. }
function LeaveLinkedResource(Data: HGLOBAL): LongBool;
begin
  Result := Data <> 0;
end;

var
  Resources: TResourceManager = (HINSTANCEFunc: @OwnModule; EnumResourceTypesFunc: @VisitResourceKinds;
    EnumResourceNamesFunc: @VisitResourceNames; EnumResourceLanguagesFunc: @VisitResourceLanguages;
    FindResourceFunc: @FindLinkedResource; FindResourceExFunc: @FindLinkedTranslation;
    LoadResourceFunc: @LinkedResourceData; SizeofResourceFunc: @LinkedResourceSize;
    LockResourceFunc: @LinkedResourceAddress; UnlockResourceFunc: @LeaveLinkedResource;
    FreeResourceFunc: @LeaveLinkedResource);

function HINSTANCE: HMODULE;
begin
  Result := Resources.HINSTANCEFunc();
end;

function EnumResourceTypes(Module: HMODULE; Visit: EnumResTypeProc; Extra: PtrInt): LongBool;
begin
  Result := Resources.EnumResourceTypesFunc(Module, Visit, Extra);
end;

function EnumResourceNames(Module: HMODULE; Kind: PChar; Visit: EnumResNameProc; Extra: PtrInt): LongBool;
begin
  Result := Resources.EnumResourceNamesFunc(Module, Kind, Visit, Extra);
end;

function EnumResourceLanguages(Module: HMODULE; Kind, Name: PChar; Visit: EnumResLangProc;
  Extra: PtrInt): LongBool;
begin
  Result := Resources.EnumResourceLanguagesFunc(Module, Kind, Name, Visit, Extra);
end;

function FindResource(Module: HMODULE; Name, Kind: PChar): TResourceHandle;
begin
  Result := Resources.FindResourceFunc(Module, Name, Kind);
end;

function FindResource(Module: HMODULE; const Name, Kind: AnsiString): TResourceHandle;
begin
  Result := Resources.FindResourceFunc(Module, PChar(Name), PChar(Kind));
end;

function FindResource(Module: HMODULE; const Name: AnsiString; Kind: PChar): TResourceHandle;
begin
  Result := Resources.FindResourceFunc(Module, PChar(Name), Kind);
end;

function FindResource(Module: HMODULE; Name: PChar; const Kind: AnsiString): TResourceHandle;
begin
  Result := Resources.FindResourceFunc(Module, Name, PChar(Kind));
end;

function FindResourceEx(Module: HMODULE; Kind, Name: PChar; Language: Word): TResourceHandle;
begin
  Result := Resources.FindResourceExFunc(Module, Kind, Name, Language);
end;

function FindResourceEx(Module: HMODULE; const Kind, Name: AnsiString; Language: Word): TResourceHandle;
begin
  Result := Resources.FindResourceExFunc(Module, PChar(Kind), PChar(Name), Language);
end;

function FindResourceEx(Module: HMODULE; Kind: PChar; const Name: AnsiString; Language: Word): TResourceHandle;
begin
  Result := Resources.FindResourceExFunc(Module, Kind, PChar(Name), Language);
end;

function FindResourceEx(Module: HMODULE; const Kind: AnsiString; Name: PChar; Language: Word): TResourceHandle;
begin
  Result := Resources.FindResourceExFunc(Module, PChar(Kind), Name, Language);
end;

function LoadResource(Module: HMODULE; Resource: TResourceHandle): HGLOBAL;
begin
  Result := Resources.LoadResourceFunc(Module, Resource);
end;

function SizeofResource(Module: HMODULE; Resource: TResourceHandle): LongWord;
begin
  Result := Resources.SizeofResourceFunc(Module, Resource);
end;

function LockResource(Data: HGLOBAL): Pointer;
begin
  Result := Resources.LockResourceFunc(Data);
end;

function UnlockResource(Data: HGLOBAL): LongBool;
begin
  Result := Resources.UnlockResourceFunc(Data);
end;

function FreeResource(Data: HGLOBAL): LongBool;
begin
  Result := Resources.FreeResourceFunc(Data);
end;

procedure GetResourceManager(var Manager: TResourceManager);
begin
  Manager := Resources;
end;

procedure SetResourceManager(const New: TResourceManager);
begin
  Resources := New;
end;
