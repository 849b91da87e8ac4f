//! Matches address arithmetic against a target's addressing modes.
//!
//! An address starts as one register plus an offset. Each step opens up one of its terms, and is kept if the target
//! accepts the outcome.

use super::Selector;
use crate::codegen::isa::Isa;
use crate::ir::{Address, BinaryOp, Op, SlotId, SymbolId, Value};

/// Offsets from a slot or a symbol stay below this, so that adding that object's own position cannot overflow.
const LARGEST_OFFSET: i64 = 1 << 28;

/// The term of an address that is known before the program runs.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Anchor {
    None,
    Slot(SlotId),
    Symbol(SymbolId),
    ThreadLocal(SymbolId),
}

/// `anchor + base + (index << shift) + offset`
#[derive(Clone, Copy, Debug)]
pub struct AddressParts {
    pub anchor: Anchor,
    pub base: Option<Value>,
    pub index: Option<Value>,
    pub shift: u8,
    pub offset: i32,
}

impl AddressParts {
    pub fn new(base: Value, offset: i32) -> AddressParts {
        AddressParts { anchor: Anchor::None, base: Some(base), index: None, shift: 0, offset }
    }

    fn displaced(self, bytes: i64) -> Option<AddressParts> {
        Some(AddressParts { offset: small_offset(bytes.checked_add(self.offset.into())?)?, ..self })
    }
}

pub fn small_offset(bytes: i64) -> Option<i32> {
    (-LARGEST_OFFSET < bytes && bytes < LARGEST_OFFSET).then_some(bytes as i32)
}

impl<T: Isa> Selector<'_, T> {
    /// The richest form of `address` that an access of `size` bytes can use. The plainest is not checked, so a target
    /// must cope with any offset from a register.
    pub fn address(&mut self, address: Address, size: u64) -> AddressParts {
        self.enrich(AddressParts::new(address.base, address.offset), size)
    }

    /// The same, from any starting point. With a size of 0, the terms may be integers of any one type.
    pub fn enrich(&mut self, start: AddressParts, size: u64) -> AddressParts {
        let mut parts = start;
        let accepted = |parts: &AddressParts| {
            T::accepts_address(parts, size)
                && (parts.anchor == Anchor::None || small_offset(parts.offset.into()).is_some())
        };
        while let Some(richer) = (self.open_base(parts, size).filter(accepted))
            .or_else(|| self.open_index(parts).filter(accepted))
            .or_else(|| self.turn_index_into_base(parts).filter(accepted))
        {
            parts = richer;
        }
        if let Anchor::Slot(slot) = parts.anchor {
            self.out.needs.slots.insert(slot);
            self.uses_frame[self.node] = true;
        }
        parts
    }

    fn anchor_of(&self, value: Value) -> Option<Anchor> {
        match self.op(value) {
            Op::SlotAddress(slot) => Some(Anchor::Slot(slot)),
            Op::SymbolAddress(symbol) => Some(Anchor::Symbol(symbol)),
            Op::ThreadLocal(symbol) => Some(Anchor::ThreadLocal(symbol)),
            _ => None,
        }
    }

    /// The terms of a sum that need not be computed if its users add them themselves.
    fn terms(&self, value: Value, size: u64) -> Option<(Value, Value)> {
        let Op::Binary(BinaryOp::Add | BinaryOp::PointerAdd, a, b) = self.op(value) else { return None };
        let facts = self.facts.of(value);
        let is_only_an_address = size > 0 && facts.uses == facts.address_uses;
        let is_anchored = self.anchor_of(a).is_some();
        let is_free = is_anchored && self.function.as_constant(b).is_some();
        (is_free || ((facts.uses == 1 || is_only_an_address || is_anchored) && self.is_nearby(value))).then_some((a, b))
    }

    /// A value and the count, if `value` shifts it left by a constant.
    fn scaled(&self, value: Value) -> Option<(Value, u8)> {
        let Op::Binary(op, a, b) = self.op(value) else { return None };
        let count = match (op, self.function.as_constant(b)?) {
            (BinaryOp::ShiftLeft, count) => count,
            (BinaryOp::Mul, factor) if factor.is_power_of_two() => factor.trailing_zeros().into(),
            _ => return None,
        };
        (count <= 4 && self.is_nearby(value)).then_some((a, count as u8))
    }

    fn open_base(&self, parts: AddressParts, size: u64) -> Option<AddressParts> {
        let base = parts.base?;
        let is_unanchored = parts.anchor == Anchor::None;
        if let Some(anchor) = self.anchor_of(base) {
            return is_unanchored.then_some(AddressParts { anchor, base: None, ..parts });
        }
        let Some((a, b)) = self.terms(base, size) else {
            // The scaled term has to be the index.
            let (index, shift) = self.scaled(base).filter(|_| parts.shift == 0)?;
            return (shift > 0).then_some(AddressParts { base: parts.index, index: Some(index), shift, ..parts });
        };
        if let Some(bytes) = self.function.as_signed_constant(b) {
            return AddressParts { base: Some(a), ..parts }.displaced(bytes);
        }
        match (parts.index, self.anchor_of(a)) {
            (None, _) => Some(AddressParts { base: Some(a), index: Some(b), ..parts }),
            (Some(_), Some(anchor)) if is_unanchored => Some(AddressParts { anchor, base: Some(b), ..parts }),
            _ => None,
        }
    }

    fn open_index(&self, parts: AddressParts) -> Option<AddressParts> {
        let index = parts.index?;
        if let Some(constant) = self.function.as_signed_constant(index) {
            return AddressParts { index: None, shift: 0, ..parts }.displaced(constant.checked_mul(1 << parts.shift)?);
        }
        if let Some((inner, shift)) = self.scaled(index) {
            return Some(AddressParts { index: Some(inner), shift: parts.shift + shift, ..parts });
        }
        let Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), inner, constant) = self.foldable(index)? else {
            return None;
        };
        let step = self.function.as_signed_constant(constant)?.checked_mul(1 << parts.shift)?;
        AddressParts { index: Some(inner), ..parts }.displaced(if op == BinaryOp::Add {
            step
        } else {
            step.checked_neg()?
        })
    }

    /// Frees the index, so that the base can be opened in turn.
    fn turn_index_into_base(&self, parts: AddressParts) -> Option<AddressParts> {
        (parts.base.is_none() && parts.index.is_some() && parts.shift == 0).then_some(AddressParts {
            base: parts.index,
            index: None,
            ..parts
        })
    }
}
