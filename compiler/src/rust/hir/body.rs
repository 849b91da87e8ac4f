//! Bodies of functions and constants: macros expanded, and locals, labels and paths resolved.
//!
//! Parentheses are gone, and an assignment that destructures has become a block with a `let` and plain assignments.
//! A closure's body lives in the arenas of the body around it.

use super::{DefId, Mutability, Primitive, ScopeId, TraitReference, Type};
use crate::source::Span;
use crate::support::{Arena, Name, define_id};

define_id!(ExprId);
define_id!(PatternId);
define_id!(LocalId);

pub struct Body {
    /// One for each parameter of the signature, `self` included.
    pub parameters: Vec<PatternId>,
    pub value: ExprId,
    pub exprs: Arena<ExprId, Expr>,
    pub patterns: Arena<PatternId, Pattern>,
    pub locals: Arena<LocalId, Local>,
}

/// A variable. The alternatives of an or-pattern bind the same one.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub name: Name,
    pub span: Span,
    pub is_mutable: bool,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// A name that only type checking can resolve: a field or a method.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub name: Name,
    pub span: Span,
    /// Where it is written, for `Hir::is_visible` and `Hir::trait_items_in_scope`.
    pub scope: ScopeId,
}

#[derive(Debug)]
pub enum ExprKind {
    Literal(Literal),
    Local(LocalId),
    Path(Box<Path>),
    Tuple(Vec<ExprId>),
    Array(Vec<ExprId>),
    /// `[value; length]`
    Repeat(ExprId, Box<Type>),
    Struct {
        path: Box<Path>,
        fields: Vec<(Member, ExprId)>,
        base: Option<ExprId>,
    },
    Call(ExprId, Vec<ExprId>),
    MethodCall {
        receiver: ExprId,
        method: Member,
        generic_arguments: Box<[Type]>,
        arguments: Box<[ExprId]>,
    },
    /// Tuple fields are named `0`, `1` and so on.
    Field(ExprId, Member),
    Index(ExprId, ExprId),
    Unary(UnaryOperator, ExprId),
    Binary(BinaryOperator, ExprId, ExprId),
    Assign(ExprId, ExprId),
    CompoundAssign(BinaryOperator, ExprId, ExprId),
    Borrow(Mutability, ExprId),
    /// `&raw const place` or `&raw mut place`
    RawBorrow(Mutability, ExprId),
    Cast(ExprId, Box<Type>),
    Range {
        start: Option<ExprId>,
        end: Option<ExprId>,
        inclusive: bool,
    },
    /// `operand?`
    Try(ExprId),
    Block(Block),
    /// `const { .. }`, as an `AnonymousConst`.
    ConstBlock(DefId),
    /// Stands only in the condition of an `if`, a `while` or a guard, alone or joined to others by `&&`.
    Let(PatternId, ExprId),
    If {
        condition: ExprId,
        then: ExprId,
        otherwise: Option<ExprId>,
    },
    Match(ExprId, Vec<Arm>),
    Loop(ExprId),
    While {
        condition: ExprId,
        body: ExprId,
    },
    For {
        pattern: PatternId,
        iterable: ExprId,
        body: ExprId,
    },
    /// The target is the enclosing `Loop`, `While`, `For` or labelled `Block`. Only the first and last take a value.
    Break {
        target: ExprId,
        value: Option<ExprId>,
    },
    Continue {
        target: ExprId,
    },
    Return(Option<ExprId>),
    Closure(Box<Closure>),
    /// The mistake has been reported.
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Bool(bool),
    Char(char),
    /// With its suffix. A byte literal is an integer with the suffix `u8`.
    Integer(u128, Option<Primitive>),
    /// The digits, ready for `str::parse` once the width is known, and the suffix.
    Float(&'static str, Option<Primitive>),
    Str(&'static str),
    ByteStr(&'static [u8]),
}

/// A path in an expression or pattern that does not name a local. Generic arguments are as written.
#[derive(Debug)]
pub enum Path {
    /// A free function, constant or static; or a struct, union or variant, with the arguments of its type.
    Definition(DefId, Vec<Type>),
    /// A const parameter, by its index in the enclosing definition's `Generics`.
    ConstParameter(u32),
    /// `Self` as a constructor, or `Self` or an alias before `{`.
    Type(Type),
    /// `Type::member::<arguments>`: a variant (through `Self` or an alias), an inherent item or a trait's item.
    Relative { base: Type, member: Member, arguments: Vec<Type> },
    /// `<self_type as Trait>::item::<arguments>`, or `Trait::item` with `TypeKind::Infer` as the self type.
    TraitItem { self_type: Type, trait_reference: TraitReference, item: DefId, arguments: Vec<Type> },
    /// A name starting with `__` that nothing in scope defines and that the intrinsic tables know.
    Intrinsic(Name, Vec<Type>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Negate,
    Not,
    Deref,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    And,
    Or,
}

#[derive(Debug)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub tail: Option<ExprId>,
    pub is_unsafe: bool,
    /// Whether a `break` may name this block.
    pub is_labelled: bool,
}

#[derive(Debug)]
pub enum Statement {
    Let {
        pattern: PatternId,
        ty: Option<Box<Type>>,
        value: Option<ExprId>,
        otherwise: Option<ExprId>,
    },
    /// An expression with a semicolon, of any type.
    Discard(ExprId),
    /// A block-like expression without a semicolon, whose type must be `()`.
    Unit(ExprId),
}

#[derive(Clone, Copy, Debug)]
pub struct Arm {
    pub pattern: PatternId,
    pub guard: Option<ExprId>,
    pub body: ExprId,
}

#[derive(Debug)]
pub struct Closure {
    /// The type is `TypeKind::Infer` where none is written.
    pub parameters: Vec<(PatternId, Type)>,
    pub result: Option<Type>,
    pub body: ExprId,
    pub is_move: bool,
}

#[derive(Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum PatternKind {
    Wildcard,
    Binding {
        local: LocalId,
        by_reference: Option<Mutability>,
        subpattern: Option<PatternId>,
    },
    /// A `Literal`, or one under `Negate`.
    Literal(ExprId),
    /// Each end is a literal, a negated literal or a path.
    Range {
        start: Option<ExprId>,
        end: Option<ExprId>,
        inclusive: bool,
    },
    /// A constant, a unit struct or a unit variant.
    Path(Box<Path>),
    Tuple(Elements),
    TupleStruct(Box<Path>, Elements),
    Struct {
        path: Box<Path>,
        fields: Vec<(Member, PatternId)>,
        has_rest: bool,
    },
    /// The element at `rest` stands for the whole middle part: a `Wildcard` for `..`, or a `Binding` for `name @ ..`.
    Slice {
        elements: Vec<PatternId>,
        rest: Option<u32>,
    },
    Reference(Mutability, PatternId),
    Or(Vec<PatternId>),
    /// The mistake has been reported.
    Error,
}

/// The parts of a tuple pattern.
#[derive(Debug)]
pub struct Elements {
    pub patterns: Vec<PatternId>,
    /// How many patterns come before `..`, which is not itself among them.
    pub rest: Option<u32>,
}
