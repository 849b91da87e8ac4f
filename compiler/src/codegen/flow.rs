//! Lays blocks out, and estimates how often each runs.
//!
//! The order is reverse postorder, changed so that each loop is contiguous and cold blocks come last. A block still
//! follows those that dominate it.

use super::lists::Lists;
use super::machine::Run;
use crate::ir::cfg::{Dominators, LoopId, Loops, Predecessors, cold_blocks};
use crate::ir::{BlockId, Function};
use crate::support::{Arena, BitSet, Id};

const TRIPS_PER_LOOP: f32 = 8.0;
const COLD_SHARE: f32 = 1.0 / 1024.0;
/// No warm block is thought rarer than this, beside the header of its loop.
const SMALLEST_WARM_SHARE: f32 = 1.0 / 64.0;
const FREQUENCY_RANGE: (f32, f32) = (1.0e-6, 1.0e18);

/// A block in its final position.
#[derive(Clone, Copy)]
pub struct Node {
    pub block: BlockId,
    /// How often it runs for each call of the function.
    pub frequency: f32,
    pub innermost_loop: Option<u32>,
    pub handler: Option<u32>,
    /// Whether it is a handler.
    pub is_landing: bool,
    /// Whether it runs before the prologue.
    pub is_bare: bool,
}

/// The cold blocks of a warm loop do not count as part of it.
#[derive(Clone, Copy)]
pub struct Loop {
    /// The first is the header.
    pub nodes: Run,
    pub parent: Option<u32>,
    pub is_innermost: bool,
}

pub struct Flow {
    pub nodes: Vec<Node>,
    /// In the order of each block's edges, without its handler.
    pub successors: Lists<u32>,
    /// For a handler, the nodes that it covers.
    pub predecessors: Lists<u32>,
    pub loops: Vec<Loop>,
    pub first_cold: usize,
}

impl Flow {
    pub fn of(function: &Function) -> Flow {
        let predecessors = Predecessors::of(function);
        let loops = Loops::of(function, &predecessors, &Dominators::of(function, &predecessors));
        let cold = cold_blocks(function);
        let frequencies = estimate_frequencies(function, &loops, &cold);
        let (mut order, cold_order): (Vec<BlockId>, Vec<BlockId>) =
            nest_loops(function, &loops).into_iter().partition(|&block| !cold.contains(block));
        let first_cold = order.len();
        order.extend(cold_order);
        let mut position: Arena<BlockId, u32> = Arena::filled(order.len(), 0);
        for (index, &block) in order.iter().enumerate() {
            position[block] = index as u32;
        }
        let same_warmth = |id: &LoopId, block: BlockId| cold.contains(loops.loops[*id].header) == cold.contains(block);
        let index_of = |id: LoopId| id.index() as u32;
        let mut nodes = Vec::with_capacity(order.len());
        let (mut forward, mut backward) = (Vec::new(), Vec::new());
        for (index, &block) in order.iter().enumerate() {
            let handler = function.blocks[block].handler.map(|handler| position[handler]);
            let innermost_loop = loops.innermost(block).filter(|id| same_warmth(id, block)).map(index_of);
            nodes.push(Node {
                block,
                frequency: frequencies[block],
                innermost_loop,
                handler,
                is_landing: false,
                is_bare: false,
            });
            for edge in &function.blocks[block].edges {
                forward.push((index as u32, position[edge.target]));
                backward.push((position[edge.target], index as u32));
            }
            backward.extend(handler.map(|handler| (handler, index as u32)));
        }
        let nest = loops.loops.values().map(|found| Loop {
            nodes: Run::new(position[found.header], position[found.header] + 1),
            parent: found.parent.filter(|id| same_warmth(id, found.header)).map(index_of),
            is_innermost: true,
        });
        let (successors, predecessors) =
            (Lists::grouped(order.len(), &forward), Lists::grouped(order.len(), &backward));
        let mut flow = Flow { nodes, successors, predecessors, loops: nest.collect(), first_cold };
        flow.mark_loops_and_landings();
        flow
    }

    fn mark_loops_and_landings(&mut self) {
        for index in 0..self.nodes.len() {
            let node = self.nodes[index];
            if let Some(handler) = node.handler {
                self.nodes[handler as usize].is_landing = true;
            }
            if let Some(around) = node.innermost_loop {
                self.loops[around as usize].nodes.end = index as u32 + 1;
            }
        }
        // Inner loops are numbered first.
        for index in 0..self.loops.len() {
            let inner = self.loops[index];
            if let Some(parent) = inner.parent {
                let outer = &mut self.loops[parent as usize];
                (outer.nodes.end, outer.is_innermost) = (outer.nodes.end.max(inner.nodes.end), false);
            }
        }
    }
}

fn loop_headed_by(loops: &Loops, block: BlockId) -> Option<LoopId> {
    loops.innermost(block).filter(|&id| loops.loops[id].header == block)
}

/// Reverse postorder, but with all of a loop's blocks directly after its header.
fn nest_loops(function: &Function, loops: &Loops) -> Vec<BlockId> {
    let list_of = |around: Option<LoopId>| around.map_or(0, |id| id.index() + 1);
    let around =
        |block: BlockId| loop_headed_by(loops, block).map_or(loops.innermost(block), |id| loops.loops[id].parent);
    let keyed: Vec<(u32, BlockId)> =
        function.blocks.ids().map(|block| (list_of(around(block)) as u32, block)).collect();
    let members = Lists::grouped(loops.loops.len() + 1, &keyed);
    let mut order = Vec::with_capacity(keyed.len());
    let mut pending: Vec<BlockId> = members.get(0).iter().rev().copied().collect();
    while let Some(block) = pending.pop() {
        order.push(block);
        if let Some(id) = loop_headed_by(loops, block) {
            pending.extend(members.get(list_of(Some(id))).iter().rev().copied());
        }
    }
    order
}

/// A block shares its runs equally among the edges that stay warm and in its loop.
fn estimate_frequencies(function: &Function, loops: &Loops, cold: &BitSet<BlockId>) -> Arena<BlockId, f32> {
    let mut frequencies: Arena<BlockId, f32> = Arena::filled(function.blocks.len(), 0.0);
    frequencies[Function::ENTRY] = 1.0;
    for (id, block) in function.blocks.iter() {
        let headed = loop_headed_by(loops, id);
        let around = headed.map_or(loops.innermost(id), |headed| loops.loops[headed].parent);
        let ceiling = around.map_or(1.0, |around| frequencies[loops.loops[around].header]);
        let floor = if cold.contains(id) { 0.0 } else { ceiling * SMALLEST_WARM_SHARE };
        let arrivals = frequencies[id].min(ceiling).max(floor);
        let frequency = if headed.is_some() { arrivals * TRIPS_PER_LOOP } else { arrivals };
        let frequency = frequency.max(FREQUENCY_RANGE.0).min(FREQUENCY_RANGE.1);
        frequencies[id] = frequency;
        let cools = |target: BlockId| cold.contains(target) && !cold.contains(id);
        let leaves = |target: BlockId| loops.innermost(id).is_some_and(|around| !loops.contains(around, target));
        let usual = block.edges.iter().filter(|edge| !cools(edge.target) && !leaves(edge.target)).count().max(1);
        for target in block.successors().filter(|&target| target > id) {
            frequencies[target] += if cools(target) || Some(target) == block.handler {
                frequency * COLD_SHARE
            } else if leaves(target) {
                frequency / TRIPS_PER_LOOP
            } else {
                frequency / usual as f32
            };
        }
    }
    frequencies
}
