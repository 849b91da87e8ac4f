//! Patterns reduced to what decides which values they match.

use crate::rust::hir::DefKind;
use crate::rust::ty::{Ty, TyKind, Types};
use crate::rust::typed::{Body, ExprId, ExprKind, Literal, PatternId, PatternKind};

/// How many constants one may be defined through before it counts as unknown.
const MAX_CONSTANT_DEPTH: u32 = 32;

pub enum Shape {
    Any,
    /// A variant, struct, tuple or reference, with the parts that are mentioned.
    Variant {
        ty: Ty,
        index: u32,
        fields: Vec<(u32, Shape)>,
    },
    /// The integers, `bool`s or `char`s in `low..=high`, as `ordinal` numbers them.
    Range {
        ty: Ty,
        low: u128,
        high: u128,
    },
    /// With a suffix, even an empty one, there is a `..` before it.
    Slice {
        ty: Ty,
        prefix: Vec<Shape>,
        suffix: Option<Vec<Shape>>,
    },
    Or(Vec<Shape>),
    /// A string, a float or the like: one of too many values to list.
    Opaque,
}

/// Numbers the values of `ty` in ascending order. Given a number, returns the value.
pub fn ordinal(ty: Ty, value: u128) -> u128 {
    if ty.is_signed() { value ^ (1 << 127) } else { value }
}

/// The least and the greatest value of a type that has ranges.
pub fn limits(types: &Types, ty: Ty) -> Option<(u128, u128)> {
    let unused_bits = match ty {
        Ty::BOOL => 127,
        Ty::CHAR => return Some((0, 0x10ffff)),
        _ => 128 - types.integer_bits(ty)?,
    };
    let greatest = u128::MAX >> (unused_bits + u32::from(ty.is_signed()));
    Some((if ty.is_signed() { ordinal(ty, !greatest) } else { 0 }, ordinal(ty, greatest)))
}

pub fn of_pattern(types: &Types, body: &Body, id: PatternId) -> Shape {
    let pattern = &body.patterns[id];
    let ty = pattern.ty;
    let each =
        |patterns: &[PatternId]| patterns.iter().map(|&inner| of_pattern(types, body, inner)).collect::<Vec<_>>();
    match &pattern.kind {
        PatternKind::Wildcard | PatternKind::Binding { subpattern: None, .. } => Shape::Any,
        PatternKind::Binding { subpattern: Some(inner), .. } => of_pattern(types, body, *inner),
        PatternKind::Fields { variant, fields } => {
            let fields = fields.iter().map(|&(index, field)| (index, of_pattern(types, body, field))).collect();
            Shape::Variant { ty, index: *variant, fields }
        }
        PatternKind::Deref(inner) => {
            Shape::Variant { ty, index: 0, fields: vec![(0, of_pattern(types, body, *inner))] }
        }
        PatternKind::Value(value) => of_constant(types, body, *value, 0),
        PatternKind::Range { low, high, is_inclusive } => range(types, body, ty, *low, *high, *is_inclusive)
            .map_or(Shape::Opaque, |(low, high)| Shape::Range { ty, low, high }),
        PatternKind::Slice { prefix, rest, suffix } => {
            Shape::Slice { ty, prefix: each(prefix), suffix: rest.map(|_| each(suffix)) }
        }
        PatternKind::Or(alternatives) => Shape::Or(each(alternatives)),
    }
}

/// The first and last value of a range pattern, if they are known. An empty range has them in the wrong order.
pub fn range(
    types: &Types,
    body: &Body,
    ty: Ty,
    low: Option<ExprId>,
    high: Option<ExprId>,
    is_inclusive: bool,
) -> Option<(u128, u128)> {
    let (least, greatest) = limits(types, ty)?;
    let low = low.map_or(Some(least), |low| scalar(types, body, low))?;
    let Some(high) = high else { return Some((low, greatest)) };
    Some(scalar(types, body, high)?.checked_sub(u128::from(!is_inclusive)).map_or((1, 0), |high| (low, high)))
}

fn scalar(types: &Types, body: &Body, id: ExprId) -> Option<u128> {
    let expr = &body.exprs[id];
    let value = match expr.kind {
        ExprKind::Literal(Literal::Int(value)) => value,
        ExprKind::Const(def, args) => types.fold_constant(def, args)? as u128,
        _ => return None,
    };
    Some(ordinal(expr.ty, value))
}

fn of_constant(types: &Types, body: &Body, id: ExprId, depth: u32) -> Shape {
    let expr = &body.exprs[id];
    let ty = expr.ty;
    let part = |index: u32, value: ExprId| (index, of_constant(types, body, value, depth));
    match &expr.kind {
        _ if limits(types, ty).is_some() => {
            scalar(types, body, id).map_or(Shape::Opaque, |value| Shape::Range { ty, low: value, high: value })
        }
        ExprKind::Const(def, _)
            if depth < MAX_CONSTANT_DEPTH && matches!(types.kind(ty), TyKind::Adt(..) | TyKind::Tuple(_)) =>
        {
            let is_generic =
                types.hir.container(*def).is_some_and(|container| types.hir.kind(container) == DefKind::Trait);
            if is_generic || !types.hir.has_body(*def) {
                return Shape::Opaque;
            }
            let inner = types.body(*def);
            of_constant(types, inner, inner.value, depth + 1)
        }
        ExprKind::Construct { variant, fields, base: None } => Shape::Variant {
            ty,
            index: *variant,
            fields: fields.iter().map(|&(index, value)| part(index, value)).collect(),
        },
        ExprKind::Tuple(elements) => Shape::Variant {
            ty,
            index: 0,
            fields: (0..).zip(elements).map(|(index, &value)| part(index, value)).collect(),
        },
        _ => Shape::Opaque,
    }
}
