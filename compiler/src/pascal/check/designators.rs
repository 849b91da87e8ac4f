//! Names, and the selectors that can follow them: `.`, `^`, `[...]` and `(...)`.

use super::properties::PropertyUse;
use super::scopes::Found;
use super::*;

/// What a piece of an expression stands for, before its context has made a value of it.
#[derive(Clone)]
pub enum Operand {
    Value(ExprId),
    Type(TypeId, Span),
    Routines(Box<Callee>),
    Property(Box<PropertyUse>),
}

/// What a member was selected from.
#[derive(Clone, Copy)]
pub enum Subject {
    None,
    /// An instance or a class reference.
    Value(ExprId),
    Type(TypeId),
    /// Self, seen as its ancestor: virtual methods are called directly.
    Inherited(ExprId),
}

/// A routine that has been named but not called.
#[derive(Clone)]
pub struct Callee {
    pub candidates: Vec<RoutineId>,
    pub subject: Subject,
    pub span: Span,
    pub is_addressed: bool,
    /// The magic routine of the same name, which these overload.
    pub fallback: Option<u16>,
}

impl Callee {
    pub fn new(candidates: Vec<RoutineId>, subject: Subject, span: Span) -> Self {
        Callee { candidates, subject, span, is_addressed: false, fallback: None }
    }
}

impl Checker<'_> {
    pub fn value(&mut self, operand: Operand) -> ExprId {
        match operand {
            Operand::Value(value) => value,
            Operand::Property(usage) => self.read_property(*usage),
            Operand::Routines(callee) if callee.is_addressed => {
                self.routine_address(&callee, self.has(Flag::ClassicProcedures))
            }
            Operand::Routines(callee) => self.call(*callee, Vec::new()),
            Operand::Type(ty, span) if self.program.is_class(ty) => self.class_value(ty, span),
            Operand::Type(ty, span) if self.is_error(ty) => self.error_expr(span),
            Operand::Type(ty, span) => {
                self.wrong(span, format!("expected a value, but found the type `{}`", self.type_name(ty)))
            }
        }
    }

    pub fn class_value(&mut self, class: TypeId, span: Span) -> ExprId {
        let reference = self.class_reference_to(class);
        self.expr(ExprKind::Class(class), reference, span)
    }

    pub fn operand_span(&self, operand: &Operand) -> Span {
        match operand {
            Operand::Value(value) => self.span_of(*value),
            Operand::Type(_, span) => *span,
            Operand::Routines(callee) => callee.span,
            Operand::Property(usage) => usage.span,
        }
    }

    pub fn subject_type(&self, subject: Subject) -> TypeId {
        match subject {
            Subject::None => TypeId::ERROR,
            Subject::Type(ty) => ty,
            Subject::Value(value) | Subject::Inherited(value) => match self.kind_of(value) {
                TypeKind::ClassReference(class) => class,
                _ => self.type_of(value),
            },
        }
    }

    /// Reads an identifier that may have type arguments, and returns the name to look it up by.
    pub fn member_name(&mut self) -> Parsed<(Ident, Option<Name>)> {
        let is_announced =
            self.at(Key::Specialize) && !self.is_delphi() && self.peek(1).class == TokenClass::Identifier;
        if is_announced {
            self.advance();
        }
        let ident = self.identifier()?;
        let specialized = self.specialized_name(ident.name, is_announced);
        if is_announced && specialized.is_none() {
            return Err(self.expected("`<`"));
        }
        Ok((ident, specialized))
    }

    /// Reads a name, with its unit if it has one. Where a type is wanted, members that are not types or constants do not hide it.
    pub fn name_operand(&mut self, wants_type: bool) -> Parsed<Operand> {
        let (ident, specialized) = self.member_name()?;
        let mut found = specialized.and_then(|name| self.lookup(name)).or_else(|| self.lookup(ident.name));
        while let Some(hiding) = found.filter(|&found| self.is_passed_over(found, ident, wants_type)) {
            found = self.lookup_below(ident.name, hiding.level);
        }
        let is_opaque =
            |frame: &Frame| matches!(*frame, Frame::With(subject) if self.is_error(self.subject_type(subject)));
        if !wants_type && specialized.is_none() && self.cx.place.frames.iter().any(is_opaque) {
            // The name may be a member of the subject whose type is unknown.
            return Ok(Operand::Value(self.error_expr(ident.span)));
        }
        let stray = || self.stray_members.get(&ident.name).map(|&meaning| Found { meaning, member: None, level: 0 });
        let Some(found) = found.or_else(stray) else { return self.unknown_operand(ident, specialized.is_some()) };
        if let Meaning::Unit(_) | Meaning::Namespace = found.meaning {
            return self.qualified_operand(ident, found.meaning);
        } else if wants_type && self.cx.being_declared == Some(ident.name) && matches!(found.meaning, Meaning::Type(_))
        {
            return Ok(Operand::Value(
                self.wrong(ident.span, format!("`{}` is used in its own declaration", self.text(ident.spelling))),
            ));
        }
        let subject = match found.member.map(|member| (member, self.cx.place.frames[found.level as usize])) {
            Some((_, Frame::With(subject))) => subject,
            Some((member, _)) => self.implicit_subject(member, ident.span),
            None => Subject::None,
        };
        self.named(found, ident, subject)
    }

    fn is_passed_over(&self, found: Found, ident: Ident, wants_type: bool) -> bool {
        match found.meaning {
            Meaning::Variable(variable) if self.program.variables[variable].storage == Storage::Result => {
                let is_function_name = self.folded[self.program.variables[variable].name.0 as usize] == ident.name;
                is_function_name && (wants_type || self.at(Key::OpenParen) || (self.is_borland() && self.cx.in_value))
            }
            Meaning::Field(_) | Meaning::Property(_) | Meaning::Routines(_) => wants_type && found.member.is_some(),
            Meaning::Generic(generic) if !self.at(Key::Less) => {
                self.enclosing_instance(generic).is_none() && self.lookup_below(ident.name, found.level).is_some()
            }
            Meaning::Unit(_) | Meaning::Namespace => {
                !self.at(Key::Dot) && self.lookup_below(ident.name, found.level).is_some()
            }
            _ => false,
        }
    }

    fn unknown_operand(&mut self, ident: Ident, has_type_arguments: bool) -> Parsed<Operand> {
        let may_be_member = self.cx.place.frames.iter().any(|&frame| match frame {
            Frame::Scope(_) => false,
            Frame::Members(structure) => self.may_have_any_member(self.program.structures[structure].ty),
            Frame::With(subject) => self.may_have_any_member(self.subject_type(subject)),
        });
        let value = if may_be_member { self.error_expr(ident.span) } else { self.unknown(ident) };
        if has_type_arguments {
            self.skip_type_arguments();
        }
        Ok(Operand::Value(value))
    }

    fn skip_type_arguments(&mut self) {
        if let Some(list) = if self.at(Key::Less) { self.type_list_ahead(0) } else { None } {
            self.seek(self.stream.position + list.end);
        }
    }

    fn may_have_any_member(&self, ty: TypeId) -> bool {
        let is_orphan = |structure| self.program.ancestors(structure).any(|ancestor| self.orphans.contains(&ancestor));
        self.is_error(ty) || self.program.structure(ty).is_some_and(is_orphan)
    }

    fn qualified_operand(&mut self, first: Ident, meaning: Meaning) -> Parsed<Operand> {
        let (mut ident, unit) = self.unit_member(first, meaning)?;
        if ident.name == Key::String.name() {
            return Ok(Operand::Type(self.default_string(), ident.span));
        }
        let is_announced = ident.name == Key::Specialize.name() && self.at_identifier();
        if is_announced {
            ident = self.any_word();
        }
        let specialized = self.specialized_name(ident.name, is_announced);
        let find = |name: Name| self.lookup_in_unit(unit?, name);
        let Some(meaning) = specialized.and_then(find).or_else(|| find(ident.name)) else {
            let value = self.unknown(ident);
            self.session.diagnostics.advise(
                ident.span,
                self.similar_name(ident, |name| unit.is_some_and(|unit| self.lookup_in_unit(unit, name).is_some())),
            );
            return Ok(Operand::Value(value));
        };
        // No search goes on from the last level.
        let level = -1 - self.units[self.cx.unit].uses.len() as isize;
        self.named(Found { meaning, member: None, level }, ident, Subject::None)
    }

    /// Self, or the enclosing type where there is no Self that has the member.
    fn implicit_subject(&mut self, member: Member, span: Span) -> Subject {
        let is_own =
            self.cx.place.structure.is_some_and(|structure| self.program.structures[structure].ty == member.through);
        let needs_receiver =
            !matches!(member.meaning, Meaning::Type(_) | Meaning::Expression(_) | Meaning::Variable(_));
        match if is_own && needs_receiver { self.receiver(span) } else { None } {
            Some(receiver) => Subject::Value(receiver),
            None => {
                Subject::Type(self.program.structure(member.through).map_or(member.through, |it| self.self_type(it)))
            }
        }
    }

    /// The overloads of a name, from the scope where it was found outwards for as long as they are marked `overload`.
    pub fn candidates(&self, found: Found, name: Name) -> Vec<RoutineId> {
        if let Some(member) = found.member {
            return self.member_candidates(member, name);
        }
        let mut candidates = Vec::new();
        let mut next = Some(found);
        while let Some(found) = next {
            match found.meaning {
                Meaning::Routines(first)
                    if found.member.is_none() && !self.add_candidates(first, TypeId::ERROR, &mut candidates) =>
                {
                    break;
                }
                _ => next = self.lookup_below(name, found.level),
            }
        }
        candidates
    }

    pub fn member_candidates(&self, member: Member, name: Name) -> Vec<RoutineId> {
        let mut candidates = Vec::new();
        for owner in self.search_order(member.through).into_iter().skip_while(|&owner| owner != member.owner) {
            if let Some(Meaning::Routines(first)) =
                self.visible_member(owner, name, member.through).map(|it| it.meaning)
                && !self.add_candidates(first, member.through, &mut candidates)
            {
                break;
            }
        }
        candidates
    }

    /// Adds those overloads that are visible and not hidden by a nearer one. Says whether the search goes on.
    fn add_candidates(&self, first: RoutineId, through: TypeId, candidates: &mut Vec<RoutineId>) -> bool {
        let nearer = candidates.len();
        let mut goes_on = false;
        for id in self.program.overloads(first) {
            let routine = &self.program.routines[id];
            let is_visible = match routine.owner {
                // Once the name is visible, fpc asks only where the call stands, and no longer what it is made on.
                Some(owner) => [through, TypeId::VOID].iter().any(|&it| self.is_visible(routine.visibility, owner, it)),
                None => routine.unit == self.cx.unit || routine.visibility == Visibility::Public,
            };
            let defaults =
                |it: RoutineId| self.program.signature(it).parameters.iter().filter(|it| it.default.is_some()).count();
            let hides = |&other: &RoutineId| {
                self.same_parameters(self.program.signature(other), self.program.signature(id))
                    && defaults(other) >= defaults(id)
            };
            goes_on |= routine.flags.overload;
            if is_visible && !candidates[..nearer].iter().any(hides) {
                candidates.push(id);
            }
        }
        goes_on
    }

    fn named(&mut self, found: Found, ident: Ident, subject: Subject) -> Parsed<Operand> {
        let span = ident.span;
        Ok(Operand::Value(match found.meaning {
            Meaning::Variable(variable) => self.variable_expr(variable, span),
            Meaning::Expression(value) => {
                if let Some(variable) = self.root_variable(value) {
                    self.note_use(variable);
                }
                let value = self.program.exprs.push(Expr { span, ..self.program.exprs[value].clone() });
                self.check_literal_length(value);
                if self.cx.bodies.last().is_some_and(|body| body.has_begun) { self.materialize(value) } else { value }
            }
            Meaning::Type(ty) => return Ok(Operand::Type(ty, span)),
            Meaning::Field(field) => {
                let instance = self.instance_of(subject, ident.spelling, span);
                self.field_of(instance, field, span)
            }
            Meaning::Routines(first) => {
                let mut callee = Callee::new(self.candidates(found, ident.name), subject, span);
                if found.member.is_none() && self.program.routines[first].flags.overload {
                    callee.fallback = self.magic_named(ident.name);
                }
                return Ok(Operand::Routines(Box::new(callee)));
            }
            Meaning::Property(property) => return self.property_use(property, subject, span),
            Meaning::Magic(index) => self.magic_call(index, span)?,
            Meaning::Generic(generic) => return self.generic_operand(generic, ident, subject),
            Meaning::Label(_) | Meaning::Unit(_) | Meaning::Namespace => {
                self.wrong(span, format!("`{}` is not a value", self.text(ident.spelling)))
            }
        }))
    }

    fn generic_operand(&mut self, generic: u32, ident: Ident, subject: Subject) -> Parsed<Operand> {
        let is_specialized = self.at(Key::Less)
            && (self.is_delphi() || self.stream.tokens[self.stream.position - 2].key == Key::Specialize);
        let meaning = match self.enclosing_instance(generic) {
            _ if is_specialized => self.specialization(generic, ident.span)?,
            Some(ty) if !self.at(Key::Less) => Meaning::Type(ty),
            _ => {
                return Err(
                    self.error(ident.span, format!("the generic `{}` must be specialized", self.text(ident.spelling)))
                );
            }
        };
        Ok(match meaning {
            Meaning::Routines(first) => {
                Operand::Routines(Box::new(Callee::new(self.program.overloads(first).collect(), subject, ident.span)))
            }
            Meaning::Type(ty) => Operand::Type(ty, self.since(ident.span)),
            _ => Operand::Value(self.error_expr(ident.span)),
        })
    }

    /// The instance whose member `name` is wanted.
    pub fn instance_of(&mut self, subject: Subject, name: Name, span: Span) -> ExprId {
        match subject {
            Subject::Value(value) | Subject::Inherited(value)
                if !matches!(self.kind_of(value), TypeKind::ClassReference(_)) =>
            {
                value
            }
            // `SizeOf(TRecord.Field)` and `@TRecord.Field` pretend that there is one at address 0.
            Subject::Type(ty) if self.cx.is_unevaluated => {
                let pointer = self.pointer_to(ty);
                let null = self.ordinal_constant(0, pointer, span);
                self.expr(ExprKind::Dereference(null), ty, span)
            }
            Subject::Type(ty)
                if self.program.structure_kind(ty) == Some(StructureKind::Object) && self.is_own_ancestor(ty) =>
            {
                self.receiver(span)
                    .unwrap_or_else(|| self.wrong(span, format!("`{}` needs an instance", self.text(name))))
            }
            _ => self.wrong(span, format!("`{}` needs an instance", self.text(name))),
        }
    }

    pub fn is_own_ancestor(&self, ty: TypeId) -> bool {
        self.cx.place.structure.is_some_and(|own| self.class_distance(self.self_type(own), ty).is_some())
    }

    /// selectors = { "." identifier | "^" | "[" expressions "]" | "(" arguments ")" }
    pub fn selectors(&mut self, mut operand: Operand) -> Parsed<Operand> {
        for _ in 0..MAX_DEPTH {
            operand = match self.token.key {
                Key::Dot => self.selection(operand, false)?,
                Key::Caret => {
                    self.advance();
                    if let Operand::Type(ty, span) = operand
                        && let Some(target) = self.program.pointee(ty).filter(|_| self.cx.is_unevaluated)
                    {
                        operand = Operand::Type(target, span);
                        continue;
                    }
                    let pointer = match operand {
                        Operand::Routines(callee) if self.result_of_bare_call(&callee).is_none() => {
                            self.routine_address(&callee, true)
                        }
                        operand => self.value(operand),
                    };
                    Operand::Value(self.dereference(pointer))
                }
                Key::OpenBracket => self.subscripts(operand)?,
                Key::OpenParen => Operand::Value(self.application(operand)?),
                _ => return Ok(operand),
            };
        }
        Err(self.error(self.token.span, format!("this designator has more than {MAX_DEPTH} parts")))
    }

    fn application(&mut self, operand: Operand) -> Parsed<ExprId> {
        self.advance();
        match operand {
            Operand::Type(ty, span) => {
                let argument = self.argument()?;
                self.expect(Key::CloseParen)?;
                Ok(self.cast_operand(argument, ty, self.since(span)))
            }
            Operand::Routines(callee) if !callee.is_addressed => {
                let arguments = self.arguments(Key::CloseParen)?;
                Ok(self.call(*callee, arguments))
            }
            _ => {
                let target = self.value(operand);
                let arguments =
                    if self.is_wrong(target) { self.unchecked_arguments()? } else { self.arguments(Key::CloseParen)? };
                Ok(self.indirect_call(target, arguments))
            }
        }
    }

    /// Those of an unknown routine, which may have been meant for a magic one.
    fn unchecked_arguments(&mut self) -> Parsed<Vec<Operand>> {
        while !self.eat(Key::CloseParen) {
            self.argument()?;
            if !self.eat(Key::Comma) && !self.eat(Key::Colon) && !self.at(Key::CloseParen) {
                return Err(self.expected("`)`"));
            }
        }
        Ok(Vec::new())
    }

    /// A value as something to select from: called if it is procedural, and dereferenced where the mode does that.
    fn selectable(&mut self, operand: Operand, is_wanted: fn(TypeKind) -> bool) -> ExprId {
        let value = self.value(operand);
        let value = self.computed(value);
        match self.kind_of(value) {
            TypeKind::Pointer(target) if self.has(Flag::AutoDereference) && is_wanted(self.kind(target)) => {
                self.dereference(value)
            }
            _ => value,
        }
    }

    fn subscripts(&mut self, operand: Operand) -> Parsed<Operand> {
        let is_indexable = |kind| matches!(kind, TypeKind::Array { .. } | TypeKind::DynamicArray(_));
        let subject = match operand {
            Operand::Type(ty, _) if self.default_property(ty).is_some() => Subject::Type(ty),
            operand => Subject::Value(self.selectable(operand, is_indexable)),
        };
        if let Some(property) = self.default_property(self.subject_type(subject)) {
            return self.property_use(property, subject, self.token.span);
        }
        let Subject::Value(mut base) = subject else { return Err(Reported) };
        self.advance();
        loop {
            let first = self.expression()?;
            let first = self.string_position(base, first, Key::Plus);
            base = if self.eat(Key::Range) {
                let last = self.expression()?;
                let last = self.string_position(base, last, Key::Plus);
                self.slice(base, first, last)
            } else {
                self.index(base, first)
            };
            if !self.eat(Key::Comma) {
                return self.expect(Key::CloseBracket).map(|()| Operand::Value(base));
            }
            base = self.selectable(Operand::Value(base), is_indexable);
        }
    }

    fn default_property(&self, ty: TypeId) -> Option<PropertyId> {
        self.program.structure(ty)?;
        self.search_order(ty).into_iter().find_map(|structure| self.program.structures[structure].default_property)
    }

    fn type_subject(&mut self, ty: TypeId, span: Span) -> Subject {
        let kind = self.kind(ty);
        match kind {
            TypeKind::ClassReference(class) => Subject::Type(class),
            TypeKind::Structure(helper) if self.self_type(helper) != ty && !self.is_type_or_constant_next(ty) => {
                Subject::Type(self.require_storable(ty, span))
            }
            _ => Subject::Type(ty),
        }
    }

    fn is_type_or_constant_next(&mut self, ty: TypeId) -> bool {
        let name = self.peek(1).name;
        self.lookup_in_type(ty, name).is_some_and(|member| {
            matches!(member.meaning, Meaning::Type(_) | Meaning::Expression(_) | Meaning::Variable(_))
        })
    }

    /// selection = "." identifier
    pub fn selection(&mut self, operand: Operand, wants_type: bool) -> Parsed<Operand> {
        let subject = match operand {
            Operand::Type(ty, span) => self.type_subject(ty, span),
            operand => {
                let value = self.selectable(operand, |kind| matches!(kind, TypeKind::Structure(_)));
                let is_address = matches!(self.program.exprs[value].kind, ExprKind::AddressOf(_));
                Subject::Value(if is_address { self.retype(value, TypeId::POINTER) } else { self.settle(value) })
            }
        };
        self.advance();
        let ty = self.subject_type(subject);
        if let Subject::Value(variant) = subject
            && self.is_variant(ty)
            && self.lookup_in_type(ty, self.token.name).is_none()
        {
            return self.variant_member(variant).map(Operand::Value);
        }
        // Delphi lets a member be named with a reserved word, once it has been declared with `&`.
        let is_reserved_member =
            self.token.class == TokenClass::Fixed && self.lookup_in_type(ty, self.token.name).is_some();
        let (ident, specialized) = if is_reserved_member { (self.any_word(), None) } else { self.member_name()? };
        if let (Subject::Type(_), Some(OrdinalClass::Enum(members))) = (subject, self.program.ordinal_class(ty))
            && let Some(symbol) = self.symbol(members, ident.name)
        {
            return self.named(Found { meaning: symbol.meaning, member: None, level: 0 }, ident, subject);
        }
        if let (Subject::Type(_), TypeKind::DynamicArray(_), "create") = (subject, self.kind(ty), self.text(ident.name))
            && self.lookup_in_type(ty, ident.name).is_none()
        {
            return self.array_constructor(ty, ident.span).map(Operand::Value);
        }
        match specialized.and_then(|name| self.lookup_in_type(ty, name)).or_else(|| self.lookup_in_type(ty, ident.name))
        {
            Some(member) if !wants_type || !matches!(member.meaning, Meaning::Property(_)) => {
                self.member(member, ident, subject)
            }
            _ => {
                if specialized.is_some() {
                    self.skip_type_arguments();
                }
                Ok(Operand::Value(self.missing_member(ty, ident)))
            }
        }
    }

    /// `TArray.Create(1, 2)`
    fn array_constructor(&mut self, ty: TypeId, span: Span) -> Parsed<ExprId> {
        self.expect(Key::OpenParen)?;
        let element = self.program.element(ty).unwrap_or(TypeId::ERROR);
        let items = self
            .arguments(Key::CloseParen)?
            .into_iter()
            .map(|item| (self.convert_operand(item, element), None))
            .collect();
        let brackets = self.expr(ExprKind::SetOf(items), TypeId::BRACKETS, span);
        Ok(self.convert(brackets, ty))
    }

    pub fn member(&mut self, member: Member, ident: Ident, subject: Subject) -> Parsed<Operand> {
        self.named(Found { meaning: member.meaning, member: Some(member), level: 0 }, ident, subject)
    }

    pub fn missing_member(&mut self, ty: TypeId, ident: Ident) -> ExprId {
        if self.may_have_any_member(ty) {
            return self.error_expr(ident.span);
        }
        let exists = self
            .search_order(ty)
            .into_iter()
            .any(|owner| self.symbol(self.program.structures[owner].members, ident.name).is_some());
        let adjective = if exists { "visible " } else { "" };
        self.report(
            ident.span,
            format!("`{}` has no {adjective}member `{}`", self.type_name(ty), self.text(ident.spelling)),
        );
        self.advise_on_member(ty, ident);
        self.error_expr(ident.span)
    }

    /// Calls a method, or reads a property, by its lower-case name. `None` if there is no such member.
    pub fn call_method(&mut self, instance: ExprId, name: &str, arguments: &[ExprId]) -> Option<ExprId> {
        let (name, span) = (self.program.names.find(name)?, self.span_of(instance));
        let member = self.lookup_in_type(self.type_of(instance), name)?;
        let subject = Subject::Value(instance);
        let arguments = arguments.iter().map(|&argument| Operand::Value(argument)).collect();
        match member.meaning {
            Meaning::Routines(_) => {
                let candidates = self.member_candidates(member, name);
                Some(self.call(Callee::new(candidates, subject, span), arguments))
            }
            Meaning::Property(property) => Some(self.read_property(PropertyUse { property, subject, arguments, span })),
            _ => None,
        }
    }
}
