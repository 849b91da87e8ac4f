{ Generic lists, queues, stacks, dictionaries, trees and sets. }
unit Generics.Collections;

{$mode delphi}{$H+}{$R-}{$Q-}{$inline on}{$pointermath on}
{ An item may be a routine, which naming must not call. }
{$modeswitch classicprocvars-}

interface

uses
  RtlConsts, SysUtils, Classes, Generics.Defaults, Generics.MemoryExpanders, Generics.Strings,
  PinionContainers;

{$I collections/list_types.inc}
{$I collections/map_types.inc}
{$I collections/map_kinds.inc}
{$I collections/tree_types.inc}
{$I collections/set_types.inc}

var
  EmptyRecord: TEmptyRecord;

{ Whether AItem comes after ABottom and no later than ATop, on a circle. }
function InCircularRange(ABottom, AItem, ATop: SizeInt): Boolean;

implementation

{$I collections/arrays.inc}
{$I collections/lists.inc}
{$I collections/queues.inc}
{$I collections/maps.inc}
{$I collections/dictionaries.inc}
{$I collections/trees.inc}
{$I collections/tree_checks.inc}
{$I collections/indexed_trees.inc}
{$I collections/sets.inc}

end.
