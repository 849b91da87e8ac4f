//! The syntax tree. Names are the tokens that spell them; bodies and constant expressions are unparsed tokens.

use super::token::{Token, Tokens};
use crate::rust::hir::{self, BinaryOperator, Literal, Mutability, Qualifiers, Shape, UnaryOperator};
use crate::rust::lints::{Level, Lint};
use crate::source::Span;

#[derive(Default)]
pub struct Attributes {
    pub lints: Vec<(Lint, Level)>,
    /// A `cfg` is false, or this is a `#[test]`.
    pub is_disabled: bool,
    pub kept: hir::Attributes,
    /// The last segment of each derived trait's path.
    pub derives: Vec<Token>,
    pub path: Option<&'static str>,
    pub macro_use: bool,
    pub macro_export: bool,
    /// `#[default]`, on a variant.
    pub is_default: bool,
}

pub enum Visibility {
    Private,
    Public,
    /// `pub(crate)`, `pub(super)` or `pub(in path)`.
    Within(Vec<Token>),
}

pub struct Item {
    pub attributes: Attributes,
    pub visibility: Visibility,
    pub qualifiers: Qualifiers,
    /// The first keyword, where there is no name.
    pub name: Token,
    pub generics: Generics,
    pub kind: ItemKind,
}

pub enum ItemKind {
    /// Holds no tokens if the module is in its own file.
    Module(Option<Tokens>),
    Use(Vec<Import>),
    Struct(Fields),
    Union(Fields),
    Enum(Vec<Variant>),
    /// Supertraits are among the generics' predicates. The members, like an impl's, come with their braces.
    Trait(Tokens),
    Impl {
        trait_path: Option<Path>,
        self_type: Type,
        is_negative: bool,
        members: Tokens,
    },
    Function(Function),
    Const(Type, Option<Tokens>),
    Static(Type, Option<Tokens>),
    TypeAlias(Vec<Path>, Option<Type>),
    Extern(Tokens),
    MacroRules(Tokens),
    MacroCall(MacroCall),
    /// The refusal has been reported.
    Unsupported,
}

/// One leaf of a `use` tree.
pub struct Import {
    pub path: Vec<Token>,
    /// The name that it brings in, which may be `_`. For a glob, the `*`.
    pub name: Token,
    /// `path::{self}` imports only a module, enum or trait.
    pub is_self: bool,
}

pub struct Function {
    pub parameters: Vec<(Pattern, Type)>,
    pub result: Option<Type>,
    pub has_self: bool,
    pub is_const: bool,
    /// `safe fn`, in an `extern` block.
    pub is_safe: bool,
    /// With its braces.
    pub body: Option<Tokens>,
}

pub struct Fields {
    pub shape: Shape,
    pub list: Vec<Field>,
}

pub struct Field {
    pub visibility: Visibility,
    pub name: Token,
    pub ty: Type,
}

pub struct Variant {
    pub name: Token,
    pub is_default: bool,
    pub fields: Fields,
    pub discriminant: Option<Tokens>,
}

#[derive(Default)]
pub struct Generics {
    /// Whether there are angle brackets, if only for lifetimes.
    pub is_written: bool,
    pub parameters: Vec<GenericParameter>,
    /// Inline bounds as well as the `where` clause.
    pub predicates: Vec<Predicate>,
    /// What follows `where`, for derives to repeat.
    pub where_clause: Tokens,
}

pub struct GenericParameter {
    pub name: Token,
    /// The parameter and its bounds without its default, for derives to repeat.
    pub declaration: Tokens,
    pub const_type: Option<Type>,
    pub default: Option<Type>,
}

pub struct Predicate {
    pub subject: Type,
    pub bounds: Vec<Path>,
    /// Has the bound `?Sized`.
    pub maybe_unsized: bool,
}

pub struct MacroCall {
    pub path: Vec<Token>,
    /// With their delimiters.
    pub arguments: Tokens,
    pub span: Span,
}

pub struct Path {
    /// The `<Type as Trait>` that comes before the segments.
    pub qualifier: Option<Box<(Type, Option<Path>)>>,
    /// A leading `::` is a segment of its own.
    pub segments: Vec<Token>,
    /// The generic arguments of those segments that have some.
    pub arguments: Vec<GenericArguments>,
    pub span: Span,
}

impl Path {
    pub fn from_name(name: Token) -> Path {
        Path { qualifier: None, segments: vec![name], arguments: Vec::new(), span: name.span }
    }

    /// The only segment, if the path is nothing more.
    pub fn as_name(&self) -> Option<Token> {
        let is_plain = self.segments.len() == 1 && self.qualifier.is_none() && self.arguments.is_empty();
        is_plain.then(|| self.segments[0])
    }

    pub fn arguments_of(&self, segment: usize) -> Option<&GenericArguments> {
        self.arguments.iter().find(|arguments| arguments.segment == segment)
    }
}

#[derive(Default)]
pub struct GenericArguments {
    pub segment: usize,
    pub types: Vec<Type>,
    pub constraints: Vec<(Token, Constraint)>,
}

pub enum Constraint {
    Equals(Type),
    Bounds(Vec<Path>),
}

pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

impl Type {
    pub fn from_name(name: Token) -> Type {
        Type { kind: TypeKind::Path(Path::from_name(name)), span: name.span }
    }
}

pub enum TypeKind {
    Path(Path),
    Never,
    Infer,
    Tuple(Vec<Type>),
    Array(Box<Type>, Tokens),
    Slice(Box<Type>),
    Reference(Mutability, Box<Type>),
    Pointer(Mutability, Box<Type>),
    Function {
        parameters: Vec<Type>,
        result: Option<Box<Type>>,
    },
    Dyn(Vec<Path>),
    Impl(Vec<Path>),
    /// A literal or a block, as a generic argument.
    Const(Tokens),
    MacroCall(MacroCall),
}

pub struct Expr {
    pub kind: Box<ExprKind>,
    pub span: Span,
}

pub enum ExprKind {
    Literal(Literal),
    Path(Path),
    Underscore,
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Repeat(Expr, Tokens),
    Struct {
        path: Box<Path>,
        fields: Vec<(Token, Expr)>,
        has_rest: bool,
        base: Option<Expr>,
    },
    Call(Expr, Vec<Expr>),
    MethodCall {
        receiver: Expr,
        method: Token,
        generic_arguments: Vec<Type>,
        arguments: Vec<Expr>,
    },
    Field(Expr, Token),
    Index(Expr, Expr),
    Unary(UnaryOperator, Expr),
    Binary(BinaryOperator, Expr, Expr),
    Assign(Expr, Expr),
    CompoundAssign(BinaryOperator, Expr, Expr),
    Borrow(Mutability, Expr),
    RawBorrow(Mutability, Expr),
    Cast(Expr, Box<Type>),
    Range {
        start: Option<Expr>,
        end: Option<Expr>,
        inclusive: bool,
    },
    Try(Expr),
    Block {
        label: Option<Token>,
        statements: Vec<Statement>,
        is_unsafe: bool,
    },
    ConstBlock(Tokens),
    Let(Pattern, Expr),
    If(Expr, Expr, Option<Expr>),
    Match(Expr, Vec<Arm>),
    Loop(Option<Token>, Expr),
    While(Option<Token>, Expr, Expr),
    For(Option<Token>, Pattern, Expr, Expr),
    Break(Option<Token>, Option<Expr>),
    Continue(Option<Token>),
    Return(Option<Expr>),
    Closure {
        parameters: Vec<(Pattern, Option<Type>)>,
        result: Option<Box<Type>>,
        body: Expr,
        is_move: bool,
    },
    MacroCall(MacroCall),
    /// The refusal has been reported.
    Unsupported,
}

pub enum Statement {
    Let { pattern: Pattern, ty: Option<Box<Type>>, value: Option<Expr>, otherwise: Option<Expr> },
    Expr { expr: Expr, has_semicolon: bool },
    MacroCall { call: MacroCall, has_semicolon: bool },
    Item(&'static Item),
}

pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

pub struct Pattern {
    pub kind: Box<PatternKind>,
    pub span: Span,
}

pub enum PatternKind {
    Wildcard,
    /// `..`
    Rest,
    /// A binding or, if it is a bare name, perhaps a constant or a unit variant.
    Name {
        name: Token,
        is_mutable: bool,
        by_reference: Option<Mutability>,
        subpattern: Option<Pattern>,
    },
    Literal(Expr),
    Range {
        start: Option<Expr>,
        end: Option<Expr>,
        inclusive: bool,
    },
    Path(Path),
    Tuple(Vec<Pattern>),
    TupleStruct(Path, Vec<Pattern>),
    Struct {
        path: Path,
        fields: Vec<(Token, Pattern)>,
        has_rest: bool,
    },
    Slice(Vec<Pattern>),
    Reference(Mutability, Pattern),
    Or(Vec<Pattern>),
    MacroCall(MacroCall),
}
