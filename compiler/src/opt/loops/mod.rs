//! Passes over loops, and the view of a function's loops that they share.

pub mod checks;
mod counted;
pub mod flatten;
pub mod hoist;
pub mod rotate;
mod shapes;
pub mod unroll;
mod vectors;
pub mod widen;

use super::context::Context;
use crate::ir::cfg::{Dominators, LoopId, Loops, Predecessors};
use crate::ir::{Block, BlockId, Cond, Edge, Exit, Function, Op, Value};
use crate::support::{Arena, BitSet};
use counted::Counted;

pub fn are_present(_: &Context, function: &mut Function) -> bool {
    function.has_cycle()
}

/// A function's loops, each entered from a preheader: a block that only jumps there.
pub struct Nest {
    pub predecessors: Predecessors,
    pub dominators: Dominators,
    pub loops: Loops,
    /// Each loop's blocks in order, without those of the loops inside it.
    pub own_blocks: Arena<LoopId, Vec<BlockId>>,
    /// The block that defines each value. A leaf counts as the entry's.
    pub homes: Arena<Value, BlockId>,
}

impl Nest {
    /// Adds the preheaders that are missing.
    pub fn of(function: &mut Function) -> Self {
        add_preheaders(function);
        let predecessors = Predecessors::of(function);
        let dominators = Dominators::of(function, &predecessors);
        let loops = Loops::of(function, &predecessors, &dominators);
        let mut own_blocks = Arena::filled(loops.loops.len(), Vec::new());
        let mut homes = Arena::filled(function.insts.len(), Function::ENTRY);
        for (id, block) in function.blocks.iter() {
            if let Some(innermost) = loops.innermost(id) {
                own_blocks[innermost].push(id);
            }
            for &value in block.params.iter().chain(&block.insts) {
                homes[value] = id;
            }
        }
        Self { predecessors, dominators, loops, own_blocks, homes }
    }

    pub fn header(&self, id: LoopId) -> BlockId {
        self.loops.loops[id].header
    }

    /// `None` for the rare loop that starts at a handler, or can be re-entered from the side.
    pub fn preheader(&self, function: &Function, id: LoopId) -> Option<BlockId> {
        let (header, (&first, rest)) = (self.header(id), self.predecessors.get(self.header(id)).split_first()?);
        let block = &function.blocks[first];
        let is_only_entry = rest.iter().all(|&from| self.dominators.dominates(header, from));
        (is_only_entry && block.exit == Exit::Jump && block.edges[0].target == header).then_some(first)
    }

    /// The sources of the back edges, with their numbers, of a loop that has a preheader.
    pub fn latches(&self, id: LoopId) -> impl Iterator<Item = (BlockId, usize)> {
        self.predecessors.sources(self.header(id)).skip(1)
    }

    /// The counted loops that are not cold, hold no other loop, and have one handler throughout.
    fn plain_counted_loops(&self, function: &Function, cold: &BitSet<BlockId>) -> Vec<(LoopId, Counted)> {
        let mut outer = BitSet::new(0);
        for parent in self.loops.loops.values().filter_map(|found| found.parent) {
            outer.insert(parent);
        }
        let is_plain = |&id: &LoopId| {
            let handler = function.blocks[self.header(id)].handler;
            let shares_handler = |&block: &BlockId| function.blocks[block].handler == handler;
            !outer.contains(id) && !cold.contains(self.header(id)) && self.own_blocks[id].iter().all(shares_handler)
        };
        self.loops
            .loops
            .ids()
            .filter(is_plain)
            .filter_map(|id| Some((id, Counted::find(function, self, id)?)))
            .collect()
    }

    /// Values made since the analysis count as invariant.
    pub fn is_invariant(&self, id: LoopId, value: Value) -> bool {
        self.homes.get(value).is_none_or(|&home| !self.loops.contains(id, home))
    }

    /// Whether some comparison that `accepts` is known to hold whenever the edge is taken.
    pub fn proves(
        &self,
        function: &Function,
        source: (BlockId, usize),
        accepts: impl Fn(Cond, Value, Value) -> bool,
    ) -> bool {
        const MAX_DISTANCE: usize = 24;
        let mut edge = Some(source);
        let mut block = source.0;
        for _ in 0..MAX_DISTANCE {
            if let Some((cond, a, b)) = edge.and_then(|edge| condition_of(function, edge))
                && (accepts(cond, a, b) || accepts(cond.swapped(), b, a))
            {
                return true;
            }
            edge = self.predecessors.sources(block).next().filter(|_| self.predecessors.get(block).len() == 1);
            block = self.dominators.parent(block);
        }
        false
    }
}

/// The integer comparison that holds when the edge is taken.
pub fn condition_of(function: &Function, (from, edge): (BlockId, usize)) -> Option<(Cond, Value, Value)> {
    let Exit::Branch(condition) = function.blocks[from].exit else { return None };
    let Op::Compare(cond, a, b) = function.op(condition) else { return None };
    match edge {
        _ if cond.is_float() => None,
        0 => Some((cond, a, b)),
        1 => Some((cond.negated()?, a, b)),
        _ => None,
    }
}

fn add_preheaders(function: &mut Function) {
    let predecessors = Predecessors::of(function);
    let (count, handlers) = (function.blocks.len(), function.handlers());
    for header in function.blocks.ids().filter(|&header| !handlers.contains(header)) {
        let sources = predecessors.get(header);
        let entries = sources.partition_point(|&from| from < header);
        let handler = function.blocks[header].handler;
        let is_preheader = |block: &Block| block.exit == Exit::Jump && block.handler == handler;
        if entries == sources.len() || (entries == 1 && is_preheader(&function.blocks[sources[0]])) {
            continue;
        }
        let preheader = function.blocks.push(Block { handler, ..Block::default() });
        let mut edge = Edge::from(header);
        for (from, number) in predecessors.sources(header).take(entries) {
            let entry = &mut function.blocks[from].edges[number];
            entry.target = preheader;
            if entries == 1 {
                edge.args = std::mem::take(&mut entry.args);
            }
        }
        if entries > 1 {
            let params = function.blocks[header].params.clone();
            edge.args = params.iter().map(|&param| function.add_param(preheader, function.ty(param))).collect();
        }
        function.blocks[preheader].set_jump(edge);
    }
    if function.blocks.len() > count {
        function.sort_blocks();
    }
}
