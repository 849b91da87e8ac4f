{ Loading shared libraries at run time. A program that reaches this is linked with the C library. }

function dlopen(Name: PChar; Mode: LongInt): TLibHandle; cdecl; external 'dl';
function dlsym(Lib: TLibHandle; Name: PChar): Pointer; cdecl; external 'dl';
function dlclose(Lib: TLibHandle): LongInt; cdecl; external 'dl';
function dlerror: PChar; cdecl; external 'dl';

function OpenLibrary(const Name: RawByteString): TLibHandle;
const
  BindLazily = 1;
begin
  Result := dlopen(PChar(Name), BindLazily);
end;

function OpenWideLibrary(const Name: UnicodeString): TLibHandle;
begin
  Result := OpenLibrary(UTF8Encode(Name));
end;

function FindSymbol(Lib: TLibHandle; const Name: AnsiString): Pointer;
begin
  Result := dlsym(Lib, PChar(Name));
end;

{ ELF does not number what a library exports. }
function FindNumberedSymbol(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
begin
  Result := nil;
end;

function CloseLibrary(Lib: TLibHandle): Boolean;
begin
  Result := (Lib <> NilHandle) and (dlclose(Lib) = 0);
end;

function LoaderError: ShortString;
begin
  Result := dlerror;
end;

var
  Libraries: TDynLibsManager = (LoadLibraryU: @OpenWideLibrary; LoadLibraryA: @OpenLibrary;
    GetProcAddress: @FindSymbol; GetProcAddressOrdinal: @FindNumberedSymbol;
    UnloadLibrary: @CloseLibrary; GetLoadErrorStr: @LoaderError);

function LoadLibrary(const Name: RawByteString): TLibHandle;
begin
  Result := Libraries.LoadLibraryA(Name);
end;

function LoadLibrary(const Name: UnicodeString): TLibHandle;
begin
  Result := Libraries.LoadLibraryU(Name);
end;

function SafeLoadLibrary(const Name: RawByteString): TLibHandle;
var
  Traps, Rounding: DWord;
begin
  Traps := KernelFloatTraps;
  Rounding := KernelRounding;
  Result := LoadLibrary(Name);
  KernelSetFloatTraps(Traps);
  KernelSetRounding(Rounding);
end;

function SafeLoadLibrary(const Name: UnicodeString): TLibHandle;
begin
  Result := SafeLoadLibrary(UTF8Encode(Name));
end;

function GetProcedureAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
begin
  Result := Libraries.GetProcAddress(Lib, ProcName);
end;

function GetProcedureAddress(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
begin
  Result := Libraries.GetProcAddressOrdinal(Lib, Ordinal);
end;

function GetProcAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
begin
  Result := GetProcedureAddress(Lib, ProcName);
end;

function UnloadLibrary(Lib: TLibHandle): Boolean;
begin
  Result := Libraries.UnloadLibrary(Lib);
end;

function FreeLibrary(Lib: TLibHandle): Boolean;
begin
  Result := UnloadLibrary(Lib);
end;

function GetLoadErrorStr: ShortString;
begin
  Result := Libraries.GetLoadErrorStr();
end;

procedure GetDynLibsManager(var Manager: TDynLibsManager);
begin
  Manager := Libraries;
end;

procedure SetDynLibsManager(const New: TDynLibsManager);
begin
  Libraries := New;
end;

procedure SetDynLibsManager(const New: TDynLibsManager; var Old: TDynLibsManager);
begin
  Old := Libraries;
  Libraries := New;
end;
