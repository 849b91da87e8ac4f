{ The interfaces through which generic containers order and hash their items. }
unit Generics.Defaults;

{$mode delphi}{$H+}{$R-}{$Q-}{$inline on}{$pointermath on}{$macro on}
{ An item may be a routine, which naming must not call. }
{$modeswitch classicprocvars-}

interface

uses
  SysUtils, TypInfo, PinionContainers;

{$I comparers/factory_types.inc}
{$I comparers/types.inc}

function BinaryCompare(const ALeft, ARight: Pointer; ASize: PtrUInt): Integer;
function BobJenkinsHash(const AData; ALength, AInitData: Integer): Integer;
{ A comparer's interface for a type that is known only at run time. It lasts to the program's end. }
function _LookupVtableInfo(AGInterface: TDefaultGenericInterface; ATypeInfo: PTypeInfo;
  ASize: SizeInt): Pointer;
function _LookupVtableInfoEx(AGInterface: TDefaultGenericInterface; ATypeInfo: PTypeInfo;
  ASize: SizeInt; AFactory: THashFactoryClass): Pointer;

implementation

uses
  Generics.Hashes, Generics.Strings;

{$I comparers/defaults.inc}
{$I comparers/delegates.inc}
{$I comparers/factories.inc}
{$I comparers/lookup.inc}
{$I comparers/strings.inc}

{$define Judge := TCompare}{$define Test := Compare}{$define Verdict := System.Int32}
{$I comparers/by_name.inc}
{$define Judge := TEquals}{$define Test := Same}{$define Verdict := Boolean}
{$I comparers/by_name.inc}

class function TEquals.&Class(constref ALeft, ARight: TObject): Boolean;
begin
  Result := TDefaults<TObject>.Same(ALeft, ARight);
end;

initialization
finalization
  if Assigned(ReleaseComparers) then
    ReleaseComparers();
end.
