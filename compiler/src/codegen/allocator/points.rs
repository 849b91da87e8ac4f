//! Program points, three to an instruction, and operations on sorted runs of them.
//!
//! Moves happen on arrival at the first two. At `before`, values change places and fixed results of the previous
//! instruction are collected; at `reading`, tied and fixed inputs are put in place and then inputs are read; at
//! `writing`, registers are clobbered and results appear.

use crate::codegen::machine::{Body, Run};

pub fn before(instruction: u32) -> u32 {
    instruction * 3
}

pub fn reading(instruction: u32) -> u32 {
    instruction * 3 + 1
}

pub fn writing(instruction: u32) -> u32 {
    instruction * 3 + 2
}

pub fn instruction_at(point: u32) -> u32 {
    point / 3
}

/// Relates points to blocks and loops.
pub struct Points<'a> {
    pub body: &'a Body,
    block_of_instruction: Vec<u32>,
    /// The points before the prologue.
    pub bare: Vec<Run>,
}

impl<'a> Points<'a> {
    pub fn new(body: &'a Body) -> Points<'a> {
        let mut block_of_instruction = Vec::with_capacity(body.instructions.len());
        for (index, block) in body.blocks.iter().enumerate() {
            block_of_instruction.resize(block.instructions.end as usize, index as u32);
        }
        let mut points = Points { body, block_of_instruction, bare: Vec::new() };
        for block in (0..body.blocks.len()).filter(|&block| body.flow.nodes[block].is_bare) {
            let run = points.of_block(block);
            append(&mut points.bare, run);
        }
        points
    }

    pub fn count(&self) -> u32 {
        before(self.body.instructions.len() as u32)
    }

    pub fn block_at(&self, point: u32) -> usize {
        self.block_of_instruction[instruction_at(point) as usize] as usize
    }

    pub fn frequency_at(&self, point: u32) -> f32 {
        self.body.flow.nodes[self.block_at(point)].frequency
    }

    pub fn of_block(&self, block: usize) -> Run {
        let instructions = self.body.blocks[block].instructions;
        Run::new(before(instructions.start), before(instructions.end))
    }

    pub fn loop_at(&self, point: u32) -> Option<u32> {
        self.body.flow.nodes[self.block_at(point)].innermost_loop
    }

    pub fn of_loop(&self, index: u32) -> Run {
        let blocks = self.body.flow.loops[index as usize].nodes;
        Run::new(self.of_block(blocks.start as usize).start, self.of_block(blocks.end as usize - 1).end)
    }

    /// The points of the cold blocks, which come last.
    pub fn cold(&self) -> Run {
        let first = self.body.flow.first_cold;
        let start = if first < self.body.blocks.len() { self.of_block(first).start } else { self.count() };
        Run::new(start, self.count())
    }

    /// The blocks whose first point is in `run`.
    pub fn blocks_entered(&self, run: Run) -> std::ops::Range<usize> {
        let first = self.block_at(run.start);
        let first = if self.of_block(first).start == run.start { first } else { first + 1 };
        first..self.block_at(run.end - 1) + 1
    }
}

/// Adds `run`, which starts no earlier than the last one, joining the two if they touch.
pub fn append(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last) if last.end >= run.start => last.end = last.end.max(run.end),
        _ => runs.push(run),
    }
}

/// The runs from the first that ends after `point`.
pub fn runs_from(runs: &[Run], point: u32) -> &[Run] {
    &runs[runs.partition_point(|run| run.end <= point)..]
}

pub fn overlap(first: &[Run], second: &[Run]) -> bool {
    let (short, long) = if first.len() < second.len() { (first, second) } else { (second, first) };
    short.iter().any(|run| runs_from(long, run.start).first().is_some_and(|other| other.start < run.end))
}

/// Adds `extra`, which must not overlap `runs`.
pub fn insert_all(runs: &mut Vec<Run>, extra: &[Run]) {
    for &run in extra {
        let index = runs.partition_point(|other| other.end <= run.start);
        let joins_previous = index > 0 && runs[index - 1].end == run.start;
        let joins_next = index < runs.len() && runs[index].start == run.end;
        match (joins_previous, joins_next) {
            (true, true) => runs[index - 1].end = runs.remove(index).end,
            (true, false) => runs[index - 1].end = run.end,
            (false, true) => runs[index].start = run.start,
            (false, false) => runs.insert(index, run),
        }
    }
}

/// The parts of `runs` that are inside `window`.
pub fn clip(runs: &[Run], window: Run) -> Vec<Run> {
    let inside = runs_from(runs, window.start).iter().take_while(|run| run.start < window.end);
    inside.map(|run| Run::new(run.start.max(window.start), run.end.min(window.end))).collect()
}

/// The parts of `runs` that are outside all of `windows`.
pub fn subtract(runs: &[Run], windows: &[Run]) -> Vec<Run> {
    let mut rest = Vec::new();
    for run in runs {
        let mut start = run.start;
        for window in runs_from(windows, start).iter().take_while(|window| window.start < run.end) {
            if start < window.start {
                rest.push(Run::new(start, window.start));
            }
            start = window.end;
        }
        if start < run.end {
            rest.push(Run::new(start, run.end));
        }
    }
    rest
}

/// From the first point of `runs` to the last.
pub fn hull(runs: &[Run]) -> Run {
    Run::new(runs[0].start, runs[runs.len() - 1].end)
}
