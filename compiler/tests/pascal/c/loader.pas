{ The units that lead to the C library and its loader. }
program Loader;

{$mode objfpc}{$H+}

uses
  CMem, SysUtils, DynLibs, dl, InitC;

type
  TClose = function(Handle: LongInt): LongInt; cdecl;

var
  Lib: TLibHandle;
  Block: PByte;
  Info: dl_info;
begin
  Lib := SysUtils.SafeLoadLibrary('libc.' + SharedSuffix + '.6');
  CErrno := 0;
  WriteLn(TClose(GetProcAddress(Lib, 'close'))(-1), ' ', CErrno); //~ prints: -1 9
  WriteLn(dladdr(dlsym(Lib, 'qsort'), @Info), Info.dli_sname, UnloadLibrary(Lib)); //~ prints: 1qsortTRUE
  WriteLn(LoadLibrary('libpinion-none.so') = NilHandle, Pos('pinion-none', GetLoadErrorStr) > 0); //~ prints: TRUETRUE
  Block := CAlloc(2, 8);
  Block := ReAlloc(Block, 32);
  WriteLn(Block[15]); //~ prints: 0
  Free(Block);
end.
