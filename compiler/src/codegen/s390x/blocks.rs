//! Selects the s390x instructions that work on a row of bytes: whole blocks, and fields of three.

use super::S390x;
use super::forms::*;
use super::instruction::Inst;
use super::memory::{Place, is_plain};
use crate::codegen::machine::{Operand, VReg};
use crate::codegen::registers::Class;
use crate::codegen::select::{Constant, Selector};
use crate::ir::{Access, Address, BinaryOp, BlockKind, BlockOp, Op, Type, UnaryOp, Value, helpers};

impl Selector<'_, S390x> {
    /// Selects a store of a load, or of a bitwise operation between the destination and a load, as one instruction.
    /// That goes a byte at a time, so the two must be known not to overlap.
    pub fn try_between_blocks(&mut self, to: Address, stored: Value) -> bool {
        let (form, old, loaded) = match self.foldable(stored) {
            Some(Op::Binary(op, a, b)) => {
                let form = match op {
                    BinaryOp::And => BlockForm::Nc,
                    BinaryOp::Or => BlockForm::Oc,
                    BinaryOp::Xor => BlockForm::Xc,
                    _ => return false,
                };
                let (old, loaded) = if self.is_load_of(a, to) { (a, b) } else { (b, a) };
                (form, Some(old), loaded)
            }
            _ => (BlockForm::Mvc, None, stored),
        };
        let (Op::Load(_, from), ty) = (self.op(loaded), self.ty(stored)) else { return false };
        if !self.are_apart((to, ty), (from, ty))
            || !self.is_foldable_load(loaded)
            || old.is_some_and(|old| !self.is_load_of(old, to))
        {
            return false;
        }
        let size = ty.bytes() as u32;
        old.into_iter().chain([loaded]).for_each(|load| self.absorb(load));
        let (to, from) = (self.block_place(to, size), self.block_place(from, size));
        self.between_blocks(form, size, &to, &from);
        true
    }

    /// A slot, or one register with a displacement that is short throughout the block.
    fn block_place(&mut self, address: Address, length: u32) -> Place {
        let parts = self.address(address, length.into());
        let place = self.place(parts);
        if is_plain(parts, MVI) && MVI.format.reaches(parts.offset + length as i32) {
            return place;
        }
        let start = self.temporary(Class::Int);
        self.access(LAY, &[Operand::def(start)], &place, 0);
        Place::of(&[start], 0)
    }

    fn between_blocks(&mut self, form: BlockForm, length: u32, to: &Place, from: &Place) {
        for done in (0..length).step_by(LONGEST_BLOCK as usize) {
            let mut operands: Vec<Operand> =
                from.memory.slot.map(|_| Operand::early(self.temporary(Class::Int))).into_iter().collect();
            operands.extend(to.operands.iter().chain(&from.operands).copied());
            let length = (length - done).min(LONGEST_BLOCK);
            self.emit(Inst::Block { form, length, to: to.displaced(done), from: from.displaced(done) }, &operands);
        }
    }

    /// The optimiser leaves only copies and fills of a modest constant length.
    pub fn block(&mut self, block: BlockOp) {
        let length = self.function.as_constant(block.length).unwrap_or(0) as u32;
        let to = self.block_place(block.destination.into(), length);
        if block.kind != BlockKind::Fill {
            let from = self.block_place(block.source.into(), length);
            return self.between_blocks(BlockForm::Mvc, length, &to, &from);
        }
        match self.function.as_constant(block.source) {
            Some(0) => return self.between_blocks(BlockForm::Xc, length, &to, &to),
            Some(byte) => self.access(MVIY, &[], &to, byte as i64),
            None => {
                let byte = Operand::read(self.reg(block.source));
                self.access(STCY, &[byte], &to, 0);
            }
        }
        // Each byte is copied from the one before it.
        self.between_blocks(BlockForm::Mvc, length - 1, &Place { memory: to.displaced(1), ..to.clone() }, &to);
    }

    /// The inputs are two pointers and a constant length.
    pub fn on_blocks(&mut self, form: BlockForm, inputs: &[Value]) {
        let length = self.function.as_constant(inputs[2]).unwrap_or(0) as u32;
        let (first, second) = (self.block_place(inputs[0].into(), length), self.block_place(inputs[1].into(), length));
        self.between_blocks(form, length, &first, &second);
    }

    /// If `order` is the kernel's comparison of two short blocks, sets the condition code as its sign would.
    pub fn try_compare_blocks(&mut self, order: Value) -> bool {
        let call = match self.foldable(order) {
            Some(Op::Unary(UnaryOp::SignExtend, call)) => call,
            _ => order,
        };
        let Some(inputs) = self.foldable_call(call, helpers::COMPARE) else { return false };
        let length = inputs.get(2).and_then(|&length| self.function.as_constant(length));
        let is_short = length.is_some_and(|length| (1..=u64::from(LONGEST_BLOCK)).contains(&length));
        if is_short {
            self.absorb(call);
            self.on_blocks(BlockForm::Clc, &inputs);
        }
        is_short
    }
}

/// A load or a store of part of a register.
#[derive(Clone, Copy)]
struct Part {
    address: Address,
    ty: Type,
    /// How many bits of the register lie below it.
    shift: u64,
}

/// The mask for `icm` and `stcm`, if a halfword and a byte follow each other both in memory and in the low word.
fn three_byte_mask(high: Part, low: Part) -> Option<i64> {
    let is_next =
        low.address.base == high.address.base && low.address.offset.checked_sub(2) == Some(high.address.offset);
    let is_in_word = matches!((high.shift, low.shift), (8, 0) | (16, 8));
    (is_next && is_in_word && (high.ty, low.ty) == (Type::I16, Type::I8)).then(|| 7 << (low.shift / 8))
}

impl Selector<'_, S390x> {
    /// What `value` shifts in that way and by how much, or else itself.
    fn unshifted(&self, value: Value, shift: BinaryOp) -> (Value, u64) {
        match self.op(value) {
            Op::Binary(op, inner, count) if op == shift => {
                self.function.as_constant(count).map_or((value, 0), |count| (inner, count))
            }
            _ => (value, 0),
        }
    }

    fn loaded_part(&self, value: Value) -> Option<(Value, Part)> {
        self.foldable(value)?;
        let (wide, shift) = self.unshifted(value, BinaryOp::ShiftLeft);
        let Op::Unary(UnaryOp::ZeroExtend, load) = self.foldable(wide)? else { return None };
        let Op::Load(_, address) = self.op(load) else { return None };
        self.is_foldable_load(load).then(|| (load, Part { address, ty: self.ty(load), shift }))
    }

    pub fn try_load_three_bytes(&mut self, value: Value) -> Option<VReg> {
        let Op::Binary(BinaryOp::Or, a, b) = self.op(value) else { return None };
        let (a, b) = (self.loaded_part(a)?, self.loaded_part(b)?);
        let ((high_load, high), (low_load, low)) = if a.1.shift > b.1.shift { (a, b) } else { (b, a) };
        let mask = three_byte_mask(high, low)?;
        self.absorb(high_load);
        self.absorb(low_load);
        let parts = self.address(high.address, 3);
        let (place, zero) = (self.place(parts), self.constant(Constant::Int(0)));
        Some(self.modify(Class::Int, Inst::Access(ICMY, place.memory, mask), zero, &place.operands))
    }

    fn stored_part(&self, address: Address, stored: Value) -> Option<(Value, Part)> {
        let Op::Unary(UnaryOp::Truncate, wide) = self.op(stored) else { return None };
        let (whole, shift) = self.unshifted(wide, BinaryOp::ShiftRightUnsigned);
        (!self.ty(whole).is_narrow()).then(|| (whole, Part { address, ty: self.ty(stored), shift }))
    }

    /// Selects a store together with the one before it, and yields the mask if it did.
    pub fn try_store_three_bytes(&mut self, address: Address, stored: Value) -> Option<i64> {
        let (whole, low) = self.stored_part(address, stored)?;
        let previous = self.previous_effect()?;
        let Op::Store(Access::Plain, start, halfword) = self.op(previous) else { return None };
        let (_, high) = self.stored_part(start, halfword).filter(|&(other, _)| other == whole)?;
        let mask = three_byte_mask(high, low)?;
        self.absorb(previous);
        let parts = self.address(start, 3);
        let (place, whole) = (self.place(parts), Operand::read(self.reg(whole)));
        self.access(STCMY, &[whole], &place, mask);
        Some(mask)
    }
}
