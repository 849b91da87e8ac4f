//! A checked Pascal program: what the checker builds and lowering reads. Nothing here refers to tokens.
//!
//! Names are stored as they were spelled. Only the keys of a `Scope` are case-folded.

mod constant;
mod declarations;
mod packing;
mod queries;
mod tree;
mod types;

pub use constant::*;
pub use declarations::*;
pub use packing::*;
pub use tree::*;
pub use types::*;

use crate::support::{Arena, Map, Name, Names, Set, define_id};

define_id!(TypeId);
define_id!(StructureId);
define_id!(FieldId);
define_id!(PropertyId);
define_id!(SignatureId);
define_id!(RoutineId);
define_id!(VariableId);
define_id!(LabelId);
define_id!(UnitId);
define_id!(ScopeId);
define_id!(ExprId);
define_id!(StmtId);

#[derive(Default)]
pub struct Program {
    pub names: Names,
    pub types: Arena<TypeId, Type>,
    pub structures: Arena<StructureId, Structure>,
    pub fields: Arena<FieldId, Field>,
    pub properties: Arena<PropertyId, Property>,
    pub signatures: Arena<SignatureId, Signature>,
    pub routines: Arena<RoutineId, Routine>,
    pub variables: Arena<VariableId, Variable>,
    pub labels: Arena<LabelId, Label>,
    pub units: Arena<UnitId, Unit>,
    pub scopes: Arena<ScopeId, Scope>,
    pub exprs: Arena<ExprId, Expr>,
    pub stmts: Arena<StmtId, Stmt>,
    /// Every unit in order of initialization: System first, the main program last.
    pub initialization_order: Vec<UnitId>,
    /// Routines and variables given a link name by `public`, `alias` or `export`, which `external name` can refer to.
    pub exported: Map<Name, Exported>,
    /// What `{$codealign}`, or an atomic copy or fill, asks of a variable; see `Program::alignment`.
    pub least_alignments: Map<VariableId, u32>,
    pub has_relocatable_types: bool,
    pub resource_strings: Set<VariableId>,
    /// The AnsiStrings in initializers that name a resource string, and are translated with it.
    pub resource_copies: Map<ExprId, VariableId>,
    /// What is known of each `external` name.
    pub externals: Map<Name, External>,
    /// From `{$linklib}`.
    pub libraries: Vec<(Name, crate::source::Span)>,
    /// From `{$R}`.
    pub resources: Map<ResourceKey, Vec<u8>>,
    pub big_endian: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResourceKey {
    pub kind: ResourceName,
    pub name: ResourceName,
    pub language: u16,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ResourceName {
    /// In upper case.
    Text(Vec<u8>),
    Number(u16),
}

#[derive(Clone, Copy, Default)]
pub struct External {
    pub library: Option<Name>,
    pub is_weak: bool,
}

#[derive(Clone, Copy)]
pub enum Exported {
    Routine(RoutineId),
    Variable(VariableId),
}
