//! Fields, elements and dereferences, and which of them can be assigned to or have their address taken.

use super::type_names::TextForm;
use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Address,
    Assignment,
}

impl Checker<'_> {
    pub fn field_of(&mut self, base: ExprId, field: FieldId, span: Span) -> ExprId {
        if self.is_wrong(base) {
            return base;
        }
        let start = self.span_of(base).start.min(span.start);
        self.expr(ExprKind::Field(base, field), self.program.fields[field].ty, Span { start, ..span })
    }

    pub fn dereference(&mut self, pointer: ExprId) -> ExprId {
        let pointer = self.computed(pointer);
        let pointer = self.settle(pointer);
        // An open array's address alone would lose its length.
        if let ExprKind::AddressOf(place) = self.program.exprs[pointer].kind
            && self
                .program
                .pointee(self.type_of(pointer))
                .is_some_and(|it| matches!(self.kind(it), TypeKind::OpenArray { .. }))
        {
            return place;
        }
        self.resolve_target_now(self.type_of(pointer));
        match self.program.pointee(self.type_of(pointer)) {
            Some(target) => self.expr(ExprKind::Dereference(pointer), target, self.since(self.span_of(pointer))),
            None => self.mismatch(pointer, "a pointer"),
        }
    }

    pub fn index(&mut self, base: ExprId, index: ExprId) -> ExprId {
        let span = self.since(self.span_of(base));
        if let Some(character) = self.constant_character(base, index) {
            self.indexed_constants.insert(character, (base, index));
            return character;
        }
        let base = match self.text_form(self.type_of(base)) {
            Some((TextForm::Character, false)) if self.program.constant(base).is_some() => {
                self.convert(base, TypeId::SHORT_STRING)
            }
            _ => self.settle(base),
        };
        let (index, element) = match self.kind_of(base) {
            TypeKind::Array { index: range, element, .. } => (self.array_index(index, range), element),
            TypeKind::DynamicArray(element) | TypeKind::OpenArray { element, .. } => {
                (self.require_integer(index), element)
            }
            TypeKind::Pointer(element)
                if self.has(Flag::PointerMath)
                    || !self.plain_pointers.contains(&self.type_of(base))
                    || self.program.is_char(element) =>
            {
                (self.require_integer(index), element)
            }
            TypeKind::String(StringKind::Short { capacity }) if self.program.integer(index).is_some() => {
                let range = self.ordinal_type(OrdinalClass::Integer, 0, i128::from(capacity), 1);
                (self.array_index(index, range), TypeId::CHAR)
            }
            TypeKind::String(_) => (self.require_integer(index), self.character_of(self.type_of(base))),
            TypeKind::Variant { .. } => return self.variant_element(base, index),
            _ => return self.mismatch(base, "an array, string or pointer"),
        };
        self.expr(ExprKind::Index(base, index), element, span)
    }

    /// Under `{$zerobasedstrings on}`, adds one to an index that the source has written, or takes it from a bound.
    pub fn string_position(&mut self, string: ExprId, position: ExprId, key: Key) -> ExprId {
        if !self.has(Flag::ZeroBasedStrings) || !self.is_counted_string(self.type_of(string)) {
            return position;
        }
        let span = self.span_of(position);
        let one = self.integer_constant(1, span);
        self.binary(key, position, one, span)
    }

    /// `V[i][j]` is `V[i, j]`. An assignment turns this call into one that stores.
    fn variant_element(&mut self, base: ExprId, index: ExprId) -> ExprId {
        let span = self.span_of(base);
        let (array, mut indices) = self.variant_elements.get(&base).cloned().unwrap_or((base, Vec::new()));
        indices.push((index, None));
        let list = self.expr(ExprKind::SetOf(indices.clone()), TypeId::BRACKETS, span);
        let element = self.call_system("VarArrayGet", &[array, list], span);
        self.variant_elements.insert(element, (array, indices));
        element
    }

    fn constant_character(&mut self, base: ExprId, index: ExprId) -> Option<ExprId> {
        self.program.constant(base)?;
        let is_pointer = self.program.pointee(self.type_of(base)).is_some();
        let position = usize::try_from(self.program.integer(index)? - i128::from(!is_pointer)).ok()?;
        let (code, ty) = match self.program.constant(base)? {
            Constant::Text(text) => (i128::from(*text.get(position)?), TypeId::CHAR),
            Constant::WideText(text) => (i128::from(*text.get(position)?), TypeId::WIDE_CHAR),
            _ => return None,
        };
        Some(self.ordinal_constant(code, ty, self.span_of(base)))
    }

    /// An integer index keeps its own type, so that one out of range is not truncated into range.
    fn array_index(&mut self, index: ExprId, range: TypeId) -> ExprId {
        let index = self.computed(index);
        if self.program.ordinal_class(self.type_of(index)) != self.program.ordinal_class(range) {
            return self.convert(index, if self.program.is_integer(range) { TypeId::INT64 } else { range });
        }
        if let (Some(value), Some((low, high))) = (self.program.integer(index), self.program.bounds(range))
            && (value < low || value > high)
            && (self.has(Flag::RangeChecks) || self.is_delphi() || self.program.is_enum(range))
        {
            return self.wrong(self.span_of(index), format!("the index {value} is outside {low}..{high}"));
        }
        index
    }

    pub fn slice(&mut self, base: ExprId, first: ExprId, last: ExprId) -> ExprId {
        let base = self.settle(base);
        let ty = self.type_of(base);
        let element = match self.kind(ty) {
            TypeKind::String(_) => self.character_of(ty),
            TypeKind::Array { element, packed_bits: 0, .. } | TypeKind::DynamicArray(element) => element,
            TypeKind::OpenArray { element, .. } | TypeKind::Pointer(element) => element,
            _ => return self.mismatch(base, "an array, string or pointer"),
        };
        let span = self.since(self.span_of(base));
        let (first, last) = (self.cast(first, TypeId::INT64, span), self.cast(last, TypeId::INT64, span));
        let open = self.add_type(TypeKind::OpenArray { element, of_const: false }, 0);
        self.expr(ExprKind::Slice { base, first, last }, open, span)
    }

    /// The place that holds this one within its own bytes.
    fn container(&self, place: ExprId) -> Option<ExprId> {
        match self.program.exprs[place].kind {
            ExprKind::Field(base, _) if !self.program.is_class(self.type_of(base)) => Some(base),
            ExprKind::Index(base, _) | ExprKind::Slice { base, .. } if !self.is_indirect(self.type_of(base)) => {
                Some(base)
            }
            ExprKind::Convert(Conversion::Reinterpret | Conversion::OpenArray | Conversion::Volatile, base) => {
                Some(base)
            }
            _ => None,
        }
    }

    fn is_indirect(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::DynamicArray(_)) || self.is_counted_string(ty)
    }

    /// The variable of which a place is a fixed part.
    pub fn root_variable(&self, mut place: ExprId) -> Option<VariableId> {
        loop {
            match self.program.exprs[place].kind {
                ExprKind::Variable(variable) => return Some(variable),
                ExprKind::Index(_, index) if self.program.integer(index).is_none() => return None,
                _ => place = self.container(place)?,
            }
        }
    }

    /// The variable in whose own bytes a place lies.
    pub fn containing_variable(&self, place: ExprId) -> Option<VariableId> {
        self.root_variable(place).or_else(|| self.containing_variable(self.container(place)?))
    }

    pub fn is_bit_field(&self, place: ExprId) -> bool {
        match self.program.exprs[place].kind {
            ExprKind::Field(_, field) => self.program.fields[field].bits.is_some(),
            ExprKind::Index(base, _) => matches!(self.kind_of(base), TypeKind::Array { packed_bits: 1.., .. }),
            ExprKind::Convert(Conversion::Reinterpret, base) => self.is_bit_field(base),
            _ => false,
        }
    }

    fn place_problem(&self, mut place: ExprId, need: Need) -> Option<&'static str> {
        loop {
            let is_assignment = need == Need::Assignment;
            if is_assignment && self.property_values.contains(&place) {
                return Some("a property is a value, not a variable");
            }
            place = match (&self.program.exprs[place].kind, self.container(place)) {
                _ if self.is_wrong(place) => return None,
                (&ExprKind::Variable(variable), _) if is_assignment => return self.variable_problem(variable),
                (_, Some(container)) => container,
                (&ExprKind::Index(base, _), _) if is_assignment && self.is_counted_string(self.type_of(base)) => base,
                (ExprKind::Variable(_) | ExprKind::Dereference(_) | ExprKind::Field(..), _) => return None,
                (ExprKind::Index(..) | ExprKind::Slice { .. }, _) => return None,
                _ => return Some("expected a variable"),
            };
        }
    }

    fn variable_problem(&self, variable: VariableId) -> Option<&'static str> {
        let is_counter = self.cx.bodies.last().is_some_and(|body| body.counters.contains(&variable));
        if self.program.variables[variable].read_only {
            Some("this is a constant, and cannot be changed")
        } else {
            (is_counter && self.switches.mode != Mode::TurboPascal)
                .then_some("the counter of a `for` loop cannot be changed inside it")
        }
    }

    pub fn is_place(&self, value: ExprId) -> bool {
        self.place_problem(value, Need::Address).is_none()
    }

    pub fn is_assignable(&self, value: ExprId) -> bool {
        self.place_problem(value, Need::Assignment).is_none()
    }

    pub fn require_assignable(&mut self, mut place: ExprId) -> ExprId {
        // Turbo Pascal lets a cast to a smaller type name the first bytes of a variable.
        if let Expr { kind: ExprKind::Convert(Conversion::Ordinal, whole), ty, .. } = self.program.exprs[place]
            && self.switches.mode == Mode::TurboPascal
            && self.program.size(ty) < self.program.size(self.type_of(whole))
        {
            place = self.retype(whole, ty);
        }
        match self.place_problem(place, Need::Assignment) {
            Some(problem) => self.wrong(self.span_of(place), problem),
            None => place,
        }
    }

    /// For a `var` argument.
    pub fn require_variable(&mut self, place: ExprId) -> ExprId {
        if self.is_bit_field(place) {
            return self.wrong(self.span_of(place), "a bitpacked element has no address");
        } else if self.is_volatile(place) {
            return self.wrong(self.span_of(place), "a volatile access has no address");
        }
        self.require_assignable(place)
    }

    pub fn place_address(&mut self, place: ExprId, pointer: TypeId, span: Span) -> ExprId {
        let is_text = matches!(self.program.constant(place), Some(Constant::Text(_) | Constant::WideText(_)));
        let is_part_of_result =
            self.container(place).is_some() && !matches!(self.program.exprs[place].kind, ExprKind::Convert(..));
        if self.is_wrong(place) {
            place
        } else if let Some(&(text, index)) = self.indexed_constants.get(&place) {
            self.character_address(text, index, pointer)
        } else if self.is_bit_field(place) {
            self.wrong(span, "a bitpacked element has no address")
        } else if self.is_volatile(place) {
            self.wrong(span, "a volatile access has no address")
        } else if let Some(address) = self.constant_address(place) {
            self.ordinal_constant(address, pointer, span)
        } else if let ExprKind::Dereference(address) = self.program.exprs[place].kind
            && self.is_static(address)
            && self.program.constant(address).is_none()
        {
            self.retype(address, pointer)
        } else if self.is_place(place) || (is_part_of_result && !is_text) {
            self.expr(ExprKind::AddressOf(place), pointer, self.since(span))
        } else {
            self.wrong(self.span_of(place), "only a variable or a routine has an address")
        }
    }

    /// `@Text[2]`, where the text is a constant.
    fn character_address(&mut self, text: ExprId, index: ExprId, pointer: TypeId) -> ExprId {
        let (ty, span) = (self.type_of(text), self.span_of(text));
        let first =
            self.convert(text, if self.character_of(ty) == TypeId::CHAR { TypeId::PCHAR } else { TypeId::PWIDE_CHAR });
        let skipped = self.program.integer(index).unwrap_or(1) - i128::from(self.program.pointee(ty).is_none());
        let skipped = self.integer_constant(skipped, span);
        let address = self.offset(first, skipped, false, span);
        self.retype(address, pointer)
    }

    /// Works out `@PRecord(nil)^.Field`, which is how offsets are written.
    pub fn constant_address(&self, place: ExprId) -> Option<i128> {
        match self.program.exprs[place].kind {
            ExprKind::Dereference(pointer) => self.program.integer(pointer),
            ExprKind::Convert(Conversion::Reinterpret, base) => self.constant_address(base),
            ExprKind::Field(base, field) => {
                let start = if self.container(place).is_some() {
                    self.constant_address(base)
                } else {
                    self.program.integer(base)
                };
                Some(start? + i128::from(self.program.fields[field].offset))
            }
            ExprKind::Index(base, index) => {
                let position = self.program.integer(index)? - self.program.bounds(self.type_of(base))?.0;
                let address = self
                    .constant_address(base)?
                    .checked_add(position.checked_mul(i128::from(self.program.size(self.type_of(place))))?)?;
                Some(i128::from(address as u64))
            }
            _ => None,
        }
    }

    /// Evaluates the parts of a place once, in `prelude`, and returns an expression that can be used many times.
    pub fn stable_place(&mut self, place: ExprId, prelude: &mut Vec<StmtId>) -> ExprId {
        let Expr { ref kind, ty, span, .. } = self.program.exprs[place];
        let kind = match *kind {
            _ if self.root_variable(place).is_some() || self.is_wrong(place) => return place,
            ExprKind::Field(base, field) if self.is_bit_field(place) => {
                ExprKind::Field(self.stable_place(base, prelude), field)
            }
            ExprKind::Index(base, index) if self.is_bit_field(place) => {
                ExprKind::Index(self.stable_place(base, prelude), self.stable_value(index, prelude))
            }
            ExprKind::Convert(conversion, base) if self.is_bit_field(place) || self.is_volatile(place) => {
                ExprKind::Convert(conversion, self.stable_place(base, prelude))
            }
            _ if !self.is_place(place) => return self.stable_value(place, prelude),
            _ => {
                let variable = self.add_variable(Key::None.name(), ty, Storage::Reference, span);
                self.program.variables[variable].read_only =
                    !self.is_assignable(place) && !self.property_values.contains(&place);
                prelude.push(self.stmt(StmtKind::Bind { variable, place }, span));
                ExprKind::Variable(variable)
            }
        };
        self.expr(kind, ty, span)
    }
}
