//! Programs and units: loading them, and the order of their parts.
//!
//! A unit is first read as far as `implementation`. Implementations wait until no interface is open, so they may use each other.

use super::*;
use crate::pascal::scan::Lexer;

/// About as many as System has outside its bodies. Growing to that would copy them several times.
const SYSTEM_TOKENS: usize = 48 * 1024;

#[derive(Default)]
pub struct UnitState {
    /// Empty while the unit is being read, because the checker then holds it.
    pub stream: Stream,
    /// In order of appearance, starting with System.
    pub uses: Vec<UnitId>,
    /// The routines that must have bodies by the unit's end.
    pub announced: Vec<RoutineId>,
    /// The classes and interfaces that have been declared forward.
    pub forward_types: Vec<StructureId>,
    pub has_interface: bool,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Interface,
    /// The implementation starts at this token.
    Waiting(usize),
    Finished,
    Failed,
}

impl Checker<'_> {
    /// Checks a program or a unit, and all that it uses. Says whether it is a program.
    pub fn check_main_file(&mut self, path: &Path) -> Parsed<bool> {
        self.load_system()?;
        let lexer = self.load_file(path, Span::NONE)?;
        self.unit_paths.push(files::directory_of(lexer.file));
        self.unit_paths.extend(self.session.options.pascal.unit_paths.iter().cloned());
        self.unit_paths.push(PathBuf::new());
        self.namespaces = self.listed_after("FN");
        let stem = files::base_name(lexer.file).rsplit_once('.').map_or("", |parts| parts.0);
        let name = self.program.names.intern(stem);
        let unit = self.add_unit(name, lexer, false);
        let is_program = self.in_unit(unit, 0, |this| {
            let is_program = !this.at(Key::Unit);
            if is_program { this.program_text() } else { this.interface_part() }.map(|()| is_program)
        })?;
        self.finish_implementations()?;
        self.finish_instances();
        self.order_initialization(unit, &mut Set::new());
        self.session.diagnostics.check()?;
        self.warn();
        self.session.diagnostics.check().map(|()| is_program)
    }

    /// The names that the command line gives with a switch.
    fn listed_after(&self, switch: &str) -> Vec<String> {
        let lists = self.session.options.pascal.switches.iter().filter_map(|given| given.strip_prefix(switch));
        lists.flat_map(|list| list.split([',', ';'])).filter(|name| !name.is_empty()).map(str::to_string).collect()
    }

    /// Adds a unit that a checked program turns out to need. It is initialized as early as it can be.
    pub fn require_unit(&mut self, name: &'static str) -> Parsed<()> {
        let unit = self.load_implicit_unit(name)?;
        if self.program.initialization_order.contains(&unit) {
            return Ok(());
        }
        self.finish_implementations()?;
        self.finish_instances();
        let (others, mut placed) = (std::mem::take(&mut self.program.initialization_order), Set::new());
        for unit in [UnitId::SYSTEM, unit].into_iter().chain(others) {
            self.order_initialization(unit, &mut placed);
        }
        self.session.diagnostics.check()
    }

    /// Checks System and ObjPas.
    pub fn check_runtime(&mut self) -> Parsed<()> {
        self.load_system()?;
        self.load_implicit_unit("ObjPas")?;
        self.finish_implementations()?;
        for routine in self.program.routines.ids() {
            self.check_deferred(routine);
        }
        self.finish_instances();
        self.session.diagnostics.check()
    }

    pub fn load_system(&mut self) -> Parsed<()> {
        let (name, spelling) = self.intern_word("System");
        let (lexer, _) = self.find_unit(Ident { name, spelling, span: Span::NONE }, None)?;
        let system = self.add_unit(spelling, lexer, true);
        self.stream = std::mem::take(&mut self.units[system].stream);
        self.stream.tokens.reserve(SYSTEM_TOKENS);
        self.predeclare();
        self.in_unit(system, 0, Self::interface_part)?;
        self.finish_implementations()
    }

    fn add_unit(&mut self, name: Name, lexer: Lexer, is_embedded: bool) -> UnitId {
        let scope = self.add_scope();
        let (initializers, finalizers, variables) = (Vec::new(), Vec::new(), Vec::new());
        let unit = self.program.units.push(Unit { name, scope, initializers, finalizers, variables, is_embedded });
        let outer = std::mem::take(&mut self.stream);
        self.start_directives(is_embedded);
        self.stream.switches.set(Flag::Utf8Mark, lexer.has_byte_order_mark());
        self.stream.inputs.push(lexer);
        let stream = std::mem::replace(&mut self.stream, outer);
        self.units.push(UnitState { stream, ..UnitState::default() });
        unit
    }

    fn in_unit<T>(&mut self, unit: UnitId, position: usize, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let place = Environment::of_unit(unit, self.program.units[unit].scope);
        let result = self.elsewhere(place, position, |this| this.nested(read));
        if result.is_err() {
            self.units[unit].stage = Stage::Failed;
        }
        result
    }

    pub fn load_implicit_unit(&mut self, text: &'static str) -> Parsed<UnitId> {
        let (name, spelling) = self.intern_word(text);
        self.load_unit(Ident { name, spelling, span: self.token.span }, None)
    }

    /// Its implementation is read at once, if no interface is open.
    pub fn load_whole_unit(&mut self, name: &'static str) -> Parsed<UnitId> {
        let unit = self.load_implicit_unit(name)?;
        if !self.cx.bodies.is_empty() {
            self.finish_implementations()?;
        }
        Ok(unit)
    }

    fn load_unit(&mut self, ident: Ident, path: Option<String>) -> Parsed<UnitId> {
        let wanted = self.text(ident.name);
        let loaded = self.program.units.iter().find(|(_, unit)| self.text(unit.name).eq_ignore_ascii_case(wanted));
        if let Some((unit, _)) = loaded {
            return match self.units[unit].stage {
                Stage::Interface => Err(self.error(ident.span, format!("`{}` uses itself", self.text(ident.spelling)))),
                Stage::Failed => Err(Reported),
                Stage::Waiting(_) | Stage::Finished => Ok(unit),
            };
        }
        let is_named_by_path = path.is_some();
        let (lexer, is_embedded) = self.find_unit(ident, path)?;
        let unit = self.add_unit(ident.spelling, lexer, is_embedded);
        self.in_unit(unit, 0, Self::interface_part)?;
        let actual = self.text(self.program.units[unit].name);
        if !is_named_by_path && !actual.eq_ignore_ascii_case(wanted) {
            return Err(self.error(ident.span, format!("`{}` holds the unit `{actual}`", lexer.file.name)));
        }
        Ok(unit)
    }

    /// dotted_name = identifier { "." identifier }
    fn dotted_name(&mut self) -> Parsed<Ident> {
        let mut ident = self.identifier()?;
        while self.eat(Key::Dot) {
            let next = self.identifier()?;
            let whole = format!("{}.{}", self.text(ident.spelling), self.text(next.spelling));
            ident = self.ident_for(&whole, ident.span.to(next.span));
        }
        Ok(ident)
    }

    fn declare_unit(&mut self, ident: Ident, unit: UnitId) {
        let scope = self.cx.place.scope;
        let text = self.text(ident.name);
        let visibility = std::mem::replace(&mut self.cx.place.visibility, Visibility::Private);
        match self.symbol(scope, ident.name).map(|symbol| symbol.meaning) {
            Some(Meaning::Unit(_)) => self.duplicate(ident),
            None | Some(Meaning::Namespace) => self.declare(ident, Meaning::Unit(unit)),
            // The interface has declared the name, and keeps it.
            Some(_) => {}
        }
        for (end, _) in text.bytes().enumerate().filter(|&(_, byte)| byte == b'.') {
            let name = self.program.names.intern_static(&text[..end]);
            if self.symbol(scope, name).is_none() {
                self.declare(Ident { name, spelling: name, ..ident }, Meaning::Namespace);
            }
        }
        self.cx.place.visibility = visibility;
    }

    fn use_unit(&mut self, ident: Ident, unit: UnitId) {
        self.declare_unit(ident, unit);
        self.units[self.cx.unit].uses.push(unit);
    }

    /// Called where the mode has become final.
    fn use_implicit_units(&mut self) -> Parsed<()> {
        self.adopt_switches();
        self.stream.is_past_heading = true;
        let own_name = self.text(self.program.units[self.cx.unit].name);
        let wanted = [("System", true), ("ObjPas", self.has(Flag::ObjPas)), ("UUChar", self.has(Flag::UnicodeStrings))];
        for (text, _) in
            wanted.into_iter().filter(|unit| unit.1).take_while(|unit| !unit.0.eq_ignore_ascii_case(own_name))
        {
            let unit = self.load_implicit_unit(text)?;
            let (name, spelling) = self.intern_word(text);
            self.use_unit(Ident { name, spelling, span: self.token.span }, unit);
        }
        Ok(())
    }

    /// uses = [ "uses" dotted_name [ "in" text ] { "," ... } ";" ]
    fn uses_clause(&mut self) -> Parsed<()> {
        if !self.eat(Key::Uses) {
            return Ok(());
        }
        let outcomes = self.list(|this| {
            let ident = this.dotted_name()?;
            let path = if this.eat(Key::In) {
                Some(String::from_utf8_lossy(&this.constant_text()?).into_owned())
            } else {
                None
            };
            Ok(this.load_and_use(ident, path))
        })?;
        // Without a unit, most of what follows would be unknown.
        outcomes.into_iter().try_for_each(|outcome| outcome)?;
        self.expect(Key::Semicolon)
    }

    /// A unit that is found in a namespace goes by both of its names.
    fn load_and_use(&mut self, ident: Ident, path: Option<String>) -> Parsed<()> {
        let whole = if path.is_none() { self.name_in_namespace(ident) } else { None };
        let unit = self.load_unit(whole.unwrap_or(ident), path)?;
        self.use_unit(ident, unit);
        if let Some(whole) = whole {
            self.declare_unit(whole, unit);
        }
        Ok(())
    }

    fn name_in_namespace(&mut self, ident: Ident) -> Option<Ident> {
        if self.namespaces.is_empty() || self.unit_exists(self.text(ident.name)) {
            return None;
        }
        let names: Vec<String> =
            self.namespaces.iter().map(|prefix| format!("{prefix}.{}", self.text(ident.spelling))).collect();
        let whole = names.iter().find(|name| self.unit_exists(&name.to_ascii_lowercase()))?;
        Some(self.ident_for(whole, ident.span))
    }

    fn ident_for(&mut self, text: &str, span: Span) -> Ident {
        let spelling = self.program.names.intern(text);
        Ident { name: self.fold(spelling), spelling, span }
    }

    /// program = [ "program" dotted_name [ "(" identifiers ")" ] ";" ] uses declarations compound "."
    fn program_text(&mut self) -> Parsed<()> {
        let unit = self.cx.unit;
        self.program.units[unit].name = self.program.names.intern_static("Program");
        if self.at(Key::Library) {
            self.refuse(self.token.span, "a library");
            return Err(Reported);
        }
        if self.eat(Key::Program) {
            let ident = self.dotted_name()?;
            self.program.units[unit].name = ident.spelling;
            self.declare_unit(ident, unit);
            if self.eat(Key::OpenParen) {
                self.list(Self::identifier)?;
                self.expect(Key::CloseParen)?;
            }
            self.expect(Key::Semicolon)?;
        }
        self.use_implicit_units()?;
        let checker = self.session.options.pascal.check_heap.then(|| "HeapTrc".to_string());
        for name in checker.into_iter().chain(self.listed_after("Fa")) {
            let ident = self.ident_for(&name, self.token.span);
            let used = self.load_unit(ident, None)?;
            self.units[unit].uses.push(used);
        }
        self.uses_clause()?;
        self.finish_implementations()?;
        self.declarations()?;
        self.expect(Key::Begin)?;
        let main = self.section_body("main")?;
        self.program.units[unit].initializers.push(main);
        self.end_of_unit()
    }

    /// unit = "unit" dotted_name hints ";" "interface" uses declarations implementation
    fn interface_part(&mut self) -> Parsed<()> {
        let unit = self.cx.unit;
        self.expect(Key::Unit)?;
        let ident = self.dotted_name()?;
        self.program.units[unit].name = ident.spelling;
        self.declare_unit(ident, unit);
        self.hints();
        self.expect(Key::Semicolon)?;
        self.expect(Key::Interface)?;
        self.use_implicit_units()?;
        self.uses_clause()?;
        self.cx.place.is_interface = true;
        self.units[unit].has_interface = true;
        self.declarations()?;
        if !self.at(Key::Implementation) {
            return Err(self.expected("a declaration or `implementation`"));
        }
        self.check_forward_types();
        self.units[unit].stage = Stage::Waiting(self.stream.position);
        Ok(())
    }

    fn finish_implementations(&mut self) -> Parsed<()> {
        let mut outcome = Ok(());
        let mut index = 0;
        while index < self.units.len() {
            let unit = UnitId(index as u32);
            if let Stage::Waiting(position) = self.units[unit].stage {
                self.units[unit].stage = Stage::Finished;
                outcome = outcome.and(self.in_unit(unit, position, Self::implementation_part));
            }
            index += 1;
        }
        outcome
    }

    /// implementation = "implementation" uses declarations
    ///     [ "begin" statements | [ "initialization" statements ] [ "finalization" statements ] ] "end" "."
    fn implementation_part(&mut self) -> Parsed<()> {
        self.cx.place.visibility = Visibility::Private;
        self.advance();
        self.uses_clause()?;
        self.declarations()?;
        if self.eat(Key::Initialization) || self.eat(Key::Begin) {
            let routine = self.section_body("initialization")?;
            self.program.units[self.cx.unit].initializers.push(routine);
        }
        if self.eat(Key::Finalization) {
            let routine = self.section_body("finalization")?;
            self.program.units[self.cx.unit].finalizers.insert(0, routine);
        }
        self.end_of_unit()
    }

    /// Whatever follows the final dot is never scanned.
    fn end_of_unit(&mut self) -> Parsed<()> {
        self.expect(Key::End)?;
        if !self.at(Key::Dot) {
            return Err(self.expected("`.`"));
        }
        self.check_definitions();
        Ok(())
    }

    fn order_initialization(&mut self, unit: UnitId, seen: &mut Set<UnitId>) {
        if seen.insert(unit) {
            for used in self.units[unit].uses.clone() {
                self.order_initialization(used, seen);
            }
            self.program.initialization_order.push(unit);
        }
    }
}
