{ The names of UnixType, for the units that offer them again. }

{$I ../ctypes/names.inc}
{$I names.inc}

type
  timeval = UnixType.timeval;
  TTimeVal = UnixType.TTimeVal;
  PTimeVal = UnixType.PTimeVal;
  timespec = UnixType.timespec;
  TTimeSpec = UnixType.TTimeSpec;
  PTimeSpec = UnixType.PTimeSpec;
  TStatFS = UnixType.TStatFS;
  PStatFS = UnixType.PStatFS;
  pthread_mutex_t = UnixType.pthread_mutex_t;
  pthread_cond_t = UnixType.pthread_cond_t;
