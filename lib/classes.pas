{ Lists, strings, streams, threads, and components with the means to store them. }
unit Classes;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}{$modeswitch advancedrecords}

interface

uses
  SysUtils, Types, TypInfo, RtlConsts;

{$I classes/types.inc}
{$I classes/list_types.inc}
{$I classes/stream_types.inc}
{$I classes/persistent_types.inc}
{$I classes/string_types.inc}
{$I classes/thread_types.inc}
{$I classes/component_types.inc}
{$I classes/filer_types.inc}
{$I classes/routines.inc}

implementation

uses
  SysConst, PinionKernel, PinionContainers;

{$I classes/utilities.inc}
{$I classes/lists.inc}
{$I classes/shared_lists.inc}
{$I classes/bits.inc}
{$I classes/streams.inc}
{$I classes/memory_streams.inc}
{$I classes/stream_adapters.inc}
{$I classes/persistent.inc}
{$I classes/strings.inc}
{$I classes/string_text.inc}
{$I classes/string_list.inc}
{$I classes/threads.inc}
{$I classes/registry.inc}
{$I classes/references.inc}
{$I classes/resources.inc}
{$I classes/components.inc}
{$I classes/actions.inc}
{$I classes/binary_format.inc}
{$I classes/reader.inc}
{$I classes/writer.inc}
{$I classes/parser.inc}
{$I classes/text_format.inc}

initialization
  MainThreadID := GetCurrentThreadId;
  GlobalNameSpace := TSimpleRWSync.Create;
finalization
  if Assigned(ReleaseThreads) then
    ReleaseThreads();
end.
