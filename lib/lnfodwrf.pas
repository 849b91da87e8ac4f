{ The source line of an address, in a program compiled with -g. fpc's name for it with DWARF. }
unit lnfodwrf;

{$macro on}{$define DescribeAddress := DwarfBackTraceStr}{$define CloseLineInfo := CloseDwarf}
{$I lineinfo/lookup.inc}
