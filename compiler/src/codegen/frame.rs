//! Lays out the part of a stack frame that is alike on every target.
//!
//! Upward from the base: the callee's register save area, outgoing arguments, the saved base if the stack pointer
//! moves, spill slots, then the function's own slots, smallest first. Above those the target saves registers.

use super::allocator::Allocation;
use super::isa::Abi;
use super::registers::RegSet;
use crate::ir::{Function, SlotId};
use crate::support::{Arena, BitSet};

/// Keeps every offset, with a displacement added, within 32 signed bits.
const LARGEST_FRAME: u64 = 1 << 30;

/// What selection has found that the frame must provide for.
pub struct FrameNeeds {
    pub makes_calls: bool,
    pub sets_frame_pointer: bool,
    pub outgoing_size: u32,
    /// Whether the function allocates on the stack as it runs.
    pub is_dynamic: bool,
    pub slots: BitSet<SlotId>,
}

#[derive(Default)]
pub struct Frame {
    pub makes_calls: bool,
    /// Whether a debugger should find the customary prologue. The register is free for other uses afterwards.
    pub sets_frame_pointer: bool,
    /// Callee-saved registers that the prologue must save.
    pub saved: RegSet,
    /// If the function allocates on the stack as it runs, its frame pointer holds the base. So that an unwinder can
    /// find it, a copy is kept this far above the stack pointer, and new memory starts 8 bytes further on.
    pub base_offset: Option<u32>,
    pub spill_offset: u32,
    pub slot_offsets: Arena<SlotId, u32>,
    /// From the base to the end of the slots: a multiple of the stack's alignment.
    pub locals_size: u32,
}

impl Frame {
    /// Fails if the frame is too large.
    pub fn lay_out(abi: &Abi, function: &Function, needs: &FrameNeeds, allocation: &Allocation) -> Option<Frame> {
        let outgoing_end = if needs.makes_calls { abi.register_save_area + needs.outgoing_size } else { 0 };
        let base_offset = needs.is_dynamic.then_some(outgoing_end);
        let spill_offset = (outgoing_end + if needs.is_dynamic { 8 } else { 0 }).next_multiple_of(abi.stack_alignment);
        let mut slots: Vec<SlotId> = needs.slots.iter().collect();
        slots.sort_by_key(|&slot| function.slots[slot].size);
        let mut slot_offsets = Arena::filled(function.slots.len(), 0);
        let mut size = u64::from(spill_offset + allocation.spill_size);
        for id in slots {
            let slot = function.slots[id];
            // Word-sized copies of larger slots are quicker if they are aligned.
            let offset =
                size.next_multiple_of(if slot.size >= 8 { slot.align.max(8) } else { slot.align.max(1) }.into());
            slot_offsets[id] = offset as u32;
            size = offset.saturating_add(slot.size);
            if size > LARGEST_FRAME {
                return None;
            }
        }
        let locals_size = (size as u32).next_multiple_of(abi.stack_alignment);
        let (makes_calls, sets_frame_pointer, mut saved) =
            (needs.makes_calls, needs.sets_frame_pointer, allocation.saved);
        if sets_frame_pointer {
            saved.insert(abi.frame_pointer);
        }
        Some(Frame { makes_calls, sets_frame_pointer, saved, base_offset, spill_offset, slot_offsets, locals_size })
    }
}
