//! What selection needs to know about each value before it starts: who uses it, and what lies between.

use crate::codegen::flow::Flow;
use crate::codegen::isa::Isa;
use crate::ir::{BinaryOp, Block, Effects, Exit, Function, MachineOp, Op, Value};
use crate::support::{Id, Map};

/// How far from an overflow test its arithmetic is looked for.
const SEARCH_DISTANCE: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct ValueFacts {
    pub uses: u32,
    /// How many of the uses are as the address of a load or a store.
    pub address_uses: u32,
    pub node: u32,
    /// Two instructions have the same epoch if they are in one block and nothing between them changes memory.
    pub epoch: u32,
    /// Whether a test computes this value, since it needs the flags that come with it.
    pub is_defined_by_test: bool,
}

pub struct Facts {
    values: Vec<ValueFacts>,
    pub exit_epochs: Vec<u32>,
    pub is_clear: Vec<bool>,
    /// For an overflow test that ends a block, the arithmetic that it guards.
    pub checked_results: Map<Value, Value>,
    pub allocates_on_stack: bool,
    /// Whether a callee could be given an address in this frame.
    pub exposes_frame: bool,
}

impl Facts {
    pub fn gather<T: Isa>(function: &Function, flow: &Flow) -> Facts {
        let mut facts = Facts {
            values: vec![ValueFacts::default(); function.insts.len()],
            exit_epochs: Vec::with_capacity(flow.nodes.len()),
            is_clear: find_clear_values::<T>(function),
            checked_results: Map::new(),
            allocates_on_stack: false,
            exposes_frame: false,
        };
        let mut epoch = 0;
        for (index, node) in flow.nodes.iter().enumerate() {
            let block = &function.blocks[node.block];
            epoch += 1;
            for &value in &block.insts {
                facts.note_instruction(function, value, index as u32, epoch);
                epoch += u32::from(Effects::of(&function.op(value)).is_observable());
            }
            facts.exit_epochs.push(epoch);
            block.for_each_exit_operand(|operand| facts.values[operand.index()].uses += 1);
        }
        let is_exposed = |(value, inst): (&ValueFacts, &crate::ir::Inst)| {
            matches!(inst.op, Op::SlotAddress(_)) && value.uses > value.address_uses
        };
        facts.exposes_frame |=
            !function.slots.is_empty() && facts.values.iter().zip(function.insts.values()).any(is_exposed);
        for block in function.blocks.values() {
            facts.pair_overflow_test(function, block);
        }
        facts
    }

    pub fn of(&self, value: Value) -> ValueFacts {
        self.values[value.index()]
    }

    pub fn define_by_test(&mut self, value: Value) {
        self.values[value.index()].is_defined_by_test = true;
    }

    fn note_instruction(&mut self, function: &Function, value: Value, node: u32, epoch: u32) {
        let own = &mut self.values[value.index()];
        (own.node, own.epoch) = (node, epoch);
        function.for_each_operand(value, |operand| self.values[operand.index()].uses += 1);
        match function.op(value) {
            Op::Load(_, address) | Op::Store(_, address, _) => self.values[address.base.index()].address_uses += 1,
            Op::Machine(MachineOp::StackAllocate, _) => (self.allocates_on_stack, self.exposes_frame) = (true, true),
            Op::Machine(MachineOp::StackPointer, _) => self.exposes_frame = true,
            _ => {}
        }
    }

    /// Looks just before the branch, and just after it on the path without overflow.
    fn pair_overflow_test(&mut self, function: &Function, block: &Block) {
        let Exit::Branch(test) = block.exit else { return };
        let Op::Overflows(op, a, b) = function.op(test) else { return };
        let before = &block.insts[block.insts.len().saturating_sub(SEARCH_DISTANCE)..];
        if self.of(test).uses != 1 || !before.contains(&test) {
            return;
        }
        let is_arithmetic = |value: &&Value| match function.op(**value) {
            // The optimiser writes the subtraction of a constant as an addition.
            Op::Binary(BinaryOp::Add, x, y) if op.operation() == BinaryOp::Sub => {
                let terms = function.as_constant(y).zip(function.as_constant(b));
                x == a && terms.is_some_and(|(y, b)| y.wrapping_add(b) & function.ty(a).mask() == 0)
            }
            Op::Binary(found, x, y) => {
                found == op.operation() && ((x, y) == (a, b) || ((y, x) == (a, b) && found.is_commutative()))
            }
            _ => false,
        };
        let is_unused_so_far = |value: &&Value| {
            let mut is_used = false;
            for &user in before {
                function.for_each_operand(user, |operand| is_used |= operand == **value);
            }
            !is_used
        };
        // A handler sees only values from before the block, so an earlier definition cannot disturb one.
        let after = function.blocks[block.edges[1].target].insts.iter().take(SEARCH_DISTANCE);
        let result = before
            .iter()
            .filter(is_arithmetic)
            .find(is_unused_so_far)
            .or_else(|| after.into_iter().find(is_arithmetic));
        if let Some(&result) = result.filter(|&&result| !self.of(result).is_defined_by_test) {
            self.define_by_test(result);
            self.checked_results.insert(test, result);
        }
    }
}

/// The integers whose registers have zeros above their width. Parameters are taken to, until an argument does not.
fn find_clear_values<T: Isa>(function: &Function) -> Vec<bool> {
    let mut is_clear: Vec<bool> =
        function.insts.values().map(|inst| matches!(inst.op, Op::Const(_) | Op::Param)).collect();
    for param in function.params() {
        is_clear[param.index()] = false;
    }
    let is_partial = |value: Value| function.ty(value).is_int() && function.ty(value).bytes() < 8;
    let mut is_settled = false;
    while !is_settled {
        is_settled = true;
        for (id, block) in function.blocks.iter() {
            for &value in block.insts.iter().filter(|&&value| is_partial(value)) {
                is_clear[value.index()] = T::clears_upper_bits(function, value, &is_clear);
            }
            for edge in &block.edges {
                for (&argument, &param) in edge.args.iter().zip(&function.blocks[edge.target].params) {
                    if is_partial(param) && is_clear[param.index()] && !is_clear[argument.index()] {
                        is_clear[param.index()] = false;
                        is_settled &= edge.target > id;
                    }
                }
            }
        }
    }
    is_clear
}
