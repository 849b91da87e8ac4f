{ What the mode delphiunicode adds to System: Char is a wide character. }
unit UUChar;

interface

type
  Char = WideChar;
  PChar = PWideChar;

implementation

end.
