{ Types that several units share: dynamic arrays, points and rectangles, and COM's streams. }
unit Types;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}{$macro on}{$modeswitch advancedrecords}

interface

const
  RT_RCDATA = PChar(10);
  GUID_NULL: TGuid = '{00000000-0000-0000-0000-000000000000}';
  LessThanValue = -1;
  EqualsValue = 0;
  GreaterThanValue = 1;

type
  DWORD = LongWord;
  PDWord = System.PDWord;
  PLongint = System.PLongInt;
  PSmallInt = System.PSmallInt;
  PDouble = System.PDouble;
  PByte = System.PByte;
  LargeInt = Int64;
  LARGE_INT = LargeInt;
  PLargeInt = ^LargeInt;
  LargeUInt = QWord;
  LARGE_UINT = LargeUInt;
  PLargeUInt = ^LargeUInt;
  TValueRelationship = -1..1;
  TEndian = ObjPas.TEndian;
  TArray4IntegerType = array[0..3] of Integer;
  TDirection = (FromBeginning, FromEnd);
  TDuplicates = (dupIgnore, dupAccept, dupError);
  TListCallback = procedure(Data, Argument: Pointer) of object;
  TListStaticCallback = procedure(Data, Argument: Pointer);

  TBooleanDynArray = array of Boolean;
  TByteDynArray = array of Byte;
  TCardinalDynArray = array of Cardinal;
  TCompDynArray = array of Comp;
  TCurrencyDynArray = array of Currency;
  TCurrencyArray = TCurrencyDynArray;
  TDoubleDynArray = array of Double;
  TExtendedDynArray = array of Extended;
  TInt64DynArray = array of Int64;
  TIntegerDynArray = array of Integer;
  TLongWordDynArray = array of LongWord;
  TPointerDynArray = array of Pointer;
  TQWordDynArray = array of QWord;
  TShortIntDynArray = array of ShortInt;
  TSingleDynArray = array of Single;
  TSmallIntDynArray = array of SmallInt;
  TWordDynArray = array of Word;
  TWideStringDynArray = array of WideString;
  TUnicodeStringDynArray = array of UnicodeString;
  TStringDynArray = array of AnsiString;
  TObjectDynArray = array of TObject;

  { Kylix's names for the X toolkit's handles. }
  PDisplay = Pointer;
  PEvent = Pointer;
  Widget = Pointer;
  WidgetClass = Pointer;
  ArgList = Pointer;
  Region = Pointer;
  TXrmOptionDescRec = record end;
  XrmOptionDescRec = TXrmOptionDescRec;
  PXrmOptionDescRec = ^TXrmOptionDescRec;

  TBitConverter = class
    generic class procedure UnsafeFrom<T>(const Value: T; var Bytes: array of Byte;
      Offset: Integer = 0); static;
    generic class procedure From<T>(const Value: T; var Bytes: array of Byte; Offset: Integer = 0);
      static;
    generic class function UnsafeInTo<T>(const Bytes: array of Byte; Offset: Integer = 0): T;
      static;
    generic class function InTo<T>(const Bytes: array of Byte; Offset: Integer = 0): T; static;
  end;

{$I types/storage.inc}
{$I types/geometry_types.inc}

implementation

generic class procedure TBitConverter.UnsafeFrom<T>(const Value: T; var Bytes: array of Byte;
  Offset: Integer);
begin
  Move(Value, Bytes[Offset], SizeOf(T));
end;

generic class procedure TBitConverter.From<T>(const Value: T; var Bytes: array of Byte;
  Offset: Integer);
begin
  if (Offset < 0) or (Offset + SizeOf(T) > Length(Bytes)) then
    System.Error(reRangeError);
  if IsManagedType(T) then
    System.Error(reInvalidCast);
  Move(Value, Bytes[Offset], SizeOf(T));
end;

generic class function TBitConverter.UnsafeInTo<T>(const Bytes: array of Byte; Offset: Integer): T;
begin
  Move(Bytes[Offset], Result, SizeOf(T));
end;

generic class function TBitConverter.InTo<T>(const Bytes: array of Byte; Offset: Integer): T;
begin
  if (Offset < 0) or (Offset + SizeOf(T) > Length(Bytes)) then
    System.Error(reRangeError);
  if IsManagedType(T) then
    System.Error(reInvalidCast);
  Move(Bytes[Offset], Result, SizeOf(T));
end;

{$I types/geometry.inc}
{$I types/real_geometry.inc}

end.
