//! Types and their layout in memory, which follows fpc's.

use super::{
    ExprId, FieldId, Packing, PropertyId, RoutineId, ScopeId, SignatureId, StructureId, TypeId, UnitId, VariableId,
};
use crate::source::Span;
use crate::support::Name;

#[derive(Clone)]
pub struct Type {
    pub kind: TypeKind,
    pub name: Option<Name>,
    pub size: u64,
    pub align: u32,
    /// Needs initializing and finalizing: counted strings, dynamic arrays, COM interfaces, variants, and what holds them.
    pub managed: bool,
    /// Is a pointer that a collector may change, or holds one in its own bytes.
    pub relocatable: bool,
    pub bulk: Bulk,
    /// For `T = type U`, the `U`.
    pub copy_of: Option<TypeId>,
    pub unit: UnitId,
}

/// What a walk over a type's elements, fields and ancestors costs.
#[derive(Clone, Copy, Default)]
pub struct Bulk {
    pub depth: u32,
    pub parts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TypeKind {
    /// Of a wrong expression; compatible with everything. Never reaches lowering.
    Error,
    /// Of a procedure call.
    Void,
    /// Of an untyped parameter, and of what `Pointer` points to.
    Untyped,
    /// Of `nil`, a string literal or `[...]` before it is converted. Never reaches lowering.
    Literal(LiteralKind),
    Ordinal(Ordinal),
    Real(RealKind),
    Pointer(TypeId),
    String(StringKind),
    /// Member `n` is bit `n - base`. `base` is a multiple of 8.
    Set {
        element: TypeId,
        base: u8,
    },
    /// `index` is an ordinal type. `packed_bits` is the width of an element if the array is bitpacked, else 0.
    Array {
        index: TypeId,
        element: TypeId,
        packed_bits: u8,
    },
    DynamicArray(TypeId),
    /// Only parameters and arguments have this type. `array of const` is an open array of TVarRec with `of_const` set.
    OpenArray {
        element: TypeId,
        of_const: bool,
    },
    /// A record or object (a value), or a class or interface (a pointer).
    Structure(StructureId),
    /// `class of T`.
    ClassReference(TypeId),
    Procedure(SignatureId, ProcedureKind),
    File(FileKind),
    Variant {
        ole: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LiteralKind {
    Nil,
    Text,
    WideText,
    Brackets,
}

/// The type is signed exactly when `low < 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ordinal {
    pub class: OrdinalClass,
    pub low: i128,
    pub high: i128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OrdinalClass {
    Integer,
    /// True is 1.
    Boolean,
    /// ByteBool and its kin: anything but 0 is true, and True is -1.
    CBoolean,
    Char,
    WideChar,
    /// The scope's symbols are the members, in order of declaration; see `Program::enum_members`.
    Enum(ScopeId),
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum RealKind {
    Single,
    Double,
    /// A type of its own for overloading, but the same as Double in memory and in arithmetic.
    Extended,
    /// Stored as an Int64. It is converted to Extended for arithmetic.
    Comp,
    /// Stored as an Int64, times 10,000.
    Currency,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StringKind {
    Short {
        capacity: u8,
    },
    /// A `var` ShortString parameter whose capacity is passed with it.
    Open,
    Ansi {
        code_page: u16,
    },
    Unicode,
    /// The same as `Unicode` in memory.
    Wide,
}

pub const DEFAULT_CODE_PAGE: u16 = 0;
pub const UTF8_CODE_PAGE: u16 = 65001;
pub const NO_CODE_PAGE: u16 = 0xffff;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProcedureKind {
    Plain,
    /// `of object`: the code, then Self.
    Method,
    /// `is nested`: the code, then the frame of the enclosing routine (nil for a global routine).
    Nested,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Text,
    Untyped,
    /// `TypedFile` itself is `Typed(TypeId::UNTYPED)`.
    Typed(TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StructureKind {
    Record,
    Object,
    Class,
    Interface {
        counted: bool,
    },
    /// Has no values. Self in its methods has the extended type.
    Helper {
        extended: TypeId,
    },
}

#[derive(Clone)]
pub struct Structure {
    pub kind: StructureKind,
    pub ty: TypeId,
    pub span: Span,
    pub parent: Option<StructureId>,
    /// The type in whose declaration this one is nested.
    pub outer: Option<StructureId>,
    pub members: ScopeId,
    /// Like `methods`, `properties` and `interfaces`, this leaves out what is inherited.
    pub fields: Vec<FieldId>,
    pub methods: Vec<RoutineId>,
    pub properties: Vec<PropertyId>,
    pub interfaces: Vec<Implementation>,
    /// Indexed by `Routine::slot`, inherited slots included. For an interface, all its methods.
    pub virtuals: Vec<RoutineId>,
    pub instance_size: u64,
    pub packing: Packing,
    /// Where an instance keeps its VMT pointer: 0 in a class, and anywhere or nowhere in an object.
    pub vmt_offset: Option<u64>,
    pub guid: Option<Guid>,
    /// The identifier of an interface as it was written; any text for a CORBA interface.
    pub guid_text: Option<Vec<u8>>,
    /// A record's `class operator Initialize`, `Finalize`, `AddRef` and `Copy`, indexed by `Management`.
    pub management: [Option<RoutineId>; 4],
    pub default_property: Option<PropertyId>,
    pub state: Completion,
    pub is_abstract: bool,
    pub is_sealed: bool,
    /// By its own declaration, or that of a type around it, and not by a directive.
    pub is_packed: bool,
    /// Declared under `{$M+}`, or descended from a class that was.
    pub has_type_info: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Completion {
    Forward,
    Open,
    Complete,
}

#[derive(Clone, Copy)]
pub enum Management {
    Initialize,
    Finalize,
    AddRef,
    Copy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guid {
    pub first: u32,
    pub second: u16,
    pub third: u16,
    pub rest: [u8; 8],
}

/// How a class implements an interface.
#[derive(Clone)]
pub struct Implementation {
    pub interface: StructureId,
    /// Where an instance keeps the pointer to the method table; an interface value is the address of that pointer.
    pub offset: u64,
    /// The class's method for each slot of the interface. Empty if the interface is delegated.
    pub methods: Vec<RoutineId>,
    /// The property that `implements` it.
    pub delegate: Option<PropertyId>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Visibility {
    StrictPrivate,
    Private,
    StrictProtected,
    Protected,
    Public,
    Published,
}

#[derive(Clone)]
pub struct Field {
    pub name: Name,
    pub ty: TypeId,
    pub owner: StructureId,
    pub visibility: Visibility,
    /// In bytes from the start of the instance.
    pub offset: u64,
    /// For an ordinal field of a bitpacked record that does not fill whole bytes.
    pub bits: Option<BitField>,
}

#[derive(Clone, Copy)]
pub struct BitField {
    /// 0..8, from the byte at `Field::offset`.
    pub first: u8,
    pub width: u8,
}

/// The checker turns each use of a property into a call or a field access; lowering needs this only for type information.
#[derive(Clone)]
pub struct Property {
    pub name: Name,
    pub ty: TypeId,
    pub owner: StructureId,
    pub visibility: Visibility,
    /// The parameters in brackets.
    pub parameters: Vec<super::Parameter>,
    /// The constant after `index`.
    pub index: Option<ExprId>,
    pub read: Accessor,
    pub write: Accessor,
    pub stored: Accessor,
    pub default: Option<i128>,
    /// Declared `class property`, or outside any type.
    pub is_static: bool,
}

#[derive(Clone, PartialEq)]
pub enum Accessor {
    None,
    /// A field of the instance, or a part of one.
    Field {
        offset: u64,
        path: Vec<AccessStep>,
    },
    Variable(VariableId, Vec<AccessStep>),
    Routine(RoutineId),
    /// Only after `stored`.
    Constant(bool),
    /// The `dispid` of a dispatch interface's property.
    Dispatched(i128),
}

#[derive(Clone, Copy, PartialEq)]
pub enum AccessStep {
    Field(FieldId),
    Index(ExprId),
}

/// The types that exist before System is read, in the order in which the checker creates them.
macro_rules! predeclared {
    ($($name:ident = $index:literal,)*) => {
        impl TypeId {
            $(pub const $name: TypeId = TypeId($index);)*
        }
    };
}

predeclared! {
    ERROR = 0, VOID = 1, UNTYPED = 2, NIL = 3, TEXT_LITERAL = 4, WIDE_TEXT_LITERAL = 5, BRACKETS = 6,
    SHORT_INT = 7, BYTE = 8, SMALL_INT = 9, WORD = 10, LONG_INT = 11, LONG_WORD = 12, INT64 = 13, QWORD = 14,
    BOOLEAN = 15, BOOLEAN16 = 16, BOOLEAN32 = 17, BOOLEAN64 = 18,
    BYTE_BOOL = 19, WORD_BOOL = 20, LONG_BOOL = 21, QWORD_BOOL = 22, CHAR = 23, WIDE_CHAR = 24,
    SINGLE = 25, DOUBLE = 26, EXTENDED = 27, COMP = 28, CURRENCY = 29,
    POINTER = 30, PCHAR = 31, PWIDE_CHAR = 32,
    SHORT_STRING = 33, OPEN_STRING = 34, ANSI_STRING = 35, RAW_BYTE_STRING = 36, UNICODE_STRING = 37, WIDE_STRING = 38,
    TEXT = 39, FILE = 40, TYPED_FILE = 41, VARIANT = 42, OLE_VARIANT = 43,
}

pub const POINTER_SIZE: u64 = 8;
