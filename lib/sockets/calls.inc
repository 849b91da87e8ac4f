{ The system calls. }

threadvar
  LastSocketError: cint;

function SocketError: cint;
begin
  Result := LastSocketError;
end;

function Call(Number, A: PtrInt; B: PtrInt = 0; C: PtrInt = 0; D: PtrInt = 0; E: PtrInt = 0;
  F: PtrInt = 0): PtrInt;
begin
  Result := Do_SysCall(Number, A, B, C, D, E, F);
  LastSocketError := FpGetErrno;
end;

function FpSocket(Domain, Kind, Protocol: cint): cint;
begin
  Result := Call(syscall_nr_socket, Domain, Kind, Protocol);
end;

function FpSocketPair(Domain, Kind, Protocol: cint; Pair: pcint): cint;
begin
  Result := Call(syscall_nr_socketpair, Domain, Kind, Protocol, PtrInt(Pair));
end;

function FpBind(Socket: cint; Address: PSockAddr; Size: TSockLen): cint;
begin
  Result := Call(syscall_nr_bind, Socket, PtrInt(Address), Size);
end;

function FpListen(Socket: cint; Backlog: cint): cint;
begin
  Result := Call(syscall_nr_listen, Socket, Backlog);
end;

function FpAccept(Socket: cint; Address: PSockAddr; Size: PSockLen): cint;
begin
  Result := Call(syscall_nr_accept4, Socket, PtrInt(Address), PtrInt(Size));
end;

function FpConnect(Socket: cint; Address: PSockAddr; Size: TSockLen): cint;
begin
  Result := Call(syscall_nr_connect, Socket, PtrInt(Address), Size);
end;

function FpShutdown(Socket: cint; How: cint): cint;
begin
  Result := Call(syscall_nr_shutdown, Socket, How);
end;

function FpRecv(Socket: cint; Buffer: Pointer; Count: size_t; Flags: cint): ssize_t;
begin
  Result := Call(syscall_nr_recvfrom, Socket, PtrInt(Buffer), Count, Flags);
end;

function FpRecvFrom(Socket: cint; Buffer: Pointer; Count: size_t; Flags: cint; Address: PSockAddr;
  Size: PSockLen): ssize_t;
begin
  Result := Call(syscall_nr_recvfrom, Socket, PtrInt(Buffer), Count, Flags, PtrInt(Address),
    PtrInt(Size));
end;

function FpSend(Socket: cint; Buffer: Pointer; Count: size_t; Flags: cint): ssize_t;
begin
  Result := Call(syscall_nr_sendto, Socket, PtrInt(Buffer), Count, Flags);
end;

function FpSendTo(Socket: cint; Buffer: Pointer; Count: size_t; Flags: cint; Address: PSockAddr;
  Size: TSockLen): ssize_t;
begin
  Result := Call(syscall_nr_sendto, Socket, PtrInt(Buffer), Count, Flags, PtrInt(Address), Size);
end;

function FpGetSockName(Socket: cint; Address: PSockAddr; Size: PSockLen): cint;
begin
  Result := Call(syscall_nr_getsockname, Socket, PtrInt(Address), PtrInt(Size));
end;

function FpGetPeerName(Socket: cint; Address: PSockAddr; Size: PSockLen): cint;
begin
  Result := Call(syscall_nr_getpeername, Socket, PtrInt(Address), PtrInt(Size));
end;

function FpGetSockOpt(Socket: cint; Level, Option: cint; Value: Pointer; Size: PSockLen): cint;
begin
  Result := Call(syscall_nr_getsockopt, Socket, Level, Option, PtrInt(Value), PtrInt(Size));
end;

function FpSetSockOpt(Socket: cint; Level, Option: cint; Value: Pointer; Size: TSockLen): cint;
begin
  Result := Call(syscall_nr_setsockopt, Socket, Level, Option, PtrInt(Value), Size);
end;

function CloseSocket(Socket: cint): cint;
begin
  Result := Call(syscall_nr_close, Socket);
end;
