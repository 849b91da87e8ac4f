{ fpc's way to convert strings without the C library. cwstring needs none here, so it serves. }
unit fpwidestring;

interface

uses
  cwstring;

implementation

end.
