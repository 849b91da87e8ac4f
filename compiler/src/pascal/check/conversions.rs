//! Carries out implicit conversions, folding those of constants.

use super::compatibility::Step;
use super::type_names::TextForm;
use super::*;

pub const CURRENCY_SCALE: i128 = 10_000;

impl Checker<'_> {
    pub fn convert_operand(&mut self, operand: Operand, to: TypeId) -> ExprId {
        match &operand {
            Operand::Routines(callee) if callee.is_addressed || self.has(Flag::ClassicProcedures) => {
                if let Some(routine) = self.routine_for(callee, to) {
                    return self.routine_value(routine, callee, to);
                } else if self.is_error(to) {
                    return self.error_expr(callee.span);
                } else if matches!(self.kind(to), TypeKind::Procedure(..))
                    && !callee.is_addressed
                    && self.result_of_bare_call(callee).is_none()
                {
                    return self.wrong(callee.span, format!("this routine does not fit `{}`", self.type_name(to)));
                }
            }
            &Operand::Type(interface, span)
                if self.program.is_interface(interface) && self.takes_identifier_of(interface, to) =>
            {
                let identifier = self.interface_identifier(interface, span);
                return self.convert(identifier, to);
            }
            _ => {}
        }
        let value = self.value(operand);
        self.convert(value, to)
    }

    /// Reports a value that does not convert.
    pub fn convert(&mut self, value: ExprId, to: TypeId) -> ExprId {
        if self.type_of(value) == to {
            return value;
        } else if self.is_wrong(value) || self.is_error(to) {
            return self.error_expr(self.span_of(value));
        }
        match self.plan(value, to) {
            Some(plan) => self.carry_out(plan.step, value, to, false),
            None => self.mismatch(value, &format!("`{}`", self.type_name(to))),
        }
    }

    pub fn carry_out(&mut self, step: Step, value: ExprId, to: TypeId, is_cast: bool) -> ExprId {
        let (from, span) = (self.type_of(value), self.span_of(value));
        let halfway = match step {
            Step::Apply(conversion) => return self.apply_conversion(conversion, value, to, is_cast),
            Step::Zero => return self.expr(ExprKind::Zero, to, span),
            Step::Brackets => return self.convert_brackets(value, to),
            Step::Decay => return self.address_of(value, to),
            Step::Identifier => self.interface_identifier(from, span),
            Step::Variant => self.convert_variant(value, to),
            Step::VariantArray => self.variant_array(value, to),
            Step::Call => self.indirect_call(value, Vec::new()),
            Step::Operator(routine) => {
                self.call(Callee::new(vec![routine], Subject::None, span), vec![Operand::Value(value)])
            }
            Step::Via(ty) => {
                let halfway = self.cast(value, ty, span);
                return self.cast(halfway, to, span);
            }
        };
        self.convert(halfway, to)
    }

    fn convert_variant(&mut self, value: ExprId, to: TypeId) -> ExprId {
        let (from, span) = (self.type_of(value), self.span_of(value));
        if self.is_variant(from) && self.is_variant(to) {
            let converted = self.call_system("RtlOleVariant", &[value], span);
            return self.retype(converted, to);
        }
        let array_type = if self.is_variant(to) { from } else { to };
        let type_info = self.unchecked(ExprKind::TypeInfo(array_type), TypeId::POINTER, span);
        if self.is_variant(to) {
            let array = self.retype(value, TypeId::POINTER);
            return self.call_system("RtlArrayToVariant", &[array, type_info], span);
        }
        let array = self.temporary(to);
        let fill = self.call_system("RtlVariantToArray", &[array, value, type_info], span);
        let fill = self.evaluate(fill);
        self.sequence(vec![fill], array)
    }

    pub fn apply_conversion(&mut self, conversion: Conversion, value: ExprId, to: TypeId, is_cast: bool) -> ExprId {
        let (from, span) = (self.type_of(value), self.span_of(value));
        if matches!(conversion, Conversion::Real)
            && self.program.real(to).is_some_and(|kind| kind < RealKind::Comp)
            && let Some(unrounded) = self.unrounded_value(value)
        {
            return self.convert(unrounded, to);
        }
        let constant = match (conversion, self.program.constant(value).cloned()) {
            (Conversion::OpenArray, _) if matches!(self.kind(from), TypeKind::Literal(_)) => {
                return self.text_as_open_array(value, to);
            }
            (Conversion::Reinterpret, None) => return self.reinterpret(value, to),
            (Conversion::Ordinal, None) if !is_cast && self.has(Flag::RangeChecks) && !self.is_within(from, to) => {
                return self.expr(ExprKind::Convert(conversion, value), to, span);
            }
            (Conversion::Ordinal, Some(Constant::Integer(number))) => {
                Constant::Integer(self.fit_constant(number, to, is_cast, span))
            }
            (Conversion::Boolean, Some(Constant::Integer(number))) => {
                Constant::Integer(i128::from(number != 0) * if self.program.is_signed(to) { -1 } else { 1 })
            }
            (Conversion::Real, Some(_)) => return self.real_constant(value, to),
            (Conversion::Text, Some(constant))
                if self.program.pointee(from).is_none() || !matches!(constant, Constant::Integer(_)) =>
            {
                if let Some(stamped) = self.stamped_text(value, to) {
                    return stamped;
                }
                self.text_constant_as(value, to)
            }
            (Conversion::Set, Some(Constant::Set(set))) => Constant::Set(self.fit_set(set, to, span)),
            (Conversion::Reinterpret, Some(constant)) => constant,
            _ => return self.converted(conversion, value, to),
        };
        self.constant(constant, to, span)
    }

    fn reinterpret(&mut self, value: ExprId, to: TypeId) -> ExprId {
        match self.program.exprs[value] {
            Expr { kind: ExprKind::Routine { target, receiver }, span, .. } => {
                let needs_receiver = self.program.size(to) > POINTER_SIZE || matches!(target, Target::Virtual(_));
                self.expr(ExprKind::Routine { target, receiver: receiver.filter(|_| needs_receiver) }, to, span)
            }
            Expr { kind: ExprKind::Record(_), .. } if self.type_of(value) == to => value,
            _ => self.retype(value, to),
        }
    }

    /// Whether every value of one ordinal type is a value of the other.
    pub fn is_within(&self, inner: TypeId, outer: TypeId) -> bool {
        matches!((self.program.bounds(inner), self.program.bounds(outer)), (Some(inner), Some(outer)) if outer.0 <= inner.0 && inner.1 <= outer.1)
    }

    /// Truncates a constant to a type. That is an error where fpc says so; elsewhere fpc only warns.
    pub fn fit_constant(&self, number: i128, to: TypeId, is_cast: bool, span: Span) -> i128 {
        if let Some((low, high)) = self.program.bounds(to)
            && (number < low || number > high)
            && !is_cast
            && (self.has(Flag::RangeChecks) || self.program.is_enum(to))
        {
            self.report(span, format!("the constant {number} is outside {low}..{high}"));
        }
        fold::wrap(number, self.program.size(to), self.program.is_signed(to))
    }

    fn fit_set(&self, set: SetValue, to: TypeId, span: Span) -> SetValue {
        let TypeKind::Set { element, base } = self.kind(to) else { return set };
        let (low, high) = self.program.bounds(element).unwrap_or((0, 255));
        let mut kept = SetValue::default();
        for member in set.members() {
            if self.has(Flag::RangeChecks) && !(low..=high).contains(&i128::from(member)) {
                self.report(span, format!("the member {member} is outside {low}..{high}"));
            }
            if member >= base && u64::from(member - base) < self.program.size(to) * 8 {
                kept.insert(member);
            }
        }
        kept
    }

    /// The value of a numeric constant.
    pub fn real_value(&self, value: ExprId) -> Option<f64> {
        match *self.program.constant(value)? {
            Constant::Real(real) => Some(real),
            Constant::Integer(scaled) if self.program.real(self.type_of(value)) == Some(RealKind::Currency) => {
                Some(fold::integer_to_real(scaled) / fold::integer_to_real(CURRENCY_SCALE))
            }
            Constant::Integer(number) => Some(fold::integer_to_real(number)),
            _ => None,
        }
    }

    /// A Currency has more digits than a Double, so those of a long literal are kept aside.
    pub fn note_exact_currency(&mut self, real: f64, span: Span) {
        let Some(file) = Some(real)
            .filter(|real| (1e11..1e15).contains(real))
            .and_then(|_| self.session.sources.file_at(span.start))
        else {
            return;
        };
        let text =
            String::from_utf8_lossy(&file.text[(span.start - file.start) as usize..(span.end - file.start) as usize]);
        if let Some((whole, fraction)) = text.split_once('.')
            && let (true, Ok(scaled)) = (fraction.len() <= 4, format!("{whole}{fraction:0<4}").parse::<u64>())
        {
            self.exact_currencies.insert(real.to_bits(), i128::from(scaled));
        }
    }

    fn real_constant(&mut self, value: ExprId, to: TypeId) -> ExprId {
        let (span, real) = (self.span_of(value), self.real_value(value).unwrap_or(0.0));
        let whole =
            self.program.integer(value).filter(|_| self.program.real(self.type_of(value)) != Some(RealKind::Currency));
        let scale = match self.program.real(to) {
            Some(RealKind::Currency) => CURRENCY_SCALE,
            Some(RealKind::Comp) => 1,
            Some(RealKind::Single) => return self.constant(Constant::Real(f64::from(real as f32)), to, span),
            _ => return self.constant(Constant::Real(real), to, span),
        };
        let exact = self
            .exact_currencies
            .get(&real.abs().to_bits())
            .filter(|_| scale != 1)
            .map(|&it| if real < 0.0 { -it } else { it });
        match whole
            .map(|whole| whole * scale)
            .or(exact)
            .or_else(|| fold::scale_real(real, scale))
            .filter(|&it| i64::try_from(it).is_ok())
        {
            Some(scaled) => self.ordinal_constant(scaled, to, span),
            None => self.wrong(span, format!("this constant does not fit in `{}`", self.type_name(to))),
        }
    }

    /// How many characters a constant text has.
    pub fn constant_length(&self, value: ExprId) -> Option<usize> {
        match (self.program.constant(value)?, self.text_form(self.type_of(value))?) {
            (Constant::Text(text), _) => Some(text.len()),
            (Constant::WideText(text), _) => Some(text.len()),
            (_, (form, _)) => (form == TextForm::Character).then_some(1),
        }
    }

    /// The code page that a constant of this type is in: its own, or else the source's, which may be 0 for "unknown".
    fn code_page_of(&self, ty: TypeId) -> u16 {
        match self.program.string(ty) {
            Some(StringKind::Ansi { code_page }) if code_page != DEFAULT_CODE_PAGE && code_page != NO_CODE_PAGE => {
                code_page
            }
            _ if self.switches.code_page == 0 && self.has(Flag::Utf8Mark) => UTF8_CODE_PAGE,
            _ => self.switches.code_page,
        }
    }

    /// A constant text as UTF-16.
    pub fn wide_units(&self, value: ExprId) -> Vec<u16> {
        let page = self.code_page_of(self.type_of(value));
        match self.program.constant(value) {
            Some(Constant::WideText(text)) => text.to_vec(),
            Some(Constant::Text(text)) => code_pages::decode(text, page),
            Some(&Constant::Integer(code)) if self.program.is_char(self.type_of(value)) => {
                code_pages::decode(&[code as u8], page)
            }
            Some(&Constant::Integer(code)) => vec![code as u16],
            _ => Vec::new(),
        }
    }

    /// A constant text as bytes, for a value of type `to`.
    pub fn narrow_bytes(&self, value: ExprId, to: TypeId) -> Vec<u8> {
        let (old, new) = (self.code_page_of(self.type_of(value)), self.code_page_of(to));
        let is_kept = old == new || !code_pages::is_known(old) || !code_pages::is_known(new);
        match self.program.constant(value) {
            Some(Constant::Text(text)) if is_kept => text.to_vec(),
            Some(&Constant::Integer(code)) if self.program.is_char(self.type_of(value)) && is_kept => vec![code as u8],
            _ => code_pages::encode(
                &self.wide_units(value),
                if self.program.ordinal(to).is_some() && new == UTF8_CODE_PAGE { 0 } else { new },
            ),
        }
    }

    /// A constant text as an AnsiString that has no code page of its own: it keeps that of its type, or of the source.
    fn stamped_text(&mut self, value: ExprId, to: TypeId) -> Option<ExprId> {
        let Some(StringKind::Ansi { code_page: wanted @ (DEFAULT_CODE_PAGE | NO_CODE_PAGE) }) = self.program.string(to)
        else {
            return None;
        };
        let own = self.code_page_of(self.type_of(value));
        let is_typed = self.is_counted_string(self.type_of(value)) && own != self.code_page_of(to);
        let code_page = if is_typed && wanted == NO_CODE_PAGE { own } else { self.switches.code_page };
        if code_page == 0 {
            return None;
        }
        let stamped = self.add_type(TypeKind::String(StringKind::Ansi { code_page }), POINTER_SIZE);
        let text = self.constant(self.text_constant_as(value, stamped), stamped, self.span_of(value));
        Some(self.retype(text, to))
    }

    fn text_constant_as(&self, value: ExprId, to: TypeId) -> Constant {
        let capacity = match self.kind(to) {
            TypeKind::String(StringKind::Short { .. } | StringKind::Open) => self.program.size(to) as usize - 1,
            TypeKind::Array { element, .. } => (self.program.size(to) / self.program.size(element)) as usize,
            _ => usize::MAX,
        };
        match self.text_form(to) {
            Some((TextForm::Character, true)) => {
                Constant::Integer(self.wide_units(value).first().map_or(0, |&unit| i128::from(unit)))
            }
            Some((TextForm::Character, false)) => {
                Constant::Integer(self.narrow_bytes(value, to).first().map_or(0, |&byte| i128::from(byte)))
            }
            Some((_, true)) => {
                Constant::WideText(self.wide_units(value).into_iter().take(capacity).collect::<Vec<u16>>().into())
            }
            _ => Constant::Text(self.narrow_bytes(value, to).into_iter().take(capacity).collect::<Vec<u8>>().into()),
        }
    }

    fn text_as_open_array(&mut self, text: ExprId, to: TypeId) -> ExprId {
        let element = self.program.element(to).unwrap_or(TypeId::CHAR);
        let length =
            if self.program.is_char(element) { self.narrow_bytes(text, to).len() } else { self.wide_units(text).len() };
        let array = self.vector_type(element, length.max(1));
        let array = self.convert(text, array);
        self.converted(Conversion::OpenArray, array, to)
    }

    fn convert_brackets(&mut self, brackets: ExprId, to: TypeId) -> ExprId {
        let (items, span) = (self.bracket_items(brackets), self.span_of(brackets));
        let elements = match self.kind(to) {
            TypeKind::Set { .. } => return self.set_of(items, to, span),
            TypeKind::DynamicArray(_) if items.is_empty() => return self.ordinal_constant(0, to, span),
            TypeKind::OpenArray { of_const: true, .. } => {
                items.into_iter().map(|item| self.variant_record_element(item.0)).collect()
            }
            _ => {
                let element = self.program.element(to).unwrap_or(TypeId::ERROR);
                items
                    .into_iter()
                    .map(|item| self.convert_operand(self.bracket_operand(item.0, element), element))
                    .collect()
            }
        };
        self.expr(ExprKind::Array(elements), to, span)
    }

    fn set_of(&mut self, items: Vec<BracketItem>, ty: TypeId, span: Span) -> ExprId {
        let mut set = SetValue::default();
        let mut is_constant = true;
        for &(first, last) in &items {
            let (Some(low), Some(high)) = (self.program.integer(first), self.program.integer(last.unwrap_or(first)))
            else {
                is_constant = false;
                continue;
            };
            if low <= high && (low < 0 || high > 255) {
                return self.wrong(self.span_of(first), "the members of a set must lie in 0..255");
            }
            for member in (low..=high).map(|member| member as u8) {
                if set.contains(member) {
                    return self.wrong(self.span_of(first), format!("the member {member} is listed twice"));
                }
                set.insert(member);
            }
        }
        if items.iter().any(|&(first, last)| self.is_wrong(first) || last.is_some_and(|last| self.is_wrong(last))) {
            return self.error_expr(span);
        }
        let kind = if is_constant {
            ExprKind::Constant(Constant::Set(self.fit_set(set, ty, span)))
        } else {
            ExprKind::SetOf(items)
        };
        self.expr(kind, ty, span)
    }

    /// Converts an element of an `array of const` to a type that a TVarRec holds.
    pub fn variant_record_element(&mut self, value: ExprId) -> ExprId {
        let value = self.computed(value);
        let (from, span) = (self.type_of(value), self.span_of(value));
        let to = match self.kind(from) {
            TypeKind::Ordinal(ordinal) => match ordinal.class {
                OrdinalClass::Integer if self.program.size(from) == 8 => self.widest_of_sign(from),
                OrdinalClass::Integer if self.has(Flag::RangeChecks) && !self.is_delphi() => {
                    return self.convert(value, TypeId::LONG_INT);
                }
                OrdinalClass::Integer | OrdinalClass::Enum(_) => TypeId::LONG_INT,
                OrdinalClass::Boolean | OrdinalClass::CBoolean => TypeId::BOOLEAN,
                OrdinalClass::Char | OrdinalClass::WideChar => self.character_of(from),
            },
            TypeKind::Real(RealKind::Currency) => TypeId::CURRENCY,
            TypeKind::Real(_) => TypeId::EXTENDED,
            TypeKind::Literal(LiteralKind::Text) if self.default_string() != TypeId::UNICODE_STRING => {
                TypeId::ANSI_STRING
            }
            TypeKind::Literal(LiteralKind::Text | LiteralKind::WideText) => TypeId::UNICODE_STRING,
            TypeKind::Literal(LiteralKind::Nil) | TypeKind::Procedure(_, ProcedureKind::Plain) => TypeId::POINTER,
            TypeKind::Array { element, .. } if self.program.is_wide_char(element) => {
                return self.address_of(value, TypeId::PWIDE_CHAR);
            }
            TypeKind::Array { element, .. } if self.program.is_char(element) => {
                return self.address_of(value, TypeId::PCHAR);
            }
            TypeKind::Error
            | TypeKind::String(_)
            | TypeKind::Pointer(_)
            | TypeKind::ClassReference(_)
            | TypeKind::Variant { .. } => from,
            _ if self.is_instance_pointer(from) => from,
            _ => return self.mismatch(value, "a value that `array of const` can hold"),
        };
        self.cast(value, to, span)
    }

    pub fn widest_of_sign(&self, ty: TypeId) -> TypeId {
        if self.program.is_signed(ty) { TypeId::INT64 } else { TypeId::QWORD }
    }

    /// Gives a literal the type that it has when nothing asks for another.
    pub fn settle(&mut self, value: ExprId) -> ExprId {
        let TypeKind::Literal(kind) = self.kind_of(value) else { return value };
        let ty = match kind {
            LiteralKind::Nil => TypeId::POINTER,
            LiteralKind::Text if self.constant_length(value) > Some(255) && !self.has(Flag::LongStrings) => {
                TypeId::ANSI_STRING
            }
            LiteralKind::Text => self.default_string(),
            LiteralKind::WideText => TypeId::UNICODE_STRING,
            LiteralKind::Brackets => return self.settle_brackets(value),
        };
        self.convert(value, ty)
    }

    fn settle_brackets(&mut self, brackets: ExprId) -> ExprId {
        let items = self.bracket_items(brackets);
        let Some(&(first, _)) = items.first() else {
            let ty = self.add_type(TypeKind::Set { element: TypeId::VOID, base: 0 }, 4);
            return self.constant(Constant::Set(SetValue::default()), ty, self.span_of(brackets));
        };
        let class = match self.program.ordinal_class(self.type_of(first)) {
            Some(OrdinalClass::WideChar) => OrdinalClass::Char,
            Some(class) => class,
            None => return self.mismatch(first, "an ordinal"),
        };
        let limits = match class {
            OrdinalClass::Enum(_) => self.program.enum_members(self.type_of(first)).iter().map(|member| member.1).max(),
            OrdinalClass::Boolean => Some(1),
            _ => None,
        };
        // A list of constant integers takes no more room than it needs.
        let bounds = items.iter().flat_map(|&(first, last)| [first, last.unwrap_or(first)]);
        let numbers: Option<Vec<i128>> = bounds.map(|bound| self.program.integer(bound)).collect();
        let numbers = numbers.filter(|_| class == OrdinalClass::Integer).unwrap_or_default();
        let (low, high) = (numbers.iter().copied().min(), numbers.iter().copied().max().or(limits));
        let element = self.ordinal_type(class, low.unwrap_or(0).clamp(0, 255), high.unwrap_or(255).clamp(0, 255), 1);
        let element = if self.is_within(element, self.type_of(first))
            && class != OrdinalClass::Integer
            && self.is_within(self.type_of(first), element)
        {
            self.type_of(first)
        } else {
            element
        };
        let set = self.set_type(element);
        self.convert(brackets, set)
    }
}
