//! Keeps every address that a collector may change in a *root*, a slot that stack maps name, whenever one can run.
//!
//! Lowering notes the slots that hold such addresses, and the values that are such addresses: relocatable references,
//! and whatever is passed by reference, which may lie inside an object. Once the function is complete:
//!
//! - a noted value that outlasts a safepoint is stored in a new root and loaded again, and a pointer that is derived
//!   from it is computed anew;
//! - a variable that is only loaded and stored gets a root as its shadow, so that it can still live in a register;
//! - any other noted slot is a root itself.
//!
//! To the optimiser a root is ordinary memory whose address has escaped, so no pass needs to know about collectors.
//! Nothing here happens in a program that declares no relocatable type.

use super::*;
use crate::ir::{Access, Builder, Effects, Function, MachineOp, Op, ReferenceRun, SlotId};

/// The link name of a generated function that yields the layout of the program's variables, from address 0.
pub(super) const GLOBAL_ROOTS: &str = "pascal_global_roots";

#[derive(Default)]
pub(super) struct Roots {
    values: Set<Value>,
    slots: Map<SlotId, Vec<ReferenceRun>>,
}

/// Where a value of the type holds relocatable references.
fn reference_runs(program: &Program, ty: TypeId) -> Vec<ReferenceRun> {
    let mut runs = Vec::new();
    match program.kind(ty) {
        _ if !program.types[ty].relocatable => {}
        TypeKind::Array { element, .. } => {
            let (size, length) = (program.size(element), program.size(ty) / program.size(element));
            for run in reference_runs(program, element) {
                if run.count * run.stride == size {
                    runs.push(ReferenceRun { count: run.count * length, ..run });
                } else if run.count <= length {
                    let column = |index| ReferenceRun { count: length, stride: size, ..run.moved(index * run.stride) };
                    runs.extend((0..run.count).map(column));
                } else {
                    runs.extend((0..length).map(|index| run.moved(index * size)));
                }
            }
        }
        TypeKind::Structure(structure) => {
            for owner in program.ancestors(structure) {
                for field in program.structures[owner].fields.iter().map(|&field| &program.fields[field]) {
                    runs.extend(reference_runs(program, field.ty).iter().map(|run| run.moved(field.offset)));
                }
            }
        }
        _ => runs.push(ReferenceRun::ONE),
    }
    runs
}

impl Context<'_> {
    pub(super) fn layout_of(&mut self, ty: TypeId) -> Pointer {
        let mut image = self.image();
        for word in ReferenceRun::layout_words(self.program.size(ty), &reference_runs(self.program, ty)) {
            image.integer(8, word as i64);
        }
        self.constant(image, 8)
    }

    /// Covers the variables that are reached, so it must come last.
    pub(super) fn define_global_roots(mut self) {
        let Some(symbol) = self.module.find_linked(GLOBAL_ROOTS) else { return };
        let mut runs = Vec::new();
        for (&job, &variable_symbol) in self.reached.symbols.iter() {
            if let Job::Global(variable) = job
                && !self.program.variables[variable].read_only
            {
                let found = reference_runs(self.program, self.program.variables[variable].ty);
                runs.extend(found.into_iter().map(|run| (variable_symbol, run)));
            }
        }
        let mut image = self.image();
        image.integer(8, 0);
        image.integer(8, runs.len() as i64);
        for (variable, run) in runs {
            image.pointer(Pointer::from(variable).plus(run.offset as i64));
            image.integer(8, run.count as i64);
            image.integer(8, run.stride as i64);
        }
        let layout = self.constant(image, 8);
        let mut function = Lowerer::new(self, symbol);
        let layout = function.pointer(layout);
        function.finish_with(&[layout]);
    }
}

impl Lowerer<'_> {
    /// Notes an address that may lie in an object.
    pub(super) fn movable(&mut self, address: Value) -> Value {
        if self.program.has_relocatable_types && !self.ir.function.op(address).is_leaf() {
            self.roots.values.insert(address);
        }
        address
    }

    /// Notes `count` values of the type, in a row from a place in this frame.
    pub(super) fn note_roots(&mut self, place: Place, ty: TypeId, count: u64) {
        if self.program.types[ty].relocatable {
            let (runs, size) = (reference_runs(self.program, ty), self.program.size(ty));
            for index in 0..count {
                runs.iter().for_each(|run| self.note_run(place, run.moved(index * size)));
            }
        }
    }

    pub(super) fn note_run(&mut self, place: Place, run: ReferenceRun) {
        if let Some(slot) = self.ir.function.as_slot(place.base).filter(|_| self.program.has_relocatable_types) {
            self.roots.slots.get_or_insert_with(slot, Vec::new).push(run.moved(place.offset as u64));
        }
    }
}

impl Roots {
    /// The noted value that `pointer` is, or is derived from. Of several, the first to be computed.
    pub fn base_of(&self, function: &Function, mut pointer: Value) -> Option<Value> {
        let mut base = None;
        loop {
            if self.values.contains(&pointer) {
                base = Some(pointer);
            }
            let Op::Binary(BinaryOp::PointerAdd, inner, _) = function.op(pointer) else { return base };
            pointer = inner;
        }
    }

    pub fn apply(mut self, function: &mut Function) {
        if self.values.is_empty() && self.slots.is_empty() {
            return;
        }
        let noted: Vec<SlotId> = self.slots.keys().copied().collect();
        let has_safepoint =
            function.blocks.values().flat_map(|block| &block.insts).any(|&it| is_safepoint(function, it));
        if has_safepoint {
            self.keep_values(function);
            self.shadow_variables(function, &noted);
        } else {
            self.slots.clear();
        }
        Builder::insert(function, Function::ENTRY, 0, |builder| {
            for (&slot, runs) in self.slots.iter() {
                declare(builder, slot, runs);
            }
            // Even without a safepoint, since a copy of one may reach a root.
            noted.into_iter().for_each(|slot| builder.clear_slot(slot));
        });
    }

    /// Yields its address.
    fn new_root(&mut self, function: &mut Function) -> Value {
        let slot = function.slots.push(ir::Slot { size: ReferenceRun::BYTES, align: ReferenceRun::BYTES as u32 });
        self.slots.insert(slot, vec![ReferenceRun::ONE]);
        function.slot_address(slot)
    }

    /// A value is used directly only in its own block, and before any safepoint there.
    fn keep_values(&mut self, function: &mut Function) {
        let mut homes: Map<Value, Value> = Map::new();
        rewrite_blocks(function, |builder, block, insts| {
            let mut fresh: Set<Value> = builder.block_params(block).iter().copied().collect();
            let mut current = |builder: &mut Builder, fresh: &Set<Value>, value: Value| {
                let Some(base) = self.base_of(&builder.function, value).filter(|base| !fresh.contains(base)) else {
                    return value;
                };
                let home = *homes.get_or_insert_with(base, || self.new_root(&mut builder.function));
                derive_again(builder, value, base, home)
            };
            for inst in insts {
                // A derivation stays as it is: whatever uses it computes it again if need be.
                if !matches!(builder.function.op(inst), Op::Binary(BinaryOp::PointerAdd, ..) | Op::CallResult(..)) {
                    let mut operands = Vec::new();
                    builder.function.for_each_operand(inst, |operand| operands.push(operand));
                    let renewed: Map<Value, Value> =
                        operands.into_iter().map(|operand| (operand, current(builder, &fresh, operand))).collect();
                    builder.function.map_operands(inst, |operand| renewed[&operand]);
                }
                builder.place(inst);
                if is_safepoint(&builder.function, inst) {
                    fresh.clear();
                }
                fresh.insert(inst);
            }
            let mut ending = builder.function.blocks[block].clone();
            ending.map_exit_operands(|operand| current(builder, &fresh, operand));
            let block = &mut builder.function.blocks[block];
            (block.exit, block.edges) = (ending.exit, ending.edges);
        });
        let save = |builder: &mut Builder, value: Value| {
            if let Some(&home) = homes.get(&value) {
                builder.store(home, 0, value);
            }
        };
        rewrite_blocks(function, |builder, block, insts| {
            for param in builder.block_params(block).to_vec() {
                save(builder, param);
            }
            for inst in insts {
                builder.place(inst);
                save(builder, inst);
            }
        });
    }

    /// Each store to such a variable also goes to its shadow, from which it is restored after each safepoint and in
    /// each handler. What of that is not needed is dead code.
    fn shadow_variables(&mut self, function: &mut Function, noted: &[SlotId]) {
        let (words, handlers) = (function.word_slots(), function.handlers());
        let mut shadows: Map<Value, Value> = Map::new();
        for &slot in noted.iter().filter(|&&slot| words.contains(slot)) {
            self.slots.insert(slot, Vec::new());
            shadows.insert(function.slot_address(slot), self.new_root(function));
        }
        let restore = |builder: &mut Builder| {
            for (&variable, &shadow) in shadows.iter() {
                let value = builder.load(Type::PTR, shadow, 0);
                builder.store(variable, 0, value);
            }
        };
        rewrite_blocks(function, |builder, block, insts| {
            if block == Function::ENTRY {
                let nil = builder.int(Type::PTR, 0);
                shadows.values().for_each(|&shadow| builder.store(shadow, 0, nil));
            } else if handlers.contains(block) {
                restore(builder);
            }
            let mut is_stale = false;
            for inst in insts {
                let op = builder.function.op(inst);
                if !matches!(op, Op::CallResult(..)) && std::mem::take(&mut is_stale) {
                    restore(builder);
                }
                builder.place(inst);
                is_stale |= is_safepoint(&builder.function, inst);
                if let Op::Store(Access::Plain, address, value) = op
                    && let Some(&shadow) = shadows.get(&address.base)
                {
                    builder.store(shadow, 0, value);
                }
            }
            if is_stale && builder.function.blocks[block].exit != ir::Exit::Unreachable {
                restore(builder);
            }
        });
    }
}

fn is_safepoint(function: &Function, inst: Value) -> bool {
    Effects::of(&function.op(inst)).has(Effects::SAFEPOINT)
}

/// Empties each block in turn, and has `refill` write it again from the instructions that it had.
fn rewrite_blocks(function: &mut Function, mut refill: impl FnMut(&mut Builder, BlockId, Vec<Value>)) {
    for block in function.blocks.ids() {
        let insts = std::mem::take(&mut function.blocks[block].insts);
        Builder::append(function, block, |builder| refill(builder, block, insts));
    }
}

/// Repeats the steps from `base` to `pointer`, starting from what `home` now holds.
fn derive_again(builder: &mut Builder, pointer: Value, base: Value, home: Value) -> Value {
    match builder.function.op(pointer) {
        Op::Binary(BinaryOp::PointerAdd, inner, offset) if pointer != base => {
            let inner = derive_again(builder, inner, base, home);
            builder.binary(BinaryOp::PointerAdd, inner, offset)
        }
        _ => builder.load(Type::PTR, home, 0),
    }
}

fn declare(builder: &mut Builder, slot: SlotId, runs: &[ReferenceRun]) {
    let align = &mut builder.function.slots[slot].align;
    *align = (*align).min(ReferenceRun::BYTES as u32);
    let address = builder.function.slot_address(slot);
    for run in runs {
        let [offset, count, stride] = [run.offset, run.count, run.stride].map(|word| builder.constant(Type::I64, word));
        builder.machine(MachineOp::Roots, &[address, offset, count, stride], Type::Void);
    }
}
