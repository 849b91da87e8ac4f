//! Reference counting, and the temporaries that hold managed values while a statement runs.
//!
//! Invariant: a managed variable or temporary holds a valid value from the routine's entry on, and finalizing one leaves
//! it empty. So a handler can release all of them without knowing how far the code got.

use super::glue::{Action, Glue};
use super::*;
use crate::ir::{CountChange, Op};

/// Smaller unmanaged temporaries get a slot each, which the optimiser can then keep in registers.
const SHARED_SLOT_BYTES: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
struct Temporary {
    slot: Value,
    ty: TypeId,
    lifetime: Lifetime,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lifetime {
    Statement,
    /// Until a later statement needs the slot, or the routine ends. fpc keeps interfaces that long, and programs rely on it.
    UntilReused,
    /// Until the same expression runs again, or the routine ends.
    Routine,
}

#[derive(Default)]
pub(super) struct Temporaries {
    /// In use by the current statement, and then free for another.
    live: Vec<Temporary>,
    free: Vec<Temporary>,
    /// Each use of a managed one that is released with its statement, in order.
    uses: Vec<Temporary>,
    /// The managed ones that outlive their statements.
    lasting: Vec<Temporary>,
    /// Gives every new temporary `Lifetime::Routine`.
    pub must_last: bool,
    /// While an exception passes, small code matters more than quick code.
    pub is_unwinding: bool,
}

impl Temporaries {
    pub fn is_empty(&self) -> bool {
        self.uses.is_empty() && self.lasting.is_empty()
    }

    pub fn mark(&self) -> usize {
        self.live.len()
    }

    pub fn use_count(&self) -> usize {
        self.uses.len()
    }
}

/// Whether the caller, not the callee, keeps a value parameter of this type alive.
pub(super) fn is_lent(program: &Program, ty: TypeId) -> bool {
    program.types[ty].managed && matches!(program.kind(ty), TypeKind::String(_) | TypeKind::DynamicArray(_))
}

/// The managed fields of a record, object or instance, inherited ones first.
pub(super) fn managed_fields(program: &Program, structure: StructureId) -> Vec<&Field> {
    let mut fields = program.structures[structure].parent.map_or(Vec::new(), |parent| managed_fields(program, parent));
    fields.extend(own_managed_fields(program, structure));
    fields
}

pub(super) fn own_managed_fields(program: &Program, structure: StructureId) -> Vec<&Field> {
    let own = program.structures[structure].fields.iter().map(|&field| &program.fields[field]);
    own.filter(|field| program.types[field.ty].managed).collect()
}

/// Whether a managed type is, or directly holds, one that passes the test.
fn holds(program: &Program, ty: TypeId, test: fn(&Structure) -> bool) -> bool {
    program.types[ty].managed
        && match program.kind(ty) {
            TypeKind::Array { element, .. } => holds(program, element, test),
            TypeKind::Structure(structure) => {
                test(&program.structures[structure])
                    || managed_fields(program, structure).iter().any(|field| holds(program, field.ty, test))
            }
            _ => false,
        }
}

/// Whether managing the type runs the program's own management operators.
pub(super) fn has_operators(program: &Program, ty: TypeId) -> bool {
    holds(program, ty, |structure| structure.management.iter().any(|operator| operator.is_some()))
}

fn release_is_observable(program: &Program, ty: TypeId) -> bool {
    has_operators(program, ty)
        || holds(program, ty, |structure| matches!(structure.kind, StructureKind::Interface { .. }))
}

impl Lowerer<'_> {
    pub(super) fn usual_lifetime(&self, ty: TypeId) -> Lifetime {
        match (self.temporaries.must_last, release_is_observable(self.program, ty)) {
            (true, _) => Lifetime::Routine,
            (_, true) => Lifetime::UntilReused,
            _ => Lifetime::Statement,
        }
    }

    pub(super) fn temporary(&mut self, ty: TypeId) -> Place {
        self.temporary_for(ty, self.usual_lifetime(ty))
    }

    /// Memory for a value. If the type is managed it holds one, which is empty unless the temporary outlives statements.
    pub(super) fn temporary_for(&mut self, ty: TypeId, lifetime: Lifetime) -> Place {
        let ty = glue::canonical(self.program, ty);
        let layout = &self.program.types[ty];
        let reused = self.temporaries.free.iter().rposition(|free| free.ty == ty && free.lifetime == lifetime);
        let temporary = match reused {
            Some(position) => self.temporaries.free.remove(position),
            None => {
                let slot = self.ir.slot(layout.size, layout.align.max(1));
                self.note_roots(Place::at(slot), ty, 1);
                Temporary { slot, ty, lifetime }
            }
        };
        if lifetime != Lifetime::Routine && (layout.managed || layout.size >= SHARED_SLOT_BYTES) {
            self.temporaries.live.push(temporary);
        }
        if layout.managed && lifetime == Lifetime::Statement {
            self.temporaries.uses.push(temporary);
        } else if layout.managed && reused.is_none() {
            self.temporaries.lasting.push(temporary);
        }
        Place::at(temporary.slot)
    }

    /// Hands an owned reference to a temporary.
    pub(super) fn hold(&mut self, value: Value, ty: TypeId) {
        self.hold_for(value, ty, self.usual_lifetime(ty));
    }

    pub(super) fn hold_for(&mut self, value: Value, ty: TypeId, lifetime: Lifetime) {
        let place = self.temporary_for(ty, lifetime);
        if lifetime == Lifetime::Statement { self.store(place, value) } else { self.replace(place, value, ty) }
    }

    pub(super) fn release_temporaries(&mut self, mark: usize) {
        for temporary in self.temporaries.live.split_off(mark) {
            if temporary.lifetime == Lifetime::Statement {
                self.finalize(Place::at(temporary.slot), temporary.ty);
            }
            self.temporaries.free.push(temporary);
        }
    }

    fn used_since(&self, use_count: usize) -> Vec<Temporary> {
        let mut seen = Set::new();
        self.temporaries.uses[use_count..].iter().copied().filter(|temporary| seen.insert(temporary.slot)).collect()
    }

    /// For a handler: releases what the statements that it covers may have left behind.
    pub(super) fn release_abandoned_temporaries(&mut self, use_count: usize) {
        self.temporaries.is_unwinding = true;
        for temporary in self.used_since(use_count) {
            self.finalize(Place::at(temporary.slot), temporary.ty);
        }
        self.temporaries.is_unwinding = false;
    }

    pub(super) fn release_lasting_temporaries(&mut self) {
        for temporary in self.temporaries.lasting.clone() {
            self.release(Place::at(temporary.slot), temporary.ty);
        }
    }

    pub(super) fn release_all_temporaries(&mut self) {
        for temporary in self.used_since(0) {
            self.release(Place::at(temporary.slot), temporary.ty);
        }
        self.release_lasting_temporaries();
    }

    pub(super) fn initialize_temporaries(&mut self) {
        for temporary in self.used_since(0).into_iter().chain(self.temporaries.lasting.clone()) {
            self.initialize(Place::at(temporary.slot), temporary.ty);
        }
    }

    fn change_count(&mut self, change: CountChange, value: Value, ty: TypeId) {
        if !self.program.types[ty].managed || self.ir.function.as_constant(value).is_some() {
            return;
        }
        let routine = match (self.program.kind(ty), change) {
            (TypeKind::String(_), CountChange::Retain) => self.context.system_routine("RtlRetainString"),
            (TypeKind::String(_), CountChange::Release) if self.temporaries.is_unwinding => {
                return self.system("RtlReleaseStringRarely", &[value]);
            }
            (TypeKind::String(_), CountChange::Release) => self.context.system_routine("RtlReleaseString"),
            (TypeKind::DynamicArray(_), CountChange::Retain) => self.context.system_routine("RtlRetainArray"),
            (TypeKind::DynamicArray(_), CountChange::Release) => self.context.symbol(Job::Glue(Glue::ReleaseArray, ty)),
            // A program can see these calls, so the optimiser must not cancel them.
            _ => {
                let name = if change == CountChange::Retain { "RtlRetainInterface" } else { "RtlReleaseInterface" };
                return self.system(name, &[value]);
            }
        };
        self.ir.emit(Op::Count(change, routine, value), Type::Void);
    }

    pub(super) fn retain_value(&mut self, value: Value, ty: TypeId) {
        self.change_count(CountChange::Retain, value, ty);
    }

    pub(super) fn release_value(&mut self, value: Value, ty: TypeId) {
        self.change_count(CountChange::Release, value, ty);
    }

    /// Stores an owned reference, then releases the one that was there.
    pub(super) fn replace(&mut self, place: Place, value: Value, ty: TypeId) {
        let old = self.load(place, Type::PTR);
        self.store(place, value);
        self.release_value(old, ty);
    }

    /// Gives memory that holds no value an empty one.
    pub(super) fn initialize(&mut self, place: Place, ty: TypeId) {
        if self.program.types[ty].managed {
            self.clear(place, ty);
            self.construct(place, ty);
        }
    }

    /// Zeroes at least the managed parts. Programs keep data in the rest of an `out` record, as fpc lets them.
    fn clear(&mut self, place: Place, ty: TypeId) {
        let program = self.program;
        match program.structure(ty).filter(|_| !program.is_interface(ty)) {
            Some(record) => {
                for field in managed_fields(program, record) {
                    self.clear(place.plus(field.offset as i64), field.ty);
                }
            }
            None => self.zero(place, ty),
        }
    }

    pub(super) fn initialize_many(&mut self, first: Value, count: Value, ty: TypeId) {
        if self.program.types[ty].managed {
            let operations = self.operations(ty);
            self.system("RtlInitializeValues", &[first, count, operations]);
        }
    }

    /// Runs the `Initialize` operators of a value that is already zeroed.
    pub(super) fn construct(&mut self, place: Place, ty: TypeId) {
        self.apply(Action::Construct, place, ty);
    }

    /// Accounts for a value that has just been copied bit by bit.
    pub(super) fn retain(&mut self, place: Place, ty: TypeId) {
        self.apply(Action::Retain, place, ty);
    }

    pub(super) fn finalize(&mut self, place: Place, ty: TypeId) {
        self.apply(Action::Finalize, place, ty);
    }

    /// Finalizes memory that is never read again.
    pub(super) fn release(&mut self, place: Place, ty: TypeId) {
        if self.program.types[ty].managed && abi::scalar_type(self.program, ty).is_some() {
            let value = self.load(place, Type::PTR);
            self.release_value(value, ty);
        } else {
            self.finalize(place, ty);
        }
    }

    pub(super) fn apply(&mut self, action: Action, place: Place, ty: TypeId) {
        if !action.applies_to(self.program, ty) {
            return;
        }
        if abi::scalar_type(self.program, ty).is_none() {
            let address = self.address_of(place);
            self.call_job(Job::Glue(Glue::One(action), ty), &[address]);
        } else if action == Action::Retain {
            let value = self.load(place, Type::PTR);
            self.retain_value(value, ty);
        } else {
            let nil = self.int(0);
            self.replace(place, nil, ty);
        }
    }
}
