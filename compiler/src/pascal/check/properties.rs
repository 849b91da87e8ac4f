//! Declares properties, and turns their uses into calls and field accesses.

use super::*;

/// A property that has been named, but is not yet known to be read or written.
#[derive(Clone)]
pub struct PropertyUse {
    pub property: PropertyId,
    pub subject: Subject,
    pub arguments: Vec<Operand>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Read,
    Write,
    Stored,
}

impl Checker<'_> {
    /// property = identifier [ [ "[" parameters "]" ] ":" type [ "index" constant ] ] specifiers ";" { trailer ";" }
    pub fn property_declaration(&mut self, owner: Option<StructureId>, is_static: bool) -> Parsed<()> {
        let ident = self.identifier()?;
        let mut property = self.property_heading(ident, owner, is_static)?;
        if self.eat(Key::Read) {
            property.read = self.accessor(&property, Role::Read)?;
        }
        if self.eat(Key::Write) {
            property.write = self.accessor(&property, Role::Write)?;
        }
        self.dispatch_specifiers(owner, &mut property)?;
        if property.read == Accessor::None && property.write == Accessor::None && !self.is_error(property.ty) {
            self.report(ident.span, "a property needs `read` or `write`");
        }
        if let Some(owner) = owner {
            self.storage_specifiers(owner, &mut property)?;
        }
        let id = self.program.properties.push(property);
        if let Some(owner) = owner
            && self.eat(Key::Implements)
        {
            self.list(|this| this.delegation(owner, id))?;
        }
        self.hints();
        self.expect(Key::Semicolon)?;
        self.declare(ident, Meaning::Property(id));
        owner.map_or(Ok(()), |owner| self.property_trailers(owner, id, ident))
    }

    /// [ "readonly" | "writeonly" ] [ "dispid" constant ]
    fn dispatch_specifiers(&mut self, owner: Option<StructureId>, property: &mut Property) -> Parsed<()> {
        let Some(owner) = owner.filter(|_| self.is_dispatch_interface(owner)) else { return Ok(()) };
        let (is_read_only, is_write_only) = (self.eat(Key::ReadOnly), self.eat(Key::WriteOnly));
        let number = if self.eat(Key::DispId) { self.constant_integer()? } else { None };
        let number = number.unwrap_or_else(|| self.next_dispatch_number(owner));
        let accessor = |is_barred: bool| if is_barred { Accessor::None } else { Accessor::Dispatched(number) };
        (property.read, property.write) = (accessor(is_write_only), accessor(is_read_only));
        Ok(())
    }

    fn property_heading(&mut self, ident: Ident, owner: Option<StructureId>, is_static: bool) -> Parsed<Property> {
        let mut property = Property {
            name: ident.spelling,
            ty: TypeId::ERROR,
            owner: owner.unwrap_or(StructureId(0)),
            visibility: self.cx.place.visibility,
            parameters: self.parameter_list(Key::OpenBracket, Key::CloseBracket)?,
            index: None,
            read: Accessor::None,
            write: Accessor::None,
            stored: Accessor::Constant(true),
            default: None,
            is_static,
        };
        if self.eat(Key::Colon) {
            property.ty = self.type_reference()?;
            if self.eat(Key::Index) {
                let index = self.simple_expression()?;
                if self
                    .program
                    .integer(index)
                    .is_some_and(|it| i32::try_from(it).is_err() && u32::try_from(it).is_err())
                {
                    self.report(self.span_of(index), "the index of a property must fit in 32 bits");
                }
                let index = if self.program.is_integer(self.type_of(index)) {
                    self.convert(index, TypeId::LONG_INT)
                } else {
                    index
                };
                property.index = self.constant_ordinal(index).map(|_| index);
            }
            return Ok(property);
        }
        let ancestors = owner.into_iter().flat_map(|owner| self.search_order(self.program.structures[owner].ty));
        let mut symbols =
            ancestors.filter_map(|ancestor| self.symbol(self.program.structures[ancestor].members, ident.name));
        match symbols.next().map(|symbol| symbol.meaning) {
            Some(Meaning::Property(inherited)) if property.parameters.is_empty() => Ok(Property {
                owner: property.owner,
                visibility: property.visibility,
                ..self.program.properties[inherited].clone()
            }),
            _ if owner.is_some_and(|owner| self.orphans.contains(&owner)) => Ok(property),
            _ => Err(self.error(ident.span, format!("no ancestor has a property `{}`", self.text(ident.spelling)))),
        }
    }

    /// [ "stored" ( constant | member ) ] [ "default" constant | "nodefault" ]
    fn storage_specifiers(&mut self, owner: StructureId, property: &mut Property) -> Parsed<()> {
        let is_streamable = self.program.is_class(self.self_type(owner)) && !property.is_static;
        if matches!(self.token.key, Key::Stored | Key::Default | Key::NoDefault) && !is_streamable {
            self.report(self.token.span, format!("this property cannot have `{}`", self.token.key.text()));
        }
        if self.eat(Key::Stored) && !matches!(self.token.key, Key::Default | Key::Semicolon) {
            let names_constant =
                matches!(self.lookup(self.token.name).map(|it| it.meaning), Some(Meaning::Expression(_)));
            property.stored = if names_constant {
                let value = self.expression()?;
                let value = self.convert(value, TypeId::BOOLEAN);
                Accessor::Constant(self.constant_ordinal(value) != Some(0))
            } else {
                self.accessor(property, Role::Stored)?
            };
        }
        if self.eat(Key::Default) {
            let operand = self.operand()?;
            let value = self.convert_operand(operand, property.ty);
            let value = self.require_constant(value);
            property.default = match self.program.constant(value) {
                Some(&Constant::Integer(value)) if property.parameters.is_empty() => Some(value),
                Some(&Constant::Set(set)) if self.program.size(property.ty) <= 4 => Some(i128::from(set.0[0])),
                Some(&Constant::Real(value)) if property.ty == TypeId::SINGLE => {
                    Some(i128::from((value as f32).to_bits()))
                }
                Some(_) => {
                    self.report(self.span_of(value), "this property cannot have a default value");
                    None
                }
                None => None,
            };
        } else if self.eat(Key::NoDefault) {
            property.default = Some(i128::from(i32::MIN));
        }
        Ok(())
    }

    /// trailer = "default" | "enumerator" "Current" | hints
    fn property_trailers(&mut self, owner: StructureId, id: PropertyId, ident: Ident) -> Parsed<()> {
        let property = &self.program.properties[id];
        let is_array = !property.parameters.is_empty();
        let is_unpublishable = is_array
            || property.is_static
            || matches!(self.kind(property.ty), TypeKind::File(_) | TypeKind::Array { .. });
        if property.visibility == Visibility::Published && is_unpublishable {
            if !is_array {
                self.report(ident.span, "this kind of property cannot be published");
            }
            self.program.properties[id].visibility = Visibility::Public;
        }
        self.program.structures[owner].properties.push(id);
        let inherited_default = self.program.structures[owner].default_property;
        while !matches!(self.peek(1).key, Key::Colon | Key::Comma) {
            if self.eat(Key::Default) {
                if !is_array || inherited_default.is_some_and(|other| self.program.properties[other].owner == owner) {
                    self.report(self.last_span, "only one array property can be the default");
                }
                self.program.structures[owner].default_property = Some(id);
            } else if self.eat(Key::Enumerator) {
                let role = self.identifier()?;
                if self.text(role.name) != "current"
                    || self.enumerators.get_or_default(owner).current.replace(ident.name).is_some()
                {
                    self.report(role.span, "one property can be marked `enumerator Current`");
                }
            } else if self.at_hint() {
                self.hints();
            } else {
                break;
            }
            self.expect(Key::Semicolon)?;
        }
        Ok(())
    }

    fn delegation(&mut self, class: StructureId, id: PropertyId) -> Parsed<()> {
        let (span, ty) = (self.token.span, self.type_reference()?);
        let property = &self.program.properties[id];
        let interface = self.program.structure(ty);
        let supplies = self.class_distance(property.ty, ty).is_some()
            || self
                .program
                .structure(property.ty)
                .zip(interface)
                .is_some_and(|it| self.program.implementation(it.0, it.1).is_some());
        let is_safecall = matches!(property.read, Accessor::Routine(getter) if self.program.signature(getter).convention == Convention::Safecall);
        let is_plain = property.read != Accessor::None
            && !is_safecall
            && property.parameters.is_empty()
            && property.index.is_none();
        let interfaces = &self.program.structures[class].interfaces;
        match interfaces.iter().position(|it| Some(it.interface) == interface && it.delegate.is_none()) {
            Some(index) if supplies && is_plain => self.program.structures[class].interfaces[index].delegate = Some(id),
            Some(_) => self.report(span, format!("this property cannot implement `{}`", self.type_name(ty))),
            None if self.is_error(ty) => {}
            None => {
                self.report(span, format!("`{}` is not among the interfaces left to implement", self.type_name(ty)))
            }
        }
        Ok(())
    }

    /// accessor = identifier { "." identifier | "[" constants "]" }
    fn accessor(&mut self, property: &Property, role: Role) -> Parsed<Accessor> {
        let ident = self.identifier()?;
        let found = self.lookup(ident.name).filter(|found| found.member.is_some() == self.cx.place.structure.is_some());
        let wanted = if role == Role::Stored { TypeId::BOOLEAN } else { property.ty };
        let (accessor, ty) = match found.map(|found| (found, found.meaning)) {
            Some((found, Meaning::Routines(_))) => {
                let candidates = self.candidates(found, ident.name);
                let routine = candidates.into_iter().find(|&routine| self.is_accessor(routine, property, role));
                (routine.map(Accessor::Routine), wanted)
            }
            Some((_, Meaning::Field(field))) => {
                let Field { ty, offset, .. } = self.program.fields[field];
                let mut path = vec![AccessStep::Field(field)];
                let (ty, inner) = self.access_path(ty, &mut path)?;
                let is_record_helper = self.cx.place.structure.is_some_and(|own| {
                    own != self.program.fields[field].owner
                        && self.program.structure_kind(self.self_type(own)) == Some(StructureKind::Record)
                });
                (
                    (!property.is_static && !is_record_helper)
                        .then_some(Accessor::Field { offset: offset + inner, path }),
                    ty,
                )
            }
            Some((_, Meaning::Variable(variable))) => {
                let mut path = Vec::new();
                let (ty, _) = self.access_path(self.program.variables[variable].ty, &mut path)?;
                (Some(Accessor::Variable(variable, path)), ty)
            }
            _ => (None, wanted),
        };
        let is_storage = !matches!(accessor, Some(Accessor::Routine(_)));
        let fits = self.equal_contents(ty, wanted) || (role == Role::Read && self.class_distance(ty, wanted).is_some());
        match accessor {
            Some(accessor) if fits && (!is_storage || property.parameters.is_empty()) => return Ok(accessor),
            _ if self.is_error(ty) || self.is_error(wanted) || self.cx.place.is_template && found.is_some() => {}
            _ => {
                self.report(
                    ident.span,
                    format!("`{}` is not a field or method that fits this property", self.text(ident.spelling)),
                );
                if found.is_none() {
                    self.advise_on_name(ident);
                }
            }
        }
        Ok(Accessor::Constant(false))
    }

    /// Returns the type and offset of the part that the steps lead to.
    fn access_path(&mut self, mut ty: TypeId, path: &mut Vec<AccessStep>) -> Parsed<(TypeId, u64)> {
        let mut offset = 0;
        loop {
            if self.eat(Key::Dot) {
                let ident = self.identifier()?;
                let member = self.lookup_in_type(ty, ident.name).filter(|_| !self.program.is_class(ty));
                let Some(Meaning::Field(field)) = member.map(|member| member.meaning) else {
                    return Err(self.error(ident.span, "expected a field of a record"));
                };
                path.push(AccessStep::Field(field));
                (ty, offset) = (self.program.fields[field].ty, offset + self.program.fields[field].offset);
            } else if self.eat(Key::OpenBracket) {
                for value in self.list(Self::expression)? {
                    let TypeKind::Array { index, element, .. } = self.kind(ty) else {
                        return Err(self.error(self.span_of(value), "only a static array can be indexed here"));
                    };
                    let value = self.convert(value, index);
                    let low = self.program.bounds(index).map_or(0, |bounds| bounds.0);
                    let position = self.constant_ordinal(value).map_or(0, |position| position - low);
                    path.push(AccessStep::Index(value));
                    (ty, offset) =
                        (element, offset.wrapping_add((position as u64).wrapping_mul(self.program.size(element))));
                }
                self.expect(Key::CloseBracket)?;
            } else {
                return Ok((ty, offset));
            }
        }
    }

    fn is_accessor(&self, routine: RoutineId, property: &Property, role: Role) -> bool {
        let mut wanted: Vec<TypeId> = Vec::new();
        if role != Role::Stored {
            wanted.extend(property.parameters.iter().map(|parameter| parameter.ty));
        }
        let index_at = property.index.map(|_| wanted.len());
        wanted.extend(property.index.map(|index| self.type_of(index)));
        let result = match role {
            Role::Read => property.ty,
            Role::Write => TypeId::VOID,
            Role::Stored => TypeId::BOOLEAN,
        };
        wanted.extend((role == Role::Write).then_some(property.ty));
        let signature = self.program.signature(routine);
        let fits = |position: usize, parameter: &Parameter| match wanted.get(position) {
            Some(&ty) if index_at == Some(position) => {
                self.program.ordinal_class(ty) == self.program.ordinal_class(parameter.ty)
            }
            Some(&ty) => self.equal_types(ty, parameter.ty),
            None => parameter.default.is_some(),
        };
        let is_static = matches!(self.program.routines[routine].kind, RoutineKind::Static | RoutineKind::Plain);
        let takes_variable = role == Role::Write
            && signature
                .parameters
                .get(wanted.len() - 1)
                .is_some_and(|last| matches!(last.mode, Passing::Var | Passing::Out));
        (is_static || !property.is_static)
            && (!takes_variable || self.has(Flag::VariableSetters))
            && self.equal_types(signature.result, result)
            && signature.parameters.len() >= wanted.len()
            && signature.parameters.iter().enumerate().all(|(position, parameter)| fits(position, parameter))
    }

    /// Reads the arguments in brackets, if the property takes any.
    pub fn property_use(&mut self, property: PropertyId, subject: Subject, span: Span) -> Parsed<Operand> {
        let mut arguments = Vec::new();
        if !self.program.properties[property].parameters.is_empty() && self.eat(Key::OpenBracket) {
            arguments = self.arguments(Key::CloseBracket)?;
        }
        Ok(Operand::Property(Box::new(PropertyUse { property, subject, arguments, span })))
    }

    pub fn read_property(&mut self, usage: PropertyUse) -> ExprId {
        let property = &self.program.properties[usage.property];
        let (accessor, ty) = (property.read.clone(), property.ty);
        if usage.arguments.len() < property.parameters.iter().filter(|parameter| parameter.default.is_none()).count() {
            return self.wrong(usage.span, format!("the property `{}` needs more indices", self.text(property.name)));
        }
        let is_storage = !matches!(accessor, Accessor::Routine(_));
        let value = self.access(&accessor, usage, None);
        let is_other_overload = !is_storage && !self.equal_types(self.type_of(value), ty);
        let value = if self.is_wrong(value) || is_other_overload { value } else { self.retype(value, ty) };
        if is_storage {
            self.property_values.insert(value);
        }
        value
    }

    pub fn write_property(&mut self, usage: PropertyUse, value: Operand) -> StmtId {
        let property = &self.program.properties[usage.property];
        let (accessor, ty) = (property.write.clone(), property.ty);
        if let Accessor::Routine(setter) = accessor {
            let mut arguments = self.accessor_arguments(&usage);
            arguments.push(value.clone());
            if let Some(other) = self.better_accessor(setter, &arguments) {
                let call = self.call_accessor(other, &usage, arguments);
                return self.evaluate(call);
            }
        }
        let value = self.convert_operand(value, ty);
        let target = self.access(&accessor, usage, Some(value));
        if matches!(accessor, Accessor::Routine(_) | Accessor::Dispatched(_)) {
            return self.evaluate(target);
        }
        let target = self.require_assignable(target);
        self.assign(target, value)
    }

    fn accessor_arguments(&self, usage: &PropertyUse) -> Vec<Operand> {
        usage
            .arguments
            .iter()
            .cloned()
            .chain(self.program.properties[usage.property].index.map(Operand::Value))
            .collect()
    }

    /// A property names its accessor, so the arguments may choose another overload than the one that fits the property.
    fn better_accessor(&mut self, declared: RoutineId, arguments: &[Operand]) -> Option<RoutineId> {
        let Routine { name, owner, .. } = self.program.routines[declared];
        let name = self.fold(name);
        let Meaning::Routines(first) = self.symbol(self.program.structures[owner?].members, name)?.meaning else {
            return None;
        };
        self.program.routines[first].next_overload?;
        let candidates: Vec<RoutineId> = self.program.overloads(first).collect();
        match self.best_overloads(&candidates, arguments)[..] {
            [best] if best != declared => Some(best),
            _ => None,
        }
    }

    fn call_accessor(&mut self, routine: RoutineId, usage: &PropertyUse, arguments: Vec<Operand>) -> ExprId {
        // `inherited` chooses the property, but its accessor stays virtual.
        let subject =
            if let Subject::Inherited(instance) = usage.subject { Subject::Value(instance) } else { usage.subject };
        self.call(Callee::new(vec![routine], subject, usage.span), arguments)
    }

    /// The place that an accessor names, or a call of it.
    fn access(&mut self, accessor: &Accessor, usage: PropertyUse, value: Option<ExprId>) -> ExprId {
        let PropertyUse { property, subject, span, .. } = usage;
        let mut arguments = self.accessor_arguments(&usage);
        let name = self.program.properties[property].name;
        let (mut place, path) = match accessor {
            Accessor::None => {
                let verb = if value.is_some() { "written" } else { "read" };
                return self.wrong(span, format!("the property `{}` cannot be {verb}", self.text(name)));
            }
            Accessor::Constant(_) => return self.error_expr(span),
            &Accessor::Routine(routine) => {
                let other = if value.is_none() { self.better_accessor(routine, &arguments) } else { None };
                arguments.extend(value.map(Operand::Value));
                return self.call_accessor(other.unwrap_or(routine), &usage, arguments);
            }
            &Accessor::Dispatched(number) => {
                let Property { ty, ref parameters, .. } = self.program.properties[property];
                let types: Vec<TypeId> = parameters.iter().map(|parameter| parameter.ty).collect();
                let mut values: Vec<ExprId> =
                    arguments.into_iter().zip(types).map(|(argument, ty)| self.convert_operand(argument, ty)).collect();
                values.extend(value);
                let values: Vec<ExprId> = values.into_iter().map(|value| self.as_value(value)).collect();
                let (dispatch, ty) = if value.is_some() {
                    (late_binding::Dispatch::Put, TypeId::VOID)
                } else {
                    (late_binding::Dispatch::Get, ty)
                };
                let instance = self.instance_of(subject, name, span);
                return self.dispatch_by_number(instance, (number, dispatch), &values, ty);
            }
            Accessor::Field { path, .. } => (self.instance_of(subject, name, span), path),
            Accessor::Variable(variable, path) => (self.variable_expr(*variable, span), path),
        };
        for &step in path {
            place = match step {
                AccessStep::Field(field) => self.field_of(place, field, span),
                AccessStep::Index(index) => self.index(place, index),
            };
        }
        place
    }
}
