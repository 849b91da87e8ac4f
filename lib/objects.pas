{ Turbo Vision's foundation: objects, streams that store them, collections and resources. }
unit Objects;

{$mode fpc}{$R-}{$Q-}{$modeswitch result}{$modeswitch out}

interface

const
  stOk = 0;
  stError = -1;
  stInitError = -2;
  stReadError = -3;
  stWriteError = -4;
  stGetError = -5;
  stPutError = -6;
  stSeekError = -7;
  stOpenError = -8;
  stCreate = $3C00;
  stOpenRead = $3D00;
  stOpenWrite = $3D01;
  stOpen = $3D02;
  coIndexError = -1;
  coOverflow = -2;

  vmtHeaderSize = 8;
  MaxBytes = 1 shl 24;
  MaxWords = MaxBytes div SizeOf(Word);
  MaxPtrs = MaxBytes div SizeOf(Pointer);
  MaxCollectionSize = MaxPtrs;
  MaxTPCompatibleCollectionSize = 16380;
  MaxReadBytes = High(LongInt);

{$I objects/types.inc}

const
  InvalidHandle: THandle = -1;
  { A procedure(var S: TStream) that hears of each stream's errors. }
  StreamError: CodePointer = nil;
  { Whether new streams store counts and type numbers in 16 bits. }
  DefaultTPCompatible: Boolean = False;

  RCollection: TStreamRec = (ObjType: 50; VmtLink: TypeOf(TCollection);
    Load: @TCollection.Load; Store: @TCollection.Store; Next: nil);
  RStringCollection: TStreamRec = (ObjType: 51; VmtLink: TypeOf(TStringCollection);
    Load: @TStringCollection.Load; Store: @TStringCollection.Store; Next: nil);
  RStrCollection: TStreamRec = (ObjType: 69; VmtLink: TypeOf(TStrCollection);
    Load: @TStrCollection.Load; Store: @TStrCollection.Store; Next: nil);
  RStringList: TStreamRec = (ObjType: 52; VmtLink: TypeOf(TStringList);
    Load: @TStringList.Load; Store: nil; Next: nil);
  RStrListMaker: TStreamRec = (ObjType: 52; VmtLink: TypeOf(TStrListMaker);
    Load: nil; Store: @TStrListMaker.Store; Next: nil);

{ With a VMT, these prepare the object, and allocate it too if Obj is nil. Nil if it fails. }
function CallVoidConstructor(Ctor: CodePointer; Obj, VMT: Pointer): Pointer;
function CallPointerConstructor(Ctor: CodePointer; Obj, VMT, Argument: Pointer): Pointer;
function CallVoidMethod(Method: CodePointer; Obj: Pointer): Pointer;
function CallPointerMethod(Method: CodePointer; Obj, Argument: Pointer): Pointer;
{ These call a nested routine through its address. }
function CallVoidLocal(Func: CodePointer; Frame: Pointer): Pointer;
function CallPointerLocal(Func: CodePointer; Frame, Argument: Pointer): Pointer;
function CallVoidMethodLocal(Func: CodePointer; Frame, Obj: Pointer): Pointer;
function CallPointerMethodLocal(Func: CodePointer; Frame, Obj, Argument: Pointer): Pointer;
{ Nil for an empty string. }
function NewStr(const S: string): PString;
procedure DisposeStr(P: PString);
procedure SetStr(var P: PString; const S: string);
procedure Abstract;
procedure RegisterObjects;
procedure RegisterType(var S: TStreamRec);
function LongMul(X, Y: Integer): LongInt;
function LongDiv(X: LongInt; Y: Integer): Integer;

implementation

uses
  PinionKernel;

{$I objects/basics.inc}
{$I objects/streams.inc}
{$I objects/collections.inc}
{$I objects/resources.inc}

end.
