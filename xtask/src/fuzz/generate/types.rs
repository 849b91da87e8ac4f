//! The types of one program. Each program favours a few, so that its variables often alias.

use std::ops::RangeInclusive;

use super::{Focus, Generator};

pub type TypeId = usize;

pub const INTEGERS: [TypeId; 8] = [0, 1, 2, 3, LONG_INT, 5, INT64, 7];
pub const LONG_INT: TypeId = 4;
pub const INT64: TypeId = 6;
pub const SINGLE: TypeId = 8;
pub const DOUBLE: TypeId = 9;
pub const BOOLEAN: TypeId = 10;
pub const ANSI_STRING: TypeId = 11;

/// An array that loops walk has at least this many elements.
pub const LONG: i128 = 48;
/// How far into such an array a window may start.
pub const SLACK: i128 = 8;

#[derive(Clone)]
pub struct Type {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Integer {
        bits: u32,
        signed: bool,
    },
    Float,
    Boolean,
    Text,
    /// Of `0..size`, a power of two.
    Set {
        size: i128,
    },
    /// Field N is named `fN`.
    Record {
        fields: Vec<TypeId>,
        is_packed: bool,
    },
    Array {
        element: TypeId,
        length: i128,
    },
    Dynamic(TypeId),
    /// An open array parameter.
    Open(TypeId),
    /// A pointer into a long array, which is indexed.
    Window(TypeId),
    Pointer(TypeId),
}

impl Kind {
    /// The type of an element, and how many there surely are.
    pub fn elements(&self) -> Option<(TypeId, i128)> {
        match *self {
            Kind::Array { element, length } => Some((element, length)),
            Kind::Dynamic(element) | Kind::Open(element) => Some((element, LONG)),
            Kind::Window(element) => Some((element, LONG - SLACK)),
            _ => None,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Kind::Integer { .. })
    }

    /// Whether assigning it copies all that it holds.
    pub fn is_value(&self) -> bool {
        !matches!(self, Kind::Dynamic(_) | Kind::Open(_) | Kind::Window(_) | Kind::Pointer(_))
    }
}

pub fn predeclared() -> Vec<Type> {
    let integers = ["ShortInt", "Byte", "SmallInt", "Word", "LongInt", "Cardinal", "Int64", "QWord"];
    let integers =
        (0..).zip(integers).map(|(id, name)| (name, Kind::Integer { bits: 8 << (id / 2), signed: id % 2 == 0 }));
    let others =
        [("Single", Kind::Float), ("Double", Kind::Float), ("Boolean", Kind::Boolean), ("AnsiString", Kind::Text)];
    integers.chain(others).map(|(name, kind)| Type { name: name.to_owned(), kind }).collect()
}

impl Generator {
    pub fn kind(&self, ty: TypeId) -> Kind {
        self.types[ty].kind.clone()
    }

    pub fn type_name(&self, ty: TypeId) -> String {
        self.types[ty].name.clone()
    }

    pub fn bits(&self, integer: TypeId) -> u32 {
        let Kind::Integer { bits, .. } = self.types[integer].kind else { unreachable!("it is an integer") };
        bits
    }

    pub fn range(&self, integer: TypeId) -> RangeInclusive<i128> {
        let count = 1_i128 << self.bits(integer);
        let first = if matches!(self.types[integer].kind, Kind::Integer { signed: true, .. }) { -count / 2 } else { 0 };
        first..=first + count - 1
    }

    /// The text of the type section, and the value types that variables are to have.
    pub fn declare_types(&mut self) -> (String, Vec<TypeId>) {
        let mut text = String::new();
        let mut palette = vec![LONG_INT, self.pick(&INTEGERS), self.pick(&INTEGERS), self.pick(&INTEGERS)];
        palette.extend([SINGLE, DOUBLE].into_iter().filter(|_| self.one_in(3)));
        let numbers = palette.clone();
        palette.extend([BOOLEAN, ANSI_STRING].into_iter().filter(|_| self.one_in(3)));
        palette.extend([ANSI_STRING; 3].into_iter().filter(|_| self.focus == Focus::Texts));
        for _ in 0..self.random.usize(1..5) {
            let (kind, definition) = self.composite(&palette);
            palette.push(self.declare_type(kind, &definition, &mut text));
        }
        for _ in 0..self.random.usize(1..3) {
            let element = self.pick(&numbers);
            let definition = format!("array[0..{}] of {}", LONG - 1, self.type_name(element));
            palette.push(self.declare_type(Kind::Array { element, length: LONG }, &definition, &mut text));
        }
        (text, palette)
    }

    fn composite(&mut self, palette: &[TypeId]) -> (Kind, String) {
        match self.random.usize(..8) {
            0 => {
                let size = self.pick(&[8, 32, 64, 256]);
                (Kind::Set { size }, format!("set of 0..{}", size - 1))
            }
            1 => (Kind::Text, format!("String[{}]", self.pick(&[1, 7, 20]))),
            2 | 3 => {
                let (element, length) = (self.pick(palette), self.random.i128(1..6));
                (Kind::Array { element, length }, format!("array[0..{}] of {}", length - 1, self.type_name(element)))
            }
            _ => {
                let fields: Vec<_> = (0..self.random.usize(1..6)).map(|_| self.pick(palette)).collect();
                let is_packed = self.one_in(3);
                let list: String = fields
                    .iter()
                    .enumerate()
                    .map(|(index, &ty)| format!("f{index}: {}; ", self.type_name(ty)))
                    .collect();
                (
                    Kind::Record { fields, is_packed },
                    format!("{}record {list}end", if is_packed { "packed " } else { "" }),
                )
            }
        }
    }

    /// A pointer to a `target`, or if that is a long array, perhaps another way to reach such elements.
    pub fn declare_reference(&mut self, target: TypeId, text: &mut String) -> TypeId {
        let (kind, definition) = match (self.kind(target), self.random.usize(..3)) {
            (Kind::Array { element, length: LONG }, 0) => {
                (Kind::Dynamic(element), format!("array of {}", self.type_name(element)))
            }
            (Kind::Array { element, length: LONG }, 1) => {
                (Kind::Window(element), format!("^{}", self.type_name(element)))
            }
            _ => (Kind::Pointer(target), format!("^{}", self.type_name(target))),
        };
        self.declare_type(kind, &definition, text)
    }

    pub fn open_array(&mut self, element: TypeId) -> TypeId {
        self.types.push(Type { name: format!("array of {}", self.type_name(element)), kind: Kind::Open(element) });
        self.types.len() - 1
    }

    fn declare_type(&mut self, kind: Kind, definition: &str, text: &mut String) -> TypeId {
        let name = self.name("T");
        *text += &self.optional(&format!("type {name} = {definition};\n"));
        self.types.push(Type { name, kind });
        self.types.len() - 1
    }

    /// Whether any bytes make a value of it, whichever their order.
    pub fn is_plain(&self, ty: TypeId) -> bool {
        match &self.types[ty].kind {
            Kind::Record { fields, .. } => fields.iter().all(|&field| self.is_plain(field)),
            Kind::Array { element, .. } => self.is_plain(*element),
            kind => kind.is_integer(),
        }
    }
}
