{ The C library's records. Only their sizes matter, and those are glibc's for each target. }

const
  _PTHREAD_MUTEX_TIMED_NP = 0; _PTHREAD_MUTEX_RECURSIVE_NP = 1; _PTHREAD_MUTEX_ERRORCHECK_NP = 2;
  _PTHREAD_MUTEX_ADAPTIVE_NP = 3; _PTHREAD_MUTEX_FAST_NP = 3; _PTHREAD_MUTEX_NORMAL = 0;
  _PTHREAD_MUTEX_RECURSIVE = 1; _PTHREAD_MUTEX_ERRORCHECK = 2; _PTHREAD_MUTEX_DEFAULT = 0;
  PThreadRWLockSize = 56;

type
  mbstate_value_t = record
    case Byte of
      0: (__wch: wint_t);
      1: (__wchb: array[0..3] of Char);
  end;
  mbstate_t = record
    __count: cint;
    __value: mbstate_value_t;
  end;
  pmbstate_t = ^mbstate_t;

  sched_param = record
    __sched_priority: cint;
  end;

  pthread_attr_t = record
    __detachstate, __schedpolicy: cint;
    __schedparam: sched_param;
    __inheritsched, __scope: cint;
    __guardsize: size_t;
    __stackaddr_set: cint;
    __stackaddr: Pointer;
    __stacksize: size_t;
    {$ifdef CPUAARCH64}__spare: clong;{$endif}
  end;

  _pthread_fastlock = record
    __status: clong;
    __spinlock: cint;
  end;

  pthread_mutex_t = record
    __m_reserved, __m_count: cint;
    __m_owner: Pointer;
    __m_kind: cint;
    __m_lock: record
      __status: clong;
      __spinlock: cint;
    end;
    {$ifdef CPUAARCH64}__spare: clong;{$endif}
  end;

  pthread_mutexattr_t = record
    __mutexkind: cint;
    {$ifdef CPUAARCH64}__spare: cint;{$endif}
  end;

  pthread_cond_t = record
    __c_lock: _pthread_fastlock;
    __c_waiting: Pointer;
    __padding: array[0..15] of Byte;
    __align: clonglong;
  end;

  pthread_condattr_t = record
    __dummy: cint;
    {$ifdef CPUAARCH64}__spare: cint;{$endif}
  end;

  pthread_rwlock_t = record
    case Boolean of
      False: (_data: array[0..PThreadRWLockSize - 1] of Char);
      True: (align: clong);
  end;

  pthread_rwlockattr_t = record
    __lockkind, __pshared: cint;
  end;

  sem_t = record
    __sem_lock: _pthread_fastlock;
    __sem_value: cint;
    __sem_waiting: Pointer;
  end;
