//! Walks the stack with the linker's table: to reach a handler, to list callers, and onward from a hardware fault.
//!
//! No register needs restoring. A handler expects to have lost them all, and its function saved its caller's.

#[cfg(not(pinion))]
use crate::stubs::*;
use crate::system::{self, call};

const NONE: u32 = 0xffff_ffff;

const ILLEGAL_INSTRUCTION: usize = 4;
const BUS_ERROR: usize = 7;
const ARITHMETIC_ERROR: usize = 8;
const SEGMENTATION_FAULT: usize = 11;
/// The code of an arithmetic error.
const INTEGER_DIVISION: i32 = 1;
/// What the compiler runs on AArch64 in place of a division that should trap.
const DIVISION_TRAP: u32 = 1;

/// How to leave the code from `start` to the next row. The compiler's `UnwindRow` explains each field.
#[repr(C)]
struct Row {
    start: u32,
    handler: u32,
    frame_size: u32,
    return_offset: u32,
    base_offset: u32,
}

/// A function that is running.
struct Frame {
    /// Somewhere past the start of the instruction that it is at, as a return address is.
    address: usize,
    stack: usize,
    /// The link register. It is known only in a frame that a fault interrupted, and elsewhere 0.
    link: usize,
}

type FaultHook = unsafe extern "C" fn(i32, i32, usize, usize);

static mut FAULT_HOOK: Option<FaultHook> = None;

const GUESS_COUNT: usize = 256;
/// The numbers of rows that were found lately, by address. Threads share them, since each is checked before use.
static mut GUESSES: [u32; GUESS_COUNT] = [0; GUESS_COUNT];

/// The row for the byte before `address`, or null outside the program's code.
unsafe fn find_row(address: usize) -> *const Row {
    let table = __unwind_table() as *const u32;
    let (rows, guess) = (table.add(1) as *const Row, (&raw mut GUESSES as *mut u32).add(address % GUESS_COUNT));
    let guessed = rows.add(__volatile_load(guess as *const u32) as usize);
    if covers(guessed, 1, address) {
        return guessed;
    }
    let (mut first, mut count) = (0, *table as usize - 1);
    if !covers(rows, count, address) {
        return core::ptr::null();
    }
    while count > 1 {
        let half = count / 2;
        if ((*rows.add(first + half)).start as usize) < address {
            first += half;
        }
        count -= half;
    }
    __volatile_store(guess, first as u32);
    rows.add(first)
}

unsafe fn covers(first: *const Row, count: usize, address: usize) -> bool {
    ((*first).start as usize) < address && address <= (*first.add(count)).start as usize
}

/// Moves on to the caller, unless there is none.
unsafe fn leave(frame: &mut Frame, row: *const Row) -> bool {
    if row.is_null() || (*row).frame_size == NONE {
        return false;
    }
    let row = &*row;
    let base = base_of(frame, row);
    let address = if row.return_offset == NONE { frame.link } else { word(base, row.return_offset as usize) };
    let stack = base + row.frame_size as usize;
    *frame = if address == __signal_return() as usize {
        interrupted_frame(stack + SIGNAL_CONTEXT_OFFSET)
    } else {
        Frame { address, stack, link: 0 }
    };
    true
}

unsafe fn base_of(frame: &Frame, row: &Row) -> usize {
    if row.base_offset == NONE { frame.stack } else { word(frame.stack, row.base_offset as usize) }
}

unsafe fn word(base: usize, offset: usize) -> usize {
    *((base + offset) as *const usize)
}

/// A handler, and the stack pointer that it runs with.
#[repr(C)]
pub struct Landing {
    handler: usize,
    stack: usize,
}

/// The frames that an exception has passed. Noting them on its way costs less than a walk of their own.
#[repr(C)]
pub struct Passage {
    /// Where it was raised, until that frame is passed. Only the frames after it are kept.
    origin: usize,
    /// The stack pointer of the latest handler, whose frame is noted already.
    stack: usize,
    count: *mut u32,
    addresses: [usize; PASSAGE_LENGTH],
}

const PASSAGE_LENGTH: usize = 16;

/// Continues at the nearest handler. Returns only if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_unwind(passage: *mut Passage) {
    __call_with_caller(enter_nearest_handler as *const () as usize, passage as *mut u8);
}

unsafe extern "C" fn enter_nearest_handler(address: usize, stack: usize, passage: *mut Passage) {
    let (passage, mut frame) = (&mut *passage, Frame { address, stack, link: 0 });
    let earlier = *passage.count;
    loop {
        if frame.address == passage.origin {
            passage.origin = 0;
            *passage.count = 0;
        } else if frame.stack == passage.stack {
            *passage.count = earlier;
        } else if (*passage.count as usize) < PASSAGE_LENGTH {
            *(&raw mut passage.addresses as *mut usize).add(*passage.count as usize) = frame.address;
            *passage.count += 1;
        }
        let row = find_row(frame.address);
        if !row.is_null() && (*row).handler != NONE {
            passage.stack = frame.stack;
            __enter_handler((*row).handler as usize, frame.stack);
        }
        if !leave(&mut frame, row) {
            return;
        }
    }
}

/// Notes the nearest handler, which can then be entered for as long as its function runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_mark_handler(landing: *mut Landing) {
    __call_with_caller(find_nearest_handler as *const () as usize, landing as *mut u8);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_enter_handler(landing: *const Landing) {
    __enter_handler((*landing).handler, (*landing).stack);
}

unsafe extern "C" fn find_nearest_handler(address: usize, stack: usize, landing: *mut Landing) {
    let mut frame = Frame { address, stack, link: 0 };
    loop {
        let row = find_row(frame.address);
        if !row.is_null() && (*row).handler != NONE {
            *landing = Landing { handler: (*row).handler as usize, stack: frame.stack };
            return;
        }
        if !leave(&mut frame, row) {
            return;
        }
    }
}

struct Trace {
    addresses: *mut usize,
    capacity: usize,
    count: usize,
}

/// Lists return addresses, starting with that of this call, and yields their number.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn kernel_backtrace(addresses: *mut usize, capacity: usize) -> usize {
    let mut trace = Trace { addresses, capacity, count: 0 };
    __call_with_caller(list_callers as *const () as usize, &raw mut trace as *mut u8);
    trace.count
}

unsafe extern "C" fn list_callers(address: usize, stack: usize, trace: *mut Trace) {
    let trace = &mut *trace;
    let mut frame = Frame { address, stack, link: 0 };
    while trace.count < trace.capacity {
        let row = find_row(frame.address);
        if !leave(&mut frame, row) {
            return;
        }
        *trace.addresses.add(trace.count) = frame.address;
        trace.count += 1;
    }
}

/// Calls `visit(address, base, context)` for the frame that `__call_with_caller` described, and for each of its callers.
/// They may belong to another thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_visit_frames(
    address: usize,
    stack: usize,
    visit: unsafe extern "C" fn(usize, usize, *mut u8),
    context: *mut u8,
) {
    let mut frame = Frame { address, stack, link: 0 };
    let mut row = find_row(address);
    while !row.is_null() {
        visit(frame.address, base_of(&frame, &*row), context);
        row = if leave(&mut frame, row) { find_row(frame.address) } else { core::ptr::null() };
    }
}

/// From now on, a fault runs `hook(signal, code, address, instruction)` as if the faulting instruction had called it.
/// The hook must not return.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_catch_faults(hook: FaultHook) {
    FAULT_HOOK = Some(hook);
    kernel_use_signal_stack(system::map(SIGNAL_STACK_BYTES));
    let mut action = [0; 4];
    kernel_fault_action(&raw mut action);
    let action = &raw const action as usize;
    call(system::RT_SIGACTION, ILLEGAL_INSTRUCTION, action, 0, 8, 0, 0);
    call(system::RT_SIGACTION, BUS_ERROR, action, 0, 8, 0, 0);
    call(system::RT_SIGACTION, ARITHMETIC_ERROR, action, 0, 8, 0, 0);
    call(system::RT_SIGACTION, SEGMENTATION_FAULT, action, 0, 8, 0, 0);
}

/// The `sigaction` record that leads a signal to the hook.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_fault_action(action: *mut [usize; 4]) {
    // The handler takes a context, has a return address of our own, and leaves its signal unblocked. It has
    // a stack of its own, so that it can report an overflow of the ordinary one.
    const FLAGS: usize = 0x4c00_0004;
    *action = [on_signal as *const () as usize, FLAGS, __signal_return() as usize, 0];
}

pub const SIGNAL_STACK_BYTES: usize = 1 << 20;

/// Has this thread handle its faults in the memory from `start` on, if there is any and faults are caught.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_use_signal_stack(start: usize) {
    let stack = [start, 0, SIGNAL_STACK_BYTES];
    if let (1.., Some(_)) = (start, FAULT_HOOK) {
        call(system::SIGALTSTACK, &raw const stack as usize, 0, 0, 0, 0, 0);
    }
}

/// The start of Linux's `siginfo_t`.
#[repr(C)]
struct SignalInfo {
    signal: i32,
    error: i32,
    code: i32,
    address: usize,
}

unsafe extern "C" fn on_signal(signal: i32, info: *const SignalInfo, context: usize) {
    restore_float_control(context);
    if let Some(hook) = FAULT_HOOK {
        let instruction = interrupted_frame(context).address - 1;
        if cfg!(target_arch = "aarch64")
            && signal == ILLEGAL_INSTRUCTION as i32
            && *(instruction as *const u32) == DIVISION_TRAP
        {
            hook(ARITHMETIC_ERROR as i32, INTEGER_DIVISION, instruction, instruction);
        }
        hook(signal, (*info).code, (*info).address, instruction);
    }
}

/// From the stack pointer that a signal handler returns with, to Linux's `ucontext_t`.
#[cfg(target_arch = "x86_64")]
const SIGNAL_CONTEXT_OFFSET: usize = 0;

#[cfg(target_arch = "x86_64")]
unsafe fn interrupted_frame(context: usize) -> Frame {
    let (stack, instruction) = (word(context, 160), word(context, 168));
    let row = find_row(instruction.wrapping_add(1));
    if row.is_null() {
        // A call through a bad pointer: the fault is the caller's.
        return Frame { address: word(stack, 0), stack: stack + 8, link: 0 };
    }
    Frame { address: instruction + 1, stack: stack + pushed_between((*row).start as usize, instruction), link: 0 }
}

/// A prologue's row describes the stack as it was before the prologue pushed anything.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
unsafe fn pushed_between(mut start: usize, end: usize) -> usize {
    const PUSH: u32 = 0x50;
    const PUSH_HIGH_REGISTER: u32 = 0x5041;
    const SET_FRAME_POINTER: u32 = 0xec_8b48;
    let mut pushed = 0;
    while start < end {
        let bytes = *(start as *const u32);
        if bytes & 0xf8 == PUSH {
            pushed += 8;
        } else if bytes & 0xff_ffff == SET_FRAME_POINTER {
            start += 2;
        } else if bytes & 0xf8ff != PUSH_HIGH_REGISTER {
            return 0;
        }
        start += 1;
    }
    pushed
}

/// Linux runs a signal handler with the default controls, and only returning from it would undo that.
#[cfg(target_arch = "x86_64")]
unsafe fn restore_float_control(context: usize) {
    const RAISED_FLAGS: u32 = 0x3f;
    let control = *((word(context, 224) + 24) as *const u32);
    __write_float_control(control & !RAISED_FLAGS);
}

#[cfg(target_arch = "aarch64")]
const SIGNAL_CONTEXT_OFFSET: usize = 128;

#[cfg(target_arch = "aarch64")]
unsafe fn interrupted_frame(context: usize) -> Frame {
    let (link, stack, instruction) = (word(context, 424), word(context, 432), word(context, 440));
    if find_row(instruction.wrapping_add(1)).is_null() {
        // A call through a bad pointer: the fault is the caller's.
        return Frame { address: link, stack, link: 0 };
    }
    Frame { address: instruction + 1, stack, link }
}

/// A signal handler inherits the controls.
#[cfg(target_arch = "aarch64")]
unsafe fn restore_float_control(_: usize) {}

#[cfg(target_arch = "s390x")]
const SIGNAL_CONTEXT_OFFSET: usize = 296;

#[cfg(target_arch = "s390x")]
unsafe fn interrupted_frame(context: usize) -> Frame {
    let (instruction, link, stack) = (word(context, 48), word(context, 168), word(context, 176));
    // The signal's description comes just before its context. These two are reported once their instruction is over.
    let signal = *((context - 128) as *const i32) as usize;
    let is_past = signal == ARITHMETIC_ERROR || signal == ILLEGAL_INSTRUCTION;
    let address = if is_past { instruction } else { instruction.wrapping_add(1) };
    if find_row(address).is_null() {
        // A call through a bad pointer: the fault is the caller's.
        return Frame { address: link, stack, link: 0 };
    }
    Frame { address, stack, link }
}

#[cfg(target_arch = "s390x")]
unsafe fn restore_float_control(context: usize) {
    const RAISED_FLAGS: u32 = 0x00ff_ff00;
    __write_float_control(*((context + 248) as *const u32) & !RAISED_FLAGS);
}
