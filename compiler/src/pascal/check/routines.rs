//! Declares routines, and pairs each body with the declaration that announced it.

use super::headings::Heading;
use super::*;

impl Checker<'_> {
    /// Reads a routine, which has no body if it is in an interface or a member list.
    pub fn routine_declaration(&mut self, is_announcement: bool) -> Parsed<()> {
        self.scoped(|this| {
            let mut heading = this.heading()?;
            let directives = &heading.directives;
            let has_body = !is_announcement && !directives.is_forward && directives.external.is_none();
            let announced = if is_announcement || directives.is_forward { None } else { this.announcement(&heading) };
            let routine = match announced {
                Some(routine) => this.complete_announcement(routine, &mut heading),
                None => this.add_routine(&heading, is_announcement),
            };
            this.apply_directives(routine, &heading);
            if let Some(problem) = this.directive_problem(routine, &heading, has_body) {
                this.report(heading.ident.span, problem);
            }
            if has_body { this.define_routine(routine, heading.result_name) } else { Ok(()) }
        })
    }

    fn directive_problem(&self, routine: RoutineId, heading: &Heading, has_body: bool) -> Option<&'static str> {
        let (directives, signature) = (&heading.directives, self.program.signature(routine));
        let is_for_c = signature.convention == Convention::Cdecl;
        let is_variadic =
            |parameter: &Parameter| matches!(self.kind(parameter.ty), TypeKind::OpenArray { of_const: true, .. });
        let is_exported =
            self.program.routines[routine].visibility == Visibility::Public && self.units[self.cx.unit].has_interface;
        Some(match () {
            () if has_body && directives.is_assembler && self.at(Key::Begin) => {
                "an `assembler` routine has an `asm` block for its body"
            }
            () if has_body && directives.has_no_frame && !directives.is_assembler => {
                "only an `assembler` routine can be `nostackframe`"
            }
            () if directives.is_local && is_exported && self.cx.bodies.is_empty() => {
                "a `local` routine cannot be in the interface"
            }
            () if is_for_c && matches!(heading.keyword, Key::Constructor | Key::Destructor) => {
                "a constructor or destructor cannot be `cdecl`"
            }
            () if heading.signature.is_variadic && (has_body || !is_for_c) => {
                "only an external `cdecl` routine can be `varargs`"
            }
            () if is_for_c && has_body && signature.parameters.iter().any(is_variadic) => {
                "only an external `cdecl` routine can take an `array of const`"
            }
            () if directives.is_static && heading.keyword == Key::Operator && !self.is_delphi() => {
                "an operator cannot be marked `static`"
            }
            () => return None,
        })
    }

    fn overloads_at_home(&self, heading: &Heading) -> Vec<RoutineId> {
        match self.symbol(heading.home, heading.ident.name).map(|symbol| symbol.meaning) {
            Some(Meaning::Routines(first)) => self.program.overloads(first).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether two routines of one name could not be told apart. Conversion operators differ by their results too.
    fn has_same_profile(&self, routine: RoutineId, heading: &Heading) -> bool {
        let (old, new) = (self.program.signature(routine), &heading.signature);
        let is_conversion =
            heading.keyword == Key::Operator && user_operators::is_conversion(self.text(heading.ident.name));
        self.same_parameters(old, new) && (!is_conversion || self.same_for_overloading(old.result, new.result))
    }

    /// The earlier declaration that this heading repeats.
    fn announcement(&self, heading: &Heading) -> Option<RoutineId> {
        let mut waiting = self.overloads_at_home(heading);
        let is_overloaded = waiting.len() > 1;
        waiting.retain(|&routine| matches!(self.program.routines[routine].definition, Definition::Forward));
        let is_identical = |&routine: &RoutineId| {
            let (old, new) = (self.program.signature(routine), &heading.signature);
            old.result == new.result && old.parameters.iter().zip(&new.parameters).all(|(old, new)| old.ty == new.ty)
        };
        let mut matching = waiting.iter().copied().filter(|&routine| self.has_same_profile(routine, heading));
        let may_be_bare = heading.is_bare && !self.has(Flag::RepeatForward) && !is_overloaded;
        let bare_match =
            waiting.first().copied().filter(|&it| may_be_bare && !self.program.routines[it].flags.overload);
        matching.clone().find(is_identical).or(matching.next()).or(bare_match)
    }

    fn complete_announcement(&mut self, routine: RoutineId, heading: &mut Heading) -> RoutineId {
        let Routine { kind, signature, flags, visibility, .. } = self.program.routines[routine];
        let (old, new) = (&self.program.signatures[signature], &heading.signature);
        let result_is_omitted =
            heading.keyword == Key::Function && new.result == TypeId::VOID && old.result != TypeId::VOID;
        let same_names =
            |(old, new): (&Parameter, &Parameter)| self.text(old.name).eq_ignore_ascii_case(self.text(new.name));
        let same_default = |(old, new): (&Parameter, &Parameter)| match (old.default, new.default) {
            (Some(old), Some(new)) => {
                self.program.constant(old) == self.program.constant(new)
                    || self.real_value(old).is_some_and(f64::is_nan)
            }
            (old, new) => old.is_some() || new.is_none(),
        };
        let is_static = matches!((kind, heading.kind), (RoutineKind::Static, RoutineKind::ClassMethod))
            || (kind == RoutineKind::ClassMethod
                && heading.owner.is_some_and(|it| self.program.structures[it].kind == StructureKind::Object));
        let adds_overload = heading.directives.flags.overload
            && !flags.overload
            && visibility == Visibility::Public
            && heading.owner.is_none();
        let agrees = (kind == heading.kind || is_static)
            && !(adds_overload && self.is_delphi() && self.units[self.cx.unit].has_interface)
            && methods::same_modes(old, new)
            && (result_is_omitted || self.equal_types(old.result, new.result))
            && heading
                .directives
                .convention
                .is_none_or(|convention| convention == old.convention || !self.has(Flag::RepeatForward))
            && old.parameters.iter().zip(&new.parameters).all(|pair| same_names(pair) && same_default(pair));
        if !agrees {
            self.report(
                heading.ident.span,
                format!("`{}` does not match its declaration", self.text(heading.ident.spelling)),
            );
        }
        let directives = &heading.directives;
        if directives.is_virtual || directives.is_override || directives.is_abstract || directives.message.is_some() {
            self.report(heading.ident.span, "this directive belongs in the method's declaration");
        }
        if self.cx.replaying.is_none() {
            self.check_overload_marks(routine, heading);
        }
        self.program.routines[routine].span = heading.ident.span;
        routine
    }

    fn add_routine(&mut self, heading: &Heading, is_announcement: bool) -> RoutineId {
        let Heading { ident, kind, owner, .. } = *heading;
        let routine = self.program.routines.push(Routine {
            name: ident.spelling,
            span: ident.span,
            kind,
            signature: self.program.signatures.push(heading.signature.clone()),
            unit: self.cx.unit,
            owner,
            parent: self.cx.bodies.last().map(|body| body.routine),
            visibility: self.cx.place.visibility,
            next_overload: None,
            slot: None,
            message: heading.directives.message,
            flags: heading.directives.flags,
            definition: Definition::Forward,
        });
        if let Some(owner) = owner.filter(|_| !is_announcement) {
            self.report_undeclared_method(owner, ident);
            return routine;
        }
        self.check_new_heading(heading, is_announcement);
        self.link_overload(routine, heading);
        if let Some(owner) = owner {
            self.add_method(owner, routine, heading);
        }
        if self.cx.replaying.is_none() && self.cx.replaying_routine.is_none() {
            self.units[self.cx.unit].announced.push(routine);
        }
        routine
    }

    fn check_new_heading(&mut self, heading: &Heading, is_announcement: bool) {
        let directives = &heading.directives;
        let is_for_methods =
            directives.is_virtual || directives.is_override || directives.is_abstract || directives.is_static;
        if heading.keyword == Key::Function && heading.signature.result == TypeId::VOID {
            self.report(heading.ident.span, "a function needs a result type");
        } else if heading.keyword == Key::Operator {
            self.check_operator(heading);
        } else if heading.owner.is_none() && (is_for_methods || directives.message.is_some()) {
            self.report(heading.ident.span, "this directive is only for methods");
        } else if heading.owner.is_none() && is_announcement && directives.is_forward {
            self.report(heading.ident.span, "a routine in an interface cannot be `forward`");
        } else if !self.cx.bodies.is_empty()
            && (heading.is_generic || !directives.link_names.is_empty() || directives.external.is_some())
        {
            self.report(heading.ident.span, "a nested routine cannot be generic, exported or external");
        }
        if heading.owner.is_some() && heading.kind != RoutineKind::Static {
            self.scoped(|this| {
                this.cx.place.scope = this.program.units[this.cx.unit].scope;
                for parameter in &heading.signature.parameters {
                    let name = this.fold(parameter.name);
                    this.check_hides_no_member(Ident { name, spelling: parameter.name, span: parameter.span });
                }
            });
        }
    }

    fn link_overload(&mut self, routine: RoutineId, heading: &Heading) {
        let others = self.overloads_at_home(heading);
        let Some(&last) = others.last() else {
            return self.declare_in(heading.home, heading.ident, Meaning::Routines(routine));
        };
        self.program.routines[last].next_overload = Some(routine);
        if self.cx.replaying.is_some() || self.cx.replaying_routine.is_some() {
            return;
        }
        let name = self.text(heading.ident.spelling);
        if others.iter().any(|&other| self.has_same_profile(other, heading)) {
            self.report(heading.ident.span, format!("`{name}` is already declared with these parameters"));
        } else {
            self.check_overload_marks(routine, heading);
        }
    }

    /// Borland's modes want `overload`. fpc misses it only where an earlier declaration already has its body.
    fn check_overload_marks(&self, routine: RoutineId, heading: &Heading) {
        if self.has(Flag::RepeatForward) || heading.keyword == Key::Operator || heading.is_generic {
            return;
        }
        let is_marked = |routine: RoutineId| self.program.routines[routine].flags.overload;
        let is_defined = |routine: RoutineId| !matches!(self.program.routines[routine].definition, Definition::Forward);
        let is_own_marked = is_marked(routine) || heading.directives.flags.overload || heading.directives.is_override;
        let mut earlier = self.overloads_at_home(heading).into_iter().take_while(|&other| other != routine);
        if earlier.any(|other| is_defined(other) && !(is_marked(other) && is_own_marked)) {
            let name = self.text(heading.ident.spelling);
            self.report(
                heading.ident.span,
                format!("every `{name}` must be marked `overload`, or match its declaration"),
            );
        }
    }

    fn apply_directives(&mut self, id: RoutineId, heading: &Heading) {
        let directives = &heading.directives;
        let routine = &mut self.program.routines[id];
        self.program.signatures[routine.signature].is_variadic |= heading.signature.is_variadic;
        routine.flags.inline |= directives.flags.inline;
        routine.flags.no_inline |= directives.flags.no_inline;
        routine.flags.no_return |= directives.flags.no_return;
        routine.flags.is_rarely_called |= directives.flags.is_rarely_called;
        routine.flags.overload |= directives.flags.overload;
        if let Some(name) = directives.external {
            routine.definition = Definition::External(name);
        }
        if directives.is_local {
            self.local_routines.insert(id);
        }
        if directives.checks_io {
            self.io_routines.insert(id);
        }
        for &name in &directives.link_names {
            self.program.exported.insert(name, Exported::Routine(id));
        }
        let is_definition =
            matches!(self.program.routines[id].definition, Definition::Forward) && self.cx.place.scope != heading.home;
        if is_definition && heading.is_class && !self.cx.place.is_template {
            // They run in the order of their classes, and enclose the unit's own sections, which have no class.
            let (unit, routines) = (&mut self.program.units[self.cx.unit], &self.program.routines);
            let class = |routine: RoutineId| routines[routine].owner.map(|owner| owner.0);
            if heading.keyword == Key::Constructor {
                let position = unit.initializers.partition_point(|&it| class(it).is_some() && class(it) < class(id));
                unit.initializers.insert(position, id);
            } else if heading.keyword == Key::Destructor {
                let position = unit.finalizers.partition_point(|&it| class(it) < class(id));
                unit.finalizers.insert(position, id);
            }
        }
    }

    pub fn check_forward_types(&mut self) {
        for structure in std::mem::take(&mut self.units[self.cx.unit].forward_types) {
            if let Structure { ty, span, state: Completion::Forward, .. } = self.program.structures[structure] {
                self.report(span, format!("`{}` is never defined", self.type_name(ty)));
            }
        }
    }

    /// Reports the current unit's routines and types that were announced and never defined.
    pub fn check_definitions(&mut self) {
        self.check_forward_types();
        for routine in std::mem::take(&mut self.units[self.cx.unit].announced) {
            if let Routine { name, span, definition: Definition::Forward, .. } = self.program.routines[routine] {
                self.report(span, format!("`{}` has no body", self.text(name)));
            }
        }
    }
}
