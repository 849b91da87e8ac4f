//! SSA construction: turns each slot that is only loaded and stored whole into values and block parameters.
//!
//! Parameters go on the iterated dominance frontier of the stores, where the slot is live. A slot that would need one
//! at a handler stays in memory, which is how a handler comes to see what was stored just before a fault.
//!
//! A frontier is found by walking from the store through the blocks where the slot is live. A table of all frontiers
//! can be quadratic in size.

use std::collections::BinaryHeap;

use super::context::Context;
use crate::ir::cfg::{Dominators, Predecessors};
use crate::ir::{Access, Address, BlockId, Function, Op, Replacements, SlotId, Type, Value};
use crate::support::{Arena, BitSet, Id};

#[derive(Clone)]
struct Variable {
    /// `Void` until the first access.
    ty: Type,
    stays_in_memory: bool,
    stored_in: Vec<BlockId>,
    /// The blocks that load it before storing it.
    exposed_in: Vec<BlockId>,
}

type Variables = Arena<SlotId, Variable>;

pub fn run(_: &Context, function: &mut Function) -> bool {
    if function.slots.is_empty() {
        return false;
    }
    let mut variables = survey(function);
    if !variables.values().any(Variable::is_promoted) {
        forget_unused_slots(function, &variables);
        return false;
    }
    let predecessors = Predecessors::of(function);
    let dominators = Dominators::of(function, &predecessors);
    let merged = place_parameters(function, &mut variables, &predecessors, &dominators);
    if !variables.values().any(Variable::is_promoted) {
        return false;
    }
    rename(function, &variables, &merged, &dominators);
    forget_unused_slots(function, &variables);
    true
}

/// If no slot is left in use, later passes can tell at a glance that they have nothing to do.
fn forget_unused_slots(function: &mut Function, variables: &Variables) {
    if !variables.values().any(|variable| variable.stays_in_memory) {
        function.slots = Arena::new();
    }
}

impl Variable {
    fn is_promoted(&self) -> bool {
        self.ty != Type::Void && !self.stays_in_memory
    }
}

fn slot_of(function: &Function, pointer: Value) -> Option<SlotId> {
    if let Op::SlotAddress(slot) = function.op(pointer) { Some(slot) } else { None }
}

fn survey(function: &Function) -> Variables {
    let unseen = Variable { ty: Type::Void, stays_in_memory: false, stored_in: Vec::new(), exposed_in: Vec::new() };
    let mut variables = Arena::filled(function.slots.len(), unseen);
    let escape = |variables: &mut Variables, value: Value| {
        if let Some(slot) = slot_of(function, value) {
            variables[slot].stays_in_memory = true;
        }
    };
    for (id, block) in function.blocks.iter() {
        for &inst in &block.insts {
            let (base, accessed) = match function.op(inst) {
                Op::Load(Access::Plain | Access::Invariant, Address { base, offset: 0 }) => (base, inst),
                Op::Store(Access::Plain, Address { base, offset: 0 }, value) => {
                    escape(&mut variables, value);
                    (base, value)
                }
                _ => {
                    function.for_each_operand(inst, |operand| escape(&mut variables, operand));
                    continue;
                }
            };
            let Some(slot) = slot_of(function, base) else { continue };
            let variable = &mut variables[slot];
            let earlier = std::mem::replace(&mut variable.ty, function.ty(accessed));
            variable.stays_in_memory |= earlier != Type::Void && earlier != variable.ty;
            if !variable.stays_in_memory && variable.stored_in.last() != Some(&id) {
                let blocks = if accessed == inst { &mut variable.exposed_in } else { &mut variable.stored_in };
                if blocks.last() != Some(&id) {
                    blocks.push(id);
                }
            }
        }
        block.for_each_exit_operand(|operand| escape(&mut variables, operand));
    }
    variables
}

/// For each block, the variables that need a parameter there.
fn place_parameters(
    function: &Function,
    variables: &mut Variables,
    predecessors: &Predecessors,
    dominators: &Dominators,
) -> Arena<BlockId, Vec<SlotId>> {
    let count = function.blocks.len();
    let mut merged = Arena::filled(count, Vec::new());
    let handlers: BitSet<BlockId> = function.handlers();
    // Marks hold the variable that they are about, so they need no clearing.
    let unmarked = Arena::filled(count, None);
    let (mut stores, mut live, mut joined, mut walked) =
        (unmarked.clone(), unmarked.clone(), unmarked.clone(), unmarked);
    let (mut pending, mut joins, mut definitions) = (Vec::new(), Vec::new(), BinaryHeap::new());
    for slot in variables.ids() {
        let (variable, mark) = (&mut variables[slot], Some(slot));
        if !variable.is_promoted() || variable.exposed_in.is_empty() {
            continue;
        }
        for &block in &variable.stored_in {
            stores[block] = mark;
        }
        pending.extend_from_slice(&variable.exposed_in);
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut live[block], mark) != mark {
                let passes_through = |from: &&BlockId| stores[**from] != mark || handlers.contains(block);
                pending.extend(predecessors.get(block).iter().filter(passes_through));
            }
        }
        joins.clear();
        definitions.extend(variable.stored_in.iter().copied());
        // The last first, so that a walk finds every definition that its own dominates already in its way.
        while let Some(definition) = definitions.pop() {
            pending.push(definition);
            while let Some(block) = pending.pop() {
                function.blocks[block].for_each_successor(|next| {
                    if live[next] != mark || joined[next] == mark {
                        return;
                    }
                    let is_frontier = next == definition || !dominators.dominates(definition, next);
                    if is_frontier {
                        joined[next] = mark;
                        joins.push(next);
                    }
                    if stores[next] != mark && is_frontier {
                        definitions.push(next);
                    } else if stores[next] != mark && walked[next].replace(slot) != mark {
                        pending.push(next);
                    }
                });
            }
        }
        variable.stays_in_memory = joins.iter().any(|&join| handlers.contains(join));
        if !variable.stays_in_memory {
            for &join in &joins {
                merged[join].push(slot);
            }
        }
    }
    merged
}

fn rename(
    function: &mut Function,
    variables: &Variables,
    merged: &Arena<BlockId, Vec<SlotId>>,
    dominators: &Dominators,
) {
    let mut replacements = Replacements::new(function);
    let mut current: Arena<SlotId, Option<Value>> = Arena::filled(variables.len(), None);
    let mut overwritten: Vec<(SlotId, Option<Value>)> = Vec::new();
    // How long `overwritten` was at the end of each block.
    let mut depths = vec![0; function.blocks.len()];
    let promoted =
        |function: &Function, pointer| slot_of(function, pointer).filter(|&slot| variables[slot].is_promoted());
    for block in dominators.preorder() {
        for (slot, value) in overwritten.drain(depths[dominators.parent(block).index()]..).rev() {
            current[slot] = value;
        }
        for &slot in &merged[block] {
            overwritten.push((slot, current[slot].replace(function.add_param(block, variables[slot].ty))));
        }
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        insts.retain(|&inst| {
            // Tested before operands are replaced: a pointer that was just loaded is not yet known to be a slot's.
            let accessed = match function.op(inst) {
                Op::Load(_, address) | Op::Store(_, address, _) => promoted(function, address.base),
                _ => None,
            };
            function.map_operands(inst, |operand| replacements.get(operand));
            let Some(slot) = accessed else { return true };
            match function.op(inst) {
                Op::Store(_, _, value) => overwritten.push((slot, current[slot].replace(value))),
                _ => replacements
                    .set(inst, current[slot].unwrap_or_else(|| function.leaf(Op::Undefined, variables[slot].ty))),
            }
            false
        });
        function.blocks[block].insts = insts;
        function.blocks[block].map_exit_operands(|operand| replacements.get(operand));
        for edge in 0..function.blocks[block].edges.len() {
            for &slot in &merged[function.blocks[block].edges[edge].target] {
                let value = current[slot].unwrap_or_else(|| function.leaf(Op::Undefined, variables[slot].ty));
                function.blocks[block].edges[edge].args.push(value);
            }
        }
        depths[block.index()] = overwritten.len();
    }
}
