{ Generic lists, queues, stacks, dictionaries, trees and sets. }
unit Generics.Collections;

{$mode delphi}{$H+}{$R-}{$Q-}{$inline on}{$pointermath on}

interface

uses
  RtlConsts, SysUtils, Classes, Generics.Defaults, PinionContainers;

{$I collections/list_types.inc}
{$I collections/map_types.inc}

implementation

{$I collections/arrays.inc}
{$I collections/lists.inc}
{$I collections/dictionaries.inc}
{$I collections/trees.inc}
{$I collections/sets.inc}

end.
