//! The s390x back end. The baseline CPU is the z196, which has no vector registers.
//!
//! An operation on 32 bits leaves the upper half of its register alone, so most integers are computed in 64.

mod assemble;
mod blocks;
mod branches;
mod conditions;
mod floats;
mod forms;
mod instruction;
mod integers;
mod memory;
mod registers;
mod routines;
#[cfg(test)]
mod tests;

use super::allocator::Move;
use super::code::UnwindRow;
use super::emit::Assembler;
use super::frame::Frame;
use super::isa::{Abi, CallTarget, Isa, Platform};
use super::machine::Location;
use super::registers::Reg;
use super::select::{AddressParts, Anchor, Constant, Selector};
use crate::ir::{BinaryOp, Function, Op, Type, UnaryOp, Value};
use crate::support::Id;
use branches::{Branch, Comparand, Mask};
use forms::{Address, BCR, BRC, BRCL, Format};
use instruction::Inst;

pub const PLATFORM: Platform = Platform {
    compile: super::compile::<S390x>,
    entry: routines::entry,
    routine: routines::routine,
    elf_machine: 22,
    page_size: 4096,
    dwarf_stack_pointer: 15,
    dwarf_return_address: 14,
    interpreter: "/lib/ld64.so.1",
    import_relocation: 10,
    thread_data_follows_pointer: false,
    padding: 0,
};

pub struct S390x;

/// Roughly, in cycles.
fn latency(op: Op) -> u32 {
    match op {
        Op::Load(..) => 4,
        Op::Binary(op, ..) if op.is_division() || op == BinaryOp::FloatDiv => 30,
        Op::Binary(op, ..) if op.is_float() => 8,
        Op::Binary(BinaryOp::Mul | BinaryOp::MulHighSigned | BinaryOp::MulHighUnsigned, ..) => 7,
        Op::Unary(UnaryOp::FloatSqrt, _) => 30,
        _ => 1,
    }
}

impl Isa for S390x {
    type Op = Inst;
    type Test = Branch;
    type Branch = Branch;

    fn abi() -> &'static Abi {
        &registers::ABI
    }

    fn select(selector: &mut Selector<S390x>, value: Value) {
        match selector.op(value) {
            Op::Unary(op, a) if selector.ty(value).is_float() || selector.ty(a).is_float() => {
                selector.float_unary(value, op, a)
            }
            Op::Unary(op, a) => selector.integer_unary(value, op, a),
            Op::Binary(op, a, b) if op.is_float() => selector.float_binary(value, op, a, b),
            Op::Binary(op, a, b) => selector.integer_binary(value, op, a, b),
            op @ (Op::Compare(..) | Op::Overflows(..)) => selector.truth_value(value, op),
            Op::Select(condition, then, otherwise) => selector.choose(value, condition, then, otherwise),
            op => selector.memory_operation(value, op),
        }
    }

    fn select_branch(selector: &mut Selector<S390x>, condition: Value) {
        selector.branch_on(condition);
    }

    fn accepts_address(parts: &AddressParts, _: u64) -> bool {
        parts.shift == 0
            && Format::Rxy.reaches(parts.offset)
            && match parts.anchor {
                Anchor::None => true,
                Anchor::Slot(_) => parts.base.is_none() || parts.index.is_none(),
                Anchor::Symbol(_) | Anchor::ThreadLocal(_) => false,
            }
    }

    fn clears_upper_bits(function: &Function, value: Value, is_clear: &[bool]) -> bool {
        match function.op(value) {
            Op::Load(..) | Op::Compare(..) | Op::Overflows(..) | Op::Unary(UnaryOp::ZeroExtend, _) => true,
            Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRightUnsigned, _, count) => {
                function.as_constant(count).is_some()
            }
            Op::Binary(BinaryOp::And, _, mask) if function.as_constant(mask).is_some_and(forms::is_one_run) => true,
            Op::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, a, b) => {
                is_clear[a.index()] && is_clear[b.index()]
            }
            _ => false,
        }
    }

    fn is_worth_hoisting(_: Constant) -> bool {
        true
    }

    fn unwind_row(frame: &Frame) -> UnwindRow {
        assemble::unwind_row(frame)
    }

    fn saved_places(frame: &Frame) -> Vec<(u8, i64)> {
        assemble::saved_places(frame)
    }

    fn prologue(assembler: &mut Assembler<S390x>) {
        assembler.prologue();
    }

    fn epilogue(assembler: &mut Assembler<S390x>, tail_call: Option<CallTarget>) {
        assembler.epilogue(tail_call);
    }

    fn recover_frame_pointer(assembler: &mut Assembler<S390x>) {
        assembler.recover_frame_pointer();
    }

    fn encode(assembler: &mut Assembler<S390x>, op: &Inst, places: &[Location]) {
        assembler.instruction(op, places);
    }

    fn needs_flags(_: &Inst) -> bool {
        false
    }

    fn encode_move(assembler: &mut Assembler<S390x>, step: Move, _: bool) {
        assembler.transfer(step);
    }

    fn encode_call(assembler: &mut Assembler<S390x>, target: CallTarget) {
        assembler.call(target);
    }

    fn encode_system_call(assembler: &mut Assembler<S390x>) {
        assembler.system_call(0);
    }

    fn encode_table_jump(assembler: &mut Assembler<S390x>, index: Reg, table: u32) {
        assembler.table_jump(index, table);
    }

    fn encode_trap(assembler: &mut Assembler<S390x>) {
        assembler.trap();
    }

    fn branch(test: Branch, places: &[Location], outcome: bool) -> Branch {
        let mut branch = test;
        if let Branch::Compare { left, right, .. } = &mut branch {
            *left = places[0].reg();
            *right = places.get(1).map_or(*right, |place| Comparand::Register(place.reg()));
        }
        if outcome { branch } else { branch.negated() }
    }

    fn fuse_branch(assembler: &mut Assembler<S390x>, branch: Branch) -> Branch {
        assembler.fuse_count(branch)
    }

    fn can_return_conditionally(frame: &Frame) -> bool {
        assemble::is_empty(frame)
    }

    fn encode_conditional_return(assembler: &mut Assembler<S390x>, branch: Branch) {
        branch.encode_return(&mut assembler.buffer.bytes);
    }

    fn branch_size(branch: Option<Branch>, distance: i64) -> u32 {
        branch.unwrap_or(Branch::On(Mask::ALWAYS)).size(distance)
    }

    fn encode_branch(bytes: &mut Vec<u8>, branch: Option<Branch>, distance: i64, size: u32) {
        branch.unwrap_or(Branch::On(Mask::ALWAYS)).encode(bytes, distance, size);
    }

    /// Branches that are never taken.
    fn encode_padding(bytes: &mut Vec<u8>, size: u32) {
        let end = bytes.len() + size as usize;
        while bytes.len() < end {
            forms::encode(bytes, [BCR, BRC, BRCL][((end - bytes.len()) / 2 - 1).min(2)], &[], Address::NONE, 0);
        }
    }
}

/// One of two things, for an integer or a float of up to 32 bits, and of 64.
fn by_width<T>(ty: Type, narrow: T, wide: T) -> T {
    if ty.bytes() == 8 { wide } else { narrow }
}
