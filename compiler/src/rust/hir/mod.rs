//! The resolved program: every crate's definitions, with signatures and bodies worked out on demand.
//!
//! Each query is memoised and reports its own errors. Users' code is resolved in full when it is loaded.

mod body;
mod items;
mod types;

pub use body::*;
pub use items::*;
pub use types::*;

use crate::session::Session;
use crate::support::Name;

pub struct Hir<'s> {
    pub session: &'s Session,
}

impl<'s> Hir<'s> {
    pub fn text(&self, name: Name) -> &'s str { todo!() }
    pub fn name(&self, text: &str) -> Name { todo!() }

    pub fn definition(&self, id: DefId) -> Definition { todo!() }
    pub fn kind(&self, id: DefId) -> DefKind { todo!() }
    pub fn qualifiers(&self, id: DefId) -> Qualifiers { todo!() }
    /// The trait or impl that holds `id`, if it is an associated item.
    pub fn container(&self, id: DefId) -> Option<DefId> { todo!() }
    /// Such as `core::option::Option`, for messages and symbols. Not unique: an impl appears as its self type's name.
    pub fn path_text(&self, id: DefId) -> String { todo!() }

    /// Defined for every kind of definition.
    pub fn generics(&self, id: DefId) -> &'s Generics { todo!() }
    pub fn signature(&self, function: DefId) -> &'s Signature { todo!() }
    /// Whether a function takes `self`, without resolving its signature.
    pub fn has_self(&self, function: DefId) -> bool { todo!() }
    /// Of a struct, union or enum.
    pub fn adt(&self, id: DefId) -> &'s Adt { todo!() }
    /// The type that a variant belongs to, and the variant's index there. A struct or union is its own variant 0.
    pub fn variant_position(&self, id: DefId) -> (DefId, usize) { todo!() }
    pub fn impl_header(&self, id: DefId) -> &'s Impl { todo!() }
    /// The type of a constant or static, or the value of an alias. `None` for a trait's associated type.
    pub fn declared_type(&self, id: DefId) -> Option<&'s Type> { todo!() }
    /// The bounds of an `Opaque` or of a trait's associated type.
    pub fn bounds(&self, id: DefId) -> &'s [TraitReference] { todo!() }
    /// The associated items of a trait or impl, in the order written.
    pub fn members(&self, container: DefId) -> &'s [DefId] { todo!() }
    /// The associated function or constant of this name.
    pub fn value_member(&self, container: DefId, name: Name) -> Option<DefId> { todo!() }
    pub fn type_member(&self, container: DefId, name: Name) -> Option<DefId> { todo!() }
    pub fn has_body(&self, id: DefId) -> bool { todo!() }
    /// Of a function, constant, static or anonymous constant.
    pub fn body(&self, id: DefId) -> Option<&'s Body> { todo!() }

    /// The impls of a trait or, for `None`, all inherent impls. Resolving a body of `builtin/` that holds an impl
    /// appends to the list, so an index over it must remember how many it has seen.
    pub fn impls(&self, of_trait: Option<DefId>) -> &'s [DefId] { todo!() }
    /// The functions and constants with this name in the traits that `scope` can use.
    pub fn trait_items_in_scope(&self, scope: ScopeId, name: Name) -> &'s [DefId] { todo!() }
    pub fn is_visible(&self, visibility: Visibility, from: ScopeId) -> bool { todo!() }

    /// Finds a type, trait or variant such as `core::ops::Add`, ignoring privacy.
    pub fn find_type(&self, path: &str) -> Option<DefId> { todo!() }
    /// Finds a free function, constant or static such as `core::panicking::panic_bounds_check`, ignoring privacy.
    pub fn find_value(&self, path: &str) -> Option<DefId> { todo!() }
    /// The user's `main`.
    pub fn main_function(&self) -> Option<DefId> { todo!() }
    /// The `#[unsafe(no_mangle)]` function with this name.
    pub fn exported_function(&self, symbol: &str) -> Option<DefId> { todo!() }
    /// Every definition in a crate, after resolving all of it, including the items inside bodies.
    pub fn all_definitions(&self, origin: Crate) -> Vec<DefId> { todo!() }
}
