//! A function's body: blocks of instructions, and the stack slots that they use.
//!
//! Invariant between passes: every block is reachable, and blocks are numbered in reverse postorder from the entry, so
//! walking them by index meets each definition before its uses. Whoever changes edges calls [`Function::sort_blocks`].

use super::{Op, SymbolId, Type};
use crate::source::Span;
use crate::support::{Arena, BitSet, Id, Map, define_id};

define_id!(
    /// An instruction, and the value that it yields.
    Value
);
define_id!(BlockId);
define_id!(SlotId);

#[derive(Clone, Debug)]
pub struct Function {
    pub symbol: SymbolId,
    pub blocks: Arena<BlockId, Block>,
    /// Also keeps instructions that have been removed from their blocks.
    pub insts: Arena<Value, Inst>,
    pub slots: Arena<SlotId, Slot>,
    lists: Vec<Value>,
    leaves: Map<LeafKey, Value>,
}

/// A leaf as two numbers, which are quicker to hash and compare than an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct LeafKey(u64, u32);

impl LeafKey {
    fn of(op: Op, ty: Type) -> Self {
        let (kind, number) = match op {
            Op::Const(bits) => (0, bits),
            Op::SlotAddress(slot) => (1, slot.0.into()),
            Op::SymbolAddress(symbol) => (2, symbol.0.into()),
            Op::Undefined => (3, 0),
            _ => unreachable!("{op:?} is not a leaf"),
        };
        Self(number, 4 * ty as u32 + kind)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: Type,
    pub loc: Loc,
}

/// A position in the [`SourceMap`](crate::source::SourceMap), or 0 for none. Under `-g`, inlining makes [others](super::debug).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Loc(pub u32);

impl From<Span> for Loc {
    fn from(span: Span) -> Self {
        Self(span.start)
    }
}

/// A run of values in a function's pool. No two instructions share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueList {
    start: u32,
    len: u32,
}

/// Stack memory that lasts for the whole call. It starts out undefined.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub size: u64,
    pub align: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub params: Vec<Value>,
    pub insts: Vec<Value>,
    pub exit: Exit,
    pub exit_loc: Loc,
    /// Where `exit` may go, in the order that it describes.
    pub edges: Vec<Edge>,
    /// Where execution continues if an instruction of this block raises or faults.
    ///
    /// A handler has no parameters and no ordinary predecessors, and the entry block has no handler. Since any
    /// instruction may be the one that raises, a handler sees memory, and values from before this block, only.
    pub handler: Option<BlockId>,
    /// Rarely runs. Handlers, and blocks that can only reach a call that never returns, count as cold without it.
    pub cold: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub target: BlockId,
    pub args: Vec<Value>,
}

impl Edge {
    /// What a value is just after this edge, whose target has these parameters.
    pub fn passed_for(&self, params: &[Value], value: Value) -> Value {
        params.iter().position(|&param| param == value).map_or(value, |index| self.args[index])
    }
}

impl From<BlockId> for Edge {
    fn from(target: BlockId) -> Self {
        Self { target, args: Vec::new() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    /// Takes edge 0.
    Jump,
    /// Takes edge 0 if the truth value is 1, and edge 1 if it is 0.
    Branch(Value),
    /// Takes the edge of the case that holds the integer, or else edge 0. Cases are disjoint, and ascend as unsigned.
    Switch(Value, Vec<Case>),
    /// Up to [`Signature::MAX_RESULTS`](super::Signature::MAX_RESULTS) values.
    Return(Vec<Value>),
    /// Control never gets here.
    #[default]
    Unreachable,
}

/// The zero-extended values `low..=high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub low: u64,
    pub high: u64,
    pub edge: u32,
}

impl Exit {
    /// The edge that a branch or switch takes when its operand has these bits.
    pub fn edge_taken(&self, bits: u64) -> usize {
        match self {
            Exit::Switch(_, cases) => match cases.get(cases.partition_point(|case| case.high < bits)) {
                Some(case) if case.low <= bits => case.edge as usize,
                _ => 0,
            },
            _ => usize::from(bits == 0),
        }
    }

    /// What a branch or switch decides on.
    pub fn tested(&self) -> Option<Value> {
        match *self {
            Exit::Branch(value) | Exit::Switch(value, _) => Some(value),
            _ => None,
        }
    }

    pub fn operands(&self) -> &[Value] {
        match self {
            Exit::Jump | Exit::Unreachable => &[],
            Exit::Branch(value) | Exit::Switch(value, _) => std::slice::from_ref(value),
            Exit::Return(values) => values,
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Value] {
        match self {
            Exit::Jump | Exit::Unreachable => &mut [],
            Exit::Branch(value) | Exit::Switch(value, _) => std::slice::from_mut(value),
            Exit::Return(values) => values,
        }
    }
}

impl Block {
    /// The targets of the edges, then the handler. A block may come up more than once.
    pub fn successors(&self) -> impl Iterator<Item = BlockId> {
        self.edges.iter().map(|edge| edge.target).chain(self.handler)
    }

    /// The same as `successors`, as a plain loop.
    #[inline]
    pub fn for_each_successor(&self, mut visit: impl FnMut(BlockId)) {
        for edge in &self.edges {
            visit(edge.target);
        }
        if let Some(handler) = self.handler {
            visit(handler);
        }
    }

    /// Visits the operands of the exit, and the arguments on its edges.
    pub fn for_each_exit_operand(&self, mut visit: impl FnMut(Value)) {
        for &value in self.exit.operands() {
            visit(value);
        }
        for edge in &self.edges {
            for &value in &edge.args {
                visit(value);
            }
        }
    }

    pub fn map_exit_operands(&mut self, mut replace: impl FnMut(Value) -> Value) {
        for value in self.exit.operands_mut() {
            *value = replace(*value);
        }
        for edge in &mut self.edges {
            for value in &mut edge.args {
                *value = replace(*value);
            }
        }
    }

    /// Turns a branch or switch into a jump along one of its edges.
    pub fn keep_only_edge(&mut self, edge: usize) {
        self.exit = Exit::Jump;
        self.edges.swap(0, edge);
        self.edges.truncate(1);
    }

    pub fn set_jump(&mut self, edge: Edge) {
        self.exit = Exit::Jump;
        self.edges.clear();
        self.edges.push(edge);
    }
}

impl Function {
    /// No edge leads here.
    pub const ENTRY: BlockId = BlockId(0);

    /// A function with no blocks yet.
    pub fn new(symbol: SymbolId) -> Self {
        let (blocks, insts, slots) = (Arena::new(), Arena::new(), Arena::new());
        Self { symbol, blocks, insts, slots, lists: Vec::new(), leaves: Map::new() }
    }

    /// Makes room for exactly a copy of the other's blocks, and for about its instructions.
    pub fn reserve_for(&mut self, other: &Function) {
        let placed: usize = other.blocks.values().map(|block| block.params.len() + block.insts.len()).sum();
        let leaves = other.leaves.len().min(placed);
        self.blocks = Vec::with_capacity(other.blocks.len()).into();
        self.insts = Vec::with_capacity(placed + leaves).into();
        self.leaves = Map::with_capacity(leaves);
    }

    pub fn op(&self, value: Value) -> Op {
        self.insts[value].op
    }

    pub fn ty(&self, value: Value) -> Type {
        self.insts[value].ty
    }

    pub fn have_types(&self, values: &[Value], types: &[Type]) -> bool {
        values.len() == types.len() && values.iter().zip(types).all(|(&value, &ty)| self.ty(value) == ty)
    }

    pub fn params(&self) -> &[Value] {
        &self.blocks[Self::ENTRY].params
    }

    /// Creates an instruction, which the caller then puts in a block.
    pub fn new_inst(&mut self, op: Op, ty: Type, loc: Loc) -> Value {
        self.insts.push(Inst { op, ty, loc })
    }

    /// Like `new_inst`, with a list of its own.
    pub fn clone_inst(&mut self, inst: Value) -> Value {
        let mut copy = self.insts[inst];
        if let Op::Call(_, list) | Op::Machine(_, list) = &mut copy.op {
            let operands = self.list(*list).to_vec();
            *list = self.new_list(&operands);
        }
        self.insts.push(copy)
    }

    /// Deletes the other block parameters, with the arguments for them. The function's own all stay.
    pub fn retain_params(&mut self, keep: impl Fn(Value) -> bool) {
        for id in self.blocks.ids() {
            let mut edges = std::mem::take(&mut self.blocks[id].edges);
            for edge in &mut edges {
                let mut params = self.blocks[edge.target].params.iter();
                edge.args.retain(|_| params.next().is_some_and(|&param| keep(param)));
            }
            self.blocks[id].edges = edges;
        }
        for block in self.blocks.values_mut().skip(1) {
            block.params.retain(|&param| keep(param));
        }
    }

    pub fn handlers(&self) -> BitSet<BlockId> {
        let mut handlers = BitSet::new(0);
        for handler in self.blocks.values().filter_map(|block| block.handler) {
            handlers.insert(handler);
        }
        handlers
    }

    pub fn has_cycle(&self) -> bool {
        self.blocks.iter().any(|(id, block)| block.successors().any(|successor| successor <= id))
    }

    pub fn add_param(&mut self, block: BlockId, ty: Type) -> Value {
        let param = self.new_inst(Op::Param, ty, Loc::default());
        self.blocks[block].params.push(param);
        param
    }

    pub fn leaf(&mut self, op: Op, ty: Type) -> Value {
        let insts = &mut self.insts;
        *self.leaves.get_or_insert_with(LeafKey::of(op, ty), || insts.push(Inst { op, ty, loc: Loc::default() }))
    }

    pub fn slot_address(&mut self, slot: SlotId) -> Value {
        self.leaf(Op::SlotAddress(slot), Type::PTR)
    }

    /// Makes a slot for one value, and yields its address.
    pub fn scalar_slot(&mut self, ty: Type) -> Value {
        let slot = self.slots.push(Slot { size: ty.bytes(), align: ty.bytes() as u32 });
        self.slot_address(slot)
    }

    /// Bits beyond the type's width are dropped.
    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.leaf(Op::Const(bits & ty.mask()), ty)
    }

    /// The zero-extended bits of a constant.
    pub fn as_constant(&self, value: Value) -> Option<u64> {
        match self.insts[value].op {
            Op::Const(bits) => Some(bits),
            _ => None,
        }
    }

    pub fn as_signed_constant(&self, value: Value) -> Option<i64> {
        self.as_constant(value).map(|bits| self.ty(value).signed(bits))
    }

    pub fn new_list(&mut self, values: &[Value]) -> ValueList {
        let start = self.lists.len() as u32;
        self.lists.extend_from_slice(values);
        ValueList { start, len: values.len() as u32 }
    }

    pub fn list(&self, list: ValueList) -> &[Value] {
        &self.lists[list.start as usize..(list.start + list.len) as usize]
    }

    /// The results of the call that `insts` begins with.
    pub fn call_results<'a>(&self, insts: &'a [Value]) -> &'a [Value] {
        let further = insts[1..].iter().take_while(|&&inst| matches!(self.op(inst), Op::CallResult(..))).count();
        &insts[..further + usize::from(self.ty(insts[0]) != Type::Void)]
    }

    #[inline]
    pub fn for_each_operand(&self, value: Value, mut visit: impl FnMut(Value)) {
        let mut op = self.insts[value].op;
        op.for_each_inline_operand(|operand| visit(*operand));
        if let Some(list) = op.list() {
            for &operand in self.list(list) {
                visit(operand);
            }
        }
    }

    #[inline]
    pub fn map_operands(&mut self, value: Value, mut replace: impl FnMut(Value) -> Value) {
        let op = &mut self.insts[value].op;
        op.for_each_inline_operand(|operand| *operand = replace(*operand));
        if let Some(list) = op.list() {
            for operand in &mut self.lists[list.start as usize..(list.start + list.len) as usize] {
                *operand = replace(*operand);
            }
        }
    }

    /// Visits every operand of every instruction and exit.
    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        for block in self.blocks.values() {
            for &inst in &block.insts {
                self.for_each_operand(inst, &mut visit);
            }
            block.for_each_exit_operand(&mut visit);
        }
    }

    pub fn map_uses(&mut self, mut replace: impl FnMut(Value) -> Value) {
        for block in self.blocks.ids() {
            for position in 0..self.blocks[block].insts.len() {
                self.map_operands(self.blocks[block].insts[position], &mut replace);
            }
            self.blocks[block].map_exit_operands(&mut replace);
        }
    }

    /// Visits each mention of a symbol, in order.
    pub fn for_each_symbol(&self, mut visit: impl FnMut(SymbolId)) {
        for block in self.blocks.values() {
            for &inst in &block.insts {
                if let Op::Call(super::Callee::Direct(symbol), _) | Op::Count(_, symbol, _) | Op::ThreadLocal(symbol) =
                    self.op(inst)
                {
                    visit(symbol);
                }
            }
        }
        self.for_each_use(|value| {
            if let Op::SymbolAddress(symbol) = self.op(value) {
                visit(symbol);
            }
        });
    }

    /// Deletes unreachable blocks and renumbers the rest in reverse postorder. Where there is a choice, the target of
    /// a block's first edge comes first.
    pub fn sort_blocks(&mut self) {
        if self.blocks.len() == 1 {
            return;
        }
        let order = self.reverse_postorder();
        if order.len() == self.blocks.len() && order.iter().enumerate().all(|(index, id)| id.index() == index) {
            return;
        }
        let mut renamed = Arena::filled(self.blocks.len(), Self::ENTRY);
        for (index, &old) in order.iter().enumerate() {
            renamed[old] = BlockId::from_index(index);
        }
        let mut sorted = Vec::with_capacity(order.len());
        for &old in &order {
            let mut block = std::mem::take(&mut self.blocks[old]);
            for edge in &mut block.edges {
                edge.target = renamed[edge.target];
            }
            block.handler = block.handler.map(|handler| renamed[handler]);
            sorted.push(block);
        }
        self.blocks = sorted.into();
    }

    fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut seen: Arena<BlockId, bool> = Arena::filled(self.blocks.len(), false);
        // Each entry counts its successors down, so the handler is finished first and lands last.
        let mut stack = Vec::with_capacity(self.blocks.len());
        stack.push((Self::ENTRY, self.blocks[Self::ENTRY].edges.len() + 1));
        seen[Self::ENTRY] = true;
        while let Some((id, remaining)) = stack.last_mut() {
            if *remaining == 0 {
                order.push(*id);
                stack.pop();
                continue;
            }
            *remaining -= 1;
            let block = &self.blocks[*id];
            if let Some(next) = block.edges.get(*remaining).map(|edge| edge.target).or(block.handler)
                && !seen[next]
            {
                seen[next] = true;
                stack.push((next, self.blocks[next].edges.len() + 1));
            }
        }
        order.reverse();
        order
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_instruction_fits_half_a_cache_line() {
        assert!(size_of::<super::Inst>() <= 32);
    }
}
