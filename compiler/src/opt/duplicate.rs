//! Gives one edge its own copy of the block that it leads to, or copies several blocks together.
//!
//! Afterwards their values have two definitions. [`Duplicator::finish`] routes their other uses through slots,
//! for `promote` to rebuild SSA from.

use crate::ir::{Access, Block, BlockId, Exit, Function, Loc, Op, Type, Value};
use crate::support::{Arena, Map};

#[derive(Default)]
pub struct Duplicator {
    /// Each value of a copied block, with the blocks that define it and what it is in each. The original is first.
    definitions: Map<Value, Vec<(BlockId, Value)>>,
}

impl Duplicator {
    /// The copy has no parameters, and only the edge that is `taken`, if that is known. It must not be copied in turn.
    pub fn duplicate(&mut self, function: &mut Function, from: BlockId, edge: usize, taken: Option<usize>) {
        let copy_id = function.blocks.next_id();
        let edge = std::mem::replace(&mut function.blocks[from].edges[edge], copy_id.into());
        let original = &function.blocks[edge.target];
        let mut copy = match taken {
            Some(taken) => {
                let (params, insts) = (original.params.clone(), original.insts.clone());
                Block { params, insts, exit: Exit::Jump, edges: vec![original.edges[taken].clone()], ..*original }
            }
            None => original.clone(),
        };
        let mut copies: Map<Value, Value> = std::mem::take(&mut copy.params).into_iter().zip(edge.args).collect();
        self.add_copy(function, edge.target, copy, &mut copies);
    }

    /// Yields each block's copy. Edges among the blocks, which must be in order, lead to the copies.
    pub fn duplicate_all(&mut self, function: &mut Function, blocks: &[BlockId]) -> Map<BlockId, BlockId> {
        let ids: Map<BlockId, BlockId> =
            blocks.iter().copied().zip((function.blocks.next_id().0..).map(BlockId)).collect();
        let mut copies = Map::new();
        for &original in blocks {
            let mut copy = function.blocks[original].clone();
            for param in &mut copy.params {
                let new = function.clone_inst(*param);
                copies.insert(std::mem::replace(param, new), new);
            }
            for edge in &mut copy.edges {
                edge.target = ids.get(&edge.target).copied().unwrap_or(edge.target);
            }
            self.add_copy(function, original, copy, &mut copies);
        }
        ids
    }

    /// Gives the copy instructions of its own. `copies` already has what stands for the original's parameters.
    fn add_copy(
        &mut self,
        function: &mut Function,
        original: BlockId,
        mut copy: Block,
        copies: &mut Map<Value, Value>,
    ) {
        for inst in &mut copy.insts {
            let new = function.clone_inst(*inst);
            function.map_operands(new, |operand| copies.get(&operand).copied().unwrap_or(operand));
            copies.insert(std::mem::replace(inst, new), new);
        }
        copy.map_exit_operands(|operand| copies.get(&operand).copied().unwrap_or(operand));
        let copy = function.blocks.push(copy);
        for &value in function.blocks[original].params.iter().chain(&function.blocks[original].insts) {
            self.definitions.get_or_insert_with(value, || vec![(original, value)]).push((copy, copies[&value]));
        }
    }

    pub fn finish(self, function: &mut Function) {
        let mut homes = Arena::filled(function.insts.len(), None);
        let mut stores: Arena<BlockId, Vec<(Value, Value)>> = Arena::filled(function.blocks.len(), Vec::new());
        for (&original, definitions) in self.definitions.iter() {
            homes[original] = Some(definitions[0].0);
        }
        // A copy may hand on a value from elsewhere, which is then a use in that copy like any other.
        let mut needed: Map<Value, Value> = Map::new();
        for id in function.blocks.ids() {
            let mut need = |value: Value| {
                if homes[value].is_some_and(|home| home != id) {
                    needed.insert(value, value);
                }
            };
            function.blocks[id].insts.iter().for_each(|&inst| function.for_each_operand(inst, &mut need));
            function.blocks[id].for_each_exit_operand(need);
        }
        let mut next = 0;
        while next < needed.len() {
            let original = needed.entry_at(next).0;
            let slot = function.scalar_slot(function.ty(original));
            needed.insert(original, slot);
            for &(block, value) in &self.definitions[&original] {
                stores[block].push((slot, value));
                if homes[value].is_some() {
                    needed.get_or_insert_with(value, || value);
                }
            }
            next += 1;
        }
        for id in function.blocks.ids() {
            for &(slot, value) in &stores[id] {
                let store = function.new_inst(Op::Store(Access::Plain, slot.into(), value), Type::Void, Loc::default());
                function.blocks[id].insts.push(store);
            }
            reload(function, id, |value| {
                homes.get(value).copied().flatten().filter(|&home| home != id).map(|_| needed[&value])
            });
        }
        function.sort_blocks();
    }
}

/// Loads at the top of the block each operand that has a slot.
fn reload(function: &mut Function, id: BlockId, slot_of: impl Fn(Value) -> Option<Value>) {
    let mut loads: Map<Value, Value> = Map::new();
    let first = function.insts.next_id();
    let mut load_of = |value: Value| {
        let next = Value(first.0 + loads.len() as u32);
        if slot_of(value).is_some() { *loads.get_or_insert_with(value, || next) } else { value }
    };
    for position in 0..function.blocks[id].insts.len() {
        function.map_operands(function.blocks[id].insts[position], &mut load_of);
    }
    function.blocks[id].map_exit_operands(load_of);
    if loads.is_empty() {
        return;
    }
    let mut insts = Vec::new();
    for (value, slot) in loads.keys().filter_map(|&value| Some((value, slot_of(value)?))) {
        insts.push(function.new_inst(Op::Load(Access::Plain, slot.into()), function.ty(value), Loc::default()));
    }
    insts.append(&mut function.blocks[id].insts);
    function.blocks[id].insts = insts;
}
