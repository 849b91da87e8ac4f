//! Cuts a bundle that found no register into smaller ones, where the moves between them will cost least.
//!
//! Invariant: every mention that needs a register is in some piece, and every piece is smaller than the whole. A piece
//! that continues a value's life starts at a `before` point.

use super::liveness::Mention;
use super::points::{self, Points, before, instruction_at, writing};
use crate::codegen::machine::Run;
use crate::codegen::registers::RegisterFile;

/// Whether `runs` lie within one instruction, so that there is nothing left to split.
pub fn is_minimal(runs: &[Run]) -> bool {
    let hull = points::hull(runs);
    instruction_at(hull.start) == instruction_at(hull.end - 1)
}

pub struct Splitter<'a> {
    points: &'a Points<'a>,
    /// The points at which calls clobber registers, in order.
    calls: Vec<u32>,
}

impl<'a> Splitter<'a> {
    pub fn new(points: &'a Points<'a>, file: &RegisterFile) -> Splitter<'a> {
        let caller_saved = file.caller_saved();
        let instructions = points.body.instructions.iter().enumerate();
        let calls = instructions.filter(|(_, instruction)| caller_saved.without(instruction.clobbers).is_empty());
        Splitter { points, calls: calls.map(|(index, _)| writing(index as u32)).collect() }
    }

    /// What is lost if the value is in memory at `mention`.
    pub fn worth(&self, mention: Mention) -> f32 {
        self.points.frequency_at(mention.point) * if mention.needs_register { 1.0 } else { 0.6 }
    }

    pub fn split(&self, runs: &[Run], mentions: &[Mention]) -> Vec<Vec<Run>> {
        let hull = points::hull(runs);
        if points::overlap(runs, &self.points.bare) {
            let framed = points::subtract(runs, &self.points.bare);
            if !framed.is_empty() {
                return vec![points::subtract(runs, &framed), framed];
            }
        }
        let cold = self.points.cold();
        let windows =
            if hull.start < cold.start && hull.end > cold.start { vec![cold] } else { self.loops_used(hull, mentions) };
        if !windows.is_empty() {
            let mut pieces: Vec<Vec<Run>> = windows.iter().map(|&window| points::clip(runs, window)).collect();
            pieces.push(points::subtract(runs, &windows));
            return pieces;
        }
        if let Some(holes) = self.holes_around_calls(runs, mentions) {
            return vec![points::subtract(runs, &holes)];
        }
        let mut clusters = clusters(mentions, |cluster, next| self.can_extend(runs, cluster, next));
        if matches!(clusters[..], [only] if only.covers(hull)) {
            clusters = clusters_by_distance(mentions);
        }
        clusters.iter().map(|&cluster| points::clip(runs, cluster)).collect()
    }

    /// The outermost loops that hold some of the mentions but not the whole bundle.
    fn loops_used(&self, hull: Run, mentions: &[Mention]) -> Vec<Run> {
        let mut windows: Vec<Run> = Vec::new();
        for mention in mentions {
            if windows.last().is_some_and(|last| last.contains(mention.point)) {
                continue;
            }
            let mut outermost = None;
            let mut around = self.points.loop_at(mention.point);
            while let Some(index) = around.filter(|&index| !self.points.of_loop(index).covers(hull)) {
                outermost = Some(self.points.of_loop(index));
                around = self.points.body.flow.loops[index as usize].parent;
            }
            windows.extend(outermost);
        }
        windows
    }

    fn calls_in(&self, run: Run) -> &[u32] {
        let rest = &self.calls[self.calls.partition_point(|&call| call < run.start)..];
        &rest[..rest.partition_point(|&call| call < run.end)]
    }

    /// The stretches around calls to spend in memory, if the calls are rare enough for that to be the best plan.
    fn holes_around_calls(&self, runs: &[Run], mentions: &[Mention]) -> Option<Vec<Run>> {
        let mut budget: f32 = mentions.iter().map(|&mention| self.worth(mention)).sum();
        let mut holes: Vec<Run> = Vec::new();
        for &run in runs {
            for &call in self.calls_in(run) {
                if holes.last().is_some_and(|last| last.contains(call)) {
                    continue;
                }
                // A store before, and a load after.
                budget -= 2.5 * self.points.frequency_at(call);
                if budget <= 0.0 {
                    return None;
                }
                let mut hole = self.points.of_block(self.points.block_at(call));
                let next = mentions.partition_point(|mention| mention.point <= call);
                if next > 0 {
                    hole.start = hole.start.max(mentions[next - 1].end());
                }
                if let Some(mention) = mentions.get(next) {
                    hole.end = hole.end.min(before(instruction_at(mention.point)));
                }
                if !hole.contains(call) {
                    return None;
                }
                points::append(&mut holes, hole);
            }
        }
        (!holes.is_empty()).then_some(holes)
    }

    /// Whether a value that is loaded at the start of `cluster` simply stays in its register until `next`: with no call
    /// or loop on the way, and no way in from elsewhere.
    fn can_extend(&self, runs: &[Run], cluster: Run, next: u32) -> bool {
        const FURTHEST: u32 = 600;
        let points = self.points;
        let whole = Run::new(cluster.start, next);
        next - cluster.end <= FURTHEST
            && points::clip(runs, Run::new(cluster.end, next + 1)).iter().all(|&run| {
                self.calls_in(run).is_empty()
                    && points.blocks_entered(run).all(|block| {
                        let predecessors = points.body.flow.predecessors.get(block);
                        predecessors.iter().all(|&from| whole.contains(points.of_block(from as usize).end - 1))
                    })
            })
    }
}

/// Cuts wherever two mentions are at least as far apart as the average.
fn clusters_by_distance(mentions: &[Mention]) -> Vec<Run> {
    let first = instruction_at(mentions[0].point);
    let last = instruction_at(mentions[mentions.len() - 1].point);
    if first == last {
        // One instruction that would have been given a register if it needed one.
        return Vec::new();
    }
    let average = (last - first) / (mentions.len() as u32 - 1);
    clusters(mentions, |cluster, next| instruction_at(next) - instruction_at(cluster.end - 1) < average)
}

/// Gathers consecutive mentions while `joins` agrees. A lone mention that can do without a register is left out.
fn clusters(mentions: &[Mention], joins: impl Fn(Run, u32) -> bool) -> Vec<Run> {
    let mut found = Vec::new();
    let mut rest = mentions;
    while let Some(first) = rest.first() {
        let mut cluster = Run::new(before(instruction_at(first.point)), first.end());
        let mut count = 1;
        while let Some(next) = rest.get(count)
            && (instruction_at(next.point) == instruction_at(cluster.end - 1) || joins(cluster, next.point))
        {
            cluster.end = cluster.end.max(next.end());
            count += 1;
        }
        if count > 1 || first.needs_register {
            found.push(cluster);
        }
        rest = &rest[count..];
    }
    found
}
