{ fpc needs this unit for threads. They are built into System, so only the name remains. }
unit cthreads;

interface

implementation

end.
