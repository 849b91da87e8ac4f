//! Gives registers to bundles: parts of a group's life that are to be spent in one register.

use super::coalesce::Groups;
use super::liveness::{Liveness, Mention};
use super::occupancy::Occupancy;
use super::points::{self, Points};
use super::split::{Splitter, is_minimal};
use crate::codegen::lists::Lists;
use crate::codegen::machine::Run;
use crate::codegen::registers::{Bank, Reg, RegSet, RegisterFile};
use std::collections::BinaryHeap;

/// How much heavier a bundle must be to evict another. Near equals would only trade places, at great expense.
const EVICTION_MARGIN: f32 = 1.2;
/// A bundle that has been evicted this often no longer evicts others.
const EVICTION_LIMIT: u8 = 2;
/// The weight of a bundle that cannot be split any further.
const IMMOVABLE: f32 = 1.0e37;

#[derive(Clone, Copy)]
pub struct Segment {
    pub run: Run,
    pub reg: Reg,
}

pub struct Assignment {
    /// For each group, in order, where it is in a register.
    pub segments: Lists<Segment>,
    /// The register of each group that was never split.
    pub whole: Vec<Option<Reg>>,
    pub occupancy: Occupancy,
    pub saved: RegSet,
}

#[derive(Clone, Copy)]
struct Bundle {
    group: u32,
    /// Indices into `Assigner::runs`.
    runs: Run,
    /// The cost of keeping it in memory.
    worth: f32,
    /// That cost for each point that it covers.
    weight: f32,
    length: u32,
    reg: Option<Reg>,
    evictions: u8,
    is_whole: bool,
}

struct Assigner<'a> {
    points: &'a Points<'a>,
    file: &'a RegisterFile,
    groups: &'a Groups,
    splitter: Splitter<'a>,
    mentions: Lists<Mention>,
    bundles: Vec<Bundle>,
    runs: Vec<Run>,
    /// Length in the high half, and the complement of the bundle's index in the low half.
    queue: BinaryHeap<u64>,
    occupancy: Occupancy,
    /// The register that each group was last given.
    latest: Vec<Option<Reg>>,
    /// Callee-saved registers whose first use would cost a save and a restore.
    untouched: RegSet,
    /// The worth of the bundles that have been refused one of those since the last was taken.
    refused_worth: f32,
}

pub fn assign(points: &Points, file: &RegisterFile, liveness: &Liveness, groups: &Groups) -> Assignment {
    let body = points.body;
    let count = body.vregs.len();
    let keyed: Vec<(u32, Mention)> =
        liveness.mentions.iter().map(|&(vreg, mention)| (groups.group_of[vreg as usize], mention)).collect();
    let occupancy = Occupancy::new(points, file.callee_saved);
    let has_handlers = body.flow.nodes.iter().any(|node| node.is_landing);
    let mut assigner = Assigner {
        points,
        file,
        groups,
        splitter: Splitter::new(points, file),
        mentions: Lists::grouped(count, &keyed),
        bundles: Vec::with_capacity(count),
        runs: Vec::with_capacity(count),
        queue: BinaryHeap::new(),
        untouched: if has_handlers { RegSet::EMPTY } else { file.callee_saved.without(occupancy.claimed) },
        refused_worth: 0.0,
        occupancy,
        latest: vec![None; count],
    };
    let local = assigner.make_first_bundles(liveness);
    assigner.drain_queue();
    // Intervals in one block are coloured best from first to last.
    for key in local {
        assigner.place(key as u32);
        assigner.drain_queue();
    }
    assigner.finish()
}

impl Assigner<'_> {
    /// Queues the bundles that span blocks, and returns the others, each below its first point, in order.
    fn make_first_bundles(&mut self, liveness: &Liveness) -> Vec<u64> {
        let (points, groups) = (self.points, self.groups);
        let mut local = Vec::new();
        for (group, info) in points.body.vregs.iter().enumerate() {
            let all = groups.runs(liveness, group);
            if groups.group_of[group] as usize != group || all.is_empty() {
                continue;
            }
            let is_constant = info.constant.is_some();
            for runs in all.chunks(if is_constant { 1 } else { all.len() }) {
                let Some(index) = self.add_bundle(group as u32, runs, !is_constant) else { continue };
                let hull = points::hull(runs);
                if points.loop_at(hull.start).is_none() && points.block_at(hull.start) == points.block_at(hull.end - 1)
                    || hull.end < points.of_block(points.block_at(hull.start)).end
                {
                    local.push((u64::from(hull.start) << 32) | u64::from(index));
                } else {
                    self.enqueue(index);
                }
            }
        }
        local.sort_unstable();
        local
    }

    /// Makes a bundle, unless nothing in `runs` would gain from a register.
    fn add_bundle(&mut self, group: u32, runs: &[Run], is_whole: bool) -> Option<u32> {
        let all = self.mentions.get(group as usize);
        let (mut worth, mut length, mut needs_register) = (0.0, 0, false);
        for &run in runs {
            length += run.end - run.start;
            for mention in mentions_in(all, run) {
                worth += self.splitter.worth(*mention);
                needs_register |= mention.needs_register;
            }
        }
        if worth == 0.0 {
            return None;
        }
        let is_constant = self.points.body.vregs[group as usize].constant.is_some();
        let weight = if needs_register && is_minimal(runs) {
            IMMOVABLE
        } else {
            worth / (length + 24) as f32 * if is_constant { 0.25 } else { 1.0 }
        };
        let start = self.runs.len() as u32;
        self.runs.extend_from_slice(runs);
        let runs = Run::new(start, self.runs.len() as u32);
        self.bundles.push(Bundle { group, runs, worth, weight, length, reg: None, evictions: 0, is_whole });
        Some(self.bundles.len() as u32 - 1)
    }

    fn enqueue(&mut self, index: u32) {
        self.queue.push((u64::from(self.bundles[index as usize].length) << 32) | u64::from(!index));
    }

    fn drain_queue(&mut self) {
        while let Some(key) = self.queue.pop() {
            self.place(!(key as u32));
        }
    }

    fn place(&mut self, index: u32) {
        let (file, bundle) = (self.file, self.bundles[index as usize]);
        let bank = file.bank(self.points.body.vregs[bundle.group as usize].class);
        let free = self.occupancy.free(&self.runs[bundle.runs.indices()], bank.all);
        let cheap = free.without(self.untouched);
        let choice = if !cheap.is_empty() {
            self.hinted(bundle.group as usize, cheap).or_else(|| bank.first_of(cheap))
        } else if !free.is_empty() {
            bank.first_of(free).filter(|_| self.deserves_saved_register(&bundle, bank))
        } else {
            self.evict_for(&bundle, bank)
        };
        match choice {
            Some(reg) => {
                self.occupancy.occupy(&self.runs[bundle.runs.indices()], reg, index);
                self.bundles[index as usize].reg = Some(reg);
                self.latest[bundle.group as usize] = Some(reg);
                self.untouched = self.untouched.without(RegSet::of(&[reg]));
            }
            None => self.split(&bundle),
        }
    }

    /// A free register that would save a move.
    fn hinted(&self, group: usize, free: RegSet) -> Option<Reg> {
        let is_free = |reg: &Reg| free.contains(*reg);
        let mut partners = self.groups.partners.get(group).iter().take(4);
        self.latest[group]
            .filter(is_free)
            .or_else(|| self.groups.fixed_hint[group].map(|(reg, _)| reg).filter(is_free))
            .or_else(|| partners.find_map(|&partner| self.latest[partner as usize].filter(is_free)))
    }

    /// Whether a bundle justifies saving one more register on every call of the function.
    fn deserves_saved_register(&mut self, bundle: &Bundle, bank: &Bank) -> bool {
        if bundle.weight == IMMOVABLE {
            return true;
        }
        let runs = &self.runs[bundle.runs.indices()];
        let cold = self.points.cold();
        let only_cold_needs_it = points::hull(runs).end > cold.start
            && !self.occupancy.free(&points::subtract(runs, &[cold]), bank.all.without(self.untouched)).is_empty();
        if only_cold_needs_it {
            return false;
        }
        // Many bundles that are each worth little can share the one register.
        self.refused_worth += bundle.worth;
        let is_deserved = self.refused_worth >= 0.75 * self.points.body.flow.nodes[0].frequency;
        if is_deserved {
            self.refused_worth = 0.0;
        }
        is_deserved
    }

    /// Frees the register whose holders are lightest, if they are all lighter than `bundle`.
    fn evict_for(&mut self, bundle: &Bundle, bank: &Bank) -> Option<Reg> {
        if bundle.evictions >= EVICTION_LIMIT && bundle.weight != IMMOVABLE {
            return None;
        }
        let runs = &self.runs[bundle.runs.indices()];
        let mut limit = bundle.weight / EVICTION_MARGIN;
        let mut best = None;
        let unclaimed = self.occupancy.unclaimed(runs, bank.all);
        for &reg in bank.order.iter().filter(|&&reg| unclaimed.contains(reg)) {
            let mut heaviest = 0.0f32;
            let evictable = self.occupancy.all_holders(runs, reg, |holder| {
                heaviest = heaviest.max(self.bundles[holder as usize].weight);
                heaviest < limit
            });
            if evictable {
                (limit, best) = (heaviest, Some(reg));
            }
        }
        let reg = best?;
        let mut holders = Vec::new();
        self.occupancy.all_holders(runs, reg, |holder| {
            holders.push(holder);
            true
        });
        for holder in holders {
            let victim = &mut self.bundles[holder as usize];
            if victim.reg.take().is_some() {
                victim.evictions += 1;
                self.occupancy.release(&self.runs[victim.runs.indices()], reg);
                self.enqueue(holder);
            }
        }
        Some(reg)
    }

    fn split(&mut self, bundle: &Bundle) {
        assert!(bundle.weight != IMMOVABLE, "an instruction needs more registers than there are");
        let runs = &self.runs[bundle.runs.indices()];
        let all = self.mentions.get(bundle.group as usize);
        let mut mentions = Vec::new();
        for &run in runs {
            mentions.extend_from_slice(mentions_in(all, run));
        }
        for piece in self.splitter.split(runs, &mentions) {
            if let Some(index) = self.add_bundle(bundle.group, &piece, false) {
                self.enqueue(index);
            }
        }
    }

    fn finish(self) -> Assignment {
        let count = self.latest.len();
        let mut whole = vec![None; count];
        let mut keyed = Vec::new();
        for bundle in &self.bundles {
            match bundle.reg {
                Some(reg) if bundle.is_whole => whole[bundle.group as usize] = Some(reg),
                Some(reg) => keyed
                    .extend(self.runs[bundle.runs.indices()].iter().map(|&run| (bundle.group, Segment { run, reg }))),
                None => {}
            }
        }
        keyed.sort_by_key(|(_, segment)| segment.run.start);
        let saved = self.file.callee_saved.without(self.untouched);
        Assignment { segments: Lists::grouped(count, &keyed), whole, occupancy: self.occupancy, saved }
    }
}

fn mentions_in(mentions: &[Mention], run: Run) -> &[Mention] {
    let rest = &mentions[mentions.partition_point(|mention| mention.point < run.start)..];
    &rest[..rest.partition_point(|mention| mention.point < run.end)]
}
