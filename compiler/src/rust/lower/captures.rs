//! What each closure captures: the disjoint places that its body uses, each by reference or by value.

use super::usage::{Usage, Use};
use crate::rust::hir::Mutability;
use crate::rust::ty::{HAS_CLOSURE, Ty, TyKind, Types};
use crate::rust::typed::{Body, ClosureId, LocalId};

#[derive(Clone, Default)]
pub struct ClosureUsage {
    /// In order of first use. None is a part of another.
    pub captures: Vec<Capture>,
    /// Whether a call moves out of a capture, so that the closure is only `FnOnce` and its body drops the rest.
    pub consumes: bool,
}

#[derive(Clone)]
pub struct Capture {
    pub local: LocalId,
    /// Fields and dereferences, each with the type that it applies to.
    pub steps: Vec<(Projection, Ty)>,
    pub ty: Ty,
    pub mode: CaptureMode,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaptureMode {
    Shared,
    Mutable,
    Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Projection {
    Field(u32),
    Deref,
    /// An element at a computed index.
    Index,
    /// Another part that cannot be captured alone: of an enum, union, packed struct or slice pattern.
    Inside,
}

impl Capture {
    /// Whether the two have the same variable, and the same first `length` projections.
    pub fn agrees_with(&self, other: &Capture, length: usize) -> bool {
        self.local == other.local
            && length <= self.steps.len().min(other.steps.len())
            && (0..length).all(|index| self.steps[index].0 == other.steps[index].0)
    }

    fn truncate(&mut self, length: Option<usize>) {
        if let Some(length) = length.filter(|&length| length < self.steps.len()) {
            self.ty = self.steps[length].1;
            self.steps.truncate(length);
        }
    }
}

/// What is known so far about a closure of this body, if `ty` is one.
pub fn closure_usage<'a>(types: &Types, body: &Body, usage: &'a Usage, ty: Ty) -> Option<&'a ClosureUsage> {
    match types.kind(ty) {
        TyKind::Closure(owner, closure, _) if owner == body.owner => Some(&usage.closures[closure]),
        _ => None,
    }
}

/// Makes `closure` capture enough for one use of a place outside it: a variable, its projections and its type.
pub fn note_use(
    types: &Types,
    body: &Body,
    usage: &mut Usage,
    closure: ClosureId,
    (local, steps, ty): (LocalId, &[(Projection, Ty)], Ty),
    how: Use,
) {
    let moves = how == Use::Take && !is_copy(types, body, usage, ty);
    let mode = match how {
        _ if moves || body.closures[closure].is_move => CaptureMode::Value,
        Use::Change => CaptureMode::Mutable,
        _ => CaptureMode::Shared,
    };
    let mut capture = Capture { local, steps: steps.to_vec(), ty, mode };
    capture.truncate(steps.iter().position(|&(projection, of)| match projection {
        Projection::Field(_) => false,
        Projection::Deref => mode == CaptureMode::Value || matches!(types.kind(of), TyKind::Ptr(..)),
        Projection::Index | Projection::Inside => true,
    }));
    if mode != CaptureMode::Value {
        // Behind a shared reference there is nothing to gain from being more precise.
        let last = capture.steps.iter().rposition(|step| step.0 == Projection::Deref);
        let shared = last.filter(|&last| matches!(types.kind(steps[last].1), TyKind::Ref(Mutability::Immutable, _)));
        capture.truncate(shared.map(|last| last + 1));
    } else if !capture.steps.is_empty() && !is_copy(types, body, usage, capture.ty) {
        capture.truncate(capture.steps.iter().position(|step| has_destructor(types, step.1)));
    }
    let closure = &mut usage.closures[closure];
    closure.consumes |= moves;
    add(&mut closure.captures, capture);
}

fn add(captures: &mut Vec<Capture>, mut new: Capture) {
    if let Some(whole) = captures.iter_mut().find(|old| old.agrees_with(&new, old.steps.len())) {
        whole.mode = whole.mode.max(new.mode);
        return;
    }
    let length = new.steps.len();
    let position = captures.iter().position(|old| old.agrees_with(&new, length)).unwrap_or(captures.len());
    captures.retain(|old| {
        let is_part = old.agrees_with(&new, length);
        if is_part {
            new.mode = new.mode.max(old.mode);
        }
        !is_part
    });
    captures.insert(position, new);
}

/// The checker takes every closure for `Copy`; here its captures decide.
fn is_copy(types: &Types, body: &Body, usage: &Usage, ty: Ty) -> bool {
    if let Some(closure) = closure_usage(types, body, usage, ty) {
        return closure.captures.iter().all(|capture| match capture.mode {
            CaptureMode::Value => is_copy(types, body, usage, capture.ty),
            mode => mode == CaptureMode::Shared,
        });
    }
    let kind = types.kind(ty);
    let holds_closures = ty.has(HAS_CLOSURE) && matches!(kind, TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Array(..));
    let is_copy_part = |&part: &Ty| !part.has(HAS_CLOSURE) || is_copy(types, body, usage, part);
    types.is_copy(ty, body.owner) && (!holds_closures || kind.parts().as_slice().iter().all(is_copy_part))
}

/// Whether a struct has a `Drop` impl, which does not depend on its generic arguments.
fn has_destructor(types: &Types, ty: Ty) -> bool {
    let head = types.kind(ty).head();
    let is_for_type = |&implementation: &_| types.kind(types.type_of(implementation)).head() == head;
    types.lang.drop.is_some() && types.hir.impls(types.lang.drop).iter().any(is_for_type)
}
