//! Rewrites a function into the shape that selection expects.
//!
//! Afterwards no slot needs more alignment than the stack has, every switch is a jump table, and an edge that is
//! critical or has arguments starts at a block that has no other.

use super::isa::Abi;
use super::{schedule, switch};
use crate::ir::{Address, BinaryOp, Block, BlockId, Exit, Function, Loc, Op, Type, UnaryOp, Value};
use crate::session::Options;
use crate::support::{Arena, BitSet, Id, Map};

pub fn prepare(function: &mut Function, abi: &Abi, options: &Options) {
    let optimise = options.opt_level > 0;
    align_slots(function, abi.stack_alignment);
    if !(abi.has_popcount)(options.cpu) {
        expand_popcounts(function);
    }
    if optimise {
        repeat_tests(function);
    }
    if let Some(reach) = abi.displacement_reach.filter(|_| optimise) {
        share_far_bases(function, reach);
    }
    if let Some(latency) = abi.latency.filter(|_| optimise) {
        schedule::schedule(function, latency);
    }
    switch::lower_switches(function);
    split_edges(function);
    function.sort_blocks();
    if optimise && copy_returns(function) {
        function.sort_blocks();
    }
}

/// Collects new instructions, for the caller to put in a block.
pub struct Inserter<'a> {
    pub function: &'a mut Function,
    pub insts: Vec<Value>,
    pub loc: Loc,
}

impl<'a> Inserter<'a> {
    pub fn new(function: &'a mut Function, loc: Loc) -> Inserter<'a> {
        Inserter { function, insts: Vec::new(), loc }
    }

    pub fn add(&mut self, op: Op, ty: Type) -> Value {
        let value = self.function.new_inst(op, ty, self.loc);
        self.insts.push(value);
        value
    }

    pub fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        self.add(Op::Binary(op, a, b), self.function.ty(a))
    }

    pub fn binary_constant(&mut self, op: BinaryOp, a: Value, bits: u64) -> Value {
        let b = self.function.constant(self.function.ty(a), bits);
        self.binary(op, a, b)
    }
}

/// Enlarges each slot that is aligned more strictly than the stack, and rounds its address up on entry.
fn align_slots(function: &mut Function, stack_alignment: u32) {
    if function.slots.values().all(|slot| slot.align <= stack_alignment) {
        return;
    }
    let mut replacements: Vec<Option<Value>> = vec![None; function.insts.len()];
    let mut is_used = vec![false; function.insts.len()];
    function.for_each_use(|value| is_used[value.index()] = true);
    let mut inserter = Inserter::new(function, Loc::default());
    for value in inserter.function.insts.ids().filter(|value| is_used[value.index()]) {
        if let Op::SlotAddress(id) = inserter.function.op(value)
            && inserter.function.slots[id].align > stack_alignment
        {
            let slot = &mut inserter.function.slots[id];
            let slack = u64::from(slot.align) - 1;
            (slot.size, slot.align) = (slot.size + slack, stack_alignment);
            let beyond = inserter.binary_constant(BinaryOp::Add, value, slack);
            replacements[value.index()] = Some(inserter.binary_constant(BinaryOp::And, beyond, !slack));
        }
    }
    let mut insts = inserter.insts;
    function.map_uses(|value| replacements[value.index()].unwrap_or(value));
    insts.append(&mut function.blocks[Function::ENTRY].insts);
    function.blocks[Function::ENTRY].insts = insts;
}

/// Sums bits in ever wider fields, then adds up the bytes with a multiplication.
fn expand_popcounts(function: &mut Function) {
    use BinaryOp::{Add, And, Mul, ShiftRightUnsigned, Sub};
    if !function.insts.values().any(|inst| matches!(inst.op, Op::Unary(UnaryOp::CountOnes, _))) {
        return;
    }
    for block in function.blocks.ids() {
        let old = std::mem::take(&mut function.blocks[block].insts);
        let mut code = Inserter::new(function, Loc::default());
        for value in old {
            if let Op::Unary(UnaryOp::CountOnes, bits) = code.function.op(value) {
                let odd = code.binary_constant(ShiftRightUnsigned, bits, 1);
                let odd = code.binary_constant(And, odd, 0x5555_5555_5555_5555);
                let pairs = code.binary(Sub, bits, odd);
                let high = code.binary_constant(ShiftRightUnsigned, pairs, 2);
                let high = code.binary_constant(And, high, 0x3333_3333_3333_3333);
                let low = code.binary_constant(And, pairs, 0x3333_3333_3333_3333);
                let nibbles = code.binary(Add, low, high);
                let high = code.binary_constant(ShiftRightUnsigned, nibbles, 4);
                let bytes = code.binary(Add, nibbles, high);
                let bytes = code.binary_constant(And, bytes, 0x0f0f_0f0f_0f0f_0f0f);
                let sums = code.binary_constant(Mul, bytes, 0x0101_0101_0101_0101);
                let ty = code.function.ty(value);
                let top = code.function.constant(ty, u64::from(ty.bits()) - 8);
                code.function.insts[value].op = Op::Binary(ShiftRightUnsigned, sums, top);
            }
            code.insts.push(value);
        }
        let insts = code.insts;
        function.blocks[block].insts = insts;
    }
}

/// Gives a branch its own copy of an earlier block's comparison with a constant. Keeping the operand takes no more
/// registers than keeping the answer, which would have to be taken out of the flags.
fn repeat_tests(function: &mut Function) {
    for block in function.blocks.ids().skip(1) {
        if let Exit::Branch(test) = function.blocks[block].exit
            && matches!(function.op(test), Op::Compare(cond, _, b) if !cond.is_float() && function.as_constant(b).is_some())
            && !function.blocks[block].insts.iter().rev().any(|&inst| inst == test)
        {
            let copy = function.clone_inst(test);
            function.insts[copy].loc = function.blocks[block].exit_loc;
            function.blocks[block].insts.push(copy);
            function.blocks[block].exit = Exit::Branch(copy);
        }
    }
}

/// Gives the accesses of a block that are too far from one base, but near each other, a new base between them.
fn share_far_bases(function: &mut Function, reach: i32) {
    let is_far = |op: Op| matches!(op, Op::Load(_, address) | Op::Store(_, address, _) if !(-reach..reach).contains(&address.offset));
    if !function.insts.values().any(|inst| is_far(inst.op)) {
        return;
    }
    for block in function.blocks.ids() {
        let old = std::mem::take(&mut function.blocks[block].insts);
        let (mut code, mut bases) = (Inserter::new(function, Loc::default()), Map::new());
        for value in old {
            let mut op = code.function.op(value);
            if is_far(op)
                && let Op::Load(_, address) | Op::Store(_, address, _) = &mut op
            {
                let (base, bytes) = (address.base, address.offset & -reach);
                let distance = code.function.constant(Type::I64, i64::from(bytes) as u64);
                let base =
                    *bases.get_or_insert_with((base, bytes), || code.binary(BinaryOp::PointerAdd, base, distance));
                *address = Address { base, offset: address.offset - bytes };
                code.function.insts[value].op = op;
            }
            code.insts.push(value);
        }
        let insts = code.insts;
        function.blocks[block].insts = insts;
    }
}

/// The allocator puts moves on edges, so it needs a block for each that could have any.
fn split_edges(function: &mut Function) {
    let mut ways_in: Arena<BlockId, u32> = Arena::filled(function.blocks.len(), 0);
    for block in function.blocks.values() {
        for edge in &block.edges {
            ways_in[edge.target] += 1;
        }
    }
    for block in function.blocks.ids() {
        if function.blocks[block].exit == Exit::Jump {
            continue;
        }
        for index in 0..function.blocks[block].edges.len() {
            let between = function.blocks.next_id();
            let edge = &mut function.blocks[block].edges[index];
            if ways_in[edge.target] > 1 || !edge.args.is_empty() {
                let onward = std::mem::replace(edge, between.into());
                function.blocks.push(Block { exit: Exit::Jump, edges: vec![onward], ..Block::default() });
            }
        }
    }
}

/// Replaces a jump to a bare return by the return itself where that allows a tail call, or an exit before the frame is
/// made. Returns whether it did.
fn copy_returns(function: &mut Function) -> bool {
    let is_call = |function: &Function, value: Value| matches!(function.op(value), Op::Call(..) | Op::CallResult(..));
    if !function.insts.ids().any(|value| is_call(function, value)) {
        return false;
    }
    let mut follows_call = BitSet::new(function.blocks.len());
    let mut changed = false;
    for id in function.blocks.ids() {
        let block = &function.blocks[id];
        let has_called = follows_call.contains(id) || block.insts.iter().any(|&value| is_call(function, value));
        for successor in block.successors().filter(|_| has_called) {
            follows_call.insert(successor);
        }
        let [edge] = &block.edges[..] else { continue };
        let target = &function.blocks[edge.target];
        let Exit::Return(values) = &target.exit else { continue };
        let values: Vec<Value> = values.iter().map(|&value| edge.passed_for(&target.params, value)).collect();
        let is_tail_call = function.slots.is_empty()
            && block
                .insts
                .last()
                .is_some_and(|&last| is_call(function, last) && values.last().is_none_or(|&value| value == last));
        if target.insts.is_empty() && (is_tail_call || !has_called) {
            let block = &mut function.blocks[id];
            (block.exit, block.edges) = (Exit::Return(values), Vec::new());
            changed = true;
        }
    }
    changed
}
