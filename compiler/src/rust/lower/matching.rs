//! Turns flattened patterns into switches, and binds their variables.
//!
//! The first candidate's first test is shared with the candidates that follow it, for as long as they ask about the
//! same subject in a way that one switch can answer. Each outcome goes on with its own candidates, and falls back on
//! the ones after the run. No candidate is copied, so the code stays in proportion to the patterns.

use super::body::BodyLowering;
use super::emitter::{Destination, Diverged, Flow, Memory, Place, Scalars, Storage};
use super::flow::{Arrival, Case, Join};
use super::operators::condition;
use super::ownership::{Held, Step};
use super::patterns::{Access, Binding, Check, Flattened, SubjectId, Subjects, Test};
use super::usage::{Root, root_of};
use crate::ir::{BinaryOp, Value};
use crate::rust::hir::BinaryOperator;
use crate::rust::typed::{Arm, ExprId, ExprKind, LocalId, PatternId, PatternKind};

struct Matching {
    place: Place,
    subjects: Subjects,
    arms: Vec<ArmEntry>,
    /// Where a `match` builds its value, and the ends of its arms so far.
    destination: Destination,
    done: Join,
    /// Some pattern moves out of the place and nothing changes it, so an empty variant can count as moved too.
    is_consumed: bool,
    /// The place is a temporary that a variable may take over.
    is_disposable: bool,
}

#[derive(Default)]
struct ArmEntry {
    /// The guard and the value of an arm that has a guard.
    guarded: Option<(ExprId, ExprId)>,
    /// The ways in which the arm's pattern matches.
    leaves: Vec<(Arrival, Vec<Binding>)>,
}

/// One way for an arm to match, with the tests that are still open. Or-patterns come last.
#[derive(Clone)]
struct Candidate<'t> {
    arm: usize,
    tests: Vec<&'t Test>,
    bindings: Vec<Binding>,
}

impl<'t> Candidate<'t> {
    fn new(arm: usize) -> Self {
        Candidate { arm, tests: Vec::new(), bindings: Vec::new() }
    }

    fn with(mut self, pattern: &'t Flattened) -> Self {
        self.tests.extend(&pattern.tests);
        if self.tests.len() > 1 {
            self.tests.sort_by_key(|test| matches!(test.check, Check::Any(_)));
        }
        self.bindings.extend_from_slice(&pattern.bindings);
        self
    }

    /// Replaces a leading or-pattern by its alternatives, unless that would copy other tests for no gain.
    fn expand_into(mut self, candidates: &mut Vec<Candidate<'t>>) {
        match self.tests.first().map(|test| &test.check) {
            Some(Check::Any(choices)) if self.tests.len() == 1 || choices[0].has_bindings() => {
                self.tests.remove(0);
                choices.iter().for_each(|choice| self.clone().with(choice).expand_into(candidates));
            }
            _ => candidates.push(self),
        }
    }
}

impl BodyLowering<'_, '_, '_, '_> {
    pub fn match_arms(&mut self, scrutinee: ExprId, arms: &[Arm], destination: Destination) -> Flow<Scalars> {
        let patterns: Vec<PatternId> = arms.iter().map(|arm| arm.pattern).collect();
        let mut matching = self.scrutinise(scrutinee, &patterns)?;
        let entry = |arm: &Arm| ArmEntry { guarded: arm.guard.map(|guard| (guard, arm.value)), leaves: Vec::new() };
        (matching.arms, matching.destination) = (arms.iter().map(entry).collect(), destination);
        self.dispatch(&mut matching, &patterns, None)?;
        for (index, arm) in arms.iter().enumerate() {
            self.emit.open_scope();
            let scope = self.emit.ownership.innermost_scope();
            let result = self.enter_arm(&mut matching, index, scope).and_then(|()| self.value(arm.value, destination));
            let result = self.emit.close_scope(result);
            self.emit.arrive(&mut matching.done, result);
        }
        self.emit.merge(matching.done)
    }

    /// Continues where the pattern matches, with its variables in `scope`. Without `failures` it is irrefutable.
    pub fn match_pattern(
        &mut self,
        value: ExprId,
        pattern: PatternId,
        scope: usize,
        failures: Option<&mut Join>,
    ) -> Flow<()> {
        let mut matching = self.scrutinise(value, &[pattern])?;
        self.dispatch(&mut matching, &[pattern], failures)?;
        self.enter_arm(&mut matching, 0, scope)
    }

    pub fn bind_parameter(&mut self, pattern: PatternId, operand: Place) -> Flow<()> {
        let scope = self.emit.ownership.innermost_scope();
        if let Some(local) = self.simple_binding(pattern) {
            self.define(local, operand, scope);
            return Ok(());
        }
        let mut is_borrowed = false;
        self.for_each_binding(pattern, &mut |_, by_reference| is_borrowed |= by_reference);
        let place = if is_borrowed { self.emit.spill(operand) } else { operand };
        let mut matching = new_matching(self.emit.ownership.adopt(place, scope, Held::Yes));
        self.dispatch(&mut matching, &[pattern], None)?;
        self.enter_arm(&mut matching, 0, scope)
    }

    pub fn simple_binding(&self, pattern: PatternId) -> Option<LocalId> {
        match self.body.patterns[pattern].kind {
            PatternKind::Binding { local, by_reference: None, subpattern: None } => Some(local),
            _ => None,
        }
    }

    /// For a `let` without a value.
    pub fn declare_variables(&mut self, pattern: PatternId, scope: usize) {
        let mut locals = Vec::new();
        self.for_each_binding(pattern, &mut |local, _| locals.push(local));
        locals.into_iter().for_each(|local| self.declare(local, scope));
    }

    fn declare(&mut self, local: LocalId, scope: usize) {
        let layout = self.layout(self.body.locals[local].ty);
        let place = Place::in_memory(layout, self.emit.slot(layout));
        self.locals[local] = Some(self.emit.ownership.adopt(place, scope, Held::No));
        self.describe(local, false);
    }

    fn scrutinise(&mut self, value: ExprId, patterns: &[PatternId]) -> Flow<Matching> {
        let mut matching = new_matching(self.place(value)?);
        let is_changed = match root_of(self.body, value) {
            Root::Local(local) => self.usage.changed.contains(local),
            Root::Temporary(temporary) => self.usage.changed_temporaries.contains(temporary),
            Root::Static => true,
        };
        if matching.place.path.is_some() && !is_changed {
            let mut taken = Vec::new();
            for &pattern in patterns {
                self.for_each_binding(pattern, &mut |local, by_reference| {
                    taken.extend((!by_reference).then_some(local))
                });
            }
            matching.is_consumed = taken.into_iter().any(|local| self.layout(self.body.locals[local].ty).needs_drop);
        }
        matching.is_disposable = !is_changed && matches!(self.body.exprs[value].kind, ExprKind::Call(..));
        Ok(matching)
    }

    /// Finds the leaves of each arm.
    fn dispatch(&mut self, matching: &mut Matching, patterns: &[PatternId], failures: Option<&mut Join>) -> Flow<()> {
        let mut flattened: Vec<Flattened> = patterns.iter().map(|_| Flattened::default()).collect();
        for (&pattern, into) in patterns.iter().zip(&mut flattened) {
            self.flatten(&mut matching.subjects, Subjects::WHOLE, pattern, into)?;
        }
        let candidates = flattened.iter().enumerate().map(|(arm, pattern)| Candidate::new(arm).with(pattern));
        self.decide(matching, candidates.collect(), failures);
        Ok(())
    }

    /// Without `failures`, one of the candidates is known to match.
    fn decide(&mut self, matching: &mut Matching, candidates: Vec<Candidate>, failures: Option<&mut Join>) {
        let mut pending = Vec::with_capacity(candidates.len());
        candidates.into_iter().for_each(|candidate| candidate.expand_into(&mut pending));
        pending.reverse();
        let mut next = vec![self.emit.depart(Scalars::NONE)];
        while !pending.is_empty() {
            if self.emit.merge(std::mem::take(&mut next)).is_err() {
                return;
            }
            self.decide_first(matching, &mut pending, failures.is_some(), &mut next);
        }
        match failures {
            Some(failures) => failures.extend(next),
            None => drop(self.emit.merge(next).and_then(|_| self.emit.unreachable::<()>())),
        }
    }

    /// Takes a run of candidates off the stack `pending`, and adds to `next` where none of them matches.
    fn decide_first(&mut self, matching: &mut Matching, pending: &mut Vec<Candidate>, may_fail: bool, next: &mut Join) {
        let Some(mut first) = pending.pop() else { return };
        let Some(&test) = first.tests.first() else { return self.leaf(matching, first, next) };
        if let Check::Case(..) = test.check {
            pending.push(first);
            return self.switch(matching, test.subject, pending, may_fail, next);
        }
        first.tests.remove(0);
        let may_fail = may_fail || !pending.is_empty();
        let passed = match &test.check {
            Check::Any(choices) => {
                let arm = matching.arms.len();
                matching.arms.push(ArmEntry::default());
                let candidates = choices.iter().map(|choice| Candidate::new(arm).with(choice)).collect();
                self.decide(matching, candidates, may_fail.then_some(&mut *next));
                std::mem::take(&mut matching.arms[arm].leaves).into_iter().map(|leaf| leaf.0).collect()
            }
            check => {
                let place = self.resolve(matching, test.subject);
                let Ok(passes) = self.compare_subject(place, check) else { return };
                let (passed, failed) = self.emit.branch(passes);
                next.extend(failed);
                passed
            }
        };
        if self.emit.merge(passed).is_ok() {
            self.decide(matching, vec![first], may_fail.then_some(next));
        }
    }

    fn compare_subject(&mut self, place: Place, check: &Check) -> Flow<Value> {
        let (low, high, is_inclusive) = match *check {
            Check::Bounds { low, high, is_inclusive } => (low, high, is_inclusive),
            Check::Bytes(constant, length) => {
                let (found, length) = (self.emit.address_of(place)[0], self.emit.word(length));
                let expected = self.emit.constant_address(constant);
                return Ok(self.emit.call_library("core::str::equal", &[found, length, expected, length])?[0]);
            }
            _ => unreachable!("the other checks branch for themselves"),
        };
        let (value, mut passes) = (self.emit.scalars(place), self.emit.builder.bool(true));
        let below = if is_inclusive { BinaryOperator::LessEqual } else { BinaryOperator::Less };
        for (bound, operator) in [(low, BinaryOperator::GreaterEqual), (high, below)] {
            if let (Some(bound), Some(cond)) = (bound, condition(operator, place.layout.ty)) {
                let holds = self.emit.compare(cond, place.layout, value, bound);
                passes = self.emit.builder.binary(BinaryOp::And, passes, holds);
            }
        }
        Ok(passes)
    }

    fn switch(
        &mut self,
        matching: &mut Matching,
        subject: SubjectId,
        pending: &mut Vec<Candidate>,
        may_fail: bool,
        next: &mut Join,
    ) {
        let (ranges, groups) = take_run(subject, pending);
        let may_fail = may_fail || !pending.is_empty();
        let (place, other) = (self.resolve(matching, subject), groups.len());
        let mut outcomes = if place.layout.variants.is_empty() {
            let default = if may_fail { other } else { other - 1 };
            let cases = ranges.iter().filter(|range| range.group != default && range.low <= range.high);
            let cases: Vec<Case> = cases
                .map(|range| Case { low: range.low as u64, high: range.high as u64, outcome: range.group })
                .collect();
            let value = self.emit.scalar(place);
            self.emit.switch(value, &cases, default, other + 1)
        } else {
            let mut variants = vec![0; other];
            ranges.iter().for_each(|range| variants[range.group] = range.low as u32);
            let mut outcomes = self.emit.switch_on_variant(place, &variants, may_fail);
            if matching.is_consumed && place.layout.destructor.is_none() {
                self.spend_empty_variants(place, &variants, &mut outcomes);
            }
            outcomes
        };
        let unmatched = outcomes.pop().unwrap_or_default();
        for (outcome, group) in outcomes.into_iter().zip(groups) {
            if self.emit.merge(outcome).is_ok() {
                self.decide(matching, group, may_fail.then_some(&mut *next));
            }
        }
        next.extend(unmatched);
    }

    /// Where a consumed enum's variant has nothing to drop, marks it as moved like the others, so it needs no flag.
    fn spend_empty_variants(&mut self, place: Place, wanted: &[u32], outcomes: &mut [Join]) {
        let mut is_empty = vec![true; outcomes.len()];
        for (variant, _) in (0..).zip(&place.layout.variants).filter(|variant| variant.1.needs_drop()) {
            is_empty[wanted.iter().position(|&wanted| wanted == variant).unwrap_or(wanted.len())] = false;
        }
        for (outcome, _) in outcomes.iter_mut().zip(is_empty).filter(|outcome| outcome.1) {
            for arrival in outcome {
                std::mem::swap(&mut self.emit.ownership.state, &mut arrival.state);
                self.emit.ownership.move_out(place.path);
                std::mem::swap(&mut self.emit.ownership.state, &mut arrival.state);
            }
        }
    }

    /// A guard sees the variables in place, since nothing may move before it has passed.
    fn leaf(&mut self, matching: &mut Matching, candidate: Candidate, next: &mut Join) {
        if let Some((guard, value)) = matching.arms[candidate.arm].guarded {
            for &binding in &candidate.bindings {
                self.locals[binding.local] = Some(Place { path: None, ..self.bound_value(matching, binding) });
            }
            if self.has_let(guard) {
                return self.arm_in_guard(matching, candidate, (guard, value), next);
            }
            let (passed, failed) = self.condition(guard);
            next.extend(failed);
            if self.emit.merge(passed).is_err() {
                return;
            }
        }
        matching.arms[candidate.arm].leaves.push((self.emit.depart(Scalars::NONE), candidate.bindings));
    }

    /// The variables of an `if let` guard last through the arm, so the arm is lowered where the guard is.
    fn arm_in_guard(
        &mut self,
        matching: &mut Matching,
        mut candidate: Candidate,
        (guard, value): (ExprId, ExprId),
        next: &mut Join,
    ) {
        self.emit.open_scope();
        let ((passed, mut failed), mut done) = (self.condition(guard), Join::new());
        let result = self.emit.merge(passed).and_then(|_| {
            // The pattern's variables outlive the guard's, so they go first in the scope.
            let scope = self.emit.ownership.innermost_scope();
            let of_guard = std::mem::take(&mut self.emit.ownership.scopes[scope]);
            candidate.bindings.sort_by_key(|binding| binding.local);
            candidate.bindings.iter().for_each(|&binding| self.bind(matching, binding, scope));
            self.emit.ownership.scopes[scope].extend(of_guard);
            self.value(value, matching.destination)
        });
        self.emit.arrive(&mut done, result);
        self.emit.close_scope_in(&mut [&mut done, &mut failed]);
        matching.done.extend(done);
        next.extend(failed);
    }

    fn has_let(&self, condition: ExprId) -> bool {
        match self.body.exprs[condition].kind {
            ExprKind::Binary(BinaryOperator::And, left, right) => self.has_let(left) || self.has_let(right),
            ref kind => matches!(kind, ExprKind::Let(..)),
        }
    }

    /// Continues where an arm has matched, with its variables bound.
    fn enter_arm(&mut self, matching: &mut Matching, arm: usize, scope: usize) -> Flow<()> {
        let mut leaves = std::mem::take(&mut matching.arms[arm].leaves);
        let mut bindings = leaves.first().ok_or(Diverged)?.1.clone();
        bindings.sort_by_key(|binding| binding.local);
        let same = |a: &Binding, b: &Binding| (a.local, a.subject) == (b.local, b.subject);
        if leaves[1..].iter().all(|leaf| leaf.1.iter().all(|own| bindings.iter().any(|first| same(own, first)))) {
            self.emit.merge(leaves.into_iter().map(|leaf| leaf.0).collect())?;
            bindings.into_iter().for_each(|binding| self.bind(matching, binding, scope));
            return Ok(());
        }
        // The alternatives of an or-pattern find the variables in different places.
        bindings.iter().for_each(|binding| self.declare(binding.local, scope));
        let mut entered = Join::new();
        for (arrival, bindings) in leaves.drain(..) {
            self.emit.resume(arrival);
            for binding in bindings {
                let (value, variable) =
                    (self.bound_value(matching, binding), self.locals[binding.local].ok_or(Diverged)?);
                self.move_binding(matching, binding, value);
                self.emit.initialise(variable, value);
            }
            entered.push(self.emit.depart(Scalars::NONE));
        }
        self.emit.merge(entered).map(drop)
    }

    fn bind(&mut self, matching: &Matching, binding: Binding, scope: usize) {
        let value = self.bound_value(matching, binding);
        self.move_binding(matching, binding, value);
        let is_rest_spent = matching.place.path.is_none_or(|path| self.emit.ownership.is_spent(path));
        let takes_over = matching.is_disposable
            && value.layout.in_memory()
            && is_rest_spent
            && !self.usage.changed.contains(binding.local)
            && is_inside(&matching.subjects, binding.subject);
        let value = if takes_over { value } else { self.emit.take_operand(value) };
        self.define(binding.local, value, scope);
    }

    /// The place that a binding takes its value from.
    fn bound_value(&mut self, matching: &Matching, binding: Binding) -> Place {
        let place = self.resolve(matching, binding.subject);
        match binding.by_reference {
            true => Place::of_scalars(self.layout(self.body.locals[binding.local].ty), self.emit.address_of(place)),
            false => place,
        }
    }

    fn move_binding(&mut self, matching: &Matching, binding: Binding, value: Place) {
        self.emit.ownership.move_out(value.path);
        if let (array, Access::Between(before, _)) = matching.subjects.origin(binding.subject)
            && value.layout.needs_drop
        {
            let array = self.resolve(matching, array);
            for index in before..before + value.layout.length as u32 {
                let element = self.emit.field(array, 0, index);
                self.emit.ownership.move_out(element.path);
            }
        }
    }

    fn resolve(&mut self, matching: &Matching, subject: SubjectId) -> Place {
        let ((parent, access), layout) = (matching.subjects.origin(subject), matching.subjects.layout(subject));
        if access == Access::Whole {
            return matching.place;
        }
        let parent = self.resolve(matching, parent);
        let length = self.emit.length(parent);
        match (access, parent.storage) {
            (Access::Step(step), _) => self.project(parent, step),
            (Access::FromEnd(distance), _) => {
                let index = self.emit.builder.binary_constant(BinaryOp::Sub, length, i64::from(distance));
                self.emit.element(parent, index)
            }
            (Access::Between(before, after), Storage::Memory(memory)) if !layout.is_sized => {
                let rest = self.emit.builder.binary_constant(BinaryOp::Sub, length, i64::from(before + after));
                Place::in_memory(
                    layout,
                    Memory { metadata: Some(rest), ..memory.shifted(parent.layout.field(0, before).offset) },
                )
            }
            (Access::Between(before, _), _) => self.emit.part(parent, layout, parent.layout.field(0, before).offset),
            _ => Place::of_scalars(layout, Scalars::one(length)),
        }
    }
}

fn new_matching(place: Place) -> Matching {
    let (subjects, arms) = (Subjects::new(place.layout), vec![ArmEntry::default()]);
    Matching { place, subjects, arms, destination: None, done: Join::new(), is_consumed: false, is_disposable: false }
}

/// Whether a subject lies in the matched place's own bytes.
fn is_inside(subjects: &Subjects, subject: SubjectId) -> bool {
    match subjects.origin(subject) {
        (_, Access::Whole) => true,
        (parent, access) => access != Access::Step(Step::Deref) && is_inside(subjects, parent),
    }
}

/// The values that lead to one group of candidates.
struct GroupRange {
    low: i128,
    high: i128,
    group: usize,
}

/// Pops the candidates that one switch on `subject` can sort into groups. Returns the groups' ranges, ascending, and
/// then the groups.
fn take_run<'t>(subject: SubjectId, pending: &mut Vec<Candidate<'t>>) -> (Vec<GroupRange>, Vec<Vec<Candidate<'t>>>) {
    let (mut ranges, mut groups) = (Vec::<GroupRange>::new(), Vec::new());
    while let Some(candidate) = pending.last_mut() {
        let found = candidate.tests.iter().enumerate().find_map(|(position, test)| match test.check {
            Check::Case(low, high) if test.subject == subject => Some((position, low, high)),
            _ => None,
        });
        let Some((position, low, high)) = found else { break };
        let at = ranges.partition_point(|range| range.high < low);
        match ranges.get(at) {
            Some(range) if (range.low, range.high) == (low, high) => {}
            Some(range) if range.low <= high => break,
            _ => {
                ranges.insert(at, GroupRange { low, high, group: groups.len() });
                groups.push(Vec::new());
            }
        }
        candidate.tests.remove(position);
        groups[ranges[at].group].extend(pending.pop());
    }
    (ranges, groups)
}
