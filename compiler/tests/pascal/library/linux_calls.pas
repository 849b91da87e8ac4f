{ Sockets, between the two ends that this program opens itself; and the units Linux and Syscall. }
program LinuxCalls;

{$mode objfpc}{$H+}

uses
  SysUtils, BaseUnix, Sockets, Linux, Syscall;

procedure Addresses;
var
  Text: string;
  Four: in_addr;
  Six: in6_addr;
begin
  for Text in TStringArray.Create('1.2.3.254', '1.2.3', '1.2.3.256', '01.2.3.4', '1.2.3.4.5', '1..3.4', '$1.2.3.4', '') do
    Write(TryStrToHostAddr(Text, Four), StrToHostAddr(Text).s_addr, ' ', NetAddrToStr(StrToNetAddr(Text)), ' ');
  WriteLn(HostAddrToStr(NetToHost(StrToNetAddr('1.2.3.4'))), NToHs(htons(258)), BEtoN(htonl(258)), BEtoN(HostToNet(LongInt(7))));
  for Text in TStringArray.Create('::', '::1', 'fe80::', '1:0:0:2:0:0:0:a', '1:0:3:4:5:6:7:8', '0:0:1:0:0:2:3:4', '::ffff:1.2.3.4',
    '1:2:3:4:5:6:7::', '1::2::3', '1:2', '12345::', ':1::', '1:2:3:4:5:6:7:8:9', 'g::') do
    Write(TryStrToHostAddr6(Text, Six), ' ', HostAddrToStr6(StrToHostAddr6(Text)), ' ');
  WriteLn(NetAddrToStr6(StrToNetAddr6('102::3')), StrToNetAddr6('102::3').u6_addr8[0]);
end;

procedure Loopback;
var
  Server, Client, Value: cint;
  Address, Peer: TInetSockAddr;
  Size: TSockLen = SizeOf(Address);
  ClientIn, ClientOut, ServerIn, ServerOut: Text;
  Line: string;
begin
  Server := FpSocket(AF_INET, SOCK_STREAM, 0);
  Client := FpSocket(AF_INET, SOCK_STREAM, 0);
  Address := Default(TInetSockAddr);
  Address.sin_family := AF_INET;
  Address.sin_addr := StrToNetAddr('127.0.0.1');
  Write(FpBind(Server, @Address, Size), FpListen(Server, 1), FpGetSockName(Server, @Address, @Size));
  Write(Connect(Client, Address, ClientIn, ClientOut), Accept(Server, Peer, ServerIn, ServerOut));
  Reset(ServerIn); Rewrite(ClientOut);
  WriteLn(ClientOut, 'a line'); Flush(ClientOut); ReadLn(ServerIn, Line);
  Write(Line, NetAddrToStr(Peer.sin_addr), FpGetPeerName(Client, @Peer, @Size), Peer.sin_port = Address.sin_port);
  Value := 1; Size := SizeOf(Value);
  Write(FpSetSockOpt(Client, IPPROTO_TCP, TCP_NODELAY, @Value, Size), FpGetSockOpt(Client, SOL_SOCKET, SO_TYPE, @Value, @Size), Value);
  Close(ClientOut);
  WriteLn(FpShutdown(Client, SHUT_WR), Eof(ServerIn), CloseSocket(Client), CloseSocket(Server), FpListen(Server, 1), SocketError);
end;

procedure Local(const Name: ShortString);
var
  Server, Client: cint;
  ClientIn, ClientOut, ServerIn, ServerOut: file;
  Peer: ShortString = '';
  Buffer: array[0..1] of Char = 'hi';
begin
  Server := FpSocket(AF_UNIX, SOCK_STREAM, 0);
  Client := FpSocket(AF_UNIX, SOCK_STREAM, 0);
  Write(Bind(Server, Name), FpListen(Server, 1), Connect(Client, Name, ClientIn, ClientOut), Accept(Server, Peer, ServerIn, ServerOut));
  BlockWrite(ServerOut, Buffer, 2); Buffer := '..'; BlockRead(ClientIn, Buffer, 2);
  WriteLn(Buffer, DeleteFile(Name));
end;

procedure Events;
var
  Pair: TSockPairArray;
  Watcher, Word: cint;
  Event: TEPoll_Event;
  Buffer: array[0..2] of Char;
  Time: TTimeSpec;
  Info: TSysInfo;
begin
  Write(FpSocketPair(AF_UNIX, SOCK_DGRAM, 0, @Pair[0]));
  Watcher := epoll_create(1);
  Event.Events := EPOLLIN; Event.Data.u64 := $123456789;
  Write(epoll_ctl(Watcher, EPOLL_CTL_ADD, Pair[0], @Event), epoll_wait(Watcher, @Event, 1, 0));
  Event.Data.u64 := 0;
  Write(FpSend(Pair[1], PChar('abc'), 3, 0), epoll_wait(Watcher, @Event, 1, -1), Event.Data.u64, ' ');
  WriteLn(FpRecv(Pair[0], @Buffer, 3, 0), Buffer, FpRecv(Pair[0], @Buffer, 3, MSG_DONTWAIT), SocketError = EsockEWOULDBLOCK);
  Word := 1;
  Write(futex(Word, FUTEX_WAIT, 2, nil), errno, futex(pcint(@Word), FUTEX_WAKE, 1, nil), futex_op(FUTEX_OP_ADD, 1, FUTEX_OP_CMP_GT, 2));
  Write(clock_gettime(CLOCK_REALTIME, @Time), Abs(Time.tv_sec - FpTime) < 5, clock_getres(CLOCK_MONOTONIC, @Time), Time.tv_sec);
  sched_yield;
  WriteLn(Sysinfo(@Info), Info.totalram > Info.freeram, Do_SysCall(syscall_nr_getpid) = FpGetpid, Do_SysCall(syscall_nr_close, -1), errno);
end;

procedure Notices(const Name: string);
var
  Watcher, Watch: cint;
  Notice: inotify_event;
  Handle: THandle;
  Raw, Translated: Stat;
  Header: user_cap_header = (version: LINUX_CAPABILITY_VERSION; pid: 0);
  Rights: user_cap_data;
begin
  Handle := FileCreate(Name); FpWrite(Handle, 'abc', 3); FpFStat(Handle, Translated); Raw := Default(Stat);
  Write(Do_SysCall(syscall_nr_fstat, Handle, PtrInt(@Raw)),
    (Raw.st_mode = Translated.st_mode) and (Raw.st_blksize = Translated.st_blksize) and (Raw.st_ctime = Translated.st_ctime), Raw.st_size);
  WriteLn(fdatasync(Handle), sync_file_range(Handle, 0, 0, SYNC_FILE_RANGE_WRITE), capget(@Header, @Rights), setreuid(High(TUid), High(TUid)));
  FileClose(Handle);
  Watcher := inotify_init1(IN_NONBLOCK);
  Watch := inotify_add_watch(Watcher, PChar(Name), IN_ATTRIB);
  FpChmod(Name, &600);
  WriteLn(FpRead(Watcher, Notice, SizeOf(Notice)), Notice.mask, inotify_rm_watch(Watcher, Watch), DeleteFile(Name));
end;

begin
  Addresses;
  Loopback;
  Local(GetTempFileName('', 'pinion' + IntToStr(FpGetpid)));
  Events;
  Notices(GetTempFileName('', 'pinion' + IntToStr(FpGetpid)));
end.
