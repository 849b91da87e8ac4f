//! Moves what a loop does not change to just before it, and keeps in a value each place that the loop both loads and
//! stores. The stores stay, so memory is always up to date. Needs `promote` afterwards.
//!
//! Invariant: what may trap moves only if the first trip was sure to reach it before doing anything visible.

use super::Nest;
use crate::ir::cfg::{LoopId, cold_blocks};
use crate::ir::{Access, Address, BinaryOp, BlockId, Effects, Exit, Function, Op, Type, UnaryOp, Value};
use crate::opt::alias::{Aliases, Region};
use crate::opt::context::Context;
use crate::support::{Arena, BitSet, Map};

/// A loop with more writes is taken to change everything, which keeps the pass linear.
const MAX_WRITES: usize = 64;
/// In a larger loop only what runs on every trip is worth a register.
const SMALL_LOOP_BLOCKS: usize = 12;
const MAX_CARRIED: usize = 6;

struct Hoister<'a> {
    cx: &'a Context<'a>,
    function: &'a mut Function,
    nest: Nest,
    aliases: Aliases,
    cold: BitSet<BlockId>,
    /// What may write in each loop, inner ones included; `None` if anything may change.
    writes: Arena<LoopId, Option<Vec<Value>>>,
    /// For each store to a carried place, the slots that shadow it.
    shadows: Map<Value, Vec<Value>>,
    changed: bool,
}

/// The loop in hand.
struct Plan {
    id: LoopId,
    preheader: BlockId,
    /// Instructions that could move, whether or not that pays by itself.
    movable: BitSet<Value>,
    /// The slot that stands for each carried place.
    carried: Map<(Address, Type), Value>,
}

pub fn run(cx: &Context, function: &mut Function) -> bool {
    let nest = Nest::of(function);
    let writes = collect_writes(cx, function, &nest);
    let (aliases, cold) = (Aliases::of(cx, function), cold_blocks(function));
    let mut hoister = Hoister { cx, function, nest, aliases, cold, writes, shadows: Map::new(), changed: false };
    for id in hoister.nest.loops.loops.ids() {
        if let Some(preheader) = hoister.nest.preheader(hoister.function, id) {
            hoister.hoist_from(Plan { id, preheader, movable: BitSet::new(0), carried: Map::new() });
        }
    }
    hoister.add_shadow_stores();
    hoister.changed
}

fn collect_writes(cx: &Context, function: &Function, nest: &Nest) -> Arena<LoopId, Option<Vec<Value>>> {
    let handlers = function.handlers();
    let mut writes = Arena::filled(nest.loops.loops.len(), Some(Vec::new()));
    for id in nest.loops.loops.ids() {
        let blocks = &nest.own_blocks[id];
        let all: Option<Vec<Value>> = writes[id].take().and_then(|mut found: Vec<Value>| {
            let insts = blocks.iter().flat_map(|&block| &function.blocks[block].insts);
            found.extend(insts.filter(|&&inst| cx.effects(function, inst).has(Effects::WRITES | Effects::ORDERING)));
            (found.len() <= MAX_WRITES && !blocks.iter().any(|&block| handlers.contains(block))).then_some(found)
        });
        if let Some(parent) = nest.loops.loops[id].parent {
            writes[parent] = writes[parent].take().zip(all.clone()).map(|(outer, inner)| [outer, inner].concat());
        }
        writes[id] = all;
    }
    writes
}

impl Hoister<'_> {
    fn hoist_from(&mut self, mut plan: Plan) {
        let blocks = self.nest.own_blocks[plan.id].clone();
        let handler = self.function.blocks[plan.preheader].handler;
        // The block that the first trip is sure to reach next, having done nothing visible.
        let mut certain = Some(self.nest.header(plan.id));
        for &block in &blocks {
            let runs_always = self.nest.latches(plan.id).all(|latch| self.nest.dominators.dominates(block, latch.0));
            if self.cold.contains(block) || !(runs_always || blocks.len() <= SMALL_LOOP_BLOCKS) {
                continue;
            }
            let mut is_certain = certain == Some(block) && self.function.blocks[block].handler == handler;
            for position in 0..self.function.blocks[block].insts.len() {
                let inst = self.function.blocks[block].insts[position];
                let effects = self.cx.effects(self.function, inst);
                if is_certain || !effects.has(Effects::TRAPS) {
                    self.consider(&mut plan, inst, effects);
                } else if let Op::Load(Access::Plain, address) = self.function.op(inst) {
                    self.load_if_carried(&plan, inst, address);
                }
                let is_plain_store = matches!(self.function.op(inst), Op::Store(Access::Plain, ..));
                is_certain &=
                    !effects.is_observable() || (is_plain_store && !self.cx.module.faults_raise && handler.is_none());
            }
            let block = &self.function.blocks[block];
            certain = (is_certain && block.exit == Exit::Jump).then(|| block.edges[0].target);
        }
        for &block in &blocks {
            self.function.blocks[block].insts.retain(|&inst| self.nest.homes[inst] == block);
        }
    }

    fn consider(&mut self, plan: &mut Plan, inst: Value, effects: Effects) {
        let mut has_fixed_operands = true;
        self.function.for_each_operand(inst, |operand| {
            has_fixed_operands &= plan.movable.contains(operand) || self.nest.is_invariant(plan.id, operand);
        });
        if !has_fixed_operands || effects.is_observable() {
            return;
        }
        let op = self.function.op(inst);
        let can_move = match op {
            Op::Load(Access::Plain, address) => return self.consider_load(plan, inst, address),
            Op::Call(..) | Op::CallResult(..) => false,
            _ if op.depends_on_float_mode() && self.cx.module.float_mode_varies => self.keeps_float_mode(plan.id),
            _ => true,
        };
        if can_move {
            plan.movable.insert(inst);
            if !self.is_free_in_place(op) {
                self.move_out(plan, inst);
            }
        }
    }

    fn keeps_float_mode(&self, id: LoopId) -> bool {
        let keeps = |&write: &Value| !self.cx.effects(self.function, write).has(Effects::ORDERING);
        self.writes[id].as_ref().is_some_and(|writes| writes.iter().all(keeps))
    }

    /// Whether a back end folds it into its user, so that moving it would only take up a register.
    fn is_free_in_place(&self, op: Op) -> bool {
        match op {
            Op::Compare(..) | Op::Overflows(..) | Op::Unary(UnaryOp::Truncate, _) => true,
            Op::Binary(BinaryOp::PointerAdd, _, offset) => self.function.as_constant(offset).is_some(),
            _ => false,
        }
    }

    fn consider_load(&mut self, plan: &mut Plan, inst: Value, address: Address) {
        let ty = self.function.ty(inst);
        if self.load_if_carried(plan, inst, address) {
            return;
        }
        let Some(writes) = &self.writes[plan.id] else { return };
        let region = Region::at(self.function, address, ty.bytes());
        let changes = |write: &Value| self.aliases.may_change(self.cx, self.function, *write, &region);
        let stores: Vec<Value> = writes.iter().copied().filter(changes).collect();
        if stores.is_empty() {
            return self.move_out(plan, inst);
        }
        let is_exact = |&store: &Value| matches!(self.function.op(store), Op::Store(Access::Plain, at, value) if at == address && self.function.ty(value) == ty);
        if plan.carried.len() == MAX_CARRIED || !stores.iter().all(is_exact) {
            return;
        }
        let slot = self.function.scalar_slot(ty);
        for store in stores {
            self.shadows.get_or_default(store).push(slot);
        }
        self.move_out(plan, address.base);
        let first = self.function.clone_inst(inst);
        let keep = self.function.new_inst(
            Op::Store(Access::Plain, slot.into(), first),
            Type::Void,
            self.function.insts[inst].loc,
        );
        self.function.blocks[plan.preheader].insts.extend([first, keep]);
        self.nest.homes.grow(self.function.insts.len(), plan.preheader);
        self.nest.homes[slot] = Function::ENTRY;
        plan.carried.insert((address, ty), slot);
        self.load_if_carried(plan, inst, address);
    }

    fn load_if_carried(&mut self, plan: &Plan, inst: Value, address: Address) -> bool {
        let Some(&slot) = plan.carried.get(&(address, self.function.ty(inst))) else { return false };
        self.function.insts[inst].op = Op::Load(Access::Plain, slot.into());
        self.changed = true;
        true
    }

    /// Moves an instruction to the preheader, after those of its operands that are still in the loop.
    fn move_out(&mut self, plan: &Plan, inst: Value) {
        if self.nest.is_invariant(plan.id, inst) {
            return;
        }
        let mut op = self.function.op(inst);
        op.for_each_inline_operand(|operand| self.move_out(plan, *operand));
        self.function.blocks[plan.preheader].insts.push(inst);
        self.nest.homes[inst] = plan.preheader;
        self.changed = true;
    }

    fn add_shadow_stores(&mut self) {
        if self.shadows.is_empty() {
            return;
        }
        crate::ir::Builder::rewrite(self.function, |builder, inst| {
            let (Op::Store(_, _, value), Some(slots)) = (builder.function.op(inst), self.shadows.get(&inst)) else {
                return None;
            };
            for &slot in slots {
                builder.store(slot, 0, value);
            }
            None
        });
    }
}
