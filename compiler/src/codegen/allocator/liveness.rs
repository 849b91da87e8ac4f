//! Finds the points at which each virtual register is live, by walking from its uses back to its definition.

use super::points::{self, Points, before, instruction_at, reading, writing};
use crate::codegen::lists::Lists;
use crate::codegen::machine::{Body, Role, Run};
use crate::support::Id;

/// A definition or a use.
#[derive(Clone, Copy)]
pub struct Mention {
    pub point: u32,
    pub needs_register: bool,
    is_early_result: bool,
}

impl Mention {
    /// The first point at which the register is no longer needed for this mention.
    pub fn end(self) -> u32 {
        self.point + 1 + u32::from(self.is_early_result)
    }
}

pub struct Liveness {
    /// For each virtual register, sorted and disjoint. They start at its definition.
    pub runs: Lists<Run>,
    /// Every mention with its virtual register, in program order.
    pub mentions: Vec<(u32, Mention)>,
    /// Whether each virtual register is live on entry to a handler, and so must always be in its spill slot.
    pub reaches_handler: Vec<bool>,
}

/// The point at which an operand of `instruction` needs its value to be somewhere of the allocator's choosing.
pub fn point_of(role: Role, instruction: u32) -> u32 {
    match role {
        Role::Tied | Role::UseAt(_) | Role::Param => before(instruction),
        Role::Use | Role::UseAny | Role::EarlyDef => reading(instruction),
        Role::Def | Role::Pass => writing(instruction),
        Role::DefAt(_) => before(instruction + 1),
    }
}

pub fn analyse(body: &Body, points: &Points) -> Liveness {
    let mentions = collect_mentions(body);
    let by_vreg = Lists::grouped(body.vregs.len(), &mentions);
    let mut walk = Walk {
        points,
        stamp: 0,
        live_in: vec![0; body.blocks.len()],
        reach: vec![(0, 0); body.blocks.len()],
        pending: Vec::new(),
        touched: Vec::new(),
    };
    let mut liveness = Liveness { runs: Lists::new(), mentions, reaches_handler: vec![false; body.vregs.len()] };
    let mut runs = Vec::new();
    for (vreg, info) in body.vregs.iter().enumerate() {
        runs.clear();
        match (info.constant, by_vreg.get(vreg)) {
            (Some(constant), uses) => constant_runs(points, uses, constant.hoist, &mut runs),
            (None, []) => {}
            // An unread result still overwrites its register.
            (None, [definition]) if definition.needs_register => {
                runs.push(Run::new(definition.point, before(instruction_at(definition.point) + 1)));
            }
            (None, [_]) => {}
            (None, [definition, .., last]) if points.block_at(definition.point) == points.block_at(last.point) => {
                runs.push(Run::new(definition.point, last.point + 1));
            }
            (None, all) => liveness.reaches_handler[vreg] = walk.trace(all[0].point, &all[1..], &mut runs),
        }
        liveness.runs.push(&runs);
    }
    liveness
}

fn collect_mentions(body: &Body) -> Vec<(u32, Mention)> {
    let mut mentions: Vec<(u32, Mention)> = Vec::with_capacity(body.operands.len());
    let mut add = |operands: Run, instruction: u32| {
        for operand in &body.operands[operands.indices()] {
            let needs_register = match operand.role {
                Role::Use | Role::Def | Role::EarlyDef => true,
                Role::UseAny => body.vregs[operand.vreg.index()].constant.is_some(),
                _ => false,
            };
            let point = point_of(operand.role, instruction);
            let is_early_result = operand.role == Role::EarlyDef;
            let mut index = mentions.len();
            mentions.push((operand.vreg.index() as u32, Mention { point, needs_register, is_early_result }));
            while index > 0 && mentions[index - 1].1.point > point {
                mentions.swap(index - 1, index);
                index -= 1;
            }
        }
    };
    for block in &body.blocks {
        add(block.params, block.instructions.start);
        for instruction in block.instructions.start..block.instructions.end {
            add(body.instructions[instruction as usize].operands, instruction);
        }
    }
    mentions
}

/// A constant is live only at the instructions that need it in a register, or throughout the loops around them.
fn constant_runs(points: &Points, uses: &[Mention], hoist: bool, runs: &mut Vec<Run>) {
    for mention in uses.iter().filter(|mention| mention.needs_register) {
        let run = match points.loop_at(mention.point) {
            Some(index) if hoist => points.of_loop(index),
            _ => Run::new(before(instruction_at(mention.point)), mention.point + 1),
        };
        while runs.last().is_some_and(|&last| run.covers(last)) {
            runs.pop();
        }
        points::append(runs, run);
    }
}

/// Tables by block that serve one virtual register after another. An entry counts only if it has the current stamp.
struct Walk<'a> {
    points: &'a Points<'a>,
    stamp: u32,
    live_in: Vec<u32>,
    /// A stamp, and the point up to which the value is live in the block.
    reach: Vec<(u32, u32)>,
    pending: Vec<usize>,
    touched: Vec<usize>,
}

impl Walk<'_> {
    /// Finds the runs of a value that leaves its block. Returns whether it reaches a handler.
    fn trace(&mut self, definition: u32, uses: &[Mention], runs: &mut Vec<Run>) -> bool {
        let points = self.points;
        let flow = &points.body.flow;
        let home = points.block_at(definition);
        self.stamp += 1;
        self.touched.clear();
        self.live_in[home] = self.stamp;
        for mention in uses {
            self.extend(points.block_at(mention.point), mention.point + 1);
        }
        let mut reaches_handler = false;
        while let Some(block) = self.pending.pop() {
            reaches_handler |= flow.nodes[block].is_landing;
            for &predecessor in flow.predecessors.get(block) {
                self.extend(predecessor as usize, points.of_block(predecessor as usize).end);
            }
        }
        self.sort_touched(home);
        for &block in &self.touched {
            let start = if block == home { definition } else { points.of_block(block).start };
            points::append(runs, Run::new(start, self.reach[block].1));
        }
        reaches_handler
    }

    /// Where the blocks are dense, finding them again in order is quicker than sorting them.
    fn sort_touched(&mut self, first: usize) {
        let last = self.touched.iter().copied().max().unwrap_or(first);
        if last - first > 8 * self.touched.len() {
            return self.touched.sort_unstable();
        }
        self.touched.clear();
        for block in first..last + 1 {
            if self.reach[block].0 == self.stamp {
                self.touched.push(block);
            }
        }
    }

    fn extend(&mut self, block: usize, end: u32) {
        if self.reach[block].0 != self.stamp {
            self.touched.push(block);
        }
        self.reach[block] = (self.stamp, end);
        if self.live_in[block] != self.stamp {
            self.live_in[block] = self.stamp;
            self.pending.push(block);
        }
    }
}
