//! The whole contract with a CPU: its ABI, its instruction selection and its encodings.

use super::allocator::Move;
use super::code::{Code, UnwindRow};
use super::emit::Assembler;
use super::frame::Frame;
use super::machine::Location;
use super::registers::{Reg, RegSet, RegisterFile};
use super::select::{AddressParts, Constant, Selector};
use crate::ir::{Function, Module, Op, SymbolId, Value};
use crate::session::Session;
use crate::target::Cpu;

/// What the driver and the linker need of a target.
#[derive(Clone, Copy)]
pub struct Platform {
    pub compile: fn(&Session, &Module, &mut Function) -> Code,
    /// The process entry point, which calls the given function with the initial stack pointer.
    pub entry: fn(SymbolId) -> Code,
    /// The machine-code routine behind an intrinsic.
    pub routine: fn(&str) -> Option<Code>,
    pub elf_machine: u16,
    pub page_size: u64,
    /// DWARF's numbers for the stack pointer, and for the link register or whatever stands for the return address.
    pub dwarf_stack_pointer: u8,
    pub dwarf_return_address: u8,
    /// The system's loader of shared libraries, and the relocation by which it stores the address of a symbol.
    pub interpreter: &'static str,
    pub import_relocation: u32,
    /// Whether the C library puts a program's thread-local data after the thread pointer, and not before it.
    pub thread_data_follows_pointer: bool,
    /// Fills the gaps between functions, and traps if it runs.
    pub padding: u8,
}

pub struct Abi {
    pub registers: RegisterFile,
    pub arguments: ValueRegisters,
    pub results: ValueRegisters,
    /// For the call's number, then its arguments.
    pub system_call_inputs: &'static [Reg],
    pub system_call_result: Reg,
    pub system_call_clobbers: RegSet,
    /// Holds the target of an indirect tail call, so it is neither an argument nor callee-saved.
    pub tail_call_target: Reg,
    /// A callee-saved register that holds the frame's base in a function that allocates on the stack as it runs.
    pub frame_pointer: Reg,
    /// The link register, if it is allocated. It then counts as callee-saved, though every call overwrites it.
    pub allocated_link: RegSet,
    /// Registers that C expects a callee to keep, and pinion does not. A program that C can call leaves them alone.
    pub kept_for_c: RegSet,
    pub stack_alignment: u32,
    /// The bytes between a caller's stack pointer and its stack arguments, which belong to the callee.
    pub register_save_area: u32,
    pub loop_alignment: u32,
    pub has_popcount: fn(Cpu) -> bool,
    /// If set, accesses further than this from their base are given a nearer base to share.
    pub displacement_reach: Option<i32>,
    /// The cycles until an operation's result is ready, if the target wants its instructions scheduled.
    pub latency: Option<fn(Op) -> u32>,
}

pub struct ValueRegisters {
    pub ints: &'static [Reg],
    pub floats: &'static [Reg],
}

#[derive(Clone, Copy, Debug)]
pub enum CallTarget {
    Symbol(SymbolId),
    Register(Reg),
}

/// The encoding functions are given the places of an instruction's operands in order, leaving out those that are
/// tied or fixed, since the instruction implies them.
pub trait Isa: Sized {
    /// An instruction that is not a call or a terminator, without its registers.
    type Op: Copy;
    /// The condition of a branch, without its registers.
    type Test: Copy;
    /// The condition of a branch, with its registers.
    type Branch: Copy;

    fn abi() -> &'static Abi;

    /// Emits the instructions for `value`. Parameters, calls, system calls and truncations never come here.
    fn select(selector: &mut Selector<Self>, value: Value);
    /// Ends the block with [`Selector::emit_branch`], taken if the truth value is 1.
    fn select_branch(selector: &mut Selector<Self>, condition: Value);
    /// Whether one access of `size` bytes can use this address. A size of 0 asks about computing the address itself.
    fn accepts_address(parts: &AddressParts, size: u64) -> bool;
    /// Whether the code for `value` leaves zeros above its width, given which earlier values have them.
    fn clears_upper_bits(function: &Function, value: Value, is_clear: &[bool]) -> bool;
    /// Whether loading the constant costs enough that a loop should keep it in a register.
    fn is_worth_hoisting(constant: Constant) -> bool;

    /// The frame's size and the place of its return address, once the prologue has run.
    fn unwind_row(frame: &Frame) -> UnwindRow;
    /// DWARF's number for each register that the prologue saves, and its place from the caller's stack pointer.
    fn saved_places(frame: &Frame) -> Vec<(u8, i64)>;
    fn prologue(assembler: &mut Assembler<Self>);
    /// Undoes the prologue, then returns or jumps to `tail_call`.
    fn epilogue(assembler: &mut Assembler<Self>, tail_call: Option<CallTarget>);
    /// Starts a handler in a function with a frame pointer, by loading that from [`Frame::base_offset`].
    fn recover_frame_pointer(assembler: &mut Assembler<Self>);
    fn encode(assembler: &mut Assembler<Self>, op: &Self::Op, places: &[Location]);
    /// Whether `op` reads condition flags that an earlier instruction set, or stands between two such instructions.
    fn needs_flags(op: &Self::Op) -> bool;
    /// Any place may be moved to any other, so the target keeps a scratch register for itself.
    fn encode_move(assembler: &mut Assembler<Self>, step: Move, keep_flags: bool);
    fn encode_call(assembler: &mut Assembler<Self>, target: CallTarget);
    fn encode_system_call(assembler: &mut Assembler<Self>);
    /// Jumps through entry `index` of the 8-byte addresses at offset `table` of the pool.
    fn encode_table_jump(assembler: &mut Assembler<Self>, index: Reg, table: u32);
    fn encode_trap(assembler: &mut Assembler<Self>);

    /// The branch that is taken when `test` has the given outcome.
    fn branch(test: Self::Test, places: &[Location], outcome: bool) -> Self::Branch;
    /// A last chance to merge a branch with the instruction that was just encoded.
    fn fuse_branch(_: &mut Assembler<Self>, branch: Self::Branch) -> Self::Branch {
        branch
    }
    /// Whether one instruction can return from this frame if a condition holds.
    fn can_return_conditionally(_: &Frame) -> bool {
        false
    }
    fn encode_conditional_return(_: &mut Assembler<Self>, _: Self::Branch) {
        unreachable!("the target has no conditional return");
    }
    /// The size of the shortest branch (for `None`, jump) whose target is `distance` bytes from its own start.
    fn branch_size(branch: Option<Self::Branch>, distance: i64) -> u32;
    /// Appends exactly `size` bytes. The size is one that `branch_size` gives for this distance or a longer one.
    fn encode_branch(bytes: &mut Vec<u8>, branch: Option<Self::Branch>, distance: i64, size: u32);
    /// Appends `size` bytes that do nothing.
    fn encode_padding(bytes: &mut Vec<u8>, size: u32);
}
