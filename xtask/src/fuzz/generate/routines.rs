//! A whole program: its variables, its routines and the calls between them.

use super::places::Use;
use super::types::{Kind, LONG, LONG_INT, TypeId};
use super::{Generator, Variable};
use crate::fuzz::draft::part;

/// A call is left out if it would run more statements than this, over all its trips.
const MAX_CALL_COST: usize = 4000;
/// How deep a routine that calls itself goes.
const FUEL: usize = 3;
const KERNELS: usize = 3;

#[derive(Clone)]
pub struct Routine {
    name: String,
    parameters: Vec<Parameter>,
    result: Option<TypeId>,
    is_pure: bool,
    is_recursive: bool,
    runs_finally: bool,
    cost: usize,
}

#[derive(Clone)]
struct Parameter {
    ty: TypeId,
    is_var: bool,
}

/// The routine that is being written, and the place in it.
#[derive(Default)]
pub struct Frame {
    pub level: usize,
    /// It writes only its own variables and raises nothing, so an expression may call it.
    pub is_pure: bool,
    pub is_entry: bool,
    pub declarations: String,
    /// About how many statements one call runs.
    pub cost: usize,
    /// How often the current statement may run.
    pub trips: usize,
    pub nesting: usize,
    pub index_depth: usize,
    /// The `try ... except` statements around the current one.
    pub tries: usize,
    pub can_break: bool,
    pub can_exit: bool,
    pub is_in_finally: bool,
    /// It has a `finally` part, or calls a routine that runs one.
    pub runs_finally: bool,
}

/// What a group of variables adds to the start and the end of a body.
#[derive(Default)]
struct Upkeep {
    declarations: String,
    opening: String,
    closing: String,
}

impl Generator {
    /// The declarations, and the name of the procedure that runs them.
    pub fn program(mut self) -> (String, String) {
        let (mut text, mut palette) = self.declare_types();
        let mut globals = palette.clone();
        for _ in 0..self.random.usize(1..4) {
            let target = if self.one_in(2) { globals[globals.len() - 1] } else { self.pick(&globals) };
            palette.push(self.declare_reference(target, &mut text));
        }
        globals.extend((0..4).map(|_| self.pick(&palette)));
        let upkeep = self.declare_variables(&globals, "g");
        text += &upkeep.declarations;
        text += &self.optional(&format!("var {}: PLongInt;\n", self.risky));
        // Until the entry is written, this holds the counters that the upkeep needs.
        let counters = std::mem::take(&mut self.frame.declarations);
        for _ in 0..self.random.usize(1..5) {
            text += &self.routine(&palette);
        }

        let (entry, tag) = (self.name("Run"), self.tag());
        self.frame = Frame { level: 1, is_entry: true, declarations: counters, trips: 1, ..Frame::default() };
        let (declarations, mut body) = self.body(&palette, 8);
        for routine in self.routines.clone().iter().filter(|routine| routine.cost < MAX_CALL_COST) {
            if let Some(call) = self.call_of(routine, "") {
                let look = routine.result.map_or(format!("{call};\n"), |ty| self.observe_result(&call, ty));
                body.opening += &self.optional(&format!("try\n{look}except\nMix(3);\nend;\n"));
            }
        }
        for _ in 0..KERNELS {
            let (tag, (declaration, name)) = (self.tag(), self.kernel());
            text += &part(tag, "", &declaration);
            body.closing += &part(tag, "", &format!("{name};\n"));
        }
        text += &format!("procedure {entry};\n{declarations}{}begin\n", self.frame.declarations);
        let (opening, closing) = (part(tag, "", "try\n"), part(tag, "", "except\nMix(2);\nend;\n"));
        text.extend([upkeep.opening, body.declarations, opening, body.opening, closing, body.closing, upkeep.closing]);
        (text + "end;\n", entry)
    }

    fn observe_result(&mut self, call: &str, ty: TypeId) -> String {
        let holder = self.counter(ty);
        format!("{holder} := {call};\n{}", self.observe(&holder, ty))
    }

    /// The declarations of a body. Of the upkeep, `declarations` initialises, and `opening` is the work.
    fn body(&mut self, palette: &[TypeId], statements: usize) -> (String, Upkeep) {
        let mut types = vec![LONG_INT];
        types.extend((0..self.random.usize(1..6)).map(|_| self.pick(palette)));
        types.retain(|&ty| !self.frame.is_pure || self.types[ty].kind.is_value());
        let Upkeep { mut declarations, opening, closing } = self.declare_variables(&types, "v");
        while self.frame.level < 3 && self.one_in(4) {
            declarations += &self.routine(palette);
        }
        (declarations, Upkeep { declarations: opening, opening: self.block(statements), closing })
    }

    fn routine(&mut self, palette: &[TypeId]) -> String {
        let values: Vec<_> = palette.iter().copied().filter(|&ty| self.kind(ty).is_value()).collect();
        let is_pure = self.frame.is_pure || self.one_in(3);
        let result = (is_pure || self.one_in(2)).then(|| self.pick(&values));
        let inner = Frame { level: self.frame.level + 1, is_pure, trips: 1, can_exit: true, ..Frame::default() };
        let outer = std::mem::replace(&mut self.frame, inner);
        let (variables, routines) = (self.variables.len(), self.routines.len());

        let (name, is_recursive) = (self.name("R"), !is_pure && self.one_in(6));
        let count = self.pick(&[0, 1, 2, 2, 3, 4, 9]);
        let (parameters, mut list): (Vec<_>, Vec<_>) = (0..count).map(|_| self.parameter(&values)).unzip();
        list.extend(is_recursive.then(|| "fuel: LongInt".to_owned()));
        let mut routine = Routine { name, parameters, result, is_pure, is_recursive, runs_finally: false, cost: 0 };
        let mut start = String::new();
        if let Some(ty) = result {
            start = format!("Result := {};\n", self.value(ty, 1));
        }
        let statements = self.pick(&[1, 3, 6]);
        let (declarations, mut body) = self.body(palette, statements);
        if let Some(call) = self.call_of(&routine, "fuel - 1").filter(|_| is_recursive) {
            let target = if result.is_some() { "Result := " } else { "" };
            body.opening += &self.optional(&format!("if fuel > 0 then {target}{call};\n"));
        }
        if let Some(ty) = result.filter(|_| !is_recursive) {
            let finish = format!("Result := {};\n", self.value(ty, 2));
            body.closing += &self.optional(&finish);
        }

        let heading = match result {
            Some(ty) => format!("function {}({}): {}", routine.name, list.join("; "), self.type_name(ty)),
            None => format!("procedure {}({})", routine.name, list.join("; ")),
        };
        let frame = std::mem::replace(&mut self.frame, outer);
        routine.cost = frame.cost * if is_recursive { FUEL + 1 } else { 1 };
        routine.runs_finally = frame.runs_finally;
        self.variables.truncate(variables);
        self.routines.truncate(routines);
        self.routines.push(routine);
        let statements = [start, body.declarations, body.opening, body.closing].concat();
        self.optional(&format!("{heading};\n{declarations}{}begin\n{statements}end;\n", frame.declarations))
    }

    /// A `const` parameter may or may not be a copy, so only a routine that cannot tell has one.
    fn parameter(&mut self, values: &[TypeId]) -> (Parameter, String) {
        let (name, mut ty) = (self.name("p"), self.pick(values));
        let (is_var, is_const) = (!self.frame.is_pure && self.one_in(2), self.frame.is_pure && self.one_in(2));
        if let Kind::Array { element, length: LONG } = self.kind(ty)
            && is_var
            && self.one_in(2)
        {
            ty = self.open_array(element);
        }
        let mode = if is_var {
            "var "
        } else if is_const {
            "const "
        } else {
            ""
        };
        let text = format!("{mode}{name}: {}", self.type_name(ty));
        self.variables.push(Variable { name, ty, level: self.frame.level, is_writable: !is_const, range: None });
        (Parameter { ty, is_var }, text)
    }

    fn declare_variables(&mut self, types: &[TypeId], prefix: &str) -> Upkeep {
        let mut upkeep = Upkeep::default();
        for &ty in types {
            let (name, tag) = (self.name(prefix), self.tag());
            upkeep.declarations += &part(tag, "", &format!("var {name}: {};\n", self.type_name(ty)));
            upkeep.opening += &part(tag, "", &self.initialise(&name, ty));
            if !self.frame.is_pure && !self.one_in(4) {
                let look = self.observe(&name, ty);
                upkeep.closing += &part(tag, "", &self.optional(&look));
            }
            self.variables.push(Variable { name, ty, level: self.frame.level, is_writable: true, range: None });
        }
        upkeep
    }

    fn initialise(&mut self, name: &str, ty: TypeId) -> String {
        let global = |generator: &Self, kind: Kind| {
            let found = generator.variables.iter().find(|variable| generator.kind(variable.ty) == kind);
            found.expect("each value type has a global").name.clone()
        };
        let clear = match self.kind(ty) {
            Kind::Pointer(target) => {
                let found = self.variables.iter().find(|variable| variable.ty == target);
                return format!("{name} := @{};\n", found.expect("each value type has a global").name);
            }
            Kind::Window(element) => {
                return format!("{name} := @{}[1];\n", global(self, Kind::Array { element, length: LONG }));
            }
            Kind::Dynamic(_) => format!("SetLength({name}, {LONG});\n"),
            _ if self.frame.level > 0 && (self.frame.is_pure || self.one_in(2)) => {
                return format!("{name} := {};\n", self.value(ty, 1));
            }
            _ => format!("{name} := Default({});\n", self.type_name(ty)),
        };
        let fill = self.each_leaf(name, ty, &|leaf, kind| match kind {
            Kind::Float => format!("{leaf} := SmallInt(Noise) / 16;\n"),
            Kind::Boolean => format!("{leaf} := Odd(Noise);\n"),
            Kind::Text => format!("{leaf} := IntToStr(Noise);\n"),
            Kind::Set { size } => format!("{leaf} := [1, Noise and {}];\n", size - 1),
            _ => format!("{leaf} := Noise;\n"),
        });
        clear + &self.optional(&fill)
    }

    fn observe(&mut self, place: &str, ty: TypeId) -> String {
        let member = self.counter(LONG_INT);
        self.each_leaf(place, ty, &|leaf, kind| match kind {
            Kind::Float => format!("MixFloat({leaf});\n"),
            Kind::Boolean => format!("Mix(Ord({leaf}));\n"),
            Kind::Text => format!("MixText({leaf});\n"),
            Kind::Set { .. } => format!("for {member} in {leaf} do Mix({member});\n"),
            _ => format!("Mix({leaf});\n"),
        })
    }

    fn each_leaf(&mut self, place: &str, ty: TypeId, statement: &dyn Fn(&str, Kind) -> String) -> String {
        self.frame.cost += 4;
        match self.kind(ty) {
            Kind::Record { fields, .. } => {
                let field = |(index, &ty)| self.each_leaf(&format!("{place}.f{index}"), ty, statement);
                fields.iter().enumerate().map(field).collect()
            }
            Kind::Array { element, .. } | Kind::Dynamic(element) => {
                let index = self.counter(LONG_INT);
                let body = self.each_leaf(&format!("{place}[{index}]"), element, statement);
                format!("for {index} := 0 to High({place}) do begin\n{body}end;\n")
            }
            Kind::Pointer(_) | Kind::Window(_) | Kind::Open(_) => String::new(),
            kind => statement(place, kind),
        }
    }

    pub fn pure_call(&mut self, is_wanted: &dyn Fn(TypeId) -> bool) -> Option<String> {
        let routine = self.affordable(&|routine| routine.is_pure && routine.result.is_some_and(is_wanted))?;
        self.call_of(&routine, "")
    }

    /// The result goes to a whole variable, since the call could change what an index or a pointer selects.
    pub fn call(&mut self) -> Option<String> {
        let routine = self.affordable(&|routine| !routine.is_pure)?;
        let call = self.call_of(&routine, "")?;
        let is_target = |variable: &&Variable| Some(variable.ty) == routine.result && self.allows(variable, Use::Write);
        let targets: Vec<_> = self.variables.iter().filter(is_target).map(|variable| variable.name.clone()).collect();
        let (Some(target), Some(ty)) = (self.pick_any(&targets), routine.result) else { return Some(call) };
        // fpc may build a result in its target, which would show if the call raised.
        let result = self.counter(ty);
        Some(format!("begin {result} := {call}; {target} := {result} end"))
    }

    fn affordable(&mut self, is_wanted: &dyn Fn(&Routine) -> bool) -> Option<Routine> {
        let fits = |routine: &&Routine| {
            let nests_finally = routine.runs_finally && self.frame.is_in_finally;
            is_wanted(routine) && routine.cost * self.frame.trips < MAX_CALL_COST && !nests_finally
        };
        let routines: Vec<_> = self.routines.iter().filter(fits).cloned().collect();
        let routine = self.pick_any(&routines).filter(|_| self.frame.index_depth == 0)?;
        self.frame.cost += routine.cost * self.frame.trips;
        self.frame.runs_finally |= routine.runs_finally;
        Some(routine)
    }

    /// Only a routine that calls itself passes its own `fuel`.
    fn call_of(&mut self, routine: &Routine, fuel: &str) -> Option<String> {
        let mut arguments = Vec::new();
        for &Parameter { ty, is_var } in &routine.parameters {
            arguments.push(match self.kind(ty) {
                Kind::Open(element) => {
                    let is_whole = |_, kind: &Kind| kind.elements() == Some((element, LONG));
                    self.place(&is_whole, Use::Lend)?.text
                }
                _ if is_var => self.place_of(ty, Use::Lend)?,
                _ => self.value(ty, 0),
            });
        }
        arguments
            .extend(routine.is_recursive.then(|| if fuel.is_empty() { FUEL.to_string() } else { fuel.to_owned() }));
        Some(format!("{}({})", routine.name, arguments.join(", ")))
    }
}
