//! The magic routines on strings, arrays and sets.

use super::super::*;

impl Checker<'_> {
    fn magic(&mut self, magic: Magic, arguments: Vec<ExprId>, ty: TypeId, span: Span) -> ExprId {
        if arguments.iter().any(|&argument| self.is_wrong(argument)) {
            return self.error_expr(span);
        }
        self.expr(ExprKind::Magic(magic, arguments), ty, span)
    }

    /// `leading`, followed by `numbers` as Int64s.
    fn with_numbers(&mut self, leading: &[ExprId], numbers: &[ExprId]) -> Vec<ExprId> {
        let mut arguments = leading.to_vec();
        arguments.extend(numbers.iter().map(|&number| self.convert(number, TypeId::INT64)));
        arguments
    }

    pub fn change_set(&mut self, magic: Magic, values: &[ExprId], span: Span) -> ExprId {
        let TypeKind::Set { element, .. } = self.kind_of(values[0]) else { return self.mismatch(values[0], "a set") };
        let arguments = vec![self.require_assignable(values[0]), self.convert(values[1], element)];
        self.magic(magic, arguments, TypeId::VOID, span)
    }

    pub fn set_length(&mut self, values: &[ExprId], span: Span) -> ExprId {
        let mut ty = self.type_of(values[0]);
        if self.program.string(ty).is_none() || values.len() > 2 {
            for _ in 1..values.len() {
                ty = match self.kind(ty) {
                    TypeKind::DynamicArray(element) => element,
                    TypeKind::Error => ty,
                    _ => return self.mismatch(values[0], "a string, or a dynamic array with that many dimensions"),
                };
            }
        }
        let place = self.require_assignable(values[0]);
        let arguments = self.with_numbers(&[place], &values[1..]);
        self.magic(Magic::SetLength, arguments, TypeId::VOID, span)
    }

    /// Any text as a string.
    fn as_string(&mut self, value: ExprId) -> ExprId {
        let ty = match self.kind_of(value) {
            TypeKind::String(_) => return value,
            TypeKind::Variant { .. } => TypeId::ANSI_STRING,
            TypeKind::Literal(_) => return self.settle(value),
            _ => self.common_string(&[value]),
        };
        self.convert(value, ty)
    }

    pub fn copy(&mut self, values: &[ExprId], span: Span) -> ExprId {
        let source = values[0];
        let (magic, source, ty) = match self.kind_of(source) {
            TypeKind::DynamicArray(_) => (Magic::CopyArray, source, self.type_of(source)),
            TypeKind::OpenArray { element, .. } if !self.program.is_char(element) => {
                self.refuse_relocatable(element, "a dynamic array", span);
                (Magic::CopyArray, source, self.add_type(TypeKind::DynamicArray(element), POINTER_SIZE))
            }
            _ if values.len() == 1 => return self.mismatch(source, "a dynamic array"),
            _ => {
                let string = self.as_string(source);
                let ty = self.type_of(string);
                (Magic::CopyString, string, if self.is_short_string(ty) { TypeId::SHORT_STRING } else { ty })
            }
        };
        let first = values.get(1).copied().unwrap_or_else(|| self.integer_constant(0, span));
        let count = values.get(2).copied().unwrap_or_else(|| self.integer_constant(i128::from(i64::MAX), span));
        let arguments = self.with_numbers(&[source], &[first, count]);
        self.magic(magic, arguments, ty, span)
    }

    pub fn insert(&mut self, values: &[ExprId], span: Span) -> ExprId {
        let (mut source, ty) = (values[0], self.type_of(values[1]));
        let (magic, wanted) = match self.kind(ty) {
            TypeKind::String(_) if self.type_of(source) == self.character_of(ty) => {
                (Magic::InsertString, self.type_of(source))
            }
            TypeKind::String(_) => {
                (Magic::InsertString, if self.is_short_string(ty) { TypeId::SHORT_STRING } else { ty })
            }
            TypeKind::DynamicArray(_) => {
                if self.type_of(source) == TypeId::NIL || self.builtin_plan(source, ty).is_none() {
                    source = self.expr(ExprKind::SetOf(vec![(source, None)]), TypeId::BRACKETS, self.span_of(source));
                }
                (Magic::InsertArray, ty)
            }
            _ => return self.mismatch(values[1], "a string or a dynamic array"),
        };
        let leading = [self.convert(source, wanted), self.require_assignable(values[1])];
        let arguments = self.with_numbers(&leading, &values[2..]);
        self.magic(magic, arguments, TypeId::VOID, span)
    }

    pub fn delete(&mut self, values: &[ExprId], span: Span) -> ExprId {
        let magic = match self.kind_of(values[0]) {
            TypeKind::String(_) => Magic::DeleteString,
            TypeKind::DynamicArray(_) => Magic::DeleteArray,
            _ => return self.mismatch(values[0], "a string or a dynamic array"),
        };
        let place = self.require_assignable(values[0]);
        let arguments = self.with_numbers(&[place], &values[1..]);
        self.magic(magic, arguments, TypeId::VOID, span)
    }

    pub fn concat(&mut self, values: &[ExprId], span: Span) -> ExprId {
        let is_joinable = |ty: TypeId| {
            ty == TypeId::BRACKETS
                || self.program.element(ty).is_some()
                || self.text_form(ty).is_some()
                || self.is_variant(ty)
        };
        if let Some(&odd_one) = values.iter().find(|&&value| !is_joinable(self.type_of(value))) {
            return self.mismatch(odd_one, "a string or a dynamic array");
        }
        if values.iter().all(|&value| self.type_of(value) == TypeId::BRACKETS) {
            let items = values.iter().flat_map(|&value| self.bracket_items(value)).collect();
            return self.expr(ExprKind::SetOf(items), TypeId::BRACKETS, span);
        }
        let array = values
            .iter()
            .map(|&value| self.type_of(value))
            .find(|&ty| matches!(self.kind(ty), TypeKind::DynamicArray(_)));
        let mut whole = array.map_or(values[0], |ty| self.convert(values[0], ty));
        for &value in &values[1..] {
            whole = match array {
                Some(ty) => {
                    let part = self.convert(value, ty);
                    self.concatenation(whole, part, ty, span)
                }
                None => self.binary(Key::Plus, whole, value, span),
            };
        }
        whole
    }

    pub fn leading_slice(&mut self, array: ExprId, count: ExprId, span: Span) -> ExprId {
        if let Some(count) = self.program.integer(count).filter(|_| self.type_of(array) == TypeId::BRACKETS) {
            let items = self.bracket_items(array).into_iter().take(usize::try_from(count).unwrap_or(0)).collect();
            return self.expr(ExprKind::SetOf(items), TypeId::BRACKETS, span);
        }
        if self.program.element(self.type_of(array)).is_none() {
            return self.mismatch(array, "an array");
        }
        let low = self.program.bounds(self.type_of(array)).map_or(0, |bounds| bounds.0);
        let (first, before, count) =
            (self.integer_constant(low, span), self.integer_constant(low - 1, span), self.require_integer(count));
        let last = self.binary(Key::Plus, count, before, span);
        self.slice(array, first, last)
    }

    /// `Pack` and `Unpack` copy between all of `packed` and the part of `loose` from `start` on.
    pub fn repack(&mut self, loose: ExprId, start: ExprId, packed: ExprId, is_packing: bool, span: Span) -> ExprId {
        let (Some((low, high)), Some(_)) =
            (self.program.bounds(self.type_of(packed)), self.program.element(self.type_of(packed)))
        else {
            return self.mismatch(packed, "a static array");
        };
        let loose_index = match self.kind_of(loose) {
            TypeKind::Array { index, packed_bits: 0, .. } => index,
            TypeKind::DynamicArray(_) | TypeKind::OpenArray { .. } => TypeId::INT64,
            _ => return self.mismatch(loose, "an array that is not packed"),
        };
        let mut statements = Vec::new();
        let (loose, packed) = (self.stable_place(loose, &mut statements), self.stable_place(packed, &mut statements));
        let start = self.convert(start, loose_index);
        if let Some(first) = self.program.integer(start) {
            self.fit_constant(first + high - low, loose_index, false, span);
        }
        let start = self.cast(start, TypeId::INT64, span);
        let start = self.stable_value(start, &mut statements);
        let origin = self.integer_constant(low, span);
        let main = self.counting_loop(TypeId::INT64, (0, high - low), span, |this, step| {
            let mut element = |array: ExprId, origin: ExprId| {
                let position = this.binary(Key::Plus, origin, step, span);
                let ty = this.program.element(this.type_of(array)).unwrap_or(TypeId::ERROR);
                this.expr(ExprKind::Index(array, position), ty, span)
            };
            let (loose, packed) = (element(loose, start), element(packed, origin));
            let (target, value) = if is_packing { (packed, loose) } else { (loose, packed) };
            let target = this.require_assignable(target);
            this.assign(target, value)
        });
        statements.push(main);
        self.effects(statements, span)
    }

    pub fn manage(&mut self, magic: Magic, values: &[ExprId], span: Span) -> ExprId {
        if self.type_of(values[0]) == TypeId::UNTYPED {
            return self.effects(Vec::new(), span);
        }
        let place = self.require_assignable(values[0]);
        let arguments = self.with_numbers(&[place], &values[1..]);
        self.magic(magic, arguments, TypeId::VOID, span)
    }
}
