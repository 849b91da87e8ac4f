{ The source line of an address, in a program compiled with -g. fpc's name for it with stabs. }
unit LineInfo;

{$macro on}{$define DescribeAddress := StabBackTraceStr}{$define CloseLineInfo := CloseStabs}
{$I lineinfo/lookup.inc}
