{ Exceptions, and how run-time errors become them. }

constructor Exception.Create(const Msg: string);
begin
  FMessage := Msg;
end;

constructor Exception.CreateFmt(const Msg: string; const Args: array of const);
begin
  FMessage := Format(Msg, Args);
end;

constructor Exception.CreateRes(ResString: PString);
begin
  FMessage := ResString^;
end;

constructor Exception.CreateResFmt(ResString: PString; const Args: array of const);
begin
  FMessage := Format(ResString^, Args);
end;

constructor Exception.CreateHelp(const Msg: string; AHelpContext: LongInt);
begin
  FMessage := Msg;
  FHelpContext := AHelpContext;
end;

constructor Exception.CreateFmtHelp(const Msg: string; const Args: array of const;
  AHelpContext: LongInt);
begin
  CreateHelp(Format(Msg, Args), AHelpContext);
end;

constructor Exception.CreateResHelp(ResString: PString; AHelpContext: LongInt);
begin
  CreateHelp(ResString^, AHelpContext);
end;

constructor Exception.CreateResFmtHelp(ResString: PString; const Args: array of const;
  AHelpContext: LongInt);
begin
  CreateHelp(Format(ResString^, Args), AHelpContext);
end;

function Exception.ToString: string;
begin
  Result := ClassName + ': ' + FMessage;
end;

constructor EVariantError.CreateCode(Code: LongInt);
begin
  case DWord(Code) of
    $80020004: Create(SVarParamNotFound);
    $80020005: Create(SInvalidVarCast);
    $80020008: Create(SVarBadType);
    $8002000A: Create(SVarOverflow);
    $80020009: Create(SDispatchError);
    $8002000B: Create(SVarArrayBounds);
    $8002000D: Create(SVarArrayLocked);
    $8000FFFF: Create(SVarUnexpected);
    $80004001: Create(SVarNotImplemented);
    $8007000E: Create(SVarOutOfMemory);
    $80070057: Create(SVarInvalid);
  else
    CreateFmt(SUnknownErrorCode, [Code]);
  end;
  ErrCode := Code;
end;

function RunErrorClass(Code: LongInt): ExceptClass;
begin
  case Code of
    1, 203: Result := EOutOfMemory;
    200: Result := EDivByZero;
    201: Result := ERangeError;
    202: Result := EStackOverflow;
    204: Result := EInvalidPointer;
    205: Result := EOverflow;
    206: Result := EUnderflow;
    207: Result := EInvalidOp;
    208: Result := EZeroDivide;
    210: Result := EObjectCheck;
    211: Result := EAbstractError;
    212: Result := EExternalException;
    214: Result := EBusError;
    215: Result := EIntOverflow;
    216: Result := EAccessViolation;
    217: Result := EControlC;
    218: Result := EPrivilege;
    219: Result := EInvalidCast;
    220..225: Result := EVariantError;
    227: Result := EAssertionFailed;
    228: Result := EIntfCastError;
    229: Result := ESafecallException;
    231: Result := EConvertError;
    232: Result := ENoThreadSupport;
    233: Result := ESigQuit;
    234: Result := ENoWideStringSupport;
    235: Result := ENoDynLibsSupport;
    236: Result := EThreadError;
  else
    Result := EInOutError;
  end;
end;

threadvar
  { Set while an exception is built, so that a heap too full even for that ends the program. }
  BuildingException: Boolean;

procedure RaiseRunError(Code: LongInt; Address: CodePointer; Frame: Pointer);
var
  Error: Exception;
begin
  if BuildingException then
    Exit;
  BuildingException := True;
  Error := RunErrorClass(Code).Create(GetRunError(Code));
  if Error is EInOutError then
    EInOutError(Error).ErrorCode := Code;
  BuildingException := False;
  raise Error at Address;
end;

procedure RaiseAssertion(const Msg, FileName: ShortString; Line: LongInt; Address: Pointer);
var
  Reason: string;
begin
  Reason := Msg;
  if Reason = '' then
    Reason := SAssertionFailed;
  raise EAssertionFailed.Create(Reason + ' (' + FileName + ', line ' + IntToStr(Line)
    + ')') at Address;
end;

procedure ReportUnhandled(Obj: TObject; Address: CodePointer; FrameCount: LongInt;
  Frames: PCodePointer);
var
  Report: PText;
begin
  Flush(Output);
  Report := @StdOut;
  if WriteErrorsToStdErr then
    Report := @StdErr;
  WriteLn(Report^, 'An unhandled exception occurred at $', HexStr(Address), ':');
  if Obj is Exception then
    WriteLn(Report^, Obj.ClassName, ': ', Exception(Obj).Message)
  else if Obj <> nil then
    WriteLn(Report^, 'Exception object ', Obj.ClassName, ' is not of class Exception.');
  DumpExceptionBackTrace(Report^);
  WriteLn(Report^);
end;

procedure ConvertError(const Msg: string; const Args: array of const); noreturn; noinline;
begin
  raise EConvertError.CreateFmt(Msg, Args);
end;

procedure CheckNotNegative(Value: SizeInt; const Name: string);
begin
  if Value < 0 then
    raise ERangeError.CreateFmt(SParamIsNegative, [Name]);
end;

{ Count items from Index, counted from zero, must lie within Len. }
procedure CheckSpan(Index, Count, Len: SizeInt);
begin
  if (Index < 0) or (Count < 0) or (Index + Count > Len) then
    raise ERangeError.CreateFmt(SListIndexError, [Index]);
end;

function ExceptObject: TObject;
begin
  if RaiseList = nil then
    Exit(nil);
  Result := RaiseList^.FObject;
end;

function ExceptAddr: CodePointer;
begin
  if RaiseList = nil then
    Exit(nil);
  Result := RaiseList^.Addr;
end;

function ExceptFrameCount: LongInt;
begin
  if RaiseList = nil then
    Exit(0);
  Result := RaiseList^.FrameCount;
end;

function ExceptFrames: PCodePointer;
begin
  if RaiseList = nil then
    Exit(nil);
  Result := RaiseList^.Frames;
end;

function ExceptionErrorMessage(ExceptObject: TObject; ExceptAddr: Pointer; Buffer: PChar;
  Size: Integer): Integer;
var
  S: string;
begin
  S := Format(SExceptionErrorMessage, [ExceptAddr, ExceptObject.ClassName]);
  if ExceptObject is Exception then
    S := S + ':' + LineEnding + Exception(ExceptObject).Message;
  if S[Length(S)] <> '.' then
    S := S + '.';
  Result := Length(S);
  if Result > Size then
    Result := Size;
  Move(Pointer(S)^, Buffer^, Result);
end;

procedure ShowException(ExceptObject: TObject; ExceptAddr: Pointer);
var
  S: ShortString;
begin
  SetLength(S, ExceptionErrorMessage(ExceptObject, ExceptAddr, @S[1], High(S)));
  if IsConsole then
    WriteLn(S)
  else if Assigned(OnShowException) then
    OnShowException(S);
end;

procedure Abort;
begin
  raise EAbort.Create(SAbortError);
end;

procedure OutOfMemoryError;
begin
  raise EOutOfMemory.Create(SOutOfMemory);
end;

function GetLastOSError: Integer;
begin
  Result := LastError;
end;

function SysErrorMessage(ErrorCode: Integer): string;
begin
  Result := OSMessage(ErrorCode);
end;

procedure RaiseLastOSError;
begin
  RaiseLastOSError(GetLastOSError);
end;

procedure RaiseLastOSError(LastError: Integer);
var
  Error: EOSError;
begin
  if LastError = 0 then
    Error := EOSError.Create(SUnkOSError)
  else
    Error := EOSError.CreateFmt(SOSError, [LastError, SysErrorMessage(LastError)]);
  Error.ErrorCode := LastError;
  raise Error;
end;

procedure CheckOSError(LastError: Integer);
begin
  if LastError <> 0 then
    RaiseLastOSError(LastError);
end;

procedure FreeAndNil(var Obj);
var
  Old: TObject;
begin
  Old := TObject(Obj);
  TObject(Obj) := nil;
  Old.Free;
end;

procedure FreeMemAndNil(var P);
var
  Old: Pointer;
begin
  Old := Pointer(P);
  Pointer(P) := nil;
  FreeMem(Old);
end;
