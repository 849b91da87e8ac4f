{ The records that Linux lays out differently on each target. TSigContext is what a signal's
  handler is given: the interrupted registers, after the head of a ucontext_t. }

{$if defined(CPUX86_64)}
  Stat = record
    st_dev, st_ino, st_nlink: culong;
    st_mode, st_uid, st_gid, __pad1: cuint;
    st_rdev: culong;
    st_size, st_blksize, st_blocks: clong;
    st_atime, st_atime_nsec, st_mtime, st_mtime_nsec, st_ctime, st_ctime_nsec: culong;
    __unused2: array[0..2] of culong;
  end;

  PFPState = ^TFPState;
  TFPState = record
    cwd, swd, twd, fop: Word;
    rip, rdp: QWord;
    mxcsr, mxcsr_mask: DWord;
    st_space: array[0..31] of DWord;
    xmm_space: array[0..63] of DWord;
    reserved2: array[0..23] of DWord;
  end;

  TSigContext = record
    __pad00: array[0..4] of culong;
    r8, r9, r10, r11, r12, r13, r14, r15, rdi, rsi, rbp, rbx, rdx, rax, rcx, rsp, rip: culong;
    eflags: culong;
    cs, gs, fs, __pad0: Word;
    err, trapno, oldmask, cr2: culong;
    fpstate: PFPState;
    reserved1: array[0..7] of culong;
  end;
{$elseif defined(CPUAARCH64)}
  Stat = record
    st_dev, st_ino: culong;
    st_mode, st_nlink, st_uid, st_gid: cuint;
    st_rdev, __pad1: culong;
    st_size: clong;
    st_blksize, __pad2: cint;
    st_blocks: clong;
    st_atime, st_atime_nsec, st_mtime, st_mtime_nsec, st_ctime, st_ctime_nsec: culong;
    __unused2: culong;
  end;

  TSigContext = record
    __pad00: array[0..21] of culong;
    fault_address: culong;
    regs: array[0..30] of culong;
    sp, pc, pstate: culong;
  end;
{$else}
  Stat = record
    st_dev, st_ino, st_nlink: culong;
    st_mode, st_uid, st_gid, __pad1: cuint;
    st_rdev: culong;
    st_size: clong;
    st_atime, st_atime_nsec, st_mtime, st_mtime_nsec, st_ctime, st_ctime_nsec: culong;
    st_blksize, st_blocks: clong;
    __unused2: array[0..2] of culong;
  end;

  TSigContext = record
    __pad00: array[0..4] of culong;
    psw_mask, psw_addr: culong;
    gprs: array[0..15] of culong;
    acrs: array[0..15] of cuint;
    fpc, __pad0: cuint;
    fprs: array[0..15] of Double;
  end;
{$endif}
