{ The records of the system calls. }

type
  blksize_t = cuint;
  TBlkSize = cuint;
  PBlkSize = pcuint;
  blkcnt_t = cuint;
  TBlkCnt = cuint;
  PBlkCnt = pcuint;
  blkcnt64_t = cuint64;
  kernel_off_t = clong;
  kernel_loff_t = clonglong;
  kernel_mode_t = cuint;
  kernel_uid_t = cuint;
  kernel_gid_t = cuint;

{$I layouts.inc}

  TStat = Stat;
  PStat = ^Stat;

  Dirent = packed record
    d_fileno: ino64_t;
    d_off: off_t;
    d_reclen: cushort;
    d_type: cuchar;
    d_name: array[0..4076] of Char;
  end;
  TDirent = Dirent;
  PDirent = ^Dirent;

  { The state of the reading follows it in memory. }
  Dir = record
    dd_fd: cint;
  end;
  TDir = Dir;
  PDir = ^Dir;

  UtsName = record
    Sysname, Nodename, Release, Version, Machine, Domain: array[0..UTSNAME_LENGTH - 1] of Char;
  end;
  TUtsName = UtsName;
  PUtsName = ^UtsName;

  UTimBuf = record
    actime, modtime: time_t;
  end;
  TUTimBuf = UTimBuf;
  PUTimBuf = ^UTimBuf;

  FLock = record
    l_type, l_whence: cshort;
    l_start, l_len: off_t;
    l_pid: pid_t;
  end;
  FLock64 = FLock;

  tms = record
    tms_utime, tms_stime, tms_cutime, tms_cstime: clock_t;
  end;
  TTms = tms;
  PTms = ^tms;

  timezone = record
    tz_minuteswest, tz_dsttime: cint;
  end;
  TTimeZone = timezone;
  PTimeZone = ^timezone;

  pollfd = record
    fd: cint;
    events, revents: cshort;
  end;
  TPollFd = pollfd;
  PPollFd = ^pollfd;

  iovec = record
    iov_base: Pointer;
    iov_len: size_t;
  end;
  TIoVec = iovec;
  PIoVec = ^iovec;

  rlim_t = culong;
  TRLimit = record
    rlim_cur, rlim_max: rlim_t;
  end;
  PRLimit = ^TRLimit;

  TFDSetEl = culong;
  TFDSet = array[0..WordsInFdSet - 1] of TFDSetEl;
  PFDSet = ^TFDSet;
  TFilDes = array[0..1] of cint;
  PFilDes = ^TFilDes;
  TGrpArr = array[0..0] of TGid;
  PGrpArr = ^TGrpArr;

  TSigSet = array[0..WordsInSigSet - 1] of culong;
  SigSet = TSigSet;
  sigset_t = TSigSet;
  PSigSet = ^TSigSet;
  psigset_t = PSigSet;

  TSigInfo = record
    si_signo, si_errno, si_code: cint;
    _sifields: record
      case Integer of
        0: (_pad: array[0..SI_PAD_SIZE - 1] of cint);
        1: (_kill: record _pid: pid_t; _uid: uid_t end);
        2: (_timer: record _timer1, _timer2: cuint end);
        3: (_rt: record _pid: pid_t; _uid: uid_t; _sigval: Pointer end);
        4: (_sigchld: record _pid: pid_t; _uid: uid_t; _status: cint; _utime, _stime: clock_t end);
        5: (_sigfault: record _addr: Pointer end);
        6: (_sigpoll: record _band: clong; _fd: cint end);
    end;
  end;
  PSigInfo = ^TSigInfo;
  PSigContext = ^TSigContext;

  SignalHandler = procedure(Signal: cint); cdecl;
  SigActionHandler = procedure(Signal: cint; Info: PSigInfo; Context: PSigContext); cdecl;
  SigRestorerHandler = procedure; cdecl;
  signalhandler_t = SignalHandler;
  sigactionhandler_t = SigActionHandler;
  sigrestorerhandler_t = SigRestorerHandler;
  TSigRestorerHandler = SigRestorerHandler;
  TSignalHandler = SignalHandler;
  TSigActionHandler = SigActionHandler;
  SigActionRec = record
    sa_handler: SigActionHandler;
    sa_flags: culong;
    sa_restorer: SigRestorerHandler;
    sa_mask: TSigSet;
  end;
  TSigActionRec = SigActionRec;
  PSigActionRec = ^SigActionRec;
