{ A library that is loaded at run time. }
program Loaded;
{$mode objfpc}{$H+}
{$ifndef PINION}uses DynLibs;{$endif}

type
  THypot = function(X, Y: Double): Double; cdecl;

var
  Lib: TLibHandle;
begin
  WriteLn(LoadLibrary('libabsent.' + SharedSuffix) = NilHandle); //~ prints: TRUE
  WriteLn(Pos('libabsent.so', GetLoadErrorStr) > 0); //~ prints: TRUE
  Lib := SafeLoadLibrary('libm.so.6');
  WriteLn(THypot(GetProcedureAddress(Lib, 'hypot'))(3, 4):0:1); //~ prints: 5.0
  WriteLn(GetProcAddress(Lib, 'absent') = nil, ' ', UnloadLibrary(Lib)); //~ prints: TRUE TRUE
end.
