//! Works out which of the slots that `roots` instructions declare a collector must see, at each call and each fault.
//!
//! A slot of one word that is only loaded and stored is in a map just where it is live, and loses its dead stores. Any
//! other may be reached through a pointer, so it is in every map. Needs the slots cleared on entry.

use crate::ir::{Block, BlockId, Function, MachineOp, Op, ReferenceRun, SlotId, Value};
use crate::support::{Arena, BitSet, Set};

pub struct StackMaps {
    roots: Set<(SlotId, ReferenceRun)>,
    /// For each block, the slots that matter at a fault, and then at each of its calls.
    live: Arena<BlockId, Vec<BitSet<SlotId>>>,
}

impl StackMaps {
    /// Removes the declarations from the function. Most functions have none, and no maps.
    pub fn take_from(function: &mut Function) -> Option<StackMaps> {
        if function.slots.is_empty() {
            return None;
        }
        let roots = take_declarations(function);
        if roots.is_empty() {
            return None;
        }
        let mut liveness = Liveness::new(function, &roots);
        liveness.settle(function);
        let live: Vec<_> = function.blocks.ids().map(|block| liveness.apply(function, block)).collect();
        Some(StackMaps { roots, live: live.into() })
    }

    /// The map for a block's call of that number, counting from 1, or with 0 for its other instructions.
    pub fn map(&self, block: BlockId, call: usize, offset_of: impl Fn(SlotId) -> Option<u32>) -> Vec<ReferenceRun> {
        let live = self.roots.iter().filter(|(slot, _)| self.live[block][call].contains(*slot));
        live.filter_map(|&(slot, run)| Some(run.moved(offset_of(slot)?.into()))).collect()
    }
}

fn take_declarations(function: &mut Function) -> Set<(SlotId, ReferenceRun)> {
    let mut roots = Set::new();
    for block in function.blocks.ids() {
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        insts.retain(|&inst| {
            let Op::Machine(MachineOp::Roots, operands) = function.op(inst) else { return true };
            roots.insert(function.declared_roots(function.list(operands)).expect("roots name a slot"));
            false
        });
        function.blocks[block].insts = insts;
    }
    roots
}

struct Liveness {
    /// The slots whose liveness is followed, and the other declared ones.
    followed: BitSet<SlotId>,
    exposed: BitSet<SlotId>,
    live_in: Arena<BlockId, BitSet<SlotId>>,
}

impl Liveness {
    fn new(function: &Function, roots: &Set<(SlotId, ReferenceRun)>) -> Self {
        let (words, empty) = (function.word_slots(), BitSet::new(function.slots.len()));
        let (mut followed, mut exposed) = (empty.clone(), empty.clone());
        for &(slot, _) in roots.iter() {
            if words.contains(slot) { &mut followed } else { &mut exposed }.insert(slot);
        }
        Self { followed, exposed, live_in: Arena::filled(function.blocks.len(), empty) }
    }

    fn settle(&mut self, function: &Function) {
        let mut changed = true;
        while changed {
            changed = false;
            for (id, block) in function.blocks.iter().rev() {
                let live = self.walk_back(function, block, |_, _| {});
                changed |= self.live_in[id].union_with(&live);
            }
        }
    }

    fn followed_slot(&self, function: &Function, base: Value) -> Option<SlotId> {
        function.as_slot(base).filter(|&slot| self.followed.contains(slot))
    }

    /// Shows `visit` each instruction with what is live after it, and yields what is live before the first.
    fn walk_back(
        &self,
        function: &Function,
        block: &Block,
        mut visit: impl FnMut(Value, &BitSet<SlotId>),
    ) -> BitSet<SlotId> {
        let mut live = BitSet::new(function.slots.len());
        for next in block.successors() {
            live.union_with(&self.live_in[next]);
        }
        let handler_reads = |slot: SlotId| block.handler.is_some_and(|handler| self.live_in[handler].contains(slot));
        for &inst in block.insts.iter().rev() {
            visit(inst, &live);
            match function.op(inst) {
                Op::Load(_, address) => {
                    if let Some(slot) = self.followed_slot(function, address.base) {
                        live.insert(slot);
                    }
                }
                Op::Store(_, address, _) => {
                    if let Some(slot) = self.followed_slot(function, address.base).filter(|&slot| !handler_reads(slot))
                    {
                        live.remove(slot);
                    }
                }
                _ => {}
            }
        }
        live
    }

    /// Deletes a block's dead stores, and yields its row of `StackMaps::live`.
    fn apply(&self, function: &mut Function, id: BlockId) -> Vec<BitSet<SlotId>> {
        let block = &function.blocks[id];
        let with_exposed = |live: &BitSet<SlotId>| {
            let mut all = live.clone();
            all.union_with(&self.exposed);
            all
        };
        let (mut maps, mut kept) = (Vec::new(), Vec::new());
        self.walk_back(function, block, |inst, live| {
            match function.op(inst) {
                Op::Call(..) => maps.push(with_exposed(live)),
                Op::Store(_, address, _)
                    if self.followed_slot(function, address.base).is_some_and(|slot| !live.contains(slot)) =>
                {
                    return;
                }
                _ => {}
            }
            kept.push(inst);
        });
        // Nothing resumes after a fault, so a frame matters only to its handler.
        maps.push(block.handler.map_or(BitSet::new(0), |handler| with_exposed(&self.live_in[handler])));
        maps.reverse();
        kept.reverse();
        function.blocks[id].insts = kept;
        maps
    }
}
