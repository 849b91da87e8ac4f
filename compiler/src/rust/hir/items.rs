//! Definitions and their signatures, with every name resolved and every lifetime dropped.

use super::{Primitive, TraitReference, Type};
use crate::source::Span;
use crate::support::{Name, define_id};

define_id!(DefId);
define_id!(ScopeId); // A module, or a block that declares items: what decides privacy and which traits are in scope.

/// The crates of a program, each of which sees those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Crate {
    Core,
    Kernel,
    Std,
    User,
}

impl Crate {
    pub const ALL: [Crate; 4] = [Crate::Core, Crate::Kernel, Crate::Std, Crate::User];

    pub fn name(self) -> &'static str {
        ["core", "kernel", "std", "crate"][self as usize]
    }

    /// The crate that is the standard library for code in this one.
    pub fn library(self) -> Crate {
        if self < Crate::Std { Crate::Core } else { Crate::Std }
    }
}

/// A place as the compiled program sees it, in `file!()` and in panics.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    /// Relative to the directory of the user's root file, or starting with `builtin/`.
    pub file: &'static str,
    pub line: u32,
    /// In characters.
    pub column: u32,
}

/// What is known of a definition without resolving its signature.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub kind: DefKind,
    /// Empty for impls, opaque types and anonymous constants.
    pub name: Name,
    /// The place of the name, or of the first keyword where there is no name.
    pub span: Span,
    /// The enclosing module, function, enum, trait or impl; `None` for a crate's root.
    pub parent: Option<DefId>,
    pub origin: Crate,
    /// The scope in which the definition is written.
    pub scope: ScopeId,
    pub visibility: Visibility,
    pub attributes: Attributes,
}

/// Associated items are a `Function`, `Const` or `TypeAlias` whose parent is a `Trait` or an `Impl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DefKind {
    Module,
    Struct,
    Union,
    Enum,
    Variant,
    Trait,
    Impl,
    Function,
    Const,
    Static,
    TypeAlias,
    /// An `impl Trait` in a return type. Its parent is the function, whose generic parameters it shares.
    Opaque,
    /// An array length, discriminant or `const { .. }`. It has a body, shares its parent's generic parameters,
    /// and takes its type from where it stands.
    AnonymousConst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Public,
    /// Visible in this module and everything inside it.
    Within(ScopeId),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Attributes {
    pub inline: Inline,
    pub cold: bool,
    pub no_mangle: bool,
    pub track_caller: bool,
    /// On a static of `builtin/`: each thread has its own.
    pub thread_local: bool,
    /// Set on the impls that `#[derive]` writes.
    pub derived: bool,
    pub representation: Representation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inline {
    #[default]
    Unstated,
    Hint,
    Always,
    Never,
}

/// The sum of a type's `#[repr]` attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Representation {
    pub c: bool,
    pub transparent: bool,
    pub integer: Option<Primitive>,
    pub packed: Option<u32>,
    pub align: Option<u32>,
}

/// All the generic parameters in scope for a definition.
#[derive(Debug, Default)]
pub struct Generics {
    /// The trait, impl, enum or function whose parameters come first and whose predicates also hold.
    pub parent: Option<DefId>,
    pub parent_count: u32,
    /// The definition's own parameters: number `i` has the index `parent_count + i`. A trait's first is `Self`.
    pub parameters: Vec<GenericParameter>,
    /// Its own bounds, inline or in `where`. A trait's supertraits are here, as bounds on `Self`.
    /// `T: Sized` is implied by `GenericParameter::sized` and `Self: ThisTrait` by being a trait: neither is listed.
    pub predicates: Vec<Predicate>,
}

impl Generics {
    pub fn count(&self) -> usize {
        self.parent_count as usize + self.parameters.len()
    }
}

#[derive(Debug)]
pub struct GenericParameter {
    pub name: Name,
    pub span: Span,
    /// The type of a `const` parameter; `None` for a type parameter.
    pub const_type: Option<Type>,
    /// May mention earlier parameters, as `Rhs = Self` does.
    pub default: Option<Type>,
    /// False for `?Sized` parameters, const parameters and a trait's `Self`.
    pub sized: bool,
    /// Stands for an `impl Trait` argument. These come last, and callers cannot write them.
    pub synthetic: bool,
}

/// `subject: bound`. There is one predicate for each bound written.
#[derive(Debug)]
pub struct Predicate {
    pub subject: Type,
    pub bound: TraitReference,
}

#[derive(Debug)]
pub struct Signature {
    /// Includes `self`, whose type is spelled out: `&self` is a reference to `TypeKind::SelfType`.
    pub parameters: Vec<Type>,
    /// `()` when none is written.
    pub result: Type,
    pub has_self: bool,
    pub is_const: bool,
    pub is_unsafe: bool,
}

/// A struct, union or enum.
#[derive(Debug)]
pub struct Adt {
    /// A struct or union has exactly one, whose `definition` is the type itself.
    pub variants: Vec<Variant>,
}

#[derive(Debug)]
pub struct Variant {
    pub definition: DefId,
    pub name: Name,
    pub shape: Shape,
    pub fields: Vec<Field>,
    /// The `AnonymousConst` after `=`.
    pub discriminant: Option<DefId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Unit,
    Tuple,
    Named,
}

#[derive(Debug)]
pub struct Field {
    /// The fields of a tuple shape are named `0`, `1` and so on.
    pub name: Name,
    pub span: Span,
    pub visibility: Visibility,
    pub ty: Type,
}

#[derive(Debug)]
pub struct Impl {
    pub trait_reference: Option<TraitReference>,
    pub self_type: Type,
    /// `impl !Trait for T`, which only `builtin/` may write.
    pub is_negative: bool,
}

/// The qualifiers of traits, impls and statics.
#[derive(Clone, Copy, Debug, Default)]
pub struct Qualifiers {
    pub is_unsafe: bool,
    /// `auto trait`, which only `builtin/` may write.
    pub is_auto: bool,
    pub is_mutable: bool,
}
