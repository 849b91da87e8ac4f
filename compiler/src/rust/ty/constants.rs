//! Evaluates the integer constants that types depend on: array lengths, const arguments and discriminants.
//!
//! Plain arithmetic is folded here. Anything more goes to `Types::interpreter`.

use std::cell::RefCell;

use super::{HAS_PARAM, List, Memo, Ty, TyKind, Types};
use crate::rust::hir::{BinaryOperator, DefId, DefKind, Primitive};
use crate::rust::traits::Instance;
use crate::rust::typed::{Body, CastKind, ExprId, ExprKind, Literal};
use crate::source::Span;
use crate::support::Map;

#[derive(Default)]
pub(super) struct Tables {
    /// The type that each anonymous constant takes from where it stands.
    anonymous_types: RefCell<Map<DefId, Ty>>,
    folded: Memo<(DefId, List), Folded>,
    discriminants: Memo<DefId, &'static [i128]>,
}

type Folded = Result<i128, Stop>;

#[derive(Clone, Copy)]
enum Stop {
    Reported,
    NeedsInterpreter,
    DependsOnParameter,
}

impl Types<'_> {
    pub(super) fn anonymous_const_type(&self, def: DefId) -> Ty {
        self.constants.anonymous_types.borrow().get(&def).copied().unwrap_or(Ty::USIZE)
    }

    pub(super) fn const_argument(&self, value: i128, span: Span) -> Ty {
        if value < i128::from(i64::MIN) || value > i128::from(u64::MAX) {
            return self.unsupported(span, "a const argument wider than 64 bits");
        }
        self.intern(TyKind::Const(value as i64))
    }

    /// The constant `def` as a generic argument or array length of type `ty`.
    pub(super) fn evaluate_argument(&self, def: DefId, ty: Ty, span: Span) -> Ty {
        self.constants.anonymous_types.borrow_mut().insert(def, ty);
        let found = self.type_of(def);
        if found != ty && found != Ty::ERROR {
            return self.error(span, self.describe_mismatch(ty, found));
        }
        if let Some(parameter) = self.lone_parameter(def) {
            return parameter;
        }
        self.evaluate(def, span).map_or(Ty::ERROR, |value| self.const_argument(value, span))
    }

    /// The `N` of `{ N }`.
    fn lone_parameter(&self, def: DefId) -> Option<Ty> {
        let body = self.try_body(def)?;
        let mut value = body.value;
        loop {
            match &body.exprs[value].kind {
                ExprKind::ConstParam(parameter) => return Some(*parameter),
                ExprKind::Block(block) if block.statements.is_empty() => value = block.tail?,
                _ => return None,
            }
        }
    }

    /// The type of an enum's discriminants.
    pub fn discriminant_type(&self, adt: DefId) -> Ty {
        Ty::primitive(self.hir.definition(adt).attributes.representation.integer.unwrap_or(Primitive::Isize))
    }

    /// One for each variant of an enum.
    pub fn discriminants(&self, adt: DefId) -> &'static [i128] {
        let variants = &self.hir.adt(adt).variants;
        let compute = || -> &'static [i128] {
            let mut values: Vec<i128> = Vec::new();
            for variant in variants {
                let written = variant.discriminant.and_then(|def| {
                    self.constants.anonymous_types.borrow_mut().insert(def, self.discriminant_type(adt));
                    self.evaluate(def, self.hir.definition(def).span)
                });
                values.push(written.unwrap_or_else(|| values.last().map_or(0, |last| last.wrapping_add(1))));
            }
            values.leak()
        };
        self.constants.discriminants.get(adt, compute).unwrap_or_else(|| {
            self.report_cycle(adt);
            vec![0; variants.len()].leak()
        })
    }

    /// The value of an integer, `bool` or `char` constant, if plain arithmetic gives it.
    pub fn fold_constant(&self, def: DefId, args: List) -> Option<i128> {
        self.fold_item(def, args).ok()
    }

    fn evaluate(&self, def: DefId, span: Span) -> Option<i128> {
        match self.fold_item(def, self.identity_args(def)) {
            Ok(value) => Some(value),
            Err(Stop::Reported) => None,
            Err(Stop::NeedsInterpreter) => self.nested(def, || (self.interpreter)(self, def))?,
            Err(Stop::DependsOnParameter) => {
                self.unsupported(span, "arithmetic on generic parameters in a type");
                None
            }
        }
    }

    fn fold_item(&self, def: DefId, args: List) -> Folded {
        let compute = || {
            let body = self.try_body(def).filter(|body| !body.has_errors).ok_or(Stop::Reported)?;
            Folder { types: self, body, args }.fold(body.value)
        };
        self.constants
            .folded
            .get((def, args), || self.nested(def, compute).unwrap_or(Err(Stop::Reported)))
            .unwrap_or_else(|| {
                self.report_cycle(def);
                Err(Stop::Reported)
            })
    }

    /// The width in bits of an integer type.
    pub fn integer_bits(&self, ty: Ty) -> Option<u32> {
        match ty.as_primitive()? {
            Primitive::I8 | Primitive::U8 => Some(8),
            Primitive::I16 | Primitive::U16 => Some(16),
            Primitive::I32 | Primitive::U32 => Some(32),
            Primitive::I64 | Primitive::U64 | Primitive::Isize | Primitive::Usize => Some(64),
            Primitive::I128 | Primitive::U128 => Some(128),
            _ => None,
        }
    }

    /// `value as ty`, for an integer type.
    pub fn wrap_integer(&self, value: i128, ty: Ty) -> i128 {
        let unused = 128 - self.integer_bits(ty).unwrap_or(128);
        if ty.is_signed() { (value << unused) >> unused } else { ((value << unused) as u128 >> unused) as i128 }
    }
}

struct Folder<'a, 's> {
    types: &'a Types<'s>,
    body: &'a Body,
    args: List,
}

impl Folder<'_, '_> {
    fn fold(&self, id: ExprId) -> Folded {
        let (types, expr) = (self.types, &self.body.exprs[id]);
        if expr.ty.as_primitive().is_none() || expr.ty.is_float() || expr.ty == Ty::primitive(Primitive::U128) {
            return Err(Stop::NeedsInterpreter);
        }
        match &expr.kind {
            ExprKind::Literal(Literal::Int(value)) => Ok(*value as i128),
            ExprKind::Const(def, args) => self.fold_constant(*def, types.substitute_list(args, self.args)),
            ExprKind::ConstParam(parameter) => {
                let value = types.const_value(types.substitute(*parameter, self.args));
                Ok(types.wrap_integer(i128::from(value.ok_or(Stop::DependsOnParameter)?), expr.ty))
            }
            ExprKind::Negate(operand) => self.in_range(self.fold(*operand)?.checked_neg(), id),
            ExprKind::Not(operand) if expr.ty == Ty::BOOL => Ok(self.fold(*operand)? ^ 1),
            ExprKind::Not(operand) => Ok(types.wrap_integer(!self.fold(*operand)?, expr.ty)),
            ExprKind::Binary(operator, left, right) => self.fold_binary(*operator, *left, *right, id),
            ExprKind::Cast(CastKind::Identity | CastKind::Numeric, operand) => {
                Ok(types.wrap_integer(self.fold(*operand)?, expr.ty))
            }
            ExprKind::Cast(CastKind::Discriminant, operand) => {
                let operand = &self.body.exprs[*operand];
                let (ExprKind::Construct { variant, .. }, TyKind::Adt(adt, _)) =
                    (&operand.kind, types.kind(operand.ty))
                else {
                    return Err(Stop::NeedsInterpreter);
                };
                Ok(types.wrap_integer(types.discriminants(adt)[*variant as usize], expr.ty))
            }
            ExprKind::Block(block) if block.statements.is_empty() => {
                self.fold(block.tail.ok_or(Stop::NeedsInterpreter)?)
            }
            ExprKind::ConstBlock(value) => self.fold(*value),
            _ if self.mentions_parameter() => Err(Stop::DependsOnParameter),
            _ => Err(Stop::NeedsInterpreter),
        }
    }

    fn mentions_parameter(&self) -> bool {
        self.types.hir.kind(self.body.owner) == DefKind::AnonymousConst
            && self
                .body
                .exprs
                .values()
                .any(|expr| expr.ty.has(HAS_PARAM) || matches!(expr.kind, ExprKind::ConstParam(_)))
    }

    fn fold_constant(&self, def: DefId, args: List) -> Folded {
        if super::flags_of(args) & HAS_PARAM != 0 {
            return Err(Stop::DependsOnParameter);
        }
        match self.types.resolve(def, self.types.instantiate_list(args, &[])) {
            Instance::Item(def, args) => self.types.fold_item(def, args),
            _ => Err(Stop::Reported),
        }
    }

    fn fold_binary(&self, operator: BinaryOperator, left: ExprId, right: ExprId, id: ExprId) -> Folded {
        let left = self.fold(left)?;
        if matches!((operator, left), (BinaryOperator::And, 0) | (BinaryOperator::Or, 1)) {
            return Ok(left);
        }
        let right = self.fold(right)?;
        let ty = self.body.exprs[id].ty;
        let shift = u32::try_from(right).ok().filter(|&count| Some(count) < self.types.integer_bits(ty));
        let result = match operator {
            BinaryOperator::Add => left.checked_add(right),
            BinaryOperator::Subtract => left.checked_sub(right),
            BinaryOperator::Multiply => left.checked_mul(right),
            BinaryOperator::Divide => left.checked_div(right),
            BinaryOperator::Remainder => left.checked_rem(right),
            BinaryOperator::BitAnd | BinaryOperator::And => Some(left & right),
            BinaryOperator::BitOr | BinaryOperator::Or => Some(left | right),
            BinaryOperator::BitXor => Some(left ^ right),
            BinaryOperator::ShiftLeft => shift.map(|count| self.types.wrap_integer(left << count, ty)),
            BinaryOperator::ShiftRight => shift.map(|count| left >> count),
            BinaryOperator::Equal => Some(i128::from(left == right)),
            BinaryOperator::NotEqual => Some(i128::from(left != right)),
            BinaryOperator::Less => Some(i128::from(left < right)),
            BinaryOperator::LessEqual => Some(i128::from(left <= right)),
            BinaryOperator::Greater => Some(i128::from(left > right)),
            BinaryOperator::GreaterEqual => Some(i128::from(left >= right)),
        };
        self.in_range(result, id)
    }

    fn in_range(&self, value: Option<i128>, id: ExprId) -> Folded {
        let expr = &self.body.exprs[id];
        value.filter(|&value| self.types.wrap_integer(value, expr.ty) == value).ok_or_else(|| {
            self.types.error(expr.span, "this constant overflows or divides by zero");
            Stop::Reported
        })
    }
}
