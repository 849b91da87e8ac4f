//! Refuses the programs that are well typed and still wrong, and warns of doubtful ones. Nothing here changes the tree.
//!
//! There is no borrow checker: moves and lifetimes are not looked at.

mod exhaustiveness;
mod impls;
mod initialisation;
mod items;
mod mutability;
mod recursion;
mod safety;
mod shapes;
mod unused;

use super::hir::{Crate, DefId, DefKind};
use super::traits::{Environment, Inference};
use super::ty::{List, Predicate, Ty, Types};
use super::typed::Body;

/// Checks the declarations of a crate.
pub fn validate_items(types: &Types, origin: Crate) {
    let definitions = types.hir.all_definitions(origin);
    recursion::check(types, &definitions);
    if origin == Crate::User {
        definitions.iter().for_each(|&def| items::check(types, def));
        items::check_main(types, types.hir.definition(definitions[0]).span);
    }
    let impls: Vec<_> = definitions.into_iter().filter(|&id| types.hir.kind(id) == DefKind::Impl).collect();
    impls::check(types, &impls);
}

/// Checks the bodies of a crate that are well typed.
pub fn validate_bodies(types: &Types, origin: Crate) {
    for body in written_bodies(types, origin) {
        exhaustiveness::check(types, body);
        let deferred = initialisation::check(types, body);
        mutability::check(types, body, &deferred);
        if origin == Crate::User {
            safety::check(types, body);
        }
    }
}

/// Warns about the user's crate, once it is known to have no errors.
pub fn warn(types: &Types) {
    written_bodies(types, Crate::User).for_each(|body| unused::check(types, body));
}

/// The well-typed bodies that no derive wrote.
fn written_bodies(types: &Types, origin: Crate) -> impl Iterator<Item = &'static Body> {
    let is_written = |&id: &DefId| {
        let definition = types.hir.definition(id);
        types.hir.has_body(id) && !definition.attributes.derived && definition.kind != DefKind::AnonymousConst
    };
    types
        .hir
        .all_definitions(origin)
        .into_iter()
        .filter(is_written)
        .map(|id| types.body(id))
        .filter(|body| !body.has_errors)
}

/// The first of `predicates` that does not hold at `args`.
fn unmet(types: &Types, environment: Environment, predicates: &[Predicate], args: List) -> Option<Predicate> {
    let mut inference = Inference::new(types, environment);
    inference.require_all(predicates, args);
    inference.settle().map(|obligation| inference.resolve_predicate(obligation.predicate))
}

fn occurs(types: &Types, wanted: Ty, ty: Ty) -> bool {
    ty == wanted || types.kind(ty).parts().as_slice().iter().any(|&part| occurs(types, wanted, part))
}

/// The types that the bounds of `def` fix, as `T` is fixed by `I: Iterator<Item = T>`.
fn projected_values(types: &Types, def: DefId) -> impl Iterator<Item = Ty> + use<> {
    types.own_predicates(def).iter().filter_map(|predicate| match predicate {
        Predicate::Projection { value, .. } => Some(*value),
        Predicate::Trait(_) => None,
    })
}
