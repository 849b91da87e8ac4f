//! Which registers are in use at each program point, and by which bundle.

use super::points::{Points, reading, writing};
use crate::codegen::machine::{Location, Role, Run};
use crate::codegen::registers::{Reg, RegSet};

/// The number of points that one summary word covers.
const CHUNK: usize = 32;

/// A set of registers for each point.
#[derive(Clone)]
struct Masks {
    at_point: Vec<u64>,
    /// The union over each chunk, so that a long run is judged quickly.
    summary: Vec<u64>,
}

pub struct Occupancy {
    taken: Masks,
    /// The part of that which no eviction can change.
    claims: Masks,
    /// For each register and point, one more than the bundle there. A register's table is made when it is first assigned.
    owners: Vec<Vec<u32>>,
    /// The registers that instructions claim anywhere.
    pub claimed: RegSet,
}

impl Masks {
    fn absent(&self, runs: &[Run], candidates: RegSet) -> RegSet {
        let mut free = candidates.0;
        for run in runs {
            let (mut point, end) = (run.start as usize, run.end as usize);
            while point < end && free != 0 {
                let stop = end.min((point / CHUNK + 1) * CHUNK);
                let summary = self.summary[point / CHUNK];
                if summary & free != 0 {
                    free &= !if stop - point == CHUNK { summary } else { union(&self.at_point[point..stop]) };
                }
                point = stop;
            }
        }
        RegSet(free)
    }
}

impl Occupancy {
    pub fn new(points: &Points, callee_saved: RegSet) -> Occupancy {
        let body = points.body;
        let mut taken = vec![body.reserved.0; (points.count() as usize).next_multiple_of(CHUNK)];
        for (index, instruction) in body.instructions.iter().enumerate() {
            let (mut early, mut late) = (instruction.reserves, instruction.reserves.union(instruction.clobbers));
            for operand in body.operands_of(index) {
                match operand.role {
                    Role::UseAt(Location::Reg(reg)) => early.insert(reg),
                    Role::DefAt(Location::Reg(reg)) => late.insert(reg),
                    _ => {}
                }
            }
            taken[reading(index as u32) as usize] |= early.0;
            taken[writing(index as u32) as usize] |= late.0;
        }
        let claimed = RegSet(union(&taken));
        for run in &points.bare {
            taken[run.indices()].iter_mut().for_each(|word| *word |= callee_saved.0);
        }
        let summary: Vec<u64> = taken.chunks(CHUNK).map(union).collect();
        let claims = Masks { at_point: taken, summary };
        Occupancy { claimed, taken: claims.clone(), claims, owners: vec![Vec::new(); 64] }
    }

    pub fn taken_at(&self, point: u32) -> RegSet {
        RegSet(self.taken.at_point[point as usize])
    }

    /// Those of `candidates` that are free throughout `runs`.
    pub fn free(&self, runs: &[Run], candidates: RegSet) -> RegSet {
        self.taken.absent(runs, candidates)
    }

    /// Those of `candidates` that no instruction claims during `runs`.
    pub fn unclaimed(&self, runs: &[Run], candidates: RegSet) -> RegSet {
        self.claims.absent(runs, candidates)
    }

    pub fn occupy(&mut self, runs: &[Run], reg: Reg, bundle: u32) {
        let bit = 1u64 << reg.0;
        let owners = &mut self.owners[reg.0 as usize];
        if owners.is_empty() {
            *owners = vec![0; self.taken.at_point.len()];
        }
        for run in runs {
            owners[run.indices()].fill(bundle + 1);
            for word in &mut self.taken.at_point[run.indices()] {
                *word |= bit;
            }
            for word in &mut self.taken.summary[chunks_of(*run)] {
                *word |= bit;
            }
        }
    }

    pub fn release(&mut self, runs: &[Run], reg: Reg) {
        for run in runs {
            self.owners[reg.0 as usize][run.indices()].fill(0);
            for word in &mut self.taken.at_point[run.indices()] {
                *word &= !(1u64 << reg.0);
            }
            for chunk in chunks_of(*run) {
                self.taken.summary[chunk] = union(&self.taken.at_point[chunk * CHUNK..(chunk + 1) * CHUNK]);
            }
        }
    }

    /// Shows `accept` the bundles that hold `reg`, which must be unclaimed, during `runs`, some more than once. Stops
    /// with `false` as soon as it refuses one.
    pub fn all_holders(&self, runs: &[Run], reg: Reg, mut accept: impl FnMut(u32) -> bool) -> bool {
        let owners = &self.owners[reg.0 as usize];
        let mut previous = 0;
        for run in runs {
            for chunk in chunks_of(*run).filter(|&chunk| RegSet(self.taken.summary[chunk]).contains(reg)) {
                let points = (chunk * CHUNK).max(run.start as usize)..((chunk + 1) * CHUNK).min(run.end as usize);
                for &owner in owners.get(points).unwrap_or(&[]) {
                    if owner != previous && owner != 0 && !accept(owner - 1) {
                        return false;
                    }
                    previous = owner;
                }
            }
        }
        true
    }
}

fn union(words: &[u64]) -> u64 {
    let mut all = 0;
    for word in words {
        all |= *word;
    }
    all
}

fn chunks_of(run: Run) -> std::ops::Range<usize> {
    run.start as usize / CHUNK..(run.end as usize).div_ceil(CHUNK)
}
