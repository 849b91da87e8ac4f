//! The heading of a routine: its name, parameters, result and directives.

use super::*;

pub struct Heading {
    /// `procedure`, `function`, `constructor`, `destructor` or `operator`.
    pub keyword: Key,
    pub is_class: bool,
    pub is_generic: bool,
    /// Operators, and class constructors and destructors, have a `name` that no identifier has.
    pub ident: Ident,
    pub kind: RoutineKind,
    pub owner: Option<StructureId>,
    /// The scope that the routine is declared in.
    pub home: ScopeId,
    pub signature: Signature,
    /// No parameters and no result were written, as Borland's modes allow where they repeat a declaration.
    pub is_bare: bool,
    /// What an operator calls its result.
    pub result_name: Option<Ident>,
    pub directives: Directives,
}

#[derive(Default)]
pub struct Directives {
    pub flags: RoutineFlags,
    pub convention: Option<Convention>,
    pub is_virtual: bool,
    pub is_override: bool,
    pub is_abstract: bool,
    pub is_static: bool,
    pub is_forward: bool,
    pub is_enumerator: bool,
    pub is_assembler: bool,
    pub has_no_frame: bool,
    pub is_local: bool,
    pub is_deprecated: bool,
    pub checks_io: bool,
    pub external: Option<Name>,
    pub link_names: Vec<Name>,
    pub message: Option<ExprId>,
    pub dispatch_number: Option<i128>,
}

pub fn convention_of(key: Key) -> Option<Convention> {
    Some(match key {
        Key::Register => Convention::Register,
        Key::Cdecl | Key::WinApi => Convention::Cdecl,
        Key::Stdcall => Convention::Stdcall,
        Key::Safecall => Convention::Safecall,
        Key::Pascal => Convention::Pascal,
        Key::Cppdecl | Key::MwPascal | Key::OldFpcCall | Key::SoftFloat | Key::HardFloat | Key::VectorCall => {
            Convention::Other
        }
        Key::MsAbiCdecl | Key::MsAbiDefault | Key::SysvAbiCdecl | Key::SysvAbiDefault => Convention::Other,
        _ => return None,
    })
}

fn is_directive(key: Key) -> bool {
    use Key::*;
    convention_of(key).is_some()
        || matches!(
            key,
            Abstract | Alias | Assembler | Dynamic | Enumerator | Export | External | Far | Final | Forward
        )
        || matches!(
            key,
            DispId
                | Inline
                | Interrupt
                | IoCheck
                | Local
                | Message
                | Near
                | NoInline
                | NoReturn
                | NoStackFrame
                | Overload
        )
        || matches!(
            key,
            Override | Public | RarelyCalled | Reintroduce | Section | Static | VarArgs | Virtual | WeakExternal
        )
        || matches!(key, Deprecated | Platform | Experimental | Unimplemented | Library)
}

impl Checker<'_> {
    pub fn at_routine(&mut self) -> bool {
        let mut ahead = usize::from(self.at(Key::Generic));
        let is_class = self.peek(ahead).key == Key::Class;
        ahead += usize::from(is_class);
        let token = self.peek(ahead);
        matches!(token.key, Key::Procedure | Key::Function | Key::Constructor | Key::Destructor | Key::Operator)
            || (is_class && token.name == Key::Operator.name())
    }

    /// heading = [ "generic" ] [ "class" ] keyword { type "." } name [ type_parameters ] signature directives
    ///
    /// Leaves the scopes of the routine's owner and type parameters in force.
    pub fn heading(&mut self) -> Parsed<Heading> {
        let start = self.part_here();
        let says_generic = self.eat(Key::Generic);
        let is_class = self.eat(Key::Class);
        let keyword = if self.token.name == Key::Operator.name() { Key::Operator } else { self.token.key };
        self.advance();
        let mut owner = self.cx.place.structure.filter(|_| self.cx.bodies.is_empty());
        if owner.is_none() && self.cx.bodies.is_empty() {
            owner = self.owner_path(&start)?;
        }
        let mut home = owner.map_or(self.cx.place.scope, |owner| self.program.structures[owner].members);
        let mut ident = if keyword == Key::Operator { self.operator_name()? } else { self.identifier()? };
        let is_generic = keyword != Key::Operator && (says_generic || (self.is_delphi() && self.at(Key::Less)));
        if is_generic {
            home = self.generic_routine(ident, home, start)?;
        }
        let kind = match (keyword, owner.is_some(), is_class) {
            (Key::Constructor | Key::Destructor, false, _) | (_, false, true) => {
                return Err(self.error(ident.span, "this kind of routine must belong to a type"));
            }
            (_, false, false) => RoutineKind::Plain,
            (Key::Constructor, _, false) => RoutineKind::Constructor,
            (Key::Destructor, _, false) => RoutineKind::Destructor,
            (Key::Constructor | Key::Destructor, _, true) => {
                ident.name = self.program.names.intern(&format!("class {}", keyword.text()));
                RoutineKind::Static
            }
            (Key::Operator, ..) => RoutineKind::Static,
            (_, _, true) => RoutineKind::ClassMethod,
            (_, _, false) => RoutineKind::Method,
        };
        let signature = Signature {
            parameters: Vec::new(),
            result: TypeId::VOID,
            convention: self.switches.convention,
            is_variadic: false,
        };
        let directives = Directives::default();
        let mut heading = Heading {
            keyword,
            is_class,
            is_generic,
            ident,
            kind,
            owner,
            home,
            signature,
            is_bare: true,
            result_name: None,
            directives,
        };
        self.signature(&mut heading)?;
        self.routine_directives(&mut heading)?;
        Ok(heading)
    }

    /// Reads the `TOuter.TInner.` before the name of a method that is being implemented.
    fn owner_path(&mut self, start: &generics::Part) -> Parsed<Option<StructureId>> {
        let mut owner = None;
        while self.at_identifier() {
            let count = if self.peek(1).key == Key::Less { self.type_list_ahead(1) } else { None };
            if self.peek(count.map_or(1, |list| list.end)).key != Key::Dot {
                break;
            }
            let ident = self.any_word();
            let name = count.map_or(ident.name, |list| self.generic_key(ident.name, list.count));
            let scope = owner.map_or(self.cx.place.scope, |owner: StructureId| self.program.structures[owner].members);
            let ty = match self.symbol(scope, name).map(|symbol| symbol.meaning) {
                Some(Meaning::Type(ty)) => ty,
                Some(Meaning::Generic(generic)) => self.generic_owner(generic, start)?,
                _ => TypeId::ERROR,
            };
            self.expect(Key::Dot)?;
            let Some(structure) = self.program.structure(ty).filter(|_| self.program.types[ty].unit == self.cx.unit)
            else {
                return Err(self.error(
                    ident.span,
                    format!("`{}` is not a type of this unit with methods", self.text(ident.spelling)),
                ));
            };
            self.cx.place.frames.push(Frame::Members(structure));
            self.cx.place.structure = Some(structure);
            owner = Some(structure);
        }
        Ok(owner)
    }

    fn signature(&mut self, heading: &mut Heading) -> Parsed<()> {
        heading.is_bare = !matches!(self.token.key, Key::OpenParen | Key::Colon);
        heading.signature.parameters = self.parameter_list(Key::OpenParen, Key::CloseParen)?;
        let is_operator = heading.keyword == Key::Operator;
        if is_operator && self.at_identifier() {
            heading.result_name = Some(self.any_word());
        }
        let may_omit_result = is_operator || (!self.has(Flag::RepeatForward) && self.at(Key::Semicolon));
        if (heading.keyword == Key::Function || is_operator) && (self.at(Key::Colon) || !may_omit_result) {
            heading.signature.result = self.result_type()?;
        }
        Ok(())
    }

    pub fn result_type(&mut self) -> Parsed<TypeId> {
        self.expect(Key::Colon)?;
        let (span, ty) = (self.token.span, self.type_reference()?);
        if matches!(self.kind(ty), TypeKind::File(_))
            || matches!(self.program.structure_kind(ty), Some(StructureKind::Helper { .. }))
        {
            self.report(span, format!("a function cannot return `{}`", self.type_name(ty)));
        }
        Ok(ty)
    }

    /// parameters = [ opening [ group { ";" group } ] closing ]
    pub fn parameter_list(&mut self, opening: Key, closing: Key) -> Parsed<Vec<Parameter>> {
        let mut parameters = Vec::new();
        if self.eat(opening) && !self.eat(closing) {
            self.parameter_group(&mut parameters)?;
            while self.eat(Key::Semicolon) {
                self.parameter_group(&mut parameters)?;
            }
            self.expect(closing)?;
        }
        Ok(parameters)
    }

    /// group = [ "var" | "const" | "constref" | "out" ] identifiers [ ":" type [ "=" constant ] ]
    fn parameter_group(&mut self, parameters: &mut Vec<Parameter>) -> Parsed<()> {
        let key = self.token.key;
        if matches!(key, Key::Procedure | Key::Function) && self.has(Flag::NestedProcedures) {
            return self.nested(Self::procedural_parameter).map(|parameter| parameters.push(parameter));
        }
        let mode = match key {
            Key::Var => Passing::Var,
            Key::Const => Passing::Const,
            Key::ConstRef if self.peek(1).class == TokenClass::Identifier => Passing::ConstRef,
            Key::Out if self.has(Flag::Out) && self.peek(1).class == TokenClass::Identifier => Passing::Out,
            _ => Passing::Value,
        };
        if mode != Passing::Value {
            self.advance();
        }
        let idents = self.list(Self::identifier)?;
        let ty =
            if mode == Passing::Value || self.at(Key::Colon) { self.parameter_type(mode)? } else { TypeId::UNTYPED };
        let default = if self.has(Flag::DefaultParameters) && self.eat(Key::Equal) {
            Some(self.default_argument(ty, mode, idents.len())?)
        } else {
            None
        };
        if default.is_none() && parameters.last().is_some_and(|last| last.default.is_some()) {
            self.report(idents[0].span, "this parameter needs a default value, as the one before it has one");
        }
        for ident in idents {
            if parameters.iter().any(|other| self.folded[other.name.0 as usize] == ident.name) {
                self.duplicate(ident);
            }
            parameters.push(Parameter { name: ident.spelling, ty, mode, default, span: ident.span });
        }
        Ok(())
    }

    /// A heading in the place of a parameter, as in ISO Pascal.
    fn procedural_parameter(&mut self) -> Parsed<Parameter> {
        let is_function = self.at(Key::Function);
        self.advance();
        let ident = self.identifier()?;
        let signature = self.unnamed_signature(is_function)?;
        let signature = self.program.signatures.push(signature);
        let ty = self.procedure_type(signature, ProcedureKind::Nested);
        Ok(Parameter { name: ident.spelling, ty, mode: Passing::Value, default: None, span: ident.span })
    }

    pub fn unnamed_signature(&mut self, is_function: bool) -> Parsed<Signature> {
        let parameters = self.parameter_list(Key::OpenParen, Key::CloseParen)?;
        let result = if is_function { self.result_type()? } else { TypeId::VOID };
        Ok(Signature { parameters, result, convention: self.switches.convention, is_variadic: false })
    }

    fn parameter_type(&mut self, mode: Passing) -> Parsed<TypeId> {
        self.expect(Key::Colon)?;
        if self.at(Key::Packed) && self.peek(1).key == Key::Array {
            self.advance();
        }
        if self.eat(Key::Array) {
            self.expect(Key::Of)?;
            let of_const = self.has(Flag::ObjPas) && self.eat(Key::Const);
            let element = if of_const { self.system_type("tvarrec") } else { self.type_reference()? };
            return Ok(self.add_type(TypeKind::OpenArray { element, of_const }, 0));
        }
        let (span, ty) = (self.token.span, self.type_reference()?);
        let is_variable = matches!(mode, Passing::Var | Passing::Out);
        if matches!(self.kind(ty), TypeKind::File(_)) && !is_variable && mode != Passing::ConstRef {
            self.report(span, "a file must be passed as a `var` parameter");
        } else if matches!(self.program.structure_kind(ty), Some(StructureKind::Helper { .. })) {
            return Ok(self.require_storable(ty, span));
        }
        Ok(match ty {
            TypeId::SHORT_STRING if is_variable && self.has(Flag::OpenStrings) => TypeId::OPEN_STRING,
            TypeId::OPEN_STRING if !is_variable => TypeId::SHORT_STRING,
            _ => ty,
        })
    }

    fn default_argument(&mut self, ty: TypeId, mode: Passing, count: usize) -> Parsed<ExprId> {
        if count > 1
            || matches!(mode, Passing::Var | Passing::Out)
            || matches!(self.kind(ty), TypeKind::OpenArray { .. })
        {
            self.report(self.last_span, "this parameter cannot have a default value");
        }
        let value = self.expression()?;
        if self.is_variant(ty) {
            return Ok(self.require_constant(value));
        }
        let value = self.convert(value, ty);
        Ok(if self.is_static(value) || self.is_error(ty) { value } else { self.require_constant(value) })
    }

    /// directives = { [ ";" ] ( directive | "[" directive { "," directive } "]" ) } ";"
    fn routine_directives(&mut self, heading: &mut Heading) -> Parsed<()> {
        let in_member_list =
            self.cx.place.structure.is_some_and(|it| self.program.structures[it].members == self.cx.place.scope);
        loop {
            let had_semicolon = self.eat(Key::Semicolon);
            if self.eat(Key::OpenBracket) {
                self.list(|this| this.routine_directive(heading))?;
                self.expect(Key::CloseBracket)?;
            } else if self.at_directive() && !(in_member_list && self.at(Key::Public)) {
                self.routine_directive(heading)?;
            } else if had_semicolon || (in_member_list && self.at(Key::End)) {
                break;
            } else {
                return Err(self.expected("`;`"));
            }
        }
        if self.is_delphi()
            && heading.owner.is_some_and(|owner| self.self_type(owner) != self.program.structures[owner].ty)
        {
            // Delphi accepts these on a helper's methods, and fpc ignores them.
            let directives = &mut heading.directives;
            let has_parent = heading.owner.is_some_and(|owner| self.program.structures[owner].parent.is_some());
            directives.is_override &= !has_parent;
            (directives.is_virtual, directives.flags.is_final) = (false, false);
        }
        heading.signature.convention = heading.directives.convention.unwrap_or(heading.signature.convention);
        if heading.directives.is_static && heading.owner.is_some() {
            // Without `class`, this is Turbo Pascal's way to give an object a method whose Self is its VMT.
            heading.kind = if heading.is_class { RoutineKind::Static } else { RoutineKind::ClassMethod };
        }
        Ok(())
    }

    /// Tells a directive from a field or variable that has the same name.
    fn at_directive(&mut self) -> bool {
        is_directive(self.token.key)
            && (!matches!(self.peek(1).key, Key::Colon | Key::Comma | Key::Equal)
                || self.peek(2).class == TokenClass::Literal)
    }

    fn routine_directive(&mut self, heading: &mut Heading) -> Parsed<()> {
        let key = self.token.key;
        if !is_directive(key) {
            return Err(self.expected("a directive"));
        } else if self.at_hint() {
            if key == Key::Deprecated && std::mem::replace(&mut heading.directives.is_deprecated, true) {
                self.report(self.token.span, "this is already marked `deprecated`");
            }
            self.hints();
            return Ok(());
        }
        self.advance();
        let directives = &mut heading.directives;
        match key {
            Key::Abstract => directives.is_abstract = true,
            Key::Virtual | Key::Dynamic => directives.is_virtual = true,
            Key::Override => directives.is_override = true,
            Key::Static => directives.is_static = true,
            Key::Forward => directives.is_forward = true,
            Key::IoCheck => directives.checks_io = true,
            Key::Final => directives.flags.is_final = true,
            Key::Inline => directives.flags.inline = true,
            Key::NoInline => directives.flags.no_inline = true,
            Key::RarelyCalled => directives.flags.is_rarely_called = true,
            Key::NoReturn => directives.flags.no_return = true,
            Key::Overload => directives.flags.overload = true,
            Key::Enumerator => {
                directives.is_enumerator = self.identifier().map(|role| self.text(role.name) == "movenext")?
            }
            Key::Message if directives.message.is_some() => {
                self.report(self.last_span, "a method handles only one message")
            }
            Key::Message => directives.message = Some(self.message_identifier()?),
            Key::DispId => directives.dispatch_number = self.constant_integer()?,
            Key::Alias => {
                self.expect(Key::Colon)?;
                directives.link_names.push(self.constant_name()?);
            }
            Key::Public | Key::Export => {
                directives.link_names.push(if self.eat(Key::Name) {
                    self.constant_name()?
                } else {
                    heading.ident.spelling
                });
            }
            Key::External | Key::WeakExternal => directives.external = Some(self.external_name(heading.ident, key)?),
            Key::Section => self.constant_text().map(|_| ())?,
            Key::Assembler => directives.is_assembler = true,
            Key::NoStackFrame => directives.has_no_frame = true,
            Key::Local => directives.is_local = true,
            Key::VarArgs => heading.signature.is_variadic = true,
            _ => directives.convention = convention_of(key).or(directives.convention),
        }
        if directives.flags.inline && directives.flags.no_inline {
            self.report(self.last_span, "a routine cannot be both `inline` and `noinline`");
        }
        Ok(())
    }

    fn message_identifier(&mut self) -> Parsed<ExprId> {
        let value = self.simple_expression()?;
        let ty = if self.program.is_integer(self.type_of(value)) { TypeId::INT64 } else { TypeId::SHORT_STRING };
        let value = self.convert(value, ty);
        Ok(self.require_constant(value))
    }

    pub fn note_external(&mut self, name: Name, library: Option<Name>, directive: Key) {
        let library = library.filter(|&library| !self.text(library).is_empty());
        let external = self.program.externals.get_or_default(name);
        *external = External { library: library.or(external.library), is_weak: directive == Key::WeakExternal };
    }

    /// [ library ] [ "name" text ] [ "index" constant ]
    fn external_name(&mut self, ident: Ident, directive: Key) -> Parsed<Name> {
        let is_bare =
            matches!(self.token.key, Key::Name | Key::Semicolon | Key::CloseBracket) || is_directive(self.token.key);
        let library = if is_bare { None } else { Some(self.constant_name()?) };
        let name = if self.eat(Key::Name) { self.constant_name()? } else { ident.spelling };
        self.note_external(name, library, directive);
        if let Some(intrinsic) = crate::ir::intrinsics::find(self.text(name)) {
            let _ = self.session.use_intrinsic(intrinsic, self.last_span);
        }
        if self.eat(Key::Index) {
            self.constant_integer()?;
        }
        Ok(name)
    }
}
