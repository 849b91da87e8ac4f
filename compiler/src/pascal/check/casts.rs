//! Explicit conversions: `T(x)`, `is` and `as`.

use super::type_names::TextForm;
use super::*;

impl Checker<'_> {
    pub fn cast_operand(&mut self, operand: Operand, to: TypeId, span: Span) -> ExprId {
        let is_procedural = matches!(self.kind(to), TypeKind::Procedure(..));
        let value = match &operand {
            Operand::Routines(callee) if self.routine_for(callee, to).is_some() => {
                return self.convert_operand(operand, to);
            }
            Operand::Routines(callee)
                if (is_procedural || self.program.size(to) > POINTER_SIZE) && callee.is_addressed =>
            {
                self.routine_address(callee, false)
            }
            Operand::Routines(callee) if !callee.is_addressed && self.result_of_bare_call(callee).is_none() => {
                self.routine_address(callee, false)
            }
            Operand::Type(ty, _) if self.program.is_interface(*ty) => return self.convert_operand(operand, to),
            _ => self.value(operand),
        };
        let value =
            if is_procedural || self.program.size(to) == 2 * POINTER_SIZE { value } else { self.computed(value) };
        // A cast that may yet be assigned to has to stay a place.
        let is_checked = self.has(Flag::ObjectChecks)
            && self.program.is_class(self.type_of(value))
            && self.program.is_class(to)
            && !(self.is_place(value) && matches!(self.token.key, Key::Assign | Key::Comma | Key::CloseParen));
        let result = if is_checked {
            self.class_operation(Key::As, value, Operand::Type(to, span), span)
        } else {
            let value = self.checked_class_reference(value, to, span);
            self.cast(value, to, span)
        };
        let result = self.program.exprs.push(Expr { span, ..self.program.exprs[result].clone() });
        if self.property_values.contains(&value) {
            self.property_values.insert(result);
        }
        result
    }

    /// Under `{$objectchecks on}`, a class reference that is cast to a class must descend from it.
    fn checked_class_reference(&mut self, value: ExprId, to: TypeId, span: Span) -> ExprId {
        let is_reference = matches!(self.kind_of(value), TypeKind::ClassReference(_));
        if is_reference && self.has(Flag::ObjectChecks) && self.program.is_class(to) && self.at(Key::Dot) {
            return self.class_operation(Key::As, value, Operand::Type(to, span), span);
        }
        value
    }

    pub fn cast(&mut self, value: ExprId, to: TypeId, span: Span) -> ExprId {
        let from = self.type_of(value);
        if self.is_error(from) || self.is_error(to) {
            return self.error_expr(span);
        }
        if let Some(result) = self.scalar_cast(value, to) {
            return result;
        }
        let is_ansi = |ty: TypeId| matches!(self.program.string(ty), Some(StringKind::Ansi { .. }));
        let is_raw = to == TypeId::RAW_BYTE_STRING || (from == TypeId::RAW_BYTE_STRING && to == TypeId::ANSI_STRING);
        let is_assigned = from == TypeId::RAW_BYTE_STRING && is_ansi(to) && self.at(Key::Assign);
        if (is_raw || is_assigned) && is_ansi(from) && self.program.constant(value).is_none() {
            return self.retype(value, to);
        }
        if self.cast_takes_bits(value, to) {
            return self.number_bits_as(value, to, span);
        }
        let step = match self.builtin_plan(value, to) {
            Some(plan) => Some(plan.step),
            None => self.explicit_operator(value, to).or_else(|| self.operator_plan(value, to).map(|plan| plan.step)),
        };
        if let Some(step) = step {
            let result = self.carry_out(step, value, to, true);
            return self.materialize(result);
        }
        match self.forced_cast(value, to, span) {
            Some(result) => result,
            None => self.wrong(span, format!("cannot cast `{}` to `{}`", self.type_name(from), self.type_name(to))),
        }
    }

    /// In Borland's modes, a cast to a real type mostly keeps the bits of a number and not its value.
    fn cast_takes_bits(&self, value: ExprId, to: TypeId) -> bool {
        let from = self.type_of(value);
        let is_constant = self.program.constant(value).is_some();
        // Extended is left out: under fpc, nothing else is as wide.
        let is_wide = |kind: RealKind| matches!(kind, RealKind::Double | RealKind::Comp | RealKind::Currency);
        match (self.program.real(from), self.program.real(to)) {
            (_, None | Some(RealKind::Extended)) => false,
            (None, Some(_)) => self.is_borland() && self.program.is_integer(from),
            (Some(old), Some(new)) => self.is_delphi() && !is_constant && old != new && is_wide(old) && is_wide(new),
        }
    }

    fn number_bits_as(&mut self, value: ExprId, to: TypeId, span: Span) -> ExprId {
        let size = self.program.size(to);
        if self.program.constant(value).is_some() {
            let carrier = if size == 4 { TypeId::LONG_WORD } else { TypeId::QWORD };
            let bits = self.cast(value, carrier, span);
            let bits = self.converted(Conversion::Ordinal, bits, carrier);
            return self.retype(bits, to);
        }
        if self.program.size(self.type_of(value)) != size {
            return self.wrong(span, "in modes delphi and tp, a cast does not convert an integer to a real");
        }
        self.retype(value, to)
    }

    /// Between ordinals and addresses.
    fn scalar_cast(&mut self, value: ExprId, to: TypeId) -> Option<ExprId> {
        let from = self.type_of(value);
        let is_scalar = |ty: TypeId| self.program.ordinal(ty).is_some() || self.is_address(ty);
        let both_characters = self
            .text_form(from)
            .zip(self.text_form(to))
            .is_some_and(|(old, new)| old.0 == TextForm::Character && old != new);
        if !is_scalar(from)
            || !is_scalar(to)
            || both_characters
            || (self.program.is_boolean(from) && self.program.is_boolean(to) && !self.at(Key::Assign))
        {
            return None;
        }
        if self.is_instance_pointer(from)
            && self.is_instance_pointer(to)
            && self.program.is_class(from) != self.program.is_class(to)
        {
            return None;
        }
        let is_constant = self.program.integer(value).is_some();
        let same_size = self.program.size(from) == self.program.size(to);
        if !same_size
            && !is_constant
            && !self.is_delphi()
            && (self.is_instance_pointer(from) || self.is_instance_pointer(to))
        {
            return None;
        }
        let conversion = match same_size {
            true if !is_constant => Conversion::Reinterpret,

            _ if self.program.constant(value).is_some() && !is_constant => return None,
            _ => Conversion::Ordinal,
        };
        Some(self.apply_conversion(conversion, value, to, true))
    }

    /// What no implicit conversion does.
    fn forced_cast(&mut self, value: ExprId, to: TypeId, span: Span) -> Option<ExprId> {
        let from = self.type_of(value);
        match (self.text_form(from), self.text_form(to)) {
            (Some((TextForm::String(_), is_wide)), Some((TextForm::Pointer, to_wide)))
                if self.is_counted_string(from) =>
            {
                let string = if to_wide { TypeId::UNICODE_STRING } else { TypeId::ANSI_STRING };
                let value = if is_wide == to_wide { value } else { self.convert(value, string) };
                return Some(self.converted(Conversion::TextPointer, value, to));
            }
            (Some((TextForm::Pointer, _)), Some((TextForm::String(_), _))) => {
                return Some(self.converted(Conversion::Text, value, to));
            }
            (Some((TextForm::Literal, false)), _) if self.program.ordinal(to).is_some() => {
                let (bytes, size) = (self.narrow_bytes(value, TypeId::PCHAR), self.program.size(to) as usize);
                let bits = (bytes.len().max(1) == size).then(|| self.session.options.target.layout().read(&bytes))?;
                return self.bits_as(bits, to, span);
            }
            (Some((TextForm::Literal, is_wide)), None) if self.is_address(to) => {
                let pointer = self.convert(value, if is_wide { TypeId::PWIDE_CHAR } else { TypeId::PCHAR });
                return Some(self.retype(pointer, to));
            }
            _ => {}
        }
        if self.program.types[from].managed && self.program.is_interface(from) && self.program.is_class(to) {
            let class = self.class_value(to, span);
            let instance = self.call_system("IntfToObject", &[value, class], span);
            return Some(self.retype(instance, to));
        }
        let value = self.settle(value);
        let from = self.type_of(value);
        if let Some(&Constant::Set(set)) = self.program.constant(value)
            && self.program.is_integer(to)
            && self.is_untyped_set(value)
            && self.program.size(from) != self.program.size(to)
            && set.members().all(|member| u64::from(member) < 8 * self.program.size(to))
        {
            // It has whichever size is wanted.
            return self.bits_as(set.0[0], to, span);
        }
        let has_any_size = matches!(self.kind(from), TypeKind::Untyped | TypeKind::OpenArray { .. });
        let is_code =
            matches!(self.program.exprs[value].kind, ExprKind::Routine { .. }) && self.program.size(to) == POINTER_SIZE;
        let is_view =
            self.program.structure_kind(to) == Some(StructureKind::Object) && self.class_distance(to, from).is_some();
        let is_refused = self.program.is_class(from) && self.program.is_interface(to) && !self.is_delphi();
        if from == TypeId::VOID
            || is_refused
            || !(self.program.size(from) == self.program.size(to) || has_any_size || is_code || is_view)
        {
            return None;
        }
        Some(match self.constant_bits(value).and_then(|bits| self.bits_as(bits, to, span)) {
            Some(result) => result,
            None if is_code => self.apply_conversion(Conversion::Reinterpret, value, to, true),
            None => self.retype(value, to),
        })
    }

    /// A constant set without a declared type.
    pub fn is_untyped_set(&self, value: ExprId) -> bool {
        matches!(self.program.constant(value), Some(Constant::Set(_)))
            && self.program.types[self.type_of(value)].name.is_none()
    }

    /// The bits of a set, a real or a string are no constant to fpc, so `not` and `shl` keep to the width of their type.
    fn bits_as(&mut self, bits: u64, to: TypeId, span: Span) -> Option<ExprId> {
        let constant = self.constant(self.constant_from_bits(bits, to)?, to, span);
        Some(if self.program.is_integer(to) { self.converted(Conversion::Ordinal, constant, to) } else { constant })
    }

    fn constant_bits(&self, value: ExprId) -> Option<u64> {
        let size = self.program.size(self.type_of(value));
        match (self.program.constant(value)?, self.kind_of(value)) {
            (&Constant::Integer(number), _) => Some(number as u64),
            (&Constant::Real(real), _) => {
                Some(if size == 4 { u64::from((real as f32).to_bits()) } else { real.to_bits() })
            }
            (Constant::Set(set), TypeKind::Set { base: 0, .. }) if size <= 8 && !self.program.big_endian => {
                Some(set.0[0])
            }
            _ => None,
        }
    }

    fn constant_from_bits(&self, bits: u64, ty: TypeId) -> Option<Constant> {
        let size = self.program.size(ty);
        match self.kind(ty) {
            TypeKind::Ordinal(ordinal) => Some(Constant::Integer(fold::wrap(i128::from(bits), size, ordinal.low < 0))),
            TypeKind::Set { base: 0, .. } if !self.program.big_endian => {
                Some(Constant::Set(SetValue([fold::wrap(i128::from(bits), size, false) as u64, 0, 0, 0])))
            }
            _ => None,
        }
    }

    /// `value is T` or `value as T`.
    pub fn class_operation(&mut self, key: Key, value: ExprId, target: Operand, span: Span) -> ExprId {
        let value = self.computed(value);
        if let Operand::Type(interface, _) = target
            && self.program.is_interface(interface)
        {
            return self.interface_operation(key, value, interface, span);
        }
        let class = self.value(target);
        let TypeKind::ClassReference(wanted) = self.kind_of(class) else {
            return self.mismatch(class, "a class or interface");
        };
        let from = self.subject_type(Subject::Value(value));
        if self.is_error(from) {
            return self.error_expr(span);
        } else if self.program.is_interface(from) && self.program.types[from].managed {
            let found = |this: &mut Self, value| this.call_system("IntfToObject", &[value, class], span);
            return self.query_outcome(key, value, wanted, found);
        } else if !self.program.is_class(from) || (key == Key::Is && from != self.type_of(value)) {
            return self.mismatch(value, "an instance of a class");
        }
        let is_vague = self.cx.place.is_template || self.cx.instance_depth > 0;
        if self.class_distance(wanted, from).is_none() && self.class_distance(from, wanted).is_none() && !is_vague {
            return self
                .wrong(span, format!("`{}` and `{}` are not related", self.type_name(from), self.type_name(wanted)));
        }
        let (routine, ty) = match key {
            Key::Is => ("ObjectIs", TypeId::BOOLEAN),
            _ if from == self.type_of(value) => ("ObjectAs", wanted),
            _ => ("ClassAs", self.type_of(class)),
        };
        let result = self.call_system(routine, &[value, class], span);
        self.retype(result, ty)
    }

    fn interface_operation(&mut self, key: Key, value: ExprId, interface: TypeId, span: Span) -> ExprId {
        let from = self.type_of(value);
        let routine = match (self.program.is_class(from), self.program.types[interface].managed) {
            (true, true) => "QueryObject",
            (true, false) => "QueryCorba",
            (false, true) if self.program.is_interface(from) && self.program.types[from].managed => "QueryIntf",
            _ => return self.mismatch(value, "an instance of a class, or a COM interface"),
        };
        let identifier = self.interface_identifier(interface, span);
        self.query_outcome(key, value, interface, |this, value| this.call_system(routine, &[value, identifier], span))
    }

    /// Tests what a query yields: `is` asks whether it is nil, and `as` fails if it is, unless the value was.
    fn query_outcome(
        &mut self,
        key: Key,
        value: ExprId,
        ty: TypeId,
        query: impl FnOnce(&mut Self, ExprId) -> ExprId,
    ) -> ExprId {
        let span = self.span_of(value);
        let nil = self.ordinal_constant(0, TypeId::NIL, span);
        if key == Key::Is {
            let found = query(self, value);
            return self.binary(Key::NotEqual, found, nil, span);
        }
        let mut statements = Vec::new();
        let value = self.stable_place(value, &mut statements);
        let found = query(self, value);
        let found = self.stable_value(found, &mut statements);
        let (is_missing, was_present) =
            (self.binary(Key::Equal, found, nil, span), self.binary(Key::NotEqual, value, nil, span));
        let has_failed = self.binary(Key::And, is_missing, was_present, span);
        let failure = self.call_system("InvalidCast", &[], span);
        let failure = self.evaluate(failure);
        statements.push(self.if_then(has_failed, failure, None));
        let result = self.retype(found, ty);
        self.sequence(statements, result)
    }
}
