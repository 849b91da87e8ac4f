//! The resolved program: every crate's definitions, with signatures and bodies worked out on demand.
//!
//! Each query is memoised and reports its own errors. Users' code is resolved in full when it is loaded.

mod body;
mod items;
mod types;

use std::cell::RefCell;

pub use body::*;
pub use items::*;
pub use types::*;

use super::lints::{Level, Lint};
use super::resolve::{Namespace, Resolved, Resolver, Syntax};
use crate::diagnostics::{Reported, resembling};
use crate::session::Session;
use crate::source::Span;
use crate::support::Name;

pub struct Hir<'s> {
    pub session: &'s Session,
    resolver: RefCell<Resolver<'s>>,
}

impl<'s> Hir<'s> {
    /// Loads the library's crates up to `last`.
    pub fn load_library(session: &'s Session, last: Crate) -> Result<Self, Reported> {
        let mut resolver = Resolver::new(session);
        for origin in Crate::ALL.into_iter().filter(|&origin| origin <= last) {
            resolver.load_crate(origin, format!("builtin/{}/lib.rs", origin.name()).as_ref())?;
        }
        Ok(Self { session, resolver: RefCell::new(resolver) })
    }

    /// Loads the whole library and the user's crate, and resolves all of the latter.
    pub fn load_program(session: &'s Session, root: &std::path::Path) -> Result<Self, Reported> {
        let hir = Self::load_library(session, Crate::Std)?;
        hir.resolver.borrow_mut().load_crate(Crate::User, root)?;
        hir.all_definitions(Crate::User);
        session.diagnostics.check().map(|()| hir)
    }

    pub fn location(&self, span: Span) -> Location {
        self.resolver.borrow().expander.location(span)
    }

    pub fn lint_level(&self, lint: Lint, places: &[Span]) -> Level {
        self.resolver.borrow().expander.lint_levels.level(lint, places)
    }

    pub fn text(&self, name: Name) -> &'static str {
        self.resolver.borrow().expander.names.text(name)
    }

    /// The names that `name` may be a misspelling of, the likeliest first, whether or not they mean anything.
    pub fn names_resembling(&self, name: Name) -> Vec<Name> {
        let words = resembling(self.text(name), self.resolver.borrow().expander.names.texts());
        words.into_iter().map(|word| self.name(word)).collect()
    }

    pub fn name(&self, text: &str) -> Name {
        self.resolver.borrow_mut().expander.names.intern(text)
    }

    pub fn definition(&self, id: DefId) -> Definition {
        self.resolver.borrow().entries[id].definition
    }

    pub fn kind(&self, id: DefId) -> DefKind {
        self.resolver.borrow().entries[id].definition.kind
    }

    pub fn qualifiers(&self, id: DefId) -> Qualifiers {
        self.resolver.borrow().entries[id].item().map(|item| item.qualifiers).unwrap_or_default()
    }

    /// The trait or impl that holds `id`, if it is an associated item.
    pub fn container(&self, id: DefId) -> Option<DefId> {
        self.resolver.borrow().container(id)
    }

    /// Such as `core::option::Option`, for messages and symbols. Not unique: an impl appears as its self type's name.
    pub fn path_text(&self, id: DefId) -> String {
        self.resolver.borrow().path_text(id)
    }

    /// Defined for every kind of definition.
    pub fn generics(&self, id: DefId) -> &'static Generics {
        self.resolver.borrow_mut().generics(id)
    }

    pub fn signature(&self, function: DefId) -> &'static Signature {
        match self.resolver.borrow_mut().resolved(function) {
            Resolved::Signature(found) => found,
            _ => panic!("{function:?} is not a function"),
        }
    }

    /// Whether a function takes `self`, without resolving its signature.
    pub fn has_self(&self, function: DefId) -> bool {
        self.resolver.borrow().entries[function].function().is_some_and(|function| function.has_self)
    }

    /// Of a struct, union or enum.
    pub fn adt(&self, id: DefId) -> &'static Adt {
        match self.resolver.borrow_mut().resolved(id) {
            Resolved::Adt(found) => found,
            _ => panic!("{id:?} is not a struct, union or enum"),
        }
    }

    /// The type that a variant belongs to, and the variant's index there. A struct or union is its own variant 0.
    pub fn variant_position(&self, id: DefId) -> (DefId, usize) {
        let entry = &self.resolver.borrow().entries[id];
        match (entry.syntax, entry.definition.parent) {
            (Syntax::Variant(_, index), Some(parent)) => (parent, index),
            _ => (id, 0),
        }
    }

    pub fn impl_header(&self, id: DefId) -> &'static Impl {
        match self.resolver.borrow_mut().resolved(id) {
            Resolved::Impl(found) => found,
            _ => panic!("{id:?} is not an impl"),
        }
    }

    /// The type of a constant or static, or the value of an alias. `None` for a trait's associated type.
    pub fn declared_type(&self, id: DefId) -> Option<&'static Type> {
        match self.resolver.borrow_mut().resolved(id) {
            Resolved::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// The bounds of an `Opaque` or of a trait's associated type.
    pub fn bounds(&self, id: DefId) -> &'static [TraitReference] {
        self.resolver.borrow_mut().bounds(id)
    }

    /// The associated items of a trait or impl, in the order written.
    pub fn members(&self, container: DefId) -> &'static [DefId] {
        self.resolver.borrow_mut().members(container)
    }

    /// The associated function or constant of this name.
    pub fn value_member(&self, container: DefId, name: Name) -> Option<DefId> {
        self.resolver.borrow_mut().member(container, name, Namespace::Value)
    }

    pub fn type_member(&self, container: DefId, name: Name) -> Option<DefId> {
        self.resolver.borrow_mut().member(container, name, Namespace::Type)
    }

    pub fn has_body(&self, id: DefId) -> bool {
        self.resolver.borrow().entries[id].body_tokens().is_some()
    }

    /// Of a function, constant, static or anonymous constant.
    pub fn body(&self, id: DefId) -> Option<&'static Body> {
        self.resolver.borrow_mut().body(id)
    }

    /// The impls of a trait or, for `None`, all inherent impls. Resolving a body of `builtin/` that holds an impl
    /// appends to the list, so an index over it must remember how many it has seen.
    pub fn impls(&self, of_trait: Option<DefId>) -> &'static [DefId] {
        self.resolver.borrow_mut().impls(of_trait)
    }

    /// The functions and constants with this name in the traits that `scope` can use.
    pub fn trait_items_in_scope(&self, scope: ScopeId, name: Name) -> &'static [DefId] {
        self.resolver.borrow_mut().trait_items_in_scope(scope, name)
    }

    pub fn is_visible(&self, visibility: Visibility, from: ScopeId) -> bool {
        self.resolver.borrow().is_visible(visibility, from)
    }

    /// Finds a type, trait or variant such as `core::ops::Add`, ignoring privacy.
    pub fn find_type(&self, path: &str) -> Option<DefId> {
        self.resolver.borrow_mut().find(path, Namespace::Type)
    }

    /// Finds a free function, constant or static such as `core::panicking::panic_bounds_check`, ignoring privacy.
    pub fn find_value(&self, path: &str) -> Option<DefId> {
        self.resolver.borrow_mut().find(path, Namespace::Value)
    }

    /// The user's `main`.
    pub fn main_function(&self) -> Option<DefId> {
        self.find_value("crate::main").filter(|&id| self.kind(id) == DefKind::Function)
    }

    /// The `#[unsafe(no_mangle)]` function with this name.
    pub fn exported_function(&self, symbol: &str) -> Option<DefId> {
        let resolver = self.resolver.borrow();
        resolver.exported_functions.get(&resolver.expander.names.find(symbol)?).copied()
    }

    /// Every definition in a crate, after resolving all of it, including the items inside bodies.
    pub fn all_definitions(&self, origin: Crate) -> Vec<DefId> {
        self.resolver.borrow_mut().resolve_crate(origin)
    }
}
