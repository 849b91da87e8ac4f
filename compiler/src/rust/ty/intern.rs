//! Builds types, takes them apart, and rebuilds them with parts replaced.

use std::cell::RefCell;

use super::{Flags, HAS_PARAM, List, Predicate, TraitRef, Ty, TyKind, Types, flags_of};
use crate::rust::hir::{DefId, Mutability, Primitive};
use crate::support::{Map, Set};

/// Lists up to this length are assembled without allocating.
const SHORT_LIST: usize = 8;
/// Types are walked by recursion.
const MAX_DEPTH: u32 = 2000;

pub(super) struct Interner {
    types: RefCell<Map<TyKind, Ty>>,
    /// Indexed by `Ty::index`.
    depths: RefCell<Vec<u32>>,
    lists: RefCell<Set<List>>,
}

impl Interner {
    pub(super) fn new() -> Self {
        let interner =
            Interner { types: RefCell::new(Map::new()), depths: RefCell::default(), lists: RefCell::new(Set::new()) };
        for (primitive, _) in Primitive::ALL {
            interner.intern(match primitive {
                Primitive::Bool => TyKind::Bool,
                Primitive::Char => TyKind::Char,
                Primitive::Str => TyKind::Str,
                Primitive::F32 | Primitive::F64 => TyKind::Float(primitive),
                _ => TyKind::Int(primitive),
            });
        }
        for kind in [TyKind::Never, TyKind::Tuple(&[]), TyKind::Error] {
            interner.intern(kind);
        }
        interner
    }

    fn intern(&self, kind: TyKind) -> Ty {
        let mut types = self.types.borrow_mut();
        let index = types.len() as u32;
        *types.get_or_insert_with(kind, || {
            let deepest = kind.parts().as_slice().iter().map(|&part| self.depth(part)).max();
            self.depths.borrow_mut().push(deepest.map_or(0, |depth| depth + 1));
            Ty(index | kind.flags())
        })
    }

    fn depth(&self, ty: Ty) -> u32 {
        if ty.as_var().is_some() { 0 } else { self.depths.borrow()[ty.index()] }
    }
}

impl Types<'_> {
    pub fn kind(&self, ty: Ty) -> TyKind {
        match ty.as_var() {
            Some(number) => TyKind::Var(number),
            None => self.interner.types.borrow().entry_at(ty.index()).0,
        }
    }

    /// `kind` must not be a `Var`, for which there is `Ty::var`.
    pub fn intern(&self, kind: TyKind) -> Ty {
        self.interner.intern(kind)
    }

    pub fn is_too_deep(&self, ty: Ty) -> bool {
        self.interner.depth(ty) > MAX_DEPTH
    }

    pub fn list(&self, types: &[Ty]) -> List {
        if types.is_empty() {
            return &[];
        }
        let mut lists = self.interner.lists.borrow_mut();
        if let Some(position) = lists.position(types) {
            return lists.at(position);
        }
        let list: List = types.to_vec().leak();
        lists.insert(list);
        list
    }

    /// The list of `make(0)`, `make(1)` and so on.
    pub fn list_from(&self, length: usize, mut make: impl FnMut(usize) -> Ty) -> List {
        let mut short = [Ty::ERROR; SHORT_LIST];
        let mut long = Vec::new();
        let buffer = if length <= SHORT_LIST {
            &mut short[..length]
        } else {
            long.resize(length, Ty::ERROR);
            &mut long[..]
        };
        for (index, slot) in buffer.iter_mut().enumerate() {
            *slot = make(index);
        }
        self.list(buffer)
    }

    pub fn concat(&self, first: &[Ty], second: &[Ty]) -> List {
        let split = first.len();
        self.list_from(split + second.len(), |index| if index < split { first[index] } else { second[index - split] })
    }

    pub fn tuple(&self, elements: &[Ty]) -> Ty {
        self.intern(TyKind::Tuple(self.list(elements)))
    }

    pub fn adt(&self, def: DefId, args: &[Ty]) -> Ty {
        self.intern(TyKind::Adt(def, self.list(args)))
    }

    pub fn reference(&self, mutability: Mutability, target: Ty) -> Ty {
        self.intern(TyKind::Ref(mutability, target))
    }

    pub fn pointer(&self, mutability: Mutability, target: Ty) -> Ty {
        self.intern(TyKind::Ptr(mutability, target))
    }

    pub fn slice(&self, element: Ty) -> Ty {
        self.intern(TyKind::Slice(element))
    }

    pub fn array(&self, element: Ty, length: usize) -> Ty {
        self.intern(TyKind::Array(element, self.intern(TyKind::Const(length as i64))))
    }

    pub fn trait_ref(&self, def: DefId, args: &[Ty]) -> TraitRef {
        TraitRef { def, args: self.list(args) }
    }

    /// The value of an array length or const argument, once it is known.
    pub fn const_value(&self, ty: Ty) -> Option<i64> {
        match self.kind(ty) {
            TyKind::Const(value) => Some(value),
            _ => None,
        }
    }

    /// The `T` of `Box<T>`.
    pub fn boxed_type(&self, ty: Ty) -> Option<Ty> {
        match self.kind(ty) {
            TyKind::Adt(def, args) if Some(def) == self.lang.owned_box => Some(args[0]),
            _ => None,
        }
    }

    /// Rebuilds `ty` with `change` applied to each type directly inside it.
    pub fn map_parts(&self, ty: Ty, mut change: impl FnMut(Ty) -> Ty) -> Ty {
        let mut kind = self.kind(ty);
        match &mut kind {
            TyKind::Tuple(list)
            | TyKind::Adt(_, list)
            | TyKind::FnDef(_, list)
            | TyKind::Intrinsic(_, list)
            | TyKind::FnPtr(list)
            | TyKind::Closure(_, _, list)
            | TyKind::Dyn(_, list)
            | TyKind::Projection(_, list)
            | TyKind::Opaque(_, list) => {
                let old: List = list;
                *list = self.list_from(old.len(), |index| change(old[index]));
            }
            TyKind::Ref(_, part) | TyKind::Ptr(_, part) | TyKind::Slice(part) => *part = change(*part),
            TyKind::Array(element, length) => {
                *element = change(*element);
                *length = change(*length);
            }
            _ => return ty,
        }
        self.intern(kind)
    }

    /// Applies `change`, which alters only types that have one of `flags`, to each element.
    pub fn map_list(&self, list: List, flags: Flags, mut change: impl FnMut(Ty) -> Ty) -> List {
        if flags_of(list) & flags == 0 { list } else { self.list_from(list.len(), |index| change(list[index])) }
    }

    pub fn map_predicate(&self, predicate: Predicate, flags: Flags, mut change: impl FnMut(Ty) -> Ty) -> Predicate {
        match predicate {
            Predicate::Trait(TraitRef { def, args }) => {
                Predicate::Trait(TraitRef { def, args: self.map_list(args, flags, &mut change) })
            }
            Predicate::Projection { item, args, value } => {
                Predicate::Projection { item, args: self.map_list(args, flags, &mut change), value: change(value) }
            }
        }
    }

    /// Replaces generic parameters, and leaves associated types as they are.
    pub fn substitute(&self, ty: Ty, args: &[Ty]) -> Ty {
        if !ty.has(HAS_PARAM) {
            return ty;
        }
        match self.kind(ty) {
            // An argument is missing only where an impl does not match its trait, which is reported.
            TyKind::Param(index, _) => args.get(index as usize).copied().unwrap_or(Ty::ERROR),
            _ => self.map_parts(ty, |part| self.substitute(part, args)),
        }
    }

    pub fn substitute_list(&self, list: List, args: &[Ty]) -> List {
        self.map_list(list, HAS_PARAM, |ty| self.substitute(ty, args))
    }

    pub fn substitute_predicate(&self, predicate: Predicate, args: &[Ty]) -> Predicate {
        self.map_predicate(predicate, HAS_PARAM, |ty| self.substitute(ty, args))
    }
}
