//! Small routines in the shapes that particular optimisations wait for, and that chance seldom makes: loops over arrays
//! of mixed widths, and recursion whose results are summed.

use super::Generator;
use super::expressions::COMPARISONS;
use super::types::{INT64, INTEGERS, TypeId};

/// Enough for two steps of the longest vectors of bytes, and a remainder.
const TRIPS: usize = 100;
/// How far an index may be from the counter, or a pointer from its array's start.
const REACH: usize = 20;

/// Something to index, and the type of its elements.
type Array = (String, TypeId);

impl Generator {
    /// The declaration of a procedure, and its name.
    pub fn kernel(&mut self) -> (String, String) {
        let name = self.name("K");
        let text = if self.one_in(6) { self.recursion(&name) } else { self.mixed_loop(&name) };
        (text, name)
    }

    fn mixed_loop(&mut self, name: &str) -> String {
        let (mut variables, mut opening, mut closing) = (String::new(), String::new(), String::new());
        let (mut arrays, last) = (Vec::new(), TRIPS + 2 * REACH);
        for index in 0..self.random.usize(1..4) {
            let widths = self.pick(&[2, 4, 6, 7]);
            let (ty, edges) = (self.pick(&INTEGERS[..widths]), self.pick(&["", " or 3", " and 7", " or -8"]));
            let element = self.type_name(ty);
            variables += &format!("a{index}: array[0..{last}] of {element}; p{index}: P{element};\n");
            opening += &format!("for i := 0 to {last} do a{index}[i] := {element}(Int64(Noise){edges});\n");
            opening += &format!("p{index} := @a{index}[One * {}];\n", self.random.usize(..REACH));
            closing += &format!("for i := 0 to {last} do Mix(a{index}[i]);\n");
            arrays.extend(["a", "a", "p"].map(|prefix| (format!("{prefix}{index}"), ty)));
        }
        let mut body = String::new();
        for index in 0..self.pick(&[1, 1, 2, 3]) {
            let (total, ty) = (format!("t{index}"), self.pick(&INTEGERS[..7]));
            variables += &format!("{total}: {};\n", self.type_name(ty));
            opening += &format!("{total} := {}(Noise);\n", self.type_name(ty));
            closing += &format!("Mix({total});\n");
            let statement = self.mixed_statement(&arrays, &(total, ty));
            body += &self.optional(&statement);
        }
        let high = format!("{} - One", self.pick(&[TRIPS, TRIPS, 65, 33, 17, 5]));
        let heading = if self.one_in(3) { format!("{high} downto 0") } else { format!("0 to {high}") };
        let mut repetition = format!("for i := {heading} do begin\n{body}");
        if self.one_in(4) {
            // The index may leave the array at either end, and the trips before that must have had their effect.
            let index = format!("i * {} + One * {}", self.pick(&[1, 1, 2, -1]), self.pick(&[0, 0, -1, 41, 42, 98, 99]));
            repetition =
                format!("try\n{repetition}{{$R+}} seen := seen + a0[{index}]; {{$R-}} end;\nexcept\nMix(4);\n");
        }
        format!(
            "procedure {name};\nvar i: LongInt; same: SmallInt; seen: Int64;\n{variables}begin\n\
             same := SmallInt(Noise); seen := 0;\n{opening}{repetition}end;\nMix(seen);\n{closing}end;\n"
        )
    }

    fn mixed_statement(&mut self, arrays: &[Array], (total, ty): &Array) -> String {
        let (name, depth) = (self.type_name(*ty), self.random.usize(..4));
        let (value, test) = (self.mixed_value(arrays, depth), self.mixed_test(arrays, 1));
        let (target, element) = self.mixed_element(arrays);
        let store = |value: &str| format!("{target} := {}({value})", self.type_name(element));
        let (then, otherwise) = (store(&value), store("same"));
        let fold = format!(
            "{total} := {name}(Int64({total}) {} {value})",
            self.pick(&["+", "+", "+", "-", "xor", "or", "and"])
        );
        let statement = match self.random.usize(..10) {
            0 | 1 => fold,
            2 => format!("if {test} then {fold}"),
            3 => format!("if {test} then Inc({total})"),
            4 => format!("if {name}({value}) {} {total} then {total} := {name}({value})", self.pick(&COMPARISONS)),
            5 => format!("if {test} then {then} else {otherwise}"),
            _ => then,
        };
        statement + ";\n"
    }

    fn mixed_element(&mut self, arrays: &[Array]) -> Array {
        let (array, ty) = self.pick(arrays);
        (format!("{array}[i + {}]", self.pick(&[0, 0, 0, 0, 1, 3, REACH])), ty)
    }

    /// Every operand is an `Int64`: beside an unsigned one, fpc may divide a negative number as if it were unsigned.
    fn mixed_value(&mut self, arrays: &[Array], depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let leaf = self.mixed_element(arrays).0;
            return format!("Int64({})", self.pick(&[&*leaf, &leaf, &leaf, &leaf, &leaf, "i", "same"]));
        };
        let (left, ty) = (self.mixed_value(arrays, depth), self.pick(&INTEGERS[..6]));
        let operator = self.pick(&["+", "+", "-", "*", "and", "or", "xor"]);
        let text = match self.random.usize(..10) {
            0 => format!("({left} {} {})", self.pick(&["shl", "shr", "shr"]), self.pick(&[1, 2, 7, 8, 15, 16, 31, 33])),
            1 => format!("SarInt64({left}, {})", self.pick(&[1, 4, 8, 17, 32])),
            2 => format!("({left} {} {})", self.pick(&["div", "mod"]), self.pick(&[2, 4, 256, 3, 7, 65521])),
            3 | 4 => format!("({left} {operator} Int64({}))", self.factor(ty, operator)),
            5 => format!("Int64({}({left}))", self.type_name(ty)),
            6 => format!("Int64(Ord({}))", self.mixed_test(arrays, depth)),
            7 => format!("{}({left})", self.pick(&["Abs", "-", "not "])),
            _ => format!("({left} {operator} {})", self.mixed_value(arrays, depth)),
        };
        self.replaceable("Int64(same)", &format!("({text})"))
    }

    fn mixed_test(&mut self, arrays: &[Array], depth: usize) -> String {
        let depth = self.random.usize(..=depth);
        let (left, ty) = (self.mixed_value(arrays, depth), self.pick(&INTEGERS[..6]));
        let (first, second, low) = (self.number(ty), self.number(ty), self.random.u8(..200));
        let [one, other] = [(); 2].map(|()| self.pick(&COMPARISONS));
        match self.random.usize(..6) {
            0 => format!("({left} {one} {first})"),
            1 | 2 => format!("(({left} {one} {first}) {} ({left} {other} {second}))", self.pick(&["and", "and", "or"])),
            3 => format!("(Byte({left}) in [{low}..{}])", low + self.random.u8(..56)),
            _ => format!("({left} {one} {})", self.mixed_value(arrays, depth)),
        }
    }

    fn recursion(&mut self, name: &str) -> String {
        let ty = self.pick(&INTEGERS[..=INT64]);
        let (ty, mut body) = (self.type_name(ty), String::new());
        let call = |generator: &mut Self| {
            let arguments = generator.pick(&["b, a", "a + fuel, b", "b, a * 3 + b", "a, b xor 5"]);
            format!("{name}R(fuel - {}, {arguments})", generator.random.u8(1..3))
        };
        for _ in 0..self.random.usize(..3) {
            let (ending, mask) = (self.ending(&call, &ty), self.random.u8(1..4));
            body += &self.optional(&format!("if (a + fuel) and {mask} = 0 then Exit({ending});\n"));
        }
        format!(
            "function {name}R(fuel: LongInt; a, b: Int64): {ty};\nbegin\nif fuel <= 0 then Exit({ty}(a - b));\n{body}\
             Result := {};\nend;\nprocedure {name};\nbegin\nMix({name}R(One * 7, Noise, One * 11));\nend;\n",
            self.ending(&call, &ty)
        )
    }

    fn ending(&mut self, call: &dyn Fn(&mut Self) -> String, ty: &str) -> String {
        let (first, second, operator) = (call(self), call(self), self.pick(&["+", "+", "*", "-"]));
        match self.random.usize(..4) {
            0 => first,
            1 => format!("{ty}({first} {operator} (a or 1))"),
            _ => format!("{ty}({first} {operator} {second})"),
        }
    }
}
