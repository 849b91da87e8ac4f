//! Interned types, and the context that answers every question about them.
//!
//! Each query is memoised and reports its own errors. What is memoised lives as long as the process.

mod constants;
mod display;
mod intern;
mod intrinsics;
mod items;
mod kind;
mod written;

pub use kind::*;
pub use written::Written;

use std::cell::RefCell;
use std::hash::Hash;

use super::hir::{DefId, Hir};
use super::lang_items::LangItems;
use super::{traits, typed};
use crate::source::Span;
use crate::support::Map;

/// Evaluates the integer constants in types that are beyond `constants.rs`, such as calls of a `const fn`.
/// It is given a constant without generic parameters, and reports its own errors.
pub type Interpreter = fn(&Types, DefId) -> Option<i128>;

pub struct Types<'s> {
    pub hir: Hir<'s>,
    pub lang: LangItems,
    interpreter: Interpreter,
    interner: intern::Interner,
    items: items::Tables,
    constants: constants::Tables,
    pub(super) traits: traits::Tables,
    pub(super) bodies: Memo<DefId, &'static typed::Body>,
}

impl<'s> Types<'s> {
    pub fn new(hir: Hir<'s>, interpreter: Interpreter) -> Self {
        Types {
            lang: LangItems::find(&hir),
            hir,
            interpreter,
            interner: intern::Interner::new(),
            items: items::Tables::default(),
            constants: constants::Tables::default(),
            traits: traits::Tables::default(),
            bodies: Memo::default(),
        }
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Ty {
        self.hir.session.diagnostics.error(span, message);
        Ty::ERROR
    }

    pub fn unsupported(&self, span: Span, what: &str) -> Ty {
        self.hir.session.diagnostics.unsupported(span, what);
        Ty::ERROR
    }

    /// The name of a definition, for messages.
    pub fn name_of(&self, def: DefId) -> &'s str {
        self.hir.text(self.hir.definition(def).name)
    }

    pub(super) fn report_cycle(&self, def: DefId) -> Ty {
        let subject = match self.name_of(def) {
            "" => "this".to_string(),
            name => format!("`{name}`"),
        };
        self.error(self.hir.definition(def).span, format!("{subject} is defined in terms of itself"))
    }
}

/// The answers to one query. An entry is `None` while it is being worked out.
pub struct Memo<K, V>(RefCell<Map<K, Option<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(RefCell::new(Map::new()))
    }
}

impl<K: Copy + Hash + Eq, V: Copy> Memo<K, V> {
    /// `None` means that the answer depends on itself.
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> Option<V> {
        if let Some(known) = self.0.borrow().get(&key) {
            return *known;
        }
        self.0.borrow_mut().insert(key, None);
        let value = compute();
        self.0.borrow_mut().insert(key, Some(value));
        Some(value)
    }
}
