//! One walk over a generic body that finds how its variables and temporaries are used. All its instances share it.

use super::captures::{self, CaptureMode, ClosureUsage, Projection};
use crate::rust::hir::{DefKind, Mutability};
use crate::rust::ty::{Ty, TyKind, Types};
use crate::rust::typed::{Block, Body, ClosureId, ExprId, ExprKind, LocalId, PatternId, PatternKind, Statement};
use crate::support::{Arena, BitSet};

#[derive(Default)]
pub struct Usage {
    /// The variables that need memory: they are borrowed, indexed or assigned to.
    pub addressed: BitSet<LocalId>,
    /// The variables of which some part is assigned to, or mutably borrowed.
    pub changed: BitSet<LocalId>,
    pub addressed_temporaries: BitSet<ExprId>,
    pub changed_temporaries: BitSet<ExprId>,
    /// The temporaries that live as long as the variables of their `let`.
    pub extended: BitSet<ExprId>,
    /// The expressions that hold a `return`, `break` or `continue`.
    pub exits: BitSet<ExprId>,
    pub closures: Arena<ClosureId, ClosureUsage>,
}

/// Where a place expression starts.
#[derive(Clone, Copy)]
pub enum Root {
    Local(LocalId),
    Temporary(ExprId),
    Static,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Inspect,
    Borrow,
    Change,
    /// Copies or moves.
    Take,
}

pub fn root_of(body: &Body, mut place: ExprId) -> Root {
    loop {
        match body.exprs[place].kind {
            ExprKind::Local(local) => return Root::Local(local),
            ExprKind::Static(_) => return Root::Static,
            ExprKind::Field(base, _) | ExprKind::Index(base, _) | ExprKind::Deref(base) => place = base,
            _ => return Root::Temporary(place),
        }
    }
}

pub fn is_place(kind: &ExprKind) -> bool {
    matches!(
        kind,
        ExprKind::Local(_) | ExprKind::Static(_) | ExprKind::Field(..) | ExprKind::Index(..) | ExprKind::Deref(_)
    )
}

pub fn analyse(types: &Types, body: &Body) -> Usage {
    let usage = Usage { closures: Arena::filled(body.closures.len(), ClosureUsage::default()), ..Usage::default() };
    let depths = Arena::filled(body.locals.len(), 0);
    let mut walker = Walker { types, body, usage, steps: Vec::new(), open_closures: Vec::new(), depths, exit_count: 0 };
    if !body.has_errors {
        if types.hir.kind(body.owner) != DefKind::Function {
            walker.extend_value(body.value);
        }
        walker.function(&body.params, body.value);
    }
    walker.usage
}

/// A place under examination: its projections are the walker's steps from `start` on.
#[derive(Clone, Copy)]
struct Subject {
    root: Root,
    start: usize,
}

struct Walker<'a, 's> {
    types: &'a Types<'s>,
    body: &'a Body,
    usage: Usage,
    /// Each projection, with the type that it applies to.
    steps: Vec<(Projection, Ty)>,
    open_closures: Vec<ClosureId>,
    /// How many closures are around each variable's declaration.
    depths: Arena<LocalId, usize>,
    exit_count: usize,
}

impl Walker<'_, '_> {
    fn function(&mut self, params: &[PatternId], value: ExprId) {
        for &param in params {
            self.pattern(Subject { root: Root::Temporary(value), start: self.steps.len() }, param);
        }
        self.value(value);
    }

    fn value(&mut self, id: ExprId) {
        if is_place(&self.body.exprs[id].kind) {
            return self.use_place(id, Use::Take);
        }
        let exits_before = self.exit_count;
        self.operands(id);
        self.note_exits(id, exits_before);
    }

    fn note_exits(&mut self, id: ExprId, exits_before: usize) {
        if self.exit_count != exits_before {
            self.usage.exits.insert(id);
        }
    }

    fn optional(&mut self, value: Option<ExprId>) {
        if let Some(value) = value {
            self.value(value);
        }
    }

    fn operands(&mut self, id: ExprId) {
        let body = self.body;
        match &body.exprs[id].kind {
            &ExprKind::Borrow(mutability, place) | &ExprKind::RawBorrow(mutability, place) => {
                self.use_place(place, borrowing(mutability));
            }
            &ExprKind::ConstBlock(value) => {
                self.extend_value(value);
                self.value(value);
            }
            &ExprKind::Negate(value)
            | &ExprKind::Not(value)
            | &ExprKind::Cast(_, value)
            | &ExprKind::Repeat(value)
            | &ExprKind::Loop(_, value) => self.value(value),
            &ExprKind::Binary(_, left, right) => {
                self.value(left);
                self.value(right);
            }
            &ExprKind::Assign(place, value) | &ExprKind::AssignOp(_, place, value) => {
                self.value(value);
                self.use_place(place, Use::Change);
            }
            ExprKind::Call(callee, args) => {
                let closure = captures::closure_usage(self.types, body, &self.usage, body.exprs[*callee].ty);
                match closure.is_some_and(|closure| !closure.consumes) {
                    true => self.use_place(*callee, Use::Borrow),
                    false => self.value(*callee),
                }
                args.iter().for_each(|&arg| self.value(arg));
            }
            &ExprKind::Closure(closure) => self.closure(closure),
            ExprKind::Tuple(values) | ExprKind::Array(values) => values.iter().for_each(|&value| self.value(value)),
            ExprKind::Construct { fields, base, .. } => self.construct(fields, *base),
            ExprKind::Block(block) => self.block(block),
            &ExprKind::If(condition, then, otherwise) => {
                self.value(condition);
                self.value(then);
                self.optional(otherwise);
            }
            &ExprKind::Let(pattern, value) => self.matching(value, pattern),
            ExprKind::Match(scrutinee, arms) => {
                let subject = self.place(*scrutinee);
                arms.iter().for_each(|arm| self.pattern(subject, arm.pattern));
                self.steps.truncate(subject.start);
                for arm in arms {
                    self.optional(arm.guard);
                    self.value(arm.value);
                }
            }
            &ExprKind::Break(_, value) | &ExprKind::Return(value) => {
                self.exit_count += 1;
                self.optional(value);
            }
            ExprKind::Continue(_) => self.exit_count += 1,
            _ => {}
        }
    }

    fn construct(&mut self, fields: &[(u32, ExprId)], base: Option<ExprId>) {
        fields.iter().for_each(|field| self.value(field.1));
        let Some(base) = base else { return };
        let (subject, ty) = (self.place(base), self.body.exprs[base].ty);
        if let TyKind::Adt(def, args) = self.types.kind(ty) {
            for (index, &field_type) in self.types.field_types(def, 0).iter().enumerate() {
                if fields.iter().all(|field| field.0 as usize != index) {
                    self.steps.push((self.field(ty, index as u32), ty));
                    self.record(subject, Use::Take, self.types.substitute(field_type, args));
                    self.steps.pop();
                }
            }
        }
        self.steps.truncate(subject.start);
    }

    fn block(&mut self, block: &Block) {
        for statement in &block.statements {
            match *statement {
                Statement::Expr(value) => self.value(value),
                Statement::Let { pattern, value: Some(value), otherwise } => {
                    if self.borrows_subject(pattern) {
                        self.extend_place(value)
                    } else {
                        self.extend_value(value)
                    }
                    self.matching(value, pattern);
                    self.optional(otherwise);
                }
                Statement::Let { pattern, .. } => {
                    self.pattern(Subject { root: Root::Static, start: self.steps.len() }, pattern);
                }
            }
        }
        self.optional(block.tail);
    }

    /// What the closure captures, the code around it uses.
    fn closure(&mut self, id: ClosureId) {
        let (closure, exits_before) = (&self.body.closures[id], self.exit_count);
        self.open_closures.push(id);
        self.function(&closure.params, closure.value);
        self.open_closures.pop();
        self.exit_count = exits_before;
        for capture in self.usage.closures[id].captures.clone() {
            let subject = Subject { root: Root::Local(capture.local), start: self.steps.len() };
            self.steps.extend_from_slice(&capture.steps);
            let how = match capture.mode {
                CaptureMode::Shared => Use::Borrow,
                CaptureMode::Mutable => Use::Change,
                CaptureMode::Value => Use::Take,
            };
            self.record(subject, how, capture.ty);
            self.steps.truncate(subject.start);
        }
    }

    fn use_place(&mut self, id: ExprId, how: Use) {
        let subject = self.place(id);
        self.record(subject, how, self.body.exprs[id].ty);
        self.steps.truncate(subject.start);
    }

    fn matching(&mut self, value: ExprId, pattern: PatternId) {
        let subject = self.place(value);
        self.pattern(subject, pattern);
        self.steps.truncate(subject.start);
    }

    /// Leaves the place's projections in `steps`.
    fn place(&mut self, id: ExprId) -> Subject {
        let (start, exits_before) = (self.steps.len(), self.exit_count);
        let (base, projection) = match self.body.exprs[id].kind {
            ExprKind::Local(local) => return Subject { root: Root::Local(local), start },
            ExprKind::Static(_) => return Subject { root: Root::Static, start },
            ExprKind::Field(base, index) => (base, self.field(self.body.exprs[base].ty, index)),
            ExprKind::Deref(base) => (base, Projection::Deref),
            ExprKind::Index(base, index) => {
                self.value(index);
                (base, Projection::Index)
            }
            _ => {
                self.value(id);
                return Subject { root: Root::Temporary(id), start };
            }
        };
        let subject = self.place(base);
        self.steps.push((projection, self.body.exprs[base].ty));
        self.note_exits(id, exits_before);
        subject
    }

    fn field(&self, of: Ty, index: u32) -> Projection {
        let TyKind::Adt(def, _) = self.types.kind(of) else { return Projection::Field(index) };
        let definition = self.types.hir.definition(def);
        let is_separable = definition.kind == DefKind::Struct && definition.attributes.representation.packed.is_none();
        if is_separable { Projection::Field(index) } else { Projection::Inside }
    }

    fn pattern(&mut self, subject: Subject, id: PatternId) {
        let pattern = &self.body.patterns[id];
        let ty = pattern.ty;
        match &pattern.kind {
            PatternKind::Wildcard => {}
            &PatternKind::Binding { local, by_reference, subpattern } => {
                self.depths[local] = self.open_closures.len();
                self.record(subject, by_reference.map_or(Use::Take, borrowing), ty);
                subpattern.into_iter().for_each(|subpattern| self.pattern(subject, subpattern));
            }
            PatternKind::Fields { fields, .. } => {
                if matches!(self.types.kind(ty), TyKind::Adt(def, _) if self.types.hir.kind(def) == DefKind::Enum) {
                    self.record(subject, Use::Inspect, ty);
                }
                fields.iter().for_each(|&(index, field)| self.part(subject, self.field(ty, index), ty, field));
            }
            &PatternKind::Deref(target) => self.part(subject, Projection::Deref, ty, target),
            PatternKind::Value(_) | PatternKind::Range { .. } => self.record(subject, Use::Inspect, ty),
            PatternKind::Slice { prefix, rest, suffix } => {
                self.record(subject, Use::Inspect, ty);
                for &element in prefix.iter().chain(rest).chain(suffix) {
                    self.part(subject, Projection::Inside, ty, element);
                }
            }
            PatternKind::Or(alternatives) => alternatives.iter().for_each(|&choice| self.pattern(subject, choice)),
        }
    }

    fn part(&mut self, subject: Subject, projection: Projection, of: Ty, pattern: PatternId) {
        self.steps.push((projection, of));
        self.pattern(subject, pattern);
        self.steps.pop();
    }

    fn record(&mut self, subject: Subject, how: Use, ty: Ty) {
        let steps = &self.steps[subject.start..];
        let through = steps.iter().position(|step| step.0 == Projection::Deref);
        let is_indexed = steps[..through.unwrap_or(steps.len())].iter().any(|step| step.0 == Projection::Index);
        let is_addressed = is_indexed || (through.is_none() && matches!(how, Use::Borrow | Use::Change));
        let is_changed = how == Use::Change;
        match subject.root {
            Root::Local(local) if self.depths[local] < self.open_closures.len() => {
                let closure = self.open_closures[self.open_closures.len() - 1];
                mark(&mut self.usage.changed, local, is_changed);
                captures::note_use(self.types, self.body, &mut self.usage, closure, (local, steps, ty), how);
            }
            Root::Local(local) => {
                mark(&mut self.usage.addressed, local, is_addressed);
                mark(&mut self.usage.changed, local, is_changed);
            }
            Root::Temporary(id) => {
                mark(&mut self.usage.addressed_temporaries, id, is_addressed);
                mark(&mut self.usage.changed_temporaries, id, is_changed && through.is_none());
            }
            Root::Static => {}
        }
    }

    /// Whether a `ref` binding points into the matched place itself.
    fn borrows_subject(&self, id: PatternId) -> bool {
        let borrows = |&part: &PatternId| self.borrows_subject(part);
        match &self.body.patterns[id].kind {
            PatternKind::Binding { by_reference, subpattern, .. } => {
                by_reference.is_some() || subpattern.iter().any(borrows)
            }
            PatternKind::Fields { fields, .. } => fields.iter().any(|field| borrows(&field.1)),
            PatternKind::Slice { prefix, rest, suffix } => prefix.iter().chain(rest).chain(suffix).any(borrows),
            PatternKind::Or(alternatives) => alternatives.iter().any(borrows),
            _ => false,
        }
    }

    /// Extends the temporaries that `id`, a `let`'s value or an extending part of it, borrows.
    fn extend_value(&mut self, id: ExprId) {
        match &self.body.exprs[id].kind {
            &ExprKind::Borrow(_, place) | &ExprKind::RawBorrow(_, place) => self.extend_place(place),
            &ExprKind::Cast(_, value) | &ExprKind::Block(Block { tail: Some(value), .. }) => self.extend_value(value),
            ExprKind::Tuple(values) | ExprKind::Array(values) => {
                values.iter().for_each(|&part| self.extend_value(part))
            }
            ExprKind::Construct { fields, .. } => fields.iter().for_each(|field| self.extend_value(field.1)),
            &ExprKind::If(_, then, Some(otherwise)) => {
                self.extend_value(then);
                self.extend_value(otherwise);
            }
            ExprKind::Match(_, arms) => arms.iter().for_each(|arm| self.extend_value(arm.value)),
            _ => {}
        }
    }

    fn extend_place(&mut self, id: ExprId) {
        let Root::Temporary(temporary) = root_of(self.body, id) else { return };
        self.usage.extended.insert(temporary);
        match &self.body.exprs[temporary].kind {
            ExprKind::Call(callee, args) if temporary != id && self.is_place_operator(*callee) => {
                self.extend_value(args[0])
            }
            _ => self.extend_value(temporary),
        }
    }

    /// Whether a call stands for an overloaded `*` or `[]`, which extends its operand as the built-in ones do.
    fn is_place_operator(&self, callee: ExprId) -> bool {
        let TyKind::FnDef(def, _) = self.types.kind(self.body.exprs[callee].ty) else { return false };
        let lang = &self.types.lang;
        let owner = self.types.hir.container(def);
        owner.is_some() && [lang.deref, lang.deref_mut, lang.index, lang.index_mut].contains(&owner)
    }
}

fn borrowing(mutability: Mutability) -> Use {
    if mutability == Mutability::Mutable { Use::Change } else { Use::Borrow }
}

fn mark<I: crate::support::Id>(set: &mut BitSet<I>, id: I, wanted: bool) {
    if wanted {
        set.insert(id);
    }
}
