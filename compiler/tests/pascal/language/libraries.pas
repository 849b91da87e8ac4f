{ What published packages rely on. }
{$mode delphi}
type
  TColours = set of (Red, Green);
  PCell = ^TCell;
  TCell = record A, B: Int64; end;
  TRaw = class
    function QueryInterface(constref IID: TGuid; out Obj): HResult; cdecl; virtual; abstract;
    function _AddRef: LongInt; cdecl; virtual; abstract;
    function _Release: LongInt; cdecl; virtual; abstract;
  end;
  { The overrides inherit their calling convention. }
  TUncounted = class(TRaw, IUnknown)
    function QueryInterface(constref IID: TGuid; out Obj): HResult; override;
    function _AddRef: LongInt; override;
    function _Release: LongInt; override;
  end;
  TCursor<T> = class end;
  TBase<T> = class type PT = ^T; public function Cursor: TCursor<PT>; virtual; abstract; end;
  THeir<T> = class(TBase<T>) type PT = ^T; public function Cursor: TCursor<PT>; override; end;
  TGetter = function: Integer;

function TUncounted.QueryInterface(constref IID: TGuid; out Obj): HResult; begin Result := -1; end;
function TUncounted._AddRef: LongInt; begin Result := 7; end;
function TUncounted._Release: LongInt; begin Result := 7; end;
function THeir<T>.Cursor: TCursor<PT>; begin Result := nil; end;
function Four: Integer; begin Result := 4; end;
procedure CallFirst(const Getters: array of TGetter); begin Write(Getters[0](), ' '); end;
procedure ShowFirst(const Items: array of const); begin Write(Items[0].VInteger, ' '); end;

var Raw: TUncounted; Unknown: IUnknown; Heir: THeir<Byte>; Colour: Red..Green;
begin
  Raw := TUncounted.Create; Unknown := Raw; Heir := THeir<Byte>.Create;
  CallFirst([Four, nil]); ShowFirst([Green]);
  for Colour in TColours do Write(Ord(Colour));
  WriteLn(' ', Unknown._AddRef, ' ', SizeOf(PCell^), ' ', Heir.Cursor = nil); //~ prints: 4 1 01 7 16 TRUE
  Unknown := nil; Raw.Free; Heir.Free;
end.
