//! Statements other than loops. Each ends with its semicolon and a line break.

use super::places::Use;
use super::types::{INT64, INTEGERS, Kind, LONG, LONG_INT, SLACK, TypeId};
use super::{Focus, Generator};
use crate::fuzz::draft::part;

const MAX_NESTING: usize = 3;

impl Generator {
    /// Up to `most` statements, and at least half as many.
    pub fn block(&mut self, most: usize) -> String {
        self.frame.nesting += 1;
        let text = (0..self.random.usize(most.div_ceil(2)..=most)).map(|_| self.statement()).collect();
        self.frame.nesting -= 1;
        text
    }

    fn statement(&mut self) -> String {
        self.frame.cost += self.frame.trips;
        loop {
            let is_compound = self.frame.nesting <= MAX_NESTING && self.random.usize(..self.frame.nesting + 1) == 0;
            if let Some(text) = if is_compound { self.compound() } else { self.simple() } {
                return self.optional(&text);
            }
        }
    }

    fn compound(&mut self) -> Option<String> {
        match self.random.usize(..14) {
            _ if self.dwells_on(Focus::Arrays) => self.array_loop(),
            _ if self.dwells_on(Focus::Loops) => self.bounded_loop(),
            _ if self.dwells_on(Focus::Faults) && !self.frame.is_pure => Some(self.guarded()),
            0..=3 => Some(self.branch()),
            4 => Some(self.case()),
            5..=8 => self.bounded_loop(),
            9..=11 => self.array_loop(),
            _ => (!self.frame.is_pure).then(|| self.guarded()),
        }
    }

    fn simple(&mut self) -> Option<String> {
        let text = match self.random.usize(..32) {
            _ if self.dwells_on(Focus::Arrays) => return self.array_loop(),
            0..=15 if self.dwells_on(Focus::Faults) && !self.frame.is_pure => self.fault()?,
            0..=15 if self.dwells_on(Focus::Texts) => self.assignment(&|_, kind| *kind == Kind::Text)?,
            0..=15 if self.dwells_on(Focus::Texts) => self.edit_text()?,
            0..=15 if self.dwells_on(Focus::Overlays) => format!("{} := {}", self.overlay()?, self.integer(1)),
            0..=8 => self.assignment(&|_, kind| kind.is_integer())?,
            9..=13 => self.assignment(&|_, kind| kind.is_value())?,
            14..=16 => self.update()?,
            17 => self.edit_text()?,
            18 => self.block_operation()?,
            19 | 20 => self.jump()?,
            _ if self.frame.is_pure => return None,
            21..=25 => self.call()?,
            26 | 27 => self.retarget()?,
            28 => format!("Mix({})", self.typed(INT64, 2)),
            _ => self.fault()?,
        };
        Some(text + ";\n")
    }

    fn assignment(&mut self, wanted: &dyn Fn(TypeId, &Kind) -> bool) -> Option<String> {
        let (place, depth) = (self.place(wanted, Use::Write)?, self.random.usize(..4));
        Some(format!("{} := {}", place.text, self.value(place.ty, depth)))
    }

    fn update(&mut self) -> Option<String> {
        let place = self.place(&|_, kind| kind.is_integer() || matches!(kind, Kind::Set { .. }), Use::Write)?;
        let (routines, operand) = match self.kind(place.ty) {
            Kind::Set { size } => (["Include", "Exclude"], self.index(size)),
            _ => (["Inc", "Dec"], self.value(place.ty, 1)),
        };
        Some(format!("{}({}, {operand})", self.pick(&routines), place.text))
    }

    fn edit_text(&mut self) -> Option<String> {
        let text = self.place(&|_, kind| *kind == Kind::Text, Use::Write)?.text;
        let at = self.index(4);
        Some(match self.random.usize(..5) {
            0 => format!("if Length({text}) > ({at}) then {text}[({at}) + 1] := {}", self.letter()),
            1 => format!("if Length({text}) > ({at}) then SetLength({text}, {at})"),
            2 => format!("Delete({text}, ({at}) + 1, {})", self.index(4)),
            3 => format!("if Length({text}) < 30 then Insert(AnsiString({}) + 'i', {text}, ({at}) + 1)", self.text(0)),
            _ => format!("if Length({text}) < 30 then {text} := {text} + {}", self.text(1)),
        })
    }

    fn block_operation(&mut self) -> Option<String> {
        let plain: Vec<_> = (0..self.types.len()).map(|ty| self.is_plain(ty)).collect();
        if self.one_in(2) {
            let place = self.place(&|ty, _| plain[ty], Use::Write)?;
            let size = format!("SizeOf({})", self.type_name(place.ty));
            return Some(match self.one_in(2) {
                true => format!("FillChar({}, {size}, Byte({}))", place.text, self.value(1, 0)),
                false => format!("Move({}, {}, {size})", self.place_of(place.ty, Use::Read)?, place.text),
            });
        }
        let (target, element) = self.long_array(None, Use::Write)?;
        let (source, _) = self.long_array(Some(element), Use::Read)?;
        let count = if self.one_in(2) { self.random.usize(..32).to_string() } else { self.index(32) };
        let (from, to) = (self.index(SLACK), self.index(SLACK));
        Some(format!("Move({source}[{from}], {target}[{to}], ({count}) * SizeOf({}))", self.type_name(element)))
    }

    fn jump(&mut self) -> Option<String> {
        let words =
            [("Break", self.frame.can_break), ("Continue", self.frame.can_break), ("Exit", self.frame.can_exit)];
        let (word, is_allowed) = self.pick(&words);
        is_allowed.then(|| format!("if {} then {word}", self.condition(1)))
    }

    /// Gives a pointer, a window or a dynamic array something else to refer to.
    fn retarget(&mut self) -> Option<String> {
        let references: Vec<_> =
            self.variables.iter().filter(|variable| !self.kind(variable.ty).is_value()).cloned().collect();
        let variable = self.pick_any(&references)?;
        let (name, purpose) = (variable.name, Use::Point(variable.level));
        Some(match self.kind(variable.ty) {
            Kind::Pointer(target) => format!("{name} := @{}", self.place_of(target, purpose)?),
            Kind::Window(element) => {
                let array = self.place(&|_, kind| *kind == Kind::Array { element, length: LONG }, purpose)?;
                format!("{name} := @{}[{}]", array.text, self.index(SLACK))
            }
            // Elsewhere, a caller may have lent out an element.
            Kind::Dynamic(_) if self.frame.is_entry => match self.random.usize(..3) {
                0 => format!("SetLength({name}, {LONG} + ({}))", self.index(16)),
                1 => format!("{name} := Copy({})", self.place_of(variable.ty, Use::Read)?),
                _ => format!("{name} := {}", self.place_of(variable.ty, Use::Read)?),
            },
            _ => return None,
        })
    }

    /// A statement that may raise one exception. Its result is used, so that the trap cannot be dropped.
    pub fn fault(&mut self) -> Option<String> {
        if self.frame.tries == 0 && (self.frame.is_entry || self.one_in(2)) {
            return None;
        }
        let risky = self.risky.clone();
        let ty = self.pick(&INTEGERS);
        let value = match self.random.usize(..8) {
            0 => {
                return Some(format!(
                    "if {} then raise {}.Create('')",
                    self.condition(1),
                    self.pick(&["EFirst", "ESecond"])
                ));
            }
            1 => {
                let target = self.place_of(LONG_INT, Use::Point(0))?;
                return Some(format!("if {} then {risky} := nil else {risky} := @{target}", self.condition(1)));
            }
            2 => return Some(format!("{risky}^ := {}", self.typed(LONG_INT, 1))),
            3 => format!("{risky}^"),
            4 | 5 => {
                let divisor = self.place(&|_, kind| kind.is_integer(), Use::Read)?.text;
                format!("({} or One) {} (Byte({divisor}) and 3)", self.typed(ty, 1), self.pick(&["div", "mod"]))
            }
            _ => return self.checked(),
        };
        Some(match self.place(&|_, kind| kind.is_integer(), Use::Write).filter(|_| self.frame.tries > 0) {
            Some(place) => format!("{} := {}({value})", place.text, self.type_name(place.ty)),
            None => format!("Mix({value})"),
        })
    }

    /// One range or overflow check, on whole variables, so that nothing else is checked.
    fn checked(&mut self) -> Option<String> {
        let is_usable = |ty: TypeId| INTEGERS.contains(&ty);
        let integers: Vec<_> =
            self.variables.iter().filter(|variable| variable.is_writable && is_usable(variable.ty)).cloned().collect();
        let (target, source) = (self.pick_any(&integers)?, self.pick(&integers));
        let (cast, target, source) = (self.pick(&["Int64", "QWord"]), target.name, source.name);
        Some(match self.random.usize(..3) {
            0 => format!("{{$R+}} {target} := {source}; {{$R-}} Mix({target})"),
            1 => {
                let is_indexable =
                    |ty: TypeId| matches!(self.kind(ty), Kind::Array { element, .. } if is_usable(element));
                let arrays: Vec<_> =
                    self.variables.iter().filter(|variable| is_indexable(variable.ty)).cloned().collect();
                format!("{{$R+}} Mix(Int64({}[{source}])); {{$R-}} Mix(0)", self.pick_any(&arrays)?.name)
            }
            _ => format!("{{$Q+}} Mix({cast}({target}) {} {cast}({source})); {{$Q-}} Mix(0)", self.pick(&["+", "*"])),
        })
    }

    fn branch(&mut self) -> String {
        let condition = self.condition(2);
        let (tag, then) = (self.tag(), self.block(3));
        let otherwise = if self.one_in(2) { format!("end else begin\n{}", self.block(2)) } else { String::new() };
        format!("{}begin\n{then}{}end;\n", part(tag, "", &format!("if {condition} then ")), part(tag, "", &otherwise))
    }

    fn case(&mut self) -> String {
        let ty = self.pick(&INTEGERS[..7]);
        let (selector, mut next) = match self.one_in(2) {
            true => (format!("{}({})", self.type_name(ty), self.index(16)), 0),
            false => (self.typed(ty, 1), self.number(ty)),
        };
        let (mut arms, is_sparse) = (String::new(), self.one_in(3));
        for index in 0..self.random.usize(1..8) {
            let last = (next + self.pick(&[0, 0, 0, 1, 4])).min(*self.range(ty).end());
            if next <= last {
                let arm = format!("{next}..{last}: begin\n{}end;\n", self.block(1));
                arms += &if index == 0 { arm } else { self.optional(&arm) };
            }
            next = last + if is_sparse { self.pick(&[1, 9, 100, 70_000]) } else { self.pick(&[1, 1, 1, 2]) };
        }
        let otherwise = if self.one_in(2) { format!("else\n{}", self.block(1)) } else { String::new() };
        format!("case {selector} of\n{arms}{otherwise}end;\n")
    }

    fn guarded(&mut self) -> String {
        // fpc loses track of an exception if one `finally` part inside another raises.
        let has_finally = self.one_in(3) && !self.frame.is_in_finally;
        self.frame.runs_finally |= has_finally;
        // Outside any handler, an exception would end the whole program early.
        let catches = usize::from(!has_finally);
        self.frame.tries += catches;
        let fault = self.fault().map_or(String::new(), |fault| self.optional(&(fault + ";\n")));
        let body = [self.block(2), fault, self.block(2)].concat();
        self.frame.tries -= catches;

        let (tag, saved) = (self.tag(), (self.frame.can_break, self.frame.can_exit, self.frame.is_in_finally));
        if has_finally {
            (self.frame.can_break, self.frame.can_exit, self.frame.is_in_finally) = (false, false, true);
        }
        let look = format!("Mix({});\n", self.typed(INT64, 1));
        let handler = self.optional(&look) + &self.block(2);
        (self.frame.can_break, self.frame.can_exit, self.frame.is_in_finally) = saved;
        let ending = match self.random.usize(..5) {
            _ if has_finally => format!("finally\n{handler}end;\n"),
            0 => format!("except\n{handler}if {} then raise;\nend;\n", self.condition(0)),
            1 | 2 => {
                let class = self.pick(&["EFirst", "ESecond", "EIntError", "EAccessViolation"]);
                format!("except\non {class} do begin\n{handler}end;\non E: Exception do MixText(E.ClassName);\nend;\n")
            }
            _ => format!("except\n{handler}end;\n"),
        };
        [part(tag, "", "try\n"), body, part(tag, "", &ending)].concat()
    }
}
