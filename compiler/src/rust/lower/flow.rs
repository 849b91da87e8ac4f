//! Splits and joins control flow, carrying values and the state of ownership along.
//!
//! An edge is left open until its target is known, so a join of one arrival needs no block and no jump.

use super::emitter::{Diverged, Emitter, Flow, Place, Scalars};
use super::ownership::{Held, Ownership, PathId, State, Step};
use crate::ir::{BinaryOp, BlockId, Cond, Edge, Function, Type, Value};
use crate::support::Id;

/// Control that has left the code lowered so far, and has yet to be given somewhere to go.
pub struct Arrival {
    block: BlockId,
    /// The open edge of the block's exit, or `None` if the block has no exit yet.
    edge: Option<usize>,
    pub values: Scalars,
    pub state: State,
}

pub type Join = Vec<Arrival>;

/// The values `low..=high` lead to this outcome of a switch.
pub struct Case {
    pub low: u64,
    pub high: u64,
    pub outcome: usize,
}

pub struct LoopHeader {
    block: BlockId,
    number: usize,
    state: State,
    /// The paths whose flags are the block's parameters.
    flagged: Vec<PathId>,
}

impl Emitter<'_, '_, '_> {
    pub fn depart(&mut self, values: Scalars) -> Arrival {
        let block = self.builder.current_block().expect("only reachable code is lowered");
        Arrival { block, edge: None, values, state: self.ownership.state.clone() }
    }

    /// Adds the end of some code to a join, unless it diverged.
    pub fn arrive(&mut self, join: &mut Join, result: Flow<Scalars>) {
        if let Ok(values) = result {
            join.push(self.depart(values));
        }
    }

    pub fn resume(&mut self, arrival: Arrival) -> Scalars {
        let mut block = arrival.block;
        if arrival.edge.is_some() {
            block = self.builder.block();
            self.connect(&arrival, block, Vec::new());
        }
        self.builder.switch_to(block);
        self.ownership.state = arrival.state;
        arrival.values
    }

    fn connect(&mut self, arrival: &Arrival, target: BlockId, args: Vec<Value>) {
        match arrival.edge {
            Some(edge) => self.builder.function.blocks[arrival.block].edges[edge] = Edge { target, args },
            None => {
                self.builder.switch_to(arrival.block);
                self.builder.jump(Edge { target, args });
            }
        }
    }

    /// Continues where the arrivals meet. Whatever differs between them becomes a block parameter.
    pub fn merge(&mut self, mut join: Join) -> Flow<Scalars> {
        if join.len() <= 1 {
            return join.pop().map(|only| self.resume(only)).ok_or(Diverged);
        }
        let block = self.builder.block();
        let (mut values, mut varying) = (Scalars::NONE, Vec::new());
        for (index, &first) in join[0].values.iter().enumerate() {
            if join.iter().all(|arrival| arrival.values[index] == first) {
                values.push(first);
            } else {
                let ty = self.builder.ty(first);
                values.push(self.builder.function.add_param(block, ty));
                varying.push(index);
            }
        }
        let flagged = self.merge_states(&join, block);
        for arrival in &join {
            let mut args: Vec<Value> = varying.iter().map(|&index| arrival.values[index]).collect();
            self.pass_flags(&mut args, &flagged, &arrival.state);
            self.connect(arrival, block, args);
        }
        self.builder.switch_to(block);
        Ok(values)
    }

    /// Returns the paths that are given a flag. A part that always agrees with its whole shares its flag.
    fn merge_states(&mut self, join: &[Arrival], block: BlockId) -> Vec<PathId> {
        let (ownership, mut differing, mut flagged) = (&mut self.ownership, Vec::new(), Vec::new());
        for pair in join.windows(2) {
            ownership.for_each_difference(&pair[0].state, &pair[1].state, &mut |path| differing.push(path));
        }
        differing.sort();
        differing.dedup();
        ownership.state = join[0].state.clone();
        for path in differing {
            let always_agrees = |&parent: &PathId| {
                join.iter()
                    .all(|arrival| ownership.held_in(&arrival.state, path) == ownership.held_in(&arrival.state, parent))
            };
            let held = match ownership.parent(path).filter(always_agrees) {
                Some(parent) => ownership.held(parent),
                None => {
                    flagged.push(path);
                    Held::If(self.builder.function.add_param(block, Type::BOOL))
                }
            };
            ownership.set_alone(path, held);
        }
        flagged
    }

    fn pass_flags(&mut self, args: &mut Vec<Value>, paths: &[PathId], state: &State) {
        for &path in paths {
            args.push(match self.ownership.held_in(state, path) {
                Held::If(flag) => flag,
                held => self.builder.bool(held == Held::Yes),
            });
        }
    }

    fn open_edge(&self, block: BlockId, edge: usize) -> Join {
        vec![Arrival { block, edge: Some(edge), values: Scalars::NONE, state: self.ownership.state.clone() }]
    }

    /// Returns where the condition holds, then where it does not.
    pub fn branch(&mut self, condition: Value) -> (Join, Join) {
        let here = self.depart(Scalars::NONE);
        match self.builder.function.as_constant(condition) {
            Some(0) => (Vec::new(), vec![here]),
            Some(_) => (vec![here], Vec::new()),
            None => {
                self.builder.branch(condition, Function::ENTRY, Function::ENTRY);
                let otherwise = self.open_edge(here.block, 1);
                (vec![Arrival { edge: Some(0), ..here }], otherwise)
            }
        }
    }

    /// Returns a join for each of `count` outcomes. Bounds are cut to the value's width.
    pub fn switch(&mut self, value: Value, cases: &[Case], default: usize, count: usize) -> Vec<Join> {
        let mut outcomes: Vec<Join> = (0..count).map(|_| Vec::new()).collect();
        let mask = self.builder.ty(value).mask();
        let known = self.builder.function.as_constant(value);
        if known.is_some() || cases.is_empty() {
            let holds = |case: &&Case| {
                known.is_some_and(|bits| bits.wrapping_sub(case.low) & mask <= case.high.wrapping_sub(case.low) & mask)
            };
            outcomes[cases.iter().find(holds).map_or(default, |case| case.outcome)].push(self.depart(Scalars::NONE));
        } else if let [only] = cases {
            let is_inside = self.is_within(value, only.low, only.high);
            (outcomes[only.outcome], outcomes[default]) = self.branch(is_inside);
        } else {
            // Until they are connected, the edges' targets are the numbers of their outcomes.
            let block = self.depart(Scalars::NONE).block;
            let ranges: Vec<_> =
                cases.iter().map(|case| (case.low, case.high, BlockId::from_index(case.outcome))).collect();
            self.builder.switch(value, &ranges, BlockId::from_index(default));
            for edge in 0..self.builder.function.blocks[block].edges.len() {
                let target = &mut self.builder.function.blocks[block].edges[edge].target;
                let outcome = std::mem::replace(target, Function::ENTRY).index();
                outcomes[outcome] = self.open_edge(block, edge);
            }
        }
        outcomes
    }

    fn is_within(&mut self, value: Value, low: u64, high: u64) -> Value {
        if low == high {
            return self.builder.compare_constant(Cond::Eq, value, low as i64);
        }
        let distance = self.builder.binary_constant(BinaryOp::Sub, value, low as i64);
        self.builder.compare_constant(Cond::UnsignedLe, distance, high.wrapping_sub(low) as i64)
    }

    /// Returns a join for each wanted variant, then one for the others, which `may_be_other` can rule out.
    pub fn switch_on_variant(&mut self, place: Place, wanted: &[u32], may_be_other: bool) -> Vec<Join> {
        let (layout, other) = (place.layout, wanted.len());
        let mut outcome_of = vec![other; layout.variants.len()];
        wanted.iter().enumerate().for_each(|(outcome, &variant)| outcome_of[variant as usize] = outcome);
        let possible: Vec<usize> = (0..outcome_of.len())
            .filter(|&variant| layout.variants[variant].is_inhabited && (may_be_other || outcome_of[variant] != other))
            .collect();
        let untagged = layout.tag.and_then(|tag| tag.untagged).map(|variant| variant as usize);
        let default = match untagged.filter(|variant| possible.contains(variant)) {
            Some(variant) => outcome_of[variant],
            None => possible.iter().map(|&variant| outcome_of[variant]).max().unwrap_or(other),
        };
        let mut cases = Vec::new();
        for &variant in possible.iter().filter(|&&variant| outcome_of[variant] != default) {
            let tag = layout.variants[variant].tag;
            cases.push(Case { low: tag, high: tag, outcome: outcome_of[variant] });
        }
        let tag = match layout.tag {
            Some(tag) if !cases.is_empty() => self.read_piece(place, tag.piece),
            _ => self.word(0),
        };
        self.switch(tag, &cases, default, other + 1)
    }

    /// Assumes that each iteration starts as the first does, except where an earlier attempt found otherwise.
    pub fn enter_loop(&mut self) -> LoopHeader {
        let number = self.ownership.loop_count;
        self.ownership.loop_count += 1;
        let mut flagged = Vec::new();
        for flag in self.ownership.loop_flags.clone().iter().filter(|flag| flag.loop_number == number) {
            let root = self.ownership.roots[flag.root_number];
            flagged.push(flag.steps.iter().fold(root, |path, &step| self.child_path(path, step)));
        }
        flagged.sort();
        let (block, entry, mut args) = (self.builder.block(), self.ownership.state.clone(), Vec::new());
        self.pass_flags(&mut args, &flagged, &entry);
        self.builder.jump(Edge { target: block, args });
        self.builder.switch_to(block);
        for &path in &flagged {
            self.ownership.share_flag(path, self.builder.function.add_param(block, Type::BOOL), &entry);
        }
        LoopHeader { block, number, state: self.ownership.state.clone(), flagged }
    }

    fn child_path(&mut self, path: PathId, step: Step) -> PathId {
        let whole = self.ownership.paths[path].layout;
        let layout = match step {
            Step::Field { variant, index } => whole.field(variant, index).layout,
            Step::Deref => self.program.pointee(whole),
        };
        self.ownership.child(path, step, layout)
    }

    /// Connects the ways back to a loop's start, and notes each path that breaks the assumption made there.
    pub fn close_loop(&mut self, header: LoopHeader, repeats: Join) {
        let mut previous = &header.state;
        for arrival in &repeats {
            let (ownership, mut suspects) = (&self.ownership, header.flagged.clone());
            ownership.for_each_difference(previous, &arrival.state, &mut |path| suspects.push(path));
            let mut broken = Vec::new();
            for suspect in suspects {
                ownership.for_each_part(suspect, &mut |path| {
                    if header.is_broken_by(ownership, &arrival.state, path) {
                        broken.push(path);
                    }
                });
            }
            broken.into_iter().for_each(|path| self.ownership.require_flag(header.number, path));
            let mut args = Vec::new();
            self.pass_flags(&mut args, &header.flagged, &arrival.state);
            self.connect(arrival, header.block, args);
            previous = &arrival.state;
        }
    }
}

impl LoopHeader {
    /// Whether `path` needs a flag of its own, given that an iteration can end in `state`.
    fn is_broken_by(&self, ownership: &Ownership, state: &State, path: PathId) -> bool {
        let both = |path| (ownership.held_in(&self.state, path), ownership.held_in(state, path));
        let (assumed, found) = both(path);
        let of_flag = self.flagged.iter().map(|&owner| both(owner)).find(|owner| owner.0 == assumed);
        let follows_parent = ownership.parent(path).is_some_and(|parent| both(parent) == (assumed, found));
        !follows_parent && found != of_flag.map_or(assumed, |owner| owner.1)
    }
}
