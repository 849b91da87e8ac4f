{ The types of Unix. }
unit UnixType;

{$mode objfpc}{$packrecords c}

interface

{$I ctypes/names.inc}
{$I unixtype/names.inc}

type
  timeval = record
    tv_sec: time_t;
    tv_usec: clong;
  end;
  TTimeVal = timeval;
  PTimeVal = ^timeval;

  timespec = record
    tv_sec: time_t;
    tv_nsec: clong;
  end;
  TTimeSpec = timespec;
  PTimeSpec = ^timespec;

  TStatFS = record
    fstype, bsize: {$ifdef CPUS390X}cuint{$else}clong{$endif};
    blocks, bfree, bavail, files, ffree: culong;
    fsid: array[0..1] of cint;
    namelen, frsize, flags: {$ifdef CPUS390X}cuint{$else}clong{$endif};
    spare: array[0..3] of clong;
  end;
  PStatFS = ^TStatFS;

  kDev_t = cushort;
  TkDev = kDev_t;
  PkDev = ^kDev_t;

{$I unixtype/c_library.inc}

implementation

end.
