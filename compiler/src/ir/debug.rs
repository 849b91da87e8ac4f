//! What `-g` tells a debugger about a program: its types, its variables, and which code was inlined where.
//!
//! A front end fills this in. Variables are found through their slots, which only `-O0` leaves alone.

use std::sync::Mutex;

use super::{Loc, SlotId, SymbolId};
use crate::source::Span;
use crate::support::{Arena, Map, Set, define_id};

define_id!(TypeRef);

/// A [`Loc`] with this bit is not a position, but an index among the [`Inlined`] places.
const INLINED: u32 = 1 << 31;

#[derive(Default)]
pub struct Description {
    /// DWARF's number for the language in which a debugger should read and print expressions.
    pub language: u16,
    pub types: Arena<TypeRef, SourceType>,
    /// A debugger steps over the functions that are not here.
    pub functions: Map<SymbolId, SourceFunction>,
    pub globals: Vec<Global>,
    /// Where the program starts, as its author sees it.
    pub main: Option<SymbolId>,
    /// The order depends on how threads ran, so an index must not reach the output.
    inlined: Mutex<Set<Inlined>>,
}

pub struct SourceType {
    /// Empty if it has none.
    pub name: String,
    pub size: u64,
    pub shape: Shape,
}

pub enum Shape {
    /// Nothing is known of it.
    Opaque,
    Scalar(Encoding),
    Enumeration(Vec<(&'static str, i64)>),
    /// The values of another type from the first to the second.
    Range(TypeRef, i64, i64),
    /// One bit for each value of a range.
    Set(TypeRef),
    Pointer(Option<TypeRef>),
    CodePointer,
    Array {
        element: TypeRef,
        first: i64,
        last: i64,
    },
    /// The address of elements that count from 0, or nil if there are none. It must not be part of another type.
    Sequence {
        element: TypeRef,
        last: LastIndex,
    },
    Record {
        parent: Option<TypeRef>,
        members: Vec<Member>,
    },
    /// Holds the case whose number is in the tag, or else the one without a number.
    Choice {
        tag: Option<Member>,
        cases: Vec<(Option<u64>, Member)>,
    },
}

/// With DWARF's numbers.
#[derive(Clone, Copy)]
pub enum Encoding {
    Boolean = 2,
    Float = 4,
    Signed = 5,
    Unsigned = 7,
    Character = 8,
    Unicode = 16,
}

/// Where a sequence keeps its highest index.
#[derive(Clone, Copy)]
pub enum LastIndex {
    BeforeElements,
    AfterAddress,
}

pub struct Member {
    pub name: String,
    pub ty: TypeRef,
    pub offset: u64,
    /// The first bit, from the lowest at `offset`, and the number of bits.
    pub bits: Option<(u8, u8)>,
}

#[derive(Default)]
pub struct SourceFunction {
    /// Only one that comes back where C would return it.
    pub result: Option<TypeRef>,
    pub variables: Vec<Variable>,
}

pub struct Variable {
    pub name: &'static str,
    pub ty: TypeRef,
    pub is_parameter: bool,
    /// The source in which it can be seen, unless that is the whole function.
    pub scope: Option<Span>,
    pub home: Option<Home>,
}

/// The address of a slot, and the steps that lead from there to a variable.
#[derive(Clone)]
pub struct Home {
    pub slot: SlotId,
    pub path: Vec<Step>,
}

#[derive(Clone, Copy)]
pub enum Step {
    Add(i64),
    Load,
}

pub struct Global {
    pub symbol: SymbolId,
    pub ty: TypeRef,
}

/// A place in the body of `callee`, as it was copied to `call`. Either may be such a place itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Inlined {
    place: Loc,
    callee: SymbolId,
    call: Loc,
}

impl Loc {
    pub fn is_inlined(self) -> bool {
        self.0 & INLINED != 0
    }
}

impl Description {
    pub fn add_type(&mut self, name: impl Into<String>, size: u64, shape: Shape) -> TypeRef {
        self.types.push(SourceType { name: name.into(), size, shape })
    }

    /// What `place` in `callee` becomes once that is inlined at `call`. Code that is not described counts as its call.
    pub fn inlined(&self, place: Loc, callee: SymbolId, call: Loc) -> Loc {
        if place == Loc::default() || !(place.is_inlined() || self.functions.contains_key(&callee)) {
            return call;
        }
        Loc(INLINED | self.inlined.lock().unwrap().intern(Inlined { place, callee, call }) as u32)
    }

    /// Appends the calls that are in progress at a place in `function`, outermost first: who runs, and at what position.
    pub fn calls_at(&self, function: SymbolId, place: Loc, calls: &mut Vec<(SymbolId, Loc)>) {
        if !place.is_inlined() {
            return calls.push((function, place));
        }
        let inlined = *self.inlined.lock().unwrap().at((place.0 & !INLINED) as usize);
        self.calls_at(function, inlined.call, calls);
        self.calls_at(inlined.callee, inlined.place, calls);
    }
}
