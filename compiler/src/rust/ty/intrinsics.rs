//! The Rust types of the rows in the intrinsic table.

use super::{List, Ty, TyKind, Types};
use crate::ir::intrinsics::{self, Operand};
use crate::rust::hir::Mutability::{Immutable, Mutable};
use crate::rust::hir::Primitive;
use crate::support::Name;

impl Types<'_> {
    /// How many type parameters an intrinsic has, and its parameter types followed by its result type.
    pub fn intrinsic_signature(&self, name: Name) -> Option<(usize, List)> {
        let row = intrinsics::find(self.hir.text(name))?;
        let operand = |index| self.operand_type(row.params.get(index).copied().unwrap_or(row.result));
        Some((row.type_parameters(), self.list_from(row.params.len() + 1, operand)))
    }

    fn operand_type(&self, operand: Operand) -> Ty {
        let parameter = |index, name| self.intern(TyKind::Param(index, self.hir.name(name)));
        match operand {
            Operand::Unit => Ty::UNIT,
            Operand::Never => Ty::NEVER,
            Operand::Ptr => self.pointer(Mutable, Ty::U8),
            Operand::ConstPtr => self.pointer(Immutable, Ty::U8),
            Operand::T => parameter(0, "T"),
            Operand::U => parameter(1, "U"),
            Operand::PtrT => self.pointer(Mutable, parameter(0, "T")),
            Operand::ConstPtrT => self.pointer(Immutable, parameter(0, "T")),
            Operand::RefT => self.reference(Immutable, parameter(0, "T")),
            Operand::PtrSliceT => self.pointer(Mutable, self.slice(parameter(0, "T"))),
            Operand::ConstPtrSliceT => self.pointer(Immutable, self.slice(parameter(0, "T"))),
            Operand::Str => self.reference(Immutable, Ty::STR),
            Operand::Location => {
                self.reference(Immutable, self.lang.location.map_or(Ty::ERROR, |def| self.adt(def, &[])))
            }
            _ => Primitive::from_name(operand.spelling()).map_or(Ty::ERROR, Ty::primitive),
        }
    }
}
