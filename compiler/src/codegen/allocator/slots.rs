//! Lays out the spill area. Groups that are never live at once share a slot.

use super::coalesce::Groups;
use super::liveness::Liveness;
use super::points;
use crate::codegen::machine::{Body, Location, Run};

/// How many existing slots are tried before a new one is made.
const ATTEMPTS: usize = 24;

struct Slot {
    offset: u32,
    size: u32,
    busy: Vec<Run>,
}

pub struct Slots<'a> {
    body: &'a Body,
    liveness: &'a Liveness,
    groups: &'a Groups,
    offset_of_group: Vec<Option<u32>>,
    slots: Vec<Slot>,
    /// The slot to try first. It moves on, so that a function with many slots reuses all of them.
    cursor: usize,
    spare: Option<u32>,
    size: u32,
}

impl<'a> Slots<'a> {
    pub fn new(body: &'a Body, liveness: &'a Liveness, groups: &'a Groups) -> Slots<'a> {
        let offset_of_group = vec![None; body.vregs.len()];
        Slots { body, liveness, groups, offset_of_group, slots: Vec::new(), cursor: 0, spare: None, size: 0 }
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    /// Replaces the group that a spill location names by its offset.
    pub fn place(&mut self, location: &mut Location) {
        if let Location::Spill(group) = *location {
            let offset = self.offset_of_group[group as usize].unwrap_or_else(|| self.find_room(group as usize));
            self.offset_of_group[group as usize] = Some(offset);
            *location = Location::Spill(offset);
        }
    }

    /// A slot for a value of any class, which holds nothing from one instruction to the next.
    pub fn spare(&mut self) -> Location {
        let largest = |body: &Body| body.vregs.iter().fold(8, |size, vreg| vreg.class.spill_size().max(size));
        let offset = self.spare.unwrap_or_else(|| self.grow(largest(self.body)));
        self.spare = Some(offset);
        Location::Spill(offset)
    }

    fn find_room(&mut self, group: usize) -> u32 {
        let runs = self.groups.runs(self.liveness, group);
        let size = self.body.vregs[group].class.spill_size();
        for _ in 0..self.slots.len().min(ATTEMPTS) {
            let slot = &mut self.slots[self.cursor];
            if slot.size == size && !points::overlap(&slot.busy, runs) {
                points::insert_all(&mut slot.busy, runs);
                return slot.offset;
            }
            self.cursor = (self.cursor + 1) % self.slots.len();
        }
        let offset = self.grow(size);
        self.slots.push(Slot { offset, size, busy: runs.to_vec() });
        offset
    }

    fn grow(&mut self, size: u32) -> u32 {
        let offset = self.size.next_multiple_of(size);
        self.size = offset + size;
        offset
    }
}
