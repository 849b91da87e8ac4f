//! Finds impls by the head of their self type, and matches them against types.

use super::{Inference, VarKind};
use crate::rust::hir::DefId;
use crate::rust::ty::{HAS_ERROR, HAS_PARAM, HAS_PROJECTION, HAS_VAR, Head, List, Ty, TyKind, Types, flags_of};
use crate::support::Map;

/// An impl with the types in its header: its trait's arguments, or just the self type of an inherent impl.
#[derive(Clone, Copy)]
pub struct Header {
    pub def: DefId,
    pub types: List,
}

/// The trait is `None` for inherent impls.
#[derive(Default)]
pub(super) struct Index {
    indexed_count: Map<Option<DefId>, usize>,
    /// Blanket impls are under `Head::Leaf`.
    by_head: Map<(Option<DefId>, Head), &'static [Header]>,
}

impl Types<'_> {
    pub fn impls_for(&self, of_trait: Option<DefId>, head: Head) -> &'static [Header] {
        self.update_index(of_trait);
        self.traits.impls.borrow().by_head.get(&(of_trait, head)).copied().unwrap_or(&[])
    }

    fn update_index(&self, of_trait: Option<DefId>) {
        let impls = self.hir.impls(of_trait);
        loop {
            // Reading a header may evaluate a constant and come back here, so take one impl at a time.
            let mut index = self.traits.impls.borrow_mut();
            let count = index.indexed_count.get_or_default(of_trait);
            let Some(&def) = impls.get(*count) else { return };
            *count += 1;
            drop(index);
            if let Some((head, header)) = self.read_header(def) {
                let mut index = self.traits.impls.borrow_mut();
                let group = index.by_head.get_or_insert_with((of_trait, head), || &[]);
                *group = [*group, &[header][..]].concat().leak();
            }
        }
    }

    fn read_header(&self, def: DefId) -> Option<(Head, Header)> {
        let types = self.impl_trait_ref(def).map_or_else(|| self.list(&[self.type_of(def)]), |bound| bound.args);
        let head = match self.kind(types[0]) {
            TyKind::Projection(..) => Head::Leaf,
            kind => kind.head(),
        };
        (!self.hir.impl_header(def).is_negative && flags_of(types) & HAS_ERROR == 0)
            .then_some((head, Header { def, types }))
    }
}

impl Inference<'_, '_> {
    /// A quick test that binds nothing: false means that no arguments make `pattern` equal to `actual`.
    pub fn may_match(&self, pattern: Ty, actual: Ty) -> bool {
        let actual = self.shallow(actual);
        if pattern == actual {
            return true;
        }
        if !pattern.has(HAS_PARAM | HAS_PROJECTION | HAS_ERROR) && !actual.has(HAS_VAR | HAS_ERROR) {
            return false;
        }
        let expected = self.types.kind(pattern);
        if matches!(expected, TyKind::Param(..) | TyKind::Projection(..) | TyKind::Error) || actual == Ty::ERROR {
            return true;
        }
        match self.var_kind(actual) {
            Some(VarKind::General) => true,
            Some(VarKind::Integer) => pattern.is_integer(),
            Some(VarKind::Float) => pattern.is_float(),
            None => {
                let found = self.types.kind(actual);
                expected.head() == found.head()
                    && expected.head() != Head::Leaf
                    && self.may_match_all(expected.parts().as_slice(), found.parts().as_slice())
            }
        }
    }

    pub(super) fn may_match_all(&self, patterns: &[Ty], actuals: &[Ty]) -> bool {
        patterns.iter().zip(actuals).all(|(&pattern, &actual)| self.may_match(pattern, actual))
    }

    /// The first `count` generic arguments, read off where `patterns` line up with `actuals`; new variables for the
    /// rest. This only saves variables: the caller still unifies.
    pub fn guess_arguments(&mut self, count: usize, patterns: &[Ty], actuals: &[Ty]) -> List {
        let types = self.types;
        types.list_from(count, |index| {
            self.find_parameter(index as u32, patterns, actuals).unwrap_or_else(|| self.new_var(VarKind::General))
        })
    }

    fn find_parameter(&self, wanted: u32, patterns: &[Ty], actuals: &[Ty]) -> Option<Ty> {
        for (&pattern, &actual) in patterns.iter().zip(actuals) {
            if !pattern.has(HAS_PARAM) {
                continue;
            }
            let found = match self.types.kind(pattern) {
                TyKind::Param(index, _) => (index == wanted).then(|| self.shallow(actual)),
                TyKind::Projection(..) => None,
                expected => {
                    let found = self.types.kind(self.shallow(actual));
                    if expected.head() != found.head() {
                        continue;
                    }
                    self.find_parameter(wanted, expected.parts().as_slice(), found.parts().as_slice())
                }
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// Unifies an impl's header with `actuals`, and returns the impl's arguments. Its bounds are not required yet.
    pub fn match_impl(&mut self, header: Header, actuals: &[Ty]) -> Option<List> {
        let types = self.types;
        let parameters = &types.hir.generics(header.def).parameters;
        let args = self.guess_arguments(parameters.len(), header.types, actuals);
        if parameters.iter().zip(args).any(|(parameter, &ty)| parameter.sized && !types.is_sized(ty)) {
            return None;
        }
        for (&pattern, &actual) in header.types.iter().zip(actuals) {
            let expected = self.instantiate(pattern, args);
            if !self.unify(expected, actual) {
                return None;
            }
        }
        Some(args)
    }
}
