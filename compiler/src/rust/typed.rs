//! The typed tree: one body with everything that the source leaves implicit spelled out.
//!
//! Invariant: a body that checked without errors holds no inference variable. Its types may mention the generic
//! parameters of its owner, which `Types::instantiate` replaces. `while`, `for`, `?`, ranges, method calls,
//! overloaded operators and default binding modes are all desugared.

use super::hir::{BinaryOperator, DefId, Mutability};
use super::ty::{List, Ty};
use crate::source::Span;
use crate::support::{Arena, Name, define_id};

define_id!(ExprId);
define_id!(PatternId);
define_id!(LocalId);
define_id!(ClosureId);
define_id!(TargetId); // A loop or labelled block that `break` and `continue` can name.

/// The body of a function, constant or static, with the bodies of the closures in it.
pub struct Body {
    pub owner: DefId,
    pub params: Vec<PatternId>,
    pub value: ExprId,
    pub exprs: Arena<ExprId, Expr>,
    pub patterns: Arena<PatternId, Pattern>,
    pub locals: Arena<LocalId, Local>,
    pub closures: Arena<ClosureId, Closure>,
    /// What each `impl Trait` in the owner's return type stands for.
    pub hidden_types: Vec<(DefId, Ty)>,
    /// Whether checking reported a mistake. Such a body must not be lowered.
    pub has_errors: bool,
}

impl Body {
    /// Visits the expressions directly inside `id`, in the order of evaluation. A closure's body is not among them.
    pub fn for_each_operand(&self, id: ExprId, visit: &mut dyn FnMut(ExprId)) {
        use ExprKind::*;
        match &self.exprs[id].kind {
            Literal(_) | Function | Const(..) | ConstParam(_) | Local(_) | Static(_) | Closure(_) | Continue(_)
            | Error => {}
            &(ConstBlock(only)
            | Field(only, _)
            | Deref(only)
            | Borrow(_, only)
            | RawBorrow(_, only)
            | Negate(only)) => visit(only),
            &(Not(only) | Cast(_, only) | Repeat(only) | Let(_, only) | Loop(_, only)) => visit(only),
            &(Index(first, second) | Binary(_, first, second) | Assign(second, first) | AssignOp(_, second, first)) => {
                visit(first);
                visit(second);
            }
            &(Break(_, value) | Return(value)) => value.into_iter().for_each(visit),
            Tuple(elements) | Array(elements) => elements.iter().copied().for_each(visit),
            Call(callee, args) => [*callee].iter().chain(args).copied().for_each(visit),
            Construct { fields, base, .. } => fields.iter().map(|field| field.1).chain(*base).for_each(visit),
            &If(condition, then, otherwise) => [condition, then].into_iter().chain(otherwise).for_each(visit),
            Match(scrutinee, arms) => {
                visit(*scrutinee);
                arms.iter().flat_map(|arm| [arm.guard, Some(arm.value)]).flatten().for_each(visit);
            }
            Block(block) => {
                let parts = block.statements.iter().flat_map(|statement| match *statement {
                    Statement::Let { value, otherwise, .. } => [value, otherwise],
                    Statement::Expr(expr) => [Some(expr), None],
                });
                parts.flatten().chain(block.tail).for_each(visit);
            }
        }
    }
}

pub struct Local {
    pub name: Name,
    pub ty: Ty,
    pub is_mutable: bool,
    pub span: Span,
}

/// A closure shares the arenas, the locals and the generic parameters of the body around it.
pub struct Closure {
    pub params: Vec<PatternId>,
    pub value: ExprId,
    /// The parameter types, then the result type.
    pub signature: List,
    pub is_move: bool,
    pub span: Span,
}

pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
}

pub enum ExprKind {
    Literal(Literal),
    /// A function, method, tuple constructor or intrinsic used as a value. Its zero-sized type says which.
    Function,
    /// A constant item. For a trait's constant, `Types::resolve` finds the definition.
    Const(DefId, List),
    /// A const generic parameter, as a `TyKind::Param` that instantiates to a `TyKind::Const`.
    ConstParam(Ty),
    /// `const { .. }`, which mentions no local from outside.
    ConstBlock(ExprId),

    // Places.
    Local(LocalId),
    Static(DefId),
    /// A field of a struct, union or tuple, by position.
    Field(ExprId, u32),
    /// An element of an array or slice place, at a `usize`.
    Index(ExprId, ExprId),
    /// The target of a reference, raw pointer or `Box`.
    Deref(ExprId),

    Borrow(Mutability, ExprId),
    RawBorrow(Mutability, ExprId),
    /// Of a signed integer or a float.
    Negate(ExprId),
    /// Of an integer or a `bool`.
    Not(ExprId),
    /// Both operands are scalars of one type, except that a shift may mix integer types. Raw and function pointers
    /// compare too. `&&` and `||` short-circuit, and the operands of `&&` may be `Let`.
    Binary(BinaryOperator, ExprId, ExprId),
    Assign(ExprId, ExprId),
    /// On scalars.
    AssignOp(BinaryOperator, ExprId, ExprId),
    /// Converts the operand's value to this expression's type, for `as` or a coercion.
    Cast(CastKind, ExprId),

    /// The callee is a function item, an intrinsic, a function pointer, or a place that holds a closure. A call of
    /// anything else has become a call of `Fn::call`, `FnMut::call_mut` or `FnOnce::call_once` with a tuple.
    Call(ExprId, Vec<ExprId>),
    Closure(ClosureId),

    Tuple(Vec<ExprId>),
    Array(Vec<ExprId>),
    /// `[value; N]`, with the length in the type.
    Repeat(ExprId),
    /// A struct, union or enum value, also for a direct call of a tuple constructor. The fields come by position,
    /// in the order of evaluation; those not listed come from the place `base`.
    Construct {
        variant: u32,
        fields: Vec<(u32, ExprId)>,
        base: Option<ExprId>,
    },

    Block(Block),
    If(ExprId, ExprId, Option<ExprId>),
    /// A condition of an `If` or a guard, alone or in a chain of `&&`.
    Let(PatternId, ExprId),
    Match(ExprId, Vec<Arm>),
    Loop(TargetId, ExprId),
    Break(TargetId, Option<ExprId>),
    Continue(TargetId),
    /// Leaves the innermost closure or the function.
    Return(Option<ExprId>),
    Error,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Literal {
    /// An integer, `bool` or `char`. Negative values, which only patterns hold, are sign-extended to 128 bits.
    Int(u128),
    /// Decimal digits that `str::parse` accepts, to be rounded once to the expression's type.
    Float { digits: &'static str, is_negative: bool },
    /// A reference to static bytes: `&str` or `&[u8; N]`, and in a pattern also `&[u8]`.
    Bytes(&'static [u8]),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CastKind {
    /// Nothing changes: the operand already has the type, or only the mutability of a raw pointer differs.
    Identity,
    /// The operand has type `!`.
    Never,
    /// Between integers, floats, `bool` and `char`.
    Numeric,
    /// From an enum without fields to an integer.
    Discriminant,
    /// Between raw pointers, function pointers and integers. A wide pointer may lose its metadata.
    Pointer,
    /// From a function item, or a closure without captures, to a function pointer.
    FunctionPointer,
    /// From a reference, raw pointer or struct that wraps one, to the same with an unsized target: an array becomes
    /// a slice, a value a `dyn Trait`, a `dyn Trait` one of its supertraits. The target may end a struct.
    Unsize,
}

pub struct Block {
    pub statements: Vec<Statement>,
    pub tail: Option<ExprId>,
    pub target: Option<TargetId>,
    pub is_unsafe: bool,
}

pub enum Statement {
    Let { pattern: PatternId, value: Option<ExprId>, otherwise: Option<ExprId> },
    Expr(ExprId),
}

pub struct Arm {
    pub pattern: PatternId,
    pub guard: Option<ExprId>,
    pub value: ExprId,
}

/// `ty` is the type of the place that the pattern is matched against.
pub struct Pattern {
    pub kind: PatternKind,
    pub ty: Ty,
    pub span: Span,
}

pub enum PatternKind {
    Wildcard,
    /// The alternatives of an or-pattern bind the same `LocalId`.
    Binding {
        local: LocalId,
        by_reference: Option<Mutability>,
        subpattern: Option<PatternId>,
    },
    /// A struct, union, tuple or enum variant, with the fields that are mentioned. Only an enum has a variant but 0.
    Fields {
        variant: u32,
        fields: Vec<(u32, PatternId)>,
    },
    /// Looks through a reference.
    Deref(PatternId),
    /// Equality with a `Literal`, `Const` or `ConstParam` expression.
    Value(ExprId),
    /// The bounds are like the operand of `Value`.
    Range {
        low: Option<ExprId>,
        high: Option<ExprId>,
        is_inclusive: bool,
    },
    /// An array or slice. `rest` is matched against the array or slice between `prefix` and `suffix`.
    Slice {
        prefix: Vec<PatternId>,
        rest: Option<PatternId>,
        suffix: Vec<PatternId>,
    },
    Or(Vec<PatternId>),
}
