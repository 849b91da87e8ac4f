//! Generic types and routines, which are specialized by reading their tokens again.
//!
//! Where it is written, a generic is checked as a *template*: an instance whose arguments are placeholders that fit everything.
//! That also finds its *parts*: its declaration, and the bodies of its methods. A new instance reads the declaration at once,
//! and the other parts once every unit has been read.

use super::*;
use crate::support::define_id;

define_id!(InstanceId);

/// A generic that specializes itself with ever larger arguments would never finish.
const MAX_INSTANCE_DEPTH: u32 = 64;
const MAX_INSTANCES: usize = 50_000;
const MAX_SPECIALIZATION_NOTES: usize = 4;

#[derive(Default)]
pub struct Generics {
    all: Vec<Generic>,
    instances: Arena<InstanceId, Instance>,
    /// Those that may have parts left to read.
    unfinished: Vec<InstanceId>,
    /// Users' bodies in instances, with the depth of their instance.
    pub unchecked_bodies: Vec<(RoutineId, u32)>,
    pub template_types: Set<TypeId>,
    /// The placeholders of parameters that have constraints.
    pub constrained: Set<TypeId>,
    /// The plain name of every generic.
    names: Set<Name>,
    /// The instance whose parameters each scope binds.
    bindings: Map<ScopeId, InstanceId>,
    /// Otherwise the library's templates are skipped where nothing can need them.
    keeps_all_templates: bool,
}

struct Generic {
    ident: Ident,
    is_routine: bool,
    parameters: Vec<TypeParameter>,
    parts: Vec<Part>,
    /// The first is the template.
    instances: Map<Vec<TypeId>, InstanceId>,
}

#[derive(Clone)]
struct TypeParameter {
    ident: Ident,
    /// `class`, `record` and `constructor`.
    keywords: Vec<Key>,
    bounds: Vec<TypeId>,
}

impl TypeParameter {
    fn is_constrained(&self) -> bool {
        !self.keywords.is_empty() || !self.bounds.is_empty()
    }
}

#[derive(Clone)]
pub struct Part {
    place: Environment,
    position: usize,
    /// For a generic method of a generic type: the type's instance.
    outer: Option<InstanceId>,
}

impl Part {
    fn is_announcement(&self) -> bool {
        self.place.structure.is_some() || self.place.is_interface
    }
}

struct Instance {
    generic: usize,
    arguments: Vec<TypeId>,
    /// Holds a type's parameters and, under `Key::None`'s name, the type; or a routine's overloads.
    scope: ScopeId,
    is_template: bool,
    parts_read: usize,
    depth: u32,
    /// Where it was first asked for, and the instance that was being read there.
    origin: Option<(Span, Option<InstanceId>)>,
}

/// The extent of a `<...>`.
#[derive(Clone, Copy)]
pub struct TypeList {
    pub count: usize,
    /// How far ahead the token after it is.
    pub end: usize,
}

impl Checker<'_> {
    /// Generics that differ in their number of parameters can share a name.
    pub fn generic_key(&mut self, name: Name, count: usize) -> Name {
        self.program.names.intern(&format!("{}<{count}", self.text(name)))
    }

    pub fn part_here(&self) -> Part {
        Part { place: self.cx.place.clone(), position: self.stream.position, outer: self.cx.replaying }
    }

    /// Whether the `<` that is `ahead` tokens on opens what could be a list of types.
    pub fn type_list_ahead(&mut self, mut ahead: usize) -> Option<TypeList> {
        let (mut depth, mut count) = (0, 1);
        loop {
            let token = self.peek(ahead);
            ahead += 1;
            match token.key {
                Key::Less if depth == MAX_DEPTH => {
                    self.too_deep();
                    return None;
                }
                Key::Less => depth += 1,
                Key::Greater if depth == 1 => return Some(TypeList { count, end: ahead }),
                Key::Greater => depth -= 1,
                Key::Comma => count += usize::from(depth == 1),
                Key::Dot | Key::String | Key::File => {}
                _ if token.class == TokenClass::Identifier => {}
                _ => return None,
            }
        }
    }

    /// The name under which to look up an identifier that has just been read, and may have type arguments after it.
    pub fn specialized_name(&mut self, name: Name, is_announced: bool) -> Option<Name> {
        if !self.at(Key::Less) || !(is_announced || (self.is_delphi() && self.generics.names.contains(&name))) {
            return None;
        }
        let list = self.type_list_ahead(0)?;
        Some(self.generic_key(name, list.count))
    }

    /// type_parameters = "<" identifiers [ ":" constraints ] { ";" ... } ">"
    fn type_parameters(&mut self) -> Parsed<Vec<TypeParameter>> {
        self.expect(Key::Less)?;
        let mut parameters = Vec::new();
        loop {
            let idents = self.list(Self::identifier)?;
            let mut model = TypeParameter { ident: idents[0], keywords: Vec::new(), bounds: Vec::new() };
            if self.eat(Key::Colon) {
                self.list(|this| this.constraint(&mut model))?;
            }
            parameters.extend(idents.into_iter().map(|ident| TypeParameter { ident, ..model.clone() }));
            if !self.eat(Key::Semicolon) {
                return self.expect(Key::Greater).map(|()| parameters);
            }
        }
    }

    fn constraint(&mut self, parameter: &mut TypeParameter) -> Parsed<()> {
        let (span, key) = (self.token.span, self.token.key);
        let has_class =
            parameter.keywords.contains(&Key::Class) || parameter.bounds.iter().any(|&it| self.program.is_class(it));
        let is_first = parameter.keywords.is_empty() && parameter.bounds.is_empty();
        let mut is_valid = !parameter.keywords.contains(&Key::Record);
        if matches!(key, Key::Class | Key::Record | Key::Constructor) {
            is_valid &= !parameter.keywords.contains(&key)
                && (key != Key::Record || is_first)
                && !(key == Key::Class && has_class);
            parameter.keywords.push(key);
            self.advance();
        } else {
            let ty = self.type_reference()?;
            is_valid &= self.is_error(ty) || self.program.is_interface(ty) || (self.program.is_class(ty) && !has_class);
            is_valid &= !parameter.bounds.contains(&ty);
            parameter.bounds.push(ty);
        }
        if !is_valid {
            self.report(span, "this is not a constraint, or does not go with the others");
        }
        Ok(())
    }

    fn add_generic(&mut self, ident: Ident, home: ScopeId, parameters: Vec<TypeParameter>, is_routine: bool) -> usize {
        let index = self.generics.all.len();
        let key = self.generic_key(ident.name, parameters.len());
        let meaning = Meaning::Generic(index as u32);
        let plain = self.symbol(home, ident.name).map(|symbol| symbol.meaning);
        if self.symbol(home, key).is_some()
            || (!is_routine && !self.is_delphi() && matches!(plain, Some(Meaning::Type(_))))
        {
            self.duplicate(ident);
        }
        self.declare_in(home, Ident { name: key, ..ident }, meaning);
        if plain.is_none() && !is_routine && !self.is_delphi() {
            self.declare_in(home, ident, meaning);
        }
        self.generics.names.insert(ident.name);
        let was_template = std::mem::replace(&mut self.cx.place.is_template, true);
        let placeholders = parameters.iter().map(|parameter| self.placeholder(parameter)).collect();
        self.cx.place.is_template = was_template;
        self.generics.all.push(Generic { ident, is_routine, parameters, parts: Vec::new(), instances: Map::new() });
        self.add_instance(index, placeholders, true);
        index
    }

    fn placeholder(&mut self, parameter: &TypeParameter) -> TypeId {
        let ty = self.add_type(TypeKind::Error, POINTER_SIZE);
        self.program.types[ty].name = Some(parameter.ident.spelling);
        if parameter.is_constrained() {
            self.generics.constrained.insert(ty);
        }
        ty
    }

    fn template(&self, generic: usize) -> InstanceId {
        self.generics.all[generic].instances.entry_at(0).1
    }

    /// Holds a type under `Key::None`'s name, or a routine's overloads.
    pub fn template_scope(&self, generic: u32) -> ScopeId {
        self.generics.instances[self.template(generic as usize)].scope
    }

    fn add_instance(&mut self, generic: usize, arguments: Vec<TypeId>, is_template: bool) -> InstanceId {
        let (scope, depth) = (self.add_scope(), self.cx.instance_depth + 1);
        let instance =
            Instance { generic, arguments: arguments.clone(), scope, is_template, parts_read: 0, depth, origin: None };
        let instance = self.generics.instances.push(instance);
        self.generics.all[generic].instances.insert(arguments, instance);
        instance
    }

    fn add_part(&mut self, generic: usize, part: Part) {
        let generic = &mut self.generics.all[generic];
        generic.parts.push(part);
        self.generics.unfinished.extend(generic.instances.values().skip(1));
    }

    /// Brings the names into force, standing for the instance's arguments.
    fn bind_parameters(&mut self, names: &[Ident], instance: InstanceId, scope: ScopeId) {
        let visibility = std::mem::replace(&mut self.cx.place.visibility, Visibility::Public);
        for (&name, argument) in names.iter().zip(self.generics.instances[instance].arguments.clone()) {
            self.declare_in(scope, name, Meaning::Type(argument));
        }
        self.cx.place.visibility = visibility;
        self.enter_instance(instance, scope);
    }

    fn enter_instance(&mut self, instance: InstanceId, scope: ScopeId) {
        self.cx.place.frames.push(Frame::Scope(scope));
        self.cx.place.is_template |= self.generics.instances[instance].is_template;
        self.generics.bindings.insert(scope, instance);
    }

    fn current_instance(&self) -> Option<InstanceId> {
        self.cx.place.frames.iter().rev().find_map(|frame| match frame {
            Frame::Scope(scope) => self.generics.bindings.get(scope).copied(),
            _ => None,
        })
    }

    /// For an error in a generic: the specializations that led to it, innermost first.
    pub fn specialization_notes(&self) -> Vec<(Span, String)> {
        let (mut notes, mut next) = (Vec::new(), self.current_instance());
        while let Some(instance) = next.map(|id| &self.generics.instances[id])
            && let Some((span, outer)) = instance.origin
        {
            let name = self.text(self.generics.all[instance.generic].ident.spelling);
            // The last note is always the outermost, which is the one in the user's own code.
            notes.truncate(MAX_SPECIALIZATION_NOTES - 1);
            let arguments: Vec<String> = instance.arguments.iter().map(|&argument| self.type_name(argument)).collect();
            notes.push((span, format!("in `{name}<{}>`, specialized here", arguments.join(", "))));
            next = outer;
        }
        notes
    }

    pub fn generic_type_declaration(&mut self, ident: Ident) -> Parsed<()> {
        if !self.cx.bodies.is_empty() || self.cx.place.is_template {
            return Err(self.error(ident.span, "a generic type cannot be declared inside a routine or another generic"));
        }
        let parameters = self.type_parameters()?;
        let generic = self.add_generic(ident, self.cx.place.scope, parameters, false);
        self.add_part(generic, self.part_here());
        if self.skip_bare_descendant() {
            return Ok(());
        }
        let template = self.template(generic);
        self.define_instance(template, ident.spelling)?;
        let ty = self.instance_type(template);
        let is_forward =
            self.program.structure(ty).is_some_and(|it| self.program.structures[it].state == Completion::Forward);
        if is_forward || matches!(self.kind(ty), TypeKind::Ordinal(_) | TypeKind::Real(_) | TypeKind::String(_)) {
            return Err(
                self.error(ident.span, "this kind of type cannot be generic, nor can a generic be declared forward")
            );
        }
        Ok(())
    }

    pub fn keep_all_templates(&mut self) {
        self.generics.keeps_all_templates = true;
    }

    /// Skips `= class(Parent)` in the library. It has no methods to find, and its template would specialize each ancestor.
    fn skip_bare_descendant(&mut self) -> bool {
        let is_lazy = self.program.units[self.cx.unit].is_embedded && !self.generics.keeps_all_templates;
        if !is_lazy || self.peek(1).key != Key::Class || self.peek(2).key != Key::OpenParen {
            return false;
        }
        let mut length = 3;
        while !matches!(self.peek(length).key, Key::CloseParen | Key::Semicolon) {
            length += 1;
        }
        let is_bare = self.peek(length + 1).key == Key::Semicolon;
        if is_bare {
            for _ in 0..=length {
                self.advance();
            }
        }
        is_bare
    }

    /// Reads the `= type` of a generic type.
    fn define_instance(&mut self, instance: InstanceId, spelling: Name) -> Parsed<()> {
        let Instance { generic, scope, .. } = self.generics.instances[instance];
        let Generic { ident, parameters, .. } = &self.generics.all[generic];
        let ident = Ident { name: Key::None.name(), spelling, span: ident.span };
        let names: Vec<Ident> = parameters.iter().map(|parameter| parameter.ident).collect();
        self.scoped(|this| {
            this.bind_parameters(&names, instance, scope);
            this.cx.place.scope = scope;
            let first_target = this.cx.pending_targets.as_ref().map_or(0, Vec::len);
            this.type_definition(ident)?;
            this.resolve_targets(first_target, false);
            Ok(())
        })
    }

    fn instance_type(&self, instance: InstanceId) -> TypeId {
        match self.symbol(self.generics.instances[instance].scope, Key::None.name()).map(|symbol| symbol.meaning) {
            Some(Meaning::Type(ty)) => ty,
            _ => TypeId::ERROR,
        }
    }

    /// Inside a generic type, its bare name means the instance being read.
    pub fn enclosing_instance(&self, generic: u32) -> Option<TypeId> {
        let is_in_force =
            |scope: ScopeId| self.cx.place.frames.iter().any(|&frame| matches!(frame, Frame::Scope(it) if it == scope));
        let mut instances = self.generics.all[generic as usize].instances.values();
        instances
            .find(|&&instance| is_in_force(self.generics.instances[instance].scope))
            .map(|&it| self.instance_type(it))
    }

    /// In the heading of a method's body, after the name of its generic type: enters the instance that it is being read for.
    pub fn generic_owner(&mut self, generic: u32, start: &Part) -> Parsed<TypeId> {
        let generic = generic as usize;
        if self.at(Key::Less) {
            let written = self.type_parameters()?;
            self.check_repeated_parameters(generic, &written);
        }
        let instance = self.cx.replaying.unwrap_or(self.template(generic));
        if self.cx.replaying.is_none() && self.cx.replaying_routine.is_none() {
            self.add_part(generic, start.clone());
        }
        self.enter_instance(instance, self.generics.instances[instance].scope);
        Ok(self.instance_type(instance))
    }

    fn check_repeated_parameters(&self, generic: usize, written: &[TypeParameter]) {
        for (written, declared) in written.iter().zip(&self.generics.all[generic].parameters) {
            if written.ident.name != declared.ident.name || (written.is_constrained() && !self.is_delphi()) {
                self.report(
                    written.ident.span,
                    "this must repeat the declaration's type parameter, without constraints",
                );
            }
        }
    }

    /// Reads the type parameters in a routine's heading. Returns the scope in which to declare the routine.
    pub fn generic_routine(&mut self, ident: Ident, home: ScopeId, start: Part) -> Parsed<ScopeId> {
        let parameters = self.type_parameters()?;
        let names: Vec<Ident> = parameters.iter().map(|parameter| parameter.ident).collect();
        let instance = match self.cx.replaying_routine {
            Some(instance) => instance,
            None => {
                let key = self.generic_key(ident.name, names.len());
                let generic = match self.symbol(home, key).map(|symbol| symbol.meaning) {
                    Some(Meaning::Generic(generic)) if self.generics.all[generic as usize].is_routine => {
                        generic as usize
                    }
                    _ => self.add_generic(ident, home, parameters.clone(), true),
                };
                if self.awaits_only_body(generic, ident) && !start.is_announcement() {
                    self.check_repeated_parameters(generic, &parameters);
                }
                self.add_part(generic, start);
                self.template(generic)
            }
        };
        let scope = self.add_scope();
        self.bind_parameters(&names, instance, scope);
        Ok(self.generics.instances[instance].scope)
    }

    /// Whether a generic routine has no overloads, and has so far only been announced.
    fn awaits_only_body(&self, generic: usize, ident: Ident) -> bool {
        let scope = self.generics.instances[self.template(generic)].scope;
        let Some(Meaning::Routines(routine)) = self.symbol(scope, ident.name).map(|symbol| symbol.meaning) else {
            return false;
        };
        matches!(self.program.routines[routine], Routine { definition: Definition::Forward, next_overload: None, .. })
    }

    /// Reads `<` types `>` after the name of a generic, and returns what the instance means.
    pub fn specialization(&mut self, generic: u32, span: Span) -> Parsed<Meaning> {
        let generic = generic as usize;
        self.expect(Key::Less)?;
        let arguments = self.list(|this| this.nested(Self::type_reference))?;
        self.expect(Key::Greater)?;
        let instance = match self.find_instance(generic, &arguments) {
            Some(instance) => instance,
            None if self.arguments_fit(generic, &arguments, span) => self.instantiate(generic, arguments, span)?,
            None => return Ok(Meaning::Type(TypeId::ERROR)),
        };
        let Generic { ident, is_routine, .. } = self.generics.all[generic];
        let symbol = self
            .symbol(self.generics.instances[instance].scope, if is_routine { ident.name } else { Key::None.name() });
        Ok(symbol.map_or(Meaning::Type(TypeId::ERROR), |symbol| symbol.meaning))
    }

    /// Pointers to one type, however they were declared, give one instance.
    fn find_instance(&self, generic: usize, arguments: &[TypeId]) -> Option<InstanceId> {
        let instances = &self.generics.all[generic].instances;
        let target = |ty: TypeId| self.program.pointee(ty).filter(|_| self.program.types[ty].copy_of.is_none());
        if arguments.iter().all(|&argument| target(argument).is_none()) {
            return instances.get(arguments).copied();
        }
        let same = |(&first, &second): (&TypeId, &TypeId)| {
            first == second || (target(first).is_some() && target(first) == target(second))
        };
        instances.iter().find(|(other, _)| other.iter().zip(arguments).all(same)).map(|(_, &instance)| instance)
    }

    fn arguments_fit(&self, generic: usize, arguments: &[TypeId], span: Span) -> bool {
        for (parameter, &argument) in self.generics.all[generic].parameters.iter().zip(arguments) {
            if argument == TypeId::ERROR {
                return false;
            } else if !self.is_error(argument) && !self.meets_constraints(argument, parameter) {
                let (argument, parameter) = (self.type_name(argument), self.text(parameter.ident.spelling));
                self.report(span, format!("`{argument}` does not meet the constraints of `{parameter}`"));
                return false;
            }
        }
        true
    }

    fn meets_constraints(&self, argument: TypeId, parameter: &TypeParameter) -> bool {
        let structure = self.program.structure(argument);
        let is_value =
            matches!(self.program.structure_kind(argument), Some(StructureKind::Record | StructureKind::Object))
                || matches!(self.kind(argument), TypeKind::Ordinal(_) | TypeKind::Real(_));
        let implements = |bound: TypeId| {
            structure
                .zip(self.program.structure(bound))
                .is_some_and(|it| self.program.implementation(it.0, it.1).is_some())
        };
        // A type that is only declared so far is known to descend from the root of its kind.
        let is_root = |bound: TypeId| {
            self.program.structure(bound).is_some_and(|it| self.program.structures[it].parent.is_none())
        };
        let is_forward = structure.is_some_and(|it| self.program.structures[it].state == Completion::Forward);
        let meets = |&bound: &TypeId| {
            self.is_error(bound)
                || self.class_distance(argument, bound).is_some()
                || implements(bound)
                || (is_forward
                    && is_root(bound)
                    && self.program.structure_kind(bound) == self.program.structure_kind(argument))
        };
        parameter
            .keywords
            .iter()
            .all(|&key| if key == Key::Record { is_value } else { self.program.is_class(argument) })
            && parameter.bounds.iter().all(meets)
    }

    fn instantiate(&mut self, generic: usize, arguments: Vec<TypeId>, span: Span) -> Parsed<InstanceId> {
        if self.cx.instance_depth >= MAX_INSTANCE_DEPTH || self.generics.instances.len() >= MAX_INSTANCES {
            self.generics.unfinished.clear();
            return Err(self.error(span, "generics specialize each other without end"));
        }
        let names: Vec<String> = arguments.iter().map(|&argument| self.qualified_name(argument)).collect();
        let is_template = arguments.iter().any(|argument| self.generics.template_types.contains(argument));
        let instance = self.add_instance(generic, arguments, is_template);
        self.generics.instances[instance].origin = Some((span, self.current_instance()));
        let Generic { ident, is_routine, ref parts, .. } = self.generics.all[generic];
        if is_routine {
            self.read_parts(instance);
            return Ok(instance);
        }
        let part = parts[0].clone();
        let mut name = format!("{}<{}>", self.text(ident.spelling), names.join(","));
        name.truncate(255);
        let spelling = self.program.names.intern(&name);
        self.generics.instances[instance].parts_read = 1;
        self.generics.unfinished.push(instance);
        self.replay(instance, part, |this| this.resolving_targets(|this| this.define_instance(instance, spelling)))?;
        Ok(instance)
    }

    fn qualified_name(&self, ty: TypeId) -> String {
        format!("{}.{}", self.text(self.program.units[self.program.types[ty].unit].name), self.type_name(ty))
    }

    fn replay(&mut self, instance: InstanceId, part: Part, read: impl FnOnce(&mut Self) -> Parsed<()>) -> Parsed<()> {
        let Instance { generic, depth, .. } = self.generics.instances[instance];
        let is_routine = self.generics.all[generic].is_routine;
        self.elsewhere(part.place, part.position, |this| {
            this.cx.instance_depth = depth;
            (this.cx.replaying, this.cx.replaying_routine) =
                if is_routine { (part.outer, Some(instance)) } else { (Some(instance), None) };
            this.nested(read)
        })
    }

    fn read_parts(&mut self, instance: InstanceId) {
        loop {
            let Instance { generic, parts_read, .. } = self.generics.instances[instance];
            let Some(part) = self.generics.all[generic].parts.get(parts_read).cloned() else { return };
            self.generics.instances[instance].parts_read += 1;
            let is_announcement = part.is_announcement();
            let _ = self.replay(instance, part, |this| this.routine_declaration(is_announcement));
        }
    }

    /// Gives every instance the bodies of its routines, and checks those that users wrote.
    pub fn finish_instances(&mut self) {
        // A mistake in a generic would be reported again for each instance.
        while self.session.diagnostics.check().is_ok() {
            if let Some(instance) = self.generics.unfinished.pop() {
                if !self.generics.instances[instance].is_template {
                    self.read_parts(instance);
                }
            } else if let Some((routine, depth)) = self.generics.unchecked_bodies.pop() {
                let outer_depth = std::mem::replace(&mut self.cx.instance_depth, depth);
                self.check_deferred(routine);
                self.cx.instance_depth = outer_depth;
            } else {
                return;
            }
        }
    }
}
