{ Types that a debugger has to be told about with some care, and a call that comes through C. }
program Shapes;
{$mode objfpc}{$H+}

uses SysUtils;

type
  TFlags = bitpacked record
    Level: 0..7;
    IsOn: Boolean;
  end;
  TRow = record
    Cells: array of Word;
  end;

procedure qsort(var Items; Count, Size: SizeUInt; Compare: Pointer); cdecl; external 'c';

function Compare(Left, Right: PLongInt): LongInt; cdecl;
begin
  Result := Left^ - Right^;
end;

var
  Flags: TFlags = (Level: 5; IsOn: True);
  Letters: set of Char = ['a'..'f', 'z'];
  Rows: array of TRow;
  Numbers: array[0..1] of LongInt = (2, 1);
begin
  SetLength(Rows, 2);
  Rows[1].Cells := [7, Flags.Level, Ord('z' in Letters)];
  qsort(Numbers, 2, SizeOf(LongInt), @Compare);
  try
    StrToInt('x');
  except
    on Failure: EConvertError do
      DumpExceptionBackTrace(Output);
  end;
end.
//~ targets: x86_64
