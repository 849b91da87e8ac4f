//! The values of typed constants and initialized variables.

use super::*;

/// `{XXXXXXXX-XXXX-XXXX-XXXX-XXXXXXXXXXXX}`
pub fn parse_guid(text: &[u8]) -> Option<Guid> {
    let inner = std::str::from_utf8(text).ok()?.strip_prefix('{')?.strip_suffix('}')?;
    let lengths: Vec<usize> = inner.split('-').map(str::len).collect();
    if lengths[..] != [8, 4, 4, 4, 12] {
        return None;
    }
    let mut bits = 0u128;
    for digit in inner.chars().filter(|&digit| digit != '-') {
        bits = bits << 4 | u128::from(digit.to_digit(16)?);
    }
    let rest = (bits as u64).to_be_bytes();
    Some(Guid { first: (bits >> 96) as u32, second: (bits >> 80) as u16, third: (bits >> 64) as u16, rest })
}

impl Checker<'_> {
    pub fn initializer(&mut self, ty: TypeId) -> Parsed<ExprId> {
        self.nested(|this| match this.kind(ty) {
            TypeKind::Error if this.at(Key::OpenParen) => this.skip_parentheses(),
            TypeKind::Array { element, .. } if this.at(Key::OpenParen) => {
                this.array_initializer(ty, element, Key::CloseParen)
            }
            TypeKind::DynamicArray(element) if this.at(Key::OpenParen) && !this.is_delphi() => {
                this.array_initializer(ty, element, Key::CloseParen)
            }
            TypeKind::DynamicArray(element) if this.at(Key::OpenBracket) && this.is_delphi() => {
                this.array_initializer(ty, element, Key::CloseBracket)
            }
            TypeKind::Structure(structure) if this.at(Key::OpenParen) && !this.is_instance_pointer(ty) => {
                this.record_initializer(ty, structure)
            }
            _ => this.simple_initializer(ty),
        })
    }

    fn skip_parentheses(&mut self) -> Parsed<ExprId> {
        let mut depth = 0;
        while self.token.class != TokenClass::End {
            depth += i32::from(self.at(Key::OpenParen)) - i32::from(self.at(Key::CloseParen));
            self.advance();
            if depth == 0 {
                break;
            }
        }
        Ok(self.error_expr(self.last_span))
    }

    /// A resource string's text, where a constant is needed.
    pub fn resource_text(&mut self, value: ExprId) -> ExprId {
        let text = self.resource_string_in(value).and_then(|variable| self.program.variables[variable].initial);
        text.map_or(value, |text| self.unstamped(text))
    }

    fn resource_string_in(&self, value: ExprId) -> Option<VariableId> {
        match self.program.exprs[value].kind {
            ExprKind::Variable(variable) if self.program.resource_strings.contains(&variable) => Some(variable),
            _ => None,
        }
    }

    fn simple_initializer(&mut self, ty: TypeId) -> Parsed<ExprId> {
        let mut resource = None;
        let operand = match self.operand()? {
            Operand::Value(value) => {
                resource = self.resource_string_in(value);
                Operand::Value(self.resource_text(value))
            }
            operand => operand,
        };
        // Only here can a string stand for a GUID.
        if let Operand::Value(value) = operand
            && self.type_of(value) == TypeId::TEXT_LITERAL
            && self.is_guid(ty)
        {
            let span = self.span_of(value);
            return Ok(match parse_guid(&self.narrow_bytes(value, TypeId::TEXT_LITERAL)) {
                Some(guid) => self.guid_constant(guid, span),
                None => self.wrong(span, "this is not a valid GUID"),
            });
        }
        if let (Operand::Value(value), TypeKind::Array { .. }) = (&operand, self.kind(ty))
            && let (Some(length), Some((low, high))) = (self.constant_length(*value), self.program.bounds(ty))
            && length as i128 > high - low + 1
        {
            self.report(self.span_of(*value), "this string is longer than the array");
        }
        // Turbo Pascal's `Ofs(X)` stands for an address here.
        let operand = match operand {
            Operand::Value(value)
                if ty == TypeId::POINTER
                    && self.type_of(value) == TypeId::QWORD
                    && self.program.constant(value).is_none() =>
            {
                Operand::Value(self.retype(value, ty))
            }
            operand => operand,
        };
        let mut value = self.convert_operand(operand, ty);
        if let (Some(resource), Some(StringKind::Ansi { .. })) = (resource, self.program.string(ty)) {
            value = self.program.exprs.push(self.program.exprs[value].clone());
            self.program.resource_copies.insert(value, resource);
        }
        if self.is_static(value) || self.is_wrong(value) || self.is_error(ty) {
            return Ok(value);
        }
        Ok(self.wrong(self.span_of(value), "expected a constant"))
    }

    fn array_initializer(&mut self, ty: TypeId, element: TypeId, closing: Key) -> Parsed<ExprId> {
        let start = self.token.span;
        self.advance();
        let elements = if self.at(closing) { Vec::new() } else { self.list(|this| this.initializer(element))? };
        self.expect(closing)?;
        if let Some((low, high)) = self.program.bounds(ty)
            && elements.len() as i128 != high - low + 1
        {
            return Ok(self
                .wrong(self.last_span, format!("expected {} elements, but found {}", high - low + 1, elements.len())));
        }
        Ok(self.expr(ExprKind::Array(elements), ty, self.since(start)))
    }

    /// "(" [ identifier ":" initializer { ";" identifier ":" initializer } [ ";" ] ] ")"
    fn record_initializer(&mut self, ty: TypeId, structure: StructureId) -> Parsed<ExprId> {
        let start = self.token.span;
        self.advance();
        if self.program.structures[structure].vmt_offset.is_some() && !self.is_borland() {
            self.report(start, "outside Borland's modes, an object with a VMT cannot be a constant");
        }
        let mut values: Vec<(FieldId, ExprId)> = Vec::new();
        while !self.at(Key::CloseParen) {
            let ident = self.identifier()?;
            self.expect(Key::Colon)?;
            let symbol = self
                .program
                .ancestors(structure)
                .find_map(|owner| self.symbol(self.program.structures[owner].members, ident.name));
            if let Some(Meaning::Field(field)) = symbol.map(|symbol| symbol.meaning) {
                self.check_field_order(values.last().map(|value| value.0), field, ident);
                values.push((field, self.initializer(self.program.fields[field].ty)?));
            } else {
                self.report(
                    ident.span,
                    format!("`{}` has no field `{}`", self.type_name(ty), self.text(ident.spelling)),
                );
                self.advise_on_member(ty, ident);
                self.initializer(TypeId::ERROR)?;
            }
            if !self.eat(Key::Semicolon) {
                break;
            }
        }
        self.expect(Key::CloseParen)?;
        Ok(self.expr(ExprKind::Record(values), ty, self.since(start)))
    }

    fn check_field_order(&mut self, previous: Option<FieldId>, field: FieldId, ident: Ident) {
        let position = |field: FieldId| {
            let Field { offset, bits, .. } = self.program.fields[field];
            u128::from(offset) * 8 + bits.map_or(0, |bits| u128::from(bits.first))
        };
        let is_empty = |field: FieldId| self.program.size(self.program.fields[field].ty) == 0;
        if previous.is_some_and(|previous| position(field) <= position(previous) && !is_empty(previous)) {
            self.report(ident.span, format!("`{}` is out of order", self.text(ident.spelling)));
        }
        let record = &self.program.structures[self.program.fields[field].owner];
        let end = previous.map_or(0, |previous| position(previous) + 1);
        let mut earlier = record.fields.iter().rev().skip_while(|&&other| other != field).skip(1);
        let is_skipped =
            earlier.next().is_some_and(|&other| end <= position(other) && position(other) < position(field));
        if is_skipped && record.kind == StructureKind::Record && !self.is_delphi() {
            self.report(ident.span, format!("the field before `{}` has no value", self.text(ident.spelling)));
        }
    }

    /// Whether the linker can work the value out; `ExprKind` lists the forms.
    pub fn is_static(&self, value: ExprId) -> bool {
        match &self.program.exprs[value].kind {
            ExprKind::Error | ExprKind::Constant(_) | ExprKind::Zero | ExprKind::Record(_) => true,
            ExprKind::Class(_) | ExprKind::TypeInfo(_) | ExprKind::Label(_) => true,
            ExprKind::Array(elements) => elements.iter().all(|&element| self.is_static(element)),
            &ExprKind::Routine { target: Target::Direct(routine), receiver: None } => {
                self.program.routines[routine].parent.is_none()
                    || self.program.size(self.type_of(value)) == POINTER_SIZE
            }
            &ExprKind::AddressOf(place) => self.root_variable(place).is_some_and(|variable| {
                matches!(self.program.variables[variable].storage, Storage::Global | Storage::External(_))
            }),
            &ExprKind::Convert(Conversion::Reinterpret, operand) => {
                self.is_static(operand)
                    && (self.program.constant(operand).is_none() || self.constant_length(operand).is_some())
            }
            &ExprKind::Offset(base, distance) => self.is_static(base) && self.program.integer(distance).is_some(),
            _ => false,
        }
    }

    pub fn guid_constant(&mut self, guid: Guid, span: Span) -> ExprId {
        let ty = self.system_type("tguid");
        let Some(record) = self.program.structure(ty) else { return self.wrong(span, "System has no TGuid") };
        let fields = self.program.structures[record].fields.clone();
        let mut values = Vec::new();
        for (&field, value) in fields.iter().zip([guid.first, u32::from(guid.second), u32::from(guid.third)]) {
            values.push((field, self.ordinal_constant(i128::from(value), self.program.fields[field].ty, span)));
        }
        let bytes = guid.rest.iter().map(|&byte| self.ordinal_constant(i128::from(byte), TypeId::BYTE, span)).collect();
        values.push((fields[3], self.expr(ExprKind::Array(bytes), self.program.fields[fields[3]].ty, span)));
        self.expr(ExprKind::Record(values), ty, span)
    }

    /// A static value as code can use it: a record or array is put in a constant variable.
    pub fn materialize(&mut self, value: ExprId) -> ExprId {
        if !matches!(self.program.exprs[value].kind, ExprKind::Record(_)) {
            return value;
        }
        let span = self.span_of(value);
        let variable = self.add_variable(Key::None.name(), self.type_of(value), Storage::Global, span);
        self.program.variables[variable].initial = Some(value);
        self.program.variables[variable].read_only = true;
        self.variable_expr(variable, span)
    }

    /// The GUID of a COM interface, or the string of a CORBA one.
    pub fn interface_identifier(&mut self, interface: TypeId, span: Span) -> ExprId {
        let Some(structure) = self.program.structure(interface) else { return self.error_expr(span) };
        let structure = &self.program.structures[structure];
        match (structure.kind, structure.guid, structure.guid_text.clone()) {
            (StructureKind::Interface { counted: false }, _, Some(text)) => self.text_constant(&text, span),
            (_, Some(guid), _) => self.guid_constant(guid, span),
            _ => self.wrong(span, format!("`{}` has no GUID", self.type_name(interface))),
        }
    }
}
