//! Expressions, which neither write nor raise.

use super::places::Use;
use super::types::{ANSI_STRING, BOOLEAN, DOUBLE, INT64, INTEGERS, Kind, LONG_INT, TypeId};
use super::{Focus, Generator};

pub const COMPARISONS: [&str; 6] = ["=", "<>", "<", "<=", ">", ">="];
const DIVISORS: [i128; 14] = [2, 3, 4, 5, 7, 8, 10, 16, 19, 100, 127, 256, 641, 1_000_000_007];

impl Generator {
    /// What may be assigned to a variable of a value type.
    pub fn value(&mut self, ty: TypeId, depth: usize) -> String {
        match self.kind(ty) {
            Kind::Integer { .. } if self.one_in(8) => self.constant(ty),
            Kind::Integer { .. } => self.typed(ty, depth),
            Kind::Float => format!("Tame({})", self.float(depth.min(2))),
            Kind::Boolean => self.condition(depth),
            Kind::Text => format!("Copy({}, 1, 30)", self.text(depth)),
            Kind::Set { .. } => self.set(ty, depth),
            _ => {
                let call = if depth > 0 && self.one_in(2) { self.pure_call(&|result| result == ty) } else { None };
                call.or_else(|| self.place_of(ty, Use::Read)).unwrap_or(format!("Default({})", self.type_name(ty)))
            }
        }
    }

    /// Mostly small, or near a power of two or an end of the type.
    pub fn number(&mut self, ty: TypeId) -> i128 {
        let range = self.range(ty);
        let number = match self.random.usize(..8) {
            0 => self.random.i128(range.clone()),
            1 => self.pick(&[*range.start(), *range.end()]) + self.random.i128(-2..3),
            2 | 3 => (1 << self.random.u32(..self.bits(ty))) * self.pick(&[1, 1, -1]) + self.random.i128(-1..2),
            _ => self.random.i128(-3..12),
        };
        number.clamp(*range.start(), *range.end())
    }

    pub fn constant(&mut self, ty: TypeId) -> String {
        format!("{}({})", self.type_name(ty), self.number(ty))
    }

    /// A constant for the operator. fpc takes `* 0` and `and 0` for constants, and those follow other rules.
    pub fn factor(&mut self, ty: TypeId, operator: &str) -> String {
        match self.number(ty) {
            0 if matches!(operator, "*" | "and") => format!("{}(One - 1)", self.type_name(ty)),
            number => format!("{}({number})", self.type_name(ty)),
        }
    }

    pub fn typed(&mut self, ty: TypeId, depth: usize) -> String {
        format!("{}({})", self.type_name(ty), self.integer(depth))
    }

    /// Of any integer type. It is never a constant, whose overflow would be an error.
    pub fn integer(&mut self, depth: usize) -> String {
        let leaf = self.place(&|_, kind| kind.is_integer(), Use::Read).expect("there is a global integer");
        if depth == 0 || self.one_in(6) {
            let overlay =
                if self.dwells_on(Focus::Overlays) && self.frame.index_depth == 0 { self.overlay() } else { None };
            return self.replaceable("One", &overlay.unwrap_or(leaf.text));
        }
        let ty = if self.one_in(3) { self.pick(&INTEGERS) } else { leaf.ty };
        let text = self.operation(ty, depth - 1).unwrap_or(leaf.text);
        self.replaceable("One", &text)
    }

    fn operand(&mut self, ty: TypeId, operator: &str, depth: usize) -> String {
        if self.one_in(3) { self.factor(ty, operator) } else { self.typed(ty, depth) }
    }

    fn operation(&mut self, ty: TypeId, depth: usize) -> Option<String> {
        let (name, bits, left) = (self.type_name(ty), self.bits(ty), self.typed(ty, depth));
        Some(match self.random.usize(..24) {
            0..=8 => {
                let operator = self.pick(&["+", "+", "-", "-", "*", "and", "or", "xor"]);
                format!("({left} {operator} {})", self.operand(ty, operator, depth))
            }
            9 => {
                let operator = self.pick(&["-", "*", "and", "+"]);
                format!("({} {operator} {left})", self.factor(ty, operator))
            }
            10 => format!("({} {} {})", self.integer(depth), self.pick(&["+", "-", "*"]), self.integer(depth)),
            11 | 12 => format!("({left} {} {})", self.pick(&["shl", "shr"]), self.shift_count(bits)),
            13 if self.one_in(3) => {
                let divisor = self.divisor(ty, depth);
                format!("(({left} mod {divisor}) xor ({left} div {divisor}))")
            }
            13 | 14 => format!("({left} {} {})", self.pick(&["div", "mod"]), self.divisor(ty, depth)),
            15 => format!("({} {left})", self.pick(&["not", "-"])),
            // The product keeps fpc from taking a foregone conclusion for a constant, which follows other rules.
            16 | 17 => format!("(Ord({}) * One)", self.condition(depth)),
            18 => self.bit_function(bits, &left),
            19 => format!("Abs({})", self.signed(depth)),
            20 => format!("{name}({})", self.pure_call(&|result| INTEGERS.contains(&result))?),
            21 => {
                self.place(&|_, kind| *kind == Kind::Float, Use::Read)?;
                format!("{}(Tame({}) * 16)", self.pick(&["Trunc", "Round"]), self.float(depth))
            }
            22 => {
                let text = self.place(&|_, kind| *kind == Kind::Text, Use::Read)?.text;
                if self.one_in(2) {
                    format!("Length({text})")
                } else {
                    format!("Pos(AnsiString({}), AnsiString({text}))", self.text(0))
                }
            }
            _ => left,
        })
    }

    fn signed(&mut self, depth: usize) -> String {
        let ty = self.pick(&[LONG_INT, INT64]);
        self.typed(ty, depth)
    }

    fn shift_count(&mut self, bits: u32) -> String {
        if self.one_in(3) {
            format!("(Byte({}) and {})", self.integer(0), bits - 1)
        } else {
            self.random.u32(1..bits).to_string()
        }
    }

    /// Neither 0 nor -1.
    fn divisor(&mut self, ty: TypeId, depth: usize) -> String {
        let name = self.type_name(ty);
        if self.one_in(3) {
            return format!("{name}({} * 4 + 1)", self.typed(ty, depth));
        }
        let divisor = if self.one_in(3) { self.number(ty) } else { self.pick(&DIVISORS) * self.pick(&[1, 1, 1, -1]) };
        format!("{name}({})", if divisor.abs() > 1 && self.range(ty).contains(&divisor) { divisor } else { 6 })
    }

    fn bit_function(&mut self, bits: u32, operand: &str) -> String {
        let width = bits.ilog2() as usize - 3;
        let (signed, unsigned) = (self.type_name(INTEGERS[width * 2]), ["Byte", "Word", "DWord", "QWord"][width]);
        match self.random.usize(..5) {
            0 | 1 => format!("Sar{signed}({signed}({operand}), {})", self.shift_count(bits)),
            2 => format!("{}{unsigned}({unsigned}({operand}), {})", self.pick(&["Rol", "Ror"]), self.shift_count(bits)),
            3 => format!("PopCnt({unsigned}({operand}))"),
            _ => format!("{}{unsigned}({unsigned}({operand}))", self.pick(&["Bsf", "Bsr"])),
        }
    }

    pub fn condition(&mut self, depth: usize) -> String {
        let text = self.special_condition(depth).unwrap_or_else(|| {
            let ty = self.place(&|_, kind| kind.is_integer(), Use::Read).map_or(LONG_INT, |place| place.ty);
            let (depth, comparison) = (depth.saturating_sub(1), self.pick(&COMPARISONS));
            format!("({} {comparison} {})", self.typed(ty, depth), self.operand(ty, comparison, depth))
        });
        let substitute = self.pick(&["(One = 1)", "(One = 0)"]);
        self.replaceable(substitute, &text)
    }

    fn special_condition(&mut self, depth: usize) -> Option<String> {
        let Some(depth) = depth.checked_sub(1) else {
            return self.place_of(BOOLEAN, Use::Read).filter(|_| self.one_in(2));
        };
        let comparison = self.pick(&COMPARISONS);
        Some(match self.random.usize(..16) {
            0..=3 => format!(
                "({} {} {})",
                self.condition(depth),
                self.pick(&["and", "or", "and", "or", "xor"]),
                self.condition(depth)
            ),
            4 => format!("(not {})", self.condition(depth)),
            5 => format!("Odd({})", self.signed(depth)),
            6 => format!(
                "({} {comparison} {})",
                self.place(&|_, kind| *kind == Kind::Float, Use::Read)?.text,
                self.float(depth)
            ),
            7 => format!(
                "({} {comparison} {})",
                self.place(&|_, kind| *kind == Kind::Text, Use::Read)?.text,
                self.text(depth)
            ),
            8 => format!("(Byte({}) in [{}])", self.integer(depth), self.constant_members(256)),
            9 | 10 => {
                let set = self.place(&|_, kind| matches!(kind, Kind::Set { .. }), Use::Read)?;
                match self.one_in(2) {
                    true => format!("(Byte({}) in {})", self.integer(depth), self.set(set.ty, depth)),
                    false => {
                        format!("({} {} {})", set.text, self.pick(&["=", "<>", "<=", ">="]), self.set(set.ty, depth))
                    }
                }
            }
            _ => return None,
        })
    }

    /// Its literals are exact, so fpc never computes in Extended.
    pub fn float(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.place(&|_, kind| *kind == Kind::Float, Use::Read).filter(|_| !self.one_in(5)) {
                Some(place) => place.text,
                None => format!("(SmallInt({}) / 16)", self.integer(0)),
            };
        };
        let left = self.float(depth);
        let text = match self.random.usize(..9) {
            0..=3 => format!("({left} {} {})", self.pick(&["+", "-", "*"]), self.float(depth)),
            4 => format!("({left} {} {:.3})", self.pick(&["+", "-", "*", "/"]), f64::from(self.random.u8(1..40)) / 8.0),
            5 => format!("({left} / (Abs({}) + 1))", self.float(depth)),
            6 => format!("Sqrt(Abs({left}))"),
            7 => format!("(-{left})"),
            _ => self.pure_call(&|result| result == DOUBLE).unwrap_or(left),
        };
        self.replaceable("(One / 2)", &text)
    }

    pub fn text(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.place(&|_, kind| *kind == Kind::Text, Use::Read).filter(|_| !self.one_in(4)) {
                Some(place) => place.text,
                None => format!("AnsiString('{}')", self.pick(&["", "a", "ab", "pinion", "abcabcabcabcabcabc"])),
            };
        };
        let left = self.text(depth);
        let text = match self.random.usize(..7) {
            0..=2 => format!("({left} + {})", self.text(depth)),
            3 => format!("({left} + {})", self.letter()),
            4 => format!("Copy({left}, {} + 1, {})", self.index(4), self.index(16)),
            5 => format!("IntToStr({})", self.signed(depth)),
            _ => self.pure_call(&|result| result == ANSI_STRING).unwrap_or(left),
        };
        self.replaceable("AnsiString('ab')", &text)
    }

    pub fn letter(&mut self) -> String {
        format!("Chr(97 + ({}))", self.index(4))
    }

    fn set(&mut self, ty: TypeId, depth: usize) -> String {
        let Kind::Set { size } = self.kind(ty) else { unreachable!("it is a set") };
        match (self.random.usize(..6), self.place_of(ty, Use::Read)) {
            (0..=2, Some(left)) if depth > 0 => {
                format!("({left} {} {})", self.pick(&["+", "-", "*", "><"]), self.set(ty, depth - 1))
            }
            (0..=3, Some(place)) => place,
            (4, _) => format!("[{}]", self.index(size)),
            _ => format!("[{}]", self.constant_members(size)),
        }
    }

    fn constant_members(&mut self, size: i128) -> String {
        let (mut members, mut next) = (Vec::new(), self.random.i128(0..4));
        while next < size && members.len() < 4 {
            let last = (next + self.pick(&[0, 0, 1, 5, 40])).min(size - 1);
            members.push(format!("{next}..{last}"));
            next = last + self.pick(&[2, 3, 20, 90]);
        }
        members.join(", ")
    }
}
