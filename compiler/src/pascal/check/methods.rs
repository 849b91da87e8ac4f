//! What is special about methods: where each kind may be declared, virtual slots, and the implementation of interfaces.

use super::headings::Heading;
use super::*;

/// `procedure IFoo.Method = Substitute;`
pub struct Resolution {
    interface: Option<StructureId>,
    method: Name,
    substitute: Ident,
}

const MANAGEMENT_OPERATORS: [&str; 4] =
    ["operator initialize", "operator finalize", "operator addref", "operator copy"];

pub fn same_modes(first: &Signature, second: &Signature) -> bool {
    first.parameters.iter().zip(&second.parameters).all(|(first, second)| first.mode == second.mode)
}

impl Checker<'_> {
    pub fn add_method(&mut self, owner: StructureId, method: RoutineId, heading: &Heading) {
        if let Some(problem) = self.method_problem(owner, heading) {
            self.report(heading.ident.span, problem);
        }
        if !heading.is_generic {
            self.program.structures[owner].methods.push(method);
        }
        let directives = &heading.directives;
        let kind = self.program.structures[owner].kind;
        let is_interface = matches!(kind, StructureKind::Interface { .. });
        if is_interface || directives.is_abstract {
            self.program.routines[method].definition = Definition::Abstract;
        }
        if let Some(index) = MANAGEMENT_OPERATORS.iter().position(|&name| name == self.text(heading.ident.name)) {
            self.program.structures[owner].management[index] = Some(method);
        }
        if self.is_dispatch_interface(Some(owner)) {
            let number = directives.dispatch_number.unwrap_or_else(|| self.next_dispatch_number(owner));
            self.method_numbers.insert(method, number);
        }
        if directives.is_enumerator {
            self.enumerators.get_or_default(owner).move_next = Some(heading.ident.name);
        }
        // `overload` on a virtual method holds for every method of that name in the heirs.
        let namesakes = self.methods_named(self.program.structures[owner].parent, heading.ident.name, |_| false);
        let is_overloaded = |&other: &RoutineId| {
            let Routine { slot, flags, .. } = self.program.routines[other];
            slot.is_some() && flags.overload
        };
        if namesakes.iter().any(is_overloaded) {
            self.program.routines[method].flags.overload = true;
        }
        let overrides = directives.is_override || (kind == StructureKind::Object && directives.is_virtual);
        let inherited = if overrides { self.overridden(owner, method, heading) } else { None };
        let virtuals = &mut self.program.structures[owner].virtuals;
        if let Some(inherited) = inherited {
            let Routine { slot, message, .. } = self.program.routines[inherited];
            virtuals[slot.unwrap_or(0) as usize] = method;
            let routine = &mut self.program.routines[method];
            (routine.slot, routine.message) = (slot, routine.message.or(message));
        } else if is_interface || directives.is_virtual {
            self.program.routines[method].slot = Some(virtuals.len() as u32);
            virtuals.push(method);
        }
    }

    fn method_problem(&self, owner: StructureId, heading: &Heading) -> Option<&'static str> {
        let Structure { kind, is_sealed, .. } = self.program.structures[owner];
        let directives = &heading.directives;
        let is_virtual = directives.is_virtual || directives.is_override;
        let is_lifecycle = matches!(heading.keyword, Key::Constructor | Key::Destructor);
        let parameters = &heading.signature.parameters;
        let extends_class = self.program.is_class(self.self_type(owner));
        let is_value_type =
            kind == StructureKind::Record || (matches!(kind, StructureKind::Helper { .. }) && !extends_class);
        Some(match kind {
            StructureKind::Interface { .. } if is_lifecycle || heading.is_class => {
                "an interface has only procedures and functions"
            }
            StructureKind::Interface { .. } if is_virtual || directives.is_abstract || heading.is_generic => {
                "a method of an interface cannot be virtual, abstract or generic"
            }
            StructureKind::Record | StructureKind::Helper { .. } if is_virtual || directives.is_abstract => {
                "a record or helper cannot have virtual methods"
            }
            StructureKind::Record | StructureKind::Helper { .. } if heading.kind == RoutineKind::Destructor => {
                "a record or helper cannot have a destructor"
            }
            StructureKind::Helper { .. } if is_lifecycle && heading.is_class => {
                "a helper cannot have a class constructor or destructor"
            }
            StructureKind::Object if directives.is_override => "an object's methods are overridden with `virtual`",
            StructureKind::Object if is_virtual && heading.kind == RoutineKind::Constructor => {
                "an object's constructor cannot be virtual"
            }
            StructureKind::Object
                if heading.kind == RoutineKind::Destructor && !parameters.is_empty() && !self.is_borland() =>
            {
                "an object's destructor cannot have parameters"
            }
            StructureKind::Class if is_sealed && directives.is_abstract => {
                "a sealed class cannot have abstract methods"
            }
            _ if heading.keyword == Key::Operator && (kind != StructureKind::Record || !heading.is_class) => {
                "only a record can have operators, and they are declared `class operator`"
            }
            _ if is_value_type && heading.kind == RoutineKind::ClassMethod => {
                "a class method of this type must be `static`"
            }
            _ if is_value_type
                && heading.kind == RoutineKind::Constructor
                && parameters.iter().all(|it| it.default.is_some()) =>
            {
                "a constructor of this type needs a parameter"
            }
            _ if is_lifecycle && heading.is_class && !parameters.is_empty() => {
                "a class constructor or destructor has no parameters"
            }
            _ if directives.is_static && !heading.is_class && kind != StructureKind::Object => {
                "only a class method can be `static`"
            }
            _ if is_virtual && (heading.kind == RoutineKind::Static || heading.is_generic) => {
                "this method cannot be virtual"
            }
            _ if directives.is_virtual && directives.is_override => "a method cannot be both `virtual` and `override`",
            _ if (directives.is_abstract || directives.flags.is_final) && !is_virtual => {
                "only a virtual method can be abstract or final"
            }
            _ if directives.is_forward || directives.external.is_some() => "a method cannot be `forward` or `external`",
            _ if directives.message.is_some() => return self.message_problem(owner, heading),
            _ if directives.is_enumerator
                && (!parameters.is_empty() || !self.program.is_boolean(heading.signature.result)) =>
            {
                "an enumerator's MoveNext has no parameters and returns a Boolean"
            }
            _ => return None,
        })
    }

    fn message_problem(&self, owner: StructureId, heading: &Heading) -> Option<&'static str> {
        let parameters = &heading.signature.parameters;
        let message = self.program.constant(heading.directives.message?);
        let has_same = |&other: &RoutineId| {
            self.program.routines[other].message.is_some_and(|it| self.program.constant(it) == message)
        };
        if self.program.structures[owner].kind != StructureKind::Class && !self.is_delphi() {
            Some("only a class can have message methods")
        } else if parameters.len() != 1 || parameters[0].mode != Passing::Var {
            Some("a message method has exactly one `var` parameter")
        } else {
            self.program.structures[owner].methods.iter().any(has_same).then_some("another method handles this message")
        }
    }

    /// The methods of that name in `structure` and its ancestors, nearest first, as far as a level that `hides` the rest.
    pub fn methods_named(
        &self,
        structure: Option<StructureId>,
        name: Name,
        hides: impl Fn(&Routine) -> bool,
    ) -> Vec<RoutineId> {
        let mut methods: Vec<RoutineId> = Vec::new();
        for owner in structure.into_iter().flat_map(|structure| self.program.ancestors(structure)) {
            if let Some(Meaning::Routines(first)) =
                self.symbol(self.program.structures[owner].members, name).map(|it| it.meaning)
            {
                methods.extend(self.program.overloads(first));
                if self
                    .program
                    .overloads(first)
                    .map(|it| &self.program.routines[it])
                    .all(|it| !it.flags.overload && hides(it))
                {
                    break;
                }
            }
        }
        methods
    }

    fn overridden(&mut self, owner: StructureId, method: RoutineId, heading: &Heading) -> Option<RoutineId> {
        let Structure { kind, ty, parent, .. } = self.program.structures[owner];
        let name = self.text(heading.ident.spelling);
        let mut candidates = self
            .methods_named(parent, heading.ident.name, |it| it.slot.is_none() && it.visibility > Visibility::Private);
        // In an object, a static method ends the line of a virtual one with the same parameters.
        let same =
            |&other: &RoutineId| self.same_parameters(self.program.signature(other), self.program.signature(method));
        if kind == StructureKind::Object
            && candidates.iter().copied().find(same).is_some_and(|it| self.program.routines[it].slot.is_none())
        {
            return None;
        }
        candidates.retain(|&other| {
            let Routine { slot, visibility, owner: other_owner, .. } = self.program.routines[other];
            slot.is_some()
                && (visibility > Visibility::Private
                    || other_owner.is_some_and(|it| self.is_visible(visibility, it, ty)))
        });
        let signature = self.program.signature(method);
        let Some(inherited) = candidates.iter().copied().find(same) else {
            // In a template, a method of the right name may match once the parameters are known.
            let is_vague = self.orphans.contains(&owner) || (self.cx.place.is_template && !candidates.is_empty());
            if kind == StructureKind::Class && !is_vague {
                self.report(
                    heading.ident.span,
                    format!("no ancestor has a virtual `{name}` with these parameters to override"),
                );
            } else if kind == StructureKind::Object
                && !candidates.is_empty()
                && !heading.directives.flags.overload
                && !self.program.routines[method].flags.overload
            {
                self.report(
                    heading.ident.span,
                    format!("`{name}` does not match the virtual method that it overrides"),
                );
            }
            return None;
        };
        let (old, old_signature) = (&self.program.routines[inherited], self.program.signature(inherited));
        let result_fits = self.equal_types(signature.result, old_signature.result)
            || self.class_distance(signature.result, old_signature.result).is_some()
            || self.cx.place.is_template;
        if old.flags.is_final {
            self.report(heading.ident.span, format!("`{name}` is final, and cannot be overridden"));
        } else if !result_fits
            || !same_modes(signature, old_signature)
            || old.kind != heading.kind
            || heading.directives.convention.is_some_and(|it| it != old_signature.convention && !self.is_delphi())
        {
            self.report(heading.ident.span, format!("`{name}` does not match the virtual method that it overrides"));
        }
        // An override need not repeat the calling convention.
        let (convention, signature) =
            (self.program.signature(inherited).convention, self.program.routines[method].signature);
        self.program.signatures[signature].convention = convention;
        Some(inherited)
    }

    /// Looks past `procedure` for the `.` or `=` that no ordinary method has.
    pub fn at_resolution(&mut self) -> bool {
        let mut ahead = 1;
        while self.peek(ahead).class == TokenClass::Identifier
            || matches!(self.peek(ahead).key, Key::Less | Key::Greater | Key::Comma | Key::String)
        {
            ahead += 1;
        }
        self.peek(ahead).key == Key::Dot
    }

    /// resolution = ( "procedure" | "function" ) interface "." identifier "=" identifier ";"
    pub fn method_resolution(&mut self, class: StructureId) -> Parsed<Resolution> {
        self.advance();
        let span = self.token.span;
        let named = self.name_operand(true)?;
        self.expect(Key::Dot)?;
        let method = self.identifier()?;
        self.expect(Key::Equal)?;
        let substitute = self.identifier()?;
        self.expect(Key::Semicolon)?;
        let interface = if let Operand::Type(ty, _) = named { self.program.structure(ty) } else { None };
        if !self.program.structures[class].interfaces.iter().any(|it| Some(it.interface) == interface) {
            self.report(span, "this is not one of the class's interfaces");
        } else if self.methods_named(interface, method.name, |_| false).is_empty() {
            self.report(method.span, format!("the interface has no method `{}`", self.text(method.spelling)));
        }
        Ok(Resolution { interface, method: method.name, substitute })
    }

    pub fn implement_interfaces(&mut self, class: StructureId, resolutions: &[Resolution]) {
        for index in 0..self.program.structures[class].interfaces.len() {
            let Implementation { interface, delegate, .. } = self.program.structures[class].interfaces[index];
            let mut own = resolutions.iter().filter(|resolution| resolution.interface == Some(interface));
            if delegate.is_some() {
                if let Some(resolution) = own.next() {
                    self.report(resolution.substitute.span, "a delegated interface cannot have method resolutions");
                }
                continue;
            }
            let mut methods = Vec::new();
            for wanted in self.program.structures[interface].virtuals.clone() {
                let name = self.fold(self.program.routines[wanted].name);
                let substitutes =
                    own.clone().filter(|resolution| resolution.method == name).map(|it| it.substitute.name);
                let found = substitutes.chain([name]).find_map(|name| self.implementing_method(class, name, wanted));
                methods.push(
                    found.or_else(|| self.inherited_implementation(class, interface, methods.len())).unwrap_or(wanted),
                );
                let is_named =
                    || own.clone().next().is_some() || !self.methods_named(Some(class), name, |_| false).is_empty();
                let is_vague = self.orphans.contains(&class) || (self.cx.place.is_template && is_named());
                if methods.last() == Some(&wanted) && !is_vague {
                    let (owner, method) =
                        (self.type_name(self.program.structures[interface].ty), self.program.routines[wanted].name);
                    self.report(
                        self.program.structures[class].span,
                        format!("no method implements `{owner}.{}`", self.text(method)),
                    );
                }
            }
            self.program.structures[class].interfaces[index].methods = methods;
        }
    }

    fn inherited_implementation(&self, class: StructureId, interface: StructureId, slot: usize) -> Option<RoutineId> {
        self.program.implementation(self.program.structures[class].parent?, interface)?.methods.get(slot).copied()
    }

    fn implementing_method(&self, class: StructureId, name: Name, wanted: RoutineId) -> Option<RoutineId> {
        let wanted = self.program.signature(wanted);
        self.methods_named(Some(class), name, |_| true).into_iter().find(|&method| {
            let signature = self.program.signature(method);
            self.program.routines[method].kind == RoutineKind::Method
                && self.same_parameters(signature, wanted)
                && self.equal_types(signature.result, wanted.result)
                && signature.convention == wanted.convention
                && same_modes(signature, wanted)
        })
    }
}
