{ libc and libm: variadic calls, callbacks, variables, threads, and who ends the process. }
program Standard;
{$mode objfpc}{$H+}

uses cthreads, SysUtils;

type
  TDivision = record
    Quotient, Remainder: Int64;
  end;
  TCompare = function(A, B: Pointer): LongInt; cdecl;
  TFormat = function(Buffer, Format: PChar): LongInt; cdecl; varargs;

function printf(Format: PChar; Arguments: array of const): LongInt; cdecl; external 'c';
function printf(Format: PChar): LongInt; cdecl; varargs; external 'c';
function sprintf(Buffer, Format: PChar): LongInt; cdecl; varargs; external 'c';
function fputs(Text: PChar; Stream: Pointer): LongInt; cdecl; external 'c';
function ldiv(A, B: Int64): TDivision; cdecl; external 'c';
function strtol(Text: PChar; Rest: PPChar; Base: LongInt): Int64; cdecl; external 'c';
function strcmp(A, B: Pointer): LongInt; cdecl; external 'c';
function getenv(Name: PChar): PChar; cdecl; external 'c';
function realpath(Path, Buffer: PChar): PChar; cdecl; external 'c';
function ErrorNumber: PLongInt; cdecl; external 'c' name '__errno_location';
procedure qsort(var Items; Count, Size: SizeUInt; Compare: TCompare); cdecl; external 'c';
function hypot(X, Y: Double): Double; cdecl; external 'm';
function frexpf(X: Single; out Exponent: LongInt): Single; cdecl; external 'libm.so';

var
  CStdOut: Pointer; external 'c' name 'stdout';

const
  ByText: TCompare = @strcmp;

threadvar
  Own: string;

function Descending(A, B: Pointer): LongInt; cdecl;
begin
  try
    Result := StrToInt(IntToStr(PLongInt(B)^ - PLongInt(A)^));
    Abort;
  except
    on EAbort do ;
  end;
end;

function Work(Parameter: Pointer): PtrInt;
var
  Buffer: array[0..31] of Char;
begin
  sprintf(Buffer, '%.1f', 0.5 + PtrUInt(Parameter));
  Own := Own + Buffer;
  strtol('99999999999999999999', nil, 10);
  Result := Length(Own) * 100 + ErrorNumber^;
  if Parameter = nil then
    EndThread(Result + 1);
end;

var
  Buffer: array[0..99] of Char;
  Numbers: array[0..4] of LongInt = (3, 9, -1, 7, 0);
  Words: array[0..2] of array[0..3] of Char = ('fig'#0, 'ash'#0, 'elm'#0);
  Format: TFormat;
  Exponent: LongInt;
  Name: string;
begin
  Name := 'text';
  sprintf(Buffer, '%s %s [%s] %c %d %lld %.2f', 'literal', PChar(Name), '', 'x', -5, Int64(1) shl 40, 2.5);
  WriteLn(Buffer); //~ prints: literal text [] x -5 1099511627776 2.50
  Format := @sprintf;
  Format(Buffer, '%g', hypot(3, 4));
  WriteLn(Buffer, ' ', frexpf(24, Exponent):0:2); //~ prints: 5 0.75
  with ldiv(-17, 5) do
    WriteLn(Exponent, ' ', Quotient, ' ', Remainder); //~ prints: 5 -3 -2
  qsort(Numbers, Length(Numbers), SizeOf(LongInt), @Descending);
  qsort(Words, Length(Words), SizeOf(Words[0]), ByText);
  WriteLn(Numbers[0], ' ', Numbers[4], ' ', PChar(Words[0])); //~ prints: 9 -1 ash
  WriteLn(getenv('PATH') = GetEnvironmentVariable('PATH')); //~ prints: TRUE
  { The oldest version of this symbol refuses nil. }
  WriteLn(realpath('/.', nil)); //~ prints: /

  Own := 'main';
  Write(WaitForThreadTerminate(BeginThread(@Work, Pointer(12)), 0), ' ');
  WriteLn(WaitForThreadTerminate(BeginThread(@Work), 0), ' ', Own); //~ prints: 434 335 main

  Flush(Output);
  printf('%s %5.1f'#10, ['flushed at exit', 1.25e1]); //~ prints: flushed at exit  12.5
  fputs('through a variable'#10, CStdOut); //~ prints: through a variable
  Halt(3); //~ exit: 3
end.
