//! Loops: bounded ones around any statements, and walks over arrays in the shapes that vectorise.

use std::ops::RangeInclusive;

use super::expressions::COMPARISONS;
use super::places::Use;
use super::types::{INT64, INTEGERS, Kind, LONG, LONG_INT, SLACK, TypeId};
use super::{Generator, Variable};

/// No statement runs more often than this in one call of its routine.
const MAX_TRIPS: usize = 200;

impl Generator {
    pub fn bounded_loop(&mut self) -> Option<String> {
        let trips = self.pick(&[2, 3, 4, 4, 8, 8, 16, 32]);
        if self.frame.trips * trips > MAX_TRIPS {
            return None;
        }
        self.frame.trips *= trips;
        let text = match self.random.usize(..8) {
            0..=3 => self.for_loop(trips as i128),
            4..=6 => self.while_loop(trips as i128),
            _ => self.goto_loop(trips),
        };
        self.frame.trips /= trips;
        Some(text)
    }

    fn for_loop(&mut self, trips: i128) -> String {
        let ty = self.pick(&INTEGERS[..7]);
        let limits = self.range(ty);
        let first = if self.one_in(3) { self.number(ty).min(limits.end() - trips + 1) } else { 0 };
        // fpc ends a loop that starts at `Low(Int64)` after one trip.
        let first = first.max(i128::from(i64::MIN) + 1);
        let range = first..=first + trips - 1;
        let counter = self.counter(ty);
        format!("{} begin\n{}end;\n", self.for_heading(&counter, &range), self.loop_body(&counter, ty, range))
    }

    fn for_heading(&mut self, counter: &str, range: &RangeInclusive<i128>) -> String {
        let (first, last, trips) = (range.start(), range.end(), range.end() - range.start() + 1);
        let low =
            if self.one_in(4) { format!("{first} + Int64({})", self.index(trips.min(4))) } else { first.to_string() };
        let high = if self.one_in(2) { format!("{last} - Int64({})", self.index(trips)) } else { last.to_string() };
        match self.one_in(4) {
            true => format!("for {counter} := {high} downto {low} do"),
            false => format!("for {counter} := {low} to {high} do"),
        }
    }

    /// The counter steps first, so that `Continue` cannot skip it.
    fn while_loop(&mut self, trips: i128) -> String {
        let (ty, step) = (self.pick(&INTEGERS[1..]), self.pick(&[1, 1, 2, 3]));
        let (counter, end) = (self.counter(ty), trips * step);
        let bound =
            if self.one_in(2) { format!("(Byte({}) + 1) * {step}", self.index(trips)) } else { end.to_string() };
        let (start, test, step) = match self.one_in(3) {
            true => (bound, format!("({counter} {} 0)", self.pick(&[">", "<>"])), format!("Dec({counter}, {step});\n")),
            false => ("0".to_owned(), format!("({counter} < {bound})"), format!("Inc({counter}, {step});\n")),
        };
        let test = if self.one_in(3) { format!("({test} and {})", self.condition(1)) } else { test };
        let body = self.loop_body(&counter, ty, 0..=end);
        match self.one_in(3) {
            true => format!("{counter} := {start};\nrepeat\n{step}{body}until not {test};\n"),
            false => format!("{counter} := {start};\nwhile {test} do begin\n{step}{body}end;\n"),
        }
    }

    /// It has two entries, so it is not a natural loop.
    fn goto_loop(&mut self, trips: usize) -> String {
        let (fuel, top, middle) = (self.counter(LONG_INT), self.name("top"), self.name("middle"));
        let labels = self.optional(&format!("label {top}, {middle};\n"));
        self.frame.declarations += &labels;
        let (condition, first, second) = (self.condition(1), self.block(2), self.block(2));
        format!(
            "{fuel} := {trips};\nif {condition} then goto {middle};\n{top}:\n{first}{middle}:\n{second}\
             Dec({fuel});\nif {fuel} > 0 then goto {top};\n"
        )
    }

    pub fn counter(&mut self, ty: TypeId) -> String {
        let name = self.name("i");
        let declaration = self.optional(&format!("var {name}: {};\n", self.type_name(ty)));
        self.frame.declarations += &declaration;
        name
    }

    fn loop_body(&mut self, counter: &str, ty: TypeId, range: RangeInclusive<i128>) -> String {
        let level = self.frame.level;
        self.variables.push(Variable { name: counter.to_owned(), ty, level, is_writable: false, range: Some(range) });
        let could_break = std::mem::replace(&mut self.frame.can_break, true);
        let body = self.block(4);
        self.frame.can_break = could_break;
        self.variables.pop();
        body
    }

    /// Something with at least `LONG - SLACK` numbers in it, and their type.
    pub fn long_array(&mut self, element: Option<TypeId>, purpose: Use) -> Option<(String, TypeId)> {
        let is_long = |(ty, length)| length >= LONG - SLACK && element.is_none_or(|element| element == ty);
        let array = self.place(&|_, kind| kind.elements().is_some_and(is_long), purpose)?;
        Some((array.text, self.kind(array.ty).elements()?.0))
    }

    pub fn array_loop(&mut self) -> Option<String> {
        let (_, element) = self.long_array(None, Use::Read)?;
        let ty = self.pick(&[LONG_INT, LONG_INT, INT64, 5, 3]);
        let counter = self.counter(ty);
        let mut body = String::new();
        for _ in 0..self.pick(&[1, 1, 2, 3]) {
            let statement = self.lane_statement(element, &counter)?;
            body += &self.optional(&statement);
        }
        self.frame.cost += self.frame.trips * 8;
        let last = self.pick(&[3, 15, 16, 32, 35, 35]);
        Some(format!("{} begin\n{body}end;\n", self.for_heading(&counter, &(0..=last))))
    }

    fn lane_statement(&mut self, element: TypeId, counter: &str) -> Option<String> {
        let value = self.lane_value(element, counter, 2);
        if self.kind(element).is_integer() && self.one_in(3) {
            let ty = if self.one_in(4) { LONG_INT } else { element };
            let (total, operator) = (self.place_of(ty, Use::Write)?, self.pick(&["+", "+", "-", "xor", "or", "and"]));
            return Some(format!("{total} := {}({total} {operator} {value});\n", self.type_name(ty)));
        }
        let target = self.lane(element, counter, Use::Write)?;
        let [left, right, other] = [0, 0, 1].map(|depth| self.lane_value(element, counter, depth));
        let test = format!("if {left} {} {right} then", self.pick(&COMPARISONS));
        Some(match self.random.usize(..6) {
            0 => format!("{test} {target} := {value} else {target} := {other};\n"),
            1 => format!("{test} {target} := {value};\n"),
            _ => format!("{target} := {value};\n"),
        })
    }

    fn lane(&mut self, element: TypeId, counter: &str, purpose: Use) -> Option<String> {
        let (array, _) = self.long_array(Some(element), purpose)?;
        Some(format!("{array}[{counter}{}]", self.pick(&["", "", "", "", " + 1", " + 2", " + 4"])))
    }

    /// A float comes out no larger than the largest operand, or than 1.
    fn lane_value(&mut self, element: TypeId, counter: &str, depth: usize) -> String {
        let (name, is_float) = (self.type_name(element), self.kind(element) == Kind::Float);
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.one_in(4)) else {
            let leaf = match self.random.usize(..8) {
                0 => self.place_of(element, Use::Read),
                1 if !is_float => Some(format!("{name}({counter})")),
                _ => None,
            };
            return leaf.or_else(|| self.lane(element, counter, Use::Read)).expect("the loop is over such an array");
        };
        let [left, right] = [(); 2].map(|()| self.lane_value(element, counter, depth));
        let operator = self.pick(&["+", "-", "*", "and", "or", "xor"]);
        match (is_float, self.random.usize(..8)) {
            (true, 0) => format!("Sqrt(Abs({left}))"),
            (true, 1) => format!("(-{left} / (Abs({right}) + 1))"),
            (true, _) => format!("({left} * 0.5 {} {right} * 0.375)", self.pick(&["+", "-"])),
            (false, 0 | 1) => {
                format!("{name}({left} {} {})", self.pick(&["shl", "shr"]), self.random.u32(1..self.bits(element)))
            }
            (false, 2) => format!("{name}({left} {operator} {})", self.factor(element, operator)),
            (false, 3) => format!("{name}(Ord({left} {} {right}))", self.pick(&COMPARISONS)),
            (false, _) => format!("{name}({left} {operator} {right})"),
        }
    }
}
