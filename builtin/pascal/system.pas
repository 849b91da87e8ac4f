{ The unit that every program uses. Its implementation also holds the routines
  that the compiler calls on a program's behalf; their names start with Rtl. }
unit System;

{$mode objfpc}{$H+}{$R-}{$Q-}{$I-}{$inline on}{$goto on}
{$modeswitch advancedrecords}

interface

{$I types.inc}
{$I object_types.inc}
{$I variant_types.inc}
{$I routines.inc}
{$I thread_types.inc}
{$I module_types.inc}

implementation

{$I kernel.inc}
{$I memory.inc}
{$I bits.inc}
{$I errors.inc}
{$I atomics.inc}
{$I heap.inc}
{$I heap_check.inc}
{$I strings.inc}
{$I code_pages.inc}
{$I string_routines.inc}
{$I unicode.inc}
{$I arrays.inc}
{$I maths.inc}
{$I float_parts.inc}
{$I random.inc}
{$I integer_text.inc}
{$I float_text.inc}
{$I objects.inc}
{$I interfaces.inc}
{$I exceptions.inc}
{$I frames.inc}
{$I files.inc}
{$I text_files.inc}
{$I text_write.inc}
{$I text_read.inc}
{$I variants.inc}
{$I line_info.inc}
{$I threads.inc}
{$I thread_manager.inc}
{$I program.inc}
{$I resources.inc}
{$I libraries.inc}
{$ifdef CPUX86_64}{$I float_control.inc}{$endif}
{$I c_library.inc}

end.
