//! Analyses of a function's control flow. All rely on blocks being numbered in reverse postorder.

use super::{Block, BlockId, Edge, Exit, Function};
use crate::support::{Arena, BitSet, Id, define_id};

/// For each block, the blocks that lead to it: once for each edge, handler edges included, in ascending order.
pub struct Predecessors {
    starts: Vec<u32>,
    blocks: Vec<BlockId>,
    /// Which of its block's edges each entry of `blocks` is. A handler edge comes after the last.
    edge_numbers: Vec<u32>,
}

impl Predecessors {
    pub fn of(function: &Function) -> Self {
        let mut starts = vec![0u32; function.blocks.len() + 2];
        for block in function.blocks.values() {
            block.for_each_successor(|successor| starts[successor.index() + 2] += 1);
        }
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        let total = starts[starts.len() - 1] as usize;
        let (mut blocks, mut edge_numbers) = (vec![Function::ENTRY; total], vec![0; total]);
        for (id, block) in function.blocks.iter() {
            let mut number = 0;
            block.for_each_successor(|successor| {
                let next = &mut starts[successor.index() + 1];
                (blocks[*next as usize], edge_numbers[*next as usize]) = (id, number);
                *next += 1;
                number += 1;
            });
        }
        Self { starts, blocks, edge_numbers }
    }

    pub fn get(&self, block: BlockId) -> &[BlockId] {
        &self.blocks[self.range(block)]
    }

    /// Each predecessor, with the number of its edge.
    pub fn sources(&self, block: BlockId) -> impl Iterator<Item = (BlockId, usize)> {
        self.range(block).map(|index| (self.blocks[index], self.edge_numbers[index] as usize))
    }

    /// The edges into a block that is not a handler.
    pub fn edges<'a>(&self, function: &'a Function, block: BlockId) -> impl Iterator<Item = &'a Edge> {
        self.sources(block).map(move |(from, number)| &function.blocks[from].edges[number])
    }

    fn range(&self, block: BlockId) -> std::ops::Range<usize> {
        self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize
    }
}

/// The dominator tree. A block dominates another only if it has run to its end on every path there, so it never
/// dominates its own handler.
pub struct Dominators {
    parents: Arena<BlockId, BlockId>,
    /// Each block's position in a preorder walk of the tree, and the size of its subtree.
    spans: Arena<BlockId, (u32, u32)>,
}

impl Dominators {
    /// Cooper, Harvey and Kennedy's iteration. A loop with one way in needs no second round.
    pub fn of(function: &Function, predecessors: &Predecessors) -> Self {
        let mut parents = Arena::filled(function.blocks.len(), Function::ENTRY);
        let mut has_seen_all = false;
        loop {
            let (mut changed, mut shortcuts) = (false, Shortcuts(vec![(0, Function::ENTRY)]));
            for block in function.blocks.ids().skip(1) {
                let mut parent: Option<BlockId> = None;
                // Latest first, so that a long chain of predecessors is climbed once.
                for &from in predecessors.get(block).iter().rev() {
                    if from < block || has_seen_all {
                        let from = if function.blocks[from].handler == Some(block) { parents[from] } else { from };
                        parent = Some(parent.map_or(from, |other| shortcuts.common_ancestor(&parents, from, other)));
                    }
                }
                let parent = parent.expect("every block is reachable");
                changed |= parents[block] != parent;
                parents[block] = parent;
                shortcuts.push(parent);
            }
            let tree = Self::from_parents(parents);
            let closes_loops = |(id, block): (BlockId, &Block)| {
                let is_forward_or_closing = |edge: &Edge| edge.target > id || tree.dominates(edge.target, id);
                block.edges.iter().all(is_forward_or_closing) && block.handler.is_none_or(|handler| handler > id)
            };
            if (has_seen_all && !changed) || (!has_seen_all && function.blocks.iter().all(closes_loops)) {
                return tree;
            }
            parents = tree.parents;
            has_seen_all = true;
        }
    }

    fn from_parents(parents: Arena<BlockId, BlockId>) -> Self {
        let mut spans = Arena::filled(parents.len(), (0, 1));
        for block in parents.ids().rev().take(parents.len() - 1) {
            let size: u32 = spans[block].1;
            spans[parents[block]].1 += size;
        }
        let mut next_child: Arena<BlockId, u32> = Arena::filled(parents.len(), 1);
        for block in parents.ids().skip(1) {
            let position = next_child[parents[block]];
            next_child[parents[block]] += spans[block].1;
            spans[block].0 = position;
            next_child[block] = position + 1;
        }
        Self { parents, spans }
    }

    /// The immediate dominator. The entry block is its own.
    pub fn parent(&self, block: BlockId) -> BlockId {
        self.parents[block]
    }

    /// Every block dominates itself.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (position, size) = self.spans[above];
        self.spans[below].0.wrapping_sub(position) < size
    }

    /// Each block comes directly before all that it dominates, and after its predecessors except along a back edge.
    pub fn preorder(&self) -> Vec<BlockId> {
        let mut order = vec![Function::ENTRY; self.parents.len()];
        for (block, &(position, _)) in self.spans.iter() {
            order[position as usize] = block;
        }
        order
    }
}

/// For each of the first blocks, its depth in the tree and an ancestor. Their distances form a skew-binary ladder, so
/// that any climb takes a logarithmic number of steps.
struct Shortcuts(Vec<(u32, BlockId)>);

impl Shortcuts {
    fn push(&mut self, parent: BlockId) {
        let (depth, once) = self.0[parent.0 as usize];
        let (middle_depth, twice) = self.0[once.0 as usize];
        let is_doubling = depth - middle_depth == middle_depth - self.0[twice.0 as usize].0;
        self.0.push((depth + 1, if is_doubling { twice } else { parent }));
    }

    fn common_ancestor(&self, parents: &Arena<BlockId, BlockId>, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            let (early, late) = (a.min(b), a.max(b));
            let leap = self.0.get(late.0 as usize).filter(|shortcut| shortcut.1 >= early);
            (a, b) = (early, leap.map_or(parents[late], |shortcut| shortcut.1));
        }
        a
    }
}

define_id!(LoopId);

pub struct Loop {
    pub header: BlockId,
    pub parent: Option<LoopId>,
    /// 1 for an outermost loop.
    pub depth: u32,
}

/// The natural loops, inner ones before those that contain them. A cycle with two ways in is not among them.
pub struct Loops {
    pub loops: Arena<LoopId, Loop>,
    innermost: Arena<BlockId, Option<LoopId>>,
}

impl Loops {
    pub fn of(function: &Function, predecessors: &Predecessors, dominators: &Dominators) -> Self {
        let mut loops: Arena<LoopId, Loop> = Arena::new();
        let mut innermost: Arena<BlockId, Option<LoopId>> = Arena::filled(function.blocks.len(), None);
        let mut pending = Vec::new();
        for header in function.blocks.ids().rev() {
            pending.extend(predecessors.get(header).iter().filter(|&&from| dominators.dominates(header, from)));
            if pending.is_empty() {
                continue;
            }
            let current = loops.push(Loop { header, parent: None, depth: 1 });
            innermost[header] = Some(current);
            while let Some(block) = pending.pop() {
                let Some(mut outermost) = innermost[block] else {
                    innermost[block] = Some(current);
                    pending.extend_from_slice(predecessors.get(block));
                    continue;
                };
                while let Some(parent) = loops[outermost].parent {
                    outermost = parent;
                }
                if outermost != current {
                    loops[outermost].parent = Some(current);
                    pending.extend_from_slice(predecessors.get(loops[outermost].header));
                }
            }
        }
        for id in loops.ids().rev() {
            loops[id].depth = loops[id].parent.map_or(1, |parent| loops[parent].depth + 1);
        }
        Self { loops, innermost }
    }

    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block]
    }

    pub fn depth(&self, block: BlockId) -> u32 {
        self.innermost[block].map_or(0, |id| self.loops[id].depth)
    }

    pub fn contains(&self, outer: LoopId, block: BlockId) -> bool {
        let mut around = self.innermost[block];
        while let Some(id) = around
            && id < outer
        {
            around = self.loops[id].parent;
        }
        around == Some(outer)
    }
}

/// The blocks that rarely run: those marked so, handlers, dead ends, and all that only these lead to or come from.
pub fn cold_blocks(function: &Function) -> BitSet<BlockId> {
    let mut doomed = BitSet::new(function.blocks.len());
    for (id, block) in function.blocks.iter().rev() {
        let leads_only_to_doom = !block.edges.is_empty() && block.edges.iter().all(|edge| doomed.contains(edge.target));
        if block.cold || block.exit == Exit::Unreachable || leads_only_to_doom {
            doomed.insert(id);
        }
    }
    let mut warm = BitSet::new(function.blocks.len());
    let mut cold = BitSet::new(function.blocks.len());
    warm.insert(Function::ENTRY);
    for (id, block) in function.blocks.iter() {
        if !warm.contains(id) {
            cold.insert(id);
            continue;
        }
        // A function that never returns still has its usual path.
        for edge in &block.edges {
            if !doomed.contains(edge.target) || (doomed.contains(id) && !function.blocks[edge.target].cold) {
                warm.insert(edge.target);
            }
        }
    }
    cold
}

/// Every block that may run more than once in a call, and perhaps a few more.
pub fn on_cycles(function: &Function) -> BitSet<BlockId> {
    // To come back to a block, some edge from it or a later one must lead to it or an earlier one.
    let mut repeated = BitSet::new(function.blocks.len());
    let mut lowest_target = function.blocks.next_id();
    for (id, block) in function.blocks.iter().rev() {
        block.for_each_successor(|target| lowest_target = lowest_target.min(target));
        if lowest_target <= id {
            repeated.insert(id);
        }
    }
    repeated
}
