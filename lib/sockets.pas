{ Berkeley sockets. A failure returns -1, and leaves its number in SocketError. }
unit Sockets;

{$mode objfpc}{$H+}{$R-}{$Q-}{$I-}{$packrecords c}

interface

uses
  BaseUnix;

{$I sockets/constants.inc}

type
  TSocket = cint;
  TSockLen = BaseUnix.TSockLen;
  sa_family_t = cushort;
  TSockPairArray = array[0..1] of cint;
  TSockArray = array[1..2] of cint;

  pin_addr = ^in_addr;
  in_addr = packed record
    case Boolean of
      False: (s_addr: cuint32);
      True: (s_bytes: array[1..4] of Byte);
  end;
  TIn_Addr = in_addr;
  TInAddr = in_addr;
  PInAddr = pin_addr;

  pin6_addr = ^in6_addr;
  in6_addr = packed record
    case Byte of
      0: (u6_addr8: array[0..15] of Byte);
      1: (u6_addr16: array[0..7] of Word);
      2: (u6_addr32: array[0..3] of Cardinal);
      3: (s6_addr8: array[0..15] of ShortInt);
      4: (s6_addr: array[0..15] of ShortInt);
      5: (s6_addr16: array[0..7] of SmallInt);
      6: (s6_addr32: array[0..3] of LongInt);
  end;
  TIn6_Addr = in6_addr;
  TIn6Addr = in6_addr;
  PIn6Addr = pin6_addr;

  PSockAddr = ^sockaddr;
  sockaddr = packed record
    case Boolean of
      False: (sa_family: sa_family_t; sa_data: array[0..13] of Byte);
      True: (sin_family: sa_family_t; sin_port: cushort; sin_addr: in_addr;
        sin_zero: array[0..7] of Byte);
  end;
  TSockAddr = sockaddr;

  psockaddr_in = ^sockaddr_in;
  sockaddr_in = packed record
    sin_family: sa_family_t;
    sin_port: cushort;
    sin_addr: in_addr;
    xpad: array[0..7] of Char;
  end;
  TInetSockAddr = sockaddr_in;
  PInetSockAddr = psockaddr_in;

  psockaddr_in6 = ^sockaddr_in6;
  sockaddr_in6 = packed record
    sin6_family: sa_family_t;
    sin6_port: cushort;
    sin6_flowinfo: cuint32;
    sin6_addr: in6_addr;
    sin6_scope_id: cuint32;
  end;
  TSockAddr6 = sockaddr_in6;
  PSockAddr6 = psockaddr_in6;
  TInetSockAddr6 = sockaddr_in6;
  PInetSockAddr6 = psockaddr_in6;

  psockaddr_un = ^sockaddr_un;
  sockaddr_un = packed record
    sun_family: sa_family_t;
    sun_path: array[0..107] of Char;
  end;
  TUnixSockAddr = packed record
    family: sa_family_t;
    path: array[0..107] of Char;
  end;

  PLinger = ^linger;
  linger = record
    l_onoff, l_linger: cint;
  end;
  TLinger = linger;

  pucred = ^ucred;
  ucred = record
    pid, uid, gid: cuint32;
  end;

const
  NoAddress: in_addr = (s_addr: 0);
  NoNet: in_addr = (s_addr: 0);
  NoAddress6: in6_addr = (u6_addr32: (0, 0, 0, 0));
  NoNet6: in6_addr = (u6_addr32: (0, 0, 0, 0));

function SocketError: cint;
function FpSocket(Domain, Kind, Protocol: cint): cint;
function FpSocketPair(Domain, Kind, Protocol: cint; Pair: pcint): cint;
function FpBind(Socket: cint; Address: PSockAddr; Size: TSockLen): cint;
function FpListen(Socket: cint; Backlog: cint): cint;
function FpAccept(Socket: cint; Address: PSockAddr; Size: PSockLen): cint;
function FpConnect(Socket: cint; Address: PSockAddr; Size: TSockLen): cint;
function FpShutdown(Socket: cint; How: cint): cint;
function FpRecv(Socket: cint; Buffer: Pointer; Count: size_t; Flags: cint): ssize_t;
function FpRecvFrom(Socket: cint; Buffer: Pointer; Count: size_t; Flags: cint; Address: PSockAddr;
  Size: PSockLen): ssize_t;
function FpSend(Socket: cint; Buffer: Pointer; Count: size_t; Flags: cint): ssize_t;
function FpSendTo(Socket: cint; Buffer: Pointer; Count: size_t; Flags: cint; Address: PSockAddr;
  Size: TSockLen): ssize_t;
function FpGetSockName(Socket: cint; Address: PSockAddr; Size: PSockLen): cint;
function FpGetPeerName(Socket: cint; Address: PSockAddr; Size: PSockLen): cint;
function FpGetSockOpt(Socket: cint; Level, Option: cint; Value: Pointer; Size: PSockLen): cint;
function FpSetSockOpt(Socket: cint; Level, Option: cint; Value: Pointer; Size: TSockLen): cint;
function CloseSocket(Socket: cint): cint;

procedure Str2UnixSockAddr(const Name: ShortString; var Address: TUnixSockAddr; var Size: LongInt);
function Bind(Socket: cint; const Name: ShortString): Boolean;
procedure Sock2Text(Socket: cint; var Reading, Writing: Text);
procedure Sock2File(Socket: cint; var Reading, Writing: file);
function Connect(Socket: cint; const Address: TInetSockAddr; var Reading, Writing: Text): Boolean;
function Accept(Socket: cint; var Address: TInetSockAddr; var Reading, Writing: Text): Boolean;
function Connect(Socket: cint; const Address: TInetSockAddr; var Reading, Writing: file): Boolean;
function Accept(Socket: cint; var Address: TInetSockAddr; var Reading, Writing: file): Boolean;
function Connect(Socket: cint; const Name: ShortString; var Reading, Writing: Text): Boolean;
function Accept(Socket: cint; var Name: ShortString; var Reading, Writing: Text): Boolean;
function Connect(Socket: cint; const Name: ShortString; var Reading, Writing: file): Boolean;
function Accept(Socket: cint; var Name: ShortString; var Reading, Writing: file): Boolean;

function htonl(Host: Cardinal): Cardinal;
function NToHl(Net: Cardinal): Cardinal;
function htons(Host: Word): Word;
function NToHs(Net: Word): Word;
function ShortHostToNet(Host: Word): Word;
function ShortNetToHost(Net: Word): Word;
function HostToNet(Host: LongInt): LongInt;
function NetToHost(Net: LongInt): LongInt;
function HostToNet(Host: in_addr): in_addr;
function NetToHost(Net: in_addr): in_addr;
function NetAddrToStr(Address: in_addr): AnsiString;
function HostAddrToStr(Address: in_addr): AnsiString;
function TryStrToHostAddr(Written: AnsiString; out Address: in_addr): Boolean;
function StrToHostAddr(Written: AnsiString): in_addr;
function StrToNetAddr(Written: AnsiString): in_addr;
function HostAddrToStr6(Address: in6_addr): AnsiString;
function NetAddrToStr6(Address: in6_addr): AnsiString;
function TryStrToHostAddr6(Written: AnsiString; out Address: in6_addr): Boolean;
function StrToHostAddr6(Written: AnsiString): in6_addr;
function StrToNetAddr6(Written: AnsiString): in6_addr;

implementation

uses
  Syscall;

{$I sockets/calls.inc}
{$I sockets/files.inc}
{$I sockets/addresses.inc}

end.
