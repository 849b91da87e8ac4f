{ Shared libraries loaded at run time. System does the work; this unit is its older name. }
unit DynLibs;

{$mode objfpc}

interface

const
  NilHandle = System.NilHandle;
  SharedSuffix = System.SharedSuffix;

type
  TLibHandle = System.TLibHandle;
  HModule = TLibHandle;

function LoadLibrary(const Name: RawByteString): TLibHandle;
function LoadLibrary(const Name: UnicodeString): TLibHandle;
function SafeLoadLibrary(const Name: RawByteString): TLibHandle;
function SafeLoadLibrary(const Name: UnicodeString): TLibHandle;
function GetProcedureAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
function GetProcedureAddress(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
function GetProcAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
function UnloadLibrary(Lib: TLibHandle): Boolean;
function FreeLibrary(Lib: TLibHandle): Boolean;
function GetLoadErrorStr: ShortString;

implementation

function LoadLibrary(const Name: RawByteString): TLibHandle;
begin
  Result := System.LoadLibrary(Name);
end;

function LoadLibrary(const Name: UnicodeString): TLibHandle;
begin
  Result := System.LoadLibrary(Name);
end;

function SafeLoadLibrary(const Name: RawByteString): TLibHandle;
begin
  Result := System.SafeLoadLibrary(Name);
end;

function SafeLoadLibrary(const Name: UnicodeString): TLibHandle;
begin
  Result := System.SafeLoadLibrary(Name);
end;

function GetProcedureAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
begin
  Result := System.GetProcedureAddress(Lib, ProcName);
end;

function GetProcedureAddress(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
begin
  Result := System.GetProcedureAddress(Lib, Ordinal);
end;

function GetProcAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
begin
  Result := System.GetProcAddress(Lib, ProcName);
end;

function UnloadLibrary(Lib: TLibHandle): Boolean;
begin
  Result := System.UnloadLibrary(Lib);
end;

function FreeLibrary(Lib: TLibHandle): Boolean;
begin
  Result := System.FreeLibrary(Lib);
end;

function GetLoadErrorStr: ShortString;
begin
  Result := System.GetLoadErrorStr;
end;

end.
