//! Parses and checks Pascal in one pass, building a `Program`.
//!
//! A syntax error unwinds as `Err` to the enclosing statement or declaration. Any other mistake is reported on the spot and
//! yields `TypeId::ERROR`, which fits everything, so that checking goes on and one mistake makes one message.

mod advice;
mod bodies;
mod build;
mod calls;
mod casts;
mod code_pages;
mod compatibility;
mod conditions;
mod conversions;
mod declarations;
mod designators;
mod directives;
mod expressions;
mod files;
mod fold;
mod forms;
mod generics;
mod headings;
mod inherited;
mod initializers;
mod late_binding;
mod layout;
mod listing;
mod loops;
mod magic;
mod methods;
mod operators;
mod overloads;
mod places;
mod predeclared;
mod properties;
mod resources;
mod routines;
mod scopes;
mod statements;
mod string_cases;
mod structures;
mod tokens;
mod type_names;
mod type_syntax;
mod units;
mod user_operators;
mod warnings;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::model::*;
use super::scan::{Flag, Key, Mode, Switches, Token, TokenClass};
use crate::diagnostics::{Diagnostic, Reported};
use crate::session::Session;
use crate::source::{SourceFile, Span};
use crate::support::{Arena, Map, Name, Set};
use designators::{Callee, Operand, Subject};
use scopes::{Frame, Member};
use tokens::{Define, Ident, Stream};

type Parsed<T> = Result<T, Reported>;
/// A value in brackets, or the two ends of a range.
type BracketItem = (ExprId, Option<ExprId>);

/// How deeply expressions, statements, types, routines and units may nest.
const MAX_DEPTH: usize = 2000;
/// Past this many errors, the rest of the input is not worth reading.
const MAX_ERRORS: usize = 100;

pub struct Checker<'s> {
    pub program: Program,
    session: &'s Session,

    /// The tokens of `cx.unit`.
    stream: Stream,
    token: Token,
    last_span: Span,
    /// As of the last token consumed.
    switches: Switches,
    last_syntax_error: Span,
    depth: usize,
    has_given_up: bool,
    cx: Context,

    switch_table: Vec<Switches>,
    literals: Vec<Constant>,
    /// Long real literals times 10,000, by the bits of their nearest Double.
    exact_currencies: Map<u64, i128>,
    /// Of each result of arithmetic on Currency.
    unrounded: Map<ExprId, operators::Unrounded>,
    /// The case-folded name of each spelling, or `Name(0)` if not yet known.
    folded: Vec<Name>,
    unit_paths: Vec<PathBuf>,
    /// The prefixes to try for a unit that is not found, from `-FN`.
    namespaces: Vec<String>,
    directories: Map<String, Vec<String>>,
    units: Arena<UnitId, units::UnitState>,
    deferred: Map<RoutineId, bodies::Deferred>,
    generics: generics::Generics,
    labels: Arena<LabelId, bodies::LabelState>,
    /// By the type that they extend, in order of declaration.
    helpers: Map<TypeId, Vec<StructureId>>,
    enumerators: Map<StructureId, loops::EnumeratorMembers>,
    /// Structures whose parent is wrong or a placeholder, and which may therefore have any member.
    orphans: Set<StructureId>,
    pointer_types: Map<TypeId, TypeId>,
    /// Pointer types declared under `{$pointermath off}`.
    plain_pointers: Set<TypeId>,
    io_routines: Set<RoutineId>,
    local_routines: Set<RoutineId>,
    /// Fields read through a property, which are values although they look like places.
    property_values: Set<ExprId>,
    /// The members of enumerations declared inside types, which fpc lets the code outside name too.
    stray_members: Map<Name, Meaning>,
    /// By the position of their first member.
    anonymous_enumerations: Map<(UnitId, usize), TypeId>,
    /// Characters of constant texts, with their text and index.
    indexed_constants: Map<ExprId, (ExprId, ExprId)>,
    /// Elements of variant arrays, with their array and indices.
    variant_elements: Map<ExprId, (ExprId, Vec<BracketItem>)>,
    /// Routines named in brackets, by the call or address that stands for them unless a procedural type is wanted.
    bracketed_routines: Map<ExprId, Box<Callee>>,
    /// Late-bound calls, with the constant that says whether their result is wanted.
    result_flags: Map<ExprId, ExprId>,
    /// With the count of their members that have no `dispid`.
    dispatch_interfaces: Map<StructureId, i128>,
    /// The `dispid` of each method of a dispatch interface.
    method_numbers: Map<RoutineId, i128>,
    /// Some conversion operator involves neither a structure nor a variant.
    has_plain_conversions: bool,
    library_index: Option<advice::LibraryIndex>,
}

/// Where in the program a piece of source stands, which is all that is needed to read it again later.
#[derive(Clone)]
struct Environment {
    unit: UnitId,
    /// Searched from the last to the first, before the unit and those that it uses.
    frames: Vec<Frame>,
    /// Where declarations go.
    scope: ScopeId,
    visibility: Visibility,
    /// The type whose declaration or method this is.
    structure: Option<StructureId>,
    /// Part of a generic, read with placeholders for its parameters. It is checked, but never lowered.
    is_template: bool,
    /// In a unit's interface, where routines have no bodies.
    is_interface: bool,
}

struct Context {
    unit: UnitId,
    place: Environment,
    /// The routines being checked, outermost first.
    bodies: Vec<bodies::BodyState>,
    /// The `^T` and `class of T` of the current `type` section, whose `T` may come later.
    pending_targets: Option<Vec<(TypeId, Ident)>>,
    /// Past the start of a statement, where Borland's modes take a function's own name for a call.
    in_value: bool,
    being_declared: Option<Name>,
    /// In the argument of `SizeOf` and its kin, where a type's fields need no instance.
    is_unevaluated: bool,
    /// The enumeration being declared, whose members count as integers in the values of later ones.
    open_enumeration: Option<OrdinalClass>,
    /// The instance for which a part of a generic is being read again.
    replaying: Option<generics::InstanceId>,
    replaying_routine: Option<generics::InstanceId>,
    /// How many specializations led here.
    instance_depth: u32,
}

impl Context {
    fn new(place: Environment) -> Self {
        Context {
            unit: place.unit,
            place,
            bodies: Vec::new(),
            pending_targets: None,
            in_value: false,
            being_declared: None,
            is_unevaluated: false,
            open_enumeration: None,
            replaying: None,
            replaying_routine: None,
            instance_depth: 0,
        }
    }
}

impl Environment {
    fn of_unit(unit: UnitId, scope: ScopeId) -> Self {
        Environment {
            unit,
            frames: Vec::new(),
            scope,
            visibility: Visibility::Public,
            structure: None,
            is_template: false,
            is_interface: false,
        }
    }
}

impl<'s> Checker<'s> {
    pub fn new(session: &'s Session) -> Self {
        let mut program = Program { big_endian: session.options.target.layout().big_endian, ..Program::default() };
        Key::intern_all(&mut program.names);
        Checker {
            program,
            session,
            stream: Stream::default(),
            token: Token::END,
            last_span: Span::NONE,
            switches: Switches::default(),
            last_syntax_error: Span::NONE,
            depth: 0,
            has_given_up: false,
            cx: Context::new(Environment::of_unit(UnitId::SYSTEM, ScopeId(0))),
            switch_table: vec![Switches::default()],
            literals: Vec::new(),
            exact_currencies: Map::new(),
            unrounded: Map::new(),
            folded: Vec::new(),
            unit_paths: Vec::new(),
            namespaces: Vec::new(),
            directories: Map::new(),
            units: Arena::new(),
            deferred: Map::new(),
            generics: generics::Generics::default(),
            labels: Arena::new(),
            helpers: Map::new(),
            enumerators: Map::new(),
            orphans: Set::new(),
            pointer_types: Map::new(),
            plain_pointers: Set::new(),
            io_routines: Set::new(),
            local_routines: Set::new(),
            property_values: Set::new(),
            stray_members: Map::new(),
            indexed_constants: Map::new(),
            anonymous_enumerations: Map::new(),

            bracketed_routines: Map::new(),
            variant_elements: Map::new(),
            result_flags: Map::new(),
            dispatch_interfaces: Map::new(),
            method_numbers: Map::new(),
            has_plain_conversions: false,
            library_index: None,
        }
    }

    /// Runs `read` at another place in the source, perhaps of another unit, and then comes back.
    fn elsewhere<T>(&mut self, place: Environment, position: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        let (home, there) = (self.cx.unit, place.unit);
        let saved = (self.token, self.last_span, self.switches);
        self.switch_stream(home, there);
        let saved_position = self.stream.position;
        let context = std::mem::replace(&mut self.cx, Context::new(place));
        self.cx.instance_depth = context.instance_depth;
        self.seek(position);
        self.adopt_switches();
        let result = read(self);
        self.stream.position = saved_position;
        self.cx = context;
        self.switch_stream(there, home);
        (self.token, self.last_span, self.switches) = saved;
        result
    }

    fn switch_stream(&mut self, from: UnitId, to: UnitId) {
        if from != to {
            std::mem::swap(&mut self.stream, &mut self.units[from].stream);
            std::mem::swap(&mut self.stream, &mut self.units[to].stream);
        }
    }

    /// Runs `read`, and then undoes its changes to the scopes in force.
    fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let place = &self.cx.place;
        let (frames, saved) = (place.frames.len(), (place.scope, place.visibility, place.structure, place.is_template));
        let result = read(self);
        let place = &mut self.cx.place;
        place.frames.truncate(frames);
        (place.scope, place.visibility, place.structure, place.is_template) = saved;
        result
    }

    /// Runs a recursive rule, refusing input that would overflow the stack.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn too_deep(&mut self) -> Reported {
        self.give_up(self.token.span, format!("the source nests more than {MAX_DEPTH} deep"))
    }

    /// Refuses input that passes a limit. From here on, every unit seems to end.
    fn give_up(&mut self, span: Span, message: String) -> Reported {
        self.error(span, message);
        self.has_given_up = true;
        self.token = Token { span, ..Token::END };
        Reported
    }

    fn is_hopeless(&self) -> bool {
        self.has_given_up || self.session.diagnostics.error_count() >= MAX_ERRORS
    }

    fn has(&self, flag: Flag) -> bool {
        self.switches.has(flag)
    }

    fn is_delphi(&self) -> bool {
        self.switches.mode == Mode::Delphi
    }

    fn is_borland(&self) -> bool {
        matches!(self.switches.mode, Mode::Delphi | Mode::TurboPascal)
    }

    fn text(&self, name: Name) -> &'static str {
        self.program.text(name)
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Reported {
        self.diagnose(Diagnostic::error(span, message))
    }

    fn diagnose(&self, mut error: Diagnostic) -> Reported {
        error.notes.extend(self.specialization_notes());
        if !self.has_given_up {
            self.session.diagnostics.report(error);
        }
        Reported
    }

    fn report(&self, span: Span, message: impl Into<String>) {
        self.error(span, message);
    }

    /// `what` is the subject of "is not supported".
    fn refuse(&self, span: Span, what: &str) {
        self.session.diagnostics.unsupported(span, what);
    }

    /// Reports a mistake, and returns the expression that stands for it.
    fn wrong(&mut self, span: Span, message: impl Into<String>) -> ExprId {
        self.report(span, message);
        self.error_expr(span)
    }
}
