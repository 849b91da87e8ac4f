{ Gives the program twelve arguments to fill in. fpc's GetOpts counts them once, as it starts. }
unit CommandLine;

interface

var
  Arguments: array[0..13] of PChar;

implementation

initialization
  argv := Arguments;
  argc := High(Arguments);
end.
