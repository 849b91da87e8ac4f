//! Warns of the variables that nothing reads, as rustc's `unused_variables` does.

use crate::diagnostics::{Diagnostic, Severity};
use crate::rust::lints::{Level, Lint};
use crate::rust::ty::Types;
use crate::rust::typed::{Body, ExprKind, Local};
use crate::support::Arena;

#[derive(Clone, Copy, Default)]
struct Mentions {
    all: u32,
    assignments: u32,
}

pub fn check(types: &Types, body: &Body) {
    let mut mentions = Arena::filled(body.locals.len(), Mentions::default());
    for expr in body.exprs.values() {
        match expr.kind {
            ExprKind::Local(local) => mentions[local].all += 1,
            ExprKind::Assign(place, _) | ExprKind::AssignOp(_, place, _) => {
                if let ExprKind::Local(local) = body.exprs[place].kind {
                    mentions[local].assignments += 1;
                }
            }
            _ => {}
        }
    }
    for (id, local) in body.locals.iter() {
        if mentions[id].all == mentions[id].assignments {
            report(types, body, local, mentions[id].assignments > 0);
        }
    }
}

fn report(types: &Types, body: &Body, local: &Local, is_assigned: bool) {
    let (hir, name) = (&types.hir, types.hir.text(local.name));
    if name.starts_with('_') || name == "self" || hir.session.diagnostics.is_full(Severity::Warning) {
        return;
    }
    let mut places = vec![local.span, body.exprs[body.value].span];
    let owners = std::iter::successors(Some(body.owner), |&owner| hir.definition(owner).parent);
    places.extend(owners.map(|owner| hir.definition(owner).span));
    let message = format!("the variable `{name}` is {}never used", if is_assigned { "assigned to, but " } else { "" });
    let finding = match hir.lint_level(Lint::UnusedVariables, &places) {
        Level::Allow => return,
        Level::Warn => Diagnostic::warning(local.span, message),
        Level::Deny => Diagnostic::error(local.span, message),
    };
    let help = Some(format!("if that is intended, name it `_{name}`"));
    hir.session.diagnostics.report(Diagnostic { help, ..finding });
}
