//! Joins virtual registers that would be connected by a move, hottest move first, unless they are live at once.

use super::liveness::Liveness;
use super::points;
use crate::codegen::lists::Lists;
use crate::codegen::machine::{Body, Location, Role, Run};
use crate::codegen::registers::Reg;
use crate::support::Id;

/// Adding to a group takes time in proportion to its size.
const MAX_RUNS_TO_EXTEND: usize = 8192;

/// A group is named by one of its members.
pub struct Groups {
    pub group_of: Vec<u32>,
    /// The runs of each group with more than one member.
    joined: Vec<Vec<Run>>,
    /// The groups that each would have liked to join, most wanted first.
    pub partners: Lists<u32>,
    /// The fixed register that each group is most often moved to or from.
    pub fixed_hint: Vec<Option<(Reg, f32)>>,
}

impl Groups {
    pub fn runs<'a>(&'a self, liveness: &'a Liveness, group: usize) -> &'a [Run] {
        if self.joined[group].is_empty() { liveness.runs.get(group) } else { &self.joined[group] }
    }

    fn find(&mut self, vreg: usize) -> usize {
        let mut member = vreg;
        while self.group_of[member] as usize != member {
            let parent = self.group_of[member] as usize;
            self.group_of[member] = self.group_of[parent];
            member = parent;
        }
        member
    }

    fn add_hint(&mut self, group: usize, hint: Option<(Reg, f32)>) {
        let frequency = |hint: Option<(Reg, f32)>| hint.map_or(0.0, |(_, frequency)| frequency);
        if frequency(hint) > frequency(self.fixed_hint[group]) {
            self.fixed_hint[group] = hint;
        }
    }

    fn try_join(&mut self, liveness: &Liveness, first: usize, second: usize) -> bool {
        let (first_runs, second_runs) = (self.runs(liveness, first), self.runs(liveness, second));
        let sizes = 1..=MAX_RUNS_TO_EXTEND;
        if !sizes.contains(&first_runs.len())
            || !sizes.contains(&second_runs.len())
            || points::overlap(first_runs, second_runs)
        {
            return false;
        }
        let (small, large) = if first_runs.len() < second_runs.len() { (first, second) } else { (second, first) };
        let mut runs = std::mem::take(&mut self.joined[large]);
        if runs.is_empty() {
            runs.extend_from_slice(liveness.runs.get(large));
        }
        points::insert_all(&mut runs, self.runs(liveness, small));
        self.joined[large] = runs;
        self.group_of[small] = large as u32;
        self.add_hint(large, self.fixed_hint[small]);
        true
    }
}

/// Two virtual registers, and what it is worth to have them in one place.
struct Affinity {
    worth: f32,
    first: usize,
    second: usize,
    /// Whether they can be in different registers without a move.
    is_optional: bool,
}

pub fn coalesce(body: &Body, liveness: &Liveness) -> Groups {
    let count = body.vregs.len();
    let mut groups = Groups {
        group_of: (0..count as u32).collect(),
        joined: vec![Vec::new(); count],
        partners: Lists::new(),
        fixed_hint: vec![None; count],
    };
    let (mut affinities, fixed) = collect_wishes(body);
    affinities.sort_by_key(|affinity| u32::MAX - affinity.worth.to_bits());
    for (vreg, reg, frequency) in fixed {
        groups.add_hint(vreg, Some((reg, frequency)));
    }
    let mut apart = Vec::new();
    for affinity in &affinities {
        let (first_info, second_info) = (body.vregs[affinity.first], body.vregs[affinity.second]);
        if first_info.class != second_info.class || first_info.constant.is_some() || second_info.constant.is_some() {
            continue;
        }
        let (first, second) = (groups.find(affinity.first), groups.find(affinity.second));
        // Joining two that want different fixed registers would only add a move.
        let hints = groups.fixed_hint[first].zip(groups.fixed_hint[second]);
        let is_unwise = affinity.is_optional && hints.is_some_and(|(a, b)| a.0 != b.0 && a.1.min(b.1) > affinity.worth);
        if first != second && (is_unwise || !groups.try_join(liveness, first, second)) {
            apart.push((first, second));
        }
    }
    for vreg in 0..count {
        groups.group_of[vreg] = groups.find(vreg) as u32;
    }
    let mut partners = Vec::with_capacity(apart.len() * 2);
    for (first, second) in apart {
        partners.push((groups.group_of[first], groups.group_of[second]));
        partners.push((groups.group_of[second], groups.group_of[first]));
    }
    groups.partners = Lists::grouped(count, &partners);
    groups
}

/// The moves between virtual registers, and those between one and a fixed register.
fn collect_wishes(body: &Body) -> (Vec<Affinity>, Vec<(usize, Reg, f32)>) {
    // A move on an edge may also cost a jump, and a missed preference often costs nothing.
    const EDGE: f32 = 2.0;
    const PREFERENCE: f32 = 0.4;
    let (mut affinities, mut fixed) = (Vec::new(), Vec::new());
    for (index, block) in body.blocks.iter().enumerate() {
        let frequency = body.flow.nodes[index].frequency;
        for instruction in block.instructions.indices() {
            let operands = body.operands_of(instruction);
            for operand in operands {
                let (first, second) = (operands[0].vreg.index(), operand.vreg.index());
                match operand.role {
                    Role::Tied => affinities.push(Affinity { worth: frequency, first, second, is_optional: false }),
                    Role::UseAt(Location::Reg(reg)) | Role::DefAt(Location::Reg(reg)) => {
                        fixed.push((second, reg, frequency));
                    }
                    _ if operand.prefers_result => {
                        affinities.push(Affinity { worth: frequency * PREFERENCE, first, second, is_optional: true });
                    }
                    _ => {}
                }
            }
        }
        for (argument, param) in body.passed_by(index) {
            let (first, second) = (body.operands[param].vreg.index(), body.operands[argument].vreg.index());
            affinities.push(Affinity { worth: frequency * EDGE, first, second, is_optional: false });
        }
    }
    (affinities, fixed)
}
