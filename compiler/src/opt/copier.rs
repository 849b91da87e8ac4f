//! Copies the blocks of one function into another.

use crate::ir::debug::Description;
use crate::ir::{Block, BlockId, Edge, Function, Loc, Op, SlotId, Value};
use crate::support::Arena;

const UNMAPPED: Value = Value(u32::MAX);

pub struct Copier<'a> {
    source: &'a Function,
    values: Arena<Value, Value>,
    list: Vec<Value>,
    /// Under `-g`, the place of the call that the copy replaces.
    pub call: Option<(&'a Description, Loc)>,
}

impl<'a> Copier<'a> {
    /// `arguments` stand for the source's parameters.
    pub fn new(source: &'a Function, arguments: &[Value]) -> Self {
        let mut values = Arena::filled(source.insts.len(), UNMAPPED);
        for (&param, &argument) in source.params().iter().zip(arguments) {
            values[param] = argument;
        }
        Self { source, values, list: Vec::new(), call: None }
    }

    fn place(&self, place: Loc) -> Loc {
        self.call.map_or(place, |(debug, call)| debug.inlined(place, self.source.symbol, call))
    }

    /// The copy of a value that is a leaf or has been copied.
    pub fn value(&mut self, target: &mut Function, value: Value) -> Value {
        if self.values[value] == UNMAPPED {
            self.values[value] = match self.source.op(value) {
                Op::SlotAddress(slot) => {
                    let copy: SlotId = target.slots.push(self.source.slots[slot]);
                    target.slot_address(copy)
                }
                leaf => target.leaf(leaf, self.source.ty(value)),
            };
        }
        self.values[value]
    }

    /// Appends copies of a source block's instructions to `into`.
    pub fn insts(&mut self, target: &mut Function, from: BlockId, into: BlockId) {
        let source = self.source;
        target.blocks[into].insts.reserve(source.blocks[from].insts.len());
        for &inst in &source.blocks[from].insts {
            let mut copy = source.insts[inst];
            copy.loc = self.place(copy.loc);
            copy.op.for_each_inline_operand(|operand| *operand = self.value(target, *operand));
            if let Op::Call(_, list) | Op::Machine(_, list) = &mut copy.op {
                self.list.clear();
                for &operand in source.list(*list) {
                    let operand = self.value(target, operand);
                    self.list.push(operand);
                }
                *list = target.new_list(&self.list);
            }
            self.values[inst] = target.insts.push(copy);
            target.blocks[into].insts.push(self.values[inst]);
        }
    }

    /// Continues `entry` with the source's entry block, and appends the others. Yields the copies, in order.
    pub fn blocks(&mut self, target: &mut Function, entry: BlockId) -> Arena<BlockId, BlockId> {
        let source = self.source;
        let mut copies = Arena::new();
        copies.push(entry);
        for block in source.blocks.values().skip(1) {
            let copy = target.blocks.push(Block { cold: block.cold, ..Block::default() });
            for &param in &block.params {
                self.values[param] = target.add_param(copy, source.ty(param));
            }
            copies.push(copy);
        }
        let outer_handler = target.blocks[entry].handler;
        for (id, block) in source.blocks.iter() {
            self.insts(target, id, copies[id]);
            let mut exit = block.exit.clone();
            for operand in exit.operands_mut() {
                *operand = self.value(target, *operand);
            }
            let mut edges = Vec::with_capacity(block.edges.len());
            for edge in &block.edges {
                let args = edge.args.iter().map(|&arg| self.value(target, arg)).collect();
                edges.push(Edge { target: copies[edge.target], args });
            }
            let copy = &mut target.blocks[copies[id]];
            (copy.exit, copy.edges, copy.exit_loc) = (exit, edges, self.place(block.exit_loc));
            copy.handler = block.handler.map(|handler| copies[handler]).or(outer_handler);
        }
        copies
    }
}

/// The same function, without the instructions and slots that passes have left unused.
pub fn compacted(function: &Function) -> Function {
    let mut copy = Function::new(function.symbol);
    copy.reserve_for(function);
    copy.blocks.push(Block::default());
    let params: Vec<Value> =
        function.params().iter().map(|&param| copy.add_param(Function::ENTRY, function.ty(param))).collect();
    Copier::new(function, &params).blocks(&mut copy, Function::ENTRY);
    copy
}
