//! Checks that whatever is assigned to, or borrowed mutably, may be changed.

use crate::rust::hir::Mutability;
use crate::rust::ty::{TyKind, Types};
use crate::rust::typed::{Body, ExprId, ExprKind, LocalId};
use crate::support::Set;

/// `deferred` holds the variables whose first assignment initialises them.
pub fn check(types: &Types, body: &Body, deferred: &Set<LocalId>) {
    for expr in body.exprs.values() {
        let (place, action) = match expr.kind {
            ExprKind::Assign(place, _) => match body.exprs[place].kind {
                ExprKind::Local(local) if deferred.contains(&local) => continue,
                _ => (place, "assign to this"),
            },
            ExprKind::AssignOp(_, place, _) => (place, "assign to this"),
            ExprKind::Borrow(Mutability::Mutable, place) | ExprKind::RawBorrow(Mutability::Mutable, place) => {
                (place, "borrow this as mutable")
            }
            _ => continue,
        };
        if let Some(obstacle) = obstacle(types, body, place, false) {
            types.error(expr.span, format!("cannot {action}: {obstacle}"));
        }
    }
}

/// Why `place` cannot be changed. If only what a `&mut` in it points to is to change, its variable need not be `mut`.
fn obstacle(types: &Types, body: &Body, place: ExprId, is_indirect: bool) -> Option<String> {
    match body.exprs[place].kind {
        ExprKind::Local(local) if !is_indirect && !body.locals[local].is_mutable => {
            Some(format!("`{}` is not declared `mut`", types.hir.text(body.locals[local].name)))
        }
        ExprKind::Static(def) if !types.hir.qualifiers(def).is_mutable => {
            Some(format!("the static `{}` is not declared `mut`", types.name_of(def)))
        }
        ExprKind::Field(base, _) | ExprKind::Index(base, _) => obstacle(types, body, base, is_indirect),
        ExprKind::Deref(pointer) => match types.kind(body.exprs[pointer].ty) {
            TyKind::Ref(Mutability::Immutable, _) => Some("it is behind a `&` reference".to_string()),
            TyKind::Ptr(Mutability::Immutable, _) => Some("it is behind a `*const` pointer".to_string()),
            TyKind::Ptr(..) => None,
            TyKind::Ref(..) => obstacle(types, body, pointer, true),
            _ => obstacle(types, body, pointer, is_indirect),
        },
        _ => None,
    }
}
