{ The routines on zero-terminated strings of TLetter, which PLetter points to. }

function StrLen(P: PLetter): SizeInt; overload;
function StrEnd(P: PLetter): PLetter; overload;
function StrMove(Dest, Source: PLetter; Count: SizeInt): PLetter; overload;
function StrECopy(Dest, Source: PLetter): PLetter; overload;
function StrCopy(Dest, Source: PLetter): PLetter; overload;
function StrLCopy(Dest, Source: PLetter; MaxLen: SizeInt): PLetter; overload;
function StrCat(Dest, Source: PLetter): PLetter; overload;
function StrLCat(Dest, Source: PLetter; MaxLen: SizeInt): PLetter; overload;
function StrLComp(S1, S2: PLetter; MaxLen: SizeInt): SizeInt; overload;
function StrComp(S1, S2: PLetter): SizeInt; overload;
function StrLIComp(S1, S2: PLetter; MaxLen: SizeInt): SizeInt; overload;
function StrIComp(S1, S2: PLetter): SizeInt; overload;
function StrScan(P: PLetter; C: TLetter): PLetter; overload;
function StrRScan(P: PLetter; C: TLetter): PLetter; overload;
function StrPos(S, Needle: PLetter): PLetter; overload;
function StrLower(P: PLetter): PLetter; overload;
function StrUpper(P: PLetter): PLetter; overload;
function StrNew(P: PLetter): PLetter; overload;
