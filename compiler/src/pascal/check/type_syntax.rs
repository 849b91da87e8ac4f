//! Reads types, other than structures.

use super::*;

impl Checker<'_> {
    /// `name` is that of the type being declared, if this is its whole definition.
    pub fn type_denoter(&mut self, name: Option<Ident>) -> Parsed<TypeId> {
        let key = self.token.key;
        self.nested(|this| match key {
            _ if this.at_structure() => this.structure_type(name),
            Key::OpenParen if this.at_enumeration() => this.enumeration(name.is_none()),
            Key::Caret => this.pointer_type(),
            _ if this.at_relocatable() => this.relocatable_type(),
            Key::Class => this.class_reference_type(),
            Key::Packed | Key::Bitpacked => {
                let is_bitpacked = this.at(Key::Bitpacked) || this.has(Flag::Bitpacking);
                this.advance();
                match this.token.key {
                    Key::Array => this.array_denoter(is_bitpacked),
                    Key::Set | Key::File => this.type_denoter(name),
                    _ => Err(this.expected("a type that can be packed")),
                }
            }
            Key::Array => this.array_denoter(false),
            Key::Set => this.set_denoter(),
            Key::File => this.file_type(),
            Key::String => this.string_type(),
            Key::Procedure | Key::Function => this.procedural_type(),
            _ => this.named_type_or_subrange(),
        })
    }

    /// The kind of type that a parameter, a result or a type argument may have: a name.
    pub fn type_reference(&mut self) -> Parsed<TypeId> {
        if self.eat(Key::String) {
            return Ok(self.default_string());
        } else if self.eat(Key::File) {
            return Ok(TypeId::FILE);
        }
        let start = self.token.span;
        let mut operand = self.name_operand(true)?;
        while self.at(Key::Dot) {
            operand = self.selection(operand, true)?;
        }
        Ok(self.require_type(operand, start))
    }

    fn require_type(&mut self, operand: Operand, start: Span) -> TypeId {
        match operand {
            Operand::Type(ty, _) => return ty,
            Operand::Value(value) if self.is_wrong(value) => {}
            _ => self.report(self.since(start), "expected a type"),
        }
        TypeId::ERROR
    }

    /// Refuses types that have no values, or whose size is not yet known.
    pub fn require_storable(&mut self, ty: TypeId, span: Span) -> TypeId {
        let problem = match self.program.structure(ty).map(|structure| &self.program.structures[structure]) {
            Some(Structure { kind: StructureKind::Helper { .. }, .. }) => "is a helper, which has no values",
            Some(Structure {
                kind: StructureKind::Record | StructureKind::Object, state: Completion::Open, ..
            }) => "is not completely defined yet",
            _ => return ty,
        };
        self.report(span, format!("`{}` {problem}", self.type_name(ty)));
        TypeId::ERROR
    }

    fn named_type_or_subrange(&mut self) -> Parsed<TypeId> {
        let (start, position) = (self.token.span, self.stream.position);
        let names_value = self.at_identifier()
            && matches!(
                self.lookup(self.token.name).map(|found| found.meaning),
                Some(Meaning::Expression(_) | Meaning::Magic(_) | Meaning::Routines(_))
            )
            && !matches!(self.peek(1).key, Key::Semicolon | Key::Less);
        if self.at_identifier() && !names_value {
            let mut operand = self.name_operand(true)?;
            while self.at(Key::Dot) {
                operand = self.selection(operand, true)?;
            }
            let is_bound = match operand {
                Operand::Type(ty, _) => self.at(Key::OpenParen) && self.program.string(ty).is_none(),
                _ => self.at(Key::Range) || self.at(Key::OpenParen) || expressions::precedence(self.token.key) > 1,
            };
            if !is_bound {
                return Ok(self.require_type(operand, start));
            }
            self.seek(position);
        } else if !self.at_expression() {
            return Err(self.expected("a type"));
        }
        let first = self.simple_expression()?;
        self.expect(Key::Range)?;
        let last = self.simple_expression()?;
        Ok(self.subrange(first, last))
    }

    fn subrange(&mut self, first: ExprId, last: ExprId) -> TypeId {
        let (Some(low), Some(high)) = (self.constant_ordinal(first), self.constant_ordinal(last)) else {
            return TypeId::ERROR;
        };
        let span = self.span_of(first).to(self.span_of(last));
        let classes = (self.program.ordinal_class(self.type_of(first)), self.program.ordinal_class(self.type_of(last)));
        let (class, least_size) = match classes {
            (Some(OrdinalClass::Char | OrdinalClass::WideChar), Some(OrdinalClass::WideChar)) => {
                (OrdinalClass::WideChar, 2)
            }
            (Some(class @ OrdinalClass::Enum(_)), Some(other)) if class == other => (class, self.switches.pack_enums),
            (Some(class), Some(other)) if class == other => (class, 1),
            _ => {
                self.report(span, "the bounds of a range must have one type");
                return TypeId::ERROR;
            }
        };
        if low > high || self.smallest_integer(low, high).is_none() {
            self.report(span, if low > high { "this range is empty" } else { "this range does not fit in 64 bits" });
            return TypeId::ERROR;
        }
        self.ordinal_type(class, low, high, u64::from(least_size))
    }

    /// Tells `(A, B)` from `(A + 1) * 2..B`.
    fn at_enumeration(&mut self) -> bool {
        self.peek(1).class == TokenClass::Identifier
            && match self.peek(2).key {
                Key::CloseParen => self.peek(3).key != Key::Range && expressions::precedence(self.peek(3).key) <= 1,
                key => matches!(key, Key::Comma | Key::Equal | Key::Assign),
            }
    }

    /// enumeration = "(" identifier [ ( "=" | ":=" ) constant ] { "," ... } ")"
    fn enumeration(&mut self, is_anonymous: bool) -> Parsed<TypeId> {
        self.advance();
        let members = self.add_scope();
        // The instances of a generic share one that has no name.
        let key = (self.cx.unit, self.stream.position);
        let shared = self.anonymous_enumerations.get(&key).copied();
        let class = shared.and_then(|ty| self.program.ordinal_class(ty)).unwrap_or(OrdinalClass::Enum(members));
        let ty = shared.unwrap_or_else(|| self.ordinal_type(class, 0, 0, 4));
        if is_anonymous && !self.cx.place.is_template {
            self.anonymous_enumerations.insert(key, ty);
        }
        let mut next = 0;
        let values = self.list(|this| {
            let ident = this.identifier()?;
            if this.eat(Key::Equal) || (!this.is_borland() && this.eat(Key::Assign)) {
                next = this.enumeration_value(class)?.unwrap_or(next);
            }
            let meaning = Meaning::Expression(this.ordinal_constant(next, ty, ident.span));
            this.declare_in(members, ident, meaning);
            if !this.has(Flag::ScopedEnums) {
                this.declare(ident, meaning);
                if this.cx.place.structure.is_some() {
                    this.stray_members.insert(ident.name, meaning);
                }
            }
            next += 1;
            Ok(next - 1)
        })?;
        self.expect(Key::CloseParen)?;
        let (low, high) = (values.iter().copied().min().unwrap_or(0), values.iter().copied().max().unwrap_or(0));
        let sized = self.ordinal_type(class, low, high, u64::from(self.switches.pack_enums));
        self.program.types[ty] = self.program.types[sized].clone();
        Ok(ty)
    }

    fn enumeration_value(&mut self, class: OrdinalClass) -> Parsed<Option<i128>> {
        self.cx.open_enumeration = Some(class);
        let value = self.simple_expression().map(|value| self.computed(value));
        self.cx.open_enumeration = None;
        let value = value?;
        let value = if self.program.is_char(self.type_of(value)) { value } else { self.require_integer(value) };
        let number = self.constant_ordinal(value);
        if number.is_some_and(|number| number < i128::from(i32::MIN) || number > i128::from(u32::MAX)) {
            self.report(self.span_of(value), "the value of an enumeration must fit in 32 bits");
            return Ok(None);
        }
        Ok(number)
    }

    /// Runs `read`, and then looks up the targets of the pointers and class references that it declared.
    pub fn resolving_targets(&mut self, read: impl FnOnce(&mut Self) -> Parsed<()>) -> Parsed<()> {
        let outer = self.cx.pending_targets.replace(Vec::new());
        let outcome = read(self);
        self.resolve_targets(0, outcome.is_ok());
        self.cx.pending_targets = outer;
        outcome
    }

    /// Resolves the pending targets from `first` on. Those still unknown stay pending, unless this is their last chance.
    pub fn resolve_targets(&mut self, first: usize, is_last_chance: bool) {
        let Some(pending) = self.cx.pending_targets.as_mut().map(|pending| pending.split_off(first)) else { return };
        for (ty, ident) in pending {
            match self.lookup(ident.name).map(|found| (found.meaning, found.level)) {
                Some((Meaning::Type(target), level)) if is_last_chance || level >= 0 => {
                    self.set_target(ty, target, ident.span)
                }
                Some((Meaning::Generic(generic), _)) if self.enclosing_instance(generic).is_some() => {
                    self.set_target(ty, self.enclosing_instance(generic).unwrap_or(TypeId::ERROR), ident.span);
                }
                _ if is_last_chance => {
                    self.report(ident.span, format!("unknown type `{}`", self.text(ident.spelling)));
                    self.advise_on_name(ident);
                }
                _ => self.cx.pending_targets.get_or_insert_with(Vec::new).push((ty, ident)),
            }
        }
    }

    /// For a pointer that is followed before the end of its `type` section.
    pub fn resolve_target_now(&mut self, pointer: TypeId) {
        let pending = self.cx.pending_targets.iter().flatten().find(|pending| pending.0 == pointer);
        let Some(&(_, ident)) = pending else { return };
        match self.lookup(ident.name).map(|found| found.meaning) {
            Some(Meaning::Type(target)) => self.set_target(pointer, target, ident.span),
            _ => self.report(self.last_span, format!("`{}` is not defined yet", self.text(ident.spelling))),
        }
    }

    fn set_target(&mut self, ty: TypeId, target: TypeId, span: Span) {
        if matches!(self.kind(ty), TypeKind::Pointer(_)) {
            self.program.types[ty].kind = TypeKind::Pointer(target);
        } else if self.program.is_class(target) || self.is_error(target) {
            self.program.types[ty].kind = TypeKind::ClassReference(target);
        } else {
            self.report(span, format!("`{}` is not a class", self.type_name(target)));
        }
    }

    /// Reads the target of a pointer or class reference, which in a `type` section may be declared later.
    fn target(&mut self, ty: TypeId) -> Parsed<TypeId> {
        let is_plain_name =
            self.at_identifier() && !self.at(Key::Specialize) && !matches!(self.peek(1).key, Key::Dot | Key::Less);
        if is_plain_name && self.cx.pending_targets.is_some() {
            let ident = self.any_word();
            if let Some(Meaning::Type(target)) = self.lookup(ident.name).map(|found| found.meaning)
                && (self.program.pointee(ty).is_some() || self.program.is_class(target))
            {
                self.set_target(ty, target, ident.span);
            }
            self.cx.pending_targets.get_or_insert_with(Vec::new).push((ty, ident));
        } else {
            let span = self.token.span;
            let target = self.type_reference()?;
            self.set_target(ty, target, span);
        }
        Ok(ty)
    }

    fn pointer_type(&mut self) -> Parsed<TypeId> {
        self.advance();
        let unresolved = self.add_type(TypeKind::Error, 1);
        let ty = self.add_type(TypeKind::Pointer(unresolved), POINTER_SIZE);
        if !self.has(Flag::PointerMath) {
            self.plain_pointers.insert(ty);
        }
        self.target(ty)?;
        self.hints();
        if self.at(Key::Semicolon)
            && matches!(self.peek(1).key, Key::Far | Key::Near)
            && self.peek(2).key == Key::Semicolon
        {
            self.advance();
            self.advance();
        }
        Ok(ty)
    }

    fn at_relocatable(&mut self) -> bool {
        self.at_identifier() && self.text(self.token.name) == "relocatable" && self.peek(1).key == Key::Caret
    }

    /// relocatable = "relocatable" "^" type
    fn relocatable_type(&mut self) -> Parsed<TypeId> {
        self.advance();
        let ty = self.pointer_type()?;
        self.program.types[ty].relocatable = true;
        self.program.has_relocatable_types = true;
        Ok(ty)
    }

    fn class_reference_type(&mut self) -> Parsed<TypeId> {
        self.advance();
        if self.is_delphi() && self.cx.pending_targets.is_none() {
            self.report(self.last_span, "in mode delphi, a class reference type must have a name");
        }
        self.expect(Key::Of)?;
        let unresolved = self.add_type(TypeKind::Error, 1);
        let ty = self.class_reference_to(unresolved);
        self.target(ty)
    }

    /// array = "array" [ "[" type { "," type } "]" ] "of" type
    fn array_denoter(&mut self, is_bitpacked: bool) -> Parsed<TypeId> {
        let start = self.token.span;
        self.advance();
        if self.eat(Key::Of) {
            if is_bitpacked && !self.has(Flag::Bitpacking) {
                self.report(start, "a dynamic array cannot be bitpacked");
            }
            let span = self.token.span;
            let element = self.type_denoter(None)?;
            if matches!(self.program.structure_kind(element), Some(StructureKind::Helper { .. })) {
                self.require_storable(element, span);
            }
            self.refuse_relocatable(element, "a dynamic array", self.last_span);
            return Ok(self.add_type(TypeKind::DynamicArray(element), POINTER_SIZE));
        }
        self.expect(Key::OpenBracket)?;
        let indices = self.list(Self::index_type)?;
        self.expect(Key::CloseBracket)?;
        self.expect(Key::Of)?;
        let mut ty = self.variable_type()?;
        if is_bitpacked && self.program.types[ty].managed {
            self.report(start, "a bitpacked array cannot hold managed values");
        }
        for index in indices.into_iter().rev() {
            ty = if self.is_error(index) { TypeId::ERROR } else { self.array_type(index, ty, is_bitpacked, start) };
        }
        Ok(ty)
    }

    fn index_type(&mut self) -> Parsed<TypeId> {
        let start = self.token.span;
        let ty = self.type_denoter(None)?;
        let is_valid = self.program.ordinal(ty).is_some_and(|ordinal| ordinal.high <= i128::from(i64::MAX))
            && (self.is_delphi() || !self.is_uncountable(ty));
        if is_valid || self.is_error(ty) {
            return Ok(ty);
        }
        self.report(self.since(start), format!("`{}` cannot index an array", self.type_name(ty)));
        Ok(TypeId::ERROR)
    }

    fn set_denoter(&mut self) -> Parsed<TypeId> {
        self.advance();
        self.expect(Key::Of)?;
        let start = self.token.span;
        let element = self.type_denoter(None)?;
        match self.program.ordinal(element) {
            Some(Ordinal { low: 0..=255, high: 0..=255, .. }) => return Ok(self.set_type(element)),

            _ if self.is_error(element) => {}
            _ => self.report(self.since(start), "the members of a set must be ordinals in 0..255"),
        }
        Ok(TypeId::ERROR)
    }

    fn file_type(&mut self) -> Parsed<TypeId> {
        self.advance();
        if !self.eat(Key::Of) {
            return Ok(TypeId::FILE);
        }
        let start = self.token.span;
        let element = self.variable_type()?;
        if self.program.types[element].managed || self.holds(element, |kind| matches!(kind, TypeKind::File(_))) {
            self.report(start, "a file cannot hold managed values or files");
        }
        Ok(self.add_type(TypeKind::File(FileKind::Typed(element)), predeclared::BINARY_FILE_SIZE))
    }

    /// string = "string" [ "[" constant "]" ]
    fn string_type(&mut self) -> Parsed<TypeId> {
        self.advance();
        if !self.eat(Key::OpenBracket) {
            return Ok(self.default_string());
        }
        let capacity = self.constant_integer()?;
        if capacity.is_some_and(|capacity| !(1..=255).contains(&capacity)) {
            self.report(self.last_span, "the length of a short string lies in 1..255");
        }
        self.expect(Key::CloseBracket)?;
        Ok(self.short_string_type(capacity.unwrap_or(255).clamp(1, 255) as u8))
    }

    /// procedural = ( "procedure" | "function" ) signature [ "of" "object" | "is" "nested" ] { [ ";" ] convention }
    fn procedural_type(&mut self) -> Parsed<TypeId> {
        let is_function = self.at(Key::Function);
        self.advance();
        let mut signature = self.unnamed_signature(is_function)?;
        let mut kind = ProcedureKind::Plain;
        loop {
            if self.eat(Key::Of) {
                self.expect(Key::Object)?;
                kind = ProcedureKind::Method;
            } else if self.token.name == Key::Is.name() && self.peek(1).key == Key::Nested {
                if !self.has(Flag::NestedProcedures) {
                    self.report(self.token.span, "`is nested` needs `{$modeswitch nestedprocvars}`");
                }
                self.advance();
                self.advance();
                kind = ProcedureKind::Nested;
            } else if !self.procedural_directive(&mut signature) {
                let signature = self.program.signatures.push(signature);
                return Ok(self.procedure_type(signature, kind));
            }
        }
    }

    fn procedural_directive(&mut self, signature: &mut Signature) -> bool {
        let ahead = usize::from(self.at(Key::Semicolon));
        let key = self.peek(ahead).key;
        let convention = headings::convention_of(key);
        let is_hint = matches!(key, Key::Deprecated | Key::Platform | Key::Experimental)
            && self.peek(ahead + 1).key == Key::Semicolon;
        if convention.is_none() && !is_hint && !matches!(key, Key::Far | Key::Near | Key::VarArgs | Key::NoReturn) {
            return false;
        }
        if matches!(self.peek(ahead + 1).key, Key::Colon | Key::Comma) {
            return false;
        }
        self.eat(Key::Semicolon);
        self.advance();
        signature.convention = convention.unwrap_or(signature.convention);
        signature.is_variadic |= key == Key::VarArgs;
        true
    }
}
