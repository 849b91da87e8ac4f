{ Lists of objects, stacks, queues and hash tables. }
unit Contnrs;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}

interface

uses
  SysUtils, Types, Classes;

{$I contnrs/list_types.inc}
{$I contnrs/hash_types.inc}

implementation

uses
  RtlConsts, PinionContainers;

{$I contnrs/lists.inc}
{$I contnrs/hash_lists.inc}
{$I contnrs/hash_tables.inc}
{$I contnrs/buckets.inc}

end.
