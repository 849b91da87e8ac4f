//! Replaces associated types by their values.
//!
//! In a normalised type, the only associated types left are those of which no more than their bounds is known.

use super::select::{Found, Selection};
use super::{Environment, Inference, VarKind};
use crate::rust::hir::DefId;
use crate::rust::ty::{Flags, HAS_ERROR, HAS_OPAQUE, HAS_PROJECTION, HAS_VAR};
use crate::rust::ty::{List, Predicate, TraitRef, Ty, TyKind, flags_of};

pub(super) enum Projected {
    Value(Ty),
    Ambiguous,
    Unimplemented,
}

impl Inference<'_, '_> {
    /// Substitutes `args` into a generic type and normalises it.
    pub fn instantiate(&mut self, ty: Ty, args: List) -> Ty {
        let substituted = self.types.substitute(ty, args);
        // The arguments are normalised already.
        if ty.has(self.alias_flags()) { self.normalize(substituted) } else { substituted }
    }

    pub fn instantiate_list(&mut self, list: List, args: List) -> List {
        if args.is_empty() && flags_of(list) & self.alias_flags() == 0 {
            return list;
        }
        let types = self.types;
        types.list_from(list.len(), |index| self.instantiate(list[index], args))
    }

    fn alias_flags(&self) -> Flags {
        if self.environment.id == Environment::REVEALED.id { HAS_PROJECTION | HAS_OPAQUE } else { HAS_PROJECTION }
    }

    /// An associated type that cannot be decided yet becomes a variable, with an obligation to decide it.
    pub fn normalize(&mut self, ty: Ty) -> Ty {
        let (types, flags) = (self.types, self.alias_flags());
        if !ty.has(flags) {
            return ty;
        }
        match types.kind(ty) {
            TyKind::Projection(item, args) => {
                let args = self.normalize_list(args);
                self.associated_type(item, args)
            }
            TyKind::Opaque(def, args) if flags & HAS_OPAQUE != 0 => {
                let args = self.normalize_list(args);
                self.reveal(def, args)
            }
            _ => types.map_parts(ty, |part| self.normalize(part)),
        }
    }

    pub fn normalize_list(&mut self, list: List) -> List {
        self.types.map_list(list, self.alias_flags(), |ty| self.normalize(ty))
    }

    pub fn normalize_predicate(&mut self, predicate: Predicate) -> Predicate {
        self.types.map_predicate(predicate, self.alias_flags(), |ty| self.normalize(ty))
    }

    /// Leaves a projection's value alone, which may well mention the projection that is being worked out.
    pub(super) fn normalize_arguments(&mut self, predicate: Predicate) -> Predicate {
        match predicate {
            Predicate::Trait(_) => self.normalize_predicate(predicate),
            Predicate::Projection { item, args, value } => {
                Predicate::Projection { item, args: self.normalize_list(args), value }
            }
        }
    }

    /// For a type without variables, in an inference of its own.
    pub fn normalize_fully(&mut self, ty: Ty) -> Ty {
        let ty = self.normalize(ty);
        self.solve_from(0);
        self.resolve_or_error(ty)
    }

    pub(super) fn normalize_predicate_fully(&mut self, predicate: Predicate) -> Predicate {
        let types = self.types;
        types.map_predicate(predicate, HAS_PROJECTION, |ty| {
            let normalized = self.normalize_fully(ty);
            if normalized.has(HAS_ERROR) { ty } else { normalized }
        })
    }

    pub(super) fn resolve_or_error(&self, ty: Ty) -> Ty {
        let ty = self.resolve(ty);
        if ty.has(HAS_VAR) { Ty::ERROR } else { ty }
    }

    /// The value of the associated type `item` at its trait's normalised `args`.
    pub fn associated_type(&mut self, item: DefId, args: List) -> Ty {
        if let Projected::Value(value) = self.project(item, args) {
            return value;
        }
        let value = self.new_var(VarKind::General);
        self.require(Predicate::Projection { item, args, value });
        value
    }

    fn reveal(&mut self, opaque: DefId, args: List) -> Ty {
        let types = self.types;
        let function = types.hir.definition(opaque).parent.and_then(|function| types.try_body(function));
        let hidden = function.and_then(|body| body.hidden_types.iter().find(|entry| entry.0 == opaque));
        let Some(&(_, hidden)) = hidden else { return Ty::ERROR };
        if self.is_too_deep() {
            return types.report_cycle(opaque);
        }
        self.deeper(|inference| inference.instantiate(hidden, args))
    }

    fn deeper<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let cause = self.cause;
        self.cause.depth += 1;
        let result = action(self);
        self.cause = cause;
        result
    }

    pub(super) fn project(&mut self, item: DefId, args: List) -> Projected {
        if self.is_unknown(args[0]) {
            return Projected::Ambiguous;
        }
        let args = self.resolve_list(args);
        if flags_of(args) & HAS_ERROR != 0 {
            return Projected::Value(Ty::ERROR);
        }
        let key = self.types.intern(TyKind::Projection(item, args));
        let (memo, scope) = (&self.types.traits.projections, self.memo_scope(args));
        let known = scope.and_then(|scope| memo.borrow().get(&(scope, key)).copied());
        if let Some(value) = known.or_else(|| self.projected.get(&key).copied()) {
            return Projected::Value(value);
        }
        let first = self.pending.len();
        let projected = self.deeper(|inference| inference.project_anew(item, args));
        let Projected::Value(value) = projected else { return projected };
        if let Some(scope) = scope {
            if !self.solve_from(first) {
                self.pending.truncate(first);
                return Projected::Unimplemented;
            }
            let value = self.resolve(value);
            if !value.has(HAS_VAR) {
                memo.borrow_mut().insert((scope, key), value);
                return Projected::Value(value);
            }
        }
        self.projected.insert(key, value);
        projected
    }

    fn project_anew(&mut self, item: DefId, args: List) -> Projected {
        let types = self.types;
        let Some(def) = types.hir.container(item).filter(|_| !self.is_too_deep()) else {
            return Projected::Unimplemented;
        };
        let is_wanted = |predicate| matches!(predicate, Predicate::Projection { item: assumed, .. } if assumed == item);
        let selection = self.select(TraitRef { def, args });
        if let Selection::Assumption(assumed) = selection {
            self.unify_all(assumed, args);
            let rigid = types.intern(TyKind::Projection(item, assumed));
            return Projected::Value(match self.find_assumption(assumed, &is_wanted) {
                Found::One(Predicate::Projection { value, .. }) if value != rigid => self.normalize(value),
                _ => rigid,
            });
        }
        let value = match selection {
            Selection::Impl(header) => self.match_impl(header, args).map(|impl_args| {
                // A parameter that the header leaves open is decided by a bound such as `F: Fn() -> T`.
                if impl_args.iter().any(|&ty| self.is_unknown(ty)) {
                    self.require_all(types.own_predicates(header.def), impl_args);
                }
                let member = types.hir.type_member(header.def, types.hir.definition(item).name);
                member.map_or(Ty::ERROR, |member| self.instantiate(types.type_of(member), impl_args))
            }),
            Selection::Callable => self.apply_callable(args),
            Selection::Ambiguous => return Projected::Ambiguous,
            _ => None,
        };
        value.map_or(Projected::Unimplemented, Projected::Value)
    }
}
