//! Checks patterns, and spells out the dereferences and borrows that default binding modes imply.

use super::paths::{Resolved, Variant};
use super::{Checker, Expect};
use crate::rust::hir::{self, DefKind, Elements, Member, Mutability, Shape};
use crate::rust::traits::VarKind;
use crate::rust::ty::{List, Ty, TyKind};
use crate::rust::typed::{ExprId, ExprKind, Literal, PatternId, PatternKind};
use crate::source::Span;

/// The place that a pattern is matched against.
#[derive(Clone, Copy)]
struct Subject {
    ty: Ty,
    /// How a plain name binds: by value, until the pattern has looked through a reference.
    default_borrow: Option<Mutability>,
    span: Span,
}

impl Checker<'_, '_> {
    pub(super) fn check_pattern(&mut self, id: hir::PatternId, ty: Ty) -> PatternId {
        self.check_subpattern(id, ty, None)
    }

    fn check_subpattern(&mut self, id: hir::PatternId, ty: Ty, default_borrow: Option<Mutability>) -> PatternId {
        use hir::PatternKind as Source;
        let source = self.source;
        let span = source.patterns[id].span;
        let subject = Subject { ty, default_borrow, span };
        let kind = match &source.patterns[id].kind {
            Source::Wildcard => PatternKind::Wildcard,
            Source::Binding { local, by_reference, subpattern } => {
                self.check_binding(*local, *by_reference, *subpattern, subject)
            }
            Source::Reference(mutability, inner) => self.check_reference(*mutability, *inner, subject),
            Source::Or(alternatives) => PatternKind::Or(
                alternatives.iter().map(|&inner| self.check_subpattern(inner, ty, default_borrow)).collect(),
            ),
            Source::Literal(literal) => {
                let value = self.check_constant(*literal, ty);
                return self.value_pattern(value, subject);
            }
            Source::Path(path) => return self.check_path_pattern(path, subject),
            Source::Range { start, end, inclusive } => {
                return self.peel(subject, 0, &mut |this, subject| {
                    this.check_range_pattern(*start, *end, *inclusive, subject)
                });
            }
            Source::Tuple(elements) => {
                return self.peel(subject, 0, &mut |this, subject| this.check_tuple_pattern(elements, subject));
            }
            Source::TupleStruct(path, elements) => {
                return self.peel(subject, 0, &mut |this, subject| this.check_tuple_struct(path, elements, subject));
            }
            Source::Struct { path, fields, has_rest } => {
                return self.peel(subject, 0, &mut |this, subject| {
                    this.check_struct_pattern(path, fields, *has_rest, subject)
                });
            }
            Source::Slice { elements, rest } => {
                return self.peel(subject, 0, &mut |this, subject| this.check_slice_pattern(elements, *rest, subject));
            }
            Source::Error => return self.add_pattern(PatternKind::Wildcard, Ty::ERROR, span),
        };
        self.add_pattern(kind, ty, span)
    }

    /// Looks through the subject's references, all but the innermost `kept`, and has `check` match what is there.
    fn peel(
        &mut self,
        subject: Subject,
        kept: usize,
        check: &mut dyn FnMut(&mut Self, Subject) -> PatternKind,
    ) -> PatternId {
        let ty = self.known(subject.ty);
        let kind = match self.types.kind(ty) {
            TyKind::Ref(mutability, target) if kept == 0 || self.reference_depth(ty) > kept => {
                let borrow = subject.default_borrow.map_or(mutability, |outer| outer.min(mutability));
                PatternKind::Deref(self.peel(
                    Subject { ty: target, default_borrow: Some(borrow), ..subject },
                    kept,
                    check,
                ))
            }
            _ => check(self, Subject { ty, ..subject }),
        };
        self.add_pattern(kind, ty, subject.span)
    }

    fn reference_depth(&self, ty: Ty) -> usize {
        match self.types.kind(self.infer.shallow(ty)) {
            TyKind::Ref(_, target) => 1 + self.reference_depth(target),
            _ => 0,
        }
    }

    fn check_binding(
        &mut self,
        local: hir::LocalId,
        written: Option<Mutability>,
        subpattern: Option<hir::PatternId>,
        subject: Subject,
    ) -> PatternKind {
        let local = self.local(local);
        self.binds_ref_mut |= written == Some(Mutability::Mutable);
        let by_reference = written.or(subject.default_borrow.filter(|_| !self.body.locals[local].is_mutable));
        let ty = by_reference.map_or(subject.ty, |mutability| self.types.reference(mutability, subject.ty));
        match self.body.locals[local].ty {
            Ty::ERROR => self.body.locals[local].ty = ty,
            earlier => drop(self.demand(earlier, ty, subject.span)),
        }
        let subpattern = subpattern.map(|inner| self.check_subpattern(inner, subject.ty, subject.default_borrow));
        PatternKind::Binding { local, by_reference, subpattern }
    }

    fn check_reference(&mut self, mutability: Mutability, inner: hir::PatternId, subject: Subject) -> PatternKind {
        let target = match self.types.kind(self.known(subject.ty)) {
            TyKind::Ref(found, target) if found == mutability => target,
            _ => {
                let target = self.new_var();
                if self.demand_shape(subject, self.types.reference(mutability, target)) { target } else { Ty::ERROR }
            }
        };
        PatternKind::Deref(self.check_subpattern(inner, target, None))
    }

    /// Whether the subject has the type `shape`, with no mistake behind that.
    fn demand_shape(&mut self, subject: Subject, shape: Ty) -> bool {
        self.demand(subject.ty, shape, subject.span) && self.infer.shallow(subject.ty) != Ty::ERROR
    }

    /// Checks a literal, a negated literal or a path. A negation is folded into the literal.
    fn check_constant(&mut self, id: hir::ExprId, hint: Ty) -> ExprId {
        let value = self.check(id, Expect::Hint(hint));
        let (ty, span) = (self.type_of(value), self.span_of(value));
        let negated = match self.body.exprs[value].kind {
            ExprKind::Negate(operand) => match self.body.exprs[operand].kind {
                ExprKind::Literal(Literal::Int(number)) => Literal::Int(number.wrapping_neg()),
                ExprKind::Literal(Literal::Float { digits, .. }) => Literal::Float { digits, is_negative: true },
                _ => return self.error(span, "only a number can be negated in a pattern"),
            },
            _ => return value,
        };
        self.add(ExprKind::Literal(negated), ty, span)
    }

    fn value_pattern(&mut self, value: ExprId, subject: Subject) -> PatternId {
        let types = self.types;
        let is_bytes = match self.body.exprs[value].kind {
            ExprKind::Literal(literal) => matches!(literal, Literal::Bytes(_)),
            ExprKind::Const(..) | ExprKind::ConstParam(_) | ExprKind::Error => false,
            _ => {
                self.error(subject.span, "a pattern can name only a constant, a unit struct or a unit variant");
                return self.add_pattern(PatternKind::Wildcard, Ty::ERROR, subject.span);
            }
        };
        self.peel(subject, self.reference_depth(self.type_of(value)), &mut |this, subject| {
            let bytes = types.reference(Mutability::Immutable, types.slice(Ty::U8));
            let is_text = this.type_of(value) == types.reference(Mutability::Immutable, Ty::STR);
            if is_bytes && !is_text && this.infer.resolve(subject.ty) == bytes {
                this.body.exprs[value].ty = bytes;
            }
            this.demand_shape(subject, this.type_of(value));
            PatternKind::Value(value)
        })
    }

    fn check_path_pattern(&mut self, path: &hir::Path, subject: Subject) -> PatternId {
        let variant = match self.resolve_path(path, subject.span) {
            Resolved::Value(value) => return self.value_pattern(value, subject),
            Resolved::Variant(variant) => variant,
        };
        let declaration = self.declaration(variant);
        if declaration.shape != Shape::Unit {
            self.error(
                subject.span,
                format!("`{}` has fields, which this pattern must match", self.types.hir.text(declaration.name)),
            );
        }
        self.peel(subject, 0, &mut |this, subject| {
            this.demand_shape(subject, variant.ty);
            PatternKind::Fields { variant: variant.index, fields: Vec::new() }
        })
    }

    fn check_range_pattern(
        &mut self,
        start: Option<hir::ExprId>,
        end: Option<hir::ExprId>,
        is_inclusive: bool,
        subject: Subject,
    ) -> PatternKind {
        let [low, high] = [start, end].map(|bound| {
            let value = self.check_constant(bound?, subject.ty);
            self.demand(subject.ty, self.type_of(value), self.span_of(value));
            let is_constant = matches!(
                self.body.exprs[value].kind,
                ExprKind::Literal(_) | ExprKind::Const(..) | ExprKind::ConstParam(_) | ExprKind::Error
            );
            Some(if is_constant {
                value
            } else {
                self.error(self.span_of(value), "the end of a range pattern must be a constant")
            })
        });
        let ty = self.infer.shallow(subject.ty);
        let is_literal = matches!(self.infer.var_kind(ty), Some(VarKind::Integer | VarKind::Float));
        if !(is_literal || ty.is_integer() || ty.is_float() || ty == Ty::CHAR) {
            self.error_about(ty, subject.span, |ty| format!("a range pattern cannot match `{ty}`"));
        }
        PatternKind::Range { low, high, is_inclusive }
    }

    fn check_tuple_pattern(&mut self, elements: &Elements, subject: Subject) -> PatternKind {
        let types = self.types;
        let ty = if elements.rest.is_some() { self.must_know(subject.ty, subject.span) } else { subject.ty };
        let fields = match types.kind(ty) {
            TyKind::Tuple(fields) => Some(fields),
            _ => {
                let fields = self.new_vars(elements.patterns.len());
                self.demand_shape(subject, types.tuple(fields)).then_some(fields)
            }
        };
        PatternKind::Fields { variant: 0, fields: self.check_elements(elements, fields, subject) }
    }

    /// Resolves the path of a pattern with fields, and gives their types unless there is a mistake.
    fn match_variant(&mut self, path: &hir::Path, subject: Subject) -> Option<(Variant, List)> {
        let variant = self.resolve_variant(path, subject.span)?;
        self.demand_shape(subject, variant.ty).then(|| (variant, self.variant_fields(variant)))
    }

    fn check_tuple_struct(&mut self, path: &hir::Path, elements: &Elements, subject: Subject) -> PatternKind {
        let mut matched = self.match_variant(path, subject);
        if let Some(declaration) =
            matched.map(|(variant, _)| self.declaration(variant)).filter(|found| found.shape != Shape::Tuple)
        {
            self.error(
                subject.span,
                format!("`{}` is not a tuple struct or variant", self.types.hir.text(declaration.name)),
            );
            matched = None;
        }
        let fields = self.check_elements(elements, matched.map(|(_, fields)| fields), subject);
        PatternKind::Fields { variant: matched.map_or(0, |(variant, _)| variant.index), fields }
    }

    fn check_elements(
        &mut self,
        elements: &Elements,
        mut fields: Option<List>,
        subject: Subject,
    ) -> Vec<(u32, PatternId)> {
        let written = elements.patterns.len();
        let count = fields.map_or(written, <[Ty]>::len);
        if written > count || (written < count && elements.rest.is_none()) {
            self.error(subject.span, format!("this pattern has {written} fields, but its type has {count}"));
            fields = None;
        }
        let mut checked = Vec::with_capacity(written);
        for (index, &pattern) in elements.patterns.iter().enumerate() {
            let is_after_rest = fields.is_some() && elements.rest.is_some_and(|rest| index >= rest as usize);
            let position = if is_after_rest { index + count - written } else { index };
            let ty = fields.map_or(Ty::ERROR, |fields| fields[position]);
            checked.push((position as u32, self.check_subpattern(pattern, ty, subject.default_borrow)));
        }
        checked
    }

    fn check_struct_pattern(
        &mut self,
        path: &hir::Path,
        written: &[(Member, hir::PatternId)],
        has_rest: bool,
        subject: Subject,
    ) -> PatternKind {
        let hir = &self.types.hir;
        let matched = self.match_variant(path, subject);
        let mut fields: Vec<(u32, PatternId)> = Vec::with_capacity(written.len());
        for &(member, pattern) in written {
            let found =
                matched.and_then(|(variant, types)| self.find_field(variant, member).map(|at| (at as u32, types[at])));
            let pattern = self.check_subpattern(pattern, found.map_or(Ty::ERROR, |(_, ty)| ty), subject.default_borrow);
            let Some((position, _)) = found else { continue };
            if fields.iter().any(|field| field.0 == position) {
                self.error(member.span, format!("the field `{}` is matched twice", hir.text(member.name)));
            }
            fields.push((position, pattern));
        }
        let Some((variant, _)) = matched else { return PatternKind::Wildcard };
        if !has_rest && fields.len() == written.len() && hir.kind(variant.adt) != DefKind::Union {
            let mut declared = self.declaration(variant).fields.iter();
            if let Some(missing) = declared.find(|field| written.iter().all(|(member, _)| member.name != field.name)) {
                self.error(subject.span, format!("this pattern needs the field `{}`, or `..`", hir.text(missing.name)));
            }
        }
        PatternKind::Fields { variant: variant.index, fields }
    }

    fn check_slice_pattern(&mut self, elements: &[hir::PatternId], rest: Option<u32>, subject: Subject) -> PatternKind {
        let rest = rest.map(|position| position as usize);
        let (element, middle) = self.slice_parts(elements.len() - usize::from(rest.is_some()), rest.is_some(), subject);
        let mut prefix = Vec::with_capacity(elements.len());
        for (position, &pattern) in elements.iter().enumerate() {
            let ty = if Some(position) == rest { middle } else { element };
            prefix.push(self.check_subpattern(pattern, ty, subject.default_borrow));
        }
        let suffix = prefix.split_off(rest.map_or(elements.len(), |position| position + 1));
        let rest = rest.and_then(|_| prefix.pop());
        PatternKind::Slice { prefix, rest, suffix }
    }

    /// The type of an element, and of what is left after `count` of them.
    fn slice_parts(&mut self, count: usize, has_rest: bool, subject: Subject) -> (Ty, Ty) {
        let types = self.types;
        if self.infer.is_unknown(subject.ty) && !has_rest {
            let element = self.new_var();
            self.infer.unify(subject.ty, types.array(element, count));
        }
        let ty = self.must_know(subject.ty, subject.span);
        match types.kind(ty) {
            TyKind::Slice(element) => return (element, ty),
            TyKind::Array(element, _) if !has_rest && self.infer.try_unify(ty, types.array(element, count)) => {
                return (element, ty);
            }
            TyKind::Array(element, length) if has_rest => {
                let length = types.const_value(self.infer.shallow(length));
                if let Some(left) = length.and_then(|length| (length as usize).checked_sub(count)) {
                    return (element, types.array(element, left));
                }
            }
            _ => {}
        }
        self.error_about(ty, subject.span, |ty| format!("a pattern of {count} elements cannot match `{ty}`"));
        (Ty::ERROR, Ty::ERROR)
    }
}
