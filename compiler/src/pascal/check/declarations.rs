//! The `label`, `const`, `type` and `var` sections.

use super::*;

impl Checker<'_> {
    pub fn declarations(&mut self) -> Parsed<()> {
        let is_interface = self.cx.place.is_interface;
        loop {
            let key = self.token.key;
            match key {
                Key::Label if !is_interface => self.label_section()?,
                Key::Const => self.section(Self::constant_declaration)?,
                Key::ResourceString => self.section(Self::resource_string)?,
                Key::Type => self.type_section()?,
                Key::Var if self.cx.bodies.is_empty() => {
                    self.section(|this| this.variable_declaration(Storage::Global))?
                }
                Key::Var => self.section(|this| this.variable_declaration(Storage::Local))?,
                Key::ThreadVar => {
                    if !self.cx.bodies.is_empty() {
                        self.report(self.token.span, "a `threadvar` cannot be local");
                    }
                    self.section(|this| this.variable_declaration(Storage::Thread))?;
                }
                Key::Property if self.cx.bodies.is_empty() => {
                    self.section(|this| this.property_declaration(None, true))?
                }
                Key::Exports => return Err(self.session.diagnostics.unsupported(self.token.span, "`exports`")),
                _ if self.at_routine() => self.nested(|this| this.routine_declaration(is_interface))?,
                _ => return Ok(()),
            }
        }
    }

    /// Whether another declaration of the current section starts here.
    pub fn at_declaration(&mut self) -> bool {
        let is_in_structure = self.cx.place.structure.is_some() && self.cx.bodies.is_empty();
        self.at_identifier()
            && !(self.at(Key::Generic) && self.at_routine())
            && !(is_in_structure && self.at_visibility())
    }

    /// section = keyword declaration { declaration }
    pub fn section(&mut self, declaration: fn(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.advance();
        loop {
            let start = self.stream.position;
            if declaration(self).is_err() {
                self.skip_declaration(start)?;
            }
            if !self.at_declaration() {
                return Ok(());
            }
        }
    }

    /// After a syntax error: goes on from the next `;`, if the declaration is simple enough for that to be its end.
    fn skip_declaration(&mut self, start: usize) -> Parsed<()> {
        let failed_at = self.stream.position;
        self.seek(start);
        let name = self.token;
        while !self.at(Key::Semicolon) || self.stream.position < failed_at {
            let is_structured = matches!(
                self.token.key,
                Key::Record
                    | Key::Class
                    | Key::Object
                    | Key::Interface
                    | Key::Procedure
                    | Key::Function
                    | Key::Begin
                    | Key::End
            );
            if is_structured || self.at(Key::OpenParen) || self.token.class == TokenClass::End || self.is_hopeless() {
                return Err(Reported);
            }
            self.advance();
        }
        self.advance();
        if name.class == TokenClass::Identifier && self.symbol(self.cx.place.scope, name.name).is_none() {
            let unknown = self.error_expr(name.span);
            self.declare(
                Ident { name: name.name, spelling: name.spelling, span: name.span },
                Meaning::Expression(unknown),
            );
        }
        Ok(())
    }

    /// hints = { "deprecated" [ text ] | "platform" | "experimental" | "unimplemented" | "library" }
    pub fn hints(&mut self) {
        let mut was_deprecated = false;
        while self.at_hint() {
            let is_deprecated = self.at(Key::Deprecated);
            if is_deprecated && std::mem::replace(&mut was_deprecated, true) {
                self.report(self.token.span, "this is already marked `deprecated`");
            }
            self.advance();
            if is_deprecated && self.token.class == TokenClass::Literal {
                self.advance();
            }
        }
    }

    pub fn at_hint(&self) -> bool {
        matches!(
            self.token.key,
            Key::Deprecated | Key::Platform | Key::Experimental | Key::Unimplemented | Key::Library
        )
    }

    /// label = identifier | digits
    pub fn label_name(&mut self) -> Parsed<Ident> {
        if self.token.class == TokenClass::Literal
            && let Constant::Integer(number) = self.literals[self.token.name.0 as usize]
        {
            let name = self.program.names.intern(&number.to_string());
            self.advance();
            return Ok(Ident { name, spelling: name, span: self.last_span });
        }
        self.identifier()
    }

    fn label_section(&mut self) -> Parsed<()> {
        self.advance();
        if !self.has(Flag::Goto) {
            self.report(self.last_span, "labels need `{$goto on}`");
        }
        for ident in self.list(Self::label_name)? {
            let label = self.add_label();
            self.declare(ident, Meaning::Label(label));
        }
        self.expect(Key::Semicolon)
    }

    /// constant = identifier ( "=" expression | ":" type "=" initializer ) hints ";"
    pub fn constant_declaration(&mut self) -> Parsed<()> {
        let ident = self.identifier()?;
        if self.eat(Key::Colon) {
            let ty = self.variable_type()?;
            let variable = self.add_variable(ident.spelling, ty, Storage::Global, ident.span);
            self.program.variables[variable].read_only = !self.has(Flag::WritableConstants);
            self.declare(ident, Meaning::Variable(variable));
            self.expect(Key::Equal)?;
            self.program.variables[variable].initial = Some(self.initializer(ty)?);
            self.hints();
            self.expect(Key::Semicolon)?;
            return self.variable_directives(&[variable]);
        }
        self.expect(Key::Equal)?;
        let value = self.named_constant()?;
        self.declare(ident, Meaning::Expression(value));
        self.hints();
        self.expect(Key::Semicolon)
    }

    fn named_constant(&mut self) -> Parsed<ExprId> {
        let value = match self.operand()? {
            Operand::Type(ty, span) if self.program.is_interface(ty) => {
                let is_unidentified =
                    self.program.structure(ty).is_some_and(|it| self.program.structures[it].guid_text.is_none());
                return Ok(if is_unidentified {
                    self.guid_constant(Guid::default(), span)
                } else {
                    self.interface_identifier(ty, span)
                });
            }
            operand => self.value(operand),
        };
        let value = if self.type_of(value) == TypeId::BRACKETS { self.settle(value) } else { value };
        let value = self.resource_text(value);
        Ok(self.require_constant(self.unstamped(value)))
    }

    /// The constant under an AnsiString that has the source's code page.
    pub fn unstamped(&self, value: ExprId) -> ExprId {
        match self.program.exprs[value].kind {
            ExprKind::Convert(Conversion::Reinterpret, text)
                if self.is_counted_string(self.type_of(value)) && self.program.constant(text).is_some() =>
            {
                text
            }
            _ => value,
        }
    }

    pub fn require_constant(&mut self, value: ExprId) -> ExprId {
        if self.program.constant(value).is_some() || self.is_wrong(value) {
            return value;
        }
        self.wrong(self.span_of(value), "expected a constant")
    }

    /// A constant ordinal and its value; `None` after an error.
    pub fn constant_ordinal(&mut self, value: ExprId) -> Option<i128> {
        let value = self.require_constant(value);
        if self.program.ordinal(self.type_of(value)).is_none() {
            self.mismatch(value, "an ordinal constant");
            return None;
        }
        self.program.integer(value)
    }

    pub fn constant_integer(&mut self) -> Parsed<Option<i128>> {
        let value = self.simple_expression()?;
        let value = self.require_integer(value);
        Ok(self.constant_ordinal(value))
    }

    pub fn constant_text(&mut self) -> Parsed<Vec<u8>> {
        let value = self.simple_expression()?;
        if self.constant_length(value).is_none() {
            self.mismatch(value, "a constant string");
        }
        Ok(self.narrow_bytes(value, TypeId::PCHAR))
    }

    pub fn constant_name(&mut self) -> Parsed<Name> {
        let text = self.constant_text()?;
        Ok(self.program.names.intern(&String::from_utf8_lossy(&text)))
    }

    fn resource_string(&mut self) -> Parsed<()> {
        let ident = self.identifier()?;
        if !self.cx.bodies.is_empty() {
            self.report(ident.span, "a resource string cannot be local");
        }
        self.expect(Key::Equal)?;
        let initial = self.initializer(TypeId::ANSI_STRING)?;
        let variable = self.add_variable(ident.spelling, TypeId::ANSI_STRING, Storage::Global, ident.span);
        self.program.variables[variable].initial = Some(initial);
        self.program.variables[variable].read_only = true;
        self.program.resource_strings.insert(variable);
        self.declare(ident, Meaning::Variable(variable));
        self.hints();
        self.expect(Key::Semicolon)
    }

    pub fn type_section(&mut self) -> Parsed<()> {
        // The sections inside a structure share the pending targets of the one around it.
        if self.cx.pending_targets.is_some() {
            return self.section(Self::type_declaration);
        }
        self.resolving_targets(|this| this.section(Self::type_declaration))?;
        if self.is_delphi() {
            self.check_forward_types();
        }
        Ok(())
    }

    /// type_declaration = [ "generic" ] identifier [ type_parameters ] "=" type hints ";"
    fn type_declaration(&mut self) -> Parsed<()> {
        let is_generic = self.at(Key::Generic) && self.peek(1).class == TokenClass::Identifier;
        if is_generic {
            self.advance();
        }
        let ident = self.identifier()?;
        if is_generic || (self.is_delphi() && self.at(Key::Less)) {
            self.generic_type_declaration(ident)?;
        } else {
            self.type_definition(ident)?;
        }
        self.hints();
        self.expect(Key::Semicolon)
    }

    /// "=" [ "type" ] type
    pub fn type_definition(&mut self, ident: Ident) -> Parsed<()> {
        self.expect(Key::Equal)?;
        let is_helper = self.at(Key::Type) && self.peek(1).key == Key::Helper && self.has(Flag::TypeHelpers);
        let is_copy = !is_helper && self.eat(Key::Type);
        if self.at_structure() {
            return self.nested(|this| this.structure_type(Some(ident))).map(|_| ());
        }
        let first_new = self.program.types.next_id();
        let mut ty = self.declaring(ident, |this| this.type_denoter(Some(ident)))?;
        if is_copy && ty < first_new && self.program.is_class(ty) {
            self.bare_descendant(ident, ty);
            return Ok(());
        }
        if is_copy && ty < first_new {
            ty = self.copy_type(ty)?;
        }
        if ty >= first_new && self.program.types[ty].name.is_none() {
            self.program.types[ty].name = Some(ident.spelling);
        }
        self.declare(ident, Meaning::Type(ty));
        Ok(())
    }

    /// Reads the type in the declaration of `ident`, where that name no longer means what it meant outside.
    fn declaring(&mut self, ident: Ident, read: impl FnOnce(&mut Self) -> Parsed<TypeId>) -> Parsed<TypeId> {
        let outer = self.cx.being_declared.replace(ident.name);
        let ty = read(self);
        self.cx.being_declared = outer;
        ty
    }

    fn copy_type(&mut self, original: TypeId) -> Parsed<TypeId> {
        let mut copy =
            Type { name: None, copy_of: Some(original), unit: self.cx.unit, ..self.program.types[original].clone() };
        if matches!(copy.kind, TypeKind::String(StringKind::Ansi { .. })) && self.eat(Key::OpenParen) {
            match self.constant_integer()?.map(u16::try_from) {
                Some(Ok(code_page)) => copy.kind = TypeKind::String(StringKind::Ansi { code_page }),
                Some(Err(_)) => self.report(self.last_span, "a code page lies in 0..65535"),
                None => {}
            }
            self.expect(Key::CloseParen)?;
        }
        let ty = self.add_type(copy.kind, copy.size);
        self.program.types[ty] = copy;
        Ok(ty)
    }

    /// A type of which there can be variables.
    pub fn variable_type(&mut self) -> Parsed<TypeId> {
        let span = self.token.span;
        let ty = self.type_denoter(None)?;
        Ok(self.require_storable(ty, span))
    }

    /// variable = identifiers ":" type [ "absolute" place | "=" initializer ] hints ";" variable_directives
    pub fn variable_declaration(&mut self, storage: Storage) -> Parsed<()> {
        let idents = self.list(Self::identifier)?;
        self.expect(Key::Colon)?;
        let ty = self.declaring(idents[0], Self::variable_type)?;
        self.hints();
        if idents.len() > 1 && matches!(self.token.key, Key::Absolute | Key::Equal) {
            self.report(self.token.span, format!("`{}` applies to one variable at a time", self.token.key.text()));
        }
        if self.eat(Key::Absolute) {
            let place = self.absolute_place(ty)?;
            self.declare(idents[0], Meaning::Expression(place));
            self.hints();
            return self.expect(Key::Semicolon);
        }
        let mut variables = Vec::new();
        for &ident in &idents {
            self.check_hides_no_member(ident);
            if storage == Storage::Local && self.program.size(ty) > i32::MAX as u64 {
                self.report(ident.span, "this variable is too large for the stack");
            }
            let variable = self.add_variable(ident.spelling, ty, storage, ident.span);
            self.declare(ident, Meaning::Variable(variable));
            variables.push(variable);
        }
        if self.eat(Key::Equal) {
            if storage == Storage::Thread {
                self.report(self.last_span, "this variable cannot have an initial value");
            }
            self.program.variables[variables[0]].initial = Some(self.initializer(ty)?);
            self.hints();
        }
        if !matches!(self.token.key, Key::External | Key::Public | Key::Cvar) {
            self.expect(Key::Semicolon)?;
        }
        self.variable_directives(&variables)
    }

    fn absolute_place(&mut self, ty: TypeId) -> Parsed<ExprId> {
        let target = self.expression()?;
        let span = self.span_of(target);
        if self.program.integer(target).is_some() && self.program.is_integer(self.type_of(target)) {
            let pointer = self.pointer_to(ty);
            let address = self.cast(target, pointer, span);
            return Ok(self.unchecked(ExprKind::Dereference(address), ty, span));
        }
        let is_fixed = self.root_variable(target).is_some() || self.constant_address(target).is_some();
        if !self.is_wrong(target) && (!is_fixed || self.is_bit_field(target)) {
            return Ok(self.wrong(span, "`absolute` needs a variable, or a fixed part of one"));
        }
        Ok(self.retype(target, ty))
    }

    /// { ( "cvar" | "external" [ text ] [ "name" text ] | ( "public" | "export" ) [ "name" text ] | "section" text ) ";" }
    fn variable_directives(&mut self, variables: &[VariableId]) -> Parsed<()> {
        let variable = variables[0];
        while matches!(
            self.token.key,
            Key::Cvar | Key::External | Key::WeakExternal | Key::Public | Key::Export | Key::Section
        ) && !matches!(self.peek(1).key, Key::Colon | Key::Comma | Key::Equal)
            && (self.cx.place.structure.is_none() || !self.cx.bodies.is_empty())
        {
            let directive = self.token.key;
            self.advance();
            if variables.len() > 1 || self.program.variables[variable].storage == Storage::Local {
                self.report(self.last_span, format!("`{}` applies to a single global variable", directive.text()));
            }
            let library =
                if self.at(Key::Name) || self.at(Key::Semicolon) { None } else { Some(self.constant_name()?) };
            let name = if self.eat(Key::Name) { self.constant_name()? } else { self.program.variables[variable].name };
            match directive {
                Key::External | Key::WeakExternal => {
                    if self.program.variables[variable].initial.is_some() {
                        self.report(self.last_span, "an external variable cannot have an initial value");
                    }
                    self.program.units[self.cx.unit].variables.retain(|&other| other != variable);
                    self.program.variables[variable].storage = Storage::External(name);
                    self.note_external(name, library, directive);
                }
                Key::Public | Key::Export | Key::Cvar if !self.peek(1).key.eq(&Key::External) => {
                    self.program.exported.insert(name, Exported::Variable(variable));
                }
                _ => {}
            }
            self.expect(Key::Semicolon)?;
        }
        Ok(())
    }
}
