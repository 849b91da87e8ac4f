//! Recognises an integer that is put together from adjacent bytes, as portable code reads one, and loads it whole.

use super::Simplifier;
use crate::ir::{Access, Address, BinaryOp, Op, Type, UnaryOp, Value};

/// A load, and how many bits up the integer has it.
struct Part {
    load: Value,
    address: Address,
    shift: u64,
}

impl Simplifier<'_> {
    /// The value of `a | b`, if that is all of the bytes of a wider load, in either order.
    pub(super) fn join_bytes(&mut self, a: Value, b: Value) -> Option<Value> {
        let mut parts = Vec::new();
        self.find_parts(a, 0, &mut parts)?;
        self.find_parts(b, 0, &mut parts)?;
        parts.sort_by_key(|part| part.address.offset);
        let (whole, start) = (Type::int(parts.len() as u64)?, parts[0].address);
        let last = parts.len() as u64 - 1;
        let follows = |position: fn(u64, u64) -> u64| {
            (0..).zip(&parts).all(|(index, part): (u64, &Part)| {
                let is_adjacent = part.address.base == start.base
                    && i64::from(part.address.offset) == i64::from(start.offset) + index as i64;
                is_adjacent && part.shift == 8 * position(index, last)
            })
        };
        let is_big_endian = follows(|index, last| last - index);
        if !(is_big_endian || follows(|index, _| index))
            || whole.is_narrow()
            || !parts.iter().all(|part| self.is_still_in_memory(part.load))
        {
            return None;
        }
        let load = self.function.new_inst(Op::Load(Access::Plain, start), whole, self.loc);
        let mut value = self.load(load);
        if is_big_endian != self.cx.options.target.layout().big_endian {
            value = self.make(Op::Unary(UnaryOp::SwapBytes, value), whole);
        }
        Some(self.resize(value, self.ty(a), false))
    }

    fn find_parts(&self, value: Value, shift: u64, parts: &mut Vec<Part>) -> Option<()> {
        match self.op(value) {
            _ if parts.len() == 8 || shift >= 64 => None,
            Op::Load(Access::Plain, address) if self.ty(value) == Type::I8 => {
                parts.push(Part { load: value, address, shift });
                Some(())
            }
            Op::Unary(UnaryOp::ZeroExtend, inner) => self.find_parts(inner, shift, parts),
            // Only if the shift loses nothing.
            Op::Binary(BinaryOp::ShiftLeft, inner, count) => {
                let room = self.possible(inner).leading_zeros() + self.ty(inner).bits() - 64;
                let count = self.bits(count).filter(|&count| count <= room.into())?;
                self.find_parts(inner, shift + count, parts)
            }
            Op::Binary(BinaryOp::Or, a, b) => {
                self.find_parts(b, shift, parts).and_then(|()| self.find_parts(a, shift, parts))
            }
            _ => None,
        }
    }
}
