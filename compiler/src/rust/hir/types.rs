//! Types as they are written, with every name resolved.

use super::DefId;
use crate::source::Span;
use crate::support::Name;

/// A type or, as a generic argument or array length, a constant.
#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Primitive(Primitive),
    Never,
    Tuple(Vec<Type>),
    /// The element and the length.
    Array(Box<Type>, Box<Type>),
    Slice(Box<Type>),
    Reference(Mutability, Box<Type>),
    Pointer(Mutability, Box<Type>),
    Function {
        parameters: Vec<Type>,
        result: Box<Type>,
    },
    /// A struct, union, enum or free type alias, with the arguments written, which are never too many. Missing ones
    /// take their defaults; in an expression or pattern, a path with none at all has them all inferred.
    Named(DefId, Vec<Type>),
    /// A type or const parameter, by its index in the enclosing definition's `Generics`. `Self` in a trait is 0.
    Parameter(u32),
    /// `Self` in this impl, struct, union or enum.
    SelfType(DefId),
    /// `<self_type as Trait<..>>::item`.
    Projection {
        self_type: Box<Type>,
        trait_reference: Box<TraitReference>,
        item: DefId,
    },
    /// `T::Name`, whose trait must be found among the bounds of `T`.
    Associated(Box<Type>, Name),
    Dyn(Vec<TraitReference>),
    /// `impl Trait` in a return type; `Hir::bounds` gives the traits.
    Opaque(DefId),
    /// A constant argument that is a plain integer, `bool` or `char` literal.
    ConstValue(u128),
    /// A constant argument to evaluate: a free `Const` or an `AnonymousConst`.
    Const(DefId),
    Infer,
    /// The mistake has been reported.
    Error,
}

/// `Trait<arguments, Name = Type>`. The form `Fn(A, B) -> C` arrives as `Fn<(A, B), Output = C>`.
#[derive(Clone, Debug)]
pub struct TraitReference {
    pub definition: DefId,
    /// As written, without `Self`.
    pub arguments: Vec<Type>,
    pub constraints: Vec<Constraint>,
    pub span: Span,
}

/// A demand on an associated type of the trait or of one of its supertraits.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub name: Name,
    pub span: Span,
    pub kind: ConstraintKind,
}

#[derive(Clone, Debug)]
pub enum ConstraintKind {
    /// `Item = T`
    Equals(Type),
    /// `Item: Bound`
    Bounds(Vec<TraitReference>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mutability {
    Immutable,
    Mutable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Primitive {
    Bool,
    Char,
    Str,
    I8,
    I16,
    I32,
    I64,
    I128,
    Isize,
    U8,
    U16,
    U32,
    U64,
    U128,
    Usize,
    F32,
    F64,
}

impl Primitive {
    /// Every primitive with its name, in the order of declaration.
    pub const ALL: [(Primitive, &'static str); 17] = [
        (Primitive::Bool, "bool"),
        (Primitive::Char, "char"),
        (Primitive::Str, "str"),
        (Primitive::I8, "i8"),
        (Primitive::I16, "i16"),
        (Primitive::I32, "i32"),
        (Primitive::I64, "i64"),
        (Primitive::I128, "i128"),
        (Primitive::Isize, "isize"),
        (Primitive::U8, "u8"),
        (Primitive::U16, "u16"),
        (Primitive::U32, "u32"),
        (Primitive::U64, "u64"),
        (Primitive::U128, "u128"),
        (Primitive::Usize, "usize"),
        (Primitive::F32, "f32"),
        (Primitive::F64, "f64"),
    ];

    pub fn from_name(name: &str) -> Option<Primitive> {
        Primitive::ALL.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    pub fn name(self) -> &'static str {
        Primitive::ALL[self as usize].1
    }

    pub fn is_integer(self) -> bool {
        Primitive::I8 <= self && self <= Primitive::Usize
    }

    pub fn is_signed(self) -> bool {
        Primitive::I8 <= self && self <= Primitive::Isize
    }

    pub fn is_float(self) -> bool {
        matches!(self, Primitive::F32 | Primitive::F64)
    }
}
