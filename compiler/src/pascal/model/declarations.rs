//! Units, scopes, routines and variables.

use super::{
    ExprId, FieldId, LabelId, PropertyId, RoutineId, ScopeId, SignatureId, StmtId, StructureId, TypeId, UnitId,
    VariableId, Visibility,
};
use crate::source::Span;
use crate::support::{Map, Name};

pub struct Unit {
    pub name: Name,
    /// Holds the declarations of both sections; those of the implementation are `Private`.
    pub scope: ScopeId,
    /// Procedures without parameters to call in order: class constructors, then the `initialization` section or, for the
    /// program, its main block.
    pub initializers: Vec<RoutineId>,
    /// The `finalization` section, then class destructors. The unit's managed variables are to be finalized afterwards.
    pub finalizers: Vec<RoutineId>,
    /// Every variable with `Storage::Global` or `Storage::Thread` that it declares, at any depth.
    pub variables: Vec<VariableId>,
    /// Comes from `builtin/` or `lib/`, so its bodies are checked on demand.
    pub is_embedded: bool,
}

/// Declarations by case-folded name.
#[derive(Default)]
pub struct Scope {
    pub symbols: Map<Name, Symbol>,
}

#[derive(Clone, Copy)]
pub struct Symbol {
    pub meaning: Meaning,
    pub visibility: Visibility,
    pub spelling: Name,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// A constant expression, or the place that an `absolute` variable stands for.
    Expression(ExprId),
    Type(TypeId),
    Variable(VariableId),
    /// The first of the overloads in this scope; `Routine::next_overload` leads to the others.
    Routines(RoutineId),
    Field(FieldId),
    Property(PropertyId),
    Label(LabelId),
    Unit(UnitId),
    /// The first part of dotted unit names.
    Namespace,
    /// An index into the checker's table of routines that it knows itself.
    Magic(u16),
    /// An index into the checker's table of generic types and routines.
    Generic(u32),
}

pub struct Label {
    pub routine: RoutineId,
    /// The target of a `goto` in a nested routine.
    pub is_nonlocal: bool,
}

#[derive(Clone)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// `TypeId::VOID` for procedures, constructors and destructors.
    pub result: TypeId,
    /// It tells procedural types apart. Only `cdecl` changes a call, and only where C may be at the other end.
    pub convention: Convention,
    /// `varargs`: any further arguments follow the parameters.
    pub is_variadic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convention {
    Register,
    Cdecl,
    Stdcall,
    Safecall,
    Pascal,
    Other,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: Name,
    pub ty: TypeId,
    pub mode: Passing,
    pub default: Option<ExprId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    Value,
    Const,
    ConstRef,
    Var,
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoutineKind {
    /// A procedure, function or operator that is not a member of a type.
    Plain,
    /// Self is the instance: a pointer for classes and interfaces (and their helpers), else passed by reference.
    Method,
    /// Self is a class reference.
    ClassMethod,
    /// A member without Self: `static`, `class operator`, `class constructor`, `class destructor`.
    Static,
    /// Takes Self as a `Method` does, and only runs its body; see `Lifecycle` for the rest.
    Constructor,
    Destructor,
}

pub struct Routine {
    pub name: Name,
    pub span: Span,
    pub kind: RoutineKind,
    pub signature: SignatureId,
    pub unit: UnitId,
    pub owner: Option<StructureId>,
    /// The routine in which this one is nested.
    pub parent: Option<RoutineId>,
    pub visibility: Visibility,
    pub next_overload: Option<RoutineId>,
    /// Its index in `Structure::virtuals`, if it is virtual or belongs to an interface.
    pub slot: Option<u32>,
    /// The constant after `message`.
    pub message: Option<ExprId>,
    pub flags: RoutineFlags,
    pub definition: Definition,
}

#[derive(Clone, Copy, Default)]
pub struct RoutineFlags {
    pub inline: bool,
    pub no_inline: bool,
    pub no_return: bool,
    pub is_rarely_called: bool,
    pub overload: bool,
    pub is_final: bool,
    /// A nested routine whose address is taken in a mode that has no procedural type to hold its frame.
    pub is_callback: bool,
}

pub enum Definition {
    /// Declared, with the body still to come.
    Forward,
    /// The body has been skipped; `Checker::check_body` turns this into `Body`.
    Deferred,
    Body(Box<Body>),
    /// `external name '...'`. Look in `Program::exported` first.
    External(Name),
    /// An abstract method, or a method of an interface.
    Abstract,
}

pub struct Body {
    pub receiver: Option<VariableId>,
    pub parameters: Vec<VariableId>,
    pub result: Option<VariableId>,
    /// Declared variables and the checker's temporaries: those with `Storage::Local` or `Storage::Reference`.
    pub locals: Vec<VariableId>,
    /// Their bodies are checked with this one, so `Variable::captured` is final.
    pub nested: Vec<RoutineId>,
    pub statement: StmtId,
}

pub struct Variable {
    pub name: Name,
    pub ty: TypeId,
    pub span: Span,
    pub storage: Storage,
    /// The routine that it belongs to, unless it is static.
    pub routine: Option<RoutineId>,
    /// A static expression (see `ExprKind`). A local variable gets this value on every entry.
    pub initial: Option<ExprId>,
    /// Used by a routine nested in its own.
    pub captured: bool,
    /// A `const` parameter, a resource string, or a typed constant under `{$J-}`.
    pub read_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    /// Variables of units and programs, typed constants, class variables and resource strings.
    Global,
    Thread,
    /// `external name '...'`; look in `Program::exported`.
    External(Name),
    Local,
    /// Self is `Value` for a class or class reference, and `Var` otherwise.
    Parameter(Passing),
    Result,
    /// Another name for the place given by `StmtKind::Bind`: holds its address, and owns nothing.
    Reference,
}
