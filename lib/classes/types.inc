{ Constants, small types and exceptions. }

const
  MaxListSize = MaxInt div 16;
  scShift = $2000;
  scCtrl = $4000;
  scAlt = $8000;
  scNone = 0;
  dupIgnore = Types.dupIgnore;
  dupAccept = Types.dupAccept;
  dupError = Types.dupError;
  SGUIDObserved = '{663C603C-3F3C-4CC5-823C-AC8079F979E5}';
  SGUIDObserver = '{BC7376EA-199C-4C2A-8684-F4805F0691CA}';

type
  HRSRC = PtrUInt;
  HMODULE = PtrUInt;
  THandle = System.THandle;
  TPoint = Types.TPoint;
  TSmallPoint = Types.TSmallPoint;
  TRect = Types.TRect;
  TDuplicates = Types.TDuplicates;

  TAlignment = (taLeftJustify, taRightJustify, taCenter);
  TLeftRight = taLeftJustify..taRightJustify;
  TVerticalAlignment = (taAlignTop, taAlignBottom, taVerticalCenter);
  TTopBottom = taAlignTop..taAlignBottom;
  TBiDiMode = (bdLeftToRight, bdRightToLeft, bdRightToLeftNoAlign, bdRightToLeftReadingOnly);
  TShiftStateEnum = (ssShift, ssAlt, ssCtrl, ssLeft, ssRight, ssMiddle, ssDouble, ssMeta, ssSuper,
    ssHyper, ssAltGr, ssCaps, ssNum, ssScroll, ssTriple, ssQuad, ssExtra1, ssExtra2);
  TShiftState = set of TShiftStateEnum;
  THelpContext = -MaxLongInt..MaxLongInt;
  THelpType = (htKeyword, htContext);
  TShortCut = Low(Word)..High(Word);

  TNotifyEvent = procedure(Sender: TObject) of object;
  THelpEvent = function(Command: Word; Data: LongInt; var CallHelp: Boolean): Boolean of object;
  TGetStrProc = procedure(const S: string) of object;

  TExceptionClass = class of Exception;
  EStreamError = class(Exception);
  EFCreateError = class(EStreamError);
  EFOpenError = class(EStreamError);
  EFilerError = class(EStreamError);
  EReadError = class(EFilerError);
  EWriteError = class(EFilerError);
  EClassNotFound = class(EFilerError);
  EMethodNotFound = class(EFilerError);
  EInvalidImage = class(EFilerError);
  EResNotFound = class(Exception);
  EListError = class(Exception);
  EBitsError = class(Exception);
  EStringListError = class(Exception);
  EComponentError = class(Exception);
  EParserError = class(Exception);
  EOutOfResources = class(EOutOfMemory);
  EInvalidOperation = class(Exception);
  EObserver = class(Exception);

  TFPObservedOperation = (ooChange, ooFree, ooAddItem, ooDeleteItem, ooCustom);

{$interfaces corba}
  IFPObserved = interface
    [SGUIDObserved]
    procedure FPOAttachObserver(AObserver: TObject);
    procedure FPODetachObserver(AObserver: TObject);
    procedure FPONotifyObservers(ASender: TObject; AOperation: TFPObservedOperation; Data: Pointer);
  end;

  IFPObserver = interface
    [SGUIDObserver]
    procedure FPOObservedChanged(ASender: TObject; Operation: TFPObservedOperation; Data: Pointer);
  end;
{$interfaces com}

  TStream = class;
  TComponent = class;
  TFiler = class;
  TReader = class;
  TWriter = class;
  TBasicAction = class;
