{ Opening and closing text files, and the driver for those that are real files.

  While such a file is open, a large buffer stands in for the one in its record. }

const
  LargeBufferSize = 64 * 1024;

type
  TTextDriver = procedure(var T: TextRec);

procedure ClearText(out T: TextRec);
begin
  FillChar(T, PByte(@T.Buffer) - PByte(@T), 0);
  T.Handle := UnusedHandle;
  T.Mode := fmClosed;
  T.BufSize := SizeOf(T.Buffer);
  T.BufPtr := @T.Buffer;
  T.CodePage := CP_ACP;
  case DefaultTextLineBreakStyle of
    tlbsLF: T.LineEnd := #10;
    tlbsCRLF: T.LineEnd := #13#10;
    tlbsCR: T.LineEnd := #13;
  end;
end;

procedure FillFromFile(var T: TextRec);
begin
  T.BufPos := 0;
  T.BufEnd := KernelRead(T.Handle, T.BufPtr, T.BufSize);
  if not Succeeded(T.BufEnd) then
    T.BufEnd := 0;
end;

procedure FlushToFile(var T: TextRec);
begin
  if (WriteAll(T.Handle, PByte(T.BufPtr), T.BufPos) < T.BufPos) and (InOutRes = 0) then
    InOutRes := errDiskWrite;
  T.BufPos := 0;
end;

procedure CloseFileText(var T: TextRec);
begin
  CloseHandle(T.Handle);
  T.Handle := UnusedHandle;
end;

function IsTerminal(Handle: THandle): Boolean;
const
  GetTerminalAttributes = $5401;
var
  Attributes: array[0..63] of Byte;
begin
  Result := KernelControlDevice(Handle, GetTerminalAttributes, @Attributes) = 0;
end;

procedure UseHandle(var T: TextRec; Handle: THandle; Mode: LongInt);
begin
  T.Handle := Handle;
  T.Mode := Mode;
  T.CloseFunc := @CloseFileText;
  T.FlushFunc := nil;
  T.InOutFunc := @FillFromFile;
  if Mode = fmInput then
    Exit;
  T.InOutFunc := @FlushToFile;
  if (Handle = StdErrorHandle) or IsTerminal(Handle) then
    T.FlushFunc := @FlushToFile;
end;

procedure OpenFileText(var T: TextRec);
var
  Flags, Mode: LongInt;
begin
  Mode := fmOutput;
  case T.Mode of
    fmOutput: Flags := OpenWriteOnly or OpenCreate or OpenTruncate;
    fmAppend: Flags := OpenWriteOnly or OpenAppend;
  else
    Flags := OpenReadOnly;
    Mode := fmInput;
  end;
  if OpenNamed(T.Name, Flags, T.Handle) then
    UseHandle(T, T.Handle, Mode);
end;

procedure UseLargeBuffer(var T: TextRec);
begin
  if (T.BufPtr <> @T.Buffer) or (T.BufSize <> SizeOf(T.Buffer)) or (T.Handle <= StdErrorHandle)
    or (T.OpenFunc <> CodePointer(@OpenFileText)) then
    Exit;
  T._private := SizeInt(KernelAllocate(LargeBufferSize));
  if T._private <> 0 then
  begin
    T.BufPtr := Pointer(T._private);
    T.BufSize := LargeBufferSize;
  end;
end;

procedure FlushIfWriting(var T: TextRec);
begin
  if (T.Mode = fmOutput) and (T.BufPos > 0) then
    TTextDriver(T.InOutFunc)(T);
end;

procedure Assign(out F: Text; const Name: RawByteString);
begin
  if @F = @Output then
    FlushIfWriting(TextRec(F));
  ClearText(TextRec(F));
  TextRec(F).OpenFunc := @OpenFileText;
  StoreName(TextRec(F).Name, Name);
end;

procedure Assign(out F: Text; const Name: UnicodeString);
begin
  Assign(F, ToSingleByteFileSystemEncodedFileName(Name));
end;

procedure Close(var F: Text);
begin
  with TextRec(F) do
  begin
    if InOutRes <> 0 then
      Exit;
    if (Mode < fmInput) or (Mode > fmAppend) then
    begin
      InOutRes := errNotOpen;
      Exit;
    end;
    if Mode = fmOutput then
      TTextDriver(InOutFunc)(TextRec(F));
    TTextDriver(CloseFunc)(TextRec(F));
    Mode := fmClosed;
    BufPos := 0;
    BufEnd := 0;
    if (_private <> 0) and (Pointer(BufPtr) = Pointer(_private)) then
    begin
      BufPtr := @Buffer;
      BufSize := SizeOf(Buffer);
    end;
    if _private <> 0 then
      KernelFree(Pointer(_private));
    _private := 0;
  end;
end;

procedure OpenText(var F: Text; NewMode: LongInt);
begin
  with TextRec(F) do
  begin
    if (Mode >= fmInput) and (Mode <= fmInOut) then
      Close(F);
    if not IsClosed(Mode) then
      Exit;
    Mode := NewMode;
    BufPos := 0;
    BufEnd := 0;
    CodePage := RealCodePage(CodePage);
    TTextDriver(OpenFunc)(TextRec(F));
    if InOutRes <> 0 then
      Mode := fmClosed
    else
      UseLargeBuffer(TextRec(F));
  end;
end;

procedure Reset(var F: Text);
begin
  OpenText(F, fmInput);
end;

procedure Rewrite(var F: Text);
begin
  OpenText(F, fmOutput);
end;

procedure Append(var F: Text);
begin
  OpenText(F, fmAppend);
end;

function CanWrite(const T: TextRec): Boolean; inline; forward;

procedure Flush(var F: Text);
begin
  if CanWrite(TextRec(F)) then
    TTextDriver(TextRec(F).InOutFunc)(TextRec(F));
end;

procedure Erase(var F: Text);
begin
  EraseNamed(TextRec(F).Mode, TextRec(F).Name);
end;

procedure Rename(var F: Text; const NewName: RawByteString);
begin
  RenameNamed(TextRec(F).Mode, TextRec(F).Name, NewName);
end;

procedure Rename(var F: Text; const NewName: UnicodeString);
begin
  Rename(F, ToSingleByteFileSystemEncodedFileName(NewName));
end;

procedure SetTextBuf(var F: Text; var Buf; Size: SizeInt);
begin
  FlushIfWriting(TextRec(F));
  TextRec(F).BufPtr := @Buf;
  TextRec(F).BufSize := Size;
  TextRec(F).BufPos := 0;
  TextRec(F).BufEnd := 0;
end;

procedure SetTextLineEnding(var F: Text; const Ending: ShortString);
begin
  TextRec(F).LineEnd := Ending;
end;

function GetTextCodePage(var F: Text): TSystemCodePage;
begin
  Result := TextRec(F).CodePage;
end;

procedure SetTextCodePage(var F: Text; CodePage: TSystemCodePage);
begin
  TextRec(F).CodePage := CodePage;
end;

procedure OpenStandard(var F: Text; Handle: THandle; Mode: LongInt); noinline;
begin
  ClearText(TextRec(F));
  TextRec(F).OpenFunc := @OpenFileText;
  UseHandle(TextRec(F), Handle, Mode);
end;

procedure SysInitStdIO;
begin
  OpenStandard(Input, StdInputHandle, fmInput);
  OpenStandard(Output, StdOutputHandle, fmOutput);
  OpenStandard(StdOut, StdOutputHandle, fmOutput);
  OpenStandard(ErrOutput, StdErrorHandle, fmOutput);
  OpenStandard(StdErr, StdErrorHandle, fmOutput);
end;

procedure SysFlushStdIO;
begin
  FlushIfWriting(TextRec(Output));
  FlushIfWriting(TextRec(ErrOutput));
  FlushIfWriting(TextRec(StdOut));
  FlushIfWriting(TextRec(StdErr));
end;

procedure Assign(out F: Text; Name: PChar);
begin
  Assign(F, RawByteString(Name));
end;

procedure Rename(var F: Text; NewName: PChar);
begin
  Rename(F, RawByteString(NewName));
end;
