//! The part of instruction selection that every target shares.
//!
//! The function is walked backward, so that a value's users are selected before it. A user either asks for the value in
//! a register, or folds the value's operation into its own instruction. What nobody asked for, and has no effect, is
//! never emitted.

mod address;
mod calls;
mod dispatch;
mod facts;

pub use address::{AddressParts, Anchor};
pub(crate) use dispatch::{select_by_operation, select_test};

use super::flow::Flow;
use super::frame::FrameNeeds;
use super::isa::Isa;
use super::machine::{Block, Body, Instruction, Operand, Rematerialised, Role, Run, VReg, VRegInfo};
use super::registers::{Class, RegSet};
use super::shrink_wrap;
use crate::ir::helpers::Helper;
use crate::ir::{
    self, Access, Address, BinaryOp, Effects, Exit, Function, Loc, Module, Op, SlotId, SymbolId, Type, UnaryOp, Value,
};
use crate::session::Options;
use crate::support::{BitSet, Id};
use crate::target::Cpu;
use facts::Facts;

/// How many instructions back one is looked for that the current one could do as well.
const FURTHEST: usize = 24;

/// A value that can be made anywhere, without reading a register that the allocator hands out.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Constant {
    /// Zero-extended.
    Int(u64),
    /// A float, or a vector with these bits in every lane.
    Float(Type, u64),
    Slot(SlotId, i32),
    Symbol(SymbolId, i32),
}

/// The instructions that every target has, around those that only one does.
#[derive(Clone, Copy)]
pub enum MachineOp<TargetOp, Test> {
    Target(TargetOp),
    /// Defines the function's parameters.
    Enter,
    /// Without a symbol, through the first operand.
    Call(Option<SymbolId>),
    SystemCall,
    // The rest end a block.
    Jump,
    /// To the first successor if the test holds.
    Branch(Test),
    TableJump(u32),
    TailCall(Option<SymbolId>),
    Return,
    Trap,
    /// Follows a call that does not return.
    NeverReached,
}

pub struct Selected<T: Isa> {
    pub body: Body,
    /// One for each instruction of the body.
    pub ops: Vec<MachineOp<T::Op, T::Test>>,
    /// Also one for each instruction under `-g`, and otherwise none.
    pub locs: Vec<Loc>,
    pub constants: Vec<Constant>,
    /// The constants that may have any bits, and so need not be loaded.
    pub undefined: Vec<u32>,
    /// The node for each entry of each jump table.
    pub tables: Vec<Vec<u32>>,
    pub needs: FrameNeeds,
}

pub struct Selector<'a, T: Isa> {
    pub function: &'a Function,
    pub module: &'a Module,
    /// Its instructions are in reverse until the end.
    out: Selected<T>,
    facts: Facts,
    /// The virtual register of each value that has been asked for.
    vreg_of: Vec<Option<VReg>>,
    /// What each virtual register has turned out to be the same as.
    alias_of: Vec<VReg>,
    /// Values whose effect another instruction has taken over.
    absorbed: BitSet<Value>,
    node: usize,
    /// That of the instruction being selected.
    epoch: u32,
    /// The instructions before it in its block.
    preceding: &'a [Value],
    /// Which nodes call, or name a slot.
    uses_frame: Vec<bool>,
    options: &'a Options,
}

pub fn select<T: Isa>(module: &Module, function: &Function, options: &Options) -> Selected<T> {
    let flow = Flow::of(function);
    let (nodes, values) = (flow.nodes.len(), function.insts.len());
    let facts = Facts::gather::<T>(function, &flow);
    let body = Body {
        flow,
        blocks: vec![Block::default(); nodes],
        instructions: Vec::new(),
        operands: Vec::new(),
        vregs: Vec::new(),
        reserved: if module.uses_c() { T::abi().kept_for_c } else { RegSet::EMPTY },
    };
    let slots = BitSet::new(function.slots.len());
    let needs = FrameNeeds {
        makes_calls: false,
        sets_frame_pointer: false,
        outgoing_size: 0,
        is_dynamic: facts.allocates_on_stack,
        slots,
    };
    let mut selector: Selector<T> = Selector {
        function,
        module,
        out: Selected {
            body,
            ops: Vec::new(),
            locs: Vec::new(),
            constants: Vec::new(),
            undefined: Vec::new(),
            tables: Vec::new(),
            needs,
        },
        facts,
        vreg_of: vec![None; values],
        alias_of: Vec::new(),
        absorbed: BitSet::new(values),
        node: 0,
        epoch: 0,
        preceding: &[],
        uses_frame: vec![false; nodes],
        options,
    };
    for node in (0..nodes).rev() {
        selector.select_node(node);
    }
    selector.finish()
}

pub fn class_of(ty: Type) -> Class {
    match ty {
        Type::F32 | Type::F64 => Class::Float,
        _ if ty.is_long_vector() => Class::LongVector,
        _ if ty.is_vector() => Class::Vector,
        _ => Class::Int,
    }
}

/// What targets use to ask for values and to emit instructions.
impl<T: Isa> Selector<'_, T> {
    pub fn op(&self, value: Value) -> Op {
        self.function.op(value)
    }

    pub fn ty(&self, value: Value) -> Type {
        self.function.ty(value)
    }

    pub fn cpu(&self) -> Cpu {
        self.options.cpu
    }

    pub fn class(&self, vreg: VReg) -> Class {
        self.out.body.vregs[vreg.index()].class
    }

    /// The virtual register of an input, or of the value being selected.
    pub fn reg(&mut self, value: Value) -> VReg {
        if let Some(vreg) = self.vreg_of[value.index()] {
            return vreg;
        }
        let vreg = match self.as_constant(value) {
            Some(constant) => self.constant(constant),
            None => self.temporary(class_of(self.ty(value))),
        };
        if self.op(value) == Op::Undefined {
            self.out.undefined.push(self.out.constants.len() as u32 - 1);
        }
        self.vreg_of[value.index()] = Some(vreg);
        vreg
    }

    pub fn temporary(&mut self, class: Class) -> VReg {
        let vreg = VReg::from_index(self.alias_of.len());
        self.out.body.vregs.push(VRegInfo { class, constant: None });
        self.alias_of.push(vreg);
        vreg
    }

    pub fn constant(&mut self, constant: Constant) -> VReg {
        let vreg = self.temporary(if let Constant::Float(ty, _) = constant { class_of(ty) } else { Class::Int });
        if let Constant::Slot(slot, _) = constant {
            self.out.needs.slots.insert(slot);
        }
        let (index, hoist) =
            (self.out.constants.len() as u32, self.options.opt_level > 0 && T::is_worth_hoisting(constant));
        self.out.body.vregs[vreg.index()].constant = Some(Rematerialised { constant: index, hoist });
        self.out.constants.push(constant);
        vreg
    }

    /// Selects `value` as no instruction at all: it is in `vreg`, which has the same class.
    pub fn alias(&mut self, value: Value, vreg: VReg) {
        let own = self.reg(value);
        self.alias_of[own.index()] = vreg;
    }

    /// The operation of `value`, which has no effect, if the current instruction is its only user and may do it instead.
    pub fn foldable(&self, value: Value) -> Option<Op> {
        (self.facts.of(value).uses == 1 && self.is_nearby(value)).then(|| self.op(value))
    }

    /// The operation of a truth value, if it is better to repeat it at its user than to keep its result.
    pub fn foldable_condition(&mut self, value: Value) -> Option<Op> {
        let op = self.op(value);
        if matches!(op, Op::Compare(..) | Op::Overflows(..)) && self.facts.of(value).node as usize == self.node {
            self.absorb(value);
            Some(op)
        } else {
            self.foldable(value).filter(|op| !Effects::of(op).has(Effects::TRAPS))
        }
    }

    /// Whether the current instruction is the only user of a load, and may read the memory itself.
    pub fn is_foldable_load(&self, value: Value) -> bool {
        let Op::Load(Access::Plain | Access::Invariant, address) = self.op(value) else { return false };
        let facts = self.facts.of(value);
        facts.uses == 1
            && (facts.epoch == self.epoch || (facts.node as usize == self.node && self.can_defer(value, address)))
    }

    /// Whether a load that cannot fault is a short way back, with only stores to other places since.
    fn can_defer(&self, load: Value, address: Address) -> bool {
        if self.module.effects(self.function, load).has(Effects::TRAPS) {
            return false;
        }
        let is_harmless = |&&value: &&Value| match self.op(value) {
            Op::Store(Access::Plain, to, stored) => self.are_apart((to, self.ty(stored)), (address, self.ty(load))),
            op => value != load && !Effects::of(&op).is_observable(),
        };
        self.preceding.iter().rev().take(FURTHEST).find(|value| !is_harmless(value)) == Some(&load)
    }

    /// Whether two accesses, each with its type, are sure not to overlap.
    pub fn are_apart(&self, first: (Address, Type), second: (Address, Type)) -> bool {
        let ends_before =
            |(a, ty): (Address, Type), b: Address| i64::from(a.offset) + ty.bytes() as i64 <= i64::from(b.offset);
        let is_object = |base: Value| matches!(self.op(base), Op::SlotAddress(_) | Op::SymbolAddress(_));
        if first.0.base == second.0.base {
            ends_before(first, second.0) || ends_before(second, first.0)
        } else {
            is_object(first.0.base) && is_object(second.0.base)
        }
    }

    /// The address of a foldable load, which the caller must now access.
    pub fn fold_load(&mut self, value: Value) -> Option<AddressParts> {
        let Op::Load(_, address) = self.op(value) else { return None };
        self.is_foldable_load(value).then(|| {
            self.absorb(value);
            self.address(address, self.ty(value).bytes())
        })
    }

    /// The arguments of a call of `helper`, if only the current instruction uses it, and may make it itself.
    pub fn foldable_call(&self, value: Value, helper: Helper) -> Option<Vec<Value>> {
        let Op::Call(ir::Callee::Direct(symbol), arguments) = self.foldable(value)? else { return None };
        let is_latest_effect = self.facts.of(value).epoch + 1 == self.epoch;
        (is_latest_effect && self.module.find_linked(helper.name) == Some(symbol))
            .then(|| self.function.list(arguments).to_vec())
    }

    /// The nearest instruction before the current one, in its block, that has any effect.
    pub fn previous_effect(&self) -> Option<Value> {
        self.preceding.iter().rev().take(FURTHEST).copied().find(|&value| Effects::of(&self.op(value)) != Effects::NONE)
    }

    /// Makes the current instruction the one that defines `value`, which has no effect, if nothing needs it sooner.
    pub fn take_over(&mut self, value: Value) -> bool {
        let can_wait = |&&user: &&Value| {
            let mut is_user = false;
            self.function.for_each_operand(user, |operand| is_user |= operand == value);
            user != value && (!is_user || (self.absorbed.contains(user) && self.facts.of(user).uses == 1))
        };
        let is_free = !self.facts.of(value).is_defined_by_test
            && self.preceding.iter().rev().take(FURTHEST).find(|user| !can_wait(user)) == Some(&value);
        if is_free {
            self.facts.define_by_test(value);
        }
        is_free
    }

    /// Notes that an emitted instruction traps whenever `value` would, so that it need not run for that alone.
    pub fn absorb(&mut self, value: Value) {
        self.absorbed.insert(value);
    }

    /// The sum, difference or product that the branch on this overflow test must define as well.
    pub fn checked_result(&self, overflow: Value) -> Option<Value> {
        self.facts.checked_results.get(&overflow).copied()
    }

    /// Whether the register of an integer is sure to have zeros above its width.
    pub fn has_clear_upper_bits(&self, value: Value) -> bool {
        self.facts.is_clear[value.index()]
    }

    /// A constant that fits 32 signed bits.
    pub fn immediate(&self, value: Value) -> Option<i32> {
        i32::try_from(self.function.as_signed_constant(value)?).ok()
    }

    /// The operands of a commutative operation, with a constant or a foldable load last.
    pub fn best_order(&self, a: Value, b: Value) -> (Value, Value) {
        let rank = |value: Value| {
            2 * u8::from(self.function.as_constant(value).is_some()) + u8::from(self.is_foldable_load(value))
        };
        if rank(a) > rank(b) { (b, a) } else { (a, b) }
    }

    /// Whether a conditional move should rather overwrite `a` than `b`. Best is a constant, which has to be loaded
    /// anyway, and then a parameter, which the result probably replaces.
    pub fn is_better_overwritten(&self, a: Value, b: Value) -> bool {
        let rank = |value: Value| 2 * u8::from(self.op(value).is_leaf()) + u8::from(self.op(value) == Op::Param);
        rank(a) > rank(b)
    }

    /// A shift's count, without the operations on it that cannot matter modulo the width of `ty`.
    pub fn unmasked_count(&self, count: Value, ty: Type) -> Value {
        let low_bits = u64::from(ty.bits()) - 1;
        match self.op(count) {
            Op::Unary(UnaryOp::ZeroExtend | UnaryOp::SignExtend | UnaryOp::Truncate, inner)
                if !self.is_foldable_load(inner) =>
            {
                self.unmasked_count(inner, ty)
            }
            Op::Binary(BinaryOp::And, inner, mask)
                if self.function.as_constant(mask).is_some_and(|mask| !mask & low_bits == 0) =>
            {
                self.unmasked_count(inner, ty)
            }
            _ => count,
        }
    }

    /// The instruction can still be given its clobbers.
    pub fn emit(&mut self, op: T::Op, operands: &[Operand]) -> &mut Instruction {
        self.push(MachineOp::Target(op), operands)
    }

    pub fn emit_branch(&mut self, test: T::Test, operands: &[Operand]) {
        self.push(MachineOp::Branch(test), operands);
    }
}

impl<T: Isa> Selector<'_, T> {
    fn push(&mut self, op: MachineOp<T::Op, T::Test>, operands: &[Operand]) -> &mut Instruction {
        let operands = self.add_operands(operands);
        let instructions = &mut self.out.body.instructions;
        self.out.ops.push(op);
        instructions.push(Instruction { operands, clobbers: RegSet::EMPTY, reserves: RegSet::EMPTY });
        let last = instructions.len() - 1;
        &mut instructions[last]
    }

    fn add_operands(&mut self, operands: &[Operand]) -> Run {
        let all = &mut self.out.body.operands;
        all.extend_from_slice(operands);
        Run::new((all.len() - operands.len()) as u32, all.len() as u32)
    }

    fn operands_for(&mut self, values: &[Value], role: Role) -> Vec<Operand> {
        values.iter().map(|&value| Operand::new(self.reg(value), role)).collect()
    }

    /// Whether `value` could be computed here without running more often.
    fn is_nearby(&self, value: Value) -> bool {
        let nodes = &self.out.body.flow.nodes;
        let facts = self.facts.of(value);
        !facts.is_defined_by_test && nodes[facts.node as usize].innermost_loop == nodes[self.node].innermost_loop
    }

    fn as_constant(&self, value: Value) -> Option<Constant> {
        let ty = self.ty(value);
        let (base, offset) = match self.op(value) {
            Op::Undefined if class_of(ty) == Class::Int => return Some(Constant::Int(0)),
            Op::Undefined => return Some(Constant::Float(ty, 0)),
            Op::Const(bits) if class_of(ty) == Class::Int => return Some(Constant::Int(bits)),
            Op::Const(bits) => return Some(Constant::Float(ty, bits)),
            Op::Binary(BinaryOp::PointerAdd, base, offset) => {
                (base, address::small_offset(self.function.as_signed_constant(offset)?)?)
            }
            _ => (value, 0),
        };
        match self.op(base) {
            Op::SlotAddress(slot) => Some(Constant::Slot(slot, offset)),
            Op::SymbolAddress(symbol) => Some(Constant::Symbol(symbol, offset)),
            _ => None,
        }
    }

    /// Runs `select`, which emits forward, and puts what it emitted in reverse like the rest.
    fn in_reverse(&mut self, loc: Loc, select: impl FnOnce(&mut Self)) {
        let start = self.out.ops.len();
        select(self);
        self.out.ops[start..].reverse();
        self.out.body.instructions[start..].reverse();
        if self.options.debug_info {
            self.out.locs.resize(self.out.ops.len(), loc);
        }
    }

    fn select_node(&mut self, node: usize) {
        let function = self.function;
        let block = &function.blocks[self.out.body.flow.nodes[node].block];
        let start = self.out.ops.len() as u32;
        (self.node, self.epoch, self.preceding) = (node, self.facts.exit_epochs[node], &block.insts);
        let tail_call = self.find_tail_call(block);
        self.in_reverse(
            tail_call.map_or(block.exit_loc, |position| function.insts[block.insts[position]].loc),
            |selector| match tail_call {
                Some(position) => selector.select_tail_call(block.insts[position]),
                None => selector.select_exit(block),
            },
        );
        for position in (0..tail_call.unwrap_or(block.insts.len())).rev() {
            let value = block.insts[position];
            if self.is_needed(value) {
                (self.epoch, self.preceding) = (self.facts.of(value).epoch, &block.insts[..position]);
                self.in_reverse(function.insts[value].loc, |selector| {
                    selector.select_value(value, &block.insts[position + 1..])
                });
            }
        }
        if node == 0 {
            self.in_reverse(self.module.symbols[function.symbol].loc, |selector| selector.select_entry());
        } else {
            let params = self.operands_for(&block.params, Role::Param);
            self.out.body.blocks[node].params = self.add_operands(&params);
        }
        self.out.body.blocks[node].instructions = Run::new(start, self.out.ops.len() as u32);
    }

    fn is_needed(&self, value: Value) -> bool {
        match self.vreg_of[value.index()] {
            Some(vreg) => {
                self.out.body.vregs[vreg.index()].constant.is_none() && !self.facts.of(value).is_defined_by_test
            }
            None => Effects::of(&self.op(value)) != Effects::NONE && !self.absorbed.contains(value),
        }
    }

    fn select_value(&mut self, value: Value, following: &[Value]) {
        match self.op(value) {
            Op::Call(callee, arguments) => self.select_call(value, callee, self.function.list(arguments), following),
            Op::CallResult(..) => {}
            Op::Machine(ir::MachineOp::SystemCall, inputs) => {
                self.select_system_call(value, self.function.list(inputs))
            }
            Op::Unary(op @ (UnaryOp::Truncate | UnaryOp::Bitcast | UnaryOp::ZeroExtend), input)
                if class_of(self.ty(value)) == class_of(self.ty(input))
                    && (op != UnaryOp::ZeroExtend || self.has_clear_upper_bits(input)) =>
            {
                let vreg = self.reg(input);
                self.alias(value, vreg);
            }
            _ => T::select(self, value),
        }
    }

    fn select_exit(&mut self, block: &ir::Block) {
        match &block.exit {
            Exit::Jump => {
                let arguments = self.operands_for(&block.edges[0].args, Role::Pass);
                self.push(MachineOp::Jump, &arguments);
            }
            Exit::Branch(condition) => T::select_branch(self, *condition),
            Exit::Switch(index, cases) => {
                let successors = self.out.body.flow.successors.get(self.node);
                let mut table = Vec::new();
                for case in cases {
                    table.resize(case.high as usize + 1, successors[case.edge as usize]);
                }
                self.out.tables.push(table);
                let index = Operand::read(self.reg(*index));
                self.push(MachineOp::TableJump(self.out.tables.len() as u32 - 1), &[index]);
            }
            Exit::Return(values) => self.select_return(values),
            Exit::Unreachable => {
                let never_returns = block.insts.last().is_some_and(|&last| match self.op(last) {
                    Op::Call(ir::Callee::Direct(symbol), _) => self.module.function_info(symbol).never_returns,
                    _ => false,
                });
                self.push(if never_returns { MachineOp::NeverReached } else { MachineOp::Trap }, &[]);
            }
        }
    }

    fn finish(mut self) -> Selected<T> {
        let body = &mut self.out.body;
        self.out.ops.reverse();
        self.out.locs.reverse();
        body.instructions.reverse();
        let count = body.instructions.len() as u32;
        for block in &mut body.blocks {
            block.instructions = Run::new(count - block.instructions.end, count - block.instructions.start);
        }
        for operand in &mut body.operands {
            while self.alias_of[operand.vreg.index()] != operand.vreg {
                operand.vreg = self.alias_of[operand.vreg.index()];
            }
        }
        if self.out.needs.is_dynamic {
            body.reserved.insert(T::abi().frame_pointer);
        } else if self.options.opt_level > 0 {
            self.plan_shrink_wrapping();
        }
        self.out
    }

    fn plan_shrink_wrapping(&mut self) {
        let Selected { body, ops, constants, .. } = &mut self.out;
        let mut uses_frame = std::mem::take(&mut self.uses_frame);
        let ends: Vec<bool> = (0..body.blocks.len())
            .map(|node| matches!(ops[body.terminator(node)], MachineOp::Return | MachineOp::TailCall(_)))
            .collect();
        if !self.function.slots.is_empty() {
            let is_slot = |operand: &Operand| {
                body.vregs[operand.vreg.index()]
                    .constant
                    .is_some_and(|found| matches!(constants[found.constant as usize], Constant::Slot(..)))
            };
            for (node, block) in body.blocks.iter().enumerate() {
                uses_frame[node] = uses_frame[node]
                    || block.instructions.indices().any(|index| body.operands_of(index).iter().any(is_slot));
            }
        }
        shrink_wrap::plan(body, uses_frame, |node| ends[node]);
    }
}
