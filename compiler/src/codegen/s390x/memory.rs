//! Selects s390x loads, stores, atomics and machine operations.

use super::branches::Mask;
use super::forms::*;
use super::instruction::{Inst, Memory};
use super::{S390x, by_width};
use crate::codegen::machine::{Operand, Role, VReg};
use crate::codegen::registers::Class;
use crate::codegen::select::{AddressParts, Anchor, Selector};
use crate::ir::{Access, Address, AtomicOp, BinaryOp, MachineOp, Op, Type, UnaryOp, Value};

/// An address, with the registers that it reads.
#[derive(Clone)]
pub struct Place {
    pub memory: Memory,
    pub operands: Vec<Operand>,
}

impl Place {
    pub fn of(registers: &[VReg], offset: i32) -> Place {
        let memory = Memory { slot: None, registers: registers.len() as u8, offset };
        Place { memory, operands: registers.iter().map(|&vreg| Operand::read(vreg)).collect() }
    }

    pub fn displaced(&self, bytes: u32) -> Memory {
        Memory { offset: self.memory.offset + bytes as i32, ..self.memory }
    }
}

fn by_size(ty: Type, forms: [Form; 4]) -> Form {
    forms[ty.bytes().trailing_zeros() as usize]
}

pub fn load_form(ty: Type, signed: bool) -> Form {
    match ty {
        Type::F32 | Type::F64 => by_width(ty, LEY, LDY),
        _ => by_size(ty, if signed { [LGB, LGH, LGF, LG] } else { [LLGC, LLGH, LLGF, LG] }),
    }
}

/// Forms with an address, and those that do the same at a symbol.
const RELATIVE: &[(Form, Form)] =
    &[(LG, LGRL), (LGF, LGFRL), (LGH, LGHRL), (LLGF, LLGFRL), (LLGH, LLGHRL), (STG, STGRL), (STY, STRL), (STHY, STHRL)];

impl Selector<'_, S390x> {
    pub fn place(&mut self, parts: AddressParts) -> Place {
        let registers: Vec<VReg> = parts.base.into_iter().chain(parts.index).map(|value| self.reg(value)).collect();
        let mut place = Place::of(&registers, parts.offset);
        if let Anchor::Slot(slot) = parts.anchor {
            place.memory.slot = Some(slot);
        }
        place
    }

    /// Emits an instruction whose operands are `own`, then those of the address.
    pub fn access(&mut self, form: Form, own: &[Operand], place: &Place, immediate: i64) {
        self.emit(Inst::Access(form, place.memory, immediate), &[own, &place.operands[..]].concat());
    }

    /// A load or a store of a value of this type.
    pub fn transfer(&mut self, form: Form, own: Operand, parts: AddressParts, ty: Type) {
        if let (Some(base), None) = (parts.base, parts.index)
            && let Op::SymbolAddress(symbol) = self.op(base)
            && let Some(&(_, relative)) = RELATIVE.iter().find(|pair| pair.0 == form)
            && parts.anchor == Anchor::None
            && self
                .module
                .data(symbol)
                .is_some_and(|data| (data.align | parts.offset as u32) & (ty.bytes() as u32 - 1) == 0)
        {
            self.emit(Inst::Relative(relative, symbol, parts.offset), &[own]);
        } else {
            let place = self.place(parts);
            self.access(form, &[own], &place, 0);
        }
    }

    pub fn memory_operation(&mut self, value: Value, op: Op) {
        let ty = self.ty(value);
        match op {
            Op::Load(_, address) => {
                let (parts, result) = (self.address(address, ty.bytes()), Operand::def(self.reg(value)));
                self.transfer(load_form(ty, false), result, parts, ty);
            }
            Op::Store(access, address, stored) => self.store(access, address, stored),
            Op::Block(block) => self.block(block),
            Op::ThreadLocal(symbol) => {
                let result = Operand::def(self.reg(value));
                self.emit(Inst::ThreadLocalAddress(symbol), &[result]);
            }
            Op::AtomicUpdate(op, pointer, operand) => self.atomic(value, Some(op), &[pointer, operand]),
            Op::CompareSwap(pointer, expected, new) => self.atomic(value, None, &[pointer, new, expected]),
            Op::Machine(op, inputs) => self.machine(value, op, self.function.list(inputs)),
            other => unreachable!("{other:?} should not reach a target"),
        }
    }

    fn store(&mut self, access: Access, address: Address, stored: Value) {
        let ty = self.ty(stored);
        let parts = self.address(address, ty.bytes());
        if access == Access::Plain
            && (self.try_between_blocks(address, stored)
                || self.try_add_in_memory(address, parts, stored)
                || self.try_store_three_bytes(address, stored).is_some())
        {
            return;
        }
        let small = self.function.as_signed_constant(stored).filter(|&value| i16::try_from(value).is_ok());
        let with_immediate = by_size(ty, [MVIY, MVHHI, MVHI, MVGHI]);
        if let Some(value) = small.filter(|_| is_plain(parts, with_immediate)) {
            let place = self.place(parts);
            return self.access(with_immediate, &[], &place, value);
        }
        let (form, stored) = match self.unswapped(stored) {
            Some(original) => (by_size(ty, [STCY, STRVH, STRV, STRVG]), original),
            None if ty.is_float() => (by_width(ty, STEY, STDY), stored),
            None => (by_size(ty, [STCY, STHY, STY, STG]), stored),
        };
        let stored = Operand::read(self.reg(stored));
        self.transfer(form, stored, parts, ty);
    }

    /// What `value` reverses the bytes of, if only the current instruction wants that done.
    fn unswapped(&self, value: Value) -> Option<Value> {
        match self.foldable(value)? {
            Op::Unary(UnaryOp::SwapBytes, original) => Some(original),
            Op::Unary(UnaryOp::Truncate, wide) if self.ty(value) == Type::I16 => {
                self.halfword_swapped_by(self.foldable(wide)?)
            }
            _ => None,
        }
    }

    /// The IR reverses a halfword as the upper half of a reversed word.
    pub fn halfword_swapped_by(&self, op: Op) -> Option<Value> {
        let Op::Binary(BinaryOp::ShiftRightUnsigned, swapped, count) = op else { return None };
        let Op::Unary(UnaryOp::SwapBytes, word) = self.foldable(swapped)? else { return None };
        let Op::Unary(UnaryOp::ZeroExtend, halfword) = self.foldable(word)? else { return None };
        let is_exact =
            (self.ty(halfword), self.ty(word), self.function.as_constant(count)) == (Type::I16, Type::I32, Some(16));
        is_exact.then_some(halfword)
    }

    pub fn is_load_of(&self, value: Value, address: Address) -> bool {
        self.is_foldable_load(value) && self.op(value) == Op::Load(Access::Plain, address)
    }

    fn try_add_in_memory(&mut self, address: Address, parts: AddressParts, stored: Value) -> bool {
        let ty = self.ty(stored);
        let Some(Op::Binary(op @ (BinaryOp::Add | BinaryOp::PointerAdd | BinaryOp::Sub), old, step)) =
            self.foldable(stored)
        else {
            return false;
        };
        let step = self
            .function
            .as_signed_constant(step)
            .map(|step| if op == BinaryOp::Sub { step.wrapping_neg() } else { step });
        let Some(step) =
            step.filter(|&step| i8::try_from(step).is_ok() && !ty.is_narrow() && self.is_load_of(old, address))
        else {
            return false;
        };
        self.absorb(old);
        let place = self.place(parts);
        self.access(by_width(ty, ASI, AGSI), &[], &place, step);
        true
    }

    /// The inputs are the pointer, what to store or add, and without an operation what is expected.
    fn atomic(&mut self, result: Value, op: Option<AtomicOp>, inputs: &[Value]) {
        let (ty, result) = (self.ty(result), self.reg(result));
        let inputs: Vec<Operand> = inputs.iter().map(|&input| Operand::read(self.reg(input))).collect();
        let place = Place::of(&[inputs[0].vreg], 0);
        let mut operands = vec![Operand::early(result)];
        let inst = match op {
            _ if ty.is_narrow() => {
                operands.extend([0; 3].map(|_| Operand::early(self.temporary(Class::Int))));
                Inst::NarrowAtomic(op, ty)
            }
            Some(AtomicOp::Swap) => Inst::AtomicSwap(ty),
            Some(AtomicOp::Add) => {
                self.access(by_width(ty, LAA, LAAG), &[Operand::def(result), inputs[1]], &place, 0);
                self.emit(FENCE, &[]);
                return;
            }
            None => {
                return self.access(
                    by_width(ty, CSY, CSG),
                    &[operands[0], Operand::tied(inputs[2].vreg), inputs[1]],
                    &place,
                    0,
                );
            }
        };
        operands.extend(inputs);
        self.emit(inst, &operands);
    }

    fn machine(&mut self, value: Value, op: MachineOp, inputs: &[Value]) {
        let mut operand = |value: Value, role: Role| Operand::new(self.reg(value), role);
        let (inst, operands) = match op {
            MachineOp::Fence => (FENCE, Vec::new()),
            MachineOp::Pause => (Inst::Serialise(Mask(0)), Vec::new()),
            MachineOp::StackAllocate => {
                (Inst::StackAllocate, vec![operand(value, Role::EarlyDef), operand(inputs[0], Role::Tied)])
            }
            MachineOp::StackPointer => (Inst::StackPointer, vec![operand(value, Role::Def)]),
            MachineOp::ReadFloatControl => (Inst::Plain(EFPC, 0), vec![operand(value, Role::Def)]),
            MachineOp::WriteFloatControl => (Inst::Plain(SFPC, 0), vec![operand(inputs[0], Role::Use)]),
            MachineOp::Prefetch => {
                const FOR_READING: i64 = 1;
                let parts = self.address(inputs[0].into(), 1);
                let place = self.place(parts);
                return self.access(PFD, &[], &place, FOR_READING);
            }
            MachineOp::AndBlocks => return self.on_blocks(BlockForm::Nc, inputs),
            MachineOp::OrBlocks => return self.on_blocks(BlockForm::Oc, inputs),
            MachineOp::XorBlocks => return self.on_blocks(BlockForm::Xc, inputs),
            MachineOp::SystemCall | MachineOp::Roots => unreachable!("shared code handles `{}`", op.spelling()),
        };
        self.emit(inst, &operands);
    }
}

const FENCE: Inst = Inst::Serialise(Mask(14));

/// Whether a form that has no index can hold the address, as far as is known before the frame is laid out.
pub fn is_plain(parts: AddressParts, form: Form) -> bool {
    parts.index.is_none() && (parts.anchor == Anchor::None || parts.base.is_none()) && form.format.reaches(parts.offset)
}
