{ A real library: handles, out parameters, a callback, and an SQL function written in Pascal. }
program Sqlite;
{$mode objfpc}{$H+}
//~ targets: x86_64

uses Math;

const
  Lib = 'sqlite3';
  Utf8 = 1;

type
  TRowHandler = function(Context: Pointer; Count: LongInt; Values, Names: PPChar): LongInt; cdecl;
  TSqlFunction = procedure(Context: Pointer; Count: LongInt; Values: PPointer); cdecl;

function sqlite3_open(Path: PChar; out Database: Pointer): LongInt; cdecl; external Lib;
function sqlite3_close(Database: Pointer): LongInt; cdecl; external Lib;
function sqlite3_errmsg(Database: Pointer): PChar; cdecl; external Lib;
function sqlite3_mprintf(Format: PChar): PChar; cdecl; varargs; external Lib;
function sqlite3_exec(Database: Pointer; Sql: PChar; Handler: TRowHandler; Context: Pointer;
  Error: PPChar): LongInt; cdecl; external Lib;
function sqlite3_create_function(Database: Pointer; Name: PChar; Count, Encoding: LongInt;
  Data: Pointer; Scalar, Step: TSqlFunction; Finish: Pointer): LongInt; cdecl; external Lib;
function sqlite3_value_double(Value: Pointer): Double; cdecl; external Lib;
procedure sqlite3_result_double(Context: Pointer; Value: Double); cdecl; external Lib;

function ShowRow(Context: Pointer; Count: LongInt; Values, Names: PPChar): LongInt; cdecl;
begin
  WriteLn(Names[0], '=', Values[0], ' ', Values[Count - 1]);
  Result := 0;
end;

procedure Halve(Context: Pointer; Count: LongInt; Values: PPointer); cdecl;
begin
  sqlite3_result_double(Context, sqlite3_value_double(Values[0]) / 2);
end;

var
  Database: Pointer;

procedure Run(Sql: PChar);
begin
  if sqlite3_exec(Database, Sql, @ShowRow, nil, nil) <> 0 then
    WriteLn(sqlite3_errmsg(Database));
end;

begin
  SetExceptionMask([Low(TFPUException)..High(TFPUException)]);
  sqlite3_open(':memory:', Database);
  sqlite3_create_function(Database, 'halve', 1, Utf8, nil, @Halve, nil, nil);
  Run('create table fruit (name, weight)');
  Run(sqlite3_mprintf('insert into fruit values (%Q, %f), (%Q, %d)', 'o''range', 4.5, 'fig', 1));
  Run('select name, halve(weight) from fruit order by name');
  //~ prints: name=fig 0.5
  //~ prints: name=o'range 2.25
  Run('select * from nuts'); //~ prints: no such table: nuts
  WriteLn(sqlite3_close(Database)); //~ prints: 0
end.
