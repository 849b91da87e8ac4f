{ Includes the code that exists for both widths of character: its declarations, or, if
  WithBodies is defined, its bodies. }

{$define TPath := RawByteString}{$define PPathChar := PChar}
{$define TBuilder := TAnsiStringBuilder}{$define TBuilt := AnsiString}
{$define TBuiltChar := AnsiChar}{$define PBuiltChar := PChar}
{$define BuiltFormat := Format}{$define BuiltToString := override}
{$ifdef WithBodies}
  {$I paths.inc}
  {$I builder.inc}
{$else}
  {$I path_routines.inc}
  {$I builder_type.inc}
{$endif}

{$define TPath := UnicodeString}{$define PPathChar := PWideChar}
{$define TBuilder := TUnicodeStringBuilder}{$define TBuilt := UnicodeString}
{$define TBuiltChar := WideChar}{$define PBuiltChar := PWideChar}
{$define BuiltFormat := UnicodeFormat}{$define BuiltToString := reintroduce}
{$ifdef WithBodies}
  {$I paths.inc}
  {$I builder.inc}
{$else}
  {$I path_routines.inc}
  {$I builder_type.inc}
{$endif}
