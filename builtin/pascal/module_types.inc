{ The interface to shared libraries that are loaded at run time, and to linked resources. }

type
  TOrdinalEntry = SizeUInt;
  TLoadLibraryUHandler = function(const Name: UnicodeString): TLibHandle;
  TLoadLibraryAHandler = function(const Name: RawByteString): TLibHandle;
  TGetProcAddressHandler = function(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
  TGetProcAddressOrdinalHandler = function(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
  TUnloadLibraryHandler = function(Lib: TLibHandle): Boolean;
  TGetLoadErrorStrHandler = function: ShortString;
  TDynLibsManager = record
    LoadLibraryU: TLoadLibraryUHandler;
    LoadLibraryA: TLoadLibraryAHandler;
    GetProcAddress: TGetProcAddressHandler;
    GetProcAddressOrdinal: TGetProcAddressOrdinalHandler;
    UnloadLibrary: TUnloadLibraryHandler;
    GetLoadErrorStr: TGetLoadErrorStrHandler;
  end;

function LoadLibrary(const Name: RawByteString): TLibHandle;
function LoadLibrary(const Name: UnicodeString): TLibHandle;
{ Also keeps the floating-point modes from the library's initialization. }
function SafeLoadLibrary(const Name: RawByteString): TLibHandle;
function SafeLoadLibrary(const Name: UnicodeString): TLibHandle;
function GetProcedureAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
function GetProcedureAddress(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
function GetProcAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
function UnloadLibrary(Lib: TLibHandle): Boolean;
function FreeLibrary(Lib: TLibHandle): Boolean;
function GetLoadErrorStr: ShortString;
procedure GetDynLibsManager(var Manager: TDynLibsManager);
procedure SetDynLibsManager(const New: TDynLibsManager);
procedure SetDynLibsManager(const New: TDynLibsManager; var Old: TDynLibsManager);

type
  TResourceHandle = PtrUInt;
  TFPResourceHandle = PtrUInt;
  TFPResourceHMODULE = PtrUInt;
  TFPResourceHGLOBAL = PtrUInt;
  MAKEINTRESOURCE = PChar;
  EnumResTypeProc = function(Module: HMODULE; Kind: PChar; Extra: PtrInt): LongBool; stdcall;
  EnumResNameProc = function(Module: HMODULE; Kind, Name: PChar; Extra: PtrInt): LongBool; stdcall;
  EnumResLangProc = function(Module: HMODULE; Kind, Name: PChar; Language: Word;
    Extra: PtrInt): LongBool; stdcall;
  TResourceManager = record
    HINSTANCEFunc: function: HMODULE;
    EnumResourceTypesFunc: function(Module: HMODULE; Visit: EnumResTypeProc; Extra: PtrInt): LongBool;
    EnumResourceNamesFunc: function(Module: HMODULE; Kind: PChar; Visit: EnumResNameProc;
      Extra: PtrInt): LongBool;
    EnumResourceLanguagesFunc: function(Module: HMODULE; Kind, Name: PChar; Visit: EnumResLangProc;
      Extra: PtrInt): LongBool;
    FindResourceFunc: function(Module: HMODULE; Name, Kind: PChar): TResourceHandle;
    FindResourceExFunc: function(Module: HMODULE; Kind, Name: PChar; Language: Word): TResourceHandle;
    LoadResourceFunc: function(Module: HMODULE; Resource: TResourceHandle): HGLOBAL;
    SizeofResourceFunc: function(Module: HMODULE; Resource: TResourceHandle): LongWord;
    LockResourceFunc: function(Data: HGLOBAL): Pointer;
    UnlockResourceFunc, FreeResourceFunc: function(Data: HGLOBAL): LongBool;
  end;

const
  RT_CURSOR = PChar(1);
  RT_BITMAP = PChar(2);
  RT_ICON = PChar(3);
  RT_MENU = PChar(4);
  RT_DIALOG = PChar(5);
  RT_STRING = PChar(6);
  RT_FONTDIR = PChar(7);
  RT_FONT = PChar(8);
  RT_ACCELERATOR = PChar(9);
  RT_RCDATA = PChar(10);
  RT_MESSAGETABLE = PChar(11);
  RT_GROUP_CURSOR = PChar(12);
  RT_GROUP_ICON = PChar(14);
  RT_VERSION = PChar(16);
  RT_ANICURSOR = PChar(21);
  RT_ANIICON = PChar(22);
  RT_HTML = PChar(23);
  RT_MANIFEST = PChar(24);

function Is_IntResource(Name: PChar): Boolean;
function MakeLangID(Primary, Sub: Word): Word;
function HINSTANCE: HMODULE;
function EnumResourceTypes(Module: HMODULE; Visit: EnumResTypeProc; Extra: PtrInt): LongBool;
function EnumResourceNames(Module: HMODULE; Kind: PChar; Visit: EnumResNameProc; Extra: PtrInt): LongBool;
function EnumResourceLanguages(Module: HMODULE; Kind, Name: PChar; Visit: EnumResLangProc;
  Extra: PtrInt): LongBool;
function FindResource(Module: HMODULE; Name, Kind: PChar): TResourceHandle;
function FindResource(Module: HMODULE; const Name, Kind: AnsiString): TResourceHandle;
function FindResource(Module: HMODULE; const Name: AnsiString; Kind: PChar): TResourceHandle;
function FindResource(Module: HMODULE; Name: PChar; const Kind: AnsiString): TResourceHandle;
function FindResourceEx(Module: HMODULE; Kind, Name: PChar; Language: Word): TResourceHandle;
function FindResourceEx(Module: HMODULE; const Kind, Name: AnsiString; Language: Word): TResourceHandle;
function FindResourceEx(Module: HMODULE; Kind: PChar; const Name: AnsiString; Language: Word): TResourceHandle;
function FindResourceEx(Module: HMODULE; const Kind: AnsiString; Name: PChar; Language: Word): TResourceHandle;
function LoadResource(Module: HMODULE; Resource: TResourceHandle): HGLOBAL;
function SizeofResource(Module: HMODULE; Resource: TResourceHandle): LongWord;
function LockResource(Data: HGLOBAL): Pointer;
function UnlockResource(Data: HGLOBAL): LongBool;
function FreeResource(Data: HGLOBAL): LongBool;
procedure GetResourceManager(var Manager: TResourceManager);
procedure SetResourceManager(const New: TResourceManager);
