//! Refuses the programs that are well typed and still wrong. Nothing here changes the tree.
//!
//! There is no borrow checker: moves and lifetimes are not looked at.

mod exhaustiveness;
mod impls;
mod initialisation;
mod mutability;
mod recursion;
mod safety;
mod shapes;

use super::hir::{Crate, DefKind};
use super::ty::Types;

/// Checks the impls and types of a crate. Type checking may rely on what this establishes.
pub fn validate_items(types: &Types, origin: Crate) {
    let definitions = types.hir.all_definitions(origin);
    recursion::check(types, &definitions);
    let impls: Vec<_> = definitions.into_iter().filter(|&id| types.hir.kind(id) == DefKind::Impl).collect();
    impls::check(types, &impls);
}

/// Checks the bodies of a crate that are well typed.
pub fn validate_bodies(types: &Types, origin: Crate) {
    for id in types.hir.all_definitions(origin) {
        let definition = types.hir.definition(id);
        if !types.hir.has_body(id) || definition.attributes.derived || definition.kind == DefKind::AnonymousConst {
            continue;
        }
        let body = types.body(id);
        if body.has_errors {
            continue;
        }
        exhaustiveness::check(types, body);
        let deferred = initialisation::check(types, body);
        mutability::check(types, body, &deferred);
        if origin == Crate::User {
            safety::check(types, body);
        }
    }
}
