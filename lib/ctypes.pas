{ C's types. }
unit ctypes;

interface

{$I ctypes/names.inc}

type
  u_long = culong;
  u_short = cushort;

implementation

end.
