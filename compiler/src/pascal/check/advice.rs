//! What a message adds to help with a mistake: a likely spelling, a unit to use, the overloads that there are.
//!
//! Nothing here runs until there is an error.

use super::*;
use crate::diagnostics::{Diagnostic, did_you_mean, resembling};
use crate::driver::embedded;

const MAX_CANDIDATES: usize = 10;
const MAX_TEXT_SEARCHES: usize = 16;
/// A shorter name is more likely a variable that was not declared.
const MIN_LIBRARY_NAME: usize = 3;

/// The units of `lib/` that declare each case-folded name.
pub type LibraryIndex = Map<&'static str, Vec<&'static str>>;

/// The units of `lib/` that are meant for users, in lower case.
pub fn library_units() -> impl Iterator<Item = &'static str> {
    let names = embedded::FILES.iter().filter_map(|file| file.0.strip_prefix("lib/")?.strip_suffix(".pas"));
    names.filter(|name| !name.contains('/') && !name.starts_with("pinion"))
}

impl Checker<'_> {
    /// Follows an error about an identifier that is not in scope.
    pub fn advise_on_name(&mut self, ident: Ident) {
        let is_in_function = self.cx.bodies.last().is_some_and(|body| body.result.is_some());
        let units = self.units_declaring(ident.name);
        let is_reserved_elsewhere = [Key::Class, Key::Try, Key::Raise].iter().any(|key| key.name() == ident.name);
        let help = if is_reserved_elsewhere
            || (ident.name == Key::Result.name() && is_in_function)
            || units.contains(&"ObjPas")
        {
            Some(format!("`{}` needs `{{$mode objfpc}}` or `{{$mode delphi}}`", self.text(ident.spelling)))
        } else if units.is_empty() {
            self.similar_name(ident, |name| self.lookup(name).is_some() || name == Key::String.name())
        } else {
            Some(format!("add `{}` to the `uses` clause", units.join("` or `")))
        };
        self.session.diagnostics.advise(ident.span, help);
    }

    /// Follows an error about a member that `ty` lacks.
    pub fn advise_on_member(&self, ty: TypeId, ident: Ident) {
        let help = self.similar_name(ident, |name| self.lookup_in_type(ty, name).is_some());
        self.session.diagnostics.advise(ident.span, help);
    }

    /// Follows a syntax error at the current token.
    pub fn advise_on_syntax(&self, expected: &str) {
        let previous = self.stream.position.checked_sub(1).map(|index| self.stream.tokens[index].key);
        let help = match (previous, self.token.key, expected) {
            (Some(Key::Semicolon), Key::Else, _) => "a `;` before `else` ends the `if`: remove it",
            (_, Key::Assign, "`=`" | "`then`" | "`do`") => "`:=` only assigns: write `=`",
            (_, Key::Equal, "`:=`") => "an assignment is written `:=`",
            _ => return,
        };
        self.session.diagnostics.advise(self.token.span, Some(help.to_string()));
    }

    /// Suggests the nearest spelling whose case-folded name `exists`.
    pub fn similar_name(&self, ident: Ident, exists: impl Fn(Name) -> bool) -> Option<String> {
        let names = &self.program.names;
        let is_usable =
            |word: &&str| names.find(&word.to_ascii_lowercase()).is_some_and(|name| name != ident.name && exists(name));
        resembling(self.text(ident.spelling), names.texts()).into_iter().find(is_usable).map(did_you_mean)
    }

    /// The program's own units that this one does not use, or else those of the library.
    fn units_declaring(&mut self, name: Name) -> Vec<&'static str> {
        let is_wanted = |&(id, unit): &(UnitId, &Unit)| {
            let is_other_unit = id != self.cx.unit && self.units[id].has_interface;
            is_other_unit && !unit.is_embedded && self.lookup_in_unit(id, name).is_some()
        };
        let own: Vec<_> = self.program.units.iter().filter(is_wanted).map(|(_, unit)| self.text(unit.name)).collect();
        if !own.is_empty() || self.program.units[self.cx.unit].is_embedded {
            return own;
        }
        let (session, text) = (self.session, self.text(name));
        // Searching the text for a few names is far cheaper than parsing every unit.
        let is_early = self.library_index.is_none() && session.diagnostics.error_count() <= MAX_TEXT_SEARCHES;
        if text.len() < MIN_LIBRARY_NAME || (is_early && !library_may_declare(text)) {
            return Vec::new();
        }
        self.library_index.get_or_insert_with(|| index_library(session)).get(&text).cloned().unwrap_or_default()
    }

    /// Reports a body whose heading matches none in its type.
    pub fn report_undeclared_method(&self, owner: StructureId, ident: Ident) {
        let Structure { ty, members, .. } = self.program.structures[owner];
        let message = format!("the type declares no method `{}` like this one", self.text(ident.spelling));
        if let Some(Symbol { meaning: Meaning::Routines(first), .. }) = self.symbol(members, ident.name) {
            self.report_candidates(ident.span, message, &self.program.overloads(first).collect::<Vec<_>>());
        } else {
            self.report(ident.span, message);
            self.advise_on_member(ty, ident);
        }
    }

    /// Reports an error about a call or a heading, with the routines that it could have meant.
    pub fn report_candidates(&self, span: Span, message: String, candidates: &[RoutineId]) {
        let mut error = Diagnostic::error(span, message);
        for &routine in candidates.iter().take(MAX_CANDIDATES) {
            let start = self.program.routines[routine].span.start;
            error = error.note(Span { start, end: start }, format!("candidate: {}", self.heading_text(routine)));
        }
        if candidates.len() > MAX_CANDIDATES {
            error = error.note(Span::NONE, format!("and {} more", candidates.len() - MAX_CANDIDATES));
        }
        self.diagnose(error);
    }

    fn heading_text(&self, routine: RoutineId) -> String {
        let signature = self.program.signature(routine);
        let parameters: Vec<String> = signature.parameters.iter().map(|it| self.parameter_text(it)).collect();
        let heading = format!("{}({})", self.text(self.program.routines[routine].name), parameters.join("; "));
        match signature.result {
            TypeId::VOID => heading,
            result => format!("{heading}: {}", self.type_name(result)),
        }
    }

    fn parameter_text(&self, parameter: &Parameter) -> String {
        let mode = match parameter.mode {
            Passing::Value => "",
            Passing::Const => "const ",
            Passing::ConstRef => "constref ",
            Passing::Var => "var ",
            Passing::Out => "out ",
        };
        let (name, default) = (self.text(parameter.name), if parameter.default.is_some() { " = ..." } else { "" });
        match parameter.ty {
            TypeId::UNTYPED => format!("{mode}{name}"),
            ty => format!("{mode}{name}: {}{default}", self.type_name(ty)),
        }
    }
}

/// Whether `name`, which is in lower case, is a word in the text of any unit but System.
fn library_may_declare(name: &str) -> bool {
    let (name, is_letter) = (name.as_bytes(), |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_');
    let mut files = embedded::FILES.iter().filter(|file| file.0.starts_with("lib/") || file.0.contains("/objpas"));
    files.any(|file| {
        let (text, mut end) = (file.1.as_bytes(), name.len());
        // Each try moves on by the name's length, unless it lands in a word.
        while end <= text.len() {
            let letters = text[end - name.len()..end].iter().rev().take_while(|byte| is_letter(byte)).count();
            if letters < name.len() {
                end += name.len() - letters;
                continue;
            }
            let after = text[end..].iter().take_while(|byte| is_letter(byte)).count();
            if after == 0 && text[end - name.len()..end].eq_ignore_ascii_case(name) {
                return true;
            }
            end += after + 1 + name.len();
        }
        false
    })
}

/// Reads the interface of every unit, with a checker and a session of its own so that the program's are undisturbed.
fn index_library(session: &Session) -> LibraryIndex {
    let scratch = Session::new(session.options.clone());
    let (mut checker, mut index) = (Checker::new(&scratch), LibraryIndex::new());
    if checker.load_system().is_err() {
        return index;
    }
    for name in library_units().chain(["ObjPas"]) {
        let Ok(unit) = checker.load_implicit_unit(name) else { continue };
        let unit = &checker.program.units[unit];
        for (&key, symbol) in checker.program.scopes[unit.scope].symbols.iter() {
            if symbol.visibility == Visibility::Public {
                index.get_or_default(checker.text(key)).push(checker.text(unit.name));
            }
        }
    }
    index
}
