//! Refuses the types that contain themselves, and so would have no finite size.

use crate::rust::hir::{DefId, DefKind};
use crate::rust::ty::{Memo, Ty, TyKind, Types};

struct Search<'a, 's> {
    types: &'a Types<'s>,
    /// The positions of the generic parameters that a type holds by value.
    held: Memo<DefId, &'static [u32]>,
}

pub fn check(types: &Types, definitions: &[DefId]) {
    let search = Search { types, held: Memo::default() };
    for &def in definitions {
        if matches!(types.hir.kind(def), DefKind::Struct | DefKind::Union | DefKind::Enum) {
            search.held_parameters(def);
        }
    }
}

impl Search<'_, '_> {
    fn held_parameters(&self, def: DefId) -> &'static [u32] {
        let types = self.types;
        let compute = || -> &'static [u32] {
            let mut held = Vec::new();
            for variant in 0..types.hir.adt(def).variants.len() {
                types.field_types(def, variant).iter().for_each(|&field| self.visit(field, &mut held));
            }
            held.leak()
        };
        self.held.get(def, compute).unwrap_or_else(|| {
            let message = format!("`{}` contains itself, so its size is infinite; use a `Box`", types.name_of(def));
            types.error(types.hir.definition(def).span, message);
            &[]
        })
    }

    fn visit(&self, ty: Ty, held: &mut Vec<u32>) {
        match self.types.kind(ty) {
            TyKind::Param(index, _) if !held.contains(&index) => held.push(index),
            TyKind::Array(element, _) | TyKind::Slice(element) => self.visit(element, held),
            TyKind::Tuple(elements) => elements.iter().for_each(|&element| self.visit(element, held)),
            TyKind::Adt(def, args) => {
                self.held_parameters(def).iter().for_each(|&index| self.visit(args[index as usize], held))
            }
            _ => {}
        }
    }
}
