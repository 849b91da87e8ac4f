//! Selects AArch64 loads, stores, atomics and machine operations.

use super::Arm;
use super::instruction::*;
use super::registers::ZERO;
use crate::codegen::machine::{Operand, VReg};
use crate::codegen::registers::{Class, Reg};
use crate::codegen::select::{AddressParts, Anchor, Constant, Selector};
use crate::ir::{Access, Address, MachineOp, Op, Type, Value};

const LOAD_ACQUIRE: u32 = 0x08df_fc00;
const STORE_RELEASE: u32 = 0x089f_fc00;

impl Selector<'_, Arm> {
    /// `data` is an operand, or the register that is always used.
    pub fn access(&mut self, transfer: Transfer, data: Result<Operand, Reg>, parts: AddressParts, is_volatile: bool) {
        let slot = if let Anchor::Slot(slot) = parts.anchor { Some(slot) } else { None };
        let mut memory = Memory { slot, index: None, offset: parts.offset, fixed_data: data.err(), is_volatile };
        let mut operands: Vec<Operand> = data.into_iter().collect();
        operands.extend(parts.base.map(|base| Operand::read(self.reg(base))));
        if let Some(index) = parts.index {
            let from_word = self.extended(index).filter(|&(_, narrow)| self.ty(narrow) == Type::I32);
            let (option, index) = from_word.unwrap_or((extension(Type::I64, false), index));
            memory.index = Some(option | (u32::from(parts.shift > 0) << 12));
            operands.push(Operand::read(self.reg(index)));
        }
        self.emit(Inst::Memory(transfer, memory), &operands);
    }

    pub fn memory_operation(&mut self, value: Value, op: Op) {
        match op {
            Op::ThreadLocal(symbol) => {
                let result = Operand::def(self.reg(value));
                self.emit(Inst::ThreadLocalAddress(symbol), &[result]);
            }
            Op::Load(access, address) => self.load(value, access, address),
            Op::Store(access, address, stored) => self.store(access, address, stored),
            Op::AtomicUpdate(op, pointer, operand) => {
                self.atomic(Inst::AtomicUpdate(op, self.ty(value)), value, &[pointer, operand])
            }
            Op::CompareSwap(pointer, expected, new) => {
                self.atomic(Inst::CompareSwap(self.ty(value)), value, &[pointer, expected, new])
            }
            Op::Machine(op, inputs) => self.machine(value, op, self.function.list(inputs)),
            other => unreachable!("{other:?} should not reach a target"),
        }
    }

    pub fn load(&mut self, value: Value, access: Access, address: Address) {
        let (ty, result) = (self.ty(value), self.reg(value));
        if access == Access::Atomic && !ty.is_float() {
            let pointer = self.pointer(address);
            return self.define(result, LOAD_ACQUIRE | (size_log2(ty) << 30), DN, &[pointer]);
        }
        let parts = self.address(address, ty.bytes());
        self.access(
            Transfer::load(ty),
            Ok(Operand::def(result)),
            parts,
            matches!(access, Access::Volatile | Access::Atomic),
        );
        if access == Access::Atomic {
            self.fence();
        }
    }

    pub fn store(&mut self, access: Access, address: Address, value: Value) {
        let ty = self.ty(value);
        if access == Access::Atomic && !ty.is_float() {
            let inputs = [self.reg(value), self.pointer(address)];
            return self.consume(STORE_RELEASE | (size_log2(ty) << 30), DN, &inputs);
        }
        if access == Access::Atomic {
            self.fence();
        }
        let (transfer, data) = match Type::int(ty.bytes()) {
            Some(bits) if self.function.as_constant(value) == Some(0) => (Transfer::store(bits), Err(ZERO)),
            _ => (Transfer::store(ty), Ok(Operand::read(self.reg(value)))),
        };
        let parts = self.address(address, ty.bytes());
        self.access(transfer, data, parts, access != Access::Plain);
    }

    /// The whole address in a register.
    fn pointer(&mut self, address: Address) -> VReg {
        let base = self.reg(address.base);
        if address.offset == 0 {
            return base;
        }
        let offset = self.constant(Constant::Int(i64::from(address.offset) as u64));
        self.compute(Class::Int, ADD | WIDE, DNM, &[base, offset])
    }

    fn fence(&mut self) {
        self.consume(0xd503_3bbf, &[], &[]);
    }

    pub fn atomic(&mut self, inst: Inst, old: Value, inputs: &[Value]) {
        let mut operands = vec![Operand::early(self.reg(old))];
        operands.extend(inputs.iter().map(|&input| Operand::read(self.reg(input))));
        self.emit(inst, &operands);
    }

    pub fn machine(&mut self, value: Value, op: MachineOp, inputs: &[Value]) {
        match op {
            MachineOp::Fence => self.fence(),
            MachineOp::Pause => self.consume(0xd503_203f, &[], &[]),
            MachineOp::Prefetch => {
                let parts = self.address(inputs[0].into(), 8);
                // In this instruction, register 0 means "for reading, into the first level".
                self.access(Transfer::PREFETCH, Err(Reg(0)), parts, true);
            }
            MachineOp::StackAllocate => {
                let operands = [Operand::def(self.reg(value)), Operand::read(self.reg(inputs[0]))];
                self.emit(Inst::StackAllocate, &operands);
            }
            MachineOp::StackPointer | MachineOp::ReadFloatControl => {
                let result = self.reg(value);
                self.define(result, if op == MachineOp::StackPointer { 0x9100_03e0 } else { 0xd53b_4400 }, D, &[]);
            }
            MachineOp::WriteFloatControl => {
                let control = self.widened(inputs[0], false);
                self.consume(0xd51b_4400, D, &[control]);
            }
            MachineOp::SystemCall
            | MachineOp::Roots
            | MachineOp::AndBlocks
            | MachineOp::OrBlocks
            | MachineOp::XorBlocks => unreachable!("shared code handles `{}`", op.spelling()),
        }
    }
}
