//! Type inference variables and the trait solver, shared by the checker and by instantiation.

mod bounds;
mod impls;
mod inference;
mod instances;
mod obligations;
mod project;
mod select;

pub use bounds::Environment;
pub use impls::Header;
pub use inference::{Inference, VarKind};
pub use instances::Instance;
pub use obligations::Obligation;

use std::cell::{Cell, RefCell};

use super::hir::DefId;
use super::ty::{List, Memo, Predicate, TraitRef, Ty};
use crate::support::Map;

/// What the solver remembers. Keys hold no inference variables; the number in a key is an `Environment`'s.
#[derive(Default)]
pub struct Tables {
    impls: RefCell<impls::Index>,
    environments: Memo<DefId, Environment>,
    /// For a trait, what `Self: Trait` implies; for an associated or opaque type, what its bounds imply.
    implied: Memo<DefId, &'static [Predicate]>,
    implies_too_much: Cell<bool>,
    supertraits: Memo<DefId, &'static [TraitRef]>,
    dyn_associated_types: Memo<DefId, &'static [(DefId, List)]>,
    holds: RefCell<Map<(u32, TraitRef), bool>>,
    projections: RefCell<Map<(u32, Ty), Ty>>,
    revealed: Memo<Ty, Ty>,
    instances: Memo<(DefId, List), Instance>,
}
