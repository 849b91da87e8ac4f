//! The magic routines that ask about a type: `SizeOf`, `High`, `Length`, `Default`, `TypeInfo` and their kin.

use super::super::type_names::TextForm;
use super::super::*;
use crate::pascal::lower::type_info::type_kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Size,
    Bits,
    Low,
    High,
    Length,
    Default,
    TypeInfo,
    Vmt,
    Kind,
    IsManaged,
    Layout,
}

impl Checker<'_> {
    pub fn measure(&mut self, measure: Measure, operand: Operand, span: Span) -> ExprId {
        let is_type = matches!(operand, Operand::Type(..));
        let value = match operand {
            Operand::Type(ty, at) => self.expr(ExprKind::Error, ty, at),
            operand => self.value(operand),
        };
        let value = if matches!(measure, Measure::Low | Measure::High | Measure::Length) && !is_type {
            self.computed(value)
        } else {
            value
        };
        let ty = self.type_of(value);
        let is_dynamic = matches!(self.kind(ty), TypeKind::DynamicArray(_)) || self.is_counted_string(ty);
        match measure {
            _ if self.is_error(ty) => self.error_expr(span),
            Measure::High | Measure::Length | Measure::Size if self.is_unmeasured(value) => {
                self.wrong(span, "a `cdecl` routine does not know the length of an open parameter")
            }
            Measure::Size => self.size_of(value, is_type, span),
            Measure::Bits => self.bit_size_of(value, is_type, span),
            Measure::High | Measure::Length if is_type && is_dynamic => {
                self.wrong(span, "only a value of this type has a length")
            }
            Measure::Length if is_type && self.program.bounds(ty).is_none() => {
                self.mismatch(value, "a value or a static array")
            }
            Measure::Low | Measure::High => {
                let bound = self.bound(value, measure == Measure::High, span);
                self.string_position(value, bound, Key::Minus)
            }
            Measure::Length if self.is_short_string(ty) => {
                let length = self.length(value, span);
                self.cast(length, TypeId::BYTE, span)
            }
            Measure::Length => self.length(value, span),
            Measure::Default if is_type => self.default_value(ty, span),
            Measure::Default => self.wrong(self.span_of(value), "expected a type"),
            Measure::Layout => self.layout_of(value, span),
            Measure::Vmt => self.vmt_of(value, is_type, span),
            Measure::IsManaged => self.boolean_constant(self.program.types[ty].managed, span),
            Measure::TypeInfo if self.has_gaps(ty) => {
                self.wrong(span, "an enumeration with gaps has no type information")
            }
            Measure::TypeInfo | Measure::Kind => {
                let value = self.settle(value);
                let ty = self.type_of(value);
                if measure == Measure::TypeInfo {
                    return self.expr(ExprKind::TypeInfo(ty), TypeId::POINTER, span);
                }
                self.ordinal_constant(type_kind(&self.program, ty) as i128, self.system_type("ttypekind"), span)
            }
        }
    }

    fn is_unmeasured(&self, value: ExprId) -> bool {
        let routine = self.root_variable(value).and_then(|variable| self.program.variables[variable].routine);
        matches!(self.kind_of(value), TypeKind::OpenArray { .. } | TypeKind::String(StringKind::Open))
            && routine.is_some_and(|routine| self.program.signature(routine).convention == Convention::Cdecl)
    }

    fn size_of(&mut self, value: ExprId, is_type: bool, span: Span) -> ExprId {
        let ty = self.type_of(value);
        let structure = self.program.structure(ty).map(|structure| &self.program.structures[structure]);
        let size = match self.kind(ty) {
            TypeKind::OpenArray { element, .. } => {
                let (length, size) =
                    (self.length(value, span), self.integer_constant(i128::from(self.program.size(element)), span));
                return self.binary(Key::Star, length, size, span);
            }
            TypeKind::String(StringKind::Open) if !is_type => {
                let (capacity, one) = (self.bound(value, true, span), self.integer_constant(1, span));
                return self.binary(Key::Plus, capacity, one, span);
            }
            _ if structure.is_some_and(|it| it.kind == StructureKind::Object && it.vmt_offset.is_some())
                && self.may_be_descendant(value) =>
            {
                return self.expr(ExprKind::Magic(Magic::InstanceSize, vec![value]), TypeId::INT64, span);
            }
            TypeKind::Literal(LiteralKind::Text) => self.constant_length(value).unwrap_or(0) as u64,
            TypeKind::Literal(LiteralKind::WideText) => 2 * self.constant_length(value).unwrap_or(0) as u64,
            TypeKind::Structure(helper) if self.self_type(helper) != ty => POINTER_SIZE,
            TypeKind::Void => return self.mismatch(value, "a value or a type"),
            _ if self.is_bit_field(value) => return self.wrong(span, "a bitpacked element has no size in bytes"),
            _ => {
                let value = self.settle(value);
                let ty = self.require_storable(self.type_of(value), span);
                self.program.size(ty)
            }
        };
        self.ordinal_constant(i128::from(size), TypeId::INT64, span)
    }

    /// An object reached by reference may be of a descendant type.
    fn may_be_descendant(&self, object: ExprId) -> bool {
        match self.program.exprs[object].kind {
            ExprKind::Variable(variable) => {
                matches!(self.program.variables[variable].storage, Storage::Parameter(Passing::Var | Passing::Const))
            }
            ExprKind::Dereference(pointer) => self.program.constant(pointer).is_none(),
            _ => false,
        }
    }

    fn bit_size_of(&mut self, value: ExprId, is_type: bool, span: Span) -> ExprId {
        if let Some(width) = self.packed_width(self.type_of(value)).filter(|_| self.is_bit_field(value)) {
            return self.integer_constant(i128::from(width), span);
        }
        let (size, eight) = (self.size_of(value, is_type, span), self.integer_constant(8, span));
        self.binary(Key::Star, size, eight, span)
    }

    /// `Low` or `High`.
    pub fn bound(&mut self, value: ExprId, is_high: bool, span: Span) -> ExprId {
        // To fpc a literal is an array that starts at 0, although indexing it starts at 1.
        if let (TypeId::TEXT_LITERAL, Some(length)) = (self.type_of(value), self.constant_length(value)) {
            return self.ordinal_constant(if is_high { length.max(1) as i128 - 1 } else { 0 }, TypeId::LONG_INT, span);
        }
        let value = self.settle(value);
        let ty = self.type_of(value);
        let ordinal = match self.kind(ty) {
            TypeKind::Ordinal(Ordinal { class: OrdinalClass::CBoolean, .. }) => {
                return self.ordinal_constant(-i128::from(is_high), ty, span);
            }
            TypeKind::Ordinal(_) => ty,
            TypeKind::Set { element, .. } if self.program.is_integer(element) && self.is_untyped_set(value) => {
                TypeId::BYTE
            }
            TypeKind::Array { index, .. } | TypeKind::Set { element: index, .. } if index != TypeId::VOID => index,
            TypeKind::String(StringKind::Short { capacity }) if is_high => {
                return self.integer_constant(i128::from(capacity), span);
            }
            TypeKind::String(StringKind::Open) if is_high => {
                return self.expr(ExprKind::Magic(Magic::Capacity, vec![value]), TypeId::INT64, span);
            }
            TypeKind::String(_) if is_high => return self.length(value, span),
            TypeKind::DynamicArray(_) | TypeKind::OpenArray { .. } if is_high => {
                let (length, one) = (self.length(value, span), self.ordinal_constant(1, TypeId::INT64, span));
                return self.unchecked(ExprKind::Binary(BinaryOperator::Subtract, length, one), TypeId::INT64, span);
            }
            TypeKind::String(_) | TypeKind::DynamicArray(_) | TypeKind::OpenArray { .. } => {
                return self.integer_constant(i128::from(self.is_counted_string(ty)), span);
            }
            _ => return self.mismatch(value, "an ordinal, array, set or string"),
        };
        let (low, high) = self.program.bounds(ordinal).unwrap_or((0, 0));
        self.ordinal_constant(if is_high { high } else { low }, ordinal, span)
    }

    pub fn length(&mut self, value: ExprId, span: Span) -> ExprId {
        let ty = self.type_of(value);
        let value = match (self.kind(ty), self.text_form(ty), self.constant_length(value)) {
            (_, _, Some(length)) => return self.ordinal_constant(length as i128, TypeId::INT64, span),
            (_, Some((TextForm::Character, _)), _) => return self.integer_constant(1, span),
            (TypeKind::Array { .. }, ..) => {
                let (low, high) = self.program.bounds(ty).unwrap_or((0, 0));
                return self.ordinal_constant(high - low + 1, TypeId::INT64, span);
            }
            (TypeKind::Variant { .. }, ..) => self.convert(value, TypeId::ANSI_STRING),
            (TypeKind::DynamicArray(_) | TypeKind::OpenArray { .. }, ..) | (_, Some(_), _) => value,
            _ => return self.mismatch(value, "a string or an array"),
        };
        self.expr(ExprKind::Magic(Magic::Length, vec![value]), TypeId::INT64, span)
    }

    fn default_value(&mut self, ty: TypeId, span: Span) -> ExprId {
        let ty = self.require_storable(ty, span);
        let constant = match self.kind(ty) {
            _ if self.holds(ty, |kind| matches!(kind, TypeKind::File(_))) && !self.is_delphi() => {
                return self.wrong(span, "a file has no default value");
            }
            TypeKind::Real(RealKind::Single | RealKind::Double | RealKind::Extended) => Constant::Real(0.0),
            TypeKind::Ordinal(_) | TypeKind::Real(_) => Constant::Integer(0),
            TypeKind::Set { .. } => Constant::Set(SetValue::default()),
            TypeKind::String(StringKind::Unicode | StringKind::Wide) => Constant::WideText(Vec::new().into()),
            TypeKind::String(_) => Constant::Text(Vec::new().into()),
            _ if self.is_address(ty) => Constant::Integer(0),
            _ => return self.expr(ExprKind::Zero, ty, span),
        };
        self.constant(constant, ty, span)
    }

    fn vmt_of(&mut self, value: ExprId, is_type: bool, span: Span) -> ExprId {
        let subject = if is_type { Subject::Type(self.type_of(value)) } else { Subject::Value(value) };
        if self
            .program
            .structure(self.subject_type(subject))
            .is_none_or(|it| self.program.structures[it].vmt_offset.is_none())
        {
            return self.mismatch(value, "an object with a VMT");
        }
        let class = self.class_of(subject, span);
        self.retype(class, TypeId::POINTER)
    }
}
