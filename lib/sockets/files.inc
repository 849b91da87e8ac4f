{ Sockets as Pascal's files. }

procedure TransferText(var F: TextRec);
const
  Failures: array[Boolean] of Word = (101, 100);
var
  Count: ssize_t;
  Done: SizeInt = 0;
begin
  repeat
    if F.Mode = fmInput then
      Count := FpRead(F.Handle, F.BufPtr^, F.BufSize)
    else
      Count := FpWrite(F.Handle, F.BufPtr^[Done], F.BufPos - Done);
    if Count > 0 then
      Inc(Done, Count)
    else if (Count < 0) and (FpGetErrno <> ESysEINTR) then
    begin
      InOutRes := Failures[F.Mode = fmInput];
      Break;
    end;
  until (Count >= 0) and ((F.Mode = fmInput) or (Done = F.BufPos));
  F.BufPos := 0;
  F.BufEnd := Done * Ord(F.Mode = fmInput);
end;

{ Opening and closing leave the socket alone, since two files share it. }
procedure LeaveSocket(var F: TextRec);
begin
end;

procedure OpenText(var F: TextRec);
begin
  F.Handle := pcint(@F.UserData)^;
  F.InOutFunc := @TransferText;
  F.CloseFunc := @LeaveSocket;
  F.FlushFunc := nil;
  if F.Mode <> fmInput then
    F.FlushFunc := @TransferText;
end;

procedure AttachText(var F: Text; Socket: cint; Mode: LongInt);
begin
  Assign(F, '.');
  pcint(@TextRec(F).UserData)^ := Socket;
  TextRec(F).Mode := Mode;
  TextRec(F).OpenFunc := @OpenText;
  OpenText(TextRec(F));
end;

procedure AttachFile(var F: file; Socket: cint; Mode: LongInt);
begin
  Assign(F, '.');
  FileRec(F).Handle := Socket;
  FileRec(F).Mode := Mode;
  FileRec(F).RecSize := 1;
end;

function ConnectTo(Socket: cint; const Name: ShortString): Boolean;
var
  Address: TUnixSockAddr;
  Size: LongInt;
begin
  Str2UnixSockAddr(Name, Address, Size);
  Result := FpConnect(Socket, @Address, Size) = 0;
end;

function AcceptInto(Socket: cint; var Address; Size: TSockLen): cint;
begin
  repeat
    Result := FpAccept(Socket, @Address, @Size);
  until (Result >= 0) or (SocketError <> EsockEINTR);
end;

function AcceptNamed(Socket: cint; var Name: ShortString): cint;
var
  Address: TUnixSockAddr;
begin
  Address := Default(TUnixSockAddr);
  Result := AcceptInto(Socket, Address, SizeOf(Address));
  Name := Address.path;
end;

procedure Str2UnixSockAddr(const Name: ShortString; var Address: TUnixSockAddr; var Size: LongInt);
begin
  Address := Default(TUnixSockAddr);
  Address.family := AF_UNIX;
  Size := Length(Copy(Name, 1, High(Address.path)));
  Move(Name[1], Address.path, Size);
  Inc(Size, SizeOf(Address.family) + 1);
end;

function Bind(Socket: cint; const Name: ShortString): Boolean;
var
  Address: TUnixSockAddr;
  Size: LongInt;
begin
  Str2UnixSockAddr(Name, Address, Size);
  Result := FpBind(Socket, @Address, Size) = 0;
end;

procedure Sock2Text(Socket: cint; var Reading, Writing: Text);
begin
  AttachText(Reading, Socket, fmInput);
  AttachText(Writing, Socket, fmOutput);
end;

procedure Sock2File(Socket: cint; var Reading, Writing: file);
begin
  AttachFile(Reading, Socket, fmInput);
  AttachFile(Writing, Socket, fmOutput);
end;

function Connect(Socket: cint; const Address: TInetSockAddr; var Reading, Writing: Text): Boolean;
begin
  Result := FpConnect(Socket, @Address, SizeOf(Address)) = 0;
  if Result then
    Sock2Text(Socket, Reading, Writing);
end;

function Accept(Socket: cint; var Address: TInetSockAddr; var Reading, Writing: Text): Boolean;
begin
  Socket := AcceptInto(Socket, Address, SizeOf(Address));
  Result := Socket >= 0;
  if Result then
    Sock2Text(Socket, Reading, Writing);
end;

function Connect(Socket: cint; const Address: TInetSockAddr; var Reading, Writing: file): Boolean;
begin
  Result := FpConnect(Socket, @Address, SizeOf(Address)) = 0;
  if Result then
    Sock2File(Socket, Reading, Writing);
end;

function Accept(Socket: cint; var Address: TInetSockAddr; var Reading, Writing: file): Boolean;
begin
  Socket := AcceptInto(Socket, Address, SizeOf(Address));
  Result := Socket >= 0;
  if Result then
    Sock2File(Socket, Reading, Writing);
end;

function Connect(Socket: cint; const Name: ShortString; var Reading, Writing: Text): Boolean;
begin
  Result := ConnectTo(Socket, Name);
  if Result then
    Sock2Text(Socket, Reading, Writing);
end;

function Accept(Socket: cint; var Name: ShortString; var Reading, Writing: Text): Boolean;
begin
  Socket := AcceptNamed(Socket, Name);
  Result := Socket >= 0;
  if Result then
    Sock2Text(Socket, Reading, Writing);
end;

function Connect(Socket: cint; const Name: ShortString; var Reading, Writing: file): Boolean;
begin
  Result := ConnectTo(Socket, Name);
  if Result then
    Sock2File(Socket, Reading, Writing);
end;

function Accept(Socket: cint; var Name: ShortString; var Reading, Writing: file): Boolean;
begin
  Socket := AcceptNamed(Socket, Name);
  Result := Socket >= 0;
  if Result then
    Sock2File(Socket, Reading, Writing);
end;
