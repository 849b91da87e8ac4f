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
            unused::check(types, body);
        }
    }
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
