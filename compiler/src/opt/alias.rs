//! Whether two accesses may touch the same bytes. It goes by where pointers come from, never by type.

use super::context::Context;
use super::facts::Footprint;
use crate::ir::{Access, Address, BinaryOp, BlockKind, Effects, Function, Op, SlotId, SymbolId, Value};
use crate::support::{BitSet, Id};

/// Some bytes of memory.
#[derive(Clone, Copy)]
pub struct Region {
    pub base: Value,
    pub start: i64,
    pub end: i64,
    /// The pointer that `base` is derived from.
    pub root: Value,
}

/// Follows `ptradd` back to the pointer that names the object.
pub fn root(function: &Function, mut pointer: Value) -> Value {
    while let Op::Binary(BinaryOp::PointerAdd, base, _) = function.op(pointer) {
        pointer = base;
    }
    pointer
}

impl Region {
    pub fn at(function: &Function, address: Address, size: u64) -> Self {
        let (mut base, mut start) = (address.base, i64::from(address.offset));
        if let Op::Binary(BinaryOp::PointerAdd, inner, offset) = function.op(base)
            && let Some(offset) = function.as_signed_constant(offset).and_then(|offset| i32::try_from(offset).ok())
        {
            (base, start) = (inner, start + i64::from(offset));
        }
        Self { base, start, end: start.saturating_add(size as i64), root: root(function, base) }
    }

    /// One side of a block operation. An unknown length reaches to the end of the object.
    pub fn of_block(function: &Function, pointer: Value, length: Value) -> Self {
        Self::at(function, pointer.into(), function.as_signed_constant(length).unwrap_or(i64::MAX).max(0) as u64)
    }

    pub fn covers(&self, other: &Region) -> bool {
        self.base == other.base && self.start <= other.start && other.end <= self.end
    }
}

pub struct Aliases {
    /// The slots whose address is used for more than reaching them.
    escaped: BitSet<SlotId>,
    /// The function's parameters, which cannot point into its own frame.
    params: BitSet<Value>,
    slot_count: usize,
    /// What an unknown pointer may reach. A pass can make one here from a global that is private everywhere else.
    shared: Footprint,
    leaked: BitSet<SymbolId>,
}

impl Aliases {
    pub fn of(cx: &Context, function: &Function) -> Self {
        let (mut escaped, mut leaked, mut shared) =
            (BitSet::new(function.slots.len()), BitSet::new(0), Footprint::SHARED);
        if !function.slots.is_empty() || cx.callees.is_none() {
            for_each_escape(function, |root| match function.op(root) {
                Op::SlotAddress(slot) => {
                    escaped.insert(slot);
                }
                Op::SymbolAddress(symbol) | Op::ThreadLocal(symbol)
                    if cx.facts.footprints[symbol] != Footprint::SHARED =>
                {
                    leaked.insert(symbol);
                    shared |= cx.facts.footprints[symbol];
                }
                _ => {}
            });
        }
        let mut params = BitSet::new(0);
        for &param in function.params() {
            params.insert(param);
        }
        Self { escaped, params, slot_count: function.slots.len(), shared, leaked }
    }

    /// The footprint of a global that no unknown pointer reaches.
    fn private_global(&self, cx: &Context, function: &Function, root: Value) -> Option<Footprint> {
        let (Op::SymbolAddress(symbol) | Op::ThreadLocal(symbol)) = function.op(root) else { return None };
        Some(cx.facts.footprints[symbol]).filter(|&own| own != Footprint::SHARED && !self.leaked.contains(symbol))
    }

    /// Whether the object can be reached only through pointers that visibly derive from `root`.
    pub fn is_private(&self, function: &Function, root: Value) -> bool {
        matches!(function.op(root), Op::SlotAddress(slot) if slot.index() < self.slot_count && !self.escaped.contains(slot))
    }

    /// Equal bases are taken to be equal pointers, so both regions must belong to the same trip round any loop that
    /// defines the base.
    pub fn may_overlap(&self, cx: &Context, function: &Function, a: &Region, b: &Region) -> bool {
        if a.base == b.base {
            return a.start < b.end && b.start < a.end;
        }
        if a.root == b.root && are_different_fields(function, a, b) {
            return false;
        }
        let is_object = |op: Op| matches!(op, Op::SlotAddress(_) | Op::SymbolAddress(_) | Op::ThreadLocal(_));
        let (first, second) = (function.op(a.root), function.op(b.root));
        if a.root == b.root || (is_object(first) && is_object(second)) {
            return first == second;
        }
        let is_out_of_reach = |object: Value, other: Value| {
            self.private_global(cx, function, object).is_some()
                || self.is_private(function, object)
                || (matches!(function.op(object), Op::SlotAddress(_)) && self.params.contains(other))
        };
        !is_out_of_reach(a.root, b.root) && !is_out_of_reach(b.root, a.root)
    }

    /// Whether the region may hold other bytes once the instruction completes, through its doing or another thread's.
    pub fn may_change(&self, cx: &Context, function: &Function, inst: Value, region: &Region) -> bool {
        let written = match function.op(inst) {
            Op::Store(Access::Plain | Access::Volatile, address, value) => {
                Region::at(function, address, function.ty(value).bytes())
            }
            Op::Block(op) => Region::of_block(function, op.destination, op.length),
            _ => {
                let is_exposed = !self.is_private(function, region.root);
                return is_exposed
                    && cx
                        .writes(function, inst)
                        .meets(self.private_global(cx, function, region.root).unwrap_or(self.shared));
            }
        };
        self.may_overlap(cx, function, &written, region)
    }

    /// Whether the instruction may read the region, or let another thread do so.
    pub fn may_read(&self, cx: &Context, function: &Function, inst: Value, region: &Region) -> bool {
        let read = match function.op(inst) {
            Op::Load(access, address) if access != Access::Atomic => {
                Region::at(function, address, function.ty(inst).bytes())
            }
            Op::Block(op) if op.kind != BlockKind::Fill => Region::of_block(function, op.source, op.length),
            _ => {
                return cx.effects(function, inst).has(Effects::READS | Effects::ORDERING)
                    && !self.is_private(function, region.root);
            }
        };
        self.may_overlap(cx, function, &read, region)
    }
}

/// Whether the regions are different parts of elements of one array, whichever elements those are.
fn are_different_fields(function: &Function, a: &Region, b: &Region) -> bool {
    let element = |region: &Region| {
        let Op::Binary(BinaryOp::PointerAdd, array, offset) = function.op(region.base) else { return None };
        let Op::Binary(op, _, scale) = function.op(offset) else { return None };
        let size = match (op, function.as_signed_constant(scale)?) {
            (BinaryOp::Mul, size @ 1..0x1_0000) => size,
            (BinaryOp::ShiftLeft, count @ 0..16) => 1 << count,
            _ => return None,
        };
        Some((array, size, region.end.checked_sub(region.start)?))
    };
    let (Some((array, size, a_length)), Some((other_array, other_size, b_length))) = (element(a), element(b)) else {
        return false;
    };
    let gap = (b.start - a.start).rem_euclid(size);
    (array, size) == (other_array, other_size) && a_length <= gap && b_length <= size - gap
}

/// Visits the root of each value that is used as anything but the address of an ordinary access.
pub fn for_each_escape(function: &Function, mut visit: impl FnMut(Value)) {
    let mut escape = |value: Value| visit(root(function, value));
    for block in function.blocks.values() {
        for &inst in &block.insts {
            match function.op(inst) {
                Op::Load(Access::Plain | Access::Invariant, _) => {}
                Op::Store(Access::Plain, _, value) | Op::Binary(BinaryOp::PointerAdd, _, value) => escape(value),
                Op::Block(op) => escape(op.length),
                _ => function.for_each_operand(inst, &mut escape),
            }
        }
        block.for_each_exit_operand(&mut escape);
    }
}
