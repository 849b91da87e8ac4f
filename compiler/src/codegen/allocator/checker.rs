//! Judges an allocation without trusting the code that made it.
//!
//! It runs the function on symbols, tracking which virtual registers each place is certain to hold, and demands that
//! every instruction finds its inputs where the allocation says they are.

use super::{Allocation, Move};
use crate::codegen::machine::{Body, Location, Operand, Role};
use crate::codegen::registers::{RegSet, RegisterFile};
use crate::support::Id;

/// What is certain at some point: sorted pairs of a place and a virtual register that it holds.
#[derive(Clone, Default)]
struct Facts(Vec<(Location, usize)>);

impl Facts {
    fn range_of(&self, location: Location) -> std::ops::Range<usize> {
        self.0.partition_point(|fact| fact.0 < location)..self.0.partition_point(|fact| fact.0 <= location)
    }

    fn holds(&self, location: Location, vreg: usize) -> bool {
        self.0.binary_search(&(location, vreg)).is_ok()
    }

    fn add(&mut self, location: Location, vreg: usize) {
        if let Err(index) = self.0.binary_search(&(location, vreg)) {
            self.0.insert(index, (location, vreg));
        }
    }

    fn overwrite(&mut self, location: Location) {
        self.0.drain(self.range_of(location));
    }

    fn clobber(&mut self, registers: RegSet) {
        if !registers.is_empty() {
            self.0.retain(|fact| !matches!(fact.0, Location::Reg(reg) if registers.contains(reg)));
        }
    }

    /// Keeps what `other` also knows, and returns whether anything was lost.
    fn meet(&mut self, other: &Facts) -> bool {
        let known = self.0.len();
        self.0.retain(|fact| other.holds(fact.0, fact.1));
        self.0.len() != known
    }
}

struct Checker<'a> {
    body: &'a Body,
    file: &'a RegisterFile,
    allocation: &'a Allocation,
    vreg_of_constant: Vec<usize>,
    on_entry: Vec<Option<Facts>>,
    stale: Vec<bool>,
}

pub fn check(body: &Body, file: &RegisterFile, allocation: &Allocation) -> Result<(), String> {
    let mut vreg_of_constant = vec![0; body.vregs.len()];
    for (vreg, info) in body.vregs.iter().enumerate() {
        if let Some(rematerialised) = info.constant {
            vreg_of_constant[rematerialised.constant as usize] = vreg;
        }
    }
    let count = body.blocks.len();
    let mut checker =
        Checker { body, file, allocation, vreg_of_constant, on_entry: vec![None; count], stale: vec![false; count] };
    checker.flow_into(0, &Facts::default());
    while checker.stale.contains(&true) {
        for block in 0..count {
            if std::mem::replace(&mut checker.stale[block], false) {
                checker.run_block(block).map_err(|fault| format!("in block {block}, {fault}"))?;
            }
        }
    }
    Ok(())
}

impl Checker<'_> {
    fn flow_into(&mut self, block: usize, facts: &Facts) {
        self.stale[block] |= match &mut self.on_entry[block] {
            Some(known) => known.meet(facts),
            unvisited => {
                *unvisited = Some(facts.clone());
                true
            }
        };
    }

    fn run_block(&mut self, block: usize) -> Result<(), String> {
        let (body, allocation) = (self.body, self.allocation);
        let mut facts = self.on_entry[block].clone().unwrap_or_default();
        let instructions = body.blocks[block].instructions;
        let mut next_move = allocation.first_move_from(instructions.start);
        for instruction in instructions.indices() {
            while let Some(&(_, step)) = allocation.moves.get(next_move).filter(|step| step.0 as usize == instruction) {
                self.run_move(step, &mut facts)?;
                next_move += 1;
            }
            if let Some(landing) = body.flow.nodes[block].handler
                && instruction != body.terminator(block)
            {
                let in_memory = facts.0.iter().copied().filter(|fact| matches!(fact.0, Location::Spill(_)));
                self.flow_into(landing as usize, &Facts(in_memory.collect()));
            }
            self.run_instruction(instruction, &mut facts)
                .map_err(|fault| format!("instruction {instruction}: {fault}"))?;
        }
        let mut renamed = Vec::new();
        for (argument, param) in body.passed_by(block) {
            if allocation.locations[argument] != allocation.locations[param] {
                return Err("an argument is not where its parameter is".to_string());
            }
            let (from, to) = (body.operands[argument].vreg.index(), body.operands[param].vreg.index());
            renamed.extend(facts.0.iter().filter(|fact| fact.1 == from).map(|fact| (fact.0, to)));
        }
        for (_, param) in body.passed_by(block) {
            facts.0.retain(|fact| fact.1 != body.operands[param].vreg.index());
        }
        for (location, param) in renamed {
            facts.add(location, param);
        }
        for &successor in body.flow.successors.get(block) {
            self.flow_into(successor as usize, &facts);
        }
        Ok(())
    }

    fn run_move(&self, step: Move, facts: &mut Facts) -> Result<(), String> {
        self.check_writable(step.to)?;
        let held: Vec<usize> = match step.from {
            Location::Constant(constant) => vec![self.vreg_of_constant[constant as usize]],
            from => facts.0[facts.range_of(from)].iter().map(|fact| fact.1).collect(),
        };
        facts.overwrite(step.to);
        for vreg in held.into_iter().filter(|&vreg| self.body.vregs[vreg].class == step.class) {
            facts.add(step.to, vreg);
        }
        Ok(())
    }

    fn run_instruction(&self, index: usize, facts: &mut Facts) -> Result<(), String> {
        let instruction = self.body.instructions[index];
        let operands = self.body.operands_of(index);
        let locations = &self.allocation.locations[instruction.operands.indices()];
        facts.clobber(instruction.reserves);
        for (operand, &location) in operands.iter().zip(locations) {
            let shared =
                operands.iter().zip(locations).filter(|(other, place)| **place == location && other.role != Role::Tied);
            if !self.is_allowed(*operand, location, locations[0])
                || (operand.role == Role::EarlyDef && shared.count() > 1)
            {
                return Err(format!("{operand:?} may not be at {location:?}"));
            }
            let is_read = !operand.role.defines() && location != Location::Nowhere;
            if is_read && !facts.holds(location, operand.vreg.index()) {
                return Err(format!("{operand:?} is not at {location:?}"));
            }
        }
        facts.clobber(instruction.clobbers);
        facts.0.retain(|fact| !matches!(fact.0, Location::Outgoing(_)));
        for (operand, &location) in operands.iter().zip(locations).filter(|(operand, _)| operand.role.defines()) {
            self.check_writable(location)?;
            facts.overwrite(location);
            facts.add(location, operand.vreg.index());
        }
        Ok(())
    }

    fn is_allowed(&self, operand: Operand, location: Location, result: Location) -> bool {
        let bank = self.file.bank(self.body.vregs[operand.vreg.index()].class);
        let is_register = matches!(location, Location::Reg(reg) if bank.all.contains(reg));
        match operand.role {
            Role::Use | Role::Def | Role::EarlyDef => is_register,
            Role::UseAny => is_register || matches!(location, Location::Spill(_)),
            Role::Tied => location == result,
            Role::UseAt(fixed) | Role::DefAt(fixed) => location == fixed,
            Role::Pass | Role::Param => true,
        }
    }

    fn check_writable(&self, location: Location) -> Result<(), String> {
        match location {
            Location::Reg(reg) if self.file.callee_saved.without(self.allocation.saved).contains(reg) => {
                Err(format!("{reg:?} is written but not saved"))
            }
            Location::Spill(offset) if offset >= self.allocation.spill_size => {
                Err(format!("{location:?} is outside the frame"))
            }
            _ => Ok(()),
        }
    }
}
