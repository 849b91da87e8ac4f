//! Dispatches on the kind of expression, and checks those that build values: literals, tuples, arrays and structs.

use super::coerce::Merge;
use super::{Checker, Expect};
use crate::rust::hir::{self, DefId, DefKind, Member, Mutability, Primitive};
use crate::rust::traits::VarKind;
use crate::rust::ty::{Ty, TyKind};
use crate::rust::typed::{ExprId, ExprKind, Literal};
use crate::source::Span;

impl<'s> Checker<'_, 's> {
    pub(super) fn check(&mut self, id: hir::ExprId, expect: Expect) -> ExprId {
        let expr = self.check_kind(id, expect);
        let ty = self.infer.shallow(self.type_of(expr));
        self.diverges |= ty == Ty::NEVER;
        if self.types.is_too_deep(ty) || self.infer.is_too_large(&[ty]) {
            return self.error(self.span_of(expr), "the type of this is too large");
        }
        expr
    }

    pub(super) fn check_coerced(&mut self, id: hir::ExprId, ty: Ty) -> ExprId {
        let expr = self.check(id, Expect::Type(ty));
        self.coerce(expr, ty)
    }

    fn check_kind(&mut self, id: hir::ExprId, expect: Expect) -> ExprId {
        use hir::ExprKind as Source;
        let source = self.source;
        let span = source.exprs[id].span;
        match &source.exprs[id].kind {
            Source::Literal(literal) => self.check_literal(literal, expect, span),
            Source::Local(local) => self.use_local(self.local(*local), span),
            Source::Path(path) => self.check_path(path, span),
            Source::Tuple(elements) => self.check_tuple(elements, expect, span),
            Source::Array(elements) => self.check_array(elements, expect, span),
            Source::Repeat(value, length) => self.check_repeat(*value, length, expect, span),
            Source::Struct { path, fields, base } => self.check_struct(path, fields, *base, expect, span),
            Source::Call(callee, arguments) => self.check_call(*callee, arguments, expect, span),
            Source::MethodCall { receiver, method, generic_arguments, arguments } => {
                self.check_method_call(*receiver, *method, generic_arguments, arguments, expect, span)
            }
            Source::Field(base, member) => self.check_field(*base, *member, span),
            Source::Index(base, index) => self.check_index(*base, *index, span),
            Source::Unary(operator, operand) => self.check_unary(*operator, *operand, expect, span),
            Source::Binary(operator, left, right) => self.check_binary(*operator, *left, *right, span),
            Source::Assign(place, value) => self.check_assign(*place, *value, span),
            Source::CompoundAssign(operator, place, value) => {
                self.check_compound_assign(*operator, *place, *value, span)
            }
            Source::Borrow(mutability, place) => self.check_borrow(*mutability, *place, expect, span),
            Source::RawBorrow(mutability, place) => {
                let place = self.check(*place, Expect::Nothing);
                self.raw_borrow(*mutability, place)
            }
            Source::Cast(operand, ty) => self.check_cast(*operand, ty, span),
            Source::Range { start, end, inclusive } => self.check_range(*start, *end, *inclusive, expect, span),
            Source::Try(operand) => self.check_try(*operand, span),
            Source::Block(block) => self.check_block(id, block, expect, span),
            Source::ConstBlock(def) => self.check_const_block(*def, expect, span),
            Source::Let(pattern, value) => self.check_let(*pattern, *value, span),
            Source::If { condition, then, otherwise } => self.check_if(*condition, *then, *otherwise, expect, span),
            Source::Match(subject, arms) => self.check_match(*subject, arms, expect, span),
            Source::Loop(body) => self.check_loop(id, *body, expect, span),
            Source::While { condition, body } => self.check_while(id, *condition, *body, span),
            Source::For { pattern, iterable, body } => self.check_for(id, *pattern, *iterable, *body, span),
            Source::Break { target, value } => self.check_break(*target, *value, span),
            Source::Continue { target } => self.check_continue(*target, span),
            Source::Return(value) => self.check_return(*value, span),
            Source::Closure(closure) => self.check_closure(closure, expect, span),
            Source::Error => self.invalid(span),
        }
    }

    /// The outermost layer of the expected type, or `!` if there is none.
    pub(super) fn expected(&mut self, expect: Expect) -> Ty {
        expect.any().map_or(Ty::NEVER, |ty| self.known(ty))
    }

    fn check_literal(&mut self, literal: &hir::Literal, expect: Expect, span: Span) -> ExprId {
        let types = self.types;
        let (value, ty) = match *literal {
            hir::Literal::Bool(value) => (Literal::Int(u128::from(value)), Ty::BOOL),
            hir::Literal::Char(value) => (Literal::Int(u128::from(value as u32)), Ty::CHAR),
            hir::Literal::Integer(value, suffix) => {
                (Literal::Int(value), self.number_type(VarKind::Integer, suffix, expect))
            }
            hir::Literal::Float(digits, suffix) => {
                (Literal::Float { digits, is_negative: false }, self.number_type(VarKind::Float, suffix, expect))
            }
            hir::Literal::Str(text) => {
                (Literal::Bytes(text.as_bytes()), types.reference(Mutability::Immutable, Ty::STR))
            }
            hir::Literal::ByteStr(bytes) => {
                (Literal::Bytes(bytes), types.reference(Mutability::Immutable, types.array(Ty::U8, bytes.len())))
            }
        };
        self.add(ExprKind::Literal(value), ty, span)
    }

    fn number_type(&mut self, kind: VarKind, suffix: Option<Primitive>, expect: Expect) -> Ty {
        if let Some(suffix) = suffix {
            return Ty::primitive(suffix);
        }
        let expected = expect.any().map_or(Ty::ERROR, |ty| self.infer.shallow(ty));
        let fits = if kind == VarKind::Float { expected.is_float() } else { expected.is_integer() };
        if fits { expected } else { self.infer.new_var(kind) }
    }

    fn check_tuple(&mut self, elements: &[hir::ExprId], expect: Expect, span: Span) -> ExprId {
        let expected = match self.types.kind(self.expected(expect)) {
            TyKind::Tuple(expected) if expected.len() == elements.len() && matches!(expect, Expect::Type(_)) => {
                expected
            }
            _ => &[],
        };
        let mut values = Vec::with_capacity(elements.len());
        for (position, &element) in elements.iter().enumerate() {
            values.push(match expected.get(position) {
                Some(&ty) => self.check_coerced(element, ty),
                None => self.check_value(element),
            });
        }
        self.tuple(values, span)
    }

    pub(super) fn tuple(&mut self, values: Vec<ExprId>, span: Span) -> ExprId {
        let elements = self.types.list_from(values.len(), |position| self.type_of(values[position]));
        self.add(ExprKind::Tuple(values), self.types.intern(TyKind::Tuple(elements)), span)
    }

    /// Checks an expression of which nothing is expected. If it diverges, it can stand for a value of any type.
    pub(super) fn check_value(&mut self, id: hir::ExprId) -> ExprId {
        let value = self.check(id, Expect::Nothing);
        if self.type_of(value) != Ty::NEVER {
            return value;
        }
        let any = self.new_var();
        self.coerce(value, any)
    }

    fn expected_element(&mut self, expect: Expect) -> Expect {
        match self.types.kind(self.expected(expect)) {
            TyKind::Array(element, _) | TyKind::Slice(element) => Expect::Type(element),
            TyKind::Error => expect,
            _ => Expect::Nothing,
        }
    }

    fn check_array(&mut self, elements: &[hir::ExprId], expect: Expect, span: Span) -> ExprId {
        let expect = self.expected_element(expect);
        let mut merge = Merge::new(self.branch_expectation(expect));
        for &element in elements {
            let value = self.check(element, merge.ty.map_or(expect, Expect::Type));
            self.merge(&mut merge, value);
        }
        let element = merge.ty.unwrap_or_else(|| self.new_var());
        let values = self.coerce_merged(merge, element);
        self.add(ExprKind::Array(values), self.types.array(element, elements.len()), span)
    }

    fn check_repeat(&mut self, value: hir::ExprId, length: &hir::Type, expect: Expect, span: Span) -> ExprId {
        let value = match self.expected_element(expect) {
            Expect::Type(element) => self.check_coerced(value, element),
            _ => self.check_value(value),
        };
        let (element, length) = (self.type_of(value), self.read(span, |reader| reader.constant(length, Ty::USIZE)));
        let is_constant = matches!(self.body.exprs[value].kind, ExprKind::Const(..) | ExprKind::ConstBlock(_));
        let is_copied = !is_constant && !matches!(self.types.const_value(length), Some(0 | 1));
        if let Some(copy) = self.types.lang.copy.filter(|_| is_copied) {
            self.infer.blame(self.span_of(value));
            self.infer.require_trait(copy, &[element]);
        }
        self.add(ExprKind::Repeat(value), self.types.intern(TyKind::Array(element, length)), span)
    }

    /// A `const` block takes part in the inference of the body around it.
    fn check_const_block(&mut self, def: DefId, expect: Expect, span: Span) -> ExprId {
        let Some(inner) = self.types.hir.body(def) else { return self.invalid(span) };
        let (source, first_local, return_type) = (self.source, self.first_local, self.return_type.take());
        self.source = inner;
        self.declare_locals();
        let value = self.check(inner.value, expect);
        (self.source, self.first_local, self.return_type) = (source, first_local, return_type);
        self.add(ExprKind::ConstBlock(value), self.type_of(value), span)
    }

    fn check_struct(
        &mut self,
        path: &hir::Path,
        written: &[(Member, hir::ExprId)],
        base: Option<hir::ExprId>,
        expect: Expect,
        span: Span,
    ) -> ExprId {
        let Some(variant) = self.resolve_variant(path, span) else {
            for value in written.iter().map(|field| field.1).chain(base) {
                self.check_coerced(value, Ty::ERROR);
            }
            return self.invalid(span);
        };
        let declared = self.variant_fields(variant);
        let expected = self.expected_inputs(declared, variant.ty, expect);
        let mut is_given = vec![false; declared.len()];
        let mut fields = Vec::with_capacity(written.len());
        for &(member, value) in written {
            let Some(position) = self.find_field(variant, member) else {
                self.check_coerced(value, Ty::ERROR);
                continue;
            };
            if std::mem::replace(&mut is_given[position], true) {
                self.error(member.span, format!("the field `{}` is given twice", self.types.hir.text(member.name)));
            }
            fields.push((position as u32, self.check_argument(value, declared[position], expected[position])));
        }
        let base = base.map(|base| self.check_coerced(base, variant.ty));
        let names = self.declaration(variant).fields.iter().map(|field| self.types.hir.text(field.name));
        let missing = names.zip(is_given).find(|&(_, is_given)| !is_given).filter(|_| fields.len() == written.len());
        match (self.types.hir.kind(variant.adt), base, missing) {
            (DefKind::Union, ..) if written.len() == 1 && base.is_none() => {}
            (DefKind::Union, ..) => return self.error(span, "a union is built from exactly one field"),
            (DefKind::Enum, Some(base), _) => return self.error(self.span_of(base), "`..` needs a struct"),
            (_, None, Some((name, _))) => drop(self.error(span, format!("the field `{name}` is missing"))),
            _ => {}
        }
        self.add(ExprKind::Construct { variant: variant.index, fields, base }, variant.ty, span)
    }

    /// A struct or variant with all its fields, in order.
    pub(super) fn construct(&mut self, ty: Ty, variant: u32, values: &[ExprId], span: Span) -> ExprId {
        let fields = values.iter().enumerate().map(|(position, &value)| (position as u32, value)).collect();
        self.add(ExprKind::Construct { variant, fields, base: None }, ty, span)
    }
}
