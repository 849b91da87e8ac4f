{ A symbol may come from a library that the named one needs. }
program NeededLibrary;
//~ no-oracle: ld looks there only where a linker script says so, as that of ncurses does

function strlen(Text: PChar): SizeUInt; cdecl; external 'm';

begin
  WriteLn(strlen('four')); //~ prints: 4
end.
