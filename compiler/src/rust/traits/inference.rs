//! Inference variables: creating, unifying and resolving them, and undoing an attempt.

use super::Environment;
use super::obligations::{Cause, Obligation, Waiting};
use crate::rust::hir::DefId;
use crate::rust::ty::{HAS_ERROR, HAS_PARAM, HAS_VAR, Head, List, Predicate, TraitRef, Ty, Types};
use crate::source::Span;
use crate::support::Map;

/// Each line of a program, and each impl that a bound leads to, can double the size of a type.
const OPEN_PARTS_LIMIT: u32 = 50_000;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum VarKind {
    General,
    /// The type of an integer literal.
    Integer,
    Float,
}

pub(super) struct Var {
    kind: VarKind,
    value: Option<Ty>,
    /// The head of the list of obligations that wait for this variable.
    pub(super) first_watcher: Option<u32>,
}

/// The state of one inference problem: a body, or a question about instantiated types.
pub struct Inference<'t, 's> {
    pub types: &'t Types<'s>,
    pub environment: Environment,
    pub(super) vars: Vec<Var>,
    /// The variables bound so far, in order.
    pub(super) trail: Vec<u32>,
    /// Obligations that have not been looked at since they arose or were woken.
    pub(super) pending: Vec<Obligation>,
    pub(super) waiting: Waiting,
    /// Why the obligations that arise now do.
    pub(super) cause: Cause,
    /// Set when the solver went too deep. Every goal then fails until the failure is reported.
    pub(super) overflowed: bool,
    // These two keep a chain of adaptors, whose bounds mention the inner ones repeatedly, from costing 2^length.
    pub(super) confirmed: Map<TraitRef, ()>,
    pub(super) projected: Map<Ty, Ty>,
    /// The body being checked, and the signatures of its closures so far.
    pub closure_owner: Option<DefId>,
    pub closure_signatures: Vec<List>,
}

#[derive(Clone, Copy)]
pub struct Snapshot {
    vars: usize,
    trail: usize,
    pub(super) pending: usize,
    confirmed: usize,
    projected: usize,
    cause: Cause,
}

impl<'t, 's> Inference<'t, 's> {
    pub fn new(types: &'t Types<'s>, environment: Environment) -> Self {
        Inference {
            types,
            environment,
            vars: Vec::new(),
            trail: Vec::new(),
            pending: Vec::new(),
            waiting: Waiting::default(),
            cause: Cause { span: Span::NONE, depth: 0 },
            overflowed: false,
            confirmed: Map::new(),
            projected: Map::new(),
            closure_owner: None,
            closure_signatures: Vec::new(),
        }
    }

    pub fn new_var(&mut self, kind: VarKind) -> Ty {
        self.vars.push(Var { kind, value: None, first_watcher: None });
        Ty::var(self.vars.len() as u32 - 1)
    }

    /// The kind of `ty` if it is a variable. The caller has resolved it shallowly.
    pub fn var_kind(&self, ty: Ty) -> Option<VarKind> {
        ty.as_var().map(|number| self.vars[number as usize].kind)
    }

    /// Whether nothing at all is known of `ty` yet.
    pub fn is_unknown(&self, ty: Ty) -> bool {
        self.var_kind(self.shallow(ty)) == Some(VarKind::General)
    }

    /// Replaces `ty`, but not its parts, by what it is bound to.
    pub fn shallow(&self, mut ty: Ty) -> Ty {
        while let Some(number) = ty.as_var() {
            match self.vars[number as usize].value {
                Some(value) => ty = value,
                None => break,
            }
        }
        ty
    }

    pub fn resolve(&self, ty: Ty) -> Ty {
        let ty = self.shallow(ty);
        if !ty.has(HAS_VAR) || ty.as_var().is_some() { ty } else { self.types.map_parts(ty, |part| self.resolve(part)) }
    }

    pub fn is_too_large(&self, types: &[Ty]) -> bool {
        self.parts_to_spare(types, OPEN_PARTS_LIMIT).is_none()
    }

    /// Counts the parts that resolving or substituting must visit, and gives up once they exceed `budget`.
    fn parts_to_spare(&self, types: &[Ty], mut budget: u32) -> Option<u32> {
        for &ty in types {
            let ty = self.shallow(ty);
            if ty.has(HAS_VAR | HAS_PARAM) {
                budget = self.parts_to_spare(self.types.kind(ty).parts().as_slice(), budget.checked_sub(1)?)?;
            }
        }
        Some(budget)
    }

    pub fn resolve_list(&self, list: List) -> List {
        self.types.map_list(list, HAS_VAR, |ty| self.resolve(ty))
    }

    pub fn resolve_predicate(&self, predicate: Predicate) -> Predicate {
        self.types.map_predicate(predicate, HAS_VAR, |ty| self.resolve(ty))
    }

    /// Makes two normalised types equal. A failure may leave some variables bound.
    pub fn unify(&mut self, left: Ty, right: Ty) -> bool {
        let (left, right) = (self.shallow(left), self.shallow(right));
        if left == right {
            return true;
        }
        match (left.as_var(), right.as_var()) {
            // Binding the newer variable to the older keeps chains short.
            (Some(first), Some(second)) if first < second => return self.bind(second, left) || self.bind(first, right),
            (Some(first), Some(second)) => return self.bind(first, right) || self.bind(second, left),
            (Some(number), None) => return self.bind(number, right),
            (None, Some(number)) => return self.bind(number, left),
            (None, None) => {}
        }
        if !left.has(HAS_VAR | HAS_ERROR) && !right.has(HAS_VAR | HAS_ERROR) {
            return false;
        }
        if left == Ty::ERROR || right == Ty::ERROR {
            return true;
        }
        let (left, right) = (self.types.kind(left), self.types.kind(right));
        left.head() == right.head()
            && left.head() != Head::Leaf
            && self.unify_all(left.parts().as_slice(), right.parts().as_slice())
    }

    pub fn unify_all(&mut self, left: &[Ty], right: &[Ty]) -> bool {
        left.len() == right.len() && left.iter().zip(right).all(|(&left, &right)| self.unify(left, right))
    }

    /// Like `unify`, but a failure changes nothing.
    pub fn try_unify(&mut self, left: Ty, right: Ty) -> bool {
        self.attempt(|inference| inference.unify(left, right))
    }

    fn bind(&mut self, number: u32, value: Ty) -> bool {
        let fits = match self.vars[number as usize].kind {
            VarKind::General => !self.occurs(number, value),
            kind if self.var_kind(value) == Some(kind) || value == Ty::ERROR => true,
            VarKind::Integer => value.is_integer(),
            VarKind::Float => value.is_float(),
        };
        if fits {
            self.vars[number as usize].value = Some(value);
            self.trail.push(number);
        }
        fits
    }

    fn occurs(&self, number: u32, ty: Ty) -> bool {
        let mut found = false;
        self.for_each_var(ty, &mut |var| found |= var == number);
        found
    }

    pub(super) fn for_each_var(&self, ty: Ty, visit: &mut dyn FnMut(u32)) {
        let ty = self.shallow(ty);
        if let Some(number) = ty.as_var() {
            visit(number);
        } else if ty.has(HAS_VAR) {
            for &part in self.types.kind(ty).parts().as_slice() {
                self.for_each_var(part, visit);
            }
        }
    }

    /// Gives each literal whose type is still open its default type.
    pub fn default_literals(&mut self) {
        for number in 0..self.vars.len() {
            let var = &self.vars[number];
            match (var.kind, var.value) {
                (VarKind::Integer, None) => self.bind(number as u32, Ty::I32),
                (VarKind::Float, None) => self.bind(number as u32, Ty::F64),
                _ => continue,
            };
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            vars: self.vars.len(),
            trail: self.trail.len(),
            pending: self.pending.len(),
            confirmed: self.confirmed.len(),
            projected: self.projected.len(),
            cause: self.cause,
        }
    }

    /// Undoes everything since the snapshot, during which `settle` must not have run.
    pub fn roll_back(&mut self, snapshot: Snapshot) {
        for &number in &self.trail[snapshot.trail..] {
            self.vars[number as usize].value = None;
        }
        self.trail.truncate(snapshot.trail);
        self.vars.truncate(snapshot.vars);
        self.pending.truncate(snapshot.pending);
        while self.confirmed.len() > snapshot.confirmed {
            self.confirmed.pop();
        }
        while self.projected.len() > snapshot.projected {
            self.projected.pop();
        }
        self.cause = snapshot.cause;
    }

    /// Runs `action` and undoes its effects. The result must not mention variables that it created.
    pub fn probe<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let snapshot = self.snapshot();
        let result = action(self);
        self.roll_back(snapshot);
        result
    }

    /// Runs `action` and undoes its effects if it fails.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Self) -> bool) -> bool {
        let snapshot = self.snapshot();
        let succeeded = action(self);
        if !succeeded {
            self.roll_back(snapshot);
        }
        succeeded
    }
}
