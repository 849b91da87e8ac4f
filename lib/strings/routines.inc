{ The interface of shared.inc. }

function StrLen(P: PChar): SizeInt; overload;
function StrEnd(P: PChar): PChar;
function StrMove(Dest, Source: PChar; Count: SizeInt): PChar; overload;
function StrECopy(Dest, Source: PChar): PChar;
function StrCopy(Dest, Source: PChar): PChar; overload;
function StrLCopy(Dest, Source: PChar; MaxLen: SizeInt): PChar; overload;
function StrCat(Dest, Source: PChar): PChar;
function StrLCat(Dest, Source: PChar; MaxLen: SizeInt): PChar;
function StrLComp(S1, S2: PChar; MaxLen: SizeInt): SizeInt;
function StrComp(S1, S2: PChar): SizeInt;
function StrLIComp(S1, S2: PChar; MaxLen: SizeInt): SizeInt;
function StrIComp(S1, S2: PChar): SizeInt;
function StrScan(P: PChar; C: Char): PChar;
function StrRScan(P: PChar; C: Char): PChar;
function StrPos(S, Needle: PChar): PChar;
function StrLower(P: PChar): PChar;
function StrUpper(P: PChar): PChar;
function StrNew(P: PChar): PChar; overload;
