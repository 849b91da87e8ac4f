//! Predicates that must hold, put off until their variables are known.
//!
//! An obligation that cannot be decided yet watches its variables, and is looked at again only when one is bound.

use super::Inference;
use super::project::Projected;
use crate::rust::hir::DefId;
use crate::rust::ty::{List, Predicate, TraitRef, Ty};
use crate::source::Span;

/// How long a chain of impls may be needed to satisfy one bound.
pub(super) const DEPTH_LIMIT: u32 = 128;

#[derive(Clone, Copy)]
pub struct Cause {
    pub span: Span,
    pub depth: u32,
}

#[derive(Clone, Copy)]
pub struct Obligation {
    pub predicate: Predicate,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Done,
    Stalled,
    Failed,
}

impl Outcome {
    pub(super) fn of(succeeded: bool) -> Outcome {
        if succeeded { Outcome::Done } else { Outcome::Failed }
    }
}

#[derive(Default)]
pub(super) struct Waiting {
    /// `None` once woken.
    obligations: Vec<Option<Obligation>>,
    watchers: Vec<Watcher>,
    /// How much of the trail has had its watchers woken.
    woken: usize,
}

#[derive(Clone, Copy)]
struct Watcher {
    obligation: u32,
    next: Option<u32>,
}

impl Inference<'_, '_> {
    /// Sets the place to blame for the obligations that arise from now on.
    pub fn blame(&mut self, span: Span) {
        self.cause = Cause { span, depth: 0 };
    }

    /// `predicate` must be normalised.
    pub fn require(&mut self, predicate: Predicate) {
        self.pending.push(Obligation { predicate, cause: self.cause });
    }

    pub fn require_trait(&mut self, def: DefId, args: &[Ty]) {
        self.require(Predicate::Trait(self.types.trait_ref(def, args)));
    }

    /// Requires generic predicates at `args`.
    pub fn require_all(&mut self, predicates: &[Predicate], args: List) {
        // The last is pushed first, so that they are decided in the order written.
        for &predicate in predicates.iter().rev() {
            let predicate = self.normalize_predicate(self.types.substitute_predicate(predicate, args));
            self.require(predicate);
        }
    }

    /// Whether `goal` holds, or still might once more is known. Changes nothing.
    pub fn may_hold(&mut self, goal: TraitRef) -> bool {
        self.is_viable(|inference| inference.prove(goal) != Outcome::Failed)
    }

    /// Binds the variables that `goal` decides, without requiring that it holds.
    pub fn infer_from(&mut self, goal: TraitRef) {
        let first = self.pending.len();
        self.attempt(|inference| inference.prove(goal) == Outcome::Done && inference.solve_from(first));
    }

    /// Whether `action` succeeds and none of the obligations that it raises is sure to fail. Changes nothing.
    pub fn is_viable(&mut self, action: impl FnOnce(&mut Self) -> bool) -> bool {
        let first = self.pending.len();
        self.probe(|inference| action(inference) && inference.solve_from(first))
    }

    /// Works on the pending obligations from `first` on, and leaves the undecided ones there. False if one fails.
    pub fn solve_from(&mut self, first: usize) -> bool {
        let cause = self.cause;
        let mut stalled = Vec::new();
        while self.pending.len() > first {
            let bound_before = self.trail.len();
            while self.pending.len() > first {
                let Some(obligation) = self.pending.pop() else { break };
                match self.process(obligation) {
                    Outcome::Done => {}
                    Outcome::Stalled => stalled.push(obligation),
                    Outcome::Failed => {
                        self.cause = cause;
                        return false;
                    }
                }
            }
            self.pending.append(&mut stalled);
            if self.trail.len() == bound_before {
                break;
            }
        }
        self.cause = cause;
        true
    }

    /// Decides every obligation that can be decided now, and returns the next that fails.
    pub fn settle(&mut self) -> Option<Obligation> {
        let cause = self.cause;
        let failure = loop {
            if self.pending.is_empty() {
                self.wake();
            }
            let Some(obligation) = self.pending.pop() else { break None };
            match self.process(obligation) {
                Outcome::Done => {}
                Outcome::Stalled => self.put_off(obligation),
                Outcome::Failed => break Some(obligation),
            }
        };
        self.cause = cause;
        failure
    }

    /// Whether the solver gave up for depth since the last call.
    pub fn take_overflow(&mut self) -> bool {
        std::mem::replace(&mut self.overflowed, false)
    }

    fn wake(&mut self) {
        for &number in &self.trail[self.waiting.woken..] {
            let mut next = self.vars[number as usize].first_watcher;
            while let Some(position) = next {
                let watcher = self.waiting.watchers[position as usize];
                if let Some(obligation) = self.waiting.obligations[watcher.obligation as usize].take() {
                    self.pending.push(obligation);
                }
                next = watcher.next;
            }
        }
        self.waiting.woken = self.trail.len();
    }

    fn put_off(&mut self, obligation: Obligation) {
        let args = obligation.predicate.args();
        // Nothing can be decided while the self type is unknown.
        let relevant = if self.is_unknown(args[0]) { &args[..1] } else { args };
        let mut vars = Vec::new();
        for &ty in relevant {
            self.for_each_var(ty, &mut |number| vars.push(number));
        }
        let position = self.waiting.obligations.len() as u32;
        self.waiting.obligations.push(Some(obligation));
        for number in vars {
            let next = self.vars[number as usize].first_watcher.replace(self.waiting.watchers.len() as u32);
            self.waiting.watchers.push(Watcher { obligation: position, next });
        }
    }

    /// The undecided predicates whose self type is the unbound variable `var`, as of the last `settle`.
    pub fn predicates_on(&self, var: Ty) -> Vec<Predicate> {
        let mut found = Vec::new();
        let mut next = var.as_var().and_then(|number| self.vars[number as usize].first_watcher);
        while let Some(position) = next {
            let watcher = self.waiting.watchers[position as usize];
            if let Some(Obligation { predicate, .. }) = self.waiting.obligations[watcher.obligation as usize]
                && self.shallow(predicate.args()[0]) == var
            {
                found.push(predicate);
            }
            next = watcher.next;
        }
        found
    }

    pub fn first_undecided(&self) -> Option<Obligation> {
        self.waiting.obligations.iter().find_map(|obligation| *obligation)
    }

    fn process(&mut self, obligation: Obligation) -> Outcome {
        self.cause = Cause { span: obligation.cause.span, depth: obligation.cause.depth + 1 };
        match obligation.predicate {
            Predicate::Trait(goal) => self.prove(goal),
            Predicate::Projection { item, args, value } => match self.project(item, args) {
                Projected::Value(found) => Outcome::of(self.try_unify(found, value)),
                Projected::Ambiguous => Outcome::Stalled,
                Projected::Unimplemented => Outcome::Failed,
            },
        }
    }

    pub(super) fn is_too_deep(&mut self) -> bool {
        self.overflowed |= self.cause.depth > DEPTH_LIMIT;
        self.overflowed
    }
}
