//! Flattens a pattern into tests and bindings on parts of the matched place. This emits no code.

use super::body::BodyLowering;
use super::constants::ConstantPlace;
use super::emitter::{Flow, Scalars};
use super::layout::LayoutRef;
use super::ownership::Step;
use crate::rust::ty::{Ty, TyKind};
use crate::rust::typed::{ExprId, ExprKind, Literal, LocalId, PatternId, PatternKind};
use crate::support::{Id, Map, define_id};

define_id!(
    /// A part of the matched place. Patterns that look at the same part have the same id for it.
    SubjectId
);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    Whole,
    Step(Step),
    Length,
    /// The element of a slice this far before its end.
    FromEnd(u32),
    /// An array or slice without its first and last few elements.
    Between(u32, u32),
}

/// Each subject, as its parent and the way from there.
pub struct Subjects(Map<(SubjectId, Access), LayoutRef>);

impl Subjects {
    pub const WHOLE: SubjectId = SubjectId(0);

    pub fn new(layout: LayoutRef) -> Subjects {
        let mut subjects = Subjects(Map::new());
        subjects.part(Subjects::WHOLE, Access::Whole, layout);
        subjects
    }

    fn part(&mut self, parent: SubjectId, access: Access, layout: LayoutRef) -> SubjectId {
        SubjectId::from_index(self.0.position(&(parent, access)).unwrap_or_else(|| {
            self.0.insert((parent, access), layout);
            self.0.len() - 1
        }))
    }

    fn field(&mut self, parent: SubjectId, variant: u32, index: u32) -> SubjectId {
        let layout = self.layout(parent).field(variant, index).layout;
        self.part(parent, Access::Step(Step::Field { variant, index }), layout)
    }

    pub fn origin(&self, subject: SubjectId) -> (SubjectId, Access) {
        self.0.entry_at(subject.index()).0
    }

    pub fn layout(&self, subject: SubjectId) -> LayoutRef {
        self.0.entry_at(subject.index()).1
    }
}

/// A pattern matches if all its tests pass. A test comes after those that make its subject exist.
#[derive(Default)]
pub struct Flattened {
    pub tests: Vec<Test>,
    pub bindings: Vec<Binding>,
}

pub struct Test {
    pub subject: SubjectId,
    pub check: Check,
}

pub enum Check {
    /// An inclusive range of integers that fit a switch, or for an enum one variant's index.
    Case(i128, i128),
    /// Bounds on any other scalar.
    Bounds {
        low: Option<Scalars>,
        high: Option<Scalars>,
        is_inclusive: bool,
    },
    /// Equality with this many constant bytes, once the length is known to agree.
    Bytes(ConstantPlace, u64),
    Any(Vec<Flattened>),
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub local: LocalId,
    pub subject: SubjectId,
    pub by_reference: bool,
}

impl Flattened {
    pub fn has_bindings(&self) -> bool {
        !self.bindings.is_empty()
            || self.tests.iter().any(|test| matches!(&test.check, Check::Any(choices) if choices[0].has_bindings()))
    }

    fn require(&mut self, subject: SubjectId, check: Check) {
        self.tests.push(Test { subject, check });
    }
}

impl BodyLowering<'_, '_, '_, '_> {
    pub fn flatten(
        &mut self,
        subjects: &mut Subjects,
        subject: SubjectId,
        id: PatternId,
        into: &mut Flattened,
    ) -> Flow<()> {
        let layout = subjects.layout(subject);
        match &self.body.patterns[id].kind {
            PatternKind::Wildcard => {}
            &PatternKind::Binding { local, by_reference, subpattern } => {
                into.bindings.push(Binding { local, subject, by_reference: by_reference.is_some() });
                return subpattern.map_or(Ok(()), |subpattern| self.flatten(subjects, subject, subpattern, into));
            }
            PatternKind::Fields { variant, fields } => {
                require_variant(subject, layout, *variant, into);
                for &(index, field) in fields {
                    let part = subjects.field(subject, *variant, index);
                    self.flatten(subjects, part, field, into)?;
                }
            }
            &PatternKind::Deref(target) => {
                let part = self.pointee(subjects, subject);
                self.flatten(subjects, part, target, into)?;
            }
            &PatternKind::Value(value) => self.flatten_value(subjects, subject, value, into)?,
            &PatternKind::Range { low, high, is_inclusive } => {
                let low = low.map(|low| self.value(low, None)).transpose()?;
                let high = high.map(|high| self.value(high, None)).transpose()?;
                into.require(subject, self.bounds(layout, low, high, is_inclusive));
            }
            PatternKind::Slice { prefix, rest, suffix } => {
                self.flatten_slice(subjects, subject, (prefix, *rest, suffix), into)?
            }
            PatternKind::Or(alternatives) => {
                let mut choices = Vec::with_capacity(alternatives.len());
                for &alternative in alternatives {
                    let mut choice = Flattened::default();
                    self.flatten(subjects, subject, alternative, &mut choice)?;
                    choices.push(choice);
                }
                into.require(subject, Check::Any(choices));
            }
        }
        Ok(())
    }

    fn pointee(&mut self, subjects: &mut Subjects, pointer: SubjectId) -> SubjectId {
        let layout = self.emit.program.pointee(subjects.layout(pointer));
        subjects.part(pointer, Access::Step(Step::Deref), layout)
    }

    fn flatten_slice(
        &mut self,
        subjects: &mut Subjects,
        subject: SubjectId,
        (prefix, rest, suffix): (&[PatternId], Option<PatternId>, &[PatternId]),
        into: &mut Flattened,
    ) -> Flow<()> {
        let (layout, before, after) = (subjects.layout(subject), prefix.len() as u32, suffix.len() as u32);
        let least = u64::from(before + after);
        self.require_length(subjects, subject, least, if rest.is_some() { u64::MAX } else { least }, into);
        for (index, &element) in (0..).zip(prefix) {
            let part = subjects.field(subject, 0, index);
            self.flatten(subjects, part, element, into)?;
        }
        if let Some(rest) = rest {
            let part = subjects.part(subject, Access::Between(before, after), self.layout(self.body.patterns[rest].ty));
            self.flatten(subjects, part, rest, into)?;
        }
        for (distance, &element) in (1..=after).rev().zip(suffix) {
            let part = match layout.is_sized {
                true => subjects.field(subject, 0, layout.length as u32 - distance),
                false => subjects.part(subject, Access::FromEnd(distance), layout.field(0, 0).layout),
            };
            self.flatten(subjects, part, element, into)?;
        }
        Ok(())
    }

    fn require_length(
        &mut self,
        subjects: &mut Subjects,
        sequence: SubjectId,
        least: u64,
        most: u64,
        into: &mut Flattened,
    ) {
        if !subjects.layout(sequence).is_sized && (least, most) != (0, u64::MAX) {
            let length = subjects.part(sequence, Access::Length, self.emit.program.layout(Ty::USIZE));
            into.require(length, Check::Case(i128::from(least), i128::from(most)));
        }
    }

    fn bounds(&self, layout: LayoutRef, low: Option<Scalars>, high: Option<Scalars>, is_inclusive: bool) -> Check {
        let function = &self.emit.builder.function;
        let is_constant = |bound: Option<Scalars>| bound.is_none_or(|bound| function.as_constant(bound[0]).is_some());
        let ty = match layout.scalar_pieces() {
            [piece] if piece.ty.is_int() && is_constant(low) && is_constant(high) => piece.ty,
            _ => return Check::Bounds { low, high, is_inclusive },
        };
        let is_signed = layout.ty.is_signed();
        let number = |bound: Scalars| {
            let bits = function.as_constant(bound[0]).unwrap_or(0);
            if is_signed { i128::from(ty.signed(bits)) } else { i128::from(bits) }
        };
        let highest = i128::from(ty.mask() >> u32::from(is_signed));
        let lowest = if is_signed { -highest - 1 } else { 0 };
        Check::Case(low.map_or(lowest, number), high.map_or(highest, |high| number(high) - i128::from(!is_inclusive)))
    }

    fn flatten_value(
        &mut self,
        subjects: &mut Subjects,
        subject: SubjectId,
        value: ExprId,
        into: &mut Flattened,
    ) -> Flow<()> {
        let layout = subjects.layout(subject);
        if let ExprKind::Literal(Literal::Bytes(bytes)) = &self.body.exprs[value].kind {
            let (target, symbol) = (self.pointee(subjects, subject), self.emit.program.intern_bytes(bytes));
            return self.flatten_constant(
                subjects,
                target,
                ConstantPlace { symbol, offset: 0 },
                bytes.len() as u64,
                into,
            );
        }
        if layout.ty.as_primitive().is_some() {
            let value = Some(self.value(value, None)?);
            into.require(subject, self.bounds(layout, value, value, true));
            return Ok(());
        }
        self.emit.set_span(self.body.exprs[value].span);
        let symbol = self.constant_data(value)?;
        self.flatten_constant(subjects, subject, ConstantPlace { symbol, offset: 0 }, layout.length, into)
    }

    /// Compares part by part. `length` is that of the constant, if it is a sequence.
    fn flatten_constant(
        &mut self,
        subjects: &mut Subjects,
        subject: SubjectId,
        constant: ConstantPlace,
        length: u64,
        into: &mut Flattened,
    ) -> Flow<()> {
        let layout = subjects.layout(subject);
        let (mut variant, mut count) = (0, length as u32);
        match self.emit.program.types.kind(layout.ty) {
            TyKind::Ref(..) => {
                let target = self.pointee(subjects, subject);
                let Some((constant, length)) = self.emit.program.follow(constant, layout) else { return Ok(()) };
                return self.flatten_constant(
                    subjects,
                    target,
                    constant,
                    length.unwrap_or(subjects.layout(target).length),
                    into,
                );
            }
            TyKind::Str | TyKind::Slice(_) | TyKind::Array(..) => {
                self.require_length(subjects, subject, length, length, into);
                if layout.field(0, 0).layout.ty == Ty::U8 && length > 1 {
                    into.require(subject, Check::Bytes(constant, length));
                    return Ok(());
                }
            }
            TyKind::Adt(..) | TyKind::Tuple(_) => {
                variant = self.emit.program.constant_variant(constant, layout);
                count = layout.field_count(variant);
                require_variant(subject, layout, variant, into);
            }
            _ if layout.scalar_pieces().is_empty() => {
                self.emit.program.fail(self.emit.program.span, "a constant of this type cannot be a pattern");
                return self.emit.unreachable();
            }
            _ => {
                let value = Some(self.emit.constant_scalars(constant, layout));
                into.require(subject, self.bounds(layout, value, value, true));
                return Ok(());
            }
        }
        for index in 0..count {
            let (part, field) = (subjects.field(subject, variant, index), layout.field(variant, index));
            self.flatten_constant(subjects, part, constant.shifted(field.offset), field.layout.length, into)?;
        }
        Ok(())
    }

    /// Visits the variables of a pattern, with whether each is bound by reference.
    pub fn for_each_binding(&self, id: PatternId, visit: &mut dyn FnMut(LocalId, bool)) {
        match &self.body.patterns[id].kind {
            &PatternKind::Binding { local, by_reference, subpattern } => {
                visit(local, by_reference.is_some());
                subpattern.into_iter().for_each(|part| self.for_each_binding(part, visit));
            }
            PatternKind::Fields { fields, .. } => fields.iter().for_each(|field| self.for_each_binding(field.1, visit)),
            &PatternKind::Deref(target) => self.for_each_binding(target, visit),
            PatternKind::Slice { prefix, rest, suffix } => {
                prefix.iter().chain(rest).chain(suffix).for_each(|&part| self.for_each_binding(part, visit));
            }
            PatternKind::Or(alternatives) => self.for_each_binding(alternatives[0], visit),
            _ => {}
        }
    }
}

fn require_variant(subject: SubjectId, layout: LayoutRef, variant: u32, into: &mut Flattened) {
    if layout.variants.len() > 1 {
        into.require(subject, Check::Case(i128::from(variant), i128::from(variant)));
    }
}
