{ The C library's heap, for those who call it. GetMem stays with pinion's own. }
unit CMem;

interface

const
  LibName = 'c';

function Malloc(Size: PtrUInt): Pointer; cdecl; external LibName name 'malloc';
function CAlloc(Size, Count: PtrUInt): Pointer; cdecl; external LibName name 'calloc';
function ReAlloc(P: Pointer; Size: PtrUInt): Pointer; cdecl; external LibName name 'realloc';
procedure Free(P: Pointer); cdecl; external LibName name 'free';

implementation

end.
