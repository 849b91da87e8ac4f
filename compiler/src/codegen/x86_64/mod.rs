//! The x86-64 back end. The baseline CPU has SSE2, and x86-64-v3 AVX2. Every address in the executable fits 31 bits.
//!
//! The stack is only 8-byte aligned, since no instruction that is selected needs more, unless the program uses C.

mod assemble;
mod conditions;
mod encoding;
mod floats;
mod instruction;
mod integers;
mod memory;
mod registers;
mod routines;
#[cfg(test)]
mod tests;
mod vectors;

use super::allocator::Move;
use super::code::UnwindRow;
use super::emit::Assembler;
use super::frame::Frame;
use super::isa::{Abi, CallTarget, Isa, Platform};
use super::machine::Location;
use super::registers::Reg;
use super::select::{AddressParts, Anchor, Constant, Selector, select_by_operation};
use crate::ir::{self, BinaryOp, Function, Op, Type, UnaryOp, Value};
use crate::support::Id;
use instruction::{Condition, Inst};

pub const PLATFORM: Platform = Platform {
    compile: super::compile::<X86>,
    entry: routines::entry,
    routine: routines::routine,
    elf_machine: 62,
    page_size: 4096,
    dwarf_stack_pointer: 7,
    dwarf_return_address: 16,
    interpreter: "/lib64/ld-linux-x86-64.so.2",
    import_relocation: 6,
    thread_data_follows_pointer: false,
    padding: 0xcc,
};

pub struct X86;

impl Isa for X86 {
    type Op = Inst;
    type Test = Condition;
    type Branch = Condition;

    fn abi() -> &'static Abi {
        &registers::ABI
    }

    fn select(selector: &mut Selector<X86>, value: Value) {
        select_by_operation!(selector, value)
    }

    fn select_branch(selector: &mut Selector<X86>, condition: Value) {
        let condition = selector.set_flags(condition);
        selector.emit_branch(condition, &[]);
    }

    fn accepts_address(parts: &AddressParts, size: u64) -> bool {
        parts.shift <= 3
            && match parts.anchor {
                Anchor::Slot(_) => parts.base.is_none() || parts.index.is_none(),
                Anchor::ThreadLocal(_) => size > 0,
                Anchor::None | Anchor::Symbol(_) => true,
            }
    }

    fn clears_upper_bits(function: &Function, value: Value, is_clear: &[bool]) -> bool {
        let is_clear = |value: Value| is_clear[value.index()];
        let is_32_bits = function.ty(value) == Type::I32;
        match function.op(value) {
            Op::Load(..) | Op::Compare(..) | Op::Overflows(..) | Op::Unary(UnaryOp::ZeroExtend, _) => true,
            Op::Unary(op, _) => is_32_bits && !matches!(op, UnaryOp::Truncate | UnaryOp::Bitcast),
            Op::Binary(BinaryOp::And, a, b) => is_32_bits || is_clear(a) || is_clear(b),
            Op::Binary(BinaryOp::Or | BinaryOp::Xor, a, b) | Op::Select(_, a, b) => {
                is_32_bits || (is_clear(a) && is_clear(b))
            }
            Op::Binary(..) | Op::Machine(ir::MachineOp::ReadFloatControl, _) => is_32_bits,
            _ => false,
        }
    }

    fn is_worth_hoisting(constant: Constant) -> bool {
        match constant {
            Constant::Int(bits) => bits > u64::from(u32::MAX),
            Constant::Float(..) => true,
            Constant::Slot(..) | Constant::Symbol(..) => false,
        }
    }

    fn unwind_row(frame: &Frame) -> UnwindRow {
        let return_offset = assemble::return_address_offset(frame);
        UnwindRow::of_frame(return_offset + 8, return_offset)
    }

    fn saved_places(frame: &Frame) -> Vec<(u8, i64)> {
        assemble::saved_places(frame)
    }

    fn prologue(assembler: &mut Assembler<X86>) {
        assembler.prologue();
    }

    fn epilogue(assembler: &mut Assembler<X86>, tail_call: Option<CallTarget>) {
        assembler.epilogue(tail_call);
    }

    fn recover_frame_pointer(assembler: &mut Assembler<X86>) {
        assembler.recover_frame_pointer();
    }

    fn encode(assembler: &mut Assembler<X86>, op: &Inst, places: &[Location]) {
        assembler.instruction(op, places);
    }

    fn needs_flags(op: &Inst) -> bool {
        matches!(op, Inst::Set(_) | Inst::MoveIf { .. } | Inst::FloatMoveIf(..))
    }

    fn encode_move(assembler: &mut Assembler<X86>, step: Move, keep_flags: bool) {
        assembler.transfer(step, keep_flags);
    }

    fn encode_call(assembler: &mut Assembler<X86>, target: CallTarget) {
        assembler.call(target);
    }

    fn encode_system_call(assembler: &mut Assembler<X86>) {
        assembler.bytes(&[0x0f, 0x05]);
    }

    fn encode_table_jump(assembler: &mut Assembler<X86>, index: Reg, table: u32) {
        assembler.table_jump(index, table);
    }

    fn encode_trap(assembler: &mut Assembler<X86>) {
        assembler.bytes(&[0x0f, 0x0b]);
    }

    fn branch(test: Condition, _: &[Location], outcome: bool) -> Condition {
        if outcome { test } else { test.negated() }
    }

    fn branch_size(branch: Option<Condition>, distance: i64) -> u32 {
        encoding::branch_size(branch, distance)
    }

    fn encode_branch(bytes: &mut Vec<u8>, branch: Option<Condition>, distance: i64, size: u32) {
        encoding::branch(bytes, branch, distance, size);
    }

    fn encode_padding(bytes: &mut Vec<u8>, size: u32) {
        encoding::padding(bytes, size);
    }
}
