//! Typed statements and expressions, with every conversion explicit.
//!
//! Properties, overloaded operators, `with`, `for ... in`, `case` on strings, `absolute`, default arguments, `Inc`, `+=` and
//! operations on variants have been rewritten into what is here. A node may have several parents only if evaluating it has
//! no effect.

use super::{Constant, ExprId, FieldId, LabelId, RoutineId, StmtId, TypeId, VariableId};
use crate::source::Span;

#[derive(Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    pub span: Span,
    pub checks: Checks,
}

/// The directives in force where an expression was written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Checks {
    /// `{$R+}`: applies to `Index`, `Conversion::Ordinal` (never set on a cast) and `Succ`/`Pred`.
    pub range: bool,
    /// `{$objectchecks on}`: a virtual call checks the class of its receiver. `range` alone checks that it has one.
    pub objects: bool,
    /// `{$Q+}`: applies to integer `Add`, `Subtract`, `Multiply` and `Negate`.
    pub overflow: bool,
    /// `{$I+}`: the checker itself follows calls of `[iocheck]` routines with a call of System's `CheckInOutResult`.
    pub io: bool,
}

/// *Places* are `Variable`, `Dereference`, and `Field`, `Index` and `Conversion::Reinterpret` of a place or through a pointer.
/// Any other value may still be asked for its address (`F(x).Field`, a `constref` or untyped argument), and then needs a temporary.
///
/// *Static expressions* are `Constant`, `Array`, `Record`, `Zero`, `Class`, `TypeInfo`, `Routine` without a receiver, `AddressOf`
/// a global variable or of a `Field`, constant `Index` or `Reinterpret` of one, and `Reinterpret` or `Offset` of those.
#[derive(Clone)]
pub enum ExprKind {
    /// Never reaches lowering.
    Error,
    Constant(Constant),
    Variable(VariableId),
    /// The base is a record or object, or a class instance (a pointer).
    Field(ExprId, FieldId),
    /// The base is a static, dynamic or open array, a string or a pointer. The index is any ordinal, not yet converted or
    /// checked. Storing into, or passing by reference, an element of a counted string makes the string unique first.
    Index(ExprId, ExprId),
    Dereference(ExprId),
    AddressOf(ExprId),
    /// A pointer plus an Int64 number of bytes.
    Offset(ExprId, ExprId),
    /// The operand has the type of the result.
    Unary(UnaryOperator, ExprId),
    Binary(BinaryOperator, ExprId, ExprId),
    /// Joins two or more strings of the result's kind (in any code page) or its characters, or dynamic arrays of its type.
    Concatenate(Vec<ExprId>),
    /// Any ordinal, which may lie outside 0..255, and a set. If the set is a `SetOf`, its items may lie outside too.
    In(ExprId, ExprId),
    /// Members and inclusive ranges, not all constant.
    SetOf(Vec<(ExprId, Option<ExprId>)>),
    /// All the elements of a static, dynamic or open array. For `array of const`, the elements are not TVarRecs yet: each
    /// has one of the types that a TVarRec can hold.
    Array(Vec<ExprId>),
    /// Fields not named are zero. An object also gets its VMT pointer. Static only.
    Record(Vec<(FieldId, ExprId)>),
    /// `Default(T)` of a type that has no `Constant`.
    Zero,
    /// An open array of the elements `first..=last` (Int64s) of an array, string or pointer.
    Slice {
        base: ExprId,
        first: ExprId,
        last: ExprId,
    },
    Convert(Conversion, ExprId),
    Call(Box<Call>),
    /// The address of a routine: the code alone if the type is a pointer or plain procedural type, else with Self or the frame.
    /// `Target::Indirect` does not occur.
    Routine {
        target: Target,
        receiver: Option<ExprId>,
    },
    /// The VMT of a class or object type.
    Class(TypeId),
    /// The VMT of a class instance, or of an object that has one.
    ClassOf(ExprId),
    TypeInfo(TypeId),
    /// The address of a label.
    Label(LabelId),
    Magic(Magic, Vec<ExprId>),
    /// Runs the statement, then yields the value.
    Sequence(StmtId, ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnaryOperator {
    Negate,
    /// Bitwise on integers, logical on booleans.
    Not,
    Abs,
    Square,
}

/// Both operands have one type, which for all but comparisons is the result's; but the count of a shift is any integer, compared
/// strings have one kind, and compared pointers, classes, interfaces, dynamic arrays and procedures are all `Pointer`s.
///
/// On sets, `Add`, `Subtract`, `Multiply` and `Xor` are union, difference, intersection and symmetric difference, and
/// `LessEqual` and `GreaterEqual` are inclusion. On Currency, `Multiply` and `Divide` must rescale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Div,
    Mod,
    ShiftLeft,
    /// Logical, even on signed types.
    ShiftRight,
    /// Evaluates both operands; also used on Boolean under `{$B+}`.
    And,
    Or,
    Xor,
    AndThen,
    OrElse,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conversion {
    /// Between ordinals and pointers: truncates, or extends by the operand's sign.
    Ordinal,
    /// To a boolean type: 0 stays 0, and anything else becomes that type's True.
    Boolean,
    /// From an integer or real type to a real type, Comp and Currency included.
    Real,
    /// The same bytes under another type; a place stays a place. The sizes differ only if the operand is a place.
    Reinterpret,
    /// The same scalar place, but each access to it is volatile.
    Volatile,
    /// From a character, character array, PChar, PWideChar or string to a string, character array or the other character type.
    Text,
    /// `PChar(s)` or `PWideChar(s)` of a counted string, which is never nil.
    TextPointer,
    /// Between sets of different layouts.
    Set,
    /// To an open array, from a static, dynamic or open array, a ShortString's characters, or one element.
    OpenArray,
    /// From a static array to a new dynamic array.
    DynamicArray,
    /// From a class instance, which may be nil, to an interface that its class implements; see `Program::implementation`.
    Interface,
}

#[derive(Clone)]
pub struct Call {
    pub target: Target,
    /// Self, as `RoutineKind` describes it, unless `lifecycle` says otherwise.
    pub receiver: Option<ExprId>,
    /// One for each parameter, of its type; but arguments to untyped, `OpenString`, `TypedFile` and `var` parameters keep their own.
    pub arguments: Vec<ExprId>,
    pub lifecycle: Lifecycle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Direct(RoutineId),
    /// Through the receiver's VMT or, for a method of an interface, its method table.
    Virtual(RoutineId),
    /// A value of a procedural type.
    Indirect(ExprId),
}

/// What a call does besides running a constructor's or destructor's body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lifecycle {
    /// Nothing. A constructor yields Self (a class), or whether it did not `Fail` (an object).
    None,
    /// `TFoo.Create`: the receiver is a class reference. NewInstance, the body, AfterConstruction; destroys on a raise or `Fail`.
    /// For a record or type helper there is no receiver, and the result is a fresh value.
    Create,
    /// `Instance.Create` from outside: the body, then AfterConstruction. For an object: sets its VMT pointer by the receiver's
    /// type, then runs the body.
    Reinitialize,
    /// `Instance.Destroy`: BeforeDestruction, the body, FreeInstance.
    Destroy,
    /// `New(PObject, Init)`: no receiver. Allocates what the call's type points to and constructs it; yields nil on `Fail`.
    New,
    /// `Dispose(P, Done)`: the receiver is `P^`. Runs the body, finalizes and frees.
    Dispose,
}

/// Built-in routines that depend on the layout of their arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Magic {
    /// `(string | dynamic or open array | PChar | PWideChar)`, as an Int64.
    Length,
    /// `(OpenString)`, as an Int64.
    Capacity,
    /// `(string or dynamic array place, Int64...)`.
    SetLength,
    /// `(string, index, count)`, yielding a string of the same kind.
    CopyString,
    /// `(string or character of the place's kind, string place, index)`.
    InsertString,
    /// `(string place, index, count)`.
    DeleteString,
    /// `(dynamic or open array, first, count)`, yielding a dynamic array.
    CopyArray,
    /// `(dynamic array, dynamic array place, position)`.
    InsertArray,
    /// `(dynamic array place, first, count)`.
    DeleteArray,
    /// `(set place, ordinal)`.
    Include,
    Exclude,
    /// `(place)` or `(place, count)`.
    Initialize,
    Finalize,
    /// `()`: allocates and initializes what the result's type points to.
    New,
    /// `(pointer)`: finalizes and frees.
    Dispose,
    /// `(enumeration value)`: its name as a ShortString; run-time error 107 if it has none.
    EnumName,
    /// `(enumeration place, ShortString)`: stores the member of that name; yields whether there is one.
    EnumValue,
    /// `(object with a VMT)`: the size in its VMT, as an Int64.
    InstanceSize,
    /// `(source place, target place, Int64 of bytes, constant size of an element)`.
    AtomicMove,
    /// The same, and never polls.
    AtomicMoveLeaf,
    /// `(target place, Int64 of bytes, Int64 value, constant size of an element)`.
    AtomicFill,
    /// `(value)`, which is not evaluated: the address of its type's `TLayout`.
    LayoutOf,
}

#[derive(Clone)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone)]
pub enum StmtKind {
    Block(Vec<StmtId>),
    /// Discards the value, if there is one.
    Evaluate(ExprId),
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// Makes a `Storage::Reference` variable stand for a place.
    Bind {
        variable: VariableId,
        place: ExprId,
    },
    /// Conditions are Boolean.
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    Repeat {
        body: StmtId,
        until: ExprId,
    },
    /// The bounds have the counter's type and are evaluated once.
    For {
        counter: ExprId,
        first: ExprId,
        last: ExprId,
        downward: bool,
        body: StmtId,
    },
    Case {
        selector: ExprId,
        arms: Vec<CaseArm>,
        otherwise: Option<StmtId>,
    },
    Label(LabelId),
    /// Never enters or leaves a `try`.
    Goto(LabelId),
    Break,
    Continue,
    Exit,
    /// Leaves a constructor, undoing it.
    Fail,
    Raise {
        exception: ExprId,
        address: Option<ExprId>,
        frame: Option<ExprId>,
    },
    Reraise,
    TryFinally {
        body: StmtId,
        cleanup: StmtId,
    },
    /// Without `otherwise`, an exception that no handler takes goes on.
    TryExcept {
        body: StmtId,
        handlers: Vec<Handler>,
        otherwise: Option<StmtId>,
    },
}

#[derive(Clone)]
pub struct CaseArm {
    /// Inclusive, and disjoint within the statement.
    pub ranges: Vec<(i128, i128)>,
    pub body: StmtId,
}

#[derive(Clone)]
pub struct Handler {
    pub class: TypeId,
    pub variable: Option<VariableId>,
    pub body: StmtId,
    /// The source of `body`.
    pub span: Span,
}
