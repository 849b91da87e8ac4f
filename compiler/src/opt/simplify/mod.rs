//! Constant folding, algebra, value numbering and load elimination, in one walk down the dominator tree.
//!
//! Each instruction is rewritten by the rules, then looked up among those that dominate it. Inside a branch, its
//! condition is known. Blocks that turn out unreachable are skipped and deleted; unused results are left for
//! `dead_code`.

mod arithmetic;
mod bits;
mod bytes;
mod compare;
mod convert;
mod exits;
mod memory;

use super::context::Context;
use super::tidy_flow::only_value;
use crate::ir::cfg::{Dominators, Predecessors};
use crate::ir::{Block, BlockId, Callee, Effects, Exit, Function, Loc, Op, Replacements, SymbolKind, Type, Value};
use crate::support::{Arena, Map};
use memory::{History, Version};

struct Simplifier<'a> {
    cx: &'a Context<'a>,
    function: &'a mut Function,
    predecessors: Predecessors,
    dominators: Dominators,
    replacements: Replacements,
    /// What the dominating instructions computed. Loads are told apart by the version of memory that they saw.
    numbers: Map<(Op, Type, Version), Value>,
    /// Values that are replaced only inside the current branch.
    assumed: Vec<Value>,
    visits: Arena<BlockId, Visit>,
    /// The bits of each integer that may be 1.
    possible_bits: Arena<Value, u64>,
    history: History,
    /// The instructions of the current block, so far.
    output: Vec<Value>,
    /// Spare lists, kept for their capacity.
    input: Vec<Value>,
    entries: Vec<(BlockId, usize)>,
    /// The constants for false and true, once asked for.
    truths: [Option<Value>; 2],
    loc: Loc,
    has_cut_edges: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    Pending,
    Unreachable,
    /// With the lengths of `numbers` and `assumed` at the block's end.
    Done(usize, usize),
}

pub fn run(cx: &Context, function: &mut Function) -> bool {
    let predecessors = Predecessors::of(function);
    let mut simplifier = Simplifier {
        cx,
        dominators: Dominators::of(function, &predecessors),
        predecessors,
        replacements: Replacements::new(function),
        numbers: Map::with_capacity(function.insts.len().min(256) / 2),
        assumed: Vec::new(),
        visits: Arena::filled(function.blocks.len(), Visit::Pending),
        possible_bits: Arena::filled(function.insts.len(), u64::MAX),
        history: History::new(cx, function),
        output: Vec::new(),
        input: Vec::new(),
        entries: Vec::new(),
        truths: [None; 2],
        loc: Loc::default(),
        has_cut_edges: false,
        function,
    };
    for block in simplifier.dominators.preorder() {
        simplifier.block(block);
    }
    if simplifier.has_cut_edges {
        function.sort_blocks();
    }
    true
}

impl Simplifier<'_> {
    fn block(&mut self, id: BlockId) {
        if id != Function::ENTRY && !self.enter(id) {
            self.visits[id] = Visit::Unreachable;
            return;
        }
        // The block keeps its instructions meanwhile: the join at the head of a loop asks what they write.
        let mut insts = std::mem::take(&mut self.input);
        insts.clear();
        insts.extend_from_slice(&self.function.blocks[id].insts);
        let mut ends_early = false;
        for (position, &inst) in insts.iter().enumerate() {
            if ends_early && !matches!(self.function.op(inst), Op::CallResult(..)) {
                break;
            }
            let replacements = &self.replacements;
            self.function.map_operands(inst, |operand| replacements.get(operand));
            self.loc = self.function.insts[inst].loc;
            if let Op::Call(..) = self.function.op(inst) {
                ends_early = !self.call(id, &insts[position..]);
            } else {
                self.instruction(inst);
            }
        }
        if ends_early {
            let block = &mut self.function.blocks[id];
            self.has_cut_edges |= !block.edges.is_empty();
            (block.exit, block.edges) = (Exit::Unreachable, Vec::new());
        }
        self.exit(id);
        self.function.blocks[id].insts.clear();
        self.function.blocks[id].insts.append(&mut self.output);
        self.input = insts;
        self.visits[id] = Visit::Done(self.numbers.len(), self.assumed.len());
        self.history.leave(id);
    }

    /// Sets up what is known at the top of a block. Returns whether it can be reached.
    fn enter(&mut self, id: BlockId) -> bool {
        let Visit::Done(numbers, assumed) = self.visits[self.dominators.parent(id)] else { return false };
        while self.numbers.len() > numbers {
            self.numbers.pop();
        }
        for value in self.assumed.drain(assumed..) {
            self.replacements.set(value, value);
        }

        // The edges that are left from the blocks seen so far, and whether others may follow.
        let mut entries = std::mem::take(&mut self.entries);
        entries.clear();
        let (mut is_reached, mut is_complete) = (false, true);
        for (from, edge) in self.predecessors.sources(id) {
            let source: &Block = &self.function.blocks[from];
            match self.visits[from] {
                Visit::Unreachable => {}
                Visit::Pending => {
                    is_complete = false;
                    is_reached |= !self.dominators.dominates(id, from);
                }
                Visit::Done(..) if source.handler == Some(id) => (is_reached, is_complete) = (true, false),
                // A simplified exit has at most two edges, and may have renumbered them.
                Visit::Done(..) if source.edges.len() <= 2 => {
                    for edge in (0..source.edges.len()).filter(|&edge| source.edges[edge].target == id) {
                        if !entries.iter().rev().take(2).any(|&entry| entry == (from, edge)) {
                            entries.push((from, edge));
                        }
                    }
                }
                Visit::Done(..) => entries.push((from, edge)),
            }
        }
        if entries.is_empty() && !is_reached {
            return false;
        }
        self.history.enter(id, self.dominators.parent(id), &entries, is_complete);
        if is_complete {
            self.learn_parameters(id, &entries);
            if let [(from, edge)] = entries[..] {
                self.learn_from_edge(from, edge);
            }
        }
        for &param in &self.function.blocks[id].params {
            self.history.note_definition(param);
        }
        self.entries = entries;
        true
    }

    fn learn_parameters(&mut self, id: BlockId, entries: &[(BlockId, usize)]) {
        for index in 0..self.function.blocks[id].params.len() {
            let param = self.function.blocks[id].params[index];
            let argument = |&(from, edge): &(BlockId, usize)| self.function.blocks[from].edges[edge].args[index];
            match only_value(self.function, entries.iter().map(argument)) {
                Some(only) => self.replacements.set(param, only),
                None => {
                    let bits = entries.iter().fold(0, |bits, entry| bits | self.possible(argument(entry)));
                    self.possible_bits[param] = bits;
                }
            }
        }
    }

    /// Returns whether the call may return.
    fn call(&mut self, block: BlockId, insts: &[Value]) -> bool {
        let inst = insts[0];
        if let Op::Call(Callee::Indirect(pointer), args) = self.function.op(inst)
            && let Op::SymbolAddress(symbol) = self.function.op(pointer)
            && let SymbolKind::Function(info) = &self.cx.module.symbols[symbol].kind
            && self.function.have_types(self.function.list(args), &info.signature.params)
            && self.function.have_types(self.function.call_results(insts), &info.signature.results)
        {
            self.function.insts[inst].op = Op::Call(Callee::Direct(symbol), args);
        }
        self.keep(inst);
        let Op::Call(Callee::Direct(symbol), _) = self.function.op(inst) else { return true };
        // Only near the top of a branch: in a long block, folding may just have made the rare call certain.
        if self.cx.module.function_info(symbol).cold && self.output.len() <= 4 && self.follows_test(block) {
            self.function.blocks[block].cold = true;
        }
        self.cx.summary(symbol).may_return
    }

    fn follows_test(&self, block: BlockId) -> bool {
        matches!(self.predecessors.get(block), &[from] if self.function.blocks[from].exit.tested().is_some())
    }

    fn instruction(&mut self, inst: Value) {
        let (op, ty) = (self.function.op(inst), self.function.ty(inst));
        let value = match op {
            Op::Load(..) => self.load(inst),
            Op::Store(..) => return self.store(inst),
            Op::Block(op) if self.function.as_signed_constant(op.length).is_some_and(|length| length <= 0) => return,
            Op::Count(_, _, object) if self.function.as_constant(object) == Some(0) => return,
            Op::Unary(..)
            | Op::Binary(..)
            | Op::Compare(..)
            | Op::Overflows(..)
            | Op::Select(..)
            | Op::ExtractLane(..)
            | Op::InsertLane(..)
            | Op::ThreadLocal(_) => {
                self.rewrite(op, ty).unwrap_or_else(|| self.number(op, ty, Version::ANY, Some(inst)))
            }
            _ => return self.keep(inst),
        };
        self.replacements.set(inst, value);
    }

    /// Appends an instruction that is not a candidate for numbering.
    fn keep(&mut self, inst: Value) {
        self.output.push(inst);
        self.history.note_definition(inst);
        let effects = self.cx.effects(self.function, inst);
        if effects.has(Effects::WRITES | Effects::ORDERING) {
            self.history.note_write(inst, effects);
        }
    }

    /// The value of a pure operation, in its simplest form.
    fn make(&mut self, op: Op, ty: Type) -> Value {
        self.rewrite(op, ty).unwrap_or_else(|| self.number(op, ty, Version::ANY, None))
    }

    /// A simpler value than the operation as it stands, if a rule gives one.
    fn rewrite(&mut self, op: Op, ty: Type) -> Option<Value> {
        match op {
            Op::Unary(op, a) => self.rewrite_unary(op, a, ty),
            Op::Binary(op, a, b) => self.rewrite_binary(op, a, b),
            Op::Compare(cond, a, b) if ty == Type::BOOL => self.rewrite_compare(cond, a, b),
            Op::Overflows(op, a, b) => self.rewrite_overflows(op, a, b),
            Op::Select(condition, a, b) => self.rewrite_select(condition, a, b),
            _ => None,
        }
    }

    /// The dominating instruction that computes this already; failing that `inst`, or a new one, appended.
    fn number(&mut self, op: Op, ty: Type, mut version: Version, inst: Option<Value>) -> Value {
        if version == Version::ANY && self.cx.module.float_mode_varies && op.depends_on_float_mode() {
            version = self.history.float_mode();
        }
        let (function, loc) = (&mut *self.function, self.loc);
        let known = self.numbers.len();
        let value = *self
            .numbers
            .get_or_insert_with((op, ty, version), || inst.unwrap_or_else(|| function.new_inst(op, ty, loc)));
        if self.numbers.len() == known {
            return self.replacements.get(value);
        }
        self.output.push(value);
        self.history.note_definition(value);
        if ty.is_int() {
            self.possible_bits.grow(self.function.insts.len(), u64::MAX);
            self.possible_bits[value] = self.possible_result(op, ty);
        }
        value
    }

    fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.function.constant(ty, bits)
    }

    /// The bits of a constant. Arithmetic takes an undefined value for zero.
    fn bits(&self, value: Value) -> Option<u64> {
        match self.function.op(value) {
            Op::Const(bits) => Some(bits),
            Op::Undefined => Some(0),
            _ => None,
        }
    }

    fn op(&self, value: Value) -> Op {
        self.function.op(value)
    }

    fn ty(&self, value: Value) -> Type {
        self.function.ty(value)
    }
}
