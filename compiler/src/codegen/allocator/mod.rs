//! The register allocator, for every target.
//!
//! 1. `liveness` finds the program points at which each virtual register is live.
//! 2. `coalesce` joins those that a move would connect into groups, which share a register and a spill slot.
//! 3. `assign` gives each group a register, longest first. A group that finds none evicts lighter ones, or else `split`
//!    cuts it into bundles that try again: away from cold code, then at loops, then around calls, then between uses.
//!    Whatever no bundle covers lives in the group's spill slot.
//! 4. `resolve` adds the moves between the pieces, and `parallel_move` puts those of one point in order.
//! 5. `redundant` drops those that would change nothing.
//!
//! `checker` judges the result without trusting any of this.

mod assign;
pub mod checker;
mod coalesce;
mod liveness;
mod occupancy;
mod parallel_move;
mod points;
mod redundant;
mod resolve;
mod slots;
mod split;

use super::machine::{Body, Location};
use super::registers::{Class, RegSet, RegisterFile};

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub from: Location,
    pub to: Location,
    pub class: Class,
}

pub struct Allocation {
    /// The place of each operand when its instruction runs.
    pub locations: Vec<Location>,
    /// The moves to make, in this order, each with the index of the instruction that it precedes.
    pub moves: Vec<(u32, Move)>,
    /// The size of the spill area. Its 16-byte slots are at multiples of 16.
    pub spill_size: u32,
    /// The callee-saved registers that the function must preserve.
    pub saved: RegSet,
}

impl Allocation {
    /// The index of the first move that precedes `instruction` or a later one.
    pub fn first_move_from(&self, instruction: u32) -> usize {
        self.moves.partition_point(|&(before, _)| before < instruction)
    }
}

pub fn allocate(body: &Body, file: &RegisterFile) -> Allocation {
    let points = points::Points::new(body);
    let liveness = liveness::analyse(body, &points);
    let groups = coalesce::coalesce(body, &liveness);
    let assignment = assign::assign(&points, file, &liveness, &groups);
    let mut allocation = resolve::resolve(&points, file, &liveness, &groups, &assignment);
    redundant::drop_redundant_moves(body, file, &mut allocation);
    allocation
}
