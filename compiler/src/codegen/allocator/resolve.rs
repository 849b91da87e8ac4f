//! Turns an assignment into a place for every operand, and the moves that bring values to those places.
//!
//! A split value is stored either once, at its definition, or each time it leaves a register: whichever runs less often.

use super::assign::Assignment;
use super::coalesce::Groups;
use super::liveness::{Liveness, point_of};
use super::points::{Points, before, instruction_at, reading, runs_from};
use super::slots::Slots;
use super::{Allocation, Move, parallel_move};
use crate::codegen::machine::{Location, Role, Run};
use crate::codegen::registers::RegisterFile;
use crate::support::Id;

/// Until `Slots` has placed them, `Location::Spill` holds the number of a group.
struct Resolver<'a> {
    points: &'a Points<'a>,
    liveness: &'a Liveness,
    groups: &'a Groups,
    assignment: &'a Assignment,
    /// Each with the point on arrival at which it is made. Those of one point are parallel.
    moves: Vec<(u32, Move)>,
    /// Whether the spill slot of each virtual register holds it throughout its life.
    always_in_slot: Vec<bool>,
}

pub fn resolve(
    points: &Points,
    file: &RegisterFile,
    liveness: &Liveness,
    groups: &Groups,
    assignment: &Assignment,
) -> Allocation {
    let body = points.body;
    let always_in_slot = vec![false; body.vregs.len()];
    let mut resolver = Resolver { points, liveness, groups, assignment, moves: Vec::new(), always_in_slot };
    for vreg in 0..body.vregs.len() {
        resolver.connect_pieces(vreg);
    }
    let mut locations = vec![Location::Nowhere; body.operands.len()];
    for block in 0..body.blocks.len() {
        resolver.place_operands(block, &mut locations);
    }
    for block in 0..body.blocks.len() {
        resolver.pass_arguments(block, &mut locations);
    }
    let mut moves = resolver.moves;
    let mut slots = Slots::new(body, liveness, groups);
    for location in &mut locations {
        slots.place(location);
    }
    for (_, step) in &mut moves {
        slots.place(&mut step.from);
        slots.place(&mut step.to);
    }
    moves.sort_by_key(|&(point, _)| point);
    let unsaved = file.callee_saved.without(assignment.saved);
    let mut ordered = Vec::with_capacity(moves.len());
    let mut rest = &moves[..];
    while let Some(&(point, _)) = rest.first() {
        let (parallel, later) = rest.split_at(rest.iter().take_while(|(other, _)| *other == point).count());
        let unavailable = assignment.occupancy.taken_at(point).union(unsaved);
        parallel_move::order(parallel, instruction_at(point), &mut ordered, |class, involved| {
            let bank = file.bank(class);
            bank.first_of(bank.all.without(unavailable).without(involved)).map_or_else(|| slots.spare(), Location::Reg)
        });
        rest = later;
    }
    Allocation { locations, moves: ordered, spill_size: slots.size(), saved: assignment.saved }
}

impl Resolver<'_> {
    /// Where a value is when it is not in a register.
    fn home(&self, vreg: usize) -> Location {
        match self.points.body.vregs[vreg].constant {
            Some(rematerialised) => Location::Constant(rematerialised.constant),
            None => Location::Spill(self.groups.group_of[vreg]),
        }
    }

    fn location(&self, vreg: usize, point: u32) -> Location {
        let group = self.groups.group_of[vreg] as usize;
        if let Some(reg) = self.assignment.whole[group] {
            return Location::Reg(reg);
        }
        let segments = self.assignment.segments.get(group);
        match segments.get(segments.partition_point(|segment| segment.run.end <= point)) {
            Some(segment) if segment.run.start <= point => Location::Reg(segment.reg),
            _ => self.home(vreg),
        }
    }

    fn add_move(&mut self, point: u32, vreg: usize, from: Location, to: Location) {
        if from != to && !matches!(to, Location::Constant(_)) {
            self.moves.push((point, Move { from, to, class: self.points.body.vregs[vreg].class }));
        }
    }

    fn is_dead(&self, vreg: usize) -> bool {
        self.liveness.runs.get(vreg).is_empty()
    }

    /// Adds the moves between the places that one value has during its life.
    fn connect_pieces(&mut self, vreg: usize) {
        let (points, liveness) = (self.points, self.liveness);
        let is_whole = self.assignment.whole[self.groups.group_of[vreg] as usize].is_some();
        if self.is_dead(vreg) || (is_whole && !liveness.reaches_handler[vreg]) {
            return;
        }
        let runs = liveness.runs.get(vreg);
        let is_constant = points.body.vregs[vreg].constant.is_some();
        let definition = runs[0].start;
        let first_move = self.moves.len();
        for &run in runs {
            if is_whole {
                self.connect_edges(vreg, run);
            } else {
                self.connect_segments(vreg, run, is_constant);
            }
        }
        if is_constant {
            return;
        }
        let home = self.home(vreg);
        let stores = self.moves[first_move..].iter().filter(|(_, step)| step.to == home);
        let cost_of_stores: f32 = stores.map(|&(point, _)| points.frequency_at(point)).sum();
        if liveness.reaches_handler[vreg]
            || self.location(vreg, definition) == home
            || (cost_of_stores >= points.frequency_at(definition)
                && !points.body.flow.nodes[points.block_at(definition)].is_bare)
        {
            self.always_in_slot[vreg] = true;
            let own = self.moves.split_off(first_move);
            self.moves.extend(own.into_iter().filter(|(_, step)| step.to != home));
        }
    }

    fn connect_segments(&mut self, vreg: usize, run: Run, is_constant: bool) {
        let (points, assignment) = (self.points, self.assignment);
        let segments = assignment.segments.get(self.groups.group_of[vreg] as usize);
        let first = segments.partition_point(|segment| segment.run.end <= run.start);
        let mut previous = u32::MAX;
        for segment in segments[first..].iter().take_while(|segment| segment.run.start < run.end) {
            for point in [segment.run.start, segment.run.end] {
                let continues = run.contains(point) && (is_constant || point != run.start);
                if continues && point != previous && points.of_block(points.block_at(point)).start != point {
                    // The last chance to save an input is before its instruction runs.
                    let when = point.min(reading(instruction_at(point)));
                    self.add_move(when, vreg, self.location(vreg, point - 1), self.location(vreg, point));
                }
                previous = point;
            }
            self.connect_edges(vreg, Run::new(segment.run.start.max(run.start), segment.run.end.min(run.end)));
        }
    }

    /// Sees to the edges that enter or leave `held`, during which the value is in a register.
    fn connect_edges(&mut self, vreg: usize, held: Run) {
        let points = self.points;
        let runs = self.liveness.runs.get(vreg);
        let is_constant = points.body.vregs[vreg].constant.is_some();
        for block in points.block_at(held.start)..=points.block_at(held.end - 1) {
            let span = points.of_block(block);
            if held.contains(span.start) && (is_constant || span.start != runs[0].start) {
                self.connect_edges_into(vreg, block);
            }
            if is_constant || !held.contains(span.end - 1) {
                continue;
            }
            for &successor in points.body.flow.successors.get(block) {
                let start = points.of_block(successor as usize).start;
                let home = self.home(vreg);
                if self.location(vreg, start) == home
                    && start != runs[0].start
                    && runs_from(runs, start).first().is_some_and(|run| run.contains(start))
                {
                    self.add_move(self.edge_point(block, start), vreg, self.location(vreg, span.end - 1), home);
                }
            }
        }
    }

    /// Where the moves go on the edge from a block to the one that starts at `start`.
    fn edge_point(&self, from: usize, start: u32) -> u32 {
        let body = self.points.body;
        if body.flow.successors.get(from).len() == 1 { reading(body.terminator(from) as u32) } else { start }
    }

    fn connect_edges_into(&mut self, vreg: usize, block: usize) {
        let points = self.points;
        let flow = &points.body.flow;
        let start = points.of_block(block).start;
        let (to, home) = (self.location(vreg, start), self.home(vreg));
        let predecessors = flow.predecessors.get(block);
        let leaving = |resolver: &Self, from: u32| resolver.location(vreg, points.of_block(from as usize).end - 1);
        if flow.nodes[block].is_landing || predecessors.iter().all(|&from| leaving(self, from) == home) {
            self.add_move(start, vreg, home, to);
            return;
        }
        for &from in predecessors {
            self.add_move(self.edge_point(from as usize, start), vreg, leaving(self, from), to);
        }
    }

    fn place_operands(&mut self, block: usize, locations: &mut [Location]) {
        let body = self.points.body;
        let instructions = body.blocks[block].instructions;
        for index in body.blocks[block].params.indices() {
            locations[index] = self.place_operand(index, instructions.start, Location::Nowhere);
        }
        for instruction in instructions.start..instructions.end {
            let operands = body.instructions[instruction as usize].operands;
            for index in operands.indices() {
                locations[index] = self.place_operand(index, instruction, locations[operands.start as usize]);
            }
        }
    }

    /// Returns the place of an operand as its instruction runs. `result` is that of the instruction's first operand.
    fn place_operand(&mut self, index: usize, instruction: u32, result: Location) -> Location {
        let operand = self.points.body.operands[index];
        let vreg = operand.vreg.index();
        if operand.role.defines() && self.is_dead(vreg) {
            return if let Role::DefAt(fixed) = operand.role { fixed } else { Location::Nowhere };
        }
        let chosen = self.location(vreg, point_of(operand.role, instruction));
        let location = match operand.role {
            Role::Tied => result,
            Role::UseAt(fixed) | Role::DefAt(fixed) => fixed,
            _ => chosen,
        };
        if !operand.role.defines() {
            self.add_move(reading(instruction), vreg, chosen, location);
            return location;
        }
        let after = before(if operand.role == Role::Param { instruction } else { instruction + 1 });
        self.add_move(after, vreg, location, chosen);
        if self.always_in_slot[vreg] && chosen != self.home(vreg) {
            self.add_move(after, vreg, location, self.home(vreg));
        }
        location
    }

    fn pass_arguments(&mut self, block: usize, locations: &mut [Location]) {
        let body = self.points.body;
        for (argument, param) in body.passed_by(block) {
            let vreg = body.operands[argument].vreg.index();
            let (from, to) = (locations[argument], locations[param]);
            let is_there = self.always_in_slot[vreg] && to == self.home(vreg);
            if to != Location::Nowhere && !is_there {
                self.add_move(reading(body.terminator(block) as u32), vreg, from, to);
            }
            locations[argument] = to;
        }
    }
}
