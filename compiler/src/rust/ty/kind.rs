//! What a type is: the `Ty` handle, the `TyKind` behind it, and the predicates over types.

use crate::rust::hir::{DefId, Mutability, Primitive};
use crate::rust::typed::ClosureId;
use crate::support::Name;

/// An interned type or const generic argument; equal handles mean equal types. The top bits summarise what occurs
/// inside, so that most walks over a type end at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Ty(pub(super) u32);

/// An interned list of types. Generic arguments list the enclosing impl's or trait's first, with a trait's `Self`
/// at position 0, and leave out lifetimes.
pub type List = &'static [Ty];

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum TyKind {
    /// Compatible with every type, so that one mistake yields one message.
    Error,
    Never,
    Bool,
    Char,
    Str,
    Int(Primitive),
    Float(Primitive),
    Tuple(List),
    /// A struct, enum or union.
    Adt(DefId, List),
    Ref(Mutability, Ty),
    Ptr(Mutability, Ty),
    /// The element and the length, which is a `Const` once instantiated.
    Array(Ty, Ty),
    Slice(Ty),
    /// The zero-sized type of a function, or of the constructor of a tuple struct or variant.
    FnDef(DefId, List),
    /// The zero-sized type of an intrinsic.
    Intrinsic(Name, List),
    /// The parameter types, then the result type.
    FnPtr(List),
    /// A closure in the body of an item, with that item's generic arguments.
    Closure(DefId, ClosureId, List),
    /// The trait's arguments without `Self`, then the values of `Types::dyn_associated_types`.
    Dyn(DefId, List),
    /// The value of a const generic argument, sign-extended.
    Const(i64),

    // Only in generic code.
    /// A type or const parameter: its position among the generic arguments, and its name.
    Param(u32, Name),
    /// An associated type, with its trait's arguments.
    Projection(DefId, List),
    /// An `impl Trait` in a return type, with the function's generic arguments.
    Opaque(DefId, List),
    /// An inference variable. Only the checker sees these.
    Var(u32),
}

/// `args[0]: Trait<args[1..]>`
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct TraitRef {
    pub def: DefId,
    pub args: List,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Predicate {
    Trait(TraitRef),
    /// The associated type `item`, at its trait's `args`, is `value`.
    Projection {
        item: DefId,
        args: List,
        value: Ty,
    },
}

impl Predicate {
    /// The trait's arguments, `Self` first.
    pub fn args(self) -> List {
        match self {
            Predicate::Trait(TraitRef { args, .. }) | Predicate::Projection { args, .. } => args,
        }
    }
}

/// A set of the kinds of type that occur somewhere inside a type.
pub type Flags = u32;
pub const HAS_PARAM: Flags = 1 << 26;
pub const HAS_VAR: Flags = 1 << 27;
pub const HAS_PROJECTION: Flags = 1 << 28;
pub const HAS_OPAQUE: Flags = 1 << 29;
pub const HAS_CLOSURE: Flags = 1 << 30;
pub const HAS_ERROR: Flags = 1 << 31;
/// Marks a handle whose index is the number of an inference variable. These are not interned.
const IS_VAR: u32 = 1 << 25;
const INDEX_MASK: u32 = IS_VAR - 1;

impl Ty {
    // The interner starts with the primitives, in the order of their declaration, and then these three.
    pub const NEVER: Ty = Ty(Primitive::ALL.len() as u32);
    pub const UNIT: Ty = Ty(Ty::NEVER.0 + 1);
    pub const ERROR: Ty = Ty((Ty::NEVER.0 + 2) | HAS_ERROR);

    pub const BOOL: Ty = Ty::primitive(Primitive::Bool);
    pub const CHAR: Ty = Ty::primitive(Primitive::Char);
    pub const STR: Ty = Ty::primitive(Primitive::Str);
    pub const U8: Ty = Ty::primitive(Primitive::U8);
    pub const I32: Ty = Ty::primitive(Primitive::I32);
    pub const USIZE: Ty = Ty::primitive(Primitive::Usize);
    pub const F64: Ty = Ty::primitive(Primitive::F64);

    pub const fn primitive(primitive: Primitive) -> Ty {
        Ty(primitive as u32)
    }

    pub fn as_primitive(self) -> Option<Primitive> {
        Primitive::ALL.get(self.0 as usize).map(|entry| entry.0)
    }

    pub fn is_integer(self) -> bool {
        self.as_primitive().is_some_and(Primitive::is_integer)
    }

    pub fn is_signed(self) -> bool {
        self.as_primitive().is_some_and(Primitive::is_signed)
    }

    pub fn is_float(self) -> bool {
        self.as_primitive().is_some_and(Primitive::is_float)
    }

    pub fn var(number: u32) -> Ty {
        Ty(number | IS_VAR | HAS_VAR)
    }

    pub fn as_var(self) -> Option<u32> {
        if self.0 & IS_VAR != 0 { Some(self.0 & INDEX_MASK) } else { None }
    }

    /// Whether any of `flags` applies.
    pub fn has(self, flags: Flags) -> bool {
        self.0 & flags != 0
    }

    /// A dense number for side tables. Inference variables have none.
    pub fn index(self) -> usize {
        (self.0 & INDEX_MASK) as usize
    }

    fn flags(self) -> Flags {
        self.0 & !(IS_VAR | INDEX_MASK)
    }
}

pub fn flags_of(list: &[Ty]) -> Flags {
    let mut flags = 0;
    for ty in list {
        flags |= ty.flags();
    }
    flags
}

impl TyKind {
    pub(super) fn flags(self) -> Flags {
        let own = match self {
            TyKind::Error => HAS_ERROR,
            TyKind::Param(..) => HAS_PARAM,
            TyKind::Projection(..) => HAS_PROJECTION,
            TyKind::Opaque(..) => HAS_OPAQUE,
            TyKind::Closure(..) => HAS_CLOSURE,
            _ => 0,
        };
        own | flags_of(self.parts().as_slice())
    }

    /// The types directly inside this one.
    pub fn parts(self) -> Parts {
        match self {
            TyKind::Tuple(list)
            | TyKind::Adt(_, list)
            | TyKind::FnDef(_, list)
            | TyKind::Intrinsic(_, list)
            | TyKind::FnPtr(list)
            | TyKind::Closure(_, _, list)
            | TyKind::Dyn(_, list)
            | TyKind::Projection(_, list)
            | TyKind::Opaque(_, list) => Parts::Many(list),
            TyKind::Ref(_, ty) | TyKind::Ptr(_, ty) | TyKind::Slice(ty) => Parts::One([ty]),
            TyKind::Array(element, length) => Parts::Two([element, length]),
            _ => Parts::Many(&[]),
        }
    }

    pub fn head(self) -> Head {
        match self {
            TyKind::Bool => Head::Primitive(Primitive::Bool),
            TyKind::Char => Head::Primitive(Primitive::Char),
            TyKind::Str => Head::Primitive(Primitive::Str),
            TyKind::Int(primitive) | TyKind::Float(primitive) => Head::Primitive(primitive),
            TyKind::Never => Head::Never,
            TyKind::Tuple(list) => Head::Tuple(list.len() as u32),
            TyKind::Adt(def, _) | TyKind::Dyn(def, _) | TyKind::Projection(def, _) | TyKind::Opaque(def, _) => {
                Head::Definition(def)
            }
            TyKind::Ref(mutability, _) => Head::Ref(mutability),
            TyKind::Ptr(mutability, _) => Head::Ptr(mutability),
            TyKind::Array(..) => Head::Array,
            TyKind::Slice(_) => Head::Slice,
            TyKind::FnDef(def, _) => Head::Function(def),
            TyKind::Intrinsic(name, _) => Head::Intrinsic(name),
            TyKind::FnPtr(list) => Head::FnPtr(list.len() as u32),
            TyKind::Closure(owner, closure, _) => Head::Closure(owner, closure),
            TyKind::Error | TyKind::Const(_) | TyKind::Param(..) | TyKind::Var(_) => Head::Leaf,
        }
    }
}

pub enum Parts {
    One([Ty; 1]),
    Two([Ty; 2]),
    Many(List),
}

impl Parts {
    pub fn as_slice(&self) -> &[Ty] {
        match self {
            Parts::One(parts) => parts,
            Parts::Two(parts) => parts,
            Parts::Many(parts) => parts,
        }
    }
}

/// A type without its parts. Unless it is `Leaf`, the head and the parts together determine the type.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Head {
    Leaf,
    Primitive(Primitive),
    Never,
    Tuple(u32),
    Definition(DefId),
    Ref(Mutability),
    Ptr(Mutability),
    Array,
    Slice,
    Function(DefId),
    Intrinsic(Name),
    FnPtr(u32),
    Closure(DefId, ClosureId),
}
