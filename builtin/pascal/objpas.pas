{ What the modes objfpc and delphi add to System. }
unit ObjPas;

{$mode objfpc}{$H+}{$I-}

interface

const
  MaxInt = MaxLongInt;

type
  Integer = LongInt;
  PInteger = ^Integer;
  PString = PAnsiString;
  PResStringRec = ^AnsiString;
  TResStringRec = AnsiString;
  IntegerArray = array[0..$EFFFFFF] of Integer;
  TIntegerArray = IntegerArray;
  PIntegerArray = ^IntegerArray;
  PointerArray = System.PointerArray;
  TPointerArray = PointerArray;
  PPointerArray = System.PPointerArray;
  TResourceIterator = function(Name, Value: AnsiString; Hash: LongInt; Arg: Pointer): AnsiString;
  FixedInt = Int32;
  FixedUInt = UInt32;
{$scopedenums on}
  TEndian = (Little, Big);
{$scopedenums off}

  generic IEnumerator<T> = interface
    function GetCurrent: T;
    function MoveNext: Boolean;
    procedure Reset;
    property Current: T read GetCurrent;
  end;

  generic IEnumerable<T> = interface
    function GetEnumerator: specialize IEnumerator<T>;
  end;

var
  ExceptionClass: TClass;

procedure AssignFile(out F: file; const Name: RawByteString);
procedure AssignFile(out F: file; const Name: UnicodeString);
procedure AssignFile(out F: Text; const Name: RawByteString);
procedure AssignFile(out F: Text; const Name: UnicodeString);
procedure AssignFile(out F: file; Name: PChar);
procedure AssignFile(out F: Text; Name: PChar);
procedure AssignFile(out F: Text; const Name: RawByteString; CodePage: TSystemCodePage);
procedure AssignFile(out F: Text; const Name: UnicodeString; CodePage: TSystemCodePage);
procedure CloseFile(var F: file); iocheck;
procedure CloseFile(var F: Text); iocheck;
function ParamStr(Index: LongInt): AnsiString; external name 'pascal_argument';
function LoadResString(P: PResStringRec): AnsiString;
{ The ELF hash of S, which is how translations name resource strings. }
function Hash(const S: AnsiString): LongWord;
{ Offers each resource string to Translate, which returns '' to leave it as it is. }
procedure SetResourceStrings(Translate: TResourceIterator; Arg: Pointer);
procedure SetUnitResourceStrings(const UnitName: ShortString; Translate: TResourceIterator;
  Arg: Pointer);
procedure ResetResourceTables;
procedure FinalizeResourceTables;

implementation

procedure AssignFile(out F: file; Name: PChar);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: Text; Name: PChar);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: Text; const Name: RawByteString; CodePage: TSystemCodePage);
begin
  Assign(F, Name);
  SetTextCodePage(F, CodePage);
end;

procedure AssignFile(out F: Text; const Name: UnicodeString; CodePage: TSystemCodePage);
begin
  Assign(F, Name);
  SetTextCodePage(F, CodePage);
end;

procedure AssignFile(out F: file; const Name: RawByteString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: file; const Name: UnicodeString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: Text; const Name: RawByteString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: Text; const Name: UnicodeString);
begin
  Assign(F, Name);
end;

procedure CloseFile(var F: file);
begin
  Close(F);
end;

procedure CloseFile(var F: Text);
begin
  Close(F);
end;

function LoadResString(P: PResStringRec): AnsiString;
begin
  Result := P^;
end;

function Hash(const S: AnsiString): LongWord;
var
  C: Char;
  Top: LongWord;
begin
  Result := 0;
  for C in S do
  begin
    Result := LongWord(Result shl 4 + Ord(C));
    Top := Result and $F0000000;
    Result := Result xor Top shr 24 xor Top;
  end;
  if Result = 0 then
    Result := High(LongWord);
end;

procedure SetUnitResourceStrings(const UnitName: ShortString; Translate: TResourceIterator;
  Arg: Pointer);
var
  Entry: PResourceStringEntry;
  Translated: AnsiString;
begin
  Entry := ResourceStringTable;
  while Entry^.Current <> nil do
  begin
    if (UnitName = '') or (ShortCompareText(UnitName, Entry^.UnitName^) = 0) then
    begin
      if Entry^.Name <> nil then
        Translated := Translate(LowerCase(Entry^.UnitName^ + '.' + Entry^.Name^), Entry^.Original,
          LongInt(Hash(Entry^.Original)), Arg);
      if Translated <> '' then
        Entry^.Current^ := Translated;
    end;
    Inc(Entry);
  end;
end;

procedure SetResourceStrings(Translate: TResourceIterator; Arg: Pointer);
begin
  SetUnitResourceStrings('', Translate, Arg);
end;

procedure SetAllResourceStrings(Restore: Boolean);
var
  Entry: PResourceStringEntry;
begin
  Entry := ResourceStringTable;
  while Entry^.Current <> nil do
  begin
    Entry^.Current^ := '';
    if Restore then
      Entry^.Current^ := Entry^.Original;
    Inc(Entry);
  end;
end;

procedure ResetResourceTables;
begin
  SetAllResourceStrings(True);
end;

procedure FinalizeResourceTables;
begin
  SetAllResourceStrings(False);
end;

end.
