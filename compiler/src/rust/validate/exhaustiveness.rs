//! Checks that each `match` covers every value, and that the patterns of `let` and of parameters cannot fail.
//!
//! The arms are rows of a matrix with a column for each part still to be looked at. If the first column leaves out
//! some constructor, only its wildcard rows can cover that one. Otherwise each constructor is tried in turn, with its
//! fields as new columns. The search ends with an example of a value that no row matches, or with none.

use std::ops::Range;

use super::shapes::{self, Shape, limits, ordinal};
use crate::rust::hir::{self, DefKind};
use crate::rust::ty::{Ty, TyKind, Types};
use crate::rust::typed::{Body, ExprId, ExprKind, PatternId, PatternKind, Statement};
use crate::source::Span;
use crate::support::Set;

/// How many cells the search may look at for one `match`.
const MAX_WORK: usize = 10_000_000;
/// How far inside a type to look for a part without values.
const MAX_EMPTINESS_DEPTH: u32 = 4;
const SURROGATES: (u128, u128) = (0xd800, 0xdfff);

/// The columns of one arm, with the first at the end.
type Row<'a> = Vec<&'a Shape>;
/// The text of a value for each column, with the first at the end.
type Example = Vec<String>;

#[derive(Clone, Copy)]
enum Constructor {
    Variant(u32),
    /// Stands for all the values that the same rows match.
    Value(u128),
    /// An open one stands for all greater lengths too.
    Length {
        count: usize,
        is_open: bool,
    },
}

struct Search<'a, 's> {
    types: &'a Types<'s>,
    work: usize,
}

pub fn check(types: &Types, body: &Body) {
    let irrefutable = |pattern: PatternId| {
        if let Some(example) = uncovered(types, body, &[pattern], body.patterns[pattern].span) {
            types.error(body.patterns[pattern].span, format!("this pattern is refutable: `{example}` is not covered"));
        }
    };
    body.params.iter().chain(body.closures.values().flat_map(|closure| &closure.params)).copied().for_each(irrefutable);
    // Only a `for` has become a `Loop` straight around a `Match`, whose last arm is `Some(pattern)`.
    let for_steps: Set<ExprId> = body
        .exprs
        .values()
        .filter_map(|expr| match expr.kind {
            ExprKind::Loop(_, step) => Some(step),
            _ => None,
        })
        .collect();
    for (id, expr) in body.exprs.iter() {
        match &expr.kind {
            ExprKind::Match(_, arms) if for_steps.contains(&id) => {
                if let Some(PatternKind::Fields { fields, .. }) =
                    arms.last().map(|arm| &body.patterns[arm.pattern].kind)
                {
                    fields.iter().for_each(|field| irrefutable(field.1));
                }
            }
            ExprKind::Match(scrutinee, arms) => {
                let scrutinee = &body.exprs[*scrutinee];
                let unguarded: Vec<PatternId> =
                    arms.iter().filter(|arm| arm.guard.is_none()).map(|arm| arm.pattern).collect();
                if let Some(example) = uncovered(types, body, &unguarded, scrutinee.span)
                    && !is_empty(types, scrutinee.ty, 0)
                {
                    types.error(scrutinee.span, format!("the patterns are not exhaustive: `{example}` is not covered"));
                }
            }
            ExprKind::Block(block) => {
                for statement in &block.statements {
                    if let Statement::Let { pattern, otherwise: None, .. } = statement {
                        irrefutable(*pattern);
                    }
                }
            }
            _ => {}
        }
    }
    for pattern in body.patterns.values() {
        if let PatternKind::Range { low, high, is_inclusive } = pattern.kind
            && shapes::range(types, body, pattern.ty, low, high, is_inclusive).is_some_and(|(low, high)| low > high)
        {
            types.error(pattern.span, "this range pattern is empty");
        }
    }
}

/// A value that none of `patterns` matches.
fn uncovered(types: &Types, body: &Body, patterns: &[PatternId], span: Span) -> Option<String> {
    let matches_all = |&pattern: &PatternId| {
        matches!(body.patterns[pattern].kind, PatternKind::Wildcard | PatternKind::Binding { subpattern: None, .. })
    };
    if patterns.iter().any(matches_all) {
        return None;
    }
    let shapes: Vec<Shape> = patterns.iter().map(|&pattern| shapes::of_pattern(types, body, pattern)).collect();
    let mut rows = Vec::new();
    for shape in &shapes {
        add_row(&mut rows, vec![shape]);
    }
    let mut search = Search { types, work: 0 };
    let example = search.example(&rows, 1);
    if search.work > MAX_WORK {
        types.error(span, "these patterns pass the limit of what can be checked for exhaustiveness");
    }
    example?.pop()
}

/// Adds a row for each alternative of the first column.
fn add_row<'a>(rows: &mut Vec<Row<'a>>, row: Row<'a>) {
    match row.last().copied() {
        Some(Shape::Or(alternatives)) => {
            for alternative in alternatives {
                add_row(rows, [&row[..row.len() - 1], &[alternative]].concat());
            }
        }
        _ => rows.push(row),
    }
}

/// Whether `ty` plainly has no values.
fn is_empty(types: &Types, ty: Ty, depth: u32) -> bool {
    match types.kind(ty) {
        TyKind::Never => true,
        _ if depth >= MAX_EMPTINESS_DEPTH => false,
        TyKind::Tuple(elements) => elements.iter().any(|&element| is_empty(types, element, depth + 1)),
        TyKind::Adt(def, _) if types.hir.kind(def) == DefKind::Enum => {
            (0..types.hir.adt(def).variants.len()).all(|variant| is_empty_variant(types, ty, variant, depth + 1))
        }
        _ => false,
    }
}

fn is_empty_variant(types: &Types, ty: Ty, variant: usize, depth: u32) -> bool {
    let TyKind::Adt(def, args) = types.kind(ty) else { return false };
    types.field_types(def, variant).iter().any(|&field| is_empty(types, types.substitute(field, args), depth))
}

impl Search<'_, '_> {
    fn example(&mut self, rows: &[Row], width: usize) -> Option<Example> {
        self.work += rows.len() * width;
        if rows.is_empty() {
            return Some(vec!["_".to_string(); width]);
        }
        if self.work > MAX_WORK || rows.iter().any(|row| row.iter().all(|shape| matches!(shape, Shape::Any))) {
            return None;
        }
        let column: Vec<&Shape> = rows.iter().map(|row| row[width - 1]).collect();
        let ty = column.iter().find_map(|shape| match shape {
            Shape::Variant { ty, .. } | Shape::Range { ty, .. } | Shape::Slice { ty, .. } => Some(*ty),
            _ => None,
        });
        let Some(ty) = ty else { return self.among_wildcards(rows, width, || "_".to_string()) };
        let constructors = self.constructors(ty, &column);
        let mut mentioning: Vec<Vec<&Row>> = constructors.iter().map(|_| Vec::new()).collect();
        for row in rows {
            let mentioned = &mut mentioning[mentioned(row[width - 1], &constructors)];
            self.work += mentioned.len();
            mentioned.iter_mut().for_each(|group| group.push(row));
        }
        let is_needed = |constructor: Constructor| match constructor {
            Constructor::Variant(index) => !is_empty_variant(self.types, ty, index as usize, 0),
            _ => true,
        };
        let mut groups = constructors.iter().copied().zip(&mentioning);
        if let Some((missing, _)) = groups.find(|(constructor, group)| group.is_empty() && is_needed(*constructor)) {
            let (types, parts) = (self.types, self.arity(ty, missing));
            return self.among_wildcards(rows, width, || describe(types, ty, missing, vec!["_".to_string(); parts]));
        }
        let wildcards: Vec<&Row> = rows.iter().filter(|row| matches!(row[width - 1], Shape::Any)).collect();
        let mut groups = constructors.into_iter().zip(mentioning).filter(|(_, group)| !group.is_empty());
        groups.find_map(|(constructor, group)| self.within(&[&group[..], &wildcards].concat(), width, ty, constructor))
    }

    /// Looks for an example whose first column only wildcards match.
    fn among_wildcards(&mut self, rows: &[Row], width: usize, text: impl FnOnce() -> String) -> Option<Example> {
        let mut rest = Vec::new();
        for row in rows.iter().filter(|row| matches!(row[width - 1], Shape::Any)) {
            add_row(&mut rest, row[..width - 1].to_vec());
        }
        let mut example = self.example(&rest, width - 1)?;
        example.push(text());
        Some(example)
    }

    /// Looks for an example whose first column is made by `constructor`.
    fn within(&mut self, rows: &[&Row], width: usize, ty: Ty, constructor: Constructor) -> Option<Example> {
        let arity = self.arity(ty, constructor);
        let mut inner = Vec::new();
        for row in rows {
            let parts = (0..arity).rev().map(|index| part(row[width - 1], index, arity).unwrap_or(&Shape::Any));
            add_row(&mut inner, row[..width - 1].iter().copied().chain(parts).collect());
        }
        let mut example = self.example(&inner, width - 1 + arity)?;
        let parts = example.split_off(width - 1).into_iter().rev().collect();
        example.push(describe(self.types, ty, constructor, parts));
        Some(example)
    }

    /// Enough constructors of `ty` to tell apart everything that `column` does.
    fn constructors(&self, ty: Ty, column: &[&Shape]) -> Vec<Constructor> {
        if let Some((least, greatest)) = limits(self.types, ty) {
            let mut starts = vec![least];
            for shape in column {
                if let Shape::Range { low, high, .. } = shape {
                    starts.extend([*low, high.saturating_add(1)]);
                }
            }
            if ty == Ty::CHAR {
                starts.push(SURROGATES.1 + 1);
                starts.retain(|&start| start < SURROGATES.0 || start > SURROGATES.1);
            }
            starts.sort();
            starts.dedup();
            return starts
                .into_iter()
                .filter(|start| (least..=greatest).contains(start))
                .map(Constructor::Value)
                .collect();
        }
        match self.types.kind(ty) {
            TyKind::Adt(def, _) => {
                (0..self.types.hir.adt(def).variants.len() as u32).map(Constructor::Variant).collect()
            }
            TyKind::Slice(_) => {
                let longest = distinguished_length(column);
                (0..=longest).map(|count| Constructor::Length { count, is_open: count == longest }).collect()
            }
            TyKind::Array(_, length) => {
                let length = self.types.const_value(length).map_or(usize::MAX, |length| length as usize);
                let count = distinguished_length(column).min(length);
                vec![Constructor::Length { count, is_open: count < length }]
            }
            _ => vec![Constructor::Variant(0)],
        }
    }

    fn arity(&self, ty: Ty, constructor: Constructor) -> usize {
        match (constructor, self.types.kind(ty)) {
            (Constructor::Variant(index), TyKind::Adt(def, _)) => {
                self.types.hir.adt(def).variants[index as usize].fields.len()
            }
            (Constructor::Variant(_), TyKind::Tuple(elements)) => elements.len(),
            (Constructor::Variant(_), _) => 1,
            (Constructor::Value(_), _) => 0,
            (Constructor::Length { count, .. }, _) => count,
        }
    }
}

/// The length from which on `column` treats all slices alike.
fn distinguished_length(column: &[&Shape]) -> usize {
    let (mut fixed, mut front, mut back) = (0, 0, 0);
    for shape in column {
        match shape {
            Shape::Slice { prefix, suffix: None, .. } => fixed = fixed.max(prefix.len() + 1),
            Shape::Slice { prefix, suffix: Some(suffix), .. } => {
                (front, back) = (front.max(prefix.len()), back.max(suffix.len()))
            }
            _ => {}
        }
    }
    fixed.max(front + back)
}

/// The positions of those of `constructors`, which are in ascending order, that `shape` names.
fn mentioned(shape: &Shape, constructors: &[Constructor]) -> Range<usize> {
    let (low, high) = match shape {
        Shape::Variant { index, .. } => (u128::from(*index), u128::from(*index)),
        Shape::Range { low, high, .. } if low <= high => (*low, *high),
        Shape::Slice { prefix, suffix: Some(suffix), .. } => ((prefix.len() + suffix.len()) as u128, u128::MAX),
        Shape::Slice { prefix, suffix: None, .. } => (prefix.len() as u128, prefix.len() as u128),
        _ => return 0..0,
    };
    let number = |constructor: &Constructor| match *constructor {
        Constructor::Variant(index) => u128::from(index),
        Constructor::Value(value) => value,
        Constructor::Length { count, .. } => count as u128,
    };
    constructors.partition_point(|each| number(each) < low)..constructors.partition_point(|each| number(each) <= high)
}

/// What `shape` says of the part `index` of `arity`, if anything.
fn part(shape: &Shape, index: usize, arity: usize) -> Option<&Shape> {
    match shape {
        Shape::Variant { fields, .. } => fields.iter().find(|field| field.0 as usize == index).map(|field| &field.1),
        Shape::Slice { prefix, .. } if index < prefix.len() => Some(&prefix[index]),
        Shape::Slice { suffix: Some(suffix), .. } => suffix.get((index + suffix.len()).checked_sub(arity)?),
        _ => None,
    }
}

fn describe(types: &Types, ty: Ty, constructor: Constructor, mut parts: Vec<String>) -> String {
    match (constructor, types.kind(ty)) {
        (Constructor::Value(value), TyKind::Bool) => (value == 1).to_string(),
        (Constructor::Value(value), TyKind::Char) => format!("{:?}", char::from_u32(value as u32).unwrap_or('?')),
        (Constructor::Value(value), _) if ty.is_signed() => (ordinal(ty, value) as i128).to_string(),
        (Constructor::Value(value), _) => value.to_string(),
        (Constructor::Length { is_open, .. }, _) => {
            parts.extend(is_open.then(|| "..".to_string()));
            format!("[{}]", parts.join(", "))
        }
        (Constructor::Variant(index), TyKind::Adt(def, _)) => {
            let variant = &types.hir.adt(def).variants[index as usize];
            let name = types.hir.text(variant.name);
            let named = variant.fields.iter().zip(&parts).filter(|(_, part)| part.as_str() != "_");
            let named: String =
                named.map(|(field, part)| format!("{}: {part}, ", types.hir.text(field.name))).collect();
            match variant.shape {
                hir::Shape::Unit => name.to_string(),
                hir::Shape::Tuple => format!("{name}({})", parts.join(", ")),
                hir::Shape::Named => format!("{name} {{ {named}.. }}"),
            }
        }
        (Constructor::Variant(_), TyKind::Tuple(_)) => format!("({})", parts.join(", ")),
        (Constructor::Variant(_), _) => parts.concat(),
    }
}
