//! Says where the references that a collector may change lie: in a frame, an object or the program's variables.

use super::{Access, Address, Function, Op, Slot, SlotId, Type, Value};
use crate::support::BitSet;

/// `count` references, of which the first is at `offset` and each other is `stride` bytes after the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReferenceRun {
    pub offset: u64,
    pub count: u64,
    pub stride: u64,
}

impl ReferenceRun {
    pub const BYTES: u64 = 8;
    pub const ONE: ReferenceRun = ReferenceRun { offset: 0, count: 1, stride: Self::BYTES };

    pub fn moved(self, bytes: u64) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }

    /// The words of a `TLayout`, which `lib/safepoints.pas` declares.
    pub fn layout_words(size: u64, runs: &[ReferenceRun]) -> Vec<u64> {
        let mut words = vec![size, runs.len() as u64];
        for run in runs {
            words.extend([run.offset, run.count, run.stride]);
        }
        words
    }
}

impl Function {
    /// What a [`MachineOp::Roots`](super::MachineOp::Roots) with these operands declares, if they are well formed.
    pub fn declared_roots(&self, operands: &[Value]) -> Option<(SlotId, ReferenceRun)> {
        let &[slot, offset, count, stride] = operands else { return None };
        let Op::SlotAddress(slot) = self.op(slot) else { return None };
        let (offset, count, stride) = (self.as_constant(offset)?, self.as_constant(count)?, self.as_constant(stride)?);
        let last = stride.checked_mul(count.checked_sub(1)?)?.checked_add(offset)?;
        let Slot { size, align } = self.slots[slot];
        let fits = last <= size.checked_sub(ReferenceRun::BYTES)? && u64::from(align) <= ReferenceRun::BYTES;
        fits.then_some((slot, ReferenceRun { offset, count, stride }))
    }

    pub fn as_slot(&self, value: Value) -> Option<SlotId> {
        if let Op::SlotAddress(slot) = self.op(value) { Some(slot) } else { None }
    }

    /// The slots of one word that are used in no way but plain loads and stores of that word.
    pub fn word_slots(&self) -> BitSet<SlotId> {
        let mut slots = BitSet::new(self.slots.len());
        for (id, _) in self.slots.iter().filter(|(_, slot)| slot.size == ReferenceRun::BYTES) {
            slots.insert(id);
        }
        let mut exclude = |value: Value| {
            if let Some(slot) = self.as_slot(value) {
                slots.remove(slot);
            }
        };
        for block in self.blocks.values() {
            for &inst in &block.insts {
                match self.op(inst) {
                    Op::Load(Access::Plain, Address { offset: 0, .. }) if self.ty(inst) == Type::PTR => {}
                    Op::Store(Access::Plain, Address { offset: 0, .. }, value) if self.ty(value) == Type::PTR => {
                        exclude(value)
                    }
                    _ => self.for_each_operand(inst, &mut exclude),
                }
            }
            block.for_each_exit_operand(&mut exclude);
        }
        slots
    }
}
