//! The AArch64 back end. The baseline CPU is Armv8.0 with NEON.
//!
//! No move changes the flags. Division does not trap in hardware, so it is checked first.

mod assemble;
mod conditions;
mod floats;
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
use super::machine::{Location, Operand, VReg};
use super::registers::{Class, Reg};
use super::select::{AddressParts, Anchor, Constant, Selector, select_by_operation};
use crate::ir::{self, BinaryOp, Function, Op, Type, UnaryOp, Value};
use crate::support::Id;
use instruction::{Branch, Fields, Inst, signed_field};

pub const PLATFORM: Platform = Platform {
    compile: super::compile::<Arm>,
    entry: routines::entry,
    routine: routines::routine,
    elf_machine: 183,
    // The largest that Linux can be built for.
    page_size: 64 << 10,
    dwarf_stack_pointer: 31,
    dwarf_return_address: 30,
    interpreter: "/lib/ld-linux-aarch64.so.1",
    import_relocation: 1025,
    thread_data_follows_pointer: true,
    padding: 0,
};

const JUMP: u32 = 0x1400_0000;
const NO_OPERATION: u32 = 0xd503_201f;

pub struct Arm;

/// In cycles, on a small core that runs instructions in order.
fn latency(op: Op) -> u32 {
    match op {
        Op::Binary(op, ..) if op.is_division() || op == BinaryOp::FloatDiv => 12,
        Op::Binary(op, ..) if op.is_float() => 4,
        Op::Load(..) | Op::Binary(BinaryOp::Mul, ..) => 3,
        _ => 1,
    }
}

impl Selector<'_, Arm> {
    /// Emits one instruction that defines `result` from registers.
    fn define(&mut self, result: VReg, bits: u32, fields: Fields, inputs: &[VReg]) {
        let mut operands = [Operand::def(result); 4];
        for (operand, &input) in operands[1..].iter_mut().zip(inputs) {
            *operand = Operand::read(input);
        }
        self.emit(Inst::Word(bits, fields), &operands[..=inputs.len()]);
    }

    /// The same, into a new register.
    fn compute(&mut self, class: Class, bits: u32, fields: Fields, inputs: &[VReg]) -> VReg {
        let result = self.temporary(class);
        self.define(result, bits, fields, inputs);
        result
    }

    /// Emits one instruction that only reads registers.
    fn consume(&mut self, bits: u32, fields: Fields, inputs: &[VReg]) {
        let operands: Vec<Operand> = inputs.iter().map(|&input| Operand::read(input)).collect();
        self.emit(Inst::Word(bits, fields), &operands);
    }
}

impl Isa for Arm {
    type Op = Inst;
    type Test = Branch;
    type Branch = Branch;

    fn abi() -> &'static Abi {
        &registers::ABI
    }

    fn select(selector: &mut Selector<Arm>, value: Value) {
        select_by_operation!(selector, value)
    }

    fn select_branch(selector: &mut Selector<Arm>, condition: Value) {
        selector.branch_on(condition);
    }

    fn accepts_address(parts: &AddressParts, size: u64) -> bool {
        match (parts.anchor, parts.base, parts.index) {
            (Anchor::Slot(_), None, None) => true,
            (Anchor::None, Some(_), None) => (-256..4096 * size as i32).contains(&parts.offset),
            (Anchor::None, Some(_), Some(_)) => parts.offset == 0 && (parts.shift == 0 || 1 << parts.shift == size),
            _ => false,
        }
    }

    fn clears_upper_bits(function: &Function, value: Value, is_clear: &[bool]) -> bool {
        let is_clear = |value: Value| is_clear[value.index()];
        let is_32_bits = function.ty(value) == Type::I32;
        match function.op(value) {
            Op::Load(..) | Op::Compare(..) | Op::Overflows(..) | Op::Unary(UnaryOp::ZeroExtend, _) => true,
            Op::AtomicUpdate(..) | Op::CompareSwap(..) | Op::ExtractLane(..) => true,
            Op::Unary(op, _) => is_32_bits && op != UnaryOp::Truncate,
            Op::Binary(BinaryOp::And, a, b) => is_32_bits || is_clear(a) || is_clear(b),
            Op::Binary(BinaryOp::Or | BinaryOp::Xor, a, b) | Op::Select(_, a, b) => {
                is_32_bits || (is_clear(a) && is_clear(b))
            }
            Op::Binary(..) | Op::Machine(ir::MachineOp::ReadFloatControl, _) => is_32_bits,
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

    fn prologue(assembler: &mut Assembler<Arm>) {
        assembler.prologue();
    }

    fn epilogue(assembler: &mut Assembler<Arm>, tail_call: Option<CallTarget>) {
        assembler.epilogue(tail_call);
    }

    fn recover_frame_pointer(assembler: &mut Assembler<Arm>) {
        assembler.recover_frame_pointer();
    }

    fn encode(assembler: &mut Assembler<Arm>, op: &Inst, places: &[Location]) {
        assembler.instruction(op, places);
    }

    fn needs_flags(_: &Inst) -> bool {
        false
    }

    fn encode_move(assembler: &mut Assembler<Arm>, step: Move, _: bool) {
        assembler.transfer(step);
    }

    fn encode_call(assembler: &mut Assembler<Arm>, target: CallTarget) {
        assembler.transfer_control(target, true);
    }

    fn encode_system_call(assembler: &mut Assembler<Arm>) {
        assembler.word(0xd400_0001);
    }

    fn encode_table_jump(assembler: &mut Assembler<Arm>, index: Reg, table: u32) {
        assembler.table_jump(index, table);
    }

    fn encode_trap(assembler: &mut Assembler<Arm>) {
        assembler.word(0);
    }

    fn branch(test: Branch, places: &[Location], outcome: bool) -> Branch {
        let branch =
            Branch(instruction::with_registers(test.0, instruction::D, places.iter().map(|place| place.reg())));
        if outcome { branch } else { branch.negated() }
    }

    fn branch_size(branch: Option<Branch>, distance: i64) -> u32 {
        if branch.is_some_and(|branch| branch.across(distance).is_none()) { 8 } else { 4 }
    }

    fn encode_branch(bytes: &mut Vec<u8>, branch: Option<Branch>, distance: i64, size: u32) {
        let jump = |distance: i64| signed_field(distance / 4, 26).map(|field| JUMP | field);
        let words = match branch {
            None => vec![jump(distance)],
            Some(branch) if size == 4 => vec![branch.across(distance)],
            Some(branch) => vec![branch.negated().across(8), jump(distance - 4)],
        };
        for word in words {
            bytes.extend(word.expect("no function has 128 MiB of code").to_le_bytes());
        }
    }

    fn encode_padding(bytes: &mut Vec<u8>, size: u32) {
        bytes.extend(NO_OPERATION.to_le_bytes().repeat(size as usize / 4));
    }
}
