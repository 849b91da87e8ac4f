//! Selects x86-64 operands, loads, stores, atomics and machine operations.

use super::X86;
use super::instruction::{Alu, Immediate, Inst, Memory, Opcode, Rm, STORE_IMMEDIATE, load_opcode, store_opcode};
use super::integers::alu_of;
use super::registers::RAX;
use crate::codegen::machine::{Instruction, Operand, Role};
use crate::codegen::select::{AddressParts, Selector};
use crate::ir::{Access, Address, AtomicOp, MachineOp, Op, SymbolId, Type, Value};

/// An r/m field, with the operands that it takes.
#[derive(Clone, Copy)]
pub struct Source {
    pub rm: Rm,
    operands: [Option<Operand>; 2],
}

impl Source {
    pub fn operand(operand: Operand) -> Source {
        Source { rm: Rm::Operand, operands: [Some(operand), None] }
    }

    pub fn pooled(ty: Type, bits: u64) -> Source {
        Source { rm: Rm::Pooled(ty, bits), operands: [None, None] }
    }

    pub fn preferring_result(self) -> Source {
        Source { operands: self.operands.map(|operand| operand.map(Operand::preferring_result)), ..self }
    }
}

impl Selector<'_, X86> {
    /// Emits an instruction whose operands are `leading`, then those of `source`.
    pub fn emit_with(&mut self, inst: Inst, leading: &[Operand], source: Source) -> &mut Instruction {
        let Some(filler) = source.operands[0].or(source.operands[1]) else { return self.emit(inst, leading) };
        let mut operands = [filler; 5];
        let mut count = leading.len();
        operands[..count].copy_from_slice(leading);
        for operand in source.operands.into_iter().flatten() {
            operands[count] = operand;
            count += 1;
        }
        self.emit(inst, &operands[..count])
    }

    pub fn operand(&mut self, value: Value, role: Role) -> Operand {
        Operand::new(self.reg(value), role)
    }

    pub fn memory(&mut self, parts: AddressParts) -> Source {
        let (anchor, offset) = (parts.anchor, parts.offset);
        let memory =
            Memory { anchor, has_base: parts.base.is_some(), index_shift: parts.index.map(|_| parts.shift), offset };
        let base = parts.base.map(|base| self.operand(base, Role::Use));
        let index = parts.index.map(|index| self.operand(index, Role::Use));
        Source { rm: Rm::Memory(memory), operands: [base, index] }
    }

    fn memory_at(&mut self, address: Address, ty: Type) -> Source {
        let parts = self.address(address, ty.bytes());
        self.memory(parts)
    }

    /// For an instruction that reads exactly the value's width: its load, its spill slot or its register.
    pub fn exact_source(&mut self, value: Value) -> Source {
        let ty = self.ty(value);
        if ty.is_vector() && !self.cpu().has_avx2() {
            // Most SSE instructions fault on a vector in memory that is not aligned.
            return Source::operand(self.operand(value, Role::Use));
        }
        match self.function.as_constant(value) {
            Some(bits) if ty.is_float() => Source::pooled(ty, bits),
            _ => match self.fold_load(value) {
                Some(parts) => self.memory(parts),
                None => Source::operand(self.operand(value, Role::UseAny)),
            },
        }
    }

    /// For an instruction that reads at least 32 bits.
    pub fn source(&mut self, value: Value) -> Source {
        if self.ty(value).is_narrow() {
            Source::operand(self.operand(value, Role::UseAny))
        } else {
            self.exact_source(value)
        }
    }

    /// Defines `result` with an instruction that does not read its register.
    pub fn define(&mut self, result: Value, opcode: Opcode, source: Source) {
        let result = self.operand(result, Role::Def);
        self.emit_with(Inst::reg_rm(opcode, source.rm), &[result], source);
    }

    /// The operands of an instruction that turns `input` into `result` in place.
    pub fn in_place(&mut self, result: Value, input: Value) -> [Operand; 2] {
        [self.operand(result, Role::EarlyDef), self.operand(input, Role::Tied)]
    }

    pub fn memory_operation(&mut self, value: Value, op: Op) {
        match op {
            Op::ThreadLocal(symbol) => self.thread_local_address(value, symbol),
            Op::Load(_, address) => self.load(value, address),
            Op::Store(access, address, stored) => self.store(access, address, stored),
            Op::AtomicUpdate(op, pointer, operand) => self.atomic_update(value, op, pointer, operand),
            Op::CompareSwap(pointer, expected, new) => self.compare_swap(value, pointer, expected, new),
            Op::Machine(op, inputs) => self.machine(value, op, self.function.list(inputs)),
            other => unreachable!("{other:?} should not reach a target"),
        }
    }

    pub fn load(&mut self, result: Value, address: Address) {
        let source = self.memory_at(address, self.ty(result));
        self.define(result, load_opcode(self.ty(result)), source);
    }

    pub fn store(&mut self, access: Access, address: Address, stored: Value) {
        let ty = self.ty(stored);
        let target = self.memory_at(address, ty);
        if access == Access::Plain && self.try_update_in_memory(address, stored, target) {
            return;
        }
        // A float constant is stored as the integer with its bits.
        match (Type::int(ty.bytes()), self.immediate(stored)) {
            (Some(ty), Some(value)) => {
                let (opcode, immediate) = (STORE_IMMEDIATE.sized(ty), Immediate::of(ty, value));
                self.emit_with(Inst::Digit { opcode, digit: 0, rm: target.rm, immediate }, &[], target);
            }
            _ => {
                let stored = self.operand(stored, Role::Use);
                self.emit_with(Inst::reg_rm(store_opcode(ty), target.rm), &[stored], target);
            }
        }
    }

    /// Selects a load, an operation and a store to the same address as one instruction.
    fn try_update_in_memory(&mut self, address: Address, stored: Value, target: Source) -> bool {
        let ty = self.ty(stored);
        let Some(Op::Binary(op, a, b)) = self.foldable(stored) else { return false };
        let Some(alu) = alu_of(op).filter(|_| ty.is_int()) else { return false };
        let is_old = |value: Value| self.is_foldable_load(value) && self.op(value) == Op::Load(Access::Plain, address);
        let (old, change) = match (is_old(a), is_old(b)) {
            (true, _) => (a, b),
            (_, true) if alu != Alu::Sub => (b, a),
            _ => return false,
        };
        self.absorb(old);
        match self.immediate(change) {
            Some(value) => self.emit_with(alu.with_immediate(ty, target.rm, value), &[], target),
            None => {
                let change = self.operand(change, Role::Use);
                self.emit_with(Inst::reg_rm(alu.onto_rm().sized(ty), target.rm), &[change], target)
            }
        };
        true
    }

    pub fn thread_local_address(&mut self, result: Value, symbol: SymbolId) {
        let result = self.operand(result, Role::Def);
        self.emit(Inst::ThreadLocalAddress(symbol), &[result]);
    }

    pub fn atomic_update(&mut self, result: Value, op: AtomicOp, pointer: Value, operand: Value) {
        let ty = self.ty(result);
        let opcode = match op {
            AtomicOp::Swap => Opcode::plain(0x87),
            AtomicOp::Add => Opcode::escaped(0xc1).with_lock(),
        };
        let (target, operands) = (self.memory_at(pointer.into(), ty), self.in_place(result, operand));
        self.emit_with(Inst::reg_rm(opcode.sized(ty), target.rm), &operands, target);
    }

    pub fn compare_swap(&mut self, result: Value, pointer: Value, expected: Value, new: Value) {
        let ty = self.ty(result);
        let target = self.memory_at(pointer.into(), ty);
        let operands = [
            Operand::def_in(self.reg(result), RAX),
            Operand::read_in(self.reg(expected), RAX),
            self.operand(new, Role::Use),
        ];
        self.emit_with(Inst::reg_rm(Opcode::escaped(0xb1).with_lock().sized(ty), target.rm), &operands, target);
    }

    pub fn machine(&mut self, value: Value, op: MachineOp, inputs: &[Value]) {
        let (inst, operands) = match op {
            MachineOp::Fence => (Inst::Fence, Vec::new()),
            MachineOp::Pause => (Inst::Pause, Vec::new()),
            MachineOp::StackAllocate => (Inst::StackAllocate, self.in_place(value, inputs[0]).to_vec()),
            MachineOp::StackPointer => (Inst::StackPointer, vec![self.operand(value, Role::Def)]),
            MachineOp::ReadFloatControl => (Inst::ReadFloatControl, vec![self.operand(value, Role::Def)]),
            MachineOp::WriteFloatControl => (Inst::WriteFloatControl, vec![self.operand(inputs[0], Role::Use)]),
            MachineOp::Prefetch => {
                let target = self.memory_at(inputs[0].into(), Type::I8);
                self.emit_with(Inst::digit(Opcode::escaped(0x18), 1, target.rm), &[], target);
                return;
            }
            MachineOp::SystemCall
            | MachineOp::Roots
            | MachineOp::AndBlocks
            | MachineOp::OrBlocks
            | MachineOp::XorBlocks => unreachable!("shared code handles `{}`", op.spelling()),
        };
        self.emit(inst, &operands);
    }
}
