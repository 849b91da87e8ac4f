//! What a debugger needs to know about a function's frame. It is gathered only under `-g`.

use super::emit::Assembler;
use super::frame::Frame;
use super::isa::Isa;
use super::select::Selected;
use crate::ir::{Slot, SlotId};
use crate::support::Arena;

/// Offsets here count from the caller's stack pointer.
#[derive(Clone, Default)]
pub struct FrameNotes {
    /// Each with the offset in the code from which it holds.
    pub states: Vec<(u32, FrameState)>,
    /// DWARF's number for each register that the prologue saves, and where.
    pub saved: Vec<(u8, i64)>,
    /// Each slot that is used, and the alignment to round its address up to.
    pub slots: Arena<SlotId, Option<(i64, u32)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct FrameState {
    /// From the frame's base to the caller's stack pointer.
    pub depth: u32,
    /// From the stack pointer to a word that holds the base, if they may differ.
    pub base_offset: Option<u32>,
    /// Whether the caller's registers are to be found where they were saved.
    pub has_saved: bool,
}

impl FrameNotes {
    /// `declared` has the slots as they were before any was enlarged to align it.
    pub fn of<T: Isa>(frame: &Frame, selected: &Selected<T>, declared: &Arena<SlotId, Slot>) -> FrameNotes {
        let depth = i64::from(T::unwind_row(frame).frame_size);
        let place = |(id, slot): (SlotId, &Slot)| {
            let align = if slot.align > T::abi().stack_alignment { slot.align } else { 1 };
            selected.needs.slots.contains(id).then(|| (i64::from(frame.slot_offsets[id]) - depth, align))
        };
        FrameNotes { states: Vec::new(), saved: T::saved_places(frame), slots: declared.iter().map(place).collect() }
    }
}

impl<T: Isa> Assembler<T> {
    /// A prologue or an epilogue calls this after each instruction that moves the stack pointer.
    pub fn note_depth(&mut self, depth: u32) {
        if let Some(&(_, last)) = self.frame_states.as_ref().and_then(|states| states.last()) {
            self.note_state(FrameState { depth, base_offset: None, ..last });
        }
    }

    pub(super) fn note_state(&mut self, state: FrameState) {
        if let Some(states) = &mut self.frame_states
            && states.last().is_none_or(|last| last.1 != state)
        {
            let label = self.buffer.new_label();
            self.buffer.bind(label);
            states.push((label, state));
        }
    }
}
