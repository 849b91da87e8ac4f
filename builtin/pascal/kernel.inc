{ What System takes from the kernel and from the compiler's table of intrinsics. }

procedure BlockMove(Dest, Source: Pointer; Size: SizeInt); external name '__copy';
procedure BlockFill(Dest: Pointer; Value: Byte; Size: SizeInt); external name '__fill';
procedure PrefetchAddress(Address: Pointer); external name '__prefetch';
function CountOnes(Value: QWord): QWord; external name '__count_ones';
function LeadingZeros(Value: QWord): QWord; external name '__leading_zeros';
function TrailingZeros(Value: QWord): QWord; external name '__trailing_zeros';
function ReverseBytes(Value: Word): Word; external name '__swap_bytes';
function ReverseBytes(Value: DWord): DWord; external name '__swap_bytes';
function ReverseBytes(Value: QWord): QWord; external name '__swap_bytes';
function RotateByte(Value: Byte; Count: DWord): Byte; external name '__rotate_left';
function RotateWord(Value: Word; Count: DWord): Word; external name '__rotate_left';
function RotateDWord(Value: DWord; Count: DWord): DWord; external name '__rotate_left';
function RotateQWord(Value: QWord; Count: DWord): QWord; external name '__rotate_left';
function ShiftRight32(Value: LongInt; Count: DWord): LongInt; external name '__shift_right';
function ShiftRight64(Value: Int64; Count: DWord): Int64; external name '__shift_right';
function MultiplyHigh(A, B: QWord): QWord; external name '__multiply_high';
function AtomicLoad(var Target: LongInt): LongInt; external name '__atomic_load';
function StackPointer: Pointer; external name '__stack_pointer';

function KernelCompare(A, B: Pointer; Size: SizeInt): LongInt; external name 'kernel_compare';
function KernelIndexByte(Start: Pointer; Size: SizeInt; Value: Byte): SizeInt;
  external name 'kernel_find_byte';
procedure KernelMoveElements(Dest, Source: Pointer; Size, Element: SizeInt);
  external name 'kernel_move_elements';
procedure KernelFillElements(Dest: Pointer; Size: SizeInt; Value: QWord; Element: SizeInt);
  external name 'kernel_fill_elements';

function KernelAllocate(Size: PtrUInt): Pointer; external name 'kernel_allocate';
function KernelAllocateZeroed(Size: PtrUInt): Pointer; external name 'kernel_allocate_zeroed';
function KernelResize(P: Pointer; Size: PtrUInt): Pointer; external name 'kernel_resize';
function KernelBlockSize(P: Pointer): PtrUInt; external name 'kernel_block_size';
procedure KernelFree(P: Pointer); external name 'kernel_free';

{ The value is 0.Digits times ten to the power Point. Returns how many digits there are. }
function KernelFloatDigits(Value: Double; Count: LongInt; Digits: PChar;
  out Point: LongInt): SizeInt; external name 'kernel_float_digits';
function KernelParseFloat(Data: PChar; Len: SizeInt; out Value: Double): SizeInt;
  external name 'kernel_parse_float';
function KernelExp(X: Double): Double; external name 'kernel_exp';
function KernelLn(X: Double): Double; external name 'kernel_ln';
procedure KernelSetFloatTraps(Traps: DWord); external name 'kernel_set_float_traps';
function KernelFloatTraps: DWord; external name 'kernel_float_traps';

function KernelRounding: DWord; external name 'kernel_rounding_mode';
procedure KernelSetRounding(Mode: DWord); external name 'kernel_set_rounding_mode';

{ A negative result is minus Linux's error number. }
function KernelOpen(Path: PChar; Flags: LongInt; Mode: DWord): SizeInt; external name 'kernel_open';
function KernelClose(Handle: THandle): SizeInt; external name 'kernel_close';
function KernelRead(Handle: THandle; Data: Pointer; Size: SizeInt): SizeInt;
  external name 'kernel_read';
function KernelWrite(Handle: THandle; Data: Pointer; Size: SizeInt): SizeInt;
  external name 'kernel_write';
function KernelSeek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64;
  external name 'kernel_seek';
function KernelTruncate(Handle: THandle; Size: Int64): SizeInt; external name 'kernel_truncate';
function KernelControlDevice(Handle: THandle; Request: PtrUInt; Argument: Pointer): SizeInt;
  external name 'kernel_control_device';
function KernelRename(Old, New: PChar): SizeInt; external name 'kernel_rename';
function KernelRemoveFile(Path: PChar): SizeInt; external name 'kernel_remove_file';
function KernelReadLink(Path, Buffer: PChar; Size: SizeInt): SizeInt;
  external name 'kernel_read_link';
function KernelMakeDirectory(Path: PChar; Mode: DWord): SizeInt;
  external name 'kernel_make_directory';
function KernelRemoveDirectory(Path: PChar): SizeInt; external name 'kernel_remove_directory';
function KernelChangeDirectory(Path: PChar): SizeInt; external name 'kernel_change_directory';
function KernelCurrentDirectory(Buffer: PChar; Size: SizeInt): SizeInt;
  external name 'kernel_current_directory';

procedure KernelExit(Code: LongInt); noreturn; external name 'kernel_exit';
function KernelArgumentCount: SizeInt; external name 'kernel_argument_count';
function KernelArguments: PPChar; external name 'kernel_arguments';
function KernelEnvironment: PPChar; external name 'kernel_environment';
function KernelClock(Clock: LongInt): Int64; external name 'kernel_clock';
procedure KernelCatchFaults(Hook: CodePointer); external name 'kernel_catch_faults';
{ Continues at the nearest handler. Returns if there is none. }
procedure KernelUnwind(var Passage); external name 'kernel_unwind';
procedure KernelMarkHandler(var Buffer: Jmp_Buf); external name 'kernel_mark_handler';
procedure KernelEnterHandler(var Buffer: Jmp_Buf); external name 'kernel_enter_handler';
function KernelBacktrace(Frames: PCodePointer; Capacity: SizeInt): SizeInt;
  external name 'kernel_backtrace';

function KernelThreadStart(Entry: CodePointer; Argument: Pointer; StackSize: SizeUInt): Pointer;
  external name 'kernel_thread_start';
procedure KernelYield; external name 'kernel_yield';
procedure KernelThreadExit; noreturn; external name 'kernel_thread_exit';
procedure KernelLeaveThread; external name 'kernel_leave_thread';
procedure KernelUseSignalStack(Start: Pointer); external name 'kernel_use_signal_stack';
procedure KernelThreadDetach(Thread: Pointer); external name 'kernel_thread_detach';
function KernelProcessorCount: SizeInt; external name 'kernel_processor_count';
procedure KernelLock(var Lock: LongInt); external name 'kernel_lock';
function KernelTryLock(var Lock: LongInt): Boolean; external name 'kernel_try_lock';
procedure KernelUnlock(var Lock: LongInt); external name 'kernel_unlock';
function KernelWaitForChange(var Word: LongInt; Expected: LongInt; Nanoseconds: Int64): Boolean;
  external name 'kernel_wait_for_change';
procedure KernelWake(var Word: LongInt; Threads: LongInt); external name 'kernel_wake';

{ Generated by the compiler: finalizes the units that RtlUnitsReady counts, last first. }
procedure FinalizeUnits; external name 'pascal_finalize_units';
